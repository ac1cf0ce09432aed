//! The commands that have no branches.

use super::text::{call, on_one_line, string};
use super::values::{self_switch, way};
use super::{Coder, Skipped};
use crate::godot::syntax::whole_vector;
use retile_model::MapLink;
use retile_model::script::{
    Action, Amount, Callee, Destination, Facing, Message, Operand, Operation, Slots, Sound, SoundKind,
    Switching,
};

/// A longer range of switches or variables is written as a loop.
const LONGEST_SPELLED_OUT: u32 = 5;
/// No editor has more switches or variables than this, so a longer range is damaged.
const LONGEST_RANGE: u32 = 10_000;

pub(super) fn seconds(milliseconds: u32) -> String {
    format!("{:?}", f64::from(milliseconds) / 1000.0)
}

pub(super) fn sound_arguments(sound: &Sound) -> [String; 3] {
    [string(&sound.name), sound.volume.to_string(), sound.pitch.to_string()]
}

fn player_of(kind: SoundKind) -> &'static str {
    match kind {
        SoundKind::Music => "music",
        SoundKind::Ambience => "ambience",
        SoundKind::Jingle => "jingle",
        SoundKind::Effect => "sound",
    }
}

/// A map's own music or ambience, as an entry of a dictionary: the runtime's function, and its arguments.
pub(in crate::godot) fn music_entry(sound: &Sound) -> String {
    format!("\"play_{}\": [{}]", player_of(sound.kind), sound_arguments(sound).join(", "))
}

fn faced(facing: Option<Facing>) -> String {
    facing.map(|facing| format!(", {}", way(facing))).unwrap_or_default()
}

impl Coder<'_, '_> {
    pub fn plain_command(&mut self, action: &Action) {
        match action {
            Action::Comment(words) => self.text.comment(words),
            Action::Label(_) => self.text.comment(&self.words.action(action).to_string()),
            Action::SetSwitches { switches, to } => self.assign(*switches, true, &|old| match to {
                Switching::Toggle => ("=", format!("not {old}")),
                _ => ("=", (*to == Switching::On).to_string()),
            }),
            Action::SetVariables { variables, operation, operand }
                if !matches!(operand, Operand::Code(_) | Operand::Other(_)) =>
            {
                self.calculate(*variables, *operation, operand);
            }
            // A sound without a name does not stop the others.
            Action::Play(Sound { kind: SoundKind::Effect, name, .. }) if name.is_empty() => {}
            _ => match self.statement(action) {
                Some(code) => self.text.statement(&code),
                None => {
                    let kind = match action {
                        Action::Code { .. } | Action::SetVariables { operand: Operand::Code(_), .. } => {
                            Skipped::Source
                        }
                        Action::Effect(_) => Skipped::Effect,
                        _ => Skipped::Other,
                    };
                    self.skip(kind, &self.words.action(action).to_string());
                }
            },
        }
    }

    /// `None` for what is not converted.
    fn statement(&mut self, action: &Action) -> Option<String> {
        Some(match *action {
            Action::Say(ref message) => self.say(message),
            Action::AskNumber { variable, digits } => {
                format!("{} = await Game.ask.number({digits})", self.variable(variable))
            }
            Action::AskItem { variable } => format!("{} = await Game.ask.item()", self.variable(variable)),
            Action::AskName { actor } => format!("await Game.ask.actor_name({})", self.database.actor(actor)),
            Action::AskKey { variable, codes, waits } => {
                let function = if waits { "await Game.ask.key" } else { "Game.ask.held_key" };
                format!("{} = {function}({codes:?})", self.variable(variable))
            }
            Action::Call(Callee::Common(number)) => {
                format!("await call_common({})", self.database.common(number)?)
            }
            Action::Call(Callee::Page { event, page }) => {
                format!("await call_page({}, {page})", self.who(event))
            }
            Action::Call(Callee::PageByVariables([event, page])) => {
                format!("await call_page(event({}), {})", self.variable(event), self.variable(page))
            }
            Action::SetSelfSwitch { letter, on } => format!("{} = {on}", self_switch(letter)?),
            Action::Gold(Amount { ref count, lost }) => {
                format!("Game.gold {} {}", if lost { "-=" } else { "+=" }, self.operand(count))
            }
            Action::Give { item, ref amount } => {
                let item = self.database.item(item);
                self.give(item, amount)
            }
            Action::GiveByVariable { variable, ref amount } => {
                let item = format!("Game.item_numbered({})", self.variable(variable));
                self.give(item, amount)
            }
            Action::Party { ref actor, joins } => {
                let actor = match *actor {
                    Operand::Number(number) => self.database.actor(number.try_into().ok()?),
                    _ => format!("Game.actor_numbered({})", self.operand(actor)),
                };
                format!("Game.{}({actor})", if joins { "join" } else { "leave" })
            }
            Action::RenameActor { actor, ref name } => {
                format!("Game.names[{}] = {}", self.database.actor(actor), string(name))
            }
            Action::DressActor { actor, look } => {
                let character = string(&self.cast.name(self.map, look));
                format!("Game.characters[{}] = {character}", self.database.actor(actor))
            }
            Action::SetFace(face) => format!("Game.face = {}", string(&self.cast.face(self.map, face))),
            Action::ShowPlayer(shown) => format!("hero.is_hidden = {}", !shown),
            Action::Transfer { ref to, facing } => self.transfer(to, facing),
            Action::RememberPlace(variables) => {
                let [map, x, y] = variables.map(|variable| self.variable(variable));
                format!("{map} = Game.stage.number\n{x} = hero.cell.x\n{y} = hero.cell.y")
            }
            Action::Place { who, cell: [ref x, ref y], facing } => {
                let (who, x, y) = (self.who(who), self.operand(x), self.operand(y));
                format!("{who}.place(Vector2i({x}, {y}){})", faced(facing))
            }
            Action::Swap(one, other) => format!("swap({}, {})", self.who(one), self.who(other)),
            Action::Move { who, ref route, waits } => self.send(who, route, waits),
            Action::AwaitMoves => "await wait_for_moves()".to_owned(),
            Action::HaltMoves => "halt_moves()".to_owned(),
            Action::Wait { milliseconds } => format!("await Game.wait({})", seconds(milliseconds)),
            Action::Erase => "erase()".to_owned(),
            Action::GameOver => "await Game.ask.game_over()".to_owned(),
            Action::ReturnToTitle => "await Game.return_to_title()".to_owned(),
            Action::Play(ref sound) if !sound.name.is_empty() => {
                self.has_sound = true;
                let function = format!("Game.audio.play_{}", player_of(sound.kind));
                call(&function, &sound_arguments(sound), &["100", "100"])
            }
            Action::Play(Sound { kind, .. }) | Action::Silence(kind) => {
                format!("Game.audio.stop_{}()", player_of(kind))
            }
            _ => return None,
        })
    }

    fn say(&mut self, message: &Message) -> String {
        // GDScript works a sum out by recursion, so a very long message has several lines to a term.
        let mut texts: Vec<String> =
            message.lines.chunks(message.lines.len().div_ceil(50).max(1)).map(|it| it.join("\n")).collect();
        texts.iter_mut().rev().skip(1).for_each(|line| line.push('\n'));
        let lines: Vec<String> = texts.iter().map(|line| string(line)).collect();
        let text = if lines.is_empty() { string("") } else { lines.join("\n+ ") };
        let arguments = [text, string(&self.cast.face(self.map, message.face)), string(&message.speaker)];
        call("await Game.say", &arguments, &["\"\"", "\"\""])
    }

    fn give(&mut self, item: String, amount: &Amount) -> String {
        call(
            if amount.lost { "Game.take" } else { "Game.give" },
            &[item, self.operand(&amount.count)],
            &["1"],
        )
    }

    fn transfer(&mut self, to: &Destination, facing: Option<Facing>) -> String {
        let mut note = String::new();
        let (map, cell) = match to {
            Destination::Variables(variables) => {
                let [map, x, y] = variables.map(|variable| self.variable(variable));
                (map, format!("Vector2i({x}, {y})"))
            }
            Destination::Cell(link, cell) => {
                let found = self.words.find_map(link);
                let map = found.and_then(|map| self.database.map(map.id)).unwrap_or_else(|| {
                    let message = "transfers to maps that are not exported do nothing";
                    self.lost.add(self.subject, 1usize, "command", message);
                    note = on_one_line(&format!("  # Not exported: {}", self.words.place(link, *cell)));
                    let named = if let MapLink::File { number, .. } = link { *number } else { 0 };
                    self.database.absent_map(found.map_or(named, |map| map.number)).to_string()
                });
                (map, whole_vector(*cell))
            }
        };
        format!("await Game.transfer({map}, {cell}{}){note}", faced(facing))
    }

    fn calculate(&mut self, variables: Slots, operation: Operation, operand: &Operand) {
        let mut value = self.operand(operand);
        let is_worked_out_once = match operand {
            Operand::Number(_) => false,
            Operand::Random(..) => !self.engine.rolls_for_each(),
            _ => true,
        };
        if is_worked_out_once && matches!(variables, Slots::Range(first, last) if first < last) {
            let local = format!("value_{}", self.text.new_number());
            self.text.statement(&format!("var {local}: int = {value}"));
            value = local;
        }
        self.assign(variables, false, &|old| match operation {
            Operation::Set => ("=", value.clone()),
            Operation::Add => ("+=", value.clone()),
            Operation::Subtract => ("-=", value.clone()),
            Operation::Multiply => ("*=", value.clone()),
            Operation::Divide => ("=", format!("Game.divide({old}, {value})")),
            Operation::Remainder => ("=", format!("Game.remainder({old}, {value})")),
        });
    }

    /// `change` takes the old value, and gives an assignment's sign and right side.
    fn assign(&mut self, slots: Slots, are_switches: bool, change: &dyn Fn(&str) -> (&'static str, String)) {
        let owner = if are_switches { "Game.switches" } else { "Game.variables" };
        let by_number = |number: &str| {
            let old = format!("{owner}.at({number})");
            match change(&old) {
                ("=", value) => format!("{owner}.put({number}, {value})"),
                (sign, value) => format!("{owner}.put({number}, {old} {} {value})", &sign[..1]),
            }
        };
        match slots {
            Slots::ByVariable(variable) => {
                let number = self.variable(variable);
                self.text.statement(&by_number(&number));
            }
            Slots::Range(first, last) if last.saturating_sub(first) >= LONGEST_SPELLED_OUT => {
                let end = u64::from(last.min(first.saturating_add(LONGEST_RANGE))) + 1;
                self.text.open(&format!("for number: int in range({first}, {end}):"));
                self.text.statement(&by_number("number"));
                self.text.close();
            }
            Slots::Range(first, last) => {
                for number in first.max(1)..=last {
                    let slot = if are_switches { self.switch(number) } else { self.variable(number) };
                    let (sign, value) = change(&slot);
                    self.text.statement(&format!("{slot} {sign} {value}"));
                }
            }
        }
    }
}
