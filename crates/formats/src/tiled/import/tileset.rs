//! A tileset, cut from one image or collected from many.

use super::{objects, terrains};
use crate::reading::{Reading, claimed_size, decode_image, new_tileset};
use crate::tiled::attributes::{Unclaimed, take_attributes};
use crate::tiled::error::{Fault, Read};
use crate::tiled::kept::{self, Kept};
use crate::tiled::packing::from_base64;
use crate::tiled::properties;
use crate::tiled::words::{ALIGNMENTS, PLACE, SIZE, TILE_SIZE, TILED_OFFSET, colour, number};
use crate::xml::Element;
use retile_model::tile_shapes::zone_of;
use retile_model::{
    Animation, Art, Cut, Frame, Image, ImageId, Picture, Point, Position, Rect, Rgb, Size, SourceFormat,
    Tile, TileId, Tileset, Wait, limits,
};
use std::{collections::BTreeMap, sync::Arc};

pub(super) fn spend_on_tiles(reading: &mut Reading, count: u64) -> Read<()> {
    limits::check_tileset(count)?;
    Ok(reading.spend(2 * count * size_of::<Tile>() as u64)?)
}

/// Exports draw placeholders of the size that a file claims, so an absent image has the limits of one that is there.
fn spend_if_missing(reading: &mut Reading, image: ImageId, claimed: Size) -> Read<()> {
    if reading.document.image(image).is_some_and(Image::is_missing) {
        limits::check_image(claimed)?;
        reading.spend(4 * claimed.area())?;
    }
    Ok(())
}

/// The picture that an `<image>` names.
pub(super) struct NamedImage {
    pub image: ImageId,
    pub key: Option<Rgb>,
    /// The image's real size or, while it is missing, the size that the file states.
    pub size: Size,
}

fn unreadable(cause: impl ToString) -> Fault {
    Fault::InnerImage(cause.to_string())
}

pub(super) fn image(reading: &mut Reading, path: &str, mut element: Element) -> Read<NamedImage> {
    let image = match (element.take("source"), element.take_child("data")) {
        (None, Some(data)) => {
            let bytes = from_base64(&data.text).map_err(unreadable)?;
            reading.spend(4 * claimed_size(&bytes).unwrap_or_default().area())?;
            reading.document.add_image(decode_image("", &bytes.into()).map_err(unreadable)?)
        }
        (source, _) => reading.checked_image(&source.ok_or(Fault::Absent("source").on(element.line))?, path),
    };
    let stated =
        Size::new(element.take_number("width")?.unwrap_or(0), element.take_number("height")?.unwrap_or(0));
    let size = reading.document.image(image).and_then(Image::size).unwrap_or(stated);
    Ok(NamedImage { image, key: element.take_as("trans", colour)?.map(Rgb::of), size })
}

/// `path` is the tileset's own file, or that of the map that embeds it. `waiting` has the ids that maps already hold.
pub(super) fn read(
    reading: &mut Reading,
    path: &str,
    mut element: Element,
    waiting: &[TileId],
) -> Read<Tileset> {
    let stated = element.take_size(TILE_SIZE)?.max(Size::square(1));
    // An embedded tileset has no file of its own.
    let mut set = Tileset {
        path: String::new(),
        ..new_tileset(&mut reading.document, path, SourceFormat::Tiled, stated)
    };
    set.name = element.take("name").filter(|name| !name.is_empty()).unwrap_or(set.name);
    take_placement(&mut element, &mut set)?;
    let mut notes = kept::new_notes();
    let mut rest = Unclaimed(properties::take(&mut element)?);
    set.update_address = rest.filled_text("update_address").unwrap_or_default();
    if let [Some(x), Some(y)] = TILED_OFFSET.map(|name| rest.integer(name)) {
        set.offset = Point::new(x, y);
    }
    limits::check_place(set.offset)?;
    set.properties = rest.0;

    let (mut tile_elements, mut order) = (BTreeMap::new(), Vec::new());
    for mut tile in element.take_children(&["tile"]) {
        let id = tile.take_number::<u32>("id")?.ok_or(Fault::Absent("id").on(tile.line))?;
        order.push(id);
        tile_elements.insert(id, tile);
    }
    // Tiled's palette shows the tiles in the order of the file.
    if !order.is_sorted() {
        kept::note_order(&mut notes, order.iter().map(u32::to_string));
    }

    let pictures = match element.take_child("image") {
        Some(sheet) => {
            let sheet = image(reading, path, sheet)?;
            set.sheets = vec![Some(sheet.image)];
            cut_sheet(reading, &mut element, &mut set, &mut notes, &sheet)?
        }
        None => collect(reading, path, &mut element, &mut set, &mut notes, &mut tile_elements)?,
    };
    let id_of = |&local: &u32| {
        (local, waiting.get(local as usize).copied().unwrap_or_else(|| reading.document.new_id()))
    };
    let ids: BTreeMap<u32, TileId> = pictures.keys().map(id_of).collect();
    let mut old_marks = Vec::new();
    for (local, &picture) in &pictures {
        let mut tile = Tile::new(ids[local], Art::Still(picture));
        if let Some(mut element) = tile_elements.remove(local) {
            old_marks.extend(element.take("terrain").map(|text| (tile.id, text)));
            let number = set.sheets.is_empty().then_some(*local);
            describe(&mut tile, element, number, &pictures)?;
        }
        set.tiles.push(tile);
    }
    // Cutting afresh would make every tile a still one.
    if set.tiles.iter().any(|tile| !tile.frames().is_empty()) {
        set.leave_cut();
    }
    set.terrains = Arc::new(terrains::take(&mut element, &old_marks, &|local| {
        ids.get(&local.try_into().ok()?).copied()
    })?);
    // Tiles without a picture are kept as they are, to be written back.
    element.children.extend(tile_elements.into_iter().map(|(local, tile)| tile.with("id", local)));
    set.remainder = Kept { rest: element, notes }.into_remainder(None);
    crate::tiled::flatten_shapes(&mut set);
    reading.report_missing(path, &set.images().collect());
    Ok(set)
}

fn take_placement(element: &mut Element, set: &mut Tileset) -> Read<()> {
    set.class = element.take_text("class");
    set.alignment = element.take_choice("objectalignment", &ALIGNMENTS)?.flatten();
    set.fills_cell = element.take_text("tilerendersize") == "grid";
    set.keeps_aspect = element.take_text("fillmode") == "preserve-aspect-fit";
    if let Some(mut offset) = element.take_child("tileoffset") {
        set.offset = offset.take_pair(PLACE, Position::ZERO)?.rounded();
    }
    Ok(())
}

/// Each tile's picture by its local id. Tiled counts tiles from the image, not from what the file says.
fn cut_sheet(
    reading: &mut Reading,
    element: &mut Element,
    set: &mut Tileset,
    notes: &mut Element,
    sheet: &NamedImage,
) -> Read<BTreeMap<u32, Picture>> {
    limits::check_tile(set.tile_size)?;
    let (margin, spacing) =
        (element.take_number("margin")?.unwrap_or(0), element.take_number("spacing")?.unwrap_or(0));
    let cut = Cut { image: sheet.image, margin, spacing };
    let [count, columns] =
        ["tilecount", "columns"].map(|name| number::<u32>(&element.take_text(name)).unwrap_or(0));
    let grid = match sheet.size.area() {
        0 => Size::new(columns, count.div_ceil(columns.max(1))),
        _ => cut.grid(sheet.size, set.tile_size),
    };
    spend_on_tiles(reading, grid.area())?;
    let Size { width, height } = set.tile_size;
    spend_if_missing(
        reading,
        sheet.image,
        Size::new(grid.width.saturating_mul(width), grid.height.saturating_mul(height)),
    )?;
    limits::check_place(cut.rect(Point::new(grid.width as i32, grid.height as i32), set.tile_size).origin())?;
    (set.key, set.cut, set.columns) = (sheet.key, Some(cut), Some(grid.width.max(1)));
    *notes =
        std::mem::take(notes).with("margin", margin).with("spacing", spacing).with_size(SIZE, sheet.size);
    let picture = |place| Picture { image: cut.image, rect: cut.rect(place, set.tile_size) };
    Ok((0..).zip(grid.rect().points().map(picture)).collect())
}

fn collect(
    reading: &mut Reading,
    path: &str,
    element: &mut Element,
    set: &mut Tileset,
    notes: &mut Element,
    tiles: &mut BTreeMap<u32, Element>,
) -> Read<BTreeMap<u32, Picture>> {
    spend_on_tiles(reading, tiles.len() as u64)?;
    element.attributes.retain(|(name, value)| {
        name != "tilecount" && (value != "0" || !["margin", "spacing"].contains(&&**name))
    });
    notes.set("columns", element.take_number("columns")?.unwrap_or(0u32));
    notes.set("width", set.tile_size.width);
    notes.set("height", set.tile_size.height);
    // In a collection this is only the size of the largest picture.
    let side = |stated: u32| stated.min(limits::TILE_SIDE);
    set.tile_size = Size::new(side(set.tile_size.width), side(set.tile_size.height));
    let (mut pictures, mut keys) = (BTreeMap::new(), Vec::new());
    for (&local, tile) in tiles {
        let Some(file) = tile.take_child("image") else { continue };
        let NamedImage { image, key, size } = image(reading, path, file)?;
        let whole = if size.area() == 0 { set.tile_size } else { size };
        let rect = Rect::new(
            tile.take_number("x")?.unwrap_or(0),
            tile.take_number("y")?.unwrap_or(0),
            tile.take_number("width")?.unwrap_or(whole.width),
            tile.take_number("height")?.unwrap_or(whole.height),
        );
        limits::check_picture(rect.size())?;
        limits::check_place(rect.origin())?;
        spend_if_missing(reading, image, rect.size())?;
        pictures.insert(local, Picture { image, rect });
        keys.push(key);
    }
    set.key = keys.iter().find_map(|key| *key);
    if keys.iter().any(|key| *key != set.key) {
        reading.lose(path, "its images have different transparent colours, and now share the first.");
    }
    Ok(pictures)
}

/// Gives a tile its animation and its attributes.
fn describe(
    tile: &mut Tile,
    mut element: Element,
    number: Option<u32>,
    pictures: &BTreeMap<u32, Picture>,
) -> Read<()> {
    let mut notes = kept::new_notes();
    let mut rest = Unclaimed(properties::take(&mut element)?);
    let names: Vec<String> = rest.0.iter().map(|property| property.name.clone()).collect();

    let frame = |local: u32, wait: Wait| Some(Frame { picture: *pictures.get(&local)?, wait });
    let ranged = |text: &str| {
        let mut parts = text.split(':').map(|part| part.parse::<i32>().ok());
        frame(parts.next()?? as u32, Wait { least: parts.next()??, greatest: parts.next()?? })
    };
    let mut frames = Vec::new();
    for mut step in element.take_children(&["animation"]).into_iter().flat_map(|list| list.children) {
        let wait = Wait::fixed(step.take_number("duration")?.unwrap_or(0));
        frames.extend(frame(step.take_number("tileid")?.unwrap_or(0), wait));
    }
    // Retile's exports use this property for what Tiled's animations cannot say.
    let frames = rest.text_if("frames", |text| text.split(',').map(ranged).collect()).unwrap_or(frames);

    let mut attributes = take_attributes(&mut rest);
    attributes.class = objects::take_class(&mut element, &mut notes);
    attributes.probability = element.take_number("probability")?.unwrap_or(1.0).into();
    attributes.priority = rest.integer("rpg_maker_priority").unwrap_or(0);
    if rest.0.len() < names.len()
        && !rest.0.is_empty()
        && attributes.m3.is_none()
        && attributes.maker.is_none()
    {
        kept::note_order(&mut notes, names.into_iter());
    }
    attributes.properties = rest.0;
    if let Some(mut group) = element.take_child("objectgroup") {
        let shapes = group.take_children(&["object"]).into_iter().zip(1..);
        attributes.shapes = shapes.map(|(shape, id)| objects::shape(shape, id)).collect::<Read<_>>()?;
        attributes.collision = zone_of(&attributes.shapes, tile.size().rect());
        notes.children.push(group);
    }
    if let Some(first) = frames.first() {
        attributes.own_art = tile.picture(0).filter(|own| *own != first.picture);
        tile.art = Art::Animated(Arc::new(Animation { name: String::new(), frames }));
    }
    attributes.remainder = Kept { rest: element, notes }.into_remainder(number);
    if !attributes.is_none() {
        tile.attributes = Arc::new(attributes);
    }

    Ok(())
}
