//! Reads a game's chipsets, tree and maps from their records.

use super::TreeFile;
use super::events::Events;
use super::fields::{self, NAME, chipset::*, database, tree};
use super::records::{LcfError, Record};
use super::scripts::Scripts;
use super::story;

use crate::CodePage;
use crate::maker::art::{Art, report_unopened};
use crate::maker::error::DataError;
use crate::maker::map_tree::{Entry, MapContents, Tree};
use crate::maker::numbered::chipset::{self, FIRST_UPPER, Waves, normal};
use crate::maker::numbered::{Assembled, Description, stand_in, tiles_by_number};
use crate::maker::scripts::Owner;
use crate::maker::story::Draft;
use crate::maker::version::{Use, Version};
use crate::maker::{passage, sources::keep};
use crate::reading::{InputFile, Reading, grid_bytes};
use retile_model::maker::Flags;
use retile_model::{Bitmap, Cell, Grid, Image, Layer, Point, Size, TileId, TilesetId, Wait, limits};
use retile_render::Sprite;
use rustc_hash::FxHashMap;
use std::collections::{BTreeMap, BTreeSet, HashMap};

pub(super) struct Game {
    pub art: Art,
    pub tree: Tree,
    code_page: CodePage,
    pub draft: Draft,
    assembled: Assembled,
}

/// A chipset that is open.
struct Chipset {
    id: TilesetId,
    tiles: FxHashMap<u16, TileId>,
    /// Whether its first upper tile, which fills the upper layer wherever nothing is drawn, can be left out.
    has_blank: bool,
}

/// Reads a tile's passage byte. Tiles past the end of a short list have the default.
pub(in crate::maker) fn passage_of(chipset: &Record, number: u16) -> u8 {
    let (is_upper, place) = passage::chipset_place(number);
    let default = if number == FIRST_UPPER { 0x1f } else { 0x0f };
    chipset.bytes(PASSAGES[usize::from(is_upper)]).get(place).copied().unwrap_or(default)
}

pub(in crate::maker) fn size_of_map(map: &Record) -> Size {
    let [width, height] = fields::map::SIDES.map(|(id, default)| map.number(id, default) as u32);
    Size::new(width, height)
}

/// The numbers in the maps' lower layers, by their chipset.
fn used_numbers(maps: &[(&InputFile, Record)]) -> BTreeMap<i32, BTreeSet<u16>> {
    let mut used: BTreeMap<i32, BTreeSet<u16>> = BTreeMap::new();
    for (_, map) in maps {
        let mut numbers = map.words(fields::map::LAYERS[0]);
        numbers.dedup();
        used.entry(map.number(fields::map::CHIPSET, 1))
            .or_default()
            .extend(numbers.into_iter().filter_map(normal));
    }
    used
}

impl Game {
    pub fn new(reading: &Reading, folder: &str, code_page: CodePage) -> Self {
        let (art, tree) = (
            Art::new(Version::TwoThousand, folder).with_stock(reading),
            Tree::new(Version::TwoThousand, folder),
        );
        Self {
            art,
            tree,
            code_page,
            draft: Draft::new(&reading.document, folder, Version::TwoThousand),
            assembled: Assembled::new(),
        }
    }

    pub fn read_tree(&mut self, reading: &mut Reading, file: &TreeFile) {
        story::read_tree(&mut self.draft, file, self.code_page);
        let order: HashMap<i32, i32> = file.order.iter().copied().zip(0..).collect();
        for (number, record) in &file.entries {
            let name = self.code_page.read(record.bytes(NAME));
            if *number == 0 && reading.document.name.is_empty() {
                reading.document.name = name;
            } else if *number > 0 && record.number(tree::KIND, 1) != tree::AREA_KIND {
                let (parent, order) =
                    (record.number(tree::PARENT, 0) as u32, order.get(number).copied().unwrap_or(0));
                self.tree.entries.insert(*number as u32, Entry { name, parent, order });
            }
        }
        let mut rest = file.rest;
        let start = rest.number().and_then(|_| rest.record()).ok();
        self.tree.start = start
            .map(|start| (start.number(1, 0) as u32, Point::new(start.number(2, 0), start.number(3, 0))));
    }

    /// Opens the chipsets that a map uses or whose picture is there, and then the maps.
    pub fn read_maps(
        &mut self,
        reading: &mut Reading,
        (file, database): (&InputFile, &Record),
        maps: &[(&InputFile, Record)],
    ) {
        let mut records: BTreeMap<i32, Record> = match database.array(database::CHIPSETS) {
            Ok(records) => records.into_iter().collect(),
            Err(cause) => return reading.fail(&file.path, cause),
        };
        keep(reading, file);
        if let Err(cause) =
            story::read_database(&mut self.draft, reading, &mut self.art, (database, self.code_page))
        {
            reading.warn(&file.path, format!("{cause} Some of its names or common events are left out."));
        }
        let mut used = used_numbers(maps);
        used.keys().for_each(|number| _ = records.entry(*number).or_default());
        let (mut chipsets, mut unopened) = (BTreeMap::new(), Vec::new());
        for (number, record) in &records {
            let picture = self.code_page.read(record.bytes(PICTURE));
            let is_awaited = stand_in::find(&reading.document, &file.path, *number as u32).is_some();
            if used.contains_key(number) || is_awaited || self.art.is_there(reading, Use::Sheet, &picture) {
                match self.chipset(
                    reading,
                    &file.path,
                    (*number, record),
                    &picture,
                    used.remove(number).unwrap_or_default(),
                ) {
                    Ok(chipset) => _ = chipsets.insert(*number, chipset),
                    Err(cause) => return reading.fail(&file.path, cause),
                }
            } else {
                unopened.push(picture);
            }
        }
        super::terrains::give_to_chipsets(&mut reading.document, &file.path, database);
        report_unopened(reading, &file.path, unopened);
        self.maps(reading, maps, &chipsets);
    }

    /// Opens the maps with placeholders for the chipsets of the database at `path`.
    pub fn read_maps_alone(&mut self, reading: &mut Reading, path: &str, maps: &[(&InputFile, Record)]) {
        let mut chipsets = BTreeMap::new();
        for (number, used) in used_numbers(maps) {
            let numbers = chipset::usual_numbers().into_iter().chain(used).collect();
            let id = match stand_in::open(reading, (Version::TwoThousand, path, number as u32), numbers) {
                Ok(id) => id,
                Err(cause) => return reading.fail(&maps[0].0.path, cause),
            };
            let tiles = reading.document.tilesets.find(id).map(tiles_by_number).unwrap_or_default();
            chipsets.insert(number, Chipset { id, tiles, has_blank: true });
        }
        self.maps(reading, maps, &chipsets);
    }

    fn maps(
        &mut self,
        reading: &mut Reading,
        maps: &[(&InputFile, Record)],
        chipsets: &BTreeMap<i32, Chipset>,
    ) {
        for (file, record) in maps {
            match self.map(reading, file, record, &chipsets[&record.number(fields::map::CHIPSET, 1)]) {
                Ok(()) => keep(reading, file),
                Err(cause) => reading.fail(&file.path, cause),
            }
        }
    }

    fn chipset(
        &mut self,
        reading: &mut Reading,
        path: &str,
        (number, record): (i32, &Record),
        picture: &str,
        used: BTreeSet<u16>,
    ) -> Result<Chipset, DataError> {
        // With no picture the engine draws nothing, but the tiles still decide the passage.
        let image = self.art.image(reading, Use::Sheet, picture);
        let image =
            image.unwrap_or_else(|| reading.document.add_image(Image::new(Bitmap::new(Size::square(1)))));
        let wait = Wait::fixed(if record.number(FAST_WATER, 0) != 0 { 200 } else { 400 });
        let waves = Waves { go_back_and_forth: record.number(WATER_ORDER, 0) == 0, wait };
        let terrains = record.words(TERRAINS);
        let passage = |number: u16| {
            let ((flags, priority), (is_upper, place)) =
                (passage::from_chipset(number, passage_of(record, number)), passage::chipset_place(number));
            let terrain = if is_upper { 0 } else { terrains.get(place).copied().unwrap_or(1) };
            (flags.with(Flags::TERRAIN, if terrain < 16 { u32::from(terrain) << 12 } else { 0 }), priority)
        };
        if terrains.iter().any(|terrain| *terrain > 15) {
            reading.document.keep_loss(
                path,
                format!("chipset {number} has terrains past 15, which are no terrain tags."),
            );
        }
        let name = self.code_page.read(record.bytes(NAME));
        let description = Description {
            version: Version::TwoThousand,
            path,
            number: number as u32,
            name,
            sheets: vec![Some(image)],
            waves,
            terrains: chipset::terrains().collect(),
            passage: &passage,
        };
        let numbers = chipset::usual_numbers().into_iter().chain(used).collect();
        let id = description.open(reading, &mut self.assembled, numbers)?;
        let document = &reading.document;
        let tiles = document.tilesets.find(id).map(tiles_by_number).unwrap_or_default();
        let is_unseen = |tile: &TileId| {
            document.image(image).is_none_or(|it| it.is_missing())
                || Sprite::of(*tile).draw(document).is_blank()
        };
        let has_blank =
            passage(FIRST_UPPER).0.has(Flags::STAR) && tiles.get(&FIRST_UPPER).is_some_and(is_unseen);
        Ok(Chipset { id, tiles, has_blank })
    }

    fn map(
        &mut self,
        reading: &mut Reading,
        file: &InputFile,
        record: &Record,
        chipset: &Chipset,
    ) -> Result<(), DataError> {
        let size = size_of_map(record);
        limits::check_map(size, 2)?;
        let planes = fields::map::LAYERS.map(|id| record.words(id));
        if !record.is_closed() && planes[1].is_empty() {
            return Err(LcfError::EndsEarly.into());
        }
        reading.spend(2 * grid_bytes::<Cell>(size))?;
        let number = crate::maker::data::map_number(&file.path).unwrap_or(0);
        let event = |(id, event): &(i32, Record)| {
            let reader = self.draft.reader(reading, &mut self.art, Owner::Event(number, *id as u32));
            Events { scripts: Scripts { reader, code_page: self.code_page }, tiles: &chipset.tiles }
                .read(*id, event)
        };
        let events = record.array(fields::map::EVENTS)?.iter().map(event).collect::<Result<_, _>>()?;
        let panorama = self.code_page.read(record.bytes(fields::map::PANORAMA));
        let has_panorama = record.number(fields::map::HAS_PANORAMA, 0) != 0;
        let parallax = self.art.image(reading, Use::Parallax, if has_panorama { &panorama } else { "" });

        let id = reading.document.new_id();
        let set = reading.document.tilesets.find(chipset.id).ok_or(DataError::TilesetGone)?;
        let mut map = self.tree.new_map(id, &file.path, size, set);
        map.code_page = self.code_page.name().to_owned();
        let mut unknown = 0;
        for (numbers, name) in planes.iter().zip(["Lower", "Upper"]) {
            let (mut numbers, mut last) = (numbers.iter(), None);
            let cells = Grid::from_fn(size, |_| {
                let Some(&number) =
                    numbers.next().filter(|number| **number != FIRST_UPPER || !chipset.has_blank)
                else {
                    return Cell::default();
                };
                let tile = last
                    .filter(|(known, _)| *known == number)
                    .map_or_else(|| chipset.tiles.get(&normal(number)?).copied(), |(_, tile)| tile);
                (last, unknown) = (Some((number, tile)), unknown + usize::from(tile.is_none()));
                Cell { tile, ..Cell::default() }
            });
            map.layers.push(Layer::of_cells(reading.document.new_id(), name, cells));
        }
        let scroll_type = record.number(fields::map::SCROLL_TYPE, 0).into();

        if let Some(short) = planes.iter().find(|numbers| (numbers.len() as u64) < size.area()) {
            reading.warn(
                &file.path,
                format!("a layer of {size} cells has only {}. The rest is empty.", short.len()),
            );
        }
        self.tree.add(
            reading,
            map,
            MapContents { events, parallax, scroll_type, unknown_cells: unknown },
            &self.draft.story.party,
        );
        Ok(())
    }
}
