//! Cuts the sheets of VX and later into tiles, and works out their tile size.

use crate::reading::Reading;
use retile_model::maker::{Block, Flags, MakerSet, MakerTile, Slot};
use retile_model::{
    Animation, Art, Document, Drawing, Frame, ImageId, OrderBy, Picture, Point, Rect, Size, Tile, Tileset,
    TilesetId, Wait, limits,
};
use std::collections::BTreeSet;
use std::sync::Arc;

const FRAME_WAIT: Wait = Wait::fixed(500);
/// The tile size of MV and MZ, where nothing shows another.
pub(super) const USUAL_SIDE: u32 = 48;
/// The pixel that tells forest type is this far back from a tile's side: (27, 27) at 32 px.
const FOREST_INSET: i32 = 5;

/// Makes still art of one rectangle, and an animation of several.
pub(super) fn art_of(image: ImageId, frames: Vec<Rect>, wait: Wait) -> Art {
    if let [rect] = frames[..] {
        return Art::Still(Picture { image, rect });
    }
    let frames = frames.into_iter().map(|rect| Frame { picture: Picture { image, rect }, wait }).collect();
    Art::Animated(Arc::new(Animation { name: String::new(), frames }))
}

/// Where each frame of a tile id lies in its slot's sheet, whose tiles have `side` pixels.
pub(super) fn places(id: u16, side: u32) -> Vec<Rect> {
    let block = Block::of(id);
    let size = Size::new(block.size().width * side, block.size().height * side);
    block.frames.iter().map(|at| Rect::at(Point::new(at.x * side as i32, at.y * side as i32), size)).collect()
}

/// The name of a game's tileset that has none of its own.
pub(super) fn default_name(number: u32) -> String {
    format!("Tileset {number}")
}

/// Cuts a sheet into tiles, in reading order. They have no flags but forest type.
pub(crate) fn cut_slot(document: &mut Document, slot: Slot, image: ImageId, side: u32) -> Vec<Tile> {
    let cut = |id: u16| {
        let art = art_of(image, places(id, side), FRAME_WAIT);
        let mut tile = Tile { autotile: Block::of(id).autotile, ..Tile::new(document.new_id(), art) };
        tile.attributes_mut().maker = Some(MakerTile { id: Some(id), ..MakerTile::default() });
        mark_forest(document, &mut tile);
        tile
    };
    slot.ids().map(cut).collect()
}

fn mark_forest(document: &Document, tile: &mut Tile) {
    let block = tile.picture(0).filter(|_| slot_of(tile) == Some(Slot::A2)).and_then(|p| document.read(p));
    let inset = tile.size().width as i32 - FOREST_INSET;
    if block.is_some_and(|block| block.get(Point::new(inset, inset))[3] == 0 && !block.is_blank())
        && let Some(maker) = &mut tile.attributes_mut().maker
    {
        maker.set_flags(Flags::FOREST, Flags::FOREST);
    }
}

pub(super) fn maker_id(tile: &Tile) -> Option<u16> {
    tile.attributes.maker.as_ref()?.id
}

pub(super) fn slot_of(tile: &Tile) -> Option<Slot> {
    Slot::of(maker_id(tile)?)
}

/// Puts a set's tiles in the order of their sheets, and gives it their columns.
pub(crate) fn arrange(set: &mut Tileset) {
    set.tiles.order_by(|tile| slot_of(tile).map_or(Slot::ALL.len(), |slot| slot as usize));
    set.columns = set.slots().map(|(slot, _)| slot.columns()).max();
}

/// The tile size at which an image is exactly as wide as a slot and a whole number of its rows high.
pub(super) fn side_by_width(slot: Slot, image: Size) -> Option<u32> {
    let side = image.width / slot.sheet().width;
    let whole = image.width == side * slot.sheet().width && image.height.is_multiple_of(side);
    (whole && limits::check_tile(Size::square(side)).is_ok()).then_some(side)
}

/// The tile size at which an image fills a slot exactly.
pub(super) fn exact_side(slot: Slot, image: Size) -> Option<u32> {
    side_by_width(slot, image).filter(|side| image.height == side * slot.sheet().height)
}

/// Whether an image is whole tiles of this size, and no larger than its slot.
pub(super) fn fits(slot: Slot, image: Size, side: u32) -> bool {
    let fits = |length: u32, tiles: u32| length.is_multiple_of(side) && length <= tiles * side;
    fits(image.width, slot.sheet().width) && fits(image.height, slot.sheet().height)
}

/// The tile size of a sheet in a set whose tiles are `usual`.
pub(super) fn side_of(slot: Slot, image: Size, usual: u32, stated: bool) -> u32 {
    let shown = if stated { exact_side(slot, image) } else { side_by_width(slot, image) };
    shown.filter(|_| !fits(slot, image, usual)).unwrap_or(usual)
}

/// Returns the most frequent side. In a tie, the first wins.
fn commonest(sides: &[u32]) -> Option<u32> {
    sides.iter().rev().copied().max_by_key(|side| sides.iter().filter(|other| *other == side).count())
}

/// The sheets of a set whose images are open.
fn open_sheets(document: &Document, maker: &MakerSet) -> Vec<(Slot, ImageId, Size)> {
    maker.filled().filter_map(|(slot, image)| Some((slot, image, document.image(image)?.size()?))).collect()
}

/// The tile size that a set's sheets show, where its game does not state one. A sheet of 384×384 px fills its
/// slot at 24 px, but is more often a quarter of one at 48. So such sheets count only where there are several
/// and no sheet of the game is a full one of 48 px.
fn shown_side(sheets: &[(Slot, ImageId, Size)], game_has_usual: bool) -> u32 {
    let full: Vec<_> =
        sheets.iter().filter_map(|&(slot, _, size)| Some((slot, size, exact_side(slot, size)?))).collect();
    let trusts_small = !game_has_usual && full.len() > 1;
    let side = |&(slot, size, side): &_| {
        if trusts_small || !fits(slot, size, USUAL_SIDE) { side } else { USUAL_SIDE }
    };
    commonest(&full.iter().map(side).collect::<Vec<_>>()).unwrap_or(USUAL_SIDE)
}

/// Fits tilesets to their sheets. `is_new` says whether a sheet came with this drop.
pub(super) fn fit_all(reading: &mut Reading, ids: &[TilesetId], is_new: &dyn Fn(ImageId) -> bool) {
    let document = &reading.document;
    let has_usual = |maker: &&MakerSet| {
        open_sheets(document, maker).iter().any(|&(slot, _, size)| exact_side(slot, size) == Some(USUAL_SIDE))
    };
    let makers = document.tilesets.iter().filter_map(|set| set.maker.as_ref());
    let usual_games: BTreeSet<String> = makers.filter(has_usual).map(|maker| maker.source.clone()).collect();
    for &id in ids {
        if let Some((name, warning)) = fit(&mut reading.document, id, is_new, &usual_games) {
            reading.warn(&name, warning);
        }
    }
}

/// Cuts a set's sheets at the tile size that they show, gives the set the size that most of them have, and
/// takes forest type from the new ones. Returns the set's name and a warning if the sheets disagree.
fn fit(
    document: &mut Document,
    id: TilesetId,
    is_new: &dyn Fn(ImageId) -> bool,
    usual_games: &BTreeSet<String>,
) -> Option<(String, String)> {
    let mut set = document.tilesets.find(id)?.clone();
    let maker = set.maker.clone()?;
    let present = open_sheets(document, &maker);
    let usual = match maker.tile_size_stated {
        true => set.tile_size.width,
        false => shown_side(&present, usual_games.contains(&maker.source)),
    };
    let mut sides = Vec::new();
    for &(slot, image, size) in &present {
        // A stated size may be the user's correction, which stays.
        if maker.tile_size_stated && !is_new(image) {
            sides.push(set.tile_size.width);
            continue;
        }
        let side = side_of(slot, size, usual, maker.tile_size_stated);
        rescale(&mut set, slot, image, side);
        if is_new(image) {
            set.tiles
                .iter_mut()
                .filter(|t| slot_of(t) == Some(slot))
                .for_each(|tile| mark_forest(document, tile));
        }
        sides.push(side);
    }
    let side = commonest(&sides)?;
    for (slot, image) in maker.filled().filter(|(slot, _)| present.iter().all(|sheet| sheet.0 != *slot)) {
        rescale(&mut set, slot, image, side);
    }
    let name = set.name.clone();
    *document.tilesets.find_mut(id)? = set;
    set_tile_size(document, id, Size::square(side));
    let (odd, (slot, ..)) = sides.iter().zip(&present).find(|(other, _)| **other != side)?;
    let slot = slot.name();
    let warning = format!(
        "sheet {slot} of “{name}” has tiles of {odd} px, and the others of {side} px. Maps scale them to fit."
    );
    Some((name, warning))
}

/// Scales the rectangles rather than cutting afresh, so that edited tiles and animations stay as they are.
pub(super) fn rescale(set: &mut Tileset, slot: Slot, image: ImageId, side: u32) {
    for tile in set.tiles.iter_mut().filter(|tile| slot_of(tile) == Some(slot)) {
        let across = tile.autotile.map_or(1, |style| style.block().width);
        for Picture { rect, .. } in tile.pictures_mut().into_iter().filter(|picture| picture.image == image) {
            let old = (rect.width / across).max(1);
            let scale = |length: u32| (length / old).saturating_mul(side);
            let (x, y) = (scale(rect.x as u32) as i32, scale(rect.y as u32) as i32);
            *rect = Rect::new(x, y, scale(rect.width), scale(rect.height));
        }
    }
}

/// Gives a set, and the RPG Maker maps made of it, another tile size.
pub(crate) fn set_tile_size(document: &mut Document, id: TilesetId, size: Size) {
    let Some(set) = document.tilesets.find_mut(id) else { return };
    let old = std::mem::replace(&mut set.tile_size, size);
    for map in document.maps.iter_mut().filter(|map| map.drawing == Drawing::Maker) {
        if old != size && map.tile_size == old && map.tilesets.first() == Some(&id) {
            Arc::make_mut(map).set_tile_size(size);
        }
    }
}

/// Fits the games whose absent sheets came with this drop.
pub(super) fn fit_filled_in(reading: &mut Reading) {
    let filled_in = reading.filled_in.clone();
    let makers = || reading.document.tilesets.iter().filter_map(|set| Some((set.id, set.maker.as_ref()?)));
    let has_new = |maker: &MakerSet| maker.filled().any(|(_, image)| filled_in.contains(&image));
    let games: BTreeSet<&str> =
        makers().filter(|(_, maker)| has_new(maker)).map(|(_, maker)| &*maker.source).collect();
    // One sheet can settle the tile size of a game's other tilesets too.
    let follows =
        |maker: &MakerSet| maker.number > 0 && !maker.tile_size_stated && games.contains(&*maker.source);
    let ids: Vec<_> =
        makers().filter(|(_, maker)| has_new(maker) || follows(maker)).map(|(id, _)| id).collect();
    fit_all(reading, &ids, &|image| filled_in.contains(&image));
}
