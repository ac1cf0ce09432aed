//! Writes the pictures that were redrawn, replaced or added. A sheet goes back in its own layout.

use super::games::{Entry, Game};
use super::pictures::{self, PictureFiles};
use super::quarters::{Quarters, redrawn_quarters};
use crate::losses::Tally;
use crate::maker::data::{self, Kind};
use crate::maker::numbered::quarters_in_sheet;
use crate::maker::sheet_places::place_in_sheet;
use crate::maker::sources;
use crate::maker::version::{Use, Version};
use crate::paths;
use retile_model::{Bitmap, Figure, Image, ImageId, Picture, Point, Rect};
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};

/// Pastes the redrawn tiles into copies of their sheets.
fn redrawn<'a>(game: &Game<'a>, lost: &mut Tally<'a>) -> BTreeMap<ImageId, Bitmap> {
    let (document, mut sheets) = (game.document, BTreeMap::new());
    let mut paste = |sheet: ImageId, pixels: &Bitmap, at: Point| {
        let bitmap: &mut Bitmap = sheets.entry(sheet).or_insert_with(|| {
            document.image(sheet).and_then(|old| old.read(old.size()?.rect())).unwrap_or_default()
        });
        let needed = bitmap.size().rect().union(Rect::at(at, pixels.size()));
        if needed != bitmap.size().rect() {
            *bitmap = bitmap.crop(needed);
        }
        bitmap.paste(pixels, at);
    };
    for set in game.sets.values().filter(|set| !set.missing) {
        let (mut without_place, mut without_sheet) = (0usize, 0usize);
        let mut has_redrawn_shapes = false;
        for tile in &set.tiles {
            let (sheet, places) = place_in_sheet(set, tile).unzip();
            let places = places.unwrap_or_default();
            // The shapes of an older autotile are cut from one larger picture, until one is redrawn.
            let is_redrawn = |picture: Picture| {
                Some(picture.image) != sheet
                    && document.image(picture.image).and_then(Image::size) == Some(picture.rect.size())
            };
            let has_no_quarters = |frame: usize| quarters_in_sheet(document, set, tile, frame).is_none();
            let redrawn_shapes =
                tile.pictures().enumerate().filter(|&(_, it)| places.is_empty() && is_redrawn(it));
            let redrawn_shapes: Vec<usize> = redrawn_shapes.map(|(frame, _)| frame).collect();
            has_redrawn_shapes |= !redrawn_shapes.is_empty();
            without_place += usize::from(sheet.is_none() || redrawn_shapes.into_iter().any(has_no_quarters));
            // Writing a missing sheet would wipe out all the tiles of it that were not redrawn.
            let is_there = |sheet: &ImageId| document.image(*sheet).is_some_and(|it| !it.is_missing());
            let Some(sheet) = sheet.filter(is_there) else {
                without_sheet +=
                    usize::from(sheet.is_some() && !places.is_empty() && tile.pictures().any(is_redrawn));
                continue;
            };
            for (picture, place) in tile
                .pictures()
                .zip(places)
                .filter(|&(picture, rect)| picture != Picture { image: sheet, rect })
            {
                document.read(picture).into_iter().for_each(|pixels| paste(sheet, &pixels, place.origin()));
            }
        }
        let quarters = if has_redrawn_shapes { redrawn_quarters(document, set) } else { Quarters::default() };
        quarters.changed.iter().for_each(|(sheet, at, pixels)| paste(*sheet, pixels, *at));
        lost.add(
            &set.name,
            without_place,
            "tile",
            "added tiles and frames have no place in the game's sheets",
        );
        lost.add(
            &set.name,
            quarters.lost,
            "tile",
            "the game puts an autotile's shapes together from shared quarters, so a quarter that was not redrawn alike in all of them keeps its old art",
        );
        lost.add(
            &set.name,
            without_sheet,
            "tile",
            "redrawn tiles of a placeholder are left out; open its sheet first",
        );
    }
    sheets
}

/// The pictures that a game names, each with its use. A sheet of VX Ace or later also has its tileset's number and its
/// slot.
fn named(game: &Game) -> BTreeMap<ImageId, (Use, Option<(u32, usize)>)> {
    let mut named = BTreeMap::new();
    for entry in &game.maps {
        named.extend(game.parallax(entry).map(|(id, _)| (id, (Use::Parallax, None))));
        let events = entry.map.objects().flat_map(|object| &object.event);
        for look in events.flat_map(|event| &event.pages).filter_map(|page| page.look) {
            if let Figure::Frame { image, .. } = look.figure {
                named.insert(image, (Use::Character, None));
            }
        }
    }
    for (&number, set) in &game.sets {
        let slots = set.maker.iter().flat_map(|maker| maker.filled());
        named.extend(slots.map(|(slot, id)| (id, (Use::Sheet, Some((number, slot as usize))))));
        for (position, id) in set.sheets.iter().enumerate() {
            named.extend(id.map(|id| (id, (if position == 0 { Use::Sheet } else { Use::Autotile }, None))));
        }
    }
    named
}

fn tileset_records(game: &Game) -> Value {
    game.file(Kind::Tilesets).and_then(|file| data::parse_kept(&file.bytes).ok()).unwrap_or_default()
}

/// XP keeps the panorama with the tileset, so one map cannot have another.
pub(super) fn check_xp_panoramas<'a>(game: &Game<'a>, entries: &[&Entry<'a>], lost: &mut Tally<'a>) {
    let records = tileset_records(game);
    for entry in entries.iter().filter(|entry| entry.settings.is_some() && !records.is_null()) {
        let old = data::text(&records[entry.set.0 as usize], "panoramaName");
        let new = game
            .parallax(entry)
            .map_or("", |(_, image)| pictures::name(game.version, Use::Parallax, image, old));
        lost.add(
            &entry.map.name,
            new != old,
            "map",
            "a map of XP shows the panorama of its tileset, and no other",
        );
    }
}

/// Returns the picture files, each with its path from the game's folder.
pub(super) fn write<'a>(game: &Game<'a>, lost: &mut Tally<'a>) -> Vec<(String, Vec<u8>)> {
    let (document, mut redrawn) = (game.document, redrawn(game, lost));
    let (writer, records) = (PictureFiles::new(game), std::cell::LazyCell::new(|| tileset_records(game)));
    let (mut files, mut taken) = (Vec::new(), BTreeSet::new());
    for (id, (purpose, slot)) in named(game) {
        let Some(image) = document.image(id).filter(|image| !image.path.is_empty()) else { continue };
        let is_new = || {
            let is_added = || !pictures::is_from_art_folder(game.version, purpose, image);
            sources::is_replaced(document, image).unwrap_or_else(is_added)
        };
        let whole = || image.read(image.size().filter(|_| is_new())?.rect());
        let Some(pixels) = redrawn.remove(&id).or_else(whole) else { continue };
        let fixed = slot.filter(|_| game.version == Version::Vx).map(|(_, slot)| vx_name(slot));
        let stated = slot.and_then(|(set, slot)| records[set as usize]["tilesetNames"][slot].as_str());
        // VX has no list of sheets, and knows each by the name of its slot.
        let renamed = fixed.filter(|name| !paths::same_name(name, paths::stem(&image.path)));
        let renamed = renamed.map(|name| Image::missing(&format!("{name}.png")));
        match writer.file((purpose, stated.unwrap_or_default()), renamed.as_ref().unwrap_or(image), &pixels) {
            Ok(file) if taken.insert(paths::key(&file.0)) => files.push(file),
            Ok(_) => lost.add(
                &image.path,
                true,
                "picture",
                "of two pictures with one name, only the first is written",
            ),
            Err(loss) => lost.add(&image.path, true, "picture", loss),
        }
    }
    files
}

fn vx_name(slot: usize) -> String {
    format!("Tile{}", retile_model::maker::Slot::ALL[slot].name())
}
