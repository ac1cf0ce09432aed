//! An RPG Maker tileset's mode, note and sheets.

use super::confirming::change_sheet;
use super::page::sheets;
use crate::app::App;
use crate::app::topics::Topic;
use crate::app::view::Tab;
use crate::io::opening::image_button;
use crate::ui::{El, Field, choice, el, pair, row, stack, tool};
use retile_editor::Refusal;
use retile_editor::tiles::MAKER_MODES;
use retile_formats::maker::SheetChange;
use retile_formats::paths;
use retile_model::maker::{MakerSet, Slot};
use retile_model::{Image, TilesetId, limits};

fn maker(app: &App) -> Option<&MakerSet> {
    app.current_tileset()?.maker.as_ref()
}

/// The sheet whose page is in view.
fn shown_slot(app: &App) -> Option<Slot> {
    sheets(app.current_tileset()?).get(app.view.page)?.0
}

fn correct(
    app: &mut App,
    id: TilesetId,
    from: Option<Slot>,
    to: Option<Slot>,
    side: Option<u32>,
) -> Result<(), Refusal> {
    let change = SheetChange::Correct { from, to, side };
    change_sheet(app, ("Change a sheet that is in use?", "Change"), id, change, move |app, holder| {
        app.show(Tab::Tileset(holder));
        app.tileset.leave();
        app.view.page = app
            .current_tileset()
            .and_then(|set| sheets(set).iter().position(|(slot, _)| *slot == to))
            .unwrap_or(0);
    })
}

/// What a sheet is: a plain image, or one of the nine.
pub fn slot_choice(id: TilesetId, slot: Option<Slot>) -> El {
    choice(
        "RPG Maker slot",
        |_| ["None: a plain sheet"].into_iter().chain(Slot::ALL.map(Slot::name)).map(str::to_owned).collect(),
        move |_| slot.map_or(0, |slot| slot as usize + 1),
        move |app, position| {
            correct(app, id, slot, position.checked_sub(1).map(|position| Slot::ALL[position]), None)
        },
    )
}

pub fn fields(id: TilesetId) -> Vec<El> {
    let mode = |app: &App| maker(app).map_or(0, |maker| maker.mode);
    let note = |app: &App| maker(app).map(|maker| maker.note.clone()).unwrap_or_default();
    let sheet = el("div").showing(shown_slot, move |_, slot| {
        let Some(slot) = slot else { return Vec::new() };
        let side = Field::number("Tile size", 2, limits::TILE_SIDE.into()).bind_number(
            |app| app.current_tileset().map_or(0, |set| set.tile_size.width.into()),
            move |app, side| correct(app, id, Some(slot), Some(slot), Some(side as u32)),
        );
        vec![pair(slot_choice(id, Some(slot)), side)]
    });
    let modes = choice(
        "Mode",
        |_| MAKER_MODES.map(str::to_owned).into(),
        move |app| mode(app).into(),
        move |app, mode| app.editor.set_maker_properties(id, mode as u8, &note(app)),
    );
    let slots =
        el("ul").watching(&[Topic::Tiles], move |app| Slot::ALL.map(|slot| sheet_row(app, id, slot)).into());
    let note = Field::lines("Note")
        .bind(note, move |app, note| app.editor.set_maker_properties(id, mode(app), note));
    vec![
        sheet,
        el("details")
            .child(el("summary").text("Mode, note and sheets"))
            .child(stack(vec![modes, note, slots])),
    ]
}

fn sheet_row(app: &App, id: TilesetId, slot: Slot) -> El {
    let image = maker(app).and_then(|maker| app.document().image(maker.sheets[slot as usize]?));
    let (class, name) = match image {
        Some(image) if image.is_missing() => {
            let label = retile_formats::missing::label(app.document(), &image.path);
            ("warning", format!("{} ({label})", paths::file_name(&image.path)))
        }
        Some(image) => ("clip", paths::file_name(&image.path).to_owned()),
        None => ("quiet", "Empty".to_owned()),
    };
    let choose = tool("open", &format!("Choose sheet {}", slot.name()), "");
    let (remove, filled) = (tool("close", &format!("Remove sheet {}", slot.name()), ""), image.is_some());
    let remove = remove.enabled(move |_| filled).click(move |app| {
        let question = ("Remove a sheet that is in use?", "Remove");
        change_sheet(app, question, id, SheetChange::Remove(slot), |_, _| {})
    });
    let label = el("b").style("width", "22px").text(slot.name());
    el("li").child(row(vec![
        label,
        el("span.grow.clip").class(class).text(&name),
        image_button(choose, move |app, images| put_sheet(app, id, slot, images)),
        remove,
    ]))
}

fn put_sheet(app: &mut App, id: TilesetId, slot: Slot, images: Vec<Image>) {
    if let Some(image) = images.into_iter().next() {
        let question = ("Replace a sheet that is in use?", "Replace");
        let asked = change_sheet(app, question, id, SheetChange::Put(slot, image), |_, _| {});
        app.report(asked);
    }
}
