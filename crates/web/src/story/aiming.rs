//! Choosing where a door leads, by clicking on the other map.

use super::finding::{reveal, show_map};
use crate::app::App;
use crate::map;
use crate::ui::keys::Group;
use crate::ui::{El, Field, button, choice, el, icon};
use retile_editor::maps::Door;
use retile_model::script::{Action, Destination};
use retile_model::{Document, MapId, Point, limits};
use retile_story::Home;
use retile_story::words::{Link, Words};

pub const KEYS: Group = Group {
    title: "Choosing where a door leads",
    active: |app| app.story.aim.is_some() && !app.dialogs.any(),
    commands: &[("Escape", "Leave the door as it is", go_back)],
};

fn target(document: &Document, door: Door) -> Option<(MapId, Point)> {
    let (link, cell) = match door {
        Door::Transfer(at) => match at.action(document)? {
            Action::Transfer { to: Destination::Cell(link, cell), .. } => (link, *cell),
            _ => return None,
        },
        Door::Plain(map, object) => {
            let exit =
                document.map(map)?.object(object)?.exits.iter().find(|exit| exit.scripted.is_none())?;
            (&exit.map, exit.cell)
        }
    };
    Some((document.map_finder()(link)?.id, cell))
}

/// Shows where the door leads now, and has the next click on any map change that.
pub fn aim(app: &mut App, door: Door) {
    app.story.aim = Some((door, app.current_map().map(|map| map.id)));
    let trail = app.map.trail.clone();
    match (target(app.document(), door), app.document().maps.first().map(|map| map.id)) {
        (Some((id, cell)), _) => map::visit(app, id, cell),
        (None, Some(first)) if app.current_map().is_none() => show_map(app, first),
        _ => {}
    }
    (app.map.trail, app.pane) = (trail, "");
}

/// Has the door lead to a cell of the map in view.
pub fn finish(app: &mut App, cell: Point) {
    let (Some((door, _)), Some(id)) = (app.story.aim, app.current_map().map(|map| map.id)) else { return };
    let done = app.act(|editor| editor.set_door_target(door, id, cell));
    go_back(app);
    if done.is_some() {
        let place = Words::new(app.document()).name(Link::Map(id, Some(cell)));
        app.say(&format!("It now leads to {place}."));
    }
}

fn go_back(app: &mut App) {
    let Some((door, from)) = app.story.aim.take() else { return };
    let trail = app.map.trail.clone();
    from.into_iter().for_each(|id| show_map(app, id));
    match door {
        Door::Transfer(at) => reveal(app, at.home, Some(at.command)),
        Door::Plain(map, object) => reveal(app, Home::Object { map, object, page: None }, None),
    }
    app.map.trail = trail;
}

/// Says what to do while a target is being chosen. Its fields do the same without a pointer.
pub fn banner() -> El {
    let is_aiming = |app: &App| app.story.aim.is_some();
    el("div.banner.aiming")
        .shown(is_aiming)
        .showing(is_aiming, |_, is_aiming| if is_aiming { controls() } else { Vec::new() })
}

fn controls() -> Vec<El> {
    let maps = choice(
        "On the map",
        |app| app.document().maps.iter().map(|map| retile_story::search::map_title(map)).collect(),
        |app| {
            app.document()
                .maps
                .iter()
                .position(|it| app.current_map().is_some_and(|map| map.id == it.id))
                .unwrap_or(0)
        },
        |app, position| {
            app.document().maps.get(position).map(|map| map.id).into_iter().for_each(|id| show_map(app, id))
        },
    );
    let side = |label: &str, part: fn(&mut Point) -> &mut i32| {
        let field = Field::number(label, 0, limits::MAP_SIDE.into());
        let set = move |app: &mut App, number: i64| {
            let mut cell = app.map.pinned.unwrap_or_default();
            *part(&mut cell) = number as i32;
            let is_inside = app.current_map().is_some_and(|map| map.size.rect().contains(cell));
            is_inside
                .then(|| app.map.pinned = Some(cell))
                .ok_or(retile_editor::Refusal::from("that is off the map"))
        };
        field
            .bind_number(move |app| (*part(&mut app.map.pinned.unwrap_or_default())).into(), set)
            .class("inline")
    };
    let take = button("", "Use this cell").enabled(|app| app.current_map().is_some());
    vec![
        el("b.row").attr("role", "status").child(icon("pin")).text("Click the cell that the door leads to"),
        maps.class("inline"),
        side("To column", |cell| &mut cell.x),
        side("To row", |cell| &mut cell.y),
        take.click(|app| finish(app, app.map.pinned.unwrap_or_default())),
        button("", "Cancel").attr("title", "Cancel (Esc)").click(go_back),
    ]
}
