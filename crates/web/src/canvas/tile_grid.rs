//! Draws the tiles of a page or a palette.

use super::{Area, Camera, Surface, Texture};
use crate::app::App;
use crate::ui::runtime::request_frame;
use retile_editor::view::{Block, Layout};
use retile_model::{OrderBy, Point, Size};
use retile_render::Sprite;

/// The most blocks that a frame draws afresh, which is enough for a usual page. Others keep their old picture.
const BLOCKS_A_FRAME: usize = 12;

/// A block's sprites, the revision of the tiles, and the zoom up to 1.
type Source = (Vec<Option<Sprite>>, u32, f64);

struct Held {
    block: Block,
    picture: Option<(Texture, Source)>,
    /// The frame in which it was last drawn afresh.
    refreshed: u64,
}

/// Decodes only the blocks in view, and only those that changed since the last frame.
#[derive(Default)]
pub struct TileGrid {
    held: Vec<Held>,
}

impl TileGrid {
    /// The surface must be clear.
    pub fn draw(
        &mut self,
        app: &App,
        surface: &Surface,
        camera: Camera,
        layout: Layout,
        sprite: &dyn Fn(usize) -> Option<Sprite>,
    ) {
        let sprite = |place: Point| sprite(layout.index(place)?);
        let mut old = std::mem::take(&mut self.held);
        for block in Block::visible(layout, camera, surface.size) {
            let kept = old.iter().position(|held| held.block == block).map(|at| old.swap_remove(at));
            self.held.push(kept.unwrap_or(Held { block, picture: None, refreshed: 0 }));
        }
        self.refresh(app, camera, &sprite);
        checker(surface, camera, layout, &|place| sprite(place).is_some());
        for Held { block, picture, .. } in &self.held {
            picture.iter().for_each(|(texture, _)| surface.draw(texture, block.area(camera)));
        }
    }

    fn refresh(&mut self, app: &App, camera: Camera, sprite: &dyn Fn(Point) -> Option<Sprite>) {
        let mut stale = Vec::new();
        for held in &mut self.held {
            let sprites = held.block.places.points().map(sprite).collect();
            let source = (sprites, app.revisions.tiles, camera.zoom.min(1.0));
            if held.picture.as_ref().is_none_or(|(_, old)| *old != source) {
                stale.push((held, source));
            }
        }
        if stale.len() > BLOCKS_A_FRAME {
            request_frame();
        }
        // Blocks that have waited longest go first, so that none starves behind an animation.
        stale.order_by(|(held, _)| held.refreshed);
        for (held, source) in stale.into_iter().take(BLOCKS_A_FRAME) {
            let texture = held.picture.take().map_or_else(|| Texture::new(Size::square(1)), |old| old.0);
            let mut tiles = source.0.iter().map(|sprite| sprite.map(|it| it.draw(app.document())));
            texture.show(&held.block.draw(camera, &mut tiles));
            (held.picture, held.refreshed) = (Some((texture, source)), app.clock.frame());
        }
    }
}

/// Draws a checkerboard under each tile. A pattern is slow to fill with, so it is laid once, and taken away where it does not belong.
fn checker(surface: &Surface, camera: Camera, layout: Layout, has_tile: &dyn Fn(Point) -> bool) {
    let Some(places) = layout.visible_places(camera, surface.size) else { return };
    let (whole, area) = (layout.span(camera, places), |x, y| layout.area(camera, Point::new(x, y)));
    surface.checker(whole);
    for column in places.x + 1..places.right() {
        let (x, _) = area(column - 1, 0).at(1.0, 0.0);
        surface.clear(Area { x, width: area(column, 0).x - x, ..whole });
    }
    for row in places.y + 1..places.bottom() {
        let (_, y) = area(0, row - 1).at(0.0, 1.0);
        surface.clear(Area { y, height: area(0, row).y - y, ..whole });
    }
    places.points().filter(|&place| !has_tile(place)).for_each(|at| surface.clear(area(at.x, at.y)));
}
