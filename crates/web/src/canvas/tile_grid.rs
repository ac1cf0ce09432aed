//! Tiles in rows with gaps between them, as pages and palettes show them.

use super::{Area, Camera, Spot, Surface, Texture};
use crate::app::App;
use crate::ui::key;
use retile_model::{Bitmap, Point, Rect, Size};
use retile_render::{Sprite, reduce};

/// Where places lie, in the content's pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    pub columns: u32,
    pub count: usize,
    pub tile: Size,
    pub margin: u32,
    pub gap: u32,
}

impl Layout {
    pub fn step(self) -> Size {
        Size::new(self.tile.width + self.gap, self.tile.height + self.gap).max(Size::square(1))
    }

    pub fn grid(self) -> Size {
        Size::new(self.columns, (self.count as u32).div_ceil(self.columns.max(1)))
    }

    pub fn size(self) -> Size {
        let length = |count: u32, step: u32| (count * step + self.margin).saturating_sub(self.gap);
        Size::new(
            length(self.grid().width, self.step().width),
            length(self.grid().height, self.step().height),
        )
    }

    pub fn place(self, index: usize) -> Point {
        let columns = self.columns.max(1) as usize;
        Point::new((index % columns) as i32, (index / columns) as i32)
    }

    pub fn index(self, place: Point) -> Option<usize> {
        let index = || place.y as usize * self.columns as usize + place.x as usize;
        self.grid().rect().contains(place).then(index).filter(|&index| index < self.count)
    }

    /// The column and row at a spot, which may lie outside the grid.
    pub fn place_at(self, (x, y): Spot) -> Point {
        Camera::cell_at((x - f64::from(self.margin), y - f64::from(self.margin)), self.step())
    }

    pub fn nearest_place(self, spot: Spot) -> Point {
        let (place, grid) = (self.place_at(spot), self.grid());
        Point::new(place.x.min(grid.width as i32 - 1).max(0), place.y.min(grid.height as i32 - 1).max(0))
    }

    pub fn rect(self, place: Point) -> Rect {
        let (step, margin) = (self.step(), self.margin as i32);
        Rect::at(
            Point::new(margin + place.x * step.width as i32, margin + place.y * step.height as i32),
            self.tile,
        )
    }

    pub fn area(self, camera: Camera, place: Point) -> Area {
        camera.area(self.rect(place), Size::square(1))
    }

    /// The indices of the places in view.
    pub fn visible(self, camera: Camera, view: Size) -> Vec<usize> {
        let corner = |x: u32, y: u32| self.place_at(camera.content((x.into(), y.into())));
        let places =
            Rect::spanning(corner(0, 0), corner(view.width, view.height)).intersection(self.grid().rect());
        places.into_iter().flat_map(Rect::points).filter_map(|place| self.index(place)).collect()
    }
}

/// Decodes only the tiles in view, and only those that changed since the last frame.
pub struct TileGrid {
    atlas: Texture,
    /// What the atlas was made for.
    made: u64,
    sprites: Vec<Option<Sprite>>,
}

impl Default for TileGrid {
    fn default() -> Self {
        Self { atlas: Texture::new(Size::square(1)), made: 0, sprites: Vec::new() }
    }
}

impl TileGrid {
    pub fn draw(
        &mut self,
        app: &App,
        surface: &Surface,
        camera: Camera,
        layout: Layout,
        sprite: &dyn Fn(usize) -> Option<Sprite>,
    ) {
        let visible = layout.visible(camera, surface.size);
        let shrink = |side: u32| ((f64::from(side) * camera.zoom.min(1.0)).round() as u32).max(1);
        let cell = Size::new(shrink(layout.tile.width), shrink(layout.tile.height));
        let columns = visible.len().isqrt() + 1;
        let slot = |at: usize| {
            Rect::at(
                Point::new(
                    (at % columns) as i32 * cell.width as i32,
                    (at / columns) as i32 * cell.height as i32,
                ),
                cell,
            )
        };
        let made = key((app.revisions.tiles, cell, columns));
        if std::mem::replace(&mut self.made, made) != made {
            self.atlas.resize(Size::new(cell.width * columns as u32, cell.height * columns as u32));
            self.sprites.clear();
        }
        self.sprites.resize(visible.len(), None);
        let sprites: Vec<_> = visible.iter().map(|&index| sprite(index)).collect();
        // All uploads come before all draws: a canvas that changes between draws is copied each time.
        for (at, &sprite) in sprites.iter().enumerate() {
            if let Some(sprite) =
                sprite.filter(|_| std::mem::replace(&mut self.sprites[at], sprite) != sprite)
            {
                self.atlas.put(&fitted(sprite.draw(app.project()), layout.tile, cell), slot(at).origin());
            }
        }
        for (at, &index) in visible.iter().enumerate().filter(|(at, _)| sprites[*at].is_some()) {
            let area = layout.area(camera, layout.place(index));
            surface.checker(area);
            surface.draw_part(&self.atlas, slot(at), area);
        }
    }
}

/// A tile in a place's top left corner, shrunk if it is the larger, at the size that the place has on screen.
fn fitted(bitmap: Bitmap, place: Size, cell: Size) -> Bitmap {
    let own = bitmap.size();
    let over = (f64::from(own.width) / f64::from(place.width))
        .max(f64::from(own.height) / f64::from(place.height))
        .max(1.0);
    let whole = Size::new((f64::from(place.width) * over) as u32, (f64::from(place.height) * over) as u32);
    let bitmap = if own == whole { bitmap } else { bitmap.crop(whole.rect()) };
    if whole == cell { bitmap } else { reduce(&bitmap, cell) }
}
