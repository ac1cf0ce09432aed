//! The inspector beside a map.

use super::overlays::FONTS;
use super::{codes, layers, object_inspector, play, properties, structures};
use crate::app::App;
use crate::app::settings::{Overlay, Preferences};
use crate::app::topics::{Topic, stamp};
use crate::tileset::picker::{Picker, picker};
use crate::ui::{El, Field, choice, el, facts, folded, hint, pair, section, stack};
use retile_editor::maps::{ObjectTool, Tool, describe_cell, stamp_of_tiles};
use retile_editor::tiles::Selection;
use retile_model::{MapId, Stamp, TileId};
use web_sys::HtmlElement;

pub fn inspector(id: MapId) -> Vec<El> {
    let editing = |app: &App| app.map.play.is_none();
    vec![
        super::types::section(),
        crate::story::object_section(id),
        section("Object", object_inspector::fields(id)).shown(crate::story::is_looked_at),
        cell_section(true),
        section("Play", play::panel()).shown(|app| app.map.play.is_some()),
        super::state::panel(id),
        section("Layers", layers::layers(id)).shown(editing),
        section("Palette", palette()).shown(editing),
        cell_section(false),
        folded("All objects", object_inspector::list())
            .shown(|app| !app.map.objects.index().all().is_empty()),
        folded("Map", properties::fields(id)),
        folded("Overlays", overlay_settings()),
    ]
}

fn palette() -> Vec<El> {
    let marked = |app: &App, id: TileId| {
        if app.map.object_tool().is_some() {
            return app.map.objects.tile.tile == Some(id);
        }
        !app.map.looking
            && app.map.tools.terrain.is_none()
            && app.map.tools.brush.cells.iter().take(256).any(|cell| cell.tile == Some(id))
    };
    let picked = |app: &mut App, tiles: Selection, columns: u32| {
        let tiles: Vec<_> = tiles.tiles().iter().copied().map(Some).collect();
        take_stamp(app, stamp_of_tiles(app.document(), &tiles, columns));
    };
    let none = hint("Drop a tileset, or make one, to have tiles to paint with.")
        .shown(|app| app.document().tilesets.is_empty());
    let tiles = picker(Picker { marked, picked }).shown(|app| !app.document().tilesets.is_empty());
    vec![none, super::terrains::cards(), tiles, structures::cards()]
}

/// The section is built at the top while the cell leads, and else under the palette.
fn cell_section(leads: bool) -> El {
    let is_here = move |app: &App| app.map.cell_leads == leads && !play::shows_story(app);
    let build = move || match leads {
        // It keeps the greatest height that it has had, so that the palette does not jump as the pointer goes there.
        true => {
            let keep_height = |node: &HtmlElement, _: &str| {
                drop(node.style().set_property("min-height", &format!("{}px", node.offset_height())))
            };
            let shown = |app: &App| stamp(app, &[Topic::InspectedCell]).to_string();
            section("Cell", vec![el("div").follow(shown, keep_height).child(cell())])
        }
        false => section("Cell", vec![cell()]).flag("data-in-view", |app| {
            app.map.tool_in_hand() == Some(Tool::Code) && app.map.inspected().is_some()
        }),
    };
    el("div.contents").showing(is_here, move |_, is_here| Vec::from_iter(is_here.then(build)))
}

fn cell() -> El {
    let at = |app: &App| app.map.inspected();
    el("div.stack.tight").watching(&[Topic::InspectedCell], move |app| {
        let rows = app
            .current_map()
            .zip(at(app))
            .map(|(map, at)| {
                let near = app.map.objects.index().within(super::space::lattice(app, map).cell_box(at));
                describe_cell(app.document(), map, near.map(|placed| placed.object()), at)
            })
            .unwrap_or_default();
        if rows.is_empty() {
            return vec![hint("Point at a cell, or click it to keep it here.")];
        }
        codes::of_inspected_cell(app).into_iter().chain([facts(rows)]).collect()
    })
}

fn overlay_settings() -> Vec<El> {
    let style = |name: &str, overlay: fn(&mut Preferences) -> &mut Overlay| {
        let now = move |app: &App| overlay(&mut Preferences::clone(&app.settings)).clone();
        let opacity = Field::slider(&format!("{name} opacity"), 0, 100);
        pair(
            Field::colour(
                &format!("{name} colour"),
                move |app| now(app).colour,
                move |app, colour| overlay(&mut app.settings).colour = colour,
            ),
            opacity.bind_number(
                move |app| now(app).opacity.into(),
                move |app, opacity| overlay(&mut app.settings).opacity = opacity as u8,
            ),
        )
    };
    let fonts = choice(
        "Code font",
        |_| FONTS.map(|(name, _)| name.to_owned()).into(),
        |app| app.settings.code_font,
        |app, font| app.settings.code_font = font,
    );
    let size = Field::number("Code text size", 6, 48)
        .live()
        .bind_number(|app| app.settings.code_size.into(), |app, size| app.settings.code_size = size as u8);
    vec![
        style("Grid", |it| &mut it.grid),
        style("Collision", |it| &mut it.collision),
        stack(vec![style("Code", |it| &mut it.codes), pair(fonts, size)]).shown(codes::are_used),
    ]
}

/// Puts a stamp from a palette in hand.
fn take_stamp(app: &mut App, stamp: Stamp) {
    if app.map.object_tool().is_some() {
        app.map.objects.tile =
            stamp.cells.iter().copied().find(|cell| cell.tile.is_some()).unwrap_or_default();
        return app.map.objects.choose(ObjectTool::Tile);
    } else if std::mem::take(&mut app.map.picking_overlay) {
        app.map.tools.overlay = stamp;
    } else {
        app.map.tools.paint_with(stamp);
    }
    app.map.take_tile_tool();
    super::selection::warn_of_foreign_tiles(app);
}
