//! A picture at its size before it was enlarged, and the grid in it.

use super::{MapPicture, TraceFault};
use retile_model::{Bitmap, Point, Rect, Size, limits, pace};
use retile_render::recovery::{Enlargement, busiest, map_grid};
use std::borrow::Cow;

/// The side of the part of a picture that is kept as a sample of its grid.
const SAMPLE: u32 = 320;
const GRID_COLOUR: [u8; 4] = [0xff, 0x3d, 0x9a, 0xff];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Measures {
    pub enlargement: u32,
    /// The picture's size before it was enlarged.
    pub pixels: Size,
    pub tile: Size,
    /// The corner of the first whole cell.
    pub offset: Point,
}

impl Measures {
    /// Where the picture's corner lies on its map. The cells that its edges cut off are on the map too.
    pub fn corner(self) -> Point {
        Point::new(
            (-self.offset.x).rem_euclid(self.tile.width as i32),
            (-self.offset.y).rem_euclid(self.tile.height as i32),
        )
    }

    /// The columns and rows of the map.
    pub fn cells(self) -> Size {
        let area = Rect::at(self.corner(), self.pixels);
        Size::new(
            (area.right() as u32).div_ceil(self.tile.width),
            (area.bottom() as u32).div_ceil(self.tile.height),
        )
    }

    /// A cell's pixels in the picture.
    pub(super) fn rect(self, cell: Point) -> Rect {
        self.tile.cell(cell).moved(Point::default() - self.corner())
    }

    /// The busiest part of the picture at twice its size, with the grid on it.
    pub(super) fn sample(self, picture: &Bitmap) -> Bitmap {
        let (area, Size { width, height }) = (busiest(picture, SAMPLE), self.tile);
        Bitmap::from_fn(Size::new(2 * area.width, 2 * area.height), |at| {
            let pixel = area.origin().offset(at.x / 2, at.y / 2);
            let on_map = pixel + self.corner();
            let is_line = |at: i32, on_map: i32, side: u32| at % 2 == 0 && on_map % side as i32 == 0;
            if is_line(at.x, on_map.x, width) || is_line(at.y, on_map.y, height) {
                GRID_COLOUR
            } else {
                picture.get(pixel)
            }
        })
    }
}

/// Guesses what the user has not stated, and takes the enlargement back.
pub(super) async fn measure(
    picture: &MapPicture,
    tile: Option<Size>,
    tolerance: u8,
) -> Result<(Measures, Cow<'_, Bitmap>), TraceFault> {
    let bitmap = picture.image.bitmap().ok_or(TraceFault::Missing)?;
    tile.map_or(Ok(()), limits::check_tile)?;
    if bitmap.is_deferred() {
        bitmap.pixels();
        pace::pause(0, 1).await;
    }
    if bitmap.is_blank() {
        return Err(TraceFault::Blank);
    }
    let mut stated = picture.enlargement;
    loop {
        let enlargement = Enlargement::of(bitmap, stated, tolerance > 0).await;
        let small = if enlargement.factor == 1 {
            Cow::Borrowed(bitmap)
        } else {
            Cow::Owned(enlargement.undo(bitmap).await)
        };
        let grid = match tile.zip(picture.offset) {
            None => map_grid(&small, tile, tolerance).await,
            stated => stated,
        };
        if let Some((tile, offset)) = grid {
            let Point { x, y } = picture.offset.unwrap_or(offset);
            let offset = Point::new(x.rem_euclid(tile.width as i32), y.rem_euclid(tile.height as i32));
            let measures = Measures { enlargement: enlargement.factor, pixels: small.size(), tile, offset };
            limits::check_map(measures.cells(), 1)?;
            return Ok((measures, small));
        }
        // Small tiles of one colour each look like enlarged pixels.
        if enlargement.factor == 1 || stated.replace(1).is_some() {
            return Err(TraceFault::NoRepeats);
        }
    }
}
