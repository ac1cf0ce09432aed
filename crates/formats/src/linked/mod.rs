//! A folder that stays linked to its project: what to write there, and what to take from it.
//!
//! A [`Link`] has two stamps for each file: one of what the disk held, and one of what the project would have written,
//! when the two last agreed. A file is edited here if the second differs now, and changed there if the first does.
//! So a file that Retile would only spell differently is never touched.

mod absences;
mod drafts;
mod reloading;
mod replacing;
mod saving;
mod twins;

pub use absences::Absences;
pub use reloading::Reloaded;
pub use replacing::{Repaint, namesake_maps, replace_files};
pub use saving::{FileChange, Save};

use crate::reading::InputFile;
use retile_model::{Blob, Document, MapId};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::pin::Pin;

/// The folder, inside a linked game, for the copies of what saving replaced. It is never opened with the game.
pub const BACKUPS: &str = "retile-backups";

pub type Answer<'a, T> = Pin<Box<dyn Future<Output = T> + 'a>>;

/// The folder as it is now. Its paths start with its name, as those of a drop do.
pub trait Disk {
    fn paths(&self) -> Answer<'_, Vec<String>>;
    /// `None` for a file that is absent or cannot be read.
    fn read<'a>(&'a self, path: &'a str) -> Answer<'a, Option<OnDisk>>;
}

pub struct OnDisk {
    pub bytes: Blob,
    /// Any text that differs once the file has been written again, such as its time and size.
    pub version: String,
}

/// The CRC-32 and the length of some bytes.
type Stamp = (u32, u32);

fn stamp(bytes: &[u8]) -> Stamp {
    (crc32fast::hash(bytes), bytes.len() as u32)
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
struct Known {
    /// `None` for a file that has not been written yet.
    disk: Option<Stamp>,
    /// The stamp of the project's draft. `None` where that is the file itself.
    here: Option<Stamp>,
    /// The latest [`OnDisk::version`] that was looked at, whether or not it was taken.
    version: String,
    /// Whether Retile made the file, so that nothing in the project has its path.
    is_made: bool,
    /// The map that was made in Retile and saved as this file.
    map: Option<MapId>,
    is_backed_up: bool,
    /// How many reloads of the file stand undone. With any, the disk holds work that the project lacks.
    undone_reloads: u32,
}

impl Known {
    /// Whether these bytes hold another program's work that is not in the project.
    fn lacks(&self, bytes: &[u8]) -> bool {
        self.undone_reloads > 0 || self.disk != Some(stamp(bytes))
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Link {
    /// The folder's name.
    pub name: String,
    /// Whether the folder has files that can be saved in their own format.
    pub is_writable: bool,
    /// Whether the user has agreed to saving there.
    pub is_agreed: bool,
    files: BTreeMap<String, Known>,
    /// The losses that the user has been told of.
    told: BTreeSet<String>,
    /// The time of the first save, after which its copies' folder is named.
    first_save: String,
}

impl Link {
    /// A link to a folder that these files were read from. Once they are open, [`Link::note_opened`] completes it.
    pub fn new(name: &str, files: &[InputFile]) -> Self {
        let known = |file: &InputFile| Known { disk: Some(stamp(&file.bytes)), ..Known::default() };
        let mut link = Self { name: name.to_owned(), ..Self::default() };
        link.files.extend(files.iter().map(|file| (file.path.clone(), known(file))));
        link
    }

    /// Takes `document` as what the folder's files say.
    pub fn note_opened(&mut self, document: &Document) {
        let drafts = self.first_drafts(document);
        self.is_writable = drafts.is_writable;
        for (path, draft) in drafts.files {
            self.known(&path).here = Some(draft.stamp);
        }
    }

    /// The files to keep an eye on.
    pub fn paths(&self) -> Vec<String> {
        self.files.iter().filter(|(_, known)| known.disk.is_some()).map(|(path, _)| path.clone()).collect()
    }

    /// Whether a file has been written since it was last looked at.
    pub fn is_touched(&self, path: &str, version: &str) -> bool {
        self.files.get(path).is_some_and(|known| known.version != version)
    }

    pub fn note_version(&mut self, path: &str, version: String) {
        if let Some(known) = self.files.get_mut(path) {
            known.version = version;
        }
    }

    /// Notes that a file's reload was undone, or else redone. Saving asks before it overwrites what was undone.
    pub fn note_undo(&mut self, path: &str, is_undone: bool) {
        if let Some(Known { undone_reloads: count, .. }) = self.files.get_mut(path) {
            *count = count.saturating_add_signed(if is_undone { 1 } else { -1 });
        }
    }

    fn known(&mut self, path: &str) -> &mut Known {
        self.files.entry(path.to_owned()).or_insert_with(|| Known { is_made: true, ..Known::default() })
    }

    /// Whether something in the project can have been read from this file.
    fn is_home(&self, path: &str) -> bool {
        self.files.get(path).is_some_and(|known| !known.is_made)
    }

    fn is_edited(&self, path: &str, draft: &drafts::Draft) -> bool {
        self.files.get(path).and_then(|known| known.here.or(known.disk)) != Some(draft.stamp)
    }
}

/// Has a writer put files where they were opened from, for saving a linked folder.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Place {
    /// The folder for new files, with its closing slash.
    pub(crate) folder: String,
    /// The folder's own files. Each may be written by what was read from it, and by nothing else.
    pub(crate) homes: BTreeSet<String>,
}

impl Place {
    /// Some file systems ignore letter case.
    pub(crate) fn is_taken(&self, path: &str) -> bool {
        let path = path.to_lowercase();
        self.homes.iter().any(|home| home.to_lowercase() == path)
    }
}
