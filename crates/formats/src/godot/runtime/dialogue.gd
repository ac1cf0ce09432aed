## The message box, the list of choices and the field to type in. Scripts use them one at a time.
class_name Dialogue
extends CanvasLayer

## A longer message is shown in several parts.
const LINES_A_PAGE: int = 6
const TALLEST_LIST: float = 300.0

@export var letters_a_frame: int = 2

var _is_in_use: bool = false
## For how many frames nobody has used it. A message stays a moment, so that a choice can follow under it.
var _idle: int = 0
## The position of the choice that the mouse has pressed.
var _clicked: int = -1

@onready var box: Control = %Box
@onready var text: RichTextLabel = %Text
@onready var list: VBoxContainer = %List
@onready var field: LineEdit = %Field


func _ready() -> void:
	_close()


func _physics_process(_delta: float) -> void:
	_idle = 0 if _is_in_use else _idle + 1
	if _idle == 2:
		_close()


func say(message: String, face: String = "", speaker: String = "") -> void:
	await _take_turn()
	var lines: PackedStringArray = message.split("\n")
	for first: int in range(0, lines.size(), LINES_A_PAGE):
		show_message("\n".join(lines.slice(first, first + LINES_A_PAGE)), face, speaker)
		text.visible_characters = 0
		while true:
			await Game.ticked
			var is_whole: bool = text.visible_characters >= text.get_total_character_count()
			var is_pressed: bool = _is_pressed("ui_accept") or _is_pressed("ui_cancel")
			if is_pressed and is_whole:
				break
			text.visible_characters += text.get_total_character_count() if is_pressed else letters_a_frame
	_is_in_use = false


## Returns the position of the choice, or [param on_cancel] for the cancel key unless that is negative.
func choose(choices: Array[String], on_cancel: int, question: String = "", selected: int = 0) -> int:
	if choices.is_empty():
		return on_cancel
	await _take_turn(question)
	_fill_list(choices)
	while _clicked < 0:
		var button: Button = list.get_child(selected)
		button.button_pressed = true
		%Scroll.ensure_control_visible(button)
		await Game.ticked
		selected = posmod(selected + int(_is_pressed("ui_down")) - int(_is_pressed("ui_up")), choices.size())
		if _is_pressed("ui_accept"):
			_clicked = selected
		elif _is_pressed("ui_cancel") and on_cancel >= 0:
			_clicked = on_cancel
	%Choices.hide()
	_is_in_use = false
	return _clicked


## Returns what the player types. With [param digits] it is a number, which the up and down keys also change.
func type(question: String, start: String, digits: int = 0) -> String:
	await _take_turn(question)
	field.max_length = digits if digits else 16
	field.text = start
	field.show()
	field.grab_focus()
	field.select_all()
	while true:
		await Game.ticked
		if digits:
			var number: int = field.text.to_int() + int(_is_pressed("ui_up")) - int(_is_pressed("ui_down"))
			var typed: String = str(clampi(number, 0, 10 ** digits - 1))
			if field.text and field.text != typed:
				field.text = typed
				field.caret_column = digits
		# Space is an accept key too, but a name may have one.
		if _is_pressed("ui_accept") and (digits or not Input.is_key_pressed(KEY_SPACE)):
			break
	field.hide()
	_is_in_use = false
	return field.text


func show_message(message: String, face: String = "", speaker: String = "") -> void:
	var read: MessageText = MessageText.new(message)
	text.clear()
	text.visible_characters = -1
	for piece: Array in read.pieces:
		text.push_color(piece[1])
		text.add_text(piece[0])
		text.pop()
	%Name.text = MessageText.plain(read.speaker if read.speaker else speaker)
	%Speaker.visible = not %Name.text.is_empty()
	%Face.texture = load("res://faces/%s.png" % face) if face else null
	%Face.visible = not face.is_empty()
	box.show()


func _take_turn(question: String = "") -> void:
	while _is_in_use:
		await Game.ticked
	_is_in_use = true
	show()
	if question:
		show_message(question)


func _fill_list(choices: Array[String]) -> void:
	for old: Node in list.get_children():
		old.free()
	_clicked = -1
	var group: ButtonGroup = ButtonGroup.new()
	for index: int in choices.size():
		var button: Button = Button.new()
		button.text = MessageText.plain(choices[index])
		button.alignment = HORIZONTAL_ALIGNMENT_LEFT
		button.focus_mode = Control.FOCUS_NONE
		button.toggle_mode = true
		button.button_group = group
		button.pressed.connect(func() -> void: _clicked = index)
		list.add_child(button)
	%Choices.show()
	%Scroll.custom_minimum_size.y = minf(list.get_minimum_size().y, TALLEST_LIST)


func _close() -> void:
	for part: Control in [box, field, %Speaker, %Choices]:
		part.hide()
	hide()


func _is_pressed(action: StringName) -> bool:
	return Input.is_action_just_pressed(action)
