## What the scripts of events and common events inherit.
##
## Each run has an instance of its own, so that it outlives a change of maps, and ends when the instance is freed.
class_name EventScript
extends Node

const DOWN: Vector2i = Vector2i.DOWN
const LEFT: Vector2i = Vector2i.LEFT
const RIGHT: Vector2i = Vector2i.RIGHT
const UP: Vector2i = Vector2i.UP
## A loop goes round this often before the game gets a frame.
const ROUNDS_A_FRAME: int = 1000
const DEEPEST_CALL: int = 100

var hero: Character:
	get:
		return Game.hero if Game.hero else Game.nobody
## The event that this script, or the one that called it, belongs to.
var this_event: Character:
	get:
		return event(event_id)
var event_id: int = 0
var self_switches: SelfSwitches = SelfSwitches.new()
var started_by_key: bool = false

var _map: int = Game.stage.number if Game.stage else 0
## The script at the top of the calls that led to this one.
var _first: EventScript = self
var _depth: int = 0
var _rounds: int = 0
var _next: Callable


## Makes a run of a script, which lasts no longer than [param parent].
static func spawn(script: Script, parent: Node, source: GameEvent = null) -> EventScript:
	var instance: EventScript = (script as GDScript).new()
	if source:
		instance.event_id = source.id
		instance.self_switches = source.self_switches
	parent.add_child(instance)
	return instance


func _exit_tree() -> void:
	Game.hold_waits()


## The number of the page that the event has now, from 1. With 0 it has none.
func current_page() -> int:
	return 1


## Calls one of this script's functions and those that it jumps to. Then the run is over.
func perform(method: StringName) -> void:
	_next = Callable(self, method)
	while _next.is_valid():
		var part: Callable = _next
		_next = Callable()
		await part.call()
		if _next.is_valid():
			await breathe()
	queue_free()


## Goes on with another function once the present one has returned.
func jump_to(part: Callable) -> void:
	_next = part


## Lets a frame pass now and then, so that an endless loop does not freeze the game.
func breathe() -> void:
	_first._rounds += 1
	if _first._rounds % ROUNDS_A_FRAME == 0:
		await Game.ticked


## Runs one of [CommonEvents] to its end.
func call_common(path: String) -> void:
	var callee: EventScript = spawn(load(path), self)
	callee.event_id = event_id
	callee.self_switches = self_switches
	callee._map = _map
	await _call(callee, &"play")


## Runs a page of another event to its end.
func call_page(who: Character, page: int) -> void:
	var other: GameEvent = who as GameEvent
	if other and other.behaviour:
		await _call(spawn(other.behaviour.get_script(), self, other), "page_%d" % page)


## An event of this map, by its metadata [code]id[/code].
func event(id: int) -> Character:
	if Game.stage == null or (Game.stage.number != _map and (id == event_id or Rules.EVENTS_STAY_BEHIND)):
		return Game.nobody
	return Game.stage.by_id.get(id, Game.nobody)


## Sends someone along a route, and waits until it ends. The options are those of [Route].
func move(who: Character, steps: Array[Step], options: int = 0) -> void:
	var route: Route = start_moving(who, steps, options)
	if not options & Route.REPEATS:
		await Game.wait_for(route)


func start_moving(who: Character, steps: Array[Step], options: int = 0) -> Route:
	var route: Route = Route.new(steps, options)
	who.follow(route)
	return route


## Waits until everyone who was given a route has finished it.
func wait_for_moves() -> void:
	for route: Route in _routes():
		if not route.options & Route.REPEATS:
			await Game.wait_for(route)


func halt_moves() -> void:
	for route: Route in _routes():
		route.is_over = true


func swap(one: Character, other: Character) -> void:
	if one.stage and other.stage:
		var cell: Vector2i = one.cell
		one.place(other.cell)
		other.place(cell)


## Takes this event off the map until the hero comes back.
func erase() -> void:
	if this_event is GameEvent:
		(this_event as GameEvent).is_erased = true


func _routes() -> Array[Route]:
	var routes: Array[Route] = []
	for who: Character in Game.stage.events + [hero] if Game.stage else []:
		if who.route:
			routes.append(who.route)
	return routes


func _call(callee: EventScript, method: StringName) -> void:
	callee._first = _first
	callee._depth = _depth + 1
	callee.started_by_key = started_by_key
	await breathe()
	if callee._depth > DEEPEST_CALL:
		print("A script was ended, because its calls go more than %d deep." % DEEPEST_CALL)
		_first.queue_free()
		await Game.ticked
	else:
		await callee.perform(method)
