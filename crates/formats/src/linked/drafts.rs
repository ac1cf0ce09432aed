//! The files of a linked folder, as the project would write them now.

use super::{Link, Place, Stamp, stamp};
use crate::exporting::Request;
use crate::maker::{self, OpenGame};
use crate::saving::settings::LARGEST_TEXTURE;
use crate::saving::{OutputFile, Scope};
use crate::tiled::{self, JSON};
use crate::{Diagnostic, paths, project_file, toolkit};
use retile_model::{Document, Map, MapId, SourceFormat, Tileset};
use std::collections::BTreeMap;
use std::sync::Arc;

#[derive(Default)]
pub(super) struct Draft {
    /// `None` for a file that Retile reads but does not write.
    pub bytes: Option<Vec<u8>>,
    /// It changes with every edit to the file's contents, and with nothing else.
    pub stamp: Stamp,
    /// The map that the file is for, if that was made in Retile.
    pub map: Option<MapId>,
    /// Whether the file is a game's, which is copied before it is replaced.
    pub is_of_game: bool,
}

impl Draft {
    pub fn of(bytes: Vec<u8>) -> Self {
        Self { stamp: stamp(&bytes), bytes: Some(bytes), ..Self::default() }
    }
}

#[derive(Default)]
pub(super) struct Drafts {
    pub files: BTreeMap<String, Draft>,
    pub losses: Vec<Diagnostic>,
    /// Each file that names another, with that one.
    pub links: Vec<(String, String)>,
    /// Why some of the files could not be drafted.
    pub failure: Option<Diagnostic>,
    pub is_writable: bool,
    /// The maps and tilesets that the files hold.
    held: Scope,
}

impl Drafts {
    fn run(&mut self, request: &Request, document: &Document) -> Vec<OutputFile> {
        self.is_writable = true;
        self.held.maps.extend(&request.scope.maps);
        self.held.tilesets.extend(request.scope.needed_sets(document).iter().map(|set| set.id));
        match request.run(document, &mut |_| {}) {
            Ok(output) => {
                self.losses.extend(output.losses);
                self.links.extend(output.links);
                output.files
            }
            Err(cause) => {
                self.failure = Some(cause);
                Vec::new()
            }
        }
    }

    fn lose(&mut self, subject: &str, message: &str) {
        self.losses.push(Diagnostic::warning(subject, message));
    }
}

impl Link {
    pub(super) fn drafts(&self, document: &Document) -> Drafts {
        let (mut drafts, games) = (Drafts::default(), self.games(document));
        // A picture that was saved once has to be written again when its edit is undone.
        let mut marked = document.clone();
        for (path, _) in self.files.iter().filter(|(_, known)| known.here.is_some()) {
            maker::mark_replaced(&mut marked, path);
        }
        for game in &games {
            for OutputFile { path, bytes } in drafts.run(&game.request(), &marked) {
                if document.sources.contains_key(&path) && !self.files.contains_key(&path) {
                    drafts
                        .lose(&path, "it is packed, or has another name in the folder, so it is not saved.");
                    continue;
                }
                let stamp = stamp(maker::without_counter(&path, &bytes).as_ref().unwrap_or(&bytes));
                drafts.files.insert(path, Draft { bytes: Some(bytes), stamp, map: None, is_of_game: true });
            }
        }
        self.draft_tiled(document, games.is_empty(), &mut drafts);
        for set in document.tilesets.iter().filter(|set| self.is_toolkit_file(set)) {
            self.draft_toolkit(document, set, &mut drafts);
        }
        self.draft_others(document, &mut drafts);
        drafts
    }

    /// The drafts that may differ from their files although nothing has been edited. Games go back byte for byte,
    /// and writing one would double the time that it takes to open.
    pub(super) fn first_drafts(&self, document: &Document) -> Drafts {
        let (mut drafts, games) = (Drafts::default(), self.games(document));
        for (path, source) in document.sources.iter().filter(|(path, _)| self.is_home(path)) {
            if let Some(bytes) = maker::without_counter(path, &source.bytes) {
                drafts.files.insert(path.clone(), Draft::of(bytes));
            }
        }
        let sets = document.tilesets.iter().filter(|set| self.is_toolkit_file(set));
        drafts.held.tilesets.extend(sets.map(|set| set.id));
        drafts.is_writable = !(games.is_empty() && drafts.held.tilesets.is_empty());
        for game in &games {
            drafts.held.maps.extend(&game.scope.maps);
            drafts.held.tilesets.extend(&game.scope.tilesets);
        }
        self.draft_tiled(document, false, &mut drafts);
        self.draft_others(document, &mut drafts);
        drafts
    }

    pub(super) fn games(&self, document: &Document) -> Vec<OpenGame> {
        let mut games = maker::open_games(document);
        games.retain(|game| self.files.keys().any(|path| self.is_home(path) && game.has(path)));
        games
    }

    fn is_toolkit_file(&self, set: &Tileset) -> bool {
        set.format == SourceFormat::RpgToolkit
            && self.is_home(&set.path)
            && ["tst", "iso"].contains(&&*paths::extension(&set.path))
    }

    fn draft_toolkit(&self, document: &Document, set: &Tileset, drafts: &mut Drafts) {
        let request =
            Request::new(toolkit::DESCRIPTOR.id, Scope { tilesets: vec![set.id], maps: Vec::new() });
        match <[_; 1]>::try_from(drafts.run(&request, document)) {
            Ok([file]) => {
                _ = drafts.files.insert(set.path.clone(), Draft { is_of_game: true, ..Draft::of(file.bytes) })
            }
            Err(_) => drafts.lose(&set.path, "its tiles do not fit into one file, so it is not saved."),
        }
    }

    fn draft_tiled(&self, document: &Document, takes_new_maps: bool, drafts: &mut Drafts) {
        let is_own = |format, path: &str| format == SourceFormat::Tiled && self.is_home(path);
        let is_own_map = |map: &Map| self.is_home(&map.path) && tiled::is_map_file(map);
        let maps = Vec::from_iter(document.maps.iter().filter(|map| is_own_map(map)));
        let sets = Vec::from_iter(document.tilesets.iter().filter(|set| is_own(set.format, &set.path)));
        let Some(first) = maps.first().map(|map| &map.path).or(sets.first().map(|set| &set.path)) else {
            return;
        };
        let homes = self.files.keys().filter(|path| self.is_home(path)).cloned().collect();
        let mut place = Place { folder: format!("{}/", paths::folder(first)), homes };
        let scope = Scope {
            maps: maps.iter().map(|map| map.id).collect(),
            tilesets: sets.iter().map(|set| set.id).collect(),
        };
        let mut request = Request::new(tiled::DESCRIPTOR.id, scope);
        let is_json = tiled::is_json_path(first);
        request.settings.switch(&JSON, is_json);
        request.settings.put(&LARGEST_TEXTURE, u32::MAX);

        let (mut placed, mut new_maps) = (document.clone(), BTreeMap::new());
        for map in placed.maps.iter_mut().filter(|map| map.path.is_empty() && takes_new_maps) {
            let path = self.path_for(map, &place, if is_json { "tmj" } else { "tmx" });
            request.scope.maps.push(map.id);
            place.homes.insert(path.clone());
            new_maps.insert(path.clone(), map.id);
            Arc::make_mut(map).path = path;
        }
        for set in request.scope.needed_sets(document) {
            if !set.missing && !set.path.is_empty() && !self.is_home(&set.path) {
                drafts.lose(&set.path, "it is not in the folder, so the maps get a copy of it there.");
            }
        }
        request.place = Some(Arc::new(place));
        for OutputFile { path, bytes } in drafts.run(&request, &placed) {
            let draft = Draft { map: new_maps.get(&path).copied(), ..Draft::of(bytes) };
            drafts.files.insert(path, draft);
        }
        for set in sets.iter().filter(|set| !set.missing) {
            if !drafts.files.contains_key(&set.path) {
                if self.is_edited(&set.path, &Draft::default()) {
                    drafts.lose(
                        &set.path,
                        "its tiles are laid out anew, so they go into new files, which the maps then use.",
                    );
                }
                drafts.files.insert(set.path.clone(), Draft::default());
            }
        }
        for (path, known) in self.files.iter().filter(|(path, _)| !drafts.files.contains_key(*path)) {
            if known.here.is_some() && ["tmx", "tmj"].contains(&&*paths::extension(path)) {
                drafts
                    .losses
                    .push(Diagnostic::warning(path, "it was deleted here, but stays in the folder."));
            }
        }
    }

    /// A map that was made in Retile keeps the file of its first save, even when it is renamed.
    fn path_for(&self, map: &Map, place: &Place, extension: &str) -> String {
        if let Some((path, _)) = self.files.iter().find(|(_, known)| known.map == Some(map.id)) {
            return path.clone();
        }
        let stem = format!("{}{}", place.folder, paths::safe_name(&map.name));
        let (mut path, mut copy) = (format!("{stem}.{extension}"), 1);
        while place.is_taken(&path) || self.files.contains_key(&path) {
            copy += 1;
            path = format!("{stem}-{copy}.{extension}");
        }
        path
    }

    /// Stamps the files that cannot be written by what the project keeps of them, and reports what goes unsaved.
    fn draft_others(&self, document: &Document, drafts: &mut Drafts) {
        let (held, mut others) = (std::mem::take(&mut drafts.held), BTreeMap::<&str, Document>::new());
        let mut strangers = Vec::new();
        for map in document.maps.iter().filter(|map| !held.maps.contains(&map.id)) {
            match self.is_home(&map.path) {
                true => others.entry(&map.path).or_default().maps.push(map.clone()),
                false => strangers.push(&map.name),
            }
        }
        for set in document.own_tilesets().filter(|set| !set.missing) {
            let is_held = held.tilesets.contains(&set.id);
            // A plain sheet that Tiled's maps use is saved as a copy, so its own file is still only read.
            if self.is_home(&set.path) && (!is_held || set.format == SourceFormat::Image) {
                others.entry(&set.path).or_default().tilesets.add(Tileset::clone(set));
            } else if !is_held {
                strangers.push(&set.name);
            }
        }
        for name in strangers {
            drafts.lose(name, "it belongs to no file of the folder, so it is saved only in this browser.");
        }
        for (path, contents) in others {
            let mut checksum = crc32fast::Hasher::new();
            let parts = project_file::document_changes(None, &contents).write;
            parts.iter().for_each(|part| checksum.update(&part.bytes));
            let draft = Draft { stamp: (checksum.finalize(), 0), ..Draft::default() };
            if self.is_edited(path, &draft) {
                drafts.lose(
                    path,
                    "Retile does not save this kind of file in place. Export your changes to it.",
                );
            }
            drafts.files.entry(path.to_owned()).or_insert(draft);
        }
    }
}
