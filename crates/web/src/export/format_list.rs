//! The export dialog's list of formats, in groups.

use crate::app::App;
use crate::ui::{El, Field, el};
use retile_formats::export::{format_menu, writers};

fn groups(app: &App) -> Vec<El> {
    let groups = format_menu(app.document()).into_iter().map(|group| {
        let options =
            group.formats.iter().map(|(id, writer)| el("option").attr("value", id).text(writer.name));
        el("optgroup").attr("label", group.title).children(options)
    });
    groups.collect()
}

pub fn format_list() -> El {
    // The groups are those of the project as the dialog opens, so a drop cannot take the chosen format away.
    Field::list("Format", el("select").showing(|_| (), |app, ()| groups(app))).bind(
        |app| app.export.form.format().to_owned(),
        |app, chosen| {
            if let Some((id, _)) = writers().into_iter().find(|(id, _)| *id == chosen) {
                app.export.edit().choose_format(id);
            }
        },
    )
}
