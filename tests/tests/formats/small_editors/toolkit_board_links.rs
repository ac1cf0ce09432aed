//! Walking over the edge of an RPG Toolkit board. The made-up board has `north.brd` above it, and is one row high.

use crate::handwritten::board;
use retile_formats::{InputFile, open_document};
use retile_model::{Document, Point};
use retile_play::{Direction, Walk};

/// The name of the board that a step from `south.brd` ends on.
fn after_a_step(other: &str, direction: Direction) -> String {
    let files = ["south.brd", other].map(|name| InputFile::new(name, board(["grey.tst1"; 2], 0)));
    let document = open_document(&Document::default(), files.into()).document;
    let south = document.maps.iter().find(|map| map.name == "south").unwrap().id;
    let mut walk = Walk::new(document.map(south).unwrap(), 1);
    walk.go_to(&document, south, Point::new(1, 0));
    walk.travel(&document, &[], direction, 0);
    assert_eq!(walk.at, Point::new(1, 0));
    document.map(walk.map).unwrap().name.clone()
}

#[test]
fn the_walker_crosses_a_linked_edge_in_any_letter_case_and_keeps_its_column() {
    assert_eq!(after_a_step("north.brd", Direction::Up), "north");
    assert_eq!(after_a_step("NORTH.BRD", Direction::Up), "NORTH");
}

#[test]
fn an_edge_with_no_link_or_with_a_board_that_is_not_open_stops_the_walker() {
    assert_eq!(after_a_step("north.brd", Direction::Down), "south");
    assert_eq!(after_a_step("west.brd", Direction::Up), "south");
}
