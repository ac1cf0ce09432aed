//! A `TileSet` with its atlases.

use super::atlas::Atlas;
use super::grid::GridShape;
use super::shapes::{PLATFORMS, polygons};
use super::syntax::{Fields, File, literal, points, quoted, whole_size, whole_vector};
use super::terrains::TerrainTable;
use crate::baking::{Look, drawn_shapes, walls};
use retile_model::maker::Flags;
use retile_model::{Attributes, Document, Layout, Point, Position, Property, Tile, Tileset, Value};
use retile_render::SpritePart;
use std::collections::{HashMap, HashSet};

/// Where a look is: the number of its atlas, and its cell there.
pub(super) type Places = HashMap<Look, (usize, Point)>;

/// The alternative of a tile that does not block the way, as water does not under a bridge.
pub(super) const OPEN: u16 = 1;

pub(super) struct TileSetFile<'a> {
    pub document: &'a Document,
    pub grid: GridShape,
    /// The layout of one of the maps, if their cells are not rectangles.
    pub slanted: Option<Layout>,
    pub terrains: &'a TerrainTable,
    /// The looks that need their [`OPEN`] alternative.
    pub opened: &'a HashSet<Look>,
    /// The layers of custom data, each with its name and type.
    pub data: Vec<(String, u8)>,
}

impl TileSetFile<'_> {
    /// A cell whose look `is_wanted` refuses gets no tile.
    pub fn write(
        mut self,
        name: &str,
        sets: &[&Tileset],
        atlases: &[Atlas],
        is_wanted: &dyn Fn(Look) -> bool,
    ) -> Vec<u8> {
        let (mut file, mut sources) = (File::default(), Vec::new());
        for atlas in atlases.iter().filter(|atlas| !atlas.group.is_for_objects) {
            let mut fields = Fields::default();
            fields
                .set("resource_name", quoted(&atlas.name))
                .set("texture", file.external("Texture2D", &atlas.texture));
            fields.set("texture_region_size", whole_size(atlas.group.room));
            for (look, at, frames) in atlas.tiles.iter().filter(|(look, ..)| is_wanted(*look)) {
                let cell = format!("{}:{}", at.x, at.y);
                for (index, frame) in frames.iter().enumerate().filter(|_| frames.len() > 1) {
                    let wait =
                        look.tile(self.document).map_or(0, |tile| tile.frames()[*frame as usize].wait.mean());
                    fields.set(
                        format_args!("{cell}/animation_frame_{index}/duration"),
                        f64::from(wait) / 1000.0,
                    );
                }
                for alternative in [0].into_iter().chain(self.opened.contains(look).then_some(OPEN)) {
                    let key = format!("{cell}/{alternative}");
                    fields.set(&key, 0).set_if(
                        atlas.group.origin != Point::default(),
                        format_args!("{key}/texture_origin"),
                        whole_vector(atlas.group.origin),
                    );
                    self.tile(&mut fields, &key, *look, alternative == OPEN);
                }
            }
            sources.push(file.inner("TileSetAtlasSource", &fields));
        }
        let fields = file.body.set("resource_name", quoted(name));
        self.grid.write(fields);
        fields.set("physics_layer_0/collision_layer", 1);
        let tiles =
            atlases.iter().flat_map(|atlas| &atlas.tiles).filter_map(|(look, ..)| look.tile(self.document));
        let has_platforms = tiles.flat_map(Tile::drawn_shapes).any(|shape| shape.is_one_way());
        fields.set_if(has_platforms, "physics_layer_1/collision_layer", PLATFORMS);
        self.terrains.write_sets(fields);
        for (index, (name, kind)) in self.data.iter().enumerate() {
            fields
                .set(format_args!("custom_data_layer_{index}/name"), quoted(name))
                .set(format_args!("custom_data_layer_{index}/type"), kind);
        }
        for (index, source) in sources.iter().enumerate() {
            fields.set(format_args!("sources/{index}"), source);
        }
        fields.properties("", &Vec::from_iter(sets.iter().flat_map(|set| set.properties.clone())));
        file.into_resource("type=\"TileSet\"")
    }

    fn physics(&self, fields: &mut Fields, key: &str, tile: &Tile, look: Look) {
        let (drawn, middle) =
            (drawn_shapes(tile, look), Position::from(self.grid.cell).times(Position::HALF));
        let (walls, corner) =
            (walls(tile, look, &drawn), Position::from(self.grid.corner(self.document, look)));
        // Shapes that were drawn on a tile follow its picture, and the others cover its cell.
        let shapes = drawn.iter().map(|it| (it, None)).chain(walls.iter().map(|it| (it, self.slanted)));
        let mut counts = [0; 2];
        for (shape, slanted) in shapes {
            let outline = match slanted {
                Some(layout) => self.grid.on_cell(layout, &shape.flat_outline(), look.size),
                None => shape.flat_outline().into_iter().map(|at| at + corner).collect(),
            };
            let layer = usize::from(shape.is_one_way());
            for polygon in polygons(outline.into_iter().map(|at| at - middle).collect(), shape.is_closed()) {
                let name = format!("{key}/physics_layer_{layer}/polygon_{}", counts[layer]);
                fields.set(format_args!("{name}/points"), points(polygon));
                fields.flag(shape.is_one_way(), &format!("{name}/one_way"));
                counts[layer] += 1;
            }
        }
    }

    fn tile(&mut self, fields: &mut Fields, key: &str, look: Look, is_open: bool) {
        let sprite = look.sprite().filter(|sprite| sprite.part == SpritePart::Whole);
        let (Some(sprite), Some(tile)) = (sprite, look.tile(self.document)) else { return };
        let attributes = &tile.attributes;
        let is_starred = tile.flags(sprite.shape).has(Flags::STAR);
        match attributes.priority {
            0 if !is_starred && !attributes.m3.as_ref().is_some_and(|m3| m3.over_characters) => {}
            0 | Attributes::OVER_CHARACTERS => _ = fields.set(format_args!("{key}/z_index"), 1),
            // The origin is the bottom edge of the row that the priority names. Whoever stands on the row ties with it, and is in front as the later node.
            rows => {
                _ = fields.set(
                    format_args!("{key}/y_sort_origin"),
                    (2 * u32::from(rows) + 1) * self.grid.cell.height / 2,
                )
            }
        }
        if !look.is_baked() {
            self.terrains.write_tile(fields, key, sprite);
        }
        let probability = if is_open { 0.0 } else { attributes.probability.get().max(0.0) };
        fields.set_if(probability != 1.0, format_args!("{key}/probability"), probability);
        if !is_open {
            self.physics(fields, key, tile, look);
        }
        let class = (!attributes.class.is_empty())
            .then(|| Property::new("class", Value::Text(attributes.class.clone())));
        for property in crate::tiled::to_properties(attributes, sprite.shape)
            .into_iter()
            .chain(class)
            .chain(attributes.properties.iter().cloned())
        {
            let (kind, value) = literal(&property.value);
            let layer = self.data.iter().position(|(name, _)| *name == property.name).unwrap_or_else(|| {
                self.data.push((property.name, kind));
                self.data.len() - 1
            });
            // Type 0 takes values of any type.
            self.data[layer].1 *= u8::from(self.data[layer].1 == kind);
            fields.set(format_args!("{key}/custom_data_{layer}"), value);
        }
    }
}
