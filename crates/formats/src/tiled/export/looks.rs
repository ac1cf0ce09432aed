//! What one of Tiled's tiles shows, and which of them each layer of a map needs.

use crate::tiled::flip_bits;
use retile_model::{Bitmap, Drawing, Grid, Map, Orientation, Point, Project, Size, Tile};
use retile_render::{Pass, Sprite, scaled, shadow, stack};
use std::collections::{BTreeMap, HashMap};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Source {
    /// At frame 0, and upright unless Tiled's own flips would place it otherwise.
    Sprite(Sprite),
    Shadow(u8),
}

/// How a frame of another size fills its tile.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Fit {
    Top,
    Bottom,
    Stretch,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Look {
    pub source: Source,
    pub size: Size,
    /// The tileset's vertical offset, where the engine anchors tall tiles at another corner than the map does.
    pub offset: i32,
    fit: Fit,
}

impl Look {
    /// A shape of a tile as its tileset shows it.
    pub fn plain(tile: &Tile, shape: u8) -> Self {
        let source = Source::Sprite(Sprite { shape, ..Sprite::of(tile.id) });
        Self { source, size: tile.size(), offset: 0, fit: Fit::Top }
    }

    /// A sprite as a map shows it, with the flip bits of its cell. `None` if it shows nothing.
    fn on_map(tile: &Tile, sprite: Sprite, map: &Map, for_phaser: bool) -> Option<(Self, u32)> {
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
        // Tiled hangs a tile from its bottom and adds the offset; Phaser hangs it from its top and subtracts it.
        let offset = match (fit, for_phaser) {
            (Fit::Top, false) | (Fit::Bottom, true) => size.height as i32 - map.tile_size.height as i32,
            _ => 0,
        };
        Some(if is_regular {
            let source = Source::Sprite(Sprite { orientation: Orientation::UPRIGHT, ..sprite });
            (Self { source, size, offset, fit: Fit::Top }, flip_bits(sprite.orientation))
        } else {
            (Self { source: Source::Sprite(sprite), size, offset, fit }, 0)
        })
    }

    pub fn sprite(self) -> Option<Sprite> {
        if let Source::Sprite(sprite) = self.source { Some(sprite) } else { None }
    }

    pub fn tile(self, project: &Project) -> Option<&Tile> {
        project.tilesets.tile(self.sprite()?.tile)
    }

    /// The same look of another shape of its autotile.
    pub fn with_shape(self, shape: u8) -> Self {
        let source = self.sprite().map_or(self.source, |sprite| Source::Sprite(Sprite { shape, ..sprite }));
        Self { source, ..self }
    }

    pub fn draw(self, project: &Project, frame: u32) -> Bitmap {
        let bitmap = match self.source {
            Source::Sprite(sprite) => Sprite { frame, ..sprite }.draw(project),
            Source::Shadow(bits) => shadow(bits, self.size),
        };
        let own = bitmap.size();
        let mut tile = Bitmap::new(self.size);
        match self.fit {
            _ if own == self.size => return bitmap,
            Fit::Stretch => return scaled(&bitmap, self.size),
            Fit::Top => tile.paste(&bitmap, Point::default()),
            Fit::Bottom => tile.paste(&bitmap, Point::new(0, self.size.height as i32 - own.height as i32)),
        }
        tile
    }
}

/// Every look of an export, numbered from 1 in the order in which they were asked for.
#[derive(Default)]
pub(super) struct Looks {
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

/// Which of Tiled's layers a sprite goes to: its pass, and its layer's position or `None` for the shadows.
pub(super) type Plane = (Pass, Option<usize>);
const SHADOWS: Plane = (Pass::Legs, None);

/// A map's sprites as layers in drawing order. A cell is a look's number under Tiled's flip bits.
pub(super) fn planes(
    project: &Project,
    map: &Map,
    for_phaser: bool,
    looks: &mut Looks,
) -> BTreeMap<Plane, Grid<u32>> {
    let mut planes = BTreeMap::new();
    let mut put = |plane: Plane, at: Point, cell: u32| {
        planes.entry(plane).or_insert_with(|| Grid::new(map.size)).set(at, cell);
    };
    let (mut sprites, mut known) = (Vec::new(), HashMap::new());
    for at in map.size.rect().points() {
        stack(project, map, at, &mut sprites);
        for stacked in &sprites {
            let cell = *known.entry(stacked.sprite).or_insert_with(|| {
                let tile = project.tilesets.tile(stacked.sprite.tile);
                let sprite = Sprite {
                    shape: tile.and_then(|t| t.autotile).map_or(0, |_| stacked.sprite.shape),
                    ..stacked.sprite
                };
                let look = tile.and_then(|tile| Look::on_map(tile, sprite, map, for_phaser));
                look.map_or(0, |(look, flips)| looks.number(look) | flips)
            });
            put((stacked.pass, Some(stacked.layer)), at, cell);
        }
        if let bits @ 1.. = map.shadows.get(at) & 15 {
            let look = Look { source: Source::Shadow(bits), size: map.tile_size, offset: 0, fit: Fit::Top };
            put(SHADOWS, at, looks.number(look));
        }
    }
    // An empty layer is still the user's.
    for position in 0..map.layers.len() {
        let pass = Pass::of_layer(map, position);
        planes.entry((pass, Some(position))).or_insert_with(|| Grid::new(map.size));
    }
    planes
}
