//! Sheets and maps as PNG.

mod annotated;
mod cell_marks;
mod content;
mod labels;
mod lettering;
mod names;
mod preview;
pub mod settings;
mod shapes;
mod world;
mod write;

pub(crate) use names::map_names;
pub use preview::Preview;
pub(crate) use preview::preview;
pub(crate) use shapes::{placed_shapes, shape_colour};
pub(crate) use world::WORLD;
pub(crate) use write::as_minimap;

use crate::descriptor::{Format, Purpose, Writer};
use crate::losses::Holds;
use crate::saving::settings::IN_GAME;

pub(crate) const PNG: Format = Format {
    id: "png",
    reader: None,
    writer: Some(Writer {
        name: "PNG",
        about: "Exact pixels, with transparency.",
        purpose: Purpose::Pictures,
        settings: settings::OF_PNG,
        one_file: None,
        holds: Holds::Pictures,
        write: |writing| write::all(writing, ""),
    }),
};

pub(crate) const MINIMAP: Format = Format {
    id: "minimap",
    reader: None,
    writer: Some(Writer {
        name: "Minimap PNG",
        about: "Each tile averaged down to a few pixels.",
        purpose: Purpose::Pictures,
        settings: &[&settings::PIXELS_A_TILE, &IN_GAME, &settings::MAPS_ONLY, &settings::BY_NAME],
        one_file: None,
        holds: Holds::Pictures,
        write: write::minimaps,
    }),
};
