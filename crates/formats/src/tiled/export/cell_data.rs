//! What cells hold besides tiles, as layers of objects: collision, codes, tile types and regions.

use crate::baking::{LooseWall, loose_walls, runs, side_bars, zone_of_tile};
use crate::tiled::attributes::{integer, text};
use crate::tiled::words::{CELL_DATA, CODE, COLLISION, OF_LAYER, REGION, TILE_TYPE};
use retile_model::tile_shapes::{ZONES, rectangle, zone_shape};
use retile_model::{
    Collision, Document, Grid, Layout, Map, Object, Position, Projection, Property, Rect, Size,
};

pub(super) struct DataLayer {
    pub name: String,
    pub properties: Vec<Property>,
    pub objects: Vec<Object>,
}

/// The area of a run of cells, in map pixels.
fn area(map: &Map, layout: Layout, cells: Rect) -> Rect {
    let is_isometric = layout.projection() == Projection::Isometric;
    let Size { width, height } =
        if is_isometric { Size::square(map.tile_size.height) } else { map.tile_size };
    let corner = layout.to_map(layout.cell_centre(cells.origin()))
        - Position::new(f64::from(width) / 2.0, f64::from(height) / 2.0);
    Rect::at(corner.rounded(), Size::new(cells.width * width, height))
}

/// Whether every cell has the collision zone of its tile. Such a map needs no collision layer in Tiled.
fn follows_tiles(document: &Document, map: &Map) -> bool {
    let mut cells = map.tile_layers().flat_map(|layer| layer.cells().filled());
    cells.all(|(_, cell)| cell.collision == zone_of_tile(document, cell))
}

/// Builds the data layers that are not empty. `names` are the written names of the map's tile layers.
pub(super) fn layers(
    document: &Document,
    map: &Map,
    layout: Layout,
    names: &[String],
    from_tiled: bool,
) -> Vec<DataLayer> {
    let joins = matches!(layout.projection(), Projection::Orthogonal | Projection::Oblique(_));
    let object = |class: &str, zone: Collision, cells: Rect, properties: Vec<Property>| {
        let mut object = zone_shape(zone, area(map, layout, cells));
        (object.class, object.properties) = (class.to_owned(), properties);
        object
    };
    let valued = |class: &str, values: &Grid<u8>| -> Vec<Object> {
        let each = |(cells, value)| object(class, Collision::Full, cells, vec![integer("value", value)]);
        runs(values, |_| joins).into_iter().map(each).collect()
    };
    let mut layers = Vec::new();
    for (layer, name) in map.tile_layers().zip(names) {
        let (mut zones, mut types, mut codes) = (Grid::new(map.size), Grid::new(map.size), Vec::new());
        for (at, cell) in layer
            .cells()
            .filled()
            .filter(|(_, cell)| (cell.collision, cell.tile_type, cell.codes) != Default::default())
        {
            zones.set(
                at,
                ZONES.iter().position(|zone| *zone == cell.collision).map_or(0, |index| index as u8 + 1),
            );
            types.set(at, cell.tile_type);
            for code in cell.codes.into_iter().flatten().filter_map(|id| document.code(id)) {
                let fields = vec![text("value", &code.value), text("description", &code.description)];
                codes.push(object(CODE, Collision::Full, Rect::spanning(at, at), fields));
                codes.last_mut().into_iter().for_each(|object| object.name.clone_from(&code.name));
            }
        }
        let zones = runs(&zones, |zone| joins && zone == 1).into_iter();
        let zones = zones
            .map(|(cells, index)| object(COLLISION, ZONES[usize::from(index - 1)], cells, Vec::new()))
            .collect();
        for (noun, kind, objects) in [
            ("collision", COLLISION, zones),
            ("codes", CODE, codes),
            ("tile types", TILE_TYPE, valued(TILE_TYPE, &types)),
        ] {
            let properties = vec![text(CELL_DATA, kind), text(OF_LAYER, name)];
            layers.push((kind, DataLayer { name: format!("{name} {noun}"), properties, objects }));
        }
    }
    let regions = valued(REGION, &map.regions);
    layers.push((
        REGION,
        DataLayer { name: "Regions".to_owned(), properties: vec![text(CELL_DATA, REGION)], objects: regions },
    ));
    let (floorless, others): (Vec<_>, _) =
        loose_walls(document, map).into_iter().partition(|wall| wall.lacks_floor);
    for (name, walls) in [("No floor", floorless), ("Other walls", others)] {
        let bars = |wall: LooseWall| side_bars(wall.sides, area(map, layout, wall.cells));
        let mut objects: Vec<_> = walls.into_iter().flat_map(bars).map(rectangle).collect();
        objects.iter_mut().for_each(|object| object.class = COLLISION.to_owned());
        layers.push((COLLISION, DataLayer { name: name.to_owned(), properties: Vec::new(), objects }));
    }
    layers.retain(|(_, layer)| !layer.objects.is_empty());
    if from_tiled && layers.iter().all(|(kind, _)| *kind == COLLISION) && follows_tiles(document, map) {
        return Vec::new();
    }
    layers.into_iter().map(|(_, layer)| layer).collect()
}
