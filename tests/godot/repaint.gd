## Paints each floor of some scenes anew with Godot's terrain brush, and prints how many cells got their stored tile,
## of those whose stored tile fits its neighbours. Cells at the edge are left out: the old editors see more floor past it.
extends SceneTree

const AROUND := {
	Vector2i(1, 0): TileSet.CELL_NEIGHBOR_RIGHT_SIDE, Vector2i(1, 1): TileSet.CELL_NEIGHBOR_BOTTOM_RIGHT_CORNER,
	Vector2i(0, 1): TileSet.CELL_NEIGHBOR_BOTTOM_SIDE, Vector2i(-1, 1): TileSet.CELL_NEIGHBOR_BOTTOM_LEFT_CORNER,
	Vector2i(-1, 0): TileSet.CELL_NEIGHBOR_LEFT_SIDE, Vector2i(-1, -1): TileSet.CELL_NEIGHBOR_TOP_LEFT_CORNER,
	Vector2i(0, -1): TileSet.CELL_NEIGHBOR_TOP_SIDE, Vector2i(1, -1): TileSet.CELL_NEIGHBOR_TOP_RIGHT_CORNER,
}


func _initialize() -> void:
	var counted := 0
	var same := 0
	for path in OS.get_cmdline_user_args():
		var map: Node2D = load(path).instantiate()
		var stored: TileMapLayer = map.find_children("*", "TileMapLayer")[0]
		var painted := TileMapLayer.new()
		painted.tile_set = stored.tile_set
		var floors := {}
		for cell in stored.get_used_cells():
			var tile := stored.get_cell_tile_data(cell)
			if tile.terrain_set >= 0 and stored.tile_set.get_terrain_set_mode(tile.terrain_set) == 0:
				floors.get_or_add(Vector2i(tile.terrain_set, tile.terrain), {})[cell] = true
		for terrain: Vector2i in floors:
			painted.set_cells_terrain_connect(Array(floors[terrain].keys(), TYPE_VECTOR2I, "", null), terrain.x, terrain.y)
		for terrain: Vector2i in floors:
			for cell: Vector2i in floors[terrain]:
				if stored.get_used_rect().grow(-1).has_point(cell) and _fits(stored.get_cell_tile_data(cell), cell, floors[terrain]):
					counted += 1
					same += int(painted.get_cell_source_id(cell) == stored.get_cell_source_id(cell) and painted.get_cell_atlas_coords(cell) == stored.get_cell_atlas_coords(cell))
		painted.free()
		map.free()
	print(same, " ", counted)
	quit()


func _fits(tile: TileData, cell: Vector2i, cells: Dictionary) -> bool:
	for way: Vector2i in AROUND:
		var joins := cells.has(cell + way) and cells.has(cell + Vector2i(way.x, 0)) and cells.has(cell + Vector2i(0, way.y))
		if joins != (tile.get_terrain_peering_bit(AROUND[way]) >= 0):
			return false
	return true
