## Opens the scenes in the arguments in the editor, and prints each node that has a warning sign in the scene tree.
extends SceneTree


func _initialize() -> void:
	await _frames(10)
	while EditorInterface.get_resource_filesystem().is_scanning():
		await _frames(1)
	var dock: Node = root.find_children("*", "SceneTreeDock", true, false)[0]
	for path: String in OS.get_cmdline_user_args():
		EditorInterface.open_scene_from_path(path)
		await _frames(5)
		for tree: Tree in dock.find_children("*", "Tree", true, false):
			var item: TreeItem = tree.get_root() if tree.is_visible_in_tree() else null
			while item:
				for button: int in item.get_button_count(0):
					if "configuration warning" in item.get_button_tooltip_text(0, button):
						print("Sign: ", path, " ", item.get_text(0))
				item = item.get_next_in_tree()
	quit()


func _frames(count: int) -> void:
	for frame: int in count:
		await process_frame
