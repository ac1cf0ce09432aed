//! The walker: its steps, its vehicles, and what it meets.

use super::direction::Direction;
use super::fixtures::Fixtures;
use super::ground::{BOAT, Ground, SHIP};
use crate::log::{Entry, EntryKind};
use crate::people::Person;
use retile_model::maker::Flags;
use retile_model::outlines::border;
use retile_model::{
    Cell, Document, Map, MapId, ObjectKind, Passage, Point, Rect, TileType, VEHICLES, Value, VectorType,
    tile_name,
};

/// The width and height of the figure, in pixels.
pub(super) const FIGURE_SIDE: u32 = 12;
const LOG_ENTRIES: usize = 200;
/// What RPG Maker's damage floors take.
const FLOOR_DAMAGE: i64 = 10;

/// The public fields are for the page to read.
#[derive(Clone, Debug)]
pub struct Walk {
    pub map: MapId,
    pub at: Point,
    pub facing: Direction,
    /// Whether nothing but the map's edge stops it.
    pub through_walls: bool,
    /// The position of the layer walked on, which stairs change.
    pub layer: usize,
    /// A position in [`VEHICLES`]; `None` on foot.
    pub vehicle: Option<usize>,
    /// The vehicle last parked, and where.
    pub parked: Option<(usize, Point)>,
    pub steps: u32,
    pub damage: i64,
    pub battles: u32,
    /// M3's counter. Each step takes the tile's frequency off it, and at 0 there is a battle.
    pub battle_counter: i32,
    /// How many of the figure's lowest pixel rows a bush fades.
    pub sunk_rows: u32,
    pub on_ladder: bool,
    /// The latest 200 entries, oldest first.
    pub log: Vec<Entry>,
    /// The cells whose animations a step started, and when.
    pub(super) started: Vec<(Point, Cell, u64)>,
    fixtures: Fixtures,
    chance: fastrand::Rng,
}

fn nearest_free_cell(ground: &Ground, near: Point) -> Point {
    const SEARCH: u32 = 64;
    let map = ground.map.size.rect();
    let near = Point::new(near.x.min(map.right() - 1).max(0), near.y.min(map.bottom() - 1).max(0));
    let ring = |distance| border(Rect::spanning(near, near).grown(distance));
    (0..SEARCH).flat_map(ring).find(|&at| ground.check_cell(at).is_ok()).unwrap_or(near)
}

impl Walk {
    pub fn new(map: &Map, seed: u64) -> Self {
        let mut chance = fastrand::Rng::with_seed(seed);
        Self {
            map: map.id,
            at: Point::default(),
            through_walls: false,
            facing: Direction::Down,
            layer: 0,
            vehicle: None,
            parked: None,
            steps: 0,
            damage: 0,
            battles: 0,
            battle_counter: chance.u8(..).into(),
            sunk_rows: 0,
            on_ladder: false,
            log: Vec::new(),
            started: Vec::new(),
            fixtures: Fixtures::default(),
            chance,
        }
    }

    /// Goes to the free cell nearest to `near`, or to that cell itself where none is close.
    pub fn place_near(&mut self, document: &Document, events: &[Person], near: Point) {
        self.follow(document);
        if let Some(ground) = self.ground(document, events) {
            self.place(document, nearest_free_cell(&ground, near));
        }
    }

    /// Call this after any change to the document. It learns the map's objects, and
    /// brings a walker whose cell or layer has been cut off back onto the map.
    pub fn follow(&mut self, document: &Document) {
        let Some(map) = document.map(self.map) else { return };
        self.fixtures.update(document, map);
        self.layer = self.layer.min(map.tile_layers().count().saturating_sub(1));
        self.parked.take_if(|(_, at)| !map.size.rect().contains(*at));
        if !map.size.rect().contains(self.at)
            && let Some(ground) = self.ground(document, &[])
        {
            self.place(document, nearest_free_cell(&ground, self.at));
        }
    }

    pub(crate) fn ground<'a>(&self, document: &'a Document, events: &'a [Person]) -> Option<Ground<'a>> {
        self.ground_among(document, &mut events.iter())
    }

    /// The ground for a look round one cell, which is quick to make however many events the map has.
    pub(crate) fn ground_near<'a>(
        &self,
        document: &'a Document,
        events: &'a [Person],
        at: Point,
    ) -> Option<Ground<'a>> {
        const REACH: u32 = 3;
        let Map { size, loops, .. } = document.map(self.map)?;
        let is_near =
            |gap: u32, side: u32, loops: bool| gap <= REACH || (loops && gap.saturating_add(REACH) >= side);
        let mut near = events.iter().filter(|event| {
            is_near(event.at.x.abs_diff(at.x), size.width, loops[0])
                && is_near(event.at.y.abs_diff(at.y), size.height, loops[1])
        });
        self.ground_among(document, &mut near)
    }

    fn ground_among<'a>(
        &self,
        document: &'a Document,
        events: &mut dyn Iterator<Item = &'a Person>,
    ) -> Option<Ground<'a>> {
        let (map, fixtures) = (document.map(self.map)?, self.fixtures.all.clone());
        let passage = Passage::among(document, map, &mut events.map(|it| (it.at, (&it.object, it.page()))));
        let (layers, layer, vehicle) = (map.tile_layers().collect(), self.layer, self.vehicle);
        let shapes = self.fixtures.shapes.clone();
        Some(Ground { document, map, layers, passage, fixtures, shapes, layer, vehicle, is_for_event: false })
    }

    pub(crate) fn note(&mut self, kind: EntryKind, text: String) {
        self.record(Entry { kind, at: self.at, text, condition: None });
    }

    /// A held key against a wall is logged once.
    pub(crate) fn record(&mut self, entry: Entry) {
        if entry.kind != EntryKind::Refused || self.log.last() != Some(&entry) {
            self.log.push(entry);
            self.log.drain(..self.log.len().saturating_sub(LOG_ENTRIES));
        }
    }

    /// A step into a door or a person was no mistake, and needs no reason in the log.
    pub(crate) fn forget_refusal(&mut self) {
        self.log.pop_if(|entry| entry.kind == EntryKind::Refused);
    }

    /// Puts the walker on any cell of the map, as a click does.
    pub fn place(&mut self, document: &Document, at: Point) {
        if let Some(ground) = self.ground(document, &[]).filter(|ground| ground.map.size.rect().contains(at))
        {
            self.at = at;
            self.feel_bush_and_ladder(&ground);
        }
    }

    /// Returns false, and logs why, where the step is refused. `milliseconds` is the animation clock.
    pub(super) fn step(&mut self, ground: &Ground, direction: Direction, milliseconds: u64) -> bool {
        let passes = self.through_walls && ground.map.size.rect().contains(ground.next(self.at, direction));
        if !self.on_ladder {
            self.facing = direction;
        }
        if let (Err(reason), false) = (ground.check_step(self.at, direction), passes) {
            self.note(EntryKind::Refused, format!("Cannot go {}: {reason}.", direction.name()));
            return false;
        }
        (self.at, self.facing, self.steps) = (ground.next(self.at, direction), direction, self.steps + 1);
        self.feel_bush_and_ladder(ground);
        self.tread_on_tiles(ground, milliseconds);
        self.meet_marks(ground);
        true
    }

    /// Boards one of [`VEHICLES`] on the spot.
    pub fn board(&mut self, document: &Document, vehicle: usize) {
        let Some(name) = VEHICLES.get(vehicle) else { return };
        self.vehicle = Some(vehicle);
        self.parked = self.parked.filter(|(parked, _)| *parked != vehicle);
        self.note(EntryKind::Note, format!("Boarded {name}."));
        self.place(document, self.at);
    }

    /// Leaves the vehicle; from one of RPG Maker's boats, onto the shore ahead. Returns false, and logs why,
    /// where it cannot park.
    pub fn park(&mut self, document: &Document, events: &[Person]) -> bool {
        let (Some(vehicle), Some(ground)) = (self.vehicle, self.ground(document, events)) else {
            return false;
        };
        let on_foot = Ground { vehicle: None, ..ground.clone() };
        let afloat = matches!(vehicle, BOAT | SHIP)
            && ground.flags(self.at).next().is_some()
            && on_foot.check_cell(self.at).is_err();
        let landing = if afloat { ground.next(self.at, self.facing) } else { self.at };
        let shore = if afloat { on_foot.check_entry(self.at, self.facing) } else { Ok(()) };
        if let Err(reason) = ground.check_parking(self.at, vehicle).and(shore) {
            self.note(EntryKind::Refused, format!("{} cannot park: {reason}.", VEHICLES[vehicle]));
            return false;
        }
        (self.vehicle, self.parked) = (None, Some((vehicle, self.at)));
        self.note(EntryKind::Note, format!("Parked {}.", VEHICLES[vehicle]));
        self.place(document, landing);
        true
    }

    fn feel_bush_and_ladder(&mut self, ground: &Ground) {
        let has = |flag: u32| !ground.flies() && ground.flags(self.at).any(|(_, flags)| flags.has(flag));
        self.on_ladder = ground.is_ladder(self.at);
        self.sunk_rows = match ground.terrain(self.at) {
            Some(terrain) => terrain.sunk_rows(FIGURE_SIDE),
            None if has(Flags::BUSH) => FIGURE_SIDE / 3,
            None => 0,
        };
        if self.on_ladder {
            self.facing = Direction::Up;
        }
    }

    fn tread_on_tiles(&mut self, ground: &Ground, milliseconds: u64) {
        let at = self.at;
        let floor = !ground.flies() && ground.flags(at).any(|(_, flags)| flags.has(Flags::DAMAGE));
        let damage = ground.m3_tiles(at).map(|(_, m3)| i64::from(m3.damage)).sum::<i64>()
            + ground
                .terrain(at)
                .map_or(if floor { FLOOR_DAMAGE } else { 0 }, |terrain| terrain.damage.into());
        if damage != 0 {
            self.damage += damage;
            let verb = if damage > 0 { "Took" } else { "Healed" };
            self.note(EntryKind::Damage, format!("{verb} {} damage.", damage.abs()));
        }
        self.started.retain(|&started| stepped_frame(ground.document, started, milliseconds).is_some());
        for (cell, m3) in ground.m3_tiles(at) {
            if m3.animates_on_step {
                self.started.retain(|&(place, other, _)| (place, other) != (at, cell));
                self.started.push((at, cell, milliseconds));
                self.note(EntryKind::Note, format!("Tile {} animates.", tile_name(ground.document, cell)));
            }
            self.battle_counter -= i32::from(m3.battle_frequency);
            if m3.battle_frequency > 0 && self.battle_counter <= 0 {
                (self.battles, self.battle_counter) = (self.battles + 1, self.chance.u8(..).into());
                let text = match m3.battle_background.as_str() {
                    "" => "Battle, with no background.".to_owned(),
                    background => format!("Battle, with the background {background}."),
                };
                self.note(EntryKind::Battle, text);
            }
        }
    }

    /// Takes the stairs in the walker's cell, and logs its codes, events and programs.
    fn meet_marks(&mut self, ground: &Ground) {
        let (map, at) = (ground.map, self.at);
        let stairs = ground.vectors(VectorType::STAIRS).filter(|(_, outline)| outline.touches(map, at));
        let mut settings = stairs.flat_map(|(vector, _)| &vector.properties);
        // A stairs vector keeps its layer, counted from 1, in the field that other vectors use for flags.
        let by_vector = settings.find_map(|property| match property.value {
            Value::Integer(layer) if property.name == "attributes" => Some(layer - 1),
            _ => None,
        });
        let by_type = match ground.tile_type(at) {
            TileType::Stairs(layer) => Some(i64::from(layer) - 1),
            _ => None,
        };
        if let Some(layer) = by_type.or(by_vector).and_then(|layer| usize::try_from(layer).ok())
            && layer != self.layer
            && layer < map.tile_layers().count()
        {
            self.layer = layer;
            self.note(EntryKind::Note, format!("Took the stairs to layer {}.", layer + 1));
        }
        let codes = map.tile_layers().flat_map(|layer| layer.cells().get(at).codes).flatten();
        for code in codes.filter_map(|id| ground.document.code(id)) {
            self.note(EntryKind::Note, format!("Reached the code “{}” ({}).", code.name, code.value));
        }
        for (object, outline) in ground.fixtures.iter() {
            if matches!(object.kind, ObjectKind::Event | ObjectKind::Program)
                && object.script.is_empty()
                && outline.touches(map, at)
            {
                self.note(EntryKind::Note, format!("Reached the {} “{}”.", object.kind.name(), object.name));
            }
        }
    }
}

/// The frame of an animation that a step started. It runs once, and then this returns `None`.
pub(super) fn stepped_frame(
    document: &Document,
    (_, cell, start): (Point, Cell, u64),
    now: u64,
) -> Option<u32> {
    let mut until = start;
    let frames = document.tilesets.tile(cell.tile?)?.frames();
    let showing = frames.iter().position(|frame| {
        until += u64::from(frame.wait.mean());
        until > now
    });
    showing.map(|frame| frame as u32)
}
