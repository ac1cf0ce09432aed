//! Takes the changes that other programs have made to a linked folder.

use super::drafts::Drafts;
use super::replacing::{Repaint, holds, take_files};
use super::{Disk, Known, Link, OnDisk, stamp};
use crate::reading::{InputFile, decode_image};
use crate::{Diagnostic, missing, paths, tiled, worth_reading};
use retile_model::types::Types;
use retile_model::{Document, Object, Pixels};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::Arc;

/// A map names a tileset, and that names a picture.
const DEEPEST_REFERENCE: usize = 3;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Reloaded {
    /// The files whose new contents are now in the project.
    pub taken: Vec<String>,
    /// The files that were also edited here, and so were left as they are.
    pub conflicts: Vec<String>,
    pub diagnostics: Vec<Diagnostic>,
}

type Found = BTreeMap<String, OnDisk>;

impl Link {
    /// Reads those of the `touched` files again that have changed. With `discards_edits`, it does so even where they
    /// were edited here too.
    pub async fn reload(
        &mut self,
        document: &mut Document,
        disk: &dyn Disk,
        (touched, discards_edits): (&[String], bool),
        repaint: Repaint,
    ) -> Reloaded {
        let (mut found, mut reloaded) = (self.changed(document, disk, touched).await, Reloaded::default());
        if found.is_empty() {
            return reloaded;
        }
        let before = self.drafts(document);
        found.retain(|path, file| {
            let Some(draft) = before.files.get(path).filter(|draft| self.is_edited(path, draft)) else {
                return true;
            };
            if draft.bytes.as_ref() == Some(&*file.bytes) {
                let known = self.known(path);
                (known.disk, known.here) = (Some(stamp(&file.bytes)), Some(draft.stamp));
                known.undone_reloads = 0;
                return false;
            }
            reloaded.conflicts.extend((!discards_edits).then(|| path.clone()));
            discards_edits
        });
        if found.is_empty() {
            return reloaded;
        }

        let listing = disk.paths().await;
        let wanted = worth_reading(&Vec::from_iter(listing.iter().map(String::as_str)));
        let listing = Vec::from_iter(listing.iter().zip(wanted).filter(|it| it.1).map(|it| it.0.as_str()));
        let (start, index) =
            (self.readied(document, &found, &before), paths::Index::of(listing.iter().copied()));
        let (mut more, mut round) = (self.newcomers(document, &listing), 0);
        more.extend(self.instances(document, &found, &before));
        // A sheet that Retile made may have been redrawn since it was saved. Then its draft is read in its place.
        let mut unsaved = Vec::new();
        let taken = loop {
            for path in more {
                let edited = before.files.get(path).filter(|draft| self.is_edited(path, draft));
                match edited.filter(|_| self.files.contains_key(path)).and_then(|draft| draft.bytes.clone()) {
                    Some(bytes) => unsaved.push(InputFile::found(path, bytes)),
                    None => found.extend(disk.read(path).await.map(|file| (path.to_owned(), file))),
                }
            }
            let input = |(path, file): (&String, &OnDisk)| InputFile {
                path: path.clone(),
                bytes: file.bytes.clone(),
                direct: false,
            };
            let files = found.iter().map(input).chain(unsaved.iter().cloned()).collect();
            let taken = take_files(&start, files, discards_edits, repaint);
            let named = missing::paths(&taken.document).into_iter().filter_map(|path| index.find(path, ""));
            more = named.map(|position| listing[position]).collect();
            more.retain(|path| !self.is_home(path) && !found.contains_key(*path));
            round += 1;
            if more.is_empty() || round > DEEPEST_REFERENCE {
                break taken;
            }
        };
        // A broken file keeps its old stamp, so that saving asks before it is overwritten.
        found.retain(|path, _| !taken.failed.contains(path));
        reloaded.diagnostics = taken.diagnostics;
        if !found.is_empty() {
            *document = taken.document;
            reloaded.taken = found.keys().cloned().collect();
            unsaved.iter().for_each(|file| self.known(&file.path).is_made = false);
            self.note_reloaded(document, found, &before, &mut reloaded.diagnostics);
        }
        reloaded
    }

    /// Warns of the maps that were opened from files that are now `absent`.
    pub fn gone_maps(&self, document: &Document, absent: &[String]) -> Vec<Diagnostic> {
        let message = "it is no longer in the folder. It is written again once you change the map and save.";
        let paths = document.maps.iter().map(|map| &map.path);
        let gone = paths.filter(|path| self.is_home(path) && absent.contains(path));
        gone.map(|path| Diagnostic::warning(path, message)).collect()
    }

    /// The touched files whose contents are new, and which the project has a use for.
    async fn changed(&mut self, document: &Document, disk: &dyn Disk, touched: &[String]) -> Found {
        let (mut found, games) = (Found::new(), self.games(document));
        for path in touched {
            let (Some(file), Some(known)) = (disk.read(path).await, self.files.get_mut(path)) else {
                continue;
            };
            known.version.clone_from(&file.version);
            let was_broken =
                known.here.is_none() && ["tmx", "tmj", "tsx", "tsj"].contains(&&*paths::extension(path));
            // A project file that Retile made for its object types has not been read yet.
            let is_used = holds(document, path)
                || (known.is_made && paths::extension(path) == "tiled-project")
                || known.map.is_some_and(|map| document.map(map).is_some())
                || games.iter().any(|game| game.has(path));
            if known.lacks(&file.bytes) && (is_used || was_broken) {
                found.insert(path.clone(), file);
            }
        }
        found
    }

    /// The new files that belong to the project, though none of it names them. Others may well be exports.
    fn newcomers<'a>(&self, document: &Document, listing: &[&'a str]) -> Vec<&'a str> {
        let games = self.games(document);
        let has_maps = |folder| document.maps.iter().any(|map| paths::folder(&map.path) == folder);
        let belongs = |path: &'a str| match &*paths::extension(path) {
            "tmx" | "tmj" => has_maps(paths::folder(path)),
            "tx" | "tj" => true,
            _ => games.iter().any(|game| game.has(path)),
        };
        listing.iter().copied().filter(|path| !self.files.contains_key(*path) && belongs(path)).collect()
    }

    /// The unedited maps that use a changed template. Their objects took its fields when they were read.
    fn instances<'a>(&self, document: &'a Document, found: &Found, drafts: &Drafts) -> Vec<&'a str> {
        let is_unedited =
            |path: &str| drafts.files.get(path).is_some_and(|draft| !self.is_edited(path, draft));
        let has_template = found.keys().any(|path| ["tx", "tj"].contains(&&*paths::extension(path)));
        let maps = document.maps.iter().filter(|map| has_template && is_unedited(&map.path));
        let uses_one = |object: &Object| tiled::template_of(object).is_some_and(|it| found.contains_key(&it));
        maps.filter(|map| map.objects().any(uses_one)).map(|map| map.path.as_str()).collect()
    }

    /// The project, with what the changed files replace in the form in which it was saved.
    fn readied(&self, document: &Document, found: &Found, drafts: &Drafts) -> Document {
        let mut ready = document.clone();
        let is_project = |path: &&String| paths::extension(path) == "tiled-project";
        let first_project = document.sources.keys().chain(drafts.files.keys()).find(is_project);
        for path in found.keys() {
            // The types that were made here were saved into that one.
            if first_project == Some(path) {
                let Types { classes, enums } = Arc::make_mut(&mut ready.types);
                let origins = classes.iter_mut().map(|it| &mut it.origin);
                let origins = origins.chain(enums.iter_mut().map(|it| &mut it.origin));
                origins.filter(|it| it.path.is_empty()).for_each(|it| it.path.clone_from(path));
            }
            if let Some(map) = self.files.get(path).and_then(|known| ready.map_mut(known.map?)) {
                map.path.clone_from(path);
            }
            // Tiles that were redrawn here give way only where the file differs from the sheet that has them in it.
            let draft = drafts.files.get(path).filter(|draft| !draft.is_of_game);
            let Some(bytes) = draft.and_then(|draft| draft.bytes.as_ref()) else { continue };
            for (&id, image) in document.images.iter().filter(|(_, image)| image.path == *path) {
                if !matches!(&image.pixels, Pixels::Decoded { file: Some(file), .. } if **file == *bytes)
                    && let Ok(sheet) = decode_image(path, &Arc::new(bytes.clone()))
                {
                    ready.set_image(id, sheet);
                }
            }
        }
        ready
    }

    fn note_reloaded(
        &mut self,
        document: &Document,
        found: Found,
        before: &Drafts,
        told: &mut Vec<Diagnostic>,
    ) {
        let edited = before.files.iter().filter(|(path, draft)| self.is_edited(path, draft));
        let edited = Vec::from_iter(edited.map(|(path, _)| path).filter(|path| !found.contains_key(*path)));
        let has_game = self.games(document).iter().any(|game| found.keys().any(|path| game.has(path)));
        for (path, OnDisk { bytes, version }) in found {
            let known = self.known(&path);
            *known = Known {
                disk: Some(stamp(&bytes)),
                version,
                is_made: false,
                undone_reloads: 0,
                ..known.clone()
            };
        }
        // A file's draft also depends on others, as a map's ids do on its tilesets. That is no edit.
        let after = self.drafts(document);
        for (path, draft) in after.files.iter().filter(|(path, _)| !edited.contains(path)) {
            self.known(path).here = Some(draft.stamp);
        }
        self.is_writable |= after.is_writable;
        for loss in before.losses.iter().filter(|loss| has_game && !after.losses.contains(loss)) {
            let message =
                format!("{} The game was read again without that; Undo brings it back.", loss.message);
            told.push(Diagnostic::warning(&loss.file, message));
        }
    }
}
