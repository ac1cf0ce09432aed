//! Moves maps of any format, with their events, into a project of RPG Maker MV or MZ.
//!
//! Cells become four planes of new tiles (`cells`), which get their ids in a tileset (`tileset`). Scripts become
//! commands (`commands`), and what they name takes a free number (`numbers`). Nothing that the project has is changed.

mod art;
mod batches;
mod cells;
mod commands;
mod common_events;
mod effects;
mod events;
mod floors;
mod grid;
mod maps;
mod numbers;
mod others;
mod project;
mod record;
mod report;
mod routes;
mod tiles;
mod tileset;
mod values;
mod vehicles;

pub use project::ProjectFolder;

use super::numbered::chipset::FIRST_UPPER;
use crate::descriptor::{Format, Purpose, Writer};
use crate::diagnostic::name_list;
use crate::losses::Feature::*;
use crate::losses::Holds;
use crate::saving::settings::Kind;
use crate::saving::{Setting, Writing, report_missing_on};
use crate::{Diagnostic, counted};
use art::Art;
use batches::{Batch, Misfit};
use grid::NewGrid;
use numbers::Numbers;
use project::{Project, Table};
use record::{Record, map_key};
use report::Report;
use retile_model::maker::Slot;
use retile_model::script::Sound;
use retile_model::world::map_tree;
use retile_model::{Map, MapId, Point};
use retile_story::words::Words;
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};
use tiles::Tiles;

const TAKE_START: Setting = Setting::new(
    "take-start",
    "Start where the old game starts",
    Kind::Flag,
    "Also move the places where a new game and its vehicles start",
);

pub(crate) const MOVE: Format = Format {
    id: "rpg-maker-mz",
    reader: None,
    writer: Some(Writer {
        name: "Move into an RPG Maker MV or MZ project",
        about: "Maps, tilesets and events as files to copy over that project. What it has stays as it is.",
        purpose: Purpose::Game,
        settings: &[&TAKE_START],
        one_file: None,
        // Features that come along only in part are counted while they are moved.
        holds: Holds::Only(&[
            Terrains,
            TerrainTypes,
            Animations,
            Autotiles,
            MakerFlags,
            M3Attributes,
            Priorities,
            TileCollision,
            Maps,
            Projections,
            ObliqueMaps,
            RenderOrder,
            Loops,
            Background,
            MapNumbers,
            MapTree,
            MapProperties,
            Start,
            Neighbours,
            CellCollision,
            TileTypes,
            Regions,
            ImageLayers,
            BlendModes,
            LayerOffsets,
            LayerTints,
            Objects,
            EventPages,
            Speech,
            ObjectScripts,
            Exits,
        ]),
        write,
    }),
};

/// The part of the progress bar that the maps and their sheets take.
const MAPS_SHARE: f32 = 0.8;
/// The longest side of a map that RPG Maker's editor can make.
const LONGEST_IN_EDITOR: u32 = 256;

struct Mover<'w, 'a> {
    writing: &'w mut Writing<'a>,
    project: Project<'a>,
    words: Words<'a>,
    art: Art,
    report: Report<'a>,
    /// The new number of each map that the project has by now.
    places: BTreeMap<MapId, u32>,
    /// These two are about the game whose maps are being moved.
    numbers: Numbers<'a>,
    old_side: u32,
    /// The id of the event that is being converted.
    event: Option<u32>,
}

fn write(mut writing: Writing) -> Result<(), Diagnostic> {
    let Writing { document, scope, into, .. } = writing;
    let folder = into.ok_or_else(|| Diagnostic::error("", "no project was chosen to move the maps into."))?;
    let mut games = BTreeMap::<_, Vec<&Map>>::new();
    scope
        .maps_of(document)
        .into_iter()
        .for_each(|map| games.entry(document.story_position(map)).or_default().push(map));
    if games.is_empty() {
        return Err(Diagnostic::error("", "there are no maps to move."));
    }
    let mut mover = Mover {
        writing: &mut writing,
        project: Project::open(folder)?,
        words: Words::new(document),
        art: Art::default(),
        report: Report::default(),
        places: BTreeMap::new(),
        numbers: Numbers::new(None, Record::default()),
        old_side: 0,
        event: None,
    };
    let (mut moved, mut next) = (BTreeSet::new(), mover.project.first_free_map());
    for (story, maps) in games {
        moved.extend(mover.move_game(story, maps, &mut next)?);
    }
    if moved.is_empty() {
        return Ok(());
    }
    mover.add_to_tree(&moved);
    if mover.writing.settings.flag(&TAKE_START) {
        mover.take_start(&folder.name);
    }
    let Mover { project, art, report, .. } = mover;
    art.write(&mut writing, MAPS_SHARE)?;
    let numbers = format!("{} went in, up to number {}.", counted(moved.len(), "map"), next - 1);
    writing.output.losses.insert(0, Diagnostic::note(&folder.name, numbers));
    writing.output.losses.extend(report.finish(&folder.name));
    project.finish(writing.output)
}

impl<'a> Mover<'_, 'a> {
    /// Returns the maps that were moved. `next` is the first free number of a map.
    fn move_game(
        &mut self,
        story: Option<usize>,
        mut maps: Vec<&'a Map>,
        next: &mut u32,
    ) -> Result<Vec<MapId>, Diagnostic> {
        let (document, side) = (self.writing.document, self.project.side);
        let all = document.maps.iter().filter(|map| document.story_position(map) == story);
        let all = Vec::from_iter(all.map(|map| (&**map, map_key(document, map))));
        let record = Record::find(&self.project, &all.iter().map(|(_, key)| *key).collect());
        self.places.extend(all.iter().filter_map(|(map, key)| Some((map.id, *record.maps.get(key)?))));
        self.old_side = maps[0].tile_size.height;
        self.numbers = Numbers::new(story.map(|position| &*document.stories[position]), record);
        let earlier = Vec::from_iter(maps.extract_if(.., |map| self.places.contains_key(&map.id)));
        if let [first, ..] = earlier[..] {
            let cause = format!(
                "the project has {} of this game from an earlier move, so {} left out. To move a map again, delete it from the project first; “{}” is its map {}.",
                counted(earlier.len(), "map"),
                if earlier.len() == 1 { "it is" } else { "they are" },
                first.name,
                self.places[&first.id],
            );
            self.writing.output.lose(&name_list(earlier.iter().map(|map| &map.name)), cause);
        }

        let (mut tiles, mut prepared, mut misfits) = (Tiles::default(), Vec::new(), Vec::new());
        for &map in &maps {
            match batches::prepare(document, map, side, &mut tiles) {
                Ok(moving) => prepared.push(moving),
                Err(cause) => misfits.push((map, cause)),
            }
        }
        let (batches, crowded) = batches::batches(document, prepared, &tiles);
        for (map, cause) in
            misfits.into_iter().chain(crowded.into_iter().map(|map| (map, Misfit::TooManyTiles)))
        {
            self.writing.output.lose(&map.name, format!("this map stays behind, because {cause}."));
            maps.retain(|other| other.id != map.id);
        }
        for map in &maps {
            self.places.insert(map.id, *next);
            self.numbers.record.maps.insert(map_key(document, map), *next);
            *next += 1;
        }
        let mut last_tileset = None;
        for (done, batch) in batches.iter().enumerate() {
            last_tileset =
                Some(self.add_batch(batch, &tiles, MAPS_SHARE * done as f32 / batches.len() as f32)?);
        }
        if let Some(tileset) = last_tileset {
            let numbers = all
                .iter()
                .filter_map(|(map, _)| Some((map.number.into(), (*self.places.get(&map.id)?).into())));
            self.add_common_events(&Vec::from_iter(numbers));
            let note = &mut self.project.new_values(Table::Tilesets)[tileset as usize]["note"];
            *note = json!(
                format!("{}\n{}", note.as_str().unwrap_or_default(), self.numbers.record.note()).trim_start()
            );
        }
        self.vehicle_starts(&maps, self.writing.settings.flag(&TAKE_START));
        Ok(maps.iter().map(|map| map.id).collect())
    }

    /// Returns the number of the new tileset.
    fn add_batch(&mut self, batch: &Batch<'a, '_>, tiles: &Tiles, done: f32) -> Result<u32, Diagnostic> {
        let Batch { name, sets, maps, tileset } = batch;
        let mut names = Vec::new();
        for slot in Slot::ALL {
            let name = format!("{name}_{}", slot.name());
            names.push(match tileset.draw(slot, self.project.side) {
                Some(sheet) => self.art.sheet(self.writing, &self.project, &name, &sheet, done)?,
                None => String::new(),
            });
        }
        let own = sets.first().and_then(|set| set.maker.as_ref());
        let (mode, note) = own.map_or((1, ""), |own| (own.mode.min(1), own.note.as_str()));
        let record = json!({ "flags": tileset.flags, "mode": mode, "name": name, "note": note, "tilesetNames": names });
        let number = self.project.append(Table::Tilesets, record);
        let (lost, subject) =
            (&mut self.report.lost, sets.first().map_or(&maps[0].map.name, |set| &set.name));
        lost.add(
            subject,
            tileset.retimed,
            "tile",
            "animations got the three frames and the pace of sheet A1",
        );
        lost.add(
            subject,
            tileset.stilled,
            "tile",
            "animated tiles stand still, since sheet A1 has no room for them",
        );
        for moving in maps {
            let map = moving.map;
            report_missing_on(self.writing.document, map, false, self.writing.output);
            let file = self.map_file(moving, tiles, (tileset, number));
            self.project.add_data(self.writing.output, &format!("Map{:03}", self.places[&map.id]), file);
            let mut count = |count: usize, unit, what| self.report.lost.add(&map.name, count, unit, what);
            let invisible =
                moving.cells.counts.iter().filter(|(number, _)| tiles.get(**number).paints.is_empty());
            count(
                invisible.map(|it| it.1).sum(),
                "cell",
                "an invisible tile on top keeps the passage as it was",
            );
            count(
                moving.grid.is_cut_anew().into(),
                "map",
                "the picture is cut into square tiles, so passage is only roughly kept",
            );
            let is_stretched = !moving.grid.is_cut_anew() && map.tile_size.width != map.tile_size.height;
            count(is_stretched.into(), "map", "cells are stretched into squares");
            let is_large = moving.grid.size.width.max(moving.grid.size.height) > LONGEST_IN_EDITOR;
            count(
                is_large.into(),
                "map",
                "the game plays maps over 256 cells across or down, but the editor cannot make them",
            );
            let shapes = map
                .objects()
                .filter(|it| it.is_text_or_shape() && it.exits.is_empty() && it.script.is_empty());
            count(maps::other_properties(map), "value", "other properties of maps and layers are not kept");
            count(shapes.count(), "object", "text and shapes are left out");
        }
        Ok(number)
    }

    /// A map goes under the nearest map above it that the project has.
    fn add_to_tree(&mut self, moved: &BTreeSet<MapId>) {
        let orders = super::data::records(self.project.old(Table::MapInfos)).into_iter();
        let mut order = orders.filter_map(|(_, entry)| entry["order"].as_i64()).max().unwrap_or(0);
        let mut above: Vec<Option<u32>> = Vec::new();
        for row in map_tree(self.writing.document) {
            above.truncate(row.depth);
            let (number, parent) =
                (self.places.get(&row.map.id).copied(), above.iter().flatten().last().map_or(0, |it| *it));
            above.push(number);
            if let Some(id) = number.filter(|_| moved.contains(&row.map.id)) {
                order = order.saturating_add(1);
                let entry = json!({
                    "id": id, "expanded": false, "name": row.map.name, "order": order, "parentId": parent, "scrollX": 0, "scrollY": 0,
                });
                self.project.put(Table::MapInfos, id, entry);
            }
        }
    }

    fn take_start(&mut self, project: &str) {
        let mut starts =
            self.writing.document.maps.iter().filter_map(|map| self.place(Some(map), map.start?));
        let Some((map, cell)) = starts.next() else {
            return self
                .writing
                .output
                .lose(project, "its start stays, because none of the moved maps has one.");
        };
        let system = self.project.new_values(Table::System);
        (system["startMapId"], system["startX"], system["startY"]) =
            (json!(map), json!(cell.x), json!(cell.y));
    }

    /// The new number of a map and of a cell on it. `None` for a map that the project does not have.
    fn place(&self, map: Option<&Map>, cell: Point) -> Option<(u32, Point)> {
        let map = map?;
        Some((*self.places.get(&map.id)?, NewGrid::of(map, self.project.side).new_cell(cell)))
    }

    fn sound(&mut self, Sound { kind, name, volume, pitch }: &Sound) -> Value {
        let path = format!("{}/{name}", ["bgm", "bgs", "me", "se"][*kind as usize]);
        if !name.is_empty() && !self.project.has(&format!("audio/{path}")) {
            self.report.sounds.insert(path);
        }
        json!({ "name": name, "pan": 0, "pitch": pitch, "volume": volume })
    }
}
