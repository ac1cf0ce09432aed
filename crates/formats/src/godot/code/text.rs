//! The lines of a GDScript file.

use crate::godot::syntax::quoted_with;

/// A list that would make its line longer than this gets a line for each item. It leaves room for a few indents.
const WIDTH: usize = 88;

#[derive(Default)]
pub(super) struct Text {
    text: String,
    /// For each open block, whether it has a statement yet.
    blocks: Vec<bool>,
    locals: u32,
}

impl Text {
    pub fn take(&mut self) -> Vec<u8> {
        std::mem::take(self).text.into_bytes()
    }

    /// A number for a local variable that no other in the file has.
    pub fn new_number(&mut self) -> u32 {
        self.locals += 1;
        self.locals
    }

    fn line(&mut self, start: &str, rest: &str) {
        self.text.extend(self.blocks.iter().map(|_| '\t'));
        self.text.extend([start, rest, "\n"]);
    }

    pub fn gap(&mut self) {
        self.text.push('\n');
    }

    /// The code may have several lines. Users' text must be quoted in it.
    pub fn statement(&mut self, code: &str) {
        code.split('\n').for_each(|line| self.line("", line));
        self.blocks.last_mut().into_iter().for_each(|has_statement| *has_statement = true);
    }

    /// The words may hold anything.
    pub fn comment(&mut self, words: &str) {
        for line in words.lines().map(on_one_line) {
            self.line(if line.is_empty() { "#" } else { "# " }, &line);
        }
    }

    /// A documentation comment, unless the words are empty.
    pub fn about(&mut self, words: &str) {
        if !words.is_empty() {
            self.line("## ", &on_one_line(words));
        }
    }

    pub fn open(&mut self, heading: &str) {
        self.statement(heading);
        self.blocks.push(false);
    }

    pub fn close(&mut self) {
        if self.blocks.last() == Some(&false) {
            self.statement("pass");
        }
        self.blocks.pop();
    }

    /// Opens a function.
    pub fn function(&mut self, about: &str, signature: &str) {
        self.text.push_str("\n\n");
        self.about(about);
        self.open(&format!("func {signature}:"));
    }

    /// Whether the next statement is in no branch or loop of its function.
    pub fn is_outermost(&self) -> bool {
        self.blocks.len() == 1
    }
}

/// Whether a letter cannot be seen, ends a line or turns the direction of text. GDScript refuses some of these.
fn is_hidden(letter: char) -> bool {
    let is_a_mark =
        matches!(letter, '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    letter.is_control() || is_a_mark || letter == '\u{feff}'
}

/// A string of GDScript.
pub(super) fn string(text: &str) -> String {
    quoted_with(text, is_hidden)
}

/// Text that cannot end the comment that it is in, or hide the code around it.
pub(super) fn on_one_line(words: &str) -> String {
    words.replace(is_hidden, " ").trim_end().to_owned()
}

/// Items between brackets, such as `["[", "]"]`. `taken` is the length of the rest of the line.
pub(super) fn list([open, close]: [&str; 2], items: &[String], taken: usize) -> String {
    let joined = items.join(", ");
    if items.is_empty() || (taken + open.len() + joined.chars().count() < WIDTH && !joined.contains('\n')) {
        return format!("{open}{joined}{close}");
    }
    let lines: String = items.iter().map(|item| format!("\t{},\n", item.replace('\n', "\n\t"))).collect();
    format!("{open}\n{lines}{close}")
}

/// A call, without the last arguments that have their `defaults`.
pub(super) fn call(function: &str, arguments: &[String], defaults: &[&str]) -> String {
    let usual =
        arguments.iter().rev().zip(defaults.iter().rev()).take_while(|(given, usual)| given == *usual);
    list([&format!("{function}("), ")"], &arguments[..arguments.len() - usual.count()], 0)
}
