//! How the maps of a game belong together: its tree, and a world in which they lie near the maps that they lead to.

mod edges;
mod packing;
mod tree;

pub use tree::{TreeRow, map_tree};

use crate::{Document, Layout, Map, MapId, Object, OrderBy, Point, Position, Rect, Size, pace};
use std::collections::BTreeMap;

/// Maps laid out without overlap, in pixels from the top left of them all.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct World {
    /// The maps' places, in the order in which the maps were given.
    pub places: Vec<Place>,
    /// A link for each pair of maps that a door joins, unless they lie side by side.
    pub doors: Vec<Door>,
    pub size: Size,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub map: MapId,
    pub area: Rect,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Door {
    /// Positions in [`World::places`].
    pub maps: [usize; 2],
    pub ends: [Point; 2],
    /// Whether every door between the two maps is guarded.
    pub is_guarded: bool,
}

/// A way from a cell of one map to a cell of another. Maps are positions in the list being laid out.
#[derive(Clone, Copy)]
struct Way {
    maps: [usize; 2],
    cells: [Point; 2],
    is_guarded: bool,
    is_walked_through: bool,
}

/// The cell that an object's middle lies in.
pub fn cell_of(layout: Layout, object: &Object) -> Point {
    let corners = layout.outline(object, None);
    let sum = corners.iter().fold(Position::ZERO, |sum, &corner| sum + corner);
    let count = corners.len().max(1) as f64;
    layout.cell_at(Position::new(sum.x() / count, sum.y() / count))
}

impl World {
    /// Places from a Tiled world are kept, and maps that meet at their edges lie side by side.
    pub async fn of(document: &Document, maps: &[&Map]) -> Self {
        let layouts: Vec<_> = maps.iter().map(|map| Layout::new(map)).collect();
        let sizes: Vec<_> = layouts.iter().map(|layout| layout.pixel_size()).collect();
        let positions: BTreeMap<MapId, usize> =
            maps.iter().enumerate().map(|(at, map)| (map.id, at)).collect();
        let find = document.map_finder();
        let position = |link: &_| positions.get(&find(link)?.id).copied();

        let (mut ways, mut neighbours) = (Vec::new(), Vec::new());
        for (from, map) in maps.iter().enumerate() {
            for (object, exit) in map.exits() {
                let to = position(&exit.map).filter(|&to| to != from);
                ways.extend(to.map(|to| Way {
                    maps: [from, to],
                    cells: [cell_of(layouts[from], object), exit.cell],
                    is_guarded: exit.is_guarded(),
                    is_walked_through: exit.is_walked_through(),
                }));
            }
            neighbours.extend(map.neighbours.iter().filter_map(|it| Some((from, it, position(&it.map)?))));
            pace::pause(0, 1).await;
        }
        let given: Vec<_> = maps.iter().map(|map| map.world_place).collect();
        let islands = edges::islands(maps, &sizes, &given, &neighbours, &ways);
        let start = maps.iter().position(|map| map.start.is_some()).unwrap_or(0);
        let areas = packing::pack(&islands, &ways, start).await;

        let mut doors = BTreeMap::new();
        ways.order_by(|way| way.is_guarded);
        for Way { maps: [from, to], cells, is_guarded, .. } in ways {
            let end = |map: usize, cell: Point| {
                let last = maps[map].size;
                let inside = Point::new(
                    cell.x.min(last.width as i32 - 1).max(0),
                    cell.y.min(last.height as i32 - 1).max(0),
                );
                let centre = layouts[map].cell_centre(inside);
                Point::new(areas[map].x + centre.x() as i32, areas[map].y + centre.y() as i32)
            };
            let ends = [end(from, cells[0]), end(to, cells[1])];
            let step = maps[from].tile_size.width.max(maps[from].tile_size.height);
            let length = ends[0].x.abs_diff(ends[1].x).max(ends[0].y.abs_diff(ends[1].y));
            if length > step * (edges::ARRIVAL_DEPTH + 2) {
                doors.entry((from.min(to), from.max(to))).or_insert(Door {
                    maps: [from, to],
                    ends,
                    is_guarded,
                });
            }
        }
        let size = areas.iter().fold(Size::default(), |size, area| {
            size.max(Size::new(area.right() as u32, area.bottom() as u32))
        });
        let places = maps.iter().zip(areas).map(|(map, area)| Place { map: map.id, area }).collect();
        Self { places, doors: doors.into_values().collect(), size }
    }

    /// The position in [`World::places`] of the map at a pixel.
    pub fn place_at(&self, at: Point) -> Option<usize> {
        self.places.iter().position(|place| place.area.contains(at))
    }
}
