//! Walking from one map to another, through a door or off an edge.

use super::direction::Direction;
use super::walker::{EntryKind, Walk};
use crate::maps::footprint::Footprint;
use retile_model::{Document, Exit, Map, MapId, MapLink, Object, Point, Side};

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
    let of_game =
        |other: &&Map| !map.path.is_empty() && other.format == map.format && folder(other) == folder(map);
    let others = document.maps.iter().map(AsRef::as_ref).filter(of_game);
    [map].into_iter().chain(others).find_map(|it| Some((it.id, it.start?)))
}

impl Walk {
    /// Takes a step. Doors and the edges of the map lead on to other maps, and a door opens even where it stands in a
    /// wall. Returns false, and logs why, where the step is refused. `milliseconds` is the animation clock.
    pub fn travel(&mut self, document: &Document, direction: Direction, milliseconds: u64) -> bool {
        self.follow(document);
        let Some(ground) = self.ground(document) else { return false };
        let (map, to, flies) = (ground.map, ground.next(self.at, direction), ground.flies());
        if !map.size.rect().contains(to) {
            return self.cross_edge(document, map, to) || self.step(document, direction, milliseconds);
        }
        let storey = ground.layers.get(self.layer).map(|layer| layer.id);
        let is_met = |it: &&Object| {
            !it.exits.is_empty()
                && (it.storey.is_none() || it.storey == storey)
                && Footprint::of(map, it).touches(map, to)
        };
        let doors: Vec<_> = map.objects().filter(is_met).filter(|_| !flies).collect();
        if let Some(exit) = doors.iter().find_map(|door| door.open_exit())
            && self.enter(document, &exit.map, |_| exit.cell)
        {
            self.facing = direction;
            return true;
        }
        for (door, exit) in
            doors.iter().filter(|door| door.open_exit().is_none()).map(|door| (door, &door.exits[0]))
        {
            let (page, name) = (exit.page.unwrap_or(0) + 1, link_name(document, &exit.map));
            self.note(
                EntryKind::Note,
                format!("“{}” leads to “{name}” once its page {page} is shown.", door.name),
            );
        }
        self.step(document, direction, milliseconds)
    }

    fn cross_edge(&mut self, document: &Document, map: &Map, to: Point) -> bool {
        let side = match (to.x, to.y) {
            (_, ..0) => Side::Top,
            (..0, _) => Side::Left,
            (x, _) if x >= map.size.rect().right() => Side::Right,
            _ => Side::Bottom,
        };
        if let Some((next, cell)) = document.across_edge(map, to) {
            return self.enter(document, &MapLink::Map(next), |_| cell);
        }
        let absent =
            map.neighbours.iter().find(|it| it.side == side && document.map_finder()(&it.map).is_none());
        absent.is_some_and(|it| self.enter(document, &it.map, |_| to))
    }

    /// Returns false, and logs why, where the map is not open.
    fn enter(&mut self, document: &Document, link: &MapLink, cell: impl Fn(&Map) -> Point) -> bool {
        let Some(map) = document.map_finder()(link) else {
            self.note(
                EntryKind::Refused,
                format!("The way leads to “{}”, which is not open.", link_name(document, link)),
            );
            return false;
        };
        self.steps += 1;
        self.go_to(document, map.id, cell(map));
        self.note(EntryKind::Note, format!("Went to “{}”.", map.name));
        true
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
