//! Collision shapes from the outline of a picture's opaque pixels.

use retile_model::outlines::{distance, is_simple, nearest_on, sides};
use retile_model::tile_shapes::{polygon, rectangle};
use retile_model::{Bitmap, Object, ObjectId, Point, Position, Rect, Size};

/// Pixels with less alpha, such as those of a shadow, do not block.
const OPAQUE: u8 = 128;
/// Only this many of a picture's separate parts get a shape, the largest first.
const MOST_PARTS: usize = 8;
/// Beside a larger part, one of at most this many pixels is a speck, and gets no shape.
const SPECK: f64 = 3.0;
/// A part whose outline has more corners than this is too ragged to be worth following, and gets its box.
const MOST_CORNERS: usize = 256;
const STEPS: [Point; 4] = [Point::new(1, 0), Point::new(0, 1), Point::new(-1, 0), Point::new(0, -1)];

/// A bit for each pixel of a picture and of a frame around it.
struct Mask {
    area: Rect,
    bits: Vec<bool>,
}

impl Mask {
    fn new(size: Size, is_set: &dyn Fn(Point) -> bool) -> Self {
        let area = size.rect().grown(1);
        Self { area, bits: area.points().map(is_set).collect() }
    }

    fn index(&self, at: Point) -> usize {
        (at.y + 1) as usize * self.area.width as usize + (at.x + 1) as usize
    }

    fn get(&self, at: Point) -> bool {
        self.area.contains(at) && self.bits[self.index(at)]
    }

    fn set(&mut self, at: Point, bit: bool) {
        let index = self.index(at);
        self.bits[index] = bit;
    }

    /// Clears the pixels that are joined to `start` by their sides.
    fn clear_from(&mut self, start: Point) {
        let mut next = vec![start];
        while let Some(at) = next.pop() {
            if self.get(at) {
                self.set(at, false);
                next.extend(STEPS.map(|step| at + step).into_iter().filter(|&beside| self.get(beside)));
            }
        }
    }

    /// The corners of the part whose first pixel in reading order is `start`, clockwise.
    fn corners_from(&self, start: Point) -> Vec<Position> {
        // The pixel ahead and to the right of a corner, for each of the steps.
        const RIGHT: [Point; 4] =
            [Point::new(0, 0), Point::new(-1, 0), Point::new(-1, -1), Point::new(0, -1)];
        let (mut corners, mut at, mut way) = (vec![start.into()], start + STEPS[0], 0);
        while at != start {
            let left = (way + 3) % 4;
            let next = match (self.get(at + RIGHT[way]), self.get(at + RIGHT[left])) {
                (false, _) => (way + 1) % 4,
                (true, true) => left,
                (true, false) => way,
            };
            corners.extend((next != way).then(|| Position::from(at)));
            (at, way) = (at + STEPS[next], next);
        }
        corners
    }
}

/// The opaque pixels, with the holes among them filled, and those that meet only at a corner joined.
fn solid_pixels(picture: &Bitmap) -> Mask {
    let (size, is_opaque) = (picture.size(), |at: Point| picture.get(at)[3] >= OPAQUE);
    let is_joint = |at: Point| {
        is_opaque(at.offset(0, -1))
            && [-1, 1].into_iter().any(|x| is_opaque(at.offset(x, 0)) && !is_opaque(at.offset(x, -1)))
    };
    let is_solid = |at: Point| is_opaque(at) || is_joint(at);
    let mut holes = Mask::new(size, &|at| !is_solid(at));
    holes.clear_from(Point::new(-1, -1));
    Mask::new(size, &|at| holes.get(at) || is_solid(at))
}

fn area(corners: &[Position]) -> f64 {
    sides(corners, true).map(|(a, b)| a.x() * b.y() - a.y() * b.x()).sum::<f64>() / 2.0
}

/// Leaves out the corners that lie within `tolerance` of the line between those that stay (Douglas and Peucker's method).
/// The tile's own corners stay, so that neighbours join, and so do the ends of long sides, so that floors stay level.
fn simplified(corners: &[Position], size: Size, tolerance: f64) -> Vec<Position> {
    let (count, long) = (corners.len(), (f64::from(size.width.min(size.height)) * 0.375).max(5.0));
    let corner = |index: usize| corners[index % count];
    let is_fixed = |&index: &usize| {
        let at = corner(index);
        ([0.0, size.width.into()].contains(&at.x()) && [0.0, size.height.into()].contains(&at.y()))
            || [1, count - 1].into_iter().any(|step| distance(at, corner(index + step)) >= long)
    };
    let mut kept = Vec::from_iter((0..count).filter(is_fixed));
    kept.extend(kept.is_empty().then_some(0));
    let mut spans =
        Vec::from_iter(sides(&kept, true).map(|(from, to)| (from, if to > from { to } else { to + count })));
    while let Some((from, to)) = spans.pop() {
        let off = |index| distance(corner(index), nearest_on((corner(from), corner(to)), corner(index)));
        let farthest = (from + 1..to).max_by(|&a, &b| off(a).total_cmp(&off(b)));
        if let Some(index) = farthest.filter(|&index| off(index) > tolerance) {
            kept.push(index % count);
            spans.extend([(from, index), (index, to)]);
        }
    }
    kept.sort_unstable();
    kept.into_iter().map(corner).collect()
}

fn shape_of(corners: &[Position], size: Size) -> Object {
    let usual = (f64::from(size.width.max(size.height)) / 48.0).max(1.0);
    // A thin or small part would lose much of its body at the usual tolerance.
    let is_true = |simple: &Vec<Position>| {
        simple.len() <= MOST_CORNERS && area(simple) >= 0.88 * area(corners) && is_simple(simple)
    };
    let mut tries = [usual, usual * 0.75, usual / 2.0, 0.0]
        .into_iter()
        .map(|tolerance| simplified(corners, size, tolerance));
    match tries.find(is_true).filter(|_| corners.len() > 4) {
        Some(simple) => polygon(&simple),
        None => {
            let points = corners.iter().map(|at| Rect::at(at.rounded(), Size::default()));
            rectangle(points.reduce(Rect::union).unwrap_or_default())
        }
    }
}

/// A rectangle or a polygon for each part of a picture. Steps of pixels become slopes.
pub(super) fn shapes(picture: &Bitmap) -> Vec<Object> {
    let (size, mut solid, mut parts) = (picture.size(), solid_pixels(picture), Vec::new());
    for at in size.rect().points() {
        if solid.get(at) {
            let corners = solid.corners_from(at);
            parts.push((area(&corners), corners));
            solid.clear_from(at);
        }
    }
    parts.sort_by(|a, b| b.0.total_cmp(&a.0));
    let kept = parts.iter().zip(1..).take(MOST_PARTS).filter(|((area, _), id)| *id == 1 || *area > SPECK);
    kept.map(|((_, corners), id)| Object { id: ObjectId::new(id), ..shape_of(corners, size) }).collect()
}
