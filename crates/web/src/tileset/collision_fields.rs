//! Collision shapes in the inspector: beside a page of tiles, and beside their editor.

use super::collision::{keep, open};
use crate::app::App;
use crate::io::work;
use crate::ui::{El, Field, Memo, button, check, el, grouped, hint, listing, row, section};
use retile_editor::maps::{ObjectField, Placed, object_title};
use retile_editor::tiles::one_way;
use retile_editor::{Editor, Refusal};
use retile_model::{Object, Size, TileId};

const ONE_WAY: &str = "One-way platform";
const ONE_WAY_MEANS: &str = "A one-way platform stops only what comes from above.";

fn selected_tiles(app: &App) -> Vec<TileId> {
    app.tileset.selection.tiles().to_vec()
}

fn trace(app: &mut App, tiles: Vec<TileId>) {
    let trace = async move |editor: &mut Editor| editor.trace_shapes(&tiles).await;
    app.run(|app| work::try_edit(app, "Tracing outlines", trace, |_, ()| {}));
}

pub fn trace_current(app: &mut App) {
    trace(app, Vec::from_iter(app.view.tile));
}

pub fn trace_selected(app: &mut App) {
    trace(app, selected_tiles(app));
}

fn copy_to_selected(app: &mut App) -> Result<(), Refusal> {
    let (from, tiles) = (app.view.tile.ok_or("select a tile first")?, selected_tiles(app));
    let copy = async move |editor: &mut Editor| editor.copy_shapes(from, &tiles).await;
    work::try_edit(app, "Updating the maps", copy, move |app, ()| app.say("The shapes are copied."))
}

/// The controls for the selected tiles, beside their page.
pub fn tile_fields() -> El {
    let memo = Memo::new();
    // The state is `None` where no tile has collision, and `Some(None)` where they differ.
    let state = move |app: &App| {
        *memo.get((app.revisions.tiles, app.tileset.selection_stamp), || {
            let tiles =
                app.tileset.selection.tiles().iter().filter_map(|&id| app.document().tilesets.tile(id));
            let shapes = Vec::from_iter(tiles.flat_map(|tile| tile.collision_shapes()));
            (!shapes.is_empty()).then(|| one_way(shapes.iter()))
        })
    };
    let has_any = state.clone();
    let set = |app: &mut App, on: bool| {
        let tiles = selected_tiles(app);
        let set = async move |editor: &mut Editor| editor.set_tiles_one_way(&tiles, on).await;
        work::try_edit(app, "Updating the maps", set, |_, ()| {})
    };
    el("div.stack.tight").children([
        row(vec![
            button("polygon", "Draw shapes")
                .attr("title", "Draw the tile's collision shapes (C)")
                .click(open),
            button("sparkle", "From the outline")
                .attr("title", "Give each selected tile collision shapes from its picture's outline (O)")
                .click(trace_selected),
        ])
        .class("wrap"),
        check(ONE_WAY, move |app| state(app).flatten(), set)
            .attr("title", ONE_WAY_MEANS)
            .shown(move |app| has_any(app).is_some()),
    ])
}

/// The selected shapes or, with none selected, all of the tile's.
fn chosen(app: &App) -> impl Iterator<Item = &Object> {
    let tools = app.object_tools();
    let all = tools.index().all().iter().map(Placed::object);
    all.filter(|shape| tools.selection().is_empty() || tools.selection().contains(&shape.id))
}

fn change(
    app: &mut App,
    step: &str,
    change: &mut dyn FnMut(&mut Object) -> Result<(), Refusal>,
) -> Result<(), Refusal> {
    let ids = chosen(app).map(|shape| shape.id).collect();
    let editor =
        app.tileset.collision.as_mut().filter(|it| !it.shapes().is_empty()).ok_or("draw a shape first")?;
    let map = editor.map_id();
    editor.bench.change_objects(step, map, &ids, change).map(|()| keep(app))
}

pub fn shapes_are_one_way(app: &App) -> Option<bool> {
    one_way(chosen(app))
}

pub fn set_one_way(app: &mut App, on: bool) {
    let mut set = |shape: &mut Object| {
        shape.set_one_way(on);
        Ok(())
    };
    app.run(|app| change(app, "Set “One-way platform”", &mut set));
}

fn field(which: ObjectField) -> El {
    let cell = Size::square(1);
    let value = move |app: &App| which.get(app.object_tools().selected().next()?.object(), cell);
    let set =
        move |app: &mut App, text: &str| change(app, "Change shape", &mut |it| which.set(it, cell, text));
    Field::text(which.label())
        .bind(move |app| value(app).unwrap_or_default(), set)
        .shown(move |app| value(app).is_some())
}

pub fn inspector() -> Vec<El> {
    use ObjectField::*;
    let count = |app: &App| app.object_tools().index().all().len();
    let rows = |app: &App| {
        let all = app.object_tools().index().all().iter().map(Placed::object).take(listing::shown(app));
        all.map(|it| (it.id, object_title(it), it.is_one_way())).collect()
    };
    let list = el("ul.layers").label("Shapes of the tile").list(rows, |_, (id, title, is_one_way)| {
        let name = button("polygon", &title).class("plain.name");
        let name = name.children(is_one_way.then(|| el("small").text("one-way")));
        let name = name.current(move |app| app.object_tools().selection().contains(&id));
        el("li.item").child(name.click(move |app| app.object_tools_mut().0.select([id])))
    });
    let is_one = |app: &App| app.object_tools().selection().len() == 1;
    let tiles = |app: &App| format!("{} tiles are selected.", grouped(app.tileset.selection.tiles().len()));
    vec![
        section(
            "Shapes",
            vec![
                hint("This tile has no collision. Draw a shape on it, or take its picture's outline.")
                    .shown(move |app| count(app) == 0),
                list,
                listing::rest(count),
                el("div.stack.tight")
                    .shown(move |app| count(app) > 0)
                    .children([check(ONE_WAY, shapes_are_one_way, set_one_way), hint(ONE_WAY_MEANS)]),
            ],
        ),
        section(
            "Selected shape",
            vec![
                el("div.fields").children([X, Y, Width, Height, Rotation].map(field)),
                el("div.pair").children([Name, Class].map(field)),
            ],
        )
        .shown(is_one),
        section(
            "Selected tiles",
            vec![
                el("p.quiet").text_of(tiles),
                button("copy", "Copy these shapes to all").click(copy_to_selected),
                button("sparkle", "Outline each of them").click(trace_selected),
            ],
        )
        .shown(|app| app.tileset.selection.tiles().len() > 1),
    ]
}
