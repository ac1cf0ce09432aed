//! The grid of a sheet that comes alone is guessed from its picture.

use retile_formats::InputFile;
use retile_model::{Bitmap, Cut, Point, Size, SourceFormat};
use retile_tests::*;
use std::collections::BTreeSet;

fn grid_of(picture: &Bitmap) -> (Size, u32, u32) {
    let file = InputFile::new("sheet.png", encode_png(picture));
    let project = opened(vec![file]).document;
    let set = &project.tilesets[0];
    (set.tile_size, set.cut.map_or(0, |cut| cut.margin), set.cut.map_or(0, |cut| cut.spacing))
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn nine_in_ten_of_the_sheets_that_real_games_use_are_cut_as_they_state() {
    let (mut seen, mut misses) = (BTreeSet::new(), Vec::new());
    for name in ["mz", "mv", "vx-ace", "vx", "xp", "2003", "2000", "tiled"] {
        let project = game(&format!("real/{name}"));
        // No file states the grid of a picture that merely lies in the folder.
        let stated = project.tilesets.iter().filter(|set| set.format != SourceFormat::Image);
        for set in stated.filter(|set| set.cut.is_some() || name != "tiled") {
            let Cut { margin, spacing, .. } =
                set.cut.unwrap_or(Cut { image: project.clone().new_id(), margin: 0, spacing: 0 });
            for image in set.images().collect::<BTreeSet<_>>().into_iter().filter_map(|id| project.image(id))
            {
                let picture = image.size().and_then(|size| image.read(size.rect()));
                let Some(picture) =
                    picture.filter(|_| !image.path.is_empty() && seen.insert(image.path.clone()))
                else {
                    continue;
                };
                let guess = grid_of(&picture);
                if guess != (set.tile_size, margin, spacing) {
                    misses.push(format!(
                        "{} {}: {guess:?}, not {}",
                        image.path,
                        picture.size(),
                        set.tile_size
                    ));
                }
            }
        }
    }
    println!("{} of {} are missed: {misses:#?}", misses.len(), seen.len());
    assert!(seen.len() > 50 && misses.len() * 10 <= seen.len());
}

#[test]
fn margin_and_spacing_are_found() {
    let picture =
        Bitmap::from_fn(Size::new(2 + 9 * 22, 2 + 7 * 22), |at| match ((at.x + 20) % 22, (at.y + 20) % 22) {
            (..20, ..20) => [(at.x - 2) as u8 / 22 * 25, (at.y - 2) as u8 / 22 * 30, 200, 255],
            _ => [0; 4],
        });
    assert_eq!(grid_of(&picture), (Size::square(20), 2, 2));
}

#[test]
fn a_sheet_of_a_few_plain_tiles_is_not_cut_finer() {
    for (side, columns, rows) in [(32, 3, 1), (32, 2, 2), (16, 4, 2), (8, 8, 2), (48, 4, 1)] {
        let picture = Bitmap::from_fn(Size::new(side * columns, side * rows), |at| {
            [at.x as u8, at.y as u8, ((at.x / side as i32 + at.y / side as i32) % 2 * 128) as u8, 255]
        });
        assert_eq!(grid_of(&picture), (Size::square(side), 0, 0), "{columns}×{rows} tiles");
    }
}

#[test]
fn a_tile_size_in_the_name_counts_unless_the_seams_are_clearly_elsewhere() {
    let tile = |name: &str, picture: &Bitmap| {
        opened(vec![InputFile::new(name, encode_png(picture))]).document.tilesets[0].tile_size
    };
    let slope = Bitmap::from_fn(Size::new(240, 160), |at| [at.x as u8, at.y as u8, 0, 255]);
    for (name, width, height) in
        [("sky_40x40.png", 40, 40), ("0x72 box-20PX.png", 20, 20), ("8x8/sky 24×40.png", 24, 40)]
    {
        assert_eq!(tile(name, &slope), Size::new(width, height), "{name}");
    }
    assert_eq!(tile("sky_240x160.png", &slope), tile("sky.png", &slope));
    let board = Bitmap::from_fn(Size::square(256), |at| {
        [at.x as u8, at.y as u8, ((at.x / 32 + at.y / 32) % 2 * 128) as u8, 255]
    });
    assert_eq!(tile("board_8x8.png", &board), Size::square(32));
}

#[test]
fn noise_gets_no_gaps_and_loses_no_edge() {
    for (seed, (width, height)) in (0..24).zip([(96, 64), (64, 32), (100, 70)].into_iter().cycle()) {
        let mut random = fastrand::Rng::with_seed(seed);
        let noise =
            Bitmap::from_fn(Size::new(width, height), |_| [random.u8(..), random.u8(..), random.u8(..), 255]);
        let (tile, margin, spacing) = grid_of(&noise);
        assert_eq!(
            [margin, spacing, width % tile.width, height % tile.height],
            [0; 4],
            "seed {seed}: {tile}"
        );
    }
}

#[test]
fn a_wide_gap_is_found_where_it_is_plain() {
    let picture = Bitmap::from_fn(Size::new(6 * 42 - 10, 5 * 42 - 10), |at| match (at.x % 42, at.y % 42) {
        (..32, ..32) => [at.x as u8, at.y as u8, 200, 255],
        _ => [0; 4],
    });
    assert_eq!(grid_of(&picture), (Size::square(32), 0, 10));
}

/// Tiles of 16 px, each in shades of a colour of its own, whose edges are repeated `margin` times.
fn extruded(margin: i32) -> Bitmap {
    let step = 16 + 2 * margin;
    Bitmap::from_fn(Size::new(8 * step as u32, 6 * step as u32), |at| {
        let [x, y] = [at.x, at.y].map(|at| at / step * 16 + (at % step - margin).clamp(0, 15));
        let shade = fastrand::Rng::with_seed((x * 1000 + y) as u64).u8(..60);
        [(x / 16 * 25) as u8 + shade, (y / 16 * 30) as u8 + shade, shade, 255]
    })
}

#[test]
fn an_extruded_sheet_is_found_though_it_was_retouched() {
    for margin in [1, 2, 4, 8] {
        let mut picture = extruded(margin as i32);
        picture.set(Point::new(16 + 3 * margin as i32, 5), [255; 4]);
        assert_eq!(grid_of(&picture), (Size::square(16), margin, 2 * margin));
    }
}

#[test]
fn enlarged_art_is_not_taken_for_extruded() {
    let small = extruded(0);
    for times in [2, 3] {
        let size = Size::new(small.size().width * times, small.size().height * times);
        let picture =
            Bitmap::from_fn(size, |at| small.get(Point::new(at.x / times as i32, at.y / times as i32)));
        assert_eq!(grid_of(&picture), (Size::square(16 * times), 0, 0));
    }
}

#[test]
fn figures_that_stand_one_to_a_cell_are_not_cut() {
    for (width, height) in [(32, 64), (50, 80), (72, 72), (96, 60)] {
        let picture = Bitmap::from_fn(Size::new(4 * width as u32, 4 * height as u32), |at| {
            let (x, y) = (at.x % width - width / 2, at.y % height - height / 2);
            let is_inside = (x * 5 / 2).pow(2) * height.pow(2) + (y * 5 / 2).pow(2) * width.pow(2)
                < (width * height).pow(2);
            if is_inside { [200, (at.x / width * 40) as u8, (at.y / height * 40) as u8, 255] } else { [0; 4] }
        });
        assert_eq!(grid_of(&picture), (Size::new(width as u32, height as u32), 0, 0));
    }
}
