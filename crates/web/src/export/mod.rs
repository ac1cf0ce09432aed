//! "Download PNG", the export dialog and the sheet composer.

pub mod composer;
mod dialog;
mod form;
mod preview;

pub use dialog::open;

use crate::app::App;
use crate::io::jobs::{self, Finished};
use form::Form;
use retile_formats::{ConvertOptions, Export, Scope, Target};

#[derive(Default)]
pub struct State {
    form: Form,
    /// Goes up when the form changes.
    version: u32,
    open: bool,
    /// A conversion is made ahead, so that its losses show before the download.
    preparing: Option<(Export, u32)>,
    prepared: Option<Finished>,
    composer: composer::Composer,
}

impl State {
    fn edit(&mut self) -> &mut Form {
        self.version += 1;
        &mut self.form
    }
}

pub fn settle(app: &mut App) {
    if !app.dialogs.any() {
        (app.job, app.export.open) = (None, false);
    }
    let ahead = app.export.open && !app.export.form.format.is_picture();
    let wanted = ahead
        .then(|| app.export.form.request(app).ok())
        .flatten()
        .map(|export| (export, app.revisions.project));
    if wanted != app.export.preparing {
        (app.export.prepared, app.job) = (None, None);
        if let Some((export, _)) = &wanted {
            let name = app.export.form.name(app);
            jobs::start(app, &name, export, |app, finished| app.export.prepared = Some(finished));
        }
        app.export.preparing = wanted;
    }
}

/// The tileset or map in view, as the command line would save it by default.
pub fn download_png(app: &mut App) {
    let form = Form::default();
    match form.request(app) {
        Ok(export) if preview::fits(app, &export) => jobs::download(app, &form.name(app), &export),
        // The dialog names the limit, and offers smaller scales.
        Ok(_) => open(app),
        Err(refusal) => app.say(&refusal.0),
    }
}

pub fn download_project(app: &mut App) {
    let export = Export::Convert {
        target: Target::Retile,
        scope: Scope::all(app.project()),
        options: ConvertOptions::default(),
    };
    let name = app.project().name.clone();
    jobs::download(app, &name, &export);
}
