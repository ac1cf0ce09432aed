## The autoload [code]Game[/code]: what scripts can do, and the clock that they wait by.
extends GameState

## Sent on each physics frame. Every wait of a script is a wait for this.
signal ticked

## For [method choose]: the cancel key does nothing.
const NO_CANCEL: int = -1

var dialogue: Dialogue = (load("res://runtime/dialogue.tscn") as PackedScene).instantiate()
var ask: Prompts = Prompts.new()
var audio: Audio = Audio.new()
## The map that is being played, and the walker on it. The main scene sets both.
var stage: Stage
var hero: Character
## Stands in for an event that is not on this map. It ignores what it is told.
var nobody: Character = Character.new()
## The face for messages that name none, until the running event ends.
var face: String = ""
## The script that the hero is waiting for. There is one at most.
var running: EventScript
## The transfer that the main scene has yet to make, with the keys "map", "cell" and "facing".
var journey: Dictionary = {}
## Whether the main scene is to start a new game.
var restarts: bool = false

## The latest run of each parallel common event, by its path.
var _parallel: Dictionary = {}
var _sleepers: Sleepers = Sleepers.new()


func _init() -> void:
	for part: Node in [dialogue, ask, audio, nobody]:
		add_child(part)
	reset()


func _physics_process(_delta: float) -> void:
	hold_waits()
	ticked.emit()
	if stage == null:
		return
	for path: String in CommonEvents.PARALLEL:
		var is_running: bool = is_instance_valid(_parallel.get(path))
		var is_due: bool = _is_on(CommonEvents.PARALLEL[path])
		if is_running and not is_due:
			_parallel[path].queue_free()
		elif is_due and not is_running:
			_parallel[path] = EventScript.spawn(load(path), self)
			_parallel[path].perform(&"play")


## See [Sleepers].
func hold_waits() -> void:
	_sleepers.gather(ticked)


## Ends every script, and goes back to the state of a new game.
func reset() -> void:
	super()
	for child: Node in get_children():
		if child is EventScript:
			child.queue_free()
	journey = {}
	restarts = false


## Shows a message, and waits for the player. [param portrait] names a picture in res://faces.
func say(text: String, portrait: String = "", speaker: String = "") -> void:
	await dialogue.say(text, portrait if portrait else face, speaker)


## Returns the position of the player's choice, or [param on_cancel] for the cancel key.
func choose(choices: Array[String], on_cancel: int = NO_CANCEL) -> int:
	return await dialogue.choose(choices, on_cancel)


func wait(seconds: float) -> void:
	for tick: int in roundi(seconds * Engine.physics_ticks_per_second):
		await ticked


## Waits until a route has ended, or its character has left the game.
func wait_for(route: Route) -> void:
	while not route.is_over:
		await ticked


## Takes the hero to a cell of one of [Maps].
func transfer(map: int, cell: Vector2i, facing: Vector2i = Vector2i.ZERO) -> void:
	if not Maps.SCENES.has(map):
		print("Map %d is not in this project, so the hero stays here." % map)
		return
	journey = {"map": map, "cell": cell, "facing": facing}
	while stage and (journey or not stage.is_ready()):
		await ticked


## There is no title screen, so this starts a new game.
func return_to_title() -> void:
	restarts = true
	while restarts:
		await ticked


## Whether the hero has to stand still.
func is_busy() -> bool:
	return is_instance_valid(running) or dialogue.visible or not journey.is_empty()


## Runs a script while the hero waits.
func run(script: EventScript, method: StringName) -> void:
	running = script
	face = ""
	script.perform(method)


## Starts the first common event that runs by itself now.
func start_autorun() -> void:
	for path: String in CommonEvents.AUTORUN:
		if _is_on(CommonEvents.AUTORUN[path]):
			run(EventScript.spawn(load(path), self), &"play")
			return


func _is_on(switch: StringName) -> bool:
	return switch.is_empty() or switches.get(switch)
