//! A scrolling palette to pick tiles from, by click, dragged rectangle or keyboard.

use super::page::{gap, sheets};
use crate::app::App;
use crate::canvas::tile_grid::{Layout, TileGrid};
use crate::canvas::{ACCENT, Camera, Surface, canvas};
use crate::ui::runtime::window;
use crate::ui::{El, Phase, choice, el};
use retile_editor::tiles::Selection;
use retile_model::{Point, Rect, Size, Tile, TileId, Tileset};
use retile_render::Sprite;
use std::{cell::Cell, rc::Rc};
use wasm_bindgen::JsCast;
use web_sys::{HtmlElement, KeyboardEvent, PointerEvent};

const USUAL_COLUMNS: u32 = 8;
/// A finger that rests this long before it moves drags over tiles, rather than scrolling them.
const HOLD_MS: f64 = 300.0;

#[derive(Clone, Copy)]
pub struct Picker {
    pub marked: fn(&App, TileId) -> bool,
    /// Given the tiles in reading order, and the columns that they take up.
    pub picked: fn(&mut App, Selection, u32),
}

fn offered(app: &App) -> impl Iterator<Item = &Tileset> {
    app.project().tilesets.iter().map(AsRef::as_ref).filter(|set: &&Tileset| !set.hidden)
}

pub fn tileset(app: &App) -> Option<&Tileset> {
    offered(app).find(|set| Some(set.id) == app.tileset.picker_set).or_else(|| offered(app).next())
}

/// A set's tiles as the picker lays them out.
struct Palette<'a> {
    set: &'a Tileset,
    layout: Layout,
    /// Positions in the set, where they are not simply in order.
    order: Option<Vec<usize>>,
    camera: Camera,
}

impl<'a> Palette<'a> {
    fn of(app: &'a App, frame: &HtmlElement) -> Option<Self> {
        let set = tileset(app)?;
        // As in RPG Maker, a sheet of 16 columns shows as its left half above its right half.
        let order = set.maker.as_ref().map(|_| {
            let halves = sheets(set).into_iter().flat_map(|(slot, positions)| {
                let (wide, start) = (slot.is_some_and(|slot| slot.columns() == 16), positions.start);
                [0, 1].into_iter().flat_map(move |half| {
                    positions.clone().filter(move |at| half == if wide { (at - start) / 8 % 2 } else { 0 })
                })
            });
            halves.collect()
        });
        let columns = set.columns.filter(|_| order.is_none()).unwrap_or(USUAL_COLUMNS).clamp(1, 4096);
        let layout = Layout {
            columns,
            count: set.tiles.len(),
            tile: set.tile_size,
            margin: 0,
            gap: gap(set.tile_size),
        };
        let ratio = window().device_pixel_ratio();
        let fitting = f64::from(frame.client_width()) / f64::from(layout.size().width.max(1));
        let place = f64::from(layout.step().width.max(layout.step().height));
        let zoom = fitting.clamp(25.5 / place, 56.0 / place) * ratio;
        let camera = Camera {
            zoom,
            x: -f64::from(frame.scroll_left()) * ratio,
            y: -f64::from(frame.scroll_top()) * ratio,
        };
        Some(Self { set, layout, order, camera })
    }

    fn tile(&self, index: usize) -> Option<&'a Tile> {
        self.set.tiles.get(self.order.as_ref().map_or(Some(index), |order| order.get(index).copied())?)
    }

    fn within(&self, places: Rect) -> Selection {
        places.points().filter_map(|place| Some(self.tile(self.layout.index(place)?)?.id)).collect()
    }
}

/// The corner where a drag began, if one is under way, and the place under the pointer or the keyboard's cursor.
type Cursor = Rc<Cell<(Option<Point>, Point)>>;

pub fn picker(picker: Picker) -> El {
    let sets = choice(
        "Tileset to pick from",
        |app| offered(app).map(|set| set.name.clone()).collect(),
        |app| {
            let shown = tileset(app).map(|set| set.id);
            offered(app).position(|set| Some(set.id) == shown).unwrap_or(0)
        },
        |app, position| {
            let id = offered(app).nth(position).map(|set| set.id);
            app.tileset.picker_set = id;
        },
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
    el("div.stack.tight").child(sets.class("bare")).child(frame)
}

/// Gives the scrolled content the size of all the tiles, and its canvas that of the frame.
fn sized(content: El, frame: HtmlElement) -> El {
    let resize = move |app: &App, node: &HtmlElement| {
        let ratio = window().device_pixel_ratio();
        let whole = Palette::of(app, &frame)
            .map(|it| it.camera.area(it.layout.size().rect(), Size::square(1)))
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
    content.bind(Phase::Paint, Box::new(resize))
}

fn tiles(picker: Picker, frame: HtmlElement, cursor: Cursor) -> El {
    let (mut grid, drawn_frame, drawn_cursor) = (TileGrid::default(), frame.clone(), cursor.clone());
    let mut view = canvas("canvas", "Tiles to pick from", move |app, surface| {
        let Some(palette @ Palette { layout, camera, .. }) = Palette::of(app, &drawn_frame) else { return };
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
            let Some(palette) = Palette::of(app, &frame) else { return };
            let spot = palette.camera.content(Surface::spot(&node, event));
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
                    (picker.picked)(app, palette.within(places), places.width);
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
    let (Some(palette), at, false) = (Palette::of(app, frame), cursor.get().1, app.focus_by_pointer) else {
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
        (picker.picked)(app, palette.within(Rect::spanning(at, at)), 1);
    } else if palette.layout.index(next).is_some() {
        cursor.set((None, next));
        let (x, y) = palette.layout.area(palette.camera, next).at(0.5, 0.5);
        let ratio = window().device_pixel_ratio();
        frame.scroll_by_with_x_and_y(
            x / ratio - f64::from(frame.client_width()) / 2.0,
            y / ratio - f64::from(frame.client_height()) / 2.0,
        );
    }
}
