//! Adding, moving, merging and deleting tiles.

use crate::sample::{MAGENTA, TILE, sample};
use crate::*;
use retile_editor::Editor;
use retile_editor::tiles::*;
use retile_model::{Point, Rgb, Size, pace};
use retile_tests::assert_same_picture;

#[test]
fn reordering_inserting_and_duplicating_leave_the_map_alone() {
    let (mut editor, ground, old) =
        (Editor::new(sample()), set(&sample(), "ground").id, ids(&sample(), "ground"));
    editor.move_tiles(&[old[6], old[0]], ground, 3).unwrap();
    let blank = editor.insert_tile(ground, 1).unwrap();
    let copies = editor.duplicate_tiles(&[old[2], old[1]]).unwrap();
    let project = editor.document();
    assert_eq!(
        ids(project, "ground")[..8],
        [old[1], blank, old[2], copies[0], copies[1], old[0], old[6], old[3]]
    );
    assert!(look(project, blank).is_blank() && look(project, copies[0]) == look(project, old[1]));
    assert_eq!((map_picture(project), set(project, "ground").cut), (map_picture(&sample()), None));
}

#[test]
fn tiles_keep_their_look_in_a_set_with_another_key_colour() {
    let mut editor = Editor::new(sample());
    editor.move_tiles(&ids(&sample(), "ground"), set(&sample(), "things").id, 0).unwrap();
    assert_eq!(map_picture(editor.document()), map_picture(&sample()));

    // Its visible magenta would vanish under the key, so it moves by one level.
    let wall = tile(&sample(), "things", 2);
    editor.move_tiles(&[wall], set(&sample(), "ground").id, 0).unwrap();
    assert_same_picture(&look(editor.document(), wall), &look(&sample(), wall), 1, "the moved wall");
    assert_refused(
        editor.move_tiles(&[tile(&sample(), "things", 4)], set(&sample(), "ground").id, 0),
        "placeholder",
    );
}

#[test]
fn a_copy_gets_a_key_of_its_own() {
    let mut editor = Editor::new(sample());
    let copy = editor.duplicate_tiles(&[tile(&sample(), "things", 2)]).unwrap()[0];
    assert_eq!(editor.document().tilesets.tile(copy).unwrap().attributes.key.as_deref(), Some("wall 2"));
}

#[test]
fn deleting_a_used_tile_says_where_and_leaves_the_cells_collision() {
    let (mut editor, wall) = (Editor::new(sample()), tile(&sample(), "things", 2));
    let found = pace::finish(uses(editor.document(), &[wall]));
    let said: Vec<_> = found.iter().map(Use::to_string).collect();
    assert_eq!(said, ["1 cell of the map “town”", "1 cell of the structure “gate”"]);
    pace::finish(editor.delete_tiles(&[wall])).unwrap();
    let cell = editor.document().maps[0].cells(1).get(Point::new(1, 1));
    assert!(
        cell.tile.is_none()
            && !cell.collision.is_none()
            && pace::finish(uses(editor.document(), &[wall])).is_empty()
    );
}

#[test]
fn deleting_a_tileset_frees_the_images_that_only_it_used() {
    let (mut editor, ground) = (Editor::new(sample()), set(&sample(), "ground").clone());
    pace::finish(editor.delete_tileset(set(&sample(), "indexed").id)).unwrap();
    editor
        .add_frame_from_image(tile(&sample(), "things", 1), ground.cut.unwrap().image, TILE.rect())
        .unwrap();
    pace::finish(editor.delete_tileset(ground.id)).unwrap();
    let paths: Vec<_> = editor.document().images.values().map(|image| image.path.as_str()).collect();
    assert!(paths.contains(&"art/ground.bmp") && !paths.contains(&"indexed.tst"));
    assert!(editor.document().maps[0].cells(0).is_empty() && editor.document().maps[0].tilesets.is_empty());
}

#[test]
fn duplicates_and_unused_tiles_are_found_and_merged() {
    let (project, ground) = (sample(), ids(&sample(), "ground"));
    let groups = pace::finish(duplicate_tiles(&project, set(&project, "ground")));
    assert_eq!(groups, [[ground[0], ground[6]], [ground[1], ground[7]]]);
    assert_eq!(pace::finish(unused_tiles(&project, set(&project, "ground"))), [ground[7]]);
    let mut editor = Editor::new(project);
    editor.click_flag(ground[7], None, FlagMode::Passage, (0.5, 0.5), false).unwrap();
    assert_refused(pace::finish(editor.merge_tiles(&groups[1..])), "attributes, shapes or terrains differ");
    pace::finish(editor.merge_tiles(&groups)).unwrap();
    assert_eq!(ids(editor.document(), "ground"), [&ground[..6], &ground[7..]].concat());
    assert_eq!(editor.document().structures[0].structures[0].stamp.cells[0].tile, Some(ground[0]));
}

#[test]
fn a_key_is_suggested_only_where_a_background_stands_out() {
    let mut editor = Editor::new(sample());
    let suggested = |editor: &Editor, name| suggest_key(editor.document(), set(editor.document(), name));
    assert_eq!((suggested(&editor, "ground"), suggested(&editor, "indexed")), (None, None));
    editor.set_key_colour(set(&sample(), "ground").id, None).unwrap();
    assert_eq!(suggested(&editor, "ground"), Some(Rgb::of(MAGENTA)));
    assert_eq!(colours(editor.document(), set(editor.document(), "ground"), 1), [MAGENTA]);
}

fn three_images() -> Vec<Image> {
    let art = |width, height, alpha| {
        Bitmap::from_fn(Size::new(width, height), |at| {
            [at.x as u8, at.y as u8, 0, if at.x == 1 { alpha } else { 255 }]
        })
    };
    vec![
        image_file("a/exact.png", &art(8, 8, 255)),
        image_file("tree.png", &art(16, 24, 0)),
        image_file("odd.png", &art(10, 8, 99)),
    ]
}

#[test]
fn the_table_tells_sizes_and_kinds_of_transparency() {
    let rows = three_images().into_iter().map(|image| ImageRow::of(&image, TILE));
    let rows: Vec<_> = rows
        .map(|row| format!("{} {} {} {}", row.name, row.size, row.transparency.name(), row.fit.name()))
        .collect();
    assert_eq!(
        rows,
        [
            "exact.png 8×8 Opaque Exact",
            "tree.png 16×24 Bitmask Divisible",
            "odd.png 10×8 Alpha channel Neither"
        ]
    );
}

#[test]
fn images_are_split_scaled_rejected_or_made_into_structures() {
    let add = |sizing| {
        let mut editor = Editor::default();
        let set = editor.new_tileset("new", TILE).unwrap();
        (editor.add_images(set, three_images(), sizing).unwrap(), editor.document().clone())
    };
    let (split, project) = add(Sizing::Split);
    let edge = look(&project, split.tiles[8]);
    assert_eq!(
        (split.tiles.len(), edge.get(Point::new(1, 0)), edge.get(Point::new(2, 0))),
        (9, [9, 0, 0, 255], [0; 4])
    );
    assert!(project.structures.is_empty());

    let (scaled, project) = add(Sizing::Scale);
    assert_eq!(
        (scaled.tiles.len(), look(&project, scaled.tiles[1]).get(Point::new(7, 7))),
        (3, [14, 21, 0, 255])
    );

    let (strict, project) = add(Sizing::Reject);
    assert_eq!((strict.tiles.len(), project.images.len()), (1, 1));
    assert_eq!(strict.rejected, ["tree.png", "odd.png"]);

    let (built, project) = add(Sizing::Structures);
    let tree = &project.structures[0].structures[0];
    assert_eq!((tree.name.as_str(), tree.stamp.size), ("tree", Size::new(2, 3)));
    assert_eq!(tree.stamp.get(Point::new(1, 2)).tile, Some(built.tiles[6]));
}

#[test]
fn an_image_added_to_an_indexed_set_takes_its_palette() {
    let mut editor = Editor::new(sample());
    let image = image_file("red.png", &Bitmap::filled(Size::square(16), [250, 3, 3, 255]));
    let added = editor.add_images(set(&sample(), "indexed").id, vec![image], Sizing::Split).unwrap();
    assert_eq!(look(editor.document(), added.tiles[0]), Bitmap::filled(Size::square(16), [255, 0, 0, 255]));
}
