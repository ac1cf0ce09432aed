//! Finds the maps that meet at their edges.

use super::Way;
use crate::{Map, Neighbour, OrderBy, Point, Rect, Side, Size};
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// Games put the player a few cells inside the next map, so as not to land on the way back.
pub(super) const ARRIVAL_DEPTH: u32 = 2;

/// Maps that lie fixed against each other, each with its area from an origin of the island's own.
pub(super) type Island = Vec<(usize, Rect)>;

/// The side that a way leaves by, if it leads from the very edge of one map to the facing edge of another, and how
/// far the other map must move along that side for the way to be straight.
fn crossing([from, to]: [&Map; 2], [leaves, arrives]: [Point; 2]) -> Option<(Side, i32)> {
    let depth = |map: &Map, cell: Point, side| match side {
        Side::Top => cell.y,
        Side::Right => map.size.width as i32 - 1 - cell.x,
        Side::Bottom => map.size.height as i32 - 1 - cell.y,
        Side::Left => cell.x,
    };
    let facing = [
        (Side::Top, Side::Bottom),
        (Side::Right, Side::Left),
        (Side::Bottom, Side::Top),
        (Side::Left, Side::Right),
    ];
    let (side, _) =
        facing.into_iter().filter(|_| to.size.rect().contains(arrives)).find(|&(side, other)| {
            depth(from, leaves, side) == 0 && depth(to, arrives, other) <= ARRIVAL_DEPTH as i32
        })?;
    let pixels = |cells: i32, side: u32| cells.saturating_mul(side as i32);
    Some(match side {
        Side::Top | Side::Bottom => {
            (side, pixels(leaves.x, from.tile_size.width) - pixels(arrives.x, to.tile_size.width))
        }
        Side::Left | Side::Right => {
            (side, pixels(leaves.y, from.tile_size.height) - pixels(arrives.y, to.tile_size.height))
        }
    })
}

pub(super) fn islands(
    maps: &[&Map],
    sizes: &[Size],
    given: &[Option<Point>],
    neighbours: &[(usize, &Neighbour, usize)],
    ways: &[Way],
) -> Vec<Island> {
    let stated = neighbours.iter().map(|&(from, &Neighbour { side, offset, .. }, to)| {
        let Size { width, height } = maps[from].tile_size;
        let cell = if matches!(side, Side::Top | Side::Bottom) { width } else { height };
        (from, to, side.beside([sizes[from], sizes[to]], offset * cell as i32))
    });
    let walked = ways.iter().filter(|way| way.is_walked_through).filter_map(
        |&Way { maps: [from, to], cells, .. }| {
            let (side, along) = crossing([maps[from], maps[to]], cells)?;
            Some((from, to, side.beside([sizes[from], sizes[to]], along)))
        },
    );
    let mut votes: BTreeMap<_, usize> = BTreeMap::new();
    // What a game states counts for more than any number of doors.
    let weighted = stated.map(|join| (join, ways.len() + 1)).chain(walked.map(|join| (join, 1)));
    for ((from, to, (x, y)), weight) in weighted {
        *votes.entry(if from < to { (from, to, (x, y)) } else { (to, from, (-x, -y)) }).or_default() +=
            weight;
    }
    let mut joins: Vec<_> = votes.into_iter().collect();
    joins.order_by(|&(_, votes)| Reverse(votes));

    // The maps that have a given place start as one island.
    let first_given = given.iter().position(Option::is_some);
    let mut island_of: Vec<usize> =
        (0..maps.len()).map(|map| given[map].and(first_given).unwrap_or(map)).collect();
    let mut areas: Vec<Rect> =
        (0..maps.len()).map(|map| Rect::at(given[map].unwrap_or_default(), sizes[map])).collect();
    let mut members = vec![Vec::new(); maps.len()];
    (0..maps.len()).for_each(|map| members[island_of[map]].push(map));
    for ((from, to, (x, y)), _) in joins {
        let (staying, moving) = (island_of[from], island_of[to]);
        let shift = Point::new(areas[from].x + x - areas[to].x, areas[from].y + y - areas[to].y);
        let moved = |map: usize| areas[map].moved(shift);
        let overlaps = |&map: &usize| {
            members[staying].iter().any(|&other| moved(map).intersection(areas[other]).is_some())
        };
        if staying != moving && !members[moving].iter().any(overlaps) {
            for map in std::mem::take(&mut members[moving]) {
                (areas[map], island_of[map]) = (areas[map].moved(shift), staying);
                members[staying].push(map);
            }
        }
    }
    members.retain(|maps| !maps.is_empty());
    members.into_iter().map(|maps| maps.into_iter().map(|map| (map, areas[map])).collect()).collect()
}
