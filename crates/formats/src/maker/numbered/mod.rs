//! The tilesets of XP and 2000. Their autotiles do not fit the model's blocks, so each shape becomes a tile of its own
//! and each autotile a terrain. A tile keeps the number that its game has for it.

pub(super) mod blocks;
pub(super) mod chipset;
mod cutter;
pub(super) mod xp;

use super::version::Version;
use crate::reading::{DropLimit, Reading};
use chipset::Waves;
pub(super) use cutter::Assembled;
use cutter::{Cutter, animated};
use retile_model::autotile::Style;
use retile_model::maker::{Flags, MakerTile};
use retile_model::terrain::{Piece, Terrain, TerrainSet, marks_of};
use retile_model::{
    Art, Attributes, Document, ImageId, Numbering, Picture, Project, Rect, Rgb, Size, Tile, TileDetails,
    TileId, Tileset, TilesetId, Wait,
};
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

/// Roughly the bytes of memory that a tile takes, with its share of the pixels that are put together for it.
const TILE_WEIGHT: u64 = 2048;
const USUAL_WAVES: Waves = Waves { go_back_and_forth: true, wait: Wait::fixed(400) };

pub(super) fn sheet_of(numbering: Numbering, number: u16) -> usize {
    if numbering == Numbering::Xp { xp::sheet_of(number) } else { 0 }
}

/// Each frame's place in its sheet. Empty for a tile that is put together from quarters.
pub(super) fn whole_frames(numbering: Numbering, number: u16) -> Vec<Rect> {
    if numbering == Numbering::Xp { xp::whole_frames(number) } else { chipset::whole_frames(number) }
}

/// A tileset as its game describes it.
pub(super) struct Description<'a> {
    pub version: Version,
    /// The file that has it.
    pub path: &'a str,
    pub number: u32,
    pub name: String,
    pub sheets: Vec<Option<ImageId>>,
    pub waves: Option<Waves>,
    /// Each autotile's name and the number of its shape 0.
    pub terrains: Vec<(String, u16)>,
    /// A tile's flags and priority.
    pub passage: &'a dyn Fn(u16) -> (Flags, u8),
}

/// The tiles of a set by their numbers.
pub(super) fn tiles_by_number(document: &Document, set: TilesetId) -> HashMap<u16, TileId> {
    let tiles = document.details(set).tiles.iter().filter(|(id, _)| document.tilesets.tile(**id).is_some());
    tiles.filter_map(|(&id, details)| Some((details.remainder.number?.try_into().ok()?, id))).collect()
}

impl Description<'_> {
    pub fn of_chipset<'a>(
        path: &'a str,
        number: u32,
        name: String,
        image: Option<ImageId>,
        waves: Waves,
        passage: &'a dyn Fn(u16) -> (Flags, u8),
    ) -> (Description<'a>, Vec<u16>) {
        let (version, sheets, terrains) = (Version::TwoThousand, vec![image], chipset::terrains().collect());
        (
            Description { version, path, number, name, sheets, waves: Some(waves), terrains, passage },
            chipset::usual_numbers(),
        )
    }

    /// Opens the tileset unless an earlier drop did, and gives it those of some tiles that it lacks.
    pub fn open(
        &self,
        reading: &mut Reading,
        assembled: &mut Assembled,
        numbers: Vec<u16>,
    ) -> Result<TilesetId, DropLimit> {
        let numbering = if self.version == Version::Xp { Numbering::Xp } else { Numbering::Chipset };
        let document = &reading.document;
        let is_it = |set: &&Arc<Tileset>| {
            set.path == self.path && document.details(set.id).remainder.number == Some(self.number)
        };
        let known = document.tilesets.iter().find(is_it).map(|set| set.id);
        let mut by_number = known.map(|set| tiles_by_number(document, set)).unwrap_or_default();
        reading.spend(
            numbers.iter().filter(|number| !by_number.contains_key(number)).count() as u64 * TILE_WEIGHT,
        )?;
        let document = &mut reading.document;
        let id = known.unwrap_or_else(|| self.add_empty(document, numbering));
        let (mut tiles, mut details, mut shared) = (Vec::new(), BTreeMap::new(), HashMap::new());
        for number in numbers {
            let mut cutter = Cutter { project: document, assembled };
            let art = (!by_number.contains_key(&number))
                .then(|| cutter.art(numbering, &self.sheets, number, self.waves.unwrap_or(USUAL_WAVES)));
            let Some(art) = art.flatten() else { continue };
            let (mut own, (flags, priority)) = (TileDetails::default(), (self.passage)(number));
            (own.priority, own.remainder.number) = (priority, Some(number.into()));
            let attributes = || {
                Arc::new(Attributes {
                    maker: Some(MakerTile { flags, ..MakerTile::default() }),
                    ..Attributes::default()
                })
            };
            let tile = Tile {
                attributes: shared.entry(flags.0).or_insert_with(attributes).clone(),
                ..Tile::new(document.new_id(), art)
            };
            by_number.insert(number, tile.id);
            details.insert(tile.id, own);
            tiles.push(tile);
        }
        if !tiles.is_empty() {
            document.tilesets.find_mut(id).into_iter().for_each(|set| set.tiles.append(&mut tiles));
            document.details_mut(id).tiles.append(&mut details);
        }
        if known.is_none() {
            *document.terrains_mut(id) = self
                .terrains
                .iter()
                .filter_map(|(name, first)| terrain(document, name, *first, numbering, &by_number))
                .collect();
        }
        Ok(id)
    }

    fn add_empty(&self, document: &mut Document, numbering: Numbering) -> TilesetId {
        let name =
            if self.name.trim().is_empty() { format!("Tileset {}", self.number) } else { self.name.clone() };
        let mut set = Tileset::new(
            document.new_id(),
            &name,
            Size::square(self.version.tile_side().unwrap_or(xp::SIDE)),
        );
        (set.path, set.format) = (self.path.to_owned(), self.version.name().to_owned());
        set.columns = Some(if numbering == Numbering::Xp { xp::COLUMNS.into() } else { 6 });
        let (id, details) = (set.id, document.details_mut(set.id));
        (details.sheets, details.numbering, details.remainder.number) =
            (self.sheets.clone(), Some(numbering), Some(self.number));
        document.tilesets.add(set);
        id
    }
}

fn terrain(
    project: &Project,
    name: &str,
    first: u16,
    numbering: Numbering,
    tiles: &HashMap<u16, TileId>,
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
    let average =
        retile_render::reduce(&retile_render::Sprite::of(set.pieces[0].tile).draw(project), Size::square(1));
    set.terrains = vec![Terrain::new(name, Rgb::of(average.pixels()[0]))];
    set.terrains[0].icon = set.icon;
    Some(set)
}

/// Cuts anew the tiles whose sheets came with this drop.
pub(super) fn cut_filled_in(reading: &mut Reading) {
    if !reading.filled_in.is_empty() {
        cut_anew(&mut reading.document, &|_, tile| {
            tile.pictures().all(|picture| reading.filled_in.contains(&picture.image))
        });
    }
}

/// Puts the shapes of autotiles together again, after their sheet got other pixels. Those that were redrawn here stay.
pub fn reassemble(document: &mut Document, sheet: ImageId) {
    let images = document.images.clone();
    let is_cut = |picture: Picture| {
        images.get(&picture.image).and_then(|image| image.size()) != Some(picture.rect.size())
    };
    cut_anew(document, &|own, tile| own == Some(sheet) && tile.pictures().all(is_cut));
    document.drop_unused_images();
}

/// `is_due` is given each tile with its sheet.
fn cut_anew(document: &mut Document, is_due: &dyn Fn(Option<ImageId>, &Tile) -> bool) {
    let (before, mut assembled) = (document.clone(), Assembled::new());
    for (set, details) in before.tilesets.iter().map(|set| (set, before.details(set.id))) {
        let Some(numbering) = details.numbering else { continue };
        for tile in &set.tiles {
            let number = details.tiles.get(&tile.id).and_then(|it| it.remainder.number?.try_into().ok());
            let Some(number) = number.filter(|&number| {
                is_due(details.sheets.get(sheet_of(numbering, number)).copied().flatten(), tile)
            }) else {
                continue;
            };
            let waves = tile.frames().first().map_or(USUAL_WAVES, |frame| Waves {
                go_back_and_forth: tile.frames().len() == 4,
                wait: frame.wait,
            });
            let art = Cutter { project: document, assembled: &mut assembled }.art(
                numbering,
                &details.sheets,
                number,
                waves,
            );
            if let (Some(art), Some(tile)) = (art, document.tilesets.tile_mut(tile.id)) {
                tile.art = art;
            }
        }
    }
}

impl Cutter<'_> {
    fn art(
        &mut self,
        numbering: Numbering,
        sheets: &[Option<ImageId>],
        number: u16,
        waves: Waves,
    ) -> Option<Art> {
        let image = (*sheets.get(sheet_of(numbering, number))?)?;
        Some(if numbering == Numbering::Xp {
            xp::art(self, image, number)
        } else {
            chipset::art(self, image, number, waves)
        })
    }
}
