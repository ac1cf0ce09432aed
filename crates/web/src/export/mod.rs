//! "Download PNG", the export dialog and the sheet composer.

mod asked;
mod composer;
mod dialog;
mod fields;
mod format_list;
mod into;
mod preview;

use asked::{in_view, request};
pub use dialog::{compose, move_maps, open, open_as, open_in};

use crate::app::App;
use crate::io::jobs;
use retile_editor::export::Form;
use retile_formats::Scope;
use retile_formats::export::{CHARACTERS, IN_GAME, PROJECT_FILE, Request, WORLD};
use retile_model::limits;

/// A picture up to this size is done so soon that a dialog would only flash.
const QUICK_PIXELS: u64 = 5 << 20;

pub fn settle(app: &mut App) {
    if !app.dialogs.any() {
        (app.job, app.export.open) = (None, false);
    }
    let ahead = app.export.open && !app.export.form.is_picture();
    let wanted = ahead.then(|| request(app).ok()).flatten().map(|request| (request, app.revisions.project));
    if wanted != app.export.preparing {
        (app.export.prepared, app.job) = (None, None);
        if let Some((request, _)) = &wanted {
            jobs::start(app, request, |app, finished| app.export.prepared = Some(finished));
        }
        app.export.preparing = wanted;
    }
}

/// Downloads the tileset, map or character in view, under the name that the user sees.
pub fn download_png(app: &mut App) {
    let mut form = Form::default();
    form.settings.switch(&IN_GAME, app.settings.in_game);
    if app.shows_world {
        form.choose_format(WORLD);
    } else if app.current_character().is_some() {
        form.choose_format(CHARACTERS);
        return app
            .run(|app| form.request(in_view(app)).map(|request| jobs::download_quietly(app, &request)));
    }
    if let Some(download) = crate::tileset::download(app).filter(|_| !app.shows_world) {
        download.put_into(&mut form.settings);
        if download.is_widened() {
            app.say("In the columns on the screen, the sheet would be too high for most programs, so it is wider.");
        }
        download.remember(&mut app.export.downloads);
    }
    let request = match form.request(in_view(app)) {
        Ok(request) => request,
        Err(refusal) => return app.say(&refusal.0),
    };
    match preview::pixels(app, &request) {
        1..=QUICK_PIXELS => jobs::download_quietly(app, &request),
        ..=limits::EXPORT_PIXELS => jobs::download(app, &request),
        // The dialog names the limit, and offers smaller scales.
        _ => return open(app),
    }
    if request.leaves_out_shapes(app.document()) {
        app.say("The picture is without your text and shapes. “Export…” can draw them.");
    }
}

pub fn download_project(app: &mut App) {
    let mut request = Request::new(PROJECT_FILE, Scope::all(app.document()));
    request.name.clone_from(&app.document().name);
    jobs::download(app, &request);
}
