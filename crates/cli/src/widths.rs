//! `--columns` as a change of the tilesets, which every format then follows.

use crate::choose;
use crate::inputs::Inputs;
use crate::report::{self, Failure};
use retile_editor::Editor;
use retile_editor::tiles::{guess_widths, has_free_width};
use retile_formats::Diagnostic;
use retile_formats::export::picture_settings::COLUMNS;
use retile_formats::export::{Settings, writer};
use retile_model::{Run, pace};

pub const GUESS: &str = "guess";

/// The width that is asked for.
pub struct Width(Option<String>);

impl Width {
    /// Takes `--columns` out of the settings, unless it is a number that the format applies by itself.
    pub fn take(settings: &mut Settings, format: &str) -> Self {
        let is_own = writer(format).is_some_and(|writer| writer.takes(&COLUMNS));
        let is_ours = !is_own || settings.given(&COLUMNS) == Some(GUESS);
        Self(is_ours.then(|| settings.take(&COLUMNS)).flatten())
    }

    pub fn apply(self, inputs: &mut Inputs) -> Result<(), Failure> {
        let Some(asked) = self.0 else { return Ok(()) };
        let (document, mut notes) = (&inputs.document, Vec::new());
        let mut editor = Editor::new(document.clone());
        for set in choose::tilesets(document, &inputs.tilesets)?.into_iter().filter(|set| has_free_width(set))
        {
            if let Ok(columns) = asked.parse() {
                editor.set_runs(set.id, &[Run::new(0, columns)])?;
                continue;
            }
            // A width that a file states gives way only to a clearly better one.
            let guess =
                pace::finish(guess_widths(document, set)).filter(|it| it.is_clear || set.columns.is_none());
            let note = match guess {
                Some(guess) => {
                    editor.set_runs(set.id, &guess.runs)?;
                    format!("laid out {}{}.", if guess.runs.len() > 1 { "in " } else { "" }, guess.summary())
                }
                None => "its tiles join up no better at any other width.".to_owned(),
            };
            notes.push(Diagnostic::note(&set.name, note));
        }
        report::warn(&notes);
        inputs.document = editor.document().clone();
        Ok(())
    }
}
