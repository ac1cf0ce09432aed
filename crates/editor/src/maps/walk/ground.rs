//! Every format's rules for what stops a walker. Each check fails with the reason.

use super::direction::Direction;
use super::obstacle::Obstacle;
use crate::maps::inspect::{centre, collision_name, outline_of, tile_name};
use crate::maps::outlines::{crosses, encloses, sides};
use crate::maps::tile_types::TileType;
use retile_model::maker::Flags;
use retile_model::scene::{Layout, Object, Priority, Scene};
use retile_model::{
    Attributes, Cell, Collision, M3Attributes, Map, MapObject, ObjectKind, Passage, Point, Position, Project,
    VEHICLES, VectorType,
};

type Check = Result<(), Obstacle>;

pub(super) const BOAT: usize = 1;
pub(super) const SHIP: usize = 2;
const AIRSHIPS: [usize; 2] = [3, 4];

/// What a map's scene adds to the ground.
#[derive(Debug, Default)]
pub(super) struct Fixtures {
    objects: Vec<MapObject>,
    /// The cells in which events stand in the way, with their names.
    blockers: Vec<(Point, String)>,
}

pub(super) static NO_FIXTURES: Fixtures = Fixtures { objects: Vec::new(), blockers: Vec::new() };

impl Fixtures {
    pub fn of(map: &Map, scene: &Scene) -> Self {
        let layout = Layout::new(map, scene);
        let blocks = |object: &&Object| {
            let page = object.event.as_ref().and_then(|event| event.page());
            page.is_some_and(|page| page.priority == Priority::Level && !page.through)
        };
        let cell =
            |it: &Object| layout.cell_at(layout.to_picture(it.at + it.size.times(Position::new(0.5, 0.5))));
        let met = scene.objects().filter(|it| it.kind != ObjectKind::Shape);
        Self {
            objects: met.map(|it| outline_of(map, layout, it)).collect(),
            blockers: scene.objects().filter(blocks).map(|it| (cell(it), it.name.clone())).collect(),
        }
    }
}

/// A map as one walker meets it.
#[derive(Clone, Copy)]
pub(super) struct Ground<'a> {
    pub project: &'a Project,
    pub map: &'a Map,
    pub fixtures: &'a Fixtures,
    /// The layer walked on. Only RPG Toolkit's types and vectors depend on it.
    pub layer: usize,
    pub vehicle: Option<usize>,
    /// Whether the map goes on at its far side, across and down.
    pub looping: [bool; 2],
}

fn refuse_if(blocked: bool, reason: impl FnOnce() -> Obstacle) -> Check {
    if blocked { Err(reason()) } else { Ok(()) }
}

impl<'a> Ground<'a> {
    pub fn flies(self) -> bool {
        self.vehicle.is_some_and(|vehicle| AIRSHIPS.contains(&vehicle))
    }

    /// Top first. Hidden layers count, since a collision layer is usually hidden.
    pub fn tiles(self, at: Point) -> impl Iterator<Item = (Cell, &'a Attributes)> {
        let cells = self.map.layers.iter().rev().map(move |layer| layer.cells.get(at));
        cells.filter_map(|cell| Some((cell, &*self.project.tilesets.tile(cell.tile?)?.attributes)))
    }

    pub fn flags(self, at: Point) -> impl Iterator<Item = (Cell, Flags)> {
        self.tiles(at).filter_map(|(cell, tile)| Some((cell, tile.maker.as_ref()?.flags_of(cell.shape))))
    }

    /// The M3 tiles that the walker touches: down to the first that is not overhead, as a bridge hides a river.
    pub fn m3_tiles(self, at: Point) -> impl Iterator<Item = (Cell, &'a M3Attributes)> {
        let mut overhead = true;
        let tiles = self.tiles(at).filter_map(|(cell, tile)| Some((cell, tile.m3.as_ref()?)));
        tiles.take_while(move |(_, m3)| std::mem::replace(&mut overhead, m3.over_characters))
    }

    pub fn tile_type(self, at: Point) -> TileType {
        self.map.layers.get(self.layer).map_or(TileType::Normal, |layer| TileType::of(layer.cells.get(at)))
    }

    /// The cell that a step leads to.
    pub fn next(self, from: Point, direction: Direction) -> Point {
        let (to, size) = (from.offset(direction.offset().x, direction.offset().y), self.map.size);
        let wrap =
            |at: i32, side: u32, loops: bool| if loops { at.rem_euclid(side.max(1) as i32) } else { at };
        Point::new(wrap(to.x, size.width, self.looping[0]), wrap(to.y, size.height, self.looping[1]))
    }

    pub fn objects(self) -> impl Iterator<Item = &'a MapObject> {
        self.map.objects.iter().chain(&self.fixtures.objects)
    }

    /// The vectors of one type on the walker's layer.
    pub fn vectors(self, bit: i16) -> impl Iterator<Item = &'a MapObject> {
        let layer = self.map.layers.get(self.layer).map(|layer| layer.id);
        self.objects().filter(move |object| {
            matches!(object.kind, ObjectKind::Vector(kind) if kind.has(bit))
                && (object.layer.is_none() || object.layer == layer)
        })
    }

    fn name(self, cell: Cell) -> String {
        tile_name(self.project, cell)
    }

    fn check_flags(
        self,
        at: Point,
        blocks: impl Fn(Flags) -> bool,
        reason: impl Fn(String) -> Obstacle,
    ) -> Check {
        match Passage::of(&self.project.tilesets, self.map, at) {
            Passage::Tile { cell, flags, .. } => refuse_if(blocks(flags), || reason(self.name(cell))),
            other => refuse_if(other.is_solid(), || Obstacle::NoFloor),
        }
    }

    /// Whether the walker may be in a cell at all.
    pub fn check_cell(self, at: Point) -> Check {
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
        if self.flies() {
            return Ok(());
        }
        let (bits, what) = match self.vehicle {
            Some(BOAT) => (Flags::BOAT, "boats"),
            Some(SHIP) => (Flags::SHIP, "ships"),
            _ => (Flags::SIDES, "every direction"),
        };
        self.check_flags(at, |flags| flags.has(bits), |tile| Obstacle::Flags { tile, what })?;
        self.check_solids(at)
    }

    fn check_solids(self, at: Point) -> Check {
        for layer in &self.map.layers {
            let full = layer.cells.get(at).collision == Collision::Full;
            refuse_if(full, || Obstacle::Zone { layer: layer.name.clone(), part: "whole tile".to_owned() })?;
        }
        for (cell, tile) in self.tiles(at) {
            refuse_if(tile.is_no_go(), || Obstacle::NoGo { tile: self.name(cell) })?;
        }
        if let Some((_, name)) = self.fixtures.blockers.iter().find(|(cell, _)| *cell == at) {
            return Err(Obstacle::Event(name.clone()));
        }
        refuse_if(self.tile_type(at) == TileType::Solid, || Obstacle::TileType("solid"))?;
        let covers = |vector: &MapObject| vector.closed && encloses(&vector.points, centre(self.map, at));
        refuse_if(self.vectors(VectorType::SOLID).any(covers), || Obstacle::InsideVector)
    }

    /// Whether the way between a cell's middle and one of its sides or corners is open.
    fn check_side(self, at: Point, side: Direction) -> Check {
        let towards = side.offset();
        for layer in &self.map.layers {
            let zone = layer.cells.get(at).collision;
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
        self.check_flags(
            at,
            |flags| flags.has(side.flag()),
            |tile| Obstacle::FlaggedSide { tile, side: side.name() },
        )
    }

    /// One-way vectors stop nobody: the Toolkit's editor offers them, but its engine has their test switched off.
    fn check_vectors(self, from: Point, direction: Direction) -> Check {
        let to = from.offset(direction.offset().x, direction.offset().y);
        let step = (centre(self.map, from), centre(self.map, to));
        let mut sides =
            self.vectors(VectorType::SOLID).flat_map(|vector| sides(&vector.points, vector.closed));
        refuse_if(sides.any(|side| crosses(step, side)), || Obstacle::AcrossVector)
    }

    pub fn check_step(self, from: Point, direction: Direction) -> Check {
        let to = self.next(from, direction);
        self.check_cell(to)?;
        if self.flies() {
            return Ok(());
        }
        // A walker who was put down inside a wall may leave it.
        if self.check_cell(from).is_ok() {
            self.check_side(from, direction)?;
            self.check_vectors(from, direction)?;
        }
        self.check_side(to, direction.turned(4))?;
        if !direction.is_diagonal() {
            return Ok(());
        }
        let (left, right) = (direction.turned(7), direction.turned(1));
        let around = |first: Direction, second: Direction| {
            self.check_step(from, first).and_then(|()| self.check_step(self.next(from, first), second))
        };
        around(left, right)
            .or_else(|_| around(right, left))
            .map_err(|reason| Obstacle::Corner(Box::new(reason)))
    }

    pub fn check_parking(self, at: Point, vehicle: usize) -> Check {
        for (cell, m3) in self.m3_tiles(at) {
            refuse_if(m3.parks >> vehicle & 1 == 0, || Obstacle::NoParking { tile: self.name(cell) })?;
        }
        if self.flies() {
            self.check_flags(
                at,
                |flags| flags.0 & (Flags::AIRSHIP | Flags::SIDES) != 0,
                |tile| Obstacle::Flags { tile, what: "landing" },
            )?;
            self.check_solids(at)?;
        }
        Ok(())
    }
}
