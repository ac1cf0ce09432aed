//! Maps as other engines can draw them: planes of plain tiles, with all else baked into the tiles' pixels.

mod flips;
mod looks;
mod planes;
mod sheet;
mod walls;

pub(crate) use flips::{NUMBER, flip_bits, orientation};
pub(crate) use looks::{Look, Looks, Source, autotile_terrains, grouped};
pub(crate) use planes::{Plane, Planes, is_among_tiles, planes};
pub(crate) use sheet::{LookSheet, RunPlaces};
pub(crate) use walls::{
    LooseWall, drawn_shapes, is_solid_cell, loose_walls, runs, side_bars, walls, zone_of_tile,
};
