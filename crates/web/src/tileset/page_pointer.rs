//! What the pointer does on a page of tiles: select, reorder, set flags, pick the key colour.

use super::current::select;
use super::{actions, pixels};
use crate::app::App;
use crate::app::tileset::Drag;
use crate::browser;
use crate::canvas::stage::{Motion, Pointer};
use crate::ui::menu;
use retile_editor::tiles::{Pick, Selection};
use retile_model::{Point, Position, Rect, Rgb, Rgba, TilesetId};
use retile_render::Sprite;

/// A sprite's pixel, with its own colour even where the key hides it.
pub fn pixel_of(app: &App, sprite: Sprite, at: Point) -> Option<(Point, Rgba)> {
    let tile = app.document().tilesets.tile(sprite.tile)?;
    let sprite = Sprite { frame: app.clock.time().frame(tile), ..sprite };
    let own = tile
        .picture(sprite.frame as usize)
        .filter(|_| tile.autotile.is_none())
        .and_then(|picture| app.document().read(picture));
    let bitmap = own.unwrap_or_else(|| sprite.draw(app.document()));
    bitmap.size().rect().contains(at).then(|| (at, bitmap.get(at)))
}

/// Ends the eyedropper by taking the colour under the pointer as the key.
pub fn pick_key(app: &mut App) {
    match (app.current_tileset().map(|set| set.id), app.tileset.pixel) {
        (Some(id), Some((_, colour @ [.., 255]))) => {
            app.tileset.picking_key = false;
            app.run(|app| app.editor.set_key_colour(id, Some(Rgb::of(colour))));
        }
        _ => app.say("Pick an opaque pixel."),
    }
}

pub fn pointer(app: &mut App, mut pointer: Pointer) {
    pointer.control |= app.tileset.selects_several;
    let Some(page) = super::page::current(app) else { return };
    let (layout, shapes) = (page.layout, page.shapes.is_some());
    let place = layout.place_at(pointer.at);
    let index =
        layout.index(place).filter(|&index| pointer.motion != Motion::Leave && page.tile(index).is_some());
    let within =
        (pointer.at.0 - f64::from(layout.rect(place).x), pointer.at.1 - f64::from(layout.rect(place).y));
    let pixel = index
        .and_then(|index| pixel_of(app, page.sprite(index)?, Point::new(within.0 as i32, within.1 as i32)));
    let under = index.and_then(|index| Some((index, page.tile(index)?.id, page.shape(index))));
    let nearest = layout.index(layout.nearest_place(pointer.at)).unwrap_or(layout.count.saturating_sub(1));
    (app.tileset.hover, app.tileset.pixel) = (index, pixel);
    if let Some(terrain) = app.tileset.marking {
        let place =
            Position::new(within.0 / f64::from(layout.tile.width), within.1 / f64::from(layout.tile.height));
        return super::terrains::paint(app, terrain, pointer, under.map(|(_, tile, _)| (tile, place)));
    }
    let pressed = matches!(pointer.motion, Motion::Press | Motion::Tap);
    match (pointer.motion, under, app.tileset.flags, app.tileset.drag.take()) {
        (_, Some(_), ..) if pressed && app.tileset.picking_key => pick_key(app),
        (_, Some((_, tile, shape)), Some(mode), _) if pressed => {
            let share = |at: f64, side: u32| (at / f64::from(side)).min(0.999) as f32;
            let at = (share(within.0, layout.tile.width), share(within.1, layout.tile.height));
            app.run(|app| app.editor.click_flag(tile, shape, mode, at, pointer.right));
            select(app, Selection::from_iter([tile]));
        }
        (_, _, Some(_), _) => {}
        _ if shapes => {}
        (_, Some((index, tile, _)), ..) if pressed => {
            press(app, pointer, index, app.tileset.selection.contains(tile))
        }
        (Motion::DoubleClick, Some((_, tile, _)), ..) => {
            match app.document().tilesets.tile(tile).and_then(|tile| tile.autotile) {
                Some(_) => app.tileset.shapes = Some(tile),
                None => pixels::open(app),
            }
        }
        (Motion::Drag, _, _, Some(Drag::Select(from, before, moved))) => {
            let (corners, page) =
                (Rect::spanning(layout.place(from), layout.place(nearest)), super::page::current(app));
            let tiles = corners
                .points()
                .filter_map(|place| Some(page.as_ref()?.tile(layout.index(place)?)?.id))
                .collect();
            let moved = moved || from != nearest;
            if moved {
                select(app, before.with(&tiles));
            }
            app.tileset.drag = Some(Drag::Select(from, before, moved));
        }
        (Motion::Drag, _, _, Some(Drag::Move(from, target))) => {
            let after = pointer.at.0 - f64::from(layout.rect(layout.place(nearest)).x)
                > f64::from(layout.tile.width) / 2.0;
            let moved = target.is_some() || index != Some(from);
            app.tileset.drag = Some(Drag::Move(from, moved.then_some(nearest + usize::from(after))));
        }
        (Motion::Release, _, _, Some(Drag::Move(_, Some(before)))) => {
            drop_tiles(app, pointer, position(app, before))
        }
        (Motion::Release, _, _, Some(Drag::Move(from, None))) => click(app, position(app, from), Pick::Only),
        (Motion::Release, ..) if pointer.right => menu::open(app, pointer.client, actions::menu(app)),
        _ => {}
    }
}

/// The position in the set of the first tile at or after a place of the page.
fn position(app: &App, index: usize) -> usize {
    super::page::current(app).map_or(index, |page| page.position_from(index))
}

pub fn click(app: &mut App, position: usize, pick: Pick) {
    let mut selection = app.tileset.selection.clone();
    app.current_tileset().into_iter().for_each(|set| selection.click(set, position, pick));
    select(app, selection);
}

fn press(app: &mut App, pointer: Pointer, index: usize, selected: bool) {
    app.tileset.cursor = None;
    let before = if pointer.control { app.tileset.selection.clone() } else { Selection::default() };
    let takes_selection = selected && !pointer.control && !pointer.shift && pointer.motion == Motion::Press;
    if !takes_selection {
        let pick = if pointer.control { Pick::Toggle } else { Pick::Only };
        click(app, position(app, index), if pointer.shift { Pick::Range } else { pick });
    }
    let drag = if takes_selection { Drag::Move(index, None) } else { Drag::Select(index, before, false) };
    app.tileset.drag = (!pointer.right && !pointer.shift).then_some(drag);
}

/// Drops the dragged tiles on the page, or on another tileset in the project tree.
fn drop_tiles(app: &mut App, pointer: Pointer, position: usize) {
    let Some(under) =
        browser::document().element_from_point(pointer.client.0 as f32, pointer.client.1 as f32)
    else {
        return;
    };
    let row = under.closest("[data-tileset]").ok().flatten();
    let other = row.and_then(|row| row.get_attribute("data-tileset")?.parse().ok()).map(TilesetId);
    match (other, app.current_tileset().map(|set| set.id)) {
        (Some(other), _) => actions::move_to(app, other, usize::MAX),
        (None, Some(own)) if under.matches(".stage > canvas").unwrap_or(false) => {
            actions::move_to(app, own, position)
        }
        _ => {}
    }
}
