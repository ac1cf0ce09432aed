//! The outlines, names and handles of a map's objects.

use super::overlays::FONTS;
use super::space::{self, Space};
use crate::app::App;
use crate::canvas::{ACCENT, Area, Texture};
use retile_editor::maps::{Bounds, ObjectTool, Placed};
use retile_editor::view::Dots;
use retile_model::{Align, Drawing, Map, ObjectKind, Position, Rgb, Shape};
use retile_render::Sprite;

/// How many CSS pixels from a handle or a line still count as on it.
pub const REACH: f64 = 6.0;
/// Past this many objects in view, names would only hide each other.
const MOST_NAMES: usize = 300;
/// Past this many objects, outlines are one pixel wide. Without a GPU, wider ones take five times as long.
const MOST_BOLD: usize = 200;
/// Past this many objects, each is a dot.
const MOST_OUTLINES: usize = 1500;
const DOOR: &str = "#ffd24a";

fn colour(placed: &Placed) -> Rgb {
    placed.object().outline_colour(placed.colour)
}

fn trace(space: Space, outline: &[Position], closed: bool) {
    match outline {
        [point] => {
            let ((x, y), size) = (space.spot(*point), 6.0 * space.surface.ratio);
            space
                .surface
                .trace(&mut [(x, y - size), (x + size, y), (x, y + size), (x - size, y)].into_iter(), true);
        }
        _ => space.trace(outline, closed),
    }
}

pub fn highlight(space: Space, objects: &[&Placed], colour: &str) {
    if objects.len() > MOST_OUTLINES {
        let rgb = colour.parse().unwrap_or_default();
        return dots(space, objects, &|_| rgb);
    }
    space.surface.context.begin_path();
    objects.iter().for_each(|placed| trace(space, &placed.outline(), placed.object().is_closed()));
    match objects.len() > MOST_BOLD {
        true => space.surface.hairline_path(colour),
        false => space.surface.outline_path(colour),
    }
}

pub fn draw(app: &App, space: Space, map: &Map) {
    let (objects, editing) = (&app.map.objects, app.map.object_tool().is_some());
    let is_played = app.settings.in_game && map.drawing == Drawing::Maker;
    // What has a picture needs no outline, and the player sees none but for the doors that can be clicked.
    let is_marked = |placed: &&Placed| match (placed.object().event.is_some(), &placed.object().shape) {
        (true, _) => editing || !is_played || !placed.object().exits.is_empty(),
        _ if placed.object().look.is_some() => {
            editing || !placed.object().visible || !placed.object().exits.is_empty()
        }
        _ if editing && placed.has_type => true,
        (_, Shape::Tile { .. }) => !placed.object().visible || !placed.object().exits.is_empty(),
        _ => true,
    };
    if editing || app.settings.objects {
        let marked: Vec<_> = objects.index().within(space::seen(app)).filter(is_marked).collect();
        if marked.len() > MOST_OUTLINES {
            dots(space, &marked, &colour)
        } else {
            outlines(space, &marked)
        }
        marked.iter().take(MOST_OUTLINES).for_each(|placed| text(space, placed));
        if marked.len() <= MOST_NAMES && space.cell_width() >= 28.0 {
            marked
                .iter()
                .filter(|it| editing || !is_played || it.object().event.is_none())
                .for_each(|placed| name(space, placed));
        }
    }
    if app.map.play.is_some() || app.map.tool_in_hand().is_some() {
        return;
    }
    let can_select = matches!(app.map.object_tool(), None | Some(ObjectTool::Select | ObjectTool::Points));
    objects
        .hovered()
        .filter(|_| can_select)
        .into_iter()
        .for_each(|it| highlight(space, &[it], if it.object().exits.is_empty() { "#fff" } else { DOOR }));
    let seen = space::seen(app);
    highlight(space, &Vec::from_iter(objects.selected().filter(|it| it.bounds.meets(seen))), ACCENT);
    if editing {
        handles(app, space);
    }
}

fn dots(space: Space, marked: &[&Placed], colour: &dyn Fn(&Placed) -> Rgb) {
    let dot = |placed: &&Placed| {
        let middle = placed.bounds.at(0.5, 0.5);
        ((middle.x(), middle.y()), colour(placed).opaque())
    };
    let Dots { bitmap, area, .. } = Dots::of(space.camera, space.surface.size, &mut marked.iter().map(dot));
    space.surface.draw_bitmap(&bitmap, area);
}

/// Draws one path for each run of a colour, since a canvas is slow to change its style.
fn outlines(space: Space, marked: &[&Placed]) {
    let surface = space.surface;
    for run in marked.chunk_by(|a, b| colour(a) == colour(b)) {
        let css = colour(run[0]).to_string();
        surface.context.begin_path();
        run.iter()
            .filter(|it| it.object().is_closed() || it.outline().len() == 1)
            .for_each(|placed| trace(space, &placed.outline(), true));
        surface.fill_path(&format!("{css}24"));
        run.iter()
            .filter(|it| !it.object().is_closed())
            .for_each(|placed| trace(space, &placed.outline(), false));
        if marked.len() > MOST_BOLD { surface.hairline_path(&css) } else { surface.stroke_path(&css, 1.5) }
    }
}

fn name(space: Space, placed: &Placed) {
    let (area, object, ratio) = (space.area(placed.bounds), placed.object(), space.surface.ratio);
    let shows_type = placed.has_type && object.name.is_empty() && !matches!(object.shape, Shape::Tile { .. });
    let name = if shows_type { &object.class } else { &object.name };
    if !name.is_empty() && !matches!(object.kind, ObjectKind::Vector(_)) {
        space.surface.font(10.0, FONTS[0].1, &colour(placed).to_string());
        let (x, y) = area.at(0.5, 0.0);
        let (down, width) = if object.event.is_some() {
            (10.0, area.width - 2.0)
        } else {
            (-12.0, area.width.max(120.0 * ratio))
        };
        space.surface.write(name, (x, y + down * ratio), width);
    }
}

fn text(space: Space, placed: &Placed) {
    let (object, context) = (placed.object(), &space.surface.context);
    let Shape::Text(text) = &object.shape else { return };
    let ((x, y), size) = (space.spot(placed.outline()[0]), f64::from(text.pixel_size));
    context.save();
    let _ = context
        .translate(x, y)
        .and(context.rotate(object.rotation.get().to_radians()))
        .and(context.scale(space.camera.zoom, space.camera.zoom));
    let style = [(text.italic, "italic "), (text.bold, "bold ")]
        .map(|(on, word)| if on { word } else { "" })
        .concat();
    context.set_font(&format!("{style}{size}px {:?}, sans-serif", text.font));
    context.set_fill_style_str(&Rgb::of(text.colour).to_string());
    let (align, share) = match text.align[0] {
        Align::Centre => ("center", 0.5),
        Align::End => ("right", 1.0),
        _ => ("left", 0.0),
    };
    context.set_text_align(align);
    context.set_text_baseline("top");
    text.text.lines().zip(0..64).for_each(|(line, row)| {
        drop(context.fill_text(line, object.size.x() * share, f64::from(row) * size * 1.2))
    });
    context.restore();
}

pub fn handles(app: &App, space: Space) {
    let (objects, surface) = (app.object_tools(), space.surface);
    let reach = REACH * surface.ratio / space.camera.zoom;
    let handle = |at: Position, colour: &str| {
        let area = space.area(Bounds::around([at]).grown(reach * 0.6));
        surface.fill(
            Area { x: area.x - 1.0, y: area.y - 1.0, width: area.width + 2.0, height: area.height + 2.0 },
            "#000",
        );
        surface.fill(area, colour);
    };
    if let Some(frame) = objects.frame() {
        space.trace_lines(vec![frame.turn_handle(reach)]);
        space.trace(&frame.corners(), true);
        surface.stroke_path(ACCENT, 1.0);
        frame.handles(reach).into_iter().for_each(|(_, at)| handle(at, "#fff"));
        handle(frame.turn_handle(reach).1, ACCENT);
    }
    for (index, at) in
        objects.edited_line().into_iter().flat_map(Placed::outline).enumerate().take(MOST_OUTLINES)
    {
        handle(at, if objects.chosen_point() == Some(index) { DOOR } else { "#fff" });
    }
    objects.band().into_iter().for_each(|band| surface.outline(space.area(band), "#fff"));
    if let Some((object, corners)) = objects.preview(app.object_editor().document()) {
        if let Shape::Tile { tile, shape, orientation } = object.shape {
            let texture =
                Texture::of(&Sprite { shape, orientation, ..Sprite::of(tile) }.draw(app.document()));
            surface
                .faded(0.7, || surface.draw(&texture, space.area(Bounds::around(corners.iter().copied()))));
        }
        surface.context.begin_path();
        trace(space, &corners, object.is_closed());
        surface.outline_path("#fff");
    }
}
