//! Godot compiles the scripts of an export, and runs their pages one by one.

use crate::godot_play::{inn, on_key, say, story_mut};
use crate::godot_runner::Godot;
use retile_formats::export::Request;
use retile_formats::{Output, Scope};
use retile_model::script::*;
use retile_model::{Actor, CommonEvent, Document, Item, Map, ObjectId, SourceFormat};
use retile_story::State;
use retile_tests::*;
use serde_json::{Value, json};
use std::sync::Arc;

/// The export without its pictures and what shows them, which take most of the time of an import.
fn scripts_of(document: &Document) -> Output {
    let request = Request::new("godot", Scope::all(document));
    let mut output = request
        .stream(document, Output::default(), &mut |all, _| all.iter().map(|_| Ok(())).collect(), &mut |_| {})
        .unwrap();
    let scenery = ["maps/", "tilesets/", "characters/"];
    output.files.retain(|file| !scenery.iter().any(|start| file.path.starts_with(start)));
    let main = output.files.iter_mut().find(|file| file.path == "main.tscn").unwrap();
    main.bytes = b"[gd_scene format=3]\n[node name=\"Main\" type=\"Node\"]\n".to_vec();
    output
}

fn assert_compiles(godot: &Godot, output: &Output) {
    let count = output.files.iter().filter(|file| file.path.ends_with(".gd")).count();
    assert_eq!(godot.node("parse", &[]), [count.to_string()]);
}

/// Each row is like those of `corpus/expected/events`.
fn assert_gives(document: &Document, rows: &[Value]) {
    let output = scripts_of(document);
    let task = |row: &Value| {
        let (folder, end) =
            (format!("events/Map{:03}/", row["map"].as_u64().unwrap()), format!("_{}.gd", row["event"]));
        let file =
            output.files.iter().find(|file| file.path.starts_with(&folder) && file.path.ends_with(&end));
        json!({"script": format!("res://{}", file.unwrap().path), "page": row["page"], "choices": row["choices"]})
    };
    let godot = Godot::strict(&output);
    std::fs::write(
        godot.project.path().join("rows.json"),
        Value::from_iter(rows.iter().map(task)).to_string(),
    )
    .unwrap();
    assert_compiles(&godot, &output);
    godot.node("rows", &[]);
    let outcomes = std::fs::read(godot.project.path().join("outcomes.json")).unwrap();
    let outcomes: Vec<Value> = serde_json::from_slice(&outcomes).unwrap();
    assert!(outcomes.len() == rows.len() && !rows.is_empty());
    // Godot's JSON does not escape every control character.
    let hex =
        |line: &Value| line.as_str().unwrap().bytes().map(|byte| format!("{byte:02x}")).collect::<String>();
    for (row, outcome) in rows.iter().zip(outcomes) {
        for (key, value) in outcome.as_object().unwrap() {
            let lines = || row["lines"].as_array().unwrap().iter().map(hex).collect();
            assert_eq!(*value, if key == "lines" { lines() } else { row[key].clone() }, "{key} of {row}");
        }
    }
}

/// Checks the wanted rows of a game, and counts them.
fn judge(name: &str, is_wanted: fn(&Value) -> bool) -> usize {
    let rows = Vec::from_iter(recorded_rows(name).into_iter().filter(is_wanted));
    assert_gives(&game(&format!("real/{name}")), &rows);
    rows.len()
}

fn recorded_rows(name: &str) -> Vec<Value> {
    serde_json::from_slice(&std::fs::read(corpus(&format!("expected/events/{name}.json"))).unwrap()).unwrap()
}

/// What Retile's own interpreter makes of a page, from 1.
fn played_row(document: &Document, map: &Arc<Map>, event: u32, page: usize, choices: &[usize]) -> Value {
    let (object, state) =
        (map.object(ObjectId::new(event)).unwrap(), State::new_game(document.story_of(map)));
    let script = &object.event.as_ref().unwrap().pages[page - 1].script;
    retile_play::run_page(document, (map, object, script), state, choices)
        .unwrap()
        .row(map.number, event, page)
}

/// The same for the first page of each event of the first map.
fn played_rows(document: &Document, choices: &[usize]) -> Vec<Value> {
    let map = &document.maps[0];
    map.objects().map(|object| played_row(document, map, object.id.get(), 1, choices)).collect()
}

#[test]
#[cfg_attr(not(all(corpus, godot)), ignore = "RETILE_CORPUS or RETILE_GODOT is not set")]
fn real_pages_with_choices_do_what_they_do_in_retile() {
    let (document, rows) = (game("real/mz"), recorded_rows("mz"));
    let number = |value: &Value| value.as_u64().unwrap() as usize;
    let played = |row: &Value| {
        let map = document.maps.iter().find(|map| map.number as usize == number(&row["map"])).unwrap();
        let choices = Vec::from_iter(row["choices"].as_array().unwrap().iter().take(1).map(number));
        let (event, page) = (number(&row["event"]) as u32, number(&row["page"]));
        let script = &map.object(ObjectId::new(event))?.event.as_ref()?.pages[page - 1].script;
        // The two roll their own dice.
        let rolls = script
            .all()
            .any(|it| matches!(it.action, Action::SetVariables { operand: Operand::Random(..), .. }));
        (!choices.is_empty() && !rolls).then(|| played_row(&document, map, event, page, &choices))
    };
    assert_gives(&document, &Vec::from_iter(rows.iter().filter_map(played)));
}

#[test]
#[cfg_attr(not(all(corpus, godot)), ignore = "RETILE_CORPUS or RETILE_GODOT is not set")]
fn pages_of_mv_and_those_of_mz_without_a_choice_do_what_their_own_interpreters_do() {
    assert_eq!(judge("mv", |_| true), 90);
    assert_eq!(judge("mz", |row| row["choices"][0].is_null()), 802);
}

/// As for Play in `formats/maker/playing.rs`, these rows can be met only once they take the branches of their choices.
#[test]
#[ignore = "the expected rows of MZ take no branch of a choice, and have to be made again"]
fn pages_of_mz_with_a_choice_do_what_their_own_interpreter_does() {
    assert!(judge("mz", |row| !row["choices"][0].is_null()) > 0);
}

#[test]
#[cfg_attr(not(all(corpus, godot)), ignore = "RETILE_CORPUS or RETILE_GODOT is not set")]
fn the_scripts_of_the_older_games_compile_without_a_warning() {
    for name in ["vx-ace-whole", "vx", "xp", "2000", "2003", "rpg-toolkit-game"] {
        let output = scripts_of(&game(&format!("real/{name}")));
        assert!(
            output.files.iter().any(|file| file.path.starts_with("events/") && file.path.ends_with(".gd")),
            "{name}"
        );
        assert_compiles(&Godot::strict(&output), &output);
    }
}

fn set(first: u32, last: u32, operation: Operation, operand: Operand) -> Action {
    Action::SetVariables { variables: Slots::Range(first, last), operation, operand }
}

/// Every jump and every round of a loop uses up fuel, so that the script ends.
fn random_script(chance: &mut fastrand::Rng, depth: u32) -> Vec<Action> {
    let is_over = |variable, number| Condition::Variable {
        variable,
        comparison: Comparison::Over,
        to: Operand::Number(number),
    };
    let fuel = || {
        let stop = Action::If {
            condition: is_over(1, 12),
            then: Script::from_iter([Action::End]),
            otherwise: Script::default(),
        };
        vec![set(1, 1, Operation::Add, Operand::Number(1)), stop]
    };
    let mut actions = Vec::new();
    for _ in 0..chance.u32(u32::from(depth == 0) * 4..6) {
        let (kind, label) =
            (chance.u32(0..if depth < 3 { 15 } else { 10 }), chance.char('a'..='c').to_string());
        let mut inner = || Script::from_iter(random_script(chance, depth + 1));
        actions.extend(match kind {
            0..=2 => vec![say(&chance.u32(..1000).to_string())],
            3 | 4 => vec![Action::Label(label)],
            5 | 6 => [fuel(), vec![Action::Jump(label)]].concat(),
            7 if depth > 0 => vec![[Action::Break, Action::Break, Action::End][chance.usize(..3)].clone()],
            7 => vec![Action::SetSwitches {
                switches: Slots::Range(1, chance.u32(1..9)),
                to: Switching::Toggle,
            }],
            8 | 9 => {
                use Operation::*;
                let operand = [Operand::Number(chance.i64(-9..9)), Operand::Variable(chance.u32(1..4))];
                let operation = [Set, Add, Subtract, Divide, Remainder][chance.usize(..5)];
                vec![set(2, chance.u32(2..9), operation, operand[chance.usize(..2)].clone())]
            }
            10..=12 => vec![Action::If {
                then: inner(),
                otherwise: inner(),
                condition: is_over(chance.u32(1..3), chance.i64(-1..4)),
            }],
            13 => vec![Action::Loop(inner().iter().map(|it| it.action.clone()).chain(fuel()).collect())],
            _ => {
                let choices =
                    ["Yes", "No"].map(|text| Choice { text: text.to_owned(), branch: inner() }).into();
                vec![Action::Choose { choices, cancel: Cancel::Branch(inner()) }]
            }
        });
    }
    actions
}

#[test]
#[cfg_attr(not(godot), ignore = "RETILE_GODOT is not set")]
fn random_jumps_loops_and_sums_come_out_as_in_retile() {
    for format in [SourceFormat::MakerMv, SourceFormat::MakerXp] {
        let mut chance = fastrand::Rng::with_seed(format as u64);
        let script = |_| [vec![say("Start")], random_script(&mut chance, 0)].concat();
        let mut document = inn((0..150).map(script).map(|script| ((0, 0), vec![on_key(script)])).collect());
        story_mut(&mut document).format = format;
        assert_gives(&document, &played_rows(&document, &[2, 1, 2, 2]));
    }
}

const HOSTILE: [&str; 14] = [
    "\") OS.crash(\"x",
    "a\\",
    "\"\"\"'''",
    "x\rprint(1)\r#",
    "\u{202e}tide\u{2066}\u{200f}\u{feff}",
    "\u{1}\u{7f}\u{85}\u{2028}x",
    "%s %d {0} $x \\u0041 \\n",
    "[img]res://x[/img] [node name=\"x\"]",
    "#region",
    "../../CON",
    "project.godot",
    "аs ог 門ゲ한글 ǅ ｉｆ 😀",
    "9",
    "\tfunc _init(): pass",
];
const RESERVED: &str = include_str!("../../../crates/formats/src/godot/code/reserved.txt");

#[test]
#[cfg_attr(not(godot), ignore = "RETILE_GODOT is not set")]
fn users_text_stays_text_whatever_it_holds() {
    let event = |(text, number): (&&str, u32)| {
        let (own, two_lines) = (|| (*text).to_owned(), || format!("{text}\nprint({text})"));
        let choices = vec![Choice { text: two_lines(), branch: Script::from_iter([say(text)]) }];
        let unknown = Condition::Other { words: two_lines(), holds: true };
        let steps = vec![
            Step::Code(two_lines()),
            Step::Play(Sound { kind: SoundKind::Effect, name: own(), volume: 1, pitch: 1 }),
        ];
        let script = vec![
            Action::Say(Box::new(Message {
                lines: vec![own(), own()],
                speaker: own(),
                ..Message::default()
            })),
            Action::Choose { choices, cancel: Cancel::Refused },
            Action::Comment(two_lines()),
            Action::Code { language: Language::Ruby, text: two_lines() },
            Action::Other { name: two_lines(), raw: two_lines() },
            Action::Jump(two_lines()),
            Action::Label(two_lines()),
            Action::If {
                condition: unknown,
                then: Script::from_iter([Action::Call(Callee::Common(number))]),
                otherwise: Script::default(),
            },
            Action::SetSwitches { switches: Slots::Range(number, number), to: Switching::On },
            set(number, number, Operation::Add, Operand::Number(3)),
            Action::Give {
                item: ItemId { kind: ItemKind::Item, number },
                amount: Amount { count: Operand::Number(2), lost: false },
            },
            Action::RenameActor { actor: number, name: two_lines() },
            Action::Move { who: Who::This, route: Route { steps, ..Route::default() }, waits: true },
        ];
        ((0, 0), vec![on_key(script)])
    };
    let mut document = inn(HOSTILE.iter().zip(1..).map(event).collect());
    let map = Arc::make_mut(&mut document.maps[0]);
    map.name = HOSTILE.join("\n");
    (1..)
        .zip(HOSTILE)
        .for_each(|(id, name)| map.object_mut(ObjectId::new(id)).unwrap().name = name.to_owned());
    let story = story_mut(&mut document);
    story.currency = HOSTILE.concat();
    let classes = ["Game", "Item", "Node", "int", "ok", "Vector2i", "_init", "", " "];
    for (name, number) in HOSTILE.into_iter().chain(RESERVED.split_whitespace()).chain(classes).zip(1..) {
        let name = || name.to_owned();
        story.switches.insert(number, name());
        story.variables.insert(number, name());
        story.items.insert(
            ItemId { kind: ItemKind::Item, number },
            Item { name: name(), description: name(), price: 1 },
        );
        story.actors.insert(number, Actor { name: name(), ..Actor::default() });
        let script = Script::from_iter([say(&format!("{}.", name()))]);
        story.common_events.insert(number, CommonEvent { name: name(), script, ..CommonEvent::default() });
    }
    assert_gives(&document, &played_rows(&document, &[]));
}

#[test]
fn what_is_not_converted_is_a_comment_at_its_place_and_is_counted() {
    let code = || Action::Code { language: Language::Plugin, text: "Quest add 1".to_owned() };
    let music =
        Action::Play(Sound { kind: SoundKind::Music, name: "Town".to_owned(), volume: 90, pitch: 100 });
    let then = Script::from_iter([say("Come in."), code(), music]);
    let branch = Action::If {
        condition: Condition::Switch { switch: 1, on: true },
        then,
        otherwise: Script::default(),
    };
    let mut document =
        inn(vec![((0, 0), vec![on_key(vec![Action::Effect(Box::new(Effect::FadeOut)), branch, code()])])]);
    story_mut(&mut document).switches.insert(1, "Gate open".to_owned());
    let output = convert(&document, "godot");
    let script = String::from_utf8_lossy(bytes(&output, "events/Map001/event_1.gd"));
    let wanted = "\tif Game.switches.gate_open:\n\t\tawait Game.say(\"Come in.\")\n\t\t# Not converted: Plugin: Quest add 1\n\
        \t\tGame.audio.play_music(\"Town\", 90)\n";
    assert!(script.contains(wanted), "{script}");
    for words in
        ["plugin commands become comments (2 commands)", "stats become comments (1 command)", "res://audio"]
    {
        assert_loses(&output, words);
    }
    for setting in [("no-walker", "on"), ("res-folder", "old")] {
        let scenery = convert_with(&document, "godot", &[setting]);
        assert!(scenery.files.iter().all(|file| !file.path.ends_with(".gd")));
        assert_loses(&scenery, "scripts, are not converted (1 event page)");
    }
}
