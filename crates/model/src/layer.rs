//! A layer of a map: tiles, objects, an image, or a group of layers.

use crate::{
    Blend, Cell, Grid, ImageId, LayerId, Number, Object, Position, Property, Remainder, Rgb, Rgba, Size, Tint,
};
use std::sync::{Arc, LazyLock};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layer {
    pub id: LayerId,
    pub name: String,
    pub class: String,
    pub visible: bool,
    pub locked: bool,
    /// From 0 to 1. It is part of the picture, unlike the editor's dimming.
    pub opacity: Number,
    /// In pixels.
    pub offset: Position,
    /// How far the layer moves when the camera moves a pixel.
    pub parallax: Position,
    /// Multiplies the layer's colours.
    pub tint: Option<Rgba>,
    /// As in Tiled, the layers in a group do not inherit its mode.
    pub blend: Blend,
    /// Whether only the in-game view draws the layer, as with RPG Maker's events and parallax.
    pub in_game_only: bool,
    pub properties: Vec<Property>,
    pub content: Content,
    pub remainder: Remainder,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Content {
    Tiles(TileLayer),
    Objects(ObjectLayer),
    Image(ImageLayer),
    /// Bottom first.
    Group(Vec<Layer>),
}

/// Both grids have the size of the map.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TileLayer {
    pub cells: Grid<Cell>,
    pub tints: Grid<Tint>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ObjectLayer {
    pub objects: Arc<Vec<Object>>,
    /// Whether the objects are drawn in the order of the list, rather than by their y.
    pub in_list_order: bool,
    /// The colour of the objects' outlines in the editor.
    pub colour: Option<Rgba>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ImageLayer {
    pub image: Option<ImageId>,
    /// A colour drawn as transparent.
    pub key: Option<Rgb>,
    /// Across and down.
    pub repeats: [bool; 2],
}

static NO_TILES: LazyLock<TileLayer> = LazyLock::new(TileLayer::default);

impl Layer {
    pub fn new(id: LayerId, name: &str, content: Content) -> Self {
        Self {
            id,
            name: name.to_owned(),
            class: String::new(),
            visible: true,
            locked: false,
            opacity: Number::ONE,
            offset: Position::ZERO,
            parallax: Position::ONE,
            tint: None,
            blend: Blend::Normal,
            in_game_only: false,
            properties: Vec::new(),
            content,
            remainder: Remainder::default(),
        }
    }

    /// An empty tile layer.
    pub fn of_tiles(id: LayerId, name: &str, size: Size) -> Self {
        Self::of_cells(id, name, Grid::new(size))
    }

    /// A tile layer with these cells, and no tints.
    pub fn of_cells(id: LayerId, name: &str, cells: Grid<Cell>) -> Self {
        Self::new(id, name, Content::Tiles(TileLayer { tints: Grid::new(cells.size()), cells }))
    }

    pub fn of_objects(id: LayerId, name: &str, objects: Vec<Object>) -> Self {
        let objects = ObjectLayer { objects: Arc::new(objects), ..ObjectLayer::default() };
        Self::new(id, name, Content::Objects(objects))
    }

    #[inline]
    pub fn tiles(&self) -> Option<&TileLayer> {
        if let Content::Tiles(tiles) = &self.content { Some(tiles) } else { None }
    }

    #[inline]
    pub fn tiles_mut(&mut self) -> Option<&mut TileLayer> {
        if let Content::Tiles(tiles) = &mut self.content { Some(tiles) } else { None }
    }

    /// A layer of another kind has a grid of no size.
    #[inline]
    pub fn cells(&self) -> &Grid<Cell> {
        &self.tiles().unwrap_or_else(|| &NO_TILES).cells
    }

    /// A layer of another kind has a grid of no size.
    #[inline]
    pub fn tints(&self) -> &Grid<Tint> {
        &self.tiles().unwrap_or_else(|| &NO_TILES).tints
    }

    /// A layer of another kind has none, and neither has a group.
    pub fn objects(&self) -> &[Object] {
        if let Content::Objects(layer) = &self.content { &layer.objects } else { &[] }
    }

    /// Copies the list if an undo step shares it.
    pub fn objects_mut(&mut self) -> Option<&mut Vec<Object>> {
        match &mut self.content {
            Content::Objects(layer) => Some(Arc::make_mut(&mut layer.objects)),
            _ => None,
        }
    }
}
