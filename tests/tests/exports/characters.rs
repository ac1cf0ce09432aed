//! Characters of every version: finding them, turning them, and writing them as sheets and animations.

use retile_formats::characters::guess_layout;
use retile_formats::{InputFile, Scope};
use retile_model::script::Facing;
use retile_model::{Bitmap, Document, Figure, Point, SheetLayout, Size};
use retile_tests::*;

/// A sheet whose frames have their column as red and their row as green, inside a clear edge.
fn sheet(path: &str, frames: Size, frame: Size) -> InputFile {
    let size = Size::new(frames.width * frame.width, frames.height * frame.height);
    let colour = |at: Point| {
        let (x, y) = (at.x as u32, at.y as u32);
        let is_edge = x.is_multiple_of(frame.width) || y.is_multiple_of(frame.height);
        if is_edge { [0; 4] } else { [(x / frame.width) as u8, (y / frame.height) as u8, 9, 255] }
    };
    png(path, &Bitmap::from_fn(size, colour))
}

/// The columns of the source that a walking sheet's first row shows, and the rows that its first column shows.
fn order(sheet: &Bitmap) -> ([u8; 3], [u8; 4]) {
    let (width, height) = (sheet.size().width as i32 / 3, sheet.size().height as i32 / 4);
    let at = |x: i32, y: i32| sheet.get(Point::new(x * width + width / 2, y * height + height / 2));
    ([0, 1, 2].map(|x| at(x, 0)[0]), [0, 1, 2, 3].map(|y| at(0, y)[1]))
}

fn charset() -> Document {
    document_of(vec![sheet("CharSet/Folk.png", Size::new(12, 8), Size::new(24, 32))])
}

fn xp() -> Document {
    let mut editor =
        retile_editor::Editor::new(document_of(vec![sheet("Cat.png", Size::square(4), Size::new(16, 24))]));
    editor.make_characters(editor.document().tilesets[0].id, &SheetLayout::Xp).unwrap();
    editor.document().clone()
}

#[test]
fn walking_sheets_have_the_frames_of_every_version_in_the_order_of_mv() {
    let output = convert(&charset(), "characters");
    assert_eq!((output.files.len(), output.losses.len()), (8, 0));
    assert_eq!(order(&decode_png(bytes(&output, "$Folk 6.png"))), ([3, 4, 5], [6, 7, 5, 4]));

    let output = convert(&xp(), "characters");
    assert_eq!(order(&decode_png(bytes(&output, "$Cat.png"))), ([1, 0, 3], [0, 1, 2, 3]));
    assert_loses(&output, "leaves out 4 frames");

    let gate = sheet("!$Gate.png", Size::new(3, 4), Size::new(10, 7));
    let output = convert(&document_of(vec![gate.clone()]), "characters");
    assert_eq!(decode_png(bytes(&output, "!$Gate.png")), decode_png(&gate.bytes));
}

#[test]
fn walking_sheets_come_at_any_size() {
    for (setting, size) in
        [(("scale", "2"), Size::new(144, 256)), (("new-tile-size", "24"), Size::new(108, 192))]
    {
        let sheet = decode_png(bytes(&convert_with(&charset(), "characters", &[setting]), "$Folk 1.png"));
        assert_eq!((sheet.size(), order(&sheet)), (size, ([0, 1, 2], [2, 3, 1, 0])));
    }
}

#[test]
fn a_walk_goes_out_as_an_animation_for_each_direction() {
    let strip = decode_png(bytes(&convert(&charset(), "strip"), "Folk 2 walk left.png"));
    let frames = [0, 1, 2, 3].map(|x| strip.get(Point::new(24 * x + 5, 5)));
    assert_eq!(frames, [4, 5, 4, 3].map(|column| [column, 3, 9, 255]));
    for (format, ending) in [("gif", "gif"), ("apng", "png")] {
        let paths = Vec::from_iter(convert(&xp(), format).files.into_iter().map(|file| file.path));
        assert_eq!(paths, Facing::ALL.map(|facing| format!("Cat walk {}.{ending}", facing.name())));
    }
}

#[test]
fn a_look_turns_and_walks_by_its_own_sheet() {
    let frame = |project: &Document, facing, step| {
        let look = project.characters.values().last().unwrap().look();
        let Figure::Frame { frame, .. } = project.posed(look, facing, step).figure else { panic!() };
        (frame.x, frame.y)
    };
    assert_eq!(
        [None, Some(1), Some(7)].map(|step| frame(&charset(), Facing::Up, step)),
        [(10, 4), (11, 4), (9, 4)]
    );
    assert_eq!([None, Some(2), Some(7)].map(|step| frame(&xp(), Facing::Up, step)), [(0, 3), (2, 3), (3, 3)]);
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn the_layouts_of_real_sheets_are_told_from_their_pixels() {
    let folders = [
        ("real/xp/Graphics/Characters", SheetLayout::Xp),
        ("real/vx-ace-whole/Graphics/Characters", SheetLayout::Eight),
        ("real/mv/img/characters", SheetLayout::Eight),
    ];
    let mut wrong = Vec::new();
    for (folder, usual) in folders {
        for file in dropped(&corpus(folder)) {
            let layout = if file.path.contains('$') { SheetLayout::Single } else { usual.clone() };
            wrong.extend((guess_layout("a.png", &decode_png(&file.bytes)) != layout).then_some(file.path));
        }
    }
    assert_eq!(wrong, [""; 0]);
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn a_game_lists_its_characters_without_keeping_their_sheets_decoded() {
    for (path, layout) in [("real/2000", SheetLayout::Maker2000), ("real/xp", SheetLayout::Xp)] {
        let project = open_path(&corpus(path)).document;
        assert!(project.characters.len() > 5);
        for character in project.characters.values() {
            assert_eq!(character.layout, layout);
            assert!(project.image(character.id.image).unwrap().bitmap().unwrap().is_deferred());
        }
        assert_eq!(
            export(&project, "characters", Scope::all(&project), &[]).files.len(),
            project.characters.len()
        );
    }
}
