use super::*;
use fastrand::Rng;
use retile_model::{Blend, Content, Drawing, Object, Orientation, Position, Rect, Shape, Tint};
use retile_render::{MapOptions, MapPicture, Page, Pager, Raster, Time};
use std::collections::HashMap;

/// What the page does: keeps each page's pixels and pastes in what has changed.
fn view(pager: &mut Pager, kept: &mut HashMap<Page, Bitmap>, map: &Map, level: u8, time: Time) -> Bitmap {
    let side = map.tile_size.width >> level;
    let mut whole = Bitmap::new(Size::new(map.size.width * side, map.size.height * side));
    for page in pager.pages(map.size.rect(), level) {
        let pixels = kept.entry(page).or_insert_with(|| Bitmap::new(pager.pixels(page)));
        if let Some((at, part)) = pager.refresh(page, time) {
            pixels.paste(&part, at);
        }
        assert_eq!(pager.stale(page, time), None);
        whole.paste(pixels, Point::new(page.cells.x * side as i32, page.cells.y * side as i32));
    }
    whole
}

#[test]
fn kept_pages_equal_a_fresh_drawing_after_any_edits() {
    for (seed, drawing) in
        (0..).zip([Drawing::TopLeft, Drawing::BottomLeft, Drawing::Stretched, Drawing::Maker])
    {
        let (mut document, still) = tiles(["gg gg", "r. .b", "b", "rrrrr g...g bbbbb"]);
        let moving = add_tile(&mut document, &[picture("rr .."), picture(".. bb")]);
        let mut map = Arc::new(Map { drawing, ..empty_map(&mut document, Size::new(110, 12), 2, 3) });
        let (options, mut random, mut time) = (MapOptions::default(), Rng::with_seed(seed), Time::at(0));
        let (mut pager, mut kept) = (Pager::new(&document, &map, &options), HashMap::new());
        for step in 0..250 {
            let edited = Arc::make_mut(&mut map);
            // Around the seams between pages and between chunks.
            let at = Point::new(random.i32(90..102), random.i32(0..12));
            let layer = &mut edited.layers[random.usize(..3)];
            let orientation = Orientation::new(random.u8(..4), random.bool(), false);
            match random.u32(..40) {
                0 => layer.visible = !layer.visible,
                1 => layer.opacity = random.f64().into(),
                2 => edited.layers.swap(0, 2),
                3 => edited.background = random.bool().then_some(BLUE),
                4 => layer.blend = [Blend::Normal, Blend::Multiply, Blend::Add][random.usize(..3)],
                5..=6 => edited.shadows.set(at, random.u8(..16)),
                7..=9 => layer.tiles_mut().unwrap().tints.set(at, Tint([random.i16(-99..99), 0, 40])),
                10..=14 => layer.tiles_mut().unwrap().cells.set(at, Cell::default()),
                15..=18 => layer.tiles_mut().unwrap().cells.set(at, Cell::of(moving)),
                19..=22 => time.milliseconds += 70,
                // The oversized tile comes only later, when pages were drawn without allowing for it.
                _ => layer
                    .tiles_mut()
                    .unwrap()
                    .cells
                    .set(at, Cell { orientation, ..Cell::of(still[random.usize(..3 + step / 125)]) }),
            }
            assert!(pager.update(&document, &map, &options));
            let level = random.u8(..2);
            let fresh = MapOptions { cell: Some(Size::square(2 >> level)), ..Default::default() };
            let expected = MapPicture::new(&document, &map, &fresh, time).bitmap();
            assert!(view(&mut pager, &mut kept, &map, level, time) == expected, "{drawing:?}, step {step}");
        }
    }
}

#[test]
fn kept_pages_follow_a_change_to_most_of_a_large_map() {
    let (mut document, [oversized]) = tiles(["rrrrr g...g bbbbb"]);
    let mut map = Arc::new(empty_map(&mut document, Size::square(400), 2, 1));
    let (options, time, mut kept) = (MapOptions::default(), Time::at(0), HashMap::new());
    let mut pager = Pager::new(&document, &map, &options);
    view(&mut pager, &mut kept, &map, 0, time);
    cells(Arc::make_mut(&mut map), 0).fill(Rect::new(0, 0, 288, 288), &mut |_| Cell::of(oversized));
    pager.update(&document, &map, &options);
    assert!(
        view(&mut pager, &mut kept, &map, 0, time)
            == MapPicture::new(&document, &map, &options, time).bitmap()
    );
}

#[test]
fn kept_pages_follow_changes_to_a_group_and_to_the_objects_in_it() {
    let (mut document, [floor, dot]) = tiles(["gg gg", "rr rr"]);
    let mut map = empty_map(&mut document, Size::square(3), 2, 1);
    put(&mut map, 0, 0, 0, floor);
    let shape = Shape::Tile { tile: dot, shape: 0, orientation: Orientation::UPRIGHT };
    let object = Object::new(map.new_object_id(), shape, Position::new(2.0, 2.0));
    let mut layers = std::mem::take(&mut map.layers);
    layers.push(Layer::of_objects(document.new_id(), "Objects", vec![object]));
    map.layers.push(Layer::new(document.new_id(), "Group", Content::Group(layers)));

    let (mut map, options, mut kept) = (Arc::new(map), MapOptions::default(), HashMap::new());
    let mut pager = Pager::new(&document, &map, &options);
    let mut before = view(&mut pager, &mut kept, &map, 0, Time::at(0));
    let edits: [fn(&mut Map); 3] = [
        |map| map.leaves_mut().find_map(Layer::objects_mut).unwrap()[0].at = Position::new(4.0, 6.0),
        |map| map.layers[0].tint = Some(RED),
        |map| map.layers[0].visible = false,
    ];
    for edit in edits {
        edit(Arc::make_mut(&mut map));
        pager.update(&document, &map, &options);
        let after = view(&mut pager, &mut kept, &map, 0, Time::at(0));
        assert!(after != before && after == MapPicture::new(&document, &map, &options, Time::at(0)).bitmap());
        before = after;
    }
}

#[test]
fn small_pages_share_bundles_that_they_fill_exactly() {
    let mut document = Document::default();
    let map = Arc::new(empty_map(&mut document, Size::new(1000, 500), 32, 1));
    let pager = Pager::new(&document, &map, &MapOptions::default());
    for (level, count) in [(3, 11 * 6), (4, 6 * 3), (5, 3 * 2)] {
        let (mut filled, side) = (HashMap::<Page, u64>::new(), 32 >> level);
        for page in pager.pages(map.size.rect(), level) {
            let (bundle, part) = pager.bundle(page);
            let corner =
                Point::new(side * (page.cells.x - bundle.cells.x), side * (page.cells.y - bundle.cells.y));
            assert_eq!(part, Rect::at(corner, pager.pixels(page)));
            assert_eq!(pager.pixels(bundle).rect().intersection(part), Some(part));
            *filled.entry(bundle).or_default() += part.size().area();
        }
        assert_eq!(filled.len(), count);
        assert!(filled.iter().all(|(&bundle, &area)| pager.pixels(bundle).area() == area));
    }
}

#[test]
fn one_changed_cell_soils_only_its_surroundings() {
    let (mut document, [tile]) = tiles(["gg gg"]);
    let mut map = Arc::new(empty_map(&mut document, Size::square(200), 2, 1));
    let (options, time) = (MapOptions::default(), Time::at(0));
    let mut pager = Pager::new(&document, &map, &options);
    view(&mut pager, &mut HashMap::new(), &map, 0, time);
    put(Arc::make_mut(&mut map), 0, 120, 50, tile);
    pager.update(&document, &map, &options);
    let stale: Vec<_> =
        pager.pages(map.size.rect(), 0).iter().filter_map(|&page| pager.stale(page, time)).collect();
    assert_eq!(stale, [Rect::new(119, 49, 3, 3)]);
}

#[test]
fn a_page_knows_when_its_animation_moves_on_and_when_its_art_changes() {
    let mut document = Document::default();
    let moving = add_tile(&mut document, &[picture("r"), picture("g")]);
    let mut map = empty_map(&mut document, Size::square(1), 1, 1);
    put(&mut map, 0, 0, 0, moving);
    let (map, options, mut kept) = (Arc::new(map), MapOptions::default(), HashMap::new());
    let mut pager = Pager::new(&document, &map, &options);
    assert_eq!(letters(&view(&mut pager, &mut kept, &map, 0, Time::at(130))), "g");
    assert_eq!(pager.next_change(pager.pages(map.size.rect(), 0)[0], Time::at(130)), Some(200));

    let image = document.tilesets.tile(moving).unwrap().picture(1).unwrap().image;
    document.set_image(image, Image::new(picture("b")));
    pager.update(&document, &map, &options);
    assert_eq!(letters(&view(&mut pager, &mut kept, &map, 0, Time::at(130))), "b");
}

#[test]
fn levels_halve_down_to_one_pixel_a_cell() {
    let mut document = Document::default();
    let map = Arc::new(empty_map(&mut document, Size::square(4), 32, 1));
    let pager = Pager::new(&document, &map, &MapOptions::default());
    assert_eq!([8.0, 1.0, 0.6, 0.5, 0.1, 0.0001].map(|zoom| pager.level(zoom)), [0, 0, 0, 1, 3, 5]);
}
