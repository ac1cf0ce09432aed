//! A map's layers. The map's part lists the tile layers, as version 1 did, and its scene has the tree.

use super::form::{Form, is_default};
use super::objects::{Blend, Object};
use super::properties::{PlainProperty, RichProperties};
use super::values::{Id, Position, Remainder, Rgb, Rgba, UsuallyOne, UsuallyOnes, UsuallyTrue};
use retile_model as model;
use serde::{Deserialize, Serialize};
use serde_with::apply;

/// A tile layer without its grids.
#[derive(Serialize, Deserialize)]
pub(super) struct TileLayer {
    pub id: Id,
    name: String,
    visible: bool,
    locked: bool,
    opacity: f64,
    properties: Vec<PlainProperty>,
}

impl Form<model::Layer> for TileLayer {
    fn of(layer: &model::Layer) -> Self {
        Self {
            id: layer.id.0,
            name: layer.name.clone(),
            visible: layer.visible,
            locked: layer.locked,
            opacity: layer.opacity.get(),
            properties: PlainProperty::all_of(&layer.properties),
        }
    }

    fn restore(self) -> model::Layer {
        model::Layer {
            visible: self.visible,
            locked: self.locked,
            opacity: self.opacity.into(),
            properties: PlainProperty::restore_all(self.properties),
            ..model::Layer::of_tiles(self.id.into(), &self.name, model::Size::default())
        }
    }
}

/// A layer of any kind, in the tree.
#[apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[derive(PartialEq, Serialize, Deserialize)]
pub(super) struct Node {
    #[serde_with(skip_apply)]
    id: Id,
    /// `None` for a tile layer, whose [`TileLayer`] says the same.
    heading: Option<Heading>,
    class: String,
    offset: Position,
    parallax: UsuallyOnes,
    tint: Option<Rgba>,
    blend: Blend,
    in_game_only: bool,
    rich_properties: RichProperties,
    content: Content,
    remainder: Remainder,
}

#[apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[derive(Default, PartialEq, Serialize, Deserialize)]
struct Heading {
    name: String,
    visible: UsuallyTrue,
    locked: bool,
    opacity: UsuallyOne,
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
enum Content {
    #[default]
    Tiles,
    Objects(ObjectLayer),
    Image(ImageLayer),
    Group(Vec<Node>),
}

#[derive(PartialEq, Serialize, Deserialize)]
struct ObjectLayer {
    objects: Vec<Object>,
    #[serde(default, skip_serializing_if = "is_default")]
    in_list_order: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    colour: Option<Rgba>,
}
convert!(ObjectLayer { objects, in_list_order, colour });

#[apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[derive(PartialEq, Serialize, Deserialize)]
struct ImageLayer {
    image: Option<Id>,
    key: Option<Rgb>,
    repeats: [bool; 2],
}
convert!(ImageLayer { image, key, repeats });

impl Node {
    pub fn of(layer: &model::Layer) -> Self {
        // No `..`, so that a new field does not compile until it is stored.
        let model::Layer {
            id,
            name,
            class,
            visible,
            locked,
            opacity,
            offset,
            parallax,
            tint,
            blend,
            in_game_only,
            properties,
            content,
            remainder,
        } = layer;
        let content = match content {
            model::Content::Tiles(_) => Content::Tiles,
            model::Content::Objects(objects) => Content::Objects(Form::of(objects)),
            model::Content::Image(image) => Content::Image(Form::of(image)),
            model::Content::Group(inner) => Content::Group(inner.iter().map(Self::of).collect()),
        };
        let (heading, rich_properties) = if content == Content::Tiles {
            (None, RichProperties::of(properties))
        } else {
            let (visible, opacity) = (Form::of(visible), Form::of(opacity));
            let heading = Heading { name: name.clone(), visible, locked: *locked, opacity };
            (Some(heading), RichProperties::all_of(properties))
        };
        Self {
            id: id.0,
            heading,
            class: class.clone(),
            offset: Form::of(offset),
            parallax: Form::of(parallax),
            tint: *tint,
            blend: Form::of(blend),
            in_game_only: *in_game_only,
            rich_properties,
            content,
            remainder: Form::of(remainder),
        }
    }

    /// Whether it is a tile layer that its [`TileLayer`] describes in full.
    pub fn is_plain(&self) -> bool {
        *self == Self::of(&model::Layer::of_tiles(self.id.into(), "", model::Size::default()))
    }

    /// Builds the tree, and takes its tile layers out of `tile_layers`. A node whose tile layer is absent is dropped.
    pub fn restore_all(nodes: Vec<Self>, tile_layers: &mut Vec<TileLayer>) -> Vec<model::Layer> {
        nodes.into_iter().filter_map(|node| node.restore(tile_layers)).collect()
    }

    fn restore(self, tile_layers: &mut Vec<TileLayer>) -> Option<model::Layer> {
        let Heading { name, visible, locked, opacity } = self.heading.unwrap_or_default();
        let headed = |content| model::Layer {
            visible: visible.0,
            locked,
            opacity: opacity.0.into(),
            ..model::Layer::new(self.id.into(), &name, content)
        };
        let mut layer = match self.content {
            Content::Tiles => {
                tile_layers.remove(tile_layers.iter().position(|it| it.id == self.id)?).restore()
            }
            Content::Objects(objects) => headed(model::Content::Objects(objects.restore())),
            Content::Image(image) => headed(model::Content::Image(image.restore())),
            Content::Group(inner) => headed(model::Content::Group(Self::restore_all(inner, tile_layers))),
        };
        self.rich_properties.insert_into(&mut layer.properties);
        Some(model::Layer {
            class: self.class,
            offset: self.offset.restore(),
            parallax: self.parallax.restore(),
            tint: self.tint,
            blend: self.blend.restore(),
            in_game_only: self.in_game_only,
            remainder: self.remainder.restore(),
            ..layer
        })
    }
}
