//! The tools that place and change objects: their buttons, options, keys and pointer.

use super::object_overlay::REACH;
use super::selection::{self, TURNS};
use super::{doors, space};
use crate::app::App;
use crate::browser;
use crate::canvas::stage::{self, Motion};
use crate::ui::keys::Group;
use crate::ui::menu::{self, Item, item, line};
use crate::ui::{El, choice_of, divider, tool};
use retile_editor::maps::{ObjectPointer, ObjectTool, ObjectTools, Order, Snap, Turn};
use retile_editor::{Editor, Refusal};

pub const TOOLS: [(ObjectTool, &str, &str); 10] = [
    (ObjectTool::Select, "objects", "S"),
    (ObjectTool::Points, "points", "E"),
    (ObjectTool::Rectangle, "rectangle", "R"),
    (ObjectTool::Ellipse, "ellipse", "C"),
    (ObjectTool::Capsule, "capsule", "Shift+C"),
    (ObjectTool::Point, "pin", "I"),
    (ObjectTool::Polygon, "polygon", "P"),
    (ObjectTool::Line, "line", "L"),
    (ObjectTool::Text, "text", "Shift+T"),
    (ObjectTool::Tile, "tileset", "T"),
];

pub const KEYS: Group = Group {
    title: "Objects",
    active: |app| tool_in_hand(app).is_some() && !app.dialogs.any(),
    commands: &[
        ("E", "Edit points", |app| choose(app, ObjectTool::Points)),
        ("R", "Rectangle", |app| choose(app, ObjectTool::Rectangle)),
        ("C", "Ellipse", |app| choose(app, ObjectTool::Ellipse)),
        ("Shift+C", "Capsule", |app| choose(app, ObjectTool::Capsule)),
        ("I", "Point", |app| choose(app, ObjectTool::Point)),
        ("P", "Polygon", |app| choose(app, ObjectTool::Polygon)),
        ("L", "Line", |app| choose(app, ObjectTool::Line)),
        ("T", "Tile", |app| choose(app, ObjectTool::Tile)),
        ("Shift+T", "Text", |app| choose(app, ObjectTool::Text)),
        ("Enter", "End a polygon or line", |app| act(app, ObjectTools::finish_draft)),
        ("X", "Flip horizontally", |app| turn(app, Turn::FlipHorizontally)),
        ("Y", "Flip vertically", |app| turn(app, Turn::FlipVertically)),
        ("Z", "Rotate clockwise", |app| turn(app, Turn::Clockwise)),
        ("Shift+Z", "Rotate anticlockwise", |app| turn(app, Turn::Anticlockwise)),
        ("Ctrl+A", "Select all", |app| app.object_tools_mut().0.select_all()),
        ("Ctrl+X", "Cut", |app| act(app, ObjectTools::cut)),
        ("Ctrl+C", "Copy", copy),
        ("Ctrl+V", "Paste", paste),
        ("Ctrl+J", "Duplicate", |app| act(app, ObjectTools::duplicate)),
        ("Delete or Backspace", "Delete", |app| act(app, ObjectTools::delete)),
        ("PageUp", "Bring forward", |app| reorder(app, Order::Forward)),
        ("PageDown", "Send backward", |app| reorder(app, Order::Backward)),
        ("Home", "Bring to front", |app| reorder(app, Order::ToFront)),
        ("End", "Send to back", |app| reorder(app, Order::ToBack)),
        ("Left", "Move left", |app| nudge(app, (-1, 0))),
        ("Right", "Move right", |app| nudge(app, (1, 0))),
        ("Up", "Move up", |app| nudge(app, (0, -1))),
        ("Down", "Move down", |app| nudge(app, (0, 1))),
        ("Escape", "Cancel, deselect, or put the tool down", escape),
    ],
};

fn tool_in_hand(app: &App) -> Option<ObjectTool> {
    let on_tile = app.tileset.collision.as_ref().map(|editor| editor.tools.tool());
    on_tile.or_else(|| app.current_map().and(app.map.object_tool()))
}

pub fn choose(app: &mut App, tool: ObjectTool) {
    if let Some(editor) = &mut app.tileset.collision {
        return if tool.suits_collision() {
            editor.tools.choose(tool)
        } else {
            app.say("That tool is for maps.")
        };
    }
    app.choose_tool(None);
    (app.map.looking, app.map.on_objects) = (false, true);
    app.map.tools.select(None);
    app.map.objects.choose(tool);
}

fn act(app: &mut App, action: impl FnOnce(&mut ObjectTools, &mut Editor) -> Result<(), Refusal>) {
    let (objects, editor) = app.object_tools_mut();
    let done = action(objects, editor);
    app.report(done);
    crate::tileset::keep_shapes(app);
}

/// Whether the keys that edit a selection mean objects, although no object tool is in hand.
fn is_looked_at(app: &App) -> bool {
    app.map.looking && !app.map.objects.selection().is_empty()
}

/// Deletes the object that was selected while looking around, or else the selected cells.
pub fn delete_selected(app: &mut App) {
    if is_looked_at(app) { act(app, ObjectTools::delete) } else { selection::delete(app) }
}

/// Copies or cuts what [`delete_selected`] would delete. For an object it takes up the tool that can paste it.
pub fn copy_selected(app: &mut App, cuts: bool) {
    if !is_looked_at(app) {
        return if cuts { selection::cut(app) } else { selection::copy(app) };
    }
    choose(app, ObjectTool::Select);
    if cuts { act(app, ObjectTools::cut) } else { copy(app) }
}

fn copy(app: &mut App) {
    act(app, |objects, editor| objects.copy(editor.document()));
}

fn paste(app: &mut App) {
    let middle = space::seen(app).at(0.5, 0.5);
    act(app, |objects, editor| objects.paste(editor, middle));
}

fn turn(app: &mut App, turn: Turn) {
    act(app, |objects, editor| objects.turn(editor, turn));
}

fn reorder(app: &mut App, order: Order) {
    act(app, |objects, editor| objects.reorder(editor, order));
}

/// Moves the selected objects or, with none, the view.
fn nudge(app: &mut App, (x, y): (i32, i32)) {
    match app.object_tools().selection().is_empty() {
        true => stage::pan(app, f64::from(x) * -64.0, f64::from(y) * -64.0),
        false => act(app, |objects, editor| objects.nudge(editor, (x, y), objects.snap == Snap::Cells)),
    }
}

fn escape(app: &mut App) {
    if !app.map.objects.cancel(&mut app.editor) {
        app.map.looking = app.map.objects.selection().is_empty();
        app.map.objects.select([]);
    }
}

fn menu(app: &App) -> Vec<Item> {
    let any = !app.object_tools().selection().is_empty();
    let mut items = vec![
        item("cut", "Cut", |app| act(app, ObjectTools::cut)).keys("Ctrl+X").enabled(any),
        item("copy", "Copy", copy).keys("Ctrl+C").enabled(any),
        item("paste", "Paste", paste).keys("Ctrl+V").enabled(app.object_tools().can_paste()),
        item("copy", "Duplicate", |app| act(app, ObjectTools::duplicate)).keys("Ctrl+J").enabled(any),
        item("trash", "Delete", |app| act(app, ObjectTools::delete)).keys("Delete").enabled(any),
        line(),
    ];
    items.extend(TURNS.map(|(which, symbol, keys)| {
        item(symbol, which.name(), move |app| turn(app, which)).keys(keys).enabled(any)
    }));
    let orders = [
        (Order::ToFront, "up", "Home"),
        (Order::Forward, "up", "PageUp"),
        (Order::Backward, "down", "PageDown"),
        (Order::ToBack, "down", "End"),
    ];
    items.push(line());
    items.extend(orders.map(|(order, symbol, keys)| {
        item(symbol, order.name(), move |app| reorder(app, order)).keys(keys).enabled(any)
    }));
    items
}

pub fn buttons(is_wanted: fn(ObjectTool) -> bool) -> Vec<El> {
    let button = |(which, symbol, keys): (ObjectTool, &str, &str)| {
        tool(symbol, which.name(), keys)
            .pressed(move |app| tool_in_hand(app) == Some(which))
            .click(move |app| choose(app, which))
    };
    TOOLS.into_iter().filter(|(which, ..)| is_wanted(*which)).map(button).collect()
}

/// The buttons that act on the selection.
pub fn actions() -> [El; 2] {
    [
        tool("trash", "Delete the objects", "Delete")
            .enabled(|app| !app.object_tools().selection().is_empty())
            .click(|app| act(app, ObjectTools::delete)),
        tool("more", "More object actions", "").menu(menu),
    ]
}

pub fn options() -> Vec<El> {
    let snap = choice_of(
        "Snap to",
        |_| Snap::ALL.into(),
        |app| Some(app.map.objects.snap),
        |app, snap| app.map.objects.snap = snap,
    );
    buttons(|_| true).into_iter().chain([divider(), snap.class("inline")]).chain(actions()).collect()
}

/// Handles the pointer for the object tools, and while looking around, when a click selects or goes through a door.
pub fn pointer(app: &mut App, event: stage::Pointer) {
    let reach = REACH * browser::window().device_pixel_ratio() / stage::camera(app).zoom;
    let pointer = ObjectPointer {
        at: space::position(app, event.at),
        reach,
        right: event.right,
        shift: event.shift,
        control: event.control,
    };
    if app.map.looking && app.tileset.collision.is_none() {
        app.map.objects.hover((event.motion != Motion::Leave).then_some(pointer));
        let hit = app.map.objects.index().at(pointer.at, 0.0).first().map(|placed| placed.object().clone());
        match (event.motion, hit.as_ref().and_then(doors::opened_by_click)) {
            (Motion::Tap, Some(exit)) => doors::go_through(app, exit),
            (Motion::Tap | Motion::Press, _) => {
                if hit.is_some() {
                    app.map.tools.select(None);
                }
                app.map.objects.select(hit.map(|object| object.id));
            }
            _ => {}
        }
        return;
    }
    match event.motion {
        Motion::Press => act(app, |objects, editor| objects.press(editor, pointer)),
        Motion::Drag | Motion::Hover => act(app, |objects, editor| objects.drag(editor, pointer)),
        Motion::Release if event.right && app.object_tools().tool() == ObjectTool::Select => {
            menu::open(app, event.client, menu(app))
        }
        Motion::Release => {
            // The type's form would push the new object's own fields out of view.
            app.map.types.is_open &= app.map.object_tool() != Some(ObjectTool::Typed);
            act(app, |objects, editor| objects.release(editor, pointer))
        }
        Motion::Cancel => {
            let (objects, editor) = app.object_tools_mut();
            objects.cancel_drag(editor);
        }
        Motion::Leave => app.object_tools_mut().0.hover(None),
        Motion::Tap | Motion::DoubleClick => {}
    }
}
