//! Editing maps: layers, tools, codes, structures, parallax and the walk test.

mod canvas;
mod codes;
mod definitions;
mod inspect;
mod layers;
mod lookup;
mod marks;
mod outlines;
mod parallax;
mod patch;
mod planes;
mod properties;
mod replace;
mod resize;
mod shapes;
mod stamps;
mod structures;
mod tile_types;
mod tools;
mod walk;

pub use codes::code_uses;
pub(crate) use definitions::follow_tile_collision;
pub use inspect::{collision_name, describe_cell};
pub use parallax::{Scrolled, SpeedReadings, scroll};
pub use resize::{Anchor, cells_lost, objects_stranded};
pub use stamps::{Turn, stamp_of_rect, stamp_of_tiles};
pub use tools::{Button, Outcome, Pointer, RightButton, Tool, Tools};
pub use walk::{Direction, Entry, EntryKind, Walk};

#[doc(hidden)]
pub use {
    codes::{code_label, codes_at},
    inspect::main_tileset,
    marks::{Mark, MarkMask, marked_cells, shown_zone, tile_type_label},
    parallax::{new_preset_name, preview_zoom},
    properties::new_map_name,
    shapes::fitting_shape,
    structures::{new_structure_name, structure_picture, structure_stamp},
    walk::HeldArrows,
};
