//! Where tiles' collision shapes lie in a map's picture. They follow their tiles' pictures, turned, flipped or stretched.

use crate::prepared::place_in_cell;
use crate::{PlacedTile, placed_tiles};
use retile_model::tile_shapes::fitted;
use retile_model::{Cell, Document, Layout, Map, Object, Point, Position, Projection, Rect, Shape, Tile};
use rustc_hash::FxHashMap;

/// A shape is looked for at most this many cells from its own.
const FARTHEST: u32 = 16;

#[derive(Clone, Debug, PartialEq)]
pub struct PlacedShape {
    /// Its tile, as a cell would hold it.
    pub cell: Cell,
    pub corners: Vec<Position>,
    pub is_closed: bool,
    pub is_one_way: bool,
}

impl PlacedShape {
    pub fn of(cell: Cell, shape: &Object, place: &dyn Fn(Position) -> Position) -> Self {
        let corners = shape.flat_outline().into_iter().map(place).collect();
        Self { cell, corners, is_closed: shape.is_closed(), is_one_way: shape.is_one_way() }
    }
}

/// The shapes of a tile object, counted from its position. A door has none, since it has to be entered.
pub fn tile_object_shapes(document: &Document, object: &Object, placed: &PlacedTile) -> Vec<PlacedShape> {
    let Shape::Tile { tile, shape, orientation } = object.shape else { return Vec::new() };
    let Some(tile) = document.tilesets.tile(tile).filter(|_| object.exits.is_empty()) else {
        return Vec::new();
    };
    let (cell, own) = (Cell { shape, orientation, ..Cell::of(tile.id) }, Position::from(placed.art.size));
    let scale = Position::new(placed.size.x() / own.x(), placed.size.y() / own.y());
    let place = |at: Position| (placed.corner + at.times(scale)).turned(placed.degrees);
    let shapes = fitted(&tile.collision_shapes(), tile.size(), orientation, placed.art.size);
    shapes.iter().map(|shape| PlacedShape::of(cell, shape, &place)).collect()
}

/// Finds the shapes in a part of a map. It stays true while cells are painted, but not when tiles or objects change.
#[derive(Clone, Debug, Default)]
pub struct MapShapes {
    /// How many cells from its own a shape may lie. `None` where no tile has one.
    reach: Option<u32>,
    /// The tile objects' shapes, each with the corners of its box, from left to right.
    objects: Vec<([Position; 2], PlacedShape)>,
    /// The width of the widest of those boxes.
    widest: f64,
}

fn extent(places: &[Position]) -> [Position; 2] {
    let fold = |pick: fn(f64, f64) -> f64| {
        let both = |a: Position, b: Position| Position::new(pick(a.x(), b.x()), pick(a.y(), b.y()));
        places.iter().copied().reduce(both).unwrap_or_default()
    };
    [fold(f64::min), fold(f64::max)]
}

/// How many cells a tile's shapes stick out of its picture.
fn overhang(map: &Map, tile: &Tile) -> u32 {
    let size = Position::from(tile.size());
    let corners = tile.attributes.shapes.iter().flat_map(Object::flat_outline);
    let pixels = corners.flat_map(|at| [-at.x(), -at.y(), at.x() - size.x(), at.y() - size.y()]);
    let side = f64::from(map.tile_size.width.min(map.tile_size.height)).min(size.x()).min(size.y());
    (pixels.fold(0.0, f64::max) / side.max(1.0)).ceil() as u32
}

impl MapShapes {
    pub fn new(document: &Document, map: &Map) -> Self {
        let tiles = document.tilesets.iter().flat_map(|set| &set.tiles);
        let shaped = Vec::from_iter(tiles.filter(|tile| !tile.attributes.shapes.is_empty()));
        let of_pictures = crate::reach::of_tiles(document, map, || shaped.iter().map(|tile| tile.id));
        // The boxes of cells that are no rectangles overlap.
        let spare = of_pictures + if map.projection == Projection::Orthogonal { 0 } else { 2 };
        let reach = shaped.iter().map(|tile| overhang(map, tile).saturating_add(spare).min(FARTHEST)).max();
        let mut objects = Vec::new();
        if map.objects().any(|object| matches!(object.shape, Shape::Tile { .. })) {
            let placed =
                FxHashMap::from_iter(placed_tiles(document, map).into_iter().map(|it| (it.object, it)));
            for flat in map.flat_layers() {
                for (object, tile) in
                    flat.layer.objects().iter().filter_map(|it| Some((it, placed.get(&it.id)?)))
                {
                    let pivot = Layout::new(map).to_picture(object.at) + flat.offset;
                    for mut shape in tile_object_shapes(document, object, tile) {
                        shape.corners.iter_mut().for_each(|corner| *corner = *corner + pivot);
                        objects.push((extent(&shape.corners), shape));
                    }
                }
            }
        }
        objects.sort_by(|a, b| a.0[0].x().total_cmp(&b.0[0].x()));
        let widest = objects.iter().map(|([min, max], _)| max.x() - min.x()).fold(0.0, f64::max);
        Self { reach, objects, widest }
    }

    /// Up to `most` of the shapes that may reach into a box of the picture, on hidden layers too. A shape that only
    /// repeats its cell's zone is left out.
    pub fn within(
        &self,
        document: &Document,
        map: &Map,
        [min, max]: [Position; 2],
        most: usize,
    ) -> Vec<PlacedShape> {
        let first = self.objects.partition_point(|([own, _], _)| own.x() < min.x() - self.widest);
        let near = self.objects[first..].iter().take_while(|([own, _], _)| own.x() <= max.x());
        let near = near.filter(|([top, bottom], _)| top.y() <= max.y() && bottom.y() >= min.y());
        let mut found = Vec::from_iter(near.take(most).map(|(_, shape)| shape.clone()));
        let Some(reach) = self.reach else { return found };
        let layout = Layout::new(map);
        for flat in map.flat_layers().into_iter().filter(|flat| flat.position.is_some()) {
            let corners = [min, max, Position::new(min.x(), max.y()), Position::new(max.x(), min.y())];
            let cells = corners.map(|at| {
                let Point { x, y } = layout.cell_at(at - flat.offset);
                Rect::new(x.clamp(-1 << 20, 1 << 20), y.clamp(-1 << 20, 1 << 20), 1, 1)
            });
            let cells = cells.into_iter().fold(cells[0], Rect::union).grown(reach);
            for at in cells.intersection(map.size.rect()).into_iter().flat_map(Rect::points) {
                if found.len() >= most {
                    return found;
                }
                let origin = layout.cell_origin(at) + flat.offset;
                add_cell(document, map, flat.layer.cells().get(at), origin, &mut found);
            }
        }
        found
    }
}

fn add_cell(document: &Document, map: &Map, cell: Cell, origin: Position, found: &mut Vec<PlacedShape>) {
    let Some((set, position)) = cell.tile.and_then(|tile| document.tilesets.locate(tile)) else { return };
    let (tile, orientation) = (&set.tiles[position], cell.orientation);
    let zone = tile.attributes.collision.oriented(orientation);
    // A cell whose zone was painted over no longer has its tile's.
    if tile.attributes.shapes.is_empty() || (!zone.is_none() && zone != cell.collision) {
        return;
    }
    let own = orientation.size(tile.size());
    let (size, corner) = place_in_cell(Some(set), map.drawing, map.tile_size, (own, own), Position::ONE);
    if !zone.is_none() && (size, corner) == (map.tile_size, Point::default()) {
        return;
    }
    let sixths = if matches!(map.projection, Projection::Hexagonal(..)) { orientation.sixths() } else { 0 };
    let half = Position::from(size).times(Position::HALF);
    let place = |at: Position| origin + corner.into() + half + (at - half).turned(60.0 * f64::from(sixths));
    let shapes = fitted(tile.drawn_shapes(), tile.size(), orientation, size);
    found.extend(shapes.iter().map(|shape| PlacedShape::of(cell, shape, &place)));
}
