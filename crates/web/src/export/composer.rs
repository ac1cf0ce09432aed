//! The sheet composer: chosen tiles, from any tilesets, in any order on a grid.

use super::form::Subject;
use crate::app::App;
use crate::canvas::tile_picture;
use crate::tileset::picker::{self, Picker};
use crate::ui::{El, Field, button, dialog, el, hint, key, row, size_fields, stack};
use retile_editor::{Refusal, tiles::Selection};
use retile_formats::Export;
use retile_model::{Point, Size, TileId};
use retile_render::Sprite;

const LONGEST_SIDE: u32 = 64;

pub struct Composer {
    pub grid: Size,
    /// One for each place of the grid, in reading order.
    pub tiles: Vec<Option<TileId>>,
    /// Where the next tile goes.
    cursor: usize,
    dragged: Option<usize>,
    numbers: String,
}

impl Default for Composer {
    fn default() -> Self {
        Self {
            grid: Size::new(4, 3),
            tiles: vec![None; 12],
            cursor: 0,
            dragged: None,
            numbers: String::new(),
        }
    }
}

impl Composer {
    pub fn has_tiles(&self) -> bool {
        self.tiles.iter().any(Option::is_some)
    }

    /// Tiles keep their columns and rows.
    fn resize(&mut self, grid: Size) {
        let old = |at: Point| {
            self.grid.rect().contains(at).then(|| self.tiles[(at.y * self.grid.width as i32 + at.x) as usize])
        };
        self.tiles = grid.rect().points().map(|at| old(at).flatten()).collect();
        (self.grid, self.cursor) = (grid, self.cursor.min(self.tiles.len()));
    }

    /// Puts tiles from the cursor on, adding rows as needed.
    fn place(&mut self, tiles: &[Option<TileId>]) -> Result<(), Refusal> {
        let rows = ((self.cursor + tiles.len()) as u32).div_ceil(self.grid.width);
        if rows > LONGEST_SIDE {
            return Err("the composer holds 64 rows; add columns, or export “Tiles by number”".into());
        }
        self.resize(Size::new(self.grid.width, self.grid.height.max(rows)));
        self.tiles[self.cursor..][..tiles.len()].copy_from_slice(tiles);
        self.cursor += tiles.len();
        Ok(())
    }
}

fn composer(app: &mut App) -> &mut Composer {
    &mut app.export.composer
}

pub fn open(app: &mut App) {
    app.dialogs.close_all();
    app.export.open = false;
    app.tileset.picker_set = app.current_tileset().map(|set| set.id).or(app.tileset.picker_set);
    dialog::open(app, |_| {
        let export =
            button("", "Export sheet…").class("primary").enabled(|app| app.export.composer.has_tiles());
        let footer = vec![
            dialog::problem(),
            button("", "Cancel").click(dialog::close),
            export.click(|app| super::dialog::open_with(app, Subject::Composed)),
        ];
        dialog::panel("Compose a sheet", vec![el("div.split").child(source()).child(sheet())], footer)
            .class("large")
    });
}

fn source() -> El {
    let picked = |app: &mut App, tiles: Selection, _| {
        let placed = composer(app).place(&tiles.tiles().iter().copied().map(Some).collect::<Vec<_>>());
        app.report(placed);
    };
    let numbers = Field::text("Or type tile numbers").attr("placeholder", "41,42,110-111");
    let numbers = numbers.bind(
        |app| app.export.composer.numbers.clone(),
        |app, text| {
            text.clone_into(&mut composer(app).numbers);
            let Some(set) = picker::tileset(app).filter(|_| !text.trim().is_empty()) else { return Ok(()) };
            let tiles = Export::parse_tiles(text, set)?;
            composer(app).place(&tiles)
        },
    );
    stack(vec![picker::picker(Picker { marked: |_, _| false, picked }), numbers])
}

fn sheet() -> El {
    let slots = el("div.slots.scroll.tall")
        .style_of("grid-template-columns", |app| format!("repeat({}, auto)", app.export.composer.grid.width))
        .region(
            |app| key(app.export.composer.grid),
            |app| (0..app.export.composer.tiles.len()).map(slot).collect(),
        );
    let clear = |app: &mut App| {
        let composer = composer(app);
        composer.tiles.get_mut(composer.cursor).map(Option::take);
    };
    stack(vec![
        size_fields(
            ["Grid columns", "Grid rows"],
            LONGEST_SIDE,
            |app| app.export.composer.grid,
            |app, grid| composer(app).resize(grid),
        ),
        hint("A picked tile goes into the marked place. Click a place to mark it; drag to swap two."),
        slots,
        row(vec![
            button("eraser", "Empty this place").click(clear),
            button("trash", "Start again").click(|app| *composer(app) = Composer::default()),
        ]),
    ])
}

fn slot(index: usize) -> El {
    let sprite = move |app: &App| {
        app.project().tilesets.tile((*app.export.composer.tiles.get(index)?)?).map(Sprite::icon)
    };
    el("button")
        .attr("type", "button")
        .attr("draggable", "true")
        .label(&format!("Place {}", index + 1))
        .pressed(move |app| app.export.composer.cursor == index)
        .click(move |app| composer(app).cursor = index)
        .on("dragstart", move |app, _| composer(app).dragged = Some(index))
        .on("dragover", |_, event| event.prevent_default())
        .on("drop", move |app, _| {
            composer(app).dragged.take().into_iter().for_each(|from| composer(app).tiles.swap(from, index))
        })
        .child(tile_picture("", 48, sprite).shown(move |app| sprite(app).is_some()))
}
