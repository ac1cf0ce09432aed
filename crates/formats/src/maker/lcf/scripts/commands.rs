//! The commands of 2000 and 2003.

use super::values::{self, item};
use super::{Scripts, effects, names, sound};
use crate::maker::figures::{CLOCKWISE, Pose};
use crate::maker::lcf::records::Line;
use crate::maker::scripts::outline::{Block, Role};
use crate::maker::scripts::parameters::{OPERATIONS, Parameters, pick, unkept};
use retile_model::script::{
    Action, Amount, Callee, Cancel, Choice, Destination, Message, Operand, Route, Script, SoundKind,
    Switching, Ware,
};

/// The codes that are needed beyond this file.
pub(in crate::maker) mod codes {
    pub const TEXT: i32 = 10110;
    pub const MORE_TEXT: i32 = 20110;
    pub const FACE: i32 = 10130;
    pub const CHOICES: i32 = 10140;
    pub const CHOICE: i32 = 20140;
    /// The branch for the cancel key is a choice with this position.
    pub const CANCELLED: i64 = 4;
    pub const ITEMS: i32 = 10320;
    pub const TRANSFER: i32 = 10810;
}

pub(in crate::maker) fn role(code: i32) -> Role {
    match code {
        10 => Role::Blank,
        12010 | 12210 | 13310 => Role::Opens,
        codes::MORE_TEXT | 22410 => Role::Continues(code - 10000),
        // The last digit counts a command's branches.
        codes::CHOICE | 20710..=20712 | 20720 | 20721 | 20730 | 20731 | 22010 | 23310 => {
            Role::StartsBranch(code / 10 * 10 - 10000)
        }
        20141 | 20713 | 20722 | 20732 | 22011 | 22210 | 23311 => Role::Closes(code / 10 * 10 - 10000),
        _ => Role::Command,
    }
}

/// Reads a line that gives or takes an item.
pub(in crate::maker) fn gift(line: &Line) -> Action {
    let amount = Amount { count: line.operand(3, 4), lost: line.is_on(0) };
    match line.int(1) {
        0 => Action::Give { item: item(line.id(2)), amount },
        _ => Action::GiveByVariable { variable: line.id(2), amount },
    }
}

impl Scripts<'_> {
    pub(super) fn action(&mut self, all: &[Line], block: Block) -> Action {
        let line = &all[block.lines.start];
        let known = match line.code {
            10140 | 10710 | 10720 | 10730 | 12010 | 12210 | 13310 => Some(self.with_branches(all, block)),
            _ => self.plain(&all[block.lines]),
        };
        known.unwrap_or_else(|| Action::Other {
            name: names::name(line.code).map_or_else(|| format!("Command {}", line.code), str::to_owned),
            raw: format!("{} {:?}", self.text(line), line.numbers).trim_start().to_owned(),
        })
    }

    fn with_branches(&mut self, all: &[Line], mut block: Block) -> Action {
        let (line, end) = (&all[block.lines.start], block.implied(Action::End));
        let mut branch = |code: i32| block.take(&|at| all[at].code == code);
        match line.code {
            10710 => Action::Battle {
                troop: Some(line.operand(0, 1)),
                won: branch(20710),
                escaped: match line.int(3) {
                    0 => None,
                    1 => Some(vec![end].into()),
                    _ => Some(branch(20711)),
                },
                lost: line.is_on(4).then(|| branch(20712)),
            },
            10720 => {
                // A shop of the third kind only buys.
                let sold = (4..line.numbers.len()).filter(|_| line.int(0) != 2);
                let wares = sold.map(|at| Ware { item: item(line.id(at)), price: None }).collect();
                Action::Shop {
                    wares,
                    buys_back: line.int(0) != 1,
                    traded: branch(20720),
                    left: branch(20721),
                }
            }
            10730 => Action::Inn { price: line.id(1), stayed: branch(20730), left: branch(20731) },
            12010 => {
                Action::If { condition: self.condition(line), then: branch(12010), otherwise: branch(22010) }
            }
            // The Maniac patch has loops that count, which would be endless if they were read as plain ones.
            12210 if line.numbers.len() >= 5 && line.is_on(0) => {
                let mut body = branch(12210);
                body.commands_mut().push(block.implied(Action::Break));
                Action::Loop(body)
            }
            12210 => block.into_loop(),
            13310 => {
                let condition = unkept("A test about the battle holds", false);
                Action::If { condition, then: branch(13310), otherwise: branch(23310) }
            }
            _ => self.choose(all, block),
        }
    }

    fn choose(&self, all: &[Line], mut block: Block) -> Action {
        let cancelled = block.take(&|at| all[at].int(0) >= codes::CANCELLED);
        block.branches.retain(|(at, _)| all[*at].int(0) < codes::CANCELLED);
        let cancel = match all[block.lines.start].id(0) as usize {
            0 => Cancel::Refused,
            taken if taken <= block.branches.len() => Cancel::Takes(taken - 1),
            _ => Cancel::Branch(cancelled),
        };
        let choice = |(at, branch): (usize, Script)| Choice { text: self.text(&all[at]), branch };
        Action::Choose { choices: block.branches.into_iter().map(choice).collect(), cancel }
    }

    /// Reads a command without branches.
    fn plain(&mut self, lines: &[Line]) -> Option<Action> {
        let (line, code_page) = (&lines[0], self.code_page);
        let texts = || Vec::from_iter(lines.iter().map(|line| code_page.read(&line.text)));
        let text = || code_page.read(&line.text);
        // Only 2003 has this parameter. It counts from 1, and 0 keeps the direction.
        let facing = |at| pick(&CLOCKWISE, line.int(at) - 1);
        Some(match line.code {
            10110 => Action::Say(Box::new(Message { lines: texts(), ..Message::default() })),
            10130 => Action::SetFace(self.reader.face(&text(), line.int(0))),
            10150 => Action::AskNumber { variable: line.id(1), digits: line.byte(0) },
            10210 => Action::SetSwitches {
                switches: values::slots(line)?,
                to: pick(&[Switching::On, Switching::Off], line.int(3)).unwrap_or(Switching::Toggle),
            },
            10220 => Action::SetVariables {
                variables: values::slots(line)?,
                operation: pick(&OPERATIONS, line.int(3))?,
                operand: values::operand(line)?,
            },
            10310 => Action::Gold(line.amount(0)),
            10320 => gift(line),
            10330 => Action::Party { actor: line.operand(1, 2), joins: line.int(0) == 0 },
            10610 => Action::RenameActor { actor: line.id(0), name: text() },
            10630 => Action::DressActor {
                actor: line.id(0),
                look: self.reader.look(&text(), Pose::standing(line.int(1))),
            },
            10740 => Action::AskName { actor: line.id(0) },
            10810 => Action::Transfer {
                to: Destination::Cell(self.reader.link(line.id(0)), line.point(1)),
                facing: facing(3),
            },
            10820 => Action::RememberPlace(line.variables(0)),
            10830 => Action::Transfer { to: Destination::Variables(line.variables(0)), facing: None },
            10860 => {
                let cell = line.pair(1);
                let facing = facing(4).filter(|_| matches!(cell[0], Operand::Number(_)));
                Action::Place { who: line.who(0), cell, facing }
            }
            10870 => Action::Swap(line.who(0), line.who(1)),
            11310 => Action::ShowPlayer(line.is_on(0)),
            11330 => {
                // Each further parameter is one byte of the route, as a page would store it.
                let bytes: Vec<u8> = line.numbers.iter().skip(4).map(|&number| number as u8).collect();
                let route = Route {
                    steps: self.steps(&bytes),
                    repeats: line.int(2) & 1 != 0,
                    skips_blocked: line.is_on(3),
                };
                Action::Move { who: line.who(0), route, waits: false }
            }
            11340 => Action::AwaitMoves,
            11350 => Action::HaltMoves,
            11410 if !line.is_on(1) => Action::Wait { milliseconds: line.time(0) },
            11510 => Action::Play(sound(SoundKind::Music, text(), line.byte(1), line.byte(2))),
            11520 => Action::Silence(SoundKind::Music),
            11550 => Action::Play(sound(SoundKind::Effect, text(), line.byte(0), line.byte(1))),
            11610 => ask_key(line),
            12110 => Action::Label(line.int(0).to_string()),
            12120 => Action::Jump(line.int(0).to_string()),
            12220 => Action::Break,
            12310 => Action::End,
            12320 => Action::Erase,
            12330 => Action::Call(match line.int(0) {
                0 => Callee::Common(line.id(1)),
                1 => Callee::Page { event: line.who(1), page: line.id(2) },
                2 => Callee::PageByVariables(line.variables(1)),
                _ => return None,
            }),
            12410 => Action::Comment(texts().join("\n")),
            12420 => Action::GameOver,
            12510 => Action::ReturnToTitle,
            _ => Action::Effect(Box::new(effects::effect(line, code_page)?)),
        })
    }
}

/// Early releases have one parameter for all four directions. Later ones have one for each, after others of their own.
fn ask_key(line: &Line) -> Action {
    let [down, left, right, up] = match line.numbers.len() {
        ..10 => [2; 4],
        10 => [6, 7, 8, 9],
        _ => [10, 11, 12, 13],
    };
    let keys = [down, left, right, up, 3, 4];
    let codes = std::array::from_fn(|key| if line.is_on(keys[key]) { key as u8 + 1 } else { 0 });
    Action::AskKey { variable: line.id(0), codes, waits: line.is_on(1) }
}
