//! Draws any part of a map at any cell size.

use crate::blend::Coverage;
use crate::{Painter, Pass, Raster, Sprite, Stacked, Time, shadow, stack};
use retile_model::{Bitmap, Drawing, LayerId, Map, Point, Project, Rect, Size, TileId};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

/// Past this many bytes of prepared sprites, they are dropped and made again as needed.
const CACHE_BYTES: usize = 32 << 20;
/// A sprite is not enlarged to more pixels than this ahead of time, but piece by piece as it is drawn.
const LARGEST_PREPARED: u64 = 1 << 20;

/// How a map is to be drawn.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct MapOptions {
    /// The layers to draw; `None` for the visible ones.
    pub layers: Option<Vec<LayerId>>,
    /// Layers drawn fainter than they are, from 0 to 255. An aid to editing.
    pub dimmed: Vec<(LayerId, u8)>,
    pub no_background: bool,
    /// The pixels of a cell; `None` for the map's tile size. Tiles are averaged down or repeated up to it.
    pub cell: Option<Size>,
}

/// The animated tiles in a drawing, each with the frame that it shows.
pub type Shown = FxHashMap<TileId, u32>;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key {
    Sprite(Sprite, u8),
    Shadow(u8),
}

struct Prepared {
    bitmap: Bitmap,
    /// What it is drawn at: the bitmap's size, unless it is enlarged past [`LARGEST_PREPARED`].
    size: Size,
    coverage: Coverage,
    /// Whether its tile has other frames.
    plays: bool,
}

impl Prepared {
    #[inline]
    fn draw(&self, target: &mut Bitmap, at: Point) {
        let own = self.bitmap.size();
        if self.size == own {
            return self.coverage.draw(target, &self.bitmap, at);
        }
        let Some(part) = Rect::at(at, self.size).intersection(target.size().rect()) else { return };
        let source = |at: i32, own: u32, size: u32| (i64::from(at) * i64::from(own) / i64::from(size)) as i32;
        let enlarged = Bitmap::from_fn(part.size(), |pixel| {
            let x = source(part.x - at.x + pixel.x, own.width, self.size.width);
            self.bitmap.get(Point::new(x, source(part.y - at.y + pixel.y, own.height, self.size.height)))
        });
        self.coverage.draw(target, &enlarged, part.origin());
    }
}

/// Holds sprites ready for drawing. Make a new one when the tiles, the map's rules or the cell size change.
#[derive(Default)]
pub struct Compositor {
    slots: FxHashMap<Key, usize>,
    prepared: Vec<Prepared>,
    bytes: usize,
}

/// A map with its options resolved.
pub struct MapPicture<'a> {
    project: &'a Project,
    map: &'a Map,
    time: Time,
    cell: Size,
    background: Option<[u8; 4]>,
    /// By layer; 0 for one that is not drawn.
    opacities: Vec<u8>,
    /// How many cells past its own the largest tile reaches.
    reach: u32,
}

impl<'a> MapPicture<'a> {
    pub fn new(project: &'a Project, map: &'a Map, options: &MapOptions, time: Time) -> Self {
        Self::with_reach(project, map, options, time, whole_reach(project, map))
    }

    pub(crate) fn with_reach(
        project: &'a Project,
        map: &'a Map,
        options: &MapOptions,
        time: Time,
        reach: u32,
    ) -> Self {
        let opacities = map.layers.iter().map(|layer| {
            let shown = options.layers.as_ref().map_or(layer.visible, |layers| layers.contains(&layer.id));
            let dim = options.dimmed.iter().find(|(id, _)| *id == layer.id).map_or(255, |(_, dim)| *dim);
            if shown { (layer.opacity.0.clamp(0.0, 1.0) * f32::from(dim)).round() as u8 } else { 0 }
        });
        Self {
            project,
            map,
            time,
            cell: options.cell.unwrap_or(map.tile_size).max(Size::square(1)),
            background: map.background.filter(|_| !options.no_background),
            opacities: opacities.collect(),
            reach,
        }
    }

    fn prepare(&self, key: Key) -> Prepared {
        let (mut bitmap, opacity, plays) = match key {
            Key::Shadow(bits) => (shadow(bits, self.map.tile_size), 255, false),
            Key::Sprite(sprite, opacity) => {
                let plays = self.project.tilesets.tile(sprite.tile).is_some_and(|tile| tile.plays());
                (sprite.draw(self.project), opacity, plays)
            }
        };
        let (own, grid) = (bitmap.size(), self.map.tile_size);
        let scaled = |own: u32, cell: u32, grid: u32| {
            (u64::from(own) * u64::from(cell)).div_ceil(grid.into()).min(1 << 30) as u32
        };
        let size = match self.map.drawing {
            Drawing::Stretched | Drawing::Maker => self.cell,
            _ => Size::new(
                scaled(own.width, self.cell.width, grid.width),
                scaled(own.height, self.cell.height, grid.height),
            ),
        };
        if size != own && size.area() <= own.area().max(LARGEST_PREPARED) {
            bitmap = crate::scaled(&bitmap, size);
        }
        if opacity != 255 {
            for pixel in bitmap.pixels_mut() {
                pixel[3] = ((u32::from(pixel[3]) * u32::from(opacity) + 127) / 255) as u8;
            }
        }
        Prepared { coverage: Coverage::of(&bitmap), bitmap, size, plays }
    }
}

/// How many cells past its own the largest of some tiles reaches. They are asked for only if it can matter.
pub(crate) fn reach<T: IntoIterator<Item = TileId>>(
    project: &Project,
    map: &Map,
    tiles: impl FnOnce() -> T,
) -> u32 {
    if matches!(map.drawing, Drawing::Stretched | Drawing::Maker) {
        return 0;
    }
    // Any tile may be turned, so its longer side counts against the cell's shorter one.
    let cell = map.tile_size.width.min(map.tile_size.height).max(1);
    let sizes = tiles().into_iter().filter_map(|id| project.tilesets.tile(id)).map(|tile| tile.size());
    sizes.map(|size| size.width.max(size.height).saturating_sub(1) / cell).max().unwrap_or(0)
}

/// The reach of all the tiles on a map.
pub(crate) fn whole_reach(project: &Project, map: &Map) -> u32 {
    // Usually no tile at all is oversized, which is quicker to learn than which tiles a large map uses.
    let all = || project.tilesets.iter().flat_map(|set| &set.tiles).map(|tile| tile.id);
    let tiles: usize = project.tilesets.iter().map(|set| set.tiles.len()).sum();
    if (tiles as u64) < map.size.area() && reach(project, map, all) == 0 {
        return 0;
    }
    reach(project, map, || map.used_tiles())
}

impl Compositor {
    /// Draws `area`, in pixels of the picture, and notes the animated tiles in it.
    pub fn draw(&mut self, picture: &MapPicture, area: Rect, shown: &mut Shown) -> Bitmap {
        let MapPicture { project, map, cell, .. } = *picture;
        let mut target = Bitmap::filled(area.size(), picture.background.unwrap_or_default());
        let (width, height) = (cell.width as i32, cell.height as i32);
        let cell_at = |x: i32, y: i32| Point::new(x.div_euclid(width), y.div_euclid(height));
        let cells = Rect::spanning(cell_at(area.x, area.y), cell_at(area.right() - 1, area.bottom() - 1));
        let Some(cells) = cells.grown(picture.reach).intersection(map.size.rect()) else { return target };
        // Where tiles spill over their cells, each layer is finished before the next, and shadows come last.
        let top = map.layers.len();
        let rounds = if picture.reach == 0 { vec![None] } else { (0..=top).map(Some).collect() };
        let (mut sprites, mut slots) = (Vec::new(), Vec::new());
        for only in rounds {
            for at in cells.points() {
                let shadow = if only.is_none_or(|layer| layer == top) { map.shadows.get(at) & 15 } else { 0 };
                let has_tile = |layer: usize| layer < top && map.layers[layer].cells.get(at).tile.is_some();
                if shadow == 0 && only.is_some_and(|layer| !has_tile(layer)) {
                    continue;
                }
                if self.bytes > CACHE_BYTES {
                    *self = Self::default();
                }
                stack(project, map, at, &mut sprites);
                sprites
                    .retain(|s| picture.opacities[s.layer] > 0 && only.is_none_or(|layer| layer == s.layer));
                self.visible_slots(picture, &sprites, shadow, shown, &mut slots);
                for prepared in slots.iter().rev().map(|&slot| &self.prepared[slot]) {
                    let stands = map.drawing == Drawing::BottomLeft;
                    let lift = if stands { prepared.size.height as i32 - height } else { 0 };
                    prepared
                        .draw(&mut target, Point::new(at.x * width - area.x, at.y * height - area.y - lift));
                }
            }
        }
        target
    }

    /// Fills `slots` from the top of a cell down to the first sprite that hides the rest.
    fn visible_slots(
        &mut self,
        picture: &MapPicture,
        sprites: &[Stacked],
        mut shadow: u8,
        shown: &mut Shown,
        slots: &mut Vec<usize>,
    ) {
        slots.clear();
        for &Stacked { pass, layer, sprite } in sprites.iter().rev() {
            if pass == Pass::Ground && shadow != 0 {
                slots.push(self.slot(picture, Key::Shadow(std::mem::take(&mut shadow))));
            }
            let mut slot = self.slot(picture, Key::Sprite(sprite, picture.opacities[layer]));
            if self.prepared[slot].plays {
                let frame = *shown.entry(sprite.tile).or_insert_with(|| {
                    picture.project.tilesets.tile(sprite.tile).map_or(0, |tile| picture.time.frame(tile))
                });
                slot = self.slot(picture, Key::Sprite(Sprite { frame, ..sprite }, picture.opacities[layer]));
            }
            slots.push(slot);
            let top = &self.prepared[slot];
            if top.coverage == Coverage::Opaque && top.size == picture.cell {
                return;
            }
        }
        if shadow != 0 && picture.opacities.iter().any(|&opacity| opacity > 0) {
            slots.push(self.slot(picture, Key::Shadow(shadow)));
        }
    }

    #[inline]
    fn slot(&mut self, picture: &MapPicture, key: Key) -> usize {
        *self.slots.entry(key).or_insert_with(|| {
            let prepared = picture.prepare(key);
            self.bytes += prepared.bitmap.bytes().len() + size_of::<(Key, Prepared)>();
            self.prepared.push(prepared);
            self.prepared.len() - 1
        })
    }
}

impl Raster for MapPicture<'_> {
    fn size(&self) -> Size {
        let Size { width, height } = self.map.size;
        Size::new(width.saturating_mul(self.cell.width), height.saturating_mul(self.cell.height))
    }

    fn row_step(&self) -> u32 {
        self.cell.height
    }

    fn painter(&self) -> Painter<'_> {
        let (mut compositor, mut shown) = (Compositor::default(), Shown::default());
        Box::new(move |area| compositor.draw(self, area, &mut shown))
    }
}
