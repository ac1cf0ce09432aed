//! Each written file lands where its game reads it, in the form that the game reads.

use super::*;
use retile_formats::maker::SheetChange;
use retile_model::pace;
use retile_model::{Art, Bitmap, TileId};

use std::io::{Cursor, Read, Write};

fn reported(name: &str) -> Vec<InputFile> {
    dropped(&corpus(&format!("reported/{name}")))
}

fn edited(name: &str) -> Output {
    back(&document_of(reported(&format!("{name}/edited.retile"))))
}

fn redraw(document: &mut Document, tile: TileId) -> Bitmap {
    let pixels = Bitmap::filled(document.tilesets.tile(tile).unwrap().size(), [1, 2, 3, 255]);
    let picture = document.add_picture(Image::new(pixels.clone()));
    document.tilesets.tile_mut(tile).unwrap().art = Art::Still(picture);
    pixels
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn a_game_under_www_goes_back_under_www() {
    let files = reported("www-write-back/in");
    let output = back(&document_of(files.clone()));
    assert_eq!(output.files.len(), 4);
    assert!(output.files.iter().all(|file| original(&files, &file.path).is_some()));
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn a_sheet_goes_back_into_its_subfolder() {
    let output = edited("sheet-in-subfolder");
    decode_png(bytes(&output, "img/tilesets/town/T_B.png"));
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn a_chipset_goes_back_in_its_own_format() {
    let output = edited("bmp-chipset");
    assert_eq!((&bytes(&output, "ChipSet/c.bmp")[..2], bytes(&output, "ChipSet/c.bmp")[28]), (&b"BM"[..], 8));
    for (name, start) in [("reported/bmp-chipset/in", &b"BM"[..]), ("real/2003", b"XYZ1")] {
        let files = dropped(&corpus(name));
        let mut document = document_of(files.clone());
        let tile = document.tilesets[0].tiles[5].id;
        redraw(&mut document, tile);
        let (changed, again) = reopened(&files, &document);
        assert!(matches!(&changed[..], [only] if original(&files, only).is_some()), "{changed:?}");
        assert!(bytes(&back(&document), &changed[0]).starts_with(start));
        for (ours, theirs) in document.tilesets[0].tiles.iter().zip(&again.tilesets[0].tiles).take(288) {
            let read = |document: &Document, tile: &retile_model::Tile| {
                document.read(tile.picture(0).unwrap()).unwrap()
            };
            assert_same_picture(&read(&again, theirs), &read(&document, ours), 0, name);
        }
    }
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn a_replaced_sheet_goes_back() {
    let mut document = document_of(reported("sheet-in-subfolder/in"));
    let (&id, old) = document.images.iter().find(|(_, image)| image.path.ends_with("T_B.png")).unwrap();
    let new = art(old.size().unwrap().width, old.size().unwrap().height, 3);
    let image = retile_formats::decode_image(&old.path, &png("", &new).bytes).unwrap();
    document.set_image(id, image);
    assert!(decode_png(bytes(&back(&document), "img/tilesets/town/T_B.png")) == new);
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn a_sheet_that_is_added_to_a_scrambled_game_is_scrambled() {
    let files = dropped(&corpus("real/mv-deployed"));
    let (mut editor, new) = (Editor::new(document_of(files.clone())), art(768, 768, 1));
    let image = retile_formats::decode_image("Mine.png", &png("", &new).bytes).unwrap();
    pace::finish(editor.change_sheet(
        editor.document().tilesets[0].id,
        &SheetChange::Put(retile_model::maker::Slot::E, image),
    ))
    .unwrap();
    let output = back(editor.document());
    let theirs = &original(&files, "img/tilesets/Cave_B.rpgmvp").unwrap().bytes;
    // One key scrambles the start of every PNG alike.
    assert_eq!(bytes(&output, "img/tilesets/Mine.rpgmvp")[..32], theirs[..32]);
}

fn with_a_cell_painted(mut document: Document) -> Document {
    let (id, set) = (document.maps[0].id, document.tilesets.find(document.maps[0].tilesets[0]).unwrap());
    let tile = set.tiles.iter().filter(|tile| tile.autotile.is_none()).nth(7).unwrap().id;
    document.map_mut(id).unwrap().cells_mut(1).set(Point::new(0, 0), retile_model::Cell::of(tile));
    document
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn a_packed_game_gets_its_archive_back() {
    for name in ["Game.rgssad", "Game.rgss2a", "Game.rgss3a"] {
        let files = dropped(&corpus(&format!("real/archives/{name}")));
        let document = document_of(files.clone());
        assert!(bytes(&back(&document), name) == *files[0].bytes, "{name}");
        let mut editor = Editor::new(with_a_cell_painted(document.clone()));
        editor.duplicate_map(document.maps[0].id).unwrap();
        let output = back(editor.document());
        let again = document_of(inputs(&output));
        assert_eq!((output.files.len(), again.maps.len()), (1, document.maps.len() + 1), "{name}");
        assert!(again.maps.iter().all(|map| map.cells(1).get(Point::new(0, 0)).tile.is_some()), "{name}");
        // The scripts and the database, which Retile does not read, are most of an archive.
        assert!(bytes(&output, name).len() > files[0].bytes.len(), "{name}");
    }
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn a_package_of_nw_gets_its_edits_and_keeps_its_other_files() {
    let files = reported("www-write-back/in");
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for file in files.iter().chain([&text_file("in/www/js/main.js", "run()")]) {
        zip.start_file(&file.path["in/".len()..], zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(&file.bytes).unwrap();
    }
    let package = InputFile::found("Inn/package.nw", zip.finish().unwrap().into_inner());
    let document = document_of(vec![package.clone()]);
    assert!(bytes(&back(&document), "package.nw") == *package.bytes);
    let output = back(&with_a_cell_painted(document));
    assert!(document_of(inputs(&output)).maps[0].cells(1).get(Point::new(0, 0)).tile.is_some());
    let (mut zip, mut script) =
        (zip::ZipArchive::new(Cursor::new(bytes(&output, "package.nw"))).unwrap(), String::new());
    zip.by_name("www/js/main.js").unwrap().read_to_string(&mut script).unwrap();
    assert_eq!((&*script, zip.len()), ("run()", files.len() + 1));
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn saved_games_learn_of_each_round_of_edits() {
    let document = document_of(reported("version-id/edited.retile"));
    let version = |document: &Document| {
        let system: serde_json::Value =
            serde_json::from_slice(bytes(&back(document), "data/System.json")).unwrap();
        system["versionId"].as_u64().unwrap()
    };
    let (first, second) = (version(&document), version(&with_a_cell_painted(document.clone())));
    assert!(first != 111 && second != 111 && first != second);
    assert_eq!(version(&document), first);

    let (old, output) = (reported("save-count/in"), edited("save-count"));
    let end = [0x5b, 1, 7, 0];
    assert!(original(&old, "Map0001.lmu").unwrap().bytes.ends_with(&end));
    let map = bytes(&output, "Map0001.lmu");
    assert!(!map.ends_with(&end) && map[map.len() - 5..].contains(&0x5b));
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn a_copied_map_keeps_its_settings() {
    let output = edited("copied-map-2000");
    let map = bytes(&output, "Map0002.lmu");
    assert!(
        [&[0x0b, 1, 3][..], b"\x20\x03sky"]
            .iter()
            .all(|field| map.windows(field.len()).any(|it| it == *field))
    );

    let document = game("real/mv");
    let mut editor = Editor::new(document.clone());
    let (first, copy) = (busiest(&document), editor.duplicate_map(busiest(&document).id).unwrap());
    let (output, number) = (back(editor.document()), editor.document().map(copy).unwrap().number);
    assert!(
        bytes(&output, &format!("data/Map{number:03}.json"))
            == bytes(&output, first.path.split_once('/').unwrap().1)
    );
}
