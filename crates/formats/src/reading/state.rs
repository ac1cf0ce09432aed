use super::allowance::{Allowance, DropLimit};
use super::failures::Failures;
use super::files::InputFile;
use super::images::{self, is_image};
use super::listing::{FolderKind, Listing};
use crate::{Diagnostic, Severity, counted, missing, paths};
use retile_model::{Document, Image, ImageId, Pixels, Tileset};
use retile_render::{Raster, Sheet, SheetOptions};
use std::collections::{BTreeSet, HashMap};
use std::fmt::Display;
use std::num::NonZeroU32;
use std::sync::Arc;

/// The files of a drop, with each zip replaced by what it holds.
#[derive(Clone, Default)]
pub(crate) struct Unpacked {
    pub files: Vec<InputFile>,
    /// The other paths that a file answers to: in other code pages, or with the extension that a game assumes.
    pub other_spellings: HashMap<String, Vec<String>>,
    pub diagnostics: Vec<Diagnostic>,
    pub allowance: Allowance,
}

/// A drop being opened: its files, which of them a format has claimed, and the document so far.
pub(crate) struct Reading {
    pub document: Document,
    pub files: Vec<InputFile>,
    pub diagnostics: Vec<Diagnostic>,
    /// Lower ids belong to what was open before the drop's own files were read.
    pub first_id: NonZeroU32,
    /// Whether any file turned out to be open already.
    pub repeats: bool,
    /// The code page that the user chose for files that do not say theirs.
    pub code_page: Option<&'static encoding_rs::Encoding>,
    /// The images that were missing or cut short until this drop brought them.
    pub filled_in: BTreeSet<ImageId>,
    folder_kinds: Vec<&'static FolderKind>,
    claimed: Vec<bool>,
    failures: Failures,
    index: paths::Index,
    allowance: Allowance,
    /// The files decoded so far; `None` for one that failed.
    decoded: HashMap<usize, Option<ImageId>>,
    /// The files that have an image but have not been decoded.
    undecoded: HashMap<usize, ImageId>,
    /// The images of earlier drops, by id.
    earlier: paths::Index,
    /// The missing images, by the [`paths::key`] of the reference to each.
    placeholders: HashMap<String, ImageId>,
}

impl Reading {
    pub fn new(document: Document, unpacked: Unpacked, folder_kinds: Vec<&'static FolderKind>) -> Self {
        let Unpacked { files, other_spellings, diagnostics, allowance } = unpacked;
        let mut index = paths::Index::default();
        // These go in first, so that a real path replaces a spelling that happens to equal it.
        for (position, file) in files.iter().enumerate() {
            other_spellings.get(&file.path).into_iter().flatten().for_each(|path| index.add(path, position));
        }
        files.iter().enumerate().for_each(|(position, file)| index.add(&file.path, position));
        let mut failures = Failures::default();
        diagnostics.iter().filter(|it| it.severity == Severity::Error).for_each(|it| failures.add(&it.file));
        Self {
            failures,
            first_id: document.next_id,
            document,
            repeats: false,
            code_page: None,
            filled_in: BTreeSet::new(),
            folder_kinds,
            claimed: vec![false; files.len()],
            files,
            diagnostics,
            index,
            allowance,
            decoded: HashMap::new(),
            undecoded: HashMap::new(),
            earlier: paths::Index::default(),
            placeholders: HashMap::new(),
        }
    }

    /// Tells which recognised folder each of the files lies in.
    pub fn listing(&self) -> Listing {
        Listing::new(self.files.iter().map(|file| file.path.as_str()), &self.folder_kinds)
    }

    /// Claims the files that no format has yet and that `recognise` accepts.
    pub fn claim(&mut self, recognise: impl Fn(&InputFile) -> bool) -> Vec<(usize, InputFile)> {
        let mut taken = Vec::new();
        for (index, file) in self.files.iter().enumerate() {
            if !self.claimed[index] && recognise(file) {
                self.claimed[index] = true;
                taken.push((index, file.clone()));
            }
        }
        taken
    }

    pub fn is_claimed(&self, index: usize) -> bool {
        self.claimed[index]
    }

    /// Claims one file.
    pub fn take(&mut self, index: usize) {
        self.claimed[index] = true;
    }

    /// Keeps a picture that a file names but Retile does not draw, such as a backdrop, from opening as a sheet.
    pub fn pass_over(&mut self, reference: &str, from: &str) {
        if let Some(index) = self.find(reference, from).filter(|&index| is_image(&self.files[index].bytes)) {
            self.take(index);
        }
    }

    /// Runs `read`. If it fails with a cause, the images, tilesets and maps that it added are taken back; it
    /// must change nothing else until it can no longer fail. A snapshot would make each file cost as much as
    /// all those before it.
    pub fn attempt<Cause: Display>(&mut self, path: &str, read: impl FnOnce(&mut Self) -> Result<(), Cause>) {
        let before = (self.document.next_id, self.document.tilesets.len(), self.document.maps.len());
        if let Err(cause) = read(self) {
            self.take_back(before);
            self.fail(path, cause);
        }
    }

    /// Ids are not handed out again, so what is remembered about a removed image cannot come to mean another.
    fn take_back(&mut self, (first_id, tilesets, maps): (NonZeroU32, usize, usize)) {
        if self.document.next_id > first_id {
            Arc::make_mut(&mut self.document.images).split_off(&first_id.into());
            self.document.tilesets.edit().truncate(tilesets);
            self.document.maps.truncate(maps);
        }
    }

    pub fn warn(&mut self, path: &str, message: impl ToString) {
        self.diagnostics.push(Diagnostic::warning(path, message));
    }

    /// Warns of something in a file that the document cannot hold, and keeps that to tell again at export.
    pub fn lose(&mut self, path: &str, message: impl ToString) {
        let message = message.to_string();
        self.warn(path, &message);
        self.document.keep_loss(path, message);
    }

    /// Reports a file that could not be read.
    pub fn fail(&mut self, path: &str, cause: impl Display) {
        let mut cause = cause.to_string();
        if !cause.ends_with('.') {
            cause.push('.');
        }
        self.failures.add(path);
        self.diagnostics.push(Diagnostic::error(path, cause));
    }

    /// Whether a reference means a file that is there, but has been reported as unreadable.
    pub fn has_failed(&self, reference: &str) -> bool {
        self.failures.answer(reference)
    }

    /// Warns, in one line, of those of a file's references that no file of the drop answers.
    pub fn warn_missing(&mut self, path: &str, mut references: Vec<&str>) {
        references.retain(|reference| !self.has_failed(reference));
        if !references.is_empty() {
            self.diagnostics.push(missing::warning(path, &references));
        }
    }

    /// Keeps with the document which of its new placeholders stand for a file that cannot be read.
    pub fn note_unreadable(&mut self) {
        let images =
            self.document.images.iter().filter(|(id, image)| id.0 >= self.first_id && image.is_missing());
        let sets = self.document.tilesets.iter().filter(|set| set.id.0 >= self.first_id && set.missing);
        let paths = images.map(|(_, image)| &image.path).chain(sets.map(|set| &set.path));
        let failed = paths.filter(|path| self.has_failed(path)).cloned().collect();
        missing::note_unreadable(&mut self.document, failed);
    }

    /// Counts the memory that pixels, tiles or cells are about to take against the drop's limit.
    pub fn spend(&mut self, bytes: u64) -> Result<(), DropLimit> {
        self.allowance.decode(bytes)
    }

    /// The file of this drop, claimed or not, that best answers a reference made in the file `from`.
    pub fn find(&self, reference: &str, from: &str) -> Option<usize> {
        self.index.find(reference, from)
    }

    /// The file at exactly this path from the folder of the file `from`.
    pub fn beside(&self, name: &str, from: &str) -> Option<usize> {
        let wanted = paths::key(&format!("{}/{name}", paths::folder(from)));
        self.find(name, from).filter(|&index| paths::key(&self.files[index].path) == wanted)
    }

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
