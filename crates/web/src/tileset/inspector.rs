//! The inspector beside a page of tiles.

use super::current::{current_tile, current_title};
use super::page_pointer::{pick_key, pixel_of};
use super::previews::{describe_colour, repeated};
use super::{attributes, maker};
use crate::app::App;
use crate::app::topics::Topic;
use crate::canvas::{picture, picture_point, still_picture, tile_picture};
use crate::io::opening::image_button;
use crate::ui::{El, Field, button, el, facts, folded, grouped, hint, pair, row, section, tool};
use retile_editor::tiles::suggest_key;
use retile_formats::{counted, described, paths};
use retile_model::{Art, Owner, Pixels, Rgb, Size, Tileset, TilesetId, css_colour};
use retile_render::Sprite;

pub fn sections(id: TilesetId) -> Vec<El> {
    let has = |part: fn(&Tileset) -> bool| move |app: &App| app.current_tileset().is_some_and(part);
    let fields_if = |part: fn(&Tileset) -> bool, fields: fn(TilesetId) -> Vec<El>| {
        el("div.stack").showing(has(part), move |_, has_it| if has_it { fields(id) } else { Vec::new() })
    };
    let maker = fields_if(|set| set.maker.is_some(), maker::fields);
    let grid = fields_if(|set| set.cut.is_some(), super::grid::fields);
    vec![
        section("Tile", tile()).shown(|app| current_tile(app).is_some()),
        el("div.section.notice-row")
            .shown(has(|set| described::safe_link(&set.update_address).is_some()))
            .child(update_link()),
        section("Grid", vec![grid]).shown(has(|set| set.cut.is_some())),
        section("RPG Maker", vec![maker]).shown(has(|set| set.maker.is_some())),
        section("Terrains", super::terrains::fields(id))
            .shown(has(|set| set.maker.is_none() && !set.tiles.is_empty())),
        section("Key colour", key_colour(id)),
        section(
            "Attributes",
            vec![
                attributes::attributes(),
                battle_background(),
                crate::properties::editor("tile", |app| {
                    app.tileset.selection.tiles().iter().map(|&tile| Owner::Tile(tile)).collect()
                }),
            ],
        )
        .shown(|app| current_tile(app).is_some()),
        folded("Tileset", about(id)),
    ]
}

/// What the inspector shows: the shape under the pointer, else the tile's icon.
fn shown(app: &App) -> Option<Sprite> {
    let tile = current_tile(app)?;
    let shape = app.tileset.hover.filter(|_| app.tileset.shapes.is_some()).map(|shape| shape as u8);
    Some(
        app.clock.animate(
            tile,
            Sprite { shape: shape.unwrap_or(Sprite::icon(tile).shape), ..Sprite::of(tile.id) },
        ),
    )
}

fn swatch(colour: impl Fn(&App) -> String + 'static) -> El {
    el("span.swatch").style_of("background", colour)
}

fn tile() -> Vec<El> {
    let point = |app: &mut App, event: &web_sys::Event| {
        app.tileset.pixel =
            shown(app).zip(picture_point(event)).and_then(|(sprite, at)| pixel_of(app, sprite, at))
    };
    let enlarged = tile_picture("The tile, enlarged", 128, shown)
        .style("cursor", "crosshair")
        .on("pointermove", point)
        .on("click", move |app, event| {
            point(app, event);
            if app.tileset.picking_key {
                pick_key(app);
            }
        });
    let nine = |app: &App, sprite: Option<Sprite>| {
        sprite.map(|sprite| repeated(&sprite.draw(app.document()))).unwrap_or_default()
    };
    let nine = picture("The tile, repeated 3×3", Size::square(128), shown, nine);
    let title = |app: &App| match app.tileset.selection.tiles().len() {
        0 | 1 => current_title(app),
        count => format!("{} · {} selected", current_title(app), grouped(count)),
    };
    let css = |app: &App| app.tileset.pixel.map_or("none".to_owned(), |(_, colour)| css_colour(colour));
    let colour = |app: &App| {
        app.tileset.pixel.map_or("Point at a pixel".to_owned(), |(_, colour)| describe_colour(colour))
    };
    let frame = |picture: El| el("div.frame").style("height", "128px").child(picture);
    let shapes = button("grid", "Show its shapes").shown(|app| {
        current_tile(app).is_some_and(|tile| tile.autotile.is_some()) && app.tileset.shapes.is_none()
    });
    vec![
        pair(frame(enlarged.on("pointerleave", |app, _| app.tileset.pixel = None)), frame(nine)),
        row(vec![
            el("b.grow.clip").text_of(title),
            el("span.quiet").text_of(colour),
            swatch(css).shown(|app| app.tileset.pixel.is_some()),
        ]),
        shapes.click(|app| app.tileset.shapes = app.view.tile),
        el("div").watching(&[Topic::CurrentTile, Topic::Tiles], |app| {
            vec![facts(tile_facts(app).unwrap_or_default())]
        }),
    ]
}

fn tile_facts(app: &App) -> Option<Vec<(&'static str, String)>> {
    let tile = current_tile(app)?;
    let mut rows = vec![("Size", format!("{} px", tile.size()))];
    if let Some((picture, image)) =
        tile.picture(0).and_then(|picture| Some((picture, app.document().image(picture.image)?)))
    {
        match &image.pixels {
            Pixels::Missing => {
                rows.push((retile_formats::missing::heading(app.document(), &image.path), image.path.clone()))
            }
            Pixels::Decoded { .. } if !image.path.is_empty() => {
                rows.push((
                    "Image",
                    format!("{} at {}, {}", paths::file_name(&image.path), picture.rect.x, picture.rect.y),
                ));
            }
            _ => {}
        }
    }
    rows.extend(tile.autotile.map(|style| ("Autotile", format!("{style:?}, {} shapes", style.shapes()))));
    rows.extend(
        tile.attributes.maker.as_ref().and_then(|maker| maker.id).map(|id| ("RPG Maker id", id.to_string())),
    );
    if let Art::Animated(animation) = &tile.art {
        rows.push((
            "Animation",
            format!("{}, {} ms", counted(animation.frames.len(), "frame"), animation.duration()),
        ));
    }
    Some(rows)
}

fn key_colour(id: TilesetId) -> Vec<El> {
    let set_key = move |app: &mut App, key: Option<Rgb>| app.editor.set_key_colour(id, key);
    let offer = move |label: &str, colour: Rgb| {
        button("", "")
            .child(swatch(move |_| colour.to_string()))
            .child(el("span").text(label))
            .click(move |app| set_key(app, Some(colour)))
    };
    let choices = el("div.contents").watching(&[Topic::Tiles], move |app| {
        let Some(set) = app.current_tileset() else { return Vec::new() };
        match set.key {
            // Game Map Editor's mask is one of these two, and the file does not say which.
            Some(Rgb::BLACK) => vec![offer("Use white", Rgb::WHITE)],
            Some(Rgb::WHITE) => vec![offer("Use black", Rgb::BLACK)],
            Some(_) => Vec::new(),
            None => suggest_key(app.document(), set)
                .map(|colour| offer(&format!("Try {colour}"), colour))
                .into_iter()
                .collect(),
        }
    });
    let current = |app: &App| app.current_tileset().and_then(|set| set.key);
    let in_use = row(vec![
        swatch(move |app| current(app).unwrap_or_default().to_string()),
        el("span.grow").text_of(move |app| format!("{} is transparent", current(app).unwrap_or_default())),
        tool("close", "Remove the key colour", "").click(move |app| set_key(app, None)),
    ]);
    let eyedropper = button("picker", "Pick a colour")
        .pressed(|app| app.tileset.picking_key)
        .click(|app| app.tileset.picking_key ^= true);
    vec![
        hint("Make one more colour transparent.").shown(move |app| current(app).is_none()),
        in_use.shown(move |app| current(app).is_some()),
        row(vec![eyedropper, choices]).class("wrap"),
    ]
}

fn text(app: &App, part: fn(&Tileset) -> &String) -> String {
    app.current_tileset().map(part).cloned().unwrap_or_default()
}

fn update_link() -> El {
    el("p").showing(
        |app| text(app, |set| &set.update_address),
        |_, address| {
            let link = |href: &str| {
                el("a")
                    .attr("href", href)
                    .attr("target", "_blank")
                    .attr("rel", "noopener noreferrer")
                    .text(href)
            };
            described::safe_link(&address)
                .map(|href| el("span").text("Newer art: ").child(link(href)))
                .into_iter()
                .collect()
        },
    )
}

fn about(id: TilesetId) -> Vec<El> {
    let details = el("div").watching(&[Topic::Tiles], |app| {
        let Some(set) = app.current_tileset() else { return Vec::new() };
        let own = [
            ("Format", set.format.name().to_owned()),
            ("File", set.path.clone()),
            ("Tiles", format!("{} px", set.tile_size)),
        ];
        vec![facts(own.into_iter().filter(|(_, value)| !value.is_empty()))]
    });
    vec![
        Field::text("Tileset name")
            .bind(|app| text(app, |set| &set.name), move |app, name| app.editor.rename_tileset(id, name)),
        details,
        crate::properties::editor("tileset", |app| {
            Vec::from_iter(app.current_tileset().map(|set| Owner::Tileset(set.id)))
        }),
        Field::text("Update address").attr("placeholder", "https://…").bind(
            |app| text(app, |set| &set.update_address),
            move |app, address| app.editor.set_update_address(id, address),
        ),
    ]
}

/// The picture that an M3 tile names for its battles, once that is open.
fn battle_background() -> El {
    let named = |app: &App| {
        current_tile(app)
            .and_then(|tile| tile.attributes.m3.as_ref())
            .map(|m3| paths::file_name(&m3.battle_background).to_lowercase())
            .filter(|name| !name.is_empty())
    };
    el("div.stack.tight").watching(&[Topic::CurrentTile, Topic::Tiles], move |app| {
        let Some(name) = named(app) else { return Vec::new() };
        let image =
            app.document().images.values().find(|image| paths::file_name(&image.path).to_lowercase() == name);
        vec![match image.and_then(|image| image.read(image.size()?.rect())) {
            Some(bitmap) => {
                el("div.frame").child(still_picture("Battle background", Size::new(260, 160), bitmap))
            }
            None => image_button(button("image", &format!("Open {name} to see it…")), |app, images| {
                images.into_iter().for_each(|image| app.run(|app| app.editor.add_frame_source(image)))
            }),
        }]
    })
}
