//! The bars above and below a page of tiles, and the page's keys.

use super::current::{current_position, current_tile, reveal, select};
use super::page::sheets;
use super::page_pointer::click;
use super::{actions, animation, collision, collision_fields, images, pixels};
use crate::app::App;
use crate::app::topics::Topic;
use crate::browser;
use crate::canvas::stage;
use crate::ui::keys::Group;
use crate::ui::{El, Field, button, choice_of, divider, el, segments, spacer, tool, toolbar};
use retile_editor::Refusal;
use retile_editor::tiles::{FlagMode, Pick, Selection};
use retile_model::maker::Slot;
use wasm_bindgen::JsCast;
use web_sys::HtmlInputElement;

const GO_TO: &str = "go-to-tile";

pub const KEYS: Group = Group {
    title: "Tile pages",
    active: |app| {
        app.current_tileset().is_some() && app.tileset.editors() == [false; 2] && !app.dialogs.any()
    },
    commands: &[
        ("Left or PageUp", "Previous page", |app| turn(app, app.view.page.saturating_sub(1))),
        ("Right or PageDown", "Next page", |app| turn(app, app.view.page + 1)),
        ("Home", "First page", |app| turn(app, 0)),
        ("End", "Last page", |app| turn(app, usize::MAX)),
        ("G", "Go to tile", |_| drop(go_to_input().map(|input| input.focus()))),
        ("Up", "Select the previous tile", |app| step_tile(app, false, Some(Pick::Only))),
        ("Down", "Select the next tile", |app| step_tile(app, true, Some(Pick::Only))),
        ("Shift+Up", "Select up to the previous tile", |app| step_tile(app, false, Some(Pick::Range))),
        ("Shift+Down", "Select up to the next tile", |app| step_tile(app, true, Some(Pick::Range))),
        ("Ctrl+Up", "Move back without selecting", |app| step_tile(app, false, None)),
        ("Ctrl+Down", "Move on without selecting", |app| step_tile(app, true, None)),
        ("X", "Add or remove the tile moved to", |app| {
            app.tileset.cursor.into_iter().for_each(|position| click(app, position, Pick::Toggle))
        }),
        ("Ctrl+A", "Select all", |app| {
            select(app, app.current_tileset().map(Selection::all).unwrap_or_default())
        }),
        ("P", "Edit pixels", pixels::open),
        ("C", "Edit collision shapes", collision::open),
        ("O", "Collision from the pictures' outlines", collision_fields::trace_selected),
        ("Delete or Backspace", "Delete tiles", actions::delete_by_key),
        ("Escape", "Leave the eyedropper or the shapes", |app| {
            (app.tileset.picking_key, app.tileset.shapes, app.tileset.marking) = (false, None, None)
        }),
    ],
};

fn pages(app: &App) -> usize {
    super::page::current(app).map_or(1, |page| page.pages)
}

fn turn(app: &mut App, page: usize) {
    (app.tileset.shapes, app.tileset.hover) = (None, None);
    app.view.page = page.min(pages(app) - 1);
    super::page::move_camera(app, |page, camera, view| Some(page.showing_tiles(camera, view)));
}

fn go_to_input() -> Option<HtmlInputElement> {
    Some(browser::document().query_selector(&format!("[name={GO_TO}]")).ok()??.unchecked_into())
}

fn step_tile(app: &mut App, forwards: bool, pick: Option<Pick>) {
    let from = app.tileset.cursor.or(current_position(app));
    let Some((position, tile)) = super::page::current(app)
        .and_then(|page| page.step(from, forwards).map(|at| (at, page.set.tiles[at].id)))
    else {
        return;
    };
    pick.into_iter().for_each(|pick| click(app, position, pick));
    app.tileset.cursor = Some(position).filter(|_| pick != Some(Pick::Only));
    super::page::show_tile(app, tile);
}

/// Gives up what was typed, with any refusal of it, and goes back to the page.
fn leave_on_escape(input: El) -> El {
    let node: HtmlInputElement = input.node.clone().unchecked_into();
    input.listen(&node.clone(), "keydown", move |event| {
        if event.unchecked_ref::<web_sys::KeyboardEvent>().key() == "Escape" {
            node.set_value("");
            let _ = web_sys::Event::new("change").map(|change| node.dispatch_event(&change));
            let _ = node.blur();
        }
    })
}

fn go_to(app: &mut App, text: &str) -> Result<(), Refusal> {
    if let (Some(set), Some(input), false) = (app.current_tileset(), go_to_input(), text.is_empty()) {
        let number = Field::parse(text, (1, set.tiles.len() as i64))?;
        reveal(app, &[set.tiles[number as usize - 1].id]);
        // The focus goes back to the page, so that its keys work again.
        input.set_value("");
        let _ = input.blur();
    }
    Ok(())
}

fn layouts(app: &App) -> Vec<El> {
    let Some(set) = app.current_tileset() else { return Vec::new() };
    let sheet = |(slot, page): (Option<Slot>, usize)| {
        button("", slot.map_or("Other", Slot::name))
            .pressed(move |app| app.view.page == page)
            .click(move |app| turn(app, page))
    };
    if set.maker.is_some() {
        return vec![segments(
            "Sheets",
            sheets(set).into_iter().map(|(slot, _)| slot).zip(0..).take(24).map(sheet).collect(),
        )];
    }
    // A mode says whether the source image shows, whether the tiles leave their own layout, and whether pages fill the view.
    let has_own = set.columns.is_some();
    let mode = |label: &str, title: &str, (image, reflows, fit): (bool, bool, Option<bool>)| {
        let chosen = move |app: &App| match super::page::current(app).is_some_and(|page| page.cut.is_some()) {
            true => image,
            false => {
                !image
                    && reflows == (app.tileset.reflows || !has_own)
                    && fit.is_none_or(|fit| fit == app.settings.fit_pages)
            }
        };
        button("", label).attr("title", title).pressed(chosen).click(move |app| {
            (app.tileset.show_sheet, app.tileset.reflows) = (image, reflows && has_own);
            app.settings.fit_pages = fit.unwrap_or(app.settings.fit_pages);
            stage::fit(app);
            let selection = app.tileset.selection.clone();
            reveal(app, selection.tiles());
        })
    };
    let mut modes = Vec::from_iter(
        has_own.then(|| mode("Sheet", "The tiles in the tileset's own width", (false, false, None))),
    );
    modes.extend([
        mode("18×10", "Pages of 180 tiles", (false, true, Some(false))),
        mode("As many as fit", "Pages that fill the view", (false, true, Some(true))),
    ]);
    modes.extend(set.cut.map(|_| mode("Image", "The image with its grid", (true, false, None))));
    vec![segments("Page layout", modes)]
}

pub fn above() -> El {
    let has_tile = |app: &App| current_tile(app).is_some();
    let modes =
        |_: &App| [(None, "Off")].into_iter().chain(FlagMode::ALL.map(|it| (Some(it), it.name()))).collect();
    let flags =
        choice_of("Flags", modes, |app| Some(app.tileset.flags), |app, mode| app.tileset.flags = mode);
    let has_flags = |app: &App| {
        app.tileset.flags.is_some() || current_tile(app).is_some_and(|tile| tile.attributes.maker.is_some())
    };
    toolbar("Tiles").children([
        button("left", "All tiles")
            .shown(|app| app.tileset.shapes.is_some())
            .click(|app| app.tileset.shapes = None),
        el("div.contents").watching(&[Topic::Tiles], layouts),
        super::width::control(),
        flags.class("inline").shown(has_flags),
        tool("select", "Select several", "Ctrl")
            .pressed(|app| app.tileset.selects_several)
            .click(|app| app.tileset.selects_several ^= true),
        tool("numbers", "Show numbers", "Space")
            .pressed(|app| app.view.numbers)
            .click(|app| app.view.numbers ^= true),
        spacer(),
        button("pencil", "Edit pixels")
            .class("plain.roomy")
            .attr("title", "Edit pixels (P)")
            .enabled(has_tile)
            .click(pixels::open),
        tool("collision", "Edit collision shapes", "C").enabled(has_tile).click(collision::open),
        button("film", "Animate")
            .class("plain.roomy")
            .attr("title", "Edit this tile's animation, or animate the first selected tile with the others")
            .enabled(has_tile)
            .click(animation::open),
        tool("image", "Add images…", "").click(images::open),
        tool("more", "More tile actions", "").menu(actions::menu),
    ])
}

pub fn below() -> El {
    let (not_first, not_last) = (|app: &App| app.view.page > 0, |app: &App| app.view.page + 1 < pages(app));
    let go_to = Field::number("Go to tile", 1, 1 << 20)
        .input(leave_on_escape)
        .attr("name", GO_TO)
        .attr("title", "Go to tile (G)")
        .bind(|_| String::new(), go_to);
    toolbar("Pages and zoom").class("below").children([
        tool("first", "First page", "Home").class("wide").usable(not_first).click(|app| turn(app, 0)),
        tool("left", "Previous page", "Left")
            .usable(not_first)
            .click(|app| turn(app, app.view.page.saturating_sub(1))),
        el("span.readout")
            .attr("aria-live", "polite")
            .text_of(|app| format!("Page {} of {}", app.view.page.min(pages(app) - 1) + 1, pages(app))),
        tool("right", "Next page", "Right").usable(not_last).click(|app| turn(app, app.view.page + 1)),
        tool("last", "Last page", "End").class("wide").usable(not_last).click(|app| turn(app, usize::MAX)),
        divider(),
        go_to.class("inline"),
        spacer(),
        crate::canvas::playback::controls(),
        divider(),
        stage::zoom_controls(),
    ])
}
