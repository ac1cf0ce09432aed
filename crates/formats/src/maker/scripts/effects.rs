//! The commands of XP and later for the screen, menus and actors' statistics.

use super::lines::{Line, facing};
use super::parameters::{Parameters, byte, pick};
use crate::maker::version::Version;
use retile_model::script::{ActorChange, Effect, Feature, Operand, PicturePose, Stat};

/// `code` is the command's code in VX and later.
pub(super) fn effect(code: i32, line: &Line, version: Version) -> Option<Effect> {
    let (time, is_xp) = (|at| line.time(at, version), version == Version::Xp);
    // Ruby's tones and colours have fractions.
    let channels = || [0, 1, 2, 3].map(|channel| line.get(0)[channel].as_f64().unwrap_or(0.0) as i64);
    Some(match code {
        124 if line.int(0) == 0 => Effect::StartTimer { seconds: Operand::Number(line.int(1)) },
        124 => Effect::StopTimer,
        134..=137 => {
            let features = [Feature::Saving, Feature::Menu, Feature::Encounters, Feature::Formation];
            Effect::Allow(features[code as usize - 134], line.int(0) != 0)
        }
        204 => Effect::Scroll { towards: facing(line.int(0))?, cells: line.id(1), speed: line.byte(2) },
        212 => Effect::Animation { who: line.who(0), number: line.id(1), waits: line.is_on(2) },
        213 => Effect::Balloon { who: line.who(0), number: line.id(1), waits: line.is_on(2) },
        216 => Effect::ShowFollowers(line.int(0) == 0),
        217 => Effect::GatherFollowers,
        221 => Effect::FadeOut,
        222 => Effect::FadeIn,
        223 => {
            let tone = channels().map(|channel| channel.clamp(-255, 255) as i16);
            Effect::Tint { tone, time: time(1), waits: line.is_on(2) }
        }
        224 => Effect::Flash { colour: channels().map(byte), time: time(1), waits: line.is_on(2) },
        225 => {
            Effect::Shake { power: line.byte(0), speed: line.byte(1), time: time(2), waits: line.is_on(3) }
        }
        231 => Effect::ShowPicture { number: line.id(0), name: line.text(1).to_owned(), pose: pose(line) },
        232 => Effect::MovePicture {
            number: line.id(0),
            pose: pose(line),
            time: time(if is_xp { 1 } else { 10 }),
            waits: line.is_on(11),
        },
        235 => Effect::ErasePicture { number: line.id(0) },
        236 => {
            let kind = line.get(0).as_str().or(pick(&["none", "rain", "storm", "snow"], line.int(0)))?;
            Effect::Weather { kind: kind.to_owned(), power: line.byte(1), time: time(2) }
        }
        261 => Effect::Movie(line.text(0).to_owned()),
        311..=318 => change_actor(code, line, version)?,
        351 => Effect::Open(Feature::Menu),
        352 => Effect::Open(Feature::Saving),
        _ => return None,
    })
}

fn pose(line: &Line) -> PicturePose {
    let scale = [6, 7].map(|at| line.int(at) as i32);
    PicturePose { at: line.pair(3), centred: line.int(2) == 1, scale, opacity: line.byte(8) }
}

fn change_actor(code: i32, line: &Line, version: Version) -> Option<Effect> {
    // From VX Ace on, a first parameter says whether a variable holds the actor.
    let (actor, at) = match version >= Version::VxAce {
        true => (line.operand(0, 1), 2),
        false => (Operand::Number(line.int(0)), 1),
    };
    let change = match code {
        311 => ActorChange::Stat(Stat::Health, line.amount(at)),
        312 => ActorChange::Stat(Stat::Magic, line.amount(at)),
        313 => ActorChange::State { number: line.id(at + 1), added: line.int(at) == 0 },
        314 => ActorChange::Recover,
        315 => ActorChange::Stat(Stat::Experience, line.amount(at)),
        316 => ActorChange::Stat(Stat::Level, line.amount(at)),
        318 => ActorChange::Skill { number: line.id(at + 1), learnt: line.int(at) == 0 },
        _ => return None,
    };
    Some(Effect::ChangeActor { actor: Some(actor).filter(|actor| *actor != Operand::Number(0)), change })
}
