//! Asks before a change to a tileset empties cells of maps or structures.

use crate::app::App;
use crate::io::work;
use crate::ui::dialog;
use retile_editor::tiles::{Use, lost_tiles, paced_uses, recut_tiles};
use retile_editor::{Editor, Refusal};
use retile_formats::counted;
use retile_model::{TileId, Tileset};

const MOST_PLACES: usize = 12;
const EMPTIED: &str = "will be emptied";

type Question = (&'static str, &'static str);
type Change = Box<dyn Fn(&mut App) -> Result<(), Refusal>>;

/// Tries `change` on a copy first. Where it would empty cells, it waits for the user to press the question's verb.
pub fn unless_used<T: 'static>(
    app: &mut App,
    question: Question,
    change: impl Fn(&mut Editor) -> Result<T, Refusal> + 'static,
    then: impl Fn(&mut App, T) + 'static,
) -> Result<(), Refusal> {
    let mut trial = Editor::with_document(app.document().clone());
    change(&mut trial)?;
    let is_recut = |set: &Tileset| {
        app.project().tilesets.find(set.id).is_some_and(|old| {
            old.cut.is_some() && set.cut.is_some() && (old.cut, old.tile_size) != (set.cut, set.tile_size)
        })
    };
    let (tiles, fate) = match trial.project().tilesets.iter().any(|set| is_recut(set)) {
        true => {
            (recut_tiles(app.project(), trial.project()), "will show other parts of the sheet, or be emptied")
        }
        false => (lost_tiles(app.project(), trial.project()), EMPTIED),
    };
    ask(app, question, tiles, fate, Box::new(move |app| change(&mut app.editor).map(|made| then(app, made))));
    Ok(())
}

/// Calls `delete`, after a question if any of the tiles is in use.
pub fn before_deleting(
    app: &mut App,
    title: &'static str,
    tiles: Vec<TileId>,
    delete: impl Fn(&mut App) + 'static,
) {
    let delete = move |app: &mut App| {
        delete(app);
        Ok(())
    };
    ask(app, (title, "Delete"), tiles, EMPTIED, Box::new(delete));
}

fn ask(app: &mut App, (title, verb): Question, tiles: Vec<TileId>, fate: &'static str, change: Change) {
    work::search(
        app,
        async move |document| paced_uses(document, &tiles).await,
        move |app, uses| match uses.is_empty() {
            true => {
                let done = change(app);
                app.report(done);
            }
            false => dialog::confirm(app, title, &warning(&uses, fate), verb, change),
        },
    );
}

fn warning(uses: &[Use], fate: &str) -> String {
    let mut text: String = uses.iter().take(MOST_PLACES).map(|place| format!("\n• {place}")).collect();
    if uses.len() > MOST_PLACES {
        text += &format!("\n…and {}.", counted(uses.len() - MOST_PLACES, "other place"));
    }
    format!("These cells {fate}:{text}")
}
