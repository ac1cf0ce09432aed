use crate::{Diagnostic, Output, paths};
use retile_model::{Arrangement, Bitmap, Point, Rect, Size, Tileset, TilesetId};
use retile_render::{Painter, Raster, png_bytes};
use std::collections::BTreeMap;
use std::rc::Rc;

const USUAL_COLUMNS: u32 = 18;
/// Sheets stay within what old programs load, and what M3's sixteen-bit positions reach.
const LONGEST_SIDE: u32 = 8192;
const MOST_PIXELS: u32 = 1 << 24;

/// Draws a tile. It is called only when the tile's sheet is written, so that no sheet is in memory as a whole.
pub(crate) type Draw<'a> = Box<dyn Fn() -> Bitmap + Sync + 'a>;

/// Gathers baked tiles into PNG sheets: one for each name and tile size, or more where they are many.
#[derive(Default)]
pub(crate) struct Atlas<'a> {
    folder: String,
    open: BTreeMap<(String, u32, u32), Page<'a>>,
    runs: BTreeMap<TilesetId, Arrangement>,
}

struct Page<'a> {
    path: String,
    file_name: Rc<str>,
    sheet: TileSheet<'a>,
}

struct TileSheet<'a> {
    /// The most columns and rows.
    grid: Size,
    tile: Size,
    tiles: Vec<Draw<'a>>,
}

impl<'a> Atlas<'a> {
    /// `folder` is empty or ends in a slash.
    pub fn new(folder: &str) -> Self {
        Self { folder: folder.to_owned(), ..Self::default() }
    }

    /// Adds the blank places that a set's runs leave before its tile at `position`.
    pub fn add_gap(
        &mut self,
        output: &mut Output,
        set: &Tileset,
        position: usize,
        tile: Size,
    ) -> Result<(), Diagnostic> {
        if set.columns.is_none_or(|columns| columns.saturating_mul(tile.width) > LONGEST_SIDE) {
            return Ok(());
        }
        let runs = self.runs.entry(set.id).or_insert_with(|| set.arrangement());
        let gap =
            position.checked_sub(1).map_or(0, |before| runs.place_of(before) + 1)..runs.place_of(position);
        for _ in gap {
            self.add(output, &set.name, set.columns, tile, Box::new(Bitmap::default))?;
        }
        Ok(())
    }

    /// Gives the sheet's file name and the tile's place in it.
    pub fn add(
        &mut self,
        output: &mut Output,
        name: &str,
        columns: Option<u32>,
        size: Size,
        draw: Draw<'a>,
    ) -> Result<(Rc<str>, Point), Diagnostic> {
        let tile @ Size { width, height } = size.max(Size::square(1));
        let key = (name.to_owned(), width, height);
        let page = self.open.entry(key.clone()).or_insert_with(|| {
            let path = output.path(&self.folder, name, "png");
            let columns = columns.unwrap_or(USUAL_COLUMNS).min(LONGEST_SIDE / width).max(1);
            let rows = (LONGEST_SIDE.min(MOST_PIXELS / (columns * width)) / height).max(1);
            let sheet = TileSheet { grid: Size::new(columns, rows), tile, tiles: Vec::new() };
            Page { file_name: paths::file_name(&path).into(), path, sheet }
        });
        let placed = (page.file_name.clone(), page.sheet.place(page.sheet.tiles.len()));
        page.sheet.tiles.push(draw);
        if page.sheet.tiles.len() as u64 == page.sheet.grid.area() {
            self.open.remove(&key).map_or(Ok(()), |page| page.write(output))?;
        }
        Ok(placed)
    }

    pub fn finish(self, output: &mut Output) -> Result<(), Diagnostic> {
        self.open.into_values().try_for_each(|page| page.write(output))
    }
}

impl Page<'_> {
    fn write(self, output: &mut Output) -> Result<(), Diagnostic> {
        let bytes =
            png_bytes(&self.sheet, &mut |_| {}).map_err(|cause| Diagnostic::error(&self.path, cause))?;
        output.add(self.path, bytes);
        Ok(())
    }
}

impl TileSheet<'_> {
    fn place(&self, index: usize) -> Point {
        let (column, row) = (index as u32 % self.grid.width, index as u32 / self.grid.width);
        self.tile.cell(Point::new(column as i32, row as i32)).origin()
    }

    fn draw(&self, area: Rect) -> Bitmap {
        let (mut target, columns) = (Bitmap::new(area.size()), self.grid.width as usize);
        let rows = area.y as u32 / self.tile.height..(area.bottom() as u32).div_ceil(self.tile.height);
        let tiles = self.tiles.iter().enumerate().skip(rows.start as usize * columns);
        for (index, draw) in tiles.take(rows.len() * columns) {
            target.paste(&draw(), self.place(index) - area.origin());
        }
        target
    }
}

impl Raster for TileSheet<'_> {
    fn size(&self) -> Size {
        let (count, Size { width, height }) = (self.tiles.len() as u32, self.tile);
        Size::new(count.min(self.grid.width) * width, count.div_ceil(self.grid.width) * height)
    }

    fn painter(&self) -> Painter<'_> {
        Box::new(|area| self.draw(area))
    }
}
