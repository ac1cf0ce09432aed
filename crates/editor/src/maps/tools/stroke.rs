//! One gesture of a painting tool: an ink, applied along a figure.

use crate::Refusal;
use crate::maps::canvas::Canvas;
use crate::maps::{find_map_mut, outlines, stamps};
use retile_model::{Cell, CodeId, Collision, LayerId, MapId, Point, Project, Rect, Size, Stamp};

pub(super) enum Ink {
    /// Repeats from the stroke's first cell, so that a pattern joins up and a structure stays whole.
    Stamp(Stamp),
    /// One of these cells, the same for one seed and place.
    Random(Vec<Cell>, u64),
    Erase,
    Collision(Collision),
    AddCode(CodeId),
    /// `None` removes both.
    RemoveCode(Option<CodeId>),
    /// Works on quarters of cells.
    Shadow(bool),
    Region(u8),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Figure {
    Freehand,
    Line,
    Rectangle,
    Border,
}

pub(super) struct Stroke {
    pub map: MapId,
    pub layer: LayerId,
    pub ink: Ink,
    pub figure: Figure,
    pub fit_edges: bool,
    pub start: Point,
    pub last: Point,
}

impl Ink {
    /// The cells that one dab at the pointer covers.
    pub fn footprint(&self, at: Point) -> Rect {
        let size = if let Self::Stamp(stamp) = self { stamp.size } else { Size::square(1) };
        Rect::at(at.offset(-((size.width as i32 - 1) / 2), -((size.height as i32 - 1) / 2)), size)
    }

    /// The cell that it lays at a place, for a pattern that starts at `origin`.
    pub fn cell(&self, origin: Point, at: Point) -> Cell {
        match self {
            Self::Stamp(stamp) => {
                let Size { width, height } = stamp.size;
                let (x, y) = (at.x - origin.x, at.y - origin.y);
                stamp.get(Point::new(x.rem_euclid(width as i32), y.rem_euclid(height as i32)))
            }
            Self::Random(cells, seed) => {
                let place = (u64::from(at.x as u32) << 32 | u64::from(at.y as u32)).wrapping_mul(SCATTER);
                cells[fastrand::Rng::with_seed(seed ^ place).u32(..cells.len() as u32) as usize]
            }
            Self::Collision(collision) => Cell { collision: *collision, ..Cell::default() },
            Self::AddCode(code) => Cell { codes: [Some(*code), None], ..Cell::default() },
            _ => Cell::default(),
        }
    }

    pub fn of_brush(project: &Project, brush: &Stamp, random: Option<u64>) -> Result<Self, Refusal> {
        let stamp = stamps::current(project, brush);
        if stamps::is_blank(&stamp) {
            return Err("choose a tile to paint with first".into());
        }
        let filled = || stamps::placed(&stamp, Point::default()).map(|(_, cell)| cell).collect();
        Ok(match random {
            Some(seed) => Self::Random(filled(), seed),
            None => Self::Stamp(stamp),
        })
    }
}

/// Odd and without pattern, so that neighbouring places get unrelated seeds.
const SCATTER: u64 = 0x9e37_79b9_7f4a_7c15;

impl Stroke {
    /// The areas to paint now that the pointer is at `to`, and where the pattern starts.
    pub fn areas(&self, to: Point) -> (Vec<Rect>, Point) {
        let (whole, first) = (Rect::spanning(self.start, to), self.ink.footprint(self.start));
        let from = match self.figure {
            Figure::Rectangle => return (vec![whole], whole.origin()),
            Figure::Border => {
                return (outlines::border(whole).map(|at| Rect::spanning(at, at)).collect(), whole.origin());
            }
            Figure::Line => self.start,
            Figure::Freehand => self.last,
        };
        let snap = |at: i32, first: i32, side: u32| at - (at - first).rem_euclid(side as i32);
        let dab = |at: Point| Rect {
            x: snap(at.x, first.x, first.width),
            y: snap(at.y, first.y, first.height),
            ..first
        };
        let mut dabs: Vec<Rect> = from.line_to(to).map(dab).collect();
        dabs.dedup();
        (dabs, first.origin())
    }

    /// Returns false where a cell had no room for a code.
    pub fn paint(&self, project: &mut Project, areas: &[Rect], origin: Point) -> Result<bool, Refusal> {
        let map = find_map_mut(project, self.map)?;
        let scale = if matches!(self.ink, Ink::Shadow(_)) { 2 } else { 1 };
        let bounds = Rect::new(0, 0, map.size.width * scale, map.size.height * scale);
        let places = areas.iter().filter_map(|area| area.intersection(bounds)).flat_map(Rect::points);
        match self.ink {
            Ink::Region(region) => places.for_each(|at| map.regions.set(at, region)),
            Ink::Shadow(dark) => places.for_each(|quarter| {
                let (at, bit) =
                    (Point::new(quarter.x / 2, quarter.y / 2), 1 << (quarter.x % 2 + quarter.y % 2 * 2));
                let bits = map.shadows.get(at);
                map.shadows.set(at, if dark { bits | bit } else { bits & !bit });
            }),
            _ => {
                return Canvas::edit(project, (self.map, self.layer), self.fit_edges, |canvas| {
                    places.filter(|&at| !self.paint_cell(canvas, origin, at)).count() == 0
                });
            }
        }
        Ok(true)
    }

    fn paint_cell(&self, canvas: &mut Canvas, origin: Point, at: Point) -> bool {
        let mut cell = canvas.cells.get(at);
        match self.ink {
            Ink::Collision(zone) => cell.collision = zone,
            Ink::AddCode(code) if cell.codes.contains(&Some(code)) => {}
            Ink::AddCode(code) => match cell.codes.iter_mut().find(|slot| slot.is_none()) {
                Some(free) => *free = Some(code),
                None => return false,
            },
            // The other code keeps its slot, because games read the first and the second apart.
            Ink::RemoveCode(code) => {
                cell.codes = cell.codes.map(|held| held.filter(|_| code.is_some() && held != code));
            }
            Ink::Erase => {
                canvas.set(at, Cell::default());
                return true;
            }
            _ => {
                canvas.lay(at, self.ink.cell(origin, at));
                return true;
            }
        }
        canvas.cells.set(at, cell);
        true
    }
}
