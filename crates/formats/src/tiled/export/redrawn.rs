//! Keeps the tiles that were redrawn or added here when their tileset's file, which holds no pixels, is read again.

use super::own::OwnSet;
use retile_model::{Art, Document, Image, ImageId, OrderBy, Picture, Tile, TilesetId};
use std::collections::HashMap;

/// Draws a tileset's redrawn and added tiles into its sheet, as a save does, unless something else shows that sheet.
/// A file of the tileset that is then read again finds them there.
pub(crate) fn draw_into_sheet(document: &mut Document, set: TilesetId) -> Option<()> {
    let own = OwnSet::new(document, document.tilesets.find(set)?, u32::MAX)?;
    let sheet = own.sheet.filter(|&sheet| !own.shares(document, sheet))?;
    let path = document.image(sheet.cut.image).filter(|image| !image.is_missing())?.path.clone();
    let image = Image { path, ..Image::new(own.redrawn(document, sheet)?) };
    let place = |id: u32| sheet.picture(id, own.set.tile_size);
    let frames: HashMap<_, _> = own.pictures.iter().rev().map(|(&id, &art)| (art, place(id))).collect();
    let mut tiles = own.set.tiles.clone();
    for tile in &mut tiles {
        let Some(art) = own.ids.get(&tile.id).map(|&id| place(id)) else { continue };
        if tile.frames().is_empty() {
            tile.art = Art::Still(art);
        } else {
            tile.pictures_mut().into_iter().for_each(|frame| *frame = frames[frame]);
            tile.attributes_mut().own_art = Some(art).filter(|&art| Some(art) != tile.picture(0));
        }
    }
    let old_images = own.set.images().collect();
    document.tilesets.find_mut(set)?.tiles = tiles;
    set_aside(document, sheet.cut.image, set);
    document.set_image(sheet.cut.image, image);
    document.drop_images_if_unused(old_images);
    Some(())
}

/// Has the tiles that were moved or copied out of a tileset show a copy of its sheet, which is about to change.
fn set_aside(document: &mut Document, sheet: ImageId, owner: TilesetId) -> Option<()> {
    let others = document.tilesets.iter().filter(|set| set.id != owner).flat_map(|set| &set.tiles);
    let shows_it = |tile: &&Tile| tile.pictures().chain(tile.attributes.own_art).any(|it| it.image == sheet);
    let tiles = Vec::from_iter(others.filter(shows_it).map(|tile| tile.id));
    let pixels = document.image(sheet).filter(|_| !tiles.is_empty())?.pixels.clone();
    let copy = document.add_image(Image { path: String::new(), pixels });
    let moved = |it: Picture| if it.image == sheet { Picture { image: copy, ..it } } else { it };
    for id in tiles {
        document.tilesets.tile_mut(id)?.replace_pictures(moved);
    }
    Some(())
}

/// Gives the redrawn and added tiles of `old` to `new`, which was read from its file and cuts the same sheet. This is
/// for a sheet that they cannot be drawn into.
pub(crate) fn carry_redrawn(document: &mut Document, [old, new]: [TilesetId; 2]) -> Option<()> {
    let own = |set| OwnSet::new(document, document.tilesets.find(set)?, u32::MAX);
    let (was, is) = (own(old)?, own(new)?);
    let sheet = was.sheet.filter(|_| (was.sheet, was.set.tile_size) == (is.sheet, is.set.tile_size))?;
    let places = was.pictures.iter().map(|(&id, &art)| (sheet.picture(id, was.set.tile_size), art));
    let redrawn: HashMap<_, _> = places.filter(|(place, art)| place != art).collect();
    redrawn.keys().next()?;
    let mut tiles = is.set.tiles.clone();
    for tile in &mut tiles {
        tile.replace_pictures(|place| redrawn.get(&place).copied().unwrap_or(place));
    }
    let is_added = |tile: &&Tile| was.ids.get(&tile.id).is_some_and(|&id| id >= is.places());
    let mut added = Vec::from_iter(was.set.tiles.iter().filter(is_added).cloned());
    added.order_by(|tile| was.ids[&tile.id]);
    tiles.extend(added.into_iter().map(|tile| Tile { id: document.new_id(), ..tile }));
    let set = document.tilesets.find_mut(new)?;
    set.tiles = tiles;
    set.leave_cut();
    Some(())
}
