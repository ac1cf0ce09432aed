## Reaches switches or variables by their numbers in the original game, as ranges and message codes do.
class_name Slots
extends RefCounted

var _names: Dictionary
var _unnamed: Dictionary = {}
var _empty: Variant


func _init(names: Dictionary, empty: Variant) -> void:
	_names = names
	_empty = empty


func at(number: int) -> Variant:
	return get(_names[number]) if _names.has(number) else _unnamed.get(number, _empty)


func put(number: int, value: Variant) -> void:
	if _names.has(number):
		set(_names[number], value)
	elif number > 0:
		_unnamed[number] = value
