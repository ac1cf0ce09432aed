## The hero, with a camera on it. It walks from cell to cell on RPG Maker's maps, and freely on all others.
class_name Walker
extends Character

## It has walked against the edge of the map, towards this cell.
signal reached_edge(outside: Vector2i)

const TOUCHES: Array[EventPage.Trigger] = [EventPage.Trigger.PLAYER_TOUCH, EventPage.Trigger.EVENT_TOUCH]
const KEY: Array[EventPage.Trigger] = [EventPage.Trigger.ACTION_KEY]

## The speed on maps without a grid.
@export var cells_a_second: float = 5.0
## About how many rows of cells the camera shows.
@export var rows_in_view: float = 13.0

## Whether a wall stopped its last step.
var is_stopped: bool = false

var _map: Rect2
var _side: float = 32.0
var _heading: Vector2 = Vector2.DOWN
## The middle of the cell that it was put down on.
var _arrival: Vector2
## The events that it touches, on a map without a grid. They start again only after it has left them.
var _touched: Array[GameEvent] = []
var _leader_character: String = ""

@onready var _figure: Node2D = $Figure


func _ready() -> void:
	_figure.draw.connect(_draw_figure)
	reset()


## Undoes all that scripts have done to it, for a new game.
func reset() -> void:
	var fresh: Character = Character.new()
	for property: StringName in [
		&"facing", &"speed", &"animates_walking", &"animates_standing", &"keeps_facing", &"through", &"is_on_top", &"opacity"
	]:
		set(property, fresh.get(property))
	fresh.free()
	route = null
	is_hidden = Rules.HERO_STARTS_HIDDEN
	_leader_character = ""
	dress("")


func tick() -> void:
	is_stopped = false
	if is_free() and Input.is_action_just_pressed("ui_accept") and not is_moving():
		_act()
	super()


## Whether the player may move it.
func is_free() -> bool:
	return not Game.is_busy() and not stage.has_queue() and route == null


## From its middle to just past its front.
func reach() -> Vector2:
	return Vector2(facing) * stage.cell_size if stage.is_grid else _heading * _side * 0.45


func is_wall(point: Vector2) -> bool:
	# A point could slip between two polygons of one wall.
	var dot: CircleShape2D = CircleShape2D.new()
	dot.radius = 0.1
	var query: PhysicsShapeQueryParameters2D = PhysicsShapeQueryParameters2D.new()
	query.shape = dot
	query.transform = Transform2D(0.0, point)
	query.collision_mask = collision_mask
	query.exclude = [get_rid()]
	return not get_world_2d().direct_space_state.intersect_shape(query).all(Stage.is_platform)


## Puts it down on a map. It takes its size from the map's cells, and keeps the camera inside the map.
func arrive(new_stage: Stage, point: Vector2) -> void:
	stage = new_stage
	place(stage.cell_at(point))
	if not stage.is_grid:
		global_position = point
	is_stopped = false
	_arrival = global_position
	_touched = _events_on(global_position)
	_map = Rect2(Vector2.ZERO, stage.map.get_meta("size"))
	_side = minf(stage.cell_size.x, stage.cell_size.y)
	($Shape.shape as CircleShape2D).radius = _side * 0.3
	sprite.feet = stage.cell_size.y / 2.0
	_figure.position.y = sprite.feet
	_animate()
	var camera: Camera2D = $Camera
	var window: Vector2 = get_viewport_rect().size
	camera.zoom = Vector2.ONE * maxf(1.0, roundf(window.y / (rows_in_view * stage.cell_size.y)))
	var spare: Vector2 = (window / camera.zoom - _map.size).max(Vector2.ZERO) / 2.0
	camera.limit_left = floori(-spare.x)
	camera.limit_top = floori(-spare.y)
	camera.limit_right = ceili(_map.size.x + spare.x)
	camera.limit_bottom = ceili(_map.size.y + spare.y)


func can_step(from: Vector2i, way: Vector2i) -> bool:
	return stage.has_cell(stage.wrapped(from + way)) if _is_ghost() else super(from, way)


func _is_ghost() -> bool:
	return OS.is_debug_build() and Input.is_key_pressed(KEY_CTRL)


func _real_speed() -> int:
	return speed + int(Input.is_key_pressed(KEY_SHIFT) and route == null)


func _is_walking() -> bool:
	return is_moving() or velocity != Vector2.ZERO


func _decide() -> void:
	velocity = Vector2.ZERO
	if not is_free():
		return
	var keys: Vector2 = Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down")
	if not stage.is_grid:
		_walk_freely(keys)
	elif keys:
		var way: Vector2 = Vector2(keys.x, 0.0) if absf(keys.x) > absf(keys.y) else Vector2(0.0, keys.y)
		is_stopped = not step(Vector2i(way.sign()))


func _arrive() -> void:
	super()
	Game.steps += 1
	if route == null:
		_set_off(global_position, TOUCHES, true)


func _bump(way: Vector2i) -> void:
	if not stage.has_cell(stage.wrapped(cell + way)) and stage.is_open(cell, way):
		reached_edge.emit(cell + way)
	else:
		_set_off(stage.centre_of(stage.wrapped(cell + way)), TOUCHES, false)


## Games put the hero on cells that block, such as doorways. It goes on into another only where all round it block.
func _is_ground_open(from: Vector2i, way: Vector2i) -> bool:
	if stage.closed_sides(from) != Stage.ALL_SIDES:
		return super(from, way)
	var can_enter: Callable = func(side: Vector2i) -> bool:
		var next: Vector2i = stage.wrapped(from + side)
		return stage.has_cell(next) and stage.is_open(next, -side)
	return can_enter.call(way) or not WAYS.any(can_enter)


## Starts what it stands on, or else what it faces, also across a counter.
func _act() -> void:
	_set_off(global_position, KEY, true)
	var ahead: Vector2i = stage.wrapped(cell + facing)
	if not stage.has_queue():
		_set_off(stage.centre_of(ahead) if stage.is_grid else global_position + reach() * 2.0, KEY + TOUCHES, false)
	for counter: int in Rules.WIDEST_COUNTER:
		if not stage.has_queue() and stage.has_flag(ahead, "counter"):
			ahead = stage.wrapped(ahead + facing)
			_set_off(stage.centre_of(ahead), KEY + TOUCHES, false)


func _set_off(point: Vector2, triggers: Array, is_underfoot: bool) -> void:
	for event: GameEvent in _events_on(point):
		if triggers.any(event.starts_by) and (event.outline or event.is_underfoot() == is_underfoot):
			stage.queue(event)


func _events_on(point: Vector2) -> Array[GameEvent]:
	var found: Array[GameEvent] = []
	found.assign(stage.events.filter(func(event: GameEvent) -> bool: return event.covers(point)))
	return found


func _walk_freely(keys: Vector2) -> void:
	velocity = keys * cells_a_second * _side * pow(2.0, _real_speed() - speed)
	if _is_ghost():
		global_position += velocity * get_physics_process_delta_time()
	elif is_wall(global_position):
		is_stopped = not _step_in_wall(velocity * get_physics_process_delta_time())
	else:
		move_and_slide()
		is_stopped = get_slide_collision_count() > 0
	cell = stage.cell_at(global_position)
	if keys == Vector2.ZERO:
		return
	_heading = keys
	face(Vector2i(keys * 100.0))
	var touched: Array[GameEvent] = _events_on(global_position)
	if is_stopped:
		touched.append_array(_events_on(global_position + reach()))
	for event: GameEvent in touched:
		if event not in _touched and TOUCHES.any(event.starts_by):
			stage.queue(event)
	_touched = touched


## Moves within the blocked cell or out of it. It goes on into another only where there is no other way out.
func _step_in_wall(by: Vector2) -> bool:
	var target: Vector2 = global_position + by
	# It looks a pixel ahead, and the half pixel to spare keeps the cell's own edge from counting as another wall.
	var ahead: Vector2 = target + by.normalized()
	var cells_away: Vector2 = ((ahead - _arrival) / (stage.cell_size + Vector2.ONE)).round()
	if cells_away != Vector2.ZERO and is_wall(ahead):
		for way: Vector2 in WAYS:
			var beside: Vector2 = _arrival + way * (stage.cell_size / 2.0 + Vector2.ONE)
			if _map.has_point(beside) and not is_wall(beside):
				return false
		_arrival += cells_away * stage.cell_size
	global_position = target
	return true


func _animate() -> void:
	var leader: Actor = Game.party[0] if Game.party else null
	var character: String = Game.characters.get(leader, leader.character) if leader else ""
	if character != _leader_character:
		_leader_character = character
		dress(character)
	super()
	_figure.visible = not Rules.ACTORS_HAVE_PICTURES and sprite.frames == null and not is_hidden
	_figure.queue_redraw()


## Draws the hero of a game that has none of its own.
func _draw_figure() -> void:
	var unit: float = _side / 16.0
	var head: Vector2 = Vector2(0, -14) * unit
	_figure.draw_rect(Rect2(Vector2(-5, -11) * unit, Vector2(10, 9) * unit), Color.BLACK)
	_figure.draw_rect(Rect2(Vector2(-4, -10) * unit, Vector2(8, 7) * unit), Color.CRIMSON)
	_figure.draw_circle(head, 5 * unit, Color.BLACK)
	_figure.draw_circle(head, 4 * unit, Color.SADDLE_BROWN if facing == Vector2i.UP else Color.BISQUE)
	if facing != Vector2i.UP:
		for eye: float in [-1.5, 1.5]:
			_figure.draw_circle(head + Vector2(eye + facing.x * 1.5, 0) * unit, 0.7 * unit, Color.BLACK)
