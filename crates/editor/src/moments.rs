//! Choosing the moment of a game that its maps show.

use crate::{Editor, Refusal};
use retile_model::{Document, Fact, MapId};

fn story(document: &Document, map: MapId) -> Result<usize, Refusal> {
    let position = document.map(map).and_then(|map| document.story_position(map));
    Ok(position.ok_or("this map belongs to no game")?)
}

impl Editor {
    /// Sets a switch, a variable or the like in the game that a map belongs to.
    pub fn set_fact(&mut self, map: MapId, fact: Fact, value: i64) -> Result<(), Refusal> {
        self.edit("Change game state", |document| {
            retile_story::set_fact(document, story(document, map)?, fact, value);
            Ok(())
        })
    }

    pub fn back_to_new_game(&mut self, map: MapId) -> Result<(), Refusal> {
        self.edit("Back to a new game", |document| {
            retile_story::back_to_new_game(document, story(document, map)?);
            Ok(())
        })
    }
}
