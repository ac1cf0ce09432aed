//! The project file and autosave hold all of a document.

use crate::random_actions::Actor;
use crate::sample::sample;
use crate::*;
use retile_editor::Editor;
use retile_formats::open_document;
use retile_formats::project_file::{Changes, Part, ReadError, document_changes, document_from_parts};
use retile_model::{Blob, Document, KeptLoss, Source};
use std::collections::BTreeMap;

const MANIFEST: &str = "retile-project.json";

/// The parts in a browser's database.
#[derive(Debug, Default, PartialEq)]
pub struct Store(pub BTreeMap<String, Blob>);

impl Store {
    pub fn of(document: &Document) -> Self {
        let mut store = Self::default();
        store.apply(document_changes(None, document));
        store
    }

    pub fn apply(&mut self, Changes { write, remove }: Changes) {
        remove.iter().for_each(|name| assert!(self.0.remove(name).is_some(), "{name}"));
        self.0.extend(write.into_iter().map(|part| (part.name, part.bytes)));
    }

    pub fn read(&self) -> Result<Document, ReadError> {
        document_from_parts(self.0.clone().into_iter().map(|(name, bytes)| Part { name, bytes }).collect())
    }

    pub fn version(&self) -> serde_json::Value {
        serde_json::from_slice::<serde_json::Value>(&self.0[MANIFEST]).unwrap()["version"].clone()
    }
}

fn with_extras(mut document: Document) -> Document {
    // The last two have the same CRC-32.
    for path in ["Data/Map001.json", "data/map001.json", "../村", "plumless", "buckeroo"] {
        document.keep_source(path, Source::new("rpg-maker", path.as_bytes().to_vec().into()));
    }
    document.lift_objects();
    document.keep_loss(KeptLoss::new("Map001.json", "left out 3 <event> pages.".to_owned()));
    document
}

pub fn through_a_file(document: &Document) -> Document {
    let export =
        Export::Convert { target: Target::Retile, scope: Scope::all(document), options: Default::default() };
    let file = export.run_document(document, &mut |_| {}).unwrap().files.remove(0);
    open_document(&Document::default(), vec![InputFile::new(&file.path, file.bytes)]).document
}

#[test]
fn a_project_file_holds_sources_and_losses() {
    let document = with_extras(sample().into());
    assert_eq!(through_a_file(&document), document);
}

#[test]
fn a_project_file_holds_all_that_each_reader_makes() {
    for path in
        ["real/mz", "real/mv", "real/vx-ace", "real/rpg-toolkit"].into_iter().filter_map(retile_tests::corpus)
    {
        let document = open_document(&Document::default(), retile_tests::dropped(&path)).document;
        assert!(!document.is_empty() && Store::of(&document).read() == Ok(document), "{path:?}");
    }
}

#[test]
fn a_version_1_autosave_becomes_version_2_with_its_first_new_part() {
    let file = include_bytes!("../../fixtures/version-1.retile");
    let mut zip = zip::ZipArchive::new(std::io::Cursor::new(file)).unwrap();
    let mut store = Store::default();
    for index in 0..zip.len() {
        let (mut entry, mut bytes) = (zip.by_index(index).unwrap(), Vec::new());
        std::io::copy(&mut entry, &mut bytes).unwrap();
        store.0.insert(entry.name().unwrap().into_owned(), bytes.into());
    }
    let old = store.read().unwrap();
    assert_eq!((store.version(), &old), (1.into(), &sample().into()));

    let new = with_extras(old.clone());
    store.apply(document_changes(Some(&old), &new));
    assert_eq!((store.version(), store.read()), (2.into(), Ok(new)));
}

#[test]
fn a_new_source_or_loss_rewrites_only_its_own_parts() {
    let saved = with_extras(sample().into());
    let written = |now: &Document| -> Vec<_> {
        document_changes(Some(&saved), now).write.into_iter().map(|part| part.name).collect()
    };
    let [mut sourced, mut lossy] = [saved.clone(), saved.clone()];
    sourced.keep_source("z", Source::new("tiled", Blob::default()));
    lossy.keep_loss(KeptLoss::new("a", "left out its music.".to_owned()));
    assert_eq!(written(&sourced), ["sources/62d277af.bin", "sources.json"]);
    assert_eq!(written(&lossy), ["losses.json"]);
}

#[test]
fn a_lost_part_of_version_2_is_named() {
    for name in ["losses.json", "sources.json", "sources/4ddb0c25.bin"] {
        let mut store = Store::of(&with_extras(sample().into()));
        store.0.remove(name);
        assert_eq!(store.read(), Err(ReadError::MissingPart(name.to_owned())));
    }
}

#[test]
fn after_any_steps_the_store_is_as_if_saved_afresh() {
    for seed in 0..cases(12) {
        let (mut editor, mut actor) = (Editor::new(sample()), Actor::new(seed));
        let (mut random, mut store) = (fastrand::Rng::with_seed(seed), Store::of(editor.document()));
        for _ in 0..12 {
            let saved = editor.document().clone();
            let (mut next, name) = (saved.clone(), random.u8(..4).to_string());
            match random.u8(..5) {
                0 => next.keep_source(&name, Source::new("tiled", vec![random.u8(..)].into())),
                1 => next.keep_loss(KeptLoss::new(&name, "lost.".to_owned())),
                2 => _ = editor.undo(),
                _ => actor.act(&mut editor),
            }
            if next != saved {
                editor.replace_document("Open files", next);
            }
            store.apply(document_changes(Some(&saved), editor.document()));
            assert_eq!(store.read().as_ref(), Ok(editor.document()), "seed {seed}");
            assert!(store.0.keys().eq(Store::of(editor.document()).0.keys()), "seed {seed}");
        }
    }
}
