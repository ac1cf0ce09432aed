//! The layouts in which artists draw a terrain's pieces, and how selected tiles fill them.

use super::{Selection, mark_place};
use crate::Refusal;
use retile_formats::counted;
use retile_model::autotile::Style;
use retile_model::terrain::{Marks, Piece, TerrainKind, marks_of};
use retile_model::{Bitmap, Document, Point, Position, Rgba, Size, TRANSPARENT, TileId};
use retile_render::{Sprite, scaled};

const LAND: Rgba = [62, 190, 140, 255];
const AROUND: Rgba = [128, 128, 128, 70];
/// The longest side of a tile in a preview, in pixels.
const PREVIEW_SIDE: u32 = 48;

/// A way in which artists lay out the pieces of one terrain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BlockLayout {
    pub name: &'static str,
    pub size: Size,
    pub(super) kind: TerrainKind,
    /// In reading order, a bit for each neighbour of the same terrain, clockwise from the top. Empty for
    /// RPG Maker's order of shapes.
    pieces: &'static [u8],
}

/// No piece has a corner without the edges beside it, so this stands for a place with none.
const GAP: u8 = 2;

impl BlockLayout {
    #[rustfmt::skip]
    pub const ALL: [Self; 5] = [
        Self { name: "3×3", size: Size::square(3), kind: TerrainKind::Edges, pieces: &[20, 84, 80, 21, 85, 81, 5, 69, 65] },
        Self { name: "16 tiles, 4×4", size: Size::square(4), kind: TerrainKind::Edges, pieces: &[
            20, 84, 80, 16, 21, 85, 81, 17, 5, 69, 65, 1, 4, 68, 64, 0,
        ] },
        Self { name: "47 tiles, 8×6", size: Size::new(8, 6), kind: TerrainKind::Mixed, pieces: &[] },
        Self { name: "47 tiles, 7×7", size: Size::square(7), kind: TerrainKind::Mixed, pieces: &[
            0, 4, 92, 124, 116, 80, GAP, 16, 20, 87, 223, 241, 21, 64, 29, 117, 85, 71, 221, 125, 112,
            31, 253, 113, 28, 127, 247, 209, 23, 199, 213, 95, 255, 245, 81, 5, 84, 93, 119, 215, 193, 17,
            GAP, 1, 7, 197, 69, 68, 65,
        ] },
        Self { name: "47 tiles, 12×4", size: Size::new(12, 4), kind: TerrainKind::Mixed, pieces: &[
            16, 20, 84, 80, 213, 92, 116, 87, 28, 125, 124, 112,
            17, 21, 85, 81, 29, 127, 253, 113, 31, 119, GAP, 245,
            1, 5, 69, 65, 23, 223, 247, 209, 95, 255, 221, 241,
            0, 4, 68, 64, 117, 71, 197, 93, 7, 199, 215, 193,
        ] },
    ];

    fn marks(self, place: usize) -> Option<Marks> {
        match self.pieces.get(place) {
            Some(&GAP) => None,
            Some(bits) => Some(std::array::from_fn(|at| bits >> at & 1)),
            None => (place < 47).then(|| marks_of(Style::Floor, place as u8)),
        }
    }

    /// The places that hold a piece, counted in reading order.
    fn places(self) -> impl Iterator<Item = usize> {
        (0..self.size.area() as usize).filter(move |&place| self.marks(place).is_some())
    }

    /// The selected tile for each place. Tiles that lie in a block of the layout's size keep their places in it. Any
    /// others fill it in reading order, if there are as many as it has pieces or places.
    fn filled(
        self,
        document: &Document,
        selection: &Selection,
        columns: u32,
    ) -> Result<Vec<Option<TileId>>, Refusal> {
        let (block, width) = selection.block(document, columns);
        let (area, needed) = (self.size.area() as usize, self.places().count());
        if (width, block.len()) == (self.size.width, area) {
            return Ok(block);
        }
        let tiles = Vec::from_iter(block.into_iter().filter(Option::is_some));
        if tiles.len() == area {
            return Ok(tiles);
        } else if tiles.len() != needed {
            let (count, verb) = (counted(tiles.len(), "tile"), if tiles.len() == 1 { "is" } else { "are" });
            return Err(format!("this layout needs {needed} tiles, and {count} {verb} selected").into());
        }
        let mut filled = vec![None; area];
        self.places().zip(tiles).for_each(|(place, tile)| filled[place] = tile);
        Ok(filled)
    }

    /// The pieces that the selected tiles make, as they lie in a sheet of so many columns.
    pub fn pieces(
        self,
        document: &Document,
        selection: &Selection,
        columns: u32,
    ) -> Result<Vec<Piece>, Refusal> {
        let tiles = self.filled(document, selection, columns)?.into_iter().enumerate();
        Ok(tiles.filter_map(|(place, tile)| Some(Piece::new(tile?, self.marks(place)?))).collect())
    }

    /// The position in [`BlockLayout::ALL`] of the layout that suits the selected tiles best, if any does.
    pub fn guess(document: &Document, selection: &Selection, columns: u32) -> Option<usize> {
        let width = selection.block(document, columns).1;
        let fitting =
            (0..Self::ALL.len()).filter(|&at| Self::ALL[at].filled(document, selection, columns).is_ok());
        fitting.min_by_key(|&at| Self::ALL[at].size.width != width)
    }

    /// Lays out a picture of `tile` pixels for each place that has one, a pixel apart.
    fn sheet(self, tile: Size, picture: &dyn Fn(usize) -> Option<Bitmap>) -> Bitmap {
        let step = Size::new(tile.width + 1, tile.height + 1);
        let mut sheet =
            Bitmap::new(Size::new(self.size.width * step.width - 1, self.size.height * step.height - 1));
        for (place, at) in self.size.rect().points().enumerate() {
            picture(place).iter().for_each(|picture| sheet.paste(picture, step.cell(at).origin()));
        }
        sheet
    }

    /// What the terrain covers of each piece, which is `side` pixels square.
    pub fn picture(self, side: u32) -> Bitmap {
        let piece = |mut marks: Marks| {
            if self.kind == TerrainKind::Edges {
                (0..4).for_each(|at| marks[2 * at + 1] = marks[2 * at] & marks[(2 * at + 2) % 8]);
            }
            marks_picture(marks, true, side)
        };
        self.sheet(Size::square(side), &|place| self.marks(place).map(piece))
    }

    /// The selected tiles in the places that they would take.
    pub fn preview(self, document: &Document, selection: &Selection, columns: u32) -> Option<Bitmap> {
        let tiles = self.filled(document, selection, columns).ok()?;
        let own = document.tilesets.tile(*tiles.iter().flatten().next()?)?.size().max(Size::square(1));
        let shrink = own.width.max(own.height).div_ceil(PREVIEW_SIDE);
        let size = Size::new(own.width.div_ceil(shrink), own.height.div_ceil(shrink));
        let picture = |place: usize| {
            let picture = self.marks(place).and(tiles[place]).map(|tile| Sprite::of(tile).draw(document))?;
            (picture.size().area() > 0).then(|| scaled(&picture, size))
        };
        Some(self.sheet(size, &picture))
    }
}

/// A tile whose marked edges and corners are coloured, as is its middle if `has_middle`.
fn marks_picture(marks: Marks, has_middle: bool, side: u32) -> Bitmap {
    let rim = side.div_ceil(4) as i32;
    let third = |at: i32| i32::from(at >= rim) + i32::from(at >= side as i32 - rim);
    let place = |mark: usize| (mark_place(mark).times(Position::new(3.0, 3.0)) - Position::HALF).rounded();
    Bitmap::from_fn(Size::square(side), |at| {
        let mark = (0..8).find(|&mark| place(mark) == Point::new(third(at.x), third(at.y)));
        if mark.map_or(has_middle, |mark| marks[mark] > 0) { LAND } else { AROUND }
    })
}

/// A tile with every mark that a kind of terrain has.
pub fn kind_picture(kind: TerrainKind, side: u32) -> Bitmap {
    let mut picture = marks_picture(kind.counted([1; 8]), false, side);
    let rim = side.div_ceil(4) as i32;
    let is_joint = |at: i32| at == rim || at == side as i32 - rim - 1;
    let joints = picture.size().rect().points().filter(|at| is_joint(at.x) || is_joint(at.y));
    joints.for_each(|at| picture.set(at, TRANSPARENT));
    picture
}
