## The map that is being played: its cells, its walls and its events.
class_name Stage
extends RefCounted

## The physics layer of walls.
const WALLS: int = 1
const PLATFORMS: int = 8
const ALL_SIDES: int = 15
## The physics server knows the walls of a new map after this many frames.
const FRAMES_TO_SETTLE: int = 2

var map: Node2D
## The map's number in [Maps].
var number: int
var cell_size: Vector2
## In cells.
var size: Vector2i
## Whether the hero walks from cell to cell, as in RPG Maker.
var is_grid: bool
var events: Array[GameEvent] = []
var by_id: Dictionary = {}

var _characters: Node2D
var _layers: Array[Node]
## A layer whose cells are diamonds or hexagons, if the map has such.
var _slanted: TileMapLayer
## The events that have been started, and wait for their turn.
var _queue: Array[GameEvent] = []
var _age: int = 0


func _init(scene: Node2D) -> void:
	map = scene
	var known: Variant = Maps.SCENES.find_key(map.scene_file_path)
	number = known if known else 0
	cell_size = map.get_meta("cell_size")
	size = map.get_meta("cells")
	is_grid = map.get_meta("grid", false)
	_characters = map.get_tree().get_first_node_in_group("characters")
	_layers = map.find_children("*", "TileMapLayer")
	if _layers and _layers[0].tile_set.tile_shape != TileSet.TILE_SHAPE_SQUARE:
		_slanted = _layers[0]
	for event: GameEvent in map.get_tree().get_nodes_in_group("events"):
		if event.pages:
			events.append(event)
	events.sort_custom(func(one: GameEvent, other: GameEvent) -> bool: return one.id < other.id)
	for event: GameEvent in events:
		by_id[event.id] = event
		event.enter(self)
	for event: GameEvent in events:
		event.refresh()


func is_ready() -> bool:
	return _age > FRAMES_TO_SETTLE


## Moves the events on by one physics frame, and starts the next script that is due.
func tick() -> void:
	_age += 1
	if not is_ready():
		return
	for event: GameEvent in events:
		event.refresh()
	if not is_instance_valid(Game.running):
		_start_next()
	for event: GameEvent in events:
		event.tick()


## Has an event run as soon as it can. While one is running, nothing else is set off.
func queue(event: GameEvent) -> void:
	if not is_instance_valid(Game.running) and event not in _queue:
		_queue.append(event)


func has_queue() -> bool:
	return not _queue.is_empty()


func events_at(cell: Vector2i) -> Array[GameEvent]:
	var found: Array[GameEvent] = []
	for event: GameEvent in events:
		if event.cell == cell and event.outline.is_empty():
			found.append(event)
	return found


func centre_of(cell: Vector2i) -> Vector2:
	if _slanted:
		return _slanted.to_global(_slanted.map_to_local(cell))
	return map.get_meta("origin", Vector2.ZERO) + (Vector2(cell) + Vector2(0.5, 0.5)) * cell_size


func cell_at(point: Vector2) -> Vector2i:
	if _slanted:
		return _slanted.local_to_map(_slanted.to_local(point))
	return Vector2i(((point - centre_of(Vector2i.ZERO)) / cell_size + Vector2(0.5, 0.5)).floor())


func has_cell(cell: Vector2i) -> bool:
	return Rect2i(Vector2i.ZERO, size).has_point(cell)


## Brings a cell past the edge of a looping map back from the other side.
func wrapped(cell: Vector2i) -> Vector2i:
	return Vector2i(
		posmod(cell.x, size.x) if map.get_meta("loops_across", false) else cell.x,
		posmod(cell.y, size.y) if map.get_meta("loops_down", false) else cell.y
	)


## Whether a tile of the cell has this custom data, such as "bush" or "counter".
func has_flag(cell: Vector2i, flag: String) -> bool:
	for layer: TileMapLayer in _layers:
		var tile: TileData = layer.get_cell_tile_data(cell)
		if tile and layer.tile_set.get_custom_data_layer_by_name(flag) >= 0 and tile.get_custom_data(flag):
			return true
	return false


func is_open(cell: Vector2i, way: Vector2i, walker: Character = null) -> bool:
	return closed_sides(cell, walker) & 1 << Character.WAYS.find(way) == 0


## The sides of a cell that have a wall, a bit for each of [constant Character.WAYS].
func closed_sides(cell: Vector2i, walker: Character = null) -> int:
	for event: GameEvent in events_at(cell):
		if event != walker and event.page and event.page.is_floor and not event.through:
			return event.page.closed_sides
	# The shapes are those of a new game. This says what is under the events that are floors there.
	var ground: Dictionary = map.get_meta("ground", {})
	if ground.has(cell):
		return ground[cell]
	var sides: int = 0
	var query: PhysicsPointQueryParameters2D = PhysicsPointQueryParameters2D.new()
	query.collision_mask = WALLS
	for bit: int in Character.WAYS.size():
		# The point is slightly off the middle, so that it never lies on the joint of two polygons.
		var aside: Vector2 = Vector2(Character.WAYS[bit]) * 7.0 / 16.0 + Vector2(0.0013, 0.0029)
		query.position = centre_of(cell) + aside * cell_size
		for hit: Dictionary in map.get_world_2d().direct_space_state.intersect_point(query):
			if not is_platform(hit) and (hit.collider is not Character or hit.collider.stage == null):
				sides |= 1 << bit
	return sides


## Whether a physics query has hit a one-way platform, which is no wall to whoever is inside it.
static func is_platform(hit: Dictionary) -> bool:
	return PhysicsServer2D.body_get_collision_layer(hit.rid) & PLATFORMS != 0


## The node that draws the characters of a priority.
func holder(priority: Character.Priority) -> Node2D:
	if priority == Character.Priority.LEVEL:
		return _characters
	var is_above: bool = priority == Character.Priority.ABOVE
	var title: String = "Events above" if is_above else "Events below"
	var node: Node2D = _characters.get_parent().get_node_or_null(title)
	if node == null:
		node = Node2D.new()
		node.name = title
		node.y_sort_enabled = true
		node.z_index = 2 if is_above else 0
		_characters.add_sibling(node)
		node.get_parent().move_child(node, _characters.get_index())
	return node


func _start_next() -> void:
	if _queue:
		_queue.pop_front().start()
		return
	for event: GameEvent in events:
		if event.starts_by(EventPage.Trigger.AUTORUN):
			event.start()
			return
	Game.start_autorun()
