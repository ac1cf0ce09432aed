## Draws scenes on a clear background. The arguments are a scene and the PNG to write, in turn.
extends SceneTree


func _initialize() -> void:
	Engine.time_scale = 0.0
	var arguments := OS.get_cmdline_user_args()
	for at in range(0, arguments.size(), 2):
		var map: Node2D = load(arguments[at]).instantiate()
		var view := SubViewport.new()
		view.size = map.get_meta("size")
		view.transparent_bg = true
		view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
		view.add_child(map)
		root.add_child(view)
		for frame in 3:
			await RenderingServer.frame_post_draw
		view.get_texture().get_image().save_png(arguments[at + 1])
		view.free()
	quit()
