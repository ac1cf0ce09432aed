//! The dialog that makes a terrain of the selected tiles, or one whose marks are still to be painted.

use crate::app::App;
use crate::canvas::still_picture;
use crate::ui::{Draft, El, button, dialog, el, heading, hint};
use retile_editor::tiles::{BlockLayout, Selection, kind_picture};
use retile_model::terrain::TerrainKind;
use retile_model::{Bitmap, Size};

const BY_HAND: [(TerrainKind, &str); 3] =
    [(TerrainKind::Corners, "Corners"), (TerrainKind::Edges, "Edges"), (TerrainKind::Mixed, "Both")];
/// The room for a card's picture.
const CARD: Size = Size::new(108, 64);
const PREVIEW: Size = Size::new(250, 130);

/// The name, and the chosen card: first those of the layouts, then those of [`BY_HAND`].
type Form = Draft<(String, usize)>;

/// The selected tiles of the tileset in view.
fn selected(app: &App) -> Selection {
    let tiles = app.current_tileset().into_iter().flat_map(|set| &set.tiles).map(|tile| tile.id);
    tiles.filter(|&tile| app.tileset.selection.contains(tile)).collect()
}

fn card(form: &Form, way: usize, name: &str, picture: Bitmap) -> El {
    let (read, written) = (form.clone(), form.clone());
    button("", "")
        .child(el("span.art").child(still_picture("", picture.size(), picture)))
        .child(el("span.clip").text(name))
        .pressed(move |_| read.edit(|it| it.1 == way))
        .click(move |_| written.edit(|it| it.1 = way))
}

/// What the chosen card would make of the selected tiles.
fn outcome(app: &App, way: usize) -> Vec<El> {
    let Some(layout) = BlockLayout::ALL.get(way) else {
        return vec![hint("Next, click the parts of each tile that show the terrain.")];
    };
    let (document, selection, columns) = (app.document(), selected(app), super::page::columns(app));
    if let Err(refusal) = layout.pieces(document, &selection, columns) {
        return vec![el("p.warning").text(&format!("{refusal} Drag over them on the sheet first."))];
    }
    let fit = (PREVIEW.width / layout.size.width).min(PREVIEW.height / layout.size.height);
    let tiles = layout.preview(document, &selection, columns).unwrap_or_default();
    let pictures = [("The layout", layout.picture(fit - 1)), ("The selected tiles in this layout", tiles)];
    let frame = |(label, picture)| el("div.frame").child(still_picture(label, PREVIEW, picture));
    vec![
        hint("Your tiles should match the layout, piece by piece."),
        el("div.pair").children(pictures.map(frame)),
    ]
}

fn fields(form: &Form) -> Vec<El> {
    let layouts = BlockLayout::ALL.iter().enumerate().map(|(way, layout)| {
        let side = (CARD.width / layout.size.width).min(CARD.height / layout.size.height) - 1;
        card(form, way, layout.name, layout.picture(side))
    });
    let by_hand = BY_HAND.iter().zip(BlockLayout::ALL.len()..);
    let by_hand = by_hand.map(|(&(kind, name), way)| card(form, way, name, kind_picture(kind, 32)));
    let cards = |label: &str| el("div.cards.terrain-layouts").attr("role", "group").label(label);
    let chosen = form.clone();
    vec![
        form.name(|it| &mut it.0),
        heading("From the selected tiles"),
        cards("Layouts").children(layouts),
        heading("Or mark the tiles by hand"),
        cards("Marks to paint").children(by_hand),
        el("div.stack.tight.terrain-outcome").showing(move |_| chosen.edit(|it| it.1), outcome),
    ]
}

pub fn open(app: &mut App) {
    let Some(set) = app.current_tileset().filter(|set| set.maker.is_none()) else { return };
    let (tileset, selection, columns) = (set.id, selected(app), super::page::columns(app));
    let name = format!("Terrain {}", set.terrains.iter().map(|set| set.terrains.len()).sum::<usize>() + 1);
    let way = BlockLayout::guess(app.document(), &selection, columns).unwrap_or(BlockLayout::ALL.len());
    let create = move |app: &mut App, (name, way): (String, usize)| {
        let made = match BlockLayout::ALL.get(way) {
            Some(&layout) => app.editor.mark_terrain_block(&selection, columns, layout, &name),
            None => app.editor.add_terrain(tileset, BY_HAND[way - BlockLayout::ALL.len()].0, &name),
        };
        made.map(|terrain| app.tileset.marking = Some(terrain))
    };
    dialog::ask(app, ("New terrain", "Create"), (name, way), |_, form| fields(form), create);
}
