//! A map's events as MV and MZ have them. Doors, sprites and programs of other formats become events too.

use super::commands::{List, Lister, direction};
use super::grid::NewGrid;
use super::numbers::add_name;
use super::tiles::NewTile;
use retile_model::maker::Flags;
use retile_model::script::*;
use retile_model::{
    Blend, Document, Figure, Layout, Map, MapLink, Object, Page, Passage, Point, Priority, Rect, Shape,
    SourceFormat, Trigger, world,
};
use serde::Serialize;
use serde_json::{Value, json};
use std::borrow::Cow;

/// The most cells of one door that each get an event.
const WIDEST_DOOR: usize = 64;

pub(super) struct NewEvent<'a> {
    pub id: u32,
    pub name: &'a str,
    pub note: &'a str,
    pub cell: Point,
    pub pages: Cow<'a, [Page]>,
}

/// A page as a map's file has it.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct NewPage {
    conditions: Value,
    direction_fix: bool,
    image: Value,
    list: List,
    move_frequency: u8,
    move_route: Value,
    move_speed: u8,
    move_type: u8,
    priority_type: u8,
    step_anime: bool,
    through: bool,
    trigger: u8,
    walk_anime: bool,
}

fn transfer(map: MapLink, cell: Point) -> Action {
    Action::Transfer { to: Destination::Cell(map, cell), facing: None }
}

/// An event keeps its id, since scripts name it by that.
pub(super) fn events_of<'a>(document: &Document, map: &'a Map, grid: NewGrid) -> Vec<NewEvent<'a>> {
    let layout = Layout::new(map);
    let (mut events, mut others) = (Vec::new(), Vec::new());
    for object in map.objects() {
        let (name, cell) = (object.name.as_str(), world::cell_of(layout, object));
        let note = super::maps::text_of(&object.properties, "note");
        if let Some(event) = &object.event {
            events.push(NewEvent {
                id: object.id.get(),
                name,
                note,
                cell,
                pages: Cow::Borrowed(&event.pages),
            });
        } else if let Some(page) = page_of(object) {
            let cells = if page.look.is_none() { cells_of(layout, object) } else { Vec::new() };
            let cells = if cells.is_empty() { vec![cell] } else { cells };
            others.extend(cells.into_iter().map(|cell| (name, cell, page.clone())));
        }
    }
    others.extend(edge_pages(document, map).map(|(cell, page)| ("To the next map", cell, page)));
    let ids = events.iter().map(|event| event.id).max().unwrap_or(0).saturating_add(1)..;
    let made = ids.zip(others).map(|(id, (name, cell, page))| NewEvent {
        id,
        name,
        note: "",
        cell,
        pages: vec![page].into(),
    });
    events.extend(made);
    events.iter_mut().for_each(|event| event.cell = grid.new_cell(event.cell));
    events
}

fn page_of(object: &Object) -> Option<Page> {
    let doors = object.exits.iter().filter(|exit| exit.scripted.is_none()).take(1);
    let doors = Vec::from_iter(doors.map(|exit| Command::from(transfer(exit.map.clone(), exit.cell))));
    let trigger = if doors.is_empty() { object.trigger } else { Trigger::PlayerTouch };
    let is_solid = object.look.is_some() || trigger == Trigger::ActionKey;
    let script = Script::from_iter(object.script.iter().cloned().chain(doors));
    let priority = if is_solid { Priority::Level } else { Priority::Below };
    (!script.is_empty() || object.look.is_some()).then(|| Page {
        trigger,
        script,
        priority,
        look: object.look,
        ..Page::default()
    })
}

/// The cells whose middles lie in the box around an object.
fn cells_of(layout: Layout, object: &Object) -> Vec<Point> {
    let corners = Vec::from_iter(layout.outline(object, None).into_iter().map(|it| it.rounded()));
    let around =
        |points: &mut dyn Iterator<Item = Point>| points.map(|at| Rect::spanning(at, at)).reduce(Rect::union);
    let cells = around(&mut corners.iter().map(|&at| layout.cell_at(at.into())));
    let (Some(cells), Some(area)) =
        (cells.filter(|_| object.shape != Shape::Point), around(&mut corners.into_iter()))
    else {
        return Vec::new();
    };
    let covered =
        cells.points().take(16 * WIDEST_DOOR).filter(|&at| area.contains(layout.cell_centre(at).rounded()));
    covered.take(WIDEST_DOOR).collect()
}

/// MV and MZ do not join maps at their edges, so each cell there sends on whoever steps on it facing outwards.
fn edge_pages(document: &Document, map: &Map) -> impl Iterator<Item = (Point, Page)> {
    let (area, passage) = (map.size.rect(), (!map.neighbours.is_empty()).then(|| Passage::of(document, map)));
    let cells = passage.as_ref().map(|passage| {
        let is_edge = |at: &Point| Facing::ALL.iter().any(|it| !area.contains(*at + it.offset()));
        Vec::from_iter(area.points().filter(is_edge).filter(|&at| passage.closed_sides(at) != Flags::SIDES))
    });
    cells.into_iter().flatten().filter_map(move |at| {
        let ways =
            Facing::ALL.into_iter().filter(|it| !area.contains(at + it.offset())).filter_map(|facing| {
                let (next, cell) = document.across_edge(map, at + facing.offset())?;
                let then = Script::from_iter([transfer(MapLink::Map(next), cell), Action::End]);
                Some(Action::If {
                    condition: Condition::Faces { who: Who::Player, facing },
                    then,
                    otherwise: Script::default(),
                })
            });
        let script = Script::from_iter(ways);
        (!script.is_empty()).then(|| (at, Page { trigger: Trigger::PlayerTouch, script, ..Page::default() }))
    })
}

/// The tile that a page shows, if it shows one.
pub(super) fn tile_of(document: &Document, page: &Page) -> Option<NewTile> {
    let Figure::Tile { tile, shape } = page.look?.figure else { return None };
    let (set, position) = document.tilesets.locate(tile)?;
    let mut tile = NewTile { is_for_event: true, ..NewTile::of(set, &set.tiles[position], shape) };
    // In XP a raised tile still closes its sides.
    if set.format == SourceFormat::MakerXp && tile.flags & Flags::SIDES != 0 {
        tile.flags &= !Flags::STAR;
    }
    Some(tile)
}

/// The page conditions that MV and MZ lack, each with the switch that stands for it.
pub(super) type StandIns = Vec<(Vec<Condition>, u32)>;

impl Lister<'_, '_, '_> {
    /// `is_on_wall` says that the event's cell cannot be walked on. `tile` is the id of the tile that the page shows.
    pub fn page(&mut self, page: &Page, tile: u16, is_on_wall: bool, stand_ins: &mut StandIns) -> NewPage {
        let conditions = self.conditions(&page.conditions, stand_ins);
        let (name, pattern) = self.character(page.look);
        let Movement { wander, speed, frequency, facing, animates_walking, animates_standing, keeps_facing } =
            &page.movement;
        let (move_type, route) = self.wander(wander);
        if page.look.is_some_and(|look| look.blend != Blend::Normal) {
            self.to_do.push("the blending of its picture".to_owned());
        }
        // XP has no priorities: a character is in the way, and anything else is started from in front only on a wall.
        let priority = match page.look.map(|look| look.figure) {
            _ if self.map.is_none_or(|map| map.format != SourceFormat::MakerXp) => page.priority,
            Some(Figure::Frame { .. }) if !page.through => Priority::Level,
            _ if page.priority == Priority::Above => Priority::Above,
            Some(Figure::Tile { .. }) if !page.through && !is_on_wall && page.script.is_empty() => {
                Priority::Below
            }
            _ if is_on_wall => Priority::Level,
            _ => Priority::Below,
        };
        self.script(&page.script);
        NewPage {
            conditions,
            direction_fix: *keeps_facing,
            image: json!({ "characterIndex": 0, "characterName": name, "direction": direction(*facing), "pattern": pattern, "tileId": tile }),
            list: self.finish(),
            move_frequency: self.frequency(*frequency),
            move_route: route,
            move_speed: *speed,
            move_type,
            priority_type: priority as u8,
            step_anime: *animates_standing,
            through: page.through,
            trigger: page.trigger as u8,
            walk_anime: *animates_walking,
        }
    }

    fn conditions(&mut self, conditions: &[Condition], stand_ins: &mut StandIns) -> Value {
        let mut record = json!({
            "actorId": 1, "actorValid": false, "itemId": 1, "itemValid": false, "selfSwitchCh": "A", "selfSwitchValid": false,
            "switch1Id": 1, "switch1Valid": false, "switch2Id": 1, "switch2Valid": false,
            "variableId": 1, "variableValid": false, "variableValue": 0,
        });
        let mut take = |name: &str, field: &str, value: Value| {
            let is_free = record[format!("{name}Valid")] == false;
            if is_free {
                (record[format!("{name}Valid")], record[format!("{name}{field}")]) = (json!(true), value);
            }
            is_free
        };
        let (mut switches, mut others, mut least) = (Vec::new(), Vec::new(), 0);
        for condition in conditions {
            let is_taken = match *condition {
                Condition::Switch { switch, on: true } => {
                    switches.push(switch);
                    true
                }
                Condition::SelfSwitch { letter, on: true } => take("selfSwitch", "Ch", json!(letter)),
                Condition::Variable {
                    variable,
                    comparison: it @ (Comparison::AtLeast | Comparison::Over),
                    to: Operand::Number(to),
                } => {
                    least = to.saturating_add((it == Comparison::Over).into());
                    take("variable", "Id", json!(self.variable(variable)))
                }
                Condition::Item { item, held: true } if item.kind == ItemKind::Item => {
                    take("item", "Id", json!(self.item(item)))
                }
                Condition::InParty(actor) => {
                    self.actor(actor).is_some_and(|actor| take("actor", "Id", json!(actor)))
                }
                _ => false,
            };
            others.extend((!is_taken).then(|| condition.clone()));
        }
        let room = if others.is_empty() && switches.len() <= 2 { 2 } else { 1 };
        others.extend(
            switches.drain(room.min(switches.len())..).map(|switch| Condition::Switch { switch, on: true }),
        );
        let mut switches = Vec::from_iter(switches.into_iter().map(|old| self.switch(old)));
        if !others.is_empty() {
            let known = stand_ins.iter().find(|(own, _)| *own == others).map(|(_, switch)| *switch);
            switches.push(known.unwrap_or_else(|| {
                let switch = add_name(
                    &mut self.mover.project,
                    "switches",
                    &self.words.conditions(&others).to_string(),
                );
                stand_ins.push((others, switch));
                switch
            }));
        }
        ["switch1", "switch2"]
            .into_iter()
            .zip(switches)
            .for_each(|(name, switch)| _ = take(name, "Id", json!(switch)));
        record["variableValue"] = json!(least);
        record
    }

    /// A page that runs in parallel, and keeps each stand-in switch true to its conditions.
    pub fn keeper(&mut self, stand_ins: &StandIns) -> NewPage {
        stand_ins.iter().for_each(|(conditions, switch)| self.keep(conditions, *switch));
        let page = Page { trigger: Trigger::Parallel, through: true, ..Page::default() };
        self.page(&page, 0, false, &mut Vec::new())
    }

    fn keep(&mut self, conditions: &[Condition], switch: u32) {
        let Some((first, rest)) = conditions.split_first() else {
            return self.put(121, json!([switch, switch, 0]));
        };
        let (test, is_inverted) = self.test(first);
        let (go_on, stop) =
            (|it: &mut Self| it.keep(rest, switch), |it: &mut Self| it.put(121, json!([switch, switch, 1])));
        if is_inverted { self.either(test, stop, go_on) } else { self.either(test, go_on, stop) }
    }
}
