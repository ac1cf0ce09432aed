## Someone who walks from cell to cell: the hero or an event. Its position is the middle of its cell.
class_name Character
extends CharacterBody2D

## Where it is drawn, compared with the hero.
enum Priority { BELOW, LEVEL, ABOVE }

## In the order of RPG Maker's directions, and of the bits of closed sides.
const WAYS: Array[Vector2i] = [Vector2i.DOWN, Vector2i.LEFT, Vector2i.RIGHT, Vector2i.UP]

## It is null until the map is played.
var stage: Stage
## While it walks, this is the cell that it is walking to.
var cell: Vector2i
var facing: Vector2i = Vector2i.DOWN
## RPG Maker's number for [member facing]: 2 down, 4 left, 6 right and 8 up.
var direction: int:
	get:
		return 2 * WAYS.find(facing) + 2
## Each is twice as fast as the one before.
var speed: int = 4:
	set(value):
		speed = clampi(value, 1, 6)
## The higher it is, the shorter the rest between steps.
var frequency: int = Rules.RESTS.size():
	set(value):
		frequency = clampi(value, 1, Rules.RESTS.size())
var animates_walking: bool = true
var animates_standing: bool = false
var keeps_facing: bool = false
var through: bool = false
var solid: bool = true
var is_hidden: bool = false
var is_on_top: bool = false
var opacity: float = 1.0
## The frame of its walk that it stands in.
var pose: int = 0
## How many frames it waits before its next step.
var pause: int = 0
## The route that a script gave it.
var route: Route

## For how many frames it has stood.
var _rest: int = 0
var _from: Vector2
var _to: Vector2
## How much of the step or jump is behind it, and how much more each frame adds.
var _progress: float = 1.0
var _pace: float = 0.0
var _jump_height: float = 0.0
## How many frames of its walk have passed.
var _stride: float = 0.0

@onready var sprite: CharacterSprite = get_node_or_null("Sprite")


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE and route:
		route.is_over = true


## Moves it on by one physics frame.
func tick() -> void:
	if is_moving():
		_progress = minf(_progress + _pace, 1.0)
		global_position = _from.lerp(_to, _progress).round()
		if not is_moving():
			_arrive()
	else:
		_rest += 1
	if route and route.is_over:
		route = null
	if pause > 0:
		pause -= 1
	elif route and not is_moving():
		route.advance(self)
	elif not is_moving():
		_decide()
	_animate()


func is_moving() -> bool:
	return _progress < 1.0


func follow(new_route: Route) -> void:
	if route:
		route.is_over = true
	route = new_route
	route.is_over = stage == null
	pause = 0


## Puts it on a cell at once.
func place(at: Vector2i, way: Vector2i = Vector2i.ZERO) -> void:
	if stage:
		cell = at
		_progress = 1.0
		global_position = stage.centre_of(cell)
		sprite.is_in_bush = stage.has_flag(cell, "bush")
		face(way)


## Turns it to the side that is nearest to [param way].
func face(way: Vector2i) -> void:
	if way != Vector2i.ZERO and not keeps_facing:
		facing = Vector2i(signi(way.x), 0) if absi(way.x) > absi(way.y) else Vector2i(0, signi(way.y))


func turn(quarters_clockwise: int) -> void:
	face(Vector2i(Vector2(facing).rotated(quarters_clockwise * PI / 2.0).round()))
	_rest = 0


func way_to_hero() -> Vector2i:
	return Game.hero.cell - cell


## Starts a step to a cell beside it or across a corner. Returns false if the way is blocked.
func step(way: Vector2i, turns: bool = true) -> bool:
	var across: Vector2i = Vector2i(way.x, 0)
	var along: Vector2i = Vector2i(0, way.y)
	var is_open: bool
	if across and along:
		is_open = _can_round_corner(across, along) or _can_round_corner(along, across)
		if facing == -across or facing == -along:
			face(-facing)
	else:
		is_open = can_step(cell, way)
		face(way if turns else Vector2i.ZERO)
		if not is_open:
			_bump(way)
	if is_open:
		_leave(way, Rules.CELLS_A_SECOND * pow(2.0, _real_speed() - 4) / Engine.physics_ticks_per_second, 0.0)
	else:
		_rest = 0
	return is_open


## Steps along the longer side of [param way], or else along the shorter.
func step_along(way: Vector2i) -> bool:
	var sides: Array[Vector2i] = [Vector2i(0, signi(way.y)), Vector2i(signi(way.x), 0)]
	if absi(way.x) > absi(way.y):
		sides.reverse()
	return way == Vector2i.ZERO or step(sides[0]) or (sides[1] != Vector2i.ZERO and step(sides[1]))


func jump(by: Vector2i) -> void:
	face(by)
	var half: float = 10.0 + roundf(by.length()) - speed
	_leave(by, 0.5 / half, half * half * stage.cell_size.y / 96.0)
	sprite.is_in_bush = false


func can_step(from: Vector2i, way: Vector2i) -> bool:
	var to: Vector2i = stage.wrapped(from + way)
	return stage.has_cell(to) and (through or (_is_ground_open(from, way) and not _is_taken(to)))


## Gives it the frames with this name in res://characters, or none for an empty name.
func dress(character: String) -> void:
	if sprite:
		sprite.frames = load("res://characters/%s.tres" % character) if character else null


## What it does while it stands and no script moves it.
func _decide() -> void:
	pass


func _bump(_way: Vector2i) -> void:
	pass


func _arrive() -> void:
	sprite.is_in_bush = stage.has_flag(cell, "bush")


func _real_speed() -> int:
	return speed


func _is_ground_open(from: Vector2i, way: Vector2i) -> bool:
	return stage.is_open(from, way, self) and stage.is_open(stage.wrapped(from + way), -way, self)


func _is_taken(at: Vector2i) -> bool:
	return stage.events_at(at).any(func(other: GameEvent) -> bool: return other.solid and not other.through)


func _can_round_corner(first: Vector2i, second: Vector2i) -> bool:
	return can_step(cell, first) and can_step(stage.wrapped(cell + first), second)


func _leave(by: Vector2i, pace: float, jump_height: float) -> void:
	cell = stage.wrapped(cell + by)
	_to = stage.centre_of(cell)
	_from = stage.centre_of(cell - by)
	_progress = 0.0
	_pace = pace
	_jump_height = jump_height
	_rest = 0


func _is_walking() -> bool:
	return is_moving()


func _animate() -> void:
	var walks: bool = animates_walking and _is_walking()
	if walks or animates_standing:
		_stride += (1.5 if walks else 1.0) / (3.0 * (9 - _real_speed()))
	elif _rest > 0:
		_stride = 0.0
	sprite.visible = not is_hidden
	sprite.self_modulate.a = opacity
	sprite.z_index = 2 if is_on_top else 0
	sprite.show_pose(facing, pose + ceili(_stride), _jump_height * 4.0 * _progress * (1.0 - _progress))
