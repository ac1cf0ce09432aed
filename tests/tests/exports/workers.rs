//! Work that is divided into pieces, or among workers, gives the same result as work done at once.

use retile_formats::export::{PNG, Request};
use retile_formats::project_file::{parts_to_send, receive};
use retile_formats::{InputFile, OutputFile, Scope, open_document};
use retile_model::{Document, pace};
use retile_render::{MapOptions, MapPicture, Raster, Time, png_bytes};
use retile_tests::*;
use std::sync::Arc;

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn a_map_that_is_encoded_from_its_distinct_cells_has_the_pixels_of_its_drawing() {
    for name in ["mv", "vx-ace", "xp", "2003"] {
        let document = game(&format!("real/{name}"));
        let mut pieced = 0;
        for (map, in_game) in document.maps.iter().take(8).zip([true, false].into_iter().cycle()) {
            let options = MapOptions::default().in_game(in_game);
            let picture = MapPicture::new(&document, map, &options, Time::at(700));
            if picture.mosaic().is_some() {
                pieced += 1;
                let encoded = decode_png(&png_bytes(&picture, &mut |_| {}).unwrap());
                assert_same_picture(&encoded, &picture.bitmap(), 0, &map.path);
            }
        }
        assert!(pieced > 0, "no map of {name} repeats");
    }
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn a_map_with_marks_or_labels_is_encoded_from_its_distinct_cells_too() {
    let document = game("real/vx-ace-whole");
    let maps = Vec::from_iter(document.maps.iter().take(4).map(|map| map.id));
    for keys in
        [&["grid"][..], &["collision", "regions"], &["labels", "in-game"], &["labels", "grid", "crop"]]
    {
        let mut request = Request::new(PNG, Scope { tilesets: Vec::new(), maps: maps.clone() });
        let settings = request.writer().unwrap().settings.iter().filter(|setting| keys.contains(&setting.id));
        settings.for_each(|setting| request.settings.switch(setting, true));
        let mut pieced = 0;
        let mut sink = |pictures: &[(&str, &dyn Raster)], progress: retile_render::Progress| {
            let check = |&(path, picture): &(&str, &dyn Raster)| {
                pieced += usize::from(picture.mosaic().is_some());
                assert_same_picture(&decode_png(&png_bytes(picture, progress)?), &picture.bitmap(), 0, path);
                Ok(())
            };
            pictures.iter().map(check).collect()
        };
        request.stream(&document, Default::default(), &mut sink, &mut |_| {}).unwrap();
        assert!(pieced > 0, "no map repeats with {keys:?}");
    }
}

#[test]
fn each_picture_is_drawn_by_one_share_as_the_whole_export_draws_it() {
    let sheets = (0..9).map(|seed| png(&format!("{seed}.png"), &art(32 + 32 * u32::from(seed), 64, seed)));
    let document = document_of(sheets.collect());
    let request = Request::new(PNG, Scope::all(&document));
    let drawn = |share: usize| {
        let files = request.run_share(&document, (share, 3), &mut |_| {}).unwrap().files;
        Vec::from_iter(files.into_iter().filter(|file| !file.bytes.is_empty()))
    };
    let shares = [0, 1, 2].map(drawn);
    assert!(shares.iter().all(|files| files.len() == 3));
    let mut joined: Vec<OutputFile> = shares.concat();
    joined.sort_by(|one, other| one.path.cmp(&other.path));
    assert!(joined == request.run(&document, &mut |_| {}).unwrap().files);
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn a_worker_gets_a_games_files_only_where_the_export_depends_on_them() {
    let document = game("real/vx-ace");
    for (format, has_files) in [(PNG, false), ("rpg-maker", true)] {
        let request = Request::new(format, Scope::all(&document));
        let needed = request.needed_of(&document);
        assert_eq!(!needed.sources.is_empty(), has_files);
        let [ours, whole] = [&needed, &document].map(|it| request.run(it, &mut |_| {}).unwrap());
        assert!((ours.files, ours.losses) == (whole.files, whole.losses), "{format}");
    }
}

#[test]
fn a_large_picture_that_comes_last_has_a_share_to_itself() {
    let heights = [32, 32, 32, 32, 128];
    let sheets = (0..).zip(heights).map(|(seed, height)| png(&format!("{seed}.png"), &art(64, height, seed)));
    let document = document_of(sheets.collect());
    let files =
        Request::new(PNG, Scope::all(&document)).run_share(&document, (0, 2), &mut |_| {}).unwrap().files;
    assert_eq!(
        Vec::from_iter(files.iter().map(|file| file.bytes.is_empty())),
        [true, true, true, true, false]
    );
}

#[test]
fn all_shares_list_the_same_files_and_losses_where_a_picture_is_too_large() {
    let map = |name: &str, side: u32| {
        let text = format!(
            r#"<map orientation="orthogonal" width="{side}" height="{side}" tilewidth="64" tileheight="64"/>"#
        );
        InputFile::new(name, text.into_bytes())
    };
    let document = document_of(vec![map("a.tmx", 2), map("b.tmx", 1024), map("c.tmx", 3), map("d.tmx", 4)]);
    let request = Request::new(PNG, Scope::all(&document));
    let whole = request.run(&document, &mut |_| {}).unwrap();
    assert!(whole.losses.iter().any(|loss| loss.to_string().contains("over the limit")));
    for share in 0..2 {
        let output = request.run_share(&document, (share, 2), &mut |_| {}).unwrap();
        assert_eq!(Vec::from_iter(output.files.iter().map(|file| &file.path)), ["a.png", "c.png", "d.png"]);
        assert_eq!(output.losses, whole.losses);
    }
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn what_a_worker_opens_arrives_whole_and_shares_what_was_open() {
    let mut document = Document::default();
    for path in ["real/mv", "real/tiled", "real/2003", "generated/tat/sample.zip"] {
        let path = corpus(path);
        let send = |base: &Document, now: &Document, to: &Document| {
            pace::finish(async { receive(to, parts_to_send(base, now).await).await }).unwrap()
        };
        let nothing = Document::default();
        let in_worker = send(&nothing, &document, &nothing);
        let opened = open_document(&in_worker, dropped(&path)).document;
        let arrived = send(&in_worker, &opened, &document);
        assert!(arrived == open_document(&document, dropped(&path)).document, "{}", path.display());
        assert!(document.maps.iter().zip(&arrived.maps).all(|(old, new)| Arc::ptr_eq(old, new)));
        document = arrived;
    }
}
