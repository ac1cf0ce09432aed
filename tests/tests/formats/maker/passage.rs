//! Where the walker can go, against each engine's rule applied to the numbers in its games' files.

mod raw;

use raw::Chunks;
use retile_formats::project_file::{document_changes, document_from_parts};
use retile_model::maker::Flags;
use retile_model::{Document, Map, ObjectId, Passage, Point};
use retile_play::{Direction, Game, Start, Walk};
use retile_tests::*;
use serde_json::Value;
use std::collections::HashMap;
use std::sync::Arc;

const SIDES: [usize; 4] = [1, 2, 4, 8];

/// The position of the page that an event shows in a new game.
fn shown(map: &Map, id: usize) -> Option<usize> {
    map.object(ObjectId::new(id as u32))?.event.as_ref()?.shown
}

/// `expected` gives a cell's open sides, and whether an event stands in the way there.
#[track_caller]
fn assert_passage(document: &Document, map: &Map, expected: impl Fn(Point) -> (usize, bool)) {
    let passage = Passage::of(document, map);
    for at in map.size.rect().points() {
        let ours = (15 - passage.closed_sides(at) as usize, passage.event_in_the_way(at).is_some());
        assert_eq!(ours, expected(at), "{} at {at:?}", map.path);
    }
}

fn int(value: &Value) -> usize {
    value.as_u64().unwrap_or(0) as usize
}

/// A field that Ruby's engines and MV spell differently.
fn field<'a>(record: &'a Value, ruby: &str, mv: &str) -> &'a Value {
    record.get(ruby).unwrap_or(&record[mv])
}

/// Checks every cell of a game of XP or later. `tiles` is the name of the file that has its tilesets.
fn assert_rule_of_xp_or_later(name: &str, tiles: &str) {
    let (folder, document) = (corpus(name), game(name));
    let (tiles, is_xp) = (folder.join(tiles), tiles.ends_with("rxdata"));
    let sets = raw::data(&tiles);
    assert!(!document.maps.is_empty());
    for map in &document.maps {
        let record = raw::data(&tiles.with_file_name(retile_formats::paths::file_name(&map.path)));
        let is_vx = sets.is_object();
        let set = if is_vx { &sets } else { &sets[int(field(&record, "tileset_id", "tilesetId"))] };
        let flags = field(set, "passages", "flags");
        let mut events: Vec<_> = match &record["events"] {
            Value::Object(by_id) => by_id.values().collect(),
            list => list.as_array().into_iter().flatten().filter(|event| !event.is_null()).collect(),
        };
        events.sort_by_key(|event| int(&event["id"]));
        let mut pages = HashMap::<Point, Vec<&Value>>::new();
        for event in events {
            let page = shown(map, int(&event["id"])).map(|page| &event["pages"][page]);
            let at = Point::new(int(&event["x"]) as i32, int(&event["y"]) as i32);
            pages.entry(at).or_default().extend(page.filter(|page| page["through"] != true));
        }
        assert_passage(&document, map, |at| {
            let pages = || pages.get(&at).into_iter().flatten();
            let priority = |page: &Value| int(field(page, "priority_type", "priorityType"));
            let of_events = pages().filter(|page| is_xp || priority(page) == 0);
            let of_events =
                of_events.map(|page| int(field(field(page, "graphic", "image"), "tile_id", "tileId")));
            let place = |plane: u32| {
                ((plane * map.size.height + at.y as u32) * map.size.width + at.x as u32) as usize
            };
            let planes = (0..if map.path.ends_with("json") { 4 } else { 3 }).rev();
            let ids: Vec<_> = of_events
                .filter(|id| *id > 0)
                .chain(planes.map(|plane| int(&record["data"][place(plane)])))
                .collect();
            let is_open = |side: &usize| {
                for &id in &ids {
                    let bits = int(&flags[id]);
                    match is_xp {
                        true if bits & side != 0 => return false,
                        true if int(&set["priorities"][id]) == 0 => return true,
                        false if bits & 0x10 == 0 => return bits & if is_vx { 1 } else { *side } == 0,
                        _ => {}
                    }
                }
                is_xp
            };
            let blocks = |page: &&Value| {
                if is_xp { page["graphic"]["character_name"] != "" } else { priority(page) == 1 }
            };
            (SIDES.into_iter().filter(is_open).sum(), pages().any(blocks))
        });
    }
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn every_cell_of_xp_follows_its_rule() {
    assert_rule_of_xp_or_later("real/xp", "Data/Tilesets.rxdata");
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn every_cell_of_vx_and_vx_ace_follows_their_rule() {
    assert_rule_of_xp_or_later("real/vx", "Data/System.rvdata");
    assert_rule_of_xp_or_later("real/vx-ace", "Data/Tilesets.rvdata2");
    assert_rule_of_xp_or_later("real/vx-ace-without-sheets", "Data/Tilesets.rvdata2");
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn every_cell_of_mv_and_mz_follows_their_rule() {
    for name in ["real/mv", "real/mv-without-sheets", "real/mv-deployed", "real/mz"] {
        assert_rule_of_xp_or_later(name, "data/Tilesets.json");
    }
}

/// Checks every cell of a game of 2000 or 2003 on foot, by boat and by airship.
fn assert_rule_of_2000(name: &str, document: &Document) {
    let folder = corpus(name);
    let database = Chunks::of_file(&folder.join("RPG_RT.ldb"));
    let (chipsets, terrains) = (database.array(0x14), database.array(0x10));
    for map in &document.maps {
        let record = Chunks::of_file(&folder.join(retile_formats::paths::file_name(&map.path)));
        let (chipset, passage) = (&chipsets[&record.number(1, 1)], Passage::of(document, map));
        let ([lower, upper], numbers) =
            ([0x47, 0x48].map(|id| raw::words(record.bytes(id))), raw::words(chipset.bytes(3)));
        let upper_bits = |index: usize| {
            chipset.bytes(5).get(index).map_or(if index == 0 { 0x1f } else { 15 }, |it| usize::from(*it))
        };
        // Each cell's events, as their layer and, if they have no charset, their tile.
        let mut events = HashMap::<Point, Vec<(usize, Option<usize>)>>::new();
        for (id, event) in record.array(0x51) {
            let Some(page) = shown(map, id).and_then(|page| event.array(5).into_values().nth(page)) else {
                continue;
            };
            let at = Point::new(event.number(2, 0) as i32, event.number(3, 0) as i32);
            let tile = page.bytes(0x15).is_empty().then(|| page.number(0x16, 0));
            events.entry(at).or_default().push((page.number(0x22, 0), tile));
        }
        assert_passage(document, map, |at| {
            let (place, events) = (
                (at.y * map.size.width as i32 + at.x) as usize,
                events.get(&at).map_or(&[][..], Vec::as_slice),
            );
            let (index, shape) = match lower[place] {
                id @ 5000.. => (id - 5000 + 18, None),
                id @ 4000.. => ((id - 4000) / 50 + 6, Some(id % 50)),
                id @ 3000.. => ((id - 3000) / 50 + 3, None),
                id => (id / 1000, None),
            };
            let bits = chipset.bytes(4).get(index).map_or(15, |it| usize::from(*it));
            let is_top_of_wall =
                bits & 0x20 != 0 && matches!(shape, Some(20..=23 | 33..=37 | 42 | 43 | 45 | 46));
            let (below, above) =
                (if is_top_of_wall { 15 } else { bits & 15 }, upper_bits(upper[place] - 10000));
            let of_event = events.iter().rev().find_map(|(layer, tile)| tile.filter(|_| *layer == 0));
            let of_event = of_event.filter(|tile| *tile > 0).map(upper_bits).filter(|bits| bits & 0x10 == 0);
            let terrain = &terrains[&numbers.get(index).copied().unwrap_or(1)];
            let floats =
                |field: usize| terrain.number(field, 0) != 0 && of_event.is_none() && above & 0x10 != 0;
            let lands = terrain.number(9, 1) != 0 && events.is_empty() && below != 0 && above & 15 != 0;
            let barriers = [
                passage.boat_barrier(at, Flags::BOAT),
                passage.boat_barrier(at, Flags::SHIP),
                passage.airship_barrier(at),
                passage.landing_barrier(at),
            ];
            let expected = [floats(5), floats(6), terrain.number(7, 1) != 0, lands];
            assert_eq!(barriers.map(|it| it.is_none()), expected, "{} at {at:?}", map.path);
            let ours = document.terrain_type(map, at).map(|(_, it)| (it.damage, usize::from(it.bush)));
            assert_eq!(ours, Some((terrain.number(2, 0) as i32, terrain.number(0x0b, 0))));
            let open = of_event.unwrap_or(if above & 0x10 == 0 { above } else { above & below });
            (open & 15, events.iter().any(|(layer, _)| *layer == 1))
        });
    }
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn every_cell_of_2000_and_2003_follows_their_rule() {
    for name in ["real/2000", "real/2003"] {
        assert_rule_of_2000(name, &game(name));
    }
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn a_project_saved_without_terrains_gets_them_from_its_kept_database() {
    let mut document = game("real/2003");
    let reopened = |document: &Document| document_from_parts(document_changes(None, document).write).unwrap();
    let whole = document.clone();
    assert!(reopened(&whole).tilesets == whole.tilesets);
    for set in document.tilesets.edit().iter_mut().map(Arc::make_mut) {
        set.terrain_types.clear();
        set.tiles.iter_mut().for_each(|tile| tile.attributes_mut().terrain_type = 1);
    }
    assert_rule_of_2000("real/2003", &reopened(&document));
}

fn start(document: &retile_model::Document) -> Game {
    Game::new(document, &document.maps[0], Start::Near(Point::new(0, 0)), Default::default(), 1)
}

/// The walker of a reported game of one row, after five steps to the right from its left end.
fn walked_right(case: &str) -> Walk {
    let document = game(&format!("reported/{case}/in"));
    let Game { mut walk, .. } = start(&document);
    (0..5).for_each(|_| _ = walk.travel(&document, start(&document).events(), Direction::Right, 0));
    walk
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn the_walker_crosses_a_bridge_event_and_an_empty_cell_of_xp() {
    for walk in ["tile-event-bridge", "xp-empty-cell"].map(walked_right) {
        assert_eq!(walk.at.x, 5, "{:?}", walk.log);
    }
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn the_walker_stops_at_a_wall_event_and_at_a_wall_under_a_raised_tile_of_xp() {
    for (case, reason) in
        [("tile-event-wall", "the event “EV1” blocks"), ("xp-priority-over-wall", "blocks every direction")]
    {
        let walk = walked_right(case);
        assert!(walk.at.x == 1 && walk.log.last().unwrap().text.contains(reason), "{:?}", walk.log);
    }
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn a_new_map_that_is_painted_with_the_tiles_of_xp_follows_its_rule() {
    let document = game("real/xp");
    for map in &document.maps {
        let new = Map { tilesets: Vec::new(), drawing: retile_model::Drawing::BottomLeft, ..Map::clone(map) };
        let (expected, ours) = (Passage::of(&document, map), Passage::of(&document, &new));
        assert!(
            map.size.rect().points().all(|at| ours.closed_sides(at) == expected.closed_sides(at)),
            "{}",
            map.path
        );
    }
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn the_terrain_of_2000_stops_a_boat_hurts_the_walker_and_fades_its_feet() {
    let mut document = game("reported/rm2k-event-in-a-bush/in");
    let set = document.maps[0].tilesets[0];
    for terrain in &mut document.tilesets.find_mut(set).unwrap().terrain_types {
        (terrain.damage, terrain.bush, terrain.boats, terrain.ships) = (3, 2, false, true);
    }
    let mut walk = start(&document).walk;
    assert!(walk.travel(&document, &[], Direction::Right, 0));
    assert_eq!((walk.damage, walk.sunk_rows), (3, 6));
    walk.board(&document, 1);
    assert!(!walk.travel(&document, &[], Direction::Left, 0));
    assert!(walk.log.last().unwrap().text.ends_with("blocks boats."), "{:?}", walk.log);
    walk.board(&document, 2);
    assert!(walk.travel(&document, &[], Direction::Left, 0));
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn bushes_of_2000_and_raised_tiles_of_xp_are_drawn_as_in_the_game() {
    for case in ["rm2k-event-in-a-bush", "xp-blocking-tile-on-a-raised-one", "xp-behind-a-counter-in-godot"] {
        let document = game(&format!("reported/{case}/in"));
        let expected = corpus_png(&format!("reported/{case}/expected.png"));
        assert_same_picture(&in_game_picture(&document, &document.maps[0]), &expected, 2, case);
    }
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn the_terrain_settings_of_2000_are_reported_where_a_format_cannot_hold_them() {
    let document = game("reported/rm2k-event-in-a-bush/in");
    for (format, is_lost) in [("tiled", true), ("godot", true), ("rpg-maker", false)] {
        let losses = convert(&document, format).losses;
        assert_eq!(losses.iter().any(|loss| loss.message.contains("terrain settings")), is_lost, "{format}");
    }
}
