//! A picture as a grid of a few distinct pieces. A map has far fewer different cells than cells, so each is
//! drawn, and looked at for its colours, only once.

use retile_model::{Bitmap, Point, Rect, Size};
use rustc_hash::FxHashMap;
use std::hash::Hash;

/// The most pixels of all the pieces together. A picture that needs more is drawn strip by strip.
const MOST_PIXELS: u64 = 6 << 20;

pub struct Mosaic {
    /// The size of every piece.
    pub(crate) cell: Size,
    pub(crate) columns: u32,
    /// For each cell in reading order, a position in `pieces`.
    pub(crate) places: Vec<u32>,
    /// For each piece, an area of the picture that shows it.
    pub(crate) pieces: Vec<Rect>,
}

impl Mosaic {
    /// Cells with the same key show the same pixels, and a cell without one is like no other. Gives `None` unless the
    /// cells repeat enough to gain by it.
    pub fn of_keys<Key: Hash + Eq>(
        cell: Size,
        cells: Size,
        mut key: impl FnMut(Point) -> Option<Key>,
    ) -> Option<Self> {
        let (mut known, mut pieces, mut places) = (FxHashMap::default(), Vec::new(), Vec::new());
        for at in cells.rect().points() {
            let next = pieces.len() as u32;
            let piece = key(at).map_or(next, |key| *known.entry(key).or_insert(next));
            places.push(piece);
            pieces.extend((piece == next).then(|| cell.cell(at)));
            if pieces.len() > Self::most_pieces(cell, cells) {
                return None;
            }
        }
        Some(Self { cell, columns: cells.width, places, pieces })
    }

    pub(crate) fn most_pieces(cell: Size, cells: Size) -> usize {
        (MOST_PIXELS / cell.area()).min(cells.area() * 3 / 4) as usize
    }

    pub fn cell(&self) -> Size {
        self.cell
    }

    /// The number of the piece in a cell. `None` below the last row.
    pub fn piece_at(&self, at: Point) -> Option<u32> {
        self.places.get(at.y as usize * self.columns as usize + at.x as usize).copied()
    }

    /// The mosaic of an area of the picture, counted from that area's corner. Its pieces may lie outside the area.
    /// Gives `None` unless the area is made of whole cells.
    pub fn part(&self, area: Rect) -> Option<Self> {
        let Size { width, height } = self.cell;
        let size = Size::new(area.width / width, area.height / height);
        let cells = Rect::at(Point::new(area.x / width as i32, area.y / height as i32), size);
        if Rect::at(
            self.cell.cell(cells.origin()).origin(),
            Size::new(size.width * width, size.height * height),
        ) != area
        {
            return None;
        }
        let (mut positions, mut pieces, mut places) = (FxHashMap::default(), Vec::new(), Vec::new());
        for at in cells.points() {
            let piece = self.piece_at(at)?;
            places.push(*positions.entry(piece).or_insert_with(|| {
                pieces.push(self.pieces[piece as usize].moved(Point::default() - area.origin()));
                pieces.len() as u32 - 1
            }));
        }
        Some(Self { cell: self.cell, columns: size.width, places, pieces })
    }

    /// Appends a row of the picture. `pieces` has the pixels or palette indices of each piece.
    #[inline]
    pub(crate) fn add_row<T: Copy>(&self, y: u32, pieces: &[impl AsRef<[T]>], target: &mut Vec<T>) {
        let (width, columns) = (self.cell.width as usize, self.columns as usize);
        let (row, start) = ((y / self.cell.height) as usize, (y % self.cell.height) as usize * width);
        for run in self.places[row * columns..][..columns].chunk_by(u32::eq) {
            let (first, length) = (target.len(), run.len() * width);
            target.extend_from_slice(&pieces[run[0] as usize].as_ref()[start..][..width]);
            // A run grows by doubling, since in WebAssembly each copy is a call to the browser.
            while let done = target.len() - first
                && done < length
            {
                target.extend_from_within(first..first + done.min(length - done));
            }
        }
    }

    /// Whether two strips of the picture's whole width are made of the same rows of the same pieces.
    pub(crate) fn are_alike(&self, one: Rect, other: Rect) -> bool {
        let (height, columns) = (self.cell.height, self.columns as usize);
        let made_of = |strip: Rect| {
            let (first, end) = (strip.y as u32 / height, (strip.bottom() as u32).div_ceil(height));
            (
                strip.y as u32 % height,
                strip.height,
                &self.places[first as usize * columns..end as usize * columns],
            )
        };
        made_of(one) == made_of(other)
    }

    /// Draws a strip of the picture's whole width.
    pub(crate) fn draw(&self, strip: Rect, pieces: &[Bitmap]) -> Bitmap {
        let pieces = Vec::from_iter(pieces.iter().map(Bitmap::pixels));
        let mut pixels = Vec::with_capacity(strip.size().area() as usize);
        (strip.y..strip.bottom()).for_each(|y| self.add_row(y as u32, &pieces, &mut pixels));
        Bitmap::from_pixels(strip.size(), pixels).unwrap_or_default()
    }
}
