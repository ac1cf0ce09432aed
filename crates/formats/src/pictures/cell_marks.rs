//! What the grid, the regions and the collision draw over a map's cells.

use super::settings::{COLLISION, GRID, REGIONS};
use crate::baking::is_solid_cell;
use crate::saving::Settings;
use retile_model::maker::Flags;
use retile_model::{Bitmap, Collision, Document, Layer, Map, Passage, Point, Rect, Rgba};

const LINE: Rgba = [0, 0, 0, 110];
pub(super) const BLOCKED: Rgba = [255, 60, 70, 115];
/// How far a closed side's bar reaches into its cell.
const BAR: f64 = 0.125;

/// All that decides the marks on one cell.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Marks {
    has_grid: bool,
    pub region: u8,
    /// A bit for each [`Collision`] among the cell's layers.
    zones: u8,
    closed_sides: u32,
}

pub(super) struct CellMarks<'a> {
    document: &'a Document,
    map: &'a Map,
    has_grid: bool,
    pub has_regions: bool,
    collision: Option<(Passage<'a>, Vec<&'a Layer>)>,
}

impl<'a> CellMarks<'a> {
    /// `None` if the settings ask for no marks.
    pub fn new(document: &'a Document, map: &'a Map, settings: &Settings) -> Option<Self> {
        let [has_grid, has_regions, has_collision] = [GRID, REGIONS, COLLISION].map(|it| settings.flag(&it));
        let collision = has_collision.then(|| (Passage::of(document, map), map.tile_layers().collect()));
        (has_grid || has_regions || has_collision).then_some(Self {
            document,
            map,
            has_grid,
            has_regions,
            collision,
        })
    }

    pub fn on(&self, at: Point) -> Marks {
        let region = if self.has_regions { self.map.regions.get(at) } else { 0 };
        let mut marks = Marks { has_grid: self.has_grid, region, ..Marks::default() };
        if let Some((passage, layers)) = &self.collision {
            let cells = || layers.iter().map(|layer| layer.cells().get(at));
            let sides = Flags(passage.closed_sides(at));
            if sides.has(Flags::SIDES) || cells().any(|cell| is_solid_cell(self.document, cell)) {
                marks.zones = bit(Collision::Full);
            } else {
                marks.zones = cells().fold(0, |zones, cell| zones | bit(cell.collision));
                marks.closed_sides = sides.0;
            }
        }
        marks
    }
}

fn bit(zone: Collision) -> u8 {
    if zone.is_none() { 0 } else { 1 << zone as u8 }
}

impl Marks {
    /// Draws the marks for a cell's box. `is_in_cell` tells which pixels of the picture belong to the cell.
    pub fn draw(self, place: Rect, is_in_cell: impl Fn(Point) -> bool) -> Bitmap {
        let share = |at: i32, side: u32| (f64::from(at) + 0.5) / f64::from(side);
        let shade = |factor: u8| self.region.wrapping_mul(factor) | 64;
        Bitmap::from_fn(place.size(), |own| match place.origin() + own {
            at if !is_in_cell(at) => [0; 4],
            at if self.has_grid && !(is_in_cell(at.offset(-1, 0)) && is_in_cell(at.offset(0, -1))) => LINE,
            _ if self.blocks(share(own.x, place.width), share(own.y, place.height)) => BLOCKED,
            _ if self.region > 0 => [shade(151), shade(89), shade(211), 115],
            _ => [0; 4],
        })
    }

    /// Whether a place in the cell's box, from 0 to 1, is blocked.
    fn blocks(self, x: f64, y: f64) -> bool {
        let zones = [
            (Collision::Full, true),
            (Collision::TopLeft, x + y < 1.0),
            (Collision::BottomRight, x + y > 1.0),
            (Collision::TopRight, x > y),
            (Collision::BottomLeft, x < y),
        ];
        let bars = [(Flags::LEFT, x), (Flags::RIGHT, 1.0 - x), (Flags::UP, y), (Flags::DOWN, 1.0 - y)];
        zones.into_iter().any(|(zone, covers)| covers && self.zones & bit(zone) != 0)
            || bars.into_iter().any(|(side, depth)| Flags(self.closed_sides).has(side) && depth < BAR)
    }
}
