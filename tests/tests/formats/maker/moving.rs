//! Moving games into an MZ project. The result is opened again, and compared with the old game.

mod commands;
mod project;
mod stories;

use retile_formats::export::{MOVE, ProjectFolder, Request};
use retile_formats::{Diagnostic, InputFile, Output, Scope};
use retile_model::maker::Slot;
use retile_model::{Content, Document, Map, Size, SourceFormat};
use retile_render::{MapOptions, MapPicture, Raster, Time};
use retile_tests::*;
use std::collections::BTreeMap;
use std::sync::Arc;

/// A project's files by their paths in it.
#[derive(Clone)]
struct Files(BTreeMap<String, Vec<u8>>);

impl Files {
    /// The database of `real/mz`. Its maps and pictures are there by their names alone.
    fn of_mz() -> Self {
        let files = dropped(&corpus("real/mz")).into_iter().map(|file| {
            let is_needed =
                file.path.ends_with(".json") && !file.path.contains("/Map0") && !file.path.contains("/Map1");
            (file.path["mz/".len()..].to_owned(), if is_needed { file.bytes.to_vec() } else { Vec::new() })
        });
        Self(files.collect())
    }

    fn folder(&self) -> Result<ProjectFolder, Diagnostic> {
        let mut folder = ProjectFolder::new("mz", self.0.keys().cloned().collect())?;
        for path in folder.wanted() {
            folder.add(&path, self.0[&path].clone())?;
        }
        Ok(folder)
    }

    fn take(&self, old: &Document, maps: &[&Map]) -> Result<Output, Diagnostic> {
        let mut request =
            Request::new(MOVE, Scope { tilesets: Vec::new(), maps: maps.iter().map(|it| it.id).collect() });
        request.into = Some(Arc::new(self.folder()?));
        request.run(old, &mut |_| {})
    }

    fn with(mut self, output: &Output) -> Self {
        self.0.extend(output.files.iter().map(|file| (file.path.clone(), file.bytes.clone())));
        self
    }

    fn json(&self, stem: &str) -> serde_json::Value {
        serde_json::from_slice(&self.0[&format!("data/{stem}.json")]).unwrap()
    }

    fn open(&self) -> Document {
        let files = self.0.iter().filter(|(_, bytes)| !bytes.is_empty());
        document_of(
            files.map(|(path, bytes)| InputFile::found(&format!("mz/{path}"), bytes.clone())).collect(),
        )
    }
}

fn all(document: &Document) -> Vec<&Map> {
    document.maps.iter().map(Arc::as_ref).collect()
}

/// Moves a whole game. Its maps come in the same order in the result.
fn moved(old: &Document) -> (Document, Output) {
    let project = Files::of_mz();
    let output = project.take(old, &all(old)).unwrap();
    let new = project.with(&output).open();
    assert_eq!(new.maps.len(), old.maps.len(), "{:?}", output.losses);
    (new, output)
}

fn drawn(document: &Document, map: &Map, with_events: bool) -> retile_model::Bitmap {
    let mut map = map.clone();
    map.layers
        .retain(|layer| with_events || !layer.in_game_only || !matches!(layer.content, Content::Objects(_)));
    map.background.get_or_insert([0, 0, 0, 255]);
    let options = MapOptions { cell: Some(Size::square(48)), ..MapOptions::default().in_game(true) };
    MapPicture::new(document, &map, &options, Time::at(0)).bitmap()
}

fn assert_same_maps(old: &Document, new: &Document) {
    // Drawing every map at 48 px would take minutes.
    let step = old.maps.len().div_ceil(8);
    for (position, (was, is)) in old.maps.iter().zip(&new.maps).enumerate() {
        assert_eq!((&is.name, is.size, is.loops), (&was.name, was.size, was.loops));
        let (open, now) = (retile_play::closed_sides(old, was), retile_play::closed_sides(new, is));
        assert_eq!(open.differences(&now).next(), None, "the passage of {}", was.name);
        assert_eq!(was.regions.differences(&is.regions).next(), None, "the regions of {}", was.name);
        if position % step == 0 && was.size.area() <= 5000 {
            assert_same_picture(&drawn(new, is, false), &drawn(old, was, false), 2, &was.name);
        }
    }
}

macro_rules! games {
    ($($name:ident: $path:literal),*) => {$(
        #[test]
        #[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
        fn $name() {
            let old = game($path);
            let (new, output) = moved(&old);
            assert_same_maps(&old, &new);
            stories::assert_same_events(&old, &new);
            stories::assert_same_outcomes(&old, &new, &output);
        }
    )*};
}

games!(
    a_game_of_2000_looks_walks_and_plays_the_same: "real/2000",
    a_game_of_2003_looks_walks_and_plays_the_same: "real/2003",
    a_game_of_xp_looks_walks_and_plays_the_same: "real/xp",
    a_game_of_vx_looks_walks_and_plays_the_same: "real/vx",
    a_game_of_vx_ace_looks_walks_and_plays_the_same: "real/vx-ace-whole",
    a_game_of_mv_looks_walks_and_plays_the_same: "real/mv"
);

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn maps_of_other_programs_look_and_walk_the_same() {
    for path in ["real/rpg-toolkit-game", "generated/tat/sample.zip", "generated/game-map-editor/key-first"] {
        let old = game(path);
        assert!(!old.maps.is_empty(), "{path}");
        let (new, output) = moved(&old);
        assert_same_maps(&old, &new);
        let is_untrue = |it: &&Diagnostic| {
            ["objects say", "objects' scripts"].iter().any(|words| it.message.contains(words))
        };
        assert_eq!(output.losses.iter().find(is_untrue), None, "{path}");
    }
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn a_map_that_cannot_fit_is_named_and_the_others_go() {
    let mut old = game("real/tiled");
    old.maps.retain(|map| ["orthogonal-outside", "hexagonal-mini"].contains(&map.name.as_str()));
    let huge = Map::new(old.new_id(), "Ocean", Size::new(2000, 2), Size::square(16));
    old.add_map(huge);
    let output = Files::of_mz().take(&old, &all(&old)).unwrap();
    assert!(output.losses.iter().any(|it| it.file == "Ocean" && it.message.contains("stays behind")));
    let new = Files::of_mz().with(&output).open();
    let [was, is] =
        [&old, &new].map(|it| it.maps.iter().find(|map| map.name == "orthogonal-outside").unwrap());
    assert_same_picture(&drawn(&new, is, false), &drawn(&old, was, false), 2, "orthogonal-outside");
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn terrains_become_autotiles_that_can_be_painted() {
    let old = game("real/2003");
    assert_eq!(old.maps[0].format, SourceFormat::Maker2000);
    let (new, _) = moved(&old);
    let cells = new.maps.iter().flat_map(|map| map.tile_layers()).flat_map(|layer| layer.cells().filled());
    let mut slots = BTreeMap::<_, usize>::new();
    for tile in cells.filter_map(|(_, cell)| new.tilesets.tile(cell.tile?)) {
        *slots.entry((tile.attributes.maker.as_ref().unwrap().slot().unwrap(), tile.plays())).or_default() +=
            1;
    }
    assert!(slots.contains_key(&(Slot::A1, true)) && slots.contains_key(&(Slot::A2, false)), "{slots:?}");
}
