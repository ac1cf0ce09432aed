//! A whole tileset in one scrolling column, to pick tiles from.

use super::layout::Layout;
use super::page::maker_sheets;
use crate::tiles::Selection;
use retile_model::{Arrangement, Rect, Tile, Tileset};

const USUAL_COLUMNS: u32 = 8;
/// How much a step of the zoom enlarges.
const STEP: f64 = 1.25;

pub struct Palette<'a> {
    set: &'a Tileset,
    pub layout: Layout,
    /// Positions in the set, where they are not simply in order.
    order: Option<Vec<usize>>,
    /// Where the tiles lie while they are in order.
    arrangement: Arrangement,
}

impl<'a> Palette<'a> {
    pub fn of(set: &'a Tileset) -> Self {
        // As in RPG Maker, a sheet of 16 columns shows as its left half above its right half.
        let order = set.maker.as_ref().map(|_| {
            let halves = maker_sheets(set).into_iter().flat_map(|(slot, positions)| {
                let (wide, start) = (slot.is_some_and(|slot| slot.columns() == 16), positions.start);
                [0, 1].into_iter().flat_map(move |half| {
                    positions.clone().filter(move |at| half == if wide { (at - start) / 8 % 2 } else { 0 })
                })
            });
            halves.collect()
        });
        let columns = set.columns.filter(|_| order.is_none()).unwrap_or(USUAL_COLUMNS).clamp(1, 4096);
        let arrangement = set.arrangement();
        Self { set, layout: Layout::spaced(columns, arrangement.places(), set.tile_size), order, arrangement }
    }

    /// Keeps the tiles of one sheet of an RPG Maker set, if one is given, and those that a search finds: by
    /// their number, or by a part of their name, key or class.
    #[must_use]
    pub fn narrowed(mut self, sheet: Option<usize>, search: &str) -> Self {
        let (search, sheets) = (search.trim().to_lowercase(), maker_sheets(self.set));
        let sheet = sheet.and_then(|sheet| sheets.get(sheet));
        if sheet.is_some() || !search.is_empty() {
            let is_found = |position: &usize| {
                let tile = &self.set.tiles[*position];
                let animation =
                    if let retile_model::Art::Animated(animation) = &tile.art { &animation.name } else { "" };
                let texts: [&str; 4] = [
                    &tile.attributes.name,
                    tile.attributes.key.as_deref().unwrap_or_default(),
                    animation,
                    &tile.attributes.class,
                ];
                search.parse() == Ok(position + 1)
                    || texts.iter().any(|text| text.to_lowercase().contains(&search))
            };
            let all = self.order.take().unwrap_or_else(|| (0..self.set.tiles.len()).collect());
            let kept: Vec<usize> = all
                .into_iter()
                .filter(|at| sheet.is_none_or(|(_, positions)| positions.contains(at)))
                .filter(is_found)
                .collect();
            self.layout.count = kept.len();
            self.layout.columns = if search.is_empty() { self.layout.columns } else { USUAL_COLUMNS };
            self.order = Some(kept);
        }
        self
    }

    /// The zoom that fills a width, within the sizes at which a tile is easy to see and to hit.
    pub fn zoom(&self, width: f64) -> f64 {
        let place = f64::from(self.layout.step().width.max(self.layout.step().height));
        (width / f64::from(self.layout.size().width.max(1))).clamp(25.5 / place, 56.0 / place)
    }

    /// The zoom at which all the tiles are in a view, unless each would then be less than a pixel.
    fn whole_zoom(&self, (width, height): (f64, f64)) -> f64 {
        let (size, step) = (self.layout.size(), self.layout.step());
        let fitting = (width / f64::from(size.width.max(1))).min(height / f64::from(size.height.max(1)));
        fitting.max(1.0 / f64::from(step.width.min(step.height)))
    }

    /// The steps from [`Palette::zoom`] at which a view shows all the tiles.
    pub fn steps_to_whole(&self, view: (f64, f64)) -> i32 {
        ((self.whole_zoom(view) / self.zoom(view.0)).log(STEP).floor() as i32).min(0)
    }

    /// The steps that the user can zoom by.
    pub fn steps(&self, view: (f64, f64)) -> std::ops::RangeInclusive<i32> {
        self.steps_to_whole(view).min(-4)..=6
    }

    pub fn stepped_zoom(&self, view: (f64, f64), steps: i32) -> f64 {
        let zoom = self.zoom(view.0) * STEP.powi(steps.max(*self.steps(view).start()));
        if steps == self.steps_to_whole(view) && steps < 0 { self.whole_zoom(view) } else { zoom }
    }

    pub fn tile(&self, index: usize) -> Option<&'a Tile> {
        self.set.tiles.get(
            self.order
                .as_ref()
                .map_or_else(|| self.arrangement.position_at(index), |order| order.get(index).copied())?,
        )
    }

    pub fn within(&self, places: Rect) -> Selection {
        places.points().filter_map(|place| Some(self.tile(self.layout.index(place)?)?.id)).collect()
    }
}
