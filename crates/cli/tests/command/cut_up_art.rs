//! `--columns guess` and `--as-map`.

use super::*;

/// Six by five cells of three patterned tiles of 16 px.
fn town() -> Bitmap {
    Bitmap::from_fn(Size::new(96, 80), |at| {
        let (kind, x, y) = ((at.x / 16 * (at.y / 16 + 1) + at.y / 32) % 3, at.x % 16, at.y % 16);
        [(x * x * 7 + y * 31 + kind * 90) as u8, (y * y * 11 + x * kind * 17) as u8, (x * y * 5) as u8, 255]
    })
}

#[test]
fn a_picture_is_read_as_a_map_and_never_replaced() {
    let folder = Folder::new();
    folder.put_png("town.png", &town().resized(Size::new(192, 160)));
    let ran = folder.run("render town.png --as-map -o out.png");
    assert!(
        ran.errors.contains("--enlargement 2 --tile-size 16x16 --grid-offset 0,0; 3 new tiles"),
        "{}",
        ran.errors
    );
    assert_eq!(folder.png("out.png"), town());
    folder.run("render town.png --as-map --enlargement 1 --tile-size 64 --grid-offset 0,32 -o out.png");
    assert_eq!(folder.png("out.png").size(), Size::square(192));
    let before = folder.read("town.png");
    assert_ne!(folder.run_on("render town.png --as-map -o town.png", &[]).status, 0);
    assert_eq!(folder.read("town.png"), before);
    folder.assert_fails("info town.png --match-flips", 2, "--as-map");
}

#[test]
fn a_photograph_is_no_map() {
    let folder = Folder::new();
    folder.put_png("photo.png", &Bitmap::from_fn(Size::new(250, 200), |at| [at.x as u8, at.y as u8, 9, 255]));
    folder.assert_fails("render photo.png --as-map -o out.png", 1, "photo.png: no tiles repeat");
}

#[test]
fn a_toolkit_set_gets_its_width_from_a_guess_or_a_number() {
    let folder = Folder::new();
    let wave = |along: i32, length: f32| (128.0 + 100.0 * (along as f32 / length).sin()) as u8;
    let picture = Bitmap::from_fn(Size::new(256, 160), |at| {
        [wave(at.x + at.y, 19.0), wave(at.x - at.y, 29.0), wave(at.y, 37.0), 255]
    });
    folder.put_png("hills.png", &picture);
    folder.run("convert hills.png --slot none --tile-size 32 --to rpg-toolkit -o old");
    folder.run("sheet old/hills.tst -o usual.png");
    assert_eq!(folder.png("usual.png").size().width, 18 * 32);
    assert!(folder.run("sheet old/hills.tst --columns guess -o out.png").errors.contains("8 tiles wide"));
    assert_eq!(folder.png("out.png"), picture);
    folder.run("convert old/hills.tst --to tiled --columns 8 -o tiled");
    assert_eq!(folder.png("tiled/hills.png"), picture);
}
