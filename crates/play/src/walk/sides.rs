//! A map's walls as closed sides of its cells, which is how RPG Maker says where one can walk.

use super::fixtures::Fixtures;
use super::obstacle::Obstacle;
use super::{Direction, Ground, Walk};
use retile_model::maker::Flags;
use retile_model::{Document, Grid, Map, Passage};

/// For each cell, the bits of [`Flags::SIDES`] that stop someone on foot. Events are not counted.
pub fn closed_sides(document: &Document, map: &Map) -> Grid<u8> {
    let mut fixtures = Fixtures::default();
    fixtures.update(document, map);
    let (layers, layer) = (map.tile_layers().collect(), Walk::new(map, 0).layer);
    let passage = Passage::among(document, map, &mut std::iter::empty());
    let ground = Ground {
        document,
        map,
        layers,
        passage,
        fixtures: fixtures.all,
        shapes: fixtures.shapes,
        layer,
        vehicle: None,
        is_for_event: false,
    };
    Grid::from_fn(map.size, |at| {
        let closed = ground.passage.closed_sides(at);
        if closed == Flags::SIDES || ground.check_cell(at).is_err() {
            return Flags::SIDES as u8;
        }
        // A wall's own cell stops the step into it, so the floor beside it stays open.
        let is_fenced = |way| {
            // A side is closed both ways or not at all, so a one-way platform stays open.
            !matches!(ground.check_fences(at, way), Ok(()) | Err(Obstacle::OneWay { .. }))
                && ground.check_cell(ground.next(at, way)).is_ok()
        };
        let ways = [Direction::Down, Direction::Left, Direction::Right, Direction::Up].into_iter();
        ways.filter(|&way| ground.check_side(at, way).is_err() || is_fenced(way))
            .map(|way| way.flag() as u8)
            .sum()
    })
}
