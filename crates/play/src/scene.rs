//! What is drawn over the map's own picture, which has no events while a game is played.

use crate::game::Game;
use crate::people::Person;
use retile_model::{Document, Drawing, Figure, Layout, Look, OrderBy, Point, Position};
use retile_render::{PersonPlacer, PlacedPerson, Time};
use std::collections::BTreeSet;

#[derive(Default)]
pub struct Scene {
    /// The player and the events that show a picture, from the back.
    pub people: Vec<PlacedPerson>,
    /// Whether the player has no picture of the game's, and is drawn as [`crate::Walk::figure`].
    pub needs_figure: bool,
    /// Whether the game hides the player.
    pub is_player_hidden: bool,
    /// The cell of whatever the action key would start.
    pub within_reach: Option<Point>,
    /// The cell that the player is walking to.
    pub goal: Option<Point>,
}

impl Game {
    /// The middle of the place where the player stands, in the map's picture.
    pub fn focus(&self) -> Position {
        self.player().place(Layout::new(&self.map)).0
    }

    /// The player's cell and, during a step, the one that is being left.
    pub fn cells_under_player(&self) -> impl Iterator<Item = Point> {
        let player = self.player();
        [player.at]
            .into_iter()
            .chain(player.stride.map(|stride| stride.from).filter(|&from| from != player.at))
    }

    /// `shows` says whether any of the box between two corners is in view.
    pub fn scene(
        &self,
        document: &Document,
        time: Time,
        shows: &dyn Fn(Position, Position) -> bool,
    ) -> Scene {
        let (layout, placer) = (Layout::new(&self.map), PersonPlacer::new(document, &self.map, time));
        let has_picture = |look: &Look| match look.figure {
            Figure::Frame { image, .. } => document.image(image).is_some_and(|image| !image.is_missing()),
            Figure::Tile { .. } => true,
        };
        let player = self.player();
        let needs_figure = !player.page.look.as_ref().is_some_and(has_picture);
        // Each event would ask this of every layer, so it is asked once.
        let hidden = self
            .map
            .flat_layers()
            .into_iter()
            .filter(|flat| !flat.shown)
            .flat_map(|flat| flat.layer.objects());
        let hidden: BTreeSet<_> = hidden.map(|object| object.id).collect();
        let events = self.events().iter().filter(|it| it.object.visible && !hidden.contains(&it.object.id));
        let place = |person: &Person| {
            let look = person.page.look.filter(|_| !person.is_hidden)?;
            let look = document.posed(look, person.facing, person.frames.map(|frames| frames as u32));
            let (middle, height) = person.place(layout);
            let placed = placer.place((look, person.page.priority), middle, height)?;
            shows(placed.corner.into(), Position::from(placed.corner) + placed.size().into()).then(|| {
                match self.map.drawing {
                    Drawing::Stretched => placer.cover_on_storey(placed, self.walk.layer),
                    _ => placer.cover(placed),
                }
            })
        };
        let mut people = Vec::from_iter(events.chain((!needs_figure).then_some(player)).filter_map(place));
        people.order_by(PlacedPerson::order);
        let is_free = !self.is_busy() && !player.is_moving();
        Scene {
            people,
            needs_figure,
            is_player_hidden: player.is_hidden
                || player.page.look.map_or(self.leaders_look().is_some(), |look| look.opacity == 0),
            within_reach: is_free.then(|| self.within_reach(document)).flatten().map(|(at, _)| at),
            goal: self.controls.goal.as_ref().map(|goal| goal.cell),
        }
    }
}
