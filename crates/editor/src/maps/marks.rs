//! What the page shows over a map: collision, codes, tile types and regions.

use retile_model::{
    Bitmap, CHUNK, Cell, Collision, Grid, Layer, Map, Point, Rect, Rgba, Size, TRANSPARENT, TileType,
};
use std::sync::Arc;

/// The longest side of a [`MarkMask`], in pixels.
const MASK_SIDE: u32 = 1024;

/// The part of a cell to show as blocked: its collision zone, or all of one whose tile type is solid.
pub fn shown_zone(cell: Cell) -> Collision {
    if TileType::of(cell) == TileType::Solid { Collision::Full } else { cell.collision }
}

/// What to write on a cell for its RPG Toolkit tile type.
pub fn tile_type_label(cell: Cell) -> Option<String> {
    TileType::of(cell).label()
}

/// A region's colour is CSS's `hsl(H 80% 55% / 45%)`. The hue moves 47° a number, so neighbouring numbers differ well.
pub fn region_colour(region: u8) -> Rgba {
    let twelfths = f64::from(u32::from(region) * 47 % 360) / 30.0;
    let channel = |start: f64| {
        let place = (start + twelfths) % 12.0;
        (140.0 - 92.0 * (place - 3.0).min(9.0 - place).clamp(-1.0, 1.0)) as u8
    };
    [channel(0.0), channel(8.0), channel(4.0), 115]
}

fn visible_cells(map: &Map) -> Vec<&Grid<Cell>> {
    map.tile_layers().filter(|layer| layer.visible).map(Layer::cells).collect()
}

/// The cells of the visible layers within an area that have collision, a code or a tile type.
pub fn marked_cells(map: &Map, within: Rect) -> Vec<(Point, Cell)> {
    let has_marks = |cell: &Cell| !cell.collision.is_none() || cell.codes != [None; 2] || cell.tile_type != 0;
    let mut found = Vec::new();
    for cells in visible_cells(map) {
        for (origin, chunk) in cells.chunks() {
            let area = Rect::at(origin, Size::square(CHUNK));
            if area.intersection(within).is_some() && chunk.iter().any(has_marks) {
                let cells = area.points().zip(chunk.iter().copied());
                found.extend(cells.filter(|(at, cell)| has_marks(cell) && within.contains(*at)));
            }
        }
    }
    found
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Collision,
    Code,
    Region,
}

impl Mark {
    fn is_at(self, map: &Map, layers: &[&Grid<Cell>], at: Point) -> bool {
        let mut cells = layers.iter().map(|cells| cells.get(at));
        match self {
            Self::Collision => cells.any(|cell| !shown_zone(cell).is_none()),
            Self::Code => cells.any(|cell| cell.codes != [None; 2]),
            Self::Region => map.regions.get(at) != 0,
        }
    }
}

/// A small picture of where a map has one kind of mark, for when its cells are too small to draw one by one.
#[derive(Default)]
pub struct MarkMask {
    drawn: Option<(Arc<Map>, Mark, Rgba)>,
}

impl MarkMask {
    /// How many cells each side of a pixel covers.
    pub fn cells_a_pixel(map: &Map) -> u32 {
        map.size.width.max(map.size.height).div_ceil(MASK_SIDE).next_power_of_two()
    }

    pub fn size(map: &Map) -> Size {
        let step = Self::cells_a_pixel(map);
        Size::new(map.size.width.div_ceil(step), map.size.height.div_ceil(step))
    }

    /// The parts of the picture that have changed since the last call, each with its place.
    pub fn update(&mut self, map: &Arc<Map>, mark: Mark, colour: Rgba) -> Vec<(Point, Bitmap)> {
        let before = self.drawn.replace((map.clone(), mark, colour));
        let before = before.filter(|(_, old_mark, old_colour)| (*old_mark, *old_colour) == (mark, colour));
        let stale = before.and_then(|(old, ..)| changed_areas(&old, map)).unwrap_or(vec![map.size.rect()]);
        let (step, layers) = (Self::cells_a_pixel(map), visible_cells(map));
        let draw = |area: Rect| {
            let size = Size::new(area.width.div_ceil(step), area.height.div_ceil(step));
            let bitmap = Bitmap::from_fn(size, |pixel| {
                let corner = area.origin().offset(pixel.x * step as i32, pixel.y * step as i32);
                let is_marked =
                    Rect::at(corner, Size::square(step)).points().any(|at| mark.is_at(map, &layers, at));
                if is_marked { colour } else { TRANSPARENT }
            });
            (Point::new(area.x / step as i32, area.y / step as i32), bitmap)
        };
        stale.into_iter().map(draw).collect()
    }
}

/// The chunks in which two states of a map may differ. `None` where their sizes or visible layers differ.
fn changed_areas(old: &Map, new: &Map) -> Option<Vec<Rect>> {
    let outline = |map: &Map| (map.size, map.tile_layers().map(|it| (it.id, it.visible)).collect::<Vec<_>>());
    (outline(old) == outline(new)).then(|| {
        let layers =
            old.tile_layers().zip(new.tile_layers()).flat_map(|(old, new)| new.cells().unshared(old.cells()));
        layers.chain(new.regions.unshared(&old.regions)).collect()
    })
}
