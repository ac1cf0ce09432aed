//! Orders tiles in a sheet without gaps, so that those which lie together in a picture stay together.

use retile_model::pace::Pacer;
use retile_model::{Point, Rect, Size};
use rustc_hash::{FxHashMap, FxHashSet};

/// The most tiles along a side of a group.
const GROUP_SIDE: u32 = 24;
/// A group is tried in so many of the last rows that are in use, and after them.
const OPEN_ROWS: usize = 32;

/// How often one tile lies beside or under another in the pictures.
#[derive(Default)]
pub struct Neighbours {
    /// By the first tile, the second, and whether that is under it.
    pairs: FxHashMap<(usize, usize, bool), u32>,
    uses: Vec<u32>,
}

/// Tiles that were joined. A group that finds no room comes apart where it was joined last, at its weakest link.
struct Group {
    tiles: Vec<usize>,
    /// The index at which each part splits in two, by the start and the end of the part in `tiles`.
    splits: FxHashMap<(usize, usize), usize>,
    bounds: Rect,
}

impl Neighbours {
    /// Counts a use of a tile, with the tiles left of it and above it.
    pub fn count(&mut self, tile: usize, left: Option<usize>, above: Option<usize>) {
        self.uses.resize(self.uses.len().max(tile + 1), 0);
        self.uses[tile] += 1;
        for (other, is_under) in [(left, false), (above, true)] {
            if let Some(other) = other.filter(|other| *other != tile) {
                *self.pairs.entry((other, tile, is_under)).or_default() += 1;
            }
        }
    }

    /// Joins tiles into groups, first those that are seldom seen apart. Also returns each tile's place in its group.
    async fn groups(&self, count: usize, side: u32) -> (Vec<Group>, Vec<Point>) {
        let strength = |&(a, b, _): &(usize, usize, bool), times: u32| {
            (u64::from(times) * 1024 / u64::from(self.uses[a].max(self.uses[b]))) << 32 | u64::from(times)
        };
        let mut links =
            Vec::from_iter(self.pairs.iter().map(|(pair, &times)| (!strength(pair, times), *pair)));
        links.sort_unstable();
        let single = |tile| {
            Some(Group { tiles: vec![tile], splits: FxHashMap::default(), bounds: Size::square(1).rect() })
        };
        let mut groups = Vec::from_iter((0..count).map(single));
        let (mut homes, mut places) = (Vec::from_iter(0..count), vec![Point::default(); count]);
        let mut taken = FxHashSet::from_iter((0..count).map(|tile| (tile, Point::default())));
        let mut pacer = Pacer::new(4 * links.len() as u64);
        for (_, (mut a, mut b, is_under)) in links {
            pacer.count(4).await;
            let mut step = if is_under { Point::new(0, 1) } else { Point::new(1, 0) };
            let size = |tile: usize| groups[homes[tile]].as_ref().map_or(0, |group| group.tiles.len());
            if size(a) < size(b) {
                (a, b, step) = (b, a, Point::default() - step);
            }
            let (home, shift) = (homes[a], places[a] + step - places[b]);
            let Ok([Some(ours), other]) = groups.get_disjoint_mut([home, homes[b]]) else { continue };
            let fits = |theirs: &mut Group| {
                let bounds = ours.bounds.union(theirs.bounds.moved(shift));
                bounds.width.max(bounds.height) <= side
                    && theirs.tiles.iter().all(|&tile| !taken.contains(&(home, places[tile] + shift)))
            };
            let Some(theirs) = other.take_if(fits) else { continue };
            for &tile in &theirs.tiles {
                taken.remove(&(homes[tile], places[tile]));
                (homes[tile], places[tile]) = (home, places[tile] + shift);
                taken.insert((home, places[tile]));
            }
            let joint = ours.tiles.len();
            ours.bounds = ours.bounds.union(theirs.bounds.moved(shift));
            ours.tiles.extend(theirs.tiles);
            ours.splits.extend(
                theirs.splits.iter().map(|(&(start, end), at)| ((start + joint, end + joint), at + joint)),
            );
            ours.splits.insert((0, ours.tiles.len()), joint);
        }
        (groups.into_iter().flatten().collect(), places)
    }

    /// The tiles numbered below `count`, in the reading order of a sheet with so many columns.
    pub async fn pack(&self, count: usize, columns: u32) -> Vec<usize> {
        let (groups, places) = self.groups(count, columns.min(GROUP_SIDE)).await;
        let width = columns as usize;
        // The largest parts are placed first, so that the small ones fill the holes.
        let whole = |(index, group): (usize, &Group)| (group.tiles.len(), !index, 0);
        let mut parts = std::collections::BinaryHeap::from_iter(groups.iter().enumerate().map(whole));
        let (mut sheet, mut first_free, mut last_used) = (vec![None; count], 0, 0usize);
        let mut pacer = Pacer::new(u64::MAX >> 24);
        while let Some((length, key, start)) = parts.pop() {
            let group = &groups[!key];
            let tiles = &group.tiles[start..start + length];
            let bounds = tiles
                .iter()
                .map(|&tile| Rect::at(places[tile], Size::square(1)))
                .reduce(Rect::union)
                .unwrap_or_default();
            let step = |tile: usize| {
                (places[tile].y - bounds.y) as usize * width + (places[tile].x - bounds.x) as usize
            };
            let has_room = |corner: &usize| {
                corner % width + bounds.width as usize <= width
                    && tiles.iter().all(|&tile| sheet.get(corner + step(tile)) == Some(&None))
            };
            let from = if length == 1 { first_free } else { last_used.saturating_sub(OPEN_ROWS * width) };
            let corner = (from..count).find(has_room);
            pacer.count((corner.unwrap_or(count) - from) as u64 / 16 + 1).await;
            if let Some(corner) = corner {
                tiles.iter().for_each(|&tile| sheet[corner + step(tile)] = Some(tile));
                last_used = last_used.max(corner);
                first_free += sheet[first_free..].iter().take_while(|place| place.is_some()).count();
            } else if let Some(&joint) = group.splits.get(&(start, start + length)) {
                parts.extend([(joint - start, key, start), (start + length - joint, key, joint)]);
            }
        }
        sheet.into_iter().flatten().collect()
    }
}
