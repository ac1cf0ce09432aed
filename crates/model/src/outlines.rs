//! The cells of a border, and how lines and polygons lie to a point.

use crate::{Point, Position, Rect};

/// The outermost cells of a rectangle.
pub fn border(rect: Rect) -> impl Iterator<Item = Point> {
    (rect.y..rect.bottom()).flat_map(move |y| {
        let whole = y == rect.y || y == rect.bottom() - 1;
        let step = if whole { 1 } else { rect.width.saturating_sub(1).max(1) };
        (rect.x..rect.right()).step_by(step as usize).map(move |x| Point::new(x, y))
    })
}

/// The sides of a line through `points`, which returns to its start if `closed`.
pub fn sides<T: Copy>(points: &[T], closed: bool) -> impl Iterator<Item = (T, T)> {
    let next = points.iter().skip(1).chain(points.first().filter(|_| closed));
    points.iter().copied().zip(next.copied())
}

/// 1 where `point` is to the right of someone walking along `side`, −1 to the left, 0 on it.
fn side_of((from, to): (Point, Point), point: Point) -> i32 {
    let span = |a: i32, b: i32| f64::from(b) - f64::from(a);
    let cross = span(from.x, to.x) * span(from.y, point.y) - span(from.y, to.y) * span(from.x, point.x);
    i32::from(cross > 0.0) - i32::from(cross < 0.0)
}

/// Whether a move gets from one side of `side` onto it or over it.
pub fn crosses(step: (Point, Point), side: (Point, Point)) -> bool {
    let start = side_of(side, step.0);
    start != 0 && side_of(side, step.1) != start && side_of(step, side.0) * side_of(step, side.1) <= 0
}

pub fn encloses<T: Copy + Into<Position>>(polygon: &[T], point: T) -> bool {
    let point: Position = point.into();
    let passes_on_the_right = |&(from, to): &(T, T)| {
        let (from, to): (Position, Position) = (from.into(), to.into());
        (from.y() > point.y()) != (to.y() > point.y())
            && from.x() + (point.y() - from.y()) * (to.x() - from.x()) / (to.y() - from.y()) > point.x()
    };
    sides(polygon, true).filter(passes_on_the_right).count() % 2 == 1
}

pub fn distance(a: Position, b: Position) -> f64 {
    (a.x() - b.x()).hypot(a.y() - b.y())
}

/// The place on a straight side that is nearest to `at`.
pub fn nearest_on((from, to): (Position, Position), at: Position) -> Position {
    let (side, reach) = (to - from, at - from);
    let along = (reach.x() * side.x() + reach.y() * side.y()) / distance(from, to).powi(2).max(f64::EPSILON);
    from + side.times(Position::new(along.clamp(0.0, 1.0), along.clamp(0.0, 1.0)))
}

/// The shortest distance between two straight sides.
pub fn gap(a: (Position, Position), b: (Position, Position)) -> f64 {
    let parts = |(from, to): (Position, Position), ends: (Position, Position)| {
        let turn = |at: Position| (to - from).x() * (at - from).y() - (to - from).y() * (at - from).x();
        turn(ends.0) * turn(ends.1) < 0.0
    };
    let ends = [(a, b.0), (a, b.1), (b, a.0), (b, a.1)].map(|(side, at)| distance(nearest_on(side, at), at));
    if parts(a, b) && parts(b, a) { 0.0 } else { ends.into_iter().fold(f64::MAX, f64::min) }
}

/// Whether a polygon has a body, and neither crosses nor touches itself. The time grows with the square of its corners.
pub fn is_simple(corners: &[Position]) -> bool {
    const TOUCHING: f64 = 0.01;
    let all = Vec::from_iter(sides(corners, true));
    let is_clear = |(index, &side): (usize, &(Position, Position))| {
        let beyond = all[(index + 1) % all.len()].1;
        let mut apart = all.iter().take(all.len() - usize::from(index == 0)).skip(index + 2);
        distance(nearest_on(side, beyond), beyond) > TOUCHING
            && apart.all(|&other| gap(side, other) > TOUCHING)
    };
    all.len() > 2 && all.iter().enumerate().all(is_clear)
}
