//! The selected objects in the inspector: their values, their doors, and their properties.

use super::{doors, space};
use crate::app::App;
use crate::app::topics::Topic;
use crate::ui::{Draft, El, Field, button, check, choice_of, dialog, el, listing, pair, row};
use retile_editor::Refusal;
use retile_editor::maps::{Door, LayerKind, ObjectField, link_name, type_label};
use retile_model::{Exit, MapId, MapLink, Object, Owner, Point, Shape, Size, limits};
use retile_story::words::Words;

fn first(app: &App) -> Option<&Object> {
    app.map.objects.selected().next().map(|placed| placed.object())
}

fn change(
    app: &mut App,
    step: &str,
    map: MapId,
    change: impl FnMut(&mut Object) -> Result<(), Refusal>,
) -> Result<(), Refusal> {
    app.editor.change_objects(step, map, app.map.objects.selection(), change)
}

fn field(map: MapId, which: ObjectField) -> El {
    let cell = |app: &App| app.current_map().map_or(Size::square(1), |map| map.tile_size);
    let value = move |app: &App| which.get(first(app)?, cell(app));
    let input =
        if which == ObjectField::Text { Field::lines(which.label()) } else { Field::text(which.label()) };
    let input = if which == ObjectField::Class { input.attr("list", "object-types") } else { input };
    let set = move |app: &mut App, text: &str| {
        let cell = cell(app);
        change(app, "Change object", map, |object| which.set(object, cell, text))
    };
    input.bind(move |app| value(app).unwrap_or_default(), set).shown(move |app| value(app).is_some())
}

pub fn fields(map: MapId) -> Vec<El> {
    use ObjectField::*;
    let title = |app: &App| match app.map.objects.selection().len() {
        1 => first(app).map(|it| type_label(app.document(), it)).unwrap_or_default(),
        count => format!("{count} objects"),
    };
    let visible = check(
        "Visible",
        |app| first(app).map(|it| it.visible),
        move |app, on| {
            change(app, "Show or hide objects", map, |object| {
                object.visible = on;
                Ok(())
            })
        },
    );
    let layers = |app: &App| {
        let holders = app.map.layer_rows.iter().filter(|row| row.kind == LayerKind::Objects);
        Vec::from_iter(holders.map(|row| (row.id, row.name.clone())))
    };
    let layer = choice_of(
        "Object layer",
        layers,
        |app| app.map.objects.selected().next().map(|placed| placed.layer),
        move |app, layer| app.editor.move_objects_to_layer(map, app.map.objects.selection(), layer),
    );
    let is_one = |app: &App| app.map.objects.selection().len() == 1;
    let owners = |app: &App| {
        app.current_map()
            .iter()
            .flat_map(|map| app.map.objects.selection().iter().map(|&id| Owner::Object(map.id, id)))
            .collect()
    };

    vec![
        row(vec![el("b.grow").text_of(title), super::types::object_button(map), visible]),
        el("div.pair").children([Name, Class].map(|it| field(map, it))),
        super::types::class_names(),
        crate::properties::editor("object", owners),
        el("div.fields")
            .shown(is_one)
            .children([X, Y, Column, Row, Width, Height, Rotation, Opacity].map(|it| field(map, it))),
        field(map, Text),
        el("div.pair")
            .shown(|app| first(app).is_some_and(|it| matches!(it.shape, Shape::Text(_))))
            .children([Font, TextSize].map(|it| field(map, it))),
        layer.shown(move |app| layers(app).len() > 1),
        el("div.stack.tight").shown(is_one).watching(&[Topic::SelectedObjects, Topic::Project], move |app| {
            first(app).map(|object| exits(app, map, object)).unwrap_or_default()
        }),
    ]
}

fn exits(app: &App, map: MapId, object: &Object) -> Vec<El> {
    let (document, words) = (app.document(), Words::new(app.document()));
    let words = document.map(map).map_or(words.clone(), |map| words.on_map(map));
    let story = document.map(map).and_then(|map| document.story_position(map));
    let go = |exit: &Exit| {
        let page = exit.page.map(|page| format!("Page {}: ", page + 1)).unwrap_or_default();
        let (label, guards, exit) = (
            format!("{page}{} at {}, {}", link_name(document, &exit.map), exit.cell.x, exit.cell.y),
            words.guards(exit),
            exit.clone(),
        );
        let guards = (!guards.0.is_empty()).then(|| {
            el("p.quiet.guards").child(crate::ui::icon("lock")).child(crate::story::phrase(&guards, story))
        });
        let go = button("door", &label).class("name").attr("title", "Go there");
        el("div.stack.tight").child(go.click(move |app| doors::go_through(app, &exit))).children(guards)
    };
    let mut rows: Vec<El> = object.exits.iter().take(200).map(go).collect();
    // An event's doors are in its script.
    if object.event.is_none() {
        let remove = move |app: &mut App| {
            change(app, "Remove door", map, |object| {
                object.exits.clear();
                Ok(())
            })
        };
        let (door, is_plain) =
            (Door::Plain(map, object.id), object.exits.iter().any(|it| it.scripted.is_none()));
        rows.extend(
            is_plain.then(|| {
                button("pin", "Choose where it leads").click(move |app| crate::story::aim(app, door))
            }),
        );
        rows.push(if !is_plain {
            button("door", "Make it a door…").click(move |app| ask_door(app, map))
        } else {
            button("close", "Remove the door").click(remove)
        });
    }
    rows
}

fn ask_door(app: &mut App, map: MapId) {
    let start = (app.document().maps.iter().position(|other| other.id != map).unwrap_or(0), Point::default());
    let fields = |_: &App, chosen: &Draft<(usize, Point)>| {
        let target = chosen.choice(
            "Leads to",
            |app| app.document().maps.iter().map(|map| map.name.clone()).collect(),
            |it| &mut it.0,
        );
        let [column, row] = ["Column", "Row"].map(|label| Field::number(label, 0, limits::MAP_SIDE.into()));
        vec![target, pair(chosen.number(column, |it| &mut it.1.x), chosen.number(row, |it| &mut it.1.y))]
    };
    dialog::ask(app, ("Door", "OK"), start, fields, move |app, (position, cell)| {
        let target = app.document().maps.get(position).ok_or("choose a map")?;
        target
            .size
            .rect()
            .contains(cell)
            .then_some(())
            .ok_or(format!("that map has {} cells, counted from 0", target.size))?;
        let exit = Exit::new(MapLink::Map(target.id), cell);
        change(app, "Make door", map, |object| {
            object.exits = vec![exit.clone()];
            Ok(())
        })
    });
}

/// Every object of the map, to select one by keyboard or by name.
pub fn list() -> Vec<El> {
    let items = |app: &App| {
        let named = |object: &Object| {
            (object.id, object.name.clone(), type_label(app.document(), object), !object.exits.is_empty())
        };
        app.map
            .objects
            .index()
            .all()
            .iter()
            .take(listing::shown(app))
            .map(|placed| named(placed.object()))
            .collect()
    };
    let list = el("ul.layers").label("Objects").list(items, |_, (id, name, title, is_door)| {
        let select = move |app: &mut App| {
            crate::story::select(app, id);
            let middle = app.map.objects.index().get(id).map(|placed| placed.bounds.at(0.5, 0.5));
            middle
                .filter(|middle| !space::seen(app).contains(*middle))
                .into_iter()
                .for_each(|middle| space::centre_on(app, middle));
        };
        let open = button(if is_door { "door" } else { "objects" }, &name)
            .class("plain.name")
            .child(el("small").text(&title));
        el("li.item").child(open.current(move |app| app.map.objects.selection().contains(&id)).click(select))
    });
    vec![list, listing::rest(|app| app.map.objects.index().all().len())]
}
