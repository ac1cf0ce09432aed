//! What the renderer and the editor take for granted of a document.
//!
//! A reference to a map, tile, code or object that is gone is allowed: it shows nothing, or leads nowhere.

use super::ReadError;
use retile_model::autotile::Style;
use retile_model::terrain::TerrainSet;
use retile_model::types::Types;
use retile_model::{
    Character, Content, Document, Figure, Layer, Map, Object, Property, Shape, SheetLayout, Size, Tileset,
    Value, limits,
};
use std::collections::BTreeSet;
use std::sync::Arc;

/// Leaves room for all the ids that editing will need.
const LARGEST_ID: u32 = 1 << 30;

type Checked = Result<(), ReadError>;

fn require(holds: bool, cause: impl FnOnce() -> String) -> Checked {
    if holds { Ok(()) } else { Err(ReadError::Invalid(cause())) }
}

/// Checks all of a document that came from outside.
pub(super) fn check(document: &Document) -> Checked {
    limits::check_tile(document.tile_size)?;
    ids(document)?;
    for set in document.tilesets.iter() {
        art(document, set).map_err(|cause| cause.inside("tileset", &set.name))?;
    }
    for structure in document.structures.iter().flat_map(|palette| &palette.structures) {
        let (size, cells) = (structure.stamp.size, structure.stamp.cells.len());
        require(size.area() == cells as u64 && size.width.max(size.height) <= limits::MAP_SIDE, || {
            format!("the structure “{}” cannot be {size} with {cells} cells", structure.name)
        })?;
    }
    for preset in document.parallax.iter() {
        // TaT holds a speed in 32 bits.
        require(preset.layers.iter().all(|layer| (layer.speed.get() as f32).is_finite()), || {
            format!("a speed of the parallax preset “{}” is out of range", preset.name)
        })?;
    }
    for each in document.characters.values() {
        character(document, each).map_err(|cause| cause.inside("character", &each.name))?;
    }
    check_changed(&Document::default(), document)
}

fn character(document: &Document, Character { id, layout, .. }: &Character) -> Checked {
    require(document.image(id.image).is_some(), || format!("image {} is not listed", id.image.get()))?;
    require(id.slot < layout.slots(), || format!("its sheet has no place {}", id.slot))?;
    let SheetLayout::Listed { frames, motions } = layout else { return Ok(()) };
    limits::check_image(*frames)?;
    let is_on_sheet = |at: &retile_model::Point| frames.rect().contains(*at);
    require(
        frames.area() > 0
            && motions.iter().all(|it| !it.frames.is_empty() && it.frames.iter().all(is_on_sheet)),
        || "an animation has no frames, or one that is not on its sheet".to_owned(),
    )
}

/// Checks what an edit can get wrong, in the maps and tilesets that `now` does not share with `before`.
pub(super) fn check_changed(before: &Document, now: &Document) -> Checked {
    if !Arc::ptr_eq(&before.types, &now.types) {
        types(&now.types)?;
    }
    let unchanged: BTreeSet<_> = before.maps.iter().map(Arc::as_ptr).collect();
    for new in now.maps.iter().filter(|map| !unchanged.contains(&Arc::as_ptr(map))) {
        map(new, before.map(new.id)).map_err(|cause| cause.inside("map", &new.name))?;
    }
    let unchanged: BTreeSet<_> = before.tilesets.iter().map(Arc::as_ptr).collect();
    for new in now.tilesets.iter().filter(|set| !unchanged.contains(&Arc::as_ptr(set))) {
        tileset(new).map_err(|cause| cause.inside("tileset", &new.name))?;
    }
    Ok(())
}

fn types(types: &Types) -> Checked {
    require(types.names().count() <= limits::TYPES, || {
        "there are more than 4,096 types and enums".to_owned()
    })?;
    for class in &types.classes {
        class.size.into_iter().try_for_each(limits::check_tile)?;
        class.fields.iter().try_for_each(|field| properties(std::slice::from_ref(&field.default), 0))?;
    }
    types.too_large().map_or(Ok(()), |class| {
        Err(ReadError::Invalid(format!("the type “{}” has more than 1,024 fields", class.name)))
    })
}

fn ids(document: &Document) -> Checked {
    let mut ids: Vec<u32> = document.images.keys().map(|id| id.get()).collect();
    for set in document.tilesets.iter() {
        ids.push(set.id.get());
        ids.extend(set.tiles.iter().map(|tile| tile.id.get()));
    }
    for map in &document.maps {
        ids.push(map.id.get());
        ids.extend(map.all_layers().map(|layer| layer.id.get()));
    }
    let next = document.next_id.get();
    require(next <= LARGEST_ID && ids.iter().all(|&id| id < next), || {
        format!("the project's next id, {next}, is out of range")
    })?;
    distinct(ids, "things")?;
    distinct(document.codes().map(|code| code.id.0.get().into()).collect(), "codes")
}

fn distinct(mut ids: Vec<u32>, what: &str) -> Checked {
    ids.sort_unstable();
    ids.windows(2).try_for_each(|pair| {
        require(pair[0] != pair[1], || format!("two {what} in the project have the id {}", pair[0]))
    })
}

fn art(document: &Document, set: &Tileset) -> Checked {
    limits::check_tile(set.tile_size)?;
    limits::check_tileset(set.columns.unwrap_or(0).into())?;
    require(set.has_sound_runs(), || "its runs are out of order, or do not fit its width".to_owned())?;
    for tile in &set.tiles {
        let block = tile.autotile.map_or(Size::square(1), Style::block);
        for picture in tile.pictures() {
            // Old formats allow frames of no pixels.
            let size = Size::new(picture.rect.width / block.width, picture.rect.height / block.height);
            limits::check_picture(size.max(Size::square(1)))?;
            limits::check_place(picture.rect.origin())?;
        }
    }
    set.images().try_for_each(|image| {
        require(document.image(image).is_some(), || format!("image {} is not listed", image.get()))
    })
}

fn tileset(set: &Tileset) -> Checked {
    limits::check_place(set.offset)?;
    properties(&set.properties, 0)?;
    for attributes in set.tiles.iter().map(|tile| &tile.attributes) {
        if let Some(picture) = attributes.own_art {
            limits::check_place(picture.rect.origin())?;
            limits::check_image(picture.rect.size())?;
        }
        properties(&attributes.properties, 0)?;
        attributes.shapes.iter().try_for_each(object)?;
    }
    set.terrains.iter().try_for_each(terrains)
}

fn terrains(set: &TerrainSet) -> Checked {
    let greatest = set.pieces.iter().flat_map(|piece| piece.marks).max().unwrap_or(0);
    require(usize::from(greatest) <= set.terrains.len(), || {
        format!("a tile of “{}” is marked with terrain {greatest}, which is not listed", set.name)
    })?;
    properties(&set.properties, 0)?;
    set.terrains.iter().try_for_each(|terrain| properties(&terrain.properties, 0))
}

/// Objects that the map shares with `before` are not looked at, so that a stroke costs the same on a crowded map.
fn map(map: &Map, before: Option<&Map>) -> Checked {
    limits::check_tile(map.tile_size)?;
    if let retile_model::Projection::Oblique(skew) = map.projection {
        limits::check_skew(skew, map.tile_size)?;
    }
    [map.start, map.first_cell, map.world_place, Some(map.shift)]
        .into_iter()
        .flatten()
        .try_for_each(place)?;
    let is_near = |it: &retile_model::Neighbour| it.offset.unsigned_abs() <= limits::MAP_SIDE;
    require(map.neighbours.iter().all(is_near), || "a neighbour lies far from its map".to_owned())?;
    properties(&map.properties, 0)?;
    nesting(&map.layers, 0)?;
    let unchanged = before.into_iter().flat_map(Map::all_layers).map(|layer| layer.objects().as_ptr());
    let unchanged = BTreeSet::from_iter(unchanged);
    for layer in map.all_layers() {
        require((0.0..=1.0).contains(&layer.opacity.get()), || {
            format!("the opacity of the layer “{}” is not from 0 to 1", layer.name)
        })?;
        properties(&layer.properties, 0)?;
        if !unchanged.contains(&layer.objects().as_ptr()) {
            layer.objects().iter().try_for_each(object)?;
        }
    }
    Ok(())
}

fn place(at: retile_model::Point) -> Checked {
    require(limits::check_place(at).is_ok(), || format!("({}, {}) is far outside any map", at.x, at.y))
}

fn nesting(layers: &[Layer], depth: usize) -> Checked {
    let most = limits::GROUP_DEPTH;
    require(depth <= most, || format!("groups of layers are nested more than {most} deep"))?;
    layers.iter().try_for_each(|layer| match &layer.content {
        Content::Group(inner) => nesting(inner, depth + 1),
        _ => Ok(()),
    })
}

fn object(object: &Object) -> Checked {
    require((0.0..=1.0).contains(&object.opacity.get()), || {
        format!("the opacity of object {} is not from 0 to 1", object.id.get())
    })?;
    for look in object.looks() {
        require(!matches!(look.figure, Figure::Frame { frames, .. } if frames.area() == 0), || {
            format!("the picture of event {} has no frames", object.id.get())
        })?;
    }
    if let Shape::Polygon(points) | Shape::Line(points) = &object.shape {
        require(points.len() <= limits::OUTLINE_POINTS, || {
            format!("object {} has more than 65,536 points", object.id.get())
        })?;
    }
    object.exits.iter().try_for_each(|exit| place(exit.cell))?;
    properties(&object.properties, 0)
}

fn properties(all: &[Property], depth: usize) -> Checked {
    let most = limits::PROPERTY_DEPTH;
    require(depth <= most, || format!("properties are nested more than {most} deep"))?;
    all.iter().try_for_each(|property| match &property.value {
        Value::Class(inner) | Value::List(inner) => properties(inner, depth + 1),
        _ => Ok(()),
    })
}
