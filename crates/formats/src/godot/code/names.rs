//! Users' names as identifiers of GDScript.

use std::collections::HashSet;
use std::sync::LazyLock;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// GDScript's keywords, its global functions, the members of `RefCounted`, the global names that are all capitals, and
/// the names that the written classes use themselves.
static RESERVED: LazyLock<HashSet<&str>> =
    LazyLock::new(|| include_str!("reserved.txt").split_ascii_whitespace().collect());
const LONGEST: usize = 40;
/// From а to я. Godot warns of a name that mixes Cyrillic with Latin, and refuses one that looks like a keyword.
const CYRILLIC: &str = "a b v g d e zh z i y k l m n o p r s t u f kh ts ch sh shch  y  e yu ya";

/// A name in lower case with underscores. It keeps the letters of Chinese, Japanese and Korean, and may be empty.
pub(in crate::godot) fn snake_case(name: &str) -> String {
    let is_kana = |letter: char| matches!(letter, 'ぁ'..='ゖ' | 'ァ'..='ヺ' | 'ー');
    let (mut words, mut previous, has_kana) = (String::new(), ' ', name.nfkc().any(is_kana));
    for letter in name.nfkc().take(4 * LONGEST) {
        if letter.is_uppercase() && previous.is_lowercase() {
            words.push('_');
        }
        previous = letter;
        match letter.to_lowercase().next().unwrap_or(letter) {
            '\'' | '’' => {}
            'ß' => words.push_str("ss"),
            small @ 'а'..='я' => words.extend(CYRILLIC.split(' ').nth(small as usize - 'а' as usize)),
            '一'..='\u{9fa5}' => words.push(letter),
            '가'..='힣' if !has_kana => words.push(letter),
            _ if is_kana(letter) => words.push(letter),
            small => {
                let plain = small.nfd().filter(|part| !is_combining_mark(*part));
                words.extend(plain.map(|part| if part.is_ascii_alphanumeric() { part } else { '_' }));
            }
        }
    }
    let words: Vec<&str> = words.split('_').filter(|word| !word.is_empty()).collect();
    let short: String = words.join("_").chars().take(LONGEST).collect();
    short.trim_end_matches('_').to_owned()
}

/// The identifiers of one class.
#[derive(Default)]
pub(super) struct Names(HashSet<String>);

impl Names {
    /// A new identifier. The thing's `kind` and `number` make up for a name that is taken or cannot stand alone.
    pub fn add(&mut self, name: &str, kind: &str, number: u32) -> String {
        let mut name = match snake_case(name) {
            name if name.is_empty() => format!("{kind}_{number}"),
            name if name.starts_with(|first: char| first.is_ascii_digit()) => format!("{kind}_{name}"),
            name => name,
        };
        while self.0.contains(&name) || RESERVED.contains(name.as_str()) {
            name = format!("{name}_{number}");
        }
        self.0.insert(name.clone());
        name
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_stay_readable_and_never_clash() {
        let mut names = Names::default();
        let given =
            ["Gate open", "gateOpen", "if", "2nd floor", "?!", "Ažuriraj", "Дверь", "門が開く", "Bob's"];
        let made: Vec<_> = given.iter().zip(1..).map(|(name, n)| names.add(name, "switch", n)).collect();
        let wanted = "gate_open gate_open_2 if_3 switch_2nd_floor switch_5 azuriraj dver 門が開く bobs";
        assert_eq!(made.join(" "), wanted);
    }
}
