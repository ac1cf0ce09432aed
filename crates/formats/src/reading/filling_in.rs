//! Gives the placeholders of earlier drops the pictures that this drop brings.

use super::Reading;
use super::images::{self, is_image};
use crate::{Diagnostic, counted, paths};
use retile_model::{Image, ImageId, Pixels, Tileset};
use retile_render::{Raster, Sheet, SheetOptions};
use std::sync::Arc;

impl Reading {
    /// Gives the placeholders of earlier drops their pixels, and notes the images that references may mean.
    pub fn fill_in_images(&mut self) {
        self.first_id = self.document.next_id;
        let earlier_messages = self.diagnostics.len();
        for (&id, image) in self.document.images.clone().iter() {
            if !image.is_missing() {
                if self.brings_whole(image) {
                    self.fill_in_image(id, &image.path);
                }
                self.earlier.add(&image.path, id.get() as usize);
            } else if self.brings_download(id, &image.path) || !self.fill_in_image(id, &image.path) {
                self.placeholders.insert(paths::key(&image.path), id);
            }
        }
        // A folder of stock art fills in hundreds.
        let notes: Vec<_> =
            self.diagnostics.extract_if(earlier_messages.., |it| it.message == FILLED_IN).collect();
        if notes.len() > 1 {
            let message =
                format!("filled in {} that the project was waiting for.", counted(notes.len(), "picture"));
            self.diagnostics
                .push(Diagnostic::note(super::common_folder(notes.iter().map(|it| &*it.file)), message));
        } else {
            self.diagnostics.extend(notes);
        }
    }

    /// Whether the file that answers a missing image is the download of a tileset instead. Games often give a
    /// tileset the name of a character or a panorama.
    fn brings_download(&self, missing: ImageId, reference: &str) -> bool {
        let Some(file) = self.find(reference, "").map(|index| &self.files[index]).filter(|file| file.direct)
        else {
            return false;
        };
        let has_its_size = |set: &Tileset| {
            let tiles: Vec<_> = set.tiles.iter().map(|tile| Some(tile.id)).collect();
            let options = SheetOptions { own_spacing: true, ..SheetOptions::default() };
            let sheet = Sheet::of_tiles(&self.document, &tiles, &options).size();
            images::claimed_size(&file.bytes)
                .is_some_and(|it| it.width == sheet.width && it.height >= sheet.height)
        };
        self.document.tilesets.iter().any(|set| {
            paths::safe_name(&set.name) == paths::stem(&file.path)
                && set.images().all(|image| image != missing)
                && has_its_size(set)
        })
    }

    /// Whether an image was opened from a file that was cut short, and this drop has the same picture whole.
    fn brings_whole(&self, image: &Image) -> bool {
        let Pixels::Decoded { bitmap: part, file: None } = &image.pixels else { return false };
        let file = (!image.path.is_empty()).then(|| self.find(&image.path, "")).flatten();
        let Some(bytes) = file.map(|index| &self.files[index].bytes) else { return false };
        let shown = || part.pixels().iter().rposition(|pixel| pixel[3] > 0).map_or(0, |last| last + 1);
        // Another picture of that name, such as a download with its tiles moved, must not replace it unasked.
        images::claimed_size(bytes) == image.size()
            && images::decode_bitmap(bytes)
                .is_ok_and(|whole| whole.pixels().starts_with(&part.pixels()[..shown()]))
    }

    fn fill_in_image(&mut self, id: ImageId, reference: &str) -> bool {
        let Some(index) = self.find(reference, "").filter(|&index| is_image(&self.files[index].bytes)) else {
            return false;
        };
        // Nobody was asked for a story's picture, and a face often has the name of a character.
        let folder = |path| paths::key(paths::file_name(paths::folder(path)));
        if self.document.is_story_picture(id) && folder(&self.files[index].path) != folder(reference) {
            return false;
        }
        let is_first = !self.decoded.contains_key(&index);
        let Some(decoded) = self.decode(index) else { return false };
        let images = Arc::make_mut(&mut self.document.images);
        images.insert(id, images[&decoded].clone());
        self.filled_in.insert(id);
        if is_first {
            images.remove(&decoded);
            self.decoded.insert(index, Some(id));
            self.diagnostics.push(Diagnostic::note(&self.files[index].path, FILLED_IN));
        }
        true
    }
}

pub(crate) const FILLED_IN: &str = "filled in the tiles that were waiting for it.";
