//! Keeps an eye on the source folder, and takes the files that other programs change.

use super::{compare, note_saved, questions};
use crate::app::App;
use crate::app::link::Role;
use crate::browser;
use crate::io::bridge::{self, from_js};
use crate::io::folders::{self, Answer, Job};
use crate::ui::{runtime, typing};
use retile_formats::linked::Absences;
use retile_formats::{counted, paths};
use retile_model::Document;

/// The least milliseconds between two looks at the folder.
const INTERVAL_MS: f64 = 700.0;
/// A large folder is looked at so seldom that this takes a twentieth of the time.
const REST: f64 = 20.0;
/// While the user is in another window, the page has little else to do.
const REST_UNFOCUSED: f64 = 3.0;
const TICK_MS: i32 = 250;

/// A reload waits while the user is in the middle of something.
fn is_at_rest(app: &App) -> bool {
    app.work.is_none()
        && !(app.link.is_writing || app.dialogs.any() || app.editor.in_gesture() || typing::is_unfinished())
        && !app.map.tools.is_busy()
        && app.map.play.is_none()
        && app.tileset.pixels.is_none()
}

/// Runs for as long as the page does. Coming back to the window brings the next look forward.
pub async fn watch() {
    let (mut due, mut had_focus, mut tried) = (0.0, true, Vec::new());
    let mut absences = Absences::default();
    loop {
        browser::pause(TICK_MS).await;
        let has_focus = browser::document().has_focus().unwrap_or(true);
        let is_back = !std::mem::replace(&mut had_focus, has_focus) && has_focus;
        let started = browser::now();
        if browser::document().hidden() || (started < due && !is_back) {
            continue;
        }
        let look = |app: &App| {
            let folder = app.link.get().source.as_ref().filter(|_| is_at_rest(app))?;
            Some((folder.handle.clone(), folder.link.paths()))
        };
        let Some((handle, paths)) = runtime::read(look).flatten() else { continue };
        let versions = bridge::wait(folders::versions_of(&handle, paths.clone())).await;
        let versions: Option<Vec<String>> = versions.and_then(from_js).ok().flatten();
        let rest = if has_focus { REST } else { REST_UNFOCUSED };
        due = browser::now() + INTERVAL_MS.max(rest * (browser::now() - started));
        let is_barred = versions.is_none();
        if runtime::read(|app| app.link.is_barred) != Some(is_barred) {
            runtime::update(move |app| app.link.is_barred = is_barred);
        }
        let mut touched = Vec::from_iter(paths.into_iter().zip(versions.unwrap_or_default()));
        let [gone, back] = absences.note(&touched);
        if !(gone.is_empty() && back.is_empty()) {
            runtime::update(move |app| tell_of_gone(app, &gone, &back));
        }
        let sift = |app: &App| {
            let folder =
                app.link.get().source.as_ref().filter(|it| it.handle == handle && is_at_rest(app))?;
            touched.retain(|(path, version)| !version.is_empty() && folder.link.is_touched(path, version));
            Some(())
        };
        // A reload that failed or was cancelled is tried again only when the files change once more.
        if runtime::read(sift).flatten().is_some() && touched != tried {
            tried.clone_from(&touched);
            let paths = Vec::from_iter(touched.into_iter().map(|(path, _)| path));
            if !paths.is_empty() {
                runtime::update(|app| reload(app, paths, false));
            }
        }
    }
}

fn tell_of_gone(app: &mut App, gone: &[String], back: &[String]) {
    let Some(folder) = &app.link.get().source else { return };
    let [gone, back] = [gone, back].map(|paths| folder.link.gone_maps(app.document(), paths));
    app.messages.withdraw(|message| back.contains(message));
    if !gone.is_empty() {
        app.tell(gone);
    }
}

pub fn reload(app: &mut App, paths: Vec<String>, discards_edits: bool) {
    compare(app, Role::Source, "Reloading", Job::Reload(paths, discards_edits), Box::new(take));
}

fn take(app: &mut App, Answer { reloaded, .. }: Answer, document: Document) {
    app.messages.withdraw(|message| reloaded.taken.contains(&message.file));
    if !reloaded.diagnostics.is_empty() {
        app.tell(reloaded.diagnostics);
    }
    if let [first, others @ ..] = &reloaded.taken[..] {
        let what = match others.len() {
            0 => paths::file_name(first).to_owned(),
            more => counted(more + 1, "file"),
        };
        if app.link.saved == Some(app.revisions.project) {
            note_saved(app);
        }
        app.editor.reload(&format!("Reload {what}"), document, reloaded.taken.clone());
        app.say(&format!("Reloaded {what} from the folder."));
    }
    if !reloaded.conflicts.is_empty() {
        questions::about_conflicts(app, reloaded.conflicts);
    }
}
