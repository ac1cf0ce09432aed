## Plays the main scene by its keys. Each argument after the first is one of:
## - an action such as "ui_left", which is tapped;
## - "wait", for a second;
## - "read", which presses the accept key until the hero is free;
## - "event:3", which walks to that event and starts it;
## - "type:Text", which fills in the field;
## - "picture:PATH", which saves the screen;
## - "?expression", which is printed as JSON. It may use this node's members.
extends Node

const ACTIONS: Array[String] = ["ui_down", "ui_left", "ui_right", "ui_up"]

var game: Node = Game
var main: Node2D = (load("res://main.tscn") as PackedScene).instantiate()
## What the message box has shown, and the numbers of the maps that the hero has been on.
var shown: Array[String] = []
var maps: Array[int] = []


func _ready() -> void:
	seed(1)
	add_child(main)
	await _frames(5)
	for order: String in OS.get_cmdline_user_args().slice(1):
		await _obey(order.get_slice(":", 0), order.substr(order.find(":") + 1), order)
	main.free()
	# The audio thread lets go of a sound in its own time, which fixed frames do not wait for.
	Game.audio.stop_all()
	OS.delay_msec(300)
	await _frames(2)
	get_tree().quit()


func _physics_process(_delta: float) -> void:
	var text: String = Game.dialogue.text.get_parsed_text()
	if Game.dialogue.box.visible and (shown.is_empty() or shown[-1] != text):
		shown.append(text)
	if Game.stage and (maps.is_empty() or maps[-1] != Game.stage.number):
		maps.append(Game.stage.number)


func choices() -> Array:
	return Game.dialogue.list.get_children().map(func(button: Button) -> String: return button.text)


func _obey(verb: String, rest: String, order: String) -> void:
	match verb:
		"wait":
			await _frames(60)
		"read":
			await _read()
		"event":
			await _visit(Game.stage.by_id[rest.to_int()])
		"type":
			Game.dialogue.field.text = rest
		"picture":
			await RenderingServer.frame_post_draw
			get_viewport().get_texture().get_image().save_png(rest)
		_ when order.begins_with("?"):
			var expression: Expression = Expression.new()
			expression.parse(order.substr(1))
			print(JSON.stringify(expression.execute([], self)))
		_:
			await _tap(order)


func _frames(count: int) -> void:
	for frame: int in count:
		await get_tree().physics_frame


func _tap(action: String) -> void:
	await get_tree().process_frame
	Input.action_press(action)
	await _frames(2)
	Input.action_release(action)
	await _frames(2)
	while Game.hero.is_moving():
		await _frames(1)
	await _frames(2)


func _read() -> void:
	for press: int in 3000:
		if main.walker.is_free():
			return
		await _tap("ui_accept")
	push_error("The hero never became free on map %d." % Game.stage.number)


func _visit(goal: GameEvent) -> void:
	for attempt: int in 500:
		var apart: Vector2i = goal.cell - Game.hero.cell
		if apart.length_squared() == 1 and not (goal.is_underfoot() and Game.hero.can_step(Game.hero.cell, apart)):
			await _tap(ACTIONS[Character.WAYS.find(apart)])
			if main.walker.is_free() and is_instance_valid(goal):
				await _tap("ui_accept")
			return
		var way: int = _way_to(goal)
		var is_last: bool = way >= 0 and Character.WAYS[way] == apart
		if way < 0:
			await _frames(30)
		else:
			await _tap(ACTIONS[way])
		if is_last:
			if is_instance_valid(goal) and goal.starts_by(EventPage.Trigger.ACTION_KEY):
				await _tap("ui_accept")
			return
		await _read()
	push_error("The hero did not reach event %d of map %d." % [goal.id, Game.stage.number])


## The first of the fewest steps to an event, round others that a touch would start.
func _way_to(goal: GameEvent) -> int:
	var first: Dictionary = {Game.hero.cell: -1}
	var open: Array[Vector2i] = [Game.hero.cell]
	for event: GameEvent in Game.stage.events:
		if event != goal and Walker.TOUCHES.any(event.starts_by):
			first.get_or_add(event.cell, -1)
	for cell: Vector2i in open:
		for index: int in 4:
			var next: Vector2i = cell + Character.WAYS[index]
			var way: int = index if cell == Game.hero.cell else first[cell]
			var can_step: bool = not first.has(next) and Game.hero.can_step(cell, Character.WAYS[index])
			if next == goal.cell and (can_step or not goal.is_underfoot()):
				return way
			if can_step:
				first[next] = way
				open.append(next)
	return -1
