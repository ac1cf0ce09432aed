//! A cell in words.

use super::codes::code_label;
use super::outlines::{crosses, encloses, sides};
use super::tile_types::TileType;
use retile_model::scene::{Layout, Object, Projection};
use retile_model::{
    Cell, Collision, Document, Map, MapObject, ObjectKind, Point, Position, Project, Rect, TilesetId, Tint,
    TypedProperty, VectorType,
};

pub fn collision_name(zone: Collision) -> &'static str {
    match zone {
        Collision::None => "None",
        Collision::Full => "Whole tile",
        Collision::TopLeft => "Top left corner",
        Collision::TopRight => "Top right corner",
        Collision::BottomRight => "Bottom right corner",
        Collision::BottomLeft => "Bottom left corner",
    }
}

fn pixels(map: &Map, at: Point) -> Rect {
    let size = map.tile_size;
    Rect::at(
        Point::new(at.x.saturating_mul(size.width as i32), at.y.saturating_mul(size.height as i32)),
        size,
    )
}

/// The pixel in the middle of a cell.
pub(super) fn centre(map: &Map, at: Point) -> Point {
    let cell = pixels(map, at);
    cell.origin().offset(cell.width as i32 / 2, cell.height as i32 / 2)
}

/// An object of a scene as a line of points, in pixels that count along the map's rows and columns as if its cells
/// were upright, which is how [`touches`] and the walker see every projection.
pub(super) fn outline_of(map: &Map, layout: Layout, object: &Object) -> MapObject {
    let upright = |at: Position| match layout.projection() {
        Projection::Orthogonal => at.rounded(),
        Projection::Isometric => {
            let stretch = f64::from(map.tile_size.width) / f64::from(map.tile_size.height.max(1));
            layout.to_map(at).times(Position::new(stretch, 1.0)).rounded()
        }
        _ => centre(map, layout.cell_at(at)),
    };
    MapObject {
        kind: object.kind,
        name: object.name.clone(),
        layer: object.storey,
        points: layout.outline(object, None).into_iter().map(upright).collect(),
        closed: object.is_closed(),
        properties: object.properties.iter().filter_map(TypedProperty::plain).collect(),
    }
}

/// Whether an object stands in a cell, runs through it or covers it.
pub(super) fn touches(map: &Map, object: &MapObject, at: Point) -> bool {
    let Rect { x, y, width, height } = pixels(map, at);
    // An area that ends on the line before a cell, as the event next to it does, is not in it.
    let edge = u32::from(object.closed && object.points.len() > 2 && width.min(height) > 1);
    let cell = Rect::new(
        x.saturating_add_unsigned(edge),
        y.saturating_add_unsigned(edge),
        width - edge,
        height - edge,
    );
    let (right, bottom) = (cell.right() - 1, cell.bottom() - 1);
    let diagonals =
        [(cell.origin(), Point::new(right, bottom)), (Point::new(right, cell.y), Point::new(cell.x, bottom))];
    object.points.iter().any(|&point| cell.contains(point))
        || sides(&object.points, object.closed).any(|side| diagonals.iter().any(|&line| crosses(line, side)))
        || (object.closed && encloses(&object.points, centre(map, at)))
}

/// A tile as users know it, such as `forest 12`.
pub(super) fn tile_name(project: &Project, cell: Cell) -> String {
    match cell.tile.and_then(|tile| project.tilesets.locate(tile)) {
        Some((set, position)) => format!("{} {}", set.name, position + 1),
        None => "No tile".to_owned(),
    }
}

fn describe_tile(project: &Project, cell: Cell) -> String {
    let mut parts = vec![tile_name(project, cell)];
    let tile = cell.tile.and_then(|tile| project.tilesets.tile(tile));
    let turns = u32::from(cell.orientation.quarter_turns());
    parts.extend(tile.and_then(|tile| tile.autotile).map(|_| format!("shape {}", cell.shape)));
    parts.extend((turns > 0).then(|| format!("rotated {}°", turns * 90)));
    parts.extend(cell.orientation.flips_horizontally().then(|| "flipped horizontally".to_owned()));
    parts.extend(cell.orientation.flips_vertically().then(|| "flipped vertically".to_owned()));
    parts.join(", ")
}

/// The tileset to offer for painting a map: the first that its file names, else that of its first tile.
pub fn main_tileset(project: &Project, map: &Map) -> Option<TilesetId> {
    let first_tile =
        || map.layers.iter().find_map(|layer| layer.cells.filled().find_map(|(_, cell)| cell.tile));
    map.tilesets.first().copied().or_else(|| Some(project.tilesets.locate(first_tile()?)?.0.id))
}

/// The names of the bits that are set, lowest first.
fn named_bits(bits: u16, names: &[&str]) -> String {
    let set = names.iter().zip(0..).filter(|(_, bit)| bits >> bit & 1 == 1);
    set.map(|(name, _)| *name).collect::<Vec<_>>().join(", ")
}

/// Labels and values for all that is in a cell, top layer first. A label that starts with two spaces is a
/// detail of the layer or object above it. Empty outside the map.
pub fn describe_cell(project: &Project, map: &Map, at: Point) -> Vec<(String, String)> {
    describe(project, map, &map.objects, at)
}

/// As [`describe_cell`], with some objects of the map's scene: those that may be in the cell.
pub fn describe_scene_cell<'a>(
    document: &Document,
    map: &Map,
    near: impl Iterator<Item = &'a Object>,
    at: Point,
) -> Vec<(String, String)> {
    let layout = Layout::new(map, document.scene(map.id));
    describe(document, map, &near.map(|it| outline_of(map, layout, it)).collect::<Vec<_>>(), at)
}

fn describe(project: &Project, map: &Map, objects: &[MapObject], at: Point) -> Vec<(String, String)> {
    let mut rows = Vec::new();
    if !map.size.rect().contains(at) {
        return rows;
    }
    let mut row = |label: &str, value: String| rows.push((label.to_owned(), value));
    row("Cell", format!("{}, {}", at.x, at.y));
    for layer in map.layers.iter().rev() {
        let (cell, tint) = (layer.cells.get(at), layer.tints.get(at));
        row(&layer.name, describe_tile(project, cell));
        if !cell.collision.is_none() {
            row("  Collision", collision_name(cell.collision).to_owned());
        }
        for code in cell.codes.into_iter().flatten().filter_map(|id| project.code(id)) {
            row("  Code", code_label(code));
        }
        if let Some(name) = TileType::of(cell).name() {
            row("  Type", name);
        }
        if tint != Tint::default() {
            row("  Tint", format!("{:+}, {:+}, {:+}", tint.0[0], tint.0[1], tint.0[2]));
        }
    }
    if let shadow @ 1.. = map.shadows.get(at) {
        row("Shadow", named_bits(shadow.into(), &["top left", "top right", "bottom left", "bottom right"]));
    }
    if let region @ 1.. = map.regions.get(at) {
        row("Region", region.to_string());
    }
    for object in objects.iter().filter(|object| touches(map, object, at)) {
        let kind = object.kind.name();
        row(&(kind[..1].to_uppercase() + &kind[1..]), object.name.clone());
        if let ObjectKind::Vector(VectorType(bits)) = object.kind {
            row("  Type", named_bits(bits as u16, &["solid", "under", "one-way", "stairs", "waypoint"]));
        }
        if let Some(layer) = object.layer.and_then(|id| map.layer(id)) {
            row("  Layer", layer.name.clone());
        }
        for property in &object.properties {
            let value = property.value.to_string();
            if !value.is_empty() {
                row(&format!("  {}", property.name), value);
            }
        }
    }
    rows
}
