//! Structures: saving them, their palettes in the project tree, and their cards in the inspector.

use super::take_stamp;
use crate::app::App;
use crate::canvas::picture;
use crate::shell::tree::{entry, group, hide_item};
use crate::ui::menu::{item, line};
use crate::ui::{El, Field, button, dialog, el, heading, key, listing};
use retile_model::{Bitmap, Grid, Layer, LayerId, Map, MapId, Project, Size, Stamp, StructurePalette};
use retile_render::{MapOptions, MapPicture, Raster, Time};
use std::num::NonZeroU32;

pub fn ask_save(app: &mut App) {
    let Some(stamp) = app.map.tools.selected_stamp(app.project()).map_err(|refusal| app.say(&refusal.0)).ok()
    else {
        return;
    };
    let palettes = &app.project().structures;
    let count: usize = palettes.iter().map(|palette| palette.structures.len()).sum();
    app.dialogs.texts = [
        format!("Structure {}", count + 1),
        palettes.last().map_or("Structures".to_owned(), |last| last.name.clone()),
        String::new(),
    ];
    dialog::open(app, move |app| {
        let known = app
            .project()
            .structures
            .iter()
            .map(|palette| el("option").attr("value", &palette.name))
            .collect();
        let palette =
            dialog::text_field(Field::text("Palette, new or existing").attr("list", "structure-palettes"), 1);
        let stamp = stamp.clone();
        dialog::form(
            "Save as structure",
            vec![
                dialog::name_field(),
                palette.child(el("datalist").attr("id", "structure-palettes").children(known)),
            ],
            "Save",
            move |app| app.editor.add_structure(&app.dialogs.texts[1], &app.dialogs.texts[0], stamp.clone()),
        )
    });
}

fn take(app: &mut App, palette: usize, structure: usize) {
    let found = app.project().structures.get(palette).and_then(|palette| palette.structures.get(structure));
    found.map(|structure| structure.stamp.clone()).into_iter().for_each(|stamp| take_stamp(app, stamp));
    if app.current_map().is_none() {
        app.say("Open a map to place the structure.");
    }
}

pub fn tree_group() -> El {
    let group = group(
        "Structures",
        None,
        |app| key((app.revisions.extras, app.list_doublings)),
        |app| {
            app.project()
                .structures
                .iter()
                .enumerate()
                .flat_map(|(at, palette)| palette_rows(app, at, palette))
                .collect()
        },
    );
    group.shown(|app| !app.project().structures.is_empty())
}

fn palette_rows(app: &App, at: usize, palette: &StructurePalette) -> Vec<El> {
    let (hidden, name) = (palette.hidden, palette.name.clone());
    let hide = move |app: &mut App, hidden: bool| {
        app.attempt(|editor| editor.set_structure_palette_hidden(at, hidden))
    };
    let rename = move |app: &mut App| {
        dialog::ask_name(app, "Rename palette", &name, move |app, name| {
            app.editor.rename_structure_palette(at, name)
        })
    };
    let open =
        button(if hidden { "hidden" } else { "folder" }, &palette.name).click(move |app| hide(app, false));
    let mut rows = vec![entry(open, &palette.name, move |_| {
        vec![
            item("pencil", "Rename…", rename.clone()),
            hide_item(hidden, hide),
            line(),
            item("trash", "Delete", move |app| app.attempt(|editor| editor.delete_structure_palette(at))),
        ]
    })];
    for (position, structure) in
        palette.structures.iter().enumerate().take(if hidden { 0 } else { listing::shown(app) })
    {
        let name = structure.name.clone();
        let rename = move |app: &mut App| {
            dialog::ask_name(app, "Rename structure", &name, move |app, name| {
                app.editor.rename_structure(at, position, name)
            })
        };
        let open = button("structure", &structure.name)
            .child(el("small").text(&structure.stamp.size.to_string()))
            .click(move |app| take(app, at, position));
        let delete = move |app: &mut App| app.attempt(|editor| editor.delete_structure(at, position));
        rows.push(
            entry(open, &structure.name, move |_| {
                vec![item("pencil", "Rename…", rename.clone()), line(), item("trash", "Delete", delete)]
            })
            .class("nested"),
        );
    }
    rows.extend(listing::more(app, "li", if hidden { 0 } else { palette.structures.len() }));
    rows
}

/// A stamp drawn as a map of its own, at no more than about 128 px.
fn thumbnail(project: &Project, stamp: &Stamp) -> Bitmap {
    let tile = stamp
        .cells
        .iter()
        .find_map(|cell| project.tilesets.tile(cell.tile?))
        .map_or(project.tile_size, |tile| tile.size())
        .max(Size::square(1));
    let mut map = Map::new(MapId(NonZeroU32::MIN), "", stamp.size, tile);
    map.layers.push(Layer {
        cells: Grid::from_fn(stamp.size, |at| stamp.get(at)),
        ..Layer::new(LayerId(NonZeroU32::MIN), "", stamp.size)
    });
    let shrink = map.pixel_size().width.max(map.pixel_size().height).div_ceil(128).max(1);
    let options = MapOptions {
        cell: Some(Size::new(tile.width / shrink, tile.height / shrink)),
        ..MapOptions::default()
    };
    MapPicture::new(project, &map, &options, Time::default()).bitmap()
}

pub fn cards() -> El {
    el("div.contents").region(
        |app| key((app.revisions.extras, app.list_doublings)),
        |app| {
            let palettes = app
                .project()
                .structures
                .iter()
                .enumerate()
                .filter(|(_, palette)| !palette.hidden && !palette.structures.is_empty());
            let cards = |(at, palette): (usize, &StructurePalette)| {
                let cards = palette.structures.iter().enumerate().take(listing::shown(app)).map(
                    |(position, structure)| {
                        let (stamp, in_hand) = (structure.stamp.clone(), structure.stamp.clone());
                        let look = picture(
                            "",
                            Size::new(68, 48),
                            |app| key(app.revisions.tiles),
                            move |app| thumbnail(app.project(), &stamp),
                        );
                        let card = button("", "")
                            .label(&format!("Place {}", structure.name))
                            .pressed(move |app| !app.map.looking && app.map.tools.brush == in_hand);
                        card.child(el("div.frame").style("height", "48px").child(look))
                            .child(el("span.clip").text(&structure.name))
                            .click(move |app| take(app, at, position))
                    },
                );
                el("div.stack.tight")
                    .child(heading(&palette.name))
                    .child(el("div.cards").children(cards.collect()))
                    .children(listing::more(app, "div", palette.structures.len()).into_iter().collect())
            };
            let shown: Vec<El> = palettes.map(cards).collect();
            let folder = el("details").child(el("summary").text("Structures"));
            (!shown.is_empty()).then(|| folder.child(el("div.stack").children(shown))).into_iter().collect()
        },
    )
}
