//! Between the numbers in a game's maps and the tiles of one of its tilesets.

use super::numbered::{blocks::SHAPES, tiles_by_number};
use super::sets::maker_id;
use retile_model::maker::split_id;
use retile_model::{Cell, Document, TileId, TilesetId};
use std::collections::HashMap;

pub(super) struct Numbers {
    /// By number. That of an autotile is the number of its shape 0.
    tiles: Vec<Option<TileId>>,
    /// Whether each shape of an autotile is a tile of its own.
    is_numbered: bool,
}

impl Numbers {
    pub fn of(document: &Document, set: TilesetId) -> Self {
        let is_numbered = document.details(set).numbering.is_some();
        let own = document
            .tilesets
            .find(set)
            .into_iter()
            .flat_map(|set| &set.tiles)
            .filter_map(|tile| Some((maker_id(tile)?, tile.id)));
        let all: Vec<_> =
            if is_numbered { tiles_by_number(document, set).into_iter().collect() } else { own.collect() };
        let mut tiles = vec![None; all.iter().map(|(number, _)| usize::from(*number) + 1).max().unwrap_or(0)];
        all.into_iter().for_each(|(number, tile)| tiles[usize::from(number)] = Some(tile));
        Self { tiles, is_numbered }
    }

    /// From XP on, lower numbers stand for no tile.
    pub fn first(&self) -> u16 {
        if self.is_numbered { SHAPES } else { 1 }
    }

    pub fn cell(&self, number: u16) -> Option<Cell> {
        let (number, shape) = if self.is_numbered { (number, 0) } else { split_id(number) };
        Some(Cell { shape, ..Cell::of((*self.tiles.get(usize::from(number))?)?) })
    }

    /// The other way round, for shape 0.
    pub fn by_tile(&self) -> HashMap<TileId, u16> {
        self.tiles.iter().zip(0..=u16::MAX).filter_map(|(tile, number)| Some(((*tile)?, number))).collect()
    }
}
