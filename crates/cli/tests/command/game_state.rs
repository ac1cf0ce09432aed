//! `--state`, and the doors that `info` lists.

use crate::*;
use retile_tests::{corpus, needs_corpus};
use serde_json::{Value, json};

needs_corpus! {
    #[test]
    fn a_door_in_a_branch_lists_both_targets_and_names_that_of_a_new_game_to_tiled() {
        let (folder, game) = (Folder::new(), corpus("reported/door-in-branch/in"));
        let info: Value = serde_json::from_str(&folder.run_on("info --json", &[&game]).succeeded().output).unwrap();
        let exits = info["maps"][0]["exits"].as_array().unwrap();
        assert_eq!(Vec::from_iter(exits.iter().map(|exit| &exit["map"])), [&json!(3), &json!(2)]);
        folder.run_on("convert --to tiled --state switch:1=on -o out", &[&game]).succeeded();
        let name = folder.listing("out").into_iter().find(|name| name.ends_with(".tmx")).unwrap();
        let map = String::from_utf8(folder.read(&format!("out/{name}"))).unwrap();
        assert!(map.contains(r#"name="exit_map" type="int" value="3""#), "{map}");
    }
}

needs_corpus! {
    #[test]
    fn a_state_changes_the_events_that_are_drawn() {
        let (folder, path) = (Folder::new(), corpus("real/vx-ace-whole"));
        let game = retile_tests::game("real/vx-ace-whole");
        let changes_look = |map: &retile_model::Map| {
            let events = map.objects().filter_map(|object| object.event.as_deref());
            events.into_iter().find_map(|event| {
                let last = event.pages.last().filter(|last| last.look != event.page().and_then(|it| it.look))?;
                let [retile_model::script::Condition::Switch { switch, .. }] = last.conditions[..] else { return None };
                Some((map.number, switch))
            })
        };
        let (map, switch) = game.maps.iter().find_map(|map| changes_look(map)).unwrap();
        let draw = |options: &str| {
            folder.run_on(&format!("render --map Map{map:03} -o out.png {options}"), &[&path]).succeeded();
            folder.png("out.png")
        };
        let new_game = draw("--in-game");
        assert!(draw(&format!("--state switch:{switch}=off")) == new_game);
        assert!(draw(&format!("--state Switch:{switch}=ON --state gold=5")) != new_game);
    }
}

#[test]
fn a_state_that_makes_no_sense_is_refused() {
    let folder = maps::with_map();
    folder.assert_fails("render maps grass.png -o x.png --state switch:1=maybe", 2, "switch:12=on");
    folder.assert_fails("render maps grass.png -o x.png --state switch:1=on", 2, "no game with events");
}
