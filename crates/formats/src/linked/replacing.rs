//! Opens newer versions of files in the place of what was read from them.

use super::twins;
use crate::maker::{self, OpenGame};
use crate::opening::{Opened, add_again};
use crate::reading::{InputFile, decode_image, is_cut_short};
use crate::{Diagnostic, Severity, paths, project_file};
use retile_model::{Document, Image, ImageId, Map, MapId, SourceFormat};
use std::collections::BTreeSet;
use std::sync::Arc;

/// Gives an image the pixels of a newer version of its file, and the tilesets that are cut from it their new tiles.
pub type Repaint = fn(&mut Document, ImageId, Image) -> Result<(), Diagnostic>;

pub(super) struct Taken {
    pub document: Document,
    pub diagnostics: Vec<Diagnostic>,
    /// The files that changed nothing, because they or their game could not be read.
    pub failed: BTreeSet<String>,
}

fn open_paths(document: &Document) -> impl Iterator<Item = &str> {
    let sets = document.tilesets.iter().filter(|set| !set.missing).map(|set| &set.path);
    let images = document.images.values().filter(|image| !image.is_missing()).map(|image| &image.path);
    let all =
        document.maps.iter().map(|map| &map.path).chain(sets).chain(images).chain(document.sources.keys());
    all.map(String::as_str).filter(|path| !path.is_empty())
}

/// Whether anything in the project was read from this file.
pub(super) fn holds(document: &Document, path: &str) -> bool {
    open_paths(document).any(|open| open == path)
}

/// The one open file that a dropped one is a version of. The dropped path may lack its first folders.
fn home_of<'a>(open: &BTreeSet<&'a str>, dropped: &str) -> Option<&'a str> {
    let ending_in = |path: &str| {
        let ending = format!("/{path}");
        let mut alike = open.iter().copied().filter(|open| open.ends_with(&ending));
        open.get(path).copied().or_else(|| alike.next().filter(|_| alike.next().is_none()))
    };
    let (stem, extension) = dropped.rsplit_once('.')?;
    ending_in(dropped).or_else(|| ending_in(&format!("{}.{extension}", paths::without_copy_number(stem))))
}

/// The open maps that a drop has other versions of.
pub fn namesake_maps(before: &Document, opened: &Opened) -> Vec<MapId> {
    let open = BTreeSet::from_iter(before.maps.iter().map(|map| map.path.as_str()));
    let old = |new: &Map| {
        let home = home_of(&open, &new.path)?;
        before.maps.iter().find(|old| old.path == home && old.format == new.format).map(|old| old.id)
    };
    opened.maps.iter().filter_map(|&new| old(opened.document.map(new)?)).collect()
}

/// Opens a drop whose files take the place of the open ones that they are versions of.
pub fn replace_files(
    before: &Document,
    mut files: Vec<InputFile>,
    repaint: Repaint,
) -> (Document, Vec<Diagnostic>) {
    let open = BTreeSet::from_iter(open_paths(before));
    for file in &mut files {
        home_of(&open, &file.path).into_iter().for_each(|home| home.clone_into(&mut file.path));
    }
    let Taken { document, diagnostics, .. } = take_files(before, files, false, repaint);
    (document, diagnostics)
}

/// Each file replaces what has its path, or else is added. With `discards_edits`, the user has chosen the files over
/// what saving would have written in their place.
pub(super) fn take_files(
    before: &Document,
    mut files: Vec<InputFile>,
    discards_edits: bool,
    repaint: Repaint,
) -> Taken {
    let mut taken = Taken { document: before.clone(), diagnostics: Vec::new(), failed: BTreeSet::new() };
    let all = BTreeSet::from_iter(files.iter().map(|file| file.path.clone()));
    for game in maker::open_games(before) {
        let own = Vec::from_iter(files.extract_if(.., |file| game.has(&file.path)));
        let paths = Vec::from_iter(own.iter().map(|file| file.path.clone()));
        if !own.is_empty()
            && let Err(causes) = taken.read_game(&game, own)
        {
            taken.diagnostics.extend(causes);
            taken.failed.extend(paths);
        }
    }
    files.retain(|file| !taken.repaint(file, repaint));
    if !files.is_empty() {
        taken.read_others(files, discards_edits);
    }
    retile_story::refresh_doors_since(before, &mut taken.document);
    if let Err(cause) = project_file::check_step(before, &taken.document) {
        let refusal = Diagnostic::error("", format!("Nothing was replaced, because with it, {cause}."));
        return Taken { document: before.clone(), diagnostics: vec![refusal], failed: all };
    }
    // The rest was said when the project was opened.
    taken.diagnostics.retain(|it| match it.severity {
        Severity::Error => true,
        Severity::Warning => all.contains(&it.file),
        Severity::Note => false,
    });
    taken
}

fn errors(diagnostics: &[Diagnostic]) -> impl Iterator<Item = &Diagnostic> {
    diagnostics.iter().filter(|it| it.severity == Severity::Error)
}

impl Taken {
    /// Returns whether the file is an open picture with nothing in it but pixels.
    fn repaint(&mut self, file: &InputFile, repaint: Repaint) -> bool {
        let document = &mut self.document;
        let is_it = |image: &Image| image.path == file.path && image.bitmap().is_some();
        let ids = Vec::from_iter(document.images.iter().filter(|(_, it)| is_it(it)).map(|(&id, _)| id));
        let is_sheet = |format| [SourceFormat::Image, SourceFormat::MakerSheet].contains(&format);
        let holds_more = document.tilesets.iter().any(|set| set.path == file.path && !is_sheet(set.format))
            || document.maps.iter().any(|map| map.path == file.path && !is_sheet(map.format));
        if ids.is_empty() || holds_more {
            return false;
        }
        let mut repainted = document.clone();
        let result = match decode_image(&file.path, &file.bytes) {
            Err(cause) => Err(Diagnostic::error(&file.path, cause)),
            Ok(image) if is_cut_short(&image) => {
                Err(Diagnostic::error(&file.path, "the picture is cut short."))
            }
            Ok(image) => ids.into_iter().try_for_each(|id| repaint(&mut repainted, id, image.clone())),
        };
        match result {
            Ok(()) => *document = repainted,
            Err(cause) => {
                self.diagnostics.push(cause);
                self.failed.insert(file.path.clone());
            }
        }
        true
    }

    fn read_others(&mut self, files: Vec<InputFile>, discards_edits: bool) {
        let (mut start, mut paths) = (self.document.clone(), Vec::new());
        for file in &files {
            start.forget_losses(&file.path);
            paths.push(file.path.clone());
        }
        twins::ready_tilesets(&mut start, &paths);
        let Opened { mut document, diagnostics, .. } = add_again(&start, files, None);
        let is_refused = errors(&diagnostics).next().is_some() && document == start;
        paths.retain(|path| is_refused || errors(&diagnostics).any(|error| error.file == *path));
        if !is_refused {
            twins::supersede(&start, &mut document, !discards_edits);
            self.document = document;
        }
        self.failed.extend(paths);
        self.diagnostics.extend(diagnostics);
    }

    /// A game's files depend on each other, so all are read again: the new ones, and the others with their edits.
    fn read_game(&mut self, game: &OpenGame, mut files: Vec<InputFile>) -> Result<(), Vec<Diagnostic>> {
        let before = &self.document;
        let new = BTreeSet::from_iter(files.iter().map(|file| file.path.clone()));
        let mut own = game.request().run(before, &mut |_| {}).map_err(|cause| vec![cause])?.files;
        own.retain(|file| !new.contains(&file.path));
        let edited = Vec::from_iter(own.iter().map(|file| file.path.clone()));
        files.extend(own.into_iter().map(|file| InputFile::found(&file.path, file.bytes)));

        let mut start = before.clone();
        files.iter().for_each(|file| start.forget_losses(&file.path));
        let old_maps = Vec::from_iter(start.maps.extract_if(.., |map| game.scope.maps.contains(&map.id)));
        start.tilesets.edit().retain(|set| !game.scope.tilesets.contains(&set.id));
        Arc::make_mut(&mut start.characters).retain(|_, it| !new.contains(&it.path));
        let code_page = old_maps.iter().find_map(|map| map.code_page.parse().ok());
        let Opened { mut document, diagnostics, tilesets, maps } = add_again(&start, files, code_page);
        if tilesets.is_empty() || errors(&diagnostics).any(|error| new.contains(&error.file)) {
            return Err(diagnostics);
        }
        edited.iter().for_each(|path| maker::mark_replaced(&mut document, path));

        // The old maps and tilesets come back, for their twins to take their ids and places.
        let is_deleted = |map: &Map| {
            before.sources.contains_key(&map.path) && before.maps.iter().all(|old| old.path != map.path)
        };
        document.maps.retain(|map| maps.contains(&map.id) && !is_deleted(map));
        document.maps.splice(..0, before.maps.iter().cloned());
        let sets = document.tilesets.edit();
        sets.retain(|set| tilesets.contains(&set.id));
        sets.splice(..0, before.tilesets.iter().cloned());
        twins::supersede(before, &mut document, false);

        // A map whose file is as it was keeps what the game cannot hold. Its edits count from its own source.
        let has_moved = old_maps.iter().any(|map| map.shift != Default::default());
        for old in old_maps.iter().filter(|old| !has_moved && !new.contains(&old.path)) {
            let Some((source, read)) = before.sources.get(&old.path).zip(document.map(old.id)) else {
                continue;
            };
            let is_whole = || old.used_tiles().iter().all(|&tile| document.tilesets.tile(tile).is_some());
            if (old.tile_size, old.images()) == (read.tile_size, read.images()) && is_whole() {
                let Map { name, parent, order, start, .. } = read.clone();
                let map = Map { name, parent, order, start, ..Map::clone(old) };
                let map = if map == **old { old.clone() } else { Arc::new(map) };
                document.maps.iter_mut().filter(|it| it.id == old.id).for_each(|it| *it = map.clone());
                document.keep_source(&old.path, source.clone());
            }
        }
        document.drop_images_if_unused(before.images_in_use());
        self.document = document;
        self.diagnostics.extend(diagnostics);
        Ok(())
    }
}
