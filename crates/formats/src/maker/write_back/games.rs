//! Which opened game each map and tileset goes back into.

use crate::losses::Tally;
use crate::maker::data::{self, Kind};
use crate::maker::lcf::{fields::tree, records::Record};
use crate::maker::version::Version;
use crate::maker::{lcf, sources};
use crate::reading::InputFile;
use crate::{CodePage, paths};
use retile_model::{
    Blob, Content, Document, Image, ImageId, Layout, Map, MapLink, Object, Point, Story, Tileset, TilesetId,
    world,
};
use std::collections::{BTreeMap, BTreeSet};

/// RPG Maker's own limit for the numbers of maps and events.
pub(super) const GREATEST_NUMBER: u32 = 9999;

pub(super) struct Game<'a> {
    pub document: &'a Document,
    pub version: Version,
    /// The data folder.
    pub folder: String,
    /// The game's own folder, with its closing slash. It is empty where that was not part of the drop.
    pub root: String,
    /// The game's kept files other than maps.
    pub files: Vec<InputFile>,
    /// The game's kept map files, including those of maps that the user has deleted.
    pub map_files: Vec<InputFile>,
    pub sets: BTreeMap<u32, &'a Tileset>,
    pub maps: Vec<Entry<'a>>,
}

pub(super) struct Entry<'a> {
    pub map: &'a Map,
    pub number: u32,
    pub path: String,
    /// The map's file as it was opened. A map that was made in Retile has none.
    pub original: Option<Blob>,
    /// The file that has the map's settings: its own or, for a copy, the original map's.
    pub settings: Option<InputFile>,
    /// The map's tileset, with its number in the game.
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

/// The numbers in a file that is a game's tree, each with whether it is an area rather than a map.
fn tree_entries(file: &InputFile) -> Vec<(u32, bool)> {
    if lcf::Kind::of(&file.path, &file.bytes) == Some(lcf::Kind::Tree) {
        let entries = lcf::TreeFile::parse(&file.bytes).map(|tree| tree.entries).unwrap_or_default();
        let is_area = |entry: &Record| entry.number(tree::KIND, 1) == tree::AREA_KIND;
        return entries
            .iter()
            .filter_map(|(number, it)| Some(((*number).try_into().ok()?, is_area(it))))
            .collect();
    }
    let tree = (Kind::of(file) == Some(Kind::MapInfos)).then(|| data::parse_kept(&file.bytes).ok()).flatten();
    tree.iter().flat_map(data::records).map(|(number, _)| (number, false)).collect()
}

/// The map numbers that a file takes up: its own, or all that its tree lists.
fn numbers_in(file: &InputFile) -> Vec<u32> {
    let listed = || tree_entries(file).into_iter().map(|(number, _)| number).collect();
    data::map_number(&file.path).map_or_else(listed, |number| vec![number])
}

/// The greatest number that an open game has given to a map, even to one that is deleted or was not opened.
pub fn last_map_number(document: &Document) -> u32 {
    sources::kept(document).flat_map(|file| numbers_in(&file)).max().unwrap_or(0)
}

/// Whether a map is one of a game's, or was made beside one. Scripts, plugins and saved games all name such a map by
/// its number, so that cannot be changed.
pub fn has_fixed_number(document: &Document, map: &Map) -> bool {
    match map.path.is_empty() {
        true => sources::has_game(document),
        false => document.sources.get(&map.path).is_some_and(|source| source.format == sources::ID),
    }
}

/// Finds a game's own folder from its data folder.
fn root_of(folder: &str, version: Version) -> String {
    let is_inner = paths::file_name(folder).eq_ignore_ascii_case("data") || folder.contains('/');
    match if is_inner && version != Version::TwoThousand { paths::folder(folder) } else { folder } {
        "" => String::new(),
        root => format!("{root}/"),
    }
}

pub(super) fn all<'a>(document: &'a Document) -> Vec<Game<'a>> {
    let is_map = |file: &InputFile| {
        lcf::Kind::of(&file.path, &file.bytes) == Some(lcf::Kind::Map)
            || data::Kind::of(file) == Some(data::Kind::Map)
    };
    let main_sets: Vec<_> = document.maps.iter().map(|map| main_set(document, map)).collect();
    let game = |((folder, version), files): ((String, Version), Vec<InputFile>)| {
        let (map_files, files) = files.into_iter().partition(is_map);
        let number = |set: &Tileset| match &set.maker {
            Some(maker) => (maker.source == folder).then_some(maker.number),
            None => set.remainder.number.filter(|_| paths::folder(&set.path) == folder),
        };
        let sets = document
            .tilesets
            .iter()
            .filter(|set| set.format == version.format())
            .filter_map(|set| Some((number(set)?, set.as_ref())))
            .collect();
        let root = root_of(&folder, version);
        let mut game = Game { document, version, folder, root, files, map_files, sets, maps: Vec::new() };
        game.add_maps(&main_sets);
        game.number_new_maps();
        game
    };
    sources::by_game(document).into_iter().map(game).collect()
}

impl<'a> Game<'a> {
    /// Adds the maps that use this game's tilesets. New maps are left with the number 0.
    fn add_maps(&mut self, main_sets: &[Option<TilesetId>]) {
        let mut files: BTreeMap<&str, &InputFile> =
            self.map_files.iter().map(|file| (file.path.as_str(), file)).collect();
        let sets: BTreeMap<_, _> = self.sets.iter().map(|(&number, &set)| (set.id, (number, set))).collect();
        for (map, main) in self.document.maps.iter().zip(main_sets) {
            let file = files.remove(map.path.as_str());
            let own = map.tilesets.first().filter(|_| file.is_some());
            if let Some(&set) = main.iter().chain(own).find_map(|set| sets.get(set)) {
                let number = file.and_then(|file| data::map_number(&file.path)).unwrap_or(0);
                let settings = file.or_else(|| self.copied_file(map)).cloned();
                let original = file.map(|file| file.bytes.clone());
                self.maps.push(Entry { map, number, path: map.path.clone(), original, settings, set });
            }
        }
    }

    /// The file of the map that a new one is a copy of. Older projects tell that only by the events that came along.
    fn copied_file(&self, map: &Map) -> Option<&InputFile> {
        let events = map.all_layers().filter(|layer| layer.in_game_only).flat_map(|layer| layer.objects());
        let source = events.filter_map(|object| object.event.as_ref()?.source.as_ref()).next();
        self.map_files.iter().find(|file| match map.remainder.number {
            Some(number) => data::map_number(&file.path) == Some(number),
            None => source.is_some_and(|(path, _)| *path == file.path),
        })
    }

    /// A new map has the number that it was made with. Only where the game has that already, as when the map was made
    /// before the game was opened, does it get the next free one. A map that gets none is left out.
    fn number_new_maps(&mut self) {
        if self.maps.iter().all(|entry| entry.original.is_some()) {
            return;
        }
        let mut taken: BTreeSet<u32> =
            self.files.iter().chain(&self.map_files).flat_map(numbers_in).collect();
        let mut new: Vec<_> = self.maps.iter_mut().filter(|entry| entry.original.is_none()).collect();
        for entry in &mut new {
            let own = entry.map.number as u32;
            entry.number = if (1..=GREATEST_NUMBER).contains(&own) && taken.insert(own) { own } else { 0 };
        }
        let mut free = taken.last().map_or(1, |last| last.saturating_add(1))..=GREATEST_NUMBER;
        for entry in new {
            if entry.number == 0 {
                entry.number = free.next().unwrap_or(0);
            }
            entry.path = self.version.map_path(&self.folder, entry.number);
        }
        let has_template = !self.map_files.is_empty();
        self.maps.retain(|entry| entry.original.is_some() || (entry.number > 0 && has_template));
    }

    /// The file that a map is written over: the one with its settings, or else the game's smallest map.
    pub fn template<'b>(&'b self, entry: &'b Entry) -> Option<&'b Blob> {
        let smallest = || self.map_files.iter().min_by_key(|file| file.bytes.len());
        entry.settings.as_ref().or_else(smallest).map(|file| &file.bytes)
    }

    pub fn story(&self) -> Option<&'a Story> {
        let is_own = |story: &&Story| story.folder == self.folder && story.format == self.version.format();
        self.document.stories.iter().map(AsRef::as_ref).find(is_own)
    }

    /// The code page that a game of 2000 or 2003 was read in.
    pub fn code_page(&self) -> CodePage {
        let named = self.maps.iter().find_map(|entry| entry.map.code_page.parse().ok());
        named.or_else(|| self.story()?.code_page.parse().ok()).unwrap_or(CodePage::guess(b""))
    }

    pub fn file(&self, kind: Kind) -> Option<&InputFile> {
        self.files.iter().find(|file| Kind::of(file) == Some(kind))
    }

    /// The path of a data file from the game's folder.
    pub fn place_of(&self, path: &str) -> String {
        match &path[self.root.len()..] {
            // Data files that were dropped without their folder go where the game looks for them.
            name if self.version != Version::TwoThousand && !name.contains('/') => {
                format!("{}/{name}", paths::folder(self.version.tilesets_path()))
            }
            place => place.to_owned(),
        }
    }

    /// Counts the maps that the tree lists but whose files were not opened.
    pub fn absent_maps(&self) -> usize {
        let opened: BTreeSet<u32> = self.map_files.iter().flat_map(numbers_in).collect();
        let listed = self.files.iter().flat_map(tree_entries);
        listed.filter(|(number, is_area)| *number > 0 && !is_area && !opened.contains(number)).count()
    }

    /// The picture behind a map.
    pub fn parallax(&self, entry: &Entry) -> Option<(ImageId, &'a Image)> {
        let mut layers = entry.map.all_layers().filter(|layer| layer.in_game_only);
        let id =
            layers.find_map(|layer| if let Content::Image(it) = &layer.content { it.image } else { None })?;
        Some((id, self.document.image(id)?))
    }

    /// The number of a map's parent, or 0 at the top.
    pub fn parent(&self, entry: &Entry) -> u32 {
        match &entry.map.parent {
            Some(MapLink::File { number, .. }) => *number as u32,
            Some(MapLink::Map(id)) => self.maps.iter().find(|it| it.map.id == *id).map_or(0, |it| it.number),
            None => 0,
        }
    }

    /// The map and the cell where the game starts. With `None`, the start on the map `old` stays.
    pub fn start(&self, old: u32, lost: &mut Tally<'a>) -> Option<(u32, Point)> {
        let start = |entry: &Entry| Some((entry.number, entry.map.start?));
        let found = self.maps.iter().find_map(start);
        if let Some(entry) = self.maps.iter().find(|entry| found.is_none() && old > 0 && entry.number == old)
        {
            lost.add(&entry.map.name, true, "map", "a game must start somewhere, so it still starts here");
        }
        found
    }
}

impl Entry<'_> {
    /// The name to write into the tree. A map with no name there gets none while it is still named after its file.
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
    /// For a copy, the file and the id of the original event.
    pub copy_of: Option<(&'a Blob, u32)>,
}

/// The objects of a map that can be events of its game. The others are counted as lost.
pub(super) fn events<'a>(game: &Game<'a>, entry: &Entry<'a>, lost: &mut Tally<'a>) -> Vec<PlacedRecord<'a>> {
    let (document, map) = (game.document, entry.map);

    let placed = |object: &'a Object| {
        let (path, id) = object.event.as_ref()?.source.as_ref()?;
        let file = &document.sources.get(path)?.bytes;
        let is_own = entry.settings.as_ref().is_some_and(|file| file.path == *path) && *id == object.id.get();
        let fits =
            Version::of_data(path, file) == game.version && (is_own || object.id.get() <= GREATEST_NUMBER);
        let cell = world::cell_of(Layout::new(map), object);
        fits.then_some(PlacedRecord {
            id: object.id.get(),
            name: &object.name,
            cell,
            object,
            copy_of: (!is_own).then_some((file, *id)),
        })
    };
    let events: Vec<_> = map.objects().filter_map(placed).collect();
    lost.add(
        &map.name,
        map.objects().count() - events.len(),
        "object",
        "objects that are no events of the game are not kept",
    );
    events
}
