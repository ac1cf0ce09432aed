//! Where a map's objects lie in its picture, worked out once for drawing them and for finding them.

use crate::maps::bounds::{Bounds, distance, nearest_on};
use crate::maps::lattice::Lattice;
use crate::maps::outlines::{encloses, sides};
use retile_model::scene::{Content, Layout, Object, ObjectId, Projection, Scene, Shape};
use retile_model::{Alignment, Document, LayerId, Map, MapId, Position, Rgba, Tilesets};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// How an object's own pixels, which count from its position before it is turned, lie in the picture.
#[derive(Clone, Copy, Debug)]
pub(super) struct Placement {
    layout: Layout,
    /// Those of its layers, and of a tile's set.
    offset: Position,
    alignment: Alignment,
}

impl Placement {
    pub fn new(document: &Document, layout: Layout, layer_offset: Position, shape: &Shape) -> Self {
        let set = if let Shape::Tile { tile, .. } = shape { document.tilesets.locate(*tile) } else { None };
        let details = set.map(|(set, _)| document.details(set.id));
        let offset = layer_offset + details.map_or(Position::ZERO, |it| it.offset.into());
        Self {
            layout,
            offset,
            alignment: details.and_then(|it| it.alignment).unwrap_or(layout.usual_alignment()),
        }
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

    /// For a shape that lies on the ground.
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
        self.layout.projection() == Projection::Isometric
    }
}

/// An object in the picture.
#[derive(Clone, Debug)]
pub struct Placed {
    objects: Arc<Vec<Object>>,
    position: usize,
    pub(super) placement: Placement,
    pub layer: LayerId,
    /// Its layer's colour for outlines.
    pub colour: Option<Rgba>,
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

    /// For a place near its bounds.
    fn is_at(&self, at: Position, reach: f64) -> bool {
        let (outline, closed) = (self.outline(), self.object().is_closed());
        outline.len() == 1
            || (closed && encloses(&outline, at))
            || sides(&outline, closed).any(|side| distance(nearest_on(side, at), at) <= reach)
    }
}

#[derive(Default)]
pub struct ObjectIndex {
    made_from: Option<Inputs>,
    placed: Vec<Placed>,
    by_id: FxHashMap<ObjectId, usize>,
    revision: u32,
}

impl ObjectIndex {
    /// Does nothing unless the objects, or what places them, have changed. Returns whether they have.
    pub(super) fn update(&mut self, document: &Document, map: &Map) -> bool {
        let scene = document.scene(map.id);
        let (lattice, storeys) =
            (Lattice::new(map, scene), map.layers.iter().map(|it| it.visible).collect::<Vec<_>>());
        if self.made_from.as_ref().is_some_and(|old| {
            (old.0, old.2, &old.3) == (map.id, lattice, &storeys)
                && Arc::ptr_eq(&old.1, scene)
                && old.4.is_shared_with(&document.tilesets)
        }) {
            return false;
        }
        self.made_from = Some((map.id, scene.clone(), lattice, storeys, document.tilesets.clone()));
        self.revision += 1;
        self.placed.clear();
        self.by_id.clear();
        for layer in scene.flat_layers(map) {
            let Content::Objects(content) = layer.content() else { continue };
            self.by_id
                .extend(content.objects.iter().map(|object| object.id).zip(self.placed.len()..usize::MAX));
            self.placed.extend(content.objects.iter().enumerate().map(|(position, object)| {
                let placement = Placement::new(document, lattice.layout(), layer.offset, &object.shape);
                Placed {
                    objects: content.objects.clone(),
                    position,
                    placement,
                    layer: layer.id,
                    colour: content.colour,
                    shown: layer.shown
                        && object.storey.and_then(|id| map.layer(id)).is_none_or(|it| it.visible),
                    locked: layer.locked,
                    bounds: placement.bounds(object),
                }
            }));
        }
        true
    }

    /// Goes up whenever the objects change.
    pub fn revision(&self) -> u32 {
        self.revision
    }

    /// Bottom first.
    pub fn all(&self) -> &[Placed] {
        &self.placed
    }

    pub fn get(&self, id: ObjectId) -> Option<&Placed> {
        self.place(id).map(|place| &self.placed[place])
    }

    /// Among [`ObjectIndex::all`].
    pub(super) fn place(&self, id: ObjectId) -> Option<usize> {
        self.by_id.get(&id).copied()
    }

    /// Those that are shown, and may reach into a part of the picture.
    pub fn within(&self, area: Bounds) -> impl DoubleEndedIterator<Item = &Placed> {
        self.placed.iter().filter(move |it| it.shown && it.bounds.meets(area))
    }

    /// Those under the pointer, smallest first so that a large area does not hide what stands in it.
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

/// All that an index depends on. The switches say which layers are shown.
type Inputs = (MapId, Arc<Scene>, Lattice, Vec<bool>, Tilesets);
