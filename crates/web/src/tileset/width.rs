//! The tileset's width in the toolbar, and the offer of a better one.

use super::current::current_position;
use crate::app::App;
use crate::canvas::{stage, still_picture};
use crate::io::work;
use crate::ui::menu::{Item, item, line};
use crate::ui::{El, Field, button, dialog, el, hint, tool};
use retile_editor::tiles::{WidthGuess, guess_widths, has_free_width, run_at, runs_of, width_preview};
use retile_editor::{Editor, Refusal};
use retile_model::{Bitmap, Document, Run, Size, Tileset, TilesetId, limits};

/// A larger set's width is guessed only when the user asks.
const MOST_TILES_UNASKED: usize = 8192;

type Proposal = (WidthGuess, Bitmap);

fn position(app: &App) -> usize {
    current_position(app).unwrap_or(0)
}

/// The run of the tile in the inspector.
fn current_run(app: &App) -> Option<Run> {
    let runs = runs_of(app.current_tileset()?);
    Some(runs[run_at(&runs, position(app))])
}

/// Changes the widths, and shows the tiles in them.
fn change(
    app: &mut App,
    edit: &dyn Fn(&mut Editor, TilesetId, usize) -> Result<(), Refusal>,
) -> Result<(), Refusal> {
    let (Some(id), position) = (app.current_tileset().map(|set| set.id), position(app)) else {
        return Ok(());
    };
    edit(&mut app.editor, id, position)?;
    (app.tileset.show_sheet, app.tileset.reflows) = (false, false);
    stage::fit(app);
    Ok(())
}

pub fn control() -> El {
    let set_width = |app: &mut App, columns: i64| {
        // The digits of one number are one step.
        if !app.editor.in_gesture() {
            app.editor.begin_gesture("Change width");
        }
        change(app, &|editor, id, position| editor.set_width(id, position, columns as u32))
    };
    let finish = |input: El| {
        ["change", "blur"]
            .into_iter()
            .fold(input, |it, name| it.on(name, |app, _| app.editor.finish_gesture()))
    };
    let field = Field::number("Width", 1, limits::COLUMNS.into())
        .live()
        .input(finish)
        .attr("title", "Tiles in a row. With several runs, of the selected tile's run")
        .bind_number(|app| current_run(app).map_or(1, |run| run.columns.into()), set_width);
    let is_free = |app: &App| app.current_tileset().is_some_and(has_free_width);
    el("div.contents")
        .shown(is_free)
        .children([field.class("inline.width"), tool("columns", "Guess or split the width", "").menu(menu)])
}

fn menu(app: &App) -> Vec<Item> {
    let run = current_run(app).unwrap_or(Run::new(0, 1));
    vec![
        item("sparkle", "Guess the width…", ask_for_guess),
        line(),
        item("cut", "Start a new run at this tile", |app| {
            change(app, &|editor, id, at| editor.start_run(id, at))
        })
        .enabled(run.start as usize != position(app)),
        item("up", "Join this run to the one before", |app| {
            change(app, &|editor, id, at| editor.join_run(id, at))
        })
        .enabled(run.start > 0),
        item("grid", "Use this width for all tiles", move |app| {
            change(app, &|editor, id, _| editor.set_runs(id, &[Run::new(0, run.columns)]))
        })
        .enabled(app.current_tileset().is_some_and(|set| !set.runs.is_empty())),
    ]
}

async fn propose(document: &Document, set: &Tileset, only_clear: bool) -> Option<Proposal> {
    let guess = guess_widths(document, set).await.filter(|guess| guess.is_clear || !only_clear)?;
    let preview = width_preview(document, set, &guess.runs).await;
    Some((guess, preview))
}

fn take(app: &mut App, guess: &WidthGuess) -> Result<(), Refusal> {
    change(app, &|editor, id, _| editor.set_runs(id, &guess.runs))
}

fn ask_for_guess(app: &mut App) {
    let Some(set) = app.current_tileset().cloned() else { return };
    let now = runs_of(&set);
    work::search(
        app,
        async move |document| propose(document, &set, false).await,
        move |app, proposal| match proposal {
            None => app.say("These tiles do not join up at any width."),
            Some((guess, _)) if guess.runs == now => app.say("The tiles join up best as they are."),
            Some(proposal) => show(app, proposal),
        },
    );
}

fn show(app: &mut App, (guess, preview): Proposal) {
    dialog::open(app, move |_| {
        let doubt = if guess.is_clear { "" } else { " That is only a little better than now." };
        let body = vec![
            el("div.frame.preview").child(still_picture(
                "The tiles at the guessed width",
                Size::new(500, 360),
                preview.clone(),
            )),
            hint(&format!(
                "The tiles join up best like this: {}.{doubt} No tile changes its number.",
                guess.summary()
            )),
        ];
        let guess = guess.clone();
        dialog::form("Guessed width", body, "Use this width", |_| true, move |app| take(app, &guess))
            .style("width", "560px")
    });
}

/// A bar over a set that has no width yet, where its tiles clearly join up at one.
pub fn offer() -> El {
    let unasked = |app: &App| {
        let is_wanted = |set: &&Tileset| set.columns.is_none() && set.tiles.len() <= MOST_TILES_UNASKED;
        let set = app
            .current_tileset()
            .filter(is_wanted)
            .filter(|set| !app.tileset.declined_widths.contains(&set.id));
        set.map(|set| (set.id, set.tiles.len()))
    };
    el("div.contents").showing(unasked, |app, set| {
        let (document, Some((id, _))) = (app.document().clone(), set) else { return Vec::new() };
        let guessing = async move { propose(&document, document.tilesets.find(id)?, true).await };
        vec![el("div.contents").later(guessing, move |_, proposal| {
            Vec::from_iter(proposal.and_then(Option::as_ref).map(|it| bar(id, it)))
        })]
    })
}

fn bar(id: TilesetId, proposal: &Proposal) -> El {
    let (shown, taken) = (proposal.clone(), proposal.0.clone());
    let thumbnail = button("", "")
        .class("plain.thumbnail")
        .label("Preview the guessed width")
        .attr("title", "Preview")
        .child(still_picture("", Size::new(96, 56), proposal.1.clone()))
        .click(move |app| show(app, shown.clone()));
    el("div.width-offer").attr("role", "group").label("Guessed width").children([
        thumbnail,
        el("span.grow").text("These tiles join up: ").child(el("b").text(&proposal.0.summary())),
        button("", "Use this width").class("primary").click(move |app| take(app, &taken)),
        tool("close", "Keep the width", "").click(move |app| app.tileset.declined_widths.push(id)),
    ])
}
