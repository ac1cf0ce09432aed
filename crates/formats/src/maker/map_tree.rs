//! What the maps of every version have beside their tiles: events, a parallax, doors and a place in the tree.

use super::art::count_and_names;
use super::data::map_number;
use super::version::Version;
use crate::diagnostic::{counted, name_list};
use crate::paths;
use crate::reading::Reading;
use retile_model::{
    Content, Drawing, Event, ImageId, ImageLayer, Layer, Map, MapId, MapLink, Object, ObjectId, ObjectKind,
    Page, Point, Position, Remainder, Shape, Size, Tileset, limits,
};
use retile_story::State;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// A map's entry in its game's tree.
#[derive(Default)]
pub(super) struct Entry {
    pub name: String,
    pub parent: u32,
    pub order: i32,
}

pub(super) struct Tree {
    pub version: Version,
    /// The game's data folder.
    pub folder: String,
    pub entries: BTreeMap<u32, Entry>,
    /// The map and the cell where a new game starts.
    pub start: Option<(u32, Point)>,
}

pub(super) struct EventRecord {
    pub id: u32,
    pub name: String,
    pub cell: Point,
    pub pages: Vec<Page>,
    pub properties: Vec<retile_model::Property>,
}

/// What a map has besides its tiles.
pub(super) struct MapContents {
    pub events: Vec<EventRecord>,
    pub parallax: Option<ImageId>,
    /// The map loops down with 1, across with 2, and both ways with 3.
    pub scroll_type: i64,
    /// How many cells had a number that is no tile's.
    pub unknown_cells: usize,
}

impl Tree {
    pub fn new(version: Version, folder: &str) -> Self {
        Self { version, folder: folder.to_owned(), entries: BTreeMap::new(), start: None }
    }

    fn link(&self, number: u32) -> MapLink {
        self.version.map_link(&self.folder, number)
    }

    /// Makes a map without layers for the file at `path`, with its name and its place in the tree.
    pub fn new_map(&self, id: MapId, path: &str, size: Size, set: &Tileset) -> Map {
        let number = map_number(path).unwrap_or(0);
        let entry = self.entries.get(&number);
        let name = entry.map(|entry| entry.name.as_str()).filter(|name| !name.trim().is_empty());
        Map {
            path: path.to_owned(),
            format: self.version.format(),
            number: i32::try_from(number).unwrap_or(0),
            drawing: Drawing::Maker,
            tilesets: vec![set.id],
            start: self.start.filter(|(start, _)| *start == number).map(|(_, cell)| cell),
            parent: entry.filter(|entry| entry.parent > 0).map(|entry| self.link(entry.parent)),
            order: entry.map_or(0, |entry| entry.order),
            // A copy of the map keeps this number, and so is written back with the settings of its original.
            remainder: Remainder { number: Some(number), ..Remainder::default() },
            ..Map::new(id, name.unwrap_or(paths::stem(path)), size, set.tile_size)
        }
    }

    /// Adds a map that has only its tile layers so far. Its events show the pages that a new game with this `party` has.
    pub fn add(&self, reading: &mut Reading, mut map: Map, record: MapContents, party: &[u32]) {
        if record.unknown_cells > 0 {
            let cells = counted(record.unknown_cells, "cell");
            reading.warn(
                &map.path,
                format!(
                    "left {cells} empty whose number is no tile's. RPG Maker draws nothing there either."
                ),
            );
        }
        let document = &mut reading.document;
        map.loops = [record.scroll_type & 2 != 0, record.scroll_type & 1 != 0];
        if record.parallax.is_some() {
            let picture = ImageLayer { image: record.parallax, key: None, repeats: [true; 2] };
            let layer = Layer::new(document.new_id(), "Parallax", Content::Image(picture));
            map.layers.insert(0, Layer { in_game_only: true, ..layer });
        }
        map.last_object = record.events.iter().map(|event| event.id).max().unwrap_or(0);
        if !record.events.is_empty() {
            let mut seen = BTreeSet::new();
            let events = record.events.into_iter().filter(|event| seen.insert(event.id));
            let new_game = State { party: party.to_vec(), ..State::default() };
            let objects = events.map(|event| Self::object(&map, event, &new_game)).collect();
            let layer = Layer::of_objects(document.new_id(), "Events", objects);
            map.layers.push(Layer { in_game_only: true, ..layer });
        }
        document.add_map(map);
    }

    fn object(map: &Map, record: EventRecord, new_game: &State) -> Object {
        let cell = Position::from(map.tile_size);
        let near = |at: i32| f64::from(at.clamp(-(limits::MAP_SIDE as i32), limits::MAP_SIDE as i32));
        let at = Position::new(near(record.cell.x), near(record.cell.y)).times(cell);
        let event = Event { pages: record.pages, shown: None, source: Some((map.path.clone(), record.id)) };
        let shown = new_game.page_of((map.id, ObjectId::new(record.id)), &event);
        Object {
            name: record.name,
            kind: ObjectKind::Event,
            size: cell,
            properties: record.properties,
            event: Some(Arc::new(Event { shown, ..event })),
            ..Object::new(ObjectId::new(record.id), Shape::Rectangle, at)
        }
    }

    /// Names the maps that are absent, the parents that form a loop, and the doors that lead nowhere.
    pub fn report(&self, reading: &mut Reading, path: &str) {
        let document = reading.document.clone();
        let find = document.map_finder();
        let describe =
            |number: u32| format!("{} “{}”", self.version.map_stem(number), self.entries[&number].name);
        let absent = self.entries.keys().copied().filter(|&number| find(&self.link(number)).is_none());
        let absent =
            absent.filter(|&number| !reading.has_failed(&self.version.map_path(&self.folder, number)));
        let absent: Vec<_> = absent.map(describe).collect();
        if !absent.is_empty() {
            reading.warn(path, format!("missing {}.", count_and_names(absent, "map")));
        }
        let looping: Vec<_> = self.loops().into_iter().map(describe).collect();
        if !looping.is_empty() {
            let names = name_list(looping);
            reading.warn(
                path,
                format!("the map tree has a loop: {names} lies inside itself, and is shown at the top."),
            );
        }
        let own = |map: &&Arc<Map>| {
            map.id.0 >= reading.first_id
                && map.path.eq_ignore_ascii_case(&self.version.map_path(&self.folder, map.number as u32))
        };
        let mut nowhere = Vec::new();
        for map in document.maps.iter().filter(own).filter(|_| !self.entries.is_empty()) {
            let scripts = map.objects().flat_map(|event| event.scripts().map(move |script| (event, script)));
            for (event, (link, cell)) in
                scripts.flat_map(|(event, it)| it.destinations().map(move |to| (event, to)))
            {
                let MapLink::File { number, .. } = *link else { continue };
                let is_listed = self.entries.contains_key(&(number as u32));
                if !find(link).map_or(is_listed, |to| to.size.rect().contains(cell)) {
                    let [from, to] = [map.number, number].map(|number| self.version.map_stem(number as u32));
                    let (id, Point { x, y }) = (event.id.get(), cell);
                    nowhere.push(format!("event {id} of {from} to ({x}, {y}) of {to}"));
                }
            }
        }
        nowhere.dedup();
        if !nowhere.is_empty() {
            reading.warn(
                path,
                format!(
                    "some doors lead nowhere, to a map or a cell that the game does not have: {}.",
                    name_list(nowhere)
                ),
            );
        }
    }

    /// Finds one map of each loop of parents.
    fn loops(&self) -> Vec<u32> {
        let (mut reached_from, mut loops) = (BTreeMap::new(), Vec::new());
        for &first in self.entries.keys() {
            let mut number = first;
            while let Some(entry) = self.entries.get(&number).filter(|_| !reached_from.contains_key(&number))
            {
                reached_from.insert(number, first);
                number = entry.parent;
                loops.extend((reached_from.get(&number) == Some(&first)).then_some(number));
            }
        }
        loops
    }
}
