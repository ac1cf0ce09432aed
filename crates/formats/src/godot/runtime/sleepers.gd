## Keeps hold of the functions that are waiting for a signal, and of those that await them.
##
## When a script is freed in the middle of an await, Godot frees its waiting functions whole only if something else
## still refers to them. Without this, each script that is cut short would leak, with a warning at exit.
class_name Sleepers
extends RefCounted

var _states: Dictionary = {}


## Call it before each time that the signal is sent, and before a script is freed.
func gather(awaited: Signal) -> void:
	for state: Object in _states.keys():
		if not state.call("is_valid", true):
			_states.erase(state)
	_follow(awaited)


func _follow(awaited: Signal) -> void:
	for connection: Dictionary in awaited.get_connections():
		for state: Variant in connection.callable.get_bound_arguments():
			if state is Object and state.get_class() == "GDScriptFunctionState":
				_states[state] = true
				_follow(Signal(state, &"completed"))
