//! A map's file in the project.

use super::Mover;
use super::cells::Cells;
use super::commands::Lister;
use super::events::{NewEvent, NewPage, StandIns, tile_of};
use super::grid::NewGrid;
use super::tiles::Tiles;
use super::tileset::NewTileset;
use retile_model::maker::Flags;
use retile_model::script::{Sound, SoundKind, Who};
use retile_model::{Content, Map, Point, Property};
use serde::Serialize;
use serde_json::{Value, json};

/// The settings that a map keeps as its properties, where it came from an RPG Maker.
const SETTINGS: [&str; 8] = [
    "disableDashing",
    "displayName",
    "encounterStep",
    "note",
    "parallaxLoopX",
    "parallaxLoopY",
    "parallaxSx",
    "parallaxSy",
];

/// How many properties of a map and its layers have no place in the project.
pub(super) fn other_properties(map: &Map) -> usize {
    let elsewhere =
        ["autoplayBgm", "autoplayBgs", "bgm", "bgs", "parallaxName", "parallaxShow", "scrollType"];
    let own =
        map.properties.iter().filter(|it| !SETTINGS.iter().chain(&elsewhere).any(|name| it.name == *name));
    own.count() + map.all_layers().map(|layer| layer.properties.len()).sum::<usize>()
}

/// A map on its way into the project.
pub(super) struct Moving<'a> {
    pub map: &'a Map,
    pub grid: NewGrid,
    pub cells: Cells,
    pub events: Vec<NewEvent<'a>>,
}

/// An event as a map's file has it.
#[derive(Serialize)]
struct EventRecord<'a> {
    id: u32,
    name: &'a str,
    note: &'a str,
    pages: Vec<NewPage>,
    x: i32,
    y: i32,
}

pub(super) fn text_of<'a>(properties: &'a [Property], name: &str) -> &'a str {
    match properties.iter().find(|it| it.name == name).map(|it| &it.value) {
        Some(retile_model::Value::Text(text)) => text,
        _ => "",
    }
}

impl<'a> Mover<'_, 'a> {
    pub fn map_file(
        &mut self,
        moving: &Moving<'a>,
        tiles: &Tiles,
        (tileset, number): (&NewTileset, u32),
    ) -> Vec<u8> {
        let Moving { map, grid, cells, .. } = moving;
        let mut record = self.settings(map);
        (record["width"], record["height"]) = (json!(grid.size.width), json!(grid.size.height));
        record["tilesetId"] = json!(number);
        let ids: std::collections::BTreeMap<u32, u16> =
            cells.counts.keys().map(|&it| (it, tileset.id(tiles.get(it)))).collect();
        let plane = |plane: usize| {
            cells.list.iter().map(move |(tiles, _)| tiles[plane]).map(|it| ids.get(&it).map_or(0, |id| *id))
        };
        let shadows = cells.list.iter().map(|(_, shadow)| u16::from(*shadow));
        let regions = grid.size.rect().points().map(|at| u16::from(map.regions.get(grid.old_cell_at(at))));
        let data = Vec::from_iter((0..4).flat_map(plane).chain(shadows).chain(regions));
        let is_wall = |at: Point| {
            let cell =
                grid.size.rect().contains(at).then(|| (at.y as u32 * grid.size.width + at.x as u32) as usize);
            let mut flags = cell
                .into_iter()
                .flat_map(|it| cells.list[it].0)
                .rev()
                .filter(|&it| it > 0)
                .map(|it| tiles.get(it).flags);
            flags.find(|it| it & Flags::STAR == 0).is_none_or(|it| Flags(it).has(Flags::SIDES))
        };
        let events = self.events(moving, tileset, &is_wall);
        let (record, data) = (record.to_string(), serde_json::to_string(&data).unwrap_or_default());
        format!(
            "{{\n{},\n\"data\":{data},\n\"events\":[\n{}\n]\n}}",
            &record[1..record.len() - 1],
            events.join(",\n")
        )
        .into_bytes()
    }

    fn settings(&mut self, map: &'a Map) -> Value {
        let mut record = json!({
            "battleback1Name": "", "battleback2Name": "", "disableDashing": false, "displayName": "", "encounterList": [],
            "encounterStep": 30, "note": "", "parallaxLoopX": false, "parallaxLoopY": false, "parallaxShow": true,
            "parallaxSx": 0, "parallaxSy": 0, "specifyBattleback": false,
            "scrollType": 2 * u8::from(map.loops[0]) + u8::from(map.loops[1]),
        });
        for Property { name, value, .. } in
            map.properties.iter().filter(|it| SETTINGS.contains(&it.name.as_str()))
        {
            let own = &mut record[name];
            match value {
                retile_model::Value::Bool(on) if own.is_boolean() => *own = json!(on),
                retile_model::Value::Integer(number) if own.is_number() => *own = json!(number),
                retile_model::Value::Text(text) if own.is_string() => *own = json!(text),
                _ => {}
            }
        }
        let music = self.writing.document.music_of(map);
        for (field, flag, kind) in
            [("bgm", "autoplayBgm", SoundKind::Music), ("bgs", "autoplayBgs", SoundKind::Ambience)]
        {
            let own = music.iter().find(|sound| sound.kind == kind);
            let silence = Sound { kind, name: String::new(), volume: 90, pitch: 100 };
            (record[field], record[flag]) = (self.sound(own.unwrap_or(&silence)), json!(own.is_some()));
        }
        let parallax = map.all_layers().filter(|layer| layer.in_game_only && layer.visible).find_map(
            |layer| match &layer.content {
                Content::Image(picture) => picture.image,
                _ => None,
            },
        );
        let name =
            parallax.and_then(|it| self.art.parallax(self.writing, &self.project, it, map.tile_size.height));
        self.report.lost.add(
            &map.name,
            parallax.is_some() && name.is_none(),
            "map",
            "a parallax whose picture is missing is left out",
        );
        record["parallaxName"] = json!(name.unwrap_or_default());
        record
    }

    /// The events as JSON, each at the position of its id.
    fn events(
        &mut self,
        moving: &Moving<'a>,
        tileset: &NewTileset,
        is_wall: &dyn Fn(Point) -> bool,
    ) -> Vec<String> {
        let (document, map) = (self.writing.document, moving.map);
        let (mut records, mut stand_ins, mut to_do) = (vec!["null".to_owned()], StandIns::new(), Vec::new());
        let mut add = |records: &mut Vec<String>,
                       id: u32,
                       (name, note): (&str, &str),
                       cell: Point,
                       pages,
                       lister: Lister| {
            records.resize(records.len().max(id as usize + 1), "null".to_owned());
            let record = EventRecord { id, name, note, pages, x: cell.x, y: cell.y };
            records[id as usize] = serde_json::to_string(&record).expect("all keys are text");
            to_do.extend(super::report::item(&format!("event {id} “{name}”"), lister.to_do));
        };
        for event in &moving.events {
            self.event = Some(event.id);
            let mut lister = Lister::new(self, Some(map), Who::This);
            let pages = event.pages.iter().map(|page| {
                let tile = tile_of(document, page).map_or(0, |tile| tileset.id(&tile));
                lister.page(page, tile, is_wall(event.cell), &mut stand_ins)
            });
            let pages = pages.collect();
            add(&mut records, event.id, (event.name, event.note), event.cell, pages, lister);
        }
        self.event = None;
        if !stand_ins.is_empty() {
            let mut lister = Lister::new(self, Some(map), Who::This);
            let (id, page) = (records.len() as u32, lister.keeper(&stand_ins));
            add(&mut records, id, ("Page conditions (Retile)", ""), Point::default(), vec![page], lister);
        }
        self.report.add_to_do(&map.name, to_do);
        records
    }
}
