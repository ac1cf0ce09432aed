//! Undo and redo, and keeping the rest of the page in step with them.

use crate::app::App;
use retile_editor::Editor;
use std::sync::Arc;

/// Ends what the pointer is doing, which would otherwise go on from a state that is gone.
fn interrupt(app: &mut App) -> bool {
    let busy = app.editor.in_gesture();
    app.map.cancel(&mut app.editor);
    app.tileset.pixels.iter_mut().for_each(|pixels| pixels.cancel(&mut app.editor));
    app.tileset.collision.iter_mut().for_each(|shapes| _ = shapes.tools.cancel(&mut shapes.bench));
    busy && !app.editor.in_gesture()
}

fn travel(app: &mut App, verb: &str, name: fn(&Editor) -> Option<&str>, go: fn(&mut Editor) -> bool) {
    app.editor.finish_gesture();
    let Some(step) = name(&app.editor).map(str::to_owned) else { return };
    let before = app.document().clone();
    go(&mut app.editor);
    app.map.tools.forget_move();
    let out_of_sight = match app.current_map() {
        Some(map) => before.maps.iter().any(|old| Arc::ptr_eq(old, map)),
        None => before.tilesets.is_shared_with(&app.document().tilesets),
    };
    if out_of_sight && !app.dialogs.any() {
        app.say(&format!("{verb}: {step}"));
    }
}

pub fn undo(app: &mut App) {
    if !interrupt(app) {
        travel(app, "Undone", Editor::undo_name, Editor::undo);
    }
}

pub fn redo(app: &mut App) {
    interrupt(app);
    travel(app, "Redone", Editor::redo_name, Editor::redo);
}

/// Under a dialog only its own steps may be taken back: an earlier one could remove what it edits.
pub fn undo_by_key(app: &mut App) {
    if !app.dialogs.any() || app.editor.steps() > app.dialogs.steps_before {
        app.dialogs.has_undone = true;
        undo(app);
    }
}

pub fn redo_by_key(app: &mut App) {
    if !app.dialogs.any() || app.dialogs.has_undone {
        redo(app);
    }
}
