//! Takes back what Retile's exports could only say in objects: the data of cells, and what an object was in its game.

use crate::tiled::attributes::Unclaimed;
use crate::tiled::words::{CELL_DATA, CODE, COLLISION, FORMAT, OF_LAYER, REGION, TILE_TYPE};
use crate::tiled::zones;
use retile_model::scene::{Exit, Layout, MapLink, Object, Projection, Scene, SceneLayer};
use retile_model::{Code, CodeGroup, CodeId, Map, ObjectKind, Point, Project, Rect, VectorType};
use std::sync::Arc;

pub(super) fn is_cell_data(layer: &SceneLayer) -> bool {
    layer.rich_properties.iter().any(|(_, property)| property.name == CELL_DATA)
}

pub(super) fn absorb(project: &mut Project, map: &mut Map, scene: &mut Scene) {
    // Collision, two codes and a tile type for each cell of each layer, and the regions.
    let mut room = map.size.area() * (4 * map.layers.len() as u64 + 1);
    let layout = Layout::new(map, scene);
    scene.layers.retain_mut(|layer| {
        let mut fields =
            Unclaimed(layer.rich_properties.iter().map(|(_, property)| property.clone()).collect());
        let (Some(kind), name) = (fields.text(CELL_DATA), fields.text(OF_LAYER)) else { return true };
        let position = map.layers.iter().position(|layer| Some(&layer.name) == name.as_ref());
        let Some(objects) = layer.objects_mut() else { return true };
        objects.retain(|object| !apply(project, (map, layout), position, &kind, object, &mut room));
        !objects.is_empty()
    });
    scene.for_each_leaf(|layer| {
        layer.objects_mut().into_iter().flatten().for_each(|object| restore(map, object))
    });
}

fn restore(map: &Map, object: &mut Object) {
    let mut fields = Unclaimed(std::mem::take(&mut object.properties));
    if let Some(storey) = fields.text_if(OF_LAYER, |name| map.layers.iter().find(|layer| layer.name == name))
    {
        use ObjectKind::*;
        let kinds = [Vector(VectorType(0)), Program, Sprite, Light, Image, Event];
        object.storey = Some(storey.id);
        if let Some(kind) = kinds.into_iter().find(|kind| kind.name() == object.class) {
            object.class.clear();
            object.kind = if let Vector(_) = kind {
                Vector(VectorType(fields.integer("vector_type").unwrap_or(0)))
            } else {
                kind
            };
        }
    }
    object.exits = (1..).map_while(|number| take_exit(&mut fields, map, number)).collect();
    object.properties = fields.0;
}

fn take_exit(all: &mut Unclaimed, map: &Map, number: usize) -> Option<Exit> {
    let name = |field: &str| crate::tiled::words::exit_field(number, field);
    all.0.iter().find(|property| property.name == name("file"))?;
    let mut fields = Unclaimed(all.0.clone());
    let cell = Point::new(fields.integer(&name("x"))?, fields.integer(&name("y"))?);
    let path =
        crate::paths::key(&format!("{}/{}", crate::paths::folder(&map.path), fields.file(&name("file"))?));
    let link = MapLink::File { path, number: fields.integer(&name("map")).unwrap_or(0) };
    *all = fields;
    Some(Exit::new(link, cell))
}

/// Writes an object into the cells that it covers, on the layer at `position`. False if it does not stand for data
/// of that `kind`, or if it covers more than the `room` that is left: objects may overlap without end.
fn apply(
    project: &mut Project,
    (map, layout): (&mut Map, Layout),
    position: Option<usize>,
    kind: &str,
    object: &Object,
    room: &mut u64,
) -> bool {
    let area = zones::outline(object)
        .into_iter()
        .map(|at| Rect::new(at.x, at.y, 0, 0))
        .reduce(Rect::union)
        .unwrap_or_default();
    let cell_at = |x: i32, y: i32| layout.cell_at(layout.to_picture(Point::new(x, y).into()));
    let middle = cell_at(area.x.midpoint(area.right()), area.y.midpoint(area.bottom()));
    let cells = match layout.projection() {
        Projection::Orthogonal => Rect::spanning(
            cell_at(area.x, area.y),
            cell_at(area.right().saturating_sub(1), area.bottom().saturating_sub(1)),
        ),
        _ => Rect::spanning(middle, middle),
    };
    let Some(cells) = cells.intersection(map.size.rect()).filter(|cells| cells.size().area() <= *room) else {
        return false;
    };
    *room -= cells.size().area();
    let mut fields = Unclaimed(object.properties.clone());
    let value = fields.integer::<u8>("value");
    if let (REGION, Some(region)) = (kind, value) {
        cells.points().for_each(|at| map.regions.set(at, region));
        return true;
    }
    let Some(layer) = position.map(|position| &mut map.layers[position]) else { return false };
    let collision = Some(zones::of_shapes(std::slice::from_ref(object), area))
        .filter(|zone| kind == COLLISION && !zone.is_none());
    let tile_type = value.filter(|_| kind == TILE_TYPE);
    let code = fields.text("value").filter(|value| kind == CODE && !value.is_empty());
    let code = code.and_then(|value| {
        code_id(project, value, &object.name, fields.text("description").unwrap_or_default())
    });
    for at in cells.points() {
        let mut cell = layer.cells.get(at);
        cell.collision = collision.unwrap_or(cell.collision);
        cell.tile_type = tile_type.unwrap_or(cell.tile_type);
        cell.codes.iter_mut().filter(|place| place.is_none()).take(1).for_each(|place| *place = code);
        layer.cells.set(at, cell);
    }
    collision.is_some() || tile_type.is_some() || code.is_some()
}

/// The project's code with this value, which is added if there is none.
fn code_id(project: &mut Project, value: String, name: &str, description: String) -> Option<CodeId> {
    if let Some(code) = project.codes().find(|code| code.value == value) {
        return Some(code.id);
    }
    let id = project.free_code_id()?;
    let groups = Arc::make_mut(&mut project.code_groups);
    if !groups.iter().any(|group| group.name == FORMAT) {
        groups.push(CodeGroup { name: FORMAT.to_owned(), ..CodeGroup::default() });
    }
    let group = groups.iter_mut().find(|group| group.name == FORMAT)?;
    group.codes.push(Code { id, value, name: name.to_owned(), description });
    Some(id)
}
