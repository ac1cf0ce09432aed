//! Files leave an export as they are finished, and are the same as those that it keeps in memory.

use retile_formats::export::{Request, writers};
use retile_formats::{Output, Scope};
use retile_model::{Bitmap, Drawing, Size};
use retile_render::png_bytes;
use retile_tests::*;
use std::sync::mpsc;

#[test]
fn every_writer_sends_and_zips_what_it_would_keep() {
    let (document, mut count) = (varied_map(Drawing::BottomLeft), 0);
    for (format, _) in writers() {
        let request = Request::new(format, Scope::all(&document));
        let Ok(kept) = request.stream(
            &document,
            Output::default(),
            &mut |all, _| all.iter().map(|_| Ok(())).collect(),
            &mut |_| {},
        ) else {
            continue;
        };
        let (sender, files) = mpsc::sync_channel(kept.files.len());
        let sent = request
            .stream(
                &document,
                Output::sending(sender),
                &mut |all, _| all.iter().map(|_| Ok(())).collect(),
                &mut |_| {},
            )
            .unwrap();
        assert!(sent.files.is_empty() && Vec::from_iter(files) == kept.files, "{format}");
        assert_eq!((sent.count(), &sent.losses), (kept.files.len(), &kept.losses), "{format}");

        let [whole, zipped] = [Request::run, Request::run_for_download]
            .map(|run| run(&request, &document, &mut |_| {}).unwrap());
        assert_eq!(zipped.count(), whole.files.len(), "{format}");
        assert!(zipped.into_download("all") == whole.into_download("all"), "{format}");
        count += 1;
    }
    assert!(count > 12, "only {count} writers took the map");
}

#[test]
fn a_png_does_not_depend_on_the_pictures_before_it() {
    let mut random = fastrand::Rng::with_seed(7);
    let mut speckled = || {
        let size = Size::new(random.u32(4..40), random.u32(1..20));
        Bitmap::from_fn(size, |_| [random.u8(..2), 0, 0, 255])
    };
    for picture in (0..200).map(|_| speckled()) {
        let file = || png_bytes(&picture, &mut |_| {}).unwrap();
        assert!(file() == std::thread::scope(|scope| scope.spawn(file).join().unwrap()));
    }
}

/// The cells are so large that a row of them is drawn in two pieces.
#[test]
fn a_large_tile_is_cut_into_cells_across_the_seams_of_a_wide_map() {
    let mut cells = ["0"; 36];
    (cells[0], cells[18 + 15]) = ("1", "1");
    let map = format!(
        r#"<map orientation="orthogonal" width="18" height="2" tilewidth="256" tileheight="256">
        <tileset firstgid="1" name="large" tilewidth="300" tileheight="400" columns="0">
        <tile id="0"><image source="large.png" width="300" height="400"/></tile></tileset>
        <layer name="Ground" width="18" height="2"><data encoding="csv">{}</data></layer></map>"#,
        cells.join(",")
    );
    let large = Bitmap::from_fn(Size::new(300, 400), |at| [(at.x / 50) as u8, (at.y / 50) as u8, 90, 255]);
    let document = document_of(vec![text_file("wide.tmx", &map), png("large.png", &large)]);
    let again = document_of(inputs(&convert(&document, "tat")));
    let [new, old] = [&again, &document].map(|it| picture(it, &it.maps[0], 0));
    assert_same_picture(&new, &old, 0, "the map");
}
