//! `retile info`.

use crate::arguments::Info;
use crate::report::{self, Failure};
use crate::{adjust, choose};
use retile_editor::tiles::{Field, FieldKind, FieldValue, tile_fields};
use retile_formats::{Diagnostic, counted, missing};
use retile_model::{Character, Document, Layout, Map, MapLink, Point, Size, TileId, Tileset, world};
use serde_json::{Value, json};
use std::collections::BTreeMap;

pub fn run(arguments: &Info) -> Result<(), Failure> {
    let inputs = adjust::open(&arguments.source)?;
    let document = &inputs.document;
    let sets = choose::tilesets(document, &inputs.tilesets)?;
    let tiles: Vec<_> =
        choose::tiles(document, &inputs.tilesets, &arguments.tiles)?.into_iter().flatten().collect();
    let text = if arguments.json {
        format!("{:#}\n", project_json(document, &sets, &tiles, &inputs.diagnostics))
    } else {
        lines(document, &sets, &tiles).iter().map(|line| report::plain(line) + "\n").collect()
    };
    report::print(&text)
}

/// Each of the chosen sets, with its number among all.
fn numbered<'a>(document: &Document, sets: &[&'a Tileset]) -> impl Iterator<Item = (&'a Tileset, usize)> {
    let numbers = BTreeMap::from_iter(document.tilesets.iter().map(|set| set.id).zip(1..));
    sets.iter().map(move |&set| (set, numbers[&set.id]))
}

fn animated(set: &Tileset) -> usize {
    set.tiles.iter().filter(|tile| tile.frames().len() > 1).count()
}

fn autotiles(set: &Tileset) -> usize {
    set.tiles.iter().filter(|tile| tile.autotile.is_some()).count()
}

/// An RPG Maker tileset's slots, each with its image's path.
fn sheets<'a>(document: &'a Document, set: &Tileset) -> Vec<(&'static str, &'a str)> {
    let images = set.slots();
    images.filter_map(|(slot, image)| Some((slot.name(), document.image(image)?.path.as_str()))).collect()
}

fn lines(document: &Document, sets: &[&Tileset], tiles: &[TileId]) -> Vec<String> {
    let mut lines = Vec::new();
    let source = |format: &str, path: &str| {
        let known: Vec<_> = [format, path].into_iter().filter(|text| !text.is_empty()).collect();
        if known.is_empty() { String::new() } else { format!(" ({})", known.join(", ")) }
    };
    if !document.name.is_empty() {
        lines.push(format!("Project “{}”", document.name));
    }
    for (set, number) in numbered(document, sets) {
        let mut facts = vec![format!("{} of {} px", counted(set.tiles.len(), "tile"), set.tile_size)];
        facts.extend(Some(animated(set)).filter(|&count| count > 0).map(|count| format!("{count} animated")));
        facts.extend(Some(autotiles(set)).filter(|&count| count > 0).map(|count| counted(count, "autotile")));
        facts.extend(set.key.map(|key| format!("key colour {key}")));
        facts.extend(set.missing.then(|| missing::label(document, &set.path).to_owned()));
        let source = source(set.format.name(), &set.path);
        lines.push(format!("Tileset {number} “{}”{source}: {}", set.name, facts.join(", ")));
        lines.extend(sheets(document, set).iter().map(|(slot, path)| format!("  Sheet {slot}: {path}")));
        if !set.update_address.is_empty() {
            lines.push(format!("  Updates: {}", set.update_address));
        }
    }
    for (map, number) in document.maps.iter().zip(1..) {
        let (source, layers) =
            (source(map.format.name(), &map.path), counted(map.tile_layers().count(), "layer"));
        lines.push(format!(
            "Map {number} “{}”{source}: {} cells of {} px, {layers}",
            map.name, map.size, map.tile_size
        ));
        for (layer, number) in map.tile_layers().zip(1..) {
            lines.push(format!(
                "  Layer {number} “{}”{}",
                layer.name,
                if layer.visible { "" } else { ", hidden" }
            ));
        }
    }
    for (character, number) in document.characters.values().zip(1..) {
        let size = document
            .frame_size(character)
            .map_or(missing::image_label(document, character.id.image).to_owned(), |size| {
                format!("frames of {size} px")
            });
        let (source, count) = (source(character.format.name(), &character.path), character.motions().len());
        lines.push(format!(
            "Character {number} “{}”{source}: {}, {size}",
            character.name,
            counted(count, "animation")
        ));
    }
    lines.extend(
        missing::paths(document).iter().map(|path| format!("{}: {path}", missing::heading(document, path))),
    );
    for (set, position) in tiles.iter().filter_map(|&tile| document.tilesets.locate(tile)) {
        let tile = &set.tiles[position];
        let frames = counted(tile.pictures().count(), "frame");
        lines.push(format!("Tile {} of “{}”: {} px, {frames}", position + 1, set.name, tile.size()));
        lines.extend(tile_fields(tile).iter().map(|field| format!("  {} = {}", field.id, value_json(field))));
    }
    lines
}

fn size_json(size: Size) -> Value {
    json!({ "width": size.width, "height": size.height })
}

fn value_json(field: &Field) -> Value {
    match (&field.value, &field.kind) {
        (Some(FieldValue::Flag(value)), _) => json!(value),
        (Some(FieldValue::Text(text)), FieldKind::Integer { .. }) => json!(text.parse::<i64>().ok()),
        (Some(FieldValue::Text(text)), _) => json!(text),
        (None, _) => Value::Null,
    }
}

fn project_json(
    document: &Document,
    sets: &[&Tileset],
    tiles: &[TileId],
    diagnostics: &[Diagnostic],
) -> Value {
    let warning = |each: &Diagnostic| json!({ "severity": report::label(each.severity), "file": each.file, "message": each.message });
    json!({
        "name": document.name,
        "author": document.author,
        "description": document.description,
        "tilesets": Vec::from_iter(numbered(document, sets).map(|(set, number)| tileset_json(document, set, number))),
        "maps": maps_json(document),
        "characters": Vec::from_iter(document.characters.values().zip(1..).map(|(it, number)| character_json(document, it, number))),
        "tiles": Vec::from_iter(tiles.iter().filter_map(|&tile| tile_json(document, tile))),
        "missing": missing::paths(document),
        "warnings": Vec::from_iter(diagnostics.iter().map(warning)),
    })
}

fn character_json(document: &Document, character: &Character, number: usize) -> Value {
    let motions = character.motions().into_iter();
    let motions =
        motions.map(|it| json!({ "name": it.pose.name(), "frames": it.frames.len(), "wait": it.wait }));
    json!({
        "number": number,
        "name": character.name,
        "file": character.path,
        "format": character.format.name(),
        "frame_size": document.frame_size(character).map(size_json),
        "animations": Vec::from_iter(motions),
    })
}

fn tileset_json(document: &Document, set: &Tileset, number: usize) -> Value {
    let maker = set.maker.as_ref().map(|maker| {
        json!({ "mode": maker.mode, "note": maker.note, "sheets": Value::from_iter(sheets(document, set)) })
    });
    json!({
        "number": number,
        "name": set.name,
        "file": set.path,
        "format": set.format.name(),
        "missing": set.missing,
        "tiles": set.tiles.len(),
        "tile_size": size_json(set.tile_size),
        "columns": set.columns,
        "runs": Vec::from_iter(set.runs.iter().map(|run| json!({"first": run.start + 1, "columns": run.columns, "indent": run.indent}))),
        "animated": animated(set),
        "autotiles": autotiles(set),
        "key": set.key.map(|key| key.to_string()),
        "update_address": set.update_address,
        "rpg_maker": maker,
    })
}

/// Maps name each other by their numbers in this list. One that is not open is null.
fn maps_json(document: &Document) -> Vec<Value> {
    let (find, numbers): (_, BTreeMap<_, usize>) =
        (document.map_finder(), document.maps.iter().map(|map| map.id).zip(1..).collect());
    let number = |link: &MapLink| find(link).map(|map| numbers[&map.id]);
    document.maps.iter().map(|map| map_json(map, numbers[&map.id], &number)).collect()
}

fn map_json(map: &Map, number: usize, number_of: &dyn Fn(&MapLink) -> Option<usize>) -> Value {
    let point = |at: Point| json!({ "x": at.x, "y": at.y });
    let exits = map.exits().map(|(object, exit)| {
        let file = if let MapLink::File { path, .. } = &exit.map { Some(path) } else { None };
        let cell = world::cell_of(Layout::new(map), object);
        json!({ "cell": point(cell), "map": number_of(&exit.map), "file": file, "place": point(exit.cell) })
    });
    let layers = map.tile_layers().map(|layer| json!({ "name": layer.name, "visible": layer.visible }));
    json!({
        "number": number,
        "name": map.name,
        "file": map.path,
        "format": map.format.name(),
        "size": size_json(map.size),
        "tile_size": size_json(map.tile_size),
        "layers": Vec::from_iter(layers),
        "objects": map.objects().count(),
        "parent": map.parent.as_ref().and_then(number_of),
        "exits": Vec::from_iter(exits),
    })
}

fn tile_json(document: &Document, id: TileId) -> Option<Value> {
    let (set, position) = document.tilesets.locate(id)?;
    let tile = &set.tiles[position];
    Some(json!({
        "tileset": set.name,
        "number": position + 1,
        "size": size_json(tile.size()),
        "waits": Vec::from_iter(tile.frames().iter().map(|frame| [frame.wait.least, frame.wait.greatest])),
        "attributes": Value::from_iter(tile_fields(tile).iter().map(|field| (&field.id, value_json(field)))),
    }))
}
