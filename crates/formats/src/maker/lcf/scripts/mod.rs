//! Reads the scripts of 2000 and 2003.

mod commands;
mod effects;
pub(in crate::maker) mod names;
mod routes;
mod values;

pub(in crate::maker) use commands::{codes, gift, role};
pub(super) use values::page_conditions;

use super::records::{self, Line, Parsed};
use crate::CodePage;
use crate::maker::scripts::parameters::Parameters;
use crate::maker::scripts::{Reader, outline};
use retile_model::Figure;
use retile_model::script::{Action, Script, Sound, SoundKind, Who};

pub(in crate::maker) struct Scripts<'a> {
    pub reader: Reader<'a>,
    pub code_page: CodePage,
}

impl Parameters for Line<'_> {
    fn int(&self, at: usize) -> i64 {
        self.numbers.get(at).map_or(0, |&number| number.into())
    }
}

impl Line<'_> {
    fn is_on(&self, at: usize) -> bool {
        self.int(at) != 0
    }

    fn who(&self, at: usize) -> Who {
        match self.id(at) {
            10001 => Who::Player,
            vehicle @ 10002..=10004 => Who::Vehicle((vehicle - 10002) as u8),
            0 | 10005 => Who::This,
            id => Who::Event(id),
        }
    }

    /// A time in milliseconds, from tenths of a second.
    fn time(&self, at: usize) -> u32 {
        self.id(at).saturating_mul(100)
    }
}

/// The editors spell silence as a word in brackets.
pub(in crate::maker) fn sound(kind: SoundKind, name: String, volume: u8, pitch: u8) -> Sound {
    let is_silence = ["(OFF)", "(Brak)"].contains(&&*name);
    Sound { kind, name: if is_silence { String::new() } else { name }, volume, pitch }
}

impl Scripts<'_> {
    pub fn script(&mut self, bytes: &[u8]) -> Parsed<Script> {
        let lines = records::Script::parse(bytes)?.lines;
        let heads: Vec<_> = lines.iter().map(|line| (line.code, line.indent)).collect();
        let read = outline::read(&heads, role, &mut |block| self.action(&lines, block));
        let mut script = self.reader.faults.note(self.reader.owner, read);
        if lines.iter().any(|line| line.code == codes::FACE) {
            hand_on_faces(&mut script, None);
        }
        Ok(script)
    }

    fn text(&self, line: &Line) -> String {
        self.code_page.read(&line.text)
    }
}

/// Gives each message the face that is certain to be set when it shows, and returns the one that is left set.
fn hand_on_faces(script: &mut Script, mut face: Option<Figure>) -> Option<Figure> {
    for command in script.commands_mut() {
        match &mut command.action {
            Action::SetFace(new) => face = *new,
            Action::Say(message) => message.face = face,
            action => {
                let left: Vec<_> =
                    action.branches_mut().into_iter().map(|it| hand_on_faces(it, face)).collect();
                if let Some(&first) = left.first() {
                    face = first.filter(|_| left.iter().all(|other| *other == first));
                }
            }
        }
    }
    face
}
