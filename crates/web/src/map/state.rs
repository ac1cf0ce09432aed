//! The switches and variables that a map looks at, to show it at any moment of its game.

use super::play;
use crate::app::App;
use crate::ui::{El, Field, Memo, button, check, el, folded, hint, listing};
use retile_editor::Refusal;
use retile_formats::counted;
use retile_model::{Fact, MapId, OrderBy, Story};
use retile_story::words::{Link, Words};
use retile_story::{State, looked_at};

/// The greatest value that RPG Maker's editors let a variable be compared with.
const GREATEST: i64 = 99_999_999;

/// A fact with its name, and how many events' pages depend on it.
type Row = (Fact, String, usize);

fn story(app: &App, map: MapId) -> Option<&Story> {
    app.document().story_of(app.document().map(map)?)
}

fn value(app: &App, map: MapId, fact: Fact) -> i64 {
    if let Some(game) = play::game(app) {
        return game.state.get(fact);
    }
    let chosen = story(app, map).and_then(|story| story.moment.get(&fact));
    match (chosen, fact) {
        (Some(&value), _) => value,
        (None, Fact::Member(_)) => State::new_game(story(app, map)).get(fact),
        (None, _) => 0,
    }
}

fn set(app: &mut App, map: MapId, fact: Fact, value: i64) -> Result<(), Refusal> {
    if app.map.play.is_some() {
        play::with_game(app, |game, _| game.set(fact, value));
        return Ok(());
    }
    app.settings.in_game = true;
    app.editor.set_fact(map, fact, value)
}

/// What changes the map's look comes first. What was changed on another map is listed too, so that it can be undone.
fn rows(app: &App, id: MapId) -> Vec<Row> {
    let (Some(map), Some(story)) = (app.document().map(id), story(app, id)) else { return Vec::new() };
    let (words, mut facts) = (Words::new(app.document()).on_map(map), looked_at(map, Some(story)));
    story.moment.keys().for_each(|&fact| _ = facts.entry(fact).or_default());
    let name = |fact: Fact| match fact {
        Fact::Switch(number) => words.name(Link::Switch(number)),
        Fact::Variable(number) => words.name(Link::Variable(number)),
        Fact::Item(item) => format!("{} held", words.name(Link::Item(item))),
        Fact::Member(actor) => format!("{} is in the party", words.name(Link::Actor(actor))),
        Fact::Gold => format!("Money ({})", words.currency()),
    };
    let mut rows = Vec::from_iter(facts.into_iter().map(|(fact, events)| (fact, name(fact), events)));
    rows.order_by(|row| row.2 == 0);
    rows
}

fn row(map: MapId, (fact, name, events): Row) -> El {
    let get = move |app: &App| value(app, map, fact);
    let number = |least: i64| {
        Field::number(&name, least, GREATEST).bind_number(get, move |app, value| set(app, map, fact, value))
    };
    let control = match fact {
        Fact::Switch(_) | Fact::Member(_) => {
            check(&name, move |app| get(app) != 0, move |app, on| set(app, map, fact, on.into()))
        }
        Fact::Variable(_) => number(-GREATEST),
        Fact::Item(_) | Fact::Gold => number(0),
    };
    let kind = match fact {
        Fact::Switch(number) => format!("Switch {number}. "),
        Fact::Variable(number) => format!("Variable {number}. "),
        _ => String::new(),
    };
    let effect = match events {
        0 => "It changes no event's page on this map.".to_owned(),
        _ => format!("It decides the page of {}.", counted(events, "event")),
    };
    el("li.fact").attr("title", &(kind + &effect)).child(control)
}

pub fn panel(map: MapId) -> El {
    let memo: Memo<u32, Vec<Row>> = Memo::new();
    // A stroke changes the project in every frame, and no script.
    let all = move |app: &App| match app.map.tools.is_busy() {
        true => memo.last(),
        false => memo.get(app.revisions.project, || rows(app, map)),
    };
    let [listed, counted_rows, any] = [(); 3].map(|()| all.clone());
    let changed = move |app: &App| story(app, map).map_or(0, |story| story.moment.len());
    let list = el("ul.facts-of-game").list(
        move |app| listed(app).iter().take(listing::shown(app)).cloned().collect(),
        move |_, fact| row(map, fact),
    );
    let reset = button("undo", "Back to a new game")
        .enabled(move |app| changed(app) > 0)
        .shown(|app| app.map.play.is_none())
        .click(move |app| app.editor.back_to_new_game(map));
    let about = hint("").text_of(|app| match app.map.play {
        Some(_) => "Changes count in this game, and not in the project.".to_owned(),
        None => "Change one to see the map at that moment of the game.".to_owned(),
    });
    folded("Game state", vec![about, list, listing::rest(move |app| counted_rows(app).len()), reset])
        .flag("data-changed", move |app| changed(app) > 0)
        .shown(move |app| !any(app).is_empty())
}
