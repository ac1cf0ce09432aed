//! The map tree, and the layout of a world.

use retile_model::world::{World, map_tree};
use retile_model::{
    Document, Exit, Layer, Map, MapId, MapLink, Neighbour, Object, Point, Position, Shape, Side, Size, pace,
};
use retile_tests::*;
use std::sync::Arc;

fn maps(names: &[&str]) -> (Document, Vec<MapId>) {
    let mut document = Document::default();
    for name in names {
        let map = Map::new(document.new_id(), name, Size::new(10, 8), Size::square(16));
        document.maps.push(Arc::new(map));
    }
    let ids = document.maps.iter().map(|map| map.id).collect();
    (document, ids)
}

fn door(document: &mut Document, (from, x, y): (MapId, i32, i32), (to, arrival): (MapId, Point)) {
    let layer = document.new_id();
    let map = document.map_mut(from).unwrap();
    let mut door = Object::new(map.new_object_id(), Shape::Rectangle, Point::new(x * 16, y * 16).into());
    (door.size, door.exits) = (Position::new(16.0, 16.0), vec![Exit::new(MapLink::Map(to), arrival)]);
    map.layers.push(Layer::of_objects(layer, "Doors", vec![door]));
}

fn world(document: &Document) -> World {
    let world =
        pace::finish(World::of(document, &document.maps.iter().map(|map| &**map).collect::<Vec<_>>()));
    for (position, one) in world.places.iter().enumerate() {
        assert_eq!(world.size.rect().intersection(one.area), Some(one.area));
        assert!(world.places[..position].iter().all(|other| other.area.intersection(one.area).is_none()));
    }
    world
}

#[test]
fn a_tree_lists_each_map_once_even_where_it_loops() {
    let (mut document, ids) = maps(&["inn", "town", "cellar", "ping", "pong"]);
    for (child, parent) in [(0, 1), (2, 0), (3, 4), (4, 3)] {
        document.map_mut(ids[child]).unwrap().parent = Some(MapLink::Map(ids[parent]));
    }
    let rows: Vec<_> = map_tree(&document).iter().map(|row| (row.map.name.clone(), row.depth)).collect();
    assert_eq!(
        rows,
        [("town", 0), ("inn", 1), ("cellar", 2), ("ping", 0), ("pong", 1)].map(|(a, b)| (a.to_owned(), b))
    );
}

#[test]
fn maps_that_meet_lie_side_by_side_and_others_are_joined_by_a_line() {
    let (mut document, ids) = maps(&["town", "field", "inn", "hill"]);
    door(&mut document, (ids[0], 9, 5), (ids[1], Point::new(1, 2)));
    door(&mut document, (ids[0], 4, 4), (ids[2], Point::new(5, 5)));
    document.map_mut(ids[1]).unwrap().neighbours.push(Neighbour::new(Side::Top, MapLink::Map(ids[3])));
    let world = world(&document);
    let corner = |map: usize| world.places[map].area.origin();
    assert_eq!(corner(1) - corner(0), Point::new(160, 48));
    assert_eq!(corner(3) - corner(1), Point::new(0, -128));
    let doors: Vec<_> = world.doors.iter().map(|door| (door.maps, door.ends)).collect();
    assert_eq!(doors, [([0, 2], [corner(0).offset(72, 72), corner(2).offset(88, 88)])]);
}

#[test]
fn random_doors_never_make_maps_overlap() {
    for seed in 0..20 {
        let mut random = fastrand::Rng::with_seed(seed);
        let (mut document, ids) = maps(&[""; 30]);
        for _ in 0..60 {
            let mut cell =
                || (ids[random.usize(..30)], [0, 4, 9][random.usize(..3)], [0, 3, 7][random.usize(..3)]);
            let (from, (to, x, y)) = (cell(), cell());
            door(&mut document, from, (to, Point::new(x, y)));
        }
        assert_eq!(world(&document).places.len(), 30);
    }
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn a_real_game_fills_a_fair_share_of_its_world() {
    let world = world(&game("real/mz"));
    let filled: u64 = world.places.iter().map(|place| place.area.size().area()).sum();
    assert!(filled * 5 > world.size.area(), "{filled} of {}", world.size);
}
