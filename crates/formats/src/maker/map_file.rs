//! Parses a map of XP or later. Its cells are most of the file, so they are read without a JSON value for each.

use super::data::{self, whole};
use super::error::DataError;
use super::marshal::Node;
use crate::number_list::plain_numbers;
use crate::reading::InputFile;
use serde_json::Value;

const CELLS_START: &str = "\"data\":[";
/// This text stands in for the cells while the rest is parsed. It shows that the list was the map's own.
const STAND_IN: &str = "cells";

pub(super) struct MapFile {
    /// The map's fields, without `data`.
    pub record: Value,
    /// The numbers of all planes, with `None` for anything but a number from 0 to 65,535.
    pub cells: Vec<Option<u16>>,
}

impl MapFile {
    /// Returns `None` for a file that is damaged or spelled unusually. [`MapFile::of`] then takes its full parse.
    pub fn parse_quickly(file: &InputFile) -> Option<Self> {
        if data::is_marshal(file) {
            let mut root = Node::parse(&file.bytes).ok()?;
            let cells = root.take_table("data")?.into_iter().map(Some).collect();
            return Some(Self { record: root.to_value(), cells });
        }
        let text = str::from_utf8(&file.bytes).ok().filter(|_| data::is_json(file))?;
        let start = memchr::memmem::find(text.as_bytes(), CELLS_START.as_bytes())? + CELLS_START.len();
        let end = start + memchr::memchr(b']', &text.as_bytes()[start..])?;
        let cells = plain_numbers(&text.as_bytes()[start..end], |number| number.try_into().ok().map(Some))?;
        let rest = [&text[..start - 1], "\"", STAND_IN, "\"", &text[end + 1..]].concat();
        crate::json::check_limits(&rest).ok()?;
        let mut record: Value = serde_json::from_str(&rest).ok()?;
        (record.as_object_mut()?.remove("data")? == STAND_IN).then_some(Self { record, cells })
    }

    pub fn of(mut record: Value) -> Self {
        let data = record.as_object_mut().and_then(|fields| fields.remove("data")).unwrap_or_default();
        let cells = data.as_array().into_iter().flatten().map(|cell| whole(cell)?.try_into().ok()).collect();
        Self { record, cells }
    }

    /// Reads a file that has been opened before, and so has nothing new to warn of.
    pub fn of_kept(file: &InputFile) -> Result<Self, DataError> {
        Self::parse_quickly(file).map_or_else(|| data::parse_kept(&file.bytes).map(Self::of), Ok)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quick_way_reads_what_the_full_one_does_or_declines() {
        let quick = |text: &str| MapFile::parse_quickly(&InputFile::new("Map001.json", text.into()));
        let plain = r#"{"note":"\"data\":[9]","data":[0,65535,12],"width":3}"#;
        let (read, full) = (quick(plain).unwrap(), MapFile::of(serde_json::from_str(plain).unwrap()));
        assert_eq!((read.record, read.cells), (full.record, full.cells));
        for cells in ["[]", "[1,]", "[-1]", "[65536]", "[1.0]", "[null]", "[[1]]", "[1"] {
            assert!(quick(&format!(r#"{{"data":{cells}}}"#)).is_none(), "{cells}");
        }
        assert!(quick(r#"{"plugin":{"data":[1]},"data":[2]}"#).is_none());
    }
}
