//! Making, moving, finding and deleting tiles and tilesets.

use super::confirming::before_deleting;
use super::current::{current_position, reveal};
use super::{animation, images, pixels};
use crate::app::App;
use crate::app::view::Tab;
use crate::io::work;
use crate::ui::menu::{Item, item, line};
use crate::ui::{Draft, Field, dialog};
use retile_editor::tiles::{duplicate_tiles, interchangeable, unused_tiles};
use retile_editor::{Editor, Refusal};
use retile_formats::counted;
use retile_model::{Size, TileId, TilesetId, limits};

pub fn menu(app: &App) -> Vec<Item> {
    let any = !app.tileset.selection.tiles().is_empty();
    vec![
        item("pencil", "Edit pixels", pixels::open).keys("P").enabled(any),
        item("film", "New animation from the selection…", animation::create),
        item("plus", "New terrain…", super::new_terrain::open)
            .enabled(app.current_tileset().is_some_and(|set| set.maker.is_none())),
        line(),
        item("clock", "Table of animated tiles…", super::animation_table::open),
        item("keyboard", "Tiles by key…", super::animation_table::open_keys).enabled(
            app.current_tileset()
                .is_some_and(|set| set.tiles.iter().any(|tile| tile.attributes.key.is_some())),
        ),
        line(),
        item("plus", "Insert an empty tile", |app| _ = insert(app)),
        item("image", "Add images…", images::open),
        item("copy", "Duplicate", duplicate).enabled(any),
        item("move", "Move to…", ask_move).enabled(any),
        item("trash", "Delete", delete).keys("Delete").enabled(any),
        line(),
        item("zoom", "Find duplicate tiles", find_duplicates),
        item("zoom", "Find unused tiles", find_unused),
        item("map", "Make a map from this picture…", crate::map::from_picture::open_with_sheet)
            .enabled(app.current_tileset().is_some_and(|set| set.cut.is_some())),
    ]
}

fn selected(app: &App) -> Vec<TileId> {
    app.tileset.selection.tiles().to_vec()
}

/// Inserts an empty tile after the one in the inspector.
fn insert(app: &mut App) -> Option<()> {
    let set = app.current_tileset()?.id;
    let position = current_position(app).map_or(usize::MAX, |position| position + 1);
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

/// Asks first if selected tiles are out of view, since a key is easily pressed by mistake.
pub fn delete_by_key(app: &mut App) {
    let unseen = super::page::current(app).map_or(0, |page| {
        page.unseen(&app.tileset.selection, crate::canvas::stage::camera(app), app.stage.size())
    });
    let text = match (unseen, app.tileset.selection.tiles().len()) {
        (0, _) => return delete(app),
        (_, 1) => format!("{} is selected, but is not in view.", super::current::current_title(app)),
        (_, all) => format!("{all} tiles are selected, of which {unseen} are not in view."),
    };
    dialog::confirm(app, "Delete tiles that are out of view?", &text, "Delete", delete);
}

pub fn delete(app: &mut App) {
    let (tiles, set) = (selected(app), app.current_tileset());
    // The selection moves on to the tile that takes their place.
    let last = set.and_then(|set| set.tiles.iter().rposition(|tile| app.tileset.selection.contains(tile.id)));
    let next = set.zip(last).and_then(|(set, last)| set.tiles.get(last + 1)).map(|tile| tile.id);
    before_deleting(app, "Delete tiles that are in use?", tiles.clone(), move |app| {
        let tiles = tiles.clone();
        let delete = async move |editor: &mut Editor| editor.delete_tiles(&tiles).await;
        work::try_edit(app, "Deleting", delete, move |app, ()| app.view.tile = next)
    });
}

pub fn delete_tileset(app: &mut App, id: TilesetId) {
    let tiles = app.document().tilesets.find(id).into_iter().flat_map(|set| &set.tiles).map(|tile| tile.id);
    before_deleting(app, "Delete a tileset that is in use?", tiles.collect(), move |app| {
        work::try_edit(app, "Deleting", async move |editor| editor.delete_tileset(id).await, |_, ()| {})
    });
}

pub fn move_to(app: &mut App, set: TilesetId, position: usize) {
    let tiles = selected(app);
    if app.act(|editor| editor.move_tiles(&tiles, set, position)).is_some() {
        app.show(Tab::Tileset(set));
        reveal(app, &tiles);
    }
}

fn ask_move(app: &mut App) {
    let current = app
        .document()
        .tilesets
        .iter()
        .position(|set| app.view.current == Some(Tab::Tileset(set.id)))
        .unwrap_or(0);
    let fields = |_: &App, typed: &Draft<(usize, String)>| {
        vec![
            typed.choice(
                "Tileset",
                |app| app.document().tilesets.iter().map(|set| set.name.clone()).collect(),
                |it| &mut it.0,
            ),
            typed.text(
                Field::number("Before tile number", 1, 1 << 20).attr("placeholder", "At the end"),
                |it| &mut it.1,
            ),
        ]
    };
    dialog::ask(
        app,
        ("Move tiles", "Move"),
        (current, String::new()),
        fields,
        |app, (position, typed)| -> Result<(), Refusal> {
            let set = app.document().tilesets.get(position).ok_or("choose a tileset")?;
            let end = set.tiles.len() as i64 + 1;
            let number = if typed.is_empty() { end } else { Field::parse(&typed, (1, end))? };
            move_to(app, set.id, number as usize - 1);
            Ok(())
        },
    );
}

fn find_duplicates(app: &mut App) {
    let Some(set) = app.current_tileset().cloned() else { return };
    work::search(app, async move |document| duplicate_tiles(document, &set).await, offer_to_merge);
}

fn offer_to_merge(app: &mut App, lookalikes: Vec<Vec<TileId>>) {
    let groups = interchangeable(app.document(), &lookalikes);
    let copies: Vec<_> = groups.iter().flat_map(|group| &group[1..]).copied().collect();
    let apart = match lookalikes.iter().map(|group| group.len() - 1).sum::<usize>() - copies.len() {
        0 => String::new(),
        count => format!(
            "Kept apart: {} with the look of another, but with other attributes, shapes or terrains.",
            counted(count, "tile")
        ),
    };
    if copies.is_empty() {
        return app.say(if apart.is_empty() { "No two tiles look the same." } else { &apart });
    }
    let number =
        |id: &TileId| app.document().tilesets.locate(*id).map_or(0, |(_, position)| position + 1).to_string();
    let lines: String = groups
        .iter()
        .take(8)
        .map(|group| format!("\n• {}", group.iter().take(12).map(number).collect::<Vec<_>>().join(" = ")))
        .collect();
    let text = format!(
        "Selected {} of earlier tiles:{lines}\nMerging deletes the copies, and puts the first tile where they were used.\n{apart}",
        counted(copies.len(), "duplicate")
    );
    reveal(app, &copies);
    dialog::confirm(app, "Duplicate tiles", &text, "Merge", move |app| {
        let groups = groups.clone();
        work::try_edit(app, "Merging", async move |editor| editor.merge_tiles(&groups).await, |_, ()| {})
    });
}

fn find_unused(app: &mut App) {
    let Some(set) = app.current_tileset().cloned() else { return };
    work::search(app, async move |document| unused_tiles(document, &set).await, select_unused);
}

fn select_unused(app: &mut App, unused: Vec<TileId>) {
    if unused.is_empty() {
        return app.say("Every tile is used by a map, a structure or a terrain.");
    }
    reveal(app, &unused);
    app.say(&format!("Selected {} that no map, structure or terrain uses.", counted(unused.len(), "tile")));
}

pub fn new_tileset(app: &mut App) {
    let start = (format!("Tileset {}", app.document().tilesets.len() + 1), app.document().tile_size);
    let fields = |_: &App, typed: &Draft<(String, Size)>| {
        vec![
            typed.name(|it| &mut it.0),
            typed.size(["Tile width", "Tile height"], limits::TILE_SIDE, |it| &mut it.1),
        ]
    };
    dialog::ask(app, ("New tileset", "Create"), start, fields, |app, (name, size)| {
        app.editor.new_tileset(&name, size).map(|id| app.show(Tab::Tileset(id)))
    });
}
