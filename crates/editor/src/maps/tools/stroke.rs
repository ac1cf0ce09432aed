//! One gesture of a painting tool: an ink, applied along a figure.

use super::ink::Ink;
use crate::Refusal;
use crate::maps::canvas::Canvas;
use crate::maps::codes::without_code;
use crate::maps::lattice::Lattice;
use crate::maps::layers::check_editable;
use crate::maps::lookup::{find_map, find_map_mut};
use crate::maps::outlines;
use crate::maps::planes::Planes;
use crate::maps::terrain::{Fitting, refit_autotiles};
use crate::maps::tile_types::TileType;
use retile_formats::counted;
use retile_model::{Cell, CodeId, Collision, Document, LayerId, Map, MapId, Point, Project, Rect, Tilesets};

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
    /// Set where tiles choose their own layers, rather than going on `layer`.
    pub planes: Option<Planes>,
    pub figure: Figure,
    pub fit_edges: bool,
    pub lattice: Lattice,
    pub seed: u64,
    pub start: Point,
    pub last: Point,
    /// What a terrain lacks so far. It is told at the end, since the rest of the stroke may mend it.
    pub lack: Option<Refusal>,
}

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
        let mut line = self.lattice.line(from, to);
        if matches!(self.ink, Ink::Terrain(..)) && self.lattice.stagger().is_none() {
            // Terrain joins across edges, so a diagonal step takes in a cell beside it.
            line.extend(line.clone().windows(2).map(|step| Point::new(step[1].x, step[0].y)));
        }
        let mut dabs: Vec<Rect> = line.into_iter().map(dab).collect();
        dabs.dedup();
        (dabs, first.origin())
    }

    /// Paints some areas with a pattern that starts at `origin`. Returns why a part was left out, if one was.
    pub fn paint(
        &self,
        document: &mut Document,
        areas: &[Rect],
        origin: Point,
    ) -> Result<Option<Refusal>, Refusal> {
        let before = find_map(document, self.map)?.clone();
        let left_out = self.apply(document, areas, origin)?;
        if self.fit_edges {
            refit_autotiles(document, &before, self.seed);
        }
        Ok(left_out)
    }

    fn apply(
        &self,
        project: &mut Project,
        areas: &[Rect],
        origin: Point,
    ) -> Result<Option<Refusal>, Refusal> {
        let (tilesets, target) = (project.tilesets.clone(), (self.map, self.layer));
        let map = find_map_mut(project, self.map)?;
        let scale = if matches!(self.ink, Ink::Shadow(_)) { 2 } else { 1 };
        let bounds = Rect::new(0, 0, map.size.width * scale, map.size.height * scale);
        let areas: Vec<_> = areas.iter().filter_map(|area| area.intersection(bounds)).collect();
        let places = areas.iter().copied().flat_map(Rect::points);
        match (&self.ink, &self.planes) {
            (Ink::Region(region), _) => places.for_each(|at| map.regions.set(at, *region)),
            (Ink::Shadow(dark), _) => places.for_each(|quarter| {
                let (at, bit) =
                    (Point::new(quarter.x / 2, quarter.y / 2), 1 << (quarter.x % 2 + quarter.y % 2 * 2));
                let bits = map.shadows.get(at);
                map.shadows.set(at, if *dark { bits | bit } else { bits & !bit });
            }),
            // The overlay shows the marks of all layers together, so they are cleared together.
            (Ink::Collision(Collision::None), _) => {
                return Ok(on_every_layer(&tilesets, map, &areas, false, |_, _, cell| {
                    without_collision(cell)
                }));
            }
            (Ink::RemoveCode(code), _) => {
                let remove =
                    |cell| code.map_or(Cell { codes: [None; 2], ..cell }, |code| without_code(cell, code));
                return Ok(on_every_layer(&tilesets, map, &areas, false, |_, _, cell| remove(cell)));
            }
            (Ink::AddCode(code), _) => {
                let full = Canvas::edit(project, target, false, |canvas| {
                    places.filter(|&at| !add_code(canvas, at, *code)).count()
                })?;
                return Ok((full > 0).then(|| NO_ROOM_FOR_A_CODE.into()));
            }
            (Ink::Terrain(pieces, terrain), _) => {
                let fitting = Fitting { pieces, lattice: self.lattice, tilesets: &tilesets, seed: self.seed };
                let missing = Canvas::edit(project, target, self.fit_edges, |canvas| {
                    fitting.paint(canvas, &areas, *terrain)
                })?;
                let cells = counted(missing, "cell");
                return Ok((missing > 0)
                    .then(|| format!("the terrain has no piece for {cells}, now marked in red").into()));
            }
            (Ink::Layers(patch), _) => {
                let positions = patch.find_layers(project, self.map, self.layer)?;
                patch.put(
                    &tilesets,
                    find_map_mut(project, self.map)?,
                    &positions,
                    (&areas, origin),
                    self.fit_edges,
                );
            }
            (Ink::Erase, Some(planes)) => {
                let erase = |position, at, cell| planes.erased(position, at, cell);
                return Ok(on_every_layer(&tilesets, map, &areas, self.fit_edges, erase));
            }
            (ink, Some(planes)) => {
                planes.make_room(project, self.map)?;
                let paint =
                    |position, at, cell| planes.painted(&tilesets, position, at, cell, ink.cell(origin, at));
                // One tile may change two layers, so nothing is painted where either of them cannot be.
                let map = find_map_mut(project, self.map)?;
                on_every_layer(&tilesets, map, &areas, self.fit_edges, paint).map_or(Ok(()), Err)?;
            }
            (Ink::Erase, None) => Canvas::edit(project, target, self.fit_edges, |canvas| {
                places.for_each(|at| canvas.set(at, Cell::default()))
            })?,
            (ink, None) => Canvas::edit(project, target, self.fit_edges, |canvas| {
                places.for_each(|at| canvas.lay(at, ink.cell(origin, at)))
            })?,
        }
        Ok(None)
    }
}

const NO_ROOM_FOR_A_CODE: &str = "a cell holds at most two codes. Remove one under “Cell” in the inspector";

/// Returns false where the cell has two other codes already.
fn add_code(canvas: &mut Canvas, at: Point, code: CodeId) -> bool {
    let mut cell = canvas.cells.get(at);
    if !cell.codes.contains(&Some(code)) {
        let Some(free) = cell.codes.iter_mut().find(|slot| slot.is_none()) else { return false };
        *free = Some(code);
        canvas.cells.set(at, cell);
    }
    true
}

/// RPG Toolkit's solid type goes too, because it is shown as collision.
fn without_collision(cell: Cell) -> Cell {
    let tile_type = if TileType::of(cell) == TileType::Solid { 0 } else { cell.tile_type };
    Cell { collision: Collision::None, tile_type, ..cell }
}

/// Passes each layer's cells in some areas through `change`, with the layer's position and the place.
/// Returns the refusal of a locked or hidden layer that would have changed.
fn on_every_layer(
    tilesets: &Tilesets,
    map: &mut Map,
    areas: &[Rect],
    fit_edges: bool,
    change: impl Fn(usize, Point, Cell) -> Cell,
) -> Option<Refusal> {
    let mut refusal = None;
    for (position, layer) in map.layers.iter_mut().enumerate() {
        let before = layer.cells.clone();
        let mut changes = areas.iter().copied().flat_map(Rect::points).filter_map(|at| {
            let old = before.get(at);
            Some((at, change(position, at, old))).filter(|(_, new)| *new != old)
        });
        match check_editable(layer) {
            Ok(()) => Canvas::on(tilesets, &mut layer.cells, fit_edges, |canvas| {
                changes.for_each(|(at, cell)| canvas.set(at, cell))
            }),
            Err(reason) => refusal = changes.next().map(|_| reason).or(refusal),
        }
    }
    refusal
}
