//! The maps of Pokémon Essentials, which a list joins at their edges.

use crate::support::*;
use retile_formats::{InputFile, Opened};
use retile_model::world::World;
use retile_model::{Alignment, Cell, Collision, Document, Point, Size, pace};
use retile_play::{Direction, Game, Start};
use retile_tests::*;

const CASE: &str = "xp-essentials-connections";

fn with_list(path: &str, list: &[u8]) -> Opened {
    let others = reported(CASE).into_iter().filter(|file| !file.path.contains("PBS"));
    opened(others.chain([InputFile::found(&format!("in/{path}"), list.to_vec())]))
}

/// Checks that the second map starts 3 rows down the first one's east edge.
#[track_caller]
fn assert_joined(document: &Document) {
    let [west, east] = ["Map001", "Map002"].map(|stem| map_of(document, stem));
    let world = pace::finish(World::of(document, &[west, east]));
    let width = west.size.width as i32;
    assert_eq!(world.places[1].area.origin() - world.places[0].area.origin(), Point::new(32 * width, 96));
    assert_eq!(document.across_edge(west, Point::new(width, 4)), Some((east.id, Point::new(0, 1))));
    assert_eq!(document.across_edge(east, Point::new(-1, 1)), Some((west.id, Point::new(width - 1, 4))));
    assert_eq!(document.across_edge(west, Point::new(width, 2)), None);
    assert_eq!((west.neighbours.len(), east.neighbours.len()), (1, 1));
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn connected_maps_lie_side_by_side_also_after_saving() {
    let document = clean(opened(reported(CASE)));
    assert_joined(&document);
    assert_joined(&document_of(inputs(&convert(&document, "retile"))));
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn a_join_follows_a_resized_map_and_the_written_game_says_so() {
    let mut editor = retile_editor::Editor::new(clean(opened(reported(CASE))));
    let id = map_of(editor.document(), "Map002").id;
    pace::finish(editor.resize_map(id, Size::new(20, 17), Alignment::BottomRight)).unwrap();
    let document = editor.document();
    let [west, east] = ["Map001", "Map002"].map(|stem| map_of(document, stem));
    assert_eq!(document.across_edge(west, Point::new(20, 4)), Some((east.id, Point::new(0, 3))));
    assert_eq!(document.across_edge(east, Point::new(-1, 3)), Some((west.id, Point::new(19, 4))));
    assert_says_once(&convert(document, "rpg-maker").losses, "moved 0 right and 2 down");
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn every_form_of_the_list_says_the_same() {
    let width = map_of(&document_of(reported(CASE)), "Map001").size.width;
    for text in [
        "\u{feff}# Town - Route\r\n\r\n1, E, 3, 2, W, 0 # the gate\r\n",
        "2,West,1,1,East,4\r1,East,3,2,West,0\r1,N,0,99,S,0",
        &format!("1,{width},3,2,0,0"),
    ] {
        assert_joined(&clean(with_list("PBS/connections.txt", text.as_bytes())));
    }
    let compiled = b"\x04\x08[\x06[\x0bi\x06\"\x06Ei\x08i\x07\"\x06Wi\0";
    assert_joined(&clean(with_list("Data/map_connections.dat", compiled)));
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn a_faulty_line_is_named_and_the_others_still_count() {
    let result =
        with_list("PBS/map_connections.txt", b"1,Up,0,2,West,0\n1,East,3,2,West,0\n1,N,0,2,N,0\n1,East");
    assert_says_once(&result.diagnostics, "at line 1, 3 and 4.");
    assert_joined(&result.document);
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn the_walker_crosses_at_the_offset_but_not_into_a_wall() {
    let mut document = clean(opened(reported(CASE)));
    let [west, east] = ["Map001", "Map002"].map(|stem| map_of(&document, stem).id);
    let cells = &mut document.map_mut(east).unwrap().layers[0].tiles_mut().unwrap().cells;
    cells.set(Point::new(0, 2), Cell { collision: Collision::Full, ..cells.get(Point::new(0, 2)) });
    for (row, expected) in
        [(4, (east, Point::new(0, 1))), (5, (west, Point::new(19, 5))), (2, (west, Point::new(19, 2)))]
    {
        let start = Start::Near(Point::new(19, row));
        let Game { mut walk, .. } = Game::new(
            &document,
            document.maps.iter().find(|map| map.id == west).unwrap(),
            start,
            Default::default(),
            1,
        );
        walk.travel(&document, &[], Direction::Right, 0);
        assert_eq!((walk.map, walk.at), expected);
    }
}
