//! The form of the chosen type: its name, colour, look and size, and then its fields.

use super::{SHAPES, chosen, fields, menu};
use crate::app::App;
use crate::tileset::picker::{Picker, picker};
use crate::ui::{El, Field, Phase, button, el, heading, pair, row, segments, tool};
use retile_editor::Refusal;
use retile_editor::maps::{TypeEdit, instance};
use retile_editor::tiles::Selection;
use retile_model::types::{TypeShape, Uses};
use retile_model::{Rgb, Size, TileId, limits};
use wasm_bindgen::JsCast;
use web_sys::{HtmlElement, HtmlInputElement};

fn edit(app: &mut App, edit: TypeEdit) -> Result<(), Refusal> {
    app.editor.edit_type(app.map.objects.object_type, &edit)
}

pub(super) fn form(at: usize) -> Vec<El> {
    let colour = Field::colour(
        "Type colour",
        |app| chosen(app).map(|it| Rgb::of(it.colour)).unwrap_or_default(),
        |app, colour| edit(app, TypeEdit::Colour(colour)),
    );
    let focus = |app: &App, node: &HtmlElement| {
        if app.map.types.wants_focus.take() {
            let _ = node.focus();
            node.unchecked_ref::<HtmlInputElement>().select();
        }
    };
    let name = Field::text("Type name").input(|input| input.bind(Phase::Paint, focus)).bind(
        |app| chosen(app).map(|it| it.name.clone()).unwrap_or_default(),
        |app, name| edit(app, TypeEdit::Rename(name.to_owned())),
    );
    let more = tool("more", "Actions for the type", "").menu(move |_| menu(at).split_off(1));
    let is_placed = |app: &App| chosen(app).is_some_and(|it| it.uses.meets(Uses::OBJECT));
    vec![
        row(vec![colour.class("bare.colour"), name.class("bare.grow"), more]),
        el("div.stack").children([looks(), pictures(), size()]).shown(is_placed),
        heading("Fields"),
        fields::list(),
    ]
}

fn looks() -> El {
    let shapes = SHAPES.map(|(shape, symbol, label)| {
        tool(symbol, label, "")
            .pressed(move |app| chosen(app).is_some_and(|it| it.tile.is_none() && it.shape == shape))
            .click(move |app| {
                app.map.types.picks_picture = false;
                edit(app, TypeEdit::Shape(shape))
            })
    });
    let picture = button("image", "Picture")
        .pressed(|app| chosen(app).is_some_and(|it| it.tile.is_some()))
        .attr_of("aria-expanded", |app| app.map.types.picks_picture.to_string())
        .enabled(|app| !app.document().tilesets.is_empty())
        .click(|app| app.map.types.picks_picture ^= true);
    segments("Look", shapes.into_iter().chain([picture.style("flex", "2")]).collect()).class("narrow")
}

fn pictures() -> El {
    let marked = |app: &App, tile: TileId| chosen(app).is_some_and(|it| it.tile == Some(tile));
    let picked = |app: &mut App, tiles: Selection, _: u32| {
        app.map.types.picks_picture = false;
        app.run(|app| edit(app, TypeEdit::Picture(tiles.tiles().first().copied())));
    };
    el("div").attr("role", "group").label("The type's picture").showing(
        |app| app.map.types.picks_picture,
        move |_, is_open| Vec::from_iter(is_open.then(|| picker(Picker { marked, picked }))),
    )
}

fn size() -> El {
    let now = |app: &App| {
        let object =
            chosen(app).zip(app.current_map()).map(|(class, map)| instance(app.document(), class, map));
        let size = object.map(|it| it.size.rounded()).unwrap_or_default();
        Size::new(size.x as u32, size.y as u32)
    };
    let side = |label: &str, part: fn(&mut Size) -> &mut u32| {
        Field::number(label, 1, limits::TILE_SIDE.into()).bind_number(
            move |app| (*part(&mut now(app))).into(),
            move |app, length| {
                let mut size = now(app);
                *part(&mut size) = length as u32;
                edit(app, TypeEdit::Size(size))
            },
        )
    };
    pair(side("Type width", |it| &mut it.width), side("Type height", |it| &mut it.height))
        .shown(|app| chosen(app).is_some_and(|it| it.tile.is_some() || it.shape != TypeShape::Point))
}
