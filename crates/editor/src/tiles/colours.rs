//! The colours of a tileset, judged from a sample so that the largest costs no more than a small one.

use retile_model::toolkit::Detail;
use retile_model::{Bitmap, Document, OrderBy, Rgb, Rgba, TRANSPARENT, Tileset};
use std::collections::{BTreeMap, BTreeSet};

const SAMPLE_PIXELS: u64 = 1 << 18;
/// Colours that artists choose for a background because no drawing needs them.
const USUAL_KEYS: [[u8; 3]; 5] = [[255, 0, 255], [0, 255, 0], [0, 255, 255], [0, 128, 128], [0, 0, 255]];

/// The pictures of tiles spread evenly over the set.
fn sample<'a>(project: &'a Document, set: &'a Tileset) -> impl Iterator<Item = Bitmap> + 'a {
    let wanted = (SAMPLE_PIXELS / set.tile_size.area().max(1)).clamp(1, 1024) as usize;
    let tiles = set.tiles.iter().step_by(set.tiles.len().div_ceil(wanted).max(1));
    tiles.filter_map(|tile| project.read(tile.picture(0)?))
}

/// The colours that an indexed set must keep to.
pub fn palette(set: &Tileset) -> Option<Vec<Rgba>> {
    set.origin.detail.and_then(Detail::palette)
}

/// The nearest colour that a set can hold.
pub(super) fn allowed(set: &Tileset, colour: Rgba) -> Rgba {
    let distance =
        |other: &Rgba| (0..3).map(|at| u32::from(other[at].abs_diff(colour[at])).pow(2)).sum::<u32>();
    match palette(set) {
        Some(palette) if colour[3] >= 128 => palette.into_iter().min_by_key(distance).unwrap_or(colour),
        None if colour[3] > 0 => colour,
        _ => TRANSPARENT,
    }
}

/// The colours to paint with: each one of an indexed set's palette, else up to `most` of the set's, commonest first.
pub fn colours(project: &Document, set: &Tileset, most: usize) -> Vec<Rgba> {
    let mut seen = BTreeSet::new();
    let once_each = |all: Vec<Rgba>| all.into_iter().filter(|&colour| seen.insert(colour)).collect();
    palette(set).map(once_each).unwrap_or_else(|| {
        let mut counts: BTreeMap<Rgba, usize> = BTreeMap::new();
        for bitmap in sample(project, set) {
            for run in bitmap.pixels().chunk_by(Rgba::eq).filter(|run| run[0][3] > 0) {
                *counts.entry(run[0]).or_default() += run.len();
            }
        }
        let mut counted = Vec::from_iter(counts);
        counted.order_by(|&(_, count)| std::cmp::Reverse(count));
        counted.into_iter().take(most).map(|(colour, _)| colour).collect()
    })
}

/// The colour that looks like a background: it surrounds drawings, so it fills corners of tiles that have
/// something else in them. `None` where no colour stands out so, or it is the key already.
pub fn suggest_key(project: &Document, set: &Tileset) -> Option<Rgb> {
    let mut votes: BTreeMap<Rgba, usize> = BTreeMap::new();
    let mut drawings = 0;
    for bitmap in sample(project, set) {
        let (pixels, width) = (bitmap.pixels(), bitmap.size().width as usize);
        if pixels.iter().all(|pixel| *pixel == pixels[0]) {
            continue;
        }
        drawings += 1;
        let corners = [0, width - 1, pixels.len() - width, pixels.len() - 1].map(|at| pixels[at]);
        let count = |among: &[Rgba], colour: Rgba| among.iter().filter(|&&other| other == colour).count();
        let surrounds =
            |&colour: &Rgba| count(&corners, colour) >= 2 && count(pixels, colour) * 8 >= pixels.len();
        if let Some(colour) = corners.into_iter().find(surrounds) {
            *votes.entry(if colour[3] == 0 { TRANSPARENT } else { colour }).or_default() += 1;
        }
    }
    let usual = |colour: Rgba| colour[3] == 255 && USUAL_KEYS.contains(&Rgb::of(colour).0);
    let (colour, count) = votes.into_iter().max_by_key(|&(colour, count)| (usual(colour), count))?;
    let stands_out = usual(colour) || (colour[3] == 255 && count * 5 >= drawings);
    Some(Rgb::of(colour)).filter(|&key| stands_out && set.key != Some(key))
}

/// The colour that the pencil starts with: the set's commonest that can be seen.
pub fn starting_colour(project: &Document, set: &Tileset) -> Rgba {
    let mut usual = colours(project, set, 3).into_iter().chain([Rgb::BLACK.opaque(), Rgb::WHITE.opaque()]);
    usual.find(|&colour| colour[3] > 0 && Some(Rgb::of(colour)) != set.key).unwrap_or_default()
}
