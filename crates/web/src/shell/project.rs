//! A project's properties, and the list of recent projects.

use crate::app::App;
use crate::io::projects::{self, Recent};
use crate::ui::{El, Field, button, dialog, el, hint, key, tool};
use retile_editor::tiles::ProjectProperties;
use retile_model::{Project, limits};

fn fill(app: &mut App, ProjectProperties { name, author, description, tile_size }: ProjectProperties) {
    (app.dialogs.texts, app.dialogs.sizes[0]) = ([name, author, description], tile_size);
}

fn typed(app: &App) -> ProjectProperties {
    let [name, author, description] = app.dialogs.texts.clone();
    ProjectProperties { name, author, description, tile_size: app.dialogs.sizes[0] }
}

fn fields() -> Vec<El> {
    vec![
        dialog::name_field(),
        dialog::text_field(Field::text("Author"), 1),
        dialog::text_field(Field::lines("Description"), 2),
        dialog::size_field::<0>(["Default tile width", "Default tile height"], limits::TILE_SIDE),
    ]
}

pub fn new_project(app: &mut App) {
    fill(
        app,
        ProjectProperties { name: "Untitled".to_owned(), ..ProjectProperties::of(&Project::default()) },
    );
    dialog::open(app, |_| {
        dialog::form("New project", fields(), "Create", |app| {
            typed(app)
                .create()
                .map(|project| projects::leave(app, move |app| projects::begin(app, project.clone().into())))
        })
    });
}

pub fn properties(app: &mut App) {
    fill(app, ProjectProperties::of(app.project()));
    dialog::open(app, |_| {
        dialog::form("Project properties", fields(), "Save", |app| {
            app.editor.set_project_properties(typed(app))
        })
    });
}

fn recent_row(app: &App, recent: &Recent) -> El {
    let (id, deleted, name) = (recent.id.clone(), recent.id.clone(), recent.name.clone());
    let is_open = id == app.autosave.id();
    let about = format!(
        "{} · {}",
        recent.summary,
        if is_open { "open now".to_owned() } else { projects::describe_time(recent.saved) }
    );
    let open = button("clock", &recent.name)
        .class("plain")
        .class("name")
        .child(el("small.clip").text(&about))
        .click(move |app| {
            let id = id.clone();
            if is_open {
                dialog::close(app)
            } else {
                projects::leave(app, move |_| projects::reopen(id.clone()))
            }
        });
    let delete = tool("trash", &format!("Delete {name}"), "").enabled(move |_| !is_open).click(move |app| {
        let id = deleted.clone();
        let text = format!("“{name}” will be removed from this browser. Files that you downloaded stay.");
        dialog::confirm(app, "Delete this project?", &text, "Delete", move |_| projects::delete(id.clone()));
    });
    el("li.item").child(open).child(delete)
}

pub fn recent(most: usize) -> El {
    let listed =
        |app: &App| key(app.recent.iter().map(|recent| (&recent.id, recent.revision)).collect::<Vec<_>>());
    el("ul.recent").label("Recent projects").region(listed, move |app| {
        app.recent.iter().take(most).map(|recent| recent_row(app, recent)).collect()
    })
}

pub fn recent_dialog(app: &mut App) {
    projects::list();
    dialog::open(app, |_| {
        let none = hint("No projects are saved in this browser yet.").shown(|app| app.recent.is_empty());
        dialog::panel("Recent projects", vec![recent(usize::MAX), none], Vec::new()).style("width", "520px")
    });
}
