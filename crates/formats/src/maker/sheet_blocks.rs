//! Sorts the tiles of a tileset that has no slots into what the sheets of MV and MZ hold: floors, waterfalls, and pages of
//! plain tiles.

use super::numbered::chipset::{self, terrain_block, waterfall_numbers};
use super::numbered::{number_of, whole_frames};
use super::sets::slot_of;
use super::sheet_pages::{HALF, Page};
use retile_model::autotile::Style;
use retile_model::terrain::{TerrainSet, marks_of};
use retile_model::{Numbering, Point, Rect, TileId, Tileset};
use retile_render::Sprite;
use std::collections::BTreeSet;

/// A floor's icon, its inner corners, and its four outer corners in reading order.
pub(super) type Floor = [Sprite; 6];
/// The frames of one of a chipset's three animated tiles.
pub(super) type Waterfall = Vec<Sprite>;

pub(super) struct Blocks {
    pub floors: Vec<Floor>,
    pub waterfalls: Vec<Waterfall>,
    pub pages: Vec<Page<Sprite>>,
}

fn floor_of(terrains: &TerrainSet) -> Option<Floor> {
    let shape = |shape: u8| {
        terrains
            .pieces
            .iter()
            .find(|piece| piece.marks == marks_of(Style::Floor, shape))
            .map(|piece| piece.tile)
    };
    let (icon, inner) = (terrains.icon.or(shape(46))?, shape(15).or(shape(0))?);
    Some([icon, inner, shape(34)?, shape(36)?, shape(40)?, shape(38)?].map(Sprite::of))
}

/// The floor in a block of 3×4 tiles, as XP and 2000 have them.
fn floor_at(page: &Page<Sprite>, corner: Point) -> Option<Floor> {
    let block = page.part(Rect::new(corner.x, corner.y, 3, 4)).tiles;
    Some([block[0]?, block[2]?, block[3]?, block[5]?, block[9]?, block[11]?])
}

impl Blocks {
    pub fn of(set: &Tileset) -> Self {
        let (mut floors, mut in_floors) = (Vec::new(), BTreeSet::<TileId>::new());
        for terrains in set.terrains.iter() {
            let Some(floor) = floor_of(terrains) else { continue };
            floors.push(floor);
            if terrains.by_cell {
                in_floors.extend(
                    terrains.pieces.iter().map(|piece| piece.tile).chain(terrains.friends.iter().copied()),
                );
            }
        }
        let plain = |tile| Some(Sprite::icon(tile)).filter(|_| !in_floors.contains(&tile.id));
        let page = match set.maker {
            Some(_) => Page {
                columns: HALF,
                tiles: set.tiles.iter().filter(|it| slot_of(it).is_none()).map(plain).collect(),
            },
            None => {
                let tiles = set.arrangement().positions().map(|at| plain(&set.tiles[at?])).collect();
                Page { columns: set.columns.unwrap_or(HALF), tiles }
            }
        };
        let mut blocks = Self { floors, waterfalls: Vec::new(), pages: Vec::new() };
        let grid = set
            .cut
            .map(|_| (page.columns, page.tiles.len() as u32 / page.columns.max(1), set.tile_size.width));
        match grid {
            Some((30, 16, chipset::SIDE)) => blocks.add_loose_chipset(&page),
            Some((columns, 4, 32)) if columns % 3 == 0 => {
                let frames = (0..columns as i32).step_by(3);
                blocks.floors.extend(frames.filter_map(|x| floor_at(&page, Point::new(x, 0))));
                blocks.pages.push(page);
            }
            _ => blocks.pages.push(page),
        }
        if set.numbering == Some(Numbering::Chipset) {
            blocks.add_waterfalls(set);
        }
        blocks
    }

    /// A chipset is five pages of six columns. The last three have the plain tiles, and so come first.
    fn add_loose_chipset(&mut self, whole: &Page<Sprite>) {
        self.floors.extend((0..12).filter_map(|index| floor_at(whole, terrain_block(index))));
        self.pages.extend([12, 18, 24, 0, 6].map(|column| whole.part(Rect::new(column, 0, 6, 16))));
        let side = chipset::SIDE as i32;
        let frame = |at: Rect| whole.part(Rect::new(at.x / side, at.y / side, 1, 1)).tiles[0];
        let frames =
            |number| whole_frames(Numbering::Chipset, number).into_iter().filter_map(frame).collect();
        self.waterfalls.extend(waterfall_numbers().map(frames));
    }

    /// Sheet A1 has room for three of the four frames, so all four also become plain tiles, as they lie in the chipset.
    fn add_waterfalls(&mut self, set: &Tileset) {
        let tile = |number: u16| set.tiles.iter().find(|tile| number_of(tile) == Some(number));
        for tile in waterfall_numbers().filter_map(tile) {
            let frames = 0..tile.pictures().count() as u32;
            self.waterfalls.push(frames.map(|frame| Sprite { frame, ..Sprite::of(tile.id) }).collect());
        }
        let rows = 0..self.waterfalls.iter().map(Vec::len).max().unwrap_or(0);
        let tiles = rows.flat_map(|row| self.waterfalls.iter().map(move |frames| frames.get(row).copied()));
        self.pages.push(Page { columns: self.waterfalls.len() as u32, tiles: tiles.collect() });
    }
}
