//! The control for each type of value.

use super::{Handle, Subject};
use crate::app::App;
use crate::map::references;
use crate::ui::{El, Field, button, check, choice, el, hint, tool};
use retile_editor::Refusal;
use retile_editor::properties::{PropertyEdit, PropertyRow, kind_name, value_text};
use retile_model::types::Enum;
use retile_model::{ObjectId, Owner, Rgb, Value};

impl Handle {
    fn set(&self, app: &mut App, text: impl ToString) -> Result<(), Refusal> {
        self.edit(app, PropertyEdit::SetValue(text.to_string()))
    }

    fn bound(&self, field: Field) -> El {
        let (read, written) = (self.clone(), self.clone());
        field.bind(
            move |_| read.read(|it| value_text(&it.property.value)),
            move |app, text| written.set(app, text),
        )
    }

    fn chosen(&self, list: &Enum) -> Vec<usize> {
        self.read(|it| list.chosen(&it.property.value))
    }

    fn target(&self) -> Option<ObjectId> {
        self.read(|it| if let Value::Object(id) = it.property.value { id } else { None })
    }
}

/// A name beside controls that have names of their own.
fn labelled(name: &str, controls: El) -> El {
    el("div.field").attr("role", "group").label(name).child(el("span.label").text(name)).child(controls)
}

pub(super) fn control(app: &App, handle: &Handle, name: &str, row: &PropertyRow) -> El {
    if let Some(list) = app.document().types.enum_of(&row.property) {
        return if list.is_flags { flags(handle, name, list) } else { one_of(handle, name, list) };
    }
    let (read, written) = (handle.clone(), handle.clone());
    let is_on_map = matches!(
        handle.subject.owners(app).first(),
        Some(Owner::Map(_) | Owner::Layer(..) | Owner::Object(..))
    );
    match row.property.value {
        Value::Class(_) | Value::List(_) => {
            labelled(name, el("small.quiet.clip").text(&kind_name(&row.property)))
        }
        Value::Bool(_) => {
            let is_on = move |_: &App| read.read(|it| it.property.value == Value::Bool(true));
            check("", is_on, move |app, on| written.set(app, on))
                .class("field")
                .child(el("span.label").text(name))
        }
        Value::Integer(_) => number(handle, name, "1"),
        Value::Number(_) => number(handle, name, "any"),
        Value::Text(_) => handle.bound(Field::lines(name).attr("rows", "1")),
        Value::Colour(_) => {
            let colour = move |_: &App| {
                read.read(|it| {
                    if let Value::Colour(Some(colour)) = it.property.value {
                        Rgb::of(colour)
                    } else {
                        Rgb::BLACK
                    }
                })
            };
            let picker =
                Field::colour(&format!("Pick {name}"), colour, move |app, colour| written.set(app, colour));
            el("div.row.grow")
                .child(handle.bound(Field::text(name).attr("placeholder", "#rrggbb")))
                .child(picker.class("bare.colour"))
        }
        Value::Object(_) if is_on_map => reference(handle, name),
        Value::Object(_) if matches!(handle.subject, Subject::Default(_)) => labelled(name, hint("None")),
        Value::Object(_) | Value::File(_) => handle.bound(Field::text(name)),
    }
}

fn number(handle: &Handle, name: &str, step: &str) -> El {
    let limit = |end: usize| {
        let handle = handle.clone();
        move |_: &App| {
            handle.read(|it| Some(it.field.as_ref()?.limits[end]?.get().to_string())).unwrap_or_default()
        }
    };
    let field = Field::text(name).attr("type", "number").attr("step", step);
    handle.bound(field.input(|input| input.attr_of("min", limit(0)).attr_of("max", limit(1))))
}

fn one_of(handle: &Handle, name: &str, list: &Enum) -> El {
    let [named, read, written] = [(); 3].map(|()| (handle.clone(), list.clone()));
    // A value that the enum does not have is shown as it is, after the others.
    let names = move |_: &App| {
        let (handle, list) = &named;
        let unknown =
            handle.chosen(list).is_empty().then(|| handle.read(|it| value_text(&it.property.value)));
        list.values.iter().cloned().chain(unknown).collect()
    };
    choice(
        name,
        names,
        move |_| read.0.chosen(&read.1).first().copied().unwrap_or(read.1.values.len()),
        move |app, at| {
            if at < written.1.values.len() { written.0.set(app, written.1.value(&[at])) } else { Ok(()) }
        },
    )
}

fn flags(handle: &Handle, name: &str, list: &Enum) -> El {
    let flag = |(at, value): (usize, &String)| {
        let [read, (handle, list)] = [(); 2].map(|()| (handle.clone(), list.clone()));
        button("", value).pressed(move |_| read.0.chosen(&read.1).contains(&at)).click(move |app| {
            let mut chosen = handle.chosen(&list);
            if chosen.contains(&at) {
                chosen.retain(|it| *it != at)
            } else {
                chosen.push(at)
            }
            handle.set(app, list.value(&chosen))
        })
    };
    labelled(name, el("div.chips").children(list.values.iter().enumerate().take(32).map(flag)))
}

fn reference(handle: &Handle, name: &str) -> El {
    let [named, picking, picked, has_one, cleared] = [(); 5].map(|()| handle.clone());
    let pick = button("picker", "")
        .class("grow")
        .attr("title", &format!("Pick {name} on the map"))
        .child(el("span.clip").text_of(move |app| references::target_name(app, named.target())))
        .pressed(move |app| {
            app.map
                .picking
                .as_ref()
                .is_some_and(|it| *it.path == *picking.path && it.owners == picking.subject.owners(app))
        })
        .click(move |app| {
            let row = picked.read(|it| Some(it.clone()));
            row.into_iter().for_each(|row| references::pick(app, picked.subject.owners(app), row));
        });
    // A field is emptied by resetting it.
    let clear = tool("close", &format!("Clear {name}"), "")
        .shown(move |_| has_one.target().is_some() && has_one.read(|it| it.field.is_none()))
        .click(move |app| cleared.set(app, ""));
    labelled(name, el("div.row").child(pick).child(clear))
}
