//! Playing a game, or walking on a map: starting and stopping, each frame's time, and the camera.

mod drawing;
mod keys;
mod message_box;
mod panel;

pub use drawing::{People, draw};
pub use keys::{KEYS, note_key, release_key, tap, touch_pad};
pub use message_box::message_box;
pub use panel::{options, panel, start_button};

use super::space;
use crate::app::App;
use crate::app::map::seed;
use crate::app::play::Play;
use crate::app::topics::{Topic, key, stamp};
use crate::app::view::Tab;
use crate::browser::{self, now, window};
use crate::canvas::{Camera, stage};
use crate::ui::runtime::request_frame;
use retile_model::{Document, Size};
use retile_play::{Game, Keys, Start, game_start};
use retile_render::map_bounds;
use retile_story::State;

/// A game starts at a zoom that shows at least this many cells, which is about what its own window did.
const CELLS_IN_VIEW: Size = Size::new(9, 12);
/// A walk zooms in, up to the actual size, until a cell is this many CSS pixels high.
const LEAST_CELL: f64 = 16.0;
/// A script may set variables in every frame, so the panels look at them only after this many milliseconds.
const STATE_INTERVAL: f64 = 250.0;

pub fn game(app: &App) -> Option<&Game> {
    app.map.play.as_ref().map(|play| &play.game)
}

/// Whether the stage shows a game as its player saw it, without the editor's marks.
pub fn shows_story(app: &App) -> bool {
    game(app).is_some_and(Game::has_story)
}

pub fn with_game(app: &mut App, change: impl FnOnce(&mut Game, &Document)) {
    if let Some(play) = &mut app.map.play {
        change(&mut play.game, app.editor.document());
    }
}

/// Play starts at the cell that is pointed at or marked; else where the game does; else in the middle of the view.
pub fn toggle(app: &mut App) {
    let (Some(current), None) = (app.current_map().cloned(), app.map.play.take()) else { return };
    app.map.cancel(&mut app.editor);
    let (document, middle) =
        (app.document(), space::lattice(app, &current).cell_at(space::seen(app).at(0.5, 0.5)));
    let beginning = game_start(document, &current).filter(|_| app.map.inspected().is_none());
    let map = document.maps.iter().find(|map| beginning.is_some_and(|it| it.0 == map.id)).unwrap_or(&current);
    let start = beginning.map_or(Start::Near(app.map.inspected().unwrap_or(middle)), |it| Start::Game(it.1));
    let game = Game::new(document, map, start, State::chosen(document.story_of(map)), seed());
    let (tile, ratio) = (map.tile_size, window().device_pixel_ratio());
    let screen = Size::new(tile.width * CELLS_IN_VIEW.width, tile.height * CELLS_IN_VIEW.height);
    let zoom = match game.has_story() {
        // A row or two fewer are worth the crisp pixels of the actual size.
        true => match Camera::fitted(screen, app.stage.size(), 0.0, 4.0 * ratio).zoom {
            0.7..1.0 => 1.0,
            zoom => zoom,
        },
        // The map in view may be a blank or tiny one, whose zoom would not suit the one where the game starts.
        false => stage::camera_of(app, map.id.get(), map_bounds(app.document(), map).size())
            .zoom
            .max((LEAST_CELL * ratio / f64::from(tile.height)).min(ratio)),
    };
    app.messages.open &= !game.has_story();
    (app.map.play, app.map.pinned) = (Some(Play::new(game)), None);
    keep_up(app, zoom);
    browser::blur();
}

/// Runs after every event, which may have changed the project or answered a question.
pub fn settle(app: &mut App) {
    let document = app.editor.document();
    app.map.play.take_if(|play| document.map(play.game.walk.map).is_none());
    with_game(app, Game::follow);
    if app.map.play.is_some() && !app.shows_world {
        keep_up(app, zoom(app));
    }
}

/// Lets the time of a frame pass. Returns whether more than the canvases has to show a change.
pub fn advance(app: &mut App) -> bool {
    let rests = app.dialogs.any() || app.work.is_some() || app.shows_world;
    let Some(play) = &mut app.map.play else { return false };
    let (time, game) = (now(), &mut play.game);
    let last_frame = play.last_frame.take();
    if rests {
        return false;
    }
    game.animation_time = app.clock.time().milliseconds;
    let keys = Keys { direction: play.pad.or(play.arrows.direction()), runs: play.runs };
    game.update(app.editor.document(), last_frame.map_or(1000.0 / 60.0, |last| time - last), keys);
    if !game.is_still() {
        play.last_frame = Some(time);
        request_frame();
    }
    let is_due = time > play.shown_state.1 + STATE_INTERVAL;
    let has_new_state =
        is_due && std::mem::replace(&mut play.shown_state, (game.state.clone(), time)).0 != game.state;
    let moment = (
        game.walk.map,
        game.walk.at,
        game.is_busy(),
        game.is_player_idle(),
        game.prompt().map(|it| it.number),
    );
    let shown = key((moment, stamp(app, &[Topic::PlayLog])));
    let is_new = app.map.play.as_mut().is_some_and(|play| std::mem::replace(&mut play.shown, shown) != shown);
    keep_up(app, zoom(app));
    is_new || has_new_state
}

/// The zoom of the map that the camera last followed the player on. The stage may still show the one before it.
fn zoom(app: &App) -> f64 {
    let followed = app.map.play.as_ref().and_then(|play| play.followed).map(|(map, ..)| map.get());
    let camera = app.view.cameras.iter().find(|(id, _)| Some(*id) == followed);
    camera.map_or_else(|| stage::camera(app).zoom, |(_, camera)| camera.zoom)
}

/// Shows the player's map, and keeps the player in the middle as far as the map's edges allow.
fn keep_up(app: &mut App, zoom: f64) {
    let Some(mut play) = app.map.play.take() else { return };
    let (id, view) = (play.game.walk.map, app.stage.size());
    if app.view.current != Some(Tab::Map(id)) {
        let is_new = !app.view.tabs.contains(&Tab::Map(id));
        app.show(Tab::Map(id));
        app.view.tabs.retain(|tab| Some(*tab) != play.own_tab.map(Tab::Map));
        play.own_tab = is_new.then_some(id);
    }
    let followed = Some((id, play.game.focus(), view, zoom));
    if std::mem::replace(&mut play.followed, followed) != followed {
        let bounds = map_bounds(app.document(), play.game.map());
        let focus = play.game.focus() - bounds.origin().into();
        let camera =
            Camera { zoom, ..Camera::default() }.following((focus.x(), focus.y()), bounds.size(), view);
        app.view.cameras.retain(|(other, _)| *other != id.get());
        app.view.cameras.push((id.get(), camera));
    }
    let number = play.game.prompt().map_or(0, |prompt| prompt.number);
    if play.marked.0 != number {
        play.marked = (number, 0);
    }
    app.map.play = Some(play);
}
