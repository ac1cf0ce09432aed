//! Where a map's objects lie in its picture, worked out once for drawing them and for finding them.

use crate::maps::bounds::{Bounds, distance, nearest_on};
use crate::maps::outlines::{encloses, sides};
use retile_model::types::Types;
use retile_model::{
    Alignment, Content, Document, FlatLayer, LayerId, Layout, Map, MapId, Object, ObjectId, ObjectLayer,
    Position, Projection, Rgba, Shape, Tilesets,
};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// How an object's own pixels, which count from its position before it is turned, lie in the picture.
#[derive(Clone, Copy, Debug)]
pub(super) struct Placement {
    layout: Layout,
    /// The sum of the offsets of the layer, its groups and a tile's tileset.
    offset: Position,
    alignment: Alignment,
}

impl Placement {
    pub fn new(document: &Document, layout: Layout, layer_offset: Position, shape: &Shape) -> Self {
        let set = if let Shape::Tile { tile, .. } = shape { document.tilesets.locate(*tile) } else { None };
        let offset = layer_offset + set.map_or(Position::ZERO, |(set, _)| set.offset.into());
        let alignment = set.and_then(|(set, _)| set.alignment).unwrap_or(layout.usual_alignment());
        Self { layout, offset, alignment }
    }

    pub fn anchor(self) -> Position {
        self.alignment.anchor()
    }

    pub fn map_to_picture(self, at: Position) -> Position {
        self.layout.to_picture(at) + self.offset
    }

    pub fn picture_to_map(self, at: Position) -> Position {
        self.layout.to_map(at - self.offset)
    }

    pub fn own_to_picture(self, object: &Object, own: Position) -> Position {
        let pivot = self.map_to_picture(object.at);
        let upright = matches!(object.shape, Shape::Tile { .. } | Shape::Text(_));
        let reach = if upright { own } else { self.map_to_picture(object.at + own) - pivot };
        pivot + reach.turned(object.rotation.get())
    }

    /// Converts picture pixels to the object's own. It does not suit tiles and text, which stand upright.
    pub fn picture_to_own(self, object: &Object, at: Position) -> Position {
        let pivot = self.map_to_picture(object.at);
        self.picture_to_map(pivot + (at - pivot).turned(-object.rotation.get())) - object.at
    }

    pub fn outline(self, object: &Object) -> Vec<Position> {
        self.layout
            .outline(object, Some(self.alignment))
            .into_iter()
            .map(|corner| corner + self.offset)
            .collect()
    }

    fn bounds(self, object: &Object) -> Bounds {
        if !matches!(object.shape, Shape::Ellipse) {
            return Bounds::around(self.outline(object));
        }
        // However it is turned or slanted, an ellipse's box follows from its middle and its two half axes.
        let place = |x, y| self.own_to_picture(object, object.size.times(Position::new(x, y)));
        let middle = place(0.5, 0.5);
        let (across, down) = (place(1.0, 0.5) - middle, place(0.5, 1.0) - middle);
        let squares = across.times(across) + down.times(down);
        let reach = Position::new(squares.x().sqrt(), squares.y().sqrt());
        Bounds { min: middle - reach, max: middle + reach }
    }

    /// Whether the map's axes are not the picture's.
    pub fn is_slanted(self) -> bool {
        matches!(self.layout.projection(), Projection::Isometric | Projection::Oblique(_))
    }
}

/// An object in the picture.
#[derive(Clone, Debug)]
pub struct Placed {
    objects: Arc<Vec<Object>>,
    position: usize,
    pub(super) placement: Placement,
    pub layer: LayerId,
    /// The colour for its outline: that of its type, or else of its layer.
    pub colour: Option<Rgba>,
    pub has_type: bool,
    /// Whether its layer, its layer's groups and its storey are all visible.
    pub shown: bool,
    pub locked: bool,
    pub bounds: Bounds,
}

impl Placed {
    pub fn object(&self) -> &Object {
        &self.objects[self.position]
    }

    pub fn outline(&self) -> Vec<Position> {
        self.placement.outline(self.object())
    }

    /// Whether the object is hit at a place. The caller has checked that the place is near its bounds.
    fn is_at(&self, at: Position, reach: f64) -> bool {
        let (outline, closed) = (self.outline(), self.object().is_closed());
        outline.len() == 1
            || (closed && encloses(&outline, at))
            || sides(&outline, closed).any(|side| distance(nearest_on(side, at), at) <= reach)
    }
}

#[derive(Default)]
pub struct ObjectIndex {
    made_from: Option<(Inputs, Tilesets)>,
    placed: Vec<Placed>,
    by_id: FxHashMap<ObjectId, usize>,
    revision: u32,
}

impl ObjectIndex {
    /// Does nothing unless the objects, or what places them, have changed. Returns whether they have.
    pub(super) fn update(&mut self, document: &Document, map: &Map) -> bool {
        let inputs = Inputs::of(document, map);
        let is_current = self
            .made_from
            .as_ref()
            .is_some_and(|(old, tilesets)| *old == inputs && tilesets.is_shared_with(&document.tilesets));
        if !is_current {
            self.rebuild(document, &inputs);
        }
        // Keeping the newest lists makes the next comparison one of pointers.
        self.made_from = Some((inputs, document.tilesets.clone()));
        !is_current
    }

    fn rebuild(&mut self, document: &Document, inputs: &Inputs) {
        self.revision += 1;
        self.placed.clear();
        self.by_id.clear();
        for layer in &inputs.layers {
            let ObjectLayer { objects, colour, .. } = &layer.content;
            self.by_id.extend(objects.iter().map(|object| object.id).zip(self.placed.len()..usize::MAX));
            self.placed.extend(objects.iter().enumerate().map(|(position, object)| {
                let placement = Placement::new(document, inputs.layout, layer.offset, &object.shape);
                let class = document.type_of(object);
                Placed {
                    objects: objects.clone(),
                    position,
                    placement,
                    layer: layer.id,
                    colour: class.map(|class| class.colour).or(*colour),
                    has_type: class.is_some(),
                    shown: layer.shown && object.storey.is_none_or(|id| !inputs.hidden_storeys.contains(&id)),
                    locked: layer.locked,
                    bounds: placement.bounds(object),
                }
            }));
        }
    }

    /// Goes up whenever the objects change.
    pub fn revision(&self) -> u32 {
        self.revision
    }

    /// Every object of the map, bottom first.
    pub fn all(&self) -> &[Placed] {
        &self.placed
    }

    pub fn get(&self, id: ObjectId) -> Option<&Placed> {
        self.place(id).map(|place| &self.placed[place])
    }

    /// An object's position in [`ObjectIndex::all`].
    pub(super) fn place(&self, id: ObjectId) -> Option<usize> {
        self.by_id.get(&id).copied()
    }

    /// The objects that are shown and may reach into a part of the picture.
    pub fn within(&self, area: Bounds) -> impl DoubleEndedIterator<Item = &Placed> {
        self.placed.iter().filter(move |it| it.shown && it.bounds.meets(area))
    }

    /// The objects under the pointer, smallest first so that a large area does not hide what stands in it.
    pub fn at(&self, at: Position, reach: f64) -> Vec<&Placed> {
        let near = self.within(Bounds::around([at]).grown(reach));
        let mut hits: Vec<_> = near.rev().filter(|it| it.is_at(at, reach)).collect();
        let rank = |it: &Placed| {
            let is_beside = it.object().is_closed() && !encloses(&it.outline(), at);
            (is_beside, (it.bounds.size().x() + it.bounds.size().y()).round() as i64)
        };
        hits.sort_by_cached_key(|it| rank(it));
        hits
    }
}

/// All that an index takes from a map. Painting changes none of it, and lists that are shared compare at once.
#[derive(PartialEq)]
struct Inputs {
    map: MapId,
    layout: Layout,
    hidden_storeys: Vec<LayerId>,
    layers: Vec<LayerInputs>,
    types: Arc<Types>,
}

#[derive(PartialEq)]
struct LayerInputs {
    id: LayerId,
    shown: bool,
    locked: bool,
    offset: Position,
    content: ObjectLayer,
}

impl Inputs {
    fn of(document: &Document, map: &Map) -> Self {
        let layers =
            map.flat_layers().into_iter().filter_map(|FlatLayer { layer, shown, locked, offset, .. }| {
                let Content::Objects(content) = &layer.content else { return None };
                Some(LayerInputs { id: layer.id, shown, locked, offset, content: content.clone() })
            });
        let hidden_storeys = map.tile_layers().filter(|layer| !layer.visible).map(|layer| layer.id).collect();
        Self {
            map: map.id,
            layout: Layout::new(map),
            hidden_storeys,
            layers: layers.collect(),
            types: document.types.clone(),
        }
    }
}
