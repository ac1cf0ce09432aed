## One step of a [Route].
class_name Step
extends RefCounted

## Takes the character. It returns false if the way is blocked.
var action: Callable
var count: int = 1


func _init(step_action: Callable) -> void:
	action = step_action


## The way may be diagonal, such as [code]UP + LEFT[/code].
static func walk(way: Vector2i) -> Step:
	return Step.new(func(who: Character) -> bool: return who.step(way))


static func walk_at_random() -> Step:
	return Step.new(func(who: Character) -> bool: return who.step(Character.WAYS.pick_random()))


static func approach() -> Step:
	return Step.new(func(who: Character) -> bool: return who.step_along(who.way_to_hero()))


static func flee() -> Step:
	return Step.new(func(who: Character) -> bool: return who.step_along(-who.way_to_hero()))


static func forwards() -> Step:
	return Step.new(func(who: Character) -> bool: return who.step(who.facing))


static func backwards() -> Step:
	return Step.new(func(who: Character) -> bool: return who.step(-who.facing, false))


static func jump(by: Vector2i) -> Step:
	return Step.new(func(who: Character) -> void: who.jump(by))


static func face(way: Vector2i) -> Step:
	return Step.new(func(who: Character) -> void: who.face(way))


static func face_hero() -> Step:
	return Step.new(func(who: Character) -> void: who.face(who.way_to_hero()))


static func face_away() -> Step:
	return Step.new(func(who: Character) -> void: who.face(-who.way_to_hero()))


static func turn_right() -> Step:
	return _turn([1])


static func turn_around() -> Step:
	return _turn([2])


static func turn_left() -> Step:
	return _turn([3])


static func turn_right_or_left() -> Step:
	return _turn([1, 3])


static func turn_at_random() -> Step:
	return _turn([0, 1, 2, 3])


static func wait(seconds: float) -> Step:
	return change(&"pause", roundi(seconds * Engine.physics_ticks_per_second) - 1)


## Sets a property of the [Character], such as [member Character.speed].
static func change(property: StringName, value: Variant) -> Step:
	return Step.new(func(who: Character) -> void: who.set(property, value))


static func change_by(property: StringName, amount: int) -> Step:
	return Step.new(func(who: Character) -> void: who.set(property, who.get(property) + amount))


## Gives it the frames with this name in res://characters, or none for an empty name.
static func dress(character: String) -> Step:
	return Step.new(func(who: Character) -> void: who.dress(character))


static func set_switch(switch: StringName, on: bool) -> Step:
	return Step.new(func(_who: Character) -> void: Game.switches.set(switch, on))


static func play_sound(sound: String, volume: int = 100, pitch: int = 100) -> Step:
	return Step.new(func(_who: Character) -> void: Game.audio.play_sound(sound, volume, pitch))


## Turns clockwise by one of these numbers of quarters.
static func _turn(quarters: Array[int]) -> Step:
	return Step.new(func(who: Character) -> void: who.turn(quarters.pick_random()))


func times(how_often: int) -> Step:
	count = how_often
	return self
