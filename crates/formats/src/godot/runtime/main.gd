## Shows one map at a time, and takes the walker from map to map: by scripts, through exits and over edges.
extends Node2D

## The physics layer of exits.
const EXITS: int = 2

## The exits that the walker arrived on. They lead on only after it has left them.
var _underfoot: Array[Node] = []
var _has_arrived: bool = false
## The cell past the map's edge that the walker has just tried to step on.
var _outside: Variant

@onready var map: Node2D = $Map
@onready var walker: Walker = $Walker
@onready var _first_map: String = map.scene_file_path
@onready var _start: Vector2 = walker.position


func _ready() -> void:
	Game.hero = walker
	walker.reached_edge.connect(func(outside: Vector2i) -> void: _outside = outside)
	_open_map()
	_place_walker(_start)


func _exit_tree() -> void:
	Game.reset()
	Game.stage = null
	Game.hero = null


func _physics_process(_delta: float) -> void:
	if Game.restarts:
		_restart()
	elif Game.journey:
		_travel(Game.journey.map, Game.journey.cell, Game.journey.facing)
	if OS.is_debug_build() and Input.is_action_just_pressed("ui_end") and is_instance_valid(Game.running):
		_end_running_event()
	Game.stage.tick()
	if Game.stage.is_ready():
		walker.tick()
		if not _take_exit():
			_mind_the_edges()


## Changes to the scene at `path`, with the walker at `place` in pixels.
func go_to(path: String, place: Vector2) -> void:
	_change_map(path)
	_place_walker(place)


func _change_map(path: String) -> void:
	walker.reparent(self)
	remove_child(map)
	map.queue_free()
	map = (load(path) as PackedScene).instantiate()
	add_child(map)
	_open_map()


func _open_map() -> void:
	Game.stage = Stage.new(map)
	var music: Dictionary = map.get_meta("music", {})
	for method: String in music:
		Game.audio.callv(method, music[method])


func _place_walker(place: Vector2) -> void:
	walker.reparent(Game.stage.holder(Character.Priority.LEVEL))
	walker.arrive(Game.stage, place)
	_underfoot = []
	_has_arrived = true


## A transfer within a map leaves its events as they are.
func _travel(number: int, cell: Vector2i, facing: Vector2i) -> void:
	Game.journey = {}
	if number != Game.stage.number:
		_change_map(Maps.SCENES[number])
	_place_walker(Game.stage.centre_of(cell))
	walker.face(facing)


func _restart() -> void:
	Game.reset()
	Game.audio.stop_all()
	walker.reset()
	go_to(_first_map, _start)


## An event that starts by itself would start again at once, so it is erased too.
func _end_running_event() -> void:
	var event: GameEvent = Game.running.this_event as GameEvent
	if event and event.starts_by(EventPage.Trigger.AUTORUN):
		event.is_erased = true
	Game.running.halt_moves()
	Game.running.queue_free()


## Goes through a plain door, if the walker is in one. A door in a wall opens on being walked into.
func _take_exit() -> bool:
	var here: Array[Node] = _exits_at(walker.global_position)
	if _has_arrived:
		_has_arrived = false
		_underfoot = here
	_underfoot.assign(_underfoot.filter(func(exit: Node) -> bool: return exit in here))
	var ahead: Array[Node] = []
	if walker.is_stopped:
		ahead = _exits_at(walker.global_position + walker.reach())
	for exit: Node in here + ahead:
		if exit not in _underfoot:
			go_to(exit.get_meta("map"), exit.get_meta("place"))
			return true
	return false


func _exits_at(place: Vector2) -> Array[Node]:
	var query: PhysicsPointQueryParameters2D = PhysicsPointQueryParameters2D.new()
	query.position = place
	query.collision_mask = EXITS
	query.collide_with_areas = true
	var exits: Array[Node] = []
	for hit: Dictionary in get_world_2d().direct_space_state.intersect_point(query):
		if hit.collider.get_meta("open", false) and not hit.collider.get_meta("scripted", false):
			exits.append(hit.collider)
	return exits


func _mind_the_edges() -> void:
	if Game.stage.is_grid:
		if _outside != null:
			_cross_edge(Game.stage.centre_of(_outside))
		_outside = null
		return
	var size: Vector2 = map.get_meta("size")
	var place: Vector2 = walker.global_position
	if not Rect2(Vector2.ZERO, size).has_point(place) and _cross_edge(place):
		return
	for axis: int in [Vector2.AXIS_X, Vector2.AXIS_Y]:
		if place[axis] >= 0.0 and place[axis] <= size[axis]:
			continue
		var wrapped: Vector2 = place
		wrapped[axis] = fposmod(place[axis], size[axis])
		if map.get_meta(["loops_across", "loops_down"][axis], false) and not walker.is_wall(wrapped):
			place = wrapped
		else:
			place[axis] = clampf(place[axis], 0.0, size[axis])
	walker.global_position = place


## Goes on to the map that lies at a place outside this one, unless a wall is there.
func _cross_edge(place: Vector2) -> bool:
	var cell: Vector2i = Game.stage.cell_at(place)
	for neighbour: Dictionary in map.get_meta("neighbours", []):
		var area: Rect2i = neighbour.area
		if area.has_point(cell) and cell not in neighbour.walls:
			_change_map(neighbour.map)
			_place_walker(Game.stage.centre_of(cell - area.position))
			return true
	return false
