## Adds the node whose script is the first argument. Unlike this script, that one is compiled after the autoloads.
extends SceneTree


func _initialize() -> void:
	root.add_child.call_deferred((load(OS.get_cmdline_user_args()[0]) as GDScript).new())
