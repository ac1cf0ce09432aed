//! Making, naming and deleting maps.

use super::{checked_name, find_map, find_map_mut};
use crate::{Editor, Refusal};
use retile_model::{Drawing, Layer, Map, MapId, Rgba, Size, limits};
use std::sync::Arc;

impl Editor {
    /// Adds a map with one empty layer. Beside an RPG Maker tileset of its tile size, it is drawn by RPG Maker's
    /// rules, and so can have shadows and regions.
    pub fn new_map(&mut self, name: &str, size: Size, tile_size: Size) -> Result<MapId, Refusal> {
        self.change("New map", |project| {
            let name = checked_name("map", name, project.maps.iter().map(|map| &map.name))?;
            limits::check_map(size, 1)?;
            limits::check_tile(tile_size)?;
            let id = project.new_id();
            let mut map = Map::new(id, &name, size, tile_size);
            map.number = project.maps.iter().map(|map| map.number).max().unwrap_or(0).saturating_add(1);
            if project.tilesets.iter().any(|set| set.maker.is_some() && set.tile_size == tile_size) {
                map.drawing = Drawing::Maker;
            }
            map.layers.push(Layer::new(project.new_id(), "Layer 1", size));
            project.add_map(map);
            Ok(id)
        })
    }

    /// Parallax presets that show the map follow it.
    pub fn rename_map(&mut self, id: MapId, name: &str) -> Result<(), Refusal> {
        self.change("Rename map", |project| {
            let old = find_map(project, id)?.name.clone();
            if old == name {
                return Ok(());
            }
            let taken = project.maps.iter().filter(|map| map.id != id).map(|map| &map.name);
            let name = checked_name("map", name, taken)?;
            // Maps from different sources may share a name, and then a preset shows the first.
            if project.maps.iter().find(|map| map.name == old).is_some_and(|first| first.id == id) {
                let presets = Arc::make_mut(&mut project.parallax).iter_mut();
                for layer in presets.flat_map(|preset| &mut preset.layers).filter(|layer| layer.map == old) {
                    layer.map.clone_from(&name);
                }
            }
            find_map_mut(project, id)?.name = name;
            Ok(())
        })
    }

    pub fn set_map_hidden(&mut self, id: MapId, hidden: bool) -> Result<(), Refusal> {
        self.change_map(if hidden { "Hide map" } else { "Show map" }, id, |map| map.hidden = hidden)
    }

    pub fn set_map_number(&mut self, id: MapId, number: i32) -> Result<(), Refusal> {
        self.change_map("Set map number", id, |map| map.number = number)
    }

    pub fn set_map_background(&mut self, id: MapId, background: Option<Rgba>) -> Result<(), Refusal> {
        self.change_map("Set background", id, |map| map.background = background)
    }

    /// Parallax presets keep the map's name, as they do for any map that is missing.
    pub fn delete_map(&mut self, id: MapId) -> Result<(), Refusal> {
        self.change("Delete map", |project| {
            find_map(project, id)?;
            project.maps.retain(|map| map.id != id);
            Ok(())
        })
    }

    fn change_map(&mut self, step: &str, id: MapId, change: impl FnOnce(&mut Map)) -> Result<(), Refusal> {
        self.change(step, |project| find_map_mut(project, id).map(change))
    }
}
