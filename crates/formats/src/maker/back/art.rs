//! The sheets whose tiles were redrawn, back in their own layout.

use super::games::Game;
use crate::losses::Tally;
use crate::maker::data::Kind;
use crate::maker::sets::slot_of;
use crate::maker::version::{Use, Version};
use crate::maker::{disguised, layout, numbered};
use crate::paths;
use retile_model::{Bitmap, Image, ImageId, Picture, Rgba, Size};
use std::collections::{BTreeMap, HashMap};

/// Each sheet that differs from its file, or that the game does not have yet.
fn changed<'a>(game: &Game<'a>, lost: &mut Tally<'a>) -> BTreeMap<ImageId, Bitmap> {
    let (document, mut sheets) = (game.document, BTreeMap::new());
    for set in game.sets.values().filter(|set| !set.missing) {
        let (details, mut placeless) = (document.details(set.id), 0usize);
        for tile in &set.tiles {
            let number = details.tiles.get(&tile.id).and_then(|it| u16::try_from(it.remainder.number?).ok());
            let (sheet, places) = match (details.numbering.zip(number), &set.maker) {
                (Some((numbering, number)), _) => (
                    details.sheets.get(numbered::sheet_of(numbering, number)).copied().flatten(),
                    numbered::whole_frames(numbering, number),
                ),
                (_, Some(maker)) => (
                    slot_of(tile).and_then(|slot| maker.sheets[slot as usize]),
                    layout::places(tile, tile.size().width),
                ),
                _ => (None, Vec::new()),
            };
            // The shapes of an older autotile are cut from one larger picture, until one is redrawn.
            let is_redrawn = |picture: Picture| {
                Some(picture.image) != sheet
                    && document.image(picture.image).and_then(Image::size) == Some(picture.rect.size())
            };
            placeless +=
                usize::from(sheet.is_none() || (places.is_empty() && tile.pictures().any(is_redrawn)));
            let Some(sheet) = sheet else { continue };
            for (picture, place) in tile
                .pictures()
                .zip(places)
                .filter(|&(picture, rect)| picture != Picture { image: sheet, rect })
            {
                let Some((pixels, old)) = document.read(picture).zip(document.image(sheet)) else { continue };
                let bitmap: &mut Bitmap = sheets.entry(sheet).or_insert_with(|| {
                    old.size().and_then(|size| old.read(size.rect())).unwrap_or(Bitmap::new(Size::square(1)))
                });
                if bitmap.size().rect().union(place) != bitmap.size().rect() {
                    *bitmap = bitmap.crop(bitmap.size().rect().union(place));
                }
                bitmap.paste(&pixels, place.origin());
            }
        }
        lost.add(&set.name, placeless, "tile", "added tiles, and single shapes of autotiles that were redrawn, have no place in the game's sheets");
        for (_, id) in set.maker.iter().flat_map(|maker| maker.filled()) {
            let added = document
                .image(id)
                .filter(|image| paths::folder(&image.path).is_empty() && !game.folder.is_empty());
            if let Some(bitmap) = added.and_then(|image| image.read(image.size()?.rect())) {
                sheets.entry(id).or_insert(bitmap);
            }
        }
    }
    sheets
}

/// RPG Maker 2000 reads only pictures of 256 colours, of which the first is transparent.
fn indexed(bitmap: &Bitmap) -> Option<Vec<u8>> {
    let (mut palette, mut known) = (vec![255, 0, 255], HashMap::new());
    let mut index = |&[red, green, blue, alpha]: &Rgba| match alpha {
        ..128 => Some(0),
        _ => *known.entry([red, green, blue]).or_insert_with(|| {
            palette.extend([red, green, blue]);
            u8::try_from(palette.len() / 3 - 1).ok()
        }),
    };
    let indices: Vec<u8> = bitmap.pixels().iter().map(&mut index).collect::<Option<_>>()?;
    palette.resize(3 * 256, 0);
    disguised::indexed_png(bitmap.size(), &palette, &indices, false)
}

/// The files, each with its path from the game's folder.
pub(super) fn write<'a>(game: &Game<'a>, lost: &mut Tally<'a>) -> Vec<(String, Vec<u8>)> {
    let key = game
        .files
        .iter()
        .find(|file| Kind::of(file) == Some(Kind::System))
        .and_then(|file| disguised::stated_key(&file.bytes));
    let sheets = changed(game, lost);
    let file = |(id, bitmap): (ImageId, Bitmap)| {
        let source = &game.document.image(id)?.path;
        let (mut extension, png) =
            (paths::extension(source), || retile_render::png_bytes(&bitmap, &mut |_| {}).ok());
        let is_scrambled = ["rpgmvp", "png_"].contains(&&*extension);
        let bytes = match key.filter(|_| is_scrambled) {
            Some(key) => disguised::scrambled(&png()?, key),
            None => {
                lost.add(
                    source,
                    is_scrambled,
                    "sheet",
                    "the game's key is unknown, so its sheets are written as plain PNG",
                );
                extension = "png".to_owned();
                let bytes = if game.version == Version::TwoThousand { indexed(&bitmap) } else { png() };
                lost.add(
                    source,
                    bytes.is_none(),
                    "sheet",
                    "a chipset of more than 255 colours cannot be written",
                );
                bytes?
            }
        };
        Some((
            format!(
                "{}/{}.{extension}",
                game.version.folder(Use::Sheet),
                paths::safe_name(paths::stem(source))
            ),
            bytes,
        ))
    };
    sheets.into_iter().filter_map(file).collect()
}
