//! Every format's rules for what stops a walker. Each check fails with the reason.

use super::direction::Direction;
use super::obstacle::Obstacle;
use retile_model::maker::{Flags, TerrainType};
use retile_model::outlines::{crosses, encloses, sides};
use retile_model::{
    Attributes, Barrier, Cell, Collision, Document, Footprint, Layer, Layout, M3Attributes, Map, Object,
    ObjectKind, Passage, Point, Projection, TileType, VEHICLES, VectorType, collision_name, footprint_centre,
    tile_name,
};
use retile_render::MapShapes;
use std::sync::Arc;

pub(crate) type Check = Result<(), Obstacle>;

pub(super) const BOAT: usize = 1;
pub(super) const SHIP: usize = 2;
const AIRSHIPS: [usize; 2] = [3, 4];

/// A map as one walker meets it.
#[derive(Clone)]
pub(crate) struct Ground<'a> {
    pub document: &'a Document,
    pub map: &'a Map,
    /// The tile layers, bottom first.
    pub layers: Vec<&'a Layer>,
    pub passage: Passage<'a>,
    pub fixtures: Arc<[(Object, Footprint)]>,
    pub shapes: Arc<MapShapes>,
    /// The layer walked on. Only RPG Toolkit's types and vectors depend on it.
    pub layer: usize,
    pub vehicle: Option<usize>,
    /// An event has a rule of its own for other events, and cannot leave a cell that blocks.
    pub is_for_event: bool,
}

fn refuse_if(blocked: bool, reason: impl FnOnce() -> Obstacle) -> Check {
    if blocked { Err(reason()) } else { Ok(()) }
}

impl<'a> Ground<'a> {
    pub fn for_event(self) -> Self {
        Self { vehicle: None, is_for_event: true, ..self }
    }

    pub fn is_ladder(&self, at: Point) -> bool {
        !self.flies() && self.flags(at).any(|(_, flags)| flags.has(Flags::LADDER))
    }

    /// The objects on the walker's layer that lie on a cell, apart from events.
    pub fn objects_at(&self, at: Point) -> impl Iterator<Item = &Object> {
        let layer = self.layers.get(self.layer).map(|layer| layer.id);
        let level = self.fixtures.iter().filter(move |(it, _)| it.storey.is_none() || it.storey == layer);
        level.filter(move |(_, outline)| outline.touches(self.map, at)).map(|(object, _)| object)
    }

    /// The cell that a step is seen to come from. Where the step wraps round the map, that lies outside it.
    pub fn step_start(&self, from: Point, direction: Direction) -> Point {
        if self.interlocks() { from } else { self.next(from, direction) - direction.offset() }
    }

    pub fn flies(&self) -> bool {
        self.vehicle.is_some_and(|vehicle| AIRSHIPS.contains(&vehicle))
    }

    /// The tiles in a cell, top first. Hidden layers count, since a collision layer is usually hidden.
    pub fn tiles(&self, at: Point) -> impl Iterator<Item = (Cell, &'a Attributes)> {
        let cells = self.layers.iter().rev().map(move |layer| layer.cells().get(at));
        cells.filter_map(|cell| Some((cell, &*self.document.tilesets.tile(cell.tile?)?.attributes)))
    }

    pub fn flags(&self, at: Point) -> impl Iterator<Item = (Cell, Flags)> {
        self.tiles(at).filter_map(|(cell, tile)| Some((cell, tile.maker.as_ref()?.flags_of(cell.shape))))
    }

    /// The M3 tiles that the walker touches: down to the first that is not overhead, as a bridge hides a river.
    pub fn m3_tiles(&self, at: Point) -> impl Iterator<Item = (Cell, &'a M3Attributes)> {
        let mut overhead = true;
        let tiles = self.tiles(at).filter_map(|(cell, tile)| Some((cell, tile.m3.as_ref()?)));
        tiles.take_while(move |(_, m3)| std::mem::replace(&mut overhead, m3.over_characters))
    }

    /// The terrain of RPG Maker 2000 or 2003 that the walker touches in a cell.
    pub fn terrain(&self, at: Point) -> Option<TerrainType> {
        self.document.terrain_type(self.map, at).filter(|_| !self.flies()).map(|(_, terrain)| *terrain)
    }

    pub fn tile_type(&self, at: Point) -> TileType {
        self.layers.get(self.layer).map_or(TileType::Normal, |layer| TileType::of(layer.cells().get(at)))
    }

    /// The cell that a step leads to.
    pub fn next(&self, from: Point, direction: Direction) -> Point {
        self.way(from, direction).0
    }

    /// The cell that a step leads to, and the side or corner of the first cell that it crosses.
    fn way(&self, from: Point, direction: Direction) -> (Point, Direction) {
        let (layout, size, loops) = (Layout::new(self.map), self.map.size, self.map.loops);
        let wrap =
            |at: i32, side: u32, loops: bool| if loops { at.rem_euclid(side.max(1) as i32) } else { at };
        let wrapped =
            |to: Point| Point::new(wrap(to.x, size.width, loops[0]), wrap(to.y, size.height, loops[1]));
        let (Point { x, y }, projection) = (direction.offset(), layout.projection());
        let straight = (wrapped(from.offset(x, y)), direction);
        let (Projection::Staggered(stagger) | Projection::Hexagonal(stagger, _)) = projection else {
            return straight;
        };
        // Where no side faces the way, steps zigzag along it, so that the opposite key leads back.
        let aside = if stagger.shifts(from) { -1 } else { 1 };
        let slanted = |aside: i32| if x == 0 { Direction::of(aside, y) } else { Direction::of(x, aside) };
        let across = |wanted: Direction| {
            let lies_there = |&to: &Point| {
                let way = (layout.cell_centre(to) - layout.cell_centre(from)).rounded();
                Direction::of(way.x, way.y) == Some(wanted)
            };
            // As on an isometric map, the top side of a diamond is its upper right one.
            let side = if matches!(projection, Projection::Staggered(_)) { wanted.turned(7) } else { wanted };
            layout.neighbours(from).into_iter().find(lies_there).map(|to| (wrapped(to), side))
        };
        let zigzag = [aside, -aside].into_iter().filter_map(|aside| across(slanted(aside)?));
        across(direction)
            .or_else(|| zigzag.min_by_key(|(to, _)| !size.rect().contains(*to)))
            .unwrap_or(straight)
    }

    /// The vectors of one type on the walker's layer.
    pub fn vectors(&self, bit: i16) -> impl Iterator<Item = &(Object, Footprint)> {
        let layer = self.layers.get(self.layer).map(|layer| layer.id);
        self.fixtures.iter().filter(move |(object, _)| {
            matches!(object.kind, ObjectKind::Vector(kind) if kind.has(bit))
                && (object.storey.is_none() || object.storey == layer)
        })
    }

    fn name(&self, cell: Cell) -> String {
        tile_name(self.document, cell)
    }

    /// `what` is what the barrier blocks, such as “boats”.
    fn check_barrier(&self, barrier: Option<Barrier>, what: &str) -> Check {
        let Some(barrier) = barrier else { return Ok(()) };
        let thing = match barrier {
            Barrier::NoFloor => return Err(Obstacle::NoFloor),
            Barrier::Tile(cell) => format!("tile {}", self.name(cell)),
            Barrier::Event(event) => format!("the event “{}”", event.name),
            Barrier::Terrain(number) => format!("terrain {number}"),
        };
        Err(Obstacle::Barrier { thing, what: what.to_owned() })
    }

    /// Whether the walker may be in a cell at all.
    pub fn check_cell(&self, at: Point) -> Check {
        refuse_if(!self.map.size.rect().contains(at), || Obstacle::MapEdge)?;
        for (cell, m3) in self.m3_tiles(at) {
            match self.vehicle {
                None => refuse_if(!m3.walkable, || Obstacle::NotWalkable { tile: self.name(cell) })?,
                Some(vehicle) => refuse_if(m3.drives >> vehicle & 1 == 0, || Obstacle::NotDrivable {
                    tile: self.name(cell),
                    vehicle: VEHICLES[vehicle],
                })?,
            }
        }
        let passage = &self.passage;
        match self.vehicle {
            _ if self.flies() => return self.check_barrier(passage.airship_barrier(at), "airships"),
            Some(BOAT) => self.check_barrier(passage.boat_barrier(at, Flags::BOAT), "boats")?,
            Some(SHIP) => self.check_barrier(passage.boat_barrier(at, Flags::SHIP), "ships")?,
            _ if passage.closed_sides(at) == Flags::SIDES => {
                self.check_barrier(passage.barrier(at, Flags::SIDES), "every direction")?;
            }
            _ => {}
        }
        self.check_solids(at)
    }

    fn check_solids(&self, at: Point) -> Check {
        for layer in &self.layers {
            let full = layer.cells().get(at).collision == Collision::Full;
            refuse_if(full, || Obstacle::Zone { layer: layer.name.clone(), part: "whole tile".to_owned() })?;
        }
        for (cell, tile) in self.tiles(at) {
            refuse_if(tile.is_no_go(), || Obstacle::NoGo { tile: self.name(cell) })?;
        }
        if let Some(event) = self.passage.event_in_the_way(at).filter(|_| !self.is_for_event) {
            return Err(Obstacle::Event(event.name.clone()));
        }
        self.check_shapes(at, at)?;
        refuse_if(self.tile_type(at) == TileType::Solid, || Obstacle::TileType("solid"))?;
        let covers = |(_, vector): &(Object, Footprint)| {
            vector.closed && encloses(&vector.points, footprint_centre(self.map, at))
        };
        refuse_if(self.vectors(VectorType::SOLID).any(covers), || Obstacle::InsideVector)
    }

    /// Whether the way between a cell's middle and one of its sides or corners is open.
    pub(super) fn check_side(&self, at: Point, side: Direction) -> Check {
        let towards = side.offset();
        for layer in &self.layers {
            let zone = layer.cells().get(at).collision;
            if let &[(x, y), _, _] = zone.outline() {
                let ahead = (2 * i32::from(x) - 1) * towards.x + (2 * i32::from(y) - 1) * towards.y > 0;
                refuse_if(ahead, || Obstacle::Zone {
                    layer: layer.name.clone(),
                    part: collision_name(zone).to_lowercase(),
                })?;
            }
        }
        match self.tile_type(at) {
            TileType::NorthSouth => refuse_if(towards.x != 0, || Obstacle::TileType("north–south only"))?,
            TileType::EastWest => refuse_if(towards.y != 0, || Obstacle::TileType("east–west only"))?,
            _ => {}
        }
        if matches!(self.vehicle, Some(BOAT | SHIP)) {
            return Ok(());
        }
        self.check_barrier(self.passage.barrier(at, side.flag()), &format!("its {} side", side.name()))
    }

    /// Checks the vectors and collision shapes between two cells.
    ///
    /// One-way vectors stop nobody: the Toolkit's editor offers them, but its engine has their test switched off.
    pub(super) fn check_fences(&self, from: Point, direction: Direction) -> Check {
        // The line must not run across the map where the step wraps round it.
        let to = if self.interlocks() { self.next(from, direction) } else { from + direction.offset() };
        let step = (footprint_centre(self.map, from), footprint_centre(self.map, to));
        let mut sides =
            self.vectors(VectorType::SOLID).flat_map(|(_, vector)| sides(&vector.points, vector.closed));
        refuse_if(sides.any(|side| crosses(step, side)), || Obstacle::AcrossVector)?;
        self.check_shapes(from, to)
    }

    fn interlocks(&self) -> bool {
        matches!(self.map.projection, Projection::Staggered(_) | Projection::Hexagonal(..))
    }

    /// Whether the walker can come into the next cell that way.
    pub fn check_entry(&self, from: Point, direction: Direction) -> Check {
        let (to, side) = self.way(from, direction);
        self.check_cell(to)?;
        if self.flies() { Ok(()) } else { self.check_side(to, side.turned(4)) }
    }

    /// Whether the walker can step off this map's edge, into the cell `to` of its neighbour.
    pub fn check_crossing(&self, from: Point, direction: Direction, (map, to): (&'a Map, Point)) -> Check {
        let (layers, passage) = (map.tile_layers().collect(), Passage::of(self.document, map));
        let shapes = Arc::new(MapShapes::new(self.document, map));
        let beyond = Self { map, layers, passage, fixtures: Arc::default(), shapes, ..self.clone() };
        beyond.check_cell(to)?;
        if self.flies() {
            return Ok(());
        } else if self.check_cell(from).is_ok() {
            self.check_side(from, direction)?;
        }
        beyond.check_side(to, direction.turned(4))
    }

    /// Games put the player on cells that block, and walk them out by a script. So a walker may leave such a cell,
    /// and may go on into another where there is no other way out.
    fn is_walled_in(&self, at: Point) -> bool {
        let mut ways = (0..8).map(|eighths| Direction::Up.turned(eighths));
        self.vehicle.is_none()
            && !self.is_for_event
            && self.check_cell(at).is_err()
            && ways.all(|way| self.check_open_step(at, way).is_err())
    }

    pub fn check_step(&self, from: Point, direction: Direction) -> Check {
        self.check_open_step(from, direction).or_else(|reason| {
            let is_on_map = self.map.size.rect().contains(self.next(from, direction));
            refuse_if(!is_on_map || !self.is_walled_in(from), || reason)
        })
    }

    fn check_open_step(&self, from: Point, direction: Direction) -> Check {
        self.check_cell(self.next(from, direction))?;
        if self.flies() {
            return Ok(());
        }
        if self.is_for_event || self.check_cell(from).is_ok() {
            self.check_side(from, self.way(from, direction).1)?;
            self.check_fences(from, direction)?;
        }
        self.check_entry(from, direction)?;
        if !direction.is_diagonal() || self.interlocks() {
            return Ok(());
        }
        let (left, right) = (direction.turned(7), direction.turned(1));
        let around = |first: Direction, second: Direction| {
            self.check_open_step(from, first)
                .and_then(|()| self.check_open_step(self.next(from, first), second))
        };
        around(left, right)
            .or_else(|_| around(right, left))
            .map_err(|reason| Obstacle::Corner(Box::new(reason)))
    }

    pub fn check_parking(&self, at: Point, vehicle: usize) -> Check {
        for (cell, m3) in self.m3_tiles(at) {
            refuse_if(m3.parks >> vehicle & 1 == 0, || Obstacle::NoParking { tile: self.name(cell) })?;
        }
        if self.flies() {
            self.check_barrier(self.passage.landing_barrier(at), "landing")?;
            self.check_solids(at)?;
        }
        Ok(())
    }
}
