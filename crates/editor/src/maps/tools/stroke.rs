//! One gesture of a painting tool: an ink, applied along a figure.

use super::ink::Ink;
use crate::maps::access::Access;
use crate::maps::canvas::{Canvas, editable_cells};
use crate::maps::codes::without_code;
use crate::maps::lattice::Lattice;
use crate::maps::layer_tree::tile_layers_mut;
use crate::maps::lookup::{find_map, find_map_mut};
use crate::maps::outlines;
use crate::maps::planes::Planes;
use crate::maps::terrain::{Fitting, refit_autotiles};
use crate::{Editor, Refusal};
use retile_formats::counted;
use retile_model::{
    Cell, CodeId, Collision, Document, Grid, LayerId, Map, MapId, Point, Rect, TileType, Tilesets, pace,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Figure {
    Freehand,
    Line,
    Rectangle,
    Border,
}

#[derive(Clone)]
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
    /// The complaint about pieces that a terrain lacks. It is shown at the end, since the rest of the stroke may mend it.
    pub missing_pieces: Option<Refusal>,
}

impl Stroke {
    /// The areas to paint now that the pointer is at `to`, and where the pattern starts.
    pub fn areas(&self, to: Point) -> (Vec<Rect>, Point) {
        let (whole, pattern) = (Rect::spanning(self.start, to), self.ink.pattern());
        let from = match self.figure {
            Figure::Rectangle => return (vec![whole], whole.origin()),
            Figure::Border => {
                return (outlines::border(whole).map(|at| Rect::spanning(at, at)).collect(), whole.origin());
            }
            Figure::Line => self.start,
            Figure::Freehand => self.last,
        };
        let mut line = self.lattice.line(from, to);
        if matches!(self.ink, Ink::Terrain(..)) && self.lattice.stagger().is_none() {
            // Terrain joins across edges, so a diagonal step takes in a cell beside it.
            line.extend(line.clone().windows(2).map(|step| Point::new(step[1].x, step[0].y)));
        }
        let first = pattern.centred_on(self.start);
        let mut dabs: Vec<Point> = line.into_iter().map(|at| pattern.copy_over(first, at)).collect();
        dabs.dedup();
        (dabs.into_iter().flat_map(|dab| pattern.areas(dab)).collect(), first)
    }

    /// Paints some areas with a pattern that starts at `origin`. Returns why a part was left out, if one was.
    pub async fn paint(
        &self,
        editor: &mut Editor,
        step: &str,
        areas: &[Rect],
        origin: Point,
    ) -> Result<Option<Refusal>, Refusal> {
        let mut document = editor.document().clone();
        let before = find_map(&document, self.map)?.clone();
        let left_out = self.apply(&mut document, areas, origin).await?;
        if self.fit_edges {
            refit_autotiles(&mut document, &before, self.seed).await;
        }
        editor.commit(step, document).map(|()| left_out)
    }

    async fn apply(
        &self,
        document: &mut Document,
        areas: &[Rect],
        origin: Point,
    ) -> Result<Option<Refusal>, Refusal> {
        let (tilesets, target) = (document.tilesets.clone(), (self.map, self.layer));

        let map = find_map_mut(document, self.map)?;
        let scale = if matches!(self.ink, Ink::Shadow(_)) { 2 } else { 1 };
        let bounds = Rect::new(0, 0, map.size.width * scale, map.size.height * scale);
        let areas: Vec<_> = areas.iter().filter_map(|area| area.intersection(bounds)).collect();
        match (&self.ink, &self.planes) {
            (Ink::Region(region), _) => {
                pace::each_place(&areas, &mut |at| map.regions.set(at, *region)).await
            }
            (Ink::Shadow(dark), _) => {
                pace::each_place(&areas, &mut |quarter| {
                    let (at, bit) =
                        (Point::new(quarter.x / 2, quarter.y / 2), 1 << (quarter.x % 2 + quarter.y % 2 * 2));
                    let bits = map.shadows.get(at);
                    map.shadows.set(at, if *dark { bits | bit } else { bits & !bit });
                })
                .await
            }
            // The overlay shows the marks of all layers together, so they are cleared together.
            (Ink::Collision(Collision::None) | Ink::RemoveCode(_), _) => {
                let clear = |_, _, cell| match self.ink {
                    Ink::RemoveCode(Some(code)) => without_code(cell, code),
                    Ink::RemoveCode(None) => Cell { codes: [None; 2], ..cell },
                    _ => without_collision(cell),
                };
                return Ok(on_every_layer(&tilesets, map, &areas, false, &clear).await);
            }
            (Ink::AddCode(code), _) => {
                let (cells, mut is_full) = (editable_cells(document, target)?, false);
                pace::each_place(&areas, &mut |at| is_full |= !add_code(cells, at, *code)).await;
                return Ok(is_full.then(|| NO_ROOM_FOR_A_CODE.into()));
            }
            (Ink::Terrain(pieces, terrain), _) => {
                let fitting = Fitting { pieces, lattice: self.lattice, tilesets: &tilesets, seed: self.seed };
                let mut canvas = Canvas::new(&tilesets, editable_cells(document, target)?);
                let missing = fitting.paint(&mut canvas, &areas, *terrain).await;
                canvas.finish(self.fit_edges).await;
                let cells = counted(missing, "cell");
                return Ok((missing > 0)
                    .then(|| format!("the terrain has no piece for {cells}, now marked in red").into()));
            }
            (Ink::Layers(patch, _), _) => {
                let positions = patch.find_layers(document, self.map, self.layer)?;
                let mut map = find_map(document, self.map)?.clone();
                patch.put(document, &mut map, &positions, (&areas, origin), self.fit_edges).await;
                *find_map_mut(document, self.map)? = map;
            }
            (Ink::Erase, Some(planes)) => {
                let erase = |position, at, cell| planes.erased(position, at, cell);
                return Ok(on_every_layer(&tilesets, map, &areas, self.fit_edges, &erase).await);
            }
            (ink, Some(planes)) => {
                planes.make_room(document, self.map)?;
                let paint =
                    |position, at, cell| planes.painted(&tilesets, position, at, cell, ink.cell(origin, at));
                // One tile may change two layers, so nothing is painted where either of them cannot be.
                let map = find_map_mut(document, self.map)?;
                on_every_layer(&tilesets, map, &areas, self.fit_edges, &paint).await.map_or(Ok(()), Err)?;
            }
            (ink, None) => {
                let paint = &mut |canvas: &mut Canvas, at: Point| match ink {
                    Ink::Erase => canvas.set(at, Cell::default()),
                    _ => canvas.lay(at, ink.cell(origin, at)),
                };
                Canvas::new(&tilesets, editable_cells(document, target)?)
                    .paint(&areas, self.fit_edges, paint)
                    .await;
            }
        }
        Ok(None)
    }
}

const NO_ROOM_FOR_A_CODE: &str = "a cell holds at most two codes. Remove one under “Cell” in the inspector";

/// Returns false where the cell has two other codes already.
fn add_code(cells: &mut Grid<Cell>, at: Point, code: CodeId) -> bool {
    let mut cell = cells.get(at);
    if !cell.codes.contains(&Some(code)) {
        let Some(free) = cell.codes.iter_mut().find(|slot| slot.is_none()) else { return false };
        *free = Some(code);
        cells.set(at, cell);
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
async fn on_every_layer(
    tilesets: &Tilesets,
    map: &mut Map,
    areas: &[Rect],
    fit_edges: bool,
    change: &dyn Fn(usize, Point, Cell) -> Cell,
) -> Option<Refusal> {
    let (mut refusal, access, count) = (None, Access::of(map), map.tile_layers().count());
    for (position, (id, layer)) in tile_layers_mut(map).enumerate() {
        let (before, barred) = (layer.cells.clone(), access.check(id).err());
        let mut is_refused = false;
        let paint = &mut |canvas: &mut Canvas, at: Point| match change(position, at, before.get(at)) {
            new if new == before.get(at) => {}
            _ if barred.is_some() => is_refused = true,
            new => canvas.set(at, new),
        };
        pace::step(position, count, Canvas::new(tilesets, &mut layer.cells).paint(areas, fit_edges, paint))
            .await;
        refusal = barred.filter(|_| is_refused).or(refusal);
    }
    refusal
}
