//! The actions on a map's layers. All of them work on layers of every kind, and on groups.

use super::access::Access;
use super::layer_tree::{
    Beside, LayerKind, for_each_within, insert_layer, layer_rows, next_place, remove_layer,
};
use super::lookup::{checked_name, copy_name, find_layer_mut, find_map, find_map_mut, gone, numbered_name};
use crate::{Editor, Refusal};
use retile_model::{
    Content, Document, Image, ImageLayer, Layer, LayerId, MapId, Number, limits, redirect_references,
};
use std::collections::{BTreeMap, BTreeSet};

/// Adds an empty layer with a name that is free. With no `place`, it goes on top of all.
pub(super) fn add_empty_layer(
    document: &mut Document,
    map: MapId,
    kind: LayerKind,
    place: Option<(Beside, LayerId)>,
) -> Result<LayerId, Refusal> {
    let id = document.new_id();
    let map = find_map_mut(document, map)?;
    let free_name = |stem: &str| {
        let taken = map.all_layers().map(|layer| &layer.name).filter(|name| name.starts_with(stem));
        if taken.clone().next().is_none() { stem.to_owned() } else { numbered_name(stem, taken) }
    };
    let layer = match kind {
        LayerKind::Tiles => {
            limits::check_map(map.size, map.tile_layers().count() + 1)?;
            Layer::of_tiles(id, &numbered_name("Layer", map.tile_layers().map(|layer| &layer.name)), map.size)
        }
        LayerKind::Objects => Layer::of_objects(id, &free_name("Objects"), Vec::new()),
        LayerKind::Image => Layer::new(id, &free_name("Image"), Content::Image(ImageLayer::default())),
        LayerKind::Group => Layer::new(id, &free_name("Group"), Content::Group(Vec::new())),
    };
    insert_layer(map, layer, place).ok_or_else(|| gone("layer"))?;
    Ok(id)
}

/// Adds tile layers above the others until a map has `count`. They join no group, which might be locked or hidden.
pub(super) fn ensure_tile_layers(document: &mut Document, map: MapId, count: usize) -> Result<(), Refusal> {
    for _ in find_map(document, map)?.tile_layers().count()..count {
        let top = find_map(document, map)?.flat_layers().into_iter().rfind(|it| it.position.is_some());
        let place = top.filter(|top| top.group.is_none()).map(|top| (Beside::Above, top.layer.id));
        add_empty_layer(document, map, LayerKind::Tiles, place)?;
    }
    Ok(())
}

impl Editor {
    /// Adds an empty layer just above another, or inside it if that is a group. With no other, it goes on top.
    pub fn add_layer(
        &mut self,
        map: MapId,
        kind: LayerKind,
        above: Option<LayerId>,
    ) -> Result<LayerId, Refusal> {
        let step = match kind {
            LayerKind::Tiles => "Add layer",
            LayerKind::Objects => "Add object layer",
            LayerKind::Image => "Add image layer",
            LayerKind::Group => "Add group",
        };
        self.edit(step, |document| add_empty_layer(document, map, kind, above.map(|it| (Beside::Inside, it))))
    }

    /// The copy lies just above the original, unlocked. A group is copied with all that is in it.
    pub fn copy_layer(&mut self, map: MapId, layer: LayerId) -> Result<LayerId, Refusal> {
        self.edit("Copy layer", |document| {
            let mut copy = find_layer_mut(document, map, layer)?.clone();
            // The id in the map's file stays with the original.
            for_each_within(&mut copy, &mut |layer| {
                (layer.id, layer.remainder.number) = (document.new_id(), None)
            });
            let (map, id) = (find_map_mut(document, map)?, copy.id);
            let mut copies = BTreeMap::new();
            for_each_within(&mut copy, &mut |layer| {
                for object in layer.objects_mut().into_iter().flatten() {
                    let id = map.new_object_id();
                    copies.insert(std::mem::replace(&mut object.id, id), id);
                }
            });
            // Objects that pointed to each other do so in the copy too.
            let to = |id| Some(copies.get(&id).copied().unwrap_or(id));
            for_each_within(&mut copy, &mut |layer| {
                redirect_references(&mut layer.properties, &to);
                let objects = layer.objects_mut().into_iter().flatten();
                objects.for_each(|object| redirect_references(&mut object.properties, &to));
            });
            (copy.name, copy.locked) = (copy_name(&copy.name, map.all_layers().map(|it| &it.name)), false);
            insert_layer(map, copy, Some((Beside::Above, layer))).ok_or_else(|| gone("layer"))?;
            limits::check_map(map.size, map.tile_layers().count())?;
            Ok(id)
        })
    }

    /// The objects that stand on the layer go with it, as do the layers in a group. Refused while any of them is
    /// locked, or is in a hidden group that stays.
    pub fn delete_layer(&mut self, map: MapId, layer: LayerId) -> Result<(), Refusal> {
        self.edit("Delete layer", |document| {
            let map = find_map_mut(document, map)?;
            let (access, images) = (Access::of(map), map.images().into_iter().collect());
            let mut lost = BTreeSet::from_iter(map.objects().map(|it| it.id));
            let (had_tiles, mut deleted) = (map.tile_layers().next().is_some(), Vec::new());
            for_each_within(&mut remove_layer(map, layer)?, &mut |layer| deleted.push(layer.id));
            access.check_deletion(&deleted)?;
            if had_tiles && map.tile_layers().next().is_none() {
                return Err("a map needs at least one layer of tiles".into());
            }
            let stays = |storey: Option<LayerId>| storey.is_none_or(|storey| !deleted.contains(&storey));
            for layer in map.leaves_mut().filter(|layer| layer.objects().iter().any(|it| !stays(it.storey))) {
                access.check(layer.id)?;
                layer.objects_mut().into_iter().for_each(|all| all.retain(|object| stays(object.storey)));
            }
            map.objects().for_each(|it| _ = lost.remove(&it.id));
            super::objects::forget(map, &lost);
            document.drop_images_if_unused(images);
            Ok(())
        })
    }

    /// Moves a layer to another place in the tree. Refused if it is locked, or would go into a locked group.
    pub fn place_layer(
        &mut self,
        map: MapId,
        layer: LayerId,
        beside: Beside,
        other: LayerId,
    ) -> Result<(), Refusal> {
        if layer == other {
            return Ok(());
        }
        self.edit("Move layer", |document| {
            let map = find_map_mut(document, map)?;
            Access::of(map).check_move(layer)?;
            let moved = remove_layer(map, layer)?;
            insert_layer(map, moved, Some((beside, other))).ok_or("a group cannot go inside itself")?;
            // The layer now has the lock of the group that it has gone into.
            Access::of(map).check_move(layer)
        })
    }

    /// Moves a layer one step up or down, into a group that is in the way and out of one that ends, as in Tiled.
    pub fn shift_layer(&mut self, map: MapId, layer: LayerId, up: bool) -> Result<(), Refusal> {
        let place = next_place(&layer_rows(self.document(), map), layer, up);
        place.map_or(Ok(()), |(beside, other)| self.place_layer(map, layer, beside, other))
    }

    pub fn rename_layer(&mut self, map: MapId, layer: LayerId, name: &str) -> Result<(), Refusal> {
        let name = checked_name("layer", name, [])?;
        self.change_layer("Rename layer", map, layer, |layer| layer.name = name)
    }

    pub fn set_layer_visible(&mut self, map: MapId, layer: LayerId, visible: bool) -> Result<(), Refusal> {
        self.change_layer(if visible { "Show layer" } else { "Hide layer" }, map, layer, |it| {
            it.visible = visible
        })
    }

    pub fn set_layer_locked(&mut self, map: MapId, layer: LayerId, locked: bool) -> Result<(), Refusal> {
        self.change_layer(if locked { "Lock layer" } else { "Unlock layer" }, map, layer, |it| {
            it.locked = locked
        })
    }

    /// `opacity` runs from 0 to 1.
    pub fn set_layer_opacity(&mut self, map: MapId, layer: LayerId, opacity: f64) -> Result<(), Refusal> {
        if !(0.0..=1.0).contains(&opacity) {
            return Err("opacity runs from 0 to 100%".into());
        }
        self.change_layer("Set layer opacity", map, layer, |layer| layer.opacity = Number::from(opacity))
    }

    pub fn set_layer_image(&mut self, map: MapId, layer: LayerId, image: Image) -> Result<(), Refusal> {
        self.edit("Choose image", |document| {
            Access::of(find_map(document, map)?).check(layer)?;
            limits::check_image(image.size().unwrap_or_default())?;
            let image = document.add_image(image);
            let Content::Image(content) = &mut find_layer_mut(document, map, layer)?.content else {
                return Err(gone("image layer"));
            };
            let old = content.image.replace(image);
            document.drop_images_if_unused(old.into_iter().collect());
            Ok(())
        })
    }

    /// Changes a layer's settings, such as its offset or tint, as an undo step of this name.
    pub fn change_layer(
        &mut self,
        step: &str,
        map: MapId,
        layer: LayerId,
        change: impl FnOnce(&mut Layer),
    ) -> Result<(), Refusal> {
        self.edit(step, |document| find_layer_mut(document, map, layer).map(change))
    }
}
