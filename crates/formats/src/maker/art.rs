//! The pictures that a game names: found, decoded once, or listed as missing.

use super::sources;
use super::stock::Stock;
use super::unused_art::roots;
use super::version::{ART_FOLDERS, Use, Version};
use crate::diagnostic::{Diagnostic, counted};
use crate::missing::{self, MOST_NAMES};
use crate::paths;
use crate::reading::Reading;
use retile_model::ImageId;
use std::collections::{BTreeMap, BTreeSet};

/// A game names its pictures without an extension, so each of these is tried.
pub(crate) const PICTURE_EXTENSIONS: [&str; 6] = ["png", "rpgmvp", "png_", "jpg", "bmp", "xyz"];

pub(super) struct Art {
    pub version: Version,
    /// The game's data folder.
    pub folder: String,
    /// With `false`, a script's picture is only looked for among those that are open.
    pub adds_pictures: bool,
    known: BTreeMap<(Use, String), ImageId>,
    /// The pictures that scripts and the database have named.
    of_scripts: BTreeMap<(Use, String), ImageId>,
    /// Only the stock art of 2000 and 2003 has other names in other editions.
    stock: Option<Stock>,
}

pub(super) fn art_folder(path: &str) -> Option<String> {
    Some(paths::file_name(paths::folder(path)).to_lowercase())
        .filter(|name| ART_FOLDERS.contains(&name.as_str()))
}

impl Art {
    pub fn new(version: Version, folder: &str) -> Self {
        Self {
            version,
            folder: folder.to_owned(),
            adds_pictures: true,
            known: BTreeMap::new(),
            of_scripts: BTreeMap::new(),
            stock: None,
        }
    }

    /// Also looks for stock art under the names that other editions give it.
    pub fn with_stock(self, reading: &Reading) -> Self {
        Self { stock: Some(Stock::new(reading)), ..self }
    }

    fn reference(&self, purpose: Use, name: &str) -> String {
        format!("{}/{name}.png", self.version.folder(purpose))
    }

    /// The path under which a picture is open or dropped. A picture of that name for another purpose does not count.
    fn find(&self, reading: &Reading, purpose: Use, name: &str) -> Option<String> {
        let (folder, from) = (self.version.folder(purpose), format!("{}/data", self.folder));
        let is_ours = |path: &str| match purpose {
            // A face often has the name of a character, so only its folder tells what it is.
            Use::Face | Use::Window => paths::same_name(paths::folder(path), folder),
            _ => art_folder(path).is_none_or(|own| folder.to_lowercase().ends_with(&own)),
        };
        // RPG Maker 2000 takes a BMP before a PNG of the same name.
        let bmp = format!("{folder}/{name}.bmp");
        if self.version == Version::TwoThousand && reading.beside(&bmp, &from).is_some() {
            return Some(bmp);
        }
        PICTURE_EXTENSIONS.iter().map(|extension| format!("{folder}/{name}.{extension}")).find(|reference| {
            let dropped = reading.find(reference, &from).map(|index| reading.files[index].path.as_str());
            let earlier =
                || Some(reading.document.image(reading.earlier_image(reference, &from)?)?.path.as_str());
            dropped.or_else(earlier).is_some_and(is_ours)
        })
    }

    pub fn is_there(&self, reading: &Reading, purpose: Use, name: &str) -> bool {
        let is_stock = |stock: &Stock| stock.find(reading, &self.reference(purpose, name)).is_some();
        !name.is_empty()
            && (self.find(reading, purpose, name).is_some() || self.stock.as_ref().is_some_and(is_stock))
    }

    /// Returns `None` for an empty name. A picture that is not there gets a placeholder.
    pub fn image(&mut self, reading: &mut Reading, purpose: Use, name: &str) -> Option<ImageId> {
        let key = (purpose, Some(name).filter(|name| !name.is_empty())?.to_owned());
        if let Some(&known) = self.known.get(&key).filter(|&&id| reading.document.image(id).is_some()) {
            return Some(known);
        }
        // Opening looks at the pixels of characters, autotiles and chipsets.
        let can_wait =
            purpose == Use::Parallax || (purpose == Use::Sheet && self.version != Version::TwoThousand);
        let from = format!("{}/data", self.folder);
        let image = match self.find(reading, purpose, name) {
            Some(reference) if can_wait => reading.checked_image(&reference, &from),
            Some(reference) => reading.image(&reference, &from),
            None => {
                self.of_scripts.get(&key).copied().unwrap_or_else(|| self.stand_in(reading, purpose, name))
            }
        };
        let own = self.reference(purpose, name);
        self.stock.iter_mut().for_each(|stock| stock.notice(&own));
        sources::note_picture(reading, image);
        if purpose == Use::Character {
            crate::characters::list_game_sheet(&mut reading.document, image, name, self.version.format());
        }
        // A game has many characters and parallaxes, and a map shows few.
        if purpose > Use::Autotile {
            reading.defer(image);
        }
        self.known.insert(key, image);
        Some(image)
    }

    /// Frees the pixels of the sheets that were looked at for their forest type.
    pub fn defer_sheets(&self, reading: &mut Reading) {
        self.known.iter().filter(|(key, _)| key.0 == Use::Sheet).for_each(|(_, image)| reading.defer(*image));
    }

    /// The stock art of another edition, or else a placeholder.
    fn stand_in(&mut self, reading: &mut Reading, purpose: Use, name: &str) -> ImageId {
        let own = self.reference(purpose, name);
        match self.stock.as_mut().and_then(|stock| stock.image(reading, &own)) {
            Some(image) => reading.document.add_image(image),
            None => reading.placeholder(&own),
        }
    }

    /// Does as [`Art::image`] for a picture that no map shows by itself. It is not decoded, nor reported if it is missing.
    pub fn image_for_scripts(&mut self, reading: &mut Reading, purpose: Use, name: &str) -> Option<ImageId> {
        let key = (purpose, Some(name).filter(|name| !name.is_empty())?.to_owned());
        let image = self.known.get(&key).or(self.of_scripts.get(&key)).copied().unwrap_or_else(|| {
            let image = match self.find(reading, purpose, name) {
                Some(reference) => reading.undecoded_image(&reference, &format!("{}/data", self.folder)),
                None => self.stand_in(reading, purpose, name),
            };
            sources::note_picture(reading, image);
            self.of_scripts.insert(key, image);
            image
        });
        (self.adds_pictures || image.0 < reading.first_id).then_some(image)
    }

    /// Brings a story's list of the pictures that no map shows up to date.
    pub fn note_pictures_of_scripts(&self, reading: &Reading, pictures: &mut BTreeSet<ImageId>) {
        let is_new = |id: &ImageId| id.0 >= reading.first_id;
        pictures.extend(self.of_scripts.values().filter(|id| self.adds_pictures && is_new(id)));
        // The picture of an earlier drop has still not been decoded.
        let is_missing = |id: &ImageId| reading.document.image(*id).is_none_or(|image| image.is_missing());
        self.known.values().filter(|id| is_new(id) || is_missing(id)).for_each(|id| _ = pictures.remove(id));
    }

    /// The game's own folder, and those of any stock art that came with it.
    pub fn folders(&self, reading: &Reading, own: &str) -> Vec<String> {
        [own.to_owned()].into_iter().chain(roots(reading, self.known.values())).collect()
    }

    /// Names all that is missing, once. Sheets that no map uses get only a note.
    pub fn report(&self, reading: &mut Reading, path: &str) {
        self.stock.iter().for_each(|stock| stock.report(reading, path));
        let (unused, mut groups) =
            (missing::unused_sheets(&reading.document), [const { BTreeSet::new() }; 3]);
        for ((purpose, name), image) in &self.known {
            if reading
                .document
                .image(*image)
                .is_some_and(|it| it.is_missing() && !reading.has_failed(&it.path))
            {
                let group = if unused.contains(image) { 2 } else { usize::from(*purpose > Use::Autotile) };
                groups[group].insert(format!("{name}.png"));
            }
        }
        let [sheets, others, unused] = groups;
        // The maps name the other pictures, so the list of tilesets is not to blame for them.
        let maps = if self.folder.is_empty() { "Maps" } else { &self.folder };
        let kinds = [
            (path, sheets, "sheet", missing::PURPOSE),
            (maps, others, "character or parallax picture", missing::PICTURE_PURPOSE),
        ];
        for (file, names, noun, purpose) in kinds.into_iter().filter(|(_, names, ..)| !names.is_empty()) {
            let (place, count) = (self.version.stock_art(), names.len());
            let names = count_and_names_up_to(MOST_NAMES, names.into_iter().collect(), noun);
            let cause = format!(
                "missing {names}. The stock art is in RPG Maker's {place}; that whole folder can be dropped."
            );
            reading.diagnostics.push(missing::request(file, &cause, count, purpose));
        }
        if !unused.is_empty() {
            let names = count_and_names_up_to(MOST_NAMES, unused.into_iter().collect(), "missing sheet");
            reading.diagnostics.push(Diagnostic::note(path, format!("no map uses {names}.")));
        }
    }
}

/// Reports the tilesets of a 2000 or XP game that were not opened, by their pictures' names.
pub(super) fn report_unopened(reading: &mut Reading, path: &str, mut pictures: Vec<String>) {
    pictures.retain(|name| !name.is_empty());
    if !pictures.is_empty() {
        let message = format!(
            "left out {}. No map uses these, and their pictures are missing; to open them, drop the game together with its stock art.",
            count_and_names(pictures, "tileset")
        );
        reading.diagnostics.push(Diagnostic::note(path, message));
    }
}

/// Names a few, and counts the rest.
pub(super) fn count_and_names(names: Vec<String>, noun: &str) -> String {
    count_and_names_up_to(5, names, noun)
}

fn count_and_names_up_to(most: usize, mut names: Vec<String>, noun: &str) -> String {
    let count = names.len();
    if count > most {
        names.truncate(most);
        names.push(format!("and {} more", count - most));
    }
    format!("{}: {}", counted(count, noun), names.join(", "))
}
