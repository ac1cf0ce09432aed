use retile_model::{Bitmap, Document, Drawing, LayerId, Map, Point, Rect, Size};
use retile_render::{Compositor, MapOptions, MapPicture, Shown};

/// The pixels that are drawn at once where tiles overhang.
const BAND_PIXELS: u32 = 1 << 20;

/// Cuts the picture of some of a map's layers into cells, which then look right under any rules of drawing.
pub(crate) struct Slicer<'a> {
    picture: MapPicture<'a>,
    compositor: Compositor,
    tile: Size,
    /// Where tiles overhang, drawing one cell means looking at all those around it. So whole rows are drawn at once.
    band: Option<Band>,
}

struct Band {
    /// The size of every band, in cells.
    size: Size,
    /// The cells that `pixels` shows.
    cells: Rect,
    pixels: Bitmap,
}

impl<'a> Slicer<'a> {
    /// `spills` is what [`Slicer::spills`] says of the map.
    pub fn new(document: &'a Document, map: &'a Map, layers: &[LayerId], spills: bool) -> Self {
        let options =
            MapOptions { layers: Some(layers.to_vec()), no_background: true, ..MapOptions::default() };
        let picture = MapPicture::of_grid(document, map, &options);
        let cells = (u64::from(BAND_PIXELS) / map.tile_size.area().max(1)).max(1) as u32;
        let width = map.size.width.clamp(1, cells);
        // Cells are asked for in reading order, so a band that is narrower than the map has one row.
        let size = Size::new(width, (cells / width).min(map.size.height).max(1));
        let band = spills.then(|| Band { size, cells: Rect::default(), pixels: Bitmap::default() });
        Self { picture, compositor: Compositor::default(), tile: map.tile_size, band }
    }

    pub fn cell(&mut self, at: Point) -> Bitmap {
        let mut draw = |area: Rect| self.compositor.draw(&self.picture, area, &mut Shown::default());
        let Some(band) = &mut self.band else { return draw(self.tile.cell(at)) };
        if !band.cells.contains(at) {
            let first = Point::new(at.x - at.x % band.size.width as i32, at.y);
            band.cells = Rect::at(first, band.size);
            let last = Point::new(band.cells.right() - 1, band.cells.bottom() - 1);
            band.pixels = draw(self.tile.cell(first).union(self.tile.cell(last)));
        }
        band.pixels.crop(self.tile.cell(at - band.cells.origin()))
    }

    /// Whether a cell's picture can depend on the tiles of other cells.
    pub fn spills(document: &Document, map: &Map) -> bool {
        let shorter = map.tile_size.width.min(map.tile_size.height);
        let mut sizes =
            map.used_tiles().into_iter().filter_map(|id| document.tilesets.tile(id)).map(|tile| tile.size());
        matches!(map.drawing, Drawing::TopLeft | Drawing::BottomLeft)
            && sizes.any(|size| size.width.max(size.height) > shorter)
    }
}
