//! Changes which slot a sheet fills and how large its tiles are. `SheetChange` updates the cells afterwards.

use super::error::SheetError;

use super::sets::{self, arrange, cut_slot, maker_id, set_tile_size, slot_of};
use crate::cutting::cut_afresh;
use crate::paths;
use retile_model::maker::{Block, MakerSet, MakerTile, Slot};
use retile_model::{
    Cut, Document, Image, ImageId, Point, Size, SourceFormat, Tile, Tileset, TilesetId, limits,
};

/// `document` starts as a copy of `before`, and is of no use after an error.
pub(super) fn correct(
    before: &Document,
    document: &mut Document,
    id: TilesetId,
    from: Option<Slot>,
    to: Option<Slot>,
    side: Option<u32>,
) -> Result<TilesetId, SheetError> {
    let mut set = document.tilesets.find(id).ok_or(SheetError::Gone)?.clone();
    let image = match from {
        Some(slot) => sheet(&set, slot).ok_or(SheetError::EmptySlot(slot))?,
        None => set.cut.ok_or(SheetError::NoGrid)?.image,
    };
    if let Some(slot) = to.filter(|&slot| to != from && sheet(&set, slot).is_some()) {
        return Err(SheetError::SlotTaken(slot));
    }
    let suggested = || sets::side_by_width(to?, document.image(image)?.size()?);
    let side = side.or_else(suggested).unwrap_or(set.tile_size.width);
    limits::check_tile(Size::square(side))?;
    let holder = match to {
        None => make_plain(document, set, from, image, side)?,
        Some(slot) => {
            if from == to {
                sets::rescale(&mut set, slot, image, side);
            } else {
                let old = take_sheet(&mut set, from);
                fill(document, &mut set, slot, image, side, old);
            }
            set.maker.get_or_insert_default().tile_size_stated = true;
            store(document, set, side)?;
            id
        }
    };
    keep_edits(before, document, id, image);
    Ok(holder)
}

/// Gives tiles that were redrawn by hand their art back, where cutting `sheet` anew left them as large as before.
fn keep_edits(before: &Document, after: &mut Document, id: TilesetId, sheet: ImageId) {
    let edited = |tile: &&Tile| tile.pictures().any(|picture| picture.image != sheet);
    for old in before.tilesets.find(id).iter().flat_map(|set| &set.tiles).filter(edited) {
        let Some((set, position)) = after.tilesets.locate(old.id) else { continue };
        let (holder, new) = (set.id, &set.tiles[position]);
        if new.art != old.art
            && new.size() == old.size()
            && let Some(set) = after.tilesets.find_mut(holder)
        {
            (set.tiles[position].art, set.cut) = (old.art.clone(), None);
        }
    }
}

pub(super) fn put(
    document: &mut Document,
    id: TilesetId,
    slot: Slot,
    image: Image,
) -> Result<(), SheetError> {
    let mut set = document.tilesets.find(id).ok_or(SheetError::Gone)?.clone();
    let maker = set.maker.as_ref().ok_or(SheetError::NoSlots)?;
    let size = image.size().ok_or(SheetError::MissingImage)?;
    let side = sets::side_of(slot, size, set.tile_size.width, maker.tile_size_stated);
    let (image, old) = (document.add_image(image), take_sheet(&mut set, Some(slot)));
    fill(document, &mut set, slot, image, side, old);
    store(document, set, side)
}

pub(super) fn remove(document: &mut Document, id: TilesetId, slot: Slot) -> Result<(), SheetError> {
    let mut set = document.tilesets.find(id).ok_or(SheetError::Gone)?.clone();
    sheet(&set, slot).ok_or(SheetError::EmptySlot(slot))?;
    take_sheet(&mut set, Some(slot));
    let side = set.tile_size.width;
    store(document, set, side)
}

fn sheet(set: &Tileset, slot: Slot) -> Option<ImageId> {
    set.maker.as_ref()?.sheets[slot as usize]
}

/// Takes a slot's tiles, or all of a plain image's, out of a set, each with its place in the sheet.
fn take_sheet(set: &mut Tileset, slot: Option<Slot>) -> Vec<(Point, Tile)> {
    let (Some(slot), Some(maker)) = (slot, &mut set.maker) else {
        let columns = set.cut_columns().unwrap_or(1).max(1) as i32;
        set.runs.clear();
        set.cut = None;
        return (0..)
            .map(|index| Point::new(index % columns, index / columns))
            .zip(set.tiles.drain(..))
            .collect();
    };
    maker.sheets[slot as usize] = None;
    let tiles = set.tiles.extract_if(.., |tile| slot_of(tile) == Some(slot));
    tiles.map(|tile| (Block::of(maker_id(&tile).unwrap_or_default()).frames[0], tile)).collect()
}

/// Cuts a sheet into a slot. A tile in `old` with the same place and style lends its id and attributes.
fn fill(
    document: &mut Document,
    set: &mut Tileset,
    slot: Slot,
    image: ImageId,
    side: u32,
    old: Vec<(Point, Tile)>,
) {
    let mut old: Vec<_> = old.into_iter().map(|(at, tile)| (at, Some(tile))).collect();
    for mut tile in cut_slot(document, slot, image, side) {
        let id = maker_id(&tile);
        let place = Block::of(id.unwrap_or_default()).frames[0];
        let same = old.iter_mut().find(|(at, _)| *at == place);
        if let Some(kept) = same.and_then(|(_, kept)| kept.take_if(|kept| kept.autotile == tile.autotile)) {
            tile = Tile { art: tile.art, ..kept };
            tile.attributes_mut().maker.get_or_insert_default().id = id;
        }
        set.tiles.push(tile);
    }
    if set.maker.is_none() {
        set.format = SourceFormat::MakerSheet;
    }
    set.maker.get_or_insert(MakerSet { mode: 1, ..MakerSet::default() }).sheets[slot as usize] = Some(image);
}

/// Puts a changed set back. Its tile size becomes `side` once half of its tiles have that.
fn store(document: &mut Document, mut set: Tileset, side: u32) -> Result<(), SheetError> {
    arrange(&mut set);
    let (id, size) = (set.id, Size::square(side));
    let is_usual = 2 * set.tiles.iter().filter(|tile| tile.size() == size).count() >= set.tiles.len();
    *document.tilesets.find_mut(id).ok_or(SheetError::Gone)? = set;
    if is_usual {
        set_tile_size(document, id, size);
    }
    Ok(())
}

fn make_plain(
    document: &mut Document,
    mut set: Tileset,
    from: Option<Slot>,
    image: ImageId,
    side: u32,
) -> Result<TilesetId, SheetError> {
    let Some(slot) = from else {
        let (margin, spacing) = set.cut.map_or((0, 0), |cut| (cut.margin, cut.spacing));
        cut_afresh(document, set.id, Size::square(side), margin, spacing)?;
        return Ok(set.id);
    };
    let old = take_sheet(&mut set, from);
    let path = document.image(image).map_or(String::new(), |image| image.path.clone());
    let mut plain = if set.tiles.is_empty() {
        Tileset { maker: None, ..set }
    } else {
        let usual = set.tile_size.width;
        store(document, set, usual)?;
        let name = if path.is_empty() { slot.name() } else { paths::stem(&path) };
        let plain = Tileset::new(document.new_id(), name, Size::square(side));
        document.tilesets.add(plain.clone());
        Tileset { path, ..plain }
    };
    (plain.format, plain.cut) = (SourceFormat::Image, Some(Cut { image, margin: 0, spacing: 0 }));
    let id = plain.id;
    *document.tilesets.find_mut(id).ok_or(SheetError::Gone)? = plain;
    cut_afresh(document, id, Size::square(side), 0, 0)?;

    let plain = document.tilesets.find_mut(id).ok_or(SheetError::Gone)?;
    let columns = plain.columns.unwrap_or(1) as i32;
    for (at, mut kept) in old {
        let same = plain.tiles.get_mut((at.y * columns + at.x) as usize);
        let Some(tile) = same.filter(|_| at.x < columns && kept.autotile.is_none()) else { continue };
        let maker = &mut kept.attributes_mut().maker;
        *maker = maker.take().map(|maker| MakerTile { id: None, ..maker }).filter(|maker| maker.flags.0 != 0);
        *tile = Tile { art: tile.art.clone(), ..kept };
    }
    Ok(id)
}
