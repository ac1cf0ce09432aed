//! Keys, taps and the pad for fingers.

use super::{game, shows_story, toggle, with_game};
use crate::app::App;
use crate::ui::keys::Group;
use crate::ui::{El, el, runtime, tool};
use retile_model::Point;
use retile_play::{Answer, Direction, Game, HeldArrows, Question};
use web_sys::KeyboardEvent;

/// Each arrow's key, direction and icon.
const ARROWS: [(&str, Direction, &str); 4] = [
    ("ArrowUp", Direction::Up, "up"),
    ("ArrowLeft", Direction::Left, "left"),
    ("ArrowRight", Direction::Right, "right"),
    ("ArrowDown", Direction::Down, "down"),
];

pub const KEYS: Group = Group {
    title: "Play",
    active: |app| app.map.play.is_some() && !app.dialogs.any() && !app.shows_world,
    commands: &[
        ("Left or Shift+Left", "Walk left, or with Shift run", |app| press_arrow(app, Direction::Left)),
        ("Up or Shift+Up", "Walk up, or mark the answer above", |app| press_arrow(app, Direction::Up)),
        ("Right or Shift+Right", "Walk right", |app| press_arrow(app, Direction::Right)),
        ("Down or Shift+Down", "Walk down, or mark the answer below", |app| {
            press_arrow(app, Direction::Down)
        }),
        ("Home", "Step up and left", |app| step(app, Some(Direction::UpLeft))),
        ("PageUp", "Step up and right", |app| step(app, Some(Direction::UpRight))),
        ("End", "Step down and left", |app| step(app, Some(Direction::DownLeft))),
        ("PageDown", "Step down and right", |app| step(app, Some(Direction::DownRight))),
        ("Enter or Space or Z", "Talk, use, read on, or answer", act_by_key),
        ("Escape or X", "Cancel a question", cancel),
        ("T", "Walk through walls", toggle_walls),
        ("Q", "End the running event", end_event),
        ("W", "Stop playing", toggle),
    ],
};

/// Call this for every key that goes down or up, before its command runs.
pub fn note_key(app: &mut App, event: &KeyboardEvent) {
    if let Some(play) = &mut app.map.play {
        (play.runs, play.is_repeat) = (event.shift_key(), event.repeat());
    }
}

/// An empty name releases every key.
pub fn release_key(app: &mut App, name: &str) {
    let Some(play) = &mut app.map.play else { return };
    if name.is_empty() {
        play.arrows.release_all();
        (play.pad, play.runs) = (None, false);
    } else if let Some(&(_, arrow, _)) = ARROWS.iter().find(|(key, ..)| *key == name) {
        let direction = play.arrows.release(arrow);
        step(app, direction);
    }
}

/// Moves the mark among the answers. Returns false where there are none.
fn move_mark(app: &mut App, arrow: Direction) -> bool {
    let Some(play) = &mut app.map.play else { return false };
    let count = play.game.prompt().map_or(0, |prompt| play.game.offers(prompt).len());
    if count > 0 {
        let (marked, by) = (play.marked.1.min(count - 1) as i32, arrow.offset().y);
        play.marked.1 = (marked + by).rem_euclid(count as i32) as usize;
    }
    count > 0
}

fn press_arrow(app: &mut App, arrow: Direction) {
    if move_mark(app, arrow) {
        return;
    }
    let Some(play) = &mut app.map.play else { return };
    let direction = play.arrows.press(arrow);
    if play.arrows.is_waiting() {
        runtime::after(HeldArrows::WAIT, |app| {
            let direction = app.map.play.as_mut().and_then(|play| play.arrows.stop_waiting());
            step(app, direction);
        });
    }
    step(app, direction);
}

pub(super) fn step(app: &mut App, direction: Option<Direction>) {
    with_game(app, |game, _| direction.into_iter().for_each(|direction| game.press_direction(direction)));
}

fn is_reading(app: &App) -> bool {
    game(app).and_then(Game::prompt).is_some_and(|prompt| prompt.question == Question::None)
}

/// A held key hurries through messages, but answers no question and starts no talk again.
fn act_by_key(app: &mut App) {
    if is_reading(app) || app.map.play.as_ref().is_some_and(|play| !play.is_repeat) {
        act(app);
    }
}

pub(super) fn act(app: &mut App) {
    let marked = app.map.play.as_ref().map_or(0, |play| play.marked.1);
    with_game(app, |game, document| match game.prompt().map(|prompt| game.offers(prompt).len()) {
        Some(count) => game.answer(document, &Answer::Pick(marked.min(count.saturating_sub(1)))),
        None => game.press_action(),
    });
}

/// Players press Escape out of habit, for the menu, so it does not throw a game away.
fn cancel(app: &mut App) {
    match (game(app).is_some_and(Game::is_busy), shows_story(app)) {
        (false, false) => return toggle(app),
        (false, true) => app.say("The game's menu is not played. Press W to stop playing."),
        (true, _) => {}
    }
    with_game(app, Game::press_cancel);
}

pub(super) fn toggle_walls(app: &mut App) {
    with_game(app, |game, _| game.walk.through_walls ^= true);
}

pub(super) fn end_event(app: &mut App) {
    if app.map.play.as_mut().is_some_and(|play| !play.game.end_event()) {
        app.say("No event is running.");
    }
}

/// In a game a tap walks to a cell. On a plain map, with Shift or through walls, it jumps there.
pub fn tap(app: &mut App, cell: Option<Point>, with_shift: bool) {
    if is_reading(app) && !with_shift {
        return act(app);
    }
    with_game(app, |game, document| match cell {
        Some(cell) if with_shift || game.walk.through_walls || !game.has_story() => {
            game.jump_to(document, cell)
        }
        Some(cell) => game.walk_to(cell),
        None => {}
    });
}

/// Four arrows to hold and the action key, which the style sheet shows where there is a touch screen.
pub fn touch_pad() -> El {
    let arrows = ARROWS.map(|(_, direction, symbol)| {
        tool(symbol, &format!("Walk {}", direction.name()), "").class(symbol).on(
            "pointerdown",
            move |app, _| {
                app.map.play.iter_mut().for_each(|play| play.pad = Some(direction));
                step(app, Some(direction));
            },
        )
    });
    let lift = |app: &mut App, _: &web_sys::Event| app.map.play.iter_mut().for_each(|play| play.pad = None);
    let pad = el("div.touch-pad").shown(|app| game(app).is_some_and(|game| game.prompt().is_none()));
    pad.child(el("div.cross").children(arrows))
        .child(tool("check", "Talk or use", "").class("action").click(act))
        .on("contextmenu", |_, event| event.prevent_default())
        .on_window("pointerup", lift)
        .on_window("pointercancel", lift)
}
