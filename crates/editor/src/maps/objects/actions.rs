//! Changes to objects, whichever tool or field they come from.

use super::references::{forget, renumber};
use crate::maps::access::Access;
use crate::maps::layer_tree::LayerKind;
use crate::maps::layers::add_empty_layer;
use crate::maps::lookup::{find_map_mut, gone};
use crate::{Editor, Refusal};
use retile_model::{
    Content, Document, FlatLayer, Layer, LayerId, Layout, Map, MapId, Object, ObjectId, ObjectLayer, OrderBy,
};
use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    ToFront,
    Forward,
    Backward,
    ToBack,
}

impl Order {
    pub fn name(self) -> &'static str {
        ["Bring to front", "Bring forward", "Send backward", "Send to back"][self as usize]
    }
}

pub(super) type Ids = BTreeSet<ObjectId>;

fn holds_any(layer: &Layer, ids: &Ids) -> bool {
    layer.objects().iter().any(|object| ids.contains(&object.id))
}

/// Passes each layer that holds any of the objects through `change`. Refused where one is locked or hidden.
fn change_layers(
    map: &mut Map,
    ids: &Ids,
    mut change: impl FnMut(&mut ObjectLayer) -> Result<(), Refusal>,
) -> Result<(), Refusal> {
    let access = Access::of(map);
    let layers = Vec::from_iter(map.leaves_mut().filter(|layer| holds_any(layer, ids)));
    layers.first().ok_or("select an object first")?;
    layers.iter().try_for_each(|layer| access.check(layer.id))?;
    layers.into_iter().try_for_each(|layer| match &mut layer.content {
        Content::Objects(layer) => change(layer),
        _ => Ok(()),
    })
}

fn take_objects(map: &mut Map, ids: &Ids) -> Result<Vec<Object>, Refusal> {
    let mut taken = Vec::new();
    change_layers(map, ids, |layer| {
        taken.extend(Arc::make_mut(&mut layer.objects).extract_if(.., |it| ids.contains(&it.id)));
        Ok(())
    })?;
    Ok(taken)
}

/// Deletes objects, and empties the references to them.
pub(in crate::maps) fn remove_objects(document: &mut Document, map: MapId, ids: &Ids) -> Result<(), Refusal> {
    let map = find_map_mut(document, map)?;
    take_objects(map, ids)?;
    forget(map, ids);
    Ok(())
}

/// The layer that new objects go on: `chosen` if it holds objects, else the topmost object layer that can be edited
/// and is not a game's own.
pub(super) fn layer_for_objects(map: &Map, chosen: Option<LayerId>) -> Option<FlatLayer<'_>> {
    let mut layers = map.flat_layers();
    layers.retain(|flat| matches!(flat.layer.content, Content::Objects(_)));
    let usual = layers.iter().rfind(|flat| flat.shown && !flat.locked && !flat.in_game_only);
    layers.iter().find(|flat| Some(flat.layer.id) == chosen).or(usual).copied()
}

fn append(map: &mut Map, layer: LayerId, objects: Vec<Object>) -> Result<(), Refusal> {
    Access::of(map).check(layer)?;
    map.layer_mut(layer).and_then(Layer::objects_mut).ok_or_else(|| gone("object layer"))?.extend(objects);
    Ok(())
}

impl Editor {
    /// Gives the objects new ids, and returns those. With no layer, one is made for them.
    pub fn add_objects(
        &mut self,
        step: &str,
        (map, layer): (MapId, Option<LayerId>),
        mut objects: Vec<Object>,
    ) -> Result<Ids, Refusal> {
        self.edit(step, |document| {
            let layer = layer.map_or_else(|| add_empty_layer(document, map, LayerKind::Objects, None), Ok)?;
            let map = find_map_mut(document, map)?;
            map.last_object = map.objects().map(|it| it.id.get()).fold(map.last_object, u32::max);
            renumber(map, &mut objects);
            for object in &mut objects {
                object.storey.take_if(|storey| map.layer(*storey).is_none());
            }
            let ids = objects.iter().map(|it| it.id).collect();
            append(map, layer, objects).map(|()| ids)
        })
    }

    pub fn change_objects(
        &mut self,
        step: &str,
        map: MapId,
        ids: &Ids,
        mut change: impl FnMut(&mut Object) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        self.edit(step, |document| {
            change_layers(find_map_mut(document, map)?, ids, |layer| {
                let objects = Arc::make_mut(&mut layer.objects).iter_mut();
                objects.filter(|it| ids.contains(&it.id)).try_for_each(&mut change)
            })
        })
    }

    /// Puts each of the `changed` objects in the place of the one with its id.
    pub(super) fn replace_objects(
        &mut self,
        step: &str,
        map: MapId,
        ids: &Ids,
        changed: Vec<Object>,
    ) -> Result<(), Refusal> {
        let mut changed: HashMap<_, _> = changed.into_iter().map(|object| (object.id, object)).collect();
        self.change_objects(step, map, ids, |object| {
            changed.remove(&object.id).into_iter().for_each(|new| *object = new);
            Ok(())
        })
    }

    /// The references to the objects stay, to be whole again when they are pasted.
    pub(super) fn cut_objects(&mut self, map: MapId, ids: &Ids) -> Result<(), Refusal> {
        self.edit("Cut", |document| take_objects(find_map_mut(document, map)?, ids).map(drop))
    }

    /// The objects keep their place in the picture, whatever the layers' offsets.
    pub fn move_objects_to_layer(&mut self, map: MapId, ids: &Ids, layer: LayerId) -> Result<(), Refusal> {
        self.edit("Move to layer", |document| {
            let map = find_map_mut(document, map)?;
            let before = map.clone();
            let (layout, layers) = (Layout::new(map), before.flat_layers());
            let target = layers.iter().find(|it| it.layer.id == layer).ok_or_else(|| gone("layer"))?;
            for source in layers.iter().filter(|it| it.layer.id != layer && holds_any(it.layer, ids)) {
                let own = source.layer.objects().iter().map(|it| it.id).filter(|id| ids.contains(id));
                let mut moved = take_objects(map, &own.collect())?;
                let step = layout.to_map(source.offset) - layout.to_map(target.offset);
                moved.iter_mut().for_each(|object| object.at = object.at + step);
                append(map, layer, moved)?;
            }
            Ok(())
        })
    }

    /// A layer that drew its objects from the top down goes over to the order of its list, starting from how it looks.
    pub(super) fn reorder_objects(&mut self, map: MapId, ids: &Ids, order: Order) -> Result<(), Refusal> {
        let is_moved = |object: &Object| ids.contains(&object.id);
        let reorder = |layer: &mut ObjectLayer| {
            let objects = Arc::make_mut(&mut layer.objects);
            if !std::mem::replace(&mut layer.in_list_order, true) {
                objects.sort_by(|a, b| a.at.y().total_cmp(&b.at.y()));
            }
            let forwards = matches!(order, Order::Forward | Order::ToFront);
            if forwards {
                objects.reverse();
            }
            if matches!(order, Order::ToFront | Order::ToBack) {
                objects.order_by(|it| !is_moved(it));
            }
            for position in 1..objects.len() {
                if is_moved(&objects[position]) && !is_moved(&objects[position - 1]) {
                    objects.swap(position - 1, position);
                }
            }
            if forwards {
                objects.reverse();
            }
            Ok(())
        };
        self.edit(order.name(), |document| change_layers(find_map_mut(document, map)?, ids, reorder))
    }

    /// Chooses the page of an event that is drawn and walked against. With none, it is not there.
    pub fn show_event_page(&mut self, map: MapId, id: ObjectId, page: Option<usize>) -> Result<(), Refusal> {
        self.edit("Show page", |document| {
            let object = find_map_mut(document, map)?.object_mut(id);
            let event = object.and_then(|it| it.event.as_mut()).ok_or_else(|| gone("event"))?;
            if page.is_some_and(|page| page >= event.pages.len()) {
                return Err(gone("page"));
            }
            Arc::make_mut(event).shown = page;
            Ok(())
        })
    }
}
