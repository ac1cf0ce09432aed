//! Making, moving, finding and deleting tiles and tilesets.

use super::asking::unless_used;
use super::{animation, images, pixels, reveal};
use crate::app::App;
use crate::ui::menu::{Item, item, line};
use crate::ui::{Field, dialog};
use crate::view::Tab;
use retile_editor::Refusal;
use retile_editor::tiles::{duplicate_tiles, unused_tiles};
use retile_formats::counted;
use retile_model::{TileId, TilesetId, limits};

pub fn menu(app: &App) -> Vec<Item> {
    let any = !app.tileset.selection.tiles().is_empty();
    vec![
        item("pencil", "Edit pixels", pixels::open).keys("P").enabled(any),
        item("film", "New animation from the selection…", animation::create),
        line(),
        item("plus", "Insert an empty tile", |app| _ = insert(app)),
        item("image", "Add images…", images::open),
        item("copy", "Duplicate", duplicate).enabled(any),
        item("move", "Move to…", ask_move).enabled(any),
        item("trash", "Delete", delete).keys("Delete").enabled(any),
        line(),
        item("zoom", "Find duplicate tiles", find_duplicates),
        item("zoom", "Find unused tiles", find_unused),
    ]
}

fn selected(app: &App) -> Vec<TileId> {
    app.tileset.selection.tiles().to_vec()
}

/// After the tile in the inspector.
fn insert(app: &mut App) -> Option<()> {
    let set = app.current_tileset()?.id;
    let position = app
        .view
        .tile
        .and_then(|id| app.project().tilesets.locate(id))
        .map_or(usize::MAX, |(_, position)| position + 1);
    let tile = app.act(|editor| editor.insert_tile(set, position))?;
    reveal(app, &[tile]);
    Some(())
}

pub fn draw_new_tile(app: &mut App) {
    if insert(app).is_some() {
        pixels::open(app);
    }
}

fn duplicate(app: &mut App) {
    let tiles = selected(app);
    app.act(|editor| editor.duplicate_tiles(&tiles)).into_iter().for_each(|copies| reveal(app, &copies));
}

pub fn delete(app: &mut App) {
    let (tiles, set) = (selected(app), app.current_tileset());
    // The selection moves on to the tile that takes their place.
    let last = set.and_then(|set| set.tiles.iter().rposition(|tile| app.tileset.selection.contains(tile.id)));
    let next = set.zip(last).and_then(|(set, last)| set.tiles.get(last + 1)).map(|tile| tile.id);
    let question = ("Delete tiles that are in use?", "Delete");
    let asked = unless_used(
        app,
        question,
        move |editor| editor.delete_tiles(&tiles),
        move |app, ()| app.view.tile = next,
    );
    app.report(asked);
}

pub fn delete_tileset(app: &mut App, id: TilesetId) {
    let question = ("Delete a tileset that is in use?", "Delete");
    let asked = unless_used(app, question, move |editor| editor.delete_tileset(id), |_, ()| {});
    app.report(asked);
}

pub fn move_to(app: &mut App, set: TilesetId, position: usize) {
    let tiles = selected(app);
    if app.act(|editor| editor.move_tiles(&tiles, set, position)).is_some() {
        app.show(Tab::Tileset(set));
        reveal(app, &tiles);
    }
}

fn ask_move(app: &mut App) {
    app.dialogs.choice = app
        .project()
        .tilesets
        .iter()
        .position(|set| app.view.current == Some(Tab::Tileset(set.id)))
        .unwrap_or(0);
    app.dialogs.texts[0].clear();
    dialog::open(app, |_| {
        let set = dialog::choice_field("Tileset", |app| {
            app.project().tilesets.iter().map(|set| set.name.clone()).collect()
        });
        let before = dialog::text_field(
            Field::number("Before tile number", 1, 1 << 20).attr("placeholder", "At the end"),
            0,
        );
        dialog::form("Move tiles", vec![set, before], "Move", |app| -> Result<(), Refusal> {
            let set = app.project().tilesets.get(app.dialogs.choice).ok_or("choose a tileset")?;
            let (end, typed) = (set.tiles.len() as i64 + 1, &app.dialogs.texts[0]);
            let number = if typed.is_empty() { end } else { Field::parse(typed, (1, end))? };
            move_to(app, set.id, number as usize - 1);
            Ok(())
        })
    });
}

fn find_duplicates(app: &mut App) {
    let Some(set) = app.current_tileset() else { return };
    let groups = duplicate_tiles(app.project(), set);
    let copies: Vec<_> = groups.iter().flat_map(|group| &group[1..]).copied().collect();
    if copies.is_empty() {
        return app.say("No two tiles look the same.");
    }
    let number =
        |id: &TileId| app.project().tilesets.locate(*id).map_or(0, |(_, position)| position + 1).to_string();
    let lines: String = groups
        .iter()
        .take(8)
        .map(|group| format!("\n• {}", group.iter().take(12).map(number).collect::<Vec<_>>().join(" = ")))
        .collect();
    let text = format!(
        "Selected {} of earlier tiles:{lines}\nMerging deletes the copies, and puts the first tile where they were used.",
        counted(copies.len(), "duplicate")
    );
    reveal(app, &copies);
    dialog::confirm(app, "Duplicate tiles", &text, "Merge", move |app| app.editor.merge_tiles(&groups));
}

fn find_unused(app: &mut App) {
    let unused = app.current_tileset().map(|set| unused_tiles(app.project(), set)).unwrap_or_default();
    if unused.is_empty() {
        return app.say("Every tile is used by a map or a structure.");
    }
    reveal(app, &unused);
    app.say(&format!("Selected {} that no map or structure uses.", counted(unused.len(), "tile")));
}

pub fn new_tileset(app: &mut App) {
    app.dialogs.texts[0] = format!("Tileset {}", app.project().tilesets.len() + 1);
    app.dialogs.sizes[0] = app.project().tile_size;
    dialog::open(app, |_| {
        let size = dialog::size_field::<0>(["Tile width", "Tile height"], limits::TILE_SIDE);
        dialog::form("New tileset", vec![dialog::name_field(), size], "Create", |app| {
            app.editor
                .new_tileset(&app.dialogs.texts[0], app.dialogs.sizes[0])
                .map(|id| app.show(Tab::Tileset(id)))
        })
    });
}
