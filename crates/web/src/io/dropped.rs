//! Chooses and reads the files of a drop, a pick or a paste.

use super::bridge::{self, OfferedFile};
use js_sys::{Array, Promise};
use retile_formats::dropping::may_be_quick;
use retile_formats::{Diagnostic, InputFile, check_drop, unread_notes, worth_reading};
use serde::{Deserialize, Serialize};
use wasm_bindgen::JsCast;
use web_sys::Blob;

/// Most of the time for a small file is spent waiting for the browser.
const READ_AT_ONCE: usize = 16;

#[derive(Clone, Serialize, Deserialize)]
pub struct Unread {
    path: String,
    #[serde(with = "serde_wasm_bindgen::preserve")]
    file: Blob,
    direct: bool,
}

/// The files that are worth reading, and what is to be said of the others. A worker can read them too.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Chosen {
    files: Vec<Unread>,
    problems: Vec<Diagnostic>,
}

fn check_limits(name: &str, chosen: &[&(String, OfferedFile)]) -> Result<(), Diagnostic> {
    check_drop(
        name,
        &chosen.iter().map(|(path, one)| (path.as_str(), one.file().size() as u64)).collect::<Vec<_>>(),
    )
}

/// None, if they pass the limit.
pub async fn choose(listing: Promise) -> Chosen {
    let refused = |refusal: Diagnostic| Chosen { files: Vec::new(), problems: vec![refusal] };
    let offered: Vec<(String, OfferedFile)> = match bridge::wait(listing).await {
        Ok(offered) => offered
            .unchecked_into::<Array>()
            .iter()
            .map(OfferedFile::unchecked_from_js)
            .map(|one| (one.path(), one))
            .collect(),
        Err(cause) => {
            return refused(Diagnostic::error("", format!("The folder could not be listed: {cause}.")));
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
        return refused(refusal);
    }
    let unread = |(path, one): &(String, OfferedFile)| Unread {
        path: path.clone(),
        file: one.file(),
        direct: one.direct(),
    };
    Chosen { files: chosen.into_iter().map(unread).collect(), problems }
}

impl Chosen {
    pub fn may_be_quick(&self) -> bool {
        may_be_quick(&Vec::from_iter(
            self.files.iter().map(|one| (one.path.as_str(), one.file.size() as u64)),
        ))
    }

    pub async fn read(self) -> (Vec<InputFile>, Vec<Diagnostic>) {
        let (mut files, mut problems) = (Vec::new(), self.problems);
        for batch in self.files.chunks(READ_AT_ONCE) {
            let readings = Vec::from_iter(batch.iter().map(|one| bridge::read(&one.file)));
            for (Unread { path, direct, .. }, reading) in batch.iter().cloned().zip(readings) {
                match reading.await {
                    Ok(bytes) => files.push(InputFile { path, bytes: bytes.into(), direct }),
                    Err(cause) => {
                        problems.push(Diagnostic::error(&path, format!("it could not be read: {cause}.")))
                    }
                }
            }
        }
        (files, problems)
    }

    /// What to call the drop in a message.
    pub fn name(&self) -> &str {
        self.files.first().and_then(|one| one.path.split('/').next()).unwrap_or_default()
    }
}
