//! What MZ has a command for becomes that command, also where Retile does not play it.

use super::{Files, all};
use retile_model::script::{Action, Condition};
use retile_model::{Document, Map};
use retile_tests::*;
use serde_json::{Value, json};
use std::collections::BTreeSet;

fn commands_in(map: &Value) -> Vec<Value> {
    let each = |list: &Value| list.as_array().cloned().unwrap_or_default();
    each(&map["events"]).iter().flat_map(|it| each(&it["pages"])).flat_map(|it| each(&it["list"])).collect()
}

/// The project with some maps moved in, and the commands of their events.
fn commands_of(old: &Document, maps: &[&Map]) -> (Files, Vec<Value>) {
    let output = Files::of_mz().take(old, maps).unwrap();
    let files = output
        .files
        .iter()
        .filter(|file| file.path.starts_with("data/Map1") || file.path.starts_with("data/Map2"));
    let commands =
        files.flat_map(|file| commands_in(&serde_json::from_slice(&file.bytes).unwrap())).collect();
    (Files::of_mz().with(&output), commands)
}

fn with_code(commands: &[Value], code: u16) -> Vec<&Value> {
    commands.iter().filter(|it| it["code"] == code).map(|it| &it["parameters"]).collect()
}

fn assert_not_left(commands: &[Value], things: &[&str]) {
    for comment in
        with_code(commands, 108).into_iter().filter_map(|it| it[0].as_str()?.strip_prefix("To do: "))
    {
        assert!(!things.iter().any(|it| comment.contains(it)), "{comment}");
    }
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn vehicles_are_boarded_and_placed_on_their_maps_new_numbers() {
    let old = game("real/vx");
    let (project, commands) = commands_of(&old, &all(&old));
    assert_not_left(&commands, &["Vehicle"]);
    assert_eq!(with_code(&commands, 206).len(), 6);
    let (placed, maps) = (with_code(&commands, 202), project.json("MapInfos"));
    assert_eq!(placed.len(), 3);
    for parameters in placed {
        assert_eq!(maps[parameters[2].as_u64().unwrap() as usize]["name"], "World");
    }
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn message_options_timers_and_lookups_of_2000_become_commands() {
    let old = game("real/2000");
    let names = ["Message Options", "Get Event ID", "Get Terrain ID", "Memorize BGM", "Play Memorized BGM"];
    let is_wanted = |action: &Action| match action {
        Action::Other { name, .. } => names[1..].contains(&name.as_str()),
        Action::If { condition: Condition::Other { words, .. }, .. } => words.contains("Timer 1"),
        _ => false,
    };
    let has_any = |map: &&Map| {
        let mut commands = map.objects().flat_map(|it| it.scripts()).flat_map(|it| it.all());
        ["Message", "Message options"].contains(&map.name.as_str())
            || commands.any(|it| is_wanted(&it.action))
    };
    let (_, commands) = commands_of(&old, &Vec::from_iter(all(&old).into_iter().filter(has_any)));
    assert_not_left(&commands, &[&names[..], &["has at most", "The party is in"]].concat());
    assert!(with_code(&commands, 108).iter().any(|it| it.to_string().contains("a text names a variable")));
    assert!(with_code(&commands, 101).iter().any(|it| it[3] == 0), "a message at the top");
    assert!(with_code(&commands, 101).iter().any(|it| it[2] == 2), "a message with no box");
    assert!(with_code(&commands, 111).iter().any(|it| it[0] == 3), "a test of the timer");
    assert!(with_code(&commands, 111).contains(&&json!([13, 0])), "a test for the boat");
    for kind in [0, 1] {
        assert!(with_code(&commands, 285).iter().any(|it| it[1] == kind), "location info {kind}");
    }
    assert!(!with_code(&commands, 243).is_empty() && !with_code(&commands, 244).is_empty());
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn messages_keep_their_position_and_background() {
    let old = game("real/mz");
    let windows = |map: &Map| {
        let commands = map.objects().flat_map(|it| it.scripts()).flat_map(|it| it.all());
        let messages =
            commands.filter_map(|it| if let Action::Say(it) = &it.action { Some(it) } else { None });
        BTreeSet::from_iter(messages.map(|it| [it.window.background as u64, it.window.position as u64]))
    };
    let map = old.maps.iter().max_by_key(|map| windows(map).len()).unwrap();
    let pairs = |commands: &[Value]| {
        BTreeSet::from_iter(
            with_code(commands, 101).iter().map(|it| [2, 3].map(|at| it[at].as_u64().unwrap())),
        )
    };
    let file = serde_json::from_slice(&old.sources[&map.path].bytes).unwrap();
    let expected = pairs(&commands_in(&file));
    assert!(expected.len() > 1);
    assert_eq!(pairs(&commands_of(&old, &[map]).1), expected);
}
