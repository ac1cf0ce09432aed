//! Checks JSON against the limits that its parser does not enforce.

use retile_model::limits;

/// The limits on the values of one file, whether Marshal or JSON.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum ValueLimit {
    #[error("its values are nested past the limit of {0}")]
    Depth(usize),
    #[error("its values would take more than the limit of 512 MiB")]
    Memory,
}

impl ValueLimit {
    /// A parsed value takes roughly this much memory, and an object that much more.
    pub const VALUE_BYTES: u64 = 32;
    pub const OBJECT_BYTES: u64 = 640;
}

pub(crate) fn check_limits(text: &str) -> Result<(), ValueLimit> {
    check_limits_to(limits::NESTING, text)
}

/// As [`check_limits`], for a format that nests more deeply than most.
pub(crate) fn check_limits_to(deepest: usize, text: &str) -> Result<(), ValueLimit> {
    let (mut depth, mut weight, mut quoted) = (0usize, 0, false);
    let mut bytes = text.bytes();
    while let Some(byte) = bytes.next() {
        match (byte, quoted) {
            (b'"', _) => quoted = !quoted,
            (b'\\', true) => drop(bytes.next()),
            (b'[', false) => (depth, weight) = (depth + 1, weight + 4 * ValueLimit::VALUE_BYTES),
            (b'{', false) => (depth, weight) = (depth + 1, weight + ValueLimit::OBJECT_BYTES),
            (b']' | b'}', false) => depth = depth.saturating_sub(1),
            (b',', false) => weight += ValueLimit::VALUE_BYTES,
            _ => {}
        }
        if depth > deepest {
            return Err(ValueLimit::Depth(deepest));
        }
    }
    if weight > limits::DROP_BYTES { Err(ValueLimit::Memory) } else { Ok(()) }
}

/// Whether a file starts as a list or a record does, perhaps after a byte-order mark.
pub(crate) fn starts_like_json(bytes: &[u8]) -> bool {
    let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    matches!(text.trim_ascii_start().first(), Some(b'{' | b'['))
}

pub(crate) fn mentions(bytes: &[u8], word: &str) -> bool {
    memchr::memmem::find(bytes, word.as_bytes()).is_some()
}
