//! A line of a script or of a route, as XP and later store it.

use super::parameters::{Parameters, byte, pick};
use crate::maker::data::{self, int};
use crate::maker::version::Version;
use retile_model::script::{Facing, Sound, SoundKind, Who};
use serde_json::Value;

#[derive(Clone, Copy)]
pub(in crate::maker) struct Line<'a> {
    pub code: i32,
    pub indent: i32,
    pub parameters: &'a [Value],
}

/// The lines of a page, a common event or a route.
pub(in crate::maker) fn lines_of(holder: &Value) -> Vec<Line<'_>> {
    holder["list"].as_array().into_iter().flatten().map(Line::of).collect()
}

pub(in crate::maker) fn sound(kind: SoundKind, record: &Value) -> Sound {
    let percent = |field| record.get(field).and_then(data::whole).map_or(100, byte);
    Sound {
        kind,
        name: data::text(record, "name").to_owned(),
        volume: percent("volume"),
        pitch: percent("pitch"),
    }
}

/// Directions are numbered as on a keypad.
pub(super) fn facing(direction: i64) -> Option<Facing> {
    pick(&Facing::ALL, direction / 2 - 1)
}

impl Parameters for Line<'_> {
    fn int(&self, at: usize) -> i64 {
        data::whole(self.get(at)).unwrap_or(0)
    }
}

impl<'a> Line<'a> {
    fn of(record: &'a Value) -> Self {
        let parameters = record["parameters"].as_array().map_or(&[][..], Vec::as_slice);
        Self { code: int(record, "code") as i32, indent: int(record, "indent") as i32, parameters }
    }

    pub fn get(&self, at: usize) -> &'a Value {
        self.parameters.get(at).unwrap_or(&Value::Null)
    }

    pub fn text(&self, at: usize) -> &'a str {
        self.get(at).as_str().unwrap_or_default()
    }

    /// The texts of a choice.
    pub fn choices(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.get(0).as_array().into_iter().flatten().map(|text| text.as_str().unwrap_or_default())
    }

    pub(super) fn is_on(&self, at: usize) -> bool {
        *self.get(at) == true || self.int(at) != 0
    }

    pub(super) fn who(&self, at: usize) -> Who {
        match self.int(at) {
            ..0 => Who::Player,
            0 => Who::This,
            _ => Who::Event(self.id(at)),
        }
    }

    /// The letter of a self switch.
    pub(super) fn letter(&self, at: usize) -> char {
        self.text(at).chars().next().unwrap_or('A')
    }

    /// A time in milliseconds. XP counts in twentieths of a second, and later versions in sixtieths.
    pub(super) fn time(&self, at: usize, version: Version) -> u32 {
        let rate = if version == Version::Xp { 20 } else { 60 };
        self.id(at).saturating_mul(1000).saturating_add(rate / 2) / rate
    }
}
