//! What blocks the way, as shapes.

use super::Look;
use retile_model::maker::Flags;
use retile_model::tile_shapes::{fitted, rectangle, zone_shape};
use retile_model::{
    Barrier, Cell, Collision, Document, Drawing, Grid, Map, Object, ObjectId, OrderBy, Orientation, Passage,
    Point, Projection, Rect, Size, Tile, TileId,
};

/// The collision zone that a cell's tile has of its own, turned with the cell.
pub(crate) fn zone_of_tile(document: &Document, cell: Cell) -> Collision {
    let tile = cell.tile.and_then(|tile| document.tilesets.tile(tile));
    tile.map_or(Collision::None, |tile| tile.attributes.collision.oriented(cell.orientation))
}

/// The sides that a tile closes by itself, whatever lies over or under it.
pub(super) fn own_sides(tile: &Tile, shape: u8) -> u32 {
    let flags = tile.flags(shape);
    if flags.has(Flags::STAR) { 0 } else { flags.0 & Flags::SIDES }
}

/// Whether a tile's shapes would block a way that its cell leaves open. Engines turn the shapes with the tile, but
/// flags stay as they are.
pub(super) fn blocks_too_much(own_sides: u32, orientation: Orientation, closed_sides: u32) -> bool {
    own_sides & !closed_sides != 0
        || (orientation != Orientation::UPRIGHT && ![0, Flags::SIDES].contains(&own_sides))
}

/// A bar along each closed side of an area, or the whole area if every side is closed.
pub(crate) fn side_bars(sides: u32, area: Rect) -> Vec<Rect> {
    if sides == Flags::SIDES {
        return vec![area];
    }
    let Rect { x, y, width, height } = area;
    let bar = (width.min(height) / 8).max(1);
    let all = [
        (Flags::UP, Rect::new(x, y, width, bar)),
        (Flags::RIGHT, Rect::new(area.right() - bar as i32, y, bar, height)),
        (Flags::DOWN, Rect::new(x, area.bottom() - bar as i32, width, bar)),
        (Flags::LEFT, Rect::new(x, y, bar, height)),
    ];
    all.into_iter().filter(|(side, _)| sides & side != 0).map(|(_, bar)| bar).collect()
}

/// Whether Game Map Editor or M3 marks a tile as not walkable.
fn is_solid(tile: &Tile) -> bool {
    tile.attributes.is_no_go() || tile.attributes.m3.as_ref().is_some_and(|m3| !m3.walkable)
}

/// Whether a whole cell is blocked, by its RPG Toolkit tile type or by its tile.
pub(crate) fn is_solid_cell(document: &Document, cell: Cell) -> bool {
    cell.tile_type == 1 || cell.tile.and_then(|tile| document.tilesets.tile(tile)).is_some_and(is_solid)
}

/// The shapes that were drawn on a tile, as they lie on one of its looks.
pub(crate) fn drawn_shapes(tile: &Tile, look: Look) -> Vec<Object> {
    let orientation = look.sprite().map_or(Orientation::UPRIGHT, |sprite| sprite.orientation);
    fitted(tile.drawn_shapes(), tile.size(), orientation, look.size)
}

/// What a tile blocks besides its `drawn` shapes: its zone, or all of it if it is solid, or a bar along each side that
/// RPG Maker blocks.
pub(crate) fn walls(tile: &Tile, look: Look, drawn: &[Object]) -> Vec<Object> {
    let (zone, area) = (tile.attributes.collision, look.size.rect());
    let Some(sprite) = look.sprite().filter(|_| zone.is_none() || drawn.is_empty()) else {
        return Vec::new();
    };
    let mut walls = if !zone.is_none() || is_solid(tile) {
        vec![zone_shape(zone.oriented(sprite.orientation), area)]
    } else {
        let sides = if look.is_covered { 0 } else { own_sides(tile, sprite.shape) };
        side_bars(sides, area).into_iter().map(rectangle).collect()
    };
    // A tile that has been to Tiled and back has these walls among its shapes.
    walls.retain(|wall| drawn.iter().all(|shape| shape.flat_outline() != wall.flat_outline()));
    let last = drawn.iter().map(|shape| shape.id.get()).max().unwrap_or(0);
    walls.iter_mut().zip(1..).for_each(|(wall, step)| wall.id = ObjectId::new(last.saturating_add(step)));
    walls
}

/// The stretches of a row that share a value other than 0, in cells. Values that `joins` refuses stay single.
pub(crate) fn runs(values: &Grid<u8>, joins: impl Fn(u8) -> bool) -> Vec<(Rect, u8)> {
    let mut cells: Vec<(Point, u8)> = values.filled().collect();
    cells.order_by(|(at, _)| (at.y, at.x));
    let runs = cells.chunk_by(|a, b| a.1 == b.1 && joins(a.1) && a.0.offset(1, 0) == b.0);
    runs.map(|run| (Rect::at(run[0].0, Size::new(run.len() as u32, 1)), run[0].1)).collect()
}

/// Sides that RPG Maker's rule closes and that no tile's shape covers, as under an event that has a tile for its picture.
pub(crate) struct LooseWall {
    /// One cell, or a stretch of a row where all sides are closed.
    pub cells: Rect,
    pub sides: u32,
    pub lacks_floor: bool,
}

/// These walls and the shapes of the placed tiles together block exactly what [`Passage`] closes.
pub(crate) fn loose_walls(document: &Document, map: &Map) -> Vec<LooseWall> {
    const NO_FLOOR: u8 = 0x10;
    let has_flags =
        |id: TileId| document.tilesets.tile(id).is_some_and(|tile| tile.attributes.maker.is_some());
    if map.drawing != Drawing::Maker && !map.used_tiles().into_iter().any(has_flags) {
        return Vec::new();
    }
    let (passage, layers) = (Passage::of(document, map), Vec::from_iter(map.tile_layers()));
    let cells = Grid::from_fn(map.size, |at| {
        let closed = passage.closed_sides(at);
        if closed == 0 {
            return 0;
        }
        let mut shapes = layers.iter().map(|layer| layer.cells().get(at)).filter_map(|cell| {
            let own = own_sides(document.tilesets.tile(cell.tile?)?, cell.shape);
            (!blocks_too_much(own, cell.orientation, closed)).then_some(own)
        });
        match closed {
            // Four bars would leave a hollow, in which a walker would not know that it is in a wall.
            Flags::SIDES if shapes.any(|own| own == closed) => 0,
            Flags::SIDES if passage.barrier(at, closed) == Some(Barrier::NoFloor) => closed as u8 | NO_FLOOR,
            Flags::SIDES => closed as u8,
            _ => shapes.fold(closed, |left, own| left & !own) as u8,
        }
    });
    let is_orthogonal = map.projection == Projection::Orthogonal;
    let wall = |(cells, value): (Rect, u8)| LooseWall {
        cells,
        sides: (value & !NO_FLOOR).into(),
        lacks_floor: value & NO_FLOOR != 0,
    };
    runs(&cells, |value| is_orthogonal && Flags(value.into()).has(Flags::SIDES))
        .into_iter()
        .map(wall)
        .collect()
}
