//! Real games, played. `expected/events` has what their own interpreters make of their pages.

use retile_model::ObjectId;
use retile_play::{Answer, Game, Keys, Start, run_page};
use retile_story::State;
use retile_tests::{corpus, game};
use serde_json::Value;

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn every_page_comes_out_as_in_its_games_own_interpreter() {
    let mut judged = 0;
    for name in ["mv", "mz"] {
        let document = game(&format!("real/{name}"));
        let rows = std::fs::read(corpus(&format!("expected/events/{name}.json"))).unwrap();
        for row in serde_json::from_slice::<Vec<Value>>(&rows).unwrap() {
            let number = |value: &Value| value.as_u64().unwrap() as usize;
            let map = document.maps.iter().find(|map| map.number as usize == number(&row["map"])).unwrap();
            let object = map.object(ObjectId::new(number(&row["event"]) as u32)).unwrap();
            let script = &object.event.as_ref().unwrap().pages[number(&row["page"]) - 1].script;
            let choices = Vec::from_iter(row["choices"].as_array().unwrap().iter().map(number));
            let outcome =
                run_page(&document, (map, object, script), State::new_game(document.story_of(map)), &choices);
            let mut ours = outcome.unwrap().row(map.number, object.id.get(), number(&row["page"]));
            ours.as_object_mut().unwrap().remove("skipped");
            assert_eq!(ours, row, "{name}");
            judged += 1;
        }
    }
    assert_eq!(judged, 998);
}

/// Nothing may panic or hang, and no script may keep the player for good.
#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn a_player_who_taps_and_answers_at_random_always_gets_free() {
    for name in ["2000", "2003", "xp", "vx", "vx-ace-whole", "mv"] {
        let (document, mut chance) = (game(&format!("real/{name}")), fastrand::Rng::with_seed(3));
        for map in document.maps.iter().take(6) {
            let state = State::new_game(document.story_of(map));
            let mut game = Game::new(&document, map, Start::Near(Default::default()), state, 1);
            for _ in 0..150 {
                game.answer(&document, &Answer::Pick(chance.usize(..3)));
                if let Some(event) = chance.choice(game.events()).filter(|_| game.is_player_idle()) {
                    game.walk_to(event.at);
                }
                game.update(&document, 100.0, Keys::default());
            }
            assert!(
                (0..200).any(|_| !game.end_event()),
                "{name}, {}: {:?}",
                game.map().name,
                game.walk.log.last()
            );
        }
    }
}
