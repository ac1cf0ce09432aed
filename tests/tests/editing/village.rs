//! The sample, with everything that refers to a tile, an image, a map or a cell.

use crate::sample::{TILE, sample};
use crate::{ids, set};
use retile_model::script::{Action, Amount, Cancel, Choice, Destination, ItemId, ItemKind, Operand};
use retile_model::terrain::{Piece, Terrain, TerrainSet};
use retile_model::*;
use retile_tests::*;
use std::sync::Arc;

pub const TREE: ObjectId = ObjectId::new(11);
pub const CHEST: ObjectId = ObjectId::new(12);
pub const GUARD: ObjectId = ObjectId::new(13);
pub const GATE: ObjectId = ObjectId::new(14);

pub fn map<'a>(document: &'a Document, name: &str) -> &'a Map {
    document.maps.iter().find(|map| map.name == name).unwrap()
}

pub fn object<'a>(document: &'a Document, name: &str, id: ObjectId) -> Option<&'a Object> {
    map(document, name).object(id)
}

/// An object that covers one cell.
pub fn on_cell(id: ObjectId, shape: Shape, Point { x, y }: Point) -> Object {
    let stands = i32::from(matches!(shape, Shape::Tile { .. }));
    let mut object = Object::new(id, shape, Point::new(8 * x, 8 * (y + stands)).into());
    object.size = Position::new(8.0, 8.0);
    object
}

pub fn tile_shape(tile: TileId) -> Shape {
    Shape::Tile { tile, shape: 0, orientation: Orientation::UPRIGHT }
}

/// Besides the sample's "town", it has a "cave" under that in the tree, and a "cellar" under the cave. Each cell of
/// the cave has a region number of its own. The four tiles of "props" look like the first four of "ground":
///
/// 1. is a tree and a named chest in the cave, 2. the guard's picture, 3. in the terrain "Moss", 4. unused.
///
/// The town's gate and its guard lead to (9, 6) in the cave, where the game starts at (2, 1).
pub fn village() -> Document {
    let mut document = sample();
    let (ground, town) = (set(&document, "ground").clone(), document.maps[0].id);
    let mut props = Tileset { key: ground.key, ..Tileset::new(document.new_id(), "props", TILE) };
    props.tiles =
        ground.tiles[..4].iter().map(|tile| Tile::new(document.new_id(), tile.art.clone())).collect();
    document.tilesets.add(props);
    let (props, tiles) = (set(&document, "props").id, ids(&document, "props"));
    let tree = document.tilesets.tile_mut(tiles[0]).unwrap().attributes_mut();
    tree.class = "Tree".to_owned();
    tree.shapes.push(on_cell(ObjectId::new(1), Shape::Ellipse, Point::default()));
    let mut moss = TerrainSet::default();
    (moss.name, moss.icon, moss.terrains) =
        ("Moss".to_owned(), Some(tiles[2]), vec![Terrain::new("Moss", Rgb::BLACK)]);
    moss.pieces = vec![Piece::new(tiles[2], [1; 8])];
    document.terrains_mut(props).unwrap().push(moss);

    let [cave, cellar] = [("cave", "cave.tmx"), ("cellar", "")].map(|(name, path)| {
        let size = Size::new(12, 8);
        let mut map = Map { path: path.to_owned(), ..Map::new(document.new_id(), name, size, TILE) };
        map.layers = ["rock", "rubble"].map(|name| Layer::of_tiles(document.new_id(), name, size)).into();
        *map.cells_mut(0) = Grid::from_fn(size, |at| Cell::of(ground.tiles[(at.x + at.y) as usize % 5].id));
        map.regions = Grid::from_fn(size, |at| (1 + at.x + 12 * at.y) as u8);
        document.add_map(map);
        document.maps[document.maps.len() - 1].id
    });
    let guard = |cell: Point, leads_to: Exit| {
        let (mut object, mut event, mut page) =
            (on_cell(GUARD, Shape::Rectangle, cell), Event::default(), Page::default());
        page.look = Some(Look::new(Figure::Tile { tile: tiles[1], shape: 0 }));
        let to = Destination::Cell(leads_to.map, leads_to.cell);
        let choice = Choice {
            text: "Yes".to_owned(),
            branch: [Action::Transfer { to, facing: None }].into_iter().collect(),
        };
        let amount = Amount { count: Operand::Number(1), lost: false };
        let gift = Action::Give { item: ItemId { kind: ItemKind::Item, number: 1 }, amount };
        page.script =
            [gift, Action::Choose { choices: vec![choice], cancel: Cancel::Refused }].into_iter().collect();
        (event.pages, event.shown) = (vec![page], Some(0));
        (object.kind, object.event) = (ObjectKind::Event, Some(Arc::new(event)));
        object
    };
    let mut chest = on_cell(CHEST, tile_shape(tiles[0]), Point::new(4, 4));
    chest.name = "Chest".to_owned();
    let in_cave = vec![
        on_cell(TREE, tile_shape(tiles[0]), Point::new(3, 3)),
        chest,
        guard(Point::new(11, 7), Exit::new(MapLink::Map(cellar), Point::new(1, 1))),
    ];
    let picture = ImageLayer { image: ground.cut.map(|cut| cut.image), ..ImageLayer::default() };
    let backdrop = Layer::new(document.new_id(), "backdrop", Content::Image(picture));
    let (things, group) = (Layer::of_objects(document.new_id(), "things", in_cave), document.new_id());
    let map = document.map_mut(cave).unwrap();
    let inner = vec![map.layers.remove(1), things];
    map.layers.extend([backdrop, Layer::new(group, "inside", Content::Group(inner))]);
    map.last_object = GUARD.get();
    (map.start, map.parent) = (Some(Point::new(2, 1)), Some(MapLink::Map(town)));
    document.map_mut(cellar).unwrap().parent = Some(MapLink::Map(cave));

    let mut gate = on_cell(GATE, Shape::Rectangle, Point::new(1, 1));
    gate.exits = vec![Exit::new(MapLink::Map(cave), Point::new(9, 6))];
    let by_file = Exit::new(MapLink::File { path: "Cave.tmx".to_owned(), number: 0 }, Point::new(9, 6));
    let doors = Layer::of_objects(document.new_id(), "doors", vec![gate, guard(Point::new(2, 2), by_file)]);
    let map = document.map_mut(town).unwrap();
    map.layers.push(doors);
    map.neighbours = vec![retile_model::Neighbour::new(Side::Right, MapLink::Map(cave))];
    retile_story::refresh_doors(&mut document);
    document
}
