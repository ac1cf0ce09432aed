//! A tileset with its tiles' properties, collision and animations.

pub(super) use super::form::Ids;
use super::sheets::Sheet;
use super::{objects, terrains};
use crate::baking::{Look, walls};
use crate::tiled::attributes::{integer, text, to_properties};
use crate::tiled::element::Element;
use crate::tiled::kept::{Kept, noted_order};
use crate::tiled::words::{ALIGNMENTS, TILED_OFFSET, word};
use crate::tiled::zones;
use retile_model::maker::Flags;
use retile_model::{Document, Owner, Point, Size, Tile, TileDetails, Tileset, TypedProperty};
use retile_render::{Part, Raster};
use std::collections::HashMap;

pub(super) fn of_sheet(document: &Document, sheet: &Sheet, image: &str, for_phaser: bool) -> Element {
    let numbers: HashMap<(Look, u32), u32> = sheet.tiles.iter().copied().zip(0..).collect();
    let frame = |look: Look, frame: u32| {
        let tile = look.tile(document)?;
        let first = tile.pictures().position(|picture| Some(picture) == tile.picture(frame as usize))?;
        numbers.get(&(look, first as u32)).copied()
    };
    let ids = Ids { tile: &|look| numbers.get(&(look, 0)).copied(), frame: &frame, is_own: false };
    let mut element = Element::new("tileset").with("name", &sheet.name);
    element = element.with("tilewidth", sheet.tile.width).with("tileheight", sheet.tile.height);
    element = element.with("spacing", 2 * sheet.extrude).with("margin", sheet.extrude);
    element = element.with("tilecount", sheet.places()).with("columns", sheet.columns);
    let looks = || sheet.tiles.iter().take_while(|(_, frame)| *frame == 0).map(|(look, _)| *look);
    let mut sets: Vec<_> = looks().filter_map(|look| terrains::of_autotile(document, look, &ids)).collect();
    if let Some(set) = sheet.set {
        // Tiled hangs a tile from its bottom and adds the offset; Phaser hangs it from its top and subtracts it.
        let in_tiled = document.details(set.id).offset.offset(0, sheet.drop);
        let offset = if for_phaser { Point::new(0, sheet.overhang) - in_tiled } else { in_tiled };
        let notes = TILED_OFFSET.iter().zip([in_tiled.x, in_tiled.y]).filter(|_| offset != in_tiled);
        element = heading(
            document,
            set,
            element,
            offset,
            notes.map(|(name, value)| integer(name, value)).collect(),
        );
        sets.extend(terrains::of_set(document, set, &ids));
    }
    let Size { width, height } = sheet.size();
    let tiles = looks()
        .zip(0..)
        .filter_map(|(look, id)| tile(document, look, &ids, Element::new("tile").with("id", id)));
    let image = Element::new("image").linked("source", image).with("width", width).with("height", height);
    element.holding([image]).holding(tiles).wrapping("wangsets", sets)
}

/// Adds what a tileset says of all its tiles.
pub(super) fn heading(
    document: &Document,
    set: &Tileset,
    element: Element,
    offset: Point,
    mut properties: Vec<TypedProperty>,
) -> Element {
    let details = document.details(set.id);
    properties.extend(set.maker.iter().map(|maker| integer("rpg_maker_mode", maker.mode)));
    let texts = [
        ("note", set.maker.as_ref().map_or("", |maker| &maker.note)),
        ("update_address", &set.update_address),
    ];
    properties
        .extend(texts.iter().filter(|(_, value)| !value.is_empty()).map(|(name, value)| text(name, value)));
    properties.extend(document.properties(Owner::Tileset(set.id)));
    let offset = (offset != Point::default())
        .then(|| Element::new("tileoffset").with("x", offset.x).with("y", offset.y));
    element
        .unless("class", details.class.as_str(), "")
        .unless("objectalignment", word(&ALIGNMENTS, details.alignment), ALIGNMENTS[0].1)
        .maybe("tilerendersize", details.fills_cell.then_some("grid"))
        .maybe("fillmode", details.keeps_aspect.then_some("preserve-aspect-fit"))
        .holding(offset)
        .properties(&properties)
}

/// Fills in a `<tile>`. `None` if it then has nothing to say but its id.
pub(super) fn tile(document: &Document, look: Look, ids: &Ids, mut element: Element) -> Option<Element> {
    let (tile, sprite, plain) = (look.tile(document)?, look.sprite()?, TileDetails::default());
    let details = document.tile_details(tile.id).unwrap_or(&plain);
    let mut kept = Kept::of(&details.remainder);
    let (mut properties, mut shapes) = (Vec::new(), Vec::new());
    if sprite.part == Part::Whole {
        let mut attributes = tile.attributes.clone();
        if look.is_covered {
            std::sync::Arc::make_mut(&mut attributes)
                .maker
                .iter_mut()
                .for_each(|maker| maker.set_flags(Flags::SIDES, 0));
        }
        properties = to_properties(&attributes, sprite.shape);
        properties.extend((details.priority > 0).then(|| integer("rpg_maker_priority", details.priority)));
        properties.extend(document.properties(Owner::Tile(tile.id)));
        properties.sort_by_key(|property| {
            noted_order(&kept.notes).position(|name| name == property.name).unwrap_or(usize::MAX)
        });
        // The shapes that it came with stand until the user gives it another zone.
        let still_stand = zones::of_shapes(&details.shapes, look.size.rect()) == tile.attributes.collision;
        shapes = if still_stand && (ids.is_own || !details.shapes.is_empty()) {
            details.shapes.clone()
        } else {
            walls(tile, look)
        };
    }
    let animation = animation(tile, look, ids, &mut properties)?;
    element = element.unless(kept.notes.get("class").unwrap_or("type"), details.class.as_str(), "");
    element = element.unless("probability", details.probability.get(), 1.0);
    element.children.splice(0..0, Element::default().properties(&properties).children);
    let group = kept.notes.take_child("objectgroup");
    if !shapes.is_empty() || group.is_some() {
        let group = group.unwrap_or_else(|| Element::new("objectgroup").with("draworder", "index"));
        element.children.push(group.holding(shapes.iter().map(objects::element)));
    }
    Some(kept.restore(element.wrapping("animation", animation)))
        .filter(|it| it.attributes.len() + it.children.len() > 1)
}

/// What an animation of Tiled's cannot say goes into a property: a range of waits, or frames that do not run by themselves.
fn animation(
    tile: &Tile,
    look: Look,
    ids: &Ids,
    properties: &mut Vec<TypedProperty>,
) -> Option<Vec<Element>> {
    let frames =
        tile.frames().iter().zip(0..).map(|(frame, index)| Some(((ids.frame)(look, index)?, frame.wait)));
    let frames: Vec<_> = frames.collect::<Option<_>>()?;
    if frames.len() > 1 && (!tile.plays() || tile.has_random_waits()) {
        let frames = frames.iter().map(|(id, wait)| format!("{id}:{}:{}", wait.least, wait.greatest));
        properties.push(text("frames", &frames.collect::<Vec<_>>().join(",")));
    }
    // Tiled stops for good at a frame of no duration, which only its own tilesets can mean.
    let shown = frames.iter().filter(|(_, wait)| {
        if ids.is_own { tile.plays() || frames.len() == 1 } else { tile.plays() && wait.mean() > 0 }
    });
    Some(
        shown
            .map(|(id, wait)| Element::new("frame").with("tileid", id).with("duration", wait.mean()))
            .collect(),
    )
}
