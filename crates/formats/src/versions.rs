//! The pictures of a drop that may be newer versions of what is open.

use crate::described::Versions;
use crate::opening::Opened;
use crate::{Diagnostic, Severity, maker, paths, reading, sheets};
use retile_model::{Bitmap, Document, Image, ImageId, Size, Tileset};
use std::collections::BTreeSet;
use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct DroppedPicture {
    id: ImageId,
    /// The file's stem, with and without the number that a browser adds, as in `cave (2).png`.
    stems: [String; 2],
    pub image: Arc<Image>,
    /// The part that the file really holds, which is less than the picture's size if the file is cut short.
    pub sound: Size,
    /// What opening found wrong with the file.
    pub damage: Vec<Diagnostic>,
    /// Whether the picture opened as a tileset of its own, rather than as a part of another file.
    pub is_sheet: bool,
}

fn is_sheet_of(set: &Tileset, image: &Image) -> bool {
    sheets::is_loose(set) || set.path == image.path
}

fn download_stem(set: &Tileset) -> String {
    paths::key(&paths::safe_name(&set.name))
}

/// The rows before the filler that a decoder puts in the place of what a file lacks.
fn sound_part(image: &Image, bitmap: &Bitmap, is_damaged: bool) -> Size {
    let size = bitmap.size();
    let Some(filler) = bitmap.pixels().last().filter(|_| is_damaged && reading::is_cut_short(image)) else {
        return size;
    };
    let last = (0..size.height).rfind(|&y| bitmap.row(y).iter().any(|pixel| pixel != filler));
    Size::new(size.width, last.map_or(0, |y| y + 1))
}

impl Opened {
    /// The pictures that the drop added and that have a namesake in `before`, less those that its own maps need.
    pub fn pictures(&self, before: &Document) -> Vec<DroppedPicture> {
        let document = &self.document;
        let maps = self.maps.iter().filter_map(|&id| document.map(id));
        let mapped: BTreeSet<_> = maps.flat_map(|map| &map.tilesets).collect();
        let (mut as_sheets, mut needed) = (BTreeSet::new(), BTreeSet::new());
        for set in document.tilesets.iter() {
            let images: BTreeSet<_> = set.images().filter(|id| id.0 >= before.next_id).collect();
            // A self-describing sheet has a question of its own, which also offers its flags.
            if mapped.contains(&set.id) || (!images.is_empty() && Versions::find(document, set.id).is_some())
            {
                needed.extend(images);
            } else {
                let is_own = |id: &ImageId| document.image(*id).is_some_and(|image| is_sheet_of(set, image));
                as_sheets.extend(images.into_iter().filter(is_own));
            }
        }
        let files = before.images.values().map(|image| paths::key(paths::stem(&image.path)));
        let names: BTreeSet<_> = files.chain(before.tilesets.iter().map(|set| download_stem(set))).collect();
        let picture = |(&id, image): (&ImageId, &Arc<Image>)| {
            let (is_sheet, stem) = (as_sheets.contains(&id), paths::stem(&image.path));
            let stems = [stem, paths::without_copy_number(stem)].map(paths::key);
            let bitmap = image.bitmap()?;
            let has_namesake = !image.path.is_empty() && stems.iter().any(|stem| names.contains(stem));
            if !has_namesake || needed.contains(&id) || !(is_sheet || self.maps.is_empty()) {
                return None;
            }
            let is_damage = |it: &&Diagnostic| {
                it.file == image.path
                    && it.severity > Severity::Note
                    && it.subject != crate::Subject::GuessedGrid
            };
            let damage: Vec<_> = self.diagnostics.iter().filter(is_damage).cloned().collect();
            let sound = sound_part(image, bitmap, !damage.is_empty());
            Some(DroppedPicture { id, stems, image: image.clone(), sound, damage, is_sheet })
        };
        document.images.range(ImageId(before.next_id)..).filter_map(picture).collect()
    }

    /// Takes back the tiles and messages of opening a picture as a sheet. The rest of the drop stays.
    pub fn leave_out(&mut self, picture: &DroppedPicture) {
        let DroppedPicture { id, image, damage, .. } = picture;
        let holds = |set: &Tileset| is_sheet_of(set, image) && set.images().any(|other| other == *id);
        self.document.tilesets.edit().retain_mut(|set| {
            if !holds(set) {
                return true;
            }
            let set = Arc::make_mut(set);
            set.tiles.retain(|tile| tile.pictures().all(|picture| picture.image != *id));
            if let Some(slots) = &mut set.maker {
                slots.sheets.iter_mut().for_each(|sheet| _ = sheet.take_if(|sheet| sheet == id));
                maker::arrange(set);
            }
            !set.tiles.is_empty()
        });
        self.document.drop_images_if_unused([*id].into());
        self.tilesets.retain(|&set| self.document.tilesets.find(set).is_some());
        self.diagnostics.retain(|it| it.file != image.path || damage.contains(it));
    }
}

impl DroppedPicture {
    /// A whole picture that is known to be a newer version of the image `id`.
    pub fn version_of(id: ImageId, image: Image) -> Self {
        let sound = image.size().unwrap_or_default();
        Self {
            id,
            stems: Default::default(),
            image: Arc::new(image),
            sound,
            damage: Vec::new(),
            is_sheet: false,
        }
    }

    pub fn bitmap(&self) -> &Bitmap {
        self.image.bitmap().expect("it was chosen as decoded")
    }

    /// Whether the picture is an image file, rather than the tiles of a tileset's file.
    pub fn is_image_file(&self) -> bool {
        paths::extension(&self.image.path) != "tls"
    }

    /// Whether Download PNG gives a tileset this picture's name.
    pub fn is_named_after(&self, set: &Tileset) -> bool {
        self.is_image_file() && self.stems.contains(&download_stem(set))
    }

    /// How many names at the end of a path are this picture's too. An image may have been saved in another format.
    pub fn shared_names(&self, path: &str) -> usize {
        let is_image =
            || self.is_image_file() && reading::IMAGE_EXTENSIONS.contains(&&*paths::extension(path));
        let is_alike = self.stems.contains(&paths::key(paths::stem(path)))
            && (paths::same_name(path, &self.image.path) || is_image());
        if !is_alike {
            return 0;
        }
        let [ours, theirs] = [&self.image.path, path].map(|path| paths::parts(paths::folder(path)));
        1 + ours.iter().rev().zip(theirs.iter().rev()).take_while(|(ours, theirs)| ours == theirs).count()
    }
}
