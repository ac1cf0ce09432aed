use crate::{
    CodeId, Grid, LayerId, MapId, MapObject, Orientation, Point, Property, Real, Rgba, Size, TileId,
    TilesetId, Tint, legacy,
};
use serde::{Deserialize, Serialize};
use std::{collections::BTreeSet, sync::Arc};

/// The blocked part of a cell, as seen on the map. A corner is the half with its right angle there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Collision {
    #[default]
    None,
    Full,
    TopLeft,
    TopRight,
    BottomRight,
    BottomLeft,
}

impl Collision {
    pub fn is_none(&self) -> bool {
        *self == Self::None
    }

    /// The zone's corners, clockwise, in a cell whose sides run from 0 to 1.
    pub fn outline(self) -> &'static [(u8, u8)] {
        match self {
            Self::None => &[],
            Self::Full => &[(0, 0), (1, 0), (1, 1), (0, 1)],
            Self::TopLeft => &[(0, 0), (1, 0), (0, 1)],
            Self::TopRight => &[(1, 0), (1, 1), (0, 0)],
            Self::BottomRight => &[(1, 1), (0, 1), (1, 0)],
            Self::BottomLeft => &[(0, 1), (0, 0), (1, 1)],
        }
    }

    /// The zone after its cell is turned or flipped.
    pub fn oriented(self, orientation: Orientation) -> Self {
        let corner = |zone: Self| zone.outline().first().map(|&(x, y)| Point::new(x.into(), y.into()));
        if matches!(self, Self::None | Self::Full) {
            return self;
        }
        [Self::TopLeft, Self::TopRight, Self::BottomRight, Self::BottomLeft]
            .into_iter()
            .find(|&zone| corner(zone).map(|at| orientation.source(at, Size::square(2))) == corner(self))
            .unwrap_or(self)
    }
}

/// One place of one layer. Collision and codes need no tile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct Cell {
    pub tile: Option<TileId>,
    /// Which shape of an autotile; 0 for other tiles.
    pub shape: u8,
    pub orientation: Orientation,
    pub collision: Collision,
    pub codes: [Option<CodeId>; 2],
    /// RPG Toolkit's tile type: 0 normal, 1 solid, 2 under, 3 north–south only, 4 east–west only,
    /// 11–18 stairs to layer 1–8.
    pub tile_type: u8,
}

impl Cell {
    pub fn of(tile: TileId) -> Self {
        Self { tile: Some(tile), ..Self::default() }
    }
}

/// Its grids have the size of the map. The project file stores them apart from the other fields.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Layer {
    pub id: LayerId,
    pub name: String,
    pub visible: bool,
    pub locked: bool,
    /// From 0 to 1. Part of the picture, unlike the editor's dimming.
    pub opacity: Real,
    pub properties: Vec<Property>,
    #[serde(skip)]
    pub cells: Grid<Cell>,
    #[serde(skip)]
    pub tints: Grid<Tint>,
}

impl Layer {
    pub fn new(id: LayerId, name: &str, size: Size) -> Self {
        Self {
            id,
            name: name.to_owned(),
            visible: true,
            locked: false,
            opacity: Real(1.0),
            properties: Vec::new(),
            cells: Grid::new(size),
            tints: Grid::new(size),
        }
    }
}

/// The rules that a map is drawn by. They differ in where a tile of another size than the cell goes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Drawing {
    #[default]
    TopLeft,
    /// As in Tiled.
    BottomLeft,
    /// Scaled to the cell, as 16-pixel tiles are on an RPG Toolkit board.
    Stretched,
    /// Scaled to the cell, with shadows and table legs above the first two layers and starred tiles on top.
    Maker,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Map {
    pub id: MapId,
    pub name: String,
    /// The file that it came from. Empty for a new map.
    pub path: String,
    /// The name of the format that it came from, for users to read.
    pub format: String,
    pub number: i32,
    pub hidden: bool,
    /// In cells.
    pub size: Size,
    pub tile_size: Size,
    pub background: Option<Rgba>,
    pub drawing: Drawing,
    /// The sets that its file names, used or not. Cells may hold tiles of any set.
    pub tilesets: Vec<TilesetId>,
    /// Bottom first.
    pub layers: Vec<Layer>,
    /// Bits 1, 2, 4 and 8 darken a cell's quarters, in reading order.
    #[serde(skip)]
    pub shadows: Grid<u8>,
    #[serde(skip)]
    pub regions: Grid<u8>,
    pub objects: Arc<Vec<MapObject>>,
    pub properties: Vec<Property>,
    pub origin: legacy::MapOrigin,
}

impl Map {
    /// A map with no layers.
    pub fn new(id: MapId, name: &str, size: Size, tile_size: Size) -> Self {
        Self {
            id,
            name: name.to_owned(),
            path: String::new(),
            format: String::new(),
            number: 0,
            hidden: false,
            size,
            tile_size,
            background: None,
            drawing: Drawing::default(),
            tilesets: Vec::new(),
            layers: Vec::new(),
            shadows: Grid::new(size),
            regions: Grid::new(size),
            objects: Arc::default(),
            properties: Vec::new(),
            origin: legacy::MapOrigin::default(),
        }
    }

    pub fn pixel_size(&self) -> Size {
        Size::new(self.size.width * self.tile_size.width, self.size.height * self.tile_size.height)
    }

    pub fn layer(&self, id: LayerId) -> Option<&Layer> {
        self.layers.iter().find(|layer| layer.id == id)
    }

    pub fn layer_mut(&mut self, id: LayerId) -> Option<&mut Layer> {
        self.layers.iter_mut().find(|layer| layer.id == id)
    }

    pub fn used_tiles(&self) -> BTreeSet<TileId> {
        crate::pace::finish(crate::pace::used_tiles(&[self]))
    }
}
