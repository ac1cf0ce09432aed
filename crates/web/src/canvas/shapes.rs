//! Draws the collision shapes of tiles, wherever those are shown.

use super::{Spot, Surface};
use retile_model::{Position, Rgb};
use retile_render::PlacedShape;

pub const SOLID: Rgb = Rgb([255, 60, 70]);
const ONE_WAY: Rgb = Rgb([255, 196, 0]);

/// Solid shapes get `colour`. One-way platforms have a colour of their own, and dashes. `alpha` is that of the inside.
pub fn draw(
    surface: &Surface,
    shapes: &[PlacedShape],
    spot: &dyn Fn(Position) -> Spot,
    colour: Rgb,
    alpha: u8,
) {
    for (is_one_way, colour) in [(false, colour), (true, ONE_WAY)] {
        let trace = |is_closed: bool| {
            let own = shapes.iter().filter(|it| (it.is_one_way, it.is_closed) == (is_one_way, is_closed));
            own.for_each(|it| surface.trace(&mut it.corners.iter().map(|&at| spot(at)), is_closed));
        };
        surface.context.begin_path();
        trace(true);
        surface.fill_path(&format!("{colour}{alpha:02x}"));
        trace(false);
        surface.hairline_path(&colour.to_string());
        if is_one_way {
            surface.dash_path(&colour.to_string(), 2.5);
        }
    }
}
