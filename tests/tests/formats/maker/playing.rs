//! Real games, played. `expected/events` has what their own interpreters make of their pages.

use retile_model::{Layout, ObjectId, world};
use retile_play::{Answer, Game, Keys, Start, run_page};
use retile_render::{MapOptions, MapPicture, PersonPlacer, PlacedPerson, Raster, Time, draw_over};
use retile_story::State;
use retile_tests::{assert_same_picture, corpus, game, in_game_picture};
use serde_json::Value;

/// Checks the wanted rows of a game, and counts them.
fn judge(name: &str, is_wanted: fn(&Value) -> bool) -> usize {
    let document = game(&format!("real/{name}"));
    let rows = std::fs::read(corpus(&format!("expected/events/{name}.json"))).unwrap();
    let rows =
        Vec::from_iter(serde_json::from_slice::<Vec<Value>>(&rows).unwrap().into_iter().filter(is_wanted));
    for row in &rows {
        let number = |value: &Value| value.as_u64().unwrap() as usize;
        let map = document.maps.iter().find(|map| map.number as usize == number(&row["map"])).unwrap();
        let object = map.object(ObjectId::new(number(&row["event"]) as u32)).unwrap();
        let script = &object.event.as_ref().unwrap().pages[number(&row["page"]) - 1].script;
        let choices = Vec::from_iter(row["choices"].as_array().unwrap().iter().map(number));
        let outcome =
            run_page(&document, (map, object, script), State::new_game(document.story_of(map)), &choices);
        let mut ours = outcome.unwrap().row(map.number, object.id.get(), number(&row["page"]));
        ours.as_object_mut().unwrap().remove("skipped");
        assert_eq!(ours, *row, "{name}");
    }
    rows.len()
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn every_page_of_mv_comes_out_as_in_its_own_interpreter() {
    assert_eq!(judge("mv", |_| true), 90);
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn every_page_of_mz_without_a_choice_comes_out_as_in_its_own_interpreter() {
    assert_eq!(judge("mz", |row| row["choices"][0].is_null()), 802);
}

/// The rows were made with the wait for messages switched off. MZ, unlike MV, then runs past a choice's branches before
/// it is answered: “Yes” to event 5 of map 1 has a transfer and two switches, and its row has neither.
#[test]
#[ignore = "the expected rows of MZ take no branch of a choice, and have to be made again"]
fn every_page_of_mz_with_a_choice_comes_out_as_in_its_own_interpreter() {
    assert!(judge("mz", |row| !row["choices"][0].is_null()) > 100);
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

/// A game draws its people over a picture without events, which never has to be drawn again when they move.
#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn people_who_are_drawn_over_the_map_stay_behind_its_raised_tiles() {
    let mut covered = 0;
    for name in ["reported/xp-behind-a-counter-in-godot/in", "reported/rm2k-event-in-a-bush/in", "real/xp"] {
        let document = game(name);
        for map in &document.maps {
            let options = MapOptions { no_events: true, ..MapOptions::default().in_game(true) };
            let mut picture = MapPicture::new(&document, map, &options, Time::at(0)).bitmap();
            let (layout, placer) = (Layout::new(map), PersonPlacer::new(&document, map, Time::at(0)));
            let mut people = Vec::from_iter(map.objects().filter_map(|event| {
                let (page, middle) = (event.page()?, layout.cell_centre(world::cell_of(layout, event)));
                Some(placer.cover(placer.place((page.look?, page.priority), middle, 0.0)?))
            }));
            people.sort_by_key(PlacedPerson::order);
            people.iter().for_each(|it| draw_over(&mut picture, &it.art.draw(&document), it.corner));
            covered += people.iter().filter(|person| person.art.is_covered()).count();
            assert_same_picture(&picture, &in_game_picture(&document, map), 2, &map.path);
        }
    }
    assert!(covered > 0);
}
