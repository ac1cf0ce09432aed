//! The routes of XP and later, and how a page's event moves.

use super::Reader;
use super::lines::{Line, facing, lines_of, sound};
use super::parameters::{Parameters, TURNS, pick};
use crate::maker::data::int;
use crate::maker::figures::Pose;
use crate::maker::version::Version;
use retile_model::script::Facing::{self, Down, Left, Right, Up};
use retile_model::script::{Heading, Movement, Route, SoundKind, Step, Turn, Wander};
use serde_json::Value;

const HEADINGS: [Heading; 9] = [
    Heading::Diagonal(Left, Down),
    Heading::Diagonal(Right, Down),
    Heading::Diagonal(Left, Up),
    Heading::Diagonal(Right, Up),
    Heading::Random,
    Heading::TowardsPlayer,
    Heading::AwayFromPlayer,
    Heading::Forwards,
    Heading::Backwards,
];

impl Reader<'_> {
    /// `graphic` is the part of the page that says how it looks.
    pub fn movement(&mut self, page: &Value, graphic: &Value) -> Movement {
        let scale = |field| page.get(field).map_or(3, |_| int(page, field).clamp(1, 6) as u8);
        Movement {
            wander: match int(page, "moveType") {
                1 => Wander::Random,
                2 => Wander::Approaches,
                3 => Wander::Route(self.route(&page["moveRoute"])),
                _ => Wander::Stays,
            },
            speed: scale("moveSpeed"),
            frequency: scale("moveFrequency"),
            facing: facing(int(graphic, "direction").clamp(2, 8)).unwrap_or_default(),
            animates_walking: page["walkAnime"] == true,
            animates_standing: page["stepAnime"] == true,
            keeps_facing: page["directionFix"] == true,
        }
    }

    pub(super) fn route(&mut self, record: &Value) -> Route {
        let lines = lines_of(record).into_iter().take_while(|line| line.code != 0);
        let step =
            |line: Line| self.step(&line).unwrap_or_else(|| Step::Other(format!("Step {}", line.code)));
        Route {
            steps: lines.map(step).collect(),
            repeats: record["repeat"] == true,
            skips_blocked: record["skippable"] == true,
        }
    }

    fn step(&mut self, line: &Line) -> Option<Step> {
        let (code, is_xp) = (i64::from(line.code), self.version() == Version::Xp);
        // Of two codes that turn something on and off, the odd one turns it on.
        let on = code % 2 == 1;
        Some(match code {
            1..=4 => Step::Walk(Heading::Straight(pick(&Facing::ALL, code - 1)?)),
            5..=13 => Step::Walk(pick(&HEADINGS, code - 5)?),
            14 => Step::Jump(line.point(0)),
            15 => Step::Wait { milliseconds: line.time(0, self.version()) },
            16..=19 => Step::Turn(Turn::To(pick(&Facing::ALL, code - 16)?)),
            20..=26 => Step::Turn(pick(&TURNS, code - 20)?),
            27 | 28 => Step::SetSwitch { switch: line.id(0), on },
            29 => Step::Speed(line.byte(0).clamp(1, 6)),
            30 => Step::Frequency(line.byte(0).clamp(1, 6)),
            31 | 32 => Step::AnimateWalking(on),
            33 | 34 => Step::AnimateStanding(on),
            35 | 36 => Step::KeepFacing(on),
            37 | 38 => Step::Through(on),
            39 | 40 if is_xp => Step::OnTop(on),
            39 | 40 => Step::Hidden(on),
            41 if is_xp => {
                let facing = facing(line.int(2)).unwrap_or_default();
                let pose = Pose { index: 0, facing, pattern: Some(line.int(3)), hue: line.int(1) };
                Step::Dress(self.look(line.text(0), pose))
            }
            41 => Step::Dress(self.look(line.text(0), Pose::standing(line.int(1)))),
            42 => Step::Opacity(line.byte(0)),
            43 => Step::Other("Change Blending".to_owned()),
            44 => Step::Play(sound(SoundKind::Effect, line.get(0))),
            45 => Step::Code(line.text(0).to_owned()),
            _ => return None,
        })
    }
}
