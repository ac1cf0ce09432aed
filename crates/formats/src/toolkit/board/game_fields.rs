//! What the rest of a game needs from a board that is open: its places, and what its objects run and show.

use super::values::{integer, value};
use super::{layout, scenery};
use retile_model::{Layout, Map, Object, ObjectKind, Point, Projection, Trigger, Value};

/// The bit of an activation type that asks for the key.
const BY_KEY: i32 = 1;
/// The bit of a coordinate type that has programs name places in pixels.
const IN_PIXELS: i32 = 4;
/// Where on a square cell the engine puts a character's feet.
const FEET: Point = Point::new(16, 31);

pub(in crate::toolkit) fn item_of(sprite: &Object) -> Option<String> {
    value(&sprite.properties, layout::FILE).map(Value::to_string)
}

/// The name of the program that an object runs, or the code itself.
pub(in crate::toolkit) fn program_of(object: &Object) -> Option<String> {
    let field = match object.kind {
        ObjectKind::Program => layout::FILE,
        ObjectKind::Sprite => "activation program",
        _ => return None,
    };
    value(&object.properties, field).map(Value::to_string)
}

pub(in crate::toolkit) fn trigger_of(object: &Object) -> Trigger {
    let kind = integer(&object.properties, "activation type").unwrap_or(0);
    if kind & BY_KEY == 0 { Trigger::PlayerTouch } else { Trigger::ActionKey }
}

/// Whether a board stores its start and its sprites in pixels, as version 2.4 does, rather than in tiles.
fn stores_pixels(map: &Map) -> bool {
    value(&map.properties, "version").is_some_and(|version| version.to_string() == "2.4")
}

/// How far above its point the engine ends a sprite's picture. The point of an older board's is its cell's middle.
pub(in crate::toolkit) fn sprite_lift(map: &Map) -> i32 {
    match map.projection {
        Projection::Orthogonal if stores_pixels(map) => -1,
        Projection::Orthogonal => -16,
        _ => -8,
    }
}

fn columns(map: &Map) -> u32 {
    integer(&map.properties, layout::COLUMNS)
        .map_or(map.size.width, |it| it.unsigned_abs().min(map.size.width))
}

/// The engine's pixel at which a character stands on a tile. Tiles count from 1.
fn pixel_of_tile(map: &Map, Point { x, y }: Point) -> Point {
    let columns = columns(map) as i32;
    match map.projection {
        Projection::Orthogonal => Point::new((x - 1) * 32, (y - 1) * 32) + FEET,
        Projection::Isometric => Point::new((x - y + columns) * 32, (x + y - columns) * 16 - 16),
        _ => scenery::middle(map.projection, x, y),
    }
}

fn cell_at(map: &Map, pixel: Point) -> Point {
    Layout::new(map).cell_at(scenery::corner_of(map.projection, map.size, columns(map)) + pixel.into())
}

/// The cell at a place as programs name it: in pixels or in tiles, as the board's coordinate type says.
pub(in crate::toolkit) fn cell_named(map: &Map, place: Point) -> Point {
    let in_pixels = integer(&map.properties, "coordinate type").is_some_and(|kind| kind & IN_PIXELS != 0);
    cell_at(map, if in_pixels { place } else { pixel_of_tile(map, place) })
}

/// The cell at which `send` arrives. The engine brings a place outside the board to 32 px from its first edge.
pub(in crate::toolkit) fn arrival_cell(map: &Map, place: Point) -> Point {
    let (cell, fallback) = (cell_named(map, place), cell_at(map, Point::new(32, 32)));
    let inside =
        |at: i32, other: i32, side: u32| if (at as u32) < side { at } else { other.min(side as i32 - 1) };
    Point::new(inside(cell.x, fallback.x, map.size.width), inside(cell.y, fallback.y, map.size.height))
}

/// Where a game that starts on this board puts its hero.
pub(in crate::toolkit) fn start_cell(map: &Map) -> Option<Point> {
    let [x, y] =
        ["start x", "start y"].map(|name| integer(&map.properties, name).unwrap_or(0).clamp(0, 1 << 15));
    let pixel = if stores_pixels(map) { Point::new(x, y) } else { pixel_of_tile(map, Point::new(x, y)) };
    let or_usual = |stated: i32, pixel: i32| if stated > 0 { pixel } else { 64 };
    let cell = cell_at(map, Point::new(or_usual(x, pixel.x), or_usual(y, pixel.y)));
    map.size.rect().contains(cell).then_some(cell)
}
