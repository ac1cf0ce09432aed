//! The options of PNG pictures.

use crate::saving::Settings;
use crate::saving::settings::{AppliesTo, EXTRUDE, IN_GAME, Kind, SCALE, Setting, pixels};
use retile_model::{LayerId, Map, Size};
use retile_render::{MapOptions, SheetOptions, Time};

const fn of_sheets(id: &'static str, label: &'static str, kind: Kind, help: &'static str) -> Setting {
    Setting::new(id, label, kind, help).only(AppliesTo::Sheets)
}

const fn of_maps(id: &'static str, label: &'static str, kind: Kind, help: &'static str) -> Setting {
    Setting::new(id, label, kind, help).only(AppliesTo::Maps)
}

pub const COLUMNS: Setting = of_sheets(
    "columns",
    "Columns",
    Kind::Number { least: 1, greatest: 1 << 20, unit: "N" },
    "Tiles in a row; without it, the tileset's width, or else 18",
);
pub const MARGIN: Setting = of_sheets("margin", "Margin", pixels(0, 4096), "Pixels around the sheet").or("0");
pub const SPACING: Setting = of_sheets("spacing", "Spacing", pixels(0, 4096), "Pixels between tiles").or("0");
pub const OWN_SPACING: Setting = of_sheets(
    "own-spacing",
    "Margin and spacing of its image",
    Kind::Flag,
    "Take the margin and spacing of the image that the tiles were cut from",
);
pub const BACKGROUND: Setting = of_sheets(
    "background",
    "Background",
    Kind::Colour,
    "Fill what is transparent in a sheet with this colour",
);
pub const DROP_EMPTY: Setting =
    of_sheets("drop-empty", "Drop empty tiles", Kind::Flag, "Leave out wholly transparent tiles");
pub const DROP_DUPLICATES: Setting = of_sheets(
    "drop-duplicates",
    "Drop duplicate tiles",
    Kind::Flag,
    "Leave out tiles that repeat an earlier one",
);
pub const EACH_TILE: Setting =
    of_sheets("each-tile", "One PNG for each tile", Kind::Flag, "Write one PNG a tile, into a folder");

/// The page does not show this setting, since it offers minimaps as a format.
pub const MINIMAP: Setting = Setting::new(
    "minimap",
    "",
    pixels(1, 64),
    "Average each tile down to this many pixels a side, usually 2 or 4",
);
pub const PIXELS_A_TILE: Setting = Setting::new(
    "pixels-a-tile",
    "Pixels a tile",
    Kind::Choice(&[("2", "2×2"), ("4", "4×4")]),
    "The pixels on a side of each tile",
)
.or("4");

pub const TIME: Setting = of_maps(
    "time",
    "Time (ms)",
    Kind::Number { least: 0, greatest: u64::MAX, unit: "MS" },
    "Draw a map's animations as they are after this many milliseconds",
)
.or("0");
pub const NO_BACKGROUND: Setting = of_maps(
    "no-background",
    "Leave out the background colour",
    Kind::Flag,
    "Leave out a map's background colour",
);

pub const AREA: Setting =
    of_maps("area", "Only these cells", Kind::Area, "Draw only these cells of a map, counted from 0");
pub const CROP: Setting = of_maps(
    "crop",
    "Crop to the content",
    Kind::Flag,
    "Cut off the cells around a map in which nothing is drawn",
);
pub const GRID: Setting =
    of_maps("grid", "With the grid", Kind::Flag, "Draw the lines between a map's cells");
pub const REGIONS: Setting =
    of_maps("regions", "With regions", Kind::Flag, "Draw a map's regions, with their numbers");
pub const COLLISION: Setting =
    of_maps("collision", "With collision", Kind::Flag, "Mark what blocks the way on a map");
pub const LABELS: Setting = of_maps(
    "labels",
    "With markers and a legend",
    Kind::Flag,
    "Number a map's doors, chests, shops, people and named objects, with a legend under it",
);
pub const SHAPES: Setting = of_maps(
    "shapes",
    "With text and shapes",
    Kind::Flag,
    "Draw the text and shapes of a map's object layers",
);
pub const SKIP_BLANK: Setting = Setting::new(
    "skip-blank",
    "Leave out blank maps",
    Kind::Flag,
    "Leave out the maps whose picture shows nothing",
)
.only(AppliesTo::Several);
pub const MAPS_ONLY: Setting =
    Setting::new("maps-only", "", Kind::Flag, "Leave out the tilesets").only(AppliesTo::Several);
pub const BY_NAME: Setting = Setting::new(
    "by-name",
    "Name maps by their names",
    Kind::Flag,
    "Name a map's picture after the map, not after its file",
)
.only(AppliesTo::Several)
.on_in_page();

pub(super) const OF_PNG: &[&Setting] = &[
    &COLUMNS,
    &SCALE,
    &MARGIN,
    &SPACING,
    &OWN_SPACING,
    &EXTRUDE,
    &MINIMAP,
    &TIME,
    &BACKGROUND,
    &DROP_EMPTY,
    &DROP_DUPLICATES,
    &EACH_TILE,
    &IN_GAME,
    &NO_BACKGROUND,
    &AREA,
    &CROP,
    &SHAPES,
    &GRID,
    &REGIONS,
    &COLLISION,
    &LABELS,
    &SKIP_BLANK,
    &MAPS_ONLY,
    &BY_NAME,
];

pub(super) fn map_options(map: &Map, layers: Option<&[LayerId]>, settings: &Settings) -> MapOptions {
    let scaled = |side: u32| ((f64::from(side) * settings.factor(&SCALE)).round() as u32).max(1);
    let cell = Size::new(scaled(map.tile_size.width), scaled(map.tile_size.height));
    MapOptions {
        layers: layers.map(<[_]>::to_vec),
        no_background: settings.flag(&NO_BACKGROUND),
        cell: Some(settings.number(&MINIMAP).map_or(cell, Size::square)),
        in_game: settings.flag(&IN_GAME),
        ..MapOptions::default()
    }
}

pub(super) fn time(settings: &Settings) -> Time {
    Time::at(settings.number(&TIME).unwrap_or(0))
}

pub(super) fn sheet_options(settings: &Settings) -> SheetOptions {
    SheetOptions {
        columns: settings.number(&COLUMNS),
        scale: settings.factor(&SCALE) as u32,
        margin: settings.number(&MARGIN).unwrap_or(0),
        spacing: settings.number(&SPACING).unwrap_or(0),
        extrude: settings.number(&EXTRUDE).unwrap_or(0),
        background: settings.colour(&BACKGROUND),
        minimap: settings.number(&MINIMAP),
        drop_empty: settings.flag(&DROP_EMPTY),
        drop_duplicates: settings.flag(&DROP_DUPLICATES),
        own_spacing: settings.flag(&OWN_SPACING),
    }
}
