use super::asked::{in_view, request};
use super::fields::fields;
use super::{composer, preview};
use crate::app::App;
use crate::io::jobs;
use crate::link;
use crate::ui::{El, Field, button, check, choice_of, dialog, el, heading, row, stack};
use retile_editor::Refusal;
use retile_editor::export::{LastExport, Subject};
use retile_formats::export::{CHARACTERS, IN_GAME, MOVE, PNG, WORLD, format_menu};
use retile_model::{Content, Map, limits};

/// The dialog starts on the selected cells, or on the selected tiles where there are several.
pub fn open(app: &mut App) {
    let has_several = app.current_tileset().is_some() && app.tileset.selection.tiles().len() > 1;
    open_with(
        app,
        match in_view(app).cells {
            _ if has_several => Subject::Selection,
            Some(_) => Subject::SelectedCells,
            None => Subject::Current,
        },
    );
}

/// Opens the dialog as if the user had then chosen a format in it.
pub fn open_as(app: &mut App, format: &'static str) {
    open(app);
    app.export.edit().choose_format(format);
}

pub fn move_maps(app: &mut App) {
    open_with(app, Subject::Project);
    app.export.edit().choose_format(MOVE);
}

pub fn compose(app: &mut App) {
    composer::open(app, |app| open_with(app, Subject::Composed));
}

/// Opens the dialog on what is in view, with a format chosen.
pub fn open_in(app: &mut App, format: &'static str) {
    show(app, format, Subject::Current);
}

fn open_with(app: &mut App, subject: Subject) {
    let last = app.link.get().last_export().and_then(LastExport::format);
    let offered = format_menu(app.document());
    let last = last.filter(|last| offered.iter().flat_map(|group| &group.formats).any(|(id, _)| id == last));
    // A selection or a composed sheet asks for a picture, whatever was exported last.
    let last = last.filter(|&last| subject == Subject::Current && last != WORLD && last != CHARACTERS);
    let format = if app.current_character().is_some() { CHARACTERS } else { last.unwrap_or(PNG) };
    show(app, if app.shows_world { WORLD } else { format }, subject);
    if let Some(last) = app.link.get().last_export() {
        last.restore_subject(app.export.edit());
    }
}

fn show(app: &mut App, format: &'static str, subject: Subject) {
    let in_game = app.settings.in_game;
    let form = app.export.edit();
    form.choose_format(format);
    // A picture shows what the view does.
    if form.is_picture() {
        form.settings.switch(&IN_GAME, in_game);
    }
    (form.subject, form.layers) = (if format == WORLD { Subject::Project } else { subject }, None);
    // The project may have changed since it was read, above all by the last move.
    form.into = None;
    app.export.open = true;
    dialog::open(app, |_| {
        let body = el("div.split").child(choices()).child(preview::preview());
        let ready = |app: &App| {
            app.export.form.is_picture()
                || app.export.prepared.as_ref().is_some_and(|it| !it.report.path.is_empty())
        };
        let to_folder = link::folder_button(asked, is_repeatable).enabled(ready);
        dialog::form_with("Export", vec![body], Some(to_folder), "Download", ready, download).class("large")
    });
}

/// A move takes the free numbers of a project as it was read. Repeated, it would overwrite what has taken them since.
fn is_repeatable(app: &App) -> bool {
    app.export.form.format() != MOVE
}

fn asked(app: &App) -> Result<LastExport, Refusal> {
    LastExport::of(&app.export.form, in_view(app))
}

fn download(app: &mut App) -> Result<(), Refusal> {
    let (request, last) = (request(app)?, asked(app)?);
    if let Some(finished) = app.export.prepared.clone() {
        jobs::deliver(app, finished);
    } else if preview::pixels(app, &request) <= limits::EXPORT_PIXELS {
        jobs::download(app, &request);
    } else {
        return Err("the picture is over the limit of 1,024 megapixels; choose a smaller scale".into());
    }
    if is_repeatable(app) {
        link::remember_download(app, last);
    }
    Ok(())
}

fn subject(app: &App) -> Subject {
    app.export.form.subject(in_view(app))
}

fn choices() -> El {
    let formats = super::format_list::format_list();
    let subjects = choice_of(
        "What to export",
        |app| app.export.form.subjects(in_view(app)),
        |app| Some(subject(app)),
        |app, subject| app.export.edit().subject = subject,
    );
    let numbers = Field::text("Tile numbers").live().attr("placeholder", "41,42,110-111");
    let numbers = numbers.bind(
        |app| app.export.form.numbers.clone(),
        |app, text| text.clone_into(&mut app.export.edit().numbers),
    );
    stack(vec![
        row(vec![formats.class("grow"), crate::ui::manual::link("exporting", "editing.md#exporting")])
            .style("align-items", "end"),
        el("p.quiet").text_of(|app| app.export.form.writer().about.to_owned()),
        super::into::project().shown(|app| app.export.form.format() == MOVE),
        subjects,
        el("div").showing(
            |app| subject(app) == Subject::ChosenMaps,
            |_, is_chosen| is_chosen.then(super::into::chosen_maps).into_iter().collect(),
        ),
        numbers.shown(|app| subject(app) == Subject::Numbers),
        el("div.stack").showing(|app| (app.export.form.format(), subject(app)), |app, _| options(app)),
    ])
}

fn options(app: &App) -> Vec<El> {
    let (form, view) = (&app.export.form, in_view(app));
    let mut options = fields(&form.fields(view));
    match form.only_map(view) {
        _ if !form.is_picture() => {}
        Some(map) => options.extend([heading("Layers"), layers(map)]),
        None => options.push(button("grid", "Compose a sheet…").click(compose)),
    }
    options
}

fn layers(map: &Map) -> El {
    let mut all = map.flat_layers();
    all.retain(|flat| !flat.in_game_only && !matches!(flat.layer.content, Content::Group(_)));
    let visible: Vec<_> = all.iter().filter(|flat| flat.shown).map(|flat| flat.layer.id).collect();
    let chosen = move |app: &App| app.export.form.layers.clone().unwrap_or_else(|| visible.clone());
    let layers = all.iter().rev().map(|flat| flat.layer).map(|layer| {
        let (id, ticked, chosen) = (layer.id, chosen.clone(), chosen.clone());
        check(
            &layer.name,
            move |app| ticked(app).contains(&id),
            move |app, on| {
                let others = chosen(app).into_iter().filter(|other| *other != id);
                app.export.edit().layers = Some(others.chain(on.then_some(id)).collect());
            },
        )
    });
    el("div.scroll").children(layers)
}
