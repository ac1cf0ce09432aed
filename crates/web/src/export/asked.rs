//! The export that the form asks for.

use crate::app::App;
use retile_editor::Refusal;
use retile_editor::export::InView;
use retile_formats::export::Request;

pub fn in_view(app: &App) -> InView<'_> {
    InView {
        project: app.document(),
        tileset: app.current_tileset(),
        map: app.current_map().map(|map| &**map),
        character: app.current_character(),
        selection: &app.tileset.selection,
        columns: crate::tileset::columns(app),
        composer: &app.export.composer,
        cells: app.current_map().and_then(|map| app.map.tools.selection()?.intersection(map.size.rect())),
    }
}

pub fn request(app: &App) -> Result<Request, Refusal> {
    app.export.form.request(in_view(app))
}
