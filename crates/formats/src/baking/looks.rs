//! What one tile of an export shows.

use super::flip_bits;
use retile_model::maker::Slot;
use retile_model::terrain::TerrainSet;
use retile_model::{Bitmap, Document, Drawing, Map, Orientation, Point, Rgb, Size, Tile, Tileset};
use retile_render::{EventArt, Sprite, SpritePart, reduce, scaled, shadow};
use std::collections::{HashMap, HashSet};
use std::hash::{Hash, Hasher};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Source {
    /// The sprite is at frame 0, and upright unless a cell's flips would place it otherwise.
    Sprite(Sprite),
    Shadow(u8),
    Event(EventArt),
}

/// How a frame of another size fills its tile.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Fit {
    Top,
    Bottom,
    Stretch,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Look {
    pub source: Source,
    pub size: Size,
    /// The pixels by which the picture hangs below its cell.
    pub drop: i32,
    /// The pixels by which the picture is taller than its cell, where the engine needs to know.
    pub overhang: i32,
    /// Whether a tile above decides the passage, as a bridge does over water, so that this one must not block.
    pub is_covered: bool,
    fit: Fit,
}

impl Look {
    pub fn of(source: Source, size: Size) -> Self {
        Self { source, size, drop: 0, overhang: 0, is_covered: false, fit: Fit::Top }
    }

    /// A shape of a tile as its tileset shows it.
    pub fn plain(tile: &Tile, shape: u8) -> Self {
        Self::of(Source::Sprite(Sprite { shape, ..Sprite::of(tile.id) }), tile.size())
    }

    /// A sprite as a map shows it, with the flip bits of its cell. `None` if it shows nothing.
    pub(super) fn on_map(tile: &Tile, sprite: Sprite, map: &Map, hexagonal: bool) -> Option<(Self, u32)> {
        let own = tile.size();
        if own.area() == 0 || tile.autotile.is_some_and(|style| sprite.shape >= style.shapes()) {
            return None;
        }
        let (fit, size) = match map.drawing {
            Drawing::Stretched | Drawing::Maker => (Fit::Stretch, map.tile_size),
            Drawing::TopLeft => (Fit::Top, sprite.orientation.size(own)),
            Drawing::BottomLeft => (Fit::Bottom, sprite.orientation.size(own)),
        };
        let is_regular = size == own && sprite.orientation.size(own) == own && tile.has_even_frames();
        let drop = if fit == Fit::Top { size.height as i32 - map.tile_size.height as i32 } else { 0 };
        Some(match flip_bits(sprite.orientation, hexagonal).filter(|_| is_regular) {
            Some(flips) => {
                let source = Source::Sprite(Sprite { orientation: Orientation::UPRIGHT, ..sprite });
                (Self { drop, ..Self::of(source, size) }, flips)
            }
            None => (Self { drop, fit, ..Self::of(Source::Sprite(sprite), size) }, 0),
        })
    }

    pub fn stretched(self, size: Size) -> Self {
        Self { size, drop: 0, fit: Fit::Stretch, ..self }
    }

    pub fn sprite(self) -> Option<Sprite> {
        if let Source::Sprite(sprite) = self.source { Some(sprite) } else { None }
    }

    /// Whether the picture differs from the tile in its tileset, as when it is turned or tinted.
    pub fn is_baked(self) -> bool {
        self.sprite().is_none_or(|sprite| sprite != Sprite { shape: sprite.shape, ..Sprite::of(sprite.tile) })
    }

    pub fn tile(self, document: &Document) -> Option<&Tile> {
        document.tilesets.tile(self.sprite()?.tile)
    }

    pub fn set(self, document: &Document) -> Option<&Tileset> {
        Some(document.tilesets.locate(self.sprite()?.tile)?.0)
    }

    /// The sheet of an RPG Maker tileset that the tile comes from.
    pub fn slot(self, document: &Document) -> Option<Slot> {
        self.set(document)?.maker.as_ref().and(self.tile(document)?.attributes.maker.as_ref()?.slot())
    }

    /// A sort key that keeps a set's tiles in order, and puts their baked variants after them.
    pub fn order(self, document: &Document) -> Option<impl Ord + use<>> {
        let sprite = self.sprite()?;
        let (_, position) = document.tilesets.locate(sprite.tile)?;
        Some((self.is_covered || self.is_baked(), position, sprite.part == SpritePart::Legs, sprite.shape))
    }

    /// The same look of another shape of its autotile.
    pub fn with_shape(self, shape: u8) -> Self {
        let source = self.sprite().map_or(self.source, |sprite| Source::Sprite(Sprite { shape, ..sprite }));
        Self { source, ..self }
    }

    /// The frames whose picture no earlier frame has.
    pub fn own_frames(self, document: &Document) -> Vec<u32> {
        let Some(tile) = self.tile(document) else { return vec![0] };
        let mut seen = HashSet::new();
        tile.pictures()
            .zip(0..)
            .filter(|(picture, _)| seen.insert(*picture))
            .map(|(_, frame)| frame)
            .collect()
    }

    /// Hashes all that decides the pixels. Tilesets that share a sheet give the same hash.
    pub fn hash_art(self, document: &Document, frame: u32, hasher: &mut impl Hasher) {
        let (Some(sprite), Some(tile), Some(set)) = (self.sprite(), self.tile(document), self.set(document))
        else {
            return self.hash(hasher);
        };
        let is_table = tile.attributes.maker.as_ref().is_some_and(|maker| maker.is_table(sprite.shape));
        (tile.picture(frame as usize), tile.autotile.map(|style| style as u8), set.key, is_table)
            .hash(hasher);
        (sprite.shape, sprite.orientation, sprite.tint, sprite.part, self.size, self.fit).hash(hasher);
    }

    pub fn draw(self, document: &Document, frame: u32) -> Bitmap {
        let bitmap = match self.source {
            Source::Sprite(sprite) => Sprite { frame, ..sprite }.draw(document),
            Source::Shadow(bits) => shadow(bits, self.size),
            Source::Event(art) => art.draw(document),
        };
        let top = match self.fit {
            _ if bitmap.size() == self.size => return bitmap,
            Fit::Stretch => return scaled(&bitmap, self.size),
            Fit::Top => 0,
            Fit::Bottom => self.size.height as i32 - bitmap.size().height as i32,
        };
        let mut tile = Bitmap::new(self.size);
        tile.paste(&bitmap, Point::new(0, top));
        tile
    }
}

/// Every look of an export, numbered from 1 in the order in which they were asked for.
#[derive(Default)]
pub(crate) struct Looks {
    pub list: Vec<Look>,
    numbers: HashMap<Look, u32>,
}

impl Looks {
    pub fn number(&mut self, look: Look) -> u32 {
        *self.numbers.entry(look).or_insert_with(|| {
            self.list.push(look);
            self.list.len() as u32
        })
    }
}

/// The looks that share each key, in the order in which the keys first occur.
pub(crate) fn grouped<Key: Copy + Eq + Hash>(
    looks: &[Look],
    key: impl Fn(Look) -> Key,
) -> Vec<(Key, Vec<Look>)> {
    let (mut groups, mut positions) = (Vec::new(), HashMap::new());
    for (key, &look) in looks.iter().map(|look| (key(*look), look)) {
        let position = *positions.entry(key).or_insert(groups.len());
        groups.resize_with(positions.len(), || (key, Vec::new()));
        groups[position].1.push(look);
    }
    groups
}

/// An autotile as a terrain of its average colour. One without a name goes by its number.
pub(crate) fn autotile_terrains(document: &Document, tile: &Tile, number: usize) -> Option<TerrainSet> {
    let (style, own) = (tile.autotile?, &tile.attributes.name);
    let name = if own.is_empty() { format!("{style:?} {number}") } else { own.clone() };
    let average = reduce(&Sprite::of(tile.id).draw(document), Size::square(1)).pixels()[0];
    TerrainSet::of_autotile(tile, &name, Rgb::of(average))
}
