//! Tiles from sheets, and the tile size that sheets show.

use crate::opening::Reading;
use retile_model::maker::{Block, Flags, MakerTile, Slot};
use retile_model::{
    Animation, Art, Drawing, Frame, ImageId, Picture, Pixels, Point, Project, Rect, Size, Tile, Tileset,
    TilesetId, Wait, limits,
};
use std::sync::Arc;

const FRAME_WAIT: Wait = Wait::fixed(500);
/// The pixel that tells forest type is this far back from a tile's side: (27, 27) at 32 px.
const FOREST_INSET: i32 = 5;

/// The tiles of a sheet, in reading order, with no flags but forest type.
pub(crate) fn cut_slot(project: &mut Project, slot: Slot, image: ImageId, side: u32) -> Vec<Tile> {
    let cut = |id: u16| {
        let block = Block::of(id);
        let picture = |at: &Point| {
            let Size { width, height } = block.size();
            let rect = Rect::new(at.x * side as i32, at.y * side as i32, width * side, height * side);
            Picture { image, rect }
        };
        let art = match &block.frames[..] {
            [only] => Art::Still(picture(only)),
            frames => {
                let frames = frames.iter().map(|at| Frame { picture: picture(at), wait: FRAME_WAIT });
                Art::Animated(Arc::new(Animation { name: String::new(), frames: frames.collect() }))
            }
        };
        let mut tile = Tile { autotile: block.autotile, ..Tile::new(project.new_id(), art) };
        tile.attributes_mut().maker = Some(MakerTile { id: Some(id), ..MakerTile::default() });
        mark_forest(project, &mut tile);
        tile
    };
    slot.ids().map(cut).collect()
}

fn mark_forest(project: &Project, tile: &mut Tile) {
    let block = tile.picture(0).filter(|_| slot_of(tile) == Some(Slot::A2)).and_then(|p| project.read(p));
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
    set.tiles.sort_by_key(|tile| slot_of(tile).map_or(Slot::ALL.len(), |slot| slot as usize));
    set.columns = set.maker.iter().flat_map(|maker| maker.filled()).map(|(slot, _)| slot.columns()).max();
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

/// The first of the most frequent.
fn commonest(sides: &[u32]) -> Option<u32> {
    sides.iter().rev().copied().max_by_key(|side| sides.iter().filter(|other| *other == side).count())
}

/// Cuts the sheets that `is_new` accepts at the tile size that they show, gives the set the size that most of
/// its sheets have, and takes forest type from them. Returns a warning if the sheets disagree.
pub(super) fn fit(project: &mut Project, id: TilesetId, is_new: &dyn Fn(ImageId) -> bool) -> Option<String> {
    let mut set = project.tilesets.find(id)?.clone();
    let maker = set.maker.clone()?;
    let present: Vec<(Slot, ImageId, Size)> = maker
        .filled()
        .filter_map(|(slot, image)| Some((slot, image, project.image(image)?.size()?)))
        .collect();
    let exact: Vec<u32> = present.iter().filter_map(|&(slot, _, size)| exact_side(slot, size)).collect();
    let usual = commonest(&exact).filter(|_| !maker.tile_size_stated).unwrap_or(set.tile_size.width);
    let mut sides = Vec::new();
    for &(slot, image, size) in &present {
        if !is_new(image) {
            sides.push(set.tile_size.width);
            continue;
        }
        let side = side_of(slot, size, usual, maker.tile_size_stated);
        rescale(&mut set, slot, image, side);
        set.tiles.iter_mut().filter(|t| slot_of(t) == Some(slot)).for_each(|tile| mark_forest(project, tile));
        sides.push(side);
    }
    let side = commonest(&sides)?;
    for (slot, image) in maker.filled().filter(|(slot, _)| present.iter().all(|sheet| sheet.0 != *slot)) {
        rescale(&mut set, slot, image, side);
    }
    let name = set.name.clone();
    *project.tilesets.find_mut(id)? = set;
    set_tile_size(project, id, Size::square(side));
    let (odd, (slot, ..)) = sides.iter().zip(&present).find(|(other, _)| **other != side)?;
    Some(format!(
        "sheet {} of “{name}” has tiles of {odd} px, and the others of {side} px. Maps scale them to fit.",
        slot.name()
    ))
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
pub(crate) fn set_tile_size(project: &mut Project, id: TilesetId, size: Size) {
    let Some(set) = project.tilesets.find_mut(id) else { return };
    let old = std::mem::replace(&mut set.tile_size, size);
    for map in project.maps.iter_mut().filter(|map| map.drawing == Drawing::Maker) {
        if old != size && map.tile_size == old && map.tilesets.first() == Some(&id) {
            let map = Arc::make_mut(map);
            map.tile_size = size;
            let scale =
                |at: i32, from: u32, to: u32| (i64::from(at) * i64::from(to) / i64::from(from)) as i32;
            for at in Arc::make_mut(&mut map.objects).iter_mut().flat_map(|object| &mut object.points) {
                *at = Point::new(scale(at.x, old.width, size.width), scale(at.y, old.height, size.height));
            }
        }
    }
}

/// Fits the sets whose absent sheets came with this drop.
pub(super) fn fit_healed(reading: &mut Reading) {
    let sheets = |set: &Tileset| set.maker.clone().into_iter().flat_map(|maker| maker.filled());
    for set in reading.document.tilesets.clone().iter() {
        let dropped = |image: &ImageId| match reading.document.image(*image).map(|image| &image.pixels) {
            Some(Pixels::Decoded { file: Some(bytes), .. }) => {
                reading.files.iter().any(|file| Arc::ptr_eq(&file.bytes, bytes))
            }
            _ => false,
        };
        let healed: Vec<ImageId> = sheets(set).map(|(_, image)| image).filter(dropped).collect();
        if !healed.is_empty()
            && let Some(warning) = fit(&mut reading.document, set.id, &|image| healed.contains(&image))
        {
            reading.warn(&set.name, warning);
        }
    }
}
