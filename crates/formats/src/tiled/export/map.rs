//! Writes a map's root element.

use super::layers::Layers;
use crate::diagnostic::Diagnostic;
use crate::paths;
use crate::tiled::attributes::{integer, switch, text};
use crate::tiled::kept::{Kept, is_from_tiled, noted_order, sort_as_noted};
use crate::tiled::words::{RENDER_ORDERS, SIZE, TILE_SIZE, colour_text};
use crate::xml::{Element, word};
use retile_model::{Document, Map, Position, Projection, Property, Rgb, Stagger, Value};
use retile_render::has_in_game_view;

pub(super) fn element(mut layers: Layers, tilesets: Vec<Element>) -> Result<Element, Diagnostic> {
    let (document, map) = (layers.files.writing.document, layers.plan.map);
    let kept = Kept::of(&map.remainder);

    let children = layers.all()?;
    let frame = layers.frame;
    let background =
        map.background.or((layers.in_game && has_in_game_view(map)).then_some(Rgb::BLACK.opaque()));
    let element =
        Element::new("map").with("version", super::FORMAT_VERSION).unless("class", map.class.as_str(), "");
    let element = with_projection(element, frame.projection)
        .with("renderorder", word(&RENDER_ORDERS, map.render_order))
        .with_size(SIZE, frame.size)
        .with_size(TILE_SIZE, map.tile_size)
        .with("infinite", u8::from(frame.is_infinite))
        .pair(["parallaxoriginx", "parallaxoriginy"], map.parallax_origin, Position::ZERO)
        .maybe("backgroundcolor", background.map(colour_text))
        .with("nextlayerid", layers.last_layer.saturating_add(1))
        .with("nextobjectid", layers.last_object.saturating_add(1))
        .properties(&properties(document, map, &kept.notes));
    Ok(kept.restore(element.holding(tilesets).holding(children)))
}

fn with_projection(map: Element, projection: Projection) -> Element {
    let shifted = |map: Element, stagger: Stagger| {
        let map = map.with("staggeraxis", if stagger.shifts_columns() { "x" } else { "y" });
        map.with("staggerindex", if stagger.shifts_even() { "even" } else { "odd" })
    };
    match projection {
        Projection::Isometric => map.with("orientation", "isometric"),
        Projection::Staggered(stagger) => shifted(map.with("orientation", "staggered"), stagger),
        Projection::Hexagonal(stagger, side) => {
            shifted(map.with("orientation", "hexagonal").with("hexsidelength", side), stagger)
        }
        Projection::Oblique(skew) => {
            map.with("orientation", "oblique").unless("skewx", skew.x, 0).unless("skewy", skew.y, 0)
        }
        Projection::Orthogonal => map.with("orientation", "orthogonal"),
    }
}

/// Tiled's parallax is a factor of the camera's speed, so TaT's own values travel as properties.
fn properties(document: &Document, map: &Map, notes: &Element) -> Vec<Property> {
    let own = &map.properties;
    let was_stated = |name: &str| {
        noted_order(notes).any(|noted| noted == name) && own.iter().all(|property| property.name != name)
    };
    let goes_by_its_file = is_from_tiled(&map.remainder) && map.name == paths::stem(&map.path);
    let mut properties =
        Vec::from_iter((!goes_by_its_file || was_stated("name")).then(|| text("name", &map.name)));
    properties.extend((map.number != 0 || was_stated("number")).then(|| integer("number", map.number)));
    for preset in document.parallax.iter() {
        for (layer, number) in preset.layers.iter().zip(1..).filter(|(layer, _)| layer.map == map.name) {
            let name = |field: &str| format!("parallax.{}.{number}.{field}", preset.name);
            properties.extend([
                text(&name("placement"), &format!("{:?}", layer.placement)),
                integer(&name("x"), layer.custom.x),
                integer(&name("y"), layer.custom.y),
                Property::new(name("milliseconds_a_pixel"), Value::Number(layer.speed)),
                switch(&name("wrap_x"), layer.wrap_x),
                switch(&name("wrap_y"), layer.wrap_y),
                switch(&name("invert_x"), layer.invert_x),
                switch(&name("invert_y"), layer.invert_y),
            ]);
        }
    }
    properties.extend_from_slice(own);
    sort_as_noted(&mut properties, notes);
    properties
}
