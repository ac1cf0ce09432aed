//! Scenes, tileset details and terrains are stored whole, and checked when they are read.

use crate::sample::sample;
use crate::stored_document::{Store, through_a_file};
use crate::*;
use retile_editor::Editor;
use retile_formats::project_file::document_changes;
use retile_model::scene::*;
use retile_model::terrain::{Piece, Terrain, TerrainSet};
use retile_model::{
    Alignment, Document, Orientation, Point, Position, Rgb, Size, TypedProperty, TypedValue, limits,
};
use std::sync::Arc;

/// Groups inside groups, around an object with classes inside classes.
fn nest(document: &mut Document, groups: usize, classes: usize) {
    let mut object = Object::new(ObjectId::new(90), Shape::Point, Position::ZERO);
    let innermost = TypedProperty::new("colour", TypedValue::Colour(Some([1, 2, 3, 4])));
    let around = |inner, _| TypedProperty::new("class", TypedValue::Class(vec![inner]));
    object.properties = vec![(0..classes).fold(innermost, around)];
    let mut layer = SceneLayer::of_objects(document.new_id(), "deep", vec![object]);
    for _ in 0..groups {
        layer = SceneLayer::new(document.new_id(), "group", Content::Group(vec![layer]));
    }
    document.edit_scene(document.maps[0].id, |_, scene| scene.layers.push(layer));
}

fn furnished() -> Document {
    let mut document = Document::from(sample());
    let (map, ground, tile) =
        (document.maps[0].id, set(&document, "ground").id, tile(&document, "ground", 1));
    let image = *document.images.keys().next().unwrap();
    let mut page = Page::default();
    page.look = Some(Look::new(Figure::Frame { image, frames: Size::new(3, 4), frame: Point::new(1, 2) }));
    let mut event = Event::default();
    (event.pages, event.shown) = (vec![page], Some(0));
    let turned = Shape::Tile { tile, shape: 3, orientation: Orientation::new(0, true, false).with_sixths(2) };
    let mut door = Object::new(ObjectId::new(7), turned, Position::new(0.1 + 0.2 + 1e-3 / 7.0, -1.0 / 3.0));
    door.event = Some(Arc::new(event));
    door.exits = vec![Exit::new(MapLink::File { path: "Map009.json".into(), number: 9 }, Point::new(4, 5))];
    let sign = Object::new(ObjectId::new(8), Shape::Text(Box::new(Text::new("<村>"))), Position::ONE);
    let layer = SceneLayer::of_objects(document.new_id(), "Events", vec![door, sign.clone()]);
    document.edit_scene(map, |_, scene| {
        scene.projection = Projection::Hexagonal(Stagger::EvenColumns, 8);
        scene.neighbours = vec![(Side::Left, MapLink::Map(map))];
        scene.layers.insert(0, layer);
    });
    nest(&mut document, limits::GROUP_DEPTH, limits::PROPERTY_DEPTH);
    document.details_mut(ground).alignment = Some(Alignment::Centre);
    document.details_mut(ground).tiles.entry(tile).or_default().shapes.push(sign);
    let mut terrains = TerrainSet::default();
    terrains.terrains = vec![Terrain::new("Sand", Rgb([9, 8, 7]))];
    terrains.pieces = vec![Piece::new(tile, [1, 0, 1, 0, 1, 0, 1, 0])];
    document.terrains_mut(ground).push(terrains);
    document.lift_objects();
    document
}

#[test]
fn a_project_file_holds_scenes_details_and_terrains_at_their_deepest() {
    let document = furnished();
    assert_eq!(through_a_file(&document), document);
}

#[test]
fn an_edit_to_a_scene_rewrites_only_that_scene() {
    let saved = furnished();
    let (mut now, map) = (saved.clone(), saved.maps[0].id);
    now.edit_scene(map, |_, scene| scene.start = Some(Point::new(1, 1)));
    let written: Vec<_> =
        document_changes(Some(&saved), &now).write.into_iter().map(|part| part.name).collect();
    assert_eq!(written, [format!("scenes/{}.json", map.get())]);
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
        document.edit_scene(document.maps[0].id, |_, scene| scene.layers.push(scene.layers[0].clone()));
    });
    assert!(twice.contains("used twice"), "{twice}");
    let unlisted = changed(|document| {
        let ground = set(document, "ground").id;
        document.terrains_mut(ground)[0].terrains.clear()
    });
    assert!(unlisted.contains("“ground”") && unlisted.contains("terrain 1"), "{unlisted}");
}

#[test]
fn a_scene_whose_map_is_gone_is_dropped() {
    let mut document = furnished();
    document.maps.remove(0);
    let read = Store::of(&document).read().unwrap();
    document.tidy();
    assert_eq!(read, document);
}
