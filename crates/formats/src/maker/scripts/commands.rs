//! The commands of XP and later.

use super::lines::{Line, facing, lines_of, sound};
use super::outline::{self, Block, Role};
use super::parameters::{OPERATIONS, Parameters, pick, unkept};
use super::values::{self, ITEM_KINDS};
use super::{Reader, effects, names};
use crate::maker::figures::Pose;
use crate::maker::version::Version;
use retile_model::script::{
    Action, Callee, Cancel, Choice, Destination, ItemId, Language, Message, MessageWindow, Operand, Script,
    SoundKind, Switching, Ware, WindowBackground, WindowPosition,
};
use serde_json::Value;

/// The codes that are also written back.
pub(in crate::maker) mod codes {
    pub const TEXT: i32 = 101;
    pub const CHOICES: i32 = 102;
    pub const SCROLLING_TEXT: i32 = 105;
    /// The two codes after this one give weapons and armour.
    pub const ITEMS: i32 = 126;
    pub const TRANSFER: i32 = 201;
    /// A line that continues a command has that command's code, plus this.
    pub const MORE: i32 = 300;
    pub const CHOICE: i32 = 402;
}

/// XP's codes for the commands that later versions have under another, each with that other.
const XP_CODES: [(i32, i32); 7] =
    [(106, 230), (116, 214), (202, 203), (203, 204), (207, 212), (208, 211), (209, 205)];
/// The codes that mean something else in XP, for which the model has nothing.
const XP_ONLY: [i32; 6] = [104, 204, 205, 206, 221, 222];

pub(in crate::maker) fn role(code: i32) -> Role {
    match code {
        0 => Role::Blank,
        109 | 111 | 112 => Role::Opens,
        401 | 405 | 408 | 505 | 509 | 655 | 657 => Role::Continues(code - codes::MORE),
        605 => Role::Continues(302),
        402 | 403 => Role::StartsBranch(codes::CHOICES),
        411 => Role::StartsBranch(111),
        601..=603 => Role::StartsBranch(301),
        404 => Role::Closes(codes::CHOICES),
        409 => Role::Closes(109),
        412 => Role::Closes(111),
        413 => Role::Closes(112),
        604 => Role::Closes(301),
        _ => Role::Command,
    }
}

/// Reads a line that gives or takes an item, a weapon or armour.
pub(in crate::maker) fn gift(line: &Line) -> Option<Action> {
    let kind = pick(&ITEM_KINDS, i64::from(line.code) - i64::from(codes::ITEMS))?;
    Some(Action::Give { item: ItemId { kind, number: line.id(0) }, amount: line.amount(1) })
}

fn texts(lines: &[Line]) -> Vec<String> {
    lines.iter().map(|line| line.text(0).to_owned()).collect()
}

impl Reader<'_> {
    /// Reads the script of a page or a common event.
    pub fn script(&mut self, holder: &Value) -> Script {
        let lines = lines_of(holder);
        let heads: Vec<_> = lines.iter().map(|line| (line.code, line.indent)).collect();
        let read = outline::read(&heads, role, &mut |block| self.action(&lines, block));
        self.faults.note(self.owner, read)
    }

    fn action(&mut self, all: &[Line], block: Block) -> Action {
        let (line, version) = (&all[block.lines.start], self.version());
        let code = match version {
            Version::Xp if XP_ONLY.contains(&line.code) => 0,
            Version::Xp => XP_CODES.iter().find(|it| it.0 == line.code).map_or(line.code, |it| it.1),
            _ => line.code,
        };
        let known = match code {
            102 | 109 | 111 | 112 | 301 => Some(self.with_branches(all, block)),
            _ => self.plain(code, &all[block.lines]),
        };
        known.unwrap_or_else(|| Action::Other {
            name: names::name(line.code, version)
                .map_or_else(|| format!("Command {}", line.code), str::to_owned),
            raw: Value::from(line.parameters).to_string(),
        })
    }

    fn with_branches(&mut self, all: &[Line], mut block: Block) -> Action {
        let (line, version) = (&all[block.lines.start], self.version());
        let mut branch = |code: i32| block.take(&|at| all[at].code == code);
        match line.code {
            // MZ's editor can switch commands off.
            109 => {
                let condition = unkept("Skipped commands are run", false);
                Action::If { condition, then: branch(109), otherwise: Script::default() }
            }
            111 => Action::If {
                condition: values::condition(line, version),
                then: branch(111),
                otherwise: branch(411),
            },
            112 => block.into_loop(),
            301 => {
                let (troop, at) = match version {
                    Version::Xp => (Some(Operand::Number(line.int(0))), 1),
                    _ => ((line.int(0) < 2).then(|| line.operand(0, 1)), 2),
                };
                let (won, escaped) = (branch(601), line.is_on(at).then(|| branch(602)));
                Action::Battle { troop, won, escaped, lost: line.is_on(at + 1).then(|| branch(603)) }
            }
            _ => {
                let choice = |(text, position): (&str, i64)| Choice {
                    text: text.to_owned(),
                    branch: block.take(&|at| all[at].code == codes::CHOICE && all[at].int(0) == position),
                };
                let choices: Vec<_> = line.choices().zip(0..).map(choice).collect();
                // MV counts the choices from 0 here, and earlier versions from 1.
                let cancel = match line.int(1).saturating_sub((version != Version::Mv).into()) {
                    -1 => Cancel::Refused,
                    taken if (0..choices.len() as i64).contains(&taken) => Cancel::Takes(taken as usize),
                    _ => Cancel::Branch(block.take(&|at| all[at].code == 403)),
                };
                Action::Choose { choices, cancel }
            }
        }
    }

    /// Reads a command without branches. `code` is its code in VX and later.
    fn plain(&mut self, code: i32, lines: &[Line]) -> Option<Action> {
        let (line, version) = (&lines[0], self.version());
        let is_xp = version == Version::Xp;
        let say = |message| Action::Say(Box::new(message));
        Some(match code {
            101 if is_xp => say(Message { lines: texts(lines), ..Message::default() }),
            101 => say(Message {
                lines: texts(&lines[1..]),
                speaker: line.text(4).to_owned(),
                face: self.face(line.text(0), line.int(1)),
                scrolls: false,
                window: MessageWindow {
                    background: pick(&WindowBackground::ALL, line.int(2)).unwrap_or_default(),
                    position: line
                        .parameters
                        .get(3)
                        .and(pick(&WindowPosition::ALL, line.int(3)))
                        .unwrap_or_default(),
                },
            }),
            103 => Action::AskNumber { variable: line.id(0), digits: line.byte(1) },
            104 => Action::AskItem { variable: line.id(0) },
            105 if is_xp => Action::AskKey { variable: line.id(0), codes: [2, 4, 6, 8, 13, 12], waits: true },
            105 => say(Message { lines: texts(&lines[1..]), scrolls: true, ..Message::default() }),
            108 => Action::Comment(texts(lines).join("\n")),
            113 => Action::Break,
            115 => Action::End,
            117 => Action::Call(Callee::Common(line.id(0))),
            118 => Action::Label(line.text(0).to_owned()),
            119 => Action::Jump(line.text(0).to_owned()),
            121 => {
                let to = if line.int(2) == 0 { Switching::On } else { Switching::Off };
                Action::SetSwitches { switches: line.range(0), to }
            }
            122 => Action::SetVariables {
                variables: line.range(0),
                operation: pick(&OPERATIONS, line.int(2))?,
                operand: values::operand(line, version)?,
            },
            123 => Action::SetSelfSwitch { letter: line.letter(0), on: line.int(1) == 0 },
            125 => Action::Gold(line.amount(0)),
            126..=128 => gift(line)?,
            129 => Action::Party { actor: Operand::Number(line.int(0)), joins: line.int(1) == 0 },
            201 => {
                let to = match line.int(0) {
                    0 => Destination::Cell(self.link(line.id(1)), line.point(2)),
                    _ => Destination::Variables(line.variables(1)),
                };
                Action::Transfer { to, facing: facing(line.int(4)) }
            }
            203 if line.int(1) > 1 => Action::Swap(line.who(0), line.who(2)),
            203 => Action::Place { who: line.who(0), cell: line.pair(1), facing: facing(line.int(4)) },
            205 => {
                let route = line.get(1);
                Action::Move { who: line.who(0), route: self.route(route), waits: route["wait"] == true }
            }
            210 if is_xp => Action::AwaitMoves,
            211 => Action::ShowPlayer(line.int(0) != 0),
            214 => Action::Erase,
            230 => Action::Wait { milliseconds: line.time(0, version) },
            241 => Action::Play(sound(SoundKind::Music, line.get(0))),
            242 => Action::Silence(SoundKind::Music),
            245 => Action::Play(sound(SoundKind::Ambience, line.get(0))),
            246 => Action::Silence(SoundKind::Ambience),
            249 => Action::Play(sound(SoundKind::Jingle, line.get(0))),
            250 => Action::Play(sound(SoundKind::Effect, line.get(0))),
            251 => Action::Silence(SoundKind::Effect),
            302 => shop(lines, version),
            303 => Action::AskName { actor: line.id(0) },
            320 => Action::RenameActor { actor: line.id(0), name: line.text(1).to_owned() },
            322 => {
                let pose = if is_xp {
                    Pose { hue: line.int(2), ..Pose::default() }
                } else {
                    Pose::standing(line.int(2))
                };
                Action::DressActor { actor: line.id(0), look: self.look(line.text(1), pose) }
            }
            353 => Action::GameOver,
            354 => Action::ReturnToTitle,
            355 => {
                let language = if version == Version::Mv { Language::JavaScript } else { Language::Ruby };
                Action::Code { language, text: texts(lines).join("\n") }
            }
            356 => Action::Code { language: Language::Plugin, text: line.text(0).to_owned() },
            357 => Action::Code { language: Language::Plugin, text: plugin_call(line) },
            _ => Action::Effect(Box::new(effects::effect(code, line, version)?)),
        })
    }
}

fn shop(lines: &[Line], version: Version) -> Action {
    let has_prices = version >= Version::VxAce;
    let ware = |line: &Line| {
        let item = ItemId { kind: pick(&ITEM_KINDS, line.int(0))?, number: line.id(1) };
        let price = (has_prices && line.int(2) != 0).then(|| line.id(3));
        (item.number > 0).then_some(Ware { item, price })
    };
    Action::Shop {
        wares: lines.iter().filter_map(ware).collect(),
        buys_back: !lines[0].is_on(if has_prices { 4 } else { 2 }),
        traded: Script::default(),
        left: Script::default(),
    }
}

/// Spells one of MZ's plugin commands: the plugin and the command, and then a line for each argument.
fn plugin_call(line: &Line) -> String {
    let mut text = format!("{} {}", line.text(0), line.text(1));
    for (name, value) in line.get(3).as_object().into_iter().flatten() {
        text += &format!("\n{name} = {}", value.as_str().map_or_else(|| value.to_string(), str::to_owned));
    }
    text
}
