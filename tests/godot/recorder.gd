## Stands in for the autoload. It notes messages and transfers, answers choices from a list, and waits for nothing.
extends "res://runtime/game.gd"

var lines: Array[String] = []
var answers: Array = []
var given: Array[int] = []
var last_transfer: Variant


func say(text: String, _portrait: String = "", _speaker: String = "") -> void:
	for line: String in text.split("\n"):
		if line.replace("\u3000", " ").strip_edges():
			lines.append(line)


func choose(_choices: Array[String], _on_cancel: int = NO_CANCEL) -> int:
	given.append(int(answers.pop_front()) if answers else 1)
	return given[-1] - 1


func wait(_seconds: float) -> void:
	pass


func transfer(map: int, cell: Vector2i, _facing: Vector2i = Vector2i.ZERO) -> void:
	last_transfer = {"map": map, "x": cell.x, "y": cell.y}
