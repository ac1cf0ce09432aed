//! The routes of 2000 and 2003, and how a page's event moves.

use super::{Scripts, sound};
use crate::maker::figures::{CLOCKWISE, Pose};
use crate::maker::lcf::fields::{page, route};
use crate::maker::lcf::records::{Cursor, Parsed, Record};
use crate::maker::scripts::parameters::{TURNS, byte, id, pick};
use retile_model::Point;
use retile_model::script::Facing::{Down, Left, Right, Up};
use retile_model::script::{Heading, Movement, Route, SoundKind, Step, Turn, Wander};

const HEADINGS: [Heading; 8] = [
    Heading::Diagonal(Right, Up),
    Heading::Diagonal(Right, Down),
    Heading::Diagonal(Left, Down),
    Heading::Diagonal(Left, Up),
    Heading::Random,
    Heading::TowardsPlayer,
    Heading::AwayFromPlayer,
    Heading::Forwards,
];
const START_JUMP: i32 = 24;
const END_JUMP: i32 = 25;
/// A route's wait has no time of its own. It lasts about 20 frames.
const WAIT_MILLISECONDS: u32 = 333;

impl Scripts<'_> {
    pub fn movement(&mut self, record: &Record) -> Movement {
        let wander = match record.number(page::MOVE_TYPE, 1) {
            1 => Wander::Random,
            2 => Wander::Paces(Down),
            3 => Wander::Paces(Right),
            4 => Wander::Approaches,
            5 => Wander::Flees,
            6 => {
                let route = record.record(page::ROUTE).unwrap_or_default();
                Wander::Route(Route {
                    steps: self.steps(route.bytes(route::STEPS)),
                    repeats: route.number(route::REPEATS, 1) != 0,
                    skips_blocked: route.number(route::SKIPS_BLOCKED, 0) != 0,
                })
            }
            _ => Wander::Stays,
        };
        // The kinds are plain, stepping, both again with a fixed direction, a fixed frame, and spinning.
        let animation = record.number(page::ANIMATION, 0);
        Movement {
            wander,
            speed: record.number(page::SPEED, 3).clamp(1, 6) as u8,
            frequency: record.number(page::FREQUENCY, 3).clamp(1, 8) as u8,
            facing: CLOCKWISE[record.number(page::DIRECTION, 2).clamp(0, 3) as usize],
            animates_walking: animation < 4,
            animates_standing: matches!(animation, 1 | 3),
            keeps_facing: matches!(animation, 2..=4),
        }
    }

    /// Reads steps until the bytes end or make no sense.
    pub(super) fn steps(&mut self, bytes: &[u8]) -> Vec<Step> {
        let (mut rest, mut steps, mut jump_start) = (Cursor(bytes), Vec::new(), None);
        while let Ok(code) = rest.number() {
            match (code, jump_start) {
                (START_JUMP, None) => jump_start = Some(steps.len()),
                (END_JUMP, Some(start)) => {
                    let jump = Step::Jump(distance(&steps.split_off(start)));
                    steps.push(jump);
                    jump_start = None;
                }
                (START_JUMP | END_JUMP, _) => {}
                _ => match self.step(code.into(), &mut rest) {
                    Ok(step) => steps.push(step.unwrap_or_else(|| Step::Other(format!("Step {code}")))),
                    Err(_) => break,
                },
            }
        }
        // The engine skips a jump that has no end.
        steps.truncate(jump_start.unwrap_or(steps.len()));
        steps
    }

    fn step(&mut self, code: i64, rest: &mut Cursor) -> Parsed<Option<Step>> {
        // Of two codes that turn something on and off, or up and down, the even one comes first.
        let is_first = code % 2 == 0;
        let by = if is_first { 1 } else { -1 };
        Ok(match code {
            0..=3 => pick(&CLOCKWISE, code).map(Heading::Straight).map(Step::Walk),
            4..=11 => pick(&HEADINGS, code - 4).map(Step::Walk),
            12..=15 => pick(&CLOCKWISE, code - 12).map(Turn::To).map(Step::Turn),
            16..=22 => pick(&TURNS, code - 16).map(Step::Turn),
            23 => Some(Step::Wait { milliseconds: WAIT_MILLISECONDS }),
            26 | 27 => Some(Step::KeepFacing(is_first)),
            28 | 29 => Some(Step::SpeedBy(by)),
            30 | 31 => Some(Step::FrequencyBy(by)),
            32 | 33 => Some(Step::SetSwitch { switch: id(rest.number()?.into()), on: is_first }),
            34 => {
                let name = self.code_page.read(rest.counted()?);
                Some(Step::Dress(self.reader.look(&name, Pose::standing(rest.number()?.into()))))
            }
            35 => {
                let name = self.code_page.read(rest.counted()?);
                let (volume, pitch, _balance) = (rest.number()?, rest.number()?, rest.number()?);
                Some(Step::Play(sound(SoundKind::Effect, name, byte(volume.into()), byte(pitch.into()))))
            }
            36 | 37 => Some(Step::Through(is_first)),
            38 | 39 => Some(Step::AnimateWalking(!is_first)),
            40 => Some(Step::Other("Increase Transparency".to_owned())),
            41 => Some(Step::Other("Decrease Transparency".to_owned())),
            _ => None,
        })
    }
}

/// How far the steps between the start and the end of a jump lead. A step whose direction depends on the moment adds
/// nothing.
fn distance(steps: &[Step]) -> Point {
    let (mut total, mut ahead) = (Point::default(), Point::default());
    for step in steps {
        ahead = match step {
            Step::Walk(Heading::Straight(side)) | Step::Turn(Turn::To(side)) => side.offset(),
            Step::Walk(Heading::Diagonal(across, down)) => across.offset() + down.offset(),
            Step::Walk(Heading::Forwards) => ahead,
            Step::Walk(_) | Step::Turn(_) => Point::default(),
            _ => ahead,
        };
        if matches!(step, Step::Walk(_)) {
            total = total + ahead;
        }
    }
    total
}
