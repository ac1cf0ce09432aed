//! The commands of MV and MZ for the screen, the menus and the party.

use super::commands::{Lister, direction, frames};
use retile_model::script::{ActorChange, Effect, Feature, Operand, PicturePose, Stat};
use serde_json::{Value, json};

impl Lister<'_, '_, '_> {
    /// Returns `None` for an effect that names a record or a file which the project does not have.
    pub fn effect(&mut self, effect: &Effect) -> Option<(u16, Value)> {
        let none = json!([]);
        Some(match effect {
            Effect::FadeOut => (221, none),
            Effect::FadeIn => (222, none),
            Effect::Tint { tone, time, waits } => (223, json!([tone, frames(*time), waits])),
            Effect::Flash { colour, time, waits } => (224, json!([colour, frames(*time), waits])),
            Effect::Shake { power, speed, time, waits } => (225, json!([power, speed, frames(*time), waits])),
            Effect::Weather { kind, power, time } => {
                ["none", "rain", "storm", "snow"].contains(&kind.as_str()).then_some(())?;
                (236, json!([kind, power, frames(*time), false]))
            }
            Effect::Scroll { towards, cells, speed } => {
                (204, json!([direction(*towards), cells, speed, false]))
            }
            Effect::Balloon { who, number, waits } => (213, json!([self.who(*who)?, number, waits])),
            Effect::ShowPicture { number, name, pose } => {
                self.mover.project.has(&format!("img/pictures/{name}")).then_some(())?;
                (231, self.pose(*number, json!(name), pose)?.into())
            }
            Effect::MovePicture { number, pose, time, waits } => (
                232,
                [self.pose(*number, json!(0), pose)?, vec![json!(frames(*time)), json!(waits)]]
                    .concat()
                    .into(),
            ),
            Effect::ErasePicture { number } => (235, json!([number])),
            Effect::ChangeActor { actor, change } => {
                let actor = match actor {
                    None => 0,
                    Some(Operand::Number(old)) => self.actor((*old).try_into().ok()?)?,
                    Some(_) => return None,
                };
                let (code, amount) = match change {
                    ActorChange::Recover => return Some((314, json!([0, actor]))),
                    ActorChange::Stat(Stat::Health, amount) => (311, amount),
                    ActorChange::Stat(Stat::Magic, amount) => (312, amount),
                    ActorChange::Stat(Stat::Experience, amount) => (315, amount),
                    ActorChange::Stat(Stat::Level, amount) => (316, amount),
                    _ => return None,
                };
                (code, self.amount(&[json!(0), json!(actor)], amount, &[json!(false)])?)
            }
            Effect::Open(Feature::Menu) => (351, none),
            Effect::Open(Feature::Saving) => (352, none),
            Effect::Allow(Feature::Saving, on) => (134, json!([u8::from(*on)])),
            Effect::Allow(Feature::Menu, on) => (135, json!([u8::from(*on)])),
            Effect::Allow(Feature::Encounters, on) => (136, json!([u8::from(*on)])),
            Effect::Allow(Feature::Formation, on) => (137, json!([u8::from(*on)])),
            Effect::ShowFollowers(shown) => (216, json!([u8::from(!shown)])),
            Effect::GatherFollowers => (217, none),
            Effect::StartTimer { seconds: Operand::Number(seconds) } => (124, json!([0, seconds])),
            Effect::Movie(name) if self.mover.project.has(&format!("movies/{name}")) => (261, json!([name])),
            Effect::StopTimer => (124, json!([1])),
            _ => return None,
        })
    }

    fn pose(&mut self, number: u32, name: Value, pose: &PicturePose) -> Option<Vec<Value>> {
        let ([kind, x, y], [across, down]) = (self.pair(&pose.at)?, pose.scale.map(i64::from));
        let numbers = [pose.centred.into(), kind, x, y, across, down, pose.opacity.into(), 0];
        Some([json!(number), name].into_iter().chain(numbers.map(Value::from)).collect())
    }
}
