//! What an export will be, shown before it is downloaded.

use super::asked::request;
use crate::app::App;
use crate::app::topics::Topic;
use crate::canvas::still_picture;
use crate::io::jobs;
use crate::io::worker::{Report, Sheet};
use crate::ui::{El, el, grouped, heading, hint, icon, message, row, scrolling};
use retile_editor::export::still_losses;
use retile_formats::export::picture_settings::PIXELS_A_TILE;
use retile_formats::export::{Preview, Request};
use retile_formats::{Diagnostic, counted};
use retile_model::{Size, limits, pace};

const ROOM: Size = Size::new(520, 360);
/// A larger sheet shows only its top left corner.
const CORNER: Size = Size::new(1560, 1080);

/// The pixels of an export that is one picture, and 0 for any other.
pub fn pixels(app: &App, request: &Request) -> u64 {
    let first = || pace::finish(request.preview(app.document(), Size::default()));
    request.is_one_picture().then(first).flatten().map_or(0, |first| first.size.area())
}

/// Previews the export's picture or, if it has several, the first.
fn picture_of(app: &App, request: Request, room: Size, prefix: String) -> El {
    let (document, asked) = (app.document().clone(), request.clone());
    let drawing = async move { asked.preview(&document, CORNER).await };
    el("div.stack").later(drawing, move |_, preview| match preview {
        None => vec![el("div.frame.preview"), hint("Drawing…")],
        Some(None) => vec![el("p.notice").text("There is nothing to show.")],
        Some(Some(preview)) => captioned(&request, preview, room, &prefix),
    })
}

fn captioned(request: &Request, preview: &Preview, room: Size, prefix: &str) -> Vec<El> {
    let Preview { size, bitmap, is_corner, pictures, blank_maps, .. } = preview;
    let caption = match request.sheets() + request.maps() {
        1 if !request.is_one_picture() => hint("A zip with one PNG for each of these tiles."),
        _ if size.area() > limits::EXPORT_PIXELS => {
            let text = format!("{size} px is over the limit of 1,024 megapixels. Choose a smaller scale.");
            el("p.error").attr("role", "alert").text(&text)
        }
        2.. => {
            let blank = (*blank_maps > 0).then(|| format!(", without {}", counted(*blank_maps, "blank map")));
            let shown = if *pictures > 1 { "; the first is shown" } else { "" };
            hint(&format!("{}{}{shown}.", counted(*pictures, "picture"), blank.unwrap_or_default()))
        }
        _ if *is_corner => hint(&format!("{size} px; its top left corner is shown.")),
        _ => hint(&format!("{prefix}{size} px")),
    };
    vec![el("div.frame.preview").child(still_picture("Preview", room, bitmap.clone())), caption]
}

/// Both sizes of minimap, side by side.
fn minimaps(app: &App, request: &Request) -> El {
    let side = |pixels: u32| {
        let mut request = request.clone();
        request.settings.put(&PIXELS_A_TILE, pixels);
        picture_of(app, request, Size::new(244, ROOM.height), format!("{pixels}×{pixels} a tile: "))
    };
    el("div.pair").children([side(2), side(4)])
}

fn loss_list(losses: &[Diagnostic]) -> El {
    scrolling("ul.scroll.tall", "What the export cannot carry")
        .children(retile_formats::summed_up(losses).iter().map(message))
}

/// The sheets that the download will hold, each with its name.
fn gallery(report: &Report) -> Vec<El> {
    let figure = |Sheet { name, address }: &Sheet| {
        let picture = el("img").attr("alt", &format!("Preview of {name}")).attr("src", address);
        el("li").child(picture).child(el("span.quiet").text(name))
    };
    let shown = report.sheets.len();
    let list = scrolling("ul.gallery", "The sheets").children(report.sheets.iter().map(figure));
    match report.files - shown {
        _ if shown == 0 => Vec::new(),
        0 => vec![list],
        _ => vec![list, hint(&format!("The first {shown} of {} are shown.", counted(report.files, "sheet")))],
    }
}

fn conversion(app: &App) -> Vec<El> {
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
    let losses = match report.losses.is_empty() {
        true if !app.export.form.writer().carries_data() => Vec::new(),
        true => vec![row(vec![icon("check"), el("span").text("Everything is carried over.")])],
        false if app.export.form.format() == retile_formats::export::MOVE => {
            vec![heading("What went in, and what is left to do"), loss_list(&report.losses)]
        }
        false => vec![heading("What this format cannot carry"), loss_list(&report.losses)],
    };
    gallery(report).into_iter().chain([file]).chain(losses).collect()
}

pub fn preview() -> El {
    el("div.stack").attr("aria-live", "polite").watching(&[Topic::Export, Topic::Project], |app| {
        let request = match request(app) {
            Err(refusal) => return vec![el("p.notice").text(&refusal.0)],
            Ok(_) if !app.export.form.is_picture() => return conversion(app),
            Ok(request) => request,
        };
        let picture = match app.export.form.writer().takes(&PIXELS_A_TILE) {
            true => minimaps(app, &request),
            false => picture_of(app, request.clone(), ROOM, String::new()),
        };
        let document = app.document().clone();
        let losses = async move { still_losses(&document, &request).await };
        let losses = el("div.contents").later(losses, |_, losses| {
            Vec::from_iter(losses.filter(|losses| !losses.is_empty()).map(|losses| loss_list(losses)))
        });
        vec![picture, losses]
    })
}
