//! What a type has beyond Tiled's class, as JSON in a property of the project.

use super::{items, text};
use crate::reading::Reading;
use crate::tiled::import::local_ids;
use retile_model::types::{ObjectType, TypeShape};
use retile_model::{Document, Number, OrderBy, Size, TileId, Tileset, limits};
use serde_json::{Map, Value, json};
use std::collections::HashMap;

const PROPERTY: &str = "retile_types";
const SHAPES: [(TypeShape, &str); 2] = [(TypeShape::Ellipse, "ellipse"), (TypeShape::Point, "point")];
const LIMITS: [&str; 2] = ["min", "max"];

/// Gives the name of the tileset that a tile is written into, and its id there.
pub(in crate::tiled) type TilePlace<'a> = &'a dyn Fn(TileId) -> Option<(String, u32)>;

/// The first tile of each class. It is the picture of a type that states none, since that is how Tiled's users
/// give a class its art.
fn tiles_by_class(document: &Document) -> HashMap<&str, TileId> {
    let tiles = document.tilesets.iter().rev().flat_map(|set| set.tiles.iter().rev());
    let with_class = tiles.filter(|tile| !tile.attributes.class.is_empty());
    with_class.map(|tile| (tile.attributes.class.as_str(), tile.id)).collect()
}

/// Tells apart tilesets of one name.
fn sheet_name<'a>(document: &'a Document, set: &Tileset) -> Option<&'a str> {
    let image = set.sheets.first().copied().flatten().or_else(|| set.images().next())?;
    Some(crate::paths::file_name(&document.image(image)?.path))
}

fn stated(project: &Value) -> Value {
    let property = items(&project["properties"]).iter().find(|it| it["name"] == PROPERTY);
    let json = property.map(|it| text(&it["value"])).filter(|json| crate::json::check_limits(json).is_ok());
    json.and_then(|json| serde_json::from_str(json).ok()).unwrap_or_default()
}

pub(super) fn read(reading: &Reading, project: &Value, classes: &mut [ObjectType]) {
    let document = &reading.document;
    let (all, by_class) = (stated(project), tiles_by_class(document));
    for class in classes {
        let own = &all[&class.name];
        let tile = |place: &Value| {
            let id = u32::try_from(place["id"].as_u64()?).ok()?;
            let sets = document.tilesets.iter().enumerate().rev();
            let mut named = Vec::from_iter(sets.filter(|(_, set)| place["tileset"] == set.name));
            named.order_by(|(_, set)| place["image"].as_str() != sheet_name(document, set));
            named.into_iter().find_map(|(position, _)| Some(local_ids(reading, position).get(&id)?.0))
        };
        class.tile = own.get("tile").map_or_else(|| by_class.get(class.name.as_str()).copied(), tile);
        class.shape = SHAPES.iter().find(|it| own["shape"] == it.1).map(|it| it.0).unwrap_or_default();
        let side = |name: &str| Some(own[name].as_u64()?.clamp(1, limits::TILE_SIDE.into()) as u32);
        class.size = side("width").zip(side("height")).map(|(width, height)| Size::new(width, height));
        for field in &mut class.fields {
            let own = &own["fields"][&field.default.name];
            field.limits = LIMITS.map(|name| own[name].as_f64().map(Number::from));
            text(&own["target"]).clone_into(&mut field.target);
        }
    }
}

/// A record of the entries that have a value, unless none has.
fn record<'a>(entries: impl IntoIterator<Item = (&'a str, Option<Value>)>) -> Option<Value> {
    let all = Map::from_iter(entries.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value?))));
    (!all.is_empty()).then_some(Value::Object(all))
}

pub(super) fn write(document: &Document, project: &mut Value, classes: &[&ObjectType], place: TilePlace) {
    let by_class = tiles_by_class(document);
    let of_class = |class: &ObjectType| {
        let fields = class.fields.iter().map(|field| {
            let limits = LIMITS.into_iter().zip(field.limits.map(|limit| Some(json!(limit?.get()))));
            let target = (!field.target.is_empty()).then(|| json!(field.target));
            (field.default.name.as_str(), record(limits.chain([("target", target)])))
        });
        let tile = class.tile.and_then(|tile| {
            let ((tileset, id), own) = (place(tile)?, document.tilesets.locate(tile)?.0);
            let has_namesake = document.tilesets.iter().any(|set| set.id != own.id && set.name == own.name);
            let image = sheet_name(document, own).filter(|_| has_namesake).map(|name| json!(name));
            record([("tileset", Some(json!(tileset))), ("id", Some(json!(id))), ("image", image)])
        });
        let is_implied = class.tile == by_class.get(class.name.as_str()).copied();
        record([
            ("tile", (!is_implied).then(|| tile.unwrap_or_default())),
            ("shape", SHAPES.iter().find(|it| it.0 == class.shape).map(|it| json!(it.1))),
            ("width", class.size.map(|size| json!(size.width))),
            ("height", class.size.map(|size| json!(size.height))),
            ("fields", record(fields)),
        ])
    };
    let all = record(classes.iter().map(|class| (class.name.as_str(), of_class(class))));
    if *all.as_ref().unwrap_or(&Value::Null) != stated(project) {
        let others = items(&project["properties"]).iter().filter(|it| it["name"] != PROPERTY).cloned();
        let own = all.map(|all| json!({ "name": PROPERTY, "type": "string", "value": all.to_string() }));
        project["properties"] = others.chain(own).collect();
    }
}
