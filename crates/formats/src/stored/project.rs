//! What belongs to the whole project: the manifest's `project`, `structure_layers.json` and `losses.json`.

use super::characters::Character;
use super::form::{Form, is_default};
use super::types::Types;
use super::values::{Cell, Id, Point, Size};
use serde::{Deserialize, Serialize};
use serde_with::apply;
use std::num::NonZeroU16;
use std::sync::Arc;

mod model {
    pub use retile_model::{legacy::*, *};
}

/// A document without all that has parts of its own.
#[derive(Serialize, Deserialize)]
pub(crate) struct Project {
    name: String,
    author: String,
    description: String,
    tile_size: Size,
    code_groups: Vec<CodeGroup>,
    structures: Vec<StructurePalette>,
    parallax: Vec<ParallaxPreset>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    characters: Vec<Character>,
    #[serde(default, skip_serializing_if = "is_default")]
    types: Types,
    origin: ProjectOrigin,
    next_id: Id,
}

impl Form<model::Document> for Project {
    fn of(document: &model::Document) -> Self {
        Self {
            name: document.name.clone(),
            author: document.author.clone(),
            description: document.description.clone(),
            tile_size: Form::of(&document.tile_size),
            code_groups: Form::of(&document.code_groups),
            structures: Form::of(&document.structures),
            parallax: Form::of(&document.parallax),
            characters: document.characters.values().map(Form::of).collect(),
            types: Form::of(&document.types),
            origin: Form::of(&document.origin),
            next_id: document.next_id,
        }
    }

    fn restore(self) -> model::Document {
        let characters: Vec<model::Character> = self.characters.restore();
        // No `..`, so that a new field does not compile until it is stored.
        model::Document {
            name: self.name,
            author: self.author,
            description: self.description,
            tile_size: self.tile_size.restore(),
            code_groups: self.code_groups.restore(),
            structures: self.structures.restore(),
            parallax: self.parallax.restore(),
            types: self.types.restore(),
            origin: self.origin.restore(),
            next_id: self.next_id,
            images: Default::default(),
            tilesets: Default::default(),
            maps: Default::default(),
            kept: Default::default(),
            sources: Default::default(),
            losses: Default::default(),
            characters: Arc::new(characters.into_iter().map(|it| (it.id, it)).collect()),
            stories: Vec::new(),
        }
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct KeptLoss {
    file: String,
    message: String,
}
convert!(KeptLoss { file, message });

#[derive(Serialize, Deserialize)]
struct CodeGroup {
    name: String,
    description: String,
    codes: Vec<Code>,
}
convert!(CodeGroup { name, description, codes });

#[derive(Serialize, Deserialize)]
struct Code {
    id: NonZeroU16,
    value: String,
    name: String,
    description: String,
}
convert!(Code { id, value, name, description });

#[derive(Serialize, Deserialize)]
struct StructurePalette {
    name: String,
    hidden: bool,
    structures: Vec<Structure>,
}
convert!(StructurePalette { name, hidden, structures });

#[derive(Serialize, Deserialize)]
struct Structure {
    name: String,
    stamp: Stamp,
    #[serde(default, skip_serializing_if = "is_default")]
    starts_shifted: bool,
}

impl Form<model::Structure> for Structure {
    fn of(structure: &model::Structure) -> Self {
        Self {
            name: structure.name.clone(),
            stamp: Form::of(&structure.stamp),
            starts_shifted: structure.starts_shifted,
        }
    }

    fn restore(self) -> model::Structure {
        model::Structure {
            starts_shifted: self.starts_shifted,
            ..model::Structure::new(self.name, self.stamp.restore())
        }
    }
}

#[derive(Serialize, Deserialize)]
struct Stamp {
    size: Size,
    cells: Vec<Cell>,
}
convert!(Stamp { size, cells });

/// The rest of a structure that was taken from all layers.
#[derive(Serialize, Deserialize)]
pub(crate) struct StructureLayers {
    /// The position of its palette, and its own position in that.
    place: (usize, usize),
    layers: Vec<StructureLayer>,
    shadows: Vec<(Point, u8)>,
    regions: Vec<(Point, u8)>,
}

impl StructureLayers {
    pub fn all_of(document: &model::Document) -> Vec<Self> {
        let mut all = Vec::new();
        for (palette, model::StructurePalette { structures, .. }) in document.structures.iter().enumerate() {
            // One that was taken while every layer was locked has only shadows and regions.
            let has_more = |it: &model::Structure| {
                !(it.layers.is_empty() && it.shadows.is_empty() && it.regions.is_empty())
            };
            for (position, structure) in structures.iter().enumerate().filter(|(_, it)| has_more(it)) {
                all.push(Self {
                    place: (palette, position),
                    layers: Form::of(&structure.layers),
                    shadows: Form::of(&structure.shadows),
                    regions: Form::of(&structure.regions),
                });
            }
        }
        all
    }

    pub fn restore_into(self, document: &mut model::Document) {
        let palette = Arc::make_mut(&mut document.structures).get_mut(self.place.0);
        if let Some(structure) = palette.and_then(|palette| palette.structures.get_mut(self.place.1)) {
            structure.layers = self.layers.restore();
            structure.shadows = self.shadows.restore();
            structure.regions = self.regions.restore();
        }
    }
}

#[derive(Serialize, Deserialize)]
struct StructureLayer {
    name: String,
    position: usize,
    tints: Vec<(Point, [i16; 3])>,
}
convert!(StructureLayer { name, position, tints });

#[derive(Serialize, Deserialize)]
struct ParallaxPreset {
    name: String,
    layers: Vec<ParallaxLayer>,
}
convert!(ParallaxPreset { name, layers });

#[derive(Serialize, Deserialize)]
struct ParallaxLayer {
    map: String,
    placement: Placement,
    custom: Point,
    speed: f64,
    wrap_x: bool,
    wrap_y: bool,
    invert_x: bool,
    invert_y: bool,
}
convert!(ParallaxLayer { map, placement, custom, speed, wrap_x, wrap_y, invert_x, invert_y });

#[derive(Serialize, Deserialize)]
enum Placement {
    TopLeft,
    TopRight,
    BottomLeft,
    BottomRight,
    Custom,
}
convert!(Placement = TopLeft | TopRight | BottomLeft | BottomRight | Custom);

#[apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[derive(Serialize, Deserialize)]
struct ProjectOrigin {
    tileset_version: String,
    parallax_version: String,
    definitions: Vec<TatDefinition>,
    images: Vec<TatImage>,
}
convert!(ProjectOrigin { tileset_version, parallax_version, definitions, images });

#[apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[derive(PartialEq, Serialize, Deserialize)]
struct TatDefinition {
    id: i32,
    cell: Cell,
    size: Size,
}
convert!(TatDefinition { id, cell, size });

#[derive(PartialEq, Serialize, Deserialize)]
struct TatImage {
    image: Id,
    file: String,
    grids: Vec<Size>,
}
convert!(TatImage { image, file, grids });
