//! Every format's rules for what stops a walker. Each check fails with the reason.

use super::Direction;
use crate::maps::inspect::{centre, collision_name, tile_name};
use crate::maps::outlines::{crosses, encloses, hand, sides};
use retile_model::maker::Flags;
use retile_model::{
    Attributes, Cell, Collision, Drawing, M3Attributes, Map, MapObject, ObjectKind, Point, Project, VEHICLES,
    VectorType,
};

type Check = Result<(), String>;

pub(super) const BOAT: usize = 1;
pub(super) const SHIP: usize = 2;
const AIRSHIPS: [usize; 2] = [3, 4];

/// A map as one walker meets it.
#[derive(Clone, Copy)]
pub(super) struct Ground<'a> {
    pub project: &'a Project,
    pub map: &'a Map,
    /// The layer walked on. Only RPG Toolkit's types and vectors depend on it.
    pub layer: usize,
    pub vehicle: Option<usize>,
}

fn refuse_if(blocked: bool, reason: impl FnOnce() -> String) -> Check {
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

    pub fn tile_type(self, at: Point) -> u8 {
        self.map.layers.get(self.layer).map_or(0, |layer| layer.cells.get(at).tile_type)
    }

    /// The vectors of one type on the walker's layer.
    pub fn vectors(self, bit: i16) -> impl Iterator<Item = &'a MapObject> {
        let layer = self.map.layers.get(self.layer).map(|layer| layer.id);
        self.map.objects.iter().filter(move |object| {
            matches!(object.kind, ObjectKind::Vector(kind) if kind.has(bit))
                && (object.layer.is_none() || object.layer == layer)
        })
    }

    fn name(self, cell: Cell) -> String {
        format!("tile {}", tile_name(self.project, cell))
    }

    /// RPG Maker asks only the topmost tile that has no star.
    fn check_flags(self, at: Point, blocks: impl Fn(Flags) -> bool, what: &str) -> Check {
        match self.flags(at).find(|(_, flags)| !flags.has(Flags::STAR)) {
            Some((cell, flags)) => refuse_if(blocks(flags), || format!("{} blocks {what}", self.name(cell))),
            None => refuse_if(self.map.drawing == Drawing::Maker && self.tiles(at).next().is_none(), || {
                "there is no tile to stand on".to_owned()
            }),
        }
    }

    /// Whether the walker may be in a cell at all.
    pub fn check_cell(self, at: Point) -> Check {
        refuse_if(!self.map.size.rect().contains(at), || "the map ends here".to_owned())?;
        for (cell, m3) in self.m3_tiles(at) {
            match self.vehicle {
                None => refuse_if(!m3.walkable, || format!("{} is not walkable", self.name(cell)))?,
                Some(vehicle) => refuse_if(m3.drives >> vehicle & 1 == 0, || {
                    format!("{} cannot drive on {}", VEHICLES[vehicle], self.name(cell))
                })?,
            }
        }
        if self.flies() {
            return Ok(());
        }
        match self.vehicle {
            Some(BOAT) => self.check_flags(at, |flags| flags.has(Flags::BOAT), "boats")?,
            Some(SHIP) => self.check_flags(at, |flags| flags.has(Flags::SHIP), "ships")?,
            _ => self.check_flags(at, |flags| flags.has(Flags::SIDES), "every direction")?,
        }
        self.check_solids(at)
    }

    fn check_solids(self, at: Point) -> Check {
        for layer in &self.map.layers {
            let full = layer.cells.get(at).collision == Collision::Full;
            refuse_if(full, || format!("a collision zone on “{}” covers the whole tile", layer.name))?;
        }
        for (cell, tile) in self.tiles(at) {
            refuse_if(tile.is_no_go(), || format!("{} has the behaviour NoGo", self.name(cell)))?;
        }
        refuse_if(self.tile_type(at) == 1, || "the tile's type is solid".to_owned())?;
        let covers = |vector: &MapObject| vector.closed && encloses(&vector.points, centre(self.map, at));
        refuse_if(self.vectors(VectorType::SOLID).any(covers), || "a solid vector covers the cell".to_owned())
    }

    /// Whether the way between a cell's middle and one of its sides or corners is open.
    fn check_side(self, at: Point, side: Direction) -> Check {
        let towards = side.offset();
        for layer in &self.map.layers {
            let zone = layer.cells.get(at).collision;
            if let &[(x, y), _, _] = zone.outline() {
                let ahead = (2 * i32::from(x) - 1) * towards.x + (2 * i32::from(y) - 1) * towards.y > 0;
                refuse_if(ahead, || {
                    let corner = collision_name(zone).to_lowercase();
                    format!("a collision zone on “{}” covers the {corner}", layer.name)
                })?;
            }
        }
        match self.tile_type(at) {
            3 => refuse_if(towards.x != 0, || "the tile's type is north–south only".to_owned())?,
            4 => refuse_if(towards.y != 0, || "the tile's type is east–west only".to_owned())?,
            _ => {}
        }
        if matches!(self.vehicle, Some(BOAT | SHIP)) {
            return Ok(());
        }
        self.check_flags(at, |flags| flags.has(side.flag()), &format!("its {} side", side.name()))
    }

    fn check_vectors(self, from: Point, to: Point) -> Check {
        let step = (centre(self.map, from), centre(self.map, to));
        let crossed = |bit: i16| {
            let sides = self.vectors(bit).flat_map(|vector| sides(&vector.points, vector.closed));
            sides.filter(move |&side| crosses(step, side))
        };
        refuse_if(crossed(VectorType::SOLID).next().is_some(), || "a solid vector is in the way".to_owned())?;
        let against = crossed(VectorType::ONE_WAY).any(|side| hand(side, step.0) > 0);
        refuse_if(against, || "a one-way vector is in the way".to_owned())
    }

    pub fn check_step(self, from: Point, direction: Direction) -> Check {
        let to = direction.next(from);
        self.check_cell(to)?;
        if self.flies() {
            return Ok(());
        }
        // A walker who was put down inside a wall may leave it.
        if self.check_cell(from).is_ok() {
            self.check_side(from, direction)?;
            self.check_vectors(from, to)?;
        }
        self.check_side(to, direction.turned(4))?;
        if !direction.is_diagonal() {
            return Ok(());
        }
        let (left, right) = (direction.turned(7), direction.turned(1));
        let around = |first: Direction, second: Direction| {
            self.check_step(from, first).and_then(|()| self.check_step(first.next(from), second))
        };
        around(left, right)
            .or_else(|_| around(right, left))
            .map_err(|reason| format!("neither way round the corner is open: {reason}"))
    }

    pub fn check_parking(self, at: Point, vehicle: usize) -> Check {
        for (cell, m3) in self.m3_tiles(at) {
            refuse_if(m3.parks >> vehicle & 1 == 0, || format!("{} allows no parking", self.name(cell)))?;
        }
        if self.flies() {
            self.check_flags(at, |flags| flags.0 & (Flags::AIRSHIP | Flags::SIDES) != 0, "landing")?;
            self.check_solids(at)?;
        }
        Ok(())
    }
}
