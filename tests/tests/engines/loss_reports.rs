//! Every writer that has a reader: whatever differs after writing and reading back is in the loss report.

use crate::support::*;
use retile_formats::Scope;
use retile_formats::export::writers;
use retile_model::scene::{
    Exit, MapLink, Object, ObjectId, Projection, RenderOrder, Scene, SceneLayer, Shape,
};
use retile_model::{
    Attributes, Cell, Collision, Document, Layer, Map, Point, Position, Property, Size, Tile, TileDetails,
    Value, Wait,
};
use std::sync::Arc;

/// The words that tell of its loss, how to give it to a document, and whether a document has it.
type Feature = (&'static str, fn(&mut Document), fn(&Document) -> bool);

fn tiles(document: &Document) -> impl Iterator<Item = &Tile> {
    document.tilesets.iter().flat_map(|set| &set.tiles)
}

fn tile(document: &mut Document) -> &mut Tile {
    &mut Arc::make_mut(&mut document.tilesets.edit()[0]).tiles[1]
}

fn attributes(document: &mut Document) -> &mut Attributes {
    tile(document).attributes_mut()
}

fn details(document: &mut Document) -> &mut TileDetails {
    let (set, tile) = (document.tilesets[0].id, tile(document).id);
    document.details_mut(set).tiles.entry(tile).or_default()
}

fn any_details(document: &Document, has: fn(&TileDetails) -> bool) -> bool {
    tiles(document).filter_map(|tile| document.tile_details(tile.id)).any(has)
}

fn map(document: &mut Document) -> &mut Map {
    Arc::make_mut(&mut document.maps[0])
}

fn scene(document: &mut Document, change: impl FnOnce(&mut Scene)) {
    document.edit_scene(document.maps[0].id, |_, scene| change(scene));
}

/// A format without maps says that once, for all that maps have.
fn on_map(document: &Document, has: impl Fn(&Map, &Scene) -> bool) -> bool {
    document.maps.first().is_some_and(|map| has(map, document.scene(map.id)))
}

fn add_object(document: &mut Document, exits: Vec<Exit>) {
    let mut object =
        Object::new(ObjectId::new(1 + exits.len() as u32), Shape::Point, Position::new(3.5, 4.0));
    object.exits = exits;
    let layer = SceneLayer::of_objects(document.new_id(), "Things", vec![object]);
    scene(document, |scene| scene.layers.push(layer));
}

fn note() -> Property {
    Property { name: "weight".to_owned(), value: Value::Integer(7) }
}

const FEATURES: &[Feature] = &[
    (
        "tile names",
        |it| attributes(it).name = "well".into(),
        |it| tiles(it).any(|tile| tile.attributes.name == "well"),
    ),
    (
        "behaviours",
        |it| attributes(it).behaviour = Some("Swim".into()),
        |it| tiles(it).any(|tile| tile.attributes.behaviour.as_deref() == Some("Swim")),
    ),
    (
        "M3's",
        |it| attributes(it).m3.get_or_insert_default().damage = 3,
        |it| tiles(it).any(|tile| tile.attributes.m3.as_ref().is_some_and(|m3| m3.damage == 3)),
    ),
    (
        "RPG Maker's flags",
        |it| attributes(it).maker.get_or_insert_default().flags.0 = 0x20,
        |it| tiles(it).any(|tile| tile.attributes.maker.as_ref().is_some_and(|maker| maker.flags.0 == 0x20)),
    ),
    (
        "collision zone",
        |it| attributes(it).collision = Collision::Full,
        |it| tiles(it).any(|tile| tile.attributes.collision == Collision::Full),
    ),
    (
        "tile properties",
        |it| attributes(it).properties.push(note()),
        |it| tiles(it).any(|tile| tile.attributes.properties.contains(&note())),
    ),
    (
        "first frame",
        |it| {
            tile(it).art =
                animated(&[0, 2].map(|at| (it.tilesets[0].tiles[at].picture(0).unwrap(), Wait::fixed(100))))
        },
        |it| tiles(it).any(|tile| tile.frames().len() == 2),
    ),
    (
        "probabilities",
        |it| details(it).probability = 0.25.into(),
        |it| any_details(it, |tile| tile.probability.get() == 0.25),
    ),
    ("classes", |it| details(it).class = "Spike".into(), |it| any_details(it, |tile| tile.class == "Spike")),
    ("priorities", |it| details(it).priority = 2, |it| any_details(it, |tile| tile.priority == 2)),
    (
        "offset, alignment",
        |it| it.details_mut(it.tilesets[0].id).offset.x = 3,
        |it| it.tilesets.iter().any(|set| it.details(set.id).offset.x == 3),
    ),
    ("author", |it| it.author = "Ann".into(), |it| it.author == "Ann"),
    (
        "background",
        |it| map(it).background = Some([1, 2, 3, 255]),
        |it| on_map(it, |map, _| map.background == Some([1, 2, 3, 255])),
    ),
    ("map number", |it| map(it).number = 12, |it| on_map(it, |map, _| map.number == 12)),
    (
        "layer properties",
        |it| map(it).properties.push(note()),
        |it| on_map(it, |map, _| map.properties.contains(&note())),
    ),
    (
        "regions",
        |it| map(it).regions.set(Point::new(1, 1), 9),
        |it| on_map(it, |map, _| map.regions.get(Point::new(1, 1)) == 9),
    ),
    (
        "lock",
        |it| map(it).layers[0].locked = true,
        |it| on_map(it, |map, _| map.layers.iter().any(|layer| layer.locked)),
    ),
    (
        "isometric",
        |it| scene(it, |scene| scene.projection = Projection::Isometric),
        |it| on_map(it, |_, scene| scene.projection == Projection::Isometric),
    ),
    (
        "order in which",
        |it| scene(it, |scene| scene.render_order = RenderOrder::LeftUp),
        |it| on_map(it, |_, scene| scene.render_order == RenderOrder::LeftUp),
    ),
    ("looping", |it| scene(it, |scene| scene.loops[0] = true), |it| on_map(it, |_, scene| scene.loops[0])),
    (
        "game starts",
        |it| scene(it, |scene| scene.start = Some(Point::new(1, 0))),
        |it| on_map(it, |_, scene| scene.start == Some(Point::new(1, 0))),
    ),
    (
        "offsets of layers",
        |it| scene(it, |scene| scene.layers[0].offset = Position::new(2.0, 0.0)),
        |it| on_map(it, |_, scene| scene.all_layers().any(|layer| layer.offset.x() == 2.0)),
    ),
    (
        "objects",
        |it| add_object(it, Vec::new()),
        |it| on_map(it, |_, scene| scene.objects().any(|object| object.at.x() == 3.5)),
    ),
    (
        "doors",
        |it| add_object(it, vec![Exit::new(MapLink::Map(it.maps[0].id), Point::new(1, 1))]),
        |it| on_map(it, |_, scene| scene.exits().any(|(_, exit)| exit.cell == Point::new(1, 1))),
    ),
];

/// One map of one sheet, with no feature.
fn plain() -> Document {
    let mut document = document_of(vec![png("ground.png", &art(96, 32, 1))]);
    let mut map = Map::new(document.new_id(), "Field", Size::square(2), Size::square(32));
    let mut layer = Layer::new(document.new_id(), "Floor", map.size);
    map.size
        .rect()
        .points()
        .for_each(|at| layer.cells.set(at, Cell::of(document.tilesets[0].tiles[at.x as usize].id)));
    let node = SceneLayer::tiles(layer.id);
    map.layers.push(layer);
    document.maps.push(Arc::new(map));
    scene(&mut document, |scene| scene.layers = vec![node]);
    document
}

#[test]
fn whatever_does_not_come_back_is_reported() {
    // Godot's files are not read, and RPG Maker's are written only for an opened game.
    let formats = writers()
        .into_iter()
        .filter(|(id, writer)| writer.carries_data() && !id.starts_with("rpg-maker") && *id != "godot");
    let (mut silent, mut lost, mut kept) = (std::collections::BTreeSet::new(), 0, 0);
    for (format, _) in formats {
        for seed in 0..12 {
            let (mut document, mut random) = (plain(), fastrand::Rng::with_seed(seed));
            let features = Vec::from_iter(FEATURES.iter().filter(|_| seed == 0 || random.bool()));
            features.iter().for_each(|(_, give, _)| give(&mut document));
            let output = export(&document, format, Scope::all(&document), &[]);
            let (again, tells) = (document_of(inputs(&output)), |words: &str| {
                output.losses.iter().any(|loss| loss.message.contains(words))
            });
            for (words, give, has) in features {
                assert!(has(&document), "{words}");
                let mut alone = plain();
                give(&mut alone);
                let is_of_maps = alone.maps != plain().maps
                    || on_map(&alone, |_, scene| !on_map(&plain(), |_, plain| plain == scene));
                *if has(&again) { &mut kept } else { &mut lost } += 1;
                if !(has(&again) || tells(words) || (is_of_maps && tells("holds no maps"))) {
                    silent.insert((format, words));
                }
            }
        }
    }
    assert!(silent.is_empty() && lost > 100 && kept > 100, "{silent:?}; {lost} lost, {kept} kept");
}
