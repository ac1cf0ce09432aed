//! What one tile of an export shows.

use super::flip_bits;
use retile_model::maker::Slot;
use retile_model::{Bitmap, Drawing, Map, Orientation, Point, Project, Size, Tile, Tileset};
use retile_render::{EventArt, Part, Sprite, scaled, shadow};
use std::collections::{HashMap, HashSet};
use std::hash::{Hash, Hasher};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Source {
    /// At frame 0, and upright unless a cell's flips would place it otherwise.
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
    /// How far its bottom lies below that of its cell.
    pub drop: i32,
    /// How much taller than its cell it is, where the engine needs to know.
    pub overhang: i32,
    /// Whether a tile above it decides the passage, as a bridge does over water, so that it must not block.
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
        let first = tile.picture(0)?.rect.size();
        let is_regular = size == own
            && sprite.orientation.size(own) == own
            && tile.pictures().all(|picture| picture.rect.size() == first);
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

    pub fn tile(self, project: &Project) -> Option<&Tile> {
        project.tilesets.tile(self.sprite()?.tile)
    }

    pub fn set(self, project: &Project) -> Option<&Tileset> {
        Some(project.tilesets.locate(self.sprite()?.tile)?.0)
    }

    /// The sheet of an RPG Maker tileset that it comes from.
    pub fn slot(self, project: &Project) -> Option<Slot> {
        self.set(project)?.maker.as_ref().and(self.tile(project)?.attributes.maker.as_ref()?.slot())
    }

    /// Sorts the tiles of a set into its order, and what was baked from them after those.
    pub fn order(self, project: &Project) -> Option<impl Ord + use<>> {
        let sprite = self.sprite()?;
        let (set, position) = project.tilesets.locate(sprite.tile)?;
        let is_baked =
            self.is_covered || self.source != Self::plain(&set.tiles[position], sprite.shape).source;
        Some((is_baked, position, sprite.part == Part::Legs, sprite.shape))
    }

    /// The same look of another shape of its autotile.
    pub fn with_shape(self, shape: u8) -> Self {
        let source = self.sprite().map_or(self.source, |sprite| Source::Sprite(Sprite { shape, ..sprite }));
        Self { source, ..self }
    }

    /// The frames whose picture no earlier frame has.
    pub fn own_frames(self, project: &Project) -> Vec<u32> {
        let Some(tile) = self.tile(project) else { return vec![0] };
        let mut seen = HashSet::new();
        tile.pictures()
            .zip(0..)
            .filter(|(picture, _)| seen.insert(*picture))
            .map(|(_, frame)| frame)
            .collect()
    }

    /// Hashes what its pixels are made of, which is alike for the tilesets of a game that share a sheet.
    pub fn hash_art(self, project: &Project, frame: u32, hasher: &mut impl Hasher) {
        let (Some(sprite), Some(tile), Some(set)) = (self.sprite(), self.tile(project), self.set(project))
        else {
            return self.hash(hasher);
        };
        let is_table = tile.attributes.maker.as_ref().is_some_and(|maker| maker.is_table(sprite.shape));
        (tile.picture(frame as usize), tile.autotile.map(|style| style as u8), set.key, is_table)
            .hash(hasher);
        (sprite.shape, sprite.orientation, sprite.tint, sprite.part, self.size, self.fit).hash(hasher);
    }

    pub fn draw(self, project: &Project, frame: u32) -> Bitmap {
        let bitmap = match self.source {
            Source::Sprite(sprite) => Sprite { frame, ..sprite }.draw(project),
            Source::Shadow(bits) => shadow(bits, self.size),
            Source::Event(art) => art.draw(project),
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
