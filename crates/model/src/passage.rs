//! Where each RPG Maker lets the player go. Play and the exporters share these rules.

use crate::maker::{Flags, TerrainType};
use crate::{
    Cell, Document, Drawing, Figure, Grid, Layer, Layout, Map, Numbering, Object, OrderBy, Page, Point,
    Priority, world,
};
use std::collections::HashMap;

/// The engine whose rule a map follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Engine {
    /// The map is not RPG Maker's. Tiles that have flags count as in VX, and a cell without any is open.
    Other,
    /// RPG Maker 2000 and 2003 add up the closed sides of a starred upper tile and the lower one.
    TwoThousand,
    /// XP adds up the closed sides of the tiles down to the first without a priority. An empty cell is open.
    Xp,
    /// In VX, VX Ace, MV and MZ the topmost tile without a star decides alone.
    Vx,
}

/// What closes a way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Barrier<'a> {
    /// The cell is empty or has only starred tiles.
    NoFloor,
    Tile(Cell),
    /// An event stands there, or has a tile for its picture that closes the way.
    Event(&'a Object),
    /// The terrain of RPG Maker 2000 or 2003 with this number does not allow it.
    Terrain(u16),
}

/// A tile in a cell, on a layer or as an event's picture.
#[derive(Clone, Copy)]
struct Stacked<'a> {
    barrier: Barrier<'a>,
    flags: Flags,
    /// Whether the tiles under it count too.
    is_raised: bool,
}

/// An event, with the page that it has.
type Standing<'a> = (&'a Object, Option<&'a Page>);

/// What RPG Maker's flags, events and terrains say about the cells of one map. Hidden layers count, because hiding
/// one in the editor does not change the game.
///
/// Collision zones and other formats' attributes are no part of it: they block on any layer.
#[derive(Clone)]
pub struct Passage<'a> {
    document: &'a Document,
    map: &'a Map,
    engine: Engine,
    /// The cells of the tile layers, bottom first.
    layers: Vec<&'a Grid<Cell>>,
    /// The events of each cell, in the order of their ids.
    events: HashMap<Point, Vec<Standing<'a>>>,
}

impl<'a> Passage<'a> {
    pub fn of(document: &'a Document, map: &'a Map) -> Self {
        let (layout, events) = (Layout::new(map), map.objects().filter(|object| object.event.is_some()));
        Self::among(document, map, &mut events.map(|it| (world::cell_of(layout, it), (it, it.page()))))
    }

    /// Takes the events where a game that is being played has them, in place of the map's own.
    pub fn among(
        document: &'a Document,
        map: &'a Map,
        standing: &mut dyn Iterator<Item = (Point, Standing<'a>)>,
    ) -> Self {
        // A map that was made in Retile names no tileset, and follows the game whose tiles it is painted with.
        let painted = || {
            let tile =
                map.tile_layers().find_map(|layer| layer.cells().filled().find_map(|(_, cell)| cell.tile))?;
            Some(document.tilesets.locate(tile)?.0)
        };
        let named = map.tilesets.first().and_then(|&set| document.tilesets.find(set));
        let engine = match named.or_else(painted).and_then(|set| set.numbering) {
            Some(Numbering::Chipset) => Engine::TwoThousand,
            Some(Numbering::Xp) => Engine::Xp,
            None if map.drawing == Drawing::Maker => Engine::Vx,
            None => Engine::Other,
        };
        let mut events = HashMap::<_, Vec<_>>::new();
        standing.for_each(|(at, event)| events.entry(at).or_default().push(event));
        events.values_mut().for_each(|events| events.order_by(|(object, _)| object.id));
        Self { document, map, engine, layers: map.tile_layers().map(Layer::cells).collect(), events }
    }

    /// Which of [`Flags::DOWN`], [`Flags::LEFT`], [`Flags::RIGHT`] and [`Flags::UP`] the tiles of a cell close to
    /// a walker. Events that stand in the way are not counted: see [`Passage::event_in_the_way`].
    pub fn closed_sides(&self, at: Point) -> u32 {
        if self.lacks_floor(at) {
            return Flags::SIDES;
        }
        self.deciding(at).fold(0, |sides, tile| sides | tile.flags.0) & Flags::SIDES
    }

    /// What closes any of the ways that some of [`Flags`]' bits stand for.
    pub fn barrier(&self, at: Point, bits: u32) -> Option<Barrier<'a>> {
        if self.lacks_floor(at) {
            return Some(Barrier::NoFloor);
        }
        self.deciding(at).find(|tile| tile.flags.0 & bits != 0).map(|tile| tile.barrier)
    }

    /// What keeps the vehicle of [`Flags::BOAT`] or [`Flags::SHIP`] out of a cell.
    pub fn boat_barrier(&self, at: Point, vehicle: u32) -> Option<Barrier<'a>> {
        let Some((number, terrain)) = self.document.terrain_type(self.map, at) else {
            return self.barrier(at, vehicle);
        };
        if !(if vehicle == Flags::BOAT { terrain.boats } else { terrain.ships }) {
            return Some(Barrier::Terrain(number));
        }
        // A boat passes under starred tiles only, however open the others are to a walker.
        self.stack(at, 1).find(|tile| !tile.is_raised).map(|tile| tile.barrier)
    }

    /// Only the terrains of RPG Maker 2000 and 2003 can stop an airship.
    pub fn airship_barrier(&self, at: Point) -> Option<Barrier<'a>> {
        let (number, terrain) = self.document.terrain_type(self.map, at)?;
        (!terrain.airships).then_some(Barrier::Terrain(number))
    }

    /// What keeps an airship from landing. Any event does, even one that can be walked through.
    pub fn landing_barrier(&self, at: Point) -> Option<Barrier<'a>> {
        let is_2000 = self.engine == Engine::TwoThousand;
        if let Some((event, _)) = self.events_at(at).find(|(_, page)| !is_2000 || page.is_some()) {
            return Some(Barrier::Event(event));
        }
        let terrain = self.document.terrain_type(self.map, at);
        if let Some((number, _)) = terrain.filter(|(_, terrain)| !terrain.landing) {
            return Some(Barrier::Terrain(number));
        }
        let is_solid = |tile: &Stacked| tile.flags.has(Flags::SIDES);
        if is_2000 {
            return self.stack(at, 0).find(is_solid).map(|tile| tile.barrier);
        }
        // A tile that closes only some sides leaves the answer to the one under it.
        let mut tiles = self.stack(at, 0).filter(|tile| !tile.flags.has(Flags::STAR));
        let ground = tiles.find(|tile| is_solid(tile) || tile.flags.0 & Flags::SIDES == 0);
        self.barrier(at, Flags::AIRSHIP).or(match ground {
            Some(tile) => is_solid(&tile).then_some(tile.barrier),
            None => (self.engine == Engine::Vx).then_some(Barrier::NoFloor),
        })
    }

    /// Whether an object is an event that nobody can share a cell with.
    pub fn is_in_the_way(&self, object: &Object) -> bool {
        self.blocks(object.page())
    }

    /// Whether nobody can share a cell with an event that has this page.
    pub fn blocks(&self, page: Option<&Page>) -> bool {
        page.filter(|page| !page.through).is_some_and(|page| match self.engine {
            // XP has no priority for this: a character blocks even where it is drawn on top, and a tile has its flags.
            Engine::Xp => page.look.is_some_and(|look| matches!(look.figure, Figure::Frame { .. })),
            _ => page.priority == Priority::Level,
        })
    }

    /// Whether the flags of a page's tile count, if it has one for its picture.
    pub fn lies_on_the_ground(&self, page: &Page) -> bool {
        !page.through && (self.engine == Engine::Xp || page.priority == Priority::Below)
    }

    pub fn event_in_the_way(&self, at: Point) -> Option<&'a Object> {
        self.events_at(at).find(|(_, page)| self.blocks(*page)).map(|(event, _)| event)
    }

    fn events_at(&self, at: Point) -> impl DoubleEndedIterator<Item = Standing<'a>> {
        self.events.get(&at).into_iter().flatten().copied()
    }

    fn lacks_floor(&self, at: Point) -> bool {
        match self.engine {
            Engine::Other | Engine::Xp => false,
            Engine::Vx => self.deciding(at).next().is_none(),
            Engine::TwoThousand => {
                self.map.drawing == Drawing::Maker
                    && self.layers.first().is_none_or(|lower| lower.get(at).tile.is_none())
                    && self.stack(at, 0).all(|tile| tile.is_raised)
            }
        }
    }

    /// The tiles of a cell whose flags count, top first.
    fn deciding(&self, at: Point) -> impl Iterator<Item = Stacked<'a>> {
        let (adds_up, mut goes_on) = (self.adds_up(), true);
        let tiles = self.stack(at, 0).filter(move |tile| adds_up || !tile.is_raised);
        tiles.take_while(move |tile| std::mem::replace(&mut goes_on, tile.is_raised))
    }

    fn adds_up(&self) -> bool {
        matches!(self.engine, Engine::TwoThousand | Engine::Xp)
    }

    /// The tiles of a cell, top first: those of its events, then those of the layers down to `lowest`.
    fn stack(&self, at: Point, lowest: usize) -> impl Iterator<Item = Stacked<'a>> {
        let cells = self.layers.iter().skip(lowest).rev().map(move |cells| cells.get(at));
        self.event_tiles(at).chain(cells.filter_map(|cell| self.stacked(cell, Barrier::Tile(cell))))
    }

    fn event_tiles(&self, at: Point) -> impl Iterator<Item = Stacked<'a>> {
        let figure = |page: Option<&Page>| Some(page?.look?.figure);
        let lies_on_the_ground = move |&(_, page): &Standing| {
            !matches!(figure(page), Some(Figure::Frame { .. }))
                && page.is_some_and(|page| self.lies_on_the_ground(page))
        };
        // 2000 asks only the last such event, even if it has no picture, and passes over a starred one.
        let is_2000 = self.engine == Engine::TwoThousand;
        let last = is_2000.then(|| self.events_at(at).rfind(lies_on_the_ground)).flatten();
        let events = self.events_at(at).filter(lies_on_the_ground);
        events.filter(move |(event, _)| last.is_none_or(|(last, _)| last.id == event.id)).filter_map(
            move |(event, page)| {
                let Figure::Tile { tile, shape } = figure(page)? else { return None };
                let tile = self.stacked(Cell { shape, ..Cell::of(tile) }, Barrier::Event(event))?;
                (!is_2000 || !tile.is_raised).then_some(tile)
            },
        )
    }

    fn stacked(&self, cell: Cell, barrier: Barrier<'a>) -> Option<Stacked<'a>> {
        let tile = self.document.tilesets.tile(cell.tile?)?;
        let flags = tile.attributes.maker.as_ref().map(|maker| maker.flags_of(cell.shape));
        // On an RPG Maker map, a tile from a plain sheet is an open floor.
        let flags = flags.or((self.engine != Engine::Other).then_some(Flags(0)))?;
        // The raised tiles of 2000 and XP have a star if they are open, and only a priority if they close a side.
        let is_raised = flags.has(Flags::STAR)
            || (self.adds_up() && flags.0 & Flags::SIDES != 0 && tile.attributes.priority > 0);
        Some(Stacked { barrier, flags, is_raised })
    }
}

impl Document {
    /// The terrain of a cell of RPG Maker 2000 or 2003, with its number. It is that of the lower tile.
    pub fn terrain_type(&self, map: &Map, at: Point) -> Option<(u16, &TerrainType)> {
        let (set, position) = self.tilesets.locate(map.tile_layers().next()?.cells().get(at).tile?)?;
        let tile = &set.tiles[position];
        let number = match tile.attributes.maker.as_ref().map_or(0, |maker| maker.flags.terrain_tag()) {
            0 => tile.attributes.terrain_type,
            tag => tag.into(),
        };
        Some((number, set.terrain_types.get(usize::from(number).checked_sub(1)?)?))
    }
}
