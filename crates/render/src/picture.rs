//! A map with its options resolved, ready to be drawn.

use crate::list::DrawList;
use crate::{MapOptions, Stacks, Time, reach};
use retile_model::{Document, Map, Position, Rect, Size};
use std::sync::{Arc, OnceLock};

pub struct MapPicture<'a> {
    pub(crate) document: &'a Document,
    pub(crate) map: &'a Map,
    pub(crate) stacks: Stacks<'a>,
    pub(crate) list: Arc<DrawList>,
    pub(crate) time: Time,
    pub(crate) cell: Size,
    /// How many cells past its own the largest tile reaches.
    pub(crate) reach: u32,
    /// The same for each tile layer, once a search for repeats has seen every cell.
    pub(crate) layer_reaches: OnceLock<Vec<u32>>,
}

impl<'a> MapPicture<'a> {
    /// The whole map in its projection, with image layers, tile objects and events.
    pub fn new(document: &'a Document, map: &'a Map, options: &MapOptions, time: Time) -> Self {
        let list = Arc::new(DrawList::new(document, map, options));
        Self::of_list(document, map, list, options.cell, time, reach::of_map(document, map))
    }

    /// Only the tile layers, on a square grid and without any offsets, so that the picture can be cut into cells.
    pub fn of_grid(document: &'a Document, map: &'a Map, options: &MapOptions) -> Self {
        let list = Arc::new(DrawList::of_grid(map, options));
        Self::of_list(document, map, list, options.cell, Time::default(), reach::of_map(document, map))
    }

    pub(crate) fn of_list(
        document: &'a Document,
        map: &'a Map,
        list: Arc<DrawList>,
        cell: Option<Size>,
        time: Time,
        reach: u32,
    ) -> Self {
        let cell = cell.unwrap_or(map.tile_size).max(Size::square(1));
        Self {
            document,
            map,
            stacks: Stacks::new(document, map),
            list,
            time,
            cell,
            reach,
            layer_reaches: OnceLock::new(),
        }
    }

    pub(crate) fn shadow(&self, at: retile_model::Point) -> u8 {
        self.map.shadow_at(self.document, at, self.list.in_game)
    }

    /// The area that the picture covers, in unscaled layout pixels. The offsets of layers widen it.
    pub fn bounds(&self) -> Rect {
        self.list.bounds
    }

    /// Output pixels per layout pixel, across and down.
    pub fn scale(&self) -> Position {
        let (cell, tile) = (self.cell, self.map.tile_size.max(Size::square(1)));
        let scale = |cell: u32, tile: u32| f64::from(cell) / f64::from(tile);
        Position::new(scale(cell.width, tile.width), scale(cell.height, tile.height))
    }

    /// Converts layout pixels to output pixels. Both count from the layout's corner.
    pub(crate) fn scaled(&self, area: Rect) -> Rect {
        rescaled(area, self.map.tile_size, self.cell)
    }

    /// Converts output pixels to layout pixels.
    pub(crate) fn unscaled(&self, area: Rect) -> Rect {
        rescaled(area, self.cell, self.map.tile_size)
    }

    /// The whole picture in output pixels, counted from the layout's corner.
    pub(crate) fn frame(&self) -> Rect {
        self.scaled(self.list.bounds)
    }
}

/// Scales an area by `to / from`, rounding outwards.
pub(crate) fn rescaled(area: Rect, from: Size, to: Size) -> Rect {
    let span = |start: i32, length: u32, from: u32, to: u32| {
        let (start, from, to) = (i128::from(start), i128::from(from.max(1)), i128::from(to));
        let first = (start * to).div_euclid(from);
        let end = ((start + i128::from(length)) * to + from - 1).div_euclid(from);
        (first.clamp(i32::MIN.into(), i32::MAX.into()) as i32, (end - first).min(u32::MAX.into()) as u32)
    };
    let (x, width) = span(area.x, area.width, from.width, to.width);
    let (y, height) = span(area.y, area.height, from.height, to.height);
    Rect::new(x, y, width, height)
}
