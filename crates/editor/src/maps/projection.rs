//! Changing a map's projection.

use super::bounds::{Bounds, distance, scaled};
use super::lookup::{find_map, find_map_mut};
use crate::{Editor, Refusal};
use retile_model::{Drawing, Layer, Layout, Map, MapId, Object, Point, Position, Projection, limits};

/// Gives a map a projection, unless it cannot have it. Large tiles then stand on their cells, as they do in Tiled.
pub(super) fn apply(map: &mut Map, projection: Projection) -> Result<(), Refusal> {
    map.projection = projection;
    if projection == Projection::Orthogonal {
        return Ok(());
    } else if map.drawing == Drawing::Maker {
        return Err("an RPG Maker map is always orthogonal".into());
    }
    if let Projection::Hexagonal(stagger, side) = projection {
        let tile = map.tile_size;
        let (most, measure) =
            if stagger.shifts_columns() { (tile.width, "width") } else { (tile.height, "height") };
        if side > most {
            return Err(
                format!("a hexagon's side cannot be longer than the tile's {measure} of {most} px").into()
            );
        }
    }
    if let Projection::Oblique(skew) = projection {
        limits::check_skew(skew, map.tile_size)?;
    }
    if map.drawing == Drawing::TopLeft {
        map.drawing = Drawing::BottomLeft;
    }
    Ok(())
}

/// The middle of a cell's outline.
fn centre(layout: Layout, cell: Point) -> Position {
    Bounds::around(layout.cell_outline(cell)).at(0.5, 0.5)
}

/// How far a step from a cell's centre goes, as a share of the way to the cell's edge in that direction.
fn share_to_edge(layout: Layout, cell: Point, step: Position) -> f64 {
    let (corners, centre) = (layout.cell_outline(cell), centre(layout, cell));
    let cross = |a: Position, b: Position| a.x() * b.y() - a.y() * b.x();
    let sides = corners.iter().zip(corners.iter().cycle().skip(1));
    sides.map(|(&from, &to)| cross(step, to - from) / cross(from - centre, to - from)).fold(0.0, f64::max)
}

/// Removes the last digits that arithmetic leaves on a round number.
fn without_noise(at: Position) -> Position {
    let round = Position::new((at.x() * 1e4).round() / 1e4, (at.y() * 1e4).round() / 1e4);
    if distance(round, at) < 1e-7 { round } else { at }
}

/// Moves an object with the cell that its middle is on. The middle keeps its direction from the cell's centre, and its
/// share of the way to the edge, so that the way back restores it although the cell changes shape.
fn keep_on_its_cell(object: &mut Object, old: Layout, new: Layout) {
    let middle = |layout: Layout, object: &Object| Bounds::around(layout.outline(object, None)).at(0.5, 0.5);
    let cell = old.cell_at(middle(old, object));
    let step = middle(old, object) - centre(old, cell);
    let stretch = share_to_edge(old, cell, step) / share_to_edge(new, cell, step).max(f64::MIN_POSITIVE);
    let anchor = object.at - new.to_map(middle(new, object));
    let place = |stretch: f64| anchor + new.to_map(centre(new, cell) + scaled(step, stretch));
    // A middle on the very edge may count as the neighbour's, and then goes a hair inwards.
    for at in [without_noise(place(stretch)), place(stretch * (1.0 - 1e-9))] {
        object.at = at;
        if new.cell_at(middle(new, object)) == cell {
            break;
        }
    }
}

impl Editor {
    /// Tiles keep their columns and rows, and objects keep their places within their cells.
    pub fn set_projection(&mut self, id: MapId, projection: Projection) -> Result<(), Refusal> {
        if find_map(self.document(), id)?.projection == projection {
            return Ok(());
        }
        self.edit("Set projection", |document| {
            let map = find_map_mut(document, id)?;
            let old = Layout::new(map);
            apply(map, projection)?;
            let new = Layout::new(map);
            let objects = map.leaves_mut().filter_map(Layer::objects_mut).flatten();
            objects.for_each(|object| keep_on_its_cell(object, old, new));
            Ok(())
        })
    }
}
