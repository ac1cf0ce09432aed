use retile_model::{Drawing, LayerId, Map, Size};

/// How a map is to be drawn.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MapOptions {
    /// The layers to draw; `None` for the visible ones.
    pub layers: Option<Vec<LayerId>>,
    /// Layers that the editor draws fainter than they are, from 0 to 255.
    pub dimmed: Vec<(LayerId, u8)>,
    pub no_background: bool,
    /// The pixels of a cell; `None` for the map's tile size. Tiles are averaged down or repeated up to it.
    pub cell: Option<Size>,
    /// Draws the map as the player sees it: on black, with the parallax and events, whatever `layers` lists.
    pub in_game: bool,
    /// Leaves out the events, for a game that draws them where they have walked to.
    pub no_events: bool,
}

impl MapOptions {
    #[must_use]
    pub fn in_game(self, in_game: bool) -> Self {
        Self { in_game, ..self }
    }
}

/// Whether the in-game view changes a map's picture.
pub fn has_in_game_view(map: &Map) -> bool {
    let is_of_a_game = map.drawing == Drawing::Maker && !map.path.is_empty();
    is_of_a_game || map.all_layers().any(|layer| layer.in_game_only)
}
