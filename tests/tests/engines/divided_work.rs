//! What makes whole games quick gives the same result as the plain way: pieces, shares and a worker's parts.

use crate::support::*;
use retile_formats::dropping::{open_drop, open_quick_drop};
use retile_formats::export::{PNG, Request};
use retile_formats::project_file::{own_document, own_parts};
use retile_formats::{InputFile, OutputFile, Scope, open_document};
use retile_model::{Bitmap, Document, Size, pace};
use retile_render::{MapOptions, MapPicture, Raster, SceneOptions, Time, png_bytes};
use retile_tests::{assert_same_picture, corpus, decode_png, dropped};
use std::sync::Arc;

#[test]
fn a_map_that_is_encoded_from_its_distinct_cells_has_the_pixels_of_its_drawing() {
    for name in ["mv", "vx-ace", "xp", "2003"] {
        let Some(document) = game(&format!("real/{name}")) else { return };
        let mut pieced = 0;
        for (map, in_game) in document.maps.iter().take(8).zip([true, false].into_iter().cycle()) {
            let options = SceneOptions::new(MapOptions::default()).in_game(in_game);
            let picture = MapPicture::of_scene(&document, map, &options, Time::at(700));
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
fn what_a_worker_opens_arrives_whole_and_shares_what_was_open() {
    let mut document = Document::default();
    for path in ["real/mv", "real/tiled", "real/2003", "generated/tat/sample.zip"] {
        let Some(path) = corpus(path) else { return };
        let send = |base: &Document, now: &Document, to: &Document| {
            pace::finish(async { own_document(to, own_parts(base, now).await).await }).unwrap()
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

#[test]
fn a_quick_drop_is_the_usual_one_and_gives_up_on_a_small_file_that_holds_much() {
    let quick = |file: &InputFile| open_quick_drop(&Document::default(), vec![file.clone()], &[], None);
    let small = png("small.png", &art(64, 64, 1));
    let usual = open_drop(&Document::default(), vec![small.clone()], Vec::new(), None);
    assert!(quick(&small).unwrap().opened.document == usual.opened.document);
    assert!(quick(&png("blank.png", &Bitmap::new(Size::square(2048)))).is_none());
}
