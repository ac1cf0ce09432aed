//! A map with its tile layers.

use super::element::{Element, distinct};
use super::looks::Plane;
use super::objects;
use crate::tiled::GID;
use crate::tiled::attributes::{integer, switch, text};
use retile_model::{Grid, Map, Project, Property, Rgb, Value};
use retile_render::Pass;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

/// `gid` gives the global id for a look's number.
pub(super) fn element(
    project: &Project,
    map: &Map,
    planes: &BTreeMap<Plane, Grid<u32>>,
    tilesets: Vec<Element>,
    gid: &dyn Fn(u32) -> u32,
) -> Element {
    // Engines find layers by name, so no two share one, and the user's own are named first.
    let mut taken = BTreeSet::new();
    let names: Vec<String> = map.layers.iter().map(|layer| distinct(&layer.name, &mut taken)).collect();
    let head = |tag: &'static str, kind: &str, id: usize, name: &str| {
        let element = Element::new(tag).typed(kind).number("id", id).text("name", name);
        element.number("x", 0).named("", "x").number("y", 0).named("", "y")
    };
    let mut layers = Vec::new();
    for (&(pass, position), cells) in planes {
        let layer = position.map(|position| &map.layers[position]);
        let mut properties = layer.map_or(Vec::new(), |layer| layer.properties.clone());
        let name = match (pass, position) {
            (_, None) => distinct("Shadows", &mut taken),
            (Pass::Legs, _) => distinct("Table legs", &mut taken),
            (Pass::Starred, Some(position)) => {
                properties.push(switch("above_characters", true));
                distinct(&format!("{} starred", names[position]), &mut taken)
            }
            (_, Some(position)) => names[position].clone(),
        };
        let any_visible = || map.layers.iter().any(|layer| layer.visible);
        layers.push(
            head("layer", "tilelayer", layers.len() + 1, &name)
                .number("width", map.size.width)
                .number("height", map.size.height)
                .switch("visible", layer.map_or_else(any_visible, |layer| layer.visible))
                .switch("locked", layer.is_some_and(|layer| layer.locked))
                .number("opacity", layer.map_or(1.0, |layer| layer.opacity.0.clamp(0.0, 1.0)))
                .properties(&properties)
                .cells(lines(cells, gid)),
        );
    }
    let (object_layers, object_count) = objects::layers(project, map, &names);
    for layer in object_layers {
        // Hidden, because Tiled draws visible objects into the picture.
        let element =
            head("objectgroup", "objectgroup", layers.len() + 1, &distinct(&layer.name, &mut taken));
        let element = element.switch("visible", false).number("opacity", 1).properties(&layer.properties);
        layers.push(element.list("objects", layer.objects));
    }
    let mut element = Element::new("map")
        .typed("map")
        .text("version", super::FORMAT_VERSION)
        .text("orientation", "orthogonal")
        .text("renderorder", "right-down")
        .number("width", map.size.width)
        .number("height", map.size.height)
        .number("tilewidth", map.tile_size.width)
        .number("tileheight", map.tile_size.height)
        .switch("infinite", false)
        .number("nextlayerid", layers.len() + 1)
        .number("nextobjectid", object_count + 1);
    if let Some(colour) = map.background {
        let colour =
            if colour[3] == 255 { Rgb::of(colour).to_string() } else { Value::Colour(colour).to_string() };
        element = element.text("backgroundcolor", colour);
    }
    element.properties(&properties(project, map)).list("tilesets", tilesets).list("layers", layers)
}

fn lines(cells: &Grid<u32>, gid: &dyn Fn(u32) -> u32) -> String {
    let mut lines = String::new();
    for at in cells.size().rect().points() {
        let cell = cells.get(at);
        let separator = if at.x > 0 {
            ","
        } else if at.y > 0 {
            ",\n"
        } else {
            ""
        };
        let _ = write!(lines, "{separator}{}", if cell == 0 { 0 } else { gid(cell & GID) | (cell & !GID) });
    }
    lines
}

/// Tiled's parallax is a factor of the camera's speed, so TaT's own values travel as properties.
fn properties(project: &Project, map: &Map) -> Vec<Property> {
    let mut properties = vec![text("name", &map.name)];
    properties.extend((map.number != 0).then(|| integer("number", map.number)));
    for preset in project.parallax.iter() {
        for (layer, number) in preset.layers.iter().zip(1..).filter(|(layer, _)| layer.map == map.name) {
            let name = |field: &str| format!("parallax.{}.{number}.{field}", preset.name);
            properties.extend([
                text(&name("placement"), &format!("{:?}", layer.placement)),
                integer(&name("x"), layer.custom.x),
                integer(&name("y"), layer.custom.y),
                Property::new(name("milliseconds_a_pixel"), Value::Real(layer.speed)),
                switch(&name("wrap_x"), layer.wrap_x),
                switch(&name("wrap_y"), layer.wrap_y),
                switch(&name("invert_x"), layer.invert_x),
                switch(&name("invert_y"), layer.invert_y),
            ]);
        }
    }
    properties.extend(map.properties.iter().cloned());
    properties
}
