//! Tiles laid out on a grid.

use crate::sprite::without_hidden_colour;
use crate::{Painter, Raster, Sprite, draw_over, reduce};
use retile_model::{Bitmap, Cut, Document, Image, Point, Rect, Rgb, Size, TileId, Tileset, limits};
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::hash::BuildHasher;

const USUAL_COLUMNS: u32 = 18;
const USUAL_HEIGHT: u64 = 4096;
/// An autotile's shapes start at a multiple of this many places, so that they start a row.
const SHAPE_COLUMNS: u32 = 16;

/// Margin, spacing and extrusion are in pixels of the finished picture.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SheetOptions {
    /// `None` for the tileset's own width and runs, else 18, widened towards a square past 4,096 px in height.
    pub columns: Option<u32>,
    pub scale: u32,
    pub margin: u32,
    pub spacing: u32,
    /// How often each tile's edge pixels are repeated around it.
    pub extrude: u32,
    pub background: Option<Rgb>,
    /// Averages each tile down to this many pixels a side, before scaling.
    pub minimap: Option<u32>,
    pub drop_empty: bool,
    pub drop_duplicates: bool,
    /// Takes the margin and spacing of the image that the tiles were cut from, and its pixels around the tiles.
    pub own_spacing: bool,
}

impl Default for SheetOptions {
    fn default() -> Self {
        Self {
            columns: None,
            scale: 1,
            margin: 0,
            spacing: 0,
            extrude: 0,
            background: None,
            minimap: None,
            drop_empty: false,
            drop_duplicates: false,
            own_spacing: false,
        }
    }
}

impl SheetOptions {
    /// Whether each tile's pixels go into the sheet unchanged.
    fn keeps_pixels(&self) -> bool {
        self.scale <= 1 && self.extrude == 0 && self.background.is_none() && self.minimap.is_none()
    }
}

pub struct Sheet<'a> {
    document: &'a Document,
    sprites: Vec<Option<Sprite>>,
    /// The size of the largest tile. Smaller ones sit in their place's top left corner.
    tile: Size,
    columns: u32,
    options: SheetOptions,
    backdrop: Option<Backdrop<'a>>,
}

/// The image that a sheet's tiles were cut from, which gives the pixels between and around them.
struct Backdrop<'a> {
    image: &'a Image,
    size: Size,
    cut: Cut,
    grid: Size,
    key: Option<Rgb>,
}

impl<'a> Sheet<'a> {
    /// A sheet of tiles, where `None` leaves a gap. An animated tile shows its first frame; an autotile
    /// shows all its shapes, once for each different frame.
    pub fn of_tiles(document: &'a Document, tiles: &[Option<TileId>], options: &SheetOptions) -> Self {
        let set = tiles.iter().flatten().next().and_then(|&id| Some(document.tilesets.locate(id)?.0));
        let in_runs = set.and_then(|set| in_runs(set, tiles, options));
        let tiles = in_runs.as_deref().unwrap_or(tiles);
        let mut sprites = Vec::with_capacity(tiles.len());
        let mut has_shapes = false;
        for id in tiles {
            let Some((tile, style)) =
                id.and_then(|id| document.tilesets.tile(id)).and_then(|t| Some((t, t.autotile?)))
            else {
                sprites.push(id.map(Sprite::of));
                continue;
            };
            has_shapes = true;
            let pad = |sprites: &mut Vec<_>| {
                sprites.resize(sprites.len().next_multiple_of(SHAPE_COLUMNS as usize), None)
            };
            pad(&mut sprites);
            for (picture, frame) in tile.pictures().zip(0..) {
                if !tile.pictures().take(frame as usize).any(|earlier| earlier == picture) {
                    sprites.extend(
                        (0..style.shapes()).map(|shape| Some(Sprite { shape, frame, ..Sprite::of(tile.id) })),
                    );
                }
            }
            pad(&mut sprites);
        }
        let mut sheet = Self::of_sprites(document, sprites, options);
        // An animation keeps to its set's grid, however large one of its frames is.
        let size = |sprite: &Sprite| {
            let (set, position) = document.tilesets.locate(sprite.tile)?;
            let tile = &set.tiles[position];
            Some(if !tile.has_even_frames() && tile.autotile.is_none() && set.tiles.len() > 1 {
                set.tile_size
            } else {
                tile.size()
            })
        };
        sheet.tile = sheet.sprites.iter().flatten().filter_map(size).fold(Size::square(1), Size::max);
        if options.columns.is_none() {
            sheet.columns = match set.and_then(|set| set.columns) {
                _ if has_shapes => sheet.widened(SHAPE_COLUMNS).next_multiple_of(SHAPE_COLUMNS),
                Some(columns) => columns.clamp(1, sheet.count().max(1)),
                None => sheet.columns,
            };
        }
        set.filter(|_| options.own_spacing).into_iter().for_each(|set| sheet.take_spacing(set));
        sheet
    }

    fn take_spacing(&mut self, set: &Tileset) {
        let Some(cut) = set.source_cut() else { return };
        self.options.margin = cut.margin.saturating_mul(self.options.scale);
        self.options.spacing = cut.spacing.saturating_mul(self.options.scale);
        let Some((image, size)) = self.document.image(cut.image).and_then(|it| Some((it, it.size()?))) else {
            return;
        };
        let grid = cut.grid(size, self.tile);
        let has_border = cut.margin > 0 || cut.spacing > 0 || size != self.size_of(grid.max(Size::square(1)));
        if self.options.keeps_pixels()
            && has_border
            && self.tile == set.tile_size
            && grid.width == self.columns
        {
            self.backdrop = Some(Backdrop { image, size, cut, grid, key: set.key });
        }
    }

    /// A sheet of exactly these looks, less any that the options drop.
    pub fn of_sprites(
        document: &'a Document,
        mut sprites: Vec<Option<Sprite>>,
        options: &SheetOptions,
    ) -> Self {
        if options.drop_empty || options.drop_duplicates {
            let mut seen: FxHashMap<u64, Vec<Sprite>> = FxHashMap::default();
            sprites.retain(|sprite| {
                let Some(sprite) = *sprite else { return !options.drop_empty };
                let bitmap = sprite.draw(document);
                if options.drop_empty && bitmap.is_blank() {
                    return false;
                }
                let alike = seen.entry(FxBuildHasher.hash_one(bitmap.bytes())).or_default();
                let repeats =
                    options.drop_duplicates && alike.iter().any(|other| other.draw(document) == bitmap);
                alike.extend((!repeats).then_some(sprite));
                !repeats
            });
        }
        let size =
            |sprite: &Sprite| Some(sprite.orientation.size(document.tilesets.tile(sprite.tile)?.size()));
        let tile = sprites.iter().flatten().filter_map(size).fold(Size::square(1), Size::max);
        let mut sheet =
            Self { document, sprites, tile, columns: 1, options: options.clone(), backdrop: None };
        sheet.columns =
            options.columns.unwrap_or_else(|| sheet.widened(USUAL_COLUMNS).min(sheet.count())).max(1);
        sheet
    }

    fn count(&self) -> u32 {
        self.sprites.len() as u32
    }

    fn widened(&self, columns: u32) -> u32 {
        let Size { width, height } = self.tile;
        if u64::from(self.count().div_ceil(columns)) * u64::from(height) <= USUAL_HEIGHT {
            return columns;
        }
        ((f64::from(self.count()) * f64::from(height) / f64::from(width)).sqrt().ceil() as u32).max(columns)
    }

    /// The sprites in reading order.
    pub fn sprites(&self) -> &[Option<Sprite>] {
        &self.sprites
    }

    /// The columns and rows.
    pub fn grid(&self) -> Size {
        Size::new(self.columns, self.count().div_ceil(self.columns).max(1))
    }

    /// The pixels of one place, without its extrusion.
    pub fn tile_size(&self) -> Size {
        let Size { width, height } = self.options.minimap.map_or(self.tile, Size::square);
        Size::new(width.saturating_mul(self.options.scale), height.saturating_mul(self.options.scale))
            .max(Size::square(1))
    }

    /// The pixels of the place in a column and row, which may lie past the sheet's edge.
    pub fn rect(&self, place: Point) -> Rect {
        let start = i64::from(self.options.margin) + i64::from(self.options.extrude);
        let corner = |place: i32, step: u32| (start + i64::from(place) * i64::from(step)).min(1 << 30) as i32;
        let step = self.step();
        Rect::at(Point::new(corner(place.x, step.width), corner(place.y, step.height)), self.tile_size())
    }

    /// The columns and rows of whole places in a picture that is laid out like this sheet.
    pub fn grid_in(&self, picture: Size) -> Size {
        let (first, step) = (self.rect(Point::default()), self.step());
        let count =
            |length: u32, end: i32, step: u32| length.checked_sub(end as u32).map_or(0, |it| it / step + 1);
        Size::new(
            count(picture.width, first.right(), step.width),
            count(picture.height, first.bottom(), step.height),
        )
    }

    fn size_of(&self, grid: Size) -> Size {
        let SheetOptions { margin, spacing, extrude, .. } = self.options;
        let length = |count: u32, tile: u32| {
            let places = count.saturating_mul(tile.saturating_add(extrude.saturating_mul(2)));
            places
                .saturating_add((count - 1).saturating_mul(spacing))
                .saturating_add(margin.saturating_mul(2))
        };
        Size::new(length(grid.width, self.tile_size().width), length(grid.height, self.tile_size().height))
    }

    /// Draws what lies under the tiles. `places` are those that `area` touches.
    fn ground(&self, area: Rect, places: Rect) -> Bitmap {
        let Some(backdrop) = &self.backdrop else {
            return Bitmap::filled(area.size(), self.options.background.map(Rgb::opaque).unwrap_or_default());
        };
        let (mut ground, blank) = (backdrop.image.read(area).unwrap_or_default(), Bitmap::new(self.tile));
        backdrop.key.into_iter().for_each(|key| ground.apply_key(key));
        ground.pixels_mut().iter_mut().for_each(|pixel| *pixel = without_hidden_colour(*pixel));
        let grid = backdrop.grid.max(self.grid());
        for place in places.intersection(grid.rect()).into_iter().flat_map(Rect::points) {
            ground.paste(&blank, backdrop.cut.rect(place, self.tile).origin() - area.origin());
        }
        ground
    }

    /// The distance from one place to the next.
    fn step(&self) -> Size {
        let extra = self.options.extrude.saturating_mul(2).saturating_add(self.options.spacing);
        // No picture is longer than this, so a longer step is never taken.
        let step = |side: u32| side.saturating_add(extra).min(limits::EXPORT_PIXELS as u32);
        Size::new(step(self.tile_size().width), step(self.tile_size().height))
    }

    fn draw_tile(&self, sprite: Sprite) -> Bitmap {
        let mut bitmap = sprite.draw(self.document);
        if bitmap.size() != self.tile {
            bitmap = bitmap.crop(self.tile.rect());
        }
        if let Some(side) = self.options.minimap {
            bitmap = reduce(&bitmap, Size::square(side));
        }
        bitmap
    }

    /// Scales a tile and extrudes its edges. `area` is the part to draw, counted from the tile's corner.
    fn enlarge(&self, tile: &Bitmap, area: Rect) -> Bitmap {
        let (size, scale) = (self.tile_size(), self.options.scale.max(1) as i32);
        Bitmap::from_fn(area.size(), |at| {
            let x = (area.x + at.x).clamp(0, size.width as i32 - 1);
            tile.get(Point::new(x / scale, (area.y + at.y).clamp(0, size.height as i32 - 1) / scale))
        })
    }

    fn draw(&self, area: Rect) -> Bitmap {
        let SheetOptions { margin, extrude, background, scale, .. } = self.options;
        let (across, down, start) =
            (self.step().width as i32, self.step().height as i32, (margin + extrude) as i32);
        let place = |x: i32, y: i32| Point::new((x - margin as i32) / across, (y - margin as i32) / down);
        let places = Rect::spanning(place(area.x, area.y), place(area.right() - 1, area.bottom() - 1));
        let (mut target, mut copies) = (self.ground(area, places), Vec::new());
        for place in places.intersection(self.grid().rect()).into_iter().flat_map(Rect::points) {
            let index = place.y as usize * self.columns as usize + place.x as usize;
            let Some(&Some(sprite)) = self.sprites.get(index) else { continue };
            let mut at = Point::new(start + place.x * across - area.x, start + place.y * down - area.y);
            let whole = Rect::at(at, self.tile);
            if self.options.keeps_pixels()
                && area.size().rect().intersection(whole) == Some(whole)
                && let Some((image, rect)) = sprite.source(self.document)
                && rect.size() == self.tile
            {
                copies.push((image, rect, at));
                continue;
            }
            let mut tile = self.draw_tile(sprite);
            if scale > 1 || extrude > 0 {
                let whole = Rect::at(at, self.tile_size()).grown(extrude);
                let Some(part) = whole.intersection(area.size().rect()) else { continue };
                tile = self.enlarge(&tile, Rect { x: part.x - at.x, y: part.y - at.y, ..part });
                at = part.origin();
            }
            if background.is_some() { draw_over(&mut target, &tile, at) } else { target.paste(&tile, at) }
        }
        copies.chunk_by(|a, b| a.2.y == b.2.y).for_each(|row| copy_row(row, &mut target));
        target
    }
}

/// The tiles with the gaps that their set's runs leave, if there are as many as in that set. Their order may be
/// that of an earlier download.
fn in_runs(set: &Tileset, tiles: &[Option<TileId>], options: &SheetOptions) -> Option<Vec<Option<TileId>>> {
    let keeps_layout = options.columns.is_none() && !options.drop_empty && !options.drop_duplicates;
    (!set.runs.is_empty() && keeps_layout && tiles.len() == set.tiles.len())
        .then(|| set.arrangement().positions().map(|position| tiles[position?]).collect())
}

/// Copies equally high rectangles line by line across them all, which reads a source sheet in memory order.
fn copy_row(row: &[(&Bitmap, Rect, Point)], target: &mut Bitmap) {
    let (_, Rect { height, .. }, Point { y: top, .. }) = row[0];
    for y in 0..height {
        let line = target.row_mut(top as u32 + y);
        for &(image, rect, at) in row {
            let from = &image.row(rect.y as u32 + y)[rect.x as usize..][..rect.width as usize];
            line[at.x as usize..]
                .iter_mut()
                .zip(from)
                .for_each(|(to, from)| *to = without_hidden_colour(*from));
        }
    }
}

impl Raster for Sheet<'_> {
    fn size(&self) -> Size {
        let Some(backdrop) = &self.backdrop else { return self.size_of(self.grid()) };
        // The image's own right and bottom borders stay, whatever rows were added or removed.
        let rows = i64::from(self.grid().height) - i64::from(backdrop.grid.height);
        let height = i64::from(backdrop.size.height) + rows * i64::from(self.step().height);
        Size::new(backdrop.size.width, height.try_into().unwrap_or(u32::MAX))
    }

    fn row_step(&self) -> u32 {
        self.step().height
    }

    fn painter(&self) -> Painter<'_> {
        Box::new(|area| self.draw(area))
    }
}
