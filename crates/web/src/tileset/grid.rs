//! How a plain sheet is cut into tiles.

use super::confirming::change_sheet;
use super::maker;
use crate::app::App;
use crate::canvas::stage;
use crate::ui::{El, Field, button, el, pair};
use retile_editor::Refusal;
use retile_formats::maker::SheetChange;
use retile_model::{Cut, ImageId, Pixels, Size, TilesetId, limits, pace};
use retile_render::recovery::grid_guesses;

pub fn fields(id: TilesetId) -> Vec<El> {
    let values = |app: &App| {
        let set = app.current_tileset().and_then(|set| Some((set.tile_size, set.cut?)));
        set.map_or([0; 4], |(tile, Cut { margin, spacing, .. })| [tile.width, tile.height, margin, spacing])
    };
    let show_sheet = |app: &mut App| {
        if !std::mem::replace(&mut app.tileset.show_sheet, true) {
            stage::fit(app);
        }
    };
    let field = |label: &str, which: usize| {
        let field = Field::number(label, i64::from(which < 2), limits::TILE_SIDE.into())
            .input(|input| input.on("focus", move |app, _| show_sheet(app)));
        field.bind_number(
            move |app| values(app)[which].into(),
            move |app, value| {
                let mut values = values(app);
                values[which] = value as u32;
                show_sheet(app);
                let [width, height, margin, spacing] = values;
                cut(app, id, Size::new(width, height), margin, spacing)
            },
        )
    };
    vec![
        pair(field("Tile width", 0), field("Tile height", 1)),
        pair(field("Margin", 2), field("Spacing", 3)),
        el("div").showing(
            |app| app.current_tileset().and_then(|set| set.cut).map(|cut| cut.image),
            move |app, image| Vec::from_iter(guesses(app, id, image)),
        ),
        el("div").showing(
            |app| app.document().tilesets.iter().any(|set| set.maker.is_some()),
            move |_, uses_slots| match (uses_slots, maker::slot_choice(id, None)) {
                (true, slot) => vec![slot],
                (false, slot) => {
                    vec![el("details").child(el("summary").text("Use as an RPG Maker sheet")).child(slot)]
                }
            },
        ),
        button("map", "Make a map from this picture")
            .attr("title", "For a screenshot or a mock-up: finds its grid and its distinct tiles")
            .click(crate::map::from_picture::open_with_sheet),
    ]
}

fn cut(app: &mut App, id: TilesetId, tile: Size, margin: u32, spacing: u32) -> Result<(), Refusal> {
    let change = SheetChange::Cut { tile, margin, spacing };
    change_sheet(app, ("Cut a sheet that is in use?", "Cut"), id, change, |_, _| {})
}

/// The grids that the picture suggests, the likeliest first.
fn guesses(app: &App, id: TilesetId, image: Option<ImageId>) -> Option<El> {
    let (document, image) = (app.document().clone(), image?);
    let guessing = async move {
        while document.decode_one(&mut [image].into_iter()) {
            pace::pause(0, 1).await;
        }
        let Some((Pixels::Decoded { bitmap, .. }, path)) =
            document.image(image).map(|it| (&it.pixels, &it.path))
        else {
            return Vec::new();
        };
        grid_guesses(bitmap, retile_formats::paths::stem(path)).await
    };
    let offer = move |&(tile, margin, spacing): &(Size, u32, u32)| {
        let gaps = if margin + spacing > 0 {
            format!(", margin {margin}, spacing {spacing}")
        } else {
            String::new()
        };
        let is_cut = move |app: &App| {
            app.current_tileset().is_some_and(|set| {
                set.tile_size == tile
                    && set.cut.is_some_and(|cut| (cut.margin, cut.spacing) == (margin, spacing))
            })
        };
        button("", &format!("{tile}{gaps}"))
            .attr("title", "A grid that the picture suggests")
            .pressed(is_cut)
            .click(move |app| {
                app.tileset.show_sheet = true;
                cut(app, id, tile, margin, spacing)
            })
    };
    Some(el("div.row.wrap").later(guessing, move |_, grids| grids.into_iter().flatten().map(offer).collect()))
}
