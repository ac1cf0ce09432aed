//! From a description and its art to a tileset.

use super::error::SheetError;
use super::rows::Description;
use crate::maker::cut_slot;
use crate::stored::{Form, PlainProperty, SheetDetails};
use retile_model::maker::{Block, MakerSet, MakerTile, Slot};
use retile_model::{
    Art, Bitmap, Cut, Document, Image, ImageId, Picture, Point, Rect, Size, SourceFormat, Tile, TileId,
    Tileset, limits,
};
use std::num::NonZeroU32;

/// In [`SheetDetails`], every picture is of this image, and every tile has this id.
pub(super) const ART: ImageId = ImageId(NonZeroU32::MIN);
pub(super) const ANY_TILE: TileId = TileId(NonZeroU32::MIN);

/// The details that a sheet stands for when it has none: its slots' tiles or else its grid, with the flags.
pub(super) fn implied(description: &Description) -> SheetDetails {
    let Description { tile: size, grid, ref slots, .. } = *description;
    let mut tiles = Vec::new();
    for (slot, row) in description.stacked() {
        for mut tile in cut_slot(&mut Document::default(), slot, ART, size.width) {
            tile.pictures_mut().into_iter().for_each(|picture| picture.rect.y += row * size.height as i32);
            if let Some(maker) = &mut tile.attributes_mut().maker {
                maker.flags = description.flags_at(Block::of(maker.id.unwrap_or(0)).frames[0].offset(0, row));
            }
            tiles.push(Tile { id: ANY_TILE, ..tile });
        }
    }
    if slots.is_empty() {
        tiles.extend(grid.rect().points().map(|place| {
            let rect = Cut { image: ART, margin: 0, spacing: 0 }.rect(place, size);
            let mut tile = Tile::new(ANY_TILE, Art::Still(Picture { image: ART, rect }));
            let flags = description.flags_at(place);
            if flags.0 != 0 {
                tile.attributes_mut().maker = Some(MakerTile { flags, ..MakerTile::default() });
            }
            tile
        }));
    }
    SheetDetails {
        columns: slots.iter().map(|slot| slot.columns()).max().or(Some(grid.width)),
        maker: (!slots.is_empty()).then_some((0, 1, String::new())),
        tiles: Form::of(&tiles),
        ..SheetDetails::default()
    }
}

fn check(tiles: &[Tile], columns: Option<u32>, art: Size) -> Result<(), SheetError> {
    if tiles.len() as u64 > limits::TILESET_TILES || columns == Some(0) {
        return Err(SheetError::Counts);
    }
    for (tile, number) in tiles.iter().zip(1..) {
        let known =
            tile.attributes.maker.as_ref().and_then(|maker| maker.id).is_none_or(|id| Slot::of(id).is_some());
        if !known
            || tile.pictures().any(|picture| art.rect().intersection(picture.rect) != Some(picture.rect))
        {
            return Err(SheetError::Outside(number));
        } else if tile.picture(0).is_some() {
            limits::check_tile(tile.size())?;
        }
    }
    Ok(())
}

/// Adds the tileset, and cuts the rows off its image. An error leaves the project as it was.
pub(super) fn add(
    project: &mut Document,
    path: &str,
    image: ImageId,
    sheet: &Bitmap,
    mut description: Description,
) -> Result<(), SheetError> {
    let is_grid = description.details.is_none() && description.slots.is_empty();
    let details = description.details.take().unwrap_or_else(|| implied(&description));
    let mut tiles: Vec<Tile> = details.tiles.restore();
    check(&tiles, details.columns, description.art())?;
    let runs: Vec<_> = details.runs.restore();
    if !retile_model::Arrangement::is_sound(&runs, details.columns, tiles.len()) {
        return Err(SheetError::Counts);
    }
    let part = |path: &str, rect: Rect| Image { path: path.to_owned(), ..Image::new(sheet.crop(rect)) };
    project.set_image(image, part(path, description.art().rect()));

    // Each slot gets an image of its own, so that it can be corrected or replaced like any RPG Maker sheet.
    let side = description.tile.width;
    let (mut sheets, mut areas) = ([None; 9], Vec::new());
    for (slot, row) in description.stacked() {
        let area = Rect::new(0, row * side as i32, slot.sheet().width * side, slot.sheet().height * side);
        let own = if area.size() == description.art() { image } else { project.add_image(part("", area)) };
        sheets[slot as usize] = Some(own);
        areas.push((own, area));
    }
    for tile in &mut tiles {
        tile.id = project.new_id();
        for Picture { image: source, rect } in tile.pictures_mut() {
            let within = areas.iter().find(|(_, area)| area.intersection(*rect) == Some(*rect));
            let (own, top) = within.map_or((image, 0), |(own, area)| (*own, area.y));
            (*source, *rect) = (own, Rect::at(Point::new(rect.x, rect.y - top), rect.size()));
        }
    }
    let maker = details.maker.map(|(number, mode, note)| MakerSet {
        number,
        mode,
        note,
        sheets,
        tile_size_stated: true,
        ..MakerSet::default()
    });
    let id = project.new_id();
    project.tilesets.add(Tileset {
        path: path.to_owned(),
        format: SourceFormat::SelfDescribingSheet,
        columns: details.columns,
        runs,
        key: details.key.restore(),
        cut: is_grid.then_some(Cut { image, margin: 0, spacing: 0 }),
        maker,
        update_address: description.address,
        properties: PlainProperty::restore_all(details.properties),
        origin: details.origin.restore(),
        tiles,
        ..Tileset::new(id, &description.name, description.tile)
    });
    Ok(())
}
