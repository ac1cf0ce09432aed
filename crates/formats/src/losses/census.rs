//! Counts the features that a document uses.
//!
//! The model's types are destructured in full, so a new field does not compile until it is counted or passed over.
//! A report lists the features in the order in which they are first met.

use super::features::Feature::{self, *};
use super::tally::Tally;
use crate::saving::Scope;
use retile_model::maker::Flags;
use retile_model::script::{Action, Command};
use retile_model::{
    self as model, Attributes, Content, Document, Layer, Map, Number, Position, Tile, Tileset,
};

struct Census<'a> {
    held: &'a [Feature],
    /// The name of what is being counted.
    subject: &'a str,
    lost: Tally<'a>,
}

pub(super) fn count<'a>(document: &'a Document, scope: &Scope, held: &'a [Feature]) -> Tally<'a> {
    let mut census = Census { held, subject: "", lost: Tally::default() };
    for set in scope.needed_sets(document).into_iter().filter(|set| !set.missing) {
        census.subject = &set.name;
        census.tileset(set);
    }
    for map in scope.maps_of(document) {
        census.subject = &map.name;
        census.add(Maps, true);
        if held.contains(&Maps) {
            census.map(map);
        }
    }
    census.subject = if document.name.is_empty() { "The project" } else { &document.name };
    census.project(document);
    census.lost
}

/// Whether a field has another value than its default.
fn used<T: Default + PartialEq>(field: &T) -> bool {
    *field != T::default()
}

impl Census<'_> {
    fn add(&mut self, feature: Feature, count: impl Into<usize>) {
        let count = count.into();
        if count > 0 && !self.held.contains(&feature) {
            let (unit, what) = feature.words();
            self.lost.add(self.subject, count, unit, what);
        }
    }

    fn project(&mut self, document: &Document) {
        self.add(
            Structures,
            document.structures.iter().map(|palette| palette.structures.len()).sum::<usize>(),
        );
        // The other characters are parts of sheets that the user has as files.
        self.add(Characters, document.characters.values().filter(|it| !it.parts.is_empty()).count());
        self.add(ObjectTypes, document.types.names().count());
        self.add(CodeGroups, document.code_groups.len());
        self.add(ParallaxPresets, document.parallax.len());
        self.add(KeptFiles, document.kept.len());
        self.add(
            Credits,
            [&document.author, &document.description].iter().filter(|it| !it.is_empty()).count(),
        );
    }

    fn tileset(&mut self, set: &Tileset) {
        #[rustfmt::skip]
        let Tileset {
            class, maker, offset, alignment, fills_cell, keeps_aspect, update_address, properties, remainder, tiles,
            terrains, terrain_types, id: _, name: _, path: _, format: _, missing: _, hidden: _, tile_size: _,
            columns: _, runs: _, key: _, cut: _, former_cut: _, numbering: _, sheets: _, origin: _,
        } = set;
        self.add(TilesetNote, maker.as_ref().is_some_and(|maker| used(&maker.note)) || used(update_address));
        self.add(TilesetProperties, properties.len());
        tiles.iter().for_each(|tile| self.tile(tile));
        self.add(Classes, used(class));
        self.add(TilePlacement, used(offset) || used(alignment) || *fills_cell || *keeps_aspect);
        self.add(Remainders, remainder.report_as_loss);
        tiles.iter().for_each(|tile| self.engine_attributes(&tile.attributes));
        self.add(Terrains, terrains.len());
        self.add(TerrainTypes, used(terrain_types));
    }

    fn tile(&mut self, tile: &Tile) {
        let Attributes { name, key, behaviour, m3, maker, collision, properties, .. } = &*tile.attributes;
        let says_more = |m3: &model::M3Attributes| {
            *m3 != model::M3Attributes { origin: m3.origin.clone(), ..Default::default() }
        };
        let mut flags = maker.iter().flat_map(|maker| maker.shape_flags.iter().chain([&maker.flags]));
        self.add(Animations, tile.frames().len() > 1);
        self.add(Autotiles, tile.autotile.is_some());
        self.add(TileNames, !name.is_empty());
        self.add(KeysAndBehaviours, [key, behaviour].into_iter().flatten().any(|text| !text.is_empty()));
        self.add(M3Attributes, m3.as_ref().is_some_and(says_more));
        self.add(MakerFlags, flags.any(|flags| *flags != Flags::default()));
        self.add(TileCollision, !collision.is_none());
        self.add(TileProperties, !properties.is_empty());
    }

    /// Counts the attributes that [`Census::tile`] leaves, which a report lists after it.
    fn engine_attributes(&mut self, attributes: &Attributes) {
        #[rustfmt::skip]
        let Attributes {
            class, probability, own_art, priority, shapes, remainder,
            name: _, key: _, behaviour: _, m3: _, maker: _, collision: _, properties: _, terrain_type: _,
        } = attributes;
        self.add(Classes, used(class));
        self.add(Probabilities, *probability != Number::ONE);
        self.add(OwnArt, used(own_art));
        self.add(Priorities, used(priority));
        self.add(CollisionShapes, used(shapes));
        self.add(Remainders, remainder.report_as_loss);
    }

    fn map(&mut self, map: &Map) {
        #[rustfmt::skip]
        let Map {
            class, number, projection, render_order, background, first_cell, parallax_origin, loops, parent, order,
            start, world_place, neighbours, layers: _, regions, properties, remainder, id: _, name: _, path: _,
            format: _, hidden: _, size: _, tile_size: _, drawing: _, shift: _, tilesets: _, shadows: _,
            last_object: _, code_page: _, origin: _,
        } = map;
        if ![CellCollision, Codes, TileTypes].iter().all(|feature| self.held.contains(feature)) {
            for (_, cell) in map.tile_layers().flat_map(|layer| layer.cells().filled()) {
                self.add(CellCollision, !cell.collision.is_none());
                self.add(Codes, cell.codes != [None; 2]);
                self.add(TileTypes, cell.tile_type != 0);
            }
        }
        self.add(Regions, regions.filled().count());
        self.add(MapProperties, properties.len());
        for layer in map.all_layers() {
            self.add(MapProperties, layer.properties.len());
            self.add(Locks, layer.locked);
        }
        self.add(Background, used(background));
        self.add(MapNumbers, used(number));
        self.add(Classes, used(class));
        let is_oblique = matches!(projection, model::Projection::Oblique(_));
        self.add(if is_oblique { ObliqueMaps } else { Projections }, used(projection));
        self.add(RenderOrder, used(render_order));
        self.add(InfiniteMaps, used(first_cell));
        self.add(ParallaxFactors, used(parallax_origin));
        self.add(Loops, used(loops));
        self.add(MapTree, used(parent) || used(order));
        self.add(Start, used(start));
        self.add(WorldPlaces, used(world_place));
        self.add(Neighbours, neighbours.len());
        map.all_layers().for_each(|layer| self.layer(layer));
        self.add(Remainders, remainder.report_as_loss);
    }

    fn layer(&mut self, layer: &Layer) {
        #[rustfmt::skip]
        let Layer {
            class, offset, parallax, tint, blend, content, remainder,
            id: _, name: _, visible: _, locked: _, opacity: _, in_game_only: _, properties: _,
        } = layer;
        self.add(Classes, used(class));
        self.add(LayerOffsets, used(offset));
        self.add(ParallaxFactors, *parallax != Position::ONE);
        self.add(LayerTints, used(tint));
        let adds = *blend == model::Blend::Add && matches!(content, Content::Tiles(_) | Content::Image(_));
        self.add(if adds { AddedLight } else { BlendModes }, used(blend));
        for object in layer.objects() {
            self.add(Objects, true);
            self.add(EventPages, object.event.as_ref().map_or(0, |event| event.pages.len()));
            self.add(Remainders, object.remainder.report_as_loss);
            self.add(Exits, object.exits.len());
            let is_said = |command: &Command| matches!(command.action, Action::Say(_));
            self.add(Speech, object.script.iter().any(is_said));
            let is_door = |command: &Command| matches!(command.action, Action::Transfer { .. });
            self.add(ObjectScripts, !object.script.iter().all(|it| is_said(it) || is_door(it)));
        }
        match content {
            Content::Tiles(_) | Content::Objects(_) => {}
            Content::Image(_) => self.add(ImageLayers, true),
            Content::Group(_) => self.add(Groups, true),
        }
        self.add(Remainders, remainder.report_as_loss);
    }
}
