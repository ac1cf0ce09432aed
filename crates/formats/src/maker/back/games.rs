//! Which opened game each map and tileset goes back into.

use crate::losses::Tally;
use crate::maker::version::Version;
use crate::maker::{data, lcf, sources};
use crate::paths;
use crate::reading::InputFile;
use retile_model::scene::{Layout, MapLink, Object};
use retile_model::{Blob, Document, Map, Point, Tileset, TilesetId, world};
use std::collections::BTreeMap;

/// RPG Maker's own limit for the numbers of maps and events.
pub(super) const GREATEST_NUMBER: u32 = 9999;

pub(super) struct Game<'a> {
    pub document: &'a Document,
    pub version: Version,
    /// The data folder.
    pub folder: String,
    /// Its kept files other than maps.
    pub files: Vec<InputFile>,
    /// Its kept maps, also those that the user has deleted.
    pub map_files: Vec<InputFile>,
    pub sets: BTreeMap<u32, &'a Tileset>,
    pub maps: Vec<Entry<'a>>,
}

pub(super) struct Entry<'a> {
    pub map: &'a Map,
    pub number: u32,
    pub path: String,
    /// `None` for a map that was made here.
    pub original: Option<Blob>,
    /// The number of its tileset, and the tileset.
    pub set: (u32, &'a Tileset),
}

/// The tileset that most of a map's tiles are of, else the first that it names.
fn main_set(document: &Document, map: &Map) -> Option<TilesetId> {
    let mut counts = BTreeMap::<TilesetId, usize>::new();
    map.used_tiles()
        .into_iter()
        .filter_map(|tile| document.tilesets.locate(tile))
        .for_each(|(set, _)| *counts.entry(set.id).or_default() += 1);
    counts.into_iter().max_by_key(|(_, count)| *count).map(|(set, _)| set).or(map.tilesets.first().copied())
}

pub(super) fn all<'a>(document: &'a Document) -> Vec<Game<'a>> {
    let mut files: BTreeMap<(String, Version), Vec<InputFile>> = BTreeMap::new();
    for file in sources::kept(document) {
        files.entry((paths::folder(&file.path).to_owned(), Version::of(&file))).or_default().push(file);
    }
    let is_map = |file: &InputFile| {
        lcf::Kind::of(&file.path, &file.bytes) == Some(lcf::Kind::Map)
            || data::Kind::of(file) == Some(data::Kind::Map)
    };
    let main_sets: Vec<_> = document.maps.iter().map(|map| main_set(document, map)).collect();
    let game = |((folder, version), files): ((String, Version), Vec<InputFile>)| {
        let (map_files, files) = files.into_iter().partition(is_map);
        let number = |set: &Tileset| match &set.maker {
            Some(maker) => (maker.source == folder).then_some(maker.number),
            None => document.details(set.id).remainder.number.filter(|_| paths::folder(&set.path) == folder),
        };
        let sets = document
            .tilesets
            .iter()
            .filter(|set| set.format == version.name())
            .filter_map(|set| Some((number(set)?, set.as_ref())))
            .collect();
        let mut game = Game { document, version, folder, files, map_files, sets, maps: Vec::new() };
        game.add_maps(&main_sets);
        game
    };
    files.into_iter().map(game).collect()
}

impl Game<'_> {
    /// New maps are left with the number 0.
    fn add_maps(&mut self, main_sets: &[Option<TilesetId>]) {
        let mut files: BTreeMap<&str, &Blob> =
            self.map_files.iter().map(|file| (file.path.as_str(), &file.bytes)).collect();
        let sets: BTreeMap<_, _> = self.sets.iter().map(|(&number, &set)| (set.id, (number, set))).collect();
        for (map, main) in self.document.maps.iter().zip(main_sets) {
            let original = files.remove(map.path.as_str()).cloned();
            let own = map.tilesets.first().filter(|_| original.is_some());
            if let Some(&set) = main.iter().chain(own).find_map(|set| sets.get(set)) {
                let number = if original.is_some() { map.number as u32 } else { 0 };
                self.maps.push(Entry { map, number, path: map.path.clone(), original, set });
            }
        }
    }

    /// Gives new maps the numbers after those of its files and its tree. Those that get none are left out.
    pub fn number_new_maps(&mut self, in_tree: impl Iterator<Item = u32>) {
        let last = in_tree
            .chain(self.map_files.iter().filter_map(|file| data::map_number(&file.path)))
            .max()
            .unwrap_or(0);
        for (entry, number) in self
            .maps
            .iter_mut()
            .filter(|entry| entry.original.is_none())
            .zip(last.saturating_add(1)..=GREATEST_NUMBER)
        {
            (entry.number, entry.path) = (number, self.version.map_path(&self.folder, number));
        }
        let has_pattern = !self.map_files.is_empty();
        self.maps.retain(|entry| entry.original.is_some() || (entry.number > 0 && has_pattern));
    }

    /// The file that a map's new one is made from: its own, or else the smallest of the game.
    pub fn pattern<'b>(&'b self, entry: &'b Entry) -> Option<&'b Blob> {
        entry
            .original
            .as_ref()
            .or_else(|| self.map_files.iter().map(|file| &file.bytes).min_by_key(|bytes| bytes.len()))
    }

    /// The number of a map's parent, or 0 at the top.
    pub fn parent(&self, entry: &Entry) -> u32 {
        match &self.document.scene(entry.map.id).parent {
            Some(MapLink::File { number, .. }) => *number as u32,
            Some(MapLink::Map(id)) => self.maps.iter().find(|it| it.map.id == *id).map_or(0, |it| it.number),
            _ => 0,
        }
    }

    /// The map and the cell where it starts.
    pub fn start(&self) -> Option<(u32, Point)> {
        self.maps.iter().find_map(|entry| Some((entry.number, self.document.scene(entry.map.id).start?)))
    }
}

impl Entry<'_> {
    /// `None` while it goes by its file, as a map does that has no name in the tree.
    pub fn name(&self, in_tree: &str) -> Option<&str> {
        let is_unnamed = in_tree.trim().is_empty() && self.map.name == paths::stem(&self.path);
        (!is_unnamed).then_some(&self.map.name)
    }
}

/// An event of a map as it is now, and where its record is.
pub(super) struct PlacedRecord<'a> {
    pub id: u32,
    pub name: &'a str,
    pub cell: Point,
    pub object: &'a Object,
    /// For a copy, the file that has its original, and that one's id.
    pub copy_of: Option<(&'a Blob, u32)>,
}

/// The objects of a map that can be events of its game. The others are counted as lost.
pub(super) fn events<'a>(game: &Game<'a>, entry: &Entry<'a>, lost: &mut Tally<'a>) -> Vec<PlacedRecord<'a>> {
    let (document, map) = (game.document, entry.map);
    let scene = document.scene(map.id);
    let placed = |object: &'a Object| {
        let (path, id) = object.event.as_ref()?.source.as_ref()?;
        let file = &document.sources().get(path)?.bytes;
        let is_own = entry.original.is_some() && *path == entry.path && *id == object.id.get();
        let fits =
            Version::of_data(path, file) == game.version && (is_own || object.id.get() <= GREATEST_NUMBER);
        let cell = world::cell_of(Layout::new(map, scene), object);
        fits.then_some(PlacedRecord {
            id: object.id.get(),
            name: &object.name,
            cell,
            object,
            copy_of: (!is_own).then_some((file, *id)),
        })
    };
    let events: Vec<_> = scene.objects().filter_map(placed).collect();
    lost.add(
        &map.name,
        scene.objects().count() - events.len(),
        "object",
        "objects that are no events of the game are not kept",
    );
    events
}
