//! Keyboard shortcuts. The same tables answer the keys and fill the list behind `?`.

use super::{about, command_search, history};
use crate::app::App;
use crate::browser;
use crate::canvas::stage;
use crate::io::{opening, work};
use crate::ui::keys::Group;
use crate::ui::{El, manual, runtime};
use crate::{export, map, story, tileset};
use wasm_bindgen::JsCast;
use web_sys::{Element, KeyboardEvent};

const ANYWHERE: Group = Group {
    title: "Anywhere",
    active: |_| true,
    commands: &[
        ("Ctrl+O", "Open files", opening::pick_files),
        ("Ctrl+K", command_search::TITLE, command_search::open),
        ("?", "Keyboard shortcuts", list_shortcuts),
        ("F1", "Manual", manual::help),
    ],
};

const HISTORY: Group = Group {
    title: "History",
    active: App::is_working,
    commands: &[
        ("Ctrl+Z", "Undo", history::undo_by_key),
        ("Ctrl+Y or Ctrl+Shift+Z", "Redo", history::redo_by_key),
    ],
};

const PROJECT: Group = Group {
    title: "In a project",
    active: |app| app.is_working() && !app.dialogs.any(),
    commands: &[
        ("Ctrl+D", "Download PNG", export::download_png),
        ("Ctrl+E", "Export…", export::open),
        ("Ctrl+F", "Search the game", story::open_search),
        ("Ctrl+Shift+E or F9", "Export again", crate::link::export_again),
        ("Ctrl+S", "Save into the linked folder, or download the project", crate::link::save),
        ("Ctrl+Shift+S", "Download the project", export::download_project),
        ("+ or =", "Zoom in", |app| stage::zoom(app, true)),
        ("-", "Zoom out", |app| stage::zoom(app, false)),
        ("0", "Fit to view", stage::show_whole),
        ("1", "Actual size", stage::actual_size),
        ("K", "Pause or play animations", |app| app.clock.toggle()),
        (".", "Step animations", |app| app.clock.step()),
    ],
};

/// The first active group that has the keys wins.
pub const GROUPS: [Group; 12] = [
    ANYWHERE,
    HISTORY,
    PROJECT,
    story::AIMING_KEYS,
    map::references::KEYS,
    tileset::PAGE_KEYS,
    tileset::PIXEL_KEYS,
    tileset::COLLISION_KEYS,
    map::play::KEYS,
    story::SEARCH_KEYS,
    map::OBJECT_KEYS,
    map::KEYS,
];

pub fn list_shortcuts(app: &mut App) {
    about::shortcuts(app, &GROUPS);
}

/// Spells a key press as the tables do, such as `Ctrl+Shift+Z`, `Left` and `?`.
fn spell(event: &KeyboardEvent) -> String {
    let key = event.key();
    let symbol = key.chars().count() == 1 && !key.chars().all(char::is_alphabetic);
    let name = match key.len() {
        _ if key == " " => "Space".to_owned(),
        1 => key.to_ascii_uppercase(),
        _ => key.trim_start_matches("Arrow").to_owned(),
    };
    let control = if event.ctrl_key() || event.meta_key() { "Ctrl+" } else { "" };
    let shift = if event.shift_key() && !symbol { "Shift+" } else { "" };
    format!("{control}{}{shift}{name}", if event.alt_key() { "Alt+" } else { "" })
}

fn aimed_at(event: &KeyboardEvent, selector: &str) -> bool {
    event
        .target()
        .and_then(|target| target.dyn_into::<Element>().ok())
        .is_some_and(|target| target.matches(selector).unwrap_or(false))
}

fn key_down(app: &mut App, event: &KeyboardEvent) {
    let keys = spell(event);
    map::play::note_key(app, event);
    app.focus_by_pointer &= !keys.ends_with("Tab");
    if keys == "Escape" && app.work.is_some() && !app.dialogs.any() {
        return work::cancel(app);
    }
    // No control has a use for F1, and a field gets the focus back when the manual is closed.
    if keys == "F1" {
        event.prevent_default();
        return app.after_work(event.repeat(), manual::help);
    }
    let in_text = aimed_at(event, "input:is([type=text], [type=number]), textarea");
    // A slider or list that was clicked keeps the arrows, but not the letters.
    let passes =
        app.focus_by_pointer && event.key().len() == 1 && aimed_at(event, "input[type=range], select");
    let in_control =
        aimed_at(event, "input:not([type=checkbox]), select") && !keys.starts_with("Ctrl+") && !passes;
    if in_control
        || (in_text
            && !["Ctrl+O", "Ctrl+S", "Ctrl+E", "Ctrl+Shift+S", "Ctrl+Shift+E", "Ctrl+D", "Ctrl+F", "Ctrl+K"]
                .contains(&keys.as_str()))
    {
        return;
    }
    // Space presses a button that was reached by Tab, but not one that merely keeps the focus after a click.
    let for_control = !app.focus_by_pointer && aimed_at(event, "button, input, summary, a");
    if for_control && ["Space", "Enter"].contains(&keys.as_str()) && app.map.play.is_some() {
        return;
    }
    if keys == "Space" && app.is_working() && !app.dialogs.any() && !for_control {
        event.prevent_default();
        if !std::mem::replace(&mut app.stage.space_held, true) {
            app.stage.space_used = false;
        }
    }
    let mut commands = GROUPS.iter().filter(|group| (group.active)(app)).flat_map(|group| group.commands);
    if let Some((_, _, action)) =
        commands.find(|(shortcut, ..)| shortcut.split(" or ").any(|shortcut| shortcut == keys))
    {
        if in_text {
            // What is being typed counts once its field has lost the focus.
            event.prevent_default();
            browser::blur();
            return runtime::after(0, *action);
        }
        // Ctrl+V must still paste an image when no cells have been copied.
        if keys != "Ctrl+V" || app.map.tools.can_paste() || app.object_tools().can_paste() {
            event.prevent_default();
            app.after_work(event.repeat(), *action);
        }
    }
}

fn key_up(app: &mut App, event: &KeyboardEvent) {
    map::play::note_key(app, event);
    map::play::release_key(app, &event.key());
    if event.key() == " " && std::mem::take(&mut app.stage.space_held) {
        event.prevent_default();
        app.view.numbers ^= !app.stage.space_used && app.current_tileset().is_some();
    }
}

pub fn listen(window: El) -> El {
    window
        .on_window("keydown", |app, event| event.dyn_ref().into_iter().for_each(|event| key_down(app, event)))
        .on_window("keyup", |app, event| event.dyn_ref().into_iter().for_each(|event| key_up(app, event)))
        .on_window("blur", |app, _| {
            app.stage.space_held = false;
            map::play::release_key(app, "");
        })
        .on_window("pointerup", |app, _| app.focus_by_pointer = true)
}
