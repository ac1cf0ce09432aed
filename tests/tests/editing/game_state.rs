//! The game state that the user chooses, amid random actions.

use crate::cases;
use crate::random_actions::Actor;
use crate::stored::through_a_file;
use crate::village::{GUARD, village};
use retile_editor::Editor;
use retile_editor::maps::ObjectTools;
use retile_model::script::Condition;
use retile_model::{Document, Fact, Layer, Page, Position, Story};
use retile_story::{State, refresh_doors};
use std::sync::Arc;

/// The village as a game, whose guards leave when switch 1 is on, and come back when switch 2 is.
fn game() -> Document {
    let mut document = village();
    document.stories.push(Arc::new(Story::default()));
    for map in document.maps.iter_mut().map(Arc::make_mut) {
        let objects = map.leaves_mut().filter_map(Layer::objects_mut).flatten();
        for event in objects.filter_map(|object| object.event.as_mut()).map(Arc::make_mut) {
            for (switch, page) in [(1, Page::default()), (2, event.pages[0].clone())] {
                event.pages.push(Page { conditions: vec![Condition::Switch { switch, on: true }], ..page });
            }
        }
    }
    refresh_doors(&mut document);
    document
}

#[test]
fn pages_and_doors_follow_the_game_state_amid_random_actions() {
    let mut pages_seen = [false; 3];
    for seed in 0..cases(10) {
        let (mut editor, mut actor) = (Editor::new(game()), Actor::new(seed));
        let (mut objects, mut random) = (ObjectTools::default(), fastrand::Rng::with_seed(seed));
        for _ in 0..60 {
            let map = editor.document().maps[0].id;
            match random.u8(..10) {
                0 => _ = editor.back_to_new_game(map),
                1 => _ = editor.undo(),
                2..5 => _ = editor.set_fact(map, Fact::Switch(random.u32(1..3)), random.i64(0..2)),
                _ => actor.act_on_document(&mut editor, &mut objects),
            }
            let (document, what) = (editor.document(), format!("seed {seed}: {:?}", editor.undo_name()));
            let state = State::chosen(Some(&document.stories[0]));
            for (map, object) in document.maps.iter().flat_map(|map| map.objects().map(move |it| (map, it))) {
                if let Some(event) = &object.event {
                    assert_eq!(event.shown, state.page_of((map.id, object.id), event), "{what}");
                    event.shown.into_iter().for_each(|page| pages_seen[page] = true);
                }
            }
            let mut afresh = document.clone();
            refresh_doors(&mut afresh);
            assert!(afresh == *document, "{what} left stale doors");
        }
        assert!(through_a_file(editor.document()) == *editor.document(), "seed {seed}");
        while editor.undo() {}
        assert!(*editor.document() == game(), "seed {seed}");
    }
    assert_eq!(pages_seen, [true; 3]);
}

#[test]
fn a_pasted_event_has_the_page_of_the_present_game_state() {
    let (mut editor, mut tools) = (Editor::new(game()), ObjectTools::default());
    let town = editor.document().maps[0].id;
    tools.follow(editor.document(), town);
    tools.select([GUARD]);
    tools.copy(editor.document()).unwrap();
    editor.set_fact(town, Fact::Switch(2), 1).unwrap();
    tools.paste(&mut editor, Position::ZERO).unwrap();
    let events = editor.document().maps[0].objects().filter_map(|it| it.event.as_ref());
    assert_eq!(Vec::from_iter(events.map(|it| it.shown)), [Some(2), Some(2)]);
}
