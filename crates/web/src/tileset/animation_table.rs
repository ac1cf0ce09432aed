//! Tables of a project's animated tiles, and of a tileset's tiles by their keys.

use super::current::reveal;
use crate::app::App;
use crate::app::view::Tab;
use crate::canvas::tile_picture;
use crate::ui::{El, button, dialog, el, hint, listing, spacer};
use retile_model::{Art, OrderBy, Tile, TileId, Tileset};
use retile_render::Sprite;
use std::sync::Arc;

/// A tile, with the texts of its columns. The first is a button that shows it.
type Row = (TileId, [String; 3]);

fn table(
    app: &mut App,
    title: &'static str,
    columns: [&'static str; 3],
    rows: fn(&App) -> Vec<Row>,
    footer: fn() -> Vec<El>,
) {
    dialog::open(app, move |app| {
        let (all, header) = (rows(app), move || {
            el("tr").children(["Tile"].iter().chain(&columns).map(|name| el("th").text(name)))
        });
        let line = |(id, [name, rest @ ..]): &Row| {
            let id = *id;
            let look = tile_picture("", 32, move |app| {
                app.document().tilesets.tile(id).map(|tile| app.clock.animate(tile, Sprite::icon(tile)))
            });
            let show = button("", name).class("plain").click(move |app| {
                dialog::close(app);
                app.document()
                    .tilesets
                    .locate(id)
                    .map(|(set, _)| set.id)
                    .into_iter()
                    .for_each(|set| app.show(Tab::Tileset(set)));
                reveal(app, &[id]);
            });
            el("tr")
                .child(el("td").child(look))
                .child(el("td").child(show))
                .children(rest.iter().map(|text| el("td").text(text)))
        };
        let empty = all.is_empty().then(|| hint("There are none yet."));
        let rows = el("table").showing(
            |app| app.list_doublings,
            move |app, _| {
                [header()]
                    .into_iter()
                    .chain(all.iter().take(listing::shown(app)).map(line))
                    .chain(listing::more(app, "tr", all.len()))
                    .collect()
            },
        );
        dialog::panel(title, [rows].into_iter().chain(empty).collect(), footer()).style("width", "560px")
    });
}

pub fn open(app: &mut App) {
    let rows = |app: &App| {
        let tiles = app
            .document()
            .tilesets
            .iter()
            .flat_map(|set| set.tiles.iter().zip(1..).map(move |(tile, number)| (set, tile, number)));
        let row = |(set, tile, number): (&Arc<Tileset>, &Tile, usize)| {
            let Art::Animated(animation) = &tile.art else { return None };
            let name = if animation.name.is_empty() {
                format!("{} {number}", set.name)
            } else {
                animation.name.clone()
            };
            Some((
                tile.id,
                [name, animation.frames.len().to_string(), format!("{} ms", animation.duration())],
            ))
        };
        tiles.filter_map(row).collect()
    };
    table(app, "Animated tiles", ["Name", "Frames", "Total time"], rows, || {
        vec![crate::canvas::playback::controls(), spacer(), dialog::done()]
    });
}

pub fn open_keys(app: &mut App) {
    let rows = |app: &App| {
        let tiles = app.current_tileset().into_iter().flat_map(|set| set.tiles.iter().zip(1..));
        let row = |(tile, number): (&Tile, usize)| {
            Some((
                tile.id,
                [
                    tile.attributes.key.clone()?,
                    number.to_string(),
                    tile.attributes.behaviour.clone().unwrap_or_default(),
                ],
            ))
        };
        let mut rows: Vec<_> = tiles.filter_map(row).collect();
        rows.order_by(|(_, [key, ..])| (key.parse::<u64>().ok(), key.clone()));
        rows
    };
    table(app, "Tiles by key", ["Key", "Number", "Behaviour"], rows, || vec![dialog::done()]);
}
