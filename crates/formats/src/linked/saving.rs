//! Works out which files of a linked folder to write, and what the user has to be asked first.

use super::drafts::Draft;
use super::{BACKUPS, Disk, Known, Link, stamp};
use crate::Diagnostic;
use crate::exporting::Request;
use retile_model::Document;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct FileChange {
    pub path: String,
    /// The version that is replaced, or `None` for a new file. If the disk has another by then, nothing may be written.
    pub version: Option<String>,
    /// Whether the file on the disk is not the one that the project last agreed with.
    pub is_conflict: bool,
    /// Where the old file is to be copied first.
    pub backup: Option<String>,
    pub is_removal: bool,
    #[serde(skip)]
    pub bytes: Vec<u8>,
    after: Known,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Save {
    pub changes: Vec<FileChange>,
    /// What the files cannot hold, less what the user has been told before.
    pub losses: Vec<Diagnostic>,
}

impl Save {
    pub fn conflicts(&self) -> Vec<String> {
        self.changes.iter().filter(|change| change.is_conflict).map(|change| change.path.clone()).collect()
    }
}

/// A loss whose count has changed is no news.
fn gist(loss: &Diagnostic) -> String {
    let words = loss.message.split_whitespace().filter(|word| !word.contains(|it: char| it.is_ascii_digit()));
    words.fold(loss.file.clone(), |gist, word| gist + " " + word.trim_end_matches(['.', ')', 's']))
}

impl Link {
    /// The changes that bring the folder up to the project. `now` is the time, as a name for a folder.
    pub async fn plan_save(
        &mut self,
        document: &Document,
        disk: &dyn Disk,
        now: &str,
    ) -> Result<Save, Diagnostic> {
        let mut drafts = self.drafts(document);
        drafts.failure.map_or(Ok(()), Err)?;
        drafts.files.retain(|_, draft| draft.bytes.is_some());
        let has_edits = drafts.files.iter().any(|(path, draft)| self.is_edited(path, draft));
        let is_new = |path: &String| {
            drafts.files.contains_key(path) && self.files.get(path).is_none_or(|known| known.disk.is_none())
        };
        // No file on the disk can name one that was never written, however unedited it is.
        let naming_new = drafts.links.iter().filter(|(_, target)| is_new(target)).map(|(path, _)| path);
        let due =
            BTreeSet::from_iter(drafts.files.keys().filter(|path| is_new(path)).chain(naming_new).cloned());
        drafts.files.retain(|path, draft| {
            // Edited files may need a file that was never written, and a game counts its edits in another.
            let is_counted = draft.is_of_game && draft.bytes.as_deref().map(stamp) != Some(draft.stamp);
            self.is_edited(path, draft) || (has_edits && (due.contains(path) || is_counted))
        });
        if self.first_save.is_empty() || !self.is_agreed {
            now.clone_into(&mut self.first_save);
        }
        self.plan(drafts.files, drafts.losses, disk, now).await
    }

    /// The changes that bring the folder up to an export of the project.
    pub async fn plan_export(
        &mut self,
        request: &Request,
        document: &Document,
        disk: &dyn Disk,
    ) -> Result<Save, Diagnostic> {
        let (output, mut drafts) = (request.run(document, &mut |_| {})?, BTreeMap::new());
        for file in output.files {
            drafts.insert(format!("{}/{}", self.name, file.path), Draft::of(file.bytes));
        }
        let present = BTreeSet::from_iter(disk.paths().await);
        self.files.retain(|path, _| present.contains(path));
        let mut removals = Vec::new();
        for (path, known) in self.files.iter().filter(|_| request.removes_leftovers()) {
            if !drafts.contains_key(path)
                && let Some(found) = disk.read(path).await.filter(|it| Some(stamp(&it.bytes)) == known.disk)
            {
                let version = Some(found.version);
                removals.push(FileChange {
                    path: path.clone(),
                    version,
                    is_removal: true,
                    ..Default::default()
                });
            }
        }
        drafts.retain(|path, draft| self.is_edited(path, draft));
        let mut save = self.plan(drafts, output.losses, disk, "").await?;
        save.changes.append(&mut removals);
        Ok(save)
    }

    async fn plan(
        &mut self,
        drafts: BTreeMap<String, Draft>,
        mut losses: Vec<Diagnostic>,
        disk: &dyn Disk,
        now: &str,
    ) -> Result<Save, Diagnostic> {
        let mut changes = Vec::new();
        for (path, Draft { bytes, stamp: here, map, is_of_game }) in drafts {
            let inside = self.inside(&path)?;
            let (bytes, found) = (bytes.unwrap_or_default(), disk.read(&path).await);
            let known = self.files.get(&path).cloned().unwrap_or(Known { is_made: true, ..Known::default() });
            let mut after = Known {
                disk: Some(stamp(&bytes)),
                here: Some(here),
                map: map.or(known.map),
                undone_reloads: 0,
                ..known.clone()
            };
            if let Some(same) = found.as_ref().filter(|found| *found.bytes == bytes) {
                self.files.insert(path, Known { version: same.version.clone(), ..after });
                continue;
            }
            let is_conflict = found.as_ref().is_some_and(|found| known.lacks(&found.bytes));
            let is_first = !known.is_backed_up && !known.is_made;
            let time = if is_first { &self.first_save } else { now };
            let backup = (is_of_game && found.is_some() && (is_first || is_conflict))
                .then(|| format!("{}/{BACKUPS}/{time}/{inside}", self.name));
            after.is_backed_up = true;
            let version = found.map(|found| found.version);
            changes.push(FileChange { path, version, is_conflict, backup, is_removal: false, bytes, after });
        }
        losses.retain(|loss| !self.told.contains(&gist(loss)));
        Ok(Save { changes, losses })
    }

    /// The path from the folder. One that leads out of it is refused.
    fn inside<'a>(&self, path: &'a str) -> Result<&'a str, Diagnostic> {
        let inside = path.strip_prefix(&self.name).and_then(|rest| rest.strip_prefix('/'));
        let is_plain = |inside: &&str| inside.split(['/', '\\']).all(|name| !["", ".", ".."].contains(&name));
        let refusal =
            || Diagnostic::error(path, "it lies outside the linked folder, so nothing was written.");
        inside.filter(is_plain).ok_or_else(refusal)
    }

    /// Whether the user has to see a save before it is made.
    pub fn must_ask(&self, save: &Save) -> bool {
        !self.is_agreed || !save.losses.is_empty() || !save.conflicts().is_empty()
    }

    /// Notes that the user has agreed to a save, with its losses.
    pub fn agree(&mut self, save: &Save) {
        self.is_agreed = true;
        self.told.extend(save.losses.iter().map(gist));
    }

    /// Notes that a change was made, and gave the file this version.
    pub fn note_written(&mut self, change: &FileChange, version: String) {
        match change.is_removal {
            true => self.files.remove(&change.path),
            false => self.files.insert(change.path.clone(), Known { version, ..change.after.clone() }),
        };
    }
}
