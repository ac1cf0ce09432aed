## Compiles every script of the project, and prints how many are sound.
extends Node


func _ready() -> void:
	print(_compile("res://"))
	get_tree().quit()


func _compile(folder: String) -> int:
	var count: int = 0
	for inner: String in DirAccess.get_directories_at(folder):
		count += _compile(folder.path_join(inner))
	for file: String in DirAccess.get_files_at(folder):
		if file.ends_with(".gd"):
			count += int((load(folder.path_join(file)) as GDScript).can_instantiate())
	return count
