//! The folders that the project is linked to, and its last export.

use retile_editor::export::LastExport;
use retile_formats::linked::Link;
use serde::{Deserialize, Serialize};
use wasm_bindgen::JsValue;

#[derive(Clone, Serialize, Deserialize)]
pub struct Folder {
    #[serde(with = "serde_wasm_bindgen::preserve")]
    pub handle: JsValue,
    pub link: Link,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// The folder that the project was opened from.
    Source,
    Export,
}

/// The part that outlasts a reload of the page.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Links {
    pub source: Option<Folder>,
    pub export: Option<Folder>,
    /// The export that goes into the `export` folder.
    pub into_folder: Option<LastExport>,
    /// The last export, if that was a download.
    pub download: Option<LastExport>,
    /// Whether the project has edits that the folders lack.
    pub is_behind: bool,
}

#[derive(Default)]
pub struct State {
    links: Links,
    /// The id of the project that the links are stored for. `None` once they have changed.
    pub stored_for: Option<String>,
    /// Whether the links have ever changed. Most projects have none to store.
    pub is_used: bool,
    /// Whether the browser wants to ask the user before the source folder is read.
    pub is_barred: bool,
    pub is_writing: bool,
    /// The revision of the project that the folders were last known to have.
    pub saved: Option<u32>,
}

impl Links {
    pub fn folder(&self, role: Role) -> Option<&Folder> {
        if role == Role::Source { &self.source } else { &self.export }.as_ref()
    }

    pub fn slot(&mut self, role: Role) -> &mut Option<Folder> {
        if role == Role::Source { &mut self.source } else { &mut self.export }
    }

    pub fn last_export(&self) -> Option<&LastExport> {
        self.download.as_ref().or(self.into_folder.as_ref())
    }

    /// The folders that Ctrl+S writes to: those that the user has agreed to, or else the source, with a question.
    pub fn saved_into(&self) -> Vec<Role> {
        let is_agreed = |role: &Role| self.folder(*role).is_some_and(|it| it.link.is_agreed);
        let mut roles = Vec::from_iter([Role::Source, Role::Export].into_iter().filter(is_agreed));
        if roles.is_empty() && self.source.as_ref().is_some_and(|it| it.link.is_writable) {
            roles.push(Role::Source);
        }
        roles
    }
}

impl State {
    pub fn get(&self) -> &Links {
        &self.links
    }

    pub fn edit(&mut self) -> &mut Links {
        (self.stored_for, self.is_used) = (None, true);
        &mut self.links
    }

    /// The link of a folder, unless another has taken its place meanwhile.
    pub fn link_mut(&mut self, role: Role, handle: &JsValue) -> Option<&mut Link> {
        self.links.folder(role).filter(|folder| folder.handle == *handle)?;
        self.edit().slot(role).as_mut().map(|folder| &mut folder.link)
    }
}
