use crate::harbour::*;
use retile_editor::Editor;
use retile_model::{Document, pace};
use retile_story::search::{Group, Index, Target, Thing, excerpt, where_used};

fn listed(game: &Document, groups: &[Group]) -> Vec<String> {
    let hits = groups.iter().flat_map(|group| group.hits.iter().map(move |hit| (group.key, hit)));
    hits.map(|(key, hit)| format!("{key} | {} | {}", hit.target.label(game), hit.text)).collect()
}

#[test]
fn a_search_finds_lines_things_and_maps_however_they_are_spelled() {
    let game = harbour();
    let index = pace::finish(Index::default().updated(&game));
    let found = |query| listed(&game, &index.search(query));
    let halt = ["line | Harbour (1, 2) · Guard | Guard: Halt, Mira! The café is closed today."];
    assert_eq!(found("CAFE is  closed"), halt);
    assert_eq!(found("today halt"), halt);
    assert_eq!(found("Map022"), ["map | Map of 20×20 cells | Cave (Map022)"]);
    assert_eq!(found("map 22"), found("Map022"));
    assert_eq!(found("switch 2"), ["switch | Switch 2 | Gate open"]);
    assert_eq!(found("found number"), ["line | Common event 1 · Open chest | Found number [Loot]."]);
    assert_eq!(found("potion")[0], "item | Item 1 | Potion");
    assert_eq!(found("camper jeff"), ["offer | Harbour (4, 2) · Jeff | Fight CAMPER Jeff"]);
    assert!(found(" ").is_empty() && found("dragon").is_empty());
    assert_eq!(
        excerpt("The Café.", "cafe"),
        [("The ".into(), false), ("Café".into(), true), (".".into(), false)]
    );
}

#[test]
fn the_index_follows_an_edit() {
    let mut editor = Editor::new(harbour());
    let (index, at) =
        (pace::finish(Index::default().updated(editor.document())), address(editor.document(), GUARD, 0));
    editor.set_message(at, "宝箱を\n開けた").unwrap();
    let index = pace::finish(index.updated(editor.document()));
    assert_eq!(index.search("を開け")[0].hits[0].target, Target::Script(at.home, Some(0)));
    assert!(index.search("halt").is_empty());
}

#[test]
fn where_used_tells_who_sets_tests_gives_sells_and_wants() {
    let game = harbour();
    let uses = |thing| listed(&game, &pace::finish(where_used(&game, Some(0), &thing)));
    assert_eq!(
        uses(Thing::Switch(2)),
        [
            "sets | Harbour (1, 2) · Guard | Turn the switches from Switch 1 through Switch 3 on",
            "tests | Harbour (1, 2) · Guard | If Gate open is on",
            "tests | Harbour (1, 2) · Guard, page 2 | This page needs: Gate open is on and self switch A is on",
        ]
    );
    let roles = |thing| Vec::from_iter(uses(thing).iter().map(|it| it.split(' ').next().unwrap().to_owned()));
    assert_eq!(roles(Thing::Item(KEY)), ["gives", "sells", "takes", "wants"]);
    assert_eq!(roles(Thing::Variable(1)), ["sets", "tests", "tests", "reads"]);
    assert_eq!(roles(Thing::Common(1)), ["calls", "calls"]);
    assert_eq!(roles(Thing::Map(game.maps[1].id)), ["leads"]);
    assert_eq!(roles(Thing::Symbol("Poké Ball".into())), ["gives"]);
}
