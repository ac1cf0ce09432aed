//! A tileset's width and runs: guessed, kept, and followed by pages and exports.

use retile_editor::Editor;
use retile_editor::tiles::{Download, Paging, Selection, guess_widths};
use retile_editor::view::{Page, PageChoice, Palette};
use retile_formats::maker::SheetChange;
use retile_model::{Art, Bitmap, Document, Image, Picture, Point, Run, Size, Tile, Tileset, pace};
use retile_render::Raster;
use retile_tests::*;

const TILE: Size = Size::square(16);

/// Soft waves that never repeat, as in a painting.
fn painting(columns: u32, rows: u32, seed: f32) -> Bitmap {
    Bitmap::from_fn(Size::new(columns * 16, rows * 16), |at| {
        let (x, y) = (at.x as f32, at.y as f32);
        let wave = |across: f32, down: f32| {
            (128.0 + 120.0 * (x / across + seed + (y / down + x / 47.0).sin() * 2.0).sin()) as u8
        };
        [wave(9.0, 23.0), wave(-14.0, 31.0 + seed), wave(21.0 + seed, 17.0), 255]
    })
}

/// One set with the tiles of all the pictures, and no width.
fn cut_up(pictures: &[Bitmap]) -> Editor {
    let mut document = Document::default();
    let mut set = Tileset::new(document.new_id(), "cut", TILE);
    for picture in pictures {
        let image = document.add_image(Image::new(picture.clone()));
        for place in Size::new(picture.size().width / 16, picture.size().height / 16).rect().points() {
            set.tiles
                .push(Tile::new(document.new_id(), Art::Still(Picture { image, rect: TILE.cell(place) })));
        }
    }
    document.tilesets.add(set);
    Editor::new(document)
}

fn set(editor: &Editor) -> &Tileset {
    &editor.document().tilesets[0]
}

fn download(document: &Document) -> Bitmap {
    Download::new(document, &document.tilesets[0], None).sheet(document).bitmap()
}

/// Three pictures in their runs, and the sheet that shows them one under another.
fn in_runs() -> (Editor, Bitmap) {
    let pictures = [painting(5, 5, 0.0), painting(8, 4, 2.0), painting(3, 7, 4.5)];
    let (mut editor, mut sheet) = (cut_up(&pictures), Bitmap::new(Size::new(8 * 16, 16 * 16)));
    pictures.iter().zip([0, 5, 9]).for_each(|(picture, row)| sheet.paste(picture, Point::new(0, row * 16)));
    let guess = pace::finish(guess_widths(editor.document(), set(&editor))).unwrap();
    assert_eq!(guess.summary(), "3 runs, 5, 8 and 3 tiles wide");
    editor.set_runs(set(&editor).id, &guess.runs).unwrap();
    (editor, sheet)
}

#[test]
fn a_picture_is_put_together_at_its_guessed_width() {
    for columns in [3, 8, 18, 23] {
        let picture = painting(columns, 6, 1.0);
        let mut editor = cut_up(std::slice::from_ref(&picture));
        let guess = pace::finish(guess_widths(editor.document(), set(&editor))).unwrap();
        assert_eq!((&guess.runs[..], guess.is_clear), (&[Run::new(0, columns)][..], columns != 18));
        editor.set_runs(set(&editor).id, &guess.runs).unwrap();
        assert_same_picture(&download(editor.document()), &picture, 0, "the download");
    }
}

#[test]
fn a_plain_sky_and_ground_stay_with_their_picture() {
    let landscape = |columns: u32, seed: f32, plain: [u8; 4]| {
        let mut picture = Bitmap::filled(Size::new(columns * 16, 10 * 16), plain);
        picture.paste(&painting(columns, 4, seed), Point::new(0, 3 * 16));
        picture
    };
    let editor =
        cut_up(&[painting(7, 6, 0.0), landscape(12, 2.0, [0, 40, 90, 255]), landscape(9, 4.5, [250; 4])]);
    let guess = pace::finish(guess_widths(editor.document(), set(&editor))).unwrap();
    assert_eq!(guess.runs, [Run::new(0, 7), Run::new(42, 12), Run::new(162, 9)]);
}

#[test]
fn tiles_that_do_not_join_get_no_offer() {
    let mut random = fastrand::Rng::with_seed(1);
    let editor = cut_up(&[Bitmap::from_fn(Size::square(192), |_| [random.u8(..), random.u8(..), 0, 255])]);
    assert!(pace::finish(guess_widths(editor.document(), set(&editor))).is_none_or(|guess| !guess.is_clear));
}

#[test]
fn appended_pictures_keep_their_own_widths_in_exports_and_stored_files() {
    let (editor, sheet) = in_runs();
    assert_same_picture(&download(editor.document()), &sheet, 0, "the download");
    for format in ["png", "tiled", "godot", "m3"] {
        let output = convert(editor.document(), format);
        let file = output.files.iter().find(|file| file.path.ends_with("cut.png")).expect(format);
        assert_same_picture(&decode_png(&file.bytes), &sheet, 0, format);
    }
    let tat = opened(inputs(&convert(editor.document(), "tat"))).document;
    let image = tat.images.values().find(|image| image.path.ends_with("cut.png")).unwrap();
    assert_same_picture(&image.read(image.size().unwrap().rect()).unwrap(), &sheet, 0, "tat");
    for format in [retile_formats::export::PROJECT_FILE, retile_formats::export::SELF_DESCRIBING] {
        let again = clean(opened(inputs(&convert(editor.document(), format))));
        assert_same_picture(&download(&again), &sheet, 0, format);
    }
}

#[test]
fn a_map_exported_to_tiled_keeps_its_tiles_across_the_gaps() {
    let (mut editor, _) = in_runs();
    let id = editor.new_map("map", Size::new(3, 1), TILE, Default::default()).unwrap();
    let mut document = editor.document().clone();
    for (x, position) in (0..).zip([7, 30, 77]) {
        let cell = retile_model::Cell::of(set(&editor).tiles[position].id);
        document.map_mut(id).unwrap().cells_mut(0).set(Point::new(x, 0), cell);
    }
    let again = clean(opened(inputs(&convert(&document, "tiled"))));
    assert_same_picture(
        &picture(&again, &again.maps[0], 0),
        &picture(&document, &document.maps[0], 0),
        0,
        "the map",
    );
}

#[test]
fn the_page_the_palette_and_a_stamp_show_the_runs() {
    let (editor, _) = in_runs();
    let set = set(&editor);
    let paging = Paging::new(set.arrangement().places(), Size::new(8, 6));
    let page = |page| {
        Page::new(
            editor.document(),
            set,
            PageChoice { paging, in_runs: true, page, sheet: false, shapes: None },
        )
    };
    assert_eq!([4, 5, 8, 40].map(|index| page(0).position(index)), [Some(4), None, Some(5), Some(25)]);
    assert_eq!((page(1).positions, page(1).number(0), page(1).index_of(60)), (33..66, 34, Some(32)));
    assert_eq!(Palette::of(set).tile(8), Some(&set.tiles[5]));
    let block = Selection::from_iter([0, 1, 5, 6].map(|position| set.tiles[position].id));
    assert_eq!(block.stamp(editor.document(), 8).size, Size::square(2));
}

#[test]
fn runs_stay_with_their_tiles_and_undo_takes_them_back() {
    let (mut editor, _) = in_runs();
    let (id, before) = (set(&editor).id, editor.document().clone());
    let starts = |editor: &Editor| Vec::from_iter(set(editor).runs.iter().map(|run| run.start));
    editor.insert_tile(id, 3).unwrap();
    assert_eq!(starts(&editor), [0, 26, 58]);
    let widest = Vec::from_iter(set(&editor).tiles[26..58].iter().map(|tile| tile.id));
    pace::finish(editor.delete_tiles(&widest)).unwrap();
    assert_eq!((starts(&editor), set(&editor).columns), (vec![0, 26], Some(5)));
    editor.join_run(id, 30).unwrap();
    assert_eq!(starts(&editor), [0; 0]);
    assert!(editor.set_width(id, 0, 0).is_err());
    (0..3).for_each(|_| assert!(editor.undo()));
    assert!(*editor.document() == before);
}

#[test]
fn a_sheet_of_another_width_is_cut_again_without_mixing_up_its_tiles() {
    let mut editor = Editor::new(document_of(vec![png("sheet.png", &painting(6, 4, 0.0))]));
    let (id, cut) = (set(&editor).id, SheetChange::Cut { tile: TILE, margin: 0, spacing: 0 });
    pace::finish(editor.change_sheet(id, &cut)).unwrap();
    let tiles = set(&editor).tiles.clone();
    editor.set_width(id, 0, 4).unwrap();
    assert_eq!(download(editor.document()).size(), Size::new(64, 96));
    pace::finish(editor.change_sheet(id, &cut)).unwrap();
    assert_eq!(set(&editor).tiles, tiles);
}

#[test]
fn the_palette_zooms_out_to_a_whole_sheet() {
    let mut editor = cut_up(&[painting(64, 40, 0.0)]);
    editor.set_width(set(&editor).id, 0, 64).unwrap();
    let (palette, view) = (Palette::of(set(&editor)), (260.0, 232.0));
    let zoom = palette.stepped_zoom(view, *palette.steps(view).start());
    assert_eq!((f64::from(palette.layout.size().width) * zoom).round(), 260.0);
}
