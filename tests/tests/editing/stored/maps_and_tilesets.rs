//! Maps and tilesets are stored whole, and checked when they are read.

use super::*;
use crate::sample::sample;
use crate::{assert_refused, set, tile};
use retile_editor::Editor;
use retile_model::terrain::{Piece, Terrain, TerrainSet};
use retile_model::*;
use std::sync::Arc;

fn first_map(document: &mut Document) -> &mut Map {
    Arc::make_mut(&mut document.maps[0])
}

/// Groups inside groups, around an object with classes inside classes.
fn nest(document: &mut Document, groups: usize, classes: usize) {
    let mut object = Object::new(ObjectId::new(90), Shape::Point, Position::ZERO);
    let innermost = Property::new("colour", Value::Colour(Some([1, 2, 3, 4])));
    let around = |inner, _| Property::new("class", Value::Class(vec![inner]));
    object.properties = vec![(0..classes).fold(innermost, around)];
    let mut layer = Layer::of_objects(document.new_id(), "deep", vec![object]);
    for _ in 0..groups {
        layer = Layer::new(document.new_id(), "group", Content::Group(vec![layer]));
    }
    first_map(document).layers.push(layer);
}

fn furnished() -> Document {
    let mut document = sample();
    let (map, ground, tile) =
        (document.maps[0].id, set(&document, "ground").id, tile(&document, "ground", 1));
    let image = *document.images.keys().next().unwrap();
    let look = Look::new(Figure::Frame { image, frames: Size::new(3, 4), frame: Point::new(1, 2) });
    let pages = vec![Page { look: Some(look), ..Page::default() }];
    let event = Event { pages, shown: Some(0), source: None };
    let turned = Shape::Tile { tile, shape: 3, orientation: Orientation::new(0, true, false).with_sixths(2) };
    let mut door = Object::new(ObjectId::new(7), turned, Position::new(0.1 + 0.2 + 1e-3 / 7.0, -1.0 / 3.0));
    door.event = Some(Arc::new(event));
    door.exits = vec![Exit::new(MapLink::File { path: "Map009.json".into(), number: 9 }, Point::new(4, 5))];
    let sign = Object::new(ObjectId::new(8), Shape::Text(Box::new(Text::new("<村>"))), Position::ONE);
    let layer = Layer::of_objects(document.new_id(), "Events", vec![door, sign.clone()]);
    let first = first_map(&mut document);
    first.projection = Projection::Hexagonal(Stagger::EvenColumns, 8);
    first.neighbours = vec![retile_model::Neighbour { side: Side::Left, map: MapLink::Map(map), offset: -3 }];
    first.layers.insert(0, layer);
    nest(&mut document, limits::GROUP_DEPTH, limits::PROPERTY_DEPTH);
    document.tilesets.find_mut(ground).unwrap().alignment = Some(Alignment::Centre);
    document.tilesets.tile_mut(tile).unwrap().attributes_mut().shapes.push(sign);
    document.terrains_mut(ground).unwrap().push(TerrainSet {
        terrains: vec![Terrain::new("Sand", Rgb([9, 8, 7]))],
        pieces: vec![Piece::new(tile, [1, 0, 1, 0, 1, 0, 1, 0])],
        ..TerrainSet::default()
    });
    document
}

#[test]
fn a_project_file_holds_layers_objects_and_terrains_at_their_deepest() {
    let document = furnished();
    assert_eq!(through_a_file(&document), document);
}

#[test]
fn an_edit_to_a_map_rewrites_no_other_map_and_a_stroke_not_even_its_objects() {
    let saved = furnished();
    let (mut started, mut painted, id) = (saved.clone(), saved.clone(), saved.maps[0].id.get());
    first_map(&mut started).start = Some(Point::new(1, 1));
    assert_eq!(
        written(&saved, &started),
        ["retile-project.json".to_owned(), format!("maps/{id}.json"), format!("scenes/{id}.json")]
    );

    let zone = Cell { collision: Collision::BottomLeft, tile_type: 12, ..Cell::default() };
    first_map(&mut painted).tiles_mut().next().unwrap().cells.set(Point::new(0, 0), zone);
    let layer = saved.maps[0].tile_layers().next().unwrap().id.get();
    assert_eq!(written(&saved, &painted), [format!("maps/{id}/{layer}/cells-0-0.json")]);
}

#[test]
fn a_step_that_nests_too_deep_to_be_read_again_is_refused() {
    for (groups, classes) in [(limits::GROUP_DEPTH + 1, 0), (0, limits::PROPERTY_DEPTH + 1)] {
        let step = Editor::new(sample()).edit("Nest", |document| {
            nest(document, groups, classes);
            Ok(())
        });
        assert_refused(step, "nested more than");
    }
}

#[test]
fn parts_that_cannot_be_so_are_refused_with_the_cause() {
    let changed = |change: fn(&mut Document)| {
        let mut document = furnished();
        change(&mut document);
        Store::of(&document).read().unwrap_err().to_string()
    };
    assert!(changed(|document| nest(document, 60, 0)).contains("recursion limit"));
    let twice = changed(|document| {
        let again = document.maps[0].layers[0].clone();
        first_map(document).layers.push(again);
    });
    assert!(twice.contains("two things in the project have the id"), "{twice}");
    let unlisted = changed(|document| {
        let ground = set(document, "ground").id;
        document.terrains_mut(ground).unwrap()[0].terrains.clear()
    });
    assert!(unlisted.contains("“ground”") && unlisted.contains("terrain 1"), "{unlisted}");
}
