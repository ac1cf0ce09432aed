## An event: a person, a door, a chest or a scene. Its child "Script" says which page it has, and what each does.
class_name GameEvent
extends Character

@export var pages: Array[EventPage] = []
## The area of an object that is no cell of a grid, counted from its position.
@export var outline: PackedVector2Array = []

var id: int:
	get:
		return get_meta("id", 0)
var self_switches: SelfSwitches
var is_erased: bool = false
## It is null while the conditions of no page hold.
var page: EventPage
var page_number: int = -1

var _own_route: Route
var _parallel: EventScript
## The run that it has turned to the hero for, and how it faced before.
var _talk: EventScript
var _faced: Vector2i = Vector2i.ZERO
var _page_facing: int = -1

@onready var behaviour: EventScript = get_node_or_null("Script")


func enter(new_stage: Stage) -> void:
	stage = new_stage
	cell = stage.cell_at(global_position)
	self_switches = Game.self_switches_of(stage.number, id)
	sprite.feet = stage.cell_size.y / 2.0
	sprite.is_in_bush = sprite.material is ShaderMaterial
	if behaviour:
		behaviour.event_id = id
		behaviour.self_switches = self_switches


func tick() -> void:
	if _faced and not is_instance_valid(_talk):
		face(_faced)
		_faced = Vector2i.ZERO
	if starts_by(EventPage.Trigger.PARALLEL) and not is_instance_valid(_parallel):
		_parallel = EventScript.spawn(behaviour.get_script(), self, self)
		_parallel.perform(_method())
	super()
	collision_layer = Stage.WALLS if solid and not through else 0
	sprite.is_in_bush = sprite.is_in_bush and page and page.priority == Priority.LEVEL


func follow(new_route: Route) -> void:
	# The script may just have set a switch for the page that is to move.
	refresh()
	_faced = Vector2i.ZERO
	super(new_route)


## Changes to the page whose conditions hold now.
func refresh() -> void:
	var number: int = 0 if is_erased else behaviour.current_page() if behaviour else 1
	if number == page_number:
		return
	if is_instance_valid(_parallel):
		_parallel.queue_free()
	if page_number >= 0:
		sprite.is_in_bush = stage.has_flag(cell, "bush")
	page_number = number
	page = pages[number - 1] if number > 0 and number <= pages.size() else null
	sprite.frames = page.frames if page else null
	solid = page and page.solid
	through = page == null or page.through
	if page:
		_take_page()
	_animate()


## Whether its page has a script with this trigger.
func starts_by(trigger: EventPage.Trigger) -> bool:
	return page and page.trigger == trigger and behaviour and behaviour.has_method(_method())


## Runs its page, while the hero waits.
func start() -> void:
	if page == null or behaviour == null:
		return
	var script: EventScript = EventScript.spawn(behaviour.get_script(), Game, self)
	script.started_by_key = page.trigger == EventPage.Trigger.ACTION_KEY
	if page.trigger != EventPage.Trigger.AUTORUN:
		_talk = script
		_faced = facing
		face(way_to_hero())
	Game.run(script, _method())


## Whether a point of the map lies on it.
func covers(point: Vector2) -> bool:
	if outline.is_empty():
		return stage.cell_at(point) == cell
	var local: Vector2 = to_local(point)
	for corner: int in outline.size():
		var nearest: Vector2 = Geometry2D.get_closest_point_to_segment(local, outline[corner - 1], outline[corner])
		if nearest.distance_to(local) < stage.cell_size.y / 8.0:
			return true
	return Geometry2D.is_point_in_polygon(local, outline)


## Whether the hero starts it by standing on it, rather than from beside it.
func is_underfoot() -> bool:
	if Rules.EVENTS_IN_WALLS_ARE_AHEAD:
		return not solid and stage.closed_sides(cell) != Stage.ALL_SIDES
	return page and page.priority != Priority.LEVEL


func _method() -> StringName:
	return "page_%d" % page_number


func _take_page() -> void:
	if page.facing != _page_facing:
		_page_facing = page.facing
		facing = WAYS[page.facing]
		_faced = Vector2i.ZERO
	for property: StringName in [
		&"pose", &"opacity", &"speed", &"frequency", &"animates_walking", &"animates_standing", &"keeps_facing"
	]:
		set(property, page.get(property))
	sprite.blend = page.blend
	_own_route = null
	if behaviour and behaviour.has_method("route_%d" % page_number):
		_own_route = Route.new(behaviour.call("route_%d" % page_number), page.route_options)
	if stage.is_grid and outline.is_empty() and get_parent() != stage.holder(page.priority):
		reparent(stage.holder(page.priority))


func _decide() -> void:
	if page == null or is_instance_valid(_talk) or _rest < Rules.RESTS[frequency - 1]:
		return
	var dice: int = randi_range(1, 6)
	match page.wander:
		EventPage.Wander.RANDOM:
			_roam(dice)
		EventPage.Wander.APPROACHES, EventPage.Wander.FLEES:
			if dice > 4 or way_to_hero().length() > 20.0:
				_roam(randi_range(1, 5))
			else:
				step_along(way_to_hero() * (1 if page.wander == EventPage.Wander.APPROACHES else -1))
		EventPage.Wander.PACES_ACROSS, EventPage.Wander.PACES_ALONG:
			var axis: Vector2i = Vector2i.RIGHT if page.wander == EventPage.Wander.PACES_ACROSS else Vector2i.DOWN
			var way: Vector2i = facing if facing.abs() == axis else axis
			if not step(way):
				step(-way)
		EventPage.Wander.ROUTE when _own_route:
			_own_route.advance(self, true)


func _roam(dice: int) -> void:
	if dice == 6:
		_rest = 0
	else:
		step(WAYS.pick_random() if dice <= 2 else facing)


func _bump(way: Vector2i) -> void:
	var meets_hero: bool = stage.wrapped(cell + way) == Game.hero.cell and not is_underfoot()
	if meets_hero and starts_by(EventPage.Trigger.EVENT_TOUCH):
		stage.queue(self)


func _is_taken(at: Vector2i) -> bool:
	if solid and at == Game.hero.cell and not Game.hero.through:
		return true
	for other: GameEvent in stage.events_at(at):
		var is_level: bool = page and other.page and page.priority == other.page.priority
		if not other.through and (is_level or Rules.EVENTS_BLOCK_ON_ANY_LEVEL):
			return true
	return false
