//! Writes `tileset.xml`.

use super::definitions::{Meaning, NODES_A_DEFINITION, TooManyDefinitions};
use super::sources::{Drawn, ImagePlace, Source};
use super::{Writer, version};
use crate::Diagnostic;
use crate::converting::{is_solid, shapes};
use crate::paths;
use crate::tat::TILESET_ROOT;
use crate::tat::assumed::{ANGLES, COLLISIONS, NO_CODE};
use crate::tat::element::{MOST_NODES, PLACE, SIZE, TILE_SIZE};
use crate::xml::{Element, Printer, word};
use retile_model::{Attributes, Cell, CodeId, Collision, Orientation, Size, SourceFormat, Tileset};
use std::collections::{BTreeSet, HashMap};

impl<'a> Writer<'a> {
    /// Defines what TaT files defined, under the same ids, and then the other tiles that were asked for.
    pub(super) fn define_sets(&mut self) -> Result<(), Diagnostic> {
        let (document, sets) = (self.conversion.document, self.conversion.sets.clone());
        let is_whole = |set: &&&Tileset| {
            !set.missing && (self.conversion.asked.contains(&set.id) || set.format == SourceFormat::Tat)
        };
        let whole: Vec<_> = sets.iter().filter(is_whole).copied().collect();
        whole.iter().for_each(|set| self.report_attributes(set));
        // The tiles are placed in the sets' own order, which sheets and animations then keep.
        for (_, sprite) in whole.iter().flat_map(|set| shapes(set)) {
            self.source(Drawn { sprite, opacity: u8::MAX, stretch: None })?;
            self.conversion.advance();
        }

        let has_tat = sets.iter().any(|set| set.format == SourceFormat::Tat)
            || self.conversion.maps.iter().any(|map| map.format == SourceFormat::Tat);
        let written: BTreeSet<_> = whole.iter().map(|set| set.id).collect();
        let codes: BTreeSet<CodeId> = document.codes().map(|code| code.id).collect();
        let mut defined = BTreeSet::new();
        for read in document.origin.definitions.iter().filter(|_| has_tat) {
            let is_written =
                |tile| document.tilesets.locate(tile).is_some_and(|(set, _)| written.contains(&set.id));
            if read.cell.tile.is_none_or(is_written)
                && read.cell.codes.iter().flatten().all(|code| codes.contains(code))
            {
                let meaning = self.meaning(read.cell, Drawn::plain(read.cell))?;
                self.definitions.add(Some(read.id), meaning, read.size);
                defined.extend(read.cell.tile);
            }
        }
        for (set, (tile, sprite)) in whole.iter().flat_map(|set| shapes(set).map(move |shape| (set, shape))) {
            if !defined.contains(&tile.id) && !self.sources.needs_no_definition(document, set, tile) {
                let cell =
                    Cell { shape: sprite.shape, collision: tile.attributes.collision, ..Cell::of(tile.id) };
                self.id(cell, Drawn::plain(cell), set.tile_size)?;
            }
        }
        Ok(())
    }

    /// Reports the attributes of tiles that TaT's definitions cannot hold, or hold elsewhere.
    fn report_attributes(&mut self, set: &'a Tileset) {
        let (document, losses) = (self.conversion.document, &mut self.conversion.losses);
        for tile in &set.tiles {
            let Attributes { name, collision, .. } = &*tile.attributes;
            let image = tile.picture(0).and_then(|picture| document.image(picture.image));
            let is_its_files = image.is_some_and(|image| paths::stem(&image.path) == paths::stem(name));
            losses.add(&set.name, !name.is_empty() && !is_its_files, "tile", "tile names are not kept");
            let what = "a tile's own collision zone moves into the cells that hold it";
            losses.add(&set.name, !collision.is_none(), "tile", what);
        }
    }

    fn meaning(&mut self, cell: Cell, drawn: Option<Drawn>) -> Result<Meaning, Diagnostic> {
        let shown = drawn.map(|drawn| self.source(drawn)).transpose()?.flatten();
        let is_blocked = cell.collision.is_none() && is_solid(self.conversion.document, cell);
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

    /// Returns the id for a drawn tile with a cell's collision and codes, or `None` for an empty cell.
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

    /// Returns the id for a source from [`Writer::pixel_source`] with a cell's collision and codes.
    pub(super) fn pixel_id(
        &mut self,
        cell: Cell,
        source: Option<usize>,
        size: Size,
    ) -> Result<Option<i32>, Diagnostic> {
        let meaning = Meaning { source, orientation: Orientation::UPRIGHT, ..self.meaning(cell, None)? };
        Ok(self.id_of(meaning, size))
    }

    pub(super) fn tileset_xml(&self) -> Result<(Vec<u8>, bool), TooManyDefinitions> {
        let (document, sources, definitions) =
            (self.conversion.document, &self.sources.all, &self.definitions.all);
        if definitions.len() > MOST_NODES / NODES_A_DEFINITION {
            return Err(TooManyDefinitions(definitions.len()));
        }
        let sheets = self
            .sources
            .sheets
            .iter()
            .map(|(file, size)| Element::new("tileset").with("file", file).with_size(TILE_SIZE, *size));
        let animations = Vec::from_iter(sources.iter().filter_map(animation));
        let codes: HashMap<CodeId, &str> =
            document.codes().map(|code| (code.id, code.value.as_str())).collect();
        let mut tiles = definitions.iter().map(|&(id, meaning, size)| {
            let source = meaning.source.map(|source| &sources[source]);
            let (kind, art) = art(source.map(|(source, _)| source));
            let tile =
                Element::new(kind).with("id", id).with_size(SIZE, source.map_or(size, |(_, size)| *size));
            let [first, second] =
                meaning.codes.map(|code| code.and_then(|code| codes.get(&code).copied()).unwrap_or(NO_CODE));
            let turn = meaning.orientation;
            tile.holding(art).holding([
                Element::new("collision").with("area", word(&COLLISIONS, meaning.collision)),
                Element::new("rotate").with("angle", word(&ANGLES, turn.quarter_turns())),
                Element::new("flip")
                    .with("vertically", turn.flips_vertically())
                    .with("horizontally", turn.flips_horizontally()),
                Element::new("code").with("first", first).with("second", second),
            ])
        });
        let root = Element::new(TILESET_ROOT).with("version", version(&document.origin.tileset_version));
        let root = root.with("animations", animations.len()).with("tiles", definitions.len()).holding([
            Element::new("tilesets").enclosing(sheets),
            Element::new("tileAnimations").enclosing(animations),
        ]);
        let mut printer = Printer::of_file();
        printer.enclose(&root, &mut |printer| {
            printer.enclose(&Element::new("tiles"), &mut |printer| {
                tiles.by_ref().for_each(|tile| printer.element(&tile))
            });
        });
        Ok(printer.finish())
    }
}

fn showing(element: Element, ImagePlace { file, at }: &ImagePlace) -> Element {
    at.iter().fold(element.with("file", file), |element, at| element.with_point(PLACE, *at))
}

fn animation((source, size): &(Source, Size)) -> Option<Element> {
    let Source::Animation { name, frames } = source else { return None };
    let frames = frames.iter().enumerate().map(|(index, (place, duration))| {
        let frame = Element::new(if place.at.is_some() { "tilesetFrame" } else { "frame" });
        showing(frame.with("index", index), place).with("duration", duration)
    });
    Some(Element::new("animation").with("name", name).with_size(SIZE, *size).enclosing(frames))
}

/// The tag of a definition, and the child that says what it shows.
fn art(source: Option<&Source>) -> (&'static str, Option<Element>) {
    match source {
        None => ("nullTile", None),
        Some(Source::Still(place)) => {
            let (kind, tag) =
                if place.at.is_some() { ("tilesetTile", "tilesetImage") } else { ("imageTile", "image") };
            (kind, Some(showing(Element::new(tag), place)))
        }
        Some(Source::Animation { name, .. }) => {
            ("animatedTile", Some(Element::new("tileAnimation").with("name", name)))
        }
    }
}
