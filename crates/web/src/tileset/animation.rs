//! The animation editor: its frames, their waits and the preview.

use super::{current_tile, frame_sources, reveal};
use crate::app::App;
use crate::canvas::tile_picture;
use crate::ui::{El, Field, check, dialog, el, key, listing, row, runtime, scrolling, stack, tool};
use retile_editor::tiles::FRAME_WAITS;
use retile_editor::{Editor, Refusal};
use retile_formats::counted;
use retile_model::{Art, Attributes, Frame, TileId, Wait};
use retile_render::{Sprite, Time};

#[derive(Default)]
pub struct Form {
    pub source: frame_sources::Source,
    ranged: bool,
    /// The preview's frames a second.
    rate: i64,
    /// For an animation just made of one tile: that tile, and the length of the history.
    made_from: Option<(TileId, usize)>,
}

pub fn frames(app: &App) -> &[Frame] {
    current_tile(app).map_or(&[], |tile| tile.frames())
}

pub fn edit<T>(app: &mut App, action: impl FnOnce(&mut Editor, TileId) -> Result<T, Refusal>) -> Option<T> {
    let tile = app.view.tile?;
    app.act(|editor| action(editor, tile))
}

/// Appends an animated tile made of the selected ones.
pub fn create(app: &mut App) {
    let (Some(set), tiles) =
        (app.current_tileset().map(|set| set.id), app.tileset.selection.tiles().to_vec())
    else {
        return;
    };
    let count = app
        .project()
        .tilesets
        .iter()
        .flat_map(|set| &set.tiles)
        .filter(|tile| !tile.frames().is_empty())
        .count();
    if let Some(tile) =
        app.act(|editor| editor.new_animation(set, &format!("Animation {}", count + 1), &tiles))
    {
        reveal(app, &[tile]);
        show(app);
        if let [only] = tiles[..] {
            app.tileset.animation.made_from = Some((only, app.editor.steps()));
        }
    }
}

/// Takes back a new animation whose editor was closed with nothing added.
pub fn settle(app: &mut App) {
    if let Some((tile, steps)) = app.tileset.animation.made_from.take_if(|_| !app.dialogs.any()) {
        runtime::after(0, move |app| {
            if app.editor.steps() == steps && app.editor.undo() {
                reveal(app, &[tile]);
            }
        });
    }
}

pub fn open(app: &mut App) {
    if current_tile(app).is_some_and(|tile| matches!(tile.art, Art::Animated(_))) {
        show(app)
    } else {
        create(app)
    }
}

fn show(app: &mut App) {
    let ranged = current_tile(app).is_some_and(|tile| tile.has_random_waits());
    let source = frame_sources::Source::new(frames(app).last().map(|frame| frame.picture.image));
    app.tileset.animation = Form { source, ranged, rate: 30, made_from: None };
    app.tileset.picker_set = app.current_tileset().map(|set| set.id);
    dialog::open(app, |_| {
        let body = el("div.split.reverse").child(timeline()).child(frame_sources::sources());
        dialog::panel("Animation", vec![body], vec![dialog::problem(), dialog::done()]).class("large")
    });
}

fn timeline() -> El {
    let animation = |app: &App| match current_tile(app).map(|tile| &tile.art) {
        Some(Art::Animated(animation)) => animation.clone(),
        _ => Default::default(),
    };
    let name = Field::text("Animation name").bind(
        move |app| animation(app).name.clone(),
        |app, name| app.view.tile.map_or(Ok(()), |tile| app.editor.rename_animation(tile, name)),
    );
    let total = el("b").text_of(move |app| {
        format!("{}, {} ms in all", counted(frames(app).len(), "frame"), animation(app).duration())
    });
    let rate = Field::slider("Preview frame rate", 1, 60)
        .bind_number(|app| app.tileset.animation.rate, |app, rate| app.tileset.animation.rate = rate);
    let rate = row(vec![
        rate.class("grow"),
        el("span.quiet")
            .text_of(|app| format!("{} a second", app.tileset.animation.rate))
            .style("line-height", "var(--control)"),
    ])
    .style("align-items", "end");
    let ranged = check(
        "Random waits",
        |app| app.tileset.animation.ranged,
        |app, on| app.tileset.animation.ranged = on,
    );
    let list = scrolling("ol.stack.tight.scroll.frames", "Frames").region(
        |app| key((frames(app).len(), app.tileset.animation.ranged, app.list_doublings)),
        |app| {
            let rows = (0..frames(app).len().min(listing::shown(app))).map(|frame| frame_row(app, frame));
            rows.chain(listing::more(app, "li", frames(app).len())).collect()
        },
    );
    let preview = el("div.frame").style("width", "136px").style("height", "136px").child(tile_picture(
        "Animation preview",
        128,
        previewed,
    ));
    stack(vec![
        row(vec![preview, stack(vec![name, rate, total]).class("grow")]).style("gap", "14px"),
        ranged,
        list,
    ])
}

/// The frame that a game running at the preview's rate would show, even for a tile that does not play by itself.
fn previewed(app: &App) -> Option<Sprite> {
    let mut tile = current_tile(app)?.clone();
    tile.attributes = Attributes::none();
    let interval = 1000.0 / app.tileset.animation.rate as f64;
    let milliseconds = ((runtime::now() / interval).floor() * interval) as u64;
    runtime::request_frame();
    Some(Sprite { frame: Time { milliseconds, random: true }.frame(&tile), ..Sprite::icon(&tile) })
}

fn frame_row(app: &App, frame: usize) -> El {
    let (count, number) = (frames(app).len(), frame + 1);
    let wait = move |app: &App| frames(app).get(frame).map_or(Wait::fixed(0), |frame| frame.wait);
    let field = |label: &str, get: fn(Wait) -> i32, with: fn(Wait, i32) -> Wait| {
        let field = Field::number(label, (*FRAME_WAITS.start()).into(), (*FRAME_WAITS.end()).into());
        let set = move |app: &mut App, value: i64| {
            app.view
                .tile
                .map_or(Ok(()), |tile| app.editor.set_wait(tile, &[frame], with(wait(app), value as i32)))
        };
        field.bind_number(move |app| get(wait(app)).into(), set).class("grow")
    };
    let waits = match app.tileset.animation.ranged {
        true => vec![
            field(
                "Least wait (ms)",
                |wait| wait.least,
                |wait, least| Wait { least, greatest: wait.greatest.max(least) },
            ),
            field("Greatest wait (ms)", |wait| wait.greatest, |wait, greatest| Wait { greatest, ..wait }),
        ],
        false => vec![field("Duration (ms)", |wait| wait.mean() as i32, |_, duration| Wait::fixed(duration))],
    };
    let sprite = move |app: &App| Some(Sprite { frame: frame as u32, ..Sprite::icon(current_tile(app)?) });
    let action = |symbol: &str,
                  label: String,
                  possible: bool,
                  action: fn(&mut Editor, TileId, usize) -> Result<(), Refusal>| {
        tool(symbol, &label, "")
            .enabled(move |_| possible)
            .click(move |app| _ = edit(app, |editor, tile| action(editor, tile, frame)))
    };
    let all = tool("clock", &format!("Give every frame the time of frame {number}"), "").click(move |app| {
        let wait = wait(app);
        edit(app, |editor, tile| editor.set_wait(tile, &(0..count).collect::<Vec<_>>(), wait));
    });
    let picture =
        el("div.frame").style("width", "48px").style("height", "48px").child(tile_picture("", 48, sprite));
    el("li.row")
        .child(el("span.quiet").style("width", "20px").text(&number.to_string()))
        .child(picture)
        .children(waits)
        .children(vec![
            all,
            action("up", format!("Move frame {number} earlier"), frame > 0, |editor, tile, frame| {
                editor.move_frame(tile, frame, frame - 1)
            }),
            action("down", format!("Move frame {number} later"), number < count, |editor, tile, frame| {
                editor.move_frame(tile, frame, frame + 1)
            }),
            action("copy", format!("Copy frame {number}"), true, Editor::copy_frame),
            action("trash", format!("Delete frame {number}"), true, Editor::delete_frame),
        ])
}
