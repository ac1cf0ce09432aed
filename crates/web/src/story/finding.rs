//! Keeps the search's hits up to date, and goes where a hit or a link leads.

use super::reader;
use crate::app::App;
use crate::app::topics::key;
use crate::app::view::Tab;
use crate::io::pacing::later;
use crate::map;
use retile_model::{Document, MapId, ObjectId, Story};
use retile_story::search::{Group, Hit, Target, Thing, where_used};
use retile_story::words::Link;
use retile_story::{Home, Whereabouts};
use std::rc::Rc;
use std::sync::Arc;

pub fn settle(app: &mut App) {
    reader::settle(app);
    let stories = app.document().stories.len();
    app.story.trail.retain(|(story, _)| story.is_none_or(|story| story < stories));
    if !app.story.is_open || app.editor.in_gesture() {
        return;
    }
    let (document, revision, state) = (app.editor.document(), app.revisions.project, &mut app.story);
    if state.next_index.as_ref().is_none_or(|(made_from, _)| *made_from != u64::from(revision)) {
        let (old, document) = (state.index.clone(), document.clone());
        state.next_index = Some((revision.into(), later(async move { old.updated(&document).await })));
    }
    let index = state.next_index.as_ref().and_then(|(_, index)| index.get());
    let wanted = key((revision, &state.query, state.subject()));
    if state.groups.0 == wanted {
        return;
    }
    let groups = match (state.trail.last().cloned(), index) {
        (Some((story, thing)), _) => {
            if state.next_groups.as_ref().is_none_or(|(made_from, _)| *made_from != wanted) {
                let document = document.clone();
                state.next_groups =
                    Some((wanted, later(async move { where_used(&document, story, &thing).await })));
            }
            state.next_groups.as_ref().and_then(|(_, groups)| groups.get()).cloned()
        }
        (None, _) if state.query.trim().is_empty() => Some(common_events(document)),
        (None, index) => index.map(|index| {
            state.index = index.clone();
            index.search(&state.query)
        }),
    };
    groups.into_iter().for_each(|groups| state.groups = (wanted, Rc::new(groups)));
}

/// Whether what the pane lists is not yet the answer to what was asked.
pub(super) fn is_busy(app: &App) -> bool {
    let state = &app.story;
    state.is_open && state.groups.0 != key((app.revisions.project, &state.query, state.subject()))
}

/// What the pane offers before anything is typed.
fn common_events(document: &Document) -> Vec<Group> {
    let of_story = |(position, story): (usize, &Arc<Story>)| {
        let written = story.common_events.iter().filter(|(_, event)| !event.script.is_empty());
        let hit = |thing: Thing| Hit {
            text: thing.name(document, Some(position)).into(),
            target: Target::Thing(Some(position), thing),
        };
        Vec::from_iter(written.map(|(&number, _)| hit(Thing::Common(number))))
    };
    let hits = Vec::from_iter(document.stories.iter().enumerate().flat_map(of_story));
    Vec::from_iter((!hits.is_empty()).then_some(Group { key: "common", title: "Common events", hits }))
}

pub fn open_search(app: &mut App) {
    show_pane(app);
    app.story.wants_focus.set(true);
}

fn show_pane(app: &mut App) {
    (app.story.is_open, app.pane) = (true, "tree");
}

pub(super) fn close_search(app: &mut App) {
    app.story.is_open = false;
    app.pane = if app.pane == "tree" { "" } else { app.pane };
}

/// Shows where a thing is used and, for a common event, its script.
pub fn show_uses(app: &mut App, story: Option<usize>, thing: Thing) {
    show_pane(app);
    let subject = (story, thing);
    if app.story.subject() != Some(&subject) {
        app.story.trail.push(subject);
        forget_rows(app);
    }
}

/// The rows must not stay under another heading while the new ones are worked out.
pub(super) fn forget_rows(app: &mut App) {
    (app.story.groups, app.story.widened) = Default::default();
}

pub(super) fn follow_link(app: &mut App, story: Option<usize>, link: Link) {
    match link {
        Link::Map(id, Some(cell)) => map::visit(app, id, cell),
        Link::Map(id, None) => show_map(app, id),
        Link::Event(map, object) => reveal(app, Home::Object { map, object, page: None }, None),
        _ => Thing::of(link).into_iter().for_each(|thing| show_uses(app, story, thing)),
    }
}

pub(super) fn go_to(app: &mut App, target: &Target) {
    match target {
        Target::Thing(_, Thing::Map(id)) => show_map(app, *id),
        Target::Thing(story, thing) => show_uses(app, *story, thing.clone()),
        Target::Script(home, command) => reveal(app, *home, *command),
    }
}

/// A map that was closed or hidden comes back.
pub(super) fn show_map(app: &mut App, id: MapId) {
    if app.document().map(id).is_some_and(|map| map.hidden) {
        app.run(|app| app.editor.set_map_hidden(id, false));
    }
    app.show(Tab::Map(id));
}

/// Shows a script with a command marked, and its object on its map.
pub(super) fn reveal(app: &mut App, home: Home, command: Option<usize>) {
    let Some(place) = Whereabouts::of(app.document(), home) else {
        return app.say("That event is no longer in the project.");
    };
    let cell = place.cell.unwrap_or_default();
    match home {
        Home::Common { story, number } => show_uses(app, Some(story), Thing::Common(number)),
        Home::Object { map, object, page: _ } => {
            map::visit(app, map, cell);
            app.map.objects.follow(app.editor.document(), map);
            select(app, object);
            app.pane = "inspector";
        }
    }
    app.story.marked = Some((home, command));
}

/// Selects an object of the map in view for reading, and leaves the tool as it is.
pub fn select(app: &mut App, object: ObjectId) {
    app.map.objects.select([object]);
    app.story.read_with = app.map.tool_in_hand();
}
