//! The code pages of old Windows programs, which their files seldom name.

use crate::Diagnostic;
use crate::diagnostic::name_list;
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use std::collections::BTreeSet;
use std::str::FromStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CodePage(pub(crate) &'static Encoding);

#[derive(Debug, thiserror::Error)]
#[error("“{0}” is no encoding; try shift_jis, euc-kr, gbk, big5, windows-1251 or windows-1252")]
pub struct UnknownCodePage(String);

impl CodePage {
    /// The code pages of most games, each with what users would call it.
    pub const USUAL: [(&str, &str); 8] = [
        ("windows-1252", "Western"),
        ("Shift_JIS", "Japanese"),
        ("EUC-KR", "Korean"),
        ("windows-1251", "Russian"),
        ("windows-1250", "Central European"),
        ("GBK", "Simplified Chinese"),
        ("Big5", "Traditional Chinese"),
        ("UTF-8", "Unicode"),
    ];

    pub(crate) fn guess(text: &[u8]) -> Self {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(text, true);
        Self(if text.is_ascii() {
            encoding_rs::WINDOWS_1252
        } else {
            detector.guess(None, Utf8Detection::Allow)
        })
    }

    pub fn name(self) -> &'static str {
        self.0.name()
    }

    pub(crate) fn read(self, bytes: &[u8]) -> String {
        self.0.decode_without_bom_handling(bytes).0.into_owned()
    }

    /// Returns `None` if the code page lacks one of the characters.
    pub(crate) fn write(self, text: &str) -> Option<Vec<u8>> {
        let (bytes, _, lacks_some) = self.0.encode(text);
        (!lacks_some).then(|| bytes.into_owned())
    }

    /// Warns if a text that was typed for a game has letters that its files cannot hold.
    pub fn check(self, text: &str) -> Option<Diagnostic> {
        let letters = BTreeSet::from_iter(text.chars().map(String::from));
        let lacked = Vec::from_iter(letters.into_iter().filter(|letter| self.write(letter).is_none()));
        (!lacked.is_empty()).then(|| {
            let (name, lacked) = (self.name(), name_list(lacked));
            let outcome = "The project keeps this text, but it will not be written back into the game.";
            Diagnostic::warning("", format!("The game's encoding, {name}, lacks {lacked}. {outcome}"))
                .about(crate::Subject::ToDo)
        })
    }
}

/// Parses a code page's name, or the number that Windows has for it.
impl FromStr for CodePage {
    type Err = UnknownCodePage;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbered =
            || codepage::to_encoding(text.trim().to_lowercase().trim_start_matches("cp").parse().ok()?);
        Encoding::for_label_no_replacement(text.as_bytes())
            .or_else(numbered)
            .map(Self)
            .ok_or_else(|| UnknownCodePage(text.to_owned()))
    }
}
