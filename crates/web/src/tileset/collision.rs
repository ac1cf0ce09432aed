//! The editor of a tile's collision shapes. Its tools, keys and handles are those of a map's objects.

use super::collision_fields::{set_one_way, shapes_are_one_way, trace_current};
use super::current::{current_tile, current_title, reveal};
use crate::app::App;
use crate::canvas::stage::{self, Scene};
use crate::canvas::{ACCENT, Texture, shapes};
use crate::io::work;
use crate::map::space::{Space, from_picture};
use crate::map::{object_overlay, object_tools};
use crate::ui::keys::Group;
use crate::ui::{El, button, choice_of, divider, el, spacer, tool, toolbar};
use retile_editor::Editor;
use retile_editor::maps::{ObjectTool, Snap};
use retile_editor::tiles::ShapeEditor;
use retile_model::{Cell, Size, TileId};
use retile_render::{PlacedShape, Sprite};

/// A camera id that no map or tileset has.
const CAMERA: u32 = u32::MAX - 1;

pub const KEYS: Group = Group {
    title: "Collision shapes",
    active: |app| app.tileset.collision.is_some() && !app.dialogs.any(),
    commands: &[
        ("S", "Select shapes", |app| object_tools::choose(app, ObjectTool::Select)),
        ("O", "Shapes from the picture's outline", trace_current),
        ("W", "One-way platform", |app| set_one_way(app, shapes_are_one_way(app) != Some(true))),
        ("[", "Previous tile", |app| step(app, false)),
        ("]", "Next tile", |app| step(app, true)),
        ("Escape", "Cancel, deselect, or go back to the page", escape),
    ],
};

pub fn open(app: &mut App) {
    let Some(mut editor) = current_tile(app).map(ShapeEditor::new) else { return };
    editor.tools.choose(if editor.shapes().is_empty() { ObjectTool::Rectangle } else { ObjectTool::Select });
    app.view.cameras.retain(|(id, _)| *id != CAMERA);
    let state = &mut app.tileset;
    (state.collision, state.pixels, state.hover, state.pixel) = (Some(editor), None, None, None);
}

fn escape(app: &mut App) {
    let (tools, bench) = app.object_tools_mut();
    if tools.cancel(bench) {
    } else if tools.selection().is_empty() {
        app.tileset.collision = None;
    } else {
        tools.select([]);
    }
}

/// Keeps the editor on the tile in the inspector, and closes it if its own tile is gone.
pub fn settle(app: &mut App) {
    let tiles = &app.editor.document().tilesets;
    app.tileset.collision.take_if(|editor| app.shows_world || tiles.tile(editor.tile()).is_none());
    let tile = app.view.tile.and_then(|id| tiles.tile(id));
    // While a change is being handed to the project, the editor is ahead of it.
    if let (Some(editor), Some(tile), None) = (&mut app.tileset.collision, tile, &app.work) {
        editor.follow(tile);
    }
}

/// Hands what the tools have done to the project.
pub fn keep(app: &mut App) {
    if let Some(change) = app.tileset.collision.as_mut().and_then(ShapeEditor::take_change) {
        let keep = async move |editor: &mut Editor| editor.set_shapes(change).await;
        app.run(|app| work::try_edit(app, "Updating the maps", keep, |_, ()| {}));
    }
}

/// The tile after or before the current one: among the selected tiles if there are several, else in the tileset.
fn neighbour(app: &App, forwards: bool) -> Option<TileId> {
    let (set, position) = app.document().tilesets.locate(app.view.tile?)?;
    let selection = &app.tileset.selection;
    let counts = |&tile: &TileId| selection.tiles().len() < 2 || selection.contains(tile);
    match forwards {
        true => set.tiles[position + 1..].iter().map(|tile| tile.id).find(counts),
        false => set.tiles[..position].iter().map(|tile| tile.id).rfind(counts),
    }
}

fn step(app: &mut App, forwards: bool) {
    match neighbour(app, forwards) {
        Some(tile) if app.tileset.selection.contains(tile) => app.view.tile = Some(tile),
        Some(tile) => reveal(app, &[tile]),
        None => {}
    }
}

fn view() -> El {
    let scene = Scene {
        label: "Collision canvas",
        camera: CAMERA,
        content: |app| app.tileset.collision.as_ref().map(|editor| editor.view().size()).unwrap_or_default(),
        fit_limit: 32.0,
        pointer: object_tools::pointer,
        pans: |_, _| false,
        cursor: |app| if app.object_tools().tool() == ObjectTool::Select { "default" } else { "crosshair" },
    };
    let (texture, mut made) = (Texture::new(Size::square(1)), None);
    stage::stage(scene, move |app, surface, camera| {
        let Some((editor, tile)) = app.tileset.collision.as_ref().zip(current_tile(app)) else { return };
        if made.replace((app.revisions.tiles, tile.id)) != Some((app.revisions.tiles, tile.id)) {
            texture.show(&Sprite::icon(tile).draw(app.document()));
        }
        let space = Space { surface, camera: from_picture(camera, editor.view()), lattice: editor.lattice() };
        let (whole, pixel, cell) = (editor.size(), Size::square(1), space.lattice.tile());
        surface.checker(space.camera.area(whole.rect(), pixel));
        surface.draw(&texture, space.camera.area(texture.size().rect(), pixel));
        surface.grid(space.camera, whole.rect(), pixel, "#8882");
        let cells = Size::new(whole.width / cell.width, whole.height / cell.height);
        surface.grid(space.camera, cells.rect(), cell, "#8888");
        let placed = editor.shapes().iter().map(|shape| PlacedShape::of(Cell::of(tile.id), shape, &|at| at));
        shapes::draw(surface, &Vec::from_iter(placed), &|at| space.spot(at), shapes::SOLID, 56);
        let tools = &editor.tools;
        let hovered =
            tools.hovered().filter(|_| matches!(tools.tool(), ObjectTool::Select | ObjectTool::Points));
        object_overlay::highlight(space, &Vec::from_iter(hovered), "#fff");
        object_overlay::highlight(space, &Vec::from_iter(tools.selected()), ACCENT);
        object_overlay::handles(app, space);
    })
}

pub fn document() -> Vec<El> {
    let snap = choice_of(
        "Snap to",
        |_| vec![(Snap::Pixels, "Pixels"), (Snap::HalfCells, "Half grid"), (Snap::Cells, "Grid")],
        |app| Some(app.object_tools().snap),
        |app, snap| app.object_tools_mut().0.snap = snap,
    );
    let bar = toolbar("Collision shapes").children([
        button("left", "Done")
            .attr("title", "Back to the page (Esc)")
            .click(|app| app.tileset.collision = None),
        tool("up", "Previous tile", "[")
            .usable(|app| neighbour(app, false).is_some())
            .click(|app| step(app, false)),
        el("b.readout").text_of(current_title),
        tool("down", "Next tile", "]")
            .usable(|app| neighbour(app, true).is_some())
            .click(|app| step(app, true)),
        divider(),
        button("sparkle", "From the outline")
            .class("plain.roomy")
            .attr("title", "Replace the shapes by the picture's outline (O)")
            .click(trace_current),
        snap.class("inline"),
    ]);
    let tools = el("div.tools").attr("role", "toolbar").label("Shape tools");
    vec![
        bar.children(object_tools::actions()).child(spacer()).child(stage::zoom_controls()),
        el("div.bench")
            .child(tools.children(object_tools::buttons(ObjectTool::suits_collision)))
            .child(view()),
    ]
}
