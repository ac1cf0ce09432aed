//! Writes `tileset.xml`.

use super::definitions::{Meaning, NODES_A_DEFINITION, TooManyDefinitions};
use super::sources::{Drawn, Part, Source};
use super::{Writer, version};
use crate::Diagnostic;
use crate::converting::{is_solid, shapes};
use crate::paths;
use crate::tat::assumed::{ANGLES, COLLISIONS, NO_CODE, rotation_and_flips, word};
use crate::tat::xml::MOST_NODES;
use crate::tat::{FORMAT, TILESET_ROOT};
use crate::xml;
use retile_model::{Attributes, Tileset};
use retile_model::{Cell, CodeId, Collision, Orientation, Size};
use std::collections::{BTreeSet, HashMap};

impl<'a> Writer<'a> {
    /// Defines what TaT files defined, under the same ids, and then the other tiles that were asked for.
    pub(super) fn define_sets(&mut self) -> Result<(), Diagnostic> {
        let (project, sets) = (self.conversion.project, self.conversion.sets.clone());
        let is_whole = |set: &&&Tileset| {
            !set.missing && (self.conversion.asked.contains(&set.id) || set.format == FORMAT)
        };
        let whole: Vec<_> = sets.iter().filter(is_whole).copied().collect();
        whole.iter().for_each(|set| self.report_attributes(set));
        // In the sets' own order, which sheets and animations then keep.
        for (_, sprite) in whole.iter().flat_map(|set| shapes(set)) {
            self.source(Drawn { sprite, opacity: u8::MAX, stretch: None })?;
            self.conversion.advance();
        }

        let has_tat = sets.iter().any(|set| set.format == FORMAT)
            || self.conversion.maps.iter().any(|map| map.format == FORMAT);
        let written: BTreeSet<_> = whole.iter().map(|set| set.id).collect();
        let codes: BTreeSet<CodeId> = project.codes().map(|code| code.id).collect();
        let mut defined = BTreeSet::new();
        for read in project.origin.definitions.iter().filter(|_| has_tat) {
            let is_written =
                |tile| project.tilesets.locate(tile).is_some_and(|(set, _)| written.contains(&set.id));
            if read.cell.tile.is_none_or(is_written)
                && read.cell.codes.iter().flatten().all(|code| codes.contains(code))
            {
                let meaning = self.meaning(read.cell, Drawn::plain(read.cell))?;
                self.definitions.add(Some(read.id), meaning, read.size);
                defined.extend(read.cell.tile);
            }
        }
        for (set, (tile, sprite)) in whole.iter().flat_map(|set| shapes(set).map(move |shape| (set, shape))) {
            if !defined.contains(&tile.id) && !self.sources.needs_no_definition(project, set, tile) {
                let cell =
                    Cell { shape: sprite.shape, collision: tile.attributes.collision, ..Cell::of(tile.id) };
                self.id(cell, Drawn::plain(cell), set.tile_size)?;
            }
        }
        Ok(())
    }

    /// TaT has definitions where other tools have tiles, so some of what a tile says moves or goes.
    fn report_attributes(&mut self, set: &'a Tileset) {
        let (project, losses) = (self.conversion.project, &mut self.conversion.losses);
        for tile in &set.tiles {
            let Attributes { name, collision, .. } = &*tile.attributes;
            let image = tile.picture(0).and_then(|picture| project.image(picture.image));
            let is_its_files = image.is_some_and(|image| paths::stem(&image.path) == paths::stem(name));
            losses.add(&set.name, !name.is_empty() && !is_its_files, "tile", "tile names are not kept");
            let what = "a tile's own collision zone moves into the cells that hold it";
            losses.add(&set.name, !collision.is_none(), "tile", what);
        }
    }

    fn meaning(&mut self, cell: Cell, drawn: Option<Drawn>) -> Result<Meaning, Diagnostic> {
        let shown = drawn.map(|drawn| self.source(drawn)).transpose()?.flatten();
        let is_blocked = cell.collision.is_none() && is_solid(self.conversion.project, cell);
        Ok(Meaning {
            source: shown.map(|(source, _)| source),
            orientation: shown
                .map(|(_, turn)| turn)
                .or(cell.tile.is_none().then_some(cell.orientation))
                .unwrap_or_default(),
            collision: if is_blocked { Collision::Full } else { cell.collision },
            codes: cell.codes,
        })
    }

    fn id_of(&mut self, meaning: Meaning, size: Size) -> Option<i32> {
        let known = self.definitions.ids.get(&meaning).copied();
        (meaning != Meaning::default())
            .then(|| known.unwrap_or_else(|| self.definitions.add(None, meaning, size)))
    }

    /// The id for a cell's collision and codes with a tile drawn in it. `None` for an empty cell.
    pub(super) fn id(
        &mut self,
        cell: Cell,
        drawn: Option<Drawn>,
        size: Size,
    ) -> Result<Option<i32>, Diagnostic> {
        if let Some(&id) = drawn.and_then(|drawn| self.definitions.unknown.get(&drawn.sprite.tile)) {
            let is_changed = cell.tile.is_some_and(|tile| cell != Cell::of(tile));
            let what = "an id without a definition cannot be turned or given collision or codes";
            self.conversion.losses.add(crate::tat::TILESET_FILE, is_changed, "tile", what);
            return Ok(Some(id));
        }
        let meaning = self.meaning(cell, drawn)?;
        Ok(self.id_of(meaning, size))
    }

    /// The id for a cell's collision and codes with a source from [`Writer::pixel_source`].
    pub(super) fn pixel_id(
        &mut self,
        cell: Cell,
        source: Option<usize>,
        size: Size,
    ) -> Result<Option<i32>, Diagnostic> {
        let meaning = Meaning { source, orientation: Orientation::UPRIGHT, ..self.meaning(cell, None)? };
        Ok(self.id_of(meaning, size))
    }

    pub(super) fn tileset_xml(&self) -> Result<xml::Writer, TooManyDefinitions> {
        let (project, sources, definitions) =
            (self.conversion.project, &self.sources.all, &self.definitions.all);
        if definitions.len() > MOST_NODES / NODES_A_DEFINITION {
            return Err(TooManyDefinitions(definitions.len()));
        }
        let animations =
            sources.iter().filter(|(source, _)| matches!(source, Source::Animation { .. })).count();
        let version = version(&project.origin.tileset_version);
        let mut xml = xml::Writer::new(
            TILESET_ROOT,
            &[("version", &version), ("animations", &animations), ("tiles", &definitions.len())],
        );
        xml.open("tilesets", &[]);
        for (file, size) in &self.sources.sheets {
            xml.leaf("tileset", &[("file", file), ("tileWidth", &size.width), ("tileHeight", &size.height)]);
        }
        xml.close();

        xml.open("tileAnimations", &[]);
        for (source, size) in sources {
            let Source::Animation { name, frames } = source else { continue };
            xml.open("animation", &[("name", name), ("width", &size.width), ("height", &size.height)]);
            for (index, (Part { file, at }, duration)) in frames.iter().enumerate() {
                match at {
                    None => xml.leaf("frame", &[("index", &index), ("file", file), ("duration", duration)]),
                    Some(at) => xml.leaf(
                        "tilesetFrame",
                        &[
                            ("index", &index),
                            ("file", file),
                            ("posX", &at.x),
                            ("posY", &at.y),
                            ("duration", duration),
                        ],
                    ),
                }
            }
            xml.close();
        }
        xml.close();

        xml.open("tiles", &[]);
        let codes: HashMap<CodeId, &str> =
            project.codes().map(|code| (code.id, code.value.as_str())).collect();
        for (id, meaning, size) in definitions {
            let source = meaning.source.map(|source| &sources[source]);
            let size = source.map_or(size, |(_, size)| size);
            let mut open =
                |kind| xml.open(kind, &[("id", id), ("width", &size.width), ("height", &size.height)]);
            match source.map(|(source, _)| source) {
                None => open("nullTile"),
                Some(Source::Still(Part { file, at: None })) => {
                    open("imageTile");
                    xml.leaf("image", &[("file", file)]);
                }
                Some(Source::Still(Part { file, at: Some(at) })) => {
                    open("tilesetTile");
                    xml.leaf("tilesetImage", &[("file", file), ("posX", &at.x), ("posY", &at.y)]);
                }
                Some(Source::Animation { name, .. }) => {
                    open("animatedTile");
                    xml.leaf("tileAnimation", &[("name", name)]);
                }
            }
            let (turns, horizontally, vertically) = rotation_and_flips(meaning.orientation);
            let [first, second] =
                meaning.codes.map(|code| code.and_then(|code| codes.get(&code).copied()).unwrap_or(NO_CODE));
            xml.leaf("collision", &[("area", &word(&COLLISIONS, meaning.collision))]);
            xml.leaf("rotate", &[("angle", &word(&ANGLES, turns))]);
            xml.leaf("flip", &[("vertically", &vertically), ("horizontally", &horizontally)]);
            xml.leaf("code", &[("first", &first), ("second", &second)]);
            xml.close();
        }
        Ok(xml)
    }
}
