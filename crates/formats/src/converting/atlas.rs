use crate::{Diagnostic, Output, paths};
use retile_model::{Arrangement, Bitmap, Point, Size, Tileset, TilesetId};
use retile_render::png_bytes;
use std::collections::BTreeMap;
use std::rc::Rc;

const USUAL_COLUMNS: u32 = 18;
/// Sheets stay within what old programs load, and what M3's sixteen-bit positions reach.
const LONGEST_SIDE: u32 = 8192;
const MOST_PIXELS: u32 = 1 << 24;

/// Gathers baked tiles into PNG sheets: one for each name and tile size, or more where they are many.
#[derive(Default)]
pub(crate) struct Atlas {
    folder: String,
    open: BTreeMap<(String, u32, u32), Page>,
    runs: BTreeMap<TilesetId, Arrangement>,
}

struct Page {
    path: String,
    file_name: Rc<str>,
    grid: Size,
    tiles: Vec<Bitmap>,
}

impl Atlas {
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
            self.add(output, &set.name, set.columns, Bitmap::new(tile))?;
        }
        Ok(())
    }

    /// Gives the sheet's file name and the tile's place in it.
    pub fn add(
        &mut self,
        output: &mut Output,
        name: &str,
        columns: Option<u32>,
        tile: Bitmap,
    ) -> Result<(Rc<str>, Point), Diagnostic> {
        let Size { width, height } = tile.size().max(Size::square(1));
        let key = (name.to_owned(), width, height);
        let page = self.open.entry(key.clone()).or_insert_with(|| {
            let path = output.path(&self.folder, name, "png");
            let columns = columns.unwrap_or(USUAL_COLUMNS).min(LONGEST_SIDE / width).max(1);
            let rows = (LONGEST_SIDE.min(MOST_PIXELS / (columns * width)) / height).max(1);
            Page {
                file_name: paths::file_name(&path).into(),
                path,
                grid: Size::new(columns, rows),
                tiles: Vec::new(),
            }
        });
        let placed = (page.file_name.clone(), page.place(page.tiles.len(), Size::new(width, height)));
        page.tiles.push(tile);
        if page.tiles.len() as u64 == page.grid.area() {
            self.open.remove(&key).map_or(Ok(()), |page| page.write(output))?;
        }
        Ok(placed)
    }

    pub fn finish(self, output: &mut Output) -> Result<(), Diagnostic> {
        self.open.into_values().try_for_each(|page| page.write(output))
    }
}

impl Page {
    fn place(&self, index: usize, tile: Size) -> Point {
        let (column, row) = (index as u32 % self.grid.width, index as u32 / self.grid.width);
        tile.cell(Point::new(column as i32, row as i32)).origin()
    }

    fn write(self, output: &mut Output) -> Result<(), Diagnostic> {
        let (count, tile) = (self.tiles.len() as u32, self.tiles[0].size().max(Size::square(1)));
        let size =
            Size::new(count.min(self.grid.width) * tile.width, count.div_ceil(self.grid.width) * tile.height);
        let mut sheet = Bitmap::new(size);
        self.tiles
            .iter()
            .enumerate()
            .for_each(|(index, bitmap)| sheet.paste(bitmap, self.place(index, tile)));
        let bytes = png_bytes(&sheet, &mut |_| {}).map_err(|cause| Diagnostic::error(&self.path, cause))?;
        output.add(self.path, bytes);
        Ok(())
    }
}
