use super::fields::fields;
use super::{composer, in_view, preview, request};
use crate::app::App;
use crate::io::jobs;
use crate::ui::{El, Field, button, check, choice, dialog, el, heading, key, stack};
use retile_editor::Refusal;
use retile_editor::export::Subject;
use retile_formats::export::{PNG, writers};
use retile_model::Map;

/// It starts with the selected tiles, where there are several.
pub fn open(app: &mut App) {
    let has_several = app.current_tileset().is_some() && app.tileset.selection.tiles().len() > 1;
    open_with(app, if has_several { Subject::Selection } else { Subject::Current });
}

pub(super) fn open_with(app: &mut App, subject: Subject) {
    let form = app.export.edit();
    form.choose_format(PNG);
    (form.subject, form.layers) = (subject, None);
    app.export.open = true;
    dialog::open(app, |_| {
        let body = el("div.split").child(choices()).child(preview::preview());
        let ready = |app: &App| {
            app.export.form.is_picture()
                || app.export.prepared.as_ref().is_some_and(|it| !it.report.path.is_empty())
        };
        dialog::guarded_form("Export", vec![body], "Download", ready, Box::new(download)).class("large")
    });
}

fn download(app: &mut App) -> Result<(), Refusal> {
    let request = request(app)?;
    if let Some(finished) = app.export.prepared.clone() {
        jobs::deliver(app, finished);
    } else if preview::fits(app, &request) {
        jobs::download(app, &request);
    } else {
        return Err("the picture is over the limit of 1,024 megapixels; choose a smaller scale".into());
    }
    Ok(())
}

fn subject(app: &App) -> Subject {
    app.export.form.subject(in_view(app))
}

fn subjects(app: &App) -> Vec<(Subject, &'static str)> {
    app.export.form.subjects(in_view(app))
}

fn choices() -> El {
    let formats = choice(
        "Format",
        |_| writers().iter().map(|(_, writer)| writer.name.to_owned()).collect(),
        |app| writers().iter().position(|(id, _)| *id == app.export.form.format()).unwrap_or(0),
        |app, position| app.export.edit().choose_format(writers()[position].0),
    );
    let subjects = choice(
        "What to export",
        |app| subjects(app).iter().map(|(_, name)| (*name).to_owned()).collect(),
        |app| subjects(app).iter().position(|(other, _)| *other == subject(app)).unwrap_or(0),
        |app, position| app.export.edit().subject = subjects(app)[position].0,
    );
    let numbers = Field::text("Tile numbers").live().attr("placeholder", "41,42,110-111");
    let numbers = numbers.bind(
        |app| app.export.form.numbers.clone(),
        |app, text| text.clone_into(&mut app.export.edit().numbers),
    );
    stack(vec![
        formats,
        el("p.quiet").text_of(|app| app.export.form.writer().about.to_owned()),
        subjects,
        numbers.shown(|app| subject(app) == Subject::Numbers),
        el("div.stack").region(|app| key((app.export.form.format(), subject(app))), options),
    ])
}

fn options(app: &App) -> Vec<El> {
    let (form, view) = (&app.export.form, in_view(app));
    let mut options = fields(&form.fields(view));
    match form.only_map(view) {
        _ if !form.is_picture() => {}
        Some(map) => options.extend([heading("Layers"), layers(map)]),
        None => options.push(button("grid", "Compose a sheet…").click(composer::open)),
    }
    options
}

fn layers(map: &Map) -> El {
    let chosen = |app: &App| -> Vec<_> {
        let visible =
            || app.current_map().into_iter().flat_map(|map| &map.layers).filter(|layer| layer.visible);
        app.export.form.layers.clone().unwrap_or_else(|| visible().map(|layer| layer.id).collect())
    };
    let layers = map.layers.iter().rev().map(|layer| {
        let id = layer.id;
        check(
            &layer.name,
            move |app| chosen(app).contains(&id),
            move |app, on| {
                let others = chosen(app).into_iter().filter(|other| *other != id);
                app.export.edit().layers = Some(others.chain(on.then_some(id)).collect());
            },
        )
    });
    el("div.scroll").children(layers.collect())
}
