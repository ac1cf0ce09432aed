//! Draws the tiles of a page or a palette.

use super::{Camera, Surface, Texture};
use crate::app::App;
use retile_editor::view::Layout;
use retile_model::{Bitmap, Point, Rect, Size};
use retile_render::{Sprite, reduce};

/// Decodes only the tiles in view, and only those that changed since the last frame.
pub struct TileGrid {
    atlas: Texture,
    /// The revision of the tiles, the cell and the columns that the atlas was made for.
    made: Option<(u32, Size, usize)>,
    sprites: Vec<Option<Sprite>>,
}

impl Default for TileGrid {
    fn default() -> Self {
        Self { atlas: Texture::new(Size::square(1)), made: None, sprites: Vec::new() }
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
        let made = Some((app.revisions.tiles, cell, columns));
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
