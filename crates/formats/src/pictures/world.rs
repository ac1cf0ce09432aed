//! All maps as one picture, joined by their doors.

use super::lettering;
use crate::Diagnostic;
use crate::descriptor::{Format, Purpose, Writer};
use crate::losses::Holds;
use crate::saving::settings::{Kind, pixels};
use crate::saving::{Setting, Writing, project_stem, report_missing_on};
use retile_model::world::World;
use retile_model::{Bitmap, Map, Point, Position, Rect, Rgba, Size, pace};
use retile_render::{Thumbnails, draw_over};

const LONGEST_SIDE: Setting = Setting::new(
    "longest-side",
    "Longest side (px)",
    pixels(64, 11_000),
    "Shrink the world until it fits this many pixels",
)
.or("4096");
const NO_NAMES: Setting =
    Setting::new("no-names", "Leave out the names", Kind::Flag, "Leave out the names of the maps");
const DOOR: Rgba = [240, 180, 41, 255];
/// Guarded doors are dashed too.
const GUARDED_DOOR: Rgba = [198, 120, 240, 255];
/// A map that is narrower than this in the picture has no room for a name.
const NARROWEST_NAMED: u32 = 24;
const NAME_PLATE: Rgba = [0, 0, 0, 170];
const WIDEST_NAME: u32 = 256;

pub(crate) const WORLD: Format = Format {
    id: "world",
    reader: None,
    writer: Some(Writer {
        name: "World PNG",
        about: "All maps in one picture, named and joined by their doors.",
        purpose: Purpose::Game,
        settings: &[&LONGEST_SIDE, &NO_NAMES],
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
    maps.iter().for_each(|map| report_missing_on(document, map, true, writing.output));
    let world = pace::finish(World::of(document, &maps));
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
        let thumbnail = pace::finish(thumbnails.draw(document, map, area.size()));
        draw_over(&mut picture, &thumbnail.resized(area.size()), area.origin());
        (writing.progress)(0.7 * done as f32 / maps.len() as f32);
    }
    for door in &world.doors {
        let line = scaled(door.ends[0]).line_to(scaled(door.ends[1])).enumerate();
        let colour = if door.is_guarded { GUARDED_DOOR } else { DOOR };
        line.filter(|(step, _)| !door.is_guarded || step % 8 < 4).for_each(|(_, at)| picture.set(at, colour));
    }
    if !settings.flag(&NO_NAMES) {
        let areas = Vec::from_iter(world.places.iter().map(|place| shrunk(place.area)));
        let mut taken = areas.clone();
        for (area, map) in areas
            .into_iter()
            .zip(&maps)
            .filter(|(area, map)| area.width >= NARROWEST_NAMED && !map.name.is_empty())
        {
            let is_free = |place: Rect| {
                picture.size().rect().intersection(place) == Some(place)
                    && taken.iter().all(|other| other.intersection(place).is_none())
            };
            let (label, place) = name_label(&map.name, area, is_free);
            draw_over(&mut picture, &Bitmap::filled(place.size(), NAME_PLATE), place.origin());
            draw_over(&mut picture, &label, place.origin());
            taken.push(place);
        }
    }
    let path = writing.output.path("", &format!("{} world", project_stem(document)), "png");
    writing.add_picture(&path, &picture, (0.7, 1.0))
}

/// Draws a map's name and places it along the top of the map. A name would hide a small map, so there it
/// goes above or below, where `is_free` allows.
fn name_label(name: &str, map: Rect, is_free: impl Fn(Rect) -> bool) -> (Bitmap, Rect) {
    let centred = |label: &Bitmap, y: i32| {
        Rect::at(Point::new(map.x + (map.width as i32 - label.size().width as i32) / 2, y), label.size())
    };
    let beside = |width: u32| {
        let label = lettering::label(&lettering::lines(name, width, 2));
        let places = [map.y - label.size().height as i32, map.bottom()].map(|y| centred(&label, y));
        Some((places.into_iter().find(|&place| is_free(place))?, label))
    };
    let inside = lettering::lines(name, map.width, (map.height / lettering::HEIGHT).max(1) as usize);
    let is_large = inside.len() <= 1 && map.height >= 6 * lettering::HEIGHT;
    let widths = [WIDEST_NAME, map.width + 2 * lettering::HEIGHT, map.width];
    match widths.into_iter().filter(|_| !is_large).find_map(beside) {
        Some((place, label)) => (label, place),
        None => {
            let label = lettering::label(&inside);
            let place = centred(&label, map.y);
            (label, place)
        }
    }
}
