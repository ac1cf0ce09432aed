//! Branches, loops and jumps.
//!
//! GDScript has no `goto`. So each label that is jumped to starts a function, and so does what follows a branch or a
//! loop with such a label in it. A function hands on to the next by `jump_to`, and no command is written twice.

use super::names::Names;
use super::text::{call, list, on_one_line, string};
use super::{Coder, Skipped};
use retile_model::script::{Action, Cancel, Choice, Command, Script, Ware};
use retile_story::Engine;
use std::collections::{HashMap, HashSet, VecDeque};

/// Where a list of commands leads. Each name is that of a function, and `None` is the end of the script.
#[derive(Clone, Default)]
struct Ways {
    then: Option<String>,
    breaks: Break,
}

#[derive(Clone, Default)]
enum Break {
    #[default]
    NoLoop,
    /// The innermost loop is a `while`.
    Native,
    To(Option<String>),
}

/// A function that has yet to be written.
struct Part<'s> {
    name: String,
    about: String,
    commands: &'s [Command],
    ways: Ways,
}

pub(super) struct Flow<'s, 'a, 'b> {
    coder: &'s mut Coder<'a, 'b>,
    /// The name of the script's first function, with which the others start.
    name: &'s str,
    /// The first label of each name that is jumped to, and its function.
    labels: HashMap<&'s str, (&'s Command, String)>,
    parts: VecDeque<Part<'s>>,
    /// Counts the functions that start at no label.
    unnamed: u32,
}

impl<'s, 'a, 'b> Flow<'s, 'a, 'b> {
    /// Writes a script as the function `name` and those that it jumps to.
    pub fn write(coder: &'s mut Coder<'a, 'b>, name: &'s str, about: &str, script: &'s Script) {
        let jump =
            |command: &'s Command| if let Action::Jump(to) = &command.action { Some(to) } else { None };
        let (mut targets, mut names): (HashSet<&String>, _) =
            (script.all().filter_map(jump).collect(), Names::default());
        let mut flow = Self { coder, name, labels: HashMap::new(), parts: VecDeque::new(), unnamed: 1 };
        for command in script.all() {
            if let Action::Label(label) = &command.action
                && targets.remove(label)
            {
                let own = names.add(label, "label", flow.labels.len() as u32 + 1);
                flow.labels.insert(label, (command, format!("{name}_at_{own}")));
            }
        }
        flow.later(name, about, script, Ways::default());
        let mut written = HashSet::new();
        while let Some(Part { name, about, commands, ways }) = flow.parts.pop_front() {
            // Two branches may share their commands, and so a label.
            if written.insert(name.clone()) {
                flow.coder.text.function(&about, &format!("{name}() -> void"));
                if !flow.block(commands, &ways) {
                    flow.go(ways.then.as_deref());
                }
                flow.coder.text.close();
            }
        }
    }

    /// The label's name and function, if a jump leads to this command.
    fn target(&self, command: &'s Command) -> Option<(&'s str, String)> {
        let Action::Label(label) = &command.action else { return None };
        let (first, function) = self.labels.get(label.as_str())?;
        std::ptr::eq(*first, command).then(|| (label.as_str(), function.clone()))
    }

    fn has_target(&self, commands: &'s [Command]) -> bool {
        let has = |command: &'s Command| {
            self.target(command).is_some()
                || command.action.branches().into_iter().any(|it| self.has_target(it))
        };
        !self.labels.is_empty() && commands.iter().any(has)
    }

    fn new_name(&mut self) -> String {
        self.unnamed += 1;
        format!("{}_part_{}", self.name, self.unnamed)
    }

    fn later(&mut self, name: &str, about: &str, commands: &'s [Command], ways: Ways) {
        self.parts.push_back(Part { name: name.to_owned(), about: about.to_owned(), commands, ways });
    }

    /// Leaves the present function. It returns true, as [`Flow::block`] does after it.
    fn go(&mut self, function: Option<&str>) -> bool {
        let text = &mut self.coder.text;
        function.into_iter().for_each(|function| text.statement(&format!("jump_to({function})")));
        // No statement ever follows this in its block.
        if !text.is_outermost() {
            text.statement("return");
        }
        true
    }

    /// Returns whether the commands always leave their block before its end.
    fn block(&mut self, commands: &'s [Command], ways: &Ways) -> bool {
        let mut has_left = false;
        for (index, command) in commands.iter().enumerate() {
            let (from_here, rest) = (&commands[index..], &commands[index + 1..]);
            if let Some((label, function)) = self.target(command) {
                self.later(&function, &format!("From the label “{label}”."), rest, ways.clone());
                return has_left || self.go(Some(&function));
            }
            if has_left && !matches!(command.action, Action::Comment(_) | Action::Label(_)) {
                let ways = if self.has_target(from_here) { ways.clone() } else { Ways::default() };
                let name = self.new_name();
                self.later(&name, "The script never comes here.", from_here, ways);
                return true;
            }
            if !self.has_target(&from_here[..1]) {
                has_left |= self.command(&command.action, ways);
                continue;
            }
            let after = if rest.is_empty() { ways.then.clone() } else { Some(self.new_name()) };
            let has_left = if let Action::Loop(body) = &command.action {
                let name = self.new_name();
                let round = Ways { then: Some(name.clone()), breaks: Break::To(after.clone()) };
                self.later(&name, "One round of a loop.", body, round);
                self.go(Some(&name))
            } else {
                self.command(&command.action, &Ways { then: after.clone(), breaks: ways.breaks.clone() })
            };
            let Some(after) = after.filter(|_| !rest.is_empty()) else { return has_left };
            self.later(&after, "", rest, ways.clone());
            return has_left || self.go(Some(&after));
        }
        has_left
    }

    fn branch(&mut self, heading: &str, commands: &'s [Command], ways: &Ways) -> bool {
        self.coder.text.open(heading);
        let has_left = self.block(commands, ways);
        self.coder.text.close();
        has_left
    }

    fn command(&mut self, action: &'s Action, ways: &Ways) -> bool {
        match action {
            Action::If { condition, then, otherwise } => {
                let test = self.coder.condition(condition);
                return self.either(&format!("if {test}:"), then, otherwise, ways);
            }
            Action::Loop(body) => {
                self.coder.text.open("while true:");
                self.coder.text.statement("await breathe()");
                self.block(body, &Ways { then: None, breaks: Break::Native });
                self.coder.text.close();
            }
            Action::Break => match &ways.breaks {
                Break::Native => {
                    self.coder.text.statement("break");
                    return true;
                }
                Break::To(function) => return self.go(function.as_deref()),
                Break::NoLoop if self.coder.engine == Engine::Xp => {}
                Break::NoLoop => return self.go(None),
            },
            Action::End => return self.go(None),
            Action::Jump(label) => match self.labels.get(label.as_str()).map(|it| it.1.clone()) {
                Some(function) => return self.go(Some(&function)),
                None => self.coder.skip(Skipped::Other, &format!("a jump to “{label}”, which is no label")),
            },
            Action::Choose { choices, cancel } => self.choose(choices, cancel, ways),
            Action::Battle { troop, won, escaped, lost } => {
                let troop = string(&self.coder.words.troop(troop.as_ref()).to_string());
                let arguments = [troop, escaped.is_some().to_string(), lost.is_some().to_string()];
                let ends = [("WON", Some(won)), ("ESCAPED", escaped.as_ref()), ("LOST", lost.as_ref())];
                let arm = |(end, script): (&str, Option<&'s Script>)| {
                    Some((format!("Prompts.Battle.{end}:"), script?))
                };
                let question = call("await Game.ask.battle", &arguments, &["false", "false"]);
                self.answers(&question, ends.into_iter().filter_map(arm).collect(), ways);
            }
            Action::Shop { wares, buys_back, traded, left } => {
                let question = self.shop(wares, *buys_back);
                return self.yes_or_no(&question, traded, left, ways);
            }
            Action::Inn { price, stayed, left } => {
                return self.yes_or_no(&format!("await Game.ask.inn({price})"), stayed, left, ways);
            }
            _ => self.coder.plain_command(action),
        }
        false
    }

    fn either(&mut self, heading: &str, then: &'s Script, otherwise: &'s Script, ways: &Ways) -> bool {
        let first = self.branch(heading, then, ways);
        let second = match &otherwise[..] {
            [] => false,
            [Command { action: Action::If { condition, then, otherwise }, .. }] => {
                let test = self.coder.condition(condition);
                self.either(&format!("elif {test}:"), then, otherwise, ways)
            }
            commands => self.branch("else:", commands, ways),
        };
        first && second
    }

    fn yes_or_no(&mut self, question: &str, yes: &'s Script, no: &'s Script, ways: &Ways) -> bool {
        if yes.is_empty() && no.is_empty() {
            self.coder.text.statement(question);
            return false;
        }
        self.either(&format!("if {question}:"), yes, no, ways)
    }

    /// Each arm is a heading and its commands.
    fn answers(&mut self, question: &str, mut arms: Vec<(String, &'s Script)>, ways: &Ways) {
        arms.retain(|(_, script)| !script.is_empty());
        if arms.is_empty() {
            return self.coder.text.statement(question);
        }
        self.coder.text.open(&format!("match {question}:"));
        arms.into_iter().for_each(|(heading, script)| _ = self.branch(&heading, script, ways));
        self.coder.text.close();
    }

    fn choose(&mut self, choices: &'s [Choice], cancel: &'s Cancel, ways: &Ways) {
        let arm = |(index, choice): (usize, &'s Choice)| {
            (on_one_line(&format!("{index}:  # {}", choice.text)), &choice.branch)
        };
        let mut arms: Vec<_> = choices.iter().enumerate().map(arm).collect();
        let texts: Vec<_> = choices.iter().map(|choice| string(&choice.text)).collect();
        let mut arguments = list(["[", "]"], &texts, "match await Game.choose(, 0):".len());
        match cancel {
            Cancel::Refused => {}
            Cancel::Takes(index) => arguments += &format!(", {index}"),
            Cancel::Branch(script) => {
                arguments += &format!(", {}", choices.len());
                arms.push((format!("{}:  # The cancel key", choices.len()), script));
            }
        }
        self.answers(&format!("await Game.choose({arguments})"), arms, ways);
    }

    fn shop(&mut self, wares: &[Ware], buys_back: bool) -> String {
        let (mut items, mut prices, mut seen) = (Vec::new(), Vec::new(), HashSet::new());
        for ware in wares.iter().filter(|ware| seen.insert(ware.item)) {
            let item = self.coder.database.item(ware.item);
            prices.extend(ware.price.map(|price| format!("{item}: {price}")));
            items.push(item);
        }
        let arguments = [list(["[", "]"], &items, 0), buys_back.to_string(), list(["{", "}"], &prices, 0)];
        call("await Game.ask.shop", &arguments, &["true", "{}"])
    }
}
