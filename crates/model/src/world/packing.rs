//! Puts each island at the free place that is nearest to the map that leads to it.

use super::Way;
use super::edges::Island;
use crate::{OrderBy, Point, Rect, pace};
use rustc_hash::FxHashMap;
use std::collections::VecDeque;

/// A usual map is this many squares of the grid long, and one square is left between islands.
const USUAL_SQUARES: u32 = 6;
/// Keeps the grid coarse where one island is far larger than the others.
const MOST_SQUARES: u32 = 96;

/// The squares of a coarse grid that islands have taken.
struct Ground {
    square: u32,
    /// The areas that are taken, each with the squares of the map that took it.
    taken: FxHashMap<Point, Rect>,
}

impl Ground {
    /// The squares that an area touches, and the gap after it.
    fn squares(&self, area: Rect) -> Rect {
        let of =
            |x: i32, y: i32| Point::new(x.div_euclid(self.square as i32), y.div_euclid(self.square as i32));
        Rect::spanning(of(area.x, area.y), of(area.right() - 1, area.bottom() - 1) + Point::new(1, 1))
    }

    /// One of the areas, as shifted, and a map that is in its way.
    fn clash(&self, squares: &[Rect], shift: Point) -> Option<(Rect, Rect)> {
        squares.iter().map(|area| area.moved(shift)).find_map(|area| {
            // Most places fail in their middle, which spares going through a large map's squares.
            let other = [middle(area)].into_iter().chain(area.points()).find_map(|at| self.taken.get(&at))?;
            Some((area, *other))
        })
    }

    /// The first shift that frees the squares, at most `reach` steps of one square from `start`, with its steps.
    fn walk(&self, squares: &[Rect], start: Point, step: (i32, i32), reach: i32) -> Option<(i32, Point)> {
        let mut steps = 0;
        while steps <= reach {
            let shift = start.offset(steps * step.0, steps * step.1);
            let Some((area, other)) = self.clash(squares, shift) else { return Some((steps, shift)) };
            // Every place before the far side of that map would clash with it too.
            steps += match step {
                (1, _) => other.right() - area.x,
                (-1, _) => area.right() - other.x,
                (_, 1) => other.bottom() - area.y,
                _ => area.bottom() - other.y,
            };
        }
        None
    }

    /// Takes the first free squares on a ring around `near`, from the ring `radius` on. Returns the shift in pixels.
    async fn take(&mut self, areas: &[Rect], near: Point, radius: &mut i32) -> Point {
        let squares: Vec<_> = areas.iter().map(|&area| self.squares(area)).collect();
        let centre = self.squares(Rect::new(near.x, near.y, 1, 1)).origin() - middle(squares[0]);
        let shift = loop {
            // Both ways from the middles of the ring's sides, since those are nearest.
            let r = *radius;
            let walks = [1, -1].into_iter().flat_map(|way| {
                [((r, 0), (0, way)), ((-r, 0), (0, way)), ((0, r), (way, 0)), ((0, -r), (way, 0))]
            });
            let free = walks.filter_map(|((x, y), step)| self.walk(&squares, centre.offset(x, y), step, r));
            match free.min_by_key(|&(steps, _)| steps) {
                Some((_, shift)) => break shift,
                None => *radius += 1,
            }
            pace::pause(0, 1).await;
        };
        for area in squares.iter().map(|area| area.moved(shift)) {
            self.taken.extend(area.points().map(|at| (at, area)));
        }
        Point::new(shift.x * self.square as i32, shift.y * self.square as i32)
    }
}

fn middle(area: Rect) -> Point {
    Point::new(area.x + area.width as i32 / 2, area.y + area.height as i32 / 2)
}

fn bounds(areas: impl Iterator<Item = Rect>) -> Rect {
    areas.reduce(Rect::union).unwrap_or_default()
}

/// The area of each map, from the top left of them all. The map `start` lies in the middle.
pub(super) async fn pack(islands: &[Island], ways: &[Way], start: usize) -> Vec<Rect> {
    let count = islands.iter().map(Vec::len).sum();
    let (mut island_of, mut leads_to) = (vec![0; count], vec![Vec::new(); count]);
    for (island, maps) in islands.iter().enumerate() {
        maps.iter().for_each(|&(map, _)| island_of[map] = island);
    }
    for &Way { maps: [from, to], .. } in ways {
        leads_to[from].push(to);
        leads_to[to].push(from);
    }
    let extents = islands.iter().map(|island| bounds(island.iter().map(|it| it.1)));
    let mut lengths: Vec<u32> = extents.map(|area| area.width.max(area.height)).collect();
    lengths.sort_unstable();
    let Some(longest) = lengths.last() else { return Vec::new() };
    let square = (lengths[lengths.len() / 2] / USUAL_SQUARES).max(longest / MOST_SQUARES).max(1);
    let mut ground = Ground { square, taken: FxHashMap::default() };
    // Growing a table of this size would be one long step.
    let squares: u64 = islands.iter().flatten().map(|it| ground.squares(it.1).size().area()).sum();
    ground.taken.reserve(squares as usize);

    let mut placed: Vec<Option<Rect>> = vec![None; count];
    // Islands that nothing leads to go round the outside, so their search need not start again from the middle.
    let mut outer_ring = 0;
    let mut done = 0;
    for first in [start].into_iter().chain(0..count) {
        let mut waiting = VecDeque::from([(first, None)]);
        while let Some((entered, near)) = waiting.pop_front() {
            if placed[entered].is_some() {
                continue;
            }
            let mut island = islands[island_of[entered]].clone();
            island.order_by(|&(map, _)| map != entered);
            let areas: Vec<_> = island.iter().map(|it| it.1).collect();
            let shift = match near {
                Some(near) => ground.take(&areas, near, &mut 0).await,
                None => ground.take(&areas, Point::default(), &mut outer_ring).await,
            };
            for (map, area) in island {
                placed[map] = Some(area.moved(shift));
                waiting.extend(leads_to[map].iter().map(|&next| (next, Some(middle(area.moved(shift))))));
            }
            done += 1;
            pace::pause(done, islands.len()).await;
        }
    }
    let corner = bounds(placed.iter().flatten().copied()).origin();
    placed.into_iter().flatten().map(|area| area.moved(Point::default() - corner)).collect()
}
