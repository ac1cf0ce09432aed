//! Lists the characters of RPG Maker's sheets in a project.

use super::guess::{recognise, signs};
use crate::reading::Reading;
use retile_model::{
    Bitmap, Character, CharacterId, Document, Image, ImageId, OrderBy, Point, Rgb, SheetLayout, SourceFormat,
    Tileset,
};
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

/// Lists the characters of the sheets that came without a game, and those that a game shows but has not listed yet.
pub(super) fn read(reading: &mut Reading) {
    let document = &mut reading.document;
    let is_new = |image: &ImageId| image.0 >= reading.first_id || reading.filled_in.contains(image);
    let on_maps = document
        .maps
        .iter()
        .flat_map(|map| map.objects().flat_map(|it| it.looks()).map(|it| (it, map.format)));
    let of_actors = document
        .stories
        .iter()
        .flat_map(|story| story.actors.values().filter_map(|it| Some((it.look?, story.format))));
    let mut unlisted = BTreeMap::new();
    for (look, format) in
        on_maps.chain(of_actors).filter(|(look, _)| look.figure.image().is_some_and(|it| is_new(&it)))
    {
        if let Some(Cow::Owned(character)) = document.character_of(look) {
            unlisted.insert(character.id, (character, format));
        }
    }
    for (id, (Character { path, layout, .. }, format)) in unlisted {
        list_game_sheet(document, id.image, &path, format);
        // Of a sheet that is still in its file, only the figures that the game shows are known not to be blank.
        if document.image(id.image).and_then(Image::bitmap).is_some_and(Bitmap::is_deferred) {
            let layout = if format == SourceFormat::Maker2000 { SheetLayout::Maker2000 } else { layout };
            Arc::make_mut(&mut document.characters)
                .insert(id, Character::on_sheet(id, &path, format, layout));
        }
    }
    let is_fresh = |set: &&Arc<Tileset>| set.id.0 >= reading.first_id && set.format == SourceFormat::Image;
    for set in Vec::from_iter(document.tilesets.iter().filter(is_fresh).cloned()) {
        if let Some(layout) = picture_of(document, &set).and_then(|(_, sheet)| recognise(&set.path, sheet)) {
            list_picture(document, &set, &layout);
        }
    }
}

/// The picture that a tileset is cut from.
pub fn picture_of<'a>(document: &'a Document, set: &Tileset) -> Option<(ImageId, &'a Bitmap)> {
    let image = set.cut.or(set.former_cut)?.image;
    Some((image, document.image(image)?.bitmap()?))
}

/// Makes characters of the picture that a tileset is cut from, in place of any that were made from it before.
pub fn list_picture(document: &mut Document, set: &Tileset, layout: &SheetLayout) -> Vec<CharacterId> {
    let Some((mut image, sheet)) = picture_of(document, set) else { return Vec::new() };
    let corner = sheet.get(Point::default());
    // The older programs' sheets are opaque, and have one colour around their figures.
    let is_opaque = || sheet.pixels().iter().all(|pixel| pixel[3] == u8::MAX);
    if let Some(key) = set.key.or_else(|| is_opaque().then(|| Rgb::of(corner))) {
        let mut keyed = sheet.clone();
        keyed.apply_key(key);
        image = document.add_image(Image::new(keyed));
    }
    let is_replaced = |it: &Character| {
        it.id.image == image || (it.path == set.path && it.format == SourceFormat::MakerSheet)
    };
    Arc::make_mut(&mut document.characters).retain(|_, it| !is_replaced(it));
    list(document, image, &set.path, SourceFormat::MakerSheet, layout)
}

/// Lists the characters of a sheet that a game names. It goes by the pixels that are at hand from opening the sheet's
/// file, and never decodes one.
pub(crate) fn list_game_sheet(document: &mut Document, image: ImageId, name: &str, format: SourceFormat) {
    let layout = match format {
        SourceFormat::Maker2000 => SheetLayout::Maker2000,
        SourceFormat::MakerXp => SheetLayout::Xp,
        _ if signs(name).contains('$') => SheetLayout::Single,
        _ => SheetLayout::Eight,
    };
    let decoded = document.image(image).filter(|it| it.bitmap().is_some_and(|it| !it.is_deferred()));
    let Some(path) = decoded.map(|it| it.path.clone()) else { return };
    let own = CharacterId { image, slot: 0 }..=CharacterId { image, slot: u8::MAX };
    if document.characters.range(own).next().is_none() {
        list(document, image, &path, format, &layout);
    }
}

/// Lists a character for each place on a sheet that has a figure.
fn list(
    document: &mut Document,
    image: ImageId,
    path: &str,
    format: SourceFormat,
    layout: &SheetLayout,
) -> Vec<CharacterId> {
    let Some(sheet) = document.image(image).and_then(Image::bitmap) else { return Vec::new() };
    let shows_something = |frame: &Point| {
        let picture = document.frame_picture(image, layout.frames(), *frame);
        let Some(area) = picture.and_then(|it| it.rect.intersection(sheet.size().rect())) else {
            return false;
        };
        let row = |y: i32| &sheet.row(y as u32)[area.x as usize..area.right() as usize];
        (area.y..area.bottom()).any(|y| row(y).iter().any(|pixel| pixel[3] > 0))
    };
    let has_figure = |it: &Character| {
        let mut frames = Vec::from_iter(it.motions().into_iter().flat_map(|motion| motion.frames));
        frames.order_by(|frame| (frame.y, frame.x));
        frames.dedup();
        frames.iter().any(shows_something)
    };
    let character = |slot| Character::on_sheet(CharacterId { image, slot }, path, format, layout.clone());
    let found = Vec::from_iter((0..layout.slots()).map(character).filter(has_figure));
    let ids = Vec::from_iter(found.iter().map(|it| it.id));
    Arc::make_mut(&mut document.characters).extend(ids.iter().copied().zip(found));
    ids
}
