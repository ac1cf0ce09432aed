//! Chooses and reads the files of a drop, a pick or a paste.

use super::bridge::{self, BrowserError, OfferedFile};
use super::pacing::give_way;
use js_sys::{Array, Promise};
use retile_formats::dropping::{first_map_files, first_page_bytes, may_be_quick};
use retile_formats::{Diagnostic, InputFile, check_drop, unread_notes, worth_reading};
use retile_model::Document;
use serde::{Deserialize, Serialize};
use wasm_bindgen::{JsCast, JsValue};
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

/// The names that were dropped, picked or pasted.
pub struct Listed(Result<Vec<(String, OfferedFile)>, BrowserError>);

fn sizes(files: &[Unread]) -> Vec<(&str, u64)> {
    files.iter().map(|one| (one.path.as_str(), one.file.size() as u64)).collect()
}

fn paths(offered: &[(String, OfferedFile)]) -> Vec<&str> {
    offered.iter().map(|(path, _)| path.as_str()).collect()
}

fn only(offered: &[(String, OfferedFile)], wanted: Vec<bool>) -> Vec<(String, OfferedFile)> {
    offered.iter().zip(wanted).filter(|(_, wanted)| *wanted).map(|(one, _)| one.clone()).collect()
}

async fn unread(offered: Vec<(String, OfferedFile)>) -> Result<Vec<Unread>, BrowserError> {
    let files = bridge::wait(bridge::files_of(offered.iter().map(|(_, one)| one.clone()).collect())).await?;
    let unread = |((path, one), file): ((String, OfferedFile), JsValue)| Unread {
        path,
        file: file.unchecked_into(),
        direct: one.direct(),
    };
    Ok(offered.into_iter().zip(files.unchecked_into::<Array>()).map(unread).collect())
}

impl Listed {
    pub async fn new(listing: Promise) -> Self {
        let named = |one: JsValue| {
            let one: OfferedFile = one.unchecked_into();
            (one.path(), one)
        };
        Self(bridge::wait(listing).await.map(|all| all.unchecked_into::<Array>().iter().map(named).collect()))
    }

    /// Just enough to show the first map, where this is a game of many.
    pub fn first_map(&self) -> Option<Self> {
        let offered = self.0.as_ref().ok()?;
        Some(Self(Ok(only(offered, first_map_files(&paths(offered))?))))
    }

    /// None, if they pass the limit.
    pub async fn choose(self) -> Chosen {
        self.try_choose()
            .await
            .unwrap_or_else(|refusal| Chosen { files: Vec::new(), problems: vec![refusal] })
    }

    async fn try_choose(self) -> Result<Chosen, Diagnostic> {
        let unlisted = |cause| Diagnostic::error("", format!("The folder could not be listed: {cause}."));
        let root = |path: &str| path.split('/').next().unwrap_or_default().to_owned();
        let (offered, mut chosen) = (self.0.map_err(unlisted)?, Chosen::default());
        for group in offered.chunk_by(|a, b| !a.1.direct() && !b.1.direct() && root(&a.0) == root(&b.0)) {
            let mut wanted = vec![true];
            if !group[0].1.direct() {
                give_way().await;
                wanted = worth_reading(&paths(group));
                give_way().await;
                chosen.problems.extend(unread_notes(&paths(group)));
            }
            let files = unread(only(group, wanted)).await.map_err(unlisted)?;
            match check_drop(&root(&group[0].0), &sizes(&files)) {
                Ok(()) => chosen.files.extend(files),
                Err(refusal) => chosen.problems.push(refusal),
            }
        }
        check_drop("The drop", &sizes(&chosen.files))?;
        Ok(chosen)
    }
}

impl Chosen {
    pub fn may_be_quick(&self, before: &Document) -> bool {
        may_be_quick(before, &sizes(&self.files))
    }

    /// The start of the file, where this is one large tileset.
    pub fn first_page(&self) -> Option<Self> {
        let [one] = &self.files[..] else { return None };
        let bytes = first_page_bytes(&one.path, one.file.size() as u64)?;
        let file = one.file.slice_with_f64_and_f64(0.0, bytes as f64).ok()?;
        Some(Self { files: vec![Unread { file, ..one.clone() }], problems: Vec::new() })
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
