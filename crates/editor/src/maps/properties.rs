//! Making, naming, duplicating and deleting maps.

use super::layer_tree::for_each_within;
use super::lookup::{checked_name, copy_name, find_map, find_map_mut, numbered_name};
use super::projection;
use crate::{Editor, Refusal};
use retile_formats::{maker, paths};
use retile_model::{Document, Drawing, Layer, LayerId, Map, MapId, Point, Projection, Rgba, Size, limits};
use std::collections::BTreeMap;
use std::sync::Arc;

pub fn new_map_name(document: &Document) -> String {
    numbered_name("Map", document.maps.iter().map(|map| &map.name))
}

/// A map keeps this number when it is written into a game, so it comes after all that the game has given out.
pub(super) fn next_map_number(document: &Document) -> i32 {
    let of_games = i32::try_from(maker::last_map_number(document)).unwrap_or(0);
    document.maps.iter().map(|map| map.number).fold(of_games, i32::max).saturating_add(1)
}

impl Editor {
    /// Adds a map with one empty layer. Beside an RPG Maker tileset of its tile size, it is drawn by RPG Maker's
    /// rules, and so can have shadows and regions.
    pub fn new_map(
        &mut self,
        name: &str,
        size: Size,
        tile_size: Size,
        projection: Projection,
    ) -> Result<MapId, Refusal> {
        self.edit("New map", |document| {
            let name = checked_name("map", name, document.maps.iter().map(|map| &map.name))?;
            limits::check_map(size, 1)?;
            limits::check_tile(tile_size)?;
            let id = document.new_id();
            let mut map = Map::new(id, &name, size, tile_size);
            map.number = next_map_number(document);
            projection::apply(&mut map, projection)?;
            if projection == Projection::Orthogonal
                && document.tilesets.iter().any(|set| set.maker.is_some() && set.tile_size == tile_size)
            {
                map.drawing = Drawing::Maker;
            }
            map.layers.push(Layer::of_tiles(document.new_id(), "Layer 1", size));
            document.add_map(map);
            Ok(id)
        })
    }

    /// Puts a copy of a map just after it. The copy comes from no file, so saving it cannot replace the original.
    pub fn duplicate_map(&mut self, id: MapId) -> Result<MapId, Refusal> {
        self.edit("Duplicate map", |document| {
            let original = find_map(document, id)?.clone();
            let layers: BTreeMap<_, LayerId> =
                original.all_layers().map(|old| (old.id, document.new_id())).collect();
            let renumber = |layer: &mut LayerId| *layer = layers.get(layer).copied().unwrap_or(*layer);
            let mut copy = Map {
                id: document.new_id(),
                name: copy_name(&original.name, document.maps.iter().map(|map| &map.name)),
                number: next_map_number(document),
                path: String::new(),
                hidden: false,
                // Only one map has the game's start, a place in the world and neighbours that lead back to it.
                start: None,
                world_place: None,
                neighbours: Vec::new(),
                ..original
            };
            copy.origin.empty_changes.iter_mut().for_each(|(layer, _)| renumber(layer));
            for layer in &mut copy.layers {
                for_each_within(layer, &mut |layer| {
                    renumber(&mut layer.id);
                    let objects = layer.objects_mut().into_iter().flatten();
                    objects.filter_map(|object| object.storey.as_mut()).for_each(renumber);
                });
            }
            let (copy_id, place) = (copy.id, document.maps.iter().take_while(|map| map.id != id).count() + 1);
            document.maps.insert(place, Arc::new(copy));
            Ok(copy_id)
        })
    }

    /// Parallax presets that show the map follow it.
    pub fn rename_map(&mut self, id: MapId, name: &str) -> Result<(), Refusal> {
        self.edit("Rename map", |document| {
            let old = find_map(document, id)?.name.clone();
            if old == name {
                return Ok(());
            }
            let taken = document.maps.iter().filter(|map| map.id != id).map(|map| &map.name);
            let name = checked_name("map", name, taken)?;
            // Maps from different sources may share a name, and then a preset shows the first.
            if document.maps.iter().find(|map| map.name == old).is_some_and(|first| first.id == id) {
                let presets = Arc::make_mut(&mut document.parallax).iter_mut();
                for layer in presets.flat_map(|preset| &mut preset.layers).filter(|layer| layer.map == old) {
                    layer.map.clone_from(&name);
                }
            }
            find_map_mut(document, id)?.name = name;
            Ok(())
        })
    }

    pub fn set_map_hidden(&mut self, id: MapId, hidden: bool) -> Result<(), Refusal> {
        self.change_map(if hidden { "Hide map" } else { "Show map" }, id, |map| map.hidden = hidden)
    }

    pub fn set_map_number(&mut self, id: MapId, number: i32) -> Result<(), Refusal> {
        if maker::has_fixed_number(self.document(), find_map(self.document(), id)?) {
            return Err(
                "a game's scripts and saved games name its maps by number, so that cannot change".into()
            );
        }
        self.change_map("Set map number", id, |map| map.number = number)
    }

    pub fn set_map_background(&mut self, id: MapId, background: Option<Rgba>) -> Result<(), Refusal> {
        self.change_map("Set background", id, |map| map.background = background)
    }

    /// See [`retile_model::Document::remove_map`] for what becomes of the doors to it.
    pub fn delete_map(&mut self, id: MapId) -> Result<(), Refusal> {
        self.edit("Delete map", |document| {
            find_map(document, id)?;
            let before = document.clone();
            document.remove_map(id);
            retile_formats::update_worlds(&before, document, id);
            Ok(())
        })
    }

    pub fn set_map_class(&mut self, id: MapId, class: &str) -> Result<(), Refusal> {
        self.change_map("Set class", id, |map| class.trim().clone_into(&mut map.class))
    }

    /// Makes a cell of a map the place where its game starts, or with `None` leaves the game without one.
    pub fn set_start(&mut self, id: MapId, cell: Option<Point>) -> Result<(), Refusal> {
        self.edit("Set start", |document| {
            let path = find_map(document, id)?.path.clone();
            let is_same_game = |other: &str| {
                path.is_empty() || other.is_empty() || paths::folder(&path) == paths::folder(other)
            };
            for map in document.maps.iter_mut().filter(|map| map.start.is_some() && is_same_game(&map.path)) {
                Arc::make_mut(map).start = None;
            }
            find_map_mut(document, id).map(|map| map.start = cell)
        })
    }

    fn change_map(&mut self, step: &str, id: MapId, change: impl FnOnce(&mut Map)) -> Result<(), Refusal> {
        self.edit(step, |document| find_map_mut(document, id).map(change))
    }
}
