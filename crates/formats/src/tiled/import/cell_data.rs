//! Reads back what Retile's exports write as objects: the data of cells, and what an object was in its game.

use crate::reading::Codes;
use crate::tiled::attributes::Unclaimed;
use crate::tiled::words::{CELL_DATA, CODE, COLLISION, OBJECT_KINDS, OF_LAYER, REGION, TILE_TYPE};
use retile_model::tile_shapes::zone_of;
use retile_model::{
    Document, Exit, Layer, LayerId, Layout, Map, MapLink, Object, ObjectKind, Point, Projection, Rect, Size,
    VectorType,
};

pub(super) fn is_cell_data(layer: &Layer) -> bool {
    layer.tiles().is_none() && layer.properties.iter().any(|property| property.name == CELL_DATA)
}

pub(super) fn absorb(document: &mut Document, map: &mut Map) {
    let tile_layers = Vec::from_iter(map.tile_layers().map(|layer| (layer.name.clone(), layer.id)));
    let find_layer = |name: &str| tile_layers.iter().find(|(own, _)| own == name).map(|(_, id)| *id);
    // Collision, two codes and a tile type for each cell of each layer, and the regions.
    let mut room = map.size.area() * (4 * tile_layers.len() as u64 + 1);
    let (mut codes, mut emptied) = (Codes::new(document, "Tiled"), Vec::new());
    for position in 0..map.layers.len() {
        let layer = &mut map.layers[position];
        let mut fields = Unclaimed(layer.properties.clone());
        let Some((kind, objects)) = fields.text(CELL_DATA).zip(layer.objects_mut()) else { continue };
        let (mut objects, target) = (std::mem::take(objects), fields.text_if(OF_LAYER, find_layer));
        objects.retain(|object| !apply(document, &mut codes, map, target, &kind, object, &mut room));
        let layer = &mut map.layers[position];
        emptied.extend(objects.is_empty().then_some(layer.id));
        layer.objects_mut().into_iter().for_each(|list| list.append(&mut objects));
    }
    map.layers.retain(|layer| !emptied.contains(&layer.id));
    let path = map.path.clone();
    for object in map.leaves_mut().filter_map(Layer::objects_mut).flatten() {
        restore(object, &path, find_layer);
    }
}

fn restore(object: &mut Object, map_path: &str, find_layer: impl Fn(&str) -> Option<LayerId>) {
    let mut fields = Unclaimed(std::mem::take(&mut object.properties));
    if let Some(storey) = fields.text_if(OF_LAYER, find_layer) {
        object.storey = Some(storey);
        if let Some((kind, _)) = OBJECT_KINDS.into_iter().find(|(_, class)| *class == object.class) {
            object.class.clear();
            object.kind = kind;
            if let ObjectKind::Vector(bits) = &mut object.kind {
                *bits = VectorType(fields.integer("vector_type").unwrap_or(0));
            }
        }
    }
    object.exits = (1..).map_while(|number| take_exit(&mut fields, map_path, number)).collect();
    object.script = crate::tiled::speech::take(&mut fields);
    object.properties = fields.0;
}

fn take_exit(all: &mut Unclaimed, map_path: &str, number: usize) -> Option<Exit> {
    let name = |field: &str| crate::tiled::words::exit_field(number, field);
    all.0.iter().find(|property| property.name == name("file"))?;
    let mut fields = Unclaimed(all.0.clone());
    let cell = Point::new(fields.integer(&name("x"))?, fields.integer(&name("y"))?);
    let path =
        crate::paths::key(&format!("{}/{}", crate::paths::folder(map_path), fields.file(&name("file"))?));
    let link = MapLink::File { path, number: fields.integer(&name("map")).unwrap_or(0) };
    *all = fields;
    Some(Exit::new(link, cell))
}

/// Writes an object into the cells that it covers on `target`. Returns false if it does not stand for data
/// of that `kind`, or if it covers more than the `room` that is left: objects may overlap without end.
fn apply(
    document: &mut Document,
    codes: &mut Codes,
    map: &mut Map,
    target: Option<LayerId>,
    kind: &str,
    object: &Object,
    room: &mut u64,
) -> bool {
    let area = object
        .flat_outline()
        .into_iter()
        .map(|at| Rect::at(at.rounded(), Size::default()))
        .reduce(Rect::union)
        .unwrap_or_default();
    let layout = Layout::new(map);
    let cell_at = |x: i32, y: i32| layout.cell_at(layout.to_picture(Point::new(x, y).into()));
    let middle = cell_at(area.x.midpoint(area.right()), area.y.midpoint(area.bottom()));
    let cells = match layout.projection() {
        Projection::Orthogonal | Projection::Oblique(_) => {
            let Size { width, height } = map.tile_size;
            let cell = |x: i32, y: i32| Point::new(x.div_euclid(width as i32), y.div_euclid(height as i32));
            Rect::spanning(
                cell(area.x, area.y),
                cell(area.right().saturating_sub(1), area.bottom().saturating_sub(1)),
            )
        }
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
    let Some(layer) = target.and_then(|id| map.layer_mut(id)?.tiles_mut()) else { return false };
    let collision =
        Some(zone_of(std::slice::from_ref(object), area)).filter(|zone| kind == COLLISION && !zone.is_none());
    let tile_type = value.filter(|_| kind == TILE_TYPE);
    let (code, description) = (fields.text("value").filter(|_| kind == CODE), fields.text("description"));
    let code =
        code.and_then(|value| codes.id(document, &value, &object.name, &description.unwrap_or_default()));
    for at in cells.points() {
        let mut cell = layer.cells.get(at);
        cell.collision = collision.unwrap_or(cell.collision);
        cell.tile_type = tile_type.unwrap_or(cell.tile_type);
        cell.codes.iter_mut().filter(|place| place.is_none()).take(1).for_each(|place| *place = code);
        layer.cells.set(at, cell);
    }
    collision.is_some() || tile_type.is_some() || code.is_some()
}
