//! All maps as one picture, joined by their doors.

use crate::Diagnostic;
use crate::descriptor::{Format, Purpose, Writer};
use crate::losses::Holds;
use crate::saving::settings::pixels;
use crate::saving::{Setting, Writing, project_stem};
use retile_model::world::World;
use retile_model::{Bitmap, Map, Point, Position, Rect, Rgba, Size};
use retile_render::{Thumbnails, draw_over};

const LONGEST_SIDE: Setting = Setting::new(
    "longest-side",
    "Longest side (px)",
    pixels(64, 11_000),
    "Shrink the world until it fits this many pixels",
)
.or("4096");
const DOOR: Rgba = [240, 180, 41, 255];

pub(crate) const WORLD: Format = Format {
    id: "world",
    reader: None,
    writer: Some(Writer {
        name: "World PNG",
        about: "All maps in one picture, joined by their doors.",
        purpose: Purpose::Game,
        settings: &[&LONGEST_SIDE],
        one_file: Some("png"),
        holds: Holds::Pictures,
        write,
    }),
};

fn write(mut writing: Writing) -> Result<(), Diagnostic> {
    let Writing { document, scope, settings, .. } = writing;
    let maps: Vec<&Map> = scope.maps_of(document).into_iter().filter(|map| !map.hidden).collect();
    if maps.is_empty() {
        return Err(Diagnostic::error(&document.name, "there are no maps to export."));
    }
    let world = World::of(document, &maps);
    let scale = (settings.number(&LONGEST_SIDE).unwrap_or(1.0)
        / f64::from(world.size.width.max(world.size.height)))
    .min(1.0);
    let scaled = |at: Point| Position::from(at).times(Position::new(scale, scale)).rounded();
    let shrunk = |area: Rect| {
        let (near, far) = (scaled(area.origin()), scaled(Point::new(area.right(), area.bottom())));
        Rect::at(near, Size::new((far.x - near.x) as u32, (far.y - near.y) as u32).max(Size::square(1)))
    };
    let (mut picture, mut thumbnails) =
        (Bitmap::new(shrunk(world.size.rect()).size()), Thumbnails::default());
    for (done, (place, map)) in world.places.iter().zip(&maps).enumerate() {
        let area = shrunk(place.area);
        draw_over(
            &mut picture,
            &thumbnails.draw(document, map, area.size()).resized(area.size()),
            area.origin(),
        );
        (writing.progress)(0.7 * done as f32 / maps.len() as f32);
    }
    world
        .doors
        .iter()
        .flat_map(|door| scaled(door.ends[0]).line_to(scaled(door.ends[1])))
        .for_each(|at| picture.set(at, DOOR));
    let path = writing.output.path("", &format!("{} world", project_stem(document)), "png");
    writing.add_picture(&path, &picture, (0.7, 1.0)).map_err(|cause| Diagnostic::error(&path, cause))
}
