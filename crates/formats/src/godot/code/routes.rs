//! Routes as lists of the runtime's `Step`.

use super::commands::{seconds, sound_arguments};
use super::text::{call, list, string};
use super::values::way;
use super::{Coder, Skipped};
use crate::godot::syntax::whole_vector;
use retile_model::script::{Heading, Route, Step, Turn, Who};

impl Coder<'_, '_> {
    pub fn send(&mut self, who: Who, route: &Route, waits: bool) -> String {
        let start = format!("{}({}, ", if waits { "await move" } else { "start_moving" }, self.who(who));
        let end = match (route.repeats, route.skips_blocked) {
            (false, false) => ")",
            (true, false) => ", Route.REPEATS)",
            (false, true) => ", Route.SKIPS_BLOCKED)",
            (true, true) => ", Route.REPEATS | Route.SKIPS_BLOCKED)",
        };
        format!("{start}{}{end}", self.steps(route, start.len() + end.len()))
    }

    /// `taken` is the length of the rest of the line.
    pub fn steps(&mut self, route: &Route, taken: usize) -> String {
        let runs = route.steps.chunk_by(|a, b| a == b && !matches!(a, Step::Code(_) | Step::Other(_)));
        let written = runs.filter_map(|run| {
            let times = if run.len() > 1 { format!(".times({})", run.len()) } else { String::new() };
            Some(format!("Step.{}{times}", self.step(&run[0])?))
        });
        list(["[", "]"], &written.collect::<Vec<_>>(), taken)
    }

    fn step(&mut self, step: &Step) -> Option<String> {
        let change =
            |property: &str, value: &dyn std::fmt::Display| format!("change(&\"{property}\", {value})");
        Some(match *step {
            Step::Walk(Heading::Straight(facing)) => format!("walk({})", way(facing)),
            Step::Walk(Heading::Diagonal(across, along)) => format!("walk({} + {})", way(along), way(across)),
            Step::Walk(Heading::Random) => "walk_at_random()".to_owned(),
            Step::Walk(Heading::TowardsPlayer) => "approach()".to_owned(),
            Step::Walk(Heading::AwayFromPlayer) => "flee()".to_owned(),
            Step::Walk(Heading::Forwards) => "forwards()".to_owned(),
            Step::Walk(Heading::Backwards) => "backwards()".to_owned(),
            Step::Jump(by) => format!("jump({})", whole_vector(by)),
            Step::Turn(Turn::To(facing)) => format!("face({})", way(facing)),
            Step::Turn(Turn::Right) => "turn_right()".to_owned(),
            Step::Turn(Turn::Left) => "turn_left()".to_owned(),
            Step::Turn(Turn::Around) => "turn_around()".to_owned(),
            Step::Turn(Turn::RightOrLeft) => "turn_right_or_left()".to_owned(),
            Step::Turn(Turn::Random) => "turn_at_random()".to_owned(),
            Step::Turn(Turn::TowardsPlayer) => "face_hero()".to_owned(),
            Step::Turn(Turn::AwayFromPlayer) => "face_away()".to_owned(),
            Step::Wait { milliseconds } => format!("wait({})", seconds(milliseconds)),
            Step::SetSwitch { switch, on } => {
                format!("set_switch(&\"{}\", {on})", self.database.switch(switch))
            }
            Step::Speed(speed) => change("speed", &speed),
            Step::Frequency(frequency) => change("frequency", &frequency),
            Step::SpeedBy(amount) => format!("change_by(&\"speed\", {amount})"),
            Step::FrequencyBy(amount) => format!("change_by(&\"frequency\", {amount})"),
            Step::AnimateWalking(on) => change("animates_walking", &on),
            Step::AnimateStanding(on) => change("animates_standing", &on),
            Step::KeepFacing(on) => change("keeps_facing", &on),
            Step::Through(on) => change("through", &on),
            Step::Hidden(on) => change("is_hidden", &on),
            Step::OnTop(on) => change("is_on_top", &on),
            Step::Opacity(opacity) => change("opacity", &format!("{:.2}", f64::from(opacity) / 255.0)),
            Step::Dress(look) => format!("dress({})", string(&self.cast.name(self.map, look))),
            Step::Play(ref sound) => {
                self.has_sound = true;
                call("play_sound", &sound_arguments(sound), &["100", "100"])
            }
            Step::Code(_) | Step::Other(_) => {
                let kind = if matches!(step, Step::Code(_)) { Skipped::Source } else { Skipped::Other };
                self.skip(kind, &format!("a step of this route, {}", self.words.step(step)));
                return None;
            }
        })
    }
}
