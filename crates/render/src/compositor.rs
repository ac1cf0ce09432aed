//! Draws any part of a map's draw list at any cell size.

use crate::blend::{Coverage, Mix};
use crate::list::{Art, Cells, Depth, Item, Step, cells_in_order};
use crate::placing::Target;
use crate::prepared::{Key, Prepared};
use crate::{MapPicture, Pass, Sprite, Stacked};
use retile_model::maker::Flags;
use retile_model::{
    Attributes, Bitmap, Blend, Cell, Document, Map, Point, Position, Projection, Rect, Rgba, Size, TileId,
};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// Past this many bytes of prepared sprites, they are dropped and made again as needed.
const CACHE_BYTES: usize = 32 << 20;
/// No picture counts for more than this, or a single large one would be made again for every strip.
const MOST_COUNTED: usize = 4 << 20;

/// The animated tiles in a drawing, each with the frame that it shows.
pub type Shown = FxHashMap<TileId, u32>;

/// Holds sprites ready for drawing. Make a new one when the tiles, the map's rules or the cell size change.
#[derive(Default)]
pub struct Compositor {
    slots: FxHashMap<Key, usize>,
    prepared: Vec<Prepared>,
    bytes: usize,
}

impl Compositor {
    /// Draws `area`, in pixels of the picture, and notes the animated tiles in it.
    pub fn draw(&mut self, picture: &MapPicture, area: Rect, shown: &mut Shown) -> Bitmap {
        let frame = picture.frame();
        self.draw_in_layout(picture, Rect::at(area.origin().offset(frame.x, frame.y), area.size()), shown)
    }

    /// Draws an `area` that is counted from the corner of the map's layout.
    pub(crate) fn draw_in_layout(&mut self, picture: &MapPicture, area: Rect, shown: &mut Shown) -> Bitmap {
        let target = Target { bitmap: Bitmap::filled(area.size(), picture.list.background), area };
        let mut drawing = Drawing { cache: self, picture, seen: picture.unscaled(area), target, shown };
        for step in &picture.list.steps {
            match step {
                Step::Items(items) => items.iter().for_each(|item| drawing.item(item)),
                Step::Cells(cells)
                    if picture.reach == 0 && is_square(picture) && cells.blend == Blend::Normal =>
                {
                    drawing.stacks(cells)
                }
                Step::Cells(cells) => drawing.layer_by_layer(cells),
            }
        }
        drawing.target.bitmap
    }

    /// Empties a full cache, which invalidates every slot given out so far.
    fn make_room(&mut self) {
        if self.bytes > CACHE_BYTES {
            *self = Self::default();
        }
    }

    #[inline]
    fn slot(&mut self, picture: &MapPicture, key: Key) -> usize {
        *self.slots.entry(key).or_insert_with(|| {
            let prepared = Prepared::new(picture, key);
            self.bytes += prepared.bitmap.bytes().len().min(MOST_COUNTED) + size_of::<(Key, Prepared)>();
            self.prepared.push(prepared);
            self.prepared.len() - 1
        })
    }
}

fn is_square(picture: &MapPicture) -> bool {
    picture.list.layout.projection() == Projection::Orthogonal
}

/// A tile that is drawn among the events: its depth, what it is, and its cell's corner in the target.
type Raised = (Depth, Sprite, Rgba, Point);

/// One call of [`Compositor::draw`].
struct Drawing<'a> {
    cache: &'a mut Compositor,
    picture: &'a MapPicture<'a>,
    target: Target,
    /// The target's area in the layout's unscaled pixels.
    seen: Rect,
    shown: &'a mut Shown,
}

impl Drawing<'_> {
    /// The slot of a sprite at the frame that it shows now.
    #[inline]
    fn playing(&mut self, sprite: Sprite, key: impl Fn(Sprite) -> Key) -> usize {
        let (picture, slot) = (self.picture, self.cache.slot(self.picture, key(sprite)));
        if !self.cache.prepared[slot].plays {
            return slot;
        }
        let frame = *self.shown.entry(sprite.tile).or_insert_with(|| {
            picture.document.tilesets.tile(sprite.tile).map_or(0, |tile| picture.time.frame(tile))
        });
        self.cache.slot(picture, key(Sprite { frame, ..sprite }))
    }

    fn item(&mut self, item: &Item) {
        let picture = self.picture;
        let part = item.bounds.intersection(self.seen);
        let Some(part) = part.and_then(|it| picture.scaled(it).intersection(self.target.area)) else {
            return;
        };
        let rows = sunk_rows(picture.document, picture.map, item);
        let key = |art: Art| Key::Item(art, item.colour, rows);
        self.cache.make_room();
        let slot = match item.art {
            Art::Tile(sprite) => self.playing(sprite, |sprite| key(Art::Tile(sprite))),
            art => self.cache.slot(picture, key(art)),
        };
        self.target.draw_item(item, &self.cache.prepared[slot], picture.scale(), part);
    }

    fn tile(&mut self, sprite: Sprite, colour: Rgba, corner: Point, mix: Mix) {
        self.cache.make_room();
        let slot = self.playing(sprite, |sprite| Key::Cell(sprite, colour));
        self.cache.prepared[slot].draw(&mut self.target.bitmap, corner, mix);
    }

    /// Where every tile keeps to its square cell, each cell is finished at once, and hidden tiles are skipped.
    fn stacks(&mut self, step: &Cells) {
        let MapPicture { map, cell, .. } = *self.picture;
        let (width, height) = (cell.width as i32, cell.height as i32);
        let origin = self.target.local(step.offset.times(self.picture.scale()).rounded());
        let cell_at = |x: i32, y: i32| {
            Point::new(
                x.saturating_sub(origin.x).div_euclid(width),
                y.saturating_sub(origin.y).div_euclid(height),
            )
        };
        let Size { width: right, height: bottom } = self.target.area.size();
        let cells = Rect::spanning(cell_at(0, 0), cell_at(right as i32 - 1, bottom as i32 - 1));
        let events: Vec<_> =
            step.events.iter().filter(|it| it.bounds.intersection(self.seen).is_some()).collect();
        let (mut sprites, mut slots, mut raised) = (Vec::new(), Vec::new(), Vec::<Raised>::new());
        for at in cells.intersection(map.size.rect()).into_iter().flat_map(Rect::points) {
            let corner = Point::new(origin.x + at.x * width, origin.y + at.y * height);
            self.picture.stacks.fill(at, &mut sprites);
            sprites.retain(|stacked| step.colours[stacked.layer][3] > 0);
            if sprites.iter().any(|stacked| stacked.priority > 0) && !self.picture.list.is_bare_grid {
                // Raised tiles of one priority lie in the order of their layers, whichever of them has a star.
                sprites
                    .sort_by_key(|stacked| tile_depth(map, stacked, at).map(|depth| (depth, stacked.layer)));
            }
            if !events.is_empty() {
                sprites.retain(|stacked| {
                    let (depth, colour) = (tile_depth(map, stacked, at), step.colours[stacked.layer]);
                    raised.extend(depth.map(|depth| (depth, stacked.sprite, colour, corner)));
                    depth.is_none()
                });
            }
            self.cache.make_room();
            let shadow = if step.has_shadows { self.picture.shadow(at) } else { 0 };
            self.visible_slots(step, &sprites, shadow, &mut slots);
            for &slot in slots.iter().rev() {
                self.cache.prepared[slot].draw(&mut self.target.bitmap, corner, Mix::NORMAL);
            }
        }
        raised.sort_by_key(|(depth, ..)| *depth);
        let mut events = events.into_iter().peekable();
        for (depth, sprite, colour, corner) in raised {
            while let Some(event) = events.next_if(|event| event.depth < Some(depth)) {
                self.item(event);
            }
            self.tile(sprite, colour, corner, Mix::NORMAL);
        }
        events.for_each(|event| self.item(event));
    }

    /// Fills `slots` from the top of a cell down to the first sprite that hides the rest.
    fn visible_slots(&mut self, step: &Cells, sprites: &[Stacked], mut shadow: u8, slots: &mut Vec<usize>) {
        slots.clear();
        for &Stacked { pass, layer, sprite, .. } in sprites.iter().rev() {
            if pass == Pass::Ground && shadow != 0 {
                slots.push(self.cache.slot(self.picture, Key::Shadow(std::mem::take(&mut shadow))));
            }
            let slot = self.playing(sprite, |sprite| Key::Cell(sprite, step.colours[layer]));
            slots.push(slot);
            let top = &self.cache.prepared[slot];
            if top.coverage == Coverage::Opaque && top.size == self.picture.cell {
                return;
            }
        }
        if shadow != 0 {
            slots.push(self.cache.slot(self.picture, Key::Shadow(shadow)));
        }
    }

    /// Where tiles overlap their neighbours or blend, each layer is finished before the next, and shadows come last.
    fn layer_by_layer(&mut self, step: &Cells) {
        let picture = self.picture;
        let (map, layout, scale) = (picture.map, picture.list.layout, picture.scale());
        let side = map.tile_size.width.min(map.tile_size.height);
        let shift = step.offset.rounded();
        let near = Rect::at(self.seen.origin().offset(-shift.x, -shift.y), self.seen.size());
        // An oblique cell leans out of the box that its tile stands in.
        let leans = matches!(layout.projection(), Projection::Oblique(_));
        let lean = if leans { map.tile_size.width.max(map.tile_size.height) } else { 0 };
        let cells_within = |reach: u32| {
            // Rounding at a small scale and a hexagonal turn can each take a tile a little further.
            let margin = reach.saturating_mul(side).saturating_mul(5) / 4;
            let (near, mut cells) = (near.grown(margin.min(1 << 24) + lean), Vec::new());
            cells_in_order(layout, picture.list.order, map.size, near, &mut |at| cells.push(at));
            cells
        };
        let mut cells_by_reach = FxHashMap::default();
        // Tiled rounds the cells of these projections down to an even height, and stands tiles on that.
        let interlocks = matches!(layout.projection(), Projection::Staggered(_) | Projection::Hexagonal(..));
        let lift = Position::new(0.0, if interlocks { f64::from(map.tile_size.height % 2) } else { 0.0 });
        let corner = |at: Point| (layout.cell_origin(at) - lift).times(scale).rounded();
        let origin = self.target.local(step.offset.times(scale).rounded());
        let layers = picture.stacks.layers.iter().zip(&step.colours).enumerate();
        for (position, (layer, &colour)) in layers.filter(|(_, (_, colour))| colour[3] > 0) {
            let reach = picture.layer_reaches.get().map_or(picture.reach, |reaches| reaches[position]);
            let (mix, colour) = Mix::of_layer(step.blend, colour);
            for &at in &*cells_by_reach.entry(reach).or_insert_with(|| cells_within(reach)) {
                let Cell { tile: Some(tile), shape, orientation, .. } = layer.cells.get(at) else { continue };
                let sprite = Sprite { shape, orientation, tint: layer.tints.get(at), ..Sprite::of(tile) };
                let corner = corner(at).offset(origin.x, origin.y);
                if orientation.sixths() > 0 && matches!(layout.projection(), Projection::Hexagonal(..)) {
                    self.turned_tile(sprite, colour, corner, mix);
                } else {
                    self.tile(sprite, colour, corner, mix);
                }
            }
        }
        let shaded = if step.has_shadows { cells_within(0) } else { Vec::new() };
        for at in shaded.into_iter().filter(|&at| picture.shadow(at) != 0) {
            let slot = self.cache.slot(picture, Key::Shadow(picture.shadow(at)));
            self.cache.prepared[slot].draw(
                &mut self.target.bitmap,
                corner(at).offset(origin.x, origin.y),
                Mix::NORMAL,
            );
        }
        step.events.iter().for_each(|event| self.item(event));
    }

    /// A hexagonal tile turns about its centre.
    fn turned_tile(&mut self, sprite: Sprite, colour: Rgba, corner: Point, mix: Mix) {
        self.cache.make_room();
        let slot = self.playing(sprite, |sprite| Key::Cell(sprite, colour));
        let (prepared, area) = (&self.cache.prepared[slot], self.target.area);
        let corner = Position::from(corner.offset(area.x, area.y)) + prepared.offset.into();
        let (size, half) =
            (Position::from(prepared.size), Position::from(prepared.size).times(Position::HALF));
        let upright = Item::new(Art::Tile(sprite), corner + half, Position::ZERO - half, size);
        let item = Item { degrees: 60.0 * f64::from(sprite.orientation.sixths()), mix, ..upright }.measured();
        if let Some(part) = item.bounds.intersection(area) {
            self.target.draw_item(&item, prepared, Position::ONE, part);
        }
    }
}

/// Where a tile is sorted among the events. `None` if it lies under them all.
pub(crate) fn tile_depth(map: &Map, stacked: &Stacked, at: Point) -> Option<Depth> {
    match stacked.priority {
        0 => (stacked.pass == Pass::Starred).then_some(Depth::Starred),
        Attributes::OVER_CHARACTERS => Some(Depth::Starred),
        rows => Some(Depth::Level((at.y + 1 + i32::from(rows)) * map.tile_size.height as i32)),
    }
}

/// How many of an event's lowest pixel rows a bush fades.
pub(crate) fn sunk_rows(document: &Document, map: &Map, item: &Item) -> u32 {
    let Some((at, rows)) = item.bush else { return 0 };
    if let Some((_, terrain)) = document.terrain_type(map, at) {
        return terrain.sunk_rows(item.size.y() as u32);
    }
    let is_bush = map.tile_layers().map(|layer| layer.cells().get(at)).any(|cell| {
        let tile = cell.tile.and_then(|tile| document.tilesets.tile(tile));
        tile.is_some_and(|tile| tile.flags(cell.shape).has(Flags::BUSH))
    });
    if is_bush { rows } else { 0 }
}

/// Whether the sprites that were prepared for one document are also right for the other.
pub(crate) fn has_same_tiles(old: &Document, new: &Document) -> bool {
    old.tilesets.is_shared_with(&new.tilesets) && Arc::ptr_eq(&old.images, &new.images)
}
