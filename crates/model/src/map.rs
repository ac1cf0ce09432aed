use crate::{
    Exit, Grid, Layer, MapId, MapLink, Neighbour, Object, ObjectId, Point, Position, Projection, Property,
    Remainder, RenderOrder, Rgba, Size, SourceFormat, TileId, TilesetId, legacy, pace,
};
use std::collections::BTreeSet;

/// The rules that a map is drawn by. They differ in where a tile of another size than the cell goes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Map {
    pub id: MapId,
    pub name: String,
    pub class: String,
    /// The file that the map came from. Empty for a new map.
    pub path: String,
    pub format: SourceFormat,
    pub number: i32,
    pub hidden: bool,
    /// In cells.
    pub size: Size,
    /// [`Map::set_tile_size`] changes it on a map that may have events.
    pub tile_size: Size,
    pub projection: Projection,
    pub render_order: RenderOrder,
    pub drawing: Drawing,
    pub background: Option<Rgba>,
    /// For an infinite map, the coordinates that its file gives the top left cell.
    pub first_cell: Option<Point>,
    /// Where the camera is when every layer lies at its own place, whatever its parallax factor.
    pub parallax_origin: Position,
    /// Whether the map goes on at its opposite edge, across and down.
    pub loops: [bool; 2],
    /// The map above this one in its game's tree.
    pub parent: Option<MapLink>,
    /// Sorts the maps that have one parent.
    pub order: i32,
    /// The cell where a new game starts, if that is on this map.
    pub start: Option<Point>,
    /// By how many cells resizing has moved the content since the file was read.
    pub shift: Point,
    /// Where the map lies in a world of maps, in pixels.
    pub world_place: Option<Point>,
    /// The maps that are reached by walking off the edges.
    pub neighbours: Vec<Neighbour>,
    /// The sets that the map's file names, used or not. Cells may hold tiles of any set.
    pub tilesets: Vec<TilesetId>,
    /// The tree of layers, bottom first. [`Map::all_layers`] and [`Map::tile_layers`] also go into the groups.
    pub layers: Vec<Layer>,
    /// Bits 1, 2, 4 and 8 darken a cell's quarters, in reading order.
    pub shadows: Grid<u8>,
    pub regions: Grid<u8>,
    /// The greatest object id ever given out, so that none is used twice.
    pub last_object: u32,
    pub properties: Vec<Property>,
    /// The code page in which the game's text was read, where its files do not name one.
    pub code_page: String,
    pub origin: legacy::MapOrigin,
    pub remainder: Remainder,
}

impl Map {
    /// A map with no layers.
    pub fn new(id: MapId, name: &str, size: Size, tile_size: Size) -> Self {
        Self {
            id,
            name: name.to_owned(),
            class: String::new(),
            path: String::new(),
            format: SourceFormat::None,
            number: 0,
            hidden: false,
            size,
            tile_size,
            projection: Projection::default(),
            render_order: RenderOrder::default(),
            drawing: Drawing::default(),
            background: None,
            first_cell: None,
            parallax_origin: Position::ZERO,
            loops: [false; 2],
            parent: None,
            order: 0,
            start: None,
            shift: Point::default(),
            world_place: None,
            neighbours: Vec::new(),
            tilesets: Vec::new(),
            layers: Vec::new(),
            shadows: Grid::new(size),
            regions: Grid::new(size),
            last_object: 0,
            properties: Vec::new(),
            code_page: String::new(),
            origin: legacy::MapOrigin::default(),
            remainder: Remainder::default(),
        }
    }

    pub fn pixel_size(&self) -> Size {
        Size::new(self.size.width * self.tile_size.width, self.size.height * self.tile_size.height)
    }

    /// The place in the map's picture from which the offsets of image layers count.
    pub fn image_origin(&self) -> Position {
        let rows = self.origin.stated_rows.unwrap_or(self.size.height);
        crate::Layout::new(self).image_origin(self.first_cell.unwrap_or_default(), rows)
    }

    /// Changes the size of a cell. Each event goes on covering its own cell.
    pub fn set_tile_size(&mut self, size: Size) {
        if std::mem::replace(&mut self.tile_size, size) == size {
            return;
        }
        let cell = Position::from(size);
        let with_events =
            self.leaves_mut().filter(|layer| layer.objects().iter().any(|it| it.event.is_some()));
        for event in with_events.filter_map(Layer::objects_mut).flatten().filter(|it| it.event.is_some()) {
            let place = Position::new(event.at.x() / event.size.x(), event.at.y() / event.size.y());
            (event.at, event.size) = (place.times(cell), cell);
        }
    }

    /// The tiles in the map's cells.
    pub fn used_tiles(&self) -> BTreeSet<TileId> {
        pace::finish(pace::used_tiles(&[self]))
    }

    /// Every object, bottom layer first.
    pub fn objects(&self) -> impl Iterator<Item = &Object> {
        self.all_layers().flat_map(Layer::objects)
    }

    pub fn object(&self, id: ObjectId) -> Option<&Object> {
        self.objects().find(|object| object.id == id)
    }

    pub fn object_mut(&mut self, id: ObjectId) -> Option<&mut Object> {
        let holder = self.leaves_mut().find(|layer| layer.objects().iter().any(|object| object.id == id))?;
        holder.objects_mut()?.iter_mut().find(|object| object.id == id)
    }

    pub fn new_object_id(&mut self) -> ObjectId {
        self.last_object = self.last_object.saturating_add(1);
        ObjectId::new(self.last_object)
    }

    /// Every door, with the object that it belongs to.
    pub fn exits(&self) -> impl Iterator<Item = (&Object, &Exit)> {
        self.objects().flat_map(|object| object.exits.iter().map(move |exit| (object, exit)))
    }
}
