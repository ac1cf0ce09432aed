//! The last export, to repeat it and to start the dialog with.

use super::{Form, InView, Subject};
use crate::Refusal;
use retile_formats::Scope;
use retile_formats::export::{self, Request, Settings};
use retile_model::Document;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct LastExport {
    request: Request,
    /// The dialog's settings, also those of other formats.
    settings: Settings,
    /// Whether all maps, tilesets or characters were asked for, which then includes those made since.
    all_maps: bool,
    all_tilesets: bool,
    all_characters: bool,
    ticked_maps: bool,
}

impl LastExport {
    pub fn of(form: &Form, view: InView) -> Result<Self, Refusal> {
        let subject = form.subject(view);
        Ok(Self {
            request: form.request(view)?,
            settings: form.settings.clone(),
            all_maps: matches!(subject, Subject::Project | Subject::AllMaps),
            all_tilesets: matches!(subject, Subject::Project | Subject::AllMaps | Subject::AllTilesets),
            all_characters: subject == Subject::AllCharacters,
            ticked_maps: subject == Subject::ChosenMaps,
        })
    }

    /// `None` if a later release stored a format that this one lacks.
    pub fn format(&self) -> Option<&'static str> {
        export::writers().into_iter().map(|(id, _)| id).find(|id| *id == self.request.format)
    }

    pub fn restore_settings(&self, form: &mut Form) {
        form.settings.clone_from(&self.settings);
    }

    /// Has the form ask for as much as last time. A picture is of what is in view, so it is left alone.
    pub fn restore_subject(&self, form: &mut Form) {
        match self {
            _ if form.is_picture() || form.format() != self.request.format => return,
            Self { all_maps: true, .. } => form.subject = Subject::Project,
            Self { all_tilesets: true, .. } => form.subject = Subject::AllTilesets,
            Self { ticked_maps: true, request, .. } => {
                (form.subject, form.maps) =
                    (Subject::ChosenMaps, request.scope.maps.iter().copied().collect());
            }
            _ => return,
        }
        form.remembered = Some(form.subject);
    }

    /// The same export of the project as it is now.
    pub fn request(&self, document: &Document) -> Result<Request, Refusal> {
        let (mut request, all) = (self.request.clone(), Scope::all(document));
        let Scope { maps, tilesets } = &mut request.scope;
        let had_any = !(maps.is_empty() && tilesets.is_empty());
        maps.retain(|&map| document.map(map).is_some());
        tilesets.retain(|&set| document.tilesets.find(set).is_some());
        if self.all_maps {
            *maps = all.maps;
        }
        if self.all_tilesets {
            *tilesets = all.tilesets;
        }
        if had_any && maps.is_empty() && tilesets.is_empty() {
            return Err("what was last exported is no longer in the project".into());
        }
        if self.all_characters {
            request.characters = Some(document.characters.keys().copied().collect());
        }
        Ok(request)
    }
}
