//! The one editor for the properties of maps, layers, tilesets, tiles and objects, and for the defaults of fields.

mod adder;
mod values;

pub use adder::Adder;

use crate::app::App;
use crate::ui::menu::{Item, item};
use crate::ui::{Draft, El, Field, Memo, button, dialog, el, listing, tool};
use retile_editor::Refusal;
use retile_editor::maps::FieldEdit;
use retile_editor::properties::{PropertyEdit, PropertyRow, joint_properties, kind_name, property_rows};
use retile_model::types::Uses;
use retile_model::{Owner, Value};
use std::rc::Rc;

pub type Owners = fn(&App) -> Vec<Owner>;

#[derive(Clone, Copy)]
enum Subject {
    Owners(Owners),
    /// The default of a field of the chosen type, by the field's position.
    Default(usize),
}

impl Subject {
    fn owners(self, app: &App) -> Vec<Owner> {
        if let Self::Owners(owners) = self { owners(app) } else { Vec::new() }
    }

    fn rows(self, app: &App) -> Vec<PropertyRow> {
        let (fields, own) = match self {
            Self::Owners(owners) => joint_properties(app.document(), &owners(app)),
            Self::Default(at) => {
                let class = app.document().types.classes.get(app.map.objects.object_type);
                let field = class.and_then(|class| class.fields.get(at));
                field.map(|field| (field.clone(), field.default.clone())).into_iter().unzip()
            }
        };
        property_rows(&app.document().types, &fields, &own, listing::shown(app))
    }
}

/// The rows by the project's revision, the length of lists, the chosen type and the owners.
type Rows = Memo<(u32, usize, usize, Vec<Owner>), Vec<PropertyRow>>;

/// The way to one property. Its control follows the value by itself, so that it keeps the focus.
#[derive(Clone)]
struct Handle {
    subject: Subject,
    path: Rc<[usize]>,
    rows: Rows,
}

impl Handle {
    fn read<T: Default>(&self, part: impl FnOnce(&PropertyRow) -> T) -> T {
        self.rows.last().iter().find(|row| *row.path == *self.path).map(part).unwrap_or_default()
    }

    fn edit(&self, app: &mut App, edit: PropertyEdit) -> Result<(), Refusal> {
        match self.subject {
            Subject::Owners(owners) => {
                let owners = owners(app);
                app.editor.edit_property(&owners, &self.path, &edit)
            }
            Subject::Default(at) => {
                let edit = FieldEdit::Default(self.path.to_vec(), edit);
                app.editor.edit_field(app.map.objects.object_type, at, &edit).map(drop)
            }
        }
    }

    fn adder(&self, adder: &Adder, noun: &'static str, has_name: bool) -> El {
        let handle = self.clone();
        adder.form(noun, has_name, false, move |app, name, kind| {
            let kind = kind.ok_or("choose a type")?;
            handle.edit(app, PropertyEdit::Add(retile_model::Property { name: name.to_owned(), ..kind }))
        })
    }
}

fn list(subject: Subject, rows: Rows) -> El {
    let shown = rows.clone();
    // A row is built again only when one of these changes.
    let outlines = move |app: &App| {
        let key =
            (app.revisions.project, listing::shown(app), app.map.objects.object_type, subject.owners(app));
        let outline = |PropertyRow { path, property, field, .. }: &PropertyRow| {
            let list = app.document().types.enum_of(property).map(|it| (it.values.clone(), it.is_flags));
            let kind = (std::mem::discriminant(&property.value), property.type_name.clone(), list);
            (path.clone(), property.name.clone(), kind, field.is_some())
        };
        Vec::from_iter(rows.get(key, || subject.rows(app)).iter().map(outline))
    };
    el("ul.properties").list(outlines, move |app, (path, ..)| {
        let handle = Handle { subject, path: path.into(), rows: shown.clone() };
        handle.read(|it| Some(it.clone())).map_or_else(|| el("li"), |it| row(app, &handle, it))
    })
}

/// `whose` tells the buttons of several editors apart.
pub fn editor(whose: &str, owners: Owners) -> El {
    let (root, adder) =
        (Handle { subject: Subject::Owners(owners), path: Rc::new([]), rows: Rows::new() }, Adder::default());
    let add =
        button("plus", "Add a property").class("plain.name").label(&format!("Add a property to the {whose}"));
    el("div.stack.tight").children([
        list(root.subject, root.rows.clone()),
        adder.opener(add),
        root.adder(&adder, "property", true),
    ])
}

/// Edits the default of the chosen type's field at a position.
pub fn default_editor(field: usize) -> El {
    list(Subject::Default(field), Rows::new())
}

fn row(app: &App, handle: &Handle, shown: PropertyRow) -> El {
    let PropertyRow { path, property, field, .. } = &shown;
    let is_default = matches!(handle.subject, Subject::Default(_)) && path.len() == 1;
    let name = match property.name.as_str() {
        _ if is_default => "Default".to_owned(),
        "" => format!("Item {}", path[path.len() - 1] + 1),
        name => name.to_owned(),
    };
    let control = values::control(app, handle, &name, &shown)
        .attr("title", &format!("{name}: {}", kind_name(property)));
    let mut row = el("li.property").style("--depth", &(path.len() - 1).to_string()).child(control);
    let is_list = matches!(property.value, Value::List(_));
    let takes_more = is_list
        || matches!(property.value, Value::Class(_) if app.document().types.class_of(property).is_none());
    let adder = Adder::default();
    if takes_more {
        row = row.child(adder.opener(tool("plus", &format!("Add to {name}"), "")));
    }
    let [read, marked, acted_on] = [(); 3].map(|()| handle.clone());
    row = match field {
        _ if is_default => row,
        Some(_) => row.flag("data-default", move |_| !marked.read(|it| it.is_set)).child(
            tool("undo", &format!("Reset {name} to its default"), "")
                .class("reset")
                .usable(move |_| read.read(|it| it.is_set))
                .click(move |app| acted_on.edit(app, PropertyEdit::Remove)),
        ),
        None => {
            row.child(tool("more", &format!("Actions for {name}"), "").menu(move |app| menu(app, &acted_on)))
        }
    };
    row.children(takes_more.then(|| handle.adder(&adder, if is_list { "item" } else { "member" }, !is_list)))
}

fn menu(app: &App, handle: &Handle) -> Vec<Item> {
    let Some(property) = handle.read(|it| Some(it.property.clone())) else { return Vec::new() };
    let [renamed, removed, promoted] = [(); 3].map(|()| handle.clone());
    let (names, mut items) = ([property.name.clone(), property.type_name.clone()], Vec::new());
    if !property.name.is_empty() {
        items.push(item("pencil", "Rename…", move |app| ask_rename(app, renamed.clone(), names.clone())));
    }
    let owner = handle.subject.owners(app).first().copied().filter(|_| handle.path.len() == 1);
    let class =
        owner.and_then(|owner| app.document().type_of_owner(owner)).filter(|it| it.uses.meets(Uses::OBJECT));
    let classes = &app.document().types.classes;
    if let Some(at) = class.and_then(|class| classes.iter().position(|it| std::ptr::eq(it, class))) {
        items.push(item("objects", &format!("Make it a field of {}", classes[at].name), move |app| {
            let property = promoted.read(|it| Some(it.property.clone())).ok_or("that property is gone")?;
            app.editor.add_field(at, &property.name.clone(), Some(property))
        }));
    }
    items.push(item("trash", "Remove", move |app| removed.edit(app, PropertyEdit::Remove)));
    items
}

fn ask_rename(app: &mut App, handle: Handle, names: [String; 2]) {
    let fields = |_: &App, typed: &Draft<[String; 2]>| {
        vec![
            typed.name(|it| &mut it[0]),
            typed.text(Field::text("Your own class or enumeration, if any"), |it| &mut it[1]),
        ]
    };
    dialog::ask(app, ("Rename property", "OK"), names, fields, move |app, [name, class]| {
        handle.edit(app, PropertyEdit::Rename(name, class))
    });
}
