use fastrand::Rng;
use png::ColorType;
use retile_model::{Bitmap, Point, Rect, Rgba, Size};
use retile_render::{EncodeError, Painter, Raster, png_bytes, write_png};

/// Encodes a picture, checks that it decodes to the same pixels, and returns the file's type and size.
#[track_caller]
fn round_trip(picture: &Bitmap) -> (ColorType, usize) {
    let bytes = png_bytes(picture, &mut |_| {}).unwrap();
    let mut decoder = png::Decoder::new(std::io::Cursor::new(&bytes));
    decoder.ignore_checksums(false);
    decoder.set_transformations(png::Transformations::ALPHA);
    let mut reader = decoder.read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut pixels).unwrap();
    reader.finish().unwrap();
    assert!(pixels == picture.bytes(), "{picture:?} came back changed");
    (reader.info().color_type, bytes.len())
}

/// New pixels, runs, and repeats from near and far, across the ends of rows too.
fn pixel_art(size: Size, colours: u32, opaque: bool, random: &mut Rng) -> Bitmap {
    let colour = |n: u32| [n as u8, (n >> 8) as u8, (n * 7) as u8, if opaque { 255 } else { (n * 3) as u8 }];
    let mut pixels: Vec<Rgba> = (0..colours).map(colour).collect();
    while (pixels.len() as u64) < size.area() {
        pixels.push(colour(random.u32(..colours)));
        let backs = [1, size.width as usize, random.usize(1..40), random.usize(8_000..11_000)];
        let (back, length) = (backs[random.usize(..4)].min(pixels.len()), [3, 12, 300][random.usize(..3)]);
        (0..random.usize(..length)).for_each(|_| pixels.push(pixels[pixels.len() - back]));
    }
    pixels.truncate(size.area() as usize);
    Bitmap::from_pixels(size, pixels).unwrap()
}

fn photograph(size: Size, alpha: u8) -> Bitmap {
    let mut random = Rng::with_seed(4);
    Bitmap::from_fn(size, |Point { x, y }| {
        let mut grainy = |level: i32| (level + random.i32(0..4)) as u8;
        [grainy(x / 2 + y), grainy(x / 3 + 2 * y), grainy(x + y / 2), alpha]
    })
}

#[test]
fn each_colour_type_survives_many_strips() {
    let mut random = Rng::with_seed(1);
    for (colours, opaque, expected) in [
        (256, true, ColorType::Indexed),
        (256, false, ColorType::Indexed),
        (257, true, ColorType::Rgb),
        (257, false, ColorType::Rgba),
    ] {
        assert_eq!(round_trip(&pixel_art(Size::new(701, 1900), colours, opaque, &mut random)).0, expected);
    }
}

#[test]
fn every_small_size_survives() {
    let mut random = Rng::with_seed(2);
    for side in 1..40 {
        for size in [Size::new(side, 1), Size::new(side, 400), Size::new(400, side)] {
            round_trip(&pixel_art(size, 300, side % 2 == 0, &mut random));
        }
    }
}

#[test]
fn rows_around_the_length_of_the_window_survive() {
    let mut random = Rng::with_seed(3);
    for width in [4095, 4096, 5461, 8191, 8192, 10_922, 10_923, 65_536, 65_537, 300_000] {
        for opaque in [false, true] {
            round_trip(&pixel_art(Size::new(width, 3), 400, opaque, &mut random));
        }
    }
}

#[test]
fn the_last_pixel_can_still_change_the_colour_type() {
    let mut picture = pixel_art(Size::new(1024, 1024), 256, true, &mut Rng::with_seed(5));
    picture.set(Point::new(1023, 1023), [1, 2, 3, 255]);
    assert_eq!(round_trip(&picture).0, ColorType::Rgb);
    picture.set(Point::new(1022, 1023), [200, 100, 50, 25]);
    assert_eq!(round_trip(&picture).0, ColorType::Rgba);
}

#[test]
fn a_photograph_is_filtered_to_under_half_its_bytes() {
    for alpha in [255, 99] {
        let picture = photograph(Size::new(700, 500), alpha);
        assert!(round_trip(&picture).1 < picture.pixels().len() * 3 / 2);
    }
}

#[test]
fn pure_noise_hardly_grows() {
    let mut random = Rng::with_seed(6);
    let picture = Bitmap::from_fn(Size::square(600), |_| random.u32(..).to_le_bytes());
    assert!(round_trip(&picture).1 < picture.bytes().len() * 101 / 100);
}

#[test]
fn repeated_rows_cost_next_to_nothing_even_where_they_are_longer_than_the_window() {
    let once = pixel_art(Size::new(12_000, 1), 5000, false, &mut Rng::with_seed(7));
    let (before, after) = (round_trip(&once).1, round_trip(&once.resized(Size::new(12_000, 16))).1);
    // Deflate cannot say 48,000 bytes in fewer than 47.
    assert!(after < before + 15 * 2 * 47, "{before} bytes became {after}");
}

#[test]
fn progress_only_rises_and_ends_at_one() {
    let mut shares = Vec::new();
    png_bytes(&Bitmap::new(Size::new(1000, 1500)), &mut |share| shares.push(share)).unwrap();
    assert!(shares.len() > 5 && shares.is_sorted() && shares[0] >= 0.0, "{shares:?}");
    assert_eq!(shares.last(), Some(&1.0));
}

/// Says how large it is, and has no pixels to give.
struct Claim(Size);

impl Raster for Claim {
    fn size(&self) -> Size {
        self.0
    }

    fn painter(&self) -> Painter<'_> {
        Box::new(|area: Rect| panic!("{area:?} was drawn"))
    }
}

#[test]
fn a_picture_over_the_limit_or_without_pixels_is_refused_before_it_is_drawn() {
    for size in [Size::new(32_768, 32_769), Size::square(u32::MAX)] {
        assert!(matches!(png_bytes(&Claim(size), &mut |_| {}), Err(EncodeError::TooLarge(_))));
    }
    for size in [Size::new(0, 5), Size::new(5, 0)] {
        assert!(png_bytes(&Claim(size), &mut |_| {}).is_err());
    }
}

#[test]
fn a_full_disk_is_an_error() {
    let mut room = [0; 200];
    assert!(write_png(&photograph(Size::square(64), 255), &mut &mut room[..], &mut |_| {}).is_err());
}

#[test]
fn a_map_whose_rows_repeat_has_the_pixels_of_its_drawing() {
    use retile_render::{MapOptions, MapPicture, Time};
    for colours in [3, 900] {
        let (mut document, mut random) = (retile_model::Document::default(), Rng::with_seed(8));
        let art = |_| [pixel_art(Size::square(32), colours, true, &mut random)];
        let tiles = [0, 1].map(art).map(|frames| crate::add_tile(&mut document, &frames));
        // A row of cells is one strip. They repeat at the top, in the middle and at the bottom.
        let mut map = crate::empty_map(&mut document, Size::new(256, 9), 32, 1);
        for at in map.size.rect().points() {
            crate::put(&mut map, 0, at.x, at.y, tiles[usize::from(at.x == at.y / 3)]);
        }
        let picture = MapPicture::new(&document, &map, &MapOptions::default(), Time::at(0));
        assert!(picture.mosaic().is_some());
        let decoded = image::load_from_memory(&png_bytes(&picture, &mut |_| {}).unwrap()).unwrap();
        assert!(decoded.into_rgba8().as_raw() == picture.bitmap().bytes());
    }
}

#[test]
fn tiles_that_hang_over_their_cells_are_encoded_as_they_are_drawn() {
    use retile_model::{Cell, Document, Drawing, Orientation, RenderOrder};
    use retile_render::{MapOptions, MapPicture, Time};
    let orders = [RenderOrder::RightDown, RenderOrder::LeftUp, RenderOrder::RightUp, RenderOrder::LeftDown];
    for (seed, order) in (0..12).zip(orders.into_iter().cycle()) {
        let (mut random, mut document) = (Rng::with_seed(seed), Document::default());
        let sizes = [Size::square(8), Size::new(8, 27), Size::new(19, 10), Size::square(5)];
        let tiles =
            sizes.map(|size| crate::add_tile(&mut document, &[pixel_art(size, 40, false, &mut random)]));
        let set = document.tilesets[0].id;
        document.tilesets.find_mut(set).unwrap().offset =
            Point::new(random.i32(-1..2) * 3, random.i32(-1..2) * 9);
        let mut map = crate::empty_map(&mut document, Size::new(60, 50), 8, 3);
        (map.drawing, map.render_order) = (Drawing::BottomLeft, order);
        map.size.rect().points().for_each(|at| crate::put(&mut map, 0, at.x, at.y, tiles[0]));
        for _ in 0..60 {
            let orientation = Orientation::new(random.u8(..2), random.bool(), false);
            let cell = Cell { orientation, ..Cell::of(tiles[random.usize(..4)]) };
            crate::cells(&mut map, random.usize(1..3))
                .set(Point::new(random.i32(0..60), random.i32(0..50)), cell);
        }
        let options =
            MapOptions { cell: (seed % 3 == 0).then_some(Size::square(12)), ..MapOptions::default() };
        let picture = MapPicture::new(&document, &map, &options, Time::at(0));
        let drawn = picture.bitmap();
        assert!(picture.mosaic().is_some(), "seed {seed}");
        let decoded = image::load_from_memory(&png_bytes(&picture, &mut |_| {}).unwrap()).unwrap();
        assert!(decoded.into_rgba8().as_raw() == drawn.bytes(), "seed {seed}");
    }
}
