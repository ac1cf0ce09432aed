//! Maps are drawn, enlarged and cropped, and then recovered from their pictures.

use retile_editor::Editor;
use retile_editor::maps::from_picture::{MapPicture, TraceError, TraceFault, TraceOptions, Tracing, trace};
use retile_model::{Bitmap, Document, Image, Orientation, Point, Rect, Size, pace};
use retile_render::Sprite;
use retile_tests::*;
use std::collections::HashSet;
use std::sync::Arc;

const TILE: Size = Size::square(16);

fn noise(size: Size, seed: u64) -> Bitmap {
    let mut random = fastrand::Rng::with_seed(seed);
    Bitmap::from_fn(size, |_| [random.u8(20..230), random.u8(20..230), random.u8(20..230), 255])
}

/// 20×15 cells of five kinds of ground, with two houses of 3×2 tiles. `turns` flips and turns the ground.
fn village(tile: Size, seed: u64, turns: bool) -> Bitmap {
    let (mut map, mut random) =
        (Bitmap::new(Size::new(20 * tile.width, 15 * tile.height)), fastrand::Rng::with_seed(seed));
    for at in Size::new(20, 15).rect().points() {
        let way =
            if turns { Orientation::new(random.u8(..4), random.bool(), false) } else { Orientation::UPRIGHT };
        map.paste(&noise(tile, random.u64(..5)).oriented(way), tile.cell(at).origin());
    }
    let house = noise(Size::new(3 * tile.width, 2 * tile.height), 9);
    [Point::new(3, 4), Point::new(11, 9)]
        .into_iter()
        .for_each(|at| map.paste(&house, tile.cell(at).origin()));
    map
}

fn enlarged(picture: &Bitmap, factor: u32, (left, top): (u32, u32)) -> Bitmap {
    let size = Size::new(picture.size().width * factor, picture.size().height * factor);
    picture.resized(size).crop(Rect::new(left as i32, top as i32, size.width - left, size.height - top))
}

fn traced(document: &Document, pictures: &[&Bitmap], options: TraceOptions) -> Result<Tracing, TraceError> {
    let pictures =
        Vec::from_iter(pictures.iter().map(|&it| MapPicture::new(Arc::new(Image::new(it.clone())))));
    pace::finish(trace(document, &pictures, options))
}

fn added(document: &Document, tracing: &Tracing) -> Document {
    let mut editor = Editor::new(document.clone());
    pace::finish(editor.add_tracing(tracing, None)).unwrap();
    editor.document().clone()
}

/// Asserts that the last map draws the picture, and nothing around it.
#[track_caller]
fn assert_draws(document: &Document, tracing: &Tracing, expected: &Bitmap) {
    let drawn = picture(document, document.maps.last().unwrap(), 0);
    let mut whole = Bitmap::new(drawn.size());
    let measures = tracing.pictures.last().unwrap().measures;
    whole.paste(expected, measures.corner());
    assert_eq!(measures.pixels, expected.size());
    assert_same_picture(&drawn, &whole, 0, "the recovered map");
}

/// Enlarges and crops a map's picture, and checks all that is recovered from it.
#[track_caller]
fn assert_recovered(map: &Bitmap, tile: Size, factor: u32, (left, top): (u32, u32)) -> Tracing {
    let tracing =
        traced(&Document::default(), &[&enlarged(map, factor, (left, top))], TraceOptions::default())
            .unwrap();
    let (measures, left, top) = (tracing.pictures[0].measures, left / factor, top / factor);
    let corner = Point::new((left % tile.width) as i32, (top % tile.height) as i32);
    assert_eq!((measures.enlargement, measures.tile, measures.corner()), (factor, tile, corner));
    let document = added(&Document::default(), &tracing);
    assert_draws(&document, &tracing, &enlarged(map, 1, (left, top)));
    let tiles = &document.tilesets[0].tiles;
    assert_eq!(
        HashSet::<Bitmap>::from_iter(tiles.iter().map(|tile| Sprite::of(tile.id).draw(&document))).len(),
        tiles.len()
    );
    tracing
}

#[test]
fn an_enlarged_and_cropped_map_is_recovered_exactly() {
    for (tile, factor, crop) in [
        (TILE, 1, (0, 0)),
        (TILE, 3, (7, 59)),
        (Size::square(20), 2, (1, 13)),
        (Size::new(16, 24), 1, (5, 0)),
    ] {
        let tracing = assert_recovered(&village(tile, 1, false), tile, factor, crop);
        assert_eq!(tracing.new_tiles() - tracing.cut_off, 11);
    }
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn real_maps_are_recovered_exactly() {
    for (name, side, factor, crop) in [
        ("tiled/orthogonal-outside", 16, 2, (11, 5)),
        ("tiled/desert", 32, 1, (20, 9)),
        ("2000/Map0030", 16, 3, (4, 31)),
        ("vx/Map002", 32, 2, (37, 2)),
        ("xp/Map003", 32, 1, (0, 0)),
    ] {
        println!("{name}");
        assert_recovered(&corpus_png(&format!("expected/{name}.png")), Size::square(side), factor, crop);
    }
}

#[test]
fn tiles_that_lie_together_stay_together() {
    let tracing = traced(&Document::default(), &[&village(TILE, 2, false)], TraceOptions::default()).unwrap();
    let house = noise(Size::new(48, 32), 9);
    let is_house = |at: Point| tracing.sheet.crop(Rect::at(TILE.cell(at).origin(), house.size())) == house;
    assert!(Size::square(tracing.columns).rect().points().any(is_house));
}

#[test]
fn flipped_and_turned_tiles_match_when_asked() {
    let map = village(TILE, 3, true);
    let count = |matches_flips| {
        let tracing =
            traced(&Document::default(), &[&map], TraceOptions { matches_flips, ..Default::default() })
                .unwrap();
        assert_draws(&added(&Document::default(), &tracing), &tracing, &map);
        tracing.new_tiles()
    };
    assert_eq!([count(false), count(true)], [46, 11]);
}

#[test]
fn cut_off_tiles_are_completed_when_asked() {
    let (map, options) =
        (village(TILE, 4, false), TraceOptions { completes_edges: true, ..Default::default() });
    let tracing = traced(&Document::default(), &[&enlarged(&map, 1, (5, 9))], options).unwrap();
    let document = added(&Document::default(), &tracing);
    assert_eq!(tracing.new_tiles(), 11);
    assert_same_picture(&picture(&document, &document.maps[0], 0), &map, 0, "the completed map");
}

#[test]
fn a_small_difference_is_allowed_when_asked() {
    let (mut map, mut random) = (village(TILE, 5, false), fastrand::Rng::with_seed(5));
    map.pixels_mut()
        .iter_mut()
        .for_each(|pixel| pixel[..3].iter_mut().for_each(|level| *level += random.u8(..8)));
    let with =
        |tolerance| traced(&Document::default(), &[&map], TraceOptions { tolerance, ..Default::default() });
    assert_eq!(with(None).err().unwrap().fault, TraceFault::NoRepeats);
    assert_eq!(with(Some(6)).unwrap().new_tiles(), 11);
}

#[test]
fn further_pictures_share_the_tileset() {
    let (first, mut second) = (village(TILE, 6, false), village(TILE, 7, false));
    second.paste(&noise(Size::new(32, 16), 77), Point::new(16, 16));
    let together =
        traced(&Document::default(), &[&first, &enlarged(&second, 2, (0, 0))], TraceOptions::default())
            .unwrap();
    let document = added(&Document::default(), &together);
    assert_eq!((document.maps.len(), document.tilesets.len(), together.new_tiles()), (2, 1, 13));
    assert_draws(&document, &together, &second);

    let open = added(
        &Document::default(),
        &traced(&Document::default(), &[&first], TraceOptions::default()).unwrap(),
    );
    for (extends, tiles) in [(false, vec![11, 2]), (true, vec![13])] {
        let options = TraceOptions { reuse: Some(open.tilesets[0].id), extends, ..Default::default() };
        let tracing = traced(&open, &[&second], options).unwrap();
        let document = added(&open, &tracing);
        assert_eq!(
            (tracing.reused_tiles(), Vec::from_iter(document.tilesets.iter().map(|set| set.tiles.len()))),
            (11, tiles)
        );
        assert_draws(&document, &tracing, &second);
    }
}

#[test]
fn corrections_are_taken_as_they_are_and_still_draw_the_picture() {
    let map = village(TILE, 8, false);
    let picture =
        MapPicture { offset: Some(Point::new(3, 10)), ..MapPicture::new(Arc::new(Image::new(map.clone()))) };
    let options = TraceOptions { tile_size: Some(Size::new(7, 500)), ..Default::default() };
    let tracing = pace::finish(trace(&Document::default(), &[picture], options)).unwrap();
    assert_eq!(tracing.pictures[0].measures.cells(), Size::new(47, 2));
    assert_draws(&added(&Document::default(), &tracing), &tracing, &map);
}

#[test]
fn the_pictures_own_sheet_is_closed_in_the_same_step() {
    let before = document_of(vec![png("town.png", &village(TILE, 9, false))]);
    let (sheet, mut editor) = (&before.tilesets[0], Editor::new(before.clone()));
    let picture = MapPicture::new(before.images[&sheet.cut.unwrap().image].clone());
    let tracing = pace::finish(trace(&before, &[picture], TraceOptions::default())).unwrap();
    pace::finish(editor.add_tracing(&tracing, Some(sheet.id))).unwrap();
    assert_eq!(
        Vec::from_iter(editor.document().tilesets.iter().map(|set| (&*set.name, set.tiles.len()))),
        [("town", 11)]
    );
    assert!(editor.undo() && *editor.document() == before);
}

#[test]
fn what_is_no_map_is_refused() {
    let mut framed = Bitmap::filled(Size::new(400, 300), [255; 4]);
    framed.paste(&noise(Size::square(150), 1), Point::new(90, 70));
    for (picture, fault) in [
        (noise(Size::new(320, 240), 1), TraceFault::NoRepeats),
        (framed, TraceFault::NoRepeats),
        (noise(Size::new(1, 3), 1), TraceFault::NoRepeats),
        (Bitmap::new(Size::square(64)), TraceFault::Blank),
    ] {
        assert_eq!(
            traced(&Document::default(), &[&picture], TraceOptions::default()).err().unwrap().fault,
            fault
        );
    }
}

#[test]
fn a_photograph_is_refused_after_a_map_too_but_a_small_piece_is_not() {
    let map = village(TILE, 6, false);
    let fault = |size| {
        let tracing = traced(&Document::default(), &[&map, &noise(size, 77)], TraceOptions::default());
        tracing.err().map(|error| error.fault)
    };
    assert_eq!([Size::new(320, 240), Size::new(64, 48)].map(fault), [Some(TraceFault::NoRepeats), None]);
}
