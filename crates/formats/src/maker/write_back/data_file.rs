//! A kept data file of XP or later, and the edits that it is to get, whether it is JSON or Marshal.

use crate::maker::data::{self, parse_kept};
use crate::maker::error::DataError;
use crate::maker::marshal::{self, Node};
use crate::maker::scripts::Line;
use crate::maker::version::Version;
use retile_model::{Blob, Point};
use serde_json::{Value, json};
use std::ops::Range;

pub(super) enum Edit {
    /// Sets a boolean, a number, a text or an empty list.
    Set(Value),
    /// Sets numbers of a table by their index. If a width, height and plane count are given, the table is first made anew.
    Cells(Option<[u32; 3]>, Vec<(usize, u16)>),
    /// Moves one of Ruby's rectangles.
    MoveRect(Point),
    /// Removes the record with this number.
    Remove(u32),
    /// Adds, under this number, a copy of what lies at a path of a file of the same kind.
    Copy(u32, Blob, Vec<String>),
    /// Replaces lines of a script. The version decides how Ruby's strings are spelled.
    Lines(Range<usize>, Vec<NewLine>, Version),
}

pub(super) struct NewLine {
    pub code: i32,
    pub indent: i32,
    pub parameters: Vec<Value>,
}

impl Edit {
    /// Replaces the `old` lines, which start at `at`. Those at either end that are the same stay as they are spelled.
    pub fn replacing(at: usize, old: &[Line], mut new: Vec<NewLine>, version: Version) -> Self {
        let is_same =
            |(old, new): &(&Line, &NewLine)| old.code == new.code && old.parameters == new.parameters;
        let first = old.iter().zip(&new).take_while(is_same).count();
        new.drain(..first);
        let last = old[first..].iter().rev().zip(new.iter().rev()).take_while(is_same).count();
        new.truncate(new.len() - last);
        Self::Lines(at + first..at + old.len() - last, new, version)
    }
}

pub(in crate::maker) struct DataFile {
    pub original: Blob,
    /// The file's values as they were read. Edits do not show here.
    pub old: Value,
    edits: Vec<(Vec<String>, Edit)>,
}

/// The keys of a path such as `events/3/x`.
pub(super) fn keys(path: &str) -> Vec<String> {
    path.split('/').filter(|key| !key.is_empty()).map(str::to_owned).collect()
}

fn json_at<'a>(root: &'a mut Value, path: &[String]) -> Option<&'a mut Value> {
    path.iter().try_fold(root, |value, key| match value {
        Value::Array(items) => items.get_mut(key.parse::<usize>().ok()?),
        Value::Object(fields) => Some(fields.entry(key).or_insert(Value::Null)),
        _ => None,
    })
}

impl DataFile {
    pub fn open(original: &Blob) -> Result<Self, DataError> {
        Ok(Self { original: original.clone(), old: parse_kept(original)?, edits: Vec::new() })
    }

    pub(super) fn edit(&mut self, path: &str, edit: Edit) {
        if !matches!(&edit, Edit::Cells(None, cells) if cells.is_empty()) {
            self.edits.push((keys(path), edit));
        }
    }

    pub fn set(&mut self, path: &str, value: impl Into<Value>) {
        self.edit(path, Edit::Set(value.into()));
    }

    /// Sets a field, unless it is absent or already has this value.
    pub fn change(&mut self, path: &str, value: impl Into<Value>) {
        let value = value.into();
        let old = keys(path).iter().try_fold(&self.old, |record, key| {
            record.get(key).or_else(|| record.get(key.parse::<usize>().ok()?))
        });
        if old.is_some_and(|old| *old != value && (!value.is_number() || data::whole(old) != value.as_i64()))
        {
            self.set(path, value);
        }
    }

    pub fn is_edited(&self) -> bool {
        !self.edits.is_empty()
    }

    pub fn to_bytes(&self) -> Result<Vec<u8>, DataError> {
        match self.original.starts_with(marshal::MAGIC) {
            _ if self.edits.is_empty() => Ok(self.original.to_vec()),
            true => self.marshal(),
            false => self.json(),
        }
    }

    fn marshal(&self) -> Result<Vec<u8>, DataError> {
        let mut root = Node::parse(&self.original)?;
        for (path, edit) in &self.edits {
            let Some(node) = root.at(path) else { continue };
            match edit {
                Edit::Set(value) => node.set(value),
                Edit::Cells(sides, cells) => node.set_cells(*sides, cells),
                Edit::MoveRect(by) => node.move_rect(*by),
                Edit::Remove(number) => node.put(*number, None),
                Edit::Lines(old, new, version) => {
                    let line = |NewLine { code, indent, parameters }: &NewLine| {
                        let fields = [
                            ("@code", json!(code)),
                            ("@indent", json!(indent)),
                            ("@parameters", json!(parameters)),
                        ];
                        Node::object("RPG::EventCommand", &fields, *version == Version::VxAce)
                    };
                    node.replace(old.clone(), new.iter().map(line).collect());
                }
                Edit::Copy(number, file, from) => {
                    node.put(*number, Node::parse(file)?.at(from).map(|node| node.unshared()))
                }
            }
        }
        Ok(root.to_bytes())
    }

    fn json(&self) -> Result<Vec<u8>, DataError> {
        let mut root = self.old.clone();
        let put = |list: &mut Value, index: usize, item: Value, filler: Value| {
            let mut items = if let Value::Array(items) = list.take() { items } else { Vec::new() };
            items.resize(items.len().max(index + 1), filler);
            items[index] = item;
            *list = items.into();
        };
        for (path, edit) in &self.edits {
            let Some(value) = json_at(&mut root, path) else { continue };
            match edit {
                Edit::Set(new) => *value = new.clone(),
                Edit::Cells(sides, cells) => {
                    sides
                        .iter()
                        .for_each(|sides| *value = vec![0; sides.iter().product::<u32>() as usize].into());
                    cells.iter().for_each(|&(index, cell)| put(value, index, cell.into(), 0.into()));
                }
                // Only VX has rectangles, and it has no JSON.
                Edit::MoveRect(_) => {}
                Edit::Lines(old, new, _) => {
                    let line = |it: &NewLine| json!({"code": it.code, "indent": it.indent, "parameters": it.parameters});
                    if let Some(lines) = value.as_array_mut() {
                        lines.splice(old.clone(), new.iter().map(line));
                    }
                }
                Edit::Remove(number) => put(value, *number as usize, Value::Null, Value::Null),
                Edit::Copy(number, file, from) => {
                    let copy = json_at(&mut parse_kept(file)?, from).map(Value::take).unwrap_or_default();
                    put(value, *number as usize, copy, Value::Null);
                }
            }
        }
        let (text, mark) = (crate::text::unicode(&self.original), "\u{feff}");
        let mark = if self.original.starts_with(mark.as_bytes()) { mark } else { "" };
        Ok([mark, &super::splice::splice(&text, &self.old, &root)?].concat().into_bytes())
    }
}
