//! What a painting tool puts down.

use crate::Refusal;
use crate::maps::patch::Patch;
use crate::maps::stamps;
use crate::maps::terrain::Pieces;
use retile_model::{Cell, CodeId, Collision, Point, Project, Rect, Size, Stamp};

#[derive(Clone)]
pub(super) enum Ink {
    /// Repeats from the stroke's first cell, so that a pattern joins up and a structure stays whole.
    Stamp(Stamp),
    /// A structure of several layers, which repeats in the same way.
    Layers(Patch),
    /// One of these cells, the same for one seed and place.
    Random(Vec<Cell>, u64),
    /// With the terrain, counted from 1; 0 takes terrain away.
    Terrain(Pieces, u8),
    Erase,
    Collision(Collision),
    AddCode(CodeId),
    /// `None` removes both.
    RemoveCode(Option<CodeId>),
    /// Works on quarters of cells.
    Shadow(bool),
    Region(u8),
}

/// The cells that a brush of this size covers around the pointer.
pub(super) fn footprint(size: Size, at: Point) -> Rect {
    Rect::at(at.offset(-((size.width as i32 - 1) / 2), -((size.height as i32 - 1) / 2)), size)
}

impl Ink {
    /// The cells that one dab at the pointer covers.
    pub fn footprint(&self, at: Point) -> Rect {
        let size = match self {
            Self::Stamp(stamp) => stamp.size,
            Self::Layers(patch) => patch.size,
            _ => Size::square(1),
        };
        footprint(size, at)
    }

    /// The cell that it lays at a place, for a pattern that starts at `origin`.
    pub fn cell(&self, origin: Point, at: Point) -> Cell {
        match self {
            Self::Stamp(stamp) => stamp.get(stamps::place_in_pattern(stamp.size, origin, at)),
            Self::Random(cells, seed) => cells[(stamps::chance_at(*seed, at) * cells.len() as f64) as usize],
            Self::Collision(collision) => Cell { collision: *collision, ..Cell::default() },
            Self::AddCode(code) => Cell { codes: [Some(*code), None], ..Cell::default() },
            _ => Cell::default(),
        }
    }

    /// As [`Ink::cell`], with one cell for each layer of a structure, bottom first.
    pub fn cells(&self, origin: Point, at: Point) -> impl Iterator<Item = Cell> {
        let patch = if let Self::Layers(patch) = self { Some(patch) } else { None };
        let of_layers = patch.map(|patch| patch.cells_at(stamps::place_in_pattern(patch.size, origin, at)));
        of_layers.into_iter().flatten().chain([self.cell(origin, at)])
    }

    pub fn layer_count(&self) -> u64 {
        if let Self::Layers(patch) = self { patch.layers.len() as u64 } else { 1 }
    }

    pub fn needs_the_active_layer(&self) -> bool {
        use Ink::{Layers, Region, RemoveCode, Shadow};
        !matches!(self, Layers(_) | Self::Collision(Collision::None) | RemoveCode(_) | Shadow(_) | Region(_))
    }

    pub fn of_brush(project: &Project, brush: &Stamp, random: Option<u64>) -> Result<Self, Refusal> {
        let stamp = stamps::current(project, brush);
        if stamps::is_blank(&stamp) {
            return Err("choose a tile to paint with first".into());
        }
        let filled = || stamp.cells.iter().copied().filter(|cell| *cell != Cell::default()).collect();
        Ok(match random {
            Some(seed) => Self::Random(filled(), seed),
            None => Self::Stamp(stamp),
        })
    }
}
