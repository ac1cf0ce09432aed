//! Outlines as shapes that Godot's physics accepts. It reports an error for a polygon that crosses itself.

use super::syntax::{Fields, File, points, vector};
use retile_model::outlines::is_simple;
use retile_model::{Point, Position};
use retile_render::PlacedShape;
use std::collections::HashMap;

/// The physics layers of one-way platforms: that of walls, so that they hold any body, and one that tells them apart.
pub(super) const PLATFORMS: u8 = 1 | 8;
/// A hollow polygon with more corners takes too long to check.
const MOST_CORNERS: usize = 512;

pub(super) fn edges(corners: &[Position], is_closed: bool) -> impl Iterator<Item = (Position, Position)> {
    let next = corners.iter().skip(1).chain(corners.first().filter(|_| is_closed));
    corners.iter().copied().zip(next.copied()).filter(|(from, to)| from != to)
}

fn is_convex(corners: &[Position]) -> bool {
    let ways: Vec<Position> = edges(corners, true).map(|(from, to)| to - from).collect();
    let turns: Vec<f64> = ways
        .iter()
        .zip(ways.iter().cycle().skip(1))
        .map(|(a, b)| (a.x() * b.y() - a.y() * b.x()).atan2(a.x() * b.x() + a.y() * b.y()))
        .collect();
    let is_once_round = |sum: f64| (sum.abs() - std::f64::consts::TAU).abs() < 0.001;
    ways.len() == corners.len()
        && ways.len() > 2
        && is_once_round(turns.iter().sum())
        && is_once_round(turns.iter().map(|turn| turn.abs()).sum())
        && turns.iter().all(|turn| turn.abs() < std::f64::consts::PI)
}

/// A tile's collision polygons: the outline if it is closed and does not cross itself, or else a thin bar along each edge.
pub(super) fn polygons(corners: Vec<Position>, is_closed: bool) -> Vec<Vec<Position>> {
    let bar = |(from, to): (Position, Position)| {
        let (way, length) = (to - from, (to - from).x().hypot((to - from).y()));
        let aside = Position::new(-way.y() / length / 2.0, way.x() / length / 2.0);
        (length > 0.1).then(|| vec![from - aside, to - aside, to + aside, from + aside])
    };
    if is_closed && (is_convex(&corners) || (corners.len() <= MOST_CORNERS && is_simple(&corners))) {
        vec![corners]
    } else {
        edges(&corners, is_closed).filter_map(bar).collect()
    }
}

/// Adds the shapes of a tile that is a sprite: a body for the solid ones, and one for the one-way platforms.
pub(super) fn add_tile_bodies(file: &mut File, parent: &str, shapes: &[PlacedShape]) {
    for (is_one_way, name) in [(false, "Body"), (true, "Platform")] {
        let own = shapes.iter().filter(|shape| shape.is_one_way == is_one_way);
        let own = Vec::from_iter(own.flat_map(|shape| polygons(shape.corners.clone(), shape.is_closed)));
        if own.is_empty() {
            continue;
        }
        let body = file.node(parent, name, "StaticBody2D");
        file.body.set_if(is_one_way, "collision_layer", PLATFORMS);
        for polygon in own {
            file.node(&body, "Shape", "CollisionPolygon2D");
            file.body.set("polygon", points(polygon)).flag(is_one_way, "one_way_collision");
        }
    }
}

/// Adds a shape at `at`, from which the corners count. A polygon is a `CollisionPolygon2D`, since the editor warns of
/// one in a `CollisionShape2D`.
pub(super) fn add_shape(file: &mut File, parent: &str, at: Position, corners: &[Position], is_closed: bool) {
    let is_solid = is_closed && is_convex(corners);
    let is_upright = || edges(corners, true).all(|(from, to)| from.x() == to.x() || from.y() == to.y());
    match *corners {
        [first, _, opposite, _] if is_solid && is_upright() => {
            let size = Position::new((opposite - first).x().abs(), (opposite - first).y().abs());
            let middle = at + (first + opposite).times(Position::HALF);
            add_node(file, parent, middle, "RectangleShape2D", Fields::default().set("size", vector(size)));
        }
        [from, to] => {
            add_node(
                file,
                parent,
                at,
                "SegmentShape2D",
                Fields::default().set("a", vector(from)).set("b", vector(to)),
            );
        }
        _ => {
            // A polygon is always closed, so an open line goes back the way it came.
            let back = corners.iter().skip(1).rev().skip(1).filter(|_| !is_closed);
            file.node(parent, "Shape", "CollisionPolygon2D");
            file.body.position(at).set_if(!is_solid, "build_mode", 1);
            file.body.set("polygon", points(corners.iter().chain(back).copied()));
        }
    }
}

/// Joins the lines that meet at their ends, and adds each chain as a shape that encloses nothing.
pub(super) fn add_lines(file: &mut File, parent: &str, lines: &[(Position, Position)]) {
    let mut onwards: HashMap<Point, Vec<Position>> = HashMap::new();
    lines.iter().for_each(|(from, to)| onwards.entry(from.rounded()).or_default().push(*to));
    for (start, _) in lines {
        let chain = std::iter::successors(Some(*start), |at| onwards.get_mut(&at.rounded())?.pop());
        let chain = Vec::from_iter(chain);
        if chain.len() > 1 {
            add_shape(file, parent, Position::ZERO, &chain, false);
        }
    }
}

fn add_node(file: &mut File, parent: &str, at: Position, kind: &str, fields: &Fields) {
    let shape = file.inner(kind, fields);
    file.node(parent, "Shape", "CollisionShape2D");
    file.body.position(at).set("shape", shape);
}
