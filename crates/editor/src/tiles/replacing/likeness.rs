//! Finds what a dropped picture is a version of: by its path, and then by its pixels.

use super::layout::{EarlierArt, SheetLayout};
use super::target::Target;
use super::visible::visible;
use crate::tiles::download::Download;
use retile_formats::DroppedPicture;
use retile_model::{Bitmap, Document, ImageId, OrderBy, Picture, Pixels, Rect, Tileset, pace};
use retile_render::Raster;
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// About so many pixels are compared between two pauses.
const STRIP_PIXELS: u32 = 1 << 16;

struct Candidate {
    target: Target,
    /// How many names at the end of its path the picture shares.
    shared: usize,
    /// Whether its layout is only inferred from the picture's size.
    is_guess: bool,
}

/// The likeliest first.
pub(super) async fn ranked(
    document: &Document,
    picture: &DroppedPicture,
    downloads: &[Download],
) -> Vec<Target> {
    let candidates = candidates(document, picture, downloads).await;
    let (is_alone, mut scored) = (candidates.len() == 1, Vec::new());
    for Candidate { target, shared, is_guess } in candidates {
        let distance = if is_alone { 0 } else { distance(document, &target, picture).await };
        scored.push((Reverse(shared), distance * (1 + u64::from(is_guess)), is_guess, target));
    }
    scored.order_by(|&(shared, distance, ..)| (shared, distance));
    let mut targets: Vec<Target> = Vec::new();
    for (.., is_guess, target) in scored {
        // A guessed layout is worth offering only where it explains the picture best.
        if (!is_guess || targets.is_empty()) && !targets.iter().any(|better| better.is_same_as(&target)) {
            targets.push(target);
        }
    }
    targets
}

/// Where two targets fit equally well, the earlier one wins.
async fn candidates(document: &Document, picture: &DroppedPicture, downloads: &[Download]) -> Vec<Candidate> {
    let mut images: BTreeMap<ImageId, usize> = BTreeMap::new();
    for (&id, image) in document.images.iter().filter(|(_, it)| matches!(it.pixels, Pixels::Decoded { .. })) {
        let shared = picture.shared_names(&image.path);
        if shared > 0 && (picture.is_image_file() || image.size() == picture.image.size()) {
            images.insert(id, shared);
        }
    }
    let (mut named, mut others) = (Vec::new(), Vec::new());
    for set in document.tilesets.iter().filter(|set| !set.missing && !set.tiles.is_empty()) {
        let source = set.source_cut().map(|cut| cut.image);
        let is_named = picture.is_named_after(set);
        let Some(shared) = source.and_then(|id| images.get(&id).copied()).or(is_named.then_some(1)) else {
            continue;
        };
        let (layouts, is_an_image) = layouts(document, set, picture, downloads).await;
        let shown = set.tiles[0].picture(0).map(|first| first.image).filter(|_| is_an_image);
        for image in source.into_iter().chain(shown) {
            if document.image(image).is_some_and(|image| matches!(image.pixels, Pixels::Decoded { .. })) {
                images.entry(image).or_insert(shared);
            }
        }
        for (layout, is_guess) in layouts {
            let list = if is_named && layout.order.is_none() { &mut named } else { &mut others };
            list.push(Candidate { target: Target::Sheet(layout), shared, is_guess });
        }
    }
    let image = |(id, shared)| Candidate { target: Target::Image(id), shared, is_guess: false };
    named.into_iter().chain(images.into_iter().map(image)).chain(others).collect()
}

/// The ways in which a tileset may have been downloaded, each with whether it is a guess. One that is just the
/// tileset's image is left out, and the flag tells of it.
async fn layouts(
    document: &Document,
    set: &Tileset,
    picture: &DroppedPicture,
    downloads: &[Download],
) -> (Vec<(SheetLayout, bool)>, bool) {
    let usual = Download::new(document, set, None);
    let has_same_key = |first: Picture| Target::Image(first.image).key(document) == set.key;
    let is_an_image = usual.is_an_image(document) && set.tiles[0].picture(0).is_some_and(has_same_key);
    let is_the_image = |download: &Download| is_an_image && download.has_layout_of(&usual);
    let known = downloads.iter().filter(|download| download.set == set.id && !is_the_image(download));
    let mut layouts: Vec<_> =
        known.map(|download| (SheetLayout::new(download.clone(), EarlierArt::Downloaded), false)).collect();
    let size = picture.bitmap().size();
    let fits = |download: &Download| download.sheet(document).size().width == size.width;
    let guesses = if fits(&usual) { Vec::new() } else { usual.refitted(document, size) };
    let is_known = is_an_image || downloads.contains(&usual);
    for (download, is_guess) in
        [(usual.clone(), false)].into_iter().chain(guesses.into_iter().map(|it| (it, true)))
    {
        let layout = SheetLayout::new(download, EarlierArt::Original);
        // A new version of the original file is meant as it is, even where its tiles have changed places.
        if picture.is_named_after(set) {
            layouts.extend(layout.reordered(document, picture).await.map(|other| (other, is_guess)));
        }
        layouts.extend((is_guess || !is_known).then_some((layout, is_guess)));
    }
    (layouts, is_an_image)
}

/// Counts the pixels that differ, and the edges that only one of the pictures has. A change of colours keeps the edges.
async fn distance(document: &Document, target: &Target, picture: &DroppedPicture) -> u64 {
    let then = match target {
        Target::Sheet(layout) => layout.download.art(),
        Target::Image(_) => document,
    };
    let (old, new, key) = (target.picture(then), picture.bitmap(), target.key(document));
    let mut size = old.size().max(new.size());
    if picture.sound != new.size() {
        size.height = picture.sound.height;
    }
    let (mut painter, mut distance) = (old.painter(), 0);
    let rows = (STRIP_PIXELS / size.width.max(1)).max(1).next_multiple_of(old.row_step().max(1));
    for y in (0..size.height).step_by(rows as usize) {
        let strip = Rect::new(0, y as i32, size.width, rows.min(size.height - y));
        let before = strip.intersection(old.size().rect()).map_or_else(Bitmap::default, &mut painter);
        let (before, after) = (before.crop(strip.size().rect()), new.crop(strip));
        let mut last = [[0; 4]; 2];
        for (&before, &after) in before.pixels().iter().zip(after.pixels()) {
            let pair = [visible(before, key), visible(after, key)];
            distance +=
                u64::from(pair[0] != pair[1]) + u64::from((pair[0] == last[0]) != (pair[1] == last[1]));
            last = pair;
        }
        pace::pause(y as usize, size.height as usize).await;
    }
    distance
}
