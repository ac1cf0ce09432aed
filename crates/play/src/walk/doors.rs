//! Walking from one map to another, through a door or off an edge.

use super::direction::Direction;
use super::walker::Walk;
use crate::log::EntryKind;
use crate::people::Person;
use retile_model::{Document, Drawing, Exit, Map, MapId, MapLink, Object, Point, Side};

/// The exit that a click on an object goes through: the open one, else the first.
pub fn main_exit(object: &Object) -> Option<&Exit> {
    object.open_exit().or(object.exits.first())
}

/// What to call the map that a link names, open or not.
pub fn link_name(document: &Document, link: &MapLink) -> String {
    match (document.map_finder()(link), link) {
        (Some(map), _) => map.name.clone(),
        (None, MapLink::File { path, .. }) if !path.is_empty() => path.clone(),
        (None, MapLink::File { number, .. }) => format!("map {number}"),
        (None, _) => "a deleted map".to_owned(),
    }
}

/// Where the game that a map was read from starts.
pub fn game_start(document: &Document, map: &Map) -> Option<(MapId, Point)> {
    let folder = |map: &Map| map.path.rsplit_once('/').map(|(folder, _)| folder.to_lowercase());
    let story = document.story_position(map);
    let of_game = |other: &&Map| match map.path.is_empty() {
        true => story.is_some() && other.path.is_empty() && document.story_position(other) == story,
        false => other.format == map.format && folder(other) == folder(map),
    };
    let others = document.maps.iter().map(AsRef::as_ref).filter(of_game);
    [map].into_iter().chain(others).find_map(|it| Some((it.id, it.start?)))
}

impl Walk {
    /// Takes a step. Plain doors and the edges of the map lead on to other maps, and a door opens even where it stands
    /// in a wall. Returns false, and logs why, where the step is refused. `milliseconds` is the animation clock.
    pub fn travel(
        &mut self,
        document: &Document,
        events: &[Person],
        direction: Direction,
        milliseconds: u64,
    ) -> bool {
        self.follow(document);
        let Some(ground) = self.ground_near(document, events, self.at) else { return false };
        let (map, to) = (ground.map, ground.next(self.at, direction));
        if !map.size.rect().contains(to) {
            // The joined maps of an RPG Maker game are one ground, so what blocks on either side of the edge counts.
            let beyond =
                document.across_edge(map, to).and_then(|(next, cell)| Some((document.map(next)?, cell)));
            let beyond = beyond.filter(|_| map.drawing == Drawing::Maker && !self.through_walls);
            if let Some(Err(reason)) = beyond.map(|beyond| ground.check_crossing(self.at, direction, beyond))
            {
                self.facing = direction;
                self.note(EntryKind::Refused, format!("Cannot go {}: {reason}.", direction.name()));
                return false;
            }
            return self.cross_edge(document, map, to) || self.step(&ground, direction, milliseconds);
        }
        let standing = events.iter().filter(|event| event.at == to).map(|event| &event.object);
        // Any other exit is taken by its script.
        let is_plain = |exit: &&Exit| exit.scripted.is_none() && !ground.flies();
        let door = ground.objects_at(to).chain(standing).flat_map(|object| &object.exits).find(is_plain);
        if door.is_some_and(|exit| self.enter(document, &exit.map, exit.cell)) {
            self.facing = direction;
            return true;
        }
        self.step(&ground, direction, milliseconds)
    }

    fn cross_edge(&mut self, document: &Document, map: &Map, to: Point) -> bool {
        let side = match (to.x, to.y) {
            (_, ..0) => Side::Top,
            (..0, _) => Side::Left,
            (x, _) if x >= map.size.rect().right() => Side::Right,
            _ => Side::Bottom,
        };
        if let Some((next, cell)) = document.across_edge(map, to) {
            return self.enter(document, &MapLink::Map(next), cell);
        }
        let absent =
            map.neighbours.iter().find(|it| it.side == side && document.map_finder()(&it.map).is_none());
        absent.is_some_and(|it| self.enter(document, &it.map, to))
    }

    /// Returns false, and logs why, where the map is not open.
    fn enter(&mut self, document: &Document, link: &MapLink, cell: Point) -> bool {
        let Some(map) = document.map_finder()(link) else {
            self.note(
                EntryKind::Refused,
                format!("The way leads to “{}”, which is not open.", link_name(document, link)),
            );
            return false;
        };
        self.steps += 1;
        self.arrive(document, map, cell);
        true
    }

    pub(crate) fn arrive(&mut self, document: &Document, map: &Map, cell: Point) {
        let is_new = self.map != map.id;
        self.go_to(document, map.id, cell);
        if is_new {
            self.note(EntryKind::Note, format!("Went to “{}”.", map.name));
        }
    }

    /// Puts the walker on another map. It keeps its counts and its log.
    pub fn go_to(&mut self, document: &Document, map: MapId, cell: Point) {
        if std::mem::replace(&mut self.map, map) != map {
            (self.parked, self.started) = (None, Vec::new());
        }
        self.at = cell;
        self.follow(document);
        self.place(document, self.at);
    }
}
