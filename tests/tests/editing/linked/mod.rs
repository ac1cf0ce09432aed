//! A project and the folder that it is linked to.

mod exports;
mod games;
mod random;
mod tiled;

use crate::*;
use retile_editor::tiles::repaint;
use retile_formats::linked::{Answer, Disk, Link, OnDisk, Reloaded, Save};
use retile_model::{Cell, Point, pace};
use std::collections::BTreeMap;

#[derive(Clone, Default, PartialEq)]
struct Folder(BTreeMap<String, Vec<u8>>);

impl Disk for Folder {
    fn paths(&self) -> Answer<'_, Vec<String>> {
        Box::pin(async { self.0.keys().cloned().collect() })
    }

    fn read<'a>(&'a self, path: &'a str) -> Answer<'a, Option<OnDisk>> {
        Box::pin(
            async move { Some(OnDisk { bytes: self.0.get(path)?.clone().into(), version: String::new() }) },
        )
    }
}

impl Folder {
    fn files(&self) -> Vec<InputFile> {
        let wanted = retile_formats::worth_reading(&Vec::from_iter(self.0.keys().map(String::as_str)));
        let files = self.0.iter().zip(wanted).filter(|(_, wanted)| *wanted);
        files.map(|((path, bytes), _)| InputFile::found(path, bytes.clone())).collect()
    }
}

/// Does what the page does with a link.
struct Session {
    folder: Folder,
    link: Link,
    project: Document,
}

impl Session {
    fn open(files: impl IntoIterator<Item = InputFile>) -> Self {
        let folder = Folder(files.into_iter().map(|file| (file.path, file.bytes.to_vec())).collect());
        let files = folder.files();
        let mut link = Link::new(files[0].path.split('/').next().unwrap(), &files);
        let project = document_of(files);
        link.note_opened(&project);
        Self { folder, link, project }
    }

    fn plan(&mut self) -> Save {
        pace::finish(self.link.plan_save(&self.project, &self.folder, "noon")).unwrap()
    }

    /// Returns the paths that it changed.
    fn carry_out(&mut self, save: Save) -> Vec<String> {
        self.link.agree(&save);
        for change in &save.changes {
            let old = self.folder.0.remove(&change.path);
            self.folder.0.extend(change.backup.clone().zip(old));
            self.folder.0.extend((!change.is_removal).then(|| (change.path.clone(), change.bytes.clone())));
            self.link.note_written(change, String::new());
        }
        // The page keeps a link in the browser's store.
        self.link = serde_json::from_value(serde_json::to_value(&self.link).unwrap()).unwrap();
        save.changes.into_iter().map(|change| change.path).collect()
    }

    #[track_caller]
    fn save(&mut self) -> Vec<String> {
        let save = self.plan();
        assert_eq!(save.conflicts(), NONE);
        self.carry_out(save)
    }

    fn reload(&mut self, discards_edits: bool) -> Reloaded {
        let touched = self.link.paths();
        let reloaded = self.link.reload(&mut self.project, &self.folder, (&touched, discards_edits), repaint);
        let reloaded = pace::finish(reloaded);
        assert!(retile_formats::project_file::is_project_file(&save(&self.project)));
        reloaded
    }

    fn text(&self, path: &str) -> &str {
        std::str::from_utf8(&self.folder.0[path]).unwrap()
    }

    fn put(&mut self, path: &str, bytes: impl Into<Vec<u8>>) {
        self.folder.0.insert(path.to_owned(), bytes.into());
    }

    /// Changes a file as another program would.
    #[track_caller]
    fn change(&mut self, path: &str, old: &str, new: &str) {
        assert!(self.text(path).contains(old), "{}", self.text(path));
        self.put(path, self.text(path).replacen(old, new, 1));
    }

    fn paint(&mut self, stem: &str, tile: TileId) {
        let id = map_of(&self.project, stem).id;
        let layer = self.project.map_mut(id).unwrap().tiles_mut().next().unwrap();
        layer.cells.set(Point::default(), Cell::of(tile));
    }

    /// Checks that the folder, opened afresh, shows these maps as the project does.
    #[track_caller]
    fn assert_agrees(&self, stems: &[&str]) {
        let fresh = document_of(self.folder.files());
        for stem in stems {
            let [ours, theirs] = [&self.project, &fresh].map(|it| picture(it, map_of(it, stem), 0));
            assert_same_picture(&ours, &theirs, 0, stem);
        }
    }
}

const NONE: [&str; 0] = [];
