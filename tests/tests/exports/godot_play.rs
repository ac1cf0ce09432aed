//! Games that Godot plays by their keys. `tests/godot/play.gd` explains the orders.

use crate::godot_runner::Godot;
use retile_formats::{InputFile, OutputFile, Scope};
use retile_model::script::*;
use retile_model::*;
use retile_tests::*;
use serde_json::{Value, json};
use std::sync::Arc;

pub fn say(text: &str) -> Action {
    Action::Say(Box::new(Message { lines: vec![text.to_owned()], ..Message::default() }))
}

/// A page of someone who is spoken to.
pub fn on_key(script: Vec<Action>) -> Page {
    Page { priority: Priority::Level, script: Script::from_iter(script), ..Page::default() }
}

pub fn story_mut(document: &mut Document) -> &mut Story {
    Arc::make_mut(&mut document.stories[0])
}

/// A game of two open rooms of 7×5 cells. It starts at (3, 2) of the first, which has the events.
pub fn inn(events: Vec<((i32, i32), Vec<Page>)>) -> Document {
    let record =
        |(((x, y), _), id): (&((i32, i32), _), u32)| json!({"id": id, "x": x, "y": y, "pages": [{}]});
    let records = Value::from_iter([Value::Null].into_iter().chain(events.iter().zip(1..).map(record)));
    let room =
        |events| json!({"width": 7, "height": 5, "tilesetId": 1, "data": vec![1; 35], "events": events});
    let files = [
        (
            "Tilesets",
            json!([null, {"name": "Inn", "tilesetNames": ["", "", "", "", "", "Inn_B"], "flags": [16, 0, 15]}]),
        ),
        ("Map001", room(records)),
        ("Map002", room(json!([]))),
        ("MapInfos", json!([null, {"name": "Hall", "scrollX": 0}, {"name": "Cellar", "parentId": 1}])),
        ("System", json!({"gameTitle": "Inn", "startMapId": 1, "startX": 3, "startY": 2})),
    ];
    let files = files
        .map(|(name, value)| InputFile::found(&format!("inn/data/{name}.json"), value.to_string().into()));
    let sheet = png("inn/img/tilesets/Inn_B.png", &Bitmap::filled(Size::new(768, 48), [9, 9, 9, 255]));
    let mut document = document_of(files.into_iter().chain([sheet]).collect());
    for ((_, pages), id) in events.into_iter().zip(1..) {
        let object = Arc::make_mut(&mut document.maps[0]).object_mut(ObjectId::new(id)).unwrap();
        Arc::make_mut(object.event.as_mut().unwrap()).pages = pages;
    }
    let story = Story { folder: "inn/data".to_owned(), format: SourceFormat::MakerMv, ..Story::default() };
    document.stories = vec![Arc::new(story)];
    document
}

/// Each step is some orders, then an expression and the value that it has to have.
fn assert_plays(godot: &Godot, steps: &[(&str, &str, Value)]) {
    let orders = steps.iter().flat_map(|(orders, question, _)| {
        orders.split_whitespace().map(str::to_owned).chain([format!("?{question}").replace(' ', "")])
    });
    let printed = godot.node("play", &Vec::from_iter(Vec::from_iter(orders).iter().map(String::as_str)));
    assert_eq!(printed.len(), steps.len(), "{printed:?}");
    for ((orders, question, wanted), line) in steps.iter().zip(printed) {
        assert_eq!(serde_json::from_str::<Value>(&line).unwrap(), *wanted, "{question} after {orders}");
    }
}

fn switch_on(switch: u32) -> Action {
    Action::SetSwitches { switches: Slots::Range(switch, switch), to: Switching::On }
}

fn count(variable: u32) -> Action {
    let variables = Slots::Range(variable, variable);
    Action::SetVariables { variables, operation: Operation::Add, operand: Operand::Number(1) }
}

fn when(switch: u32, page: Page) -> Page {
    Page { conditions: vec![Condition::Switch { switch, on: true }], ..page }
}

#[test]
#[cfg_attr(not(godot), ignore = "RETILE_GODOT is not set")]
fn the_player_answers_choices_shops_battles_and_fields() {
    let potion = ItemId { kind: ItemKind::Item, number: 1 };
    let branch = |text| Script::from_iter([say(text)]);
    let choices =
        ["Tea", "\\C[2][b]Milk"].map(|text| Choice { text: text.to_owned(), branch: branch(text) }).into();
    let (wares, nothing) = (vec![Ware { item: potion, price: Some(30) }], Script::default);
    let script = vec![
        Action::Choose { choices, cancel: Cancel::Branch(branch("Neither")) },
        Action::AskNumber { variable: 1, digits: 2 },
        Action::AskName { actor: 1 },
        say("\\N[1] has \\V[1] \\G."),
        Action::Gold(Amount { count: Operand::Variable(1), lost: false }),
        Action::Shop { wares, buys_back: true, traded: nothing(), left: nothing() },
        Action::Battle { troop: None, won: branch("Won"), escaped: Some(branch("Fled")), lost: None },
        Action::GameOver,
    ];
    let mut document = inn(vec![((3, 3), vec![on_key(script)])]);
    story_mut(&mut document)
        .items
        .insert(potion, Item { name: "Potion".to_owned(), price: 50, ..Item::default() });
    let (next, purse) = ("wait ui_accept", "[game.gold, game.items.values()]");
    assert_plays(
        &Godot::strict(&convert(&document, "godot")),
        &[
            ("ui_accept", "choices()", json!(["Tea", "[b]Milk"])),
            ("ui_down ui_accept", "shown", json!(["[b]Milk"])),
            (
                &format!("{next} type:41 ui_up ui_accept type:Ann ui_accept"),
                "shown[-1]",
                json!("Ann has 42 G."),
            ),
            (&format!("{next} ui_accept"), purse, json!([12, [1]])),
            ("ui_accept", "shown[-1]", json!("That costs too much.")),
            (&format!("{next} ui_down ui_accept ui_accept"), purse, json!([37, []])),
            ("ui_cancel ui_cancel", "choices()", json!(["Win", "Escape", "Lose"])),
            ("ui_down ui_accept", "shown[-1]", json!("Fled")),
            (&format!("{next} ui_down ui_accept wait"), "[game.gold, game.is_busy()]", json!([0, false])),
            ("ui_accept ui_cancel", "shown[-1]", json!("Neither")),
            (&format!("ui_end {next}"), "game.is_busy()", json!(false)),
        ],
    );
}

#[test]
#[cfg_attr(not(godot), ignore = "RETILE_GODOT is not set")]
fn events_start_move_and_change_their_pages_and_a_script_outlives_its_map() {
    let by = |trigger, page| Page { trigger, ..page };
    let underfoot = |page| Page { priority: Priority::Below, ..by(Trigger::PlayerTouch, page) };
    let left = Step::Walk(Heading::Straight(Facing::Left));
    let route = Route {
        steps: vec![left.clone(), left, Step::SetSwitch { switch: 3, on: true }],
        ..Route::default()
    };
    let mut chaser = when(4, by(Trigger::EventTouch, on_key(vec![say("Caught"), Action::Erase])));
    chaser.movement = Movement { wander: Wander::Approaches, speed: 6, frequency: 5, ..Movement::default() };
    let mut document = inn(vec![
        (
            (0, 0),
            vec![by(Trigger::Autorun, on_key(vec![say("Hello"), switch_on(1)])), when(1, Page::default())],
        ),
        (
            (1, 0),
            vec![
                by(Trigger::Parallel, on_key(vec![Action::Loop(Script::from_iter([count(1)]))])),
                when(2, Page::default()),
            ],
        ),
        ((4, 2), vec![underfoot(on_key(vec![switch_on(2), count(2)]))]),
        ((4, 3), vec![on_key(vec![Action::Move { who: Who::This, route, waits: true }, switch_on(4)])]),
        ((6, 0), vec![chaser]),
        ((6, 2), vec![Page::default()]),
        ((6, 4), vec![Page::default()]),
    ]);
    let (wall, cellar) = (document.tilesets[0].tiles[2].id, MapLink::Map(document.maps[1].id));
    let transfer =
        Action::Transfer { to: Destination::Cell(cellar, Point::new(1, 1)), facing: Some(Facing::Up) };
    let rock = Page { look: Some(Look::new(Figure::Tile { tile: wall, shape: 0 })), ..Page::default() };
    let map = Arc::make_mut(&mut document.maps[0]);
    for (id, pages) in
        [(6, vec![rock, when(5, Page::default())]), (7, vec![on_key(vec![transfer, say("Below")])])]
    {
        Arc::make_mut(map.object_mut(ObjectId::new(id)).unwrap().event.as_mut().unwrap()).pages = pages;
    }
    let script = Script::from_iter([count(3), Action::Wait { milliseconds: 60_000 }]);
    let clock =
        CommonEvent { name: "Clock".to_owned(), trigger: Some(Trigger::Parallel), switch: Some(3), script };
    story_mut(&mut document).common_events.insert(1, clock);
    let cell = "str(game.hero.cell)";
    assert_plays(
        &Godot::strict(&convert_with(&document, "godot", &[("by-name", "on")])),
        &[
            (
                "ui_left",
                &format!("[shown, {cell}, game.variables.at(1) > 999]"),
                json!([["Hello"], "(3, 2)", true]),
            ),
            ("read ui_right", "[game.variables.at(2), game.variables.put(1, 0)]", json!([1, null])),
            ("wait", "[game.variables.at(1), game.variables.at(3)]", json!([0, 0])),
            ("ui_down", cell, json!("(4, 2)")),
            (
                "ui_accept wait wait",
                "[str(game.stage.by_id[4].cell), game.variables.at(3)]",
                json!(["(2, 3)", 1]),
            ),
            ("wait wait read", "shown", json!(["Hello", "Caught"])),
            ("ui_right ui_right", &format!("[{cell}, game.switches.put(5, true)]"), json!(["(5, 2)", null])),
            ("ui_right", cell, json!("(6, 2)")),
            ("event:7 read", &format!("[maps, shown[-1], {cell}]"), json!([[1, 2], "Below", "(1, 1)"])),
            ("", "main.map.scene_file_path", json!("res://maps/Hall/Cellar.tscn")),
        ],
    );
}

#[test]
#[cfg_attr(not(godot), ignore = "RETILE_GODOT is not set")]
fn music_plays_by_name_and_the_hero_walks_over_an_edge() {
    let play = |name: &str| {
        Action::Play(Sound { kind: SoundKind::Music, name: name.to_owned(), volume: 50, pitch: 100 })
    };
    let mut document = inn(vec![((3, 3), vec![on_key(vec![play("town"), say("Hear?"), play("Absent")])])]);
    let cellar = Neighbour { side: Side::Top, map: MapLink::Map(document.maps[1].id), offset: 2 };
    Arc::make_mut(&mut document.maps[0]).neighbours = vec![cellar];
    let mut output = convert(&document, "godot");
    // A WAV of 8,000 bytes at 8,000 Hz.
    let header =
        b"RIFF\x64\x1f\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x40\x1f\0\0\x01\0\x08\0data\x40\x1f\0\0";
    output.files.push(OutputFile {
        path: "audio/BGM/Town.wav".to_owned(),
        bytes: [&header[..], &[128; 8000]].concat(),
    });
    assert_plays(
        &Godot::strict(&output),
        &[
            ("ui_accept", "game.audio.music.stream.resource_path", json!("res://audio/BGM/Town.wav")),
            ("read", "game.audio.music.stream == null", json!(true)),
            ("ui_up ui_up ui_up", "[maps, str(game.hero.cell)]", json!([[1, 2], "(1, 4)"])),
        ],
    );
}

/// Only these maps are exported, which keeps the import short.
fn real_game(document: &Document, numbers: &[i32]) -> Godot {
    let maps = document.maps.iter().filter(|map| numbers.contains(&map.number)).map(|map| map.id).collect();
    Godot::strict(&export(document, "godot", Scope { tilesets: Vec::new(), maps }, &[]))
}

#[test]
#[cfg_attr(not(all(corpus, godot)), ignore = "RETILE_CORPUS or RETILE_GODOT is not set")]
fn an_mv_game_is_played_from_its_start_through_several_maps() {
    assert_plays(
        &real_game(&game("real/mv"), &[1, 2, 7, 8]),
        &[
            (
                "",
                "game.dialogue.get_node('%Face').texture.resource_path",
                json!("res://faces/Aetheris 1.png"),
            ),
            ("read", "game.hero.sprite.sprite_frames.resource_path", json!("res://characters/Actor2 5.tres")),
            ("event:6 read event:2 read", "[maps, shown[-1]]", json!([[1, 2], "Mijau!"])),
            ("event:15 read", "[maps, str(game.hero.cell)]", json!([[1, 2, 7], "(17, 18)"])),
        ],
    );
}

#[test]
#[cfg_attr(not(all(corpus, godot)), ignore = "RETILE_CORPUS or RETILE_GODOT is not set")]
fn a_vx_ace_game_is_played_from_its_town_through_several_maps() {
    let mut document = game("real/vx-ace-whole");
    for map in document.maps.iter_mut().map(Arc::make_mut) {
        map.start = (map.number == 37).then_some(Point::new(4, 4));
    }
    assert_plays(
        &real_game(&document, &[37, 38, 59, 60, 61]),
        &[
            ("read event:2 read", "[maps, str(game.hero.cell)]", json!([[37, 60], "(5, 7)"])),
            ("event:3 read event:4 read event:3 read", "maps", json!([37, 60, 37, 59, 37])),
            ("event:6 read", "[maps[-1], str(game.hero.cell)]", json!([61, "(9, 0)"])),
        ],
    );
}
