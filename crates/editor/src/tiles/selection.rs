//! Which tiles are selected. Positions count from 0.

use crate::maps::stamp_of_tiles;
use retile_model::{Arrangement, Document, Point, Rect, Stamp, TileId, Tileset};
use std::collections::BTreeSet;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pick {
    /// A plain click.
    Only,
    /// A Ctrl-click adds a tile or removes it.
    Toggle,
    /// A Shift-click selects everything from the last plain or Ctrl-click.
    Range,
}

/// Tiles in the order that they were chosen. With [`Pick::Toggle`] they may be of several tilesets.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Selection {
    tiles: Vec<TileId>,
    members: BTreeSet<TileId>,
    anchor: Option<TileId>,
}

impl FromIterator<TileId> for Selection {
    fn from_iter<Tiles: IntoIterator<Item = TileId>>(tiles: Tiles) -> Self {
        let mut members = BTreeSet::new();
        let tiles: Vec<_> = tiles.into_iter().filter(|&tile| members.insert(tile)).collect();
        Self { anchor: tiles.first().copied(), tiles, members }
    }
}

impl Selection {
    pub fn all(set: &Tileset) -> Self {
        set.tiles.iter().map(|tile| tile.id).collect()
    }

    /// These tiles and then those of `other`, as for a rectangle dragged with Ctrl.
    pub fn with(&self, other: &Self) -> Self {
        self.tiles.iter().chain(&other.tiles).copied().collect()
    }

    pub fn tiles(&self) -> &[TileId] {
        &self.tiles
    }

    pub fn contains(&self, tile: TileId) -> bool {
        self.members.contains(&tile)
    }

    /// A plain click past the last tile clears the selection.
    pub fn click(&mut self, set: &Tileset, position: usize, pick: Pick) {
        let Some(clicked) = set.tiles.get(position).map(|tile| tile.id) else {
            if pick == Pick::Only {
                *self = Self::default();
            }
            return;
        };
        let start = || set.tiles.iter().position(|tile| Some(tile.id) == self.anchor).unwrap_or(position);
        let (tiles, anchor): (Self, _) = match pick {
            Pick::Only => ([clicked].into_iter().collect(), clicked),
            Pick::Toggle => {
                let others = self.tiles.iter().copied().filter(|&tile| tile != clicked);
                (others.chain((!self.contains(clicked)).then_some(clicked)).collect(), clicked)
            }
            Pick::Range => {
                let start = start();
                let range = &set.tiles[start.min(position)..=start.max(position)];
                (range.iter().map(|tile| tile.id).collect(), set.tiles[start].id)
            }
        };
        *self = Self { anchor: Some(anchor), ..tiles };
    }

    /// Forgets the tiles that an edit or an undo has removed.
    pub fn retain(&mut self, project: &Document) {
        self.tiles.retain(|&tile| project.tilesets.tile(tile).is_some() || !self.members.remove(&tile));
    }

    /// The selected tiles of the first one's set as a brush, lying as they do in `columns`.
    pub fn stamp(&self, project: &Document, columns: u32) -> Stamp {
        match self.block(project, columns) {
            (_, 0) => Stamp::default(),
            (tiles, width) => stamp_of_tiles(project, &tiles, width),
        }
    }

    /// The smallest rectangle around the selected tiles of the first one's set, in reading order, and its width.
    pub(crate) fn block(&self, project: &Document, columns: u32) -> (Vec<Option<TileId>>, u32) {
        let located = || self.tiles.iter().filter_map(|&tile| project.tilesets.locate(tile));
        let Some((set, first)) = located().next() else { return (Vec::new(), 0) };
        let runs = if set.columns == Some(columns) {
            set.arrangement()
        } else {
            Arrangement::plain(set.tiles.len())
        };
        let columns = columns.max(1) as usize;
        let cell = |position| {
            let place = runs.place_of(position);
            Rect::new((place % columns) as i32, (place / columns) as i32, 1, 1)
        };
        let own = located().filter(|(other, _)| other.id == set.id);
        let area = own.map(|(_, position)| cell(position)).fold(cell(first), Rect::union);
        let chosen = |at: Point| {
            let position = runs.position_at(at.y as usize * columns + at.x as usize)?;
            Some(set.tiles[position].id).filter(|&tile| self.contains(tile))
        };
        (area.points().map(chosen).collect(), area.width)
    }
}
