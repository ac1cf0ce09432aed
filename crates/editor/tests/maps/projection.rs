//! Changing a map's projection, and where its game starts.

use super::*;
use retile_model::{Drawing, Layout, Stagger};

#[test]
fn tiles_and_objects_stay_on_their_cells_in_every_projection() {
    let mut desk = open(&["abc de. ..a"]);
    let (map, places) = (desk.map, [(0.5, 0.5), (29.5, 10.5), (15.0, 25.0)]);
    let add_objects = |document: &mut Document| {
        let (layer, map) = (document.new_id(), document.map_mut(map).unwrap());
        let objects =
            places.map(|(x, y)| Object::new(map.new_object_id(), Shape::Point, Position::new(x, y)));
        map.layers.push(Layer::of_objects(layer, "Things", objects.into()));
        Ok(())
    };
    desk.editor.edit("Arrange", add_objects).unwrap();
    let before = desk.editor.document().clone();
    let all = [
        Projection::Isometric,
        Projection::Oblique(retile_model::Point::new(-4, 3)),
        Projection::Staggered(Stagger::EvenRows),
        Projection::Hexagonal(Stagger::OddColumns, 4),
        Projection::Orthogonal,
    ];
    for projection in all {
        desk.editor.set_projection(map, projection).unwrap();

        let layout = Layout::new(desk.map());
        let cells = Vec::from_iter(desk.map().objects().map(|it| layout.cell_at(layout.to_picture(it.at))));
        assert_eq!((desk.map().projection, cells), (projection, [(0, 0), (2, 1), (1, 2)].map(point).into()));
        desk.shows("abc de. ..a");
    }
    all.iter().for_each(|_| _ = desk.undo());
    assert_eq!(*desk.editor.document(), before);
}

#[test]
fn other_projections_and_back_leave_every_object_where_it_was() {
    let mut desk = open(&["abc de. ..a"]);
    let (map, steps) = (desk.map, [0.0, 0.333, 5.0, 9.9, 10.0, 13.3333, 21.7]);
    let add_objects = |document: &mut Document| {
        let (layer, map) = (document.new_id(), document.map_mut(map).unwrap());
        let places = steps.into_iter().flat_map(|x| steps.map(|y| Position::new(x, y)));
        let shapes = places.flat_map(|at| [(Shape::Point, at), (Shape::Rectangle, at)]);
        let object = |(shape, at): (Shape, Position)| {
            let size = if shape == Shape::Point { Position::ZERO } else { Position::new(20.0, 7.0) };
            Object { size, ..Object::new(map.new_object_id(), shape, at) }
        };
        let objects = shapes.map(object).collect();
        map.layers.push(Layer::of_objects(layer, "Things", objects));
        Ok(())
    };
    desk.editor.edit("Arrange", add_objects).unwrap();
    let places = |map: &Map| Vec::from_iter(map.objects().map(|object| object.at));
    let before = places(desk.map());
    let (isometric, hexagonal) = (Projection::Isometric, Projection::Hexagonal(Stagger::OddColumns, 4));
    for way in
        [&[isometric][..], &[hexagonal], &[Projection::Staggered(Stagger::EvenRows), isometric, hexagonal]]
    {
        for &projection in way.iter().chain([&Projection::Orthogonal]) {
            desk.editor.set_projection(map, projection).unwrap();
        }
        assert_eq!(places(desk.map()), before, "{way:?}");
    }
}

#[test]
fn a_projection_that_a_map_cannot_have_is_refused() {
    let mut desk = open(&["ab"]);
    refused(
        desk.editor.set_projection(desk.map, Projection::Hexagonal(Stagger::OddRows, 11)),
        "height of 10 px",
    );
    desk.arrange(|map| map.drawing = Drawing::Maker);
    refused(desk.editor.set_projection(desk.map, Projection::Isometric), "always orthogonal");
}

#[test]
fn a_game_has_one_start_at_most_also_with_a_new_map_in_it() {
    let mut desk = open(&["ab"]);
    desk.arrange(|map| map.path = "game/data/Map001.json".to_owned());
    let (old, new) = (
        desk.map,
        desk.editor.new_map("Cave", Size::square(3), Size::square(10), Projection::Orthogonal).unwrap(),
    );
    let at = Some(Point::new(1, 0));
    for (map, cell, starts) in [(new, at, [None, at]), (old, at, [at, None]), (old, None, [None, None])] {
        desk.editor.set_start(map, cell).unwrap();
        assert_eq!([old, new].map(|id| desk.editor.document().map(id).unwrap().start), starts);
    }
}
