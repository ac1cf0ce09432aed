//! Cells that were just moved, turned or pasted, and what they cover, so that moving on uncovers it again.

use crate::maps::patch::{Patch, Source};
use retile_model::{Map, Point, Rect, Tilesets};

#[derive(Clone)]
pub(super) struct Floating {
    pub patch: Patch,
    /// What the tools would have taken from when it was lifted. With another choice, it has settled.
    pub source: Source,
    /// The position of the map's layer for each of the patch's.
    pub positions: Vec<usize>,
    /// The map without it.
    pub under: Map,
}

impl Floating {
    /// The map with the cells set down at `origin`.
    pub async fn set_down(&self, tilesets: &Tilesets, origin: Point, fit_edges: bool) -> Map {
        let (mut map, area) = (self.under.clone(), Rect::at(origin, self.patch.size));
        self.patch.put(tilesets, &mut map, &self.positions, (&[area], origin), fit_edges).await;
        map
    }
}
