//! A character's tab, which shows it walking, and its inspector.

mod list;

pub use list::{delete, list};

use crate::app::App;
use crate::app::topics::Topic;
use crate::app::view::Tab;
use crate::canvas::{picture, playback};
use crate::export;
use crate::ui::{El, Field, button, el, facts, hint, scrolling, section, spacer, toolbar};
use retile_editor::characters::{appearances, is_hero};
use retile_formats::export::{CHARACTERS, GIF};
use retile_formats::{counted, paths};
use retile_model::{Character, CharacterId, Motion, Pose, Size};

const WALKING: Size = Size::square(128);
const OTHER: Size = Size::square(96);

fn find(app: &App, id: CharacterId) -> Option<&Character> {
    app.document().characters.get(&id)
}

/// One animation as it plays, above its name.
fn playing(id: CharacterId, motion: Motion, room: Size) -> El {
    let name = motion.pose.name();
    let frame = move |app: &App| {
        let (frame, next_change) = motion.at(app.clock.time().milliseconds);
        app.clock.wake_at(next_change);
        frame
    };
    let draw = move |app: &App, frame| {
        find(app, id).map(|it| app.document().draw_frame(it, frame)).unwrap_or_default()
    };
    el("figure").child(picture(&name, room, frame, draw)).child(el("figcaption").text(&name))
}

fn animations(app: &App, id: CharacterId) -> Vec<El> {
    let Some(character) = find(app, id) else { return Vec::new() };
    if app.document().frame_size(character).is_none() {
        return vec![hint(
            "Its pictures are not open. Drop its sheet here, or its animations and their tilesets.",
        )];
    }
    let (walks, mut others): (Vec<_>, Vec<_>) =
        character.motions().into_iter().partition(|motion| matches!(motion.pose, Pose::Walk(_)));
    // A single frame of standing is already seen in the walk.
    others.retain(|it| {
        matches!(it.pose, Pose::Named(_)) || walks.iter().all(|walk| !walk.frames.contains(&it.frames[0]))
    });
    let group = |motions: Vec<Motion>, room| {
        el("div.motions").children(motions.into_iter().map(|it| playing(id, it, room)))
    };
    vec![group(walks, WALKING), group(others, OTHER)]
}

pub fn document(id: CharacterId) -> Vec<El> {
    let tools = toolbar("Character").children([
        playback::controls(),
        spacer(),
        button("export", "Walking sheet…").click(|app| export::open_in(app, CHARACTERS)),
        button("film", "GIF…").click(|app| export::open_in(app, GIF)),
    ]);
    let stage = scrolling("div.character", "Animations").attr("role", "group");
    vec![tools, stage.watching(&[Topic::Project], move |app| animations(app, id))]
}

fn details(app: &App, id: CharacterId) -> Vec<El> {
    let Some(character) = find(app, id) else { return Vec::new() };
    let label = retile_formats::missing::image_label(app.document(), id.image);
    let size = app.document().frame_size(character).map_or(label.to_owned(), |size| format!("{size} px"));
    let rows = [
        ("File", paths::file_name(&character.path).to_owned()),
        ("Format", character.format.name().to_owned()),
        ("Frame", size),
    ];
    let hero = is_hero(app.document(), id).then(|| hint("The game starts with this hero."));
    [facts(rows)].into_iter().chain(hero).collect()
}

fn maps(app: &App, id: CharacterId) -> Vec<El> {
    let rows = Vec::from_iter(appearances(app.document(), id).into_iter().map(|(map, count)| {
        let (tab, count) = (Tab::Map(map.id), el("small").text(&count.to_string()));
        el("li.item")
            .child(button("map", &map.name).class("plain.name").child(count).click(move |app| app.show(tab)))
    }));
    vec![if rows.is_empty() { hint("No map shows this character.") } else { el("ul").children(rows) }]
}

pub fn inspector(id: CharacterId) -> Vec<El> {
    let name = Field::text("Name").bind(
        move |app| Tab::Character(id).name(app.document()).to_owned(),
        move |app, name| app.editor.rename_character(id, name),
    );
    let live = |build: fn(&App, CharacterId) -> Vec<El>| {
        el("div.stack").watching(&[Topic::Project], move |app| build(app, id))
    };
    vec![section("Character", vec![name, live(details)]), section("Appears on", vec![live(maps)])]
}

pub fn status(app: &App) -> String {
    let Some(character) = app.current_character() else { return String::new() };
    format!(
        "{} · Download PNG gives a walking sheet for MV and MZ.",
        counted(character.motions().len(), "animation")
    )
}
