//! `retile play`, and the games' own interpreters as its judge.

use super::Folder;
use retile_tests::{corpus, needs_corpus};
use serde_json::Value;

fn rows(game: &str) -> Vec<Value> {
    serde_json::from_slice(&std::fs::read(corpus(&format!("expected/events/{game}.json"))).unwrap()).unwrap()
}

needs_corpus! {
#[test]
fn the_command_prints_the_rows_of_the_games_own_interpreter() {
    let (folder, rows) = (Folder::new(), rows("mv"));
    let is_filled = |value: &Value| !matches!(value.to_string().as_str(), "[]" | "{}" | "0" | "null");
    let telling = ["choices", "switches", "self_switches", "variables", "items", "transfer"];
    for row in telling.iter().filter_map(|key| rows.iter().rfind(|row| is_filled(&row[key]))) {
        let choices = row["choices"].as_array().unwrap().iter().map(|it| format!(" --choose {it}"));
        let line = format!("play --json --map {} --event {} --page {}", row["map"], row["event"], row["page"]);
        let ran = folder.run_on(&(line + &choices.collect::<String>()), &[&corpus("real/mv")]).succeeded();
        let mut ours: Value = serde_json::from_str(&ran.output).unwrap();
        assert!(ours.as_object_mut().unwrap().remove("skipped").unwrap().is_array());
        assert_eq!(ours, *row);
    }
}
}

needs_corpus! {
#[test]
fn an_event_or_a_page_that_is_not_there_is_wrong_usage() {
    for (choice, words) in [("--event 999", "has no event or object 999"), ("--event 1 --page 77", "there is no page 77")] {
        let ran = Folder::new().run_on(&format!("play --map 1 {choice}"), &[&corpus("real/mv")]);
        assert!(ran.status == 2 && ran.errors.contains(words), "{}", ran.errors);
    }
}
}

needs_corpus! {
#[test]
fn an_object_that_does_nothing_says_so() {
    let ran = Folder::new().run_on("play --map start --event 1", &[&corpus("real/rpg-toolkit-game")]);
    assert_eq!(ran.succeeded().output, "Nothing was said or changed.\n");
}
}
