//! Editing maps: layers, tools, objects, terrains, codes, structures and parallax.

mod access;
mod bounds;
mod canvas;
mod cell_overlay;
mod codes;
mod costs;
mod cut_off;
mod definitions;
pub mod from_picture;
mod inspect;
mod lattice;
mod layer_drop;
mod layer_tree;
mod layers;
mod lookup;
mod marks;
mod object_types;
mod objects;
mod outlines;
mod own_tiles;
mod parallax;
mod patch;
mod pattern;
mod planes;
mod projection;
mod properties;
mod replace;
mod resize;
mod scripts;
mod shapes;
mod stamps;
mod structures;
mod terrain;
mod tools;

pub use bounds::Bounds;
pub use cell_overlay::CellOverlay;
pub use codes::{code_label, codes_at};
pub use costs::{deletion_cost, resize_cost};
pub(crate) use definitions::follow_tile_collision;
pub use inspect::{describe_cell, main_tileset};
pub use lattice::Lattice;
pub use layer_drop::{LayerDrop, layer_drop};
pub use layer_tree::{Beside, LayerKind, LayerRow, layer_rows, next_place};
pub use marks::{Mark, MarkMask, marked_cells, region_colour, shown_zone, tile_type_label};
pub use object_types::{
    EnumEdit, FieldEdit, TypeEdit, enum_users, field_values, instance, instances, type_label,
};
pub use objects::{
    ObjectField, ObjectIndex, ObjectPointer, ObjectTool, ObjectTools, Order, Placed, Snap, object_title,
};
pub(crate) use outlines::flood;
pub use parallax::{Scrolled, SpeedReadings, new_preset_name, preview_zoom, scroll};
pub use properties::new_map_name;
pub use resize::ANCHORS;
pub use retile_model::{collision_name, tile_name};
pub use retile_play::{game_start, link_name, main_exit};
pub use scripts::{Door, MOST_GIVEN};
pub use stamps::{Turn, stamp_of_tiles};
pub(crate) use structures::put_in_palette;
pub use structures::{new_structure_name, structure_picture, structure_stamp};
pub use terrain::{TerrainChoice, terrain_choices, terrain_gaps};
pub use tools::{Act, Button, Outcome, Pointer, RightButton, Tool, Tools};
