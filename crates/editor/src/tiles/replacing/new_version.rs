//! Gives an image the pixels of a newer version of its file.

use super::growth::Growth;
use super::visible::{shared_percent, visible};
use crate::Refusal;
use crate::tiles::redraw::{Redrawn, redraw};
use retile_formats::maker::SheetChange;
use retile_formats::{DroppedPicture, maker};
use retile_model::{
    Bitmap, Cut, Document, Image, ImageId, Picture, Pixels, Rect, Rgb, Size, Tile, TileId, Tileset, pace,
};
use retile_render::png_bytes;
use std::collections::HashSet;

/// `sets` are the tilesets that use the image. Returns how many of their tiles the picture does not reach.
pub(super) async fn take(
    document: &mut Document,
    id: ImageId,
    sets: &[Tileset],
    key: Option<Rgb>,
    dropped: &DroppedPicture,
) -> Result<usize, Refusal> {
    let image = document.images.get(&id).cloned().ok_or("that image is no longer in the project")?;
    let Pixels::Decoded { bitmap: old, .. } = &image.pixels else {
        return Err("that image is a placeholder".into());
    };
    let new = dropped.bitmap();
    let is_reached = |rect: Rect| {
        rect.intersection(old.size().rect())
            .is_none_or(|it| dropped.sound.rect().intersection(it) == Some(it))
    };
    let unreached = |tile: &Tile| -> Vec<Rect> {
        tile.pictures().filter(|it| it.image == id && !is_reached(it.rect)).map(|it| it.rect).collect()
    };
    let kept: Vec<_> =
        sets.iter().flat_map(|set| &set.tiles).map(unreached).filter(|it| !it.is_empty()).collect();

    let may_shrink = sets.is_empty() && dropped.sound == new.size();
    let mut merged = old.crop(if may_shrink { new.size() } else { old.size().max(dropped.sound) }.rect());
    for y in 0..dropped.sound.height {
        let pixels = merged.row_mut(y).iter_mut().zip(new.row(y));
        pixels
            .filter(|(old, new)| visible(**old, key) != visible(**new, key))
            .for_each(|(old, new)| *old = *new);
        if y % 64 == 63 {
            pace::pause(y as usize, dropped.sound.height as usize).await;
        }
    }
    kept.iter().flatten().for_each(|&rect| merged.paste(&old.crop(rect), rect.origin()));
    if merged == *old {
        return Ok(kept.len());
    }

    let mut restored = Vec::new();
    for set in sets {
        let has_changed = |rect: Rect| is_reached(rect) && merged.crop(rect) != old.crop(rect);
        for (tile, frame, rect) in redrawn_tiles(document, set, (id, old), &has_changed).await {
            restored.push(Redrawn { tile, frame, picture: Picture { image: id, rect } });
        }
    }
    let is_the_file = merged.size() == new.size()
        && matches!(dropped.image.pixels, Pixels::Decoded { file: Some(_), .. })
        && merged.pixels().iter().zip(new.pixels()).all(|(&a, &b)| visible(a, None) == visible(b, None));
    // An image keeps a file, since one without counts as cut short.
    let pixels = match is_the_file {
        true => dropped.image.pixels.clone(),
        false => {
            let file = png_bytes(&merged, &mut |_| {}).map_err(Refusal::of)?;
            Pixels::Decoded { bitmap: merged.clone(), file: Some(file.into()) }
        }
    };
    document.set_image(id, Image { path: image.path.clone(), pixels });
    maker::reassemble(document, id);
    redraw(document, &restored)?;
    sets.iter().try_for_each(|set| grow(document, set, id, old.size(), &merged))?;
    Ok(kept.len())
}

fn grow(
    document: &mut Document,
    set: &Tileset,
    image: ImageId,
    old: Size,
    new: &Bitmap,
) -> Result<(), Refusal> {
    let Some(cut) = set.source_cut().filter(|cut| cut.image == image) else { return Ok(()) };
    let [old, grid] = [old, new.size()].map(|size| cut.grid(size, set.tile_size));
    if grid == old {
        return Ok(());
    } else if set.cut.is_some() {
        let cut = SheetChange::Cut { tile: set.tile_size, margin: cut.margin, spacing: cut.spacing };
        return pace::finish(cut.make(document, set.id)).map(drop).map_err(Refusal::of);
    }
    let rect = &|place| cut.rect(place, set.tile_size);
    let growth = Growth { set: set.id, old: (old, old.area() as usize), new: grid, picture: new, rect };
    growth.add_tiles(document, |_, rect| Picture { image, rect })
}

/// The frames that were redrawn here and whose place in the image has changed, with that place.
async fn redrawn_tiles(
    document: &Document,
    set: &Tileset,
    (id, old): (ImageId, &Bitmap),
    has_changed: &dyn Fn(Rect) -> bool,
) -> Vec<(TileId, usize, Rect)> {
    if let Some(cut) = set.former_cut.filter(|cut| cut.image == id && set.cut.is_none()) {
        return places_in_grid(document, set, cut, old, has_changed).await;
    }
    let mut found = Vec::new();
    for tile in set.tiles.iter().filter(|tile| tile.pictures().any(|picture| picture.image != id)) {
        let Some((_, places)) = maker::place_in_sheet(set, tile).filter(|(sheet, _)| *sheet == id) else {
            continue;
        };
        for (frame, (picture, rect)) in tile.pictures().zip(places).enumerate() {
            found.extend((picture.image != id && has_changed(rect)).then_some((tile.id, frame, rect)));
        }
    }
    found
}

/// A redrawn tile does not remember its place. That is its position if no tile has moved, else the vacant place that
/// it resembles.
async fn places_in_grid(
    document: &Document,
    set: &Tileset,
    cut: Cut,
    old: &Bitmap,
    has_changed: &dyn Fn(Rect) -> bool,
) -> Vec<(TileId, usize, Rect)> {
    let places: Vec<Rect> =
        cut.grid(old.size(), set.tile_size).rect().points().map(|at| cut.rect(at, set.tile_size)).collect();
    let stills = || set.tiles.iter().enumerate().filter(|(_, tile)| tile.frames().is_empty());
    let stills = || stills().filter_map(|(position, tile)| Some((position, tile.id, tile.picture(0)?)));
    let in_image = || stills().filter(|(.., picture)| picture.image == cut.image);
    let is_in_order = in_image().next().is_some()
        && in_image().all(|(position, _, picture)| places.get(position) == Some(&picture.rect));
    let taken: HashSet<Rect> = in_image().map(|(.., picture)| picture.rect).collect();
    let is_redrawn = |picture: Picture| document.image(picture.image).is_some_and(|it| it.path.is_empty());
    let mut redrawn: Vec<_> = stills()
        .filter(|&(.., picture)| is_redrawn(picture) && picture.rect.size() == set.tile_size)
        .filter_map(|(position, tile, picture)| Some((position, tile, document.read(picture)?)))
        .collect();
    let mut found = Vec::new();
    for (position, &rect) in places.iter().enumerate().filter(|(_, rect)| !taken.contains(*rect)) {
        if !has_changed(rect) {
            continue;
        }
        let original = old.crop(rect);
        let best = if is_in_order {
            redrawn.iter().position(|(own, ..)| *own == position)
        } else {
            let shares = redrawn.iter().map(|(.., pixels)| shared_percent(pixels, &original, set.key));
            shares.zip(0..).max().filter(|(share, _)| *share >= 50).map(|(_, index)| index)
        };
        found.extend(best.map(|index| (redrawn.remove(index).1, 0, rect)));
        pace::pause(position, places.len()).await;
    }
    found
}
