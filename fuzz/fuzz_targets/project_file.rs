#![no_main]
//! Parts rather than a zip, whose checksums would stop nearly every input. Each starts with a line that names it.

use retile_formats::project_file::{Part, document_from_parts};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let part = |piece: &[u8]| {
        let end = piece.iter().position(|&byte| byte == b'\n')?;
        Some(Part {
            name: str::from_utf8(&piece[..end]).ok()?.to_owned(),
            bytes: piece[end + 1..].to_vec().into(),
        })
    };
    if let Ok(document) = document_from_parts(retile_fuzz::pieces(data).filter_map(part).collect()) {
        retile_fuzz::draw_and_save(&document, data.len());
    }
});
