//! Chooses and reads the files of a drop, a pick or a paste.

use super::bridge::{self, BrowserError, OfferedFile};
use super::folders::version_of;
use super::pacing::give_way;
use js_sys::{Array, Promise};
use retile_formats::linked::Link;
use retile_formats::{Diagnostic, InputFile, check_drop, paths, unread_notes, worth_reading};
use serde::{Deserialize, Serialize};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::Blob;

/// Most of the time for a small file is spent waiting for the browser.
const READ_AT_ONCE: usize = 16;
const MOST_IN_PAGE: usize = 64;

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
    /// The handle of the folder that they all lie in, where the browser gives one.
    #[serde(with = "serde_wasm_bindgen::preserve")]
    pub folder: JsValue,
}

fn sizes(files: &[Unread]) -> Vec<(&str, u64)> {
    files.iter().map(|one| (one.path.as_str(), one.file.size() as u64)).collect()
}

/// Chooses among the files that a drop, a pick or a paste lists. If they pass a limit, none is chosen.
pub async fn choose(listing: Promise) -> Chosen {
    try_choose(listing)
        .await
        .unwrap_or_else(|refusal| Chosen { problems: vec![refusal], ..Chosen::default() })
}

async fn try_choose(listing: Promise) -> Result<Chosen, Diagnostic> {
    let unlisted = |cause| Diagnostic::error("", format!("The folder could not be listed: {cause}."));
    let root = |path: &str| path.split('/').next().unwrap_or_default().to_owned();
    let listed = bridge::wait(listing).await.map_err(unlisted)?.unchecked_into::<Array>();
    let offered = listed.iter().map(JsCast::unchecked_into::<OfferedFile>);
    let (offered, mut chosen) = (Vec::from_iter(offered.map(|one| (one.path(), one))), Chosen::default());
    for group in offered.chunk_by(|a, b| !a.1.direct() && !b.1.direct() && root(&a.0) == root(&b.0)) {
        let mut wanted = vec![true];
        if !group[0].1.direct() {
            let paths = Vec::from_iter(group.iter().map(|(path, _)| path.as_str()));
            give_way().await;
            wanted = worth_reading(&paths);
            give_way().await;
            chosen.problems.extend(unread_notes(&paths));
        }
        let wanted = group.iter().zip(wanted).filter(|(_, wanted)| *wanted).map(|((_, one), _)| one.clone());
        let files = unread(wanted.collect()).await.map_err(unlisted)?;
        match check_drop(&root(&group[0].0), &sizes(&files)) {
            Ok(()) => chosen.files.extend(files),
            Err(refusal) => chosen.problems.push(refusal),
        }
    }
    check_drop("The drop", &sizes(&chosen.files))?;
    chosen.folder = js_sys::Reflect::get(&listed, &"folder".into()).unwrap_or_default();
    Ok(chosen)
}

async fn unread(offered: Vec<OfferedFile>) -> Result<Vec<Unread>, BrowserError> {
    let files = bridge::wait(bridge::files_of(offered.clone())).await?.unchecked_into::<Array>();
    let unread = |(one, file): (&OfferedFile, JsValue)| Unread {
        path: one.path(),
        file: file.unchecked_into(),
        direct: one.direct(),
    };
    Ok(offered.iter().zip(files).map(unread).collect())
}

impl Chosen {
    /// RPG Toolkit's tilesets need no parsing, so a few of them open sooner than a worker starts.
    pub fn can_open_in_page(&self) -> bool {
        self.files.len() <= MOST_IN_PAGE && self.files.iter().all(|one| paths::extension(&one.path) == "tst")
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

    /// Reads the files, and starts a link to their folder if that has a handle.
    pub async fn read_linked(self) -> (Vec<InputFile>, Vec<Diagnostic>, Option<Link>) {
        let chosen = (self.folder.is_truthy() && !self.files.is_empty()).then(|| self.clone());
        let (files, problems) = self.read().await;
        let link = chosen.map(|chosen| {
            let mut link = Link::new(chosen.name(), &files);
            chosen.files.iter().for_each(|one| link.note_version(&one.path, version_of(&one.file)));
            link
        });
        (files, problems, link)
    }

    /// What to call the drop in a message.
    pub fn name(&self) -> &str {
        self.files.first().and_then(|one| one.path.split('/').next()).unwrap_or_default()
    }
}
