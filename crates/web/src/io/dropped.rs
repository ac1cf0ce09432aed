//! Reads the files of a drop, a pick or a paste.

use super::bridge::{self, OfferedFile};
use js_sys::{Array, Promise};
use retile_formats::{Diagnostic, InputFile, check_drop, unread_notes, worth_reading};
use wasm_bindgen::JsCast;

fn check_limits(name: &str, chosen: &[&(String, OfferedFile)]) -> Result<(), Diagnostic> {
    check_drop(
        name,
        &chosen.iter().map(|(path, one)| (path.as_str(), one.file().size() as u64)).collect::<Vec<_>>(),
    )
}

/// Reads the files that are worth it, unless they pass the limit.
pub async fn read(listing: Promise) -> (Vec<InputFile>, Vec<Diagnostic>) {
    let offered: Vec<(String, OfferedFile)> = match bridge::wait(listing).await {
        Ok(offered) => offered
            .unchecked_into::<Array>()
            .iter()
            .map(OfferedFile::unchecked_from_js)
            .map(|one| (one.path(), one))
            .collect(),
        Err(cause) => {
            return (
                Vec::new(),
                vec![Diagnostic::error("", format!("The folder could not be listed: {cause}."))],
            );
        }
    };
    let root = |path: &str| path.split('/').next().unwrap_or_default().to_owned();
    let (mut chosen, mut problems) = (Vec::new(), Vec::new());
    for group in offered.chunk_by(|a, b| !a.1.direct() && !b.1.direct() && root(&a.0) == root(&b.0)) {
        let mut wanted = vec![true];
        if !group[0].1.direct() {
            let listing: Vec<&str> = group.iter().map(|(path, _)| path.as_str()).collect();
            wanted = worth_reading(&listing);
            problems.extend(unread_notes(&listing));
        }
        let wanted: Vec<_> =
            group.iter().zip(wanted).filter(|(_, wanted)| *wanted).map(|(one, _)| one).collect();
        match check_limits(&root(&group[0].0), &wanted) {
            Ok(()) => chosen.extend(wanted),
            Err(refusal) => problems.push(refusal),
        }
    }
    if let Err(refusal) = check_limits("The drop", &chosen) {
        return (Vec::new(), vec![refusal]);
    }
    let mut files = Vec::new();
    for (path, one) in chosen {
        match bridge::read(&one.file()).await {
            Ok(bytes) => {
                files.push(InputFile { path: path.clone(), bytes: bytes.into(), direct: one.direct() })
            }
            Err(cause) => problems.push(Diagnostic::error(path, format!("it could not be read: {cause}."))),
        }
    }
    (files, problems)
}
