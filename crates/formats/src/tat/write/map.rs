//! A map file. TaT draws layer upon layer, so shadows, table legs and starred tiles get layers of their own.

use super::sources::Drawn;
use super::{Writer, version};
use crate::Diagnostic;
use crate::converting::Slicer;
use crate::tat::MAP_ROOT;
use crate::tat::assumed::background_number;
use crate::tat::element::TILE_SIZE;
use crate::xml::{self, Element};
use retile_model::{Cell, Drawing, Layer, Map, Point, Rect, Size, limits};
use retile_render::{Pass, Stacks, shadow};
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;
use std::fmt::Write;

const IDS_A_LINE: usize = 20;

/// One layer of the file.
struct Plane {
    name: String,
    /// The ids in reading order. An empty cell has none.
    ids: Vec<Option<i32>>,
    /// The positions at which empty cells change between 0 and −1.
    empty_changes: Vec<u32>,
}

impl<'a> Writer<'a> {
    pub(super) fn map(&mut self, map: &'a Map) -> Result<(), Diagnostic> {
        let mut planes = Vec::new();
        for (pass, suffix) in
            [(Pass::Ground, ""), (Pass::Legs, " legs"), (Pass::Upper, ""), (Pass::Starred, " starred")]
        {
            for (position, layer) in map.tile_layers().enumerate() {
                let is_home = pass == Pass::of_layer(map, position);
                if is_home || (map.drawing == Drawing::Maker && !suffix.is_empty()) {
                    let ids = if self.needs_slicing(map, layer) {
                        self.sliced(map, layer)?
                    } else {
                        self.ids(map, layer, position, pass)?
                    };
                    let read = map.origin.empty_changes.iter().find(|(id, _)| *id == layer.id);
                    let empty_changes = read.map(|(_, changes)| changes.clone()).unwrap_or_default();
                    if is_home || ids.iter().any(Option::is_some) {
                        planes.push(Plane { name: format!("{}{suffix}", layer.name), ids, empty_changes });
                    }
                }
            }
            if pass == Pass::Ground && !map.shadows.is_empty() {
                planes.push(Plane {
                    name: "Shadows".to_owned(),
                    ids: self.shadows(map)?,
                    empty_changes: Vec::new(),
                });
            }
        }
        (0..map.size.height).for_each(|_| self.conversion.advance());
        if let Err(cause) = limits::check_map(map.size, planes.len()) {
            self.zip.lose(
                &map.name,
                format!("with its shadows and starred tiles as layers, {cause}, so it is not written."),
            );
            return Ok(());
        }

        let losses = &mut self.conversion.losses;
        let count = |has: fn(&Layer) -> bool| map.tile_layers().filter(|layer| has(layer)).count();
        losses.add(&map.name, count(|layer| !layer.visible), "layer", "hidden layers are written as visible");
        let baked = count(|layer| layer.opacity.get() < 1.0 || !layer.tints().is_empty());
        losses.add(&map.name, baked, "layer", "tints and opacity are baked into new tiles");
        let what = "shadows, table legs and starred tiles become layers of their own";
        losses.add(&map.name, planes.len() - map.tile_layers().count(), "layer", what);

        let path = self.zip.path("", &map.name, "xml");
        let xml = map_xml(map, &planes, self.definitions.empty);
        self.add_xml(&map.name, path, xml::file(&xml));
        self.written_maps.insert(map.id);
        Ok(())
    }

    fn ids(
        &mut self,
        map: &Map,
        layer: &Layer,
        position: usize,
        pass: Pass,
    ) -> Result<Vec<Option<i32>>, Diagnostic> {
        let (document, is_home) = (self.conversion.document, pass == Pass::of_layer(map, position));
        let opacity = (layer.opacity.get().clamp(0.0, 1.0) * 255.0).round() as u8;
        let stretch = matches!(map.drawing, Drawing::Stretched | Drawing::Maker).then_some(map.tile_size);
        let (stacks, mut known, mut sprites) = (Stacks::new(document, map), FxHashMap::default(), Vec::new());
        let id = |at: Point| {
            let cell = if is_home { layer.cells().get(at) } else { Cell::default() };
            let sprite = if map.drawing == Drawing::Maker {
                stacks.fill(at, &mut sprites);
                sprites
                    .iter()
                    .find(|stacked| (stacked.pass, stacked.layer) == (pass, position))
                    .map(|stacked| stacked.sprite)
            } else {
                Drawn::plain(cell)
                    .map(|drawn| retile_render::Sprite { tint: layer.tints().get(at), ..drawn.sprite })
            };
            if (cell, sprite) == Default::default() {
                return Ok(None);
            } else if let Some(&id) = known.get(&(cell, sprite)) {
                return Ok(id);
            }
            let id = self.id(cell, sprite.map(|sprite| Drawn { sprite, opacity, stretch }), map.tile_size)?;
            known.insert((cell, sprite), id);
            Ok(id)
        };
        map.size.rect().points().map(id).collect()
    }

    /// TaT puts a tile's top left corner in its cell's; Tiled stands taller and shorter tiles on the cell's floor.
    fn needs_slicing(&self, map: &Map, layer: &Layer) -> bool {
        let is_uneven = |cell: Cell| {
            let tile = self.conversion.document.tilesets.tile(cell.tile?)?;
            let block = tile.autotile.map_or(Size::square(1), |style| style.block());
            let shape = |rect: Rect| Size::new(rect.width / block.width, rect.height / block.height);
            Some(
                tile.pictures()
                    .any(|picture| cell.orientation.size(shape(picture.rect)).height != map.tile_size.height),
            )
        };
        map.drawing == Drawing::BottomLeft
            && layer.cells().filled().any(|(_, cell)| is_uneven(cell) == Some(true))
    }

    fn sliced(&mut self, map: &'a Map, layer: &Layer) -> Result<Vec<Option<i32>>, Diagnostic> {
        let document = self.conversion.document;
        let what = "a layer with tiles of another height than its cells is cut into new, still tiles that keep its look";
        self.conversion.losses.add(&map.name, true, "layer", what);
        let mut slicer = Slicer::new(document, map, &[layer.id], Slicer::spills(document, map));
        let id = |at: Point| {
            let source = self.pixel_source(&map.name, slicer.cell(at))?;
            self.pixel_id(layer.cells().get(at), source, map.tile_size)
        };
        map.size.rect().points().map(id).collect()
    }

    fn shadows(&mut self, map: &Map) -> Result<Vec<Option<i32>>, Diagnostic> {
        let mut ids = [None; 16];
        for bits in map.shadows.filled().map(|(_, bits)| bits % 16).collect::<BTreeSet<u8>>() {
            let source = self.pixel_source("shadows", shadow(bits, map.tile_size))?;
            ids[usize::from(bits)] = self.pixel_id(Cell::default(), source, map.tile_size)?;
        }
        Ok(map.size.rect().points().map(|at| ids[usize::from(map.shadows.get(at) % 16)]).collect())
    }
}

fn map_xml(map: &Map, planes: &[Plane], empty: [i32; 2]) -> Element {
    let layer = |(index, plane): (usize, &Plane)| {
        let mut data = String::from("\n");
        for (position, id) in plane.ids.iter().enumerate() {
            let spelling = || plane.empty_changes.partition_point(|&change| change as usize <= position) % 2;
            let end = match position + 1 {
                next if next == plane.ids.len() => "\n",
                next if next.is_multiple_of(IDS_A_LINE) => ",\n",
                _ => ",",
            };
            _ = write!(data, "{}{end}", id.unwrap_or_else(|| empty[spelling()]));
        }
        let data = Element { text: data, ..Element::new("data") };
        Element::new("layer").with("name", &plane.name).with("index", index).holding([data])
    };
    let tilemap = Element::new("tilemap")
        .with("name", &map.name)
        .with("backgroundRGB", background_number(map.background.unwrap_or_default()))
        .with("layers", planes.len())
        .with("rows", map.size.height)
        .with("columns", map.size.width)
        .with_size(TILE_SIZE, map.tile_size)
        .enclosing(planes.iter().enumerate().map(layer));
    Element::new(MAP_ROOT).with("version", version(&map.origin.version)).holding([tilemap])
}
