//! Cuts pictures into cells, and gathers their distinct tiles in a sheet.

use super::measuring::{Measures, measure};
use super::{MapPicture, TraceError, TraceFault, TraceOptions};
use retile_model::pace::{self, Pacer};
use retile_model::{Bitmap, Cell, Document, Orientation, Point, Rect, Size, Tileset, limits};
use retile_render::Sprite;
use retile_render::recovery::{Matcher, Neighbours, cell_of, is_plain};
use std::collections::BTreeSet;

/// In a picture of a map, at least one in so many detailed cells repeats an earlier one.
const RAREST_REPEATS: usize = 12;
/// A smaller picture need not repeat, if a tileset or an earlier picture gives its tile size.
const MANY_CELLS: usize = 256;
const LEAST_COLUMNS: u32 = 8;

/// A cell's tile, by its number in the matcher. `None` for an empty cell.
type Match = Option<(u32, Orientation)>;

pub struct TracedPicture {
    pub name: String,
    pub measures: Measures,
    /// A part of the picture with its grid, to judge the measures by.
    pub sample: Bitmap,
    pub(super) cells: Vec<Match>,
}

/// What pictures would become. [`crate::Editor::add_tracing`] adds it to the project.
pub struct Tracing {
    pub pictures: Vec<TracedPicture>,
    pub options: TraceOptions,
    pub tolerance: u8,
    /// The new tiles, in rows of `columns`.
    pub sheet: Bitmap,
    pub columns: u32,
    /// How many of the new tiles are cut off by a picture's edge. They come last.
    pub cut_off: usize,
    /// The cells for the first numbers, which are the looks of the reused tileset.
    pub(super) known: Vec<Cell>,
    /// For each later number, the position of its tile in the sheet.
    pub(super) positions: Vec<usize>,
}

impl Tracing {
    pub fn new_tiles(&self) -> usize {
        self.positions.len()
    }

    /// How many tiles of the open tileset the maps use.
    pub fn reused_tiles(&self) -> usize {
        let cells = self.pictures.iter().flat_map(|picture| picture.cells.iter().flatten());
        let mut is_used = vec![false; self.known.len()];
        cells.for_each(|&(number, _)| is_used.get_mut(number as usize).into_iter().for_each(|it| *it = true));
        BTreeSet::from_iter(self.known.iter().zip(is_used).filter(|it| it.1).map(|(cell, _)| cell.tile)).len()
    }
}

struct Tracer {
    matcher: Matcher,
    neighbours: Neighbours,
    known: Vec<Cell>,
    tolerance: u8,
}

fn effort(tile: Size) -> u64 {
    tile.area() / 16 + 1
}

impl Tracer {
    /// Learns the looks of an open tileset, with every shape of its autotiles.
    async fn learn(&mut self, document: &Document, set: &Tileset) {
        let mut pacer = Pacer::new(set.tiles.len() as u64 * effort(set.tile_size));
        for tile in set.tiles.iter().filter(|tile| tile.size() == set.tile_size) {
            for shape in 0..tile.shapes() {
                let look = Sprite { shape, ..Sprite::of(tile.id) }.draw(document);
                if look.size() == set.tile_size {
                    self.matcher.add(look);
                    self.known.push(Cell { shape, ..Cell::of(tile.id) });
                }
                pacer.count(effort(set.tile_size)).await;
            }
        }
    }

    /// Also returns whether the tile was known.
    fn tile_for(&mut self, cell: Bitmap) -> Result<((u32, Orientation), bool), TraceFault> {
        let found = self.matcher.find(&cell);
        let (number, orientation) = found.unwrap_or_else(|| (self.matcher.add(cell), Orientation::UPRIGHT));
        limits::check_tileset((self.matcher.tiles.len() - self.known.len()) as u64)?;
        Ok(((number as u32, orientation), found.is_some()))
    }

    /// Matches the cells that are wholly in the picture. Also returns whether enough of them repeat for a map.
    async fn whole_cells(
        &mut self,
        picture: &Bitmap,
        measures: Measures,
    ) -> Result<(Vec<Match>, bool), TraceFault> {
        let (size, bounds) = (measures.cells(), picture.size().rect());
        let (mut cells, mut pacer) =
            (vec![None; size.area() as usize], Pacer::new(size.area() * effort(measures.tile)));
        let (mut detailed, mut repeats) = (0, 0);
        for (index, at) in size.rect().points().enumerate() {
            pacer.count(effort(measures.tile)).await;
            let rect = measures.rect(at);
            let cell = (bounds.intersection(rect) == Some(rect)).then(|| cell_of(picture, rect));
            let Some(cell) = cell.filter(|cell| !cell.is_blank()) else { continue };
            let is_detailed = !is_plain(&cell, self.tolerance);
            let (found, is_repeat) = self.tile_for(cell)?;
            (detailed, repeats) =
                (detailed + usize::from(is_detailed), repeats + usize::from(is_detailed && is_repeat));
            cells[index] = Some(found);
            let new = |index: usize| {
                let (number, _) =
                    cells[index].filter(|(_, orientation)| *orientation == Orientation::UPRIGHT)?;
                (number as usize).checked_sub(self.known.len())
            };
            let (left, above) = ((at.x > 0).then(|| index - 1), index.checked_sub(size.width as usize));
            if let Some(tile) = new(index) {
                self.neighbours.count(tile, left.and_then(new), above.and_then(new));
            }
        }
        // Tiles of one colour each are a map too, but a blur of noise is not.
        Ok((cells, repeats * RAREST_REPEATS >= detailed && (repeats > 0 || self.tolerance == 0)))
    }

    /// Matches the cells that the picture's edges cut off. Each takes one of the first `whole` tiles, if one fits.
    async fn edge_cells(
        &mut self,
        picture: &Bitmap,
        traced: &mut TracedPicture,
        whole: usize,
    ) -> Result<(), TraceFault> {
        let (measures, mut pacer) = (traced.measures, Pacer::new(u64::from(u32::MAX)));
        for (at, place) in measures.cells().rect().points().zip(&mut traced.cells) {
            let rect = measures.rect(at);
            let Some(seen) = picture.size().rect().intersection(rect).filter(|seen| *seen != rect) else {
                continue;
            };
            let cell = cell_of(picture, rect);
            if !cell.is_blank() {
                *place = Some(
                    match self.matcher.complete(
                        &cell,
                        Rect::at(seen.origin() - rect.origin(), seen.size()),
                        whole,
                    ) {
                        Some(number) => (number as u32, Orientation::UPRIGHT),
                        None => self.tile_for(cell)?.0,
                    },
                );
            }
            pacer.count(effort(measures.tile) + whole as u64 / 8).await;
        }
        Ok(())
    }
}

/// Works out the maps and the tiles of some pictures, without changing the project.
pub async fn trace(
    document: &Document,
    pictures: &[MapPicture],
    options: TraceOptions,
) -> Result<Tracing, TraceError> {
    let usual = || pictures.iter().map(MapPicture::usual_tolerance).max().unwrap_or(0);
    let (tolerance, reuse) =
        (options.tolerance.unwrap_or_else(usual), options.reuse.and_then(|id| document.tilesets.find(id)));
    let matcher = Matcher::new(tolerance, options.matches_flips);
    let mut tracer = Tracer { matcher, neighbours: Neighbours::default(), known: Vec::new(), tolerance };
    let blame = |index: usize, fault| TraceError {
        file: pictures.get(index).map_or(String::new(), |it| it.image.path.clone()),
        fault,
    };
    let mut tile = options.tile_size.or(reuse.map(|set| set.tile_size));
    if let Some((set, ours)) = reuse.zip(tile) {
        if ours != set.tile_size {
            return Err(blame(
                0,
                TraceFault::OtherSize { ours, name: set.name.clone(), theirs: set.tile_size },
            ));
        }
        tracer.learn(document, set).await;
    }
    let (mut traced, mut bitmaps) = (Vec::new(), Vec::new());
    for (index, picture) in pictures.iter().enumerate() {
        let work = async {
            let (measures, bitmap) = measure(picture, tile, tolerance).await?;
            let (cells, repeats) = tracer.whole_cells(&bitmap, measures).await?;
            let is_known_grid = options.tile_size.is_some() || (tile.is_some() && cells.len() < MANY_CELLS);
            if !repeats && !is_known_grid {
                return Err(TraceFault::NoRepeats);
            }
            let (name, sample) = (picture.name().to_owned(), measures.sample(&bitmap));
            Ok((TracedPicture { name, measures, sample, cells }, bitmap))
        };
        let (picture, bitmap) =
            pace::step(index, pictures.len(), work).await.map_err(|fault| blame(index, fault))?;
        tile = Some(picture.measures.tile);
        traced.push(picture);
        bitmaps.push(bitmap);
    }
    let whole = tracer.matcher.tiles.len();
    for (index, (picture, bitmap)) in traced.iter_mut().zip(&bitmaps).enumerate() {
        let completions = if options.completes_edges { whole } else { 0 };
        tracer.edge_cells(bitmap, picture, completions).await.map_err(|fault| blame(index, fault))?;
    }

    let Tracer { matcher, neighbours, known, .. } = tracer;
    let (tiles, whole, tile) = (&matcher.tiles[known.len()..], whole - known.len(), tile.unwrap_or_default());
    let count = tiles.len() as u32;
    // Tiles that join a tileset go on in its last width.
    let joined = reuse
        .filter(|_| options.extends)
        .and_then(|set| set.runs.last().map(|run| run.columns).or(set.columns));
    let columns = joined.unwrap_or((count.isqrt() * 5 / 4).max(LEAST_COLUMNS)).clamp(1, count.max(1));
    let size = Size::new(columns * tile.width, count.div_ceil(columns).saturating_mul(tile.height));
    limits::check_image(size).map_err(|cause| blame(0, cause.into()))?;
    let (mut sheet, mut positions) = (Bitmap::new(size), vec![0; tiles.len()]);
    let mut pacer = Pacer::new(u64::from(count) * effort(tile));
    for (number, position) in
        neighbours.pack(whole, columns).await.into_iter().chain(whole..tiles.len()).zip(0..)
    {
        sheet.paste(
            &tiles[number],
            tile.cell(Point::new((position % columns) as i32, (position / columns) as i32)).origin(),
        );
        positions[number] = position as usize;
        pacer.count(effort(tile)).await;
    }
    Ok(Tracing {
        pictures: traced,
        options,
        tolerance,
        sheet,
        columns,
        cut_off: tiles.len() - whole,
        known,
        positions,
    })
}
