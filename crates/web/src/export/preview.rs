//! What an export will be, shown before it is downloaded.

use super::form::{Form, Format};
use crate::app::App;
use crate::canvas::picture;
use crate::io::jobs;
use crate::ui::{El, el, grouped, heading, hint, icon, key, message, row, scrolling, stack};
use retile_formats::{Diagnostic, Export, counted};
use retile_model::{Bitmap, Size, TileId, limits};
use retile_render::{MapOptions, MapPicture, Raster, Sheet, Time};
use std::collections::BTreeSet;

const ROOM: Size = Size::new(520, 360);
/// A larger sheet shows only its top left corner.
const CORNER: Size = Size::new(1560, 1080);

/// The size of the picture, and what to show of it. Of several sheets, the first stands for all.
fn look(app: &App, export: &Export, draw: bool) -> Option<(Size, Bitmap)> {
    let project = app.project();
    let corner = |picture: &dyn Raster| {
        let part = picture
            .size()
            .rect()
            .intersection(CORNER.rect())
            .filter(|_| draw && picture.size().area() <= limits::EXPORT_PIXELS);
        part.map(picture.painter()).unwrap_or_default()
    };
    let of_sheet = |tiles: &[Option<TileId>], options| {
        let sheet = Sheet::of_tiles(project, tiles, options);
        (sheet.size(), corner(&sheet))
    };
    match export {
        Export::Sheet { tiles, options, .. } => Some(of_sheet(tiles, options)),
        Export::Convert { scope, options, .. } => {
            let set = project.tilesets.find(*scope.tilesets.first()?)?;
            Some(of_sheet(&set.tiles.iter().map(|tile| Some(tile.id)).collect::<Vec<_>>(), &options.sheet))
        }
        Export::Map { map, options, milliseconds, .. } => {
            let map = project.map(*map)?;
            let cell = options.cell.unwrap_or(map.tile_size);
            let size = Size::new(map.size.width * cell.width, map.size.height * cell.height);
            let shrink = size.width.div_ceil(CORNER.width).max(size.height.div_ceil(CORNER.height));
            let options = MapOptions {
                cell: Some(Size::new(cell.width / shrink, cell.height / shrink)),
                ..options.clone()
            };
            Some((size, corner(&MapPicture::new(project, map, &options, Time::at(*milliseconds)))))
        }
    }
}

pub fn fits(app: &App, export: &Export) -> bool {
    let one_picture = !matches!(export, Export::Sheet { one_file_a_tile: true, .. } | Export::Convert { .. });
    !one_picture || look(app, export, false).is_none_or(|(size, _)| size.area() <= limits::EXPORT_PIXELS)
}

/// What a still picture leaves out.
fn losses(app: &App, export: &Export) -> Vec<Diagnostic> {
    let project = app.project();
    let ids: Vec<TileId> = match export {
        Export::Sheet { tiles, .. } => tiles.iter().flatten().copied().collect(),
        Export::Map { map, .. } => project.map(*map).into_iter().flat_map(|map| map.used_tiles()).collect(),
        Export::Convert { .. } => {
            project.tilesets.iter().flat_map(|set| &set.tiles).map(|tile| tile.id).collect()
        }
    };
    let tiles = || ids.iter().filter_map(|&id| project.tilesets.tile(id));
    let images = tiles().filter_map(|tile| project.image(tile.picture(0)?.image));
    let missing: BTreeSet<&str> =
        images.filter(|image| image.is_missing()).map(|image| image.path.as_str()).collect();
    let mut losses: Vec<_> = missing
        .iter()
        .map(|path| Diagnostic::warning(path, "it is missing, so its tiles are placeholders."))
        .collect();
    let animated = tiles().filter(|tile| tile.plays() && tile.autotile.is_none()).count();
    if animated > 0 {
        losses.push(Diagnostic::note(
            "",
            format!("A still picture shows one frame of {}.", counted(animated, "animated tile")),
        ));
    }
    losses
}

fn picture_of(app: &App, form: &Form, room: Size) -> Vec<El> {
    let export = match form.request(app) {
        Ok(export) => export,
        Err(refusal) => return vec![el("p.notice").text(&refusal.0)],
    };
    let Some((size, bitmap)) = look(app, &export, true) else {
        return vec![el("p.notice").text("There are no tilesets to show.")];
    };
    let caption = match &export {
        Export::Sheet { one_file_a_tile: true, .. } => hint("A zip with one PNG for each of these tiles."),
        _ if size.area() > limits::EXPORT_PIXELS => {
            let text = format!("{size} px is over the limit of 1,024 megapixels. Choose a smaller scale.");
            el("p.error").attr("role", "alert").text(&text)
        }
        Export::Convert { scope, .. } => hint(&format!(
            "{}; the first is shown.",
            counted(scope.tilesets.len() + scope.maps.len(), "picture")
        )),
        Export::Sheet { .. } if bitmap.size() != size => {
            hint(&format!("{size} px; its top left corner is shown."))
        }
        _ if form.format == Format::Minimap => hint(&format!("{0}×{0} a tile: {size} px", form.minimap)),
        _ => hint(&format!("{size} px")),
    };
    vec![el("div.frame.preview").child(picture("Preview", room, |_| 0, move |_| bitmap.clone())), caption]
}

fn loss_list(losses: &[Diagnostic]) -> El {
    scrolling("ul.scroll.tall", "What the export cannot carry").children(losses.iter().map(message).collect())
}

fn conversion(app: &App) -> Vec<El> {
    if let Err(refusal) = app.export.form.request(app) {
        return vec![el("p.notice").text(&refusal.0)];
    }
    let Some(finished) = &app.export.prepared else {
        return vec![hint("Preparing…"), jobs::progress_bar()];
    };
    let report = &finished.report;
    if report.path.is_empty() {
        return vec![heading("Nothing could be written"), loss_list(&report.losses)];
    }
    let about = format!(
        "{}, {} KB",
        counted(report.files, "file"),
        grouped((finished.file.size() as usize).div_ceil(1000))
    );
    let file = el("div.notice")
        .child(icon("file"))
        .child(el("b.grow").text(&report.path))
        .child(el("span.quiet").text(&about));
    match report.losses.is_empty() {
        true => vec![file, row(vec![icon("check"), el("span").text("Everything is carried over.")])],
        false => vec![file, heading("What this format cannot carry"), loss_list(&report.losses)],
    }
}

pub fn preview() -> El {
    let made_from =
        |app: &App| key((app.export.version, app.revisions.project, app.export.prepared.is_some()));
    el("div.stack").attr("aria-live", "polite").region(made_from, |app| {
        let form = &app.export.form;
        let mut shown = match form.format {
            Format::Files(_) => return conversion(app),
            Format::Picture => picture_of(app, form, ROOM),
            Format::Minimap => {
                let side = |minimap: u32| {
                    stack(picture_of(app, &Form { minimap, ..form.clone() }, Size::new(244, ROOM.height)))
                };
                vec![el("div.pair").children(vec![side(2), side(4)])]
            }
        };
        shown.extend(
            form.request(app)
                .ok()
                .map(|export| losses(app, &export))
                .filter(|losses| !losses.is_empty())
                .map(|losses| loss_list(&losses)),
        );
        shown
    })
}
