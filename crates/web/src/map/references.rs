//! References between objects: picking one on the map, and their arrows.

use super::object_overlay::REACH;
use super::space::{self, Space};
use crate::app::App;
use crate::app::map::Picking;
use crate::browser;
use crate::canvas::stage::{self, Motion};
use crate::canvas::{ACCENT, Area, Spot};
use crate::ui::keys::Group;
use crate::ui::{El, button, choice, el, icon};
use retile_editor::maps::{Bounds, Placed, type_label};
use retile_editor::properties::{PropertyEdit, PropertyRow};
use retile_model::{ObjectId, Owner};

/// Past this many arrows in view, only those of the selected objects are drawn.
const MOST_ARROWS: usize = 400;
/// The most objects that the list offers in place of a click.
const MOST_LISTED: usize = 500;
/// The length of an arrow's head, in CSS pixels.
const HEAD: f64 = 9.0;

pub const KEYS: Group = Group {
    title: "Picking an object",
    active: |app| app.map.picking.is_some() && !app.dialogs.any(),
    commands: &[("Escape", "Leave the reference as it is", |app| app.map.picking = None)],
};

fn name_of(app: &App, placed: &Placed) -> String {
    let (object, label) = (placed.object(), type_label(app.document(), placed.object()));
    if object.name.is_empty() { label } else { format!("{} ({label})", object.name) }
}

pub fn target_name(app: &App, target: Option<ObjectId>) -> String {
    let Some(id) = target else { return "Pick…".to_owned() };
    app.map.objects.index().get(id).map_or_else(|| format!("{} is gone", id.get()), |it| name_of(app, it))
}

/// Has the next click on an object set a reference.
pub fn pick(app: &mut App, owners: Vec<Owner>, row: PropertyRow) {
    let target = row.field.map(|field| field.target).unwrap_or_default();
    let (path, name, revision) = (row.path, row.property.name, app.revisions.project);
    app.map.picking = Some(Picking { owners, path, name, target, revision, pointer: None });
    // A phone needs its room for the map.
    (app.map.play, app.pane) = (None, "");
}

fn suits(app: &App, picking: &Picking, placed: &Placed) -> bool {
    let is_source = matches!(picking.owners[..], [Owner::Object(_, id)] if id == placed.object().id);
    !is_source && (picking.target.is_empty() || app.document().class_of(placed.object()) == picking.target)
}

fn candidates(app: &App) -> impl Iterator<Item = &Placed> {
    let all = app.map.objects.index().all().iter();
    all.filter(|it| app.map.picking.as_ref().is_some_and(|picking| suits(app, picking, it))).take(MOST_LISTED)
}

fn under_pointer(app: &App) -> Option<&Placed> {
    let picking = app.map.picking.as_ref()?;
    let reach = REACH * browser::window().device_pixel_ratio() / stage::camera(app).zoom;
    app.map.objects.index().at(picking.pointer?, reach).into_iter().find(|it| suits(app, picking, it))
}

fn finish(app: &mut App, id: ObjectId) {
    let Some(Picking { owners, path, .. }) = app.map.picking.take() else { return };
    app.pane = "inspector";
    app.act(|editor| editor.edit_property(&owners, &path, &PropertyEdit::SetValue(id.get().to_string())));
}

fn request(app: &App) -> String {
    let Some(Picking { name, target, .. }) = &app.map.picking else { return String::new() };
    let (what, name) = (
        if target.is_empty() { "object" } else { target },
        if name.is_empty() { "the item".to_owned() } else { format!("“{name}”") },
    );
    format!("Click the {what} that {name} points to")
}

pub fn pointer(app: &mut App, event: stage::Pointer) {
    let at = (event.motion != Motion::Leave).then(|| space::position(app, event.at));
    app.map.picking.iter_mut().for_each(|picking| picking.pointer = at);
    match (event.motion, under_pointer(app).map(|it| it.object().id)) {
        (Motion::Release, _) if event.right => app.map.picking = None,
        (Motion::Tap, Some(id)) => finish(app, id),
        (Motion::Tap, None) => app.say(&format!("{}, or press Escape.", request(app))),
        _ => {}
    }
}

/// Says what to do while an object is being picked. Its list does the same without a pointer.
pub fn banner() -> El {
    let is_picking = |app: &App| app.map.picking.is_some();
    let controls = |_: &App, is_picking: bool| {
        if !is_picking {
            return Vec::new();
        }
        let names = |app: &App| {
            [String::new()].into_iter().chain(candidates(app).map(|it| name_of(app, it))).collect()
        };
        let chosen = crate::ui::Draft::new(0);
        let id = {
            let chosen = chosen.clone();
            move |app: &App| Some(candidates(app).nth(usize::checked_sub(chosen.get(), 1)?)?.object().id)
        };
        let (read, has_one) = (chosen.clone(), id.clone());
        let list = choice("Or choose", names, move |_| read.get(), move |_, at| chosen.edit(|it| *it = at));
        vec![
            el("b.row").attr("role", "status").child(icon("picker")).child(el("span").text_of(request)),
            list.class("inline"),
            button("", "Use it")
                .shown(move |app| has_one(app).is_some())
                .click(move |app| id(app).into_iter().for_each(|id| finish(app, id))),
            button("", "Cancel").attr("title", "Cancel (Esc)").click(|app| app.map.picking = None),
        ]
    };
    el("div.banner.picking").shown(is_picking).showing(is_picking, controls)
}

/// Where a line from the middle of an area towards a spot leaves it, at most `most` of the way there.
fn edge(area: Area, (x, y): Spot, gap: f64, most: f64) -> Spot {
    let (left, top) = area.at(0.5, 0.5);
    let (across, down) = (x - left, y - top);
    let share = ((area.width / 2.0 + gap) / across.abs()).min((area.height / 2.0 + gap) / down.abs());
    // An area that holds the other end, or nearly does, is pointed at in its middle.
    let share = if share > most { 0.0 } else { share };
    (left + across * share, top + down * share)
}

fn arrow(space: Space, from: Bounds, to: Bounds, colour: &str) {
    let (surface, from, to) = (space.surface, space.area(from), space.area(to));
    let gap = 4.0 * surface.ratio;
    let (start, end) = (edge(from, to.at(0.5, 0.5), gap, 0.45), edge(to, from.at(0.5, 0.5), gap, 0.9));
    let angle = (end.1 - start.1).atan2(end.0 - start.0);
    let barb = |turn: f64| {
        let (sine, cosine) = (angle + turn).sin_cos();
        (end.0 - cosine * HEAD * surface.ratio, end.1 - sine * HEAD * surface.ratio)
    };
    surface.context.begin_path();
    surface.trace(&mut [start, end].into_iter(), false);
    surface.trace(&mut [barb(0.45), end, barb(-0.45)].into_iter(), false);
    surface.outline_path(colour);
}

pub fn draw(app: &App, space: Space) {
    let (objects, seen) = (&app.map.objects, space::seen(app));
    let is_selected = |placed: &Placed| objects.selection().contains(&placed.object().id);
    if app.map.play.is_none() && (app.settings.objects || app.map.object_tool().is_some()) {
        let mut all = objects.index().references();
        all.retain(|(from, to)| {
            Bounds::around([from.bounds.at(0.5, 0.5), to.bounds.at(0.5, 0.5)]).meets(seen)
        });
        if all.len() > MOST_ARROWS {
            all.retain(|(from, to)| is_selected(from) || is_selected(to));
        }
        for (from, to) in all.into_iter().take(MOST_ARROWS) {
            let own = from.object().outline_colour(from.colour).to_string();
            arrow(space, from.bounds, to.bounds, if is_selected(from) { ACCENT } else { &own });
        }
    }
    let Some(picking) = &app.map.picking else { return };
    let offered = objects.index().within(seen).filter(|it| suits(app, picking, it)).take(MOST_ARROWS);
    let ring =
        |placed: &Placed| space.area(placed.bounds.grown(5.0 * space.surface.ratio / space.camera.zoom));
    offered.for_each(|it| space.surface.outline(ring(it), "#fff"));
    let hovered = under_pointer(app);
    hovered.into_iter().for_each(|it| space.surface.outline(ring(it), ACCENT));
    let end = hovered.map(|it| it.bounds).or(picking.pointer.map(|at| Bounds::around([at])));
    for owner in picking.owners.iter().take(MOST_ARROWS) {
        let from = if let Owner::Object(_, id) = owner { objects.index().get(*id) } else { None };
        from.zip(end).into_iter().for_each(|(from, end)| arrow(space, from.bounds, end, "#fff"));
    }
}
