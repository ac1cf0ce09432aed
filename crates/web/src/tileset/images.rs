//! Adding image files to a tileset.

use super::reveal;
use crate::app::App;
use crate::io::opening::image_button;
use crate::ui::{El, button, choice, dialog, el, hint, key, row, scrolling, tool};
use retile_editor::Refusal;
use retile_editor::tiles::{Added, Fit, ImageRow, Sizing};
use retile_formats::Diagnostic;
use retile_model::{Image, Size};

#[derive(Default)]
pub struct Form {
    images: Vec<Image>,
    pub sizing: Sizing,
}

/// A list of the first `offered` ways.
pub fn sizing(offered: usize) -> El {
    choice(
        "Images of another size",
        move |_| Sizing::ALL[..offered].iter().map(|sizing| sizing.name().to_owned()).collect(),
        move |app| {
            Sizing::ALL[..offered].iter().position(|sizing| *sizing == app.tileset.images.sizing).unwrap_or(0)
        },
        |app, position| app.tileset.images.sizing = Sizing::ALL[position],
    )
}

pub fn report_rejected(app: &mut App, added: &Added) {
    app.tell(
        added
            .rejected
            .iter()
            .map(|name| Diagnostic::warning(name, "rejected, since it is not of the tile size."))
            .collect(),
    );
}

fn list(app: &mut App, images: Vec<Image>) {
    app.tileset.images.images.extend(images);
}

pub fn open(app: &mut App) {
    let Some((set, tile)) = app.current_tileset().map(|set| (set.id, set.tile_size)) else { return };
    app.tileset.images = Form::default();
    dialog::open(app, move |_| {
        let choose = image_button(button("open", "Choose images…"), list);
        let body = vec![
            row(vec![choose, hint(&format!("Or drop them here. The tiles of this set are {tile} px."))])
                .class("wrap"),
            scrolling("div.scroll", "Chosen images")
                .attr("role", "group")
                .region(|app| key(app.tileset.images.images.len()), move |app| table(app, tile)),
            sizing(Sizing::ALL.len()),
        ];
        let add = move |app: &mut App| -> Result<(), Refusal> {
            let added =
                app.editor.add_images(set, app.tileset.images.images.clone(), app.tileset.images.sizing)?;
            app.tileset.images = Form::default();
            report_rejected(app, &added);
            reveal(app, &added.tiles[..added.tiles.len().min(1)]);
            Ok(())
        };
        dialog::guarded_form(
            "Add images",
            body,
            "Add",
            |app| !app.tileset.images.images.is_empty(),
            Box::new(add),
        )
        .style("width", "600px")
    });
    app.dialogs.take_images(list);
}

fn table(app: &App, tile: Size) -> Vec<El> {
    let images = &app.tileset.images.images;
    let line = |(position, image): (usize, &Image)| {
        let ImageRow { name, size, transparency, fit } = ImageRow::of(image, tile);
        let class = match fit {
            Fit::Exact => "td",
            Fit::Divisible => "td.warning",
            Fit::Neither => "td.error",
        };
        let remove = tool("close", &format!("Remove {name}"), "")
            .click(move |app| drop(app.tileset.images.images.remove(position)));
        let cells = [name.as_str(), &size.to_string(), transparency.name()].map(|text| el("td").text(text));
        el("tr").children(cells.into()).child(el(class).text(fit.name())).child(el("td").child(remove))
    };
    let header = el("tr")
        .children(["Image", "Size", "Transparency", "Fit", "Remove"].map(|name| el("th").text(name)).into());
    (!images.is_empty())
        .then(|| el("table").child(header).children(images.iter().enumerate().map(line).collect()))
        .into_iter()
        .collect()
}
