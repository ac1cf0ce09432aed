//! The commands of 2000 and 2003 for the screen, menus and actors' statistics.

use crate::CodePage;
use crate::maker::figures::CLOCKWISE;
use crate::maker::lcf::records::Line;
use crate::maker::scripts::parameters::{Parameters, byte, pick};
use retile_model::script::{ActorChange, Effect, Feature, Operand, PicturePose, Stat};

pub(super) fn effect(line: &Line, code_page: CodePage) -> Option<Effect> {
    Some(match line.code {
        10230 if line.int(0) == 0 => Effect::StartTimer { seconds: line.operand(1, 2) },
        10230 if line.int(0) == 2 => Effect::StopTimer,
        10410..=10490 => change_actor(line)?,
        11010 => Effect::FadeOut,
        11020 => Effect::FadeIn,
        11030 => {
            // Each is in percent, and the last is the saturation.
            let [red, green, blue, saturation] =
                [0, 1, 2, 3].map(|at| (line.int(at).clamp(0, 200) as i16 - 100) * 255 / 100);
            Effect::Tint {
                tone: [red, green, blue, (-saturation).max(0)],
                time: line.time(4),
                waits: line.is_on(5),
            }
        }
        // 2003 can also flash and shake until it is told to stop.
        11040 if line.int(6) == 0 => {
            let colour = [0, 1, 2, 3].map(|at| byte(line.int(at) * 255 / 31));
            Effect::Flash { colour, time: line.time(4), waits: line.is_on(5) }
        }
        11050 if line.int(4) == 0 => Effect::Shake {
            power: line.byte(0),
            speed: line.byte(1),
            time: line.time(2),
            waits: line.is_on(3),
        },
        11060 if line.int(0) == 2 => {
            Effect::Scroll { towards: pick(&CLOCKWISE, line.int(1))?, cells: line.id(2), speed: line.byte(3) }
        }
        11070 => {
            let kind = pick(&["none", "rain", "snow", "fog", "sandstorm"], line.int(0))?.to_owned();
            Effect::Weather { kind, power: 3 + 3 * line.byte(1).min(2), time: 0 }
        }
        11110 => {
            Effect::ShowPicture { number: line.id(0), name: code_page.read(&line.text), pose: pose(line) }
        }
        11120 => Effect::MovePicture {
            number: line.id(0),
            pose: pose(line),
            time: line.time(14),
            waits: line.is_on(15),
        },
        11130 => Effect::ErasePicture { number: line.id(0) },
        11210 => Effect::Animation { who: line.who(1), number: line.id(0), waits: line.is_on(2) },
        11560 => Effect::Movie(code_page.read(&line.text)),
        11910 => Effect::Open(Feature::Saving),
        11930 => Effect::Allow(Feature::Saving, line.is_on(0)),
        11950 => Effect::Open(Feature::Menu),
        11960 => Effect::Allow(Feature::Menu, line.is_on(0)),
        _ => return None,
    })
}

fn pose(line: &Line) -> PicturePose {
    let opacity = byte((100 - line.int(6)) * 255 / 100);
    PicturePose { at: line.pair(1), centred: true, scale: [line.int(5) as i32; 2], opacity }
}

fn change_actor(line: &Line) -> Option<Effect> {
    let change = match (line.code, line.int(3)) {
        (10410, _) => ActorChange::Stat(Stat::Experience, line.amount(2)),
        (10420, _) => ActorChange::Stat(Stat::Level, line.amount(2)),
        (10440, 0) => ActorChange::Skill { number: line.id(4), learnt: line.int(2) == 0 },
        (10460, _) => ActorChange::Stat(Stat::Health, line.amount(2)),
        (10470, _) => ActorChange::Stat(Stat::Magic, line.amount(2)),
        (10480, _) => ActorChange::State { number: line.id(3), added: line.int(2) == 0 },
        (10490, _) => ActorChange::Recover,
        _ => return None,
    };
    let actor = match line.int(0) {
        0 => None,
        1 => Some(Operand::Number(line.int(1))),
        _ => Some(Operand::Variable(line.id(1))),
    };
    Some(Effect::ChangeActor { actor, change })
}
