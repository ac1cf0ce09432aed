//! "Download PNG", the export dialog and the sheet composer.

pub mod composer;
mod dialog;
mod fields;
mod preview;

pub use dialog::open;
use retile_formats::export::{IN_GAME, WORLD, picture_settings::COLUMNS};

use crate::app::App;
use crate::io::jobs::{self, Finished};
use retile_editor::Refusal;
use retile_editor::export::{Composer, Form, InView};
use retile_formats::Scope;
use retile_formats::export::{PROJECT_FILE, Request};

#[derive(Default)]
pub struct State {
    form: Form,
    /// Goes up when the form changes.
    version: u32,
    open: bool,
    /// A conversion is made ahead, so that its losses show before the download.
    preparing: Option<(Request, u32)>,
    prepared: Option<Finished>,
    composer: Composer,
}

impl State {
    fn edit(&mut self) -> &mut Form {
        self.version += 1;
        &mut self.form
    }
}

fn in_view(app: &App) -> InView<'_> {
    InView {
        project: app.project(),
        tileset: app.current_tileset(),
        map: app.current_map().map(|map| &**map),
        selection: &app.tileset.selection,
        columns: crate::tileset::columns(app),
        composer: &app.export.composer,
        cells: app.current_map().and_then(|map| app.map.tools.selection()?.intersection(map.size.rect())),
    }
}

fn request(app: &App) -> Result<Request, Refusal> {
    app.export.form.request(in_view(app))
}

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

/// The tileset or map in view, under the name that the user sees.
pub fn download_png(app: &mut App) {
    let mut form = Form::default();
    form.settings.switch(&IN_GAME, app.settings.in_game);
    if app.shows_world {
        form.choose_format(WORLD);
    }
    crate::tileset::chosen_columns(app).into_iter().for_each(|columns| form.settings.put(&COLUMNS, columns));
    match form.request(in_view(app)) {
        Ok(request) if preview::fits(app, &request) => jobs::download(app, &request),
        // The dialog names the limit, and offers smaller scales.
        Ok(_) => open(app),
        Err(refusal) => app.say(&refusal.0),
    }
}

pub fn download_project(app: &mut App) {
    let mut request = Request::new(PROJECT_FILE, Scope::all(app.project()));
    request.name.clone_from(&app.project().name);
    jobs::download(app, &request);
}
