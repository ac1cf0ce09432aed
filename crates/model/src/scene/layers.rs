//! A map's tree of layers.

use super::{Object, Scene};
use crate::{ImageId, Layer, LayerId, Map, Number, Position, Remainder, Rgb, Rgba, RichProperties};
use std::collections::BTreeMap;
use std::sync::Arc;

/// What a tile layer keeps in its [`Layer`], for the other kinds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Heading {
    pub name: String,
    pub visible: bool,
    pub locked: bool,
    pub opacity: Number,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SceneLayer {
    pub id: LayerId,
    /// `None` for a tile layer.
    pub heading: Option<Heading>,
    pub class: String,
    /// In pixels.
    pub offset: Position,
    /// How far it moves when the camera moves a pixel.
    pub parallax: Position,
    /// Multiplies its colours.
    pub tint: Option<Rgba>,
    /// Whether it is part of the map's picture only in the in-game view, as RPG Maker's events and parallax are.
    pub in_game_only: bool,
    /// For a layer without a [`Layer`], all its properties.
    pub rich_properties: RichProperties,
    pub content: Content,
    pub remainder: Remainder,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Content {
    /// The map's [`Layer`] of the same id.
    Tiles,
    Objects(ObjectLayer),
    Image(ImageLayer),
    /// Bottom first.
    Group(Vec<SceneLayer>),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ObjectLayer {
    pub objects: Arc<Vec<Object>>,
    /// Whether its objects are drawn in the order of the list, rather than by their y.
    pub in_list_order: bool,
    /// Of its outlines in the editor.
    pub colour: Option<Rgba>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ImageLayer {
    pub image: Option<ImageId>,
    /// A colour drawn as transparent.
    pub key: Option<Rgb>,
    /// Across and down.
    pub repeats: [bool; 2],
}

impl SceneLayer {
    /// The place of a tile layer in the tree.
    pub fn tiles(id: LayerId) -> Self {
        Self {
            id,
            heading: None,
            class: String::new(),
            offset: Position::ZERO,
            parallax: Position::ONE,
            tint: None,
            in_game_only: false,
            rich_properties: Vec::new(),
            content: Content::Tiles,
            remainder: Remainder::default(),
        }
    }

    /// A layer of objects, an image layer or a group.
    pub fn new(id: LayerId, name: &str, content: Content) -> Self {
        let heading = Heading { name: name.to_owned(), visible: true, locked: false, opacity: Number::ONE };
        Self { heading: Some(heading), content, ..Self::tiles(id) }
    }

    pub fn of_objects(id: LayerId, name: &str, objects: Vec<Object>) -> Self {
        Self::new(
            id,
            name,
            Content::Objects(ObjectLayer { objects: Arc::new(objects), ..Default::default() }),
        )
    }

    /// Its own objects: none, unless it is a layer of objects.
    pub fn objects(&self) -> &[Object] {
        match &self.content {
            Content::Objects(layer) => &layer.objects,
            _ => &[],
        }
    }

    pub fn objects_mut(&mut self) -> Option<&mut Vec<Object>> {
        match &mut self.content {
            Content::Objects(layer) => Some(Arc::make_mut(&mut layer.objects)),
            _ => None,
        }
    }
}

/// A layer of any kind. `shown` and the fields after it take its groups into account.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FlatLayer<'a> {
    pub id: LayerId,
    /// `None` for a tile layer of a map that has nothing but plain tile layers.
    pub node: Option<&'a SceneLayer>,
    /// For a tile layer, its position in [`Map::layers`] and the layer.
    pub tiles: Option<(usize, &'a Layer)>,
    pub group: Option<LayerId>,
    pub depth: usize,
    pub name: &'a str,
    pub visible: bool,
    pub shown: bool,
    pub locked: bool,
    pub opacity: f64,
    pub offset: Position,
    pub parallax: Position,
    pub tint: Rgba,
    pub in_game_only: bool,
}

impl<'a> FlatLayer<'a> {
    pub fn content(&self) -> &'a Content {
        self.node.map_or(&Content::Tiles, |node| &node.content)
    }

    fn new(id: LayerId, node: Option<&'a SceneLayer>, map: &'a Map) -> Option<Self> {
        let tiles = map.layers.iter().enumerate().find(|(_, layer)| layer.id == id);
        let (name, visible, locked, opacity) = match (tiles, node.and_then(|node| node.heading.as_ref())) {
            (Some((_, it)), _) => (&it.name, it.visible, it.locked, it.opacity.0.into()),
            (None, Some(it)) => (&it.name, it.visible, it.locked, it.opacity.get()),
            (None, None) => return None,
        };
        Some(Self {
            id,
            node,
            tiles,
            group: None,
            depth: 0,
            name,
            visible,
            shown: visible,
            locked,
            opacity,
            offset: node.map_or(Position::ZERO, |node| node.offset),
            parallax: node.map_or(Position::ONE, |node| node.parallax),
            tint: node.and_then(|node| node.tint).unwrap_or([255; 4]),
            in_game_only: node.is_some_and(|node| node.in_game_only),
        })
    }

    fn inside(self, group: &Self) -> Self {
        let multiply =
            |channel: usize| (u32::from(self.tint[channel]) * u32::from(group.tint[channel]) + 127) / 255;
        Self {
            group: Some(group.id),
            depth: group.depth + 1,
            shown: self.shown && group.shown,
            locked: self.locked || group.locked,
            opacity: self.opacity * group.opacity,
            offset: self.offset + group.offset,
            parallax: self.parallax.times(group.parallax),
            tint: std::array::from_fn(|channel| multiply(channel) as u8),
            in_game_only: self.in_game_only || group.in_game_only,
            ..self
        }
    }
}

pub(super) fn flatten<'a>(scene: &'a Scene, map: &'a Map) -> Vec<FlatLayer<'a>> {
    fn add<'a>(
        nodes: &'a [SceneLayer],
        group: Option<&FlatLayer<'a>>,
        map: &'a Map,
        all: &mut Vec<FlatLayer<'a>>,
    ) {
        for own in nodes.iter().filter_map(|node| FlatLayer::new(node.id, Some(node), map)) {
            let layer = group.into_iter().fold(own, FlatLayer::inside);
            all.push(layer.clone());
            if let Content::Group(inner) = layer.content() {
                add(inner, Some(&layer), map, all);
            }
        }
    }
    let mut all = Vec::new();
    add(&scene.layers, None, map, &mut all);
    let unlisted = map.layers.iter().filter(|layer| scene.layer(layer.id).is_none());
    all.extend(unlisted.filter_map(|layer| FlatLayer::new(layer.id, None, map)));
    all
}

pub(super) fn siblings_mut(
    layers: &mut Vec<SceneLayer>,
    id: LayerId,
) -> Option<(&mut Vec<SceneLayer>, usize)> {
    if let Some(position) = layers.iter().position(|layer| layer.id == id) {
        return Some((layers, position));
    }
    layers.iter_mut().find_map(|layer| match &mut layer.content {
        Content::Group(inner) => siblings_mut(inner, id),
        _ => None,
    })
}

pub(super) fn for_each_leaf(layers: &mut [SceneLayer], change: &mut dyn FnMut(&mut SceneLayer)) {
    for layer in layers {
        match &mut layer.content {
            Content::Group(inner) => for_each_leaf(inner, change),
            _ => change(layer),
        }
    }
}

pub(super) fn follow(scene: &mut Scene, map: &Map) {
    let gone: Vec<_> = scene.tile_layers().filter(|&id| map.layer(id).is_none()).collect();
    for id in gone {
        if let Some((siblings, position)) = scene.siblings_mut(id) {
            siblings.remove(position);
        }
    }
    // A new layer goes just above the one below it or, if it is the lowest, just below the others.
    let mut below = None;
    for layer in &map.layers {
        if scene.layer(layer.id).is_none() {
            let beside = below.or_else(|| scene.tile_layers().next());
            match beside.and_then(|id| scene.siblings_mut(id)) {
                Some((siblings, position)) => {
                    siblings.insert(position + usize::from(below.is_some()), SceneLayer::tiles(layer.id));
                }
                None => scene.layers.push(SceneLayer::tiles(layer.id)),
            }
        }
        below = Some(layer.id);
    }
    let tile_nodes = scene.all_layers().filter(|node| node.content == Content::Tiles);
    let mut nodes: BTreeMap<_, _> = tile_nodes.map(|node| (node.id, node.clone())).collect();
    let mut in_order = map.layers.iter().filter_map(|layer| nodes.remove(&layer.id));
    scene.for_each_leaf(|place| {
        if place.content == Content::Tiles
            && let Some(node) = in_order.next()
        {
            *place = node;
        }
    });
}
