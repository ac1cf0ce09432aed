//! Reads the settings and the tilesets of a game of RPG Maker XP or later.

use super::art::Art;
use super::error::DataError;
use super::map_tree::{Entry, Tree};
use super::numbered::{Assembled, blocks::SHAPES, stand_in};
use super::story::Draft;
use super::version::{Use, Version};
use super::{data, sets};
use super::{passage, xp_sets};
use crate::paths;
use crate::reading::Reading;
use crate::{counted, missing};
use retile_model::maker::{Flags, MakerSet, Slot};
use retile_model::{Document, Image, Numbering, Point, Size, Tile, Tileset, TilesetId, limits, pace};
use serde_json::Value;
use std::collections::BTreeMap;
use std::sync::Arc;

/// RPG Maker's editors allow 999, and MZ's 9,999.
const MOST_TILESETS: usize = 9_999;
/// Roughly the bytes of memory that one sheet's tiles take.
const SHEET_WEIGHT: u64 = 64 << 10;

/// A stand-in for a tileset of XP has the numbers up to this one at least.
const USUAL_XP_TILES: u16 = 2047;

pub(super) struct Game<'a> {
    /// The data folder.
    pub folder: &'a str,
    pub version: Version,
    pub art: Art,
    pub tree: Tree,
    pub draft: Draft,
    /// The tile size that `System.json` gives.
    stated_side: Option<u32>,
    /// The list of tilesets, or null while none was read.
    pub tilesets: Value,
    pub tilesets_path: String,
    sets: BTreeMap<u32, TilesetId>,
    assembled: Assembled,
}

impl<'a> Game<'a> {
    pub fn new(document: &Document, folder: &'a str, version: Version) -> Self {
        Self {
            folder,
            version,
            art: Art::new(version, folder),
            tree: Tree::new(version, folder),
            draft: Draft::new(document, folder, version),
            stated_side: None,
            tilesets: Value::Null,
            tilesets_path: String::new(),
            sets: BTreeMap::new(),
            assembled: Assembled::new(),
        }
    }

    pub fn read_system(
        &mut self,
        reading: &mut Reading,
        path: &str,
        system: &Value,
    ) -> Result<(), DataError> {
        if let [Ok(map), Ok(x), Ok(y)] =
            ["startMapId", "startX", "startY"].map(|field| data::number(system, field))
        {
            self.tree.start = Some((map, Point::new(x as i32, y as i32)));
        }
        let side = data::number(system, "tileSize").ok();
        self.stated_side = side.filter(|&side| limits::check_tile(Size::square(side)).is_ok());
        if self.stated_side.is_none() && !system["tileSize"].is_null() {
            reading.warn(
                path,
                "its tileSize is no whole number from 1 to 1,024, so the sheets decide the tile size.",
            );
        }
        if reading.document.name.is_empty() {
            reading.document.name = data::text(system, "gameTitle").to_owned();
        }
        if self.version == Version::Vx {
            self.read_tilesets(reading, path, vx_tilesets(system))?;
        }
        Ok(())
    }

    pub fn read_tree(&mut self, infos: &Value) {
        for (number, info) in data::records(infos) {
            let [parent, order] = ["parentId", "order"].map(|field| data::number(info, field).unwrap_or(0));
            self.tree.entries.insert(
                number,
                Entry { name: data::text(info, "name").to_owned(), parent, order: order as i32 },
            );
        }
    }

    pub fn read_tilesets(&mut self, reading: &mut Reading, path: &str, list: Value) -> Result<(), DataError> {
        let records = data::records(&list);
        let (is_xp, mut added) = (self.version == Version::Xp, Vec::new());
        self.tilesets_path = path.to_owned();
        if !records
            .iter()
            .any(|(_, record)| record[if is_xp { "autotileNames" } else { "tilesetNames" }].is_array())
        {
            return Err(DataError::NoTilesets);
        } else if records.len() > MOST_TILESETS {
            return Err(DataError::TooManyTilesets(records.len()));
        }
        for (number, record) in records {
            // XP's fifty stock tilesets are in every game, and their art in few.
            let is_awaited = || stand_in::find(&reading.document, path, number).is_some();
            if is_xp
                && (self.art.is_there(reading, Use::Sheet, data::text(record, "tilesetName")) || is_awaited())
            {
                self.add_tileset(reading, number, record)?;
            }
            let flags = record["flags"].as_array().into_iter().flatten();
            if let count @ 1.. = flags.filter(|flag| data::whole(flag).is_none()).count() {
                let flags = counted(count, "flag");
                reading.lose(
                    path,
                    format!("left out {flags} of tileset {number}, where the file has no whole number."),
                );
            }
            // A new project has blank entries; one that a map uses is opened with the map.
            if sheet_names(record).next().is_some() {
                added.push(self.add_tileset(reading, number, record)?);
            }
        }
        sets::fit_all(reading, &added, &|_| true);
        self.art.defer_sheets(reading);
        self.tilesets = list;
        Ok(())
    }

    /// The pictures of XP's tilesets that have not been opened.
    pub fn unopened(&self) -> Vec<String> {
        let records =
            data::records(&self.tilesets).into_iter().filter(|(number, _)| !self.sets.contains_key(number));
        records.map(|(_, record)| data::text(record, "tilesetName").to_owned()).collect()
    }

    fn empty_set(&self, document: &mut Document, number: u32, name: &str) -> Tileset {
        let stated = self.stated_side.or(self.version.tile_side());
        let name = if name.trim().is_empty() { sets::default_name(number) } else { name.to_owned() };
        let source = self.folder.to_owned();
        Tileset {
            format: self.version.format(),
            maker: Some(MakerSet {
                number,
                source,
                tile_size_stated: stated.is_some(),
                ..MakerSet::default()
            }),
            ..Tileset::new(document.new_id(), &name, Size::square(stated.unwrap_or(sets::USUAL_SIDE)))
        }
    }

    /// Finds a tileset with this number from an earlier drop: one from this folder, or else the only other one.
    fn earlier(&self, document: &Document, number: u32, accept: fn(&Tileset) -> bool) -> Option<TilesetId> {
        let sets = document.tilesets.iter().filter(|set| set.format == self.version.format() && accept(set));
        let alike: Vec<_> = sets
            .filter_map(|set| Some((set.id, set.maker.as_ref().filter(|maker| maker.number == number)?)))
            .collect();
        let here = alike.iter().rfind(|(_, maker)| maker.source == self.folder);
        // Files dropped without their folder could belong to any game.
        let bare = |(_, maker): &&(_, &MakerSet)| self.folder.is_empty() || maker.source.is_empty();
        here.or(alike.first().filter(|_| alike.len() == 1).filter(bare)).map(|(id, _)| *id)
    }

    fn add_tileset(
        &mut self,
        reading: &mut Reading,
        number: u32,
        record: &Value,
    ) -> Result<TilesetId, DataError> {
        if self.version == Version::Xp {
            let id = xp_sets::open(
                reading,
                &mut self.art,
                &mut self.assembled,
                &self.tilesets_path,
                (number, record),
            )?;
            self.sets.insert(number, id);
            return Ok(id);
        }
        reading.spend(sheet_names(record).count() as u64 * SHEET_WEIGHT)?;
        let mut set = self.empty_set(&mut reading.document, number, data::text(record, "name"));
        let mut maker = set.maker.take().unwrap_or_default();
        maker.mode = data::number(record, "mode").map_or(1, |mode| mode.min(2) as u8);
        maker.note = data::text(record, "note").to_owned();

        for (slot, name) in sheet_names(record) {
            let Some(image) = self.art.image(reading, Use::Sheet, name) else { continue };
            maker.sheets[slot as usize] = Some(image);
            set.tiles.extend(sets::cut_slot(&mut reading.document, slot, image, set.tile_size.width));
        }
        set.tiles.iter_mut().for_each(|tile| read_flags(tile, &record["flags"]));
        set.maker = Some(maker);
        sets::arrange(&mut set);
        let id = match self.earlier(&reading.document, number, |set| set.missing) {
            Some(stand_in) => replace_stand_in(&mut reading.document, stand_in, set),
            None => {
                let id = set.id;
                reading.document.tilesets.add(set);
                id
            }
        };
        self.sets.insert(number, id);
        Ok(id)
    }

    fn warn_of_stand_in(&self, reading: &mut Reading, number: u32, map_path: &str) {
        let path = self.version.tilesets_path();
        if !self.tilesets.is_null() {
            let message =
                format!("its tileset, number {number}, is not in {path}. Its tiles are placeholders.");
            reading.warn(map_path, message);
        } else if !reading.has_failed(path) {
            let cause = format!("its tileset is in {path}, which is missing.");
            reading.diagnostics.push(missing::request(map_path, &cause, 1, missing::PURPOSE));
        }
    }

    /// The tileset that a map names: from this drop, else from an earlier one, else a stand-in. `cells` are the
    /// numbers in the map.
    pub fn tileset(
        &mut self,
        reading: &mut Reading,
        number: u32,
        (map_path, cells): (&str, &[Option<u16>]),
    ) -> Result<TilesetId, DataError> {
        if let Some(&id) = self.sets.get(&number) {
            return Ok(id);
        }
        let record = self.tilesets[number as usize].clone();
        if record.is_object() {
            return self.add_tileset(reading, number, &record);
        }
        if self.version == Version::Xp {
            let is_it = |set: &&Arc<Tileset>| {
                !set.missing
                    && set.numbering == Some(Numbering::Xp)
                    && set.remainder.number == Some(number)
                    && (self.folder.is_empty() || paths::folder(&set.path) == self.folder)
            };
            let earlier = reading.document.tilesets.iter().rfind(is_it);
            if let Some(set) = earlier {
                return Ok(set.id);
            }
            let path = format!("{}/Tilesets.rxdata", self.folder).trim_start_matches('/').to_owned();
            if stand_in::find(&reading.document, &path, number).is_none() {
                self.warn_of_stand_in(reading, number, map_path);
            }
            // Events may show tiles that no cell has.
            let last = cells.iter().flatten().copied().fold(USUAL_XP_TILES, u16::max);
            return Ok(stand_in::open(reading, (self.version, &path, number), (SHAPES..=last).collect())?);
        }
        reading.spend(Slot::ALL.len() as u64 * SHEET_WEIGHT)?;
        let id = self.earlier(&reading.document, number, |_| true).unwrap_or_else(|| {
            let path = self.version.tilesets_path();
            self.warn_of_stand_in(reading, number, map_path);
            let document = &mut reading.document;
            let mut set =
                Tileset { missing: true, path: path.to_owned(), ..self.empty_set(document, number, "") };
            let image = document.add_image(Image::missing(path));
            for slot in Slot::ALL {
                set.tiles.extend(sets::cut_slot(document, slot, image, set.tile_size.width));
            }
            let id = set.id;
            document.tilesets.add(set);
            id
        });
        self.sets.insert(number, id);
        Ok(id)
    }
}

/// Describes VX's one tileset as VX Ace would list it.
fn vx_tilesets(system: &Value) -> Value {
    let passages = system["passages"].as_array().into_iter().flatten().zip(0..u16::MAX);
    let flags: Vec<u32> =
        passages.map(|(bits, id)| passage::from_vx(id, data::whole(bits).unwrap_or(0) as u32).0).collect();
    let names = Slot::ALL.map(|slot| format!("Tile{}", slot.name()));
    serde_json::json!([null, { "name": "Tileset", "mode": 2, "tilesetNames": names, "flags": flags }])
}

fn sheet_names(record: &Value) -> impl Iterator<Item = (Slot, &str)> {
    let name = |slot: Slot| record["tilesetNames"][slot as usize].as_str().filter(|name| !name.is_empty());
    Slot::ALL.into_iter().filter_map(move |slot| Some((slot, name(slot)?)))
}

/// Tiles past the end of a short list get no flags. Forest type is left for [`sets::fit`].
fn read_flags(tile: &mut Tile, flags: &Value) {
    let shapes = tile.shapes();
    let Some(maker) = &mut tile.attributes_mut().maker else { return };
    let first = usize::from(maker.id.unwrap_or_default());
    let read =
        |shape: u8| Flags(data::whole(&flags[first + usize::from(shape)]).unwrap_or(0) as u32 & 0xffff);
    maker.flags = read(0);
    if (1..shapes).any(|shape| read(shape) != maker.flags) {
        maker.shape_flags = (0..shapes).map(read).collect();
    }
}

/// Puts a tileset in the place of its stand-in, under the ids that maps already hold.
fn replace_stand_in(document: &mut Document, id: TilesetId, mut set: Tileset) -> TilesetId {
    let Some(stand_in) = document.tilesets.find(id) else { return id };
    let mut old: BTreeMap<_, _> = stand_in.tiles.iter().map(|tile| (sets::maker_id(tile), tile.id)).collect();
    for tile in &mut set.tiles {
        tile.id = old.remove(&sets::maker_id(tile)).unwrap_or(tile.id);
    }
    let placeholder = stand_in.tiles.first().and_then(|tile| tile.picture(0));
    if let Some(picture) = placeholder.filter(|p| document.image(p.image).is_some_and(Image::is_missing)) {
        Arc::make_mut(&mut document.images).remove(&picture.image);
    }
    sets::set_tile_size(document, id, set.tile_size);
    pace::finish(document.replace_tiles(&old.into_values().map(|tile| (tile, None)).collect()));
    if let Some(stand_in) = document.tilesets.find_mut(id) {
        *stand_in = Tileset { id, ..set };
    }
    id
}
