//! Paths as old files spell them: in any case, with either slash, often absolute on someone else's computer.

use retile_model::paths::SEPARATORS;
use std::borrow::Cow;
use std::collections::{BTreeSet, HashMap};
use std::ops::Bound::{Excluded, Included, Unbounded};
use std::rc::Rc;
use unicode_normalization::UnicodeNormalization;

pub use retile_model::paths::{file_name, folder, stem};

/// A stem without the number that a browser gives to a second download: `cave` for `cave (2)`.
pub(crate) fn without_copy_number(stem: &str) -> &str {
    let copy = stem.strip_suffix(')').and_then(|stem| stem.rsplit_once('('));
    copy.filter(|(_, number)| number.parse::<u16>().is_ok()).map_or(stem, |(stem, _)| stem).trim()
}

/// The extension in lower case, or an empty string.
pub fn extension(path: &str) -> String {
    file_name(path).rsplit_once('.').map_or(String::new(), |(_, extension)| extension.to_lowercase())
}

/// The names in a path, with `.` and `..` worked out.
fn names(path: &str) -> Vec<Cow<'_, str>> {
    let mut parts = Vec::new();
    for part in path.split(SEPARATORS).map(str::trim) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()),
            _ if part.is_ascii() => parts.push(part.into()),
            // A Mac stores an accent apart from its letter; the files that refer to it do not.
            _ => parts.push(part.nfc().map(as_windows_reads).collect()),
        }
    }
    parts
}

/// Windows and the unpackers of other systems read a few signs of Shift JIS as different characters.
fn as_windows_reads(character: char) -> char {
    match character {
        '\u{301c}' => '\u{ff5e}',
        '\u{2212}' => '\u{ff0d}',
        '\u{2016}' => '\u{2225}',
        '\u{2014}' => '\u{2015}',
        '¢' => '\u{ffe0}',
        '£' => '\u{ffe1}',
        '¬' => '\u{ffe2}',
        other => other,
    }
}

fn spelled_parts(path: &str) -> Vec<String> {
    names(path).into_iter().map(Cow::into_owned).collect()
}

/// The names in a path, in lower case, with `.` and `..` worked out.
pub(crate) fn parts(path: &str) -> Vec<String> {
    names(path).iter().map(|part| part.to_lowercase()).collect()
}

/// A key that is equal for two spellings of one path.
pub(crate) fn key(path: &str) -> String {
    names(path).join("/").to_lowercase()
}

/// Whether two paths end in the same file name.
pub(crate) fn same_name(first: &str, second: &str) -> bool {
    key(file_name(first)) == key(file_name(second))
}

/// A key by which `wall` comes before `wall 2`, and that before `wall 10`, in any letter case.
pub(crate) fn natural_order(path: &str) -> String {
    const DIGITS: usize = 12;
    let mut order = String::new();
    let mut digits = 0;
    for character in key(path).chars().chain(['\0']) {
        if character.is_ascii_digit() {
            digits += 1;
        } else if digits > 0 {
            order.insert_str(order.len() - digits, &"0".repeat(DIGITS.saturating_sub(digits)));
            digits = 0;
        }
        order.push(match character {
            '/' => '\u{1}',
            '.' => '\u{2}',
            _ => character,
        });
    }
    order
}

/// Finds the file that a reference means, in time that does not grow with the number of namesakes.
#[derive(Default)]
pub(crate) struct Index {
    /// For each ending of a path, the paths that have it. Both are in lower case.
    by_ending: HashMap<String, BTreeSet<Rc<str>>>,
    /// For a path in lower case, the value of each of its spellings, the latest last.
    spellings: HashMap<Rc<str>, Vec<(Vec<String>, usize)>>,
}

/// Endings are compared up to this many names.
const LONGEST_ENDING: usize = 8;
/// How many equally good files are searched for the best.
const TIES: usize = 64;

fn endings(parts: &[String]) -> impl Iterator<Item = String> {
    (parts.len().saturating_sub(LONGEST_ENDING)..parts.len()).map(|start| parts[start..].join("/"))
}

impl Index {
    /// An index in which each path's value is its position.
    pub fn of<'a>(paths: impl Iterator<Item = &'a str>) -> Self {
        let mut index = Self::default();
        paths.enumerate().for_each(|(position, path)| index.add(path, position));
        index
    }

    /// A later file replaces an earlier one of the same path.
    pub fn add(&mut self, path: &str, value: usize) {
        let parts = parts(path);
        let whole: Rc<str> = parts.join("/").into();
        for ending in endings(&parts) {
            self.by_ending.entry(ending).or_default().insert(whole.clone());
        }
        self.spellings.entry(whole).or_default().push((spelled_parts(path), value));
    }

    /// The best answer to a `reference` made in the file `from`. The file names must agree. Then the exact
    /// relative path wins, then the longest common ending, then the nearest folder. Of paths that differ
    /// only in letter case, the one spelled as the reference is wins.
    pub fn find(&self, reference: &str, from: &str) -> Option<usize> {
        let spellings = self.spellings.get(self.best_path(reference, from)?)?;
        let wanted = spelled_parts(reference);
        let agreement = |spelling: &[String]| -> Vec<bool> {
            spelling.iter().rev().zip(wanted.iter().rev()).map(|(ours, theirs)| ours == theirs).collect()
        };
        let latest = &spellings[spellings.len().saturating_sub(TIES)..];
        latest.iter().max_by_key(|(spelling, _)| agreement(spelling)).map(|&(_, value)| value)
    }

    fn best_path(&self, reference: &str, from: &str) -> Option<&Rc<str>> {
        let wanted = parts(reference);
        let exact = key(&format!("{}/{reference}", folder(from)));
        if let Some(path) = self.by_ending.get(wanted.last()?)?.get(exact.as_str()) {
            return Some(path);
        }
        let alike = endings(&wanted).find_map(|ending| self.by_ending.get(&ending))?;
        // The path that shares most with the referring folder is next to it in the order.
        let home = key(folder(from)) + "/";
        let onwards = |start: &str| alike.range::<str, _>((Included(start), Unbounded));
        let before = alike.range::<str, _>((Unbounded, Excluded(home.as_str()))).next_back();
        let shared = |path: &str| {
            let same = home.bytes().zip(path.bytes()).take_while(|(ours, theirs)| ours == theirs);
            same.zip(1..).filter(|((byte, _), _)| *byte == b'/').last().map_or(0, |(_, length)| length)
        };
        let prefix =
            &home[..before.into_iter().chain(onwards(&home).next()).map(|path| shared(path)).max()?];
        let near = onwards(prefix).take_while(|path| path.starts_with(prefix)).take(TIES);
        near.min_by_key(|path| path.matches('/').count())
    }
}

/// Text made safe as one file name on any system.
pub fn safe_name(text: &str) -> String {
    let replace = |c: char| if c.is_control() || r#"/\:*?"<>|"#.contains(c) { '_' } else { c };
    // Short enough to stay under 255 bytes with a number and an extension.
    let short = text.char_indices().take_while(|(at, _)| *at < 180).map(|(_, c)| replace(c));
    let name: String = short.collect();
    let name = name.trim_matches([' ', '.']);
    let base = name.split('.').next().unwrap_or(name).trim_end().to_ascii_lowercase();
    let device =
        matches!(base.trim_end_matches(|c: char| c.is_ascii_digit()), "com" | "lpt") && base.len() == 4;
    match name {
        "" => "untitled".to_owned(),
        _ if device || ["con", "prn", "aux", "nul"].contains(&base.as_str()) => format!("_{name}"),
        _ => name.to_owned(),
    }
}

/// The folders of a path, each made safe and followed by a slash. Only the last few are kept.
pub(crate) fn safe_folders(path: &str) -> String {
    let names: Vec<&str> =
        folder(path).split(SEPARATORS).filter(|name| !["", ".", ".."].contains(name)).collect();
    names[names.len().saturating_sub(2 * LONGEST_ENDING)..].iter().map(|name| safe_name(name) + "/").collect()
}

/// The way from the file `from` to the file `to`, both given from one folder with forward slashes.
pub(crate) fn relative(from: &str, to: &str) -> String {
    let (up, down): (Vec<_>, Vec<_>) = (from.split('/').collect(), to.split('/').collect());
    let folders = up.len().min(down.len()) - 1;
    let shared = up.iter().zip(&down).take(folders).take_while(|(ours, theirs)| ours == theirs).count();
    "../".repeat(up.len() - 1 - shared) + &down[shared..].join("/")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found<'a>(files: &[&'a str], reference: &str, from: &str) -> Option<&'a str> {
        Index::of(files.iter().copied()).find(reference, from).map(|value| files[value])
    }

    #[test]
    fn the_exact_path_wins_then_the_longest_ending_then_the_nearest_folder() {
        let files = ["a/art/1.png", "a/sea/1.png", "b/deep/er/1.png", "b/art/1.png", "b/maps/1.png"];
        assert_eq!(found(&files, "1.PNG", "b/maps/town.map"), Some("b/maps/1.png"));
        assert_eq!(found(&files, r"C:\Game\Sea\1.png", "b/maps/town.map"), Some("a/sea/1.png"));
        assert_eq!(found(&files, r"C:\Game\Art\1.png", "b/maps/town.map"), Some("b/art/1.png"));
        assert_eq!(found(&files[..4], "1.png", "b/zoo/town.map"), Some("b/art/1.png"));
        assert_eq!(found(&files, "2.png", "b/town.map"), None);
    }

    #[test]
    fn letter_case_decides_only_between_files_that_differ_in_nothing_else() {
        for files in [["a/Wall.png", "a/wall.png"], ["a/wall.png", "a/Wall.png"]] {
            assert_eq!(found(&files, "Wall.png", "a/town.tmx"), Some("a/Wall.png"));
            assert_eq!(found(&files, r"C:\A\wall.png", ""), Some("a/wall.png"));
        }
        assert_eq!(found(&["a/WALL.PNG", "b/wall.png"], "wall.png", "a/town.tmx"), Some("a/WALL.PNG"));
    }

    #[test]
    fn names_from_a_mac_answer_references_from_windows() {
        let name = "Zoe\u{308} タ\u{3099}ンハ\u{309a}.png";
        assert_eq!(found(&[name], "ZOË ダンパ.png", ""), Some(name));
    }
}
