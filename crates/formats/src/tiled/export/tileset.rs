//! A tileset with its tiles' properties, collision and animations.

use super::form::Ids;
use super::sheets::Sheet;
use super::{objects, terrains};
use crate::baking::{Look, drawn_shapes, walls};
use crate::tiled::attributes::{integer, text, to_properties};
use crate::tiled::isometric_shapes::restore_shapes;
use crate::tiled::kept::{Kept, sort_as_noted};
use crate::tiled::words::{ALIGNMENTS, PLACE, SIZE, TILE_SIZE, TILED_OFFSET};
use crate::xml::{Element, word};
use retile_model::maker::Flags;
use retile_model::{Document, Point, Property, Tile, Tileset};
use retile_render::{Raster, SpritePart};
use std::collections::HashMap;
use std::sync::Arc;

pub(super) fn of_sheet(document: &Document, sheet: &Sheet, image: &str, for_phaser: bool) -> Element {
    let picture = &sheet.picture;
    let numbers: HashMap<(Look, u32), u32> = sheet.frames().collect();
    let frame = |look: Look, frame: u32| {
        let tile = look.tile(document)?;
        let first = tile.pictures().position(|picture| Some(picture) == tile.picture(frame as usize))?;
        numbers.get(&(look, first as u32)).copied()
    };
    let ids = Ids { tile: &|look| numbers.get(&(look, 0)).copied(), frame: &frame, is_own: false };
    let mut element = Element::new("tileset").with("name", &sheet.name);
    element = element.with_size(TILE_SIZE, picture.tile);
    element = element.with("spacing", 2 * picture.extrude).with("margin", picture.extrude);
    element = element.with("tilecount", picture.places()).with("columns", picture.columns);

    let mut sets: Vec<_> =
        sheet.looks().filter_map(|(look, _)| terrains::of_autotile(document, look, &ids)).collect();
    if let Some(set) = sheet.set {
        // Tiled hangs a tile from its bottom and adds the offset; Phaser hangs it from its top and subtracts it.
        let in_tiled = set.offset.offset(0, sheet.drop);
        let offset = if for_phaser { Point::new(0, sheet.overhang) - in_tiled } else { in_tiled };
        let notes = TILED_OFFSET.iter().zip([in_tiled.x, in_tiled.y]).filter(|_| offset != in_tiled);
        element = heading(set, element, offset, notes.map(|(name, value)| integer(name, value)).collect());
        sets.extend(terrains::of_set(document, set, &ids));
    }
    let tiles = sheet
        .looks()
        .filter_map(|(look, id)| tile(document, look, &ids, Element::new("tile").with("id", id)));
    let image = Element::new("image").linked("source", image).with_size(SIZE, picture.size());
    element.holding([image]).holding(tiles).wrapping("wangsets", sets)
}

/// Adds the attributes and properties that apply to the whole tileset.
pub(super) fn heading(
    set: &Tileset,
    element: Element,
    offset: Point,
    mut properties: Vec<Property>,
) -> Element {
    properties.extend(set.maker.iter().map(|maker| integer("rpg_maker_mode", maker.mode)));
    let texts = [
        ("note", set.maker.as_ref().map_or("", |maker| &maker.note)),
        ("update_address", &set.update_address),
    ];
    properties
        .extend(texts.iter().filter(|(_, value)| !value.is_empty()).map(|(name, value)| text(name, value)));
    properties.extend_from_slice(&set.properties);
    let offset = (offset != Point::default()).then(|| Element::new("tileoffset").with_point(PLACE, offset));
    element
        .unless("class", set.class.as_str(), "")
        .unless("objectalignment", word(&ALIGNMENTS, set.alignment), ALIGNMENTS[0].1)
        .maybe("tilerendersize", set.fills_cell.then_some("grid"))
        .maybe("fillmode", set.keeps_aspect.then_some("preserve-aspect-fit"))
        .holding(offset)
        .properties(&properties)
}

/// Fills in a `<tile>`. Returns `None` if it then has nothing but its id.
pub(super) fn tile(document: &Document, look: Look, ids: &Ids, mut element: Element) -> Option<Element> {
    let (tile, sprite) = (look.tile(document)?, look.sprite()?);
    let own = &tile.attributes;
    let mut kept = Kept::of(&own.remainder);
    let (mut properties, mut shapes) = (Vec::new(), Vec::new());
    if sprite.part == SpritePart::Whole {
        let mut attributes = own.clone();
        if look.is_covered
            && let Some(maker) = &mut Arc::make_mut(&mut attributes).maker
        {
            maker.set_flags(Flags::SIDES, 0);
        }
        properties = to_properties(&attributes, sprite.shape);
        properties.extend((own.priority > 0).then(|| integer("rpg_maker_priority", own.priority)));
        properties.extend_from_slice(&own.properties);
        sort_as_noted(&mut properties, &kept.notes);
        shapes = drawn_shapes(tile, look);
        // In Tiled's own tileset, flags are only properties.
        if !ids.is_own || !own.collision.is_none() {
            shapes.extend(walls(tile, look, &shapes));
        }
        if ids.is_own {
            restore_shapes(look.set(document)?, tile, &mut shapes);
        }
    }
    let animation = animation(tile, look, ids, &mut properties)?;
    element = element.unless(kept.notes.get("class").unwrap_or("type"), own.class.as_str(), "");
    element = element.unless("probability", own.probability.get(), 1.0);
    element.children.splice(0..0, Element::default().properties(&properties).children);
    let group = kept.notes.take_child("objectgroup");
    if !shapes.is_empty() || group.is_some() {
        let group = group.unwrap_or_else(|| Element::new("objectgroup").with("draworder", "index"));
        element.children.push(group.holding(shapes.iter().map(objects::element)));
    }
    Some(kept.restore(element.wrapping("animation", animation)))
        .filter(|it| it.attributes.len() + it.children.len() > 1)
}

/// Writes a tile's frames. A range of waits, or frames that do not run by themselves, go into a property.
fn animation(tile: &Tile, look: Look, ids: &Ids, properties: &mut Vec<Property>) -> Option<Vec<Element>> {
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
