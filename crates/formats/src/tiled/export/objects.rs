//! What a map holds besides tiles, as object layers: collision, codes, tile types, regions and objects.

use super::element::Element;
use crate::tiled::attributes::{integer, text};
use crate::tiled::{CELL_DATA, CODE, COLLISION, OF_LAYER, REGION, TILE_TYPE};
use retile_model::{Collision, Grid, Map, MapObject, ObjectKind, Point, Project, Property, Rect, Size};

pub(super) struct ObjectLayer {
    pub name: String,
    pub properties: Vec<Property>,
    pub objects: Vec<Element>,
}

pub(super) fn rectangle(object: Element, area: Rect) -> Element {
    object.number("x", area.x).number("y", area.y).number("width", area.width).number("height", area.height)
}

/// A polygon or polyline. Tiled wants its points relative to the object.
fn path(object: Element, tag: &'static str, points: &[Point]) -> Element {
    let origin = points.first().copied().unwrap_or_default();
    let offsets = || {
        points.iter().map(|at| (i64::from(at.x) - i64::from(origin.x), i64::from(at.y) - i64::from(origin.y)))
    };
    let xml: Vec<String> = offsets().map(|(x, y)| format!("{x},{y}")).collect();
    let json: Vec<String> = offsets().map(|(x, y)| format!("{{\"x\":{x},\"y\":{y}}}")).collect();
    let (xml, json) = (format!("<{tag} points=\"{}\"/>", xml.join(" ")), format!("[{}]", json.join(",")));
    rectangle(object, Rect::at(origin, Size::default())).verbatim(tag, xml, json)
}

pub(super) fn zone(object: Element, zone: Collision, area: Rect) -> Element {
    if zone == Collision::Full {
        return rectangle(object, area);
    }
    let corner = |&(x, y): &(u8, u8)| {
        area.origin().offset(i32::from(x) * area.width as i32, i32::from(y) * area.height as i32)
    };
    path(object, "polygon", &zone.outline().iter().map(corner).collect::<Vec<_>>())
}

/// The stretches of a row that share a value other than 0, each in pixels. Values that `joins` refuses stay single.
fn runs(map: &Map, values: &Grid<u8>, joins: fn(u8) -> bool) -> Vec<(Rect, u8)> {
    let mut cells: Vec<(Point, u8)> = values.filled().collect();
    cells.sort_by_key(|(at, _)| (at.y, at.x));
    let runs = cells.chunk_by(|a, b| a.1 == b.1 && joins(a.1) && a.0.offset(1, 0) == b.0);
    let widened = |area: Rect, cells: usize| Rect { width: area.width * cells as u32, ..area };
    runs.map(|run| (widened(cell_area(map, run[0].0), run.len()), run[0].1)).collect()
}

fn cell_area(map: &Map, at: Point) -> Rect {
    let Size { width, height } = map.tile_size;
    Rect::new(at.x * width as i32, at.y * height as i32, width, height)
}

/// The layers that hold something, and how many objects that makes. `names` are those of the map's tile layers.
pub(super) fn layers(project: &Project, map: &Map, names: &[String]) -> (Vec<ObjectLayer>, u32) {
    let mut count = 0;
    let mut object = |name: &str, kind: &str, properties: &[Property]| {
        count += 1;
        let element = Element::new("object").number("id", count).text("name", name).text("type", kind);
        let element =
            element.number("rotation", 0).named("", "rotation").switch("visible", true).named("", "visible");
        element.properties(properties)
    };
    let mut layers = Vec::new();
    for (layer, name) in map.layers.iter().zip(names) {
        const ZONES: [Collision; 6] = {
            use Collision::*;
            [None, Full, TopLeft, TopRight, BottomRight, BottomLeft]
        };
        let (mut zones, mut types, mut codes) = (Grid::new(map.size), Grid::new(map.size), Vec::new());
        for (at, cell) in layer.cells.filled() {
            zones.set(at, ZONES.iter().position(|zone| *zone == cell.collision).unwrap_or(0) as u8);
            types.set(at, cell.tile_type);
            for code in cell.codes.into_iter().flatten().filter_map(|id| project.code(id)) {
                let fields = [text("value", &code.value), text("description", &code.description)];
                codes.push(rectangle(object(&code.name, CODE, &fields), cell_area(map, at)));
            }
        }
        let zones = runs(map, &zones, |zone| zone == 1).into_iter();
        let zones = zones
            .map(|(area, index)| zone(object("", COLLISION, &[]), ZONES[usize::from(index)], area))
            .collect();
        let types = runs(map, &types, |_| true).into_iter();
        let types = types
            .map(|(area, value)| rectangle(object("", TILE_TYPE, &[integer("value", value)]), area))
            .collect();
        for (noun, kind, objects) in
            [("collision", COLLISION, zones), ("codes", CODE, codes), ("tile types", TILE_TYPE, types)]
        {
            let properties = vec![text(CELL_DATA, kind), text(OF_LAYER, name)];
            layers.push(ObjectLayer { name: format!("{name} {noun}"), properties, objects });
        }
    }
    let regions = runs(map, &map.regions, |_| true).into_iter();
    let objects = regions
        .map(|(area, value)| rectangle(object("", REGION, &[integer("value", value)]), area))
        .collect();
    layers.push(ObjectLayer {
        name: "Regions".to_owned(),
        properties: vec![text(CELL_DATA, REGION)],
        objects,
    });

    let mut objects = Vec::new();
    for MapObject { kind, name, layer, points, closed, properties } in map.objects.iter() {
        let mut properties = properties.clone();
        if let ObjectKind::Vector(bits) = kind {
            properties.push(integer("vector_type", bits.0));
        }
        let position = map.layers.iter().position(|other| Some(other.id) == *layer);
        properties.extend(position.map(|position| text(OF_LAYER, &names[position])));
        // An object from Tiled gets its own class back.
        let class = properties.iter().position(|p| *kind == ObjectKind::Shape && p.name == "class");
        let class = class.map_or(kind.name().to_owned(), |index| properties.remove(index).value.to_string());
        let element = object(name, &class, &properties);
        objects.push(match points[..] {
            [] | [_] => {
                rectangle(element, Rect::at(points.first().copied().unwrap_or_default(), Size::default()))
                    .verbatim("point", "<point/>".to_owned(), "true".to_owned())
            }
            [a, b, c, d]
                if *closed
                    && (b, d) == (Point::new(c.x, a.y), Point::new(a.x, c.y))
                    && a.x < c.x
                    && a.y < c.y =>
            {
                rectangle(element, Rect::new(a.x, a.y, c.x.abs_diff(a.x), c.y.abs_diff(a.y)))
            }
            _ => path(element, if *closed { "polygon" } else { "polyline" }, points),
        });
    }
    layers.push(ObjectLayer { name: "Objects".to_owned(), properties: Vec::new(), objects });
    layers.retain(|layer| !layer.objects.is_empty());
    (layers, count)
}
