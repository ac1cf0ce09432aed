use super::form::{FORMATS, Form, Format, MAP_SCALES, Subject};
use super::{composer, preview};
use crate::app::App;
use crate::io::jobs;
use crate::ui::{El, Field, button, check, choice, dialog, el, heading, key, pair, stack};
use retile_editor::Refusal;
use retile_formats::Target;
use retile_model::Rgb;

pub fn open(app: &mut App) {
    open_with(app, Subject::Current);
}

pub(super) fn open_with(app: &mut App, subject: Subject) {
    let form = app.export.edit();
    (form.format, form.subject, form.layers) = (Format::Picture, subject, None);
    app.export.open = true;
    dialog::open(app, |_| {
        let body = el("div.split").child(choices()).child(preview::preview());
        let ready = |app: &App| {
            app.export.form.format.is_picture()
                || app.export.prepared.as_ref().is_some_and(|it| !it.report.path.is_empty())
        };
        dialog::guarded_form("Export", vec![body], "Download", ready, Box::new(download)).class("large")
    });
}

fn download(app: &mut App) -> Result<(), Refusal> {
    let export = app.export.form.request(app)?;
    if let Some(finished) = app.export.prepared.clone() {
        jobs::deliver(app, finished);
    } else if preview::fits(app, &export) {
        let name = app.export.form.name(app);
        jobs::download(app, &name, &export);
    } else {
        return Err("the picture is over the limit of 1,024 megapixels; choose a smaller scale".into());
    }
    Ok(())
}

fn format_position(app: &App) -> usize {
    FORMATS.iter().position(|(format, ..)| *format == app.export.form.format).unwrap_or(0)
}

fn subject(app: &App) -> Subject {
    app.export.form.subject(app)
}

fn choices() -> El {
    let formats = choice(
        "Format",
        |_| FORMATS.iter().map(|(_, name, _)| (*name).to_owned()).collect(),
        format_position,
        |app, position| {
            let form = app.export.edit();
            form.format = FORMATS[position].0;
            // These two describe a whole game, of which the user seldom wants only a part.
            if matches!(form.format, Format::Files(Target::Tiled | Target::Tat))
                && form.subject == Subject::Current
            {
                form.subject = Subject::Project;
            }
        },
    );
    let subjects = choice(
        "What to export",
        |app| app.export.form.subjects(app).iter().map(|(_, name)| (*name).to_owned()).collect(),
        |app| app.export.form.subjects(app).iter().position(|(other, _)| *other == subject(app)).unwrap_or(0),
        |app, position| app.export.edit().subject = app.export.form.subjects(app)[position].0,
    );
    let numbers = Field::text("Tile numbers").live().attr("placeholder", "41,42,110-111");
    let numbers = numbers.bind(
        |app| app.export.form.numbers.clone(),
        |app, text| text.clone_into(&mut app.export.edit().numbers),
    );
    stack(vec![
        formats,
        el("p.quiet").text_of(|app| FORMATS[format_position(app)].2.to_owned()),
        subjects,
        numbers.shown(|app| subject(app) == Subject::Numbers),
        el("div.stack").region(|app| key((format_position(app), subject(app))), options),
    ])
}

fn number(label: &str, (least, greatest): (i64, i64), value: fn(&mut Form) -> &mut u32) -> El {
    let get = move |app: &App| i64::from(*value(&mut app.export.form.clone()));
    Field::number(label, least, greatest)
        .live()
        .bind_number(get, move |app, number| *value(app.export.edit()) = number as u32)
}

fn flag(label: &str, value: fn(&mut Form) -> &mut bool) -> El {
    check(
        label,
        move |app| *value(&mut app.export.form.clone()),
        move |app, on| *value(app.export.edit()) = on,
    )
}

fn options(app: &App) -> Vec<El> {
    let form = &app.export.form;
    let scale = || number("Scale", (1, 64), |form| &mut form.sheet.scale);
    let extrude = || number("Edge extrusion", (0, 64), |form| &mut form.sheet.extrude);
    match form.format {
        Format::Minimap => {
            let sizes = |_: &App| vec!["2×2".to_owned(), "4×4".to_owned()];
            let chosen = |app: &App| usize::from(app.export.form.minimap == 4);
            vec![choice("Pixels a tile", sizes, chosen, |app, position| {
                app.export.edit().minimap = 2 << position
            })]
        }
        Format::Picture if form.is_map(app) => map_options(app),
        Format::Picture => vec![
            pair(columns().shown(|app| subject(app) != Subject::Composed), scale()),
            el("div.trio").children(vec![
                number("Margin", (0, 1024), |form| &mut form.sheet.margin),
                number("Spacing", (0, 1024), |form| &mut form.sheet.spacing),
                extrude(),
            ]),
            el("div.stack.tight").children(vec![
                background(),
                flag("Drop empty tiles", |form| &mut form.sheet.drop_empty),
                flag("Drop duplicate tiles", |form| &mut form.sheet.drop_duplicates),
                flag("One PNG for each tile", |form| &mut form.one_file_a_tile),
            ]),
            button("grid", "Compose a sheet…").click(composer::open),
        ],
        Format::Files(Target::Tiled | Target::Phaser) => vec![
            pair(extrude(), number("Largest texture (px)", (16, 65_536), |form| &mut form.largest_texture)),
            flag("Used tiles only", |form| &mut form.used_tiles_only),
        ],
        format if format.is_animation() => vec![scale()],
        Format::Files(_) => Vec::new(),
    }
}

fn columns() -> El {
    const RANGE: (i64, i64) = (1, 65_535);
    Field::number("Columns", RANGE.0, RANGE.1).live().attr("placeholder", "Automatic").bind(
        |app| app.export.form.sheet.columns.map(|columns| columns.to_string()).unwrap_or_default(),
        |app, text| {
            let columns = (!text.is_empty()).then(|| Field::parse(text, RANGE)).transpose();
            columns.map(|columns| app.export.edit().sheet.columns = columns.map(|columns| columns as u32))
        },
    )
}

fn background() -> El {
    let chosen = |app: &App| app.export.form.sheet.background;
    let on = check(
        "Background",
        move |app| chosen(app).is_some(),
        |app, on| app.export.edit().sheet.background = on.then_some(Rgb::WHITE),
    );
    let colour = Field::colour(
        "Background colour",
        move |app| chosen(app).unwrap_or(Rgb::WHITE),
        |app, colour| {
            app.export.edit().sheet.background = Some(colour);
        },
    );
    pair(on, colour.class("bare").shown(move |app| chosen(app).is_some()))
}

fn map_options(app: &App) -> Vec<El> {
    let Some(map) = app.current_map() else { return Vec::new() };
    let scales = |_: &App| {
        MAP_SCALES
            .map(|(times, over)| if over == 1 { format!("{times}×") } else { format!("1/{over}") })
            .to_vec()
    };
    let scale = choice(
        "Scale",
        scales,
        |app| app.export.form.map_scale,
        |app, position| app.export.edit().map_scale = position,
    );
    let time = Field::number("Time (ms)", 0, 86_400_000).live();
    let time = time.bind_number(
        |app| app.export.form.milliseconds as i64,
        |app, time| app.export.edit().milliseconds = time as u64,
    );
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
    vec![
        pair(scale, time),
        flag("Leave out the background colour", |form| &mut form.no_background),
        heading("Layers"),
        el("div.scroll").children(layers.collect()),
    ]
}
