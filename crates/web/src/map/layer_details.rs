//! What the chosen layer has beyond its row: its picture, offset, parallax, tint, blend mode, class and properties.

use crate::app::App;
use crate::io::opening::image_button;
use crate::ui::{El, Field, button, check, choice_of, pair, stack};
use retile_editor::Refusal;
use retile_editor::properties::{colour_text, parse_colour, parse_number};
use retile_model::{Blend, Content, Layer, MapId, Owner, Position};

pub fn chosen(app: &App) -> Option<&Layer> {
    app.current_map()?.layer(app.chosen_layer()?)
}

fn read<T: Default>(app: &App, part: impl FnOnce(&Layer) -> T) -> T {
    chosen(app).map(part).unwrap_or_default()
}

fn change(app: &mut App, map: MapId, change: impl FnOnce(&mut Layer)) -> Result<(), Refusal> {
    let layer = app.chosen_layer().ok_or("choose a layer first")?;
    app.editor.change_layer("Change layer", map, layer, change)
}

pub fn fields(map: MapId) -> Vec<El> {
    let both = |name: &str, get: fn(&Layer) -> Position, set: fn(&mut Layer, Position)| {
        let axis = |label: String, own: Position| {
            let value = move |app: &App| read(app, get).times(own);
            Field::text(&label).bind(
                move |app| (value(app).x() + value(app).y()).to_string(),
                move |app, text| {
                    let number = parse_number(text)?.clamp(-1e6, 1e6);
                    change(app, map, |layer| {
                        set(
                            layer,
                            get(layer).times(Position::ONE - own) + Position::new(number, number).times(own),
                        )
                    })
                },
            )
        };
        pair(
            axis(format!("{name} across"), Position::new(1.0, 0.0)),
            axis(format!("{name} down"), Position::new(0.0, 1.0)),
        )
    };
    let tint = Field::text("Tint").attr("placeholder", "#rrggbb").bind(
        move |app| colour_text(read(app, |layer| layer.tint)),
        move |app, text| parse_colour(text).and_then(|tint| change(app, map, |layer| layer.tint = tint)),
    );
    let class = Field::text("Layer class").bind(
        move |app| read(app, |layer| layer.class.clone()),
        move |app, text| change(app, map, |layer| text.trim().clone_into(&mut layer.class)),
    );
    let blend = choice_of(
        "Blend mode",
        |_| Blend::OF_LAYERS.into(),
        |app| chosen(app).map(|layer| layer.blend),
        move |app, blend| change(app, map, |layer| layer.blend = blend),
    );
    vec![
        // A group's mode has no effect on the layers in it.
        blend.shown(|app| chosen(app).is_some_and(|layer| !matches!(layer.content, Content::Group(_)))),
        both("Offset", |layer| layer.offset, |layer, offset| layer.offset = offset),
        both("Parallax", |layer| layer.parallax, |layer, factor| layer.parallax = factor),
        pair(tint, class),
        crate::properties::editor("layer", |app| {
            Vec::from_iter(
                app.current_map().zip(app.chosen_layer()).map(|(map, layer)| Owner::Layer(map.id, layer)),
            )
        }),
    ]
}

/// The fields that only an image layer has.
pub fn image(map: MapId) -> El {
    let repeats = move |app: &App| {
        read(
            app,
            |layer| {
                if let Content::Image(picture) = &layer.content { Some(picture.repeats) } else { None }
            },
        )
    };
    let repeat = |label: &str, axis: usize| {
        check(
            label,
            move |app| repeats(app).is_some_and(|both| both[axis]),
            move |app, on| {
                change(app, map, |layer| {
                    if let Content::Image(picture) = &mut layer.content {
                        picture.repeats[axis] = on
                    }
                })
            },
        )
    };
    let choose = image_button(button("open", "Choose its image…"), move |app, images| {
        if let Some((layer, image)) = app.chosen_layer().zip(images.into_iter().next()) {
            app.run(|app| app.editor.set_layer_image(map, layer, image));
        }
    });
    stack(vec![choose, pair(repeat("Repeat across", 0), repeat("Repeat down", 1))])
        .shown(move |app| repeats(app).is_some())
}
