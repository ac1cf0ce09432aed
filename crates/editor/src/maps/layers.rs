//! A map's stack of layers.

use super::lookup::{checked_name, copy_name, find_map, find_map_mut, gone, numbered_name, reorder};
use crate::{Editor, Refusal};
use retile_model::{Layer, LayerId, Map, MapId, Project, Real, limits};
use std::sync::Arc;

pub(super) fn position(map: &Map, layer: LayerId) -> Result<usize, Refusal> {
    map.layers.iter().position(|other| other.id == layer).ok_or_else(|| gone("layer"))
}

/// Why a layer cannot be painted on, if so.
pub(super) fn check_editable(layer: &Layer) -> Result<(), Refusal> {
    match (layer.locked, layer.visible) {
        (true, _) => Err(format!("the layer “{}” is locked. Unlock it to edit it", layer.name).into()),
        (_, false) => Err(format!("the layer “{}” is hidden. Show it to edit it", layer.name).into()),
        _ => Ok(()),
    }
}

fn insert(map: &mut Map, position: usize, layer: Layer) -> Result<LayerId, Refusal> {
    limits::check_map(map.size, map.layers.len() + 1)?;
    map.layers.insert(position, layer);
    Ok(map.layers[position].id)
}

fn add_empty(project: &mut Project, map: MapId, above: Option<LayerId>) -> Result<LayerId, Refusal> {
    let id = project.new_id();
    let map = find_map_mut(project, map)?;
    let place = above.map_or(Ok(map.layers.len()), |above| position(map, above).map(|below| below + 1))?;
    let name = numbered_name("Layer", map.layers.iter().map(|layer| &layer.name));
    insert(map, place, Layer::new(id, &name, map.size))
}

/// Adds empty layers on top until a map has at least so many.
pub(super) fn grow(project: &mut Project, map: MapId, layers: usize) -> Result<(), Refusal> {
    (find_map(project, map)?.layers.len()..layers).try_for_each(|_| add_empty(project, map, None).map(drop))
}

impl Editor {
    /// Adds an empty layer just above another, or on top.
    pub fn add_layer(&mut self, map: MapId, above: Option<LayerId>) -> Result<LayerId, Refusal> {
        self.change("Add layer", |project| add_empty(project, map, above))
    }

    /// The copy lies just above the original, unlocked.
    pub fn copy_layer(&mut self, map: MapId, layer: LayerId) -> Result<LayerId, Refusal> {
        self.change("Copy layer", |project| {
            let id = project.new_id();
            let map = find_map_mut(project, map)?;
            let below = position(map, layer)?;
            let name = copy_name(&map.layers[below].name, map.layers.iter().map(|layer| &layer.name));
            insert(map, below + 1, Layer { id, name, locked: false, ..map.layers[below].clone() })
        })
    }

    pub fn rename_layer(&mut self, map: MapId, layer: LayerId, name: &str) -> Result<(), Refusal> {
        let name = checked_name("layer", name, [])?;
        self.change_layer("Rename layer", map, layer, |layer| layer.name = name)
    }

    /// `to` counts from the bottom layer, which is 0.
    pub fn move_layer(&mut self, map: MapId, layer: LayerId, to: usize) -> Result<(), Refusal> {
        self.change("Move layer", |project| {
            let map = find_map_mut(project, map)?;
            let from = position(map, layer)?;
            reorder(&mut map.layers, from, to, "layer")
        })
    }

    /// The objects on the layer go with it. Refused while it is locked.
    pub fn delete_layer(&mut self, map: MapId, layer: LayerId) -> Result<(), Refusal> {
        self.change("Delete layer", |project| {
            let map = find_map_mut(project, map)?;
            let removed = map.layers.remove(position(map, layer)?);
            if removed.locked {
                return Err(format!("the layer “{}” is locked. Unlock it to delete it", removed.name).into());
            }
            if map.layers.is_empty() {
                return Err("a map needs at least one layer".into());
            }
            Arc::make_mut(&mut map.objects).retain(|object| object.layer != Some(layer));
            Ok(())
        })
    }

    pub fn set_layer_visible(&mut self, map: MapId, layer: LayerId, visible: bool) -> Result<(), Refusal> {
        let step = if visible { "Show layer" } else { "Hide layer" };
        self.change_layer(step, map, layer, |layer| layer.visible = visible)
    }

    pub fn set_layer_locked(&mut self, map: MapId, layer: LayerId, locked: bool) -> Result<(), Refusal> {
        let step = if locked { "Lock layer" } else { "Unlock layer" };
        self.change_layer(step, map, layer, |layer| layer.locked = locked)
    }

    /// From 0 to 1.
    pub fn set_layer_opacity(&mut self, map: MapId, layer: LayerId, opacity: f32) -> Result<(), Refusal> {
        if !(0.0..=1.0).contains(&opacity) {
            return Err("opacity runs from 0 to 100%".into());
        }
        self.change_layer("Set layer opacity", map, layer, |layer| layer.opacity = Real(opacity))
    }

    fn change_layer(
        &mut self,
        step: &str,
        map: MapId,
        layer: LayerId,
        change: impl FnOnce(&mut Layer),
    ) -> Result<(), Refusal> {
        self.change(step, |project| {
            find_map_mut(project, map)?.layer_mut(layer).map(change).ok_or_else(|| gone("layer"))
        })
    }
}
