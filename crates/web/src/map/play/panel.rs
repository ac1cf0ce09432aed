//! Play's buttons above the map, and its readings and log in the inspector.

use super::{game, keys, shows_story, toggle, with_game};
use crate::app::App;
use crate::app::topics::Topic;
use crate::browser;
use crate::ui::{El, button, choice, el, facts, scrolling, tooltip};
use retile_model::{Rect, VEHICLES};
use retile_play::{Direction, Entry, EntryKind, Game};

/// The log shows this many of its latest entries.
const ENTRIES: usize = 50;

pub fn start_button() -> El {
    let button = button("play", "Play")
        .class("start-play")
        .attr("title", &tooltip("Play from the marked cell, or from the start", "W"));
    button.shown(|app| app.map.play.is_none()).click(toggle)
}

pub fn options() -> Vec<El> {
    let vehicle = choice(
        "Travelling",
        |_| ["On foot"].iter().chain(&VEHICLES).map(|name| (*name).to_owned()).collect(),
        |app| game(app).and_then(|game| game.walk.vehicle).map_or(0, |vehicle| vehicle + 1),
        |app, position| {
            with_game(app, |game, document| game.travel_by(document, position.checked_sub(1)));
            // After a click the list gives up the focus, so that the arrows walk. A keyboard user needs them in the list.
            if app.focus_by_pointer {
                browser::blur();
            }
        },
    );
    let labelled = |symbol: &str, label: &str, keys: &str| {
        button(symbol, label).class("plain.roomy").attr("title", &tooltip(label, keys))
    };
    vec![
        labelled("collision", "Through walls", "T")
            .pressed(|app| game(app).is_some_and(|game| game.walk.through_walls))
            .click(keys::toggle_walls),
        labelled("last", "End event", "Q")
            .usable(|app| game(app).is_some_and(Game::is_busy))
            .click(keys::end_event),
        labelled("first", "New game", "").shown(shows_story).click(|app| with_game(app, Game::restart)),
        vehicle.class("inline.travelling"),
        button("close", "Stop")
            .class("start-play.roomy")
            .attr("title", &tooltip("Stop playing", "W"))
            .click(toggle),
    ]
}

fn readings(app: &App) -> Vec<(&'static str, String)> {
    let Some(game @ Game { walk, state, .. }) = game(app) else { return Vec::new() };
    let mut rows = vec![("At", format!("{}, {}", walk.at.x, walk.at.y)), ("Steps", walk.steps.to_string())];
    let counts_battles = game.counts_battles;
    let counts = [("Damage", walk.damage), ("Battles", walk.battles.into())];
    rows.extend(
        counts
            .into_iter()
            .filter(|it| it.1 != 0 || counts_battles)
            .map(|(name, count)| (name, count.to_string())),
    );
    if !game.has_story() {
        rows.extend(counts_battles.then(|| ("Battle counter", walk.battle_counter.to_string())));
        return rows;
    }
    let party = Vec::from_iter(state.party.iter().filter_map(|actor| state.names.get(actor)).cloned());
    let items = Vec::from_iter(state.items.iter().map(|(&item, &count)| match count {
        1 => game.item_name(item),
        _ => format!("{count} × {}", game.item_name(item)),
    }));
    let lists = [("Money", game.money(state.gold)), ("Party", party.join(", ")), ("Items", items.join(", "))];
    rows.extend(lists.into_iter().filter(|(_, list)| !list.is_empty()));
    rows
}

fn entry(entry: &Entry) -> El {
    let item = el(match entry.kind {
        EntryKind::Refused => "li.warning",
        EntryKind::Damage | EntryKind::Battle => "li.error",
        EntryKind::Note => "li",
        EntryKind::Skipped => "li.quiet",
    });
    item.text(&entry.text).children(entry.condition.clone().map(|condition| {
        let asked = condition.clone();
        button("", "Take as true")
            .attr("title", "Until you leave this map")
            .pressed(move |app| game(app).is_some_and(|game| game.is_assumed(&asked)))
            .click(move |app| with_game(app, |game, _| game.assume(&condition, !game.is_assumed(&condition))))
    }))
}

pub fn panel() -> Vec<El> {
    let symbols = ["↖", "↑", "↗", "←", "•", "→", "↙", "↓", "↘"];
    let pad = Rect::new(-1, -1, 3, 3).points().zip(symbols).map(|(way, symbol)| {
        match Direction::of(way.x, way.y) {
            Some(direction) => button("", symbol)
                .label(&format!("Step {}", direction.name()))
                .click(move |app| keys::step(app, Some(direction))),
            None => button("", symbol)
                .label("Action key")
                .attr("title", &tooltip("Talk or use", "Enter"))
                .click(keys::act),
        }
    });
    let log =
        scrolling("ol.log", "Play log").attr("aria-live", "polite").watching(&[Topic::PlayLog], |app| {
            let Some(game) = game(app) else { return Vec::new() };
            // What the player can act on stays at the top.
            let latest = game.walk.log.iter().rev().filter(|entry| entry.condition.is_none());
            game.guesses().iter().rev().take(ENTRIES).chain(latest.take(ENTRIES)).map(entry).collect()
        });
    let state = el("div.grow")
        .showing(readings, |_, rows| vec![facts(rows).style("grid-template-columns", "auto 1fr")]);
    vec![el("div.row.readings").child(el("div.anchors").children(pad)).child(state), log]
}
