//! `tileset.xml`: one definition for each combination of picture, orientation, collision and codes.

use super::sources::{Drawn, Part, Source};
use super::{Writer, version};
use crate::Diagnostic;
use crate::converting::{Conversion, is_solid, shapes};
use crate::references::awaited_number;
use crate::tat::assumed::{ANGLES, COLLISIONS, EMPTY_IDS, NO_CODE, rotation_and_flips, word};
use crate::tat::xml::MOST_NODES;
use crate::tat::{FORMAT, TILESET_ROOT};
use crate::xml;
use retile_model::{Cell, CodeId, Collision, Orientation, Size, TileId};
use std::collections::{BTreeSet, HashMap};

/// The elements and attributes of the longest definition.
const NODES_A_DEFINITION: usize = 18;

#[derive(Debug, thiserror::Error)]
#[error("{0} tile definitions are over the limit of what can be opened again.")]
pub(super) struct TooManyDefinitions(usize);

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Meaning {
    source: Option<usize>,
    orientation: Orientation,
    collision: Collision,
    codes: [Option<CodeId>; 2],
}

#[derive(Default)]
pub(super) struct Definitions {
    /// The ids that can stand for an empty cell where 0 was read, and where −1 was.
    pub empty: [i32; 2],
    /// Each with the size that it has if it shows nothing.
    all: Vec<(i32, Meaning, Size)>,
    ids: HashMap<Meaning, i32>,
    taken: BTreeSet<i32>,
    last_new: i32,
    /// The ids that maps were read with but that nothing defined.
    unknown: HashMap<TileId, i32>,
}

impl Definitions {
    pub fn new(conversion: &Conversion) -> Self {
        let placeholders =
            conversion.project.tilesets.iter().filter(|set| set.missing && set.format == FORMAT);
        let unknown: HashMap<TileId, i32> = placeholders
            .flat_map(|set| &set.tiles)
            .filter_map(|tile| Some((tile.id, awaited_number(conversion.project, tile)?)))
            .collect();
        Self { empty: EMPTY_IDS, taken: unknown.values().copied().collect(), unknown, ..Self::default() }
    }

    /// With the id that it was read with, if that is free and leaves one for empty cells.
    fn add(&mut self, read: Option<i32>, meaning: Meaning, size: Size) -> i32 {
        let id = read.filter(|&id| self.empty != [id; 2] && self.taken.insert(id)).unwrap_or_else(|| {
            while !self.taken.insert(self.last_new + 1) {
                self.last_new += 1;
            }
            self.last_new + 1
        });
        if let Some(position) = self.empty.iter().position(|&empty| empty == id) {
            self.empty[position] = self.empty[1 - position];
        }
        self.all.push((id, meaning, size));
        self.ids.entry(meaning).or_insert(id);
        id
    }
}

impl Writer<'_> {
    /// Defines what TaT files defined, under the same ids, and then the other tiles that were asked for.
    pub(super) fn define_sets(&mut self) -> Result<(), Diagnostic> {
        let (project, sets) = (self.conversion.project, self.conversion.sets.clone());
        let is_whole = |set: &&&retile_model::Tileset| {
            !set.missing && (self.conversion.asked.contains(&set.id) || set.format == FORMAT)
        };
        let whole: Vec<_> = sets.iter().filter(is_whole).copied().collect();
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
