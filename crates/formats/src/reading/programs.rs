//! Windows programs with a zip at their end: self-extracting zips, and games that NW.js runs from its own file.

/// A zip's last record may be followed by a comment and by the program's signature.
const LONGEST_TAIL: usize = 128 << 10;

/// Any program that reads zips has their signatures in its code, so the last record must also lead to a list of files.
pub(crate) fn zip_in_program(bytes: &[u8]) -> bool {
    let tail = bytes.len().saturating_sub(LONGEST_TAIL);
    let follows_its_list = |end: usize| {
        let length = u32::from_le_bytes(*bytes.get(end + 12..)?.first_chunk()?) as usize;
        let has =
            |back: usize, sign: &[u8]| end.checked_sub(back).is_some_and(|at| bytes[at..].starts_with(sign));
        Some(has(length, b"PK\x01\x02") || has(20, b"PK\x06\x07"))
    };
    bytes.starts_with(b"MZ")
        && memchr::memmem::find_iter(&bytes[tail..], b"PK\x05\x06")
            .any(|at| follows_its_list(tail + at) == Some(true))
}
