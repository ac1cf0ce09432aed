//! The game that is being played, and what the page keeps beside it.

use retile_model::{MapId, Position, Size};
use retile_play::{Direction, Game, HeldArrows};
use retile_story::State;

pub struct Play {
    pub game: Game,
    pub arrows: HeldArrows,
    /// The direction that a finger holds on the pad.
    pub pad: Option<Direction>,
    /// Whether Shift is down.
    pub runs: bool,
    /// Whether the key that is being handled has been held, rather than pressed afresh.
    pub is_repeat: bool,
    /// The number of the prompt that is shown, and the position of the marked answer in it.
    pub marked: (u32, usize),
    /// The page's time at the last frame. `None` after a rest.
    pub last_frame: Option<f64>,
    /// The player's map and place, the stage's size and the zoom, when the camera was last set.
    pub followed: Option<(MapId, Position, Size, f64)>,
    /// A tab that the game opened itself, and closes when the player leaves its map.
    pub own_tab: Option<MapId>,
    /// A hash of what the panels last showed.
    pub shown: u64,
    /// The state that the panels last showed, and when that was compared.
    pub shown_state: (State, f64),
}

impl Play {
    pub fn new(game: Game) -> Self {
        Self {
            arrows: HeldArrows::new(!game.has_story()),
            game,
            pad: None,
            runs: false,
            is_repeat: false,
            marked: (0, 0),
            last_frame: None,
            followed: None,
            own_tab: None,
            shown: 0,
            shown_state: Default::default(),
        }
    }
}
