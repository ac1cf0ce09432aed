//! Tells from a picture how characters lie on it.

use crate::paths;
use retile_model::{Bitmap, Point, Rgba, SheetLayout, Size};

const CHARSET: Size = Size::new(288, 256);
/// The sizes of the stock sheets of each version.
const USUAL_SIZES: [(u32, u32); 7] =
    [(576, 384), (384, 256), (288, 256), (144, 192), (96, 128), (128, 192), (128, 128)];
/// The least [`likeness`] of a picture that is taken for characters unasked.
const LEAST_LIKENESS: f32 = 0.45;
/// A large picture is sampled at about this many places across and down.
const SAMPLES: u32 = 200;

/// Whether a pixel is a part of a figure. An opaque sheet has its first pixel's colour around the figures.
fn is_drawn(sheet: &Bitmap, pixel: Rgba) -> bool {
    pixel[3] > 0 && pixel != sheet.get(Point::default())
}

/// The share of the figures' pixels that the frame before also has. Figures bob by a pixel as they walk.
fn likeness(sheet: &Bitmap, layout: &SheetLayout) -> f32 {
    let (Size { width, height }, columns) = (sheet.size(), layout.frames().width);
    let (side, steps) = ((width / columns).max(1), if *layout == SheetLayout::Xp { 4 } else { 3 });
    let (mut drawn, mut alike) = (0u32, 0u32);
    for y in (0..height).step_by(1 + (height / SAMPLES) as usize) {
        for x in
            (0..width).step_by(1 + (width / SAMPLES) as usize).filter(|x| !(x / side).is_multiple_of(steps))
        {
            let at = Point::new(x as i32, y as i32);
            let pixel = sheet.get(at);
            if is_drawn(sheet, pixel) {
                drawn += 1;
                alike += u32::from((-1..=1).any(|bob| sheet.get(at.offset(-(side as i32), bob)) == pixel));
            }
        }
    }
    alike as f32 / drawn.max(1) as f32
}

/// The layout that fits a picture best, by its file's name, its size, and how alike its frames then are.
pub fn guess_layout(path: &str, sheet: &Bitmap) -> SheetLayout {
    if signs(path).contains('$') && folder(path) != "charset" {
        return SheetLayout::Single;
    } else if sheet.size() == CHARSET || folder(path) == "charset" {
        return SheetLayout::Maker2000;
    }
    let rated =
        [SheetLayout::Single, SheetLayout::Xp, SheetLayout::Eight].map(|it| (likeness(sheet, &it), it));
    rated.into_iter().max_by(|one, other| one.0.total_cmp(&other.0)).map_or(SheetLayout::Eight, |best| best.1)
}

/// The layout of a picture that is plainly a sheet of characters.
pub(super) fn recognise(path: &str, sheet: &Bitmap) -> Option<SheetLayout> {
    // Nothing is decoded only to look for characters.
    if sheet.is_deferred() {
        return None;
    }
    let is_named = !signs(path).is_empty() || ["characters", "charset"].contains(&&*folder(path));
    let Size { width, height } = sheet.size();
    let layout = (is_named || USUAL_SIZES.contains(&(width, height))).then(|| guess_layout(path, sheet))?;
    let frames = layout.frames();
    let frame = Size::new(width / frames.width, height / frames.height);
    // Tiles fill their cells to the corners, and figures do not.
    let has_clear_corners =
        || frames.rect().points().all(|at| !is_drawn(sheet, sheet.get(frame.cell(at).origin())));
    let divides = frame.area() * frames.area() == sheet.size().area();
    let looks_so = || has_clear_corners() && likeness(sheet, &layout) >= LEAST_LIKENESS;
    (divides && (is_named || looks_so())).then_some(layout)
}

/// The marks before a sheet's name: `$` for one character, and `!` for an object that stands on the grid.
pub(super) fn signs(path: &str) -> &str {
    let name = paths::file_name(path);
    &name[..name.len() - name.trim_start_matches(['!', '$']).len()]
}

fn folder(path: &str) -> String {
    paths::file_name(paths::folder(path)).to_lowercase()
}
