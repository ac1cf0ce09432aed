//! The tilesets of XP and 2000. Their autotiles do not fit the model's blocks, so each shape becomes a tile of its own
//! and each autotile a terrain. A tile keeps the number that its game has for it.

pub(super) mod blocks;
pub(super) mod chipset;
mod cutter;
pub(super) mod stand_in;
pub(super) mod xp;

use super::sets::default_name;
use super::version::Version;
use crate::reading::{DropLimit, Reading};
use chipset::Waves;
pub(super) use cutter::Assembled;
use cutter::Cutter;
use retile_model::autotile::Style;
use retile_model::maker::{Flags, MakerTile};
use retile_model::terrain::{Piece, Terrain, TerrainSet, marks_of};
use retile_model::{
    Attributes, Bitmap, Document, ImageId, Numbering, Picture, Point, Rect, Remainder, Rgb, Size, Tile,
    TileId, Tileset, TilesetId, Wait,
};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// Roughly the bytes of memory that a tile takes, with its share of the pixels that are put together for it.
const TILE_WEIGHT: u64 = 2048;
pub(super) const USUAL_WAVES: Waves = Waves { go_back_and_forth: true, wait: Wait::fixed(400) };

pub(super) fn sheet_of(numbering: Numbering, number: u16) -> usize {
    if numbering == Numbering::Xp { xp::sheet_of(number) } else { 0 }
}

/// Where each frame of a tile lies in its sheet. A tile that is put together from quarters has no such place.
pub(super) fn whole_frames(numbering: Numbering, number: u16) -> Vec<Rect> {
    if numbering == Numbering::Xp { xp::whole_frames(number) } else { chipset::whole_frames(number) }
}

/// For a frame of an autotile's shape: its sheet, and each quarter's corner in the tile with its place in that sheet.
/// Returns `None` for other tiles, and while the sheet is missing.
pub(super) fn quarters_in_sheet(
    document: &Document,
    set: &Tileset,
    tile: &Tile,
    frame: usize,
) -> Option<(ImageId, Vec<(Point, Rect)>)> {
    quarters_of(document, set.numbering.zip(number_of(tile))?, &set.sheets, frame)
}

fn quarters_of(
    document: &Document,
    (numbering, number): (Numbering, u16),
    sheets: &[Option<ImageId>],
    frame: usize,
) -> Option<(ImageId, Vec<(Point, Rect)>)> {
    let sheet = (*sheets.get(sheet_of(numbering, number))?)?;
    let size = document.image(sheet)?.size()?;
    let half = if numbering == Numbering::Xp { xp::SIDE } else { chipset::SIDE } / 2;
    let pixels = |halves: Point| Point::new(halves.x * half as i32, halves.y * half as i32);
    let place = |quarter: Point| {
        let source = match numbering {
            Numbering::Xp => xp::source_of(number, size, frame as u32, quarter),
            Numbering::Chipset => chipset::source_of(number, *chipset::WAVE_FRAMES.get(frame)?, quarter),
        };
        Some((pixels(quarter), Rect::at(pixels(source?), Size::square(half))))
    };
    Some((sheet, Size::square(2).rect().points().map(place).collect::<Option<_>>()?))
}

/// A tileset as its game describes it.
pub(super) struct Description<'a> {
    pub version: Version,
    /// The file that defines the tileset.
    pub path: &'a str,
    pub number: u32,
    pub name: String,
    pub sheets: Vec<Option<ImageId>>,
    pub waves: Waves,
    /// Each autotile's name and the number of its shape 0.
    pub terrains: Vec<(String, u16)>,
    /// Gives the flags and the priority of the tile with a number.
    pub passage: &'a dyn Fn(u16) -> (Flags, u8),
}

/// The number that a tile of XP or 2000 has in its game.
pub(super) fn number_of(tile: &Tile) -> Option<u16> {
    tile.attributes.remainder.number?.try_into().ok()
}

pub(super) fn tiles_by_number(set: &Tileset) -> FxHashMap<u16, TileId> {
    set.tiles.iter().filter_map(|tile| Some((number_of(tile)?, tile.id))).collect()
}

impl Description<'_> {
    /// Adds the tiles among `numbers` that the tileset lacks, and first the tileset if it is not open.
    fn add_tiles(
        &self,
        reading: &mut Reading,
        assembled: &mut Assembled,
        numbers: Vec<u16>,
    ) -> Result<TilesetId, DropLimit> {
        let numbering = if self.version == Version::Xp { Numbering::Xp } else { Numbering::Chipset };
        let mut sets = reading.document.tilesets.iter();
        let known = sets.find(|set| set.path == self.path && set.remainder.number == Some(self.number));
        let (known, mut by_number) = known.map(|set| (set.id, tiles_by_number(set))).unzip();
        let by_number = by_number.get_or_insert_default();
        reading.spend(
            numbers.iter().filter(|number| !by_number.contains_key(number)).count() as u64 * TILE_WEIGHT,
        )?;
        let document = &mut reading.document;
        let id = known.unwrap_or_else(|| self.add_empty(document, numbering));
        let mut tiles = Vec::new();
        for number in numbers {
            if by_number.contains_key(&number) {
                continue;
            }

            let art = Cutter { document, assembled }.art(numbering, &self.sheets, number, self.waves);
            let Some(art) = art else { continue };
            let (flags, priority) = (self.passage)(number);
            let attributes = Arc::new(Attributes {
                maker: Some(MakerTile { flags, ..MakerTile::default() }),
                priority,
                remainder: Remainder { number: Some(number.into()), ..Remainder::default() },
                ..Attributes::default()
            });
            let tile = Tile { id: document.new_id(), art, autotile: None, attributes };
            by_number.insert(number, tile.id);
            tiles.push(tile);
        }
        if !tiles.is_empty()
            && let Some(set) = document.tilesets.find_mut(id)
        {
            set.tiles.append(&mut tiles);
        }
        if known.is_none() {
            let terrains = self.terrains.iter();
            let terrains = terrains.filter_map(|(name, first)| {
                terrain(document, name, (numbering, *first), &self.sheets, by_number)
            });
            let terrains = terrains.collect();
            if let Some(own) = document.terrains_mut(id) {
                *own = terrains;
            }
        }
        Ok(id)
    }

    fn add_empty(&self, document: &mut Document, numbering: Numbering) -> TilesetId {
        let name = if self.name.trim().is_empty() { default_name(self.number) } else { self.name.clone() };
        let (id, side) = (document.new_id(), self.version.tile_side().unwrap_or(xp::SIDE));
        document.tilesets.add(Tileset {
            path: self.path.to_owned(),
            format: self.version.format(),
            columns: Some(if numbering == Numbering::Xp { xp::COLUMNS.into() } else { 6 }),
            sheets: self.sheets.clone(),
            numbering: Some(numbering),
            remainder: Remainder { number: Some(self.number), ..Remainder::default() },
            ..Tileset::new(id, &name, Size::square(side))
        });
        id
    }
}

fn terrain(
    document: &Document,
    name: &str,
    (numbering, first): (Numbering, u16),
    sheets: &[Option<ImageId>],
    tiles: &FxHashMap<u16, TileId>,
) -> Option<TerrainSet> {
    let piece =
        |shape: u8| Some(Piece::new(*tiles.get(&(first + u16::from(shape)))?, marks_of(Style::Floor, shape)));
    let mut set = TerrainSet::default();
    (set.name, set.by_cell, set.pieces) = (name.to_owned(), true, (0..47).map(piece).collect::<Option<_>>()?);
    let is_water = numbering == Numbering::Chipset && first < chipset::FIRST_ANIMATED;
    let icon = first + if numbering == Numbering::Xp { 47 } else { 49 };
    set.icon = tiles.get(if is_water { &first } else { &icon }).copied();
    // All the waters of a chipset, and its waterfalls, run into each other.
    let friends = tiles.iter().filter(|&(&number, _)| {
        if is_water {
            number < chipset::FIRST_TERRAIN && !(first..first + 47).contains(&number)
        } else {
            number == icon
        }
    });
    set.friends = friends.map(|(_, tile)| *tile).collect();
    set.friends.sort();
    let middle = shape_from_sheet(document, (numbering, first), sheets)
        .unwrap_or_else(|| retile_render::Sprite::of(set.pieces[0].tile).draw(document));
    let average = retile_render::reduce(&middle, Size::square(1));
    set.terrains = vec![Terrain::new(name, Rgb::of(average.pixels()[0]))];
    set.terrains[0].icon = set.icon;
    Some(set)
}

/// Draws one shape of an autotile without putting all the others together.
fn shape_from_sheet(
    document: &Document,
    tile: (Numbering, u16),
    sheets: &[Option<ImageId>],
) -> Option<Bitmap> {
    let (sheet, quarters) = quarters_of(document, tile, sheets, 0)?;
    let mut shape = Bitmap::new(Size::square(2 * quarters.first()?.1.width));
    for (corner, place) in quarters {
        shape.paste(&document.image(sheet)?.read(place)?, corner);
    }
    Some(shape)
}

/// Cuts anew the tiles whose sheets came with this drop.
pub(super) fn cut_filled_in(reading: &mut Reading) {
    if !reading.filled_in.is_empty() {
        cut_anew(&mut reading.document, &|_, tile| {
            tile.pictures().all(|picture| reading.filled_in.contains(&picture.image))
        });
    }
}

/// Puts the shapes of autotiles together again, after their sheet got other pixels. Redrawn shapes are left alone.
pub fn reassemble(document: &mut Document, sheet: ImageId) {
    let images = document.images.clone();
    let is_cut = |picture: Picture| {
        images.get(&picture.image).and_then(|image| image.size()) != Some(picture.rect.size())
    };
    cut_anew(document, &|own, tile| own == Some(sheet) && tile.pictures().all(is_cut));
    document.drop_unused_images();
}

/// Cuts the tiles again that `is_due` accepts. It is given each tile with its sheet.
fn cut_anew(document: &mut Document, is_due: &dyn Fn(Option<ImageId>, &Tile) -> bool) {
    let (before, mut assembled) = (document.clone(), Assembled::new());
    for set in before.tilesets.iter() {
        let Some(numbering) = set.numbering else { continue };
        for tile in &set.tiles {
            let sheet = |number: u16| set.sheets.get(sheet_of(numbering, number)).copied().flatten();
            let Some(number) = number_of(tile).filter(|&number| is_due(sheet(number), tile)) else {
                continue;
            };
            let waves = tile.frames().first().map_or(USUAL_WAVES, |frame| Waves {
                go_back_and_forth: tile.frames().len() == 4,
                wait: frame.wait,
            });
            let art =
                Cutter { document, assembled: &mut assembled }.art(numbering, &set.sheets, number, waves);
            if let (Some(art), Some(tile)) = (art, document.tilesets.tile_mut(tile.id)) {
                tile.art = art;
            }
        }
    }
}
