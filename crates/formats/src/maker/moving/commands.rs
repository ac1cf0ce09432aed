//! Scripts as the lists of commands that MV and MZ run.

use super::Mover;
use super::project::Table;
use retile_model::script::*;
use retile_model::{Map, SourceFormat};
use retile_story::words::Words;
use serde::Serialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};

/// The lines of a message box.
const LINES: usize = 4;

/// One command of a list.
#[derive(Serialize)]
pub(super) struct Line {
    pub code: u16,
    indent: u32,
    pub parameters: Value,
}

/// A finished list of commands, as JSON. As values, a game's scripts would take twenty times the memory.
pub(super) type List = Box<RawValue>;

pub(super) struct Lister<'m, 'w, 'a> {
    pub mover: &'m mut Mover<'w, 'a>,
    pub words: Words<'a>,
    pub map: Option<&'a Map>,
    /// Whom “this event” means.
    this: Who,
    pub list: Vec<Line>,
    indent: u32,
    /// Those who were sent on a route that nothing has waited for yet.
    pub walking: Vec<i64>,
    /// The background and position of the messages that follow.
    pub window: MessageWindow,
    /// What the user has to finish by hand, in short.
    pub to_do: Vec<String>,
}

pub(super) fn direction(facing: Facing) -> u8 {
    2 + 2 * facing as u8
}

pub(super) fn frames(milliseconds: u32) -> u64 {
    ((u64::from(milliseconds) * 60 + 500) / 1000).max(1)
}

impl<'m, 'w, 'a> Lister<'m, 'w, 'a> {
    pub fn new(mover: &'m mut Mover<'w, 'a>, map: Option<&'a Map>, this: Who) -> Self {
        let words = match (map, mover.numbers.story) {
            (Some(map), _) => mover.words.on_map(map),
            (None, Some(story)) => mover.words.in_story(story),
            (None, None) => mover.words.clone(),
        };
        Self {
            mover,
            words,
            map,
            this,
            list: Vec::new(),
            indent: 0,
            walking: Vec::new(),
            window: MessageWindow::default(),
            to_do: Vec::new(),
        }
    }

    /// Ends the list, and starts another.
    pub fn finish(&mut self) -> List {
        if std::mem::take(&mut self.window) != MessageWindow::default() {
            self.count_loss(
                "script",
                "a message box's position and background last only to the end of the script that sets them",
            );
        }
        self.put(0, json!([]));
        self.walking.clear();
        serde_json::value::to_raw_value(&std::mem::take(&mut self.list)).expect("all keys are text")
    }

    pub fn put(&mut self, code: u16, parameters: Value) {
        self.list.push(Line { code, indent: self.indent, parameters });
    }

    fn comment(&mut self, text: &str) {
        for (position, line) in text.lines().enumerate() {
            self.put(if position == 0 { 108 } else { 408 }, json!([line]));
        }
    }

    /// Leaves a comment, and notes its first line for the report.
    pub fn leave(&mut self, what: &str) {
        self.comment(&format!("To do: {what}"));
        self.to_do.push(what.lines().next().unwrap_or_default().to_owned());
    }

    pub fn count_loss(&mut self, unit: &'static str, what: &'static str) {
        self.mover.report.lost.add(self.map.map_or("Common events", |map| &map.name), true, unit, what);
    }

    /// Closes the commands that `inner` adds as a branch.
    pub fn branch(&mut self, inner: impl FnOnce(&mut Self)) {
        self.indent += 1;
        inner(self);
        self.put(0, json!([]));
        self.indent -= 1;
    }

    pub fn when(&mut self, test: Value, then: impl FnOnce(&mut Self)) {
        self.put(111, test);
        self.branch(then);
        self.put(412, json!([]));
    }

    pub fn either(&mut self, test: Value, then: impl FnOnce(&mut Self), otherwise: impl FnOnce(&mut Self)) {
        self.put(111, test);
        self.branch(then);
        self.put(411, json!([]));
        self.branch(otherwise);
        self.put(412, json!([]));
    }

    pub fn switch(&mut self, old: u32) -> u32 {
        self.mover.numbers.switch(&mut self.mover.project, old)
    }

    pub fn variable(&mut self, old: u32) -> u32 {
        self.mover.numbers.variable(&mut self.mover.project, old)
    }

    pub fn item(&mut self, old: ItemId) -> u32 {
        self.mover.numbers.item(&mut self.mover.project, old)
    }

    pub fn actor(&self, old: u32) -> Option<u32> {
        self.mover.numbers.actor(&self.mover.project, old)
    }

    /// Vehicles cannot be named in MV and MZ.
    pub fn who(&self, who: Who) -> Option<i64> {
        match if who == Who::This { self.this } else { who } {
            Who::Player => Some(-1),
            Who::This => Some(0),
            Who::Event(id) => Some(id.into()),
            Who::Vehicle(_) => None,
        }
    }

    pub fn format(&self) -> SourceFormat {
        self.words.story.map_or(SourceFormat::None, |story| story.format)
    }

    pub fn script(&mut self, script: &Script) {
        for Command { action, line: _ } in script.iter() {
            if self.action(action).is_none() {
                let what = match action {
                    Action::Code { language, text } => {
                        format!("{}\n{text}", retile_story::words::language_name(*language))
                    }
                    Action::Other { name, raw } => format!("{name}\n{raw}"),
                    _ => self.words.action(action).to_string(),
                };
                self.leave(&what);
            }
        }
    }

    /// Adds nothing and returns `None` for what MV and MZ cannot do.
    fn action(&mut self, action: &Action) -> Option<()> {
        let (code, parameters) = match action {
            Action::Say(message) => return self.say(message),
            Action::Choose { choices, cancel } => return self.choose(choices, cancel),
            Action::AskNumber { variable, digits } => (103, json!([self.variable(*variable), digits])),
            Action::AskItem { variable } => {
                self.leave("the item that is picked has a new number");
                (104, json!([self.variable(*variable), 2]))
            }
            Action::AskName { actor } => (303, json!([self.actor(*actor)?, 8])),
            Action::AskKey { variable, codes, waits } => return self.ask_key(*variable, *codes, *waits),
            Action::If { condition, then, otherwise } => {
                let (test, is_inverted) = self.test(condition);
                let (then, otherwise) = if is_inverted { (otherwise, then) } else { (then, otherwise) };
                match otherwise.is_empty() {
                    true => self.when(test, |it| it.script(then)),
                    false => self.either(test, |it| it.script(then), |it| it.script(otherwise)),
                }
                return Some(());
            }
            Action::Loop(body) => {
                self.put(112, json!([]));
                self.branch(|it| it.script(body));
                (413, json!([]))
            }
            Action::Break => (113, json!([])),
            Action::Label(name) => (118, json!([name])),
            Action::Jump(name) => (119, json!([name])),
            Action::End => (115, json!([])),
            Action::Call(callee) => (117, json!([self.callee(callee)?])),
            Action::Comment(text) => {
                self.comment(text);
                return Some(());
            }
            Action::SetSwitches { switches, to } => return self.set_switches(*switches, *to),
            Action::SetVariables { variables, operation, operand } => {
                return self.set_variables(*variables, *operation, operand);
            }
            Action::SetSelfSwitch { letter, on } => (123, json!([letter, u8::from(!on)])),
            Action::Gold(amount) => (125, self.amount(&[], amount, &[])?),
            Action::Give { item, amount } => {
                let equipped = if item.kind == ItemKind::Item { &[][..] } else { &[json!(false)] };
                let number = json!(self.item(*item));
                (126 + item.kind as u16, self.amount(&[number], amount, equipped)?)
            }
            Action::Party { actor: Operand::Number(actor), joins } => {
                (129, json!([self.actor((*actor).try_into().ok()?)?, u8::from(!joins), false]))
            }
            Action::RenameActor { actor, name } => (320, json!([self.actor(*actor)?, name])),
            Action::DressActor { actor, look } => {
                let (actor, name) = (self.actor(*actor)?, self.character(*look).0);
                let own = &self.mover.project.old(Table::Actors)[actor as usize];
                (322, json!([actor, name, 0, own["faceName"], own["faceIndex"], own["battlerName"]]))
            }
            // Messages carry their faces themselves.
            Action::SetFace(_) => return Some(()),
            Action::ShowPlayer(shown) => (211, json!([u8::from(*shown)])),
            Action::Transfer { to, facing } => return self.transfer(to, facing.map_or(0, direction)),
            Action::RememberPlace(variables) => {
                for (&it, operand) in variables.iter().zip([
                    Operand::MapNumber,
                    Operand::X(Who::Player),
                    Operand::Y(Who::Player),
                ]) {
                    self.set_variables(Slots::Range(it, it), Operation::Set, &operand);
                }
                return Some(());
            }
            Action::Place { who, cell, facing } => {
                let (who, [kind, x, y]) = (self.who(*who)?, self.pair(cell)?);
                (203, json!([who, kind, x, y, facing.map_or(0, direction)]))
            }
            Action::Swap(one, other) => (203, json!([self.who(*one)?, 2, self.who(*other)?, 0, 0])),
            Action::Move { who, route, waits } => return self.send(*who, route, *waits),
            Action::AwaitMoves => return self.await_moves(),
            Action::Wait { milliseconds } => (230, json!([frames(*milliseconds)])),
            Action::Erase => (214, json!([])),
            Action::Battle { troop, won, escaped, lost } => {
                return self.battle(action, troop.as_ref(), [Some(won), escaped.as_ref(), lost.as_ref()]);
            }
            Action::Shop { wares, buys_back, traded, left } => {
                return self.shop(wares, *buys_back, [traded, left]);
            }
            Action::Inn { price, stayed, left } => return self.inn(*price, stayed, left),
            Action::GameOver => (353, json!([])),
            Action::ReturnToTitle => (354, json!([])),
            Action::Play(sound) => {
                ([241, 245, 249, 250][sound.kind as usize], json!([self.mover.sound(sound)]))
            }
            Action::Silence(SoundKind::Music) => (242, json!([1])),
            Action::Silence(SoundKind::Ambience) => (246, json!([1])),
            Action::Silence(SoundKind::Jingle) => {
                (249, json!([{ "name": "", "pan": 0, "pitch": 100, "volume": 90 }]))
            }
            Action::Silence(SoundKind::Effect) => (251, json!([])),
            Action::Effect(effect) => self.effect(effect)?,
            Action::GiveByVariable { .. } | Action::Party { .. } | Action::HaltMoves => return None,
            Action::Code { .. } => return None,
            Action::Other { name, raw } => return self.other(name, raw),
        };
        self.put(code, parameters);
        Some(())
    }

    fn callee(&mut self, callee: &Callee) -> Option<u32> {
        match *callee {
            Callee::Common(old) => self.mover.numbers.common_event(&mut self.mover.project, old),
            Callee::Page { event, page } => {
                let id = self.who(event).filter(|&id| id > 0).or(self.mover.event.map(i64::from))?;
                self.mover.numbers.page(&mut self.mover.project, self.map?, id as u32, page)
            }
            Callee::PageByVariables(_) => None,
        }
    }

    fn say(&mut self, message: &Message) -> Option<()> {
        let mut lines = Vec::from_iter(message.lines.iter().map(|line| self.text(line)));
        if message.scrolls {
            self.put(105, json!([2, false]));
            lines.iter().for_each(|line| self.put(405, json!([line])));
            return Some(());
        }
        let mover = &mut *self.mover;
        let face = message.face.and_then(|face| mover.art.face(mover.writing, &mover.project, face));
        let ((face, place), mut speaker) = (face.unwrap_or_default(), self.text(&message.speaker));
        if !self.mover.project.is_mz && !speaker.is_empty() {
            lines.insert(0, format!("{}:", std::mem::take(&mut speaker)));
        }
        let MessageWindow { background, position } =
            if message.window == MessageWindow::default() { self.window } else { message.window };
        for page in lines.chunks(LINES) {
            self.put(101, json!([face, place, background as u8, position as u8, speaker]));
            page.iter().for_each(|line| self.put(401, json!([line])));
        }
        Some(())
    }

    fn choose(&mut self, choices: &[Choice], cancel: &Cancel) -> Option<()> {
        let texts = Vec::from_iter(choices.iter().map(|choice| self.text(&choice.text)));
        let on_cancel = match cancel {
            Cancel::Refused => -1,
            Cancel::Takes(position) => *position as i64,
            Cancel::Branch(_) => -2,
        };
        self.put(102, json!([texts, on_cancel, 0, 2, 0]));
        for (position, (choice, text)) in choices.iter().zip(&texts).enumerate() {
            self.put(402, json!([position, text]));
            self.branch(|it| it.script(&choice.branch));
        }
        if let Cancel::Branch(branch) = cancel {
            self.put(403, json!([6, null]));
            self.branch(|it| it.script(branch));
        }
        self.put(404, json!([]));
        Some(())
    }

    fn ask_key(&mut self, variable: u32, codes: [u8; 6], waits: bool) -> Option<()> {
        let variable = self.variable(variable);
        let poll = |it: &mut Self| {
            for (key, code) in
                ["down", "left", "right", "up", "ok", "cancel"].into_iter().zip(codes).filter(|it| it.1 > 0)
            {
                it.when(json!([11, key, u8::from(waits)]), |it| {
                    it.put(122, json!([variable, variable, 0, 0, code]))
                });
            }
        };
        self.put(122, json!([variable, variable, 0, 0, 0]));
        if !waits {
            poll(self);
            return Some(());
        }
        self.put(112, json!([]));
        self.branch(|it| {
            it.put(230, json!([1]));
            poll(it);
            it.when(json!([1, variable, 0, 0, 5]), |it| it.put(113, json!([])));
        });
        self.put(413, json!([]));
        Some(())
    }

    fn transfer(&mut self, to: &Destination, facing: u8) -> Option<()> {
        match to {
            Destination::Cell(link, cell) => {
                let Some((number, cell)) = self.mover.place(self.words.find_map(link), *cell) else {
                    let place = self.words.place(link, *cell);
                    self.leave(&format!("a door to {place}, which stayed behind"));
                    self.count_loss("door", "doors to maps that stayed behind became comments");
                    return Some(());
                };
                self.put(201, json!([0, number, cell.x, cell.y, facing, 0]));
            }
            Destination::Variables(variables) => {
                self.with_new_place(*variables, |[map, x, y]| (201, json!([1, map, x, y, facing, 0])));
            }
        }
        Some(())
    }

    /// Adds a command that takes a map, an x and a y from variables. It is passed over if that map stayed behind.
    pub fn with_new_place(&mut self, variables: [u32; 3], command: impl FnOnce([u32; 3]) -> (u16, Value)) {
        let [map, x, y] = variables.map(|old| self.variable(old));
        let (numbers, project) = (&mut self.mover.numbers, &mut self.mover.project);
        let (scratch, lookup) = (numbers.scratch(project), numbers.map_lookup(project, true));
        let (code, parameters) = command([scratch, x, y]);
        self.put(122, json!([scratch, scratch, 0, 1, map]));
        self.put(117, json!([lookup]));
        self.when(json!([1, scratch, 0, 1, 1]), |it| it.put(code, parameters));
        self.put(122, json!([scratch, scratch, 0, 0, 0]));
    }

    /// The project's database stays its own, so a troop that it lacks has to be chosen by hand.
    fn battle(&mut self, action: &Action, troop: Option<&Operand>, ends: [Option<&Script>; 3]) -> Option<()> {
        let number =
            if let Some(&Operand::Number(number)) = troop { u32::try_from(number).ok() } else { None };
        let name = number.and_then(|number| self.words.story?.troops.get(&number));
        let own = name.and_then(|name| self.mover.project.named(Table::Troops, name));
        if own.is_none() && troop.is_some() {
            let what = self.words.action(action);
            self.leave(&format!("choose the troop: {what}"));
        }
        let [_, escaped, lost] = ends.map(|it| it.is_some());
        self.put(301, json!([if troop.is_some() { 0 } else { 2 }, own.unwrap_or(1), escaped, lost]));
        if !escaped && !lost {
            ends[0].into_iter().for_each(|won| self.script(won));
            return Some(());
        }
        for (code, script) in (601..).zip(ends).filter_map(|(code, script)| Some((code, script?))) {
            self.put(code, json!([]));
            self.branch(|it| it.script(script));
        }
        self.put(604, json!([]));
        Some(())
    }

    /// MV and MZ do not tell whether anything was traded, but the party's money does.
    fn shop(&mut self, wares: &[Ware], buys_back: bool, [traded, left]: [&Script; 2]) -> Option<()> {
        let has_branches = !(traded.is_empty() && left.is_empty());
        let scratch = has_branches.then(|| self.mover.numbers.scratch(&mut self.mover.project));
        scratch.into_iter().for_each(|it| self.put(122, json!([it, it, 0, 3, 7, 2, 0])));
        if wares.is_empty() {
            self.put(302, json!([0, 0, 0, 0, !buys_back]));
        }
        for (position, &Ware { item, price }) in wares.iter().enumerate() {
            // An item that was matched by its name has the project's price, not the old game's.
            let price = price.or(self.words.price(item)).unwrap_or(0);
            let (kind, number) = (item.kind as u8, self.item(item));
            match position {
                0 => self.put(302, json!([kind, number, 1, price, !buys_back])),
                _ => self.put(605, json!([kind, number, 1, price])),
            }
        }
        if let Some(scratch) = scratch {
            self.put(122, json!([scratch, scratch, 2, 3, 7, 2, 0]));
            self.either(json!([1, scratch, 0, 0, 5]), |it| it.script(traded), |it| it.script(left));
        }
        Some(())
    }

    fn inn(&mut self, price: u32, stayed: &Script, left: &Script) -> Option<()> {
        let count = Operand::Number(price.into());
        let night = [
            Effect::FadeOut,
            Effect::ChangeActor { actor: None, change: ActorChange::Recover },
            Effect::FadeIn,
        ];
        let night = [Action::Gold(Amount { count, lost: true })]
            .into_iter()
            .chain(night.map(|it| Action::Effect(Box::new(it))));
        let then = night.map(Command::from).chain(stayed.iter().cloned()).collect();
        let condition = Condition::Gold { comparison: Comparison::AtLeast, amount: price.into() };
        let branch = Script::from_iter([Action::If { condition, then, otherwise: left.clone() }]);
        let stay = Choice { text: format!("Stay ({price} {})", self.words.currency()), branch };
        self.choose(&[stay, Choice { text: "Leave".to_owned(), branch: left.clone() }], &Cancel::Takes(1))
    }
}
