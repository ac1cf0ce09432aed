//! Words for the commands that Retile shows and does not play.

use super::{Phrase, Words, and_wait, phrase, seconds};
use retile_model::Rgb;
use retile_model::script::{ActorChange, Effect, Feature, PicturePose, Stat};

const BALLOONS: [&str; 10] = [
    "exclamation",
    "question",
    "music",
    "heart",
    "anger",
    "sweat",
    "frustration",
    "silence",
    "light bulb",
    "sleep",
];

impl Words<'_> {
    pub fn effect(&self, effect: &Effect) -> Phrase {
        match *effect {
            Effect::FadeOut => "Fade the screen out".into(),
            Effect::FadeIn => "Fade the screen in".into(),
            Effect::Tint { tone: [0, 0, 0, 0], time, waits } => {
                phrase!["Clear the screen’s tint", over(time, waits)]
            }
            Effect::Tint { tone: [red, green, blue, grey], time, waits } => {
                phrase![format!("Tint the screen ({red}, {green}, {blue}, grey {grey})"), over(time, waits)]
            }
            Effect::Flash { colour, time, waits } => {
                phrase![format!("Flash the screen {}", Rgb::of(colour)), over(time, waits)]
            }
            Effect::Shake { power, speed, time, waits } => {
                phrase![format!("Shake the screen (power {power}, speed {speed})"), over(time, waits)]
            }
            Effect::Weather { ref kind, time, .. } if kind == "none" => {
                phrase!["Clear the weather", over(time, false)]
            }
            Effect::Weather { ref kind, power, time } => {
                phrase![format!("Change the weather to {kind} (power {power})"), over(time, false)]
            }
            Effect::Scroll { towards, cells, speed: _ } => format!(
                "Scroll the map {} by {cells} {}",
                towards.name(),
                if cells == 1 { "cell" } else { "cells" }
            )
            .into(),
            Effect::Animation { who, number, waits } => {
                phrase![format!("Show animation {number} on "), self.who(who), and_wait(waits)]
            }
            Effect::Balloon { who, number, waits } => {
                let name = BALLOONS.get((number as usize).wrapping_sub(1));
                let name =
                    name.map_or_else(|| format!("balloon {number}"), |name| format!("the {name} balloon"));
                phrase!["Show ", name, " over ", self.who(who), and_wait(waits)]
            }
            Effect::ShowPicture { number, ref name, ref pose } => {
                phrase![format!("Show “{name}” as picture {number} at "), self.pose(pose)]
            }
            Effect::MovePicture { number, ref pose, time, waits } => {
                phrase![format!("Move picture {number} to "), self.pose(pose), over(time, waits)]
            }
            Effect::ErasePicture { number } => format!("Erase picture {number}").into(),
            Effect::ChangeActor { ref actor, ref change } => self.actor_change(
                actor.as_ref().map_or_else(|| "the party".into(), |it| self.actor_by(it)),
                change,
            ),
            Effect::Open(Feature::Menu) => "Open the menu".into(),
            Effect::Open(feature) => phrase!["Open the screen for ", feature_name(feature)],
            Effect::Allow(feature, allowed) => {
                phrase![if allowed { "Allow " } else { "Forbid " }, feature_name(feature)]
            }
            Effect::ShowFollowers(shown) => phrase![if shown { "Show" } else { "Hide" }, " the followers"],
            Effect::GatherFollowers => "Gather the followers".into(),
            Effect::StartTimer { ref seconds } => phrase!["Start the timer at ", self.operand(seconds), " s"],
            Effect::StopTimer => "Stop the timer".into(),
            Effect::Movie(ref name) => format!("Play the film “{name}”").into(),
        }
    }

    fn pose(&self, pose: &PicturePose) -> Phrase {
        let scale = match pose.scale {
            [100, 100] => String::new(),
            [across, down] if across == down => format!(", at {across}%"),
            [across, down] => format!(", at {across}% × {down}%"),
        };
        let opacity = if pose.opacity == 255 { String::new() } else { format!(", opacity {}", pose.opacity) };
        phrase![self.pair(&pose.at), scale, opacity]
    }

    fn actor_change(&self, who: Phrase, change: &ActorChange) -> Phrase {
        match change {
            ActorChange::Recover => phrase!["Heal ", who, " fully"],
            ActorChange::Stat(stat, amount) => {
                let stat = match stat {
                    Stat::Health => "HP",
                    Stat::Magic => "MP",
                    Stat::Experience => "experience",
                    Stat::Level => "level",
                };
                let verb = if amount.lost { "Lower the " } else { "Raise the " };
                phrase![verb, stat, " of ", who, " by ", self.operand(&amount.count)]
            }
            ActorChange::State { number, added: true } => {
                phrase!["Put ", who, format!(" into state {number}")]
            }
            ActorChange::State { number, added: false } => {
                phrase!["Cure ", who, format!(" of state {number}")]
            }
            ActorChange::Skill { number, learnt: true } => phrase!["Teach ", who, format!(" skill {number}")],
            ActorChange::Skill { number, learnt: false } => {
                phrase!["Make ", who, format!(" forget skill {number}")]
            }
        }
    }
}

fn over(time: u32, waits: bool) -> String {
    if time == 0 { String::new() } else { format!(" over {}{}", seconds(time), and_wait(waits)) }
}

fn feature_name(feature: Feature) -> &'static str {
    match feature {
        Feature::Menu => "the menu",
        Feature::Saving => "saving",
        Feature::Encounters => "random battles",
        Feature::Formation => "changing the formation",
    }
}
