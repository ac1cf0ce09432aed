## Prints a line for each row of a scene's pixels, with # where the pixel lies in a wall and . where it does not.
extends SceneTree


func _initialize() -> void:
	var map: Node2D = load(OS.get_cmdline_user_args()[0]).instantiate()
	root.add_child(map)
	for frame in 3:
		await physics_frame
	var size := Vector2i(map.get_meta("size"))
	var query := PhysicsPointQueryParameters2D.new()
	query.collision_mask = 1
	for y in size.y:
		var line := ""
		for x in size.x:
			# Slightly off the middle, so that no point lies on the joint of two polygons.
			query.position = Vector2(x + 0.5213, y + 0.5529)
			line += "#" if map.get_world_2d().direct_space_state.intersect_point(query, 1) else "."
		print(line)
	quit()
