## Plays the main scene. Each argument is a key to hold for a second, after which the map and the walker's cell are printed.
extends SceneTree


func _initialize() -> void:
	var main: Node2D = load("res://main.tscn").instantiate()
	root.add_child(main)
	for action in OS.get_cmdline_user_args():
		Input.action_press(action)
		for frame in 60:
			await physics_frame
		Input.action_release(action)
		print(main.map.get_meta("title").to_utf8_buffer().hex_encode(), " ", Vector2i(main.walker.global_position / main.map.get_meta("cell_size")))
	quit()
