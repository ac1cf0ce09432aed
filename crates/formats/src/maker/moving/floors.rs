//! Terrains that have a tile for each shape, as XP's and 2000's do, made into blocks of 2×3 tiles.
//!
//! Such a terrain has more quarters than a block has room for. Each place in the block gets the quarter that the maps
//! show there most, and a shape becomes an autotile only if the block then gives its very picture.

use super::tiles::at_step;
use retile_model::autotile::Style;
use retile_model::terrain::{TerrainSet, marks_of};
use retile_model::{Bitmap, Document, Point, Rect, Size, Tile, TileId};
use retile_render::Sprite;

const SHAPES: u8 = 47;
/// The frames of a block of sheet A1.
pub(super) const FRAMES: u32 = 3;

/// A quarter in each frame, its weight, and the shapes that show it.
type Rival = (Vec<Bitmap>, u64, Vec<usize>);

pub(super) struct Floor<'a> {
    /// A tile for each shape, and last the palette's icon.
    pub shapes: Vec<&'a Tile>,
}

pub(super) struct Fitted {
    /// The block at each step of its animation.
    pub frames: Vec<Bitmap>,
    /// For each shape, whether the block gives its picture.
    pub is_exact: Vec<bool>,
}

impl<'a> Floor<'a> {
    pub fn of(document: &'a Document, terrains: &TerrainSet) -> Option<Self> {
        let tile = |id: TileId| document.tilesets.tile(id).filter(|tile| tile.autotile.is_none());
        let shape = |shape: u8| {
            let marks = marks_of(Style::Floor, shape);
            tile(terrains.pieces.iter().find(|piece| piece.marks == marks)?.tile)
        };
        let mut shapes: Vec<_> = (0..SHAPES).map(shape).collect::<Option<_>>()?;
        shapes.push(terrains.icon.and_then(tile).unwrap_or(shapes[usize::from(SHAPES) - 1]));
        let size = shapes[0].size();
        let can_be_quartered = size.width.is_multiple_of(2) && size.height.is_multiple_of(2);
        (can_be_quartered && shapes.iter().all(|tile| tile.size() == size)).then_some(Self { shapes })
    }

    pub fn moves(&self) -> bool {
        self.shapes[0].plays()
    }

    /// `uses` says how often the maps show a tile.
    pub fn fit(&self, document: &Document, frames: u32, uses: &dyn Fn(TileId) -> usize) -> Fitted {
        let size = self.shapes[0].size();
        let half = Size::new(size.width / 2, size.height / 2);
        // For each place in the block, the quarters that could lie there.
        let mut rivals: Vec<Vec<Rival>> = vec![Vec::new(); 24];
        for (shape, tile) in self.shapes.iter().enumerate() {
            let pictures =
                Vec::from_iter((0..frames).map(|step| at_step(document, Sprite::of(tile.id), step)));
            let open_sides = Style::Floor.edges(shape as u8).open.iter().filter(|&&open| open).count();
            // Where no map decides, the shapes of wide areas do.
            let weight = ((uses(tile.id) as u64) << 16) + (1 << (3 * (4 - open_sides)));
            let places = Style::Floor.quarters(shape as u8).into_iter().flatten();
            for (quarter, place) in Size::square(2).rect().points().zip(places) {
                let pixels = Vec::from_iter(pictures.iter().map(|picture| picture.crop(half.cell(quarter))));
                let rivals = &mut rivals[(place.y * 4 + place.x) as usize];
                match rivals.iter_mut().find(|rival| rival.0 == pixels) {
                    Some(rival) => {
                        rival.1 = rival.1.saturating_add(weight);
                        rival.2.push(shape);
                    }
                    None => rivals.push((pixels, weight, vec![shape])),
                }
            }
        }
        let block = Rect::new(0, 0, 4, 6);
        let mut frames = vec![Bitmap::new(Size::new(2 * size.width, 3 * size.height)); frames as usize];
        let mut matching = vec![0; self.shapes.len()];
        for (place, rivals) in block.points().zip(rivals) {
            let Some((pixels, _, shapes)) = rivals.into_iter().max_by_key(|rival| rival.1) else { continue };
            let corner: Point = half.cell(place).origin();
            frames.iter_mut().zip(&pixels).for_each(|(frame, quarter)| frame.paste(quarter, corner));
            shapes.into_iter().for_each(|shape| matching[shape] += 1);
        }
        Fitted { frames, is_exact: matching.into_iter().map(|quarters| quarters == 4).collect() }
    }
}
