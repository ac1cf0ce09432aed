//! What names a place on a map: the doors into it, the game's start, and all that lies among its cells.

use super::walk::{self, Holder, Target};
use crate::{Content, Document, Layout, Map, MapId, Point, Projection, Side, Stagger, limits};

impl Document {
    /// The doors into a map, its own among them, each with the cell that it leads to.
    pub fn doors_into(&self, id: MapId) -> Vec<(Holder, Point)> {
        let (names_it, mut doors) = (self.names_map(id), Vec::new());
        walk::document(self, &mut |holder, target| match target {
            Target::Place(link, cell) if names_it(link) => doors.push((holder, cell)),
            _ => {}
        });
        doors.dedup();
        doors
    }

    /// Passes the cells at which players arrive on a map, through a door or in a new game, through `change`.
    pub fn move_arrivals(&mut self, id: MapId, change: &mut dyn FnMut(Point) -> Point) {
        let before = self.clone();
        let moving = before.doors_into(id).into_iter().filter(|&(_, cell)| change(cell) != cell);
        let (doors, names_it) = (Vec::from_iter(moving.map(|(door, _)| door)), before.names_map(id));
        self.edit_places(&doors, &mut |map, cell| {
            if names_it(map) {
                *cell = change(*cell);
            }
        });
        if let Some(start) = before.map(id).and_then(|map| map.start) {
            self.map_mut(id).into_iter().for_each(|map| map.start = Some(change(start)));
        }
    }

    /// Keeps all that names a place on a map with its cell, after the cells have moved by `offset`. `old` is the
    /// layout that the map had.
    pub fn shift_places(&mut self, id: MapId, old: Layout, offset: Point) {
        self.map_mut(id).into_iter().for_each(|map| shift_map(map, old, offset));
        self.move_arrivals(id, &mut |cell| cell + offset);
        self.shift_placings(id, offset);
        self.shift_neighbours(id, offset);
    }

    /// Keeps the same cells facing each other across a map's edges, seen from both sides.
    fn shift_neighbours(&mut self, id: MapId, offset: Point) {
        let before = self.clone();
        let (names_it, most) = (before.names_map(id), limits::MAP_SIDE as i32);
        for map in &before.maps {
            for (place, neighbour) in map.neighbours.iter().enumerate() {
                let along =
                    if matches!(neighbour.side, Side::Top | Side::Bottom) { offset.x } else { offset.y };
                let step = along * (i32::from(map.id == id) - i32::from(names_it(&neighbour.map)));
                if step != 0
                    && let Some(map) = self.map_mut(map.id)
                {
                    map.neighbours[place].offset = (neighbour.offset + step).clamp(-most, most);
                }
            }
        }
    }
}

fn shift_map(map: &mut Map, old: Layout, offset: Point) {
    // The rows that were shifted stay so, even where they go from odd to even.
    if let Projection::Staggered(stagger) | Projection::Hexagonal(stagger, _) = &mut map.projection
        && stagger.shifts(offset) != stagger.shifts(Point::default())
    {
        *stagger = Stagger::new(stagger.shifts_columns(), !stagger.shifts_even());
    }
    let new = Layout::new(map);
    let (from, to) = (old.cell_centre(Point::default()), new.cell_centre(offset));
    let step = new.to_map(to) - old.to_map(from);
    // The pictures of an infinite map hang from its origin, which moves with the cells already.
    let is_finite = map.first_cell.is_none();
    for layer in map.leaves_mut() {
        if matches!(layer.content, Content::Image(_)) && !layer.in_game_only && is_finite {
            layer.offset = layer.offset + (to - new.corner()) - (from - old.corner());
        }
        layer.objects_mut().into_iter().flatten().for_each(|object| object.at = object.at + step);
    }
    // Every field is named, so that a new one does not compile until it is counted. The start and the
    // neighbours move with the doors.
    let Map {
        first_cell,
        world_place,
        shift,
        start: _,
        layers: _,
        projection: _,
        parallax_origin: _,
        class: _,
        render_order: _,
        loops: _,
        parent: _,
        order: _,
        neighbours: _,
        last_object: _,
        code_page: _,
        id: _,
        name: _,
        path: _,
        format: _,
        number: _,
        hidden: _,
        size: _,
        tile_size: _,
        drawing: _,
        background: _,
        tilesets: _,
        shadows: _,
        regions: _,
        properties: _,
        origin: _,
        remainder: _,
    } = map;
    *first_cell = first_cell.map(|cell| cell - offset);
    *world_place = world_place.map(|place| place + (from - to).rounded());
    *shift = *shift + offset;
}
