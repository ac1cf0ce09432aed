//! Export again, and exports into a folder.

use super::saving::save_into;
use crate::app::App;
use crate::app::link::{Folder, Role};
use crate::io::{bridge, folders, jobs};
use crate::ui::{El, button, runtime};
use retile_editor::Refusal;
use retile_editor::export::LastExport;
use retile_formats::linked::Link;

pub fn remember_download(app: &mut App, last: LastExport) {
    app.link.edit().download = Some(last);
}

/// Repeats the last export. Before the first, it opens the dialog.
pub fn export_again(app: &mut App) {
    let links = app.link.get();
    match links.download.as_ref().map(|last| last.request(app.document())) {
        Some(Ok(request)) => jobs::download(app, &request),
        Some(Err(refusal)) => app.say(&refusal.0),
        None if links.export.is_some() => save_into(app, vec![Role::Export]),
        None => crate::export::open(app),
    }
}

/// The export dialog's button, where the browser can write into folders. `asked` gives the dialog's export.
pub fn folder_button(asked: fn(&App) -> Result<LastExport, Refusal>, is_offered: fn(&App) -> bool) -> El {
    let choose = move |app: &mut App| {
        let (last, picked) = (asked(app)?, bridge::wait(folders::pick_folder("readwrite")));
        wasm_bindgen_futures::spawn_local(async {
            let picked = picked.await;
            runtime::update(|app| match picked {
                Ok(handle) if handle.is_null() => {}
                Ok(handle) => link(app, handle, last),
                Err(cause) => app.say(&format!("No folder could be chosen: {cause}.")),
            });
        });
        Ok::<_, Refusal>(())
    };
    button("folder", "Export to a folder…")
        .attr("title", "The folder stays linked: Ctrl+S then writes what has changed")
        .shown(move |app| folders::can_link() && is_offered(app))
        .click(choose)
}

fn link(app: &mut App, handle: wasm_bindgen::JsValue, last: LastExport) {
    let (name, links) = (folders::name_of(&handle), app.link.edit());
    // The stamps of an earlier export tell Retile's own files from the user's, and match no others.
    let format = links.into_folder.as_ref().and_then(LastExport::format);
    let known =
        links.export.take().map(|old| old.link).filter(|old| old.name == name && format == last.format());
    let link = known.unwrap_or_else(|| Link::new(&name, &[]));
    (links.export, links.into_folder, links.download) = (Some(Folder { handle, link }), Some(last), None);
    app.dialogs.close_all();
    save_into(app, vec![Role::Export]);
}
