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
