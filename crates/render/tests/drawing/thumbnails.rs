use crate::*;
use fastrand::Rng;
use retile_model::{Document, Drawing, Orientation, Position, Rect};
use retile_render::{MapOptions, MapPicture, Raster, SceneOptions, Time, reduce, thumbnail};

const ROOM: Size = Size::new(8, 6);

#[test]
fn a_thumbnail_keeps_its_proportions_and_is_never_enlarged() {
    let (mut project, [red, blue]) = tiles(["rr rr", "bb bb"]);
    for (columns, wanted) in [
        (2, "rrbb rrbb"),
        (8, "rrrrbbbb rrrrbbbb rrrrbbbb rrrrbbbb"),
        (400, "rrrrbbbb rrrrbbbb rrrrbbbb rrrrbbbb"),
    ] {
        let mut map = empty_map(&mut project, Size::new(columns, columns / 2), 2, 1);
        let tile = |at: Point| if at.x < columns as i32 / 2 { red } else { blue };
        map.layers[0].cells.fill(map.size.rect(), &mut |at| Cell::of(tile(at)));
        assert_eq!(letters(&thumbnail(&project.clone().into(), &map, ROOM)), wanted);
    }
}

#[test]
fn tiles_of_two_cells_by_two_cover_the_thumbnail_of_a_map_of_over_a_million_cells() {
    let (mut project, [large]) = tiles(["gggg gggg gggg gggg"]);
    let mut map = Map { drawing: Drawing::TopLeft, ..empty_map(&mut project, Size::new(1212, 910), 2, 1) };
    let cell = |at: Point| if at.x % 2 == 0 && at.y % 2 == 0 { Cell::of(large) } else { Cell::default() };
    map.layers[0].cells.fill(map.size.rect(), &mut { cell });
    assert_eq!(letters(&thumbnail(&project.into(), &map, ROOM)), ["gggggggg"; 6].join(" "));
}

#[test]
fn a_thumbnail_that_is_drawn_in_strips_is_the_whole_picture_reduced() {
    let (mut project, ids) = tiles(["rr rr", "bb bb", "gggg gggg gggg gggg"]);
    let mut map = Map { drawing: Drawing::TopLeft, ..empty_map(&mut project, Size::new(200, 150), 2, 1) };
    let mut random = Rng::with_seed(1);
    map.layers[0].cells.fill(map.size.rect(), &mut |_| Cell::of(ids[random.usize(..3)]));
    let (document, room) = (Document::from(project), Size::new(300, 225));
    let whole = MapPicture::of_scene(&document, &map, &SceneOptions::default(), Time::default()).bitmap();
    assert!(thumbnail(&document, &map, room) == reduce(&whole, room));
}

/// A large map's thumbnail is made of such pixels.
#[test]
fn a_pixel_that_is_drawn_alone_is_that_of_the_whole_picture_however_tiles_overhang() {
    for seed in 0..200 {
        let (mut random, mut project) = (Rng::with_seed(seed), Project::default());
        let mut size = |most: u32| Size::new(random.u32(2..most), random.u32(2..most));
        let ids =
            [RED, GREEN, BLUE].map(|colour| add_tile(&mut project, &[Bitmap::filled(size(24), colour)]));
        let (tile_size, cell) = (size(12), if seed % 2 == 0 { Size::square(1) } else { size(4) });
        let drawing = if random.bool() { Drawing::TopLeft } else { Drawing::BottomLeft };
        let mut map = Map { drawing, tile_size, ..empty_map(&mut project, Size::square(16), 1, 1) };
        for _ in 0..12 {
            let orientation = Orientation::new(random.u8(..4), false, false);
            let at = Point::new(random.i32(0..16), random.i32(0..16));
            map.layers[0].cells.set(at, Cell { orientation, ..Cell::of(ids[random.usize(..3)]) });
        }
        let (id, set) = (map.id, project.tilesets[0].id);
        project.add_map(map);
        let (mut document, mut shift) =
            (Document::from(project), || Point::new(random.i32(-9..9), random.i32(-9..9)));
        document.details_mut(set).offset = if seed % 3 == 0 { shift() } else { Point::default() };
        document.edit_scene(id, |_, scene| scene.layers[0].offset = Position::from(shift()));

        let options = SceneOptions::new(MapOptions { cell: Some(cell), ..MapOptions::default() });
        let picture = MapPicture::of_scene(&document, &document.maps[0], &options, Time::at(0));
        let (whole, mut painter) = (picture.bitmap(), picture.painter());
        let pieced =
            Bitmap::from_fn(whole.size(), |at| painter(Rect::spanning(at, at)).get(Point::default()));
        assert_eq!(letters(&pieced), letters(&whole), "seed {seed}");
    }
}
