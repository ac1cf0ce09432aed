//! Doors come from scripts: an object has an exit for each place that its scripts can send the player to.

use crate::State;
use crate::paths::{Followed, Place, Reached, Start, transfers};
use crate::reach::{Caller, Reach};
use retile_model::{
    Document, Exit, Guard, Layer, Layout, Map, MapLink, Object, ObjectId, OrderBy, Page, Priority, Scripted,
    Story, Trigger, world,
};
use std::collections::BTreeMap;
use std::sync::Arc;

/// Works out the exits of every object that has a script.
pub fn refresh_doors(document: &mut Document) {
    refresh(document, &|_, _| true);
}

/// Does as [`refresh_doors`], for only those maps whose doors an edit can have changed.
pub fn refresh_doors_since(before: &Document, document: &mut Document) {
    if before.stories != document.stories || before.maps.len() != document.maps.len() {
        return refresh_doors(document);
    }
    let lists = |map: &Map| Vec::from_iter(map.all_layers().map(|layer| layer.objects().as_ptr()));
    refresh(document, &|position, new| {
        let old = &before.maps[position];
        !Arc::ptr_eq(old, new) && lists(old) != lists(new)
    });
}

fn refresh(document: &mut Document, is_due: &dyn Fn(usize, &Arc<Map>) -> bool) {
    let mut known = Default::default();
    let due = document.maps.iter().enumerate().filter(|(position, map)| is_due(*position, map));
    let changes =
        Vec::from_iter(due.map(|(position, map)| (position, changed_exits(document, map, &mut known))));
    for (position, mut changed) in changes.into_iter().filter(|(_, changed)| !changed.is_empty()) {
        for layer in Arc::make_mut(&mut document.maps[position]).leaves_mut() {
            if layer.objects().iter().any(|object| changed.contains_key(&object.id)) {
                for object in Layer::objects_mut(layer).into_iter().flatten() {
                    changed.remove(&object.id).into_iter().for_each(|exits| object.exits = exits);
                }
            }
        }
    }
}

fn changed_exits<'a>(
    document: &'a Document,
    map: &'a Map,
    known: &mut (Reach<'a>, Followed),
) -> BTreeMap<ObjectId, Vec<Exit>> {
    let has_script = |object: &&Object| {
        object.scripts().any(|script| !script.is_empty())
            || object.exits.iter().any(|it| it.scripted.is_some())
    };
    let mut objects = map.objects().filter(has_script).peekable();
    if objects.peek().is_none() {
        return BTreeMap::new();
    }
    let story = document.story_of(map);
    let doors = Doors { document, map, story, new_game: State::new_game(story), now: State::chosen(story) };
    objects.filter_map(|it| Some((it.id, doors.exits(it, known))).filter(|new| new.1 != it.exits)).collect()
}

struct Doors<'a> {
    document: &'a Document,
    map: &'a Map,
    story: Option<&'a Story>,
    new_game: State,
    now: State,
}

impl<'a> Doors<'a> {
    /// The exit that a new game takes comes first.
    fn exits(&self, object: &'a Object, (reach, followed): &mut (Reach<'a>, Followed)) -> Vec<Exit> {
        let (id, caller) = ((self.map.id, object.id), Caller { story: self.story, map: self.map, object });
        let pages = object.event.iter().flat_map(|event| event.pages.iter().enumerate());
        let scripts = pages.map(|(position, page)| (Some((position, page)), &page.script));
        let first_page = object.event.as_ref().and_then(|event| self.new_game.page_of(id, event));
        let mut found = Vec::new();
        for (page, script) in scripts.chain([(None, &object.script)]).filter(|it| !it.1.is_empty()) {
            let Some(carriers) = reach.carriers(caller, script) else { continue };
            let start = self.start(object, page.map(|it| it.1));
            for reached in transfers(caller, script, carriers, start, followed) {
                let passes = |state: &State| {
                    reached.ways.iter().any(|way| way.iter().all(|guard| state.passes(guard, Some(id))))
                };
                let is_first = page.is_none_or(|it| Some(it.0) == first_page) && passes(&self.new_game);
                let is_open = passes(&self.now);
                found.push((!is_first, self.exit(object, reached, page, is_open)));
            }
        }
        found.order_by(|(is_later, _)| *is_later);
        let is_own = |exit: &&Exit| {
            exit.scripted.is_none()
                && exit.page.is_none()
                && !found.iter().any(|(_, it)| (&it.map, it.cell) == (&exit.map, exit.cell))
        };
        let mut exits = Vec::from_iter(object.exits.iter().filter(is_own).cloned());
        exits.extend(found.into_iter().map(|(_, exit)| exit));
        exits
    }

    fn start(&self, object: &Object, page: Option<&Page>) -> Start {
        let is_stepped_on = page.is_some_and(|page| {
            page.trigger == Trigger::PlayerTouch && (page.through || page.priority != Priority::Level)
        });
        let is_talked_to = page.is_some_and(|page| page.trigger == Trigger::ActionKey);
        Start { cell: world::cell_of(Layout::new(self.map), object), is_stepped_on, is_talked_to }
    }

    fn exit(&self, object: &Object, reached: Reached, page: Option<(usize, &Page)>, is_open: bool) -> Exit {
        let conditions = page.iter().flat_map(|(_, page)| &page.conditions).cloned().map(Guard::Holds);
        let ways = reached.ways.into_iter().map(|way| conditions.clone().chain(way).collect()).collect();
        let trigger = page.map_or(object.trigger, |(_, page)| page.trigger);
        let (map, by_variables) = match reached.map {
            Place::Link(link) => (link, false),
            Place::Number(number) => (self.link(number), true),
        };
        let scripted = Some(Box::new(Scripted { trigger, ways, is_open, by_variables }));
        Exit { map, cell: reached.cell, page: page.map(|it| it.0), scripted }
    }

    /// Names the map of this game that has a number.
    fn link(&self, number: i32) -> MapLink {
        let folder = self.story.map(|story| &story.folder);
        let is_it = |map: &&Arc<Map>| {
            map.number == number
                && !map.path.is_empty()
                && self.document.story_of(map).map(|it| &it.folder) == folder
        };
        let path = self.document.maps.iter().find(is_it).map(|map| map.path.clone());
        MapLink::File { path: path.unwrap_or_default(), number }
    }
}
