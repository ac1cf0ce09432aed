//! Where scripts are read: the selected object's in the inspector, and a common event's in the search pane.

use super::editing::new_message;
use super::script::{Subject, script};
use crate::app::App;
use crate::app::story::Editing;
use crate::ui::{El, el, section};
use retile_model::{MapId, Object, ObjectId};
use retile_story::Home;
use retile_story::words::object_name;

/// Whether the inspector speaks of the selected objects. It does not while painting, unless they were just asked for.
pub fn is_looked_at(app: &App) -> bool {
    let tool = app.map.tool_in_hand();
    app.map.play.is_none()
        && !app.map.objects.selection().is_empty()
        && (tool.is_none() || tool == app.story.read_with)
}

fn selected(app: &App) -> Option<&Object> {
    let only = app.map.objects.selected().next().filter(|_| app.map.objects.selection().len() == 1);
    only.filter(|_| is_looked_at(app)).map(|placed| placed.object())
}

/// Lets go of what belongs to an object that is no longer selected, or to a script that is gone.
pub(super) fn settle(app: &mut App) {
    let tool = app.map.tool_in_hand();
    app.story.read_with.take_if(|with| Some(*with) != tool);
    if app.story.editing.is_none() && app.story.marked.is_none() {
        return;
    }
    let read = app.current_map().map(|map| map.id).zip(selected(app).map(|object| object.id));
    let is_left =
        |home: Home| matches!(home, Home::Object { map, object, .. } if read != Some((map, object)));
    app.story.marked.take_if(|(home, _)| is_left(*home));
    app.story.editing.take_if(|editing| match *editing {
        Editing::Message(at) | Editing::Choice(at, _) | Editing::Gift(at) => is_left(at.home),
        Editing::NewMessage(home) => is_left(home),
    });
}

pub fn object_section(map: MapId) -> El {
    let id = |app: &App| selected(app).map(|object| object.id);
    let content =
        el("div.stack.tight").showing(id, move |_, id| id.map(|id| of_object(map, id)).unwrap_or_default());
    let has_script = |app: &App| selected(app).is_some_and(|it| it.event.is_some() || !it.script.is_empty());
    let section =
        section("Script", vec![content]).class("reader").flag("data-mute", move |app| !has_script(app));
    // The inspector may have been scrolled far down, to the list of objects.
    let to_top = |node: &web_sys::HtmlElement, id: &str| {
        node.parent_element().filter(|_| !id.is_empty()).into_iter().for_each(|pane| pane.set_scroll_top(0));
    };
    let read = move |app: &App| {
        id(app).filter(|_| has_script(app)).map(|id| id.get().to_string()).unwrap_or_default()
    };
    section.shown(move |app| id(app).is_some()).follow(read, to_top)
}

fn of_object(map: MapId, object: ObjectId) -> Vec<El> {
    let name = el("b.clip.who").text_of(|app| selected(app).map(object_name).unwrap_or_default());
    // Words for an event go to the page that was looked up, or else to the one on the map.
    let home = move |app: &App| {
        let event = selected(app).and_then(|it| it.event.as_ref()).filter(|event| !event.pages.is_empty());
        let marked = if let Some((Home::Object { page, .. }, _)) = app.story.marked { page } else { None };
        Home::Object { map, object, page: event.map(|event| marked.or(event.shown).unwrap_or(0)) }
    };
    vec![name, script(Subject::Object(map, object)), new_message(home)]
}

pub(super) fn common_event(story: usize, number: u32) -> El {
    script(Subject::Common(story, number))
}
