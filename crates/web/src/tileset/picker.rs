//! A scrolling palette to pick tiles from, by click, dragged rectangle or keyboard.

use super::page::sheets;
use crate::app::App;
use crate::browser::window;
use crate::canvas::tile_grid::TileGrid;
use crate::canvas::{ACCENT, Camera, Surface, canvas, tile_picture};
use crate::ui::splitter::{Pane, size, splitter};
use crate::ui::{El, Field, Phase, button, choice_of, el, row, segments, tool};
use retile_editor::maps::tile_name;
use retile_editor::tiles::Selection;
use retile_editor::view::Palette;
use retile_model::maker::Slot;
use retile_model::{Point, Rect, Size, TileId, Tileset};
use retile_render::Sprite;
use std::{cell::Cell, rc::Rc};
use wasm_bindgen::JsCast;
use web_sys::{HtmlElement, KeyboardEvent, PointerEvent};

const MOST_RECENT: usize = 8;
/// A finger that rests this long before it moves drags over tiles, rather than scrolling them.
const HOLD_MS: f64 = 300.0;

#[derive(Clone, Copy)]
pub struct Picker {
    pub marked: fn(&App, TileId) -> bool,
    /// Receives the picked tiles in reading order, and the columns that they take up.
    pub picked: fn(&mut App, Selection, u32),
}

fn offered(app: &App) -> impl Iterator<Item = &Tileset> {
    app.document().tilesets.iter().map(AsRef::as_ref).filter(|set: &&Tileset| !set.hidden)
}

pub fn tileset(app: &App) -> Option<&Tileset> {
    offered(app).find(|set| Some(set.id) == app.tileset.picker_set).or_else(|| offered(app).next())
}

fn view(frame: &HtmlElement) -> (f64, f64) {
    (frame.client_width().into(), frame.client_height().into())
}

/// The tiles on offer, and how the scrolled frame shows them.
fn palette<'a>(app: &'a App, frame: &HtmlElement) -> Option<(Palette<'a>, Camera)> {
    let (options, ratio) = (&app.tileset.palette, window().device_pixel_ratio());
    let palette = Palette::of(tileset(app)?).narrowed(options.sheet, &options.search);
    let zoom = palette.stepped_zoom(view(frame), options.zoom) * ratio;
    Some((
        palette,
        Camera {
            zoom,
            x: -f64::from(frame.scroll_left()) * ratio,
            y: -f64::from(frame.scroll_top()) * ratio,
        },
    ))
}

fn pick(app: &mut App, picker: Picker, tiles: Selection, columns: u32) {
    if let [tile] = *tiles.tiles() {
        let recent = &mut app.tileset.palette.recent;
        if !recent.contains(&tile) {
            recent.insert(0, tile);
            recent.truncate(MOST_RECENT);
        }
    }
    (picker.picked)(app, tiles, columns);
}

/// The sheets to choose from, the search, the zoom and the recent tiles.
fn controls(picker: Picker, frame: &HtmlElement) -> [El; 3] {
    let slots = |app: &App| {
        tileset(app)
            .map(sheets)
            .unwrap_or_default()
            .into_iter()
            .take(12)
            .map(|(slot, _)| slot.map_or("Other", Slot::name))
            .collect::<Vec<_>>()
    };
    let tabs = el("div").showing(slots, |_, names| {
        let tab = |(name, sheet): (&str, Option<usize>)| {
            button("", name)
                .pressed(move |app| app.tileset.palette.sheet == sheet)
                .click(move |app| app.tileset.palette.sheet = sheet)
        };
        let tabs =
            [("All", None)].into_iter().chain(names.iter().copied().zip((0..).map(Some))).map(tab).collect();
        Vec::from_iter((names.len() > 1).then(|| segments("Sheets of the palette", tabs).class("narrow")))
    });
    let search = Field::text("Find a tile").live().attr("placeholder", "Number, name or key").bind(
        |app| app.tileset.palette.search.clone(),
        |app, text| text.clone_into(&mut app.tileset.palette.search),
    );
    let zoom = |symbol: &str, label: &str, by: Option<i32>| {
        let frame = frame.clone();
        tool(symbol, label, "").click(move |app| {
            let Some((palette, _)) = palette(app, &frame) else { return };
            let (now, whole) = (app.tileset.palette.zoom, palette.steps_to_whole(view(&frame)));
            let (least, greatest) = palette.steps(view(&frame)).into_inner();
            app.tileset.palette.zoom = match by {
                Some(by) => (now.max(least) + by).clamp(least, greatest),
                None if now == whole => 0,
                None => whole,
            };
        })
    };
    let recent = |app: &App| {
        app.tileset
            .palette
            .recent
            .iter()
            .copied()
            .filter(|&id| app.document().tilesets.tile(id).is_some())
            .collect()
    };
    let recent =
        el("div.recent-tiles").attr("role", "group").label("Recent tiles").list(recent, move |app, id| {
            let name = tile_name(app.document(), retile_model::Cell::of(id));
            button("", "")
                .class("plain")
                .label(&name)
                .attr("title", &name)
                .child(tile_picture("", 26, move |app| app.document().tilesets.tile(id).map(Sprite::icon)))
                .click(move |app| pick(app, picker, Selection::from_iter([id]), 1))
        });
    [
        tabs,
        row(vec![
            search.class("bare.grow"),
            zoom("minus", "Smaller tiles", Some(-1)),
            zoom("plus", "Larger tiles", Some(1)),
            zoom("fit", "Show the whole sheet", None),
        ]),
        recent,
    ]
}

/// The corner where a drag began, if one is under way, and the place under the pointer or the keyboard's cursor.
type Cursor = Rc<Cell<(Option<Point>, Point)>>;

pub fn picker(picker: Picker) -> El {
    let sets = choice_of(
        "Tileset to pick from",
        |app| offered(app).map(|set| (set.id, set.name.clone())).collect(),
        |app| tileset(app).map(|set| set.id),
        |app, id| (app.tileset.picker_set, app.tileset.palette.sheet) = (Some(id), None),
    );
    let frame = el("div.picker")
        .attr("tabindex", "0")
        .attr("role", "application")
        .label("Palette: arrow keys move, Enter picks");
    let cursor = Cursor::default();
    let content =
        sized(el("div"), frame.node.clone()).child(tiles(picker, frame.node.clone(), cursor.clone()));
    let node = frame.node.clone();
    let frame = frame
        .child(content)
        .on("scroll", |_, _| {})
        .on("keydown", move |app, event| keys(app, picker, &node, &cursor, event.unchecked_ref()));
    let [tabs, search, recent] = controls(picker, &frame.node);
    el("div.stack.tight").children([
        sets.class("bare"),
        tabs,
        frame.style_of("height", size(Pane::Palette)),
        splitter(Pane::Palette),
        search,
        recent,
    ])
}

/// Gives the scrolled content the size of all the tiles, and its canvas that of the frame.
fn sized(content: El, frame: HtmlElement) -> El {
    let resize = move |app: &App, node: &HtmlElement| {
        let ratio = window().device_pixel_ratio();
        let whole = palette(app, &frame)
            .map(|(it, camera)| camera.area(it.layout.size().rect(), Size::square(1)))
            .unwrap_or_default();
        let view = (frame.client_width(), frame.client_height());
        let whole =
            (((whole.width / ratio) as i32 - 1).max(view.0), ((whole.height / ratio) as i32).max(view.1));
        let canvas = node.first_element_child().map(JsCast::unchecked_into::<HtmlElement>);
        for (node, (width, height)) in [node].into_iter().chain(&canvas).zip([whole, view]) {
            let _ = node.style().set_property("width", &format!("{width}px"));
            let _ = node.style().set_property("height", &format!("{height}px"));
        }
    };
    content.bind(Phase::Paint, resize)
}

fn tiles(picker: Picker, frame: HtmlElement, cursor: Cursor) -> El {
    let (mut grid, drawn_frame, drawn_cursor) = (TileGrid::default(), frame.clone(), cursor.clone());
    let mut view = canvas("canvas", "Tiles to pick from", move |app, surface| {
        let Some((palette, camera)) = palette(app, &drawn_frame) else { return };
        let layout = palette.layout;
        grid.draw(app, surface, camera, layout, &|index| palette.tile(index).map(Sprite::icon));
        let (from, at) = drawn_cursor.get();
        for index in layout.visible(camera, surface.size) {
            let marked = match from {
                Some(from) => Rect::spanning(from, at).contains(layout.place(index)),
                None => palette.tile(index).is_some_and(|tile| (picker.marked)(app, tile.id)),
            };
            if marked {
                surface.outline(layout.area(camera, layout.place(index)), ACCENT);
            }
        }
        if !app.focus_by_pointer && drawn_frame.matches(":focus").unwrap_or(false) {
            surface.outline(layout.area(camera, at), "#fff");
        }
    });
    let pressed = Rc::new(Cell::new(0.0));
    // A long press would bring up the browser's menu.
    for name in ["touchmove", "contextmenu"] {
        let (cursor, pressed) = (cursor.clone(), pressed.clone());
        view = view.on(name, move |_, event| {
            if cursor.get().0.is_some() && event.cancelable() && event.time_stamp() - pressed.get() >= HOLD_MS
            {
                event.prevent_default();
            }
        });
    }
    for name in ["pointerdown", "pointermove", "pointerup", "pointercancel"] {
        let (node, frame, cursor, pressed) =
            (view.node.clone(), frame.clone(), cursor.clone(), pressed.clone());
        view = view.on(name, move |app, event| {
            let event: &PointerEvent = event.unchecked_ref();
            let Some((palette, camera)) = palette(app, &frame) else { return };
            let spot = camera.content(Surface::spot(&node, event));
            let (at, over_tile) = (
                palette.layout.nearest_place(spot),
                palette.layout.index(palette.layout.place_at(spot)).is_some(),
            );
            match (name, cursor.get().0) {
                ("pointerdown", _) if event.button() == 0 && over_tile => {
                    let _ = node.set_pointer_capture(event.pointer_id());
                    cursor.set((Some(at), at));
                    pressed.set(event.time_stamp());
                }
                ("pointermove", from @ Some(_)) => cursor.set((from, at)),
                ("pointerup", Some(from)) => {
                    cursor.set((None, at));
                    let places = Rect::spanning(from, at);
                    pick(app, picker, palette.within(places), places.width);
                }
                ("pointercancel", _) => cursor.set((None, at)),
                _ => {}
            }
        });
    }
    view
}

fn keys(app: &mut App, picker: Picker, frame: &HtmlElement, cursor: &Cursor, event: &KeyboardEvent) {
    // After a click, the arrows stay with the map.
    let (Some((palette, camera)), at, false) = (palette(app, frame), cursor.get().1, app.focus_by_pointer)
    else {
        return;
    };
    let next = match event.key().as_str() {
        "ArrowLeft" => at.offset(-1, 0),
        "ArrowRight" => at.offset(1, 0),
        "ArrowUp" => at.offset(0, -1),
        "ArrowDown" => at.offset(0, 1),
        "Enter" => at,
        _ => return,
    };
    event.prevent_default();
    event.stop_propagation();
    if next == at {
        pick(app, picker, palette.within(Rect::spanning(at, at)), 1);
    } else if palette.layout.index(next).is_some() {
        cursor.set((None, next));
        let (x, y) = palette.layout.area(camera, next).at(0.5, 0.5);
        let ratio = window().device_pixel_ratio();
        frame.scroll_by_with_x_and_y(
            x / ratio - f64::from(frame.client_width()) / 2.0,
            y / ratio - f64::from(frame.client_height()) / 2.0,
        );
    }
}
