//! In a tileset with an isometric grid, Tiled counts collision shapes along that grid's axes. Retile counts them in the
//! tile's picture.

use super::kept::Kept;
use super::{export, import};
use crate::xml::Element;
use retile_model::tile_shapes::zone_of;
use retile_model::{Object, Position, Shape, Tile, Tileset};

/// A tile's note that holds its shapes as the file had them, and the tileset's note that they have been converted.
const NOTE: &str = "isometric";

/// The size of a cell of the tileset's grid, if that is isometric.
fn cell(set: &Tileset) -> Option<Position> {
    // Most tilesets have no grid, and this is asked for each of their tiles.
    let kept = set.remainder.markup.contains("<grid").then(|| Kept::of(&set.remainder))?;
    let grid = kept.rest.child("grid").filter(|grid| grid.get("orientation") == Some("isometric"))?;
    let side = |name| grid.get(name)?.parse::<u32>().ok().filter(|side| *side > 0).map(f64::from);
    Some(Position::new(side("width")?, side("height")?))
}

/// The top corner of the cell, which lies in the bottom left of the picture.
fn top(cell: Position, tile: &Tile) -> Position {
    Position::new(cell.x() / 2.0, f64::from(tile.size().height) - cell.y())
}

/// A rotation stays, since Tiled turns a shape after it has projected it.
fn projected(object: &Object, place: impl Fn(Position) -> Position) -> Object {
    let at = place(object.at);
    let corners = object.corners(Position::ZERO).into_iter().map(|corner| place(object.at + corner) - at);
    let shape = match object.shape {
        Shape::Point | Shape::Text(_) => return Object { at, ..object.clone() },
        Shape::Line(_) => Shape::Line(corners.collect()),
        _ => Shape::Polygon(corners.collect()),
    };
    Object { at, size: Position::ZERO, shape, ..object.clone() }
}

fn in_picture(object: &Object, cell: Position, top: Position) -> Object {
    let across = cell.x() / cell.y();
    projected(object, |at| {
        top + Position::new((at.x() - at.y()) * across, at.x() + at.y()).times(Position::HALF)
    })
}

fn on_grid(object: &Object, cell: Position, top: Position) -> Object {
    projected(object, |at| {
        let (across, down) = ((at - top).x() * cell.y() / cell.x(), (at - top).y());
        Position::new(down + across, down - across)
    })
}

/// Moves the shapes of a tileset into its tiles' pictures, once. Earlier releases stored them as the file has them.
pub(crate) fn flatten_shapes(set: &mut Tileset) {
    let Some(cell) = cell(set) else { return };
    let mut kept = Kept::of(&set.remainder);
    if kept.notes.get(NOTE).is_some() {
        return;
    }
    kept.notes.set(NOTE, 1);
    set.remainder = kept.into_remainder(set.remainder.number);
    for tile in set.tiles.iter_mut().filter(|tile| !tile.drawn_shapes().is_empty()) {
        let (top, area, own) = (top(cell, tile), tile.size().rect(), tile.attributes_mut());
        let mut kept = Kept::of(&own.remainder);
        kept.notes.children.push(Element::new(NOTE).holding(own.shapes.iter().map(export::objects::element)));
        own.remainder = kept.into_remainder(own.remainder.number);
        own.shapes.iter_mut().for_each(|shape| *shape = in_picture(shape, cell, top));
        own.collision = zone_of(&own.shapes, area);
    }
}

/// Puts a tile's shapes onto its tileset's grid, if that is isometric. Those that are unchanged go back as they came.
pub(super) fn restore_shapes(set: &Tileset, tile: &Tile, shapes: &mut [Object]) {
    let Some(cell) = shapes.first().and_then(|_| cell(set)) else { return };
    let noted = Kept::of(&tile.attributes.remainder).notes.take_child(NOTE).unwrap_or_default().children;
    let originals = Vec::from_iter(noted.into_iter().filter_map(|it| import::objects::shape(it, 0).ok()));
    let top = top(cell, tile);
    for shape in shapes {
        let original = originals.iter().find(|original| in_picture(original, cell, top) == *shape);
        *shape = original.cloned().unwrap_or_else(|| on_grid(shape, cell, top));
    }
}
