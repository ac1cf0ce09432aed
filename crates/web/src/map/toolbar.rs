//! The map's tools, their options, the bar below the map, and the keys.

use super::selection::{self, TURNS};
use super::{codes, doors, object_tools, play, structures};
use crate::app::App;
use crate::app::map::RIGHT_BUTTONS;
use crate::app::settings::Preferences;
use crate::canvas::{stage, tile_picture};
use crate::ui::keys::Group;
use crate::ui::{El, Field, button, check, choice, divider, el, hint, segments, spacer, tool, toolbar};
use retile_editor::maps::{ObjectTool, RightButton, Tool, Turn, collision_name};
use retile_model::{Collision, Drawing};
use retile_render::{Sprite, has_in_game_view};

const TOOLS: [(Tool, &str, &str); 14] = [
    (Tool::Brush, "brush", "B"),
    (Tool::Line, "line", "L"),
    (Tool::Rectangle, "rectangle", "U"),
    (Tool::Eraser, "eraser", "E"),
    (Tool::Fill, "fill", "F"),
    (Tool::Picker, "picker", "I"),
    (Tool::Select, "select", "R"),
    (Tool::Replace, "replace", ""),
    (Tool::Rotate, "rotate", "T"),
    (Tool::Collision, "collision", "C"),
    (Tool::Code, "code", "O"),
    (Tool::Shadow, "shadow", ""),
    (Tool::Region, "region", ""),
    (Tool::Zoom, "zoom", ""),
];

const ZONES: [(Collision, &str); 6] = [
    (Collision::Full, "block"),
    (Collision::TopLeft, "top-left"),
    (Collision::TopRight, "top-right"),
    (Collision::BottomRight, "bottom-right"),
    (Collision::BottomLeft, "bottom-left"),
    (Collision::None, "close"),
];

pub const KEYS: Group = Group {
    title: "Maps",
    active: |app| app.current_map().is_some() && app.map.play.is_none() && !app.dialogs.any(),
    commands: &[
        ("V", "Look around", |app| app.choose_tool(None)),
        ("B", "Brush", |app| app.choose_tool(Some(Tool::Brush))),
        ("L", "Line", |app| app.choose_tool(Some(Tool::Line))),
        ("U", "Rectangle", |app| app.choose_tool(Some(Tool::Rectangle))),
        ("E", "Eraser", |app| app.choose_tool(Some(Tool::Eraser))),
        ("F", "Fill", |app| app.choose_tool(Some(Tool::Fill))),
        ("I", "Picker", |app| app.choose_tool(Some(Tool::Picker))),
        ("R", "Select", |app| app.choose_tool(Some(Tool::Select))),
        ("T", "Rotate tool", |app| app.choose_tool(Some(Tool::Rotate))),
        ("C", "Collision", |app| app.choose_tool(Some(Tool::Collision))),
        ("O", "Code", |app| app.choose_tool(Some(Tool::Code))),
        ("S", "Objects", |app| object_tools::choose(app, ObjectTool::Select)),
        ("N", "Place an object of a type, or of the next type", super::types::next_type),
        ("Shift+N", "New object type", super::types::new_type),
        ("Alt+Left", "Back through the door", doors::back),
        ("D", "Random brush", |app| app.map.tools.random ^= true),
        ("W", "Play", play::toggle),
        ("G", "Grid", |app| app.settings.grid.shown ^= true),
        ("X", "Flip horizontally", |app| selection::turn(app, Turn::FlipHorizontally)),
        ("Y", "Flip vertically", |app| selection::turn(app, Turn::FlipVertically)),
        ("Z", "Rotate clockwise", |app| selection::turn(app, Turn::Clockwise)),
        ("Shift+Z", "Rotate anticlockwise", |app| selection::turn(app, Turn::Anticlockwise)),
        ("Ctrl+A", "Select all", selection::all),
        ("Ctrl+X", "Cut", |app| object_tools::copy_selected(app, true)),
        ("Ctrl+C", "Copy", |app| object_tools::copy_selected(app, false)),
        ("Ctrl+V", "Paste", selection::paste),
        ("Delete or Backspace", "Delete the selection", object_tools::delete_selected),
        ("Left", "Move the selection or the view left", |app| selection::nudge(app, -1, 0)),
        ("Right", "Move it right", |app| selection::nudge(app, 1, 0)),
        ("Up", "Move it up", |app| selection::nudge(app, 0, -1)),
        ("Down", "Move it down", |app| selection::nudge(app, 0, 1)),
        ("Escape", "Cancel, deselect, or put the tool down", selection::escape),
    ],
};

pub fn tools() -> El {
    let look = tool("pointer", "Look around", "V")
        .pressed(|app| app.map.looking && app.map.play.is_none())
        .click(|app| app.choose_tool(None));
    let tools = TOOLS.map(|(which, symbol, keys)| {
        let button = tool(symbol, which.name(), keys)
            .pressed(move |app| app.map.tool_in_hand() == Some(which))
            .click(move |app| app.choose_tool(Some(which)));
        button.shown(move |app| match which {
            Tool::Shadow | Tool::Region => app.current_map().is_some_and(|map| map.drawing == Drawing::Maker),
            Tool::Code => codes::are_used(app),
            _ => true,
        })
    });
    el("div.tools")
        .attr("role", "toolbar")
        .label("Map tools")
        .child(look)
        .children(tools)
        .child(divider())
        .child(
            tool("objects", "Objects", "S")
                .pressed(|app| app.map.object_tool().is_some())
                .click(|app| object_tools::choose(app, ObjectTool::Select)),
        )
}

pub fn options() -> El {
    let mode = |app: &App| (app.map.tool_in_hand(), app.map.play.is_some(), app.map.object_tool().is_some());
    let options = el("div.contents").showing(mode, |_, (tool, walks, on_objects)| {
        let (title, options) = match tool {
            _ if walks => ("Playing", play::options()),
            _ if on_objects => ("Objects", object_tools::options()),
            tool => (tool.map_or("Look around", Tool::name), tool_options(tool)),
        };
        [el("b.readout").text(title), divider()].into_iter().chain(options).collect()
    });
    toolbar("Tool options").child(doors::back_button()).child(options).child(play::start_button())
}

fn turns() -> impl Iterator<Item = El> {
    TURNS.into_iter().map(|(turn, symbol, keys)| {
        tool(symbol, turn.name(), keys).click(move |app| selection::turn(app, turn))
    })
}

fn tool_options(which: Option<Tool>) -> Vec<El> {
    let selected = |app: &App| app.map.tools.selection().is_some();
    match which {
        None => vec![hint("Drag to pan, and point at a cell to inspect it.").class("clip")],
        Some(Tool::Brush | Tool::Line | Tool::Rectangle | Tool::Fill) => turns().chain(painting()).collect(),
        Some(Tool::Eraser) => vec![fit_edges()],
        Some(Tool::Select) => {
            let all_layers =
                check("All layers", |app| app.map.tools.all_layers, |app, on| app.map.tools.all_layers = on)
                    .attr("title", "Take every layer that is not hidden or locked, with shadows and regions");
            let edits = [
                all_layers,
                divider(),
                tool("cut", "Cut", "Ctrl+X").enabled(selected).click(selection::cut),
                tool("copy", "Copy", "Ctrl+C").enabled(selected).click(selection::copy),
                tool("paste", "Paste", "Ctrl+V")
                    .enabled(|app| app.map.tools.can_paste())
                    .click(selection::paste),
                tool("trash", "Delete the cells", "Delete").enabled(selected).click(selection::delete),
                divider(),
            ];
            let save = button("structure", "Save as structure…")
                .class("plain")
                .enabled(selected)
                .click(structures::ask_save);
            edits
                .into_iter()
                .chain(turns().map(|turn| turn.enabled(selected)))
                .chain([divider(), save])
                .collect()
        }
        Some(Tool::Rotate) => Turn::ALL
            .map(|turn| {
                button("", turn.name())
                    .class("plain")
                    .pressed(move |app| app.map.tools.rotation == turn)
                    .click(move |app| app.map.tools.rotation = turn)
            })
            .into(),
        Some(Tool::Collision) => ZONES
            .map(|(zone, symbol)| {
                let name = if zone.is_none() { "Clear zones" } else { collision_name(zone) };
                tool(symbol, name, "")
                    .pressed(move |app| app.map.tools.collision == zone)
                    .click(move |app| app.map.tools.collision = zone)
            })
            .into(),
        Some(Tool::Code) => codes::options(),
        Some(Tool::Region) => vec![
            Field::number("Region number", 0, 255)
                .live()
                .bind_number(
                    |app| app.map.tools.region.into(),
                    |app, region| app.map.tools.region = region as u8,
                )
                .class("inline"),
        ],
        Some(other) => vec![hint(other.hint()).class("clip")],
    }
}

fn fit_edges() -> El {
    let edges =
        check("Fit autotile edges", |app| app.map.tools.fit_edges, |app, on| app.map.tools.fit_edges = on);
    edges.shown(|app| {
        app.document().tilesets.iter().any(|set| {
            !set.terrains.is_empty() || set.tiles.iter().take(1024).any(|tile| tile.autotile.is_some())
        })
    })
}

fn painting() -> Vec<El> {
    let names = |_: &App| RIGHT_BUTTONS.map(|(_, name)| name.to_owned()).into();
    let right = choice(
        "Right button",
        names,
        |app| app.settings.right_button,
        |app, position| app.settings.right_button = position,
    );
    let overlay = button("tileset", "Choose the overlay").class("mouse").attr(
        "title",
        "The next tile picked from the palette goes on the right button, which places it on the layer above",
    );
    let chosen = |app: &App| {
        let tile = app.map.tools.overlay.cells.iter().find_map(|cell| cell.tile)?;
        app.document().tilesets.tile(tile).map(Sprite::icon)
    };
    let overlay = overlay.child(tile_picture("", 20, chosen).shown(move |app| chosen(app).is_some()));
    vec![
        tool("random", "Random brush", "D")
            .pressed(|app| app.map.tools.random)
            .click(|app| app.map.tools.random ^= true),
        divider(),
        fit_edges(),
        spacer(),
        right.class("inline.mouse"),
        overlay.pressed(|app| app.map.picking_overlay).click(|app| {
            (app.map.picking_overlay, app.settings.right_button) =
                (!app.map.picking_overlay, RightButton::Overlay as usize)
        }),
    ]
}

pub fn below() -> El {
    let toggle = |symbol: &str, label: &str, keys: &str, shown: fn(&mut Preferences) -> &mut bool| {
        tool(symbol, label, keys)
            .pressed(move |app| *shown(&mut Preferences::clone(&app.settings)))
            .click(move |app| *shown(&mut app.settings) ^= true)
    };
    let overlays = el("div.contents").shown(|app| !play::shows_story(app)).children([
        segments(
            "View",
            [("In game", true), ("Tiles only", false)]
                .map(|(label, on)| {
                    button("", label)
                        .pressed(move |app| app.settings.in_game == on)
                        .click(move |app| app.settings.in_game = on)
                })
                .into(),
        )
        .shown(|app| app.current_map().is_some_and(|map| has_in_game_view(map))),
        el("span.quiet.readout.wide").text("Show"),
        toggle("grid", "Show the grid", "G", |settings| &mut settings.grid.shown),
        toggle("collision", "Show collision", "", |settings| &mut settings.collision.shown),
        toggle("code", "Show codes", "", |settings| &mut settings.codes.shown).shown(codes::are_used),
        toggle("objects", "Show objects and events", "", |settings| &mut settings.objects)
            .shown(|app| !app.map.objects.index().all().is_empty()),
        toggle("region", "Show regions", "", |settings| &mut settings.regions)
            .shown(|app| app.current_map().is_some_and(|map| map.drawing == Drawing::Maker)),
    ]);
    toolbar("Overlays and zoom").class("below").children([
        overlays,
        spacer(),
        crate::canvas::playback::controls(),
        divider(),
        stage::zoom_controls(),
    ])
}
