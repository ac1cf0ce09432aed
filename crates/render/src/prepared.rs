//! Sprites and pictures made ready for drawing: cut out, scaled and coloured.

use crate::blend::{Coverage, Mix};
use crate::list::Art;
use crate::{MapPicture, Sprite, colouring, shadow};
use retile_model::{Bitmap, Document, Drawing, Point, Position, Rect, Rgba, Size, Tileset};

/// A sprite is not enlarged to more pixels than this ahead of time, but piece by piece as it is drawn.
const LARGEST_PREPARED: u64 = 1 << 20;

/// All that decides the pixels, given the map and the scale. The colour multiplies them.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Key {
    Cell(Sprite, Rgba),
    Shadow(u8),
    /// The number counts the lowest rows that are sunk in a bush.
    Item(Art, Rgba, u32),
}

pub(crate) struct Prepared {
    pub bitmap: Bitmap,
    /// The size drawn in a cell: the bitmap's size, unless it is enlarged past [`LARGEST_PREPARED`].
    pub size: Size,
    /// The offset from the cell's corner to the sprite's.
    pub offset: Point,
    pub coverage: Coverage,
    /// Whether its tile has other frames.
    pub plays: bool,
}

impl Prepared {
    pub fn new(picture: &MapPicture, key: Key) -> Self {
        let document = picture.document;
        let (mut bitmap, colour, sprite) = match key {
            Key::Shadow(bits) => (shadow(bits, picture.map.tile_size), [255; 4], None),
            Key::Cell(sprite, colour) => (sprite.draw(document), colour, Some(sprite)),
            Key::Item(art, colour, sunk) => {
                let mut bitmap = draw_art(document, picture.map.tile_size, art);
                colouring::fade_lowest_rows(&mut bitmap, sunk);
                (bitmap, colour, if let Art::Tile(sprite) = art { Some(sprite) } else { None })
            }
        };
        let own = bitmap.size();
        let (size, offset) = match key {
            Key::Cell(sprite, _) => place_in_picture(picture, sprite, own),
            Key::Shadow(_) => (picture.cell, Point::default()),
            // Items are enlarged as they are drawn, which also turns and stretches them.
            Key::Item(..) => {
                let scaled = picture.scaled(own.rect());
                (Size::new(scaled.width.min(own.width), scaled.height.min(own.height)), Point::default())
            }
        };
        if size != own && size.area() <= own.area().max(LARGEST_PREPARED) {
            bitmap = crate::scaled(&bitmap, size);
        }
        colouring::multiply(&mut bitmap, colour);
        let plays = sprite.and_then(|it| document.tilesets.tile(it.tile)).is_some_and(|tile| tile.plays());
        Self { coverage: Coverage::of(&bitmap), bitmap, size, offset, plays }
    }

    /// Draws the sprite for the cell whose corner is at `cell`.
    #[inline]
    pub fn draw(&self, target: &mut Bitmap, cell: Point, mix: Mix) {
        let (own, at) = (self.bitmap.size(), cell.offset(self.offset.x, self.offset.y));
        if self.size == own {
            return self.put(target, &self.bitmap, at, mix);
        }
        let Some(part) = Rect::at(at, self.size).intersection(target.size().rect()) else { return };
        let source = |at: i32, own: u32, size: u32| (i64::from(at) * i64::from(own) / i64::from(size)) as i32;
        let enlarged = Bitmap::from_fn(part.size(), |pixel| {
            let x = source(part.x - at.x + pixel.x, own.width, self.size.width);
            self.bitmap.get(Point::new(x, source(part.y - at.y + pixel.y, own.height, self.size.height)))
        });
        self.put(target, &enlarged, part.origin(), mix);
    }

    /// Draws the sprite's pixels, or an enlarged part of them.
    #[inline]
    pub fn put(&self, target: &mut Bitmap, pixels: &Bitmap, at: Point, mix: Mix) {
        if mix == Mix::NORMAL { self.coverage.draw(target, pixels, at) } else { mix.draw(target, pixels, at) }
    }
}

/// `cell` is the size of a marker.
pub(crate) fn draw_art(document: &Document, cell: Size, art: Art) -> Bitmap {
    match art {
        Art::Tile(sprite) => sprite.draw(document),
        Art::Marker => marker(cell),
        Art::Picture { picture, key, hue } => {
            let mut bitmap = document.read(picture).unwrap_or_default();
            key.into_iter().for_each(|key| bitmap.apply_key(key));
            colouring::turn_hue(&mut bitmap, hue);
            bitmap
        }
    }
}

pub(crate) fn place_in_picture(picture: &MapPicture, sprite: Sprite, own: Size) -> (Size, Point) {
    let set = picture.document.tilesets.locate(sprite.tile).filter(|_| !picture.list.is_bare_grid);
    let sizes = (own, picture.scaled(own.rect()).size());
    place_in_cell(set.map(|(set, _)| set), picture.map.drawing, picture.cell, sizes, picture.scale())
}

/// The size that a tile is drawn at, and its place in its cell. `cell` and `scaled` are at the picture's scale.
pub(crate) fn place_in_cell(
    set: Option<&Tileset>,
    drawing: Drawing,
    cell: Size,
    (own, scaled): (Size, Size),
    scale: Position,
) -> (Size, Point) {
    if matches!(drawing, Drawing::Stretched | Drawing::Maker) {
        return (cell, Point::default());
    }
    let offset = Position::from(set.map_or(Point::default(), |set| set.offset));
    let Some(set) = set.filter(|set| set.fills_cell && own.area() > 0) else {
        let size = Size::new(scaled.width.min(1 << 30), scaled.height.min(1 << 30));
        let lift = if drawing == Drawing::BottomLeft { size.height as i32 - cell.height as i32 } else { 0 };
        return (size, offset.times(scale).rounded().offset(0, -lift));
    };
    let (own, room) = (Position::from(own), Position::from(cell));
    let (across, down) = (room.x() / own.x(), room.y() / own.y());
    let (across, down) = if set.keeps_aspect { (across.min(down), across.min(down)) } else { (across, down) };
    let (scale, half) = (Position::new(across, down), Position::HALF);
    let size = own.times(scale).rounded();
    let offset = offset.times(scale) + (room - size.into()).times(half);
    (Size::new(size.x as u32, size.y as u32).max(Size::square(1)), offset.rounded())
}

/// A head and shoulders in the colours of a missing tile, which leave the ground around them in view.
fn marker(size: Size) -> Bitmap {
    let (width, height) = (f64::from(size.width), f64::from(size.height));
    Bitmap::from_fn(size, |at| {
        let (x, y) = ((f64::from(at.x) + 0.5) / width - 0.5, (f64::from(at.y) + 0.5) / height);
        let shoulders = (x.hypot(y - 0.9) - 0.36).max(y - 0.94);
        match shoulders.min(x.hypot(y - 0.32) - 0.22) {
            ..-0.06 => [74, 52, 84, 255],
            ..0.0 => [214, 92, 160, 255],
            _ => [0; 4],
        }
    })
}
