use crate::maker::{MakerSet, Slot, TerrainType};
use crate::terrain::TerrainSet;
use crate::{
    ImageId, Point, Position, Property, Rect, Remainder, Rgb, Run, Size, SourceFormat, Tile, TilesetId,
    legacy,
};
use std::sync::Arc;

/// An ordered set of tiles; TaT calls it a palette. Users see tiles numbered from 1 in this order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tileset {
    pub id: TilesetId,
    pub name: String,
    pub class: String,
    /// The file that it came from or, while `missing`, how that was referred to. Empty for a new set.
    pub path: String,
    pub format: SourceFormat,
    /// Stands in for a file that a map names but that has not been opened.
    pub missing: bool,
    pub hidden: bool,
    /// The usual size of its tiles. Some formats allow others among them.
    pub tile_size: Size,
    /// Its width in tiles: that of its source image, unless the user chose another. With runs, that of the widest.
    pub columns: Option<u32>,
    /// Its parts, where they have widths of their own. Set them with [`Tileset::lay_out`].
    pub runs: Vec<Run>,
    /// A colour drawn as transparent. A setting: the pixels keep it.
    pub key: Option<Rgb>,
    /// Set while the tiles are a grid cut from one image.
    pub cut: Option<Cut>,
    /// What `cut` was before tiles were moved, added, redrawn or animated. Downloads keep its margin and spacing.
    pub former_cut: Option<Cut>,
    pub maker: Option<MakerSet>,
    /// For a chipset, its game's terrains from number 1 on.
    pub terrain_types: Vec<TerrainType>,
    /// For a tileset of an older RPG Maker, how the numbers in its tiles' remainders map to its sheets.
    pub numbering: Option<Numbering>,
    /// The pictures that the set's file names, in that file's order, where its tiles alone do not tell them.
    pub sheets: Vec<Option<ImageId>>,
    /// Added to the place of every tile drawn, in pixels.
    pub offset: Point,
    /// `None` for the bottom left or, on an isometric map, the bottom centre.
    pub alignment: Option<Alignment>,
    /// Whether the tiles are scaled to the cells of the map that they are on.
    pub fills_cell: bool,
    /// Whether a scaled tile keeps its proportions.
    pub keeps_aspect: bool,
    /// Where a newer version of the art can be had. Never fetched.
    pub update_address: String,
    pub properties: Vec<Property>,
    pub origin: legacy::TilesetOrigin,
    pub remainder: Remainder,
    pub tiles: Vec<Tile>,
    /// The terrains that were marked on the tiles. Autotiles are terrains too, by [`TerrainSet::of_autotile`].
    pub terrains: Arc<Vec<TerrainSet>>,
}

impl Tileset {
    pub fn new(id: TilesetId, name: &str, tile_size: Size) -> Self {
        Self {
            id,
            name: name.to_owned(),
            path: String::new(),
            class: String::new(),
            format: SourceFormat::None,
            missing: false,
            hidden: false,
            tile_size,
            columns: None,
            runs: Vec::new(),
            key: None,
            cut: None,
            former_cut: None,
            maker: None,
            terrain_types: Vec::new(),
            numbering: None,
            sheets: Vec::new(),
            offset: Point::default(),
            alignment: None,
            fills_cell: false,
            keeps_aspect: false,
            update_address: String::new(),
            properties: Vec::new(),
            origin: legacy::TilesetOrigin::default(),
            remainder: Remainder::default(),
            tiles: Vec::new(),
            terrains: Arc::default(),
        }
    }

    /// The slots of an RPG Maker tileset that have a sheet.
    pub fn slots(&self) -> impl Iterator<Item = (Slot, ImageId)> {
        self.maker.iter().flat_map(MakerSet::filled)
    }

    /// How its tiles were cut from an image, whether or not they have been edited since.
    pub fn source_cut(&self) -> Option<Cut> {
        self.cut.or(self.former_cut)
    }

    /// The columns in which its tiles lie in their image, whatever width it has been given since.
    pub fn cut_columns(&self) -> Option<u32> {
        let top = |tile: &Tile| tile.picture(0).map(|picture| picture.rect.y);
        let first_row = self.tiles.iter().take_while(|tile| top(tile) == self.tiles.first().and_then(top));
        let is_plain = self.tiles.iter().all(|tile| tile.frames().is_empty());
        self.cut.filter(|_| is_plain).map(|_| first_row.count() as u32).or(self.columns)
    }

    /// Records that the tiles are no longer a plain grid of their image.
    pub fn leave_cut(&mut self) {
        self.former_cut = self.cut.take().or(self.former_cut);
    }
}

/// One of nine points of a rectangle, such as the one at which a tile object is placed and turned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Alignment {
    TopLeft,
    Top,
    TopRight,
    Left,
    Centre,
    Right,
    BottomLeft,
    Bottom,
    BottomRight,
}

impl Alignment {
    /// As shares of the width and height.
    pub fn anchor(self) -> Position {
        Position::new(f64::from(self as u8 % 3) / 2.0, f64::from(self as u8 / 3) / 2.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Numbering {
    /// RPG Maker 2000 and 2003: one chipset.
    Chipset,
    /// RPG Maker XP: a tall sheet, then seven autotiles.
    Xp,
}

/// How a sheet is cut into tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cut {
    pub image: ImageId,
    /// Pixels before the first tile, across and down.
    pub margin: u32,
    /// Pixels between tiles.
    pub spacing: u32,
}

impl Cut {
    /// The columns and rows of whole tiles in an image.
    pub fn grid(self, image: Size, tile: Size) -> Size {
        let count = |length: u32, side: u32| {
            length.saturating_sub(self.margin).saturating_add(self.spacing)
                / side.saturating_add(self.spacing).max(1)
        };
        Size::new(count(image.width, tile.width), count(image.height, tile.height))
    }

    /// The pixels of the tile in a column and row.
    pub fn rect(self, place: Point, tile: Size) -> Rect {
        let start = |place: i32, side: u32| {
            let step = i64::from(side) + i64::from(self.spacing);
            (i64::from(self.margin) + i64::from(place) * step).min(i64::from(i32::MAX)) as i32
        };
        Rect::at(Point::new(start(place.x, tile.width), start(place.y, tile.height)), tile)
    }
}
