//! What blocks the way, as shapes.

use super::Look;
use retile_model::maker::Flags;
use retile_model::scene::{Object, ObjectId, Shape};
use retile_model::{Collision, Drawing, Grid, Map, Passage, Point, Position, Project, Rect, Size, Tile};

pub(crate) fn rectangle(area: Rect) -> Object {
    let mut object = Object::new(ObjectId::new(1), Shape::Rectangle, area.origin().into());
    object.size = Position::new(area.width.into(), area.height.into());
    object
}

pub(crate) fn zone_corners(zone: Collision, area: Rect) -> Vec<Position> {
    let corner = |&(x, y): &(u8, u8)| {
        Point::new([area.x, area.right()][usize::from(x)], [area.y, area.bottom()][usize::from(y)])
    };
    zone.outline().iter().map(|at| corner(at).into()).collect()
}

pub(crate) fn zone_shape(zone: Collision, area: Rect) -> Object {
    let corners = zone_corners(zone, area);
    match corners.first().filter(|_| zone != Collision::Full) {
        Some(&at) => {
            Object::new(ObjectId::new(1), Shape::Polygon(corners.iter().map(|&it| it - at).collect()), at)
        }
        None => rectangle(area),
    }
}

/// The tile's own zone, else all of a tile that blocks the way, else a bar along each side that RPG Maker blocks.
pub(crate) fn walls(tile: &Tile, look: Look) -> Vec<Object> {
    let (attributes, Size { width, height }) = (&tile.attributes, look.size);
    let Some(sprite) = look.sprite() else { return Vec::new() };
    let flags = attributes.maker.as_ref().map(|maker| maker.flags_of(sprite.shape));
    let flags = flags.filter(|flags| !flags.has(Flags::STAR) && !look.is_covered).unwrap_or_default();
    let is_solid = flags.has(Flags::SIDES)
        || attributes.is_no_go()
        || attributes.m3.as_ref().is_some_and(|m3| !m3.walkable);
    if !attributes.collision.is_none() || is_solid {
        let own = Some(attributes.collision.oriented(sprite.orientation)).filter(|zone| !zone.is_none());
        return vec![zone_shape(own.unwrap_or(Collision::Full), look.size.rect())];
    }
    let bar = (width.min(height) / 8).max(1);
    let sides = [
        (Flags::UP, Rect::new(0, 0, width, bar)),
        (Flags::RIGHT, Rect::new((width - bar) as i32, 0, bar, height)),
        (Flags::DOWN, Rect::new(0, (height - bar) as i32, width, bar)),
        (Flags::LEFT, Rect::new(0, 0, bar, height)),
    ];
    let mut bars: Vec<_> =
        sides.into_iter().filter(|(bit, _)| flags.has(*bit)).map(|(_, side)| rectangle(side)).collect();
    bars.iter_mut().zip(1..).for_each(|(bar, id)| bar.id = ObjectId::new(id));
    bars
}

/// The stretches of a row that share a value other than 0, in cells. Values that `joins` refuses stay single.
pub(crate) fn runs(values: &Grid<u8>, joins: impl Fn(u8) -> bool) -> Vec<(Rect, u8)> {
    let mut cells: Vec<(Point, u8)> = values.filled().collect();
    cells.sort_by_key(|(at, _)| (at.y, at.x));
    let runs = cells.chunk_by(|a, b| a.1 == b.1 && joins(a.1) && a.0.offset(1, 0) == b.0);
    runs.map(|run| (Rect::at(run[0].0, Size::new(run.len() as u32, 1)), run[0].1)).collect()
}

/// The cells of an RPG Maker map that block the way for want of a floor, so that no tile's shape says so.
pub(crate) fn floorless(project: &Project, map: &Map) -> Vec<Rect> {
    if map.drawing != Drawing::Maker {
        return Vec::new();
    }
    let cells =
        Grid::from_fn(map.size, |at| u8::from(Passage::of(&project.tilesets, map, at) == Passage::NoFloor));
    runs(&cells, |_| true).into_iter().map(|(cells, _)| cells).collect()
}
