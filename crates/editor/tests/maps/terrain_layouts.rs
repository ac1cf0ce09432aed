//! A new terrain is made of the selected tiles, however they lie.

use super::*;
use retile_editor::tiles::{BlockLayout, Selection};

/// A set of 100 tiles, and a selection of some of them.
fn selecting(positions: impl IntoIterator<Item = usize>) -> (Editor, Selection) {
    let mut document = Document::default();
    let picture = document.add_picture(Image::new(Bitmap::new(Size::square(4))));
    let mut set = Tileset::new(document.new_id(), "Sheet", Size::square(4));
    set.tiles = (0..100).map(|_| Tile::new(document.new_id(), Art::Still(picture))).collect();
    let selection = positions.into_iter().map(|position| set.tiles[position].id).collect();
    document.tilesets.add(set);
    (Editor::new(document), selection)
}

/// The position and the marks of each piece, in a sheet of ten columns.
fn pieces(
    positions: impl IntoIterator<Item = usize>,
    layout: usize,
) -> Result<Vec<(usize, [u8; 8])>, Refusal> {
    let (mut editor, selection) = selecting(positions);
    editor.mark_terrain_block(&selection, 10, BlockLayout::ALL[layout], "Grass")?;
    let sets = &editor.document().tilesets;
    Ok(sets[0].terrains[0].pieces.iter().map(|it| (sets.locate(it.tile).unwrap().1, it.marks)).collect())
}

const BLOCK: [usize; 9] = [12, 13, 14, 22, 23, 24, 32, 33, 34];

#[test]
fn tiles_fill_a_layout_in_reading_order_whether_they_are_a_block_a_row_or_scattered() {
    let marks = Vec::from_iter(pieces(BLOCK, 0).unwrap().into_iter().map(|(_, marks)| marks));
    assert_eq!((marks[0], marks[4]), ([0, 0, 1, 0, 1, 0, 0, 0], [1, 0, 1, 0, 1, 0, 1, 0]));
    for positions in [BLOCK, [5, 6, 7, 8, 9, 10, 11, 12, 13], [0, 3, 9, 20, 41, 42, 60, 77, 99]] {
        let expected = Vec::from_iter(positions.into_iter().zip(marks.clone()));
        assert_eq!(pieces(positions.into_iter().rev(), 0).unwrap(), expected);
    }
}

#[test]
fn a_tile_that_is_not_selected_is_never_taken() {
    assert_eq!(pieces([12], 0).unwrap_err().0, "This layout needs 9 tiles, and 1 tile is selected.");
    let mut ring = pieces(BLOCK, 0).unwrap();
    ring.remove(4);
    assert_eq!(pieces(BLOCK.into_iter().filter(|&at| at != 23), 0).unwrap(), ring);
}

#[test]
fn a_layouts_gaps_may_be_selected_or_left_out() {
    let (with, without) = (pieces(0..49, 3).unwrap(), pieces(0..47, 3).unwrap());
    assert_eq!((with.len(), with[6].0, without[6].0, with[6].1), (47, 7, 6, without[6].1));
}

#[test]
fn the_guess_goes_by_the_selections_shape_and_then_by_its_count() {
    let guess = |positions: std::ops::Range<usize>, columns| {
        let (editor, selection) = selecting(positions);
        BlockLayout::guess(editor.document(), &selection, columns).map(|at| BlockLayout::ALL[at].size.width)
    };
    assert_eq!(
        [guess(0..48, 12), guess(0..48, 8), guess(0..16, 20), guess(0..5, 20)],
        [Some(12), Some(8), Some(4), None]
    );
}
