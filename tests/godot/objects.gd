## Prints the id, the class and the properties of each object in the scene that is the argument.
extends SceneTree


func _initialize() -> void:
	var map: Node = (load(OS.get_cmdline_user_args()[0]) as PackedScene).instantiate()
	for node: Node in map.find_children("*"):
		if node.has_meta("id"):
			print(node.get_meta("id"), " ", node.get_meta("class", ""), " ", JSON.stringify(node.get_meta("properties", {})))
	map.free()
	quit()
