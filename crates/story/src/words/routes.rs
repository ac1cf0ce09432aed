//! Words for how people move.

use super::actions::sound;
use super::{Phrase, Words, on_or_off, phrase, seconds};
use retile_model::script::{Facing, Heading, Movement, Route, Step, Turn, Wander};

impl Words<'_> {
    /// “up × 3, turn left, wait 0.5 s”.
    pub fn route(&self, route: &Route) -> Phrase {
        let mut runs = route.steps.chunk_by(|a, b| a == b).map(|run| match run.len() {
            1 => self.step(&run[0]),
            count => phrase![self.step(&run[0]), format!(" × {count}")],
        });
        let steps = if route.steps.is_empty() { "no steps".into() } else { Phrase::joined(&mut runs, ", ") };
        phrase![steps, if route.repeats { ", over and over" } else { "" }]
    }

    /// How a page's event moves by itself. `None` if it stays.
    pub fn movement(&self, movement: &Movement) -> Option<Phrase> {
        Some(match &movement.wander {
            Wander::Stays => return None,
            Wander::Random => "Wanders about".into(),
            Wander::Approaches => "Follows the player".into(),
            Wander::Flees => "Flees from the player".into(),
            Wander::Paces(Facing::Up | Facing::Down) => "Paces up and down".into(),
            Wander::Paces(Facing::Left | Facing::Right) => "Paces left and right".into(),
            Wander::Route(route) => phrase!["Moves: ", self.route(route)],
        })
    }

    pub fn step(&self, step: &Step) -> Phrase {
        let either = |first: bool, words: [&str; 2]| words[usize::from(!first)].into();
        match *step {
            Step::Walk(Heading::Straight(facing)) => facing.name().into(),
            Step::Walk(Heading::Diagonal(across, along)) => phrase![along.name(), "-", across.name()],
            Step::Walk(Heading::Random) => "a random step".into(),
            Step::Walk(Heading::TowardsPlayer) => "towards the player".into(),
            Step::Walk(Heading::AwayFromPlayer) => "away from the player".into(),
            Step::Walk(Heading::Forwards) => "forwards".into(),
            Step::Walk(Heading::Backwards) => "backwards".into(),
            Step::Jump(by) if by.x == 0 && by.y == 0 => "jump".into(),
            Step::Jump(by) => format!("jump by ({}, {})", by.x, by.y).into(),
            Step::Turn(Turn::To(facing)) => phrase!["face ", facing.name()],
            Step::Turn(Turn::Right) => "turn right".into(),
            Step::Turn(Turn::Left) => "turn left".into(),
            Step::Turn(Turn::Around) => "turn around".into(),
            Step::Turn(Turn::RightOrLeft) => "turn right or left".into(),
            Step::Turn(Turn::Random) => "face any way".into(),
            Step::Turn(Turn::TowardsPlayer) => "face the player".into(),
            Step::Turn(Turn::AwayFromPlayer) => "face away from the player".into(),
            Step::Wait { milliseconds } => phrase!["wait ", seconds(milliseconds)],
            Step::SetSwitch { switch, on } => phrase!["turn ", self.switch(switch), " ", on_or_off(on)],
            Step::Speed(speed) => format!("speed {speed}").into(),
            Step::Frequency(frequency) => format!("frequency {frequency}").into(),
            Step::SpeedBy(change) => either(change > 0, ["faster", "slower"]),
            Step::FrequencyBy(change) => either(change > 0, ["more often", "less often"]),
            Step::AnimateWalking(on) => either(on, ["animate walking", "stop animating walking"]),
            Step::AnimateStanding(on) => either(on, ["step on the spot", "stop stepping on the spot"]),
            Step::KeepFacing(on) => either(on, ["keep facing this way", "turn freely"]),
            Step::Through(on) => either(on, ["pass through walls", "stop at walls"]),
            Step::Hidden(on) => either(on, ["vanish", "appear"]),
            Step::OnTop(on) => either(on, ["stay on top", "stop staying on top"]),
            Step::Dress(look) => either(look.is_some(), ["change looks", "have no picture"]),
            Step::Opacity(opacity) => format!("opacity {opacity}").into(),
            Step::Play(ref played) => phrase!["play ", sound(played)],
            Step::Code(ref code) => format!("the script “{code}”").into(),
            Step::Other(ref name) => name.as_str().into(),
        }
    }
}
