//! Asks before a change to a tileset empties cells of maps or structures.

use crate::app::App;
use crate::ui::dialog;
use retile_editor::tiles::lost_uses;
use retile_editor::{Editor, Refusal};
use retile_formats::counted;

const MOST_PLACES: usize = 12;

/// Tries `change` on a copy first. Where it would empty cells, it waits for the user to press `verb`.
pub fn unless_used<T: 'static>(
    app: &mut App,
    (title, verb): (&str, &'static str),
    change: impl Fn(&mut Editor) -> Result<T, Refusal> + 'static,
    then: impl Fn(&mut App, T) + 'static,
) -> Result<(), Refusal> {
    let mut trial = Editor::new(app.project().clone());
    let result = change(&mut trial)?;
    if let Some(warning) = warning(app, &trial) {
        dialog::confirm(app, title, &warning, verb, move |app| {
            change(&mut app.editor).map(|result| then(app, result))
        });
    } else {
        app.editor.replace(trial.undo_name().unwrap_or_default(), trial.project().clone());
        then(app, result);
    }
    Ok(())
}

fn warning(app: &App, trial: &Editor) -> Option<String> {
    let uses = lost_uses(app.project(), trial.project());
    let mut text: String = uses.iter().take(MOST_PLACES).map(|place| format!("\n• {place}")).collect();
    if uses.len() > MOST_PLACES {
        text += &format!("\n…and {}.", counted(uses.len() - MOST_PLACES, "other place"));
    }
    (!uses.is_empty()).then(|| format!("These cells will be emptied:{text}"))
}
