//! Finds the image that a file names: in this drop, in an earlier one, or as a placeholder.

use super::files::InputFile;
use super::{Reading, images, whole_png};
use crate::{Diagnostic, paths};
use retile_model::{Image, ImageId, Pixels};
use std::collections::BTreeSet;
use std::num::NonZeroU32;

impl Reading {
    /// Claims a file and decodes it, once. `None` if it is no readable image, which is reported.
    pub fn decode(&mut self, index: usize) -> Option<ImageId> {
        self.claimed[index] = true;
        if let Some(&known) = self.decoded.get(&index)
            && known.is_none_or(|id| self.document.image(id).is_some())
        {
            return known;
        }
        let InputFile { path, bytes, .. } = self.files[index].clone();
        let decoded = images::open_image(&path, &bytes, &mut |bytes| self.spend(bytes));
        let known = self.undecoded.remove(&index).filter(|&id| self.document.image(id).is_some());
        known.into_iter().for_each(|id| self.document.set_image(id, Image::missing(&path)));
        let id = decoded.map_err(|cause| self.fail(&path, cause)).ok().map(|(image, warning)| {
            self.diagnostics.extend(warning.map(|warning| Diagnostic::warning(&path, warning)));
            let id = known.unwrap_or_else(|| self.document.new_id());
            self.document.set_image(id, image);
            id
        });
        self.decoded.insert(index, id);
        id
    }

    /// The image that a reference means. This drop comes before earlier ones. Failing both, it is a placeholder, which
    /// the caller should report.
    pub fn image(&mut self, reference: &str, from: &str) -> ImageId {
        let fresh = self.find(reference, from).and_then(|index| self.decode(index));
        let earlier = || self.earlier_image(reference, from);
        let known = fresh.or_else(earlier).filter(|&id| self.document.image(id).is_some());
        known.unwrap_or_else(|| self.placeholder(reference))
    }

    /// Does as [`Reading::image`], but a PNG that proves whole stays in its file until it is drawn.
    pub fn checked_image(&mut self, reference: &str, from: &str) -> ImageId {
        if let Some(index) = self.find(reference, from).filter(|index| !self.decoded.contains_key(index))
            && self.files[index].bytes.starts_with(b"\x89PNG")
            && let Some(id) = self.open_header(index)
            && whole_png::is_whole(&self.files[index].bytes)
        {
            self.undecoded.remove(&index);
            self.decoded.insert(index, Some(id));
        }
        self.image(reference, from)
    }

    /// Does as [`Reading::image`], but reads only the header of a file of this drop. The rest waits until it is drawn.
    pub fn undecoded_image(&mut self, reference: &str, from: &str) -> ImageId {
        let fresh = self.find(reference, from).filter(|index| !self.decoded.contains_key(index));
        fresh.and_then(|index| self.open_header(index)).unwrap_or_else(|| self.image(reference, from))
    }

    fn open_header(&mut self, index: usize) -> Option<ImageId> {
        if let Some(&known) = self.undecoded.get(&index).filter(|&&id| self.document.image(id).is_some()) {
            return Some(known);
        }
        let InputFile { path, bytes, .. } = self.files[index].clone();
        let bitmap = images::deferred(&bytes)?;
        self.spend(bitmap.size().area() * 4).ok()?;
        let id = self.document.add_image(images::from_file(&path, &bytes, bitmap));
        self.claimed[index] = true;
        self.undecoded.insert(index, id);
        Some(id)
    }

    /// Frees the pixels of an image of this drop until it is drawn. Decoding it has shown that its file is sound.
    pub fn defer(&mut self, id: ImageId) {
        if let Some(Image { path, pixels: Pixels::Decoded { file: Some(file), .. } }) =
            self.document.image(id)
            && let Some(bitmap) = images::deferred(file).filter(|_| id.0 >= self.first_id)
        {
            let image = images::from_file(path, file, bitmap);
            self.document.set_image(id, image);
        }
    }

    /// The missing image that stands for a reference.
    pub fn placeholder(&mut self, reference: &str) -> ImageId {
        let known = self.placeholders.get(&paths::key(reference)).copied();
        known.filter(|&id| self.document.image(id).is_some()).unwrap_or_else(|| {
            let id = self.document.add_image(Image::missing(reference));
            self.placeholders.insert(paths::key(reference), id);
            id
        })
    }

    /// The image of an earlier drop that best answers a reference.
    pub fn earlier_image(&self, reference: &str, from: &str) -> Option<ImageId> {
        NonZeroU32::new(self.earlier.find(reference, from)? as u32).map(ImageId)
    }

    /// The image of an earlier drop that was read from a file with this one's name and bytes.
    pub fn same_image(&self, file: &InputFile) -> Option<ImageId> {
        let id = self.earlier_image(&file.path, "")?;
        let Pixels::Decoded { file: Some(bytes), .. } = &self.document.image(id)?.pixels else { return None };
        (*bytes == file.bytes).then_some(id)
    }

    /// Warns, in one line, of a file's images that are missing.
    pub fn report_missing(&mut self, path: &str, images: &BTreeSet<ImageId>) {
        let images = images.iter().filter_map(|&id| self.document.image(id));
        let missing: Vec<String> =
            images.filter(|image| image.is_missing()).map(|image| image.path.clone()).collect();
        self.warn_missing(path, missing.iter().map(String::as_str).collect());
    }
}
