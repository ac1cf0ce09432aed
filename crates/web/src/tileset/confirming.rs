//! Asks before a change to a tileset empties cells of maps or structures.

use crate::app::App;
use crate::ui::dialog;
use retile_editor::tiles::{lost_uses, recut_uses};
use retile_editor::{Editor, Refusal};
use retile_formats::counted;
use retile_model::Tileset;

const MOST_PLACES: usize = 12;

/// Tries `change` on a copy first. Where it would empty cells, it waits for the user to press `verb`.
pub fn unless_used<T: 'static>(
    app: &mut App,
    (title, verb): (&str, &'static str),
    change: impl Fn(&mut Editor) -> Result<T, Refusal> + 'static,
    then: impl Fn(&mut App, T) + 'static,
) -> Result<(), Refusal> {
    let mut trial = Editor::with_document(app.document().clone());
    let result = change(&mut trial)?;
    if let Some(warning) = warning(app, &trial) {
        dialog::confirm(app, title, &warning, verb, move |app| {
            change(&mut app.editor).map(|result| then(app, result))
        });
    } else {
        app.editor.replace_document(trial.undo_name().unwrap_or_default(), trial.document().clone());
        then(app, result);
    }
    Ok(())
}

fn warning(app: &App, trial: &Editor) -> Option<String> {
    let (emptied, recut) = (lost_uses(app.project(), trial.project()), |set: &Tileset| {
        app.project().tilesets.find(set.id).is_some_and(|old| {
            old.cut.is_some() && set.cut.is_some() && (old.cut, old.tile_size) != (set.cut, set.tile_size)
        })
    });
    let (uses, fate) = match trial.project().tilesets.iter().any(|set| recut(set)) {
        true => {
            (recut_uses(app.project(), trial.project()), "will show other parts of the sheet, or be emptied")
        }
        false => (emptied, "will be emptied"),
    };
    let mut text: String = uses.iter().take(MOST_PLACES).map(|place| format!("\n• {place}")).collect();
    if uses.len() > MOST_PLACES {
        text += &format!("\n…and {}.", counted(uses.len() - MOST_PLACES, "other place"));
    }
    (!uses.is_empty()).then(|| format!("These cells {fate}:{text}"))
}
