//! How the walker is drawn, and what is drawn over it.

use super::walker::{FIGURE_SIDE, Walk, stepped_frame};
use crate::people::Person;
use retile_model::maker::Flags;
use retile_model::outlines::encloses;
use retile_model::{Bitmap, Cell, Document, Drawing, Point, Size, TileType, VectorType, footprint_centre};
use retile_render::{Sprite, Stacks, Time};

/// A little figure, with `#` for its outline, `o` skin, `h` hair, `c` coat and `e` eyes.
const FIGURE: [&str; FIGURE_SIDE as usize] = [
    "   ######   ",
    "  #hhhhhh#  ",
    "  #hhhhhh#  ",
    "  #oooooo#  ",
    "  #oooooo#  ",
    "   #oooo#   ",
    "  #cccccc#  ",
    " #occcccco# ",
    "  #cccccc#  ",
    "   #cccc#   ",
    "   #h##h#   ",
    "   ##  ##   ",
];

impl Walk {
    /// Stands for a player who has no picture of the game's.
    pub fn figure(&self, player: &Person) -> Bitmap {
        let facing = player.facing.offset();
        // The legs are lifted in turn.
        let is_lifted =
            |x: i32| player.frames.is_some_and(|frames| frames as u32 % 4 == if x < 6 { 1 } else { 3 });
        let turned_away = facing.y < 0 || self.on_ladder;
        Bitmap::from_fn(Size::square(FIGURE_SIDE), |Point { x, y }| {
            let [red, green, blue] = match FIGURE[y as usize].as_bytes()[x as usize] {
                b' ' => return [0; 4],
                _ if y as u32 == FIGURE_SIDE - 1 && is_lifted(x) => return [0; 4],
                b'o' if y < 6 && turned_away => [122, 72, 44],
                b'o' if y == 4 && [4, 7].contains(&(x - facing.x)) => [36, 28, 44],
                b'o' => [250, 208, 164],
                b'h' => [122, 72, 44],
                b'c' => [226, 62, 84],
                _ => [36, 28, 44],
            };
            [red, green, blue, if y as u32 + self.sunk_rows >= FIGURE_SIDE { 90 } else { 255 }]
        })
    }

    /// Whether RPG Toolkit's tile type or vector “under” has a cell's tile of the walker's own layer drawn over it.
    pub fn is_sheltered(&self, document: &Document, at: Point) -> bool {
        self.ground(document, &[]).is_some_and(|ground| {
            let shelters = |points: &[Point]| encloses(points, footprint_centre(ground.map, at));
            ground.tile_type(at) == TileType::Under
                || ground.vectors(VectorType::UNDER).any(|(_, outline)| shelters(&outline.points))
        })
    }

    /// The sprites of a cell that are drawn over the walker, bottom first.
    pub fn covering(&self, document: &Document, at: Point, time: Time) -> Vec<Sprite> {
        let Some(ground) = self.ground(document, &[]).filter(|ground| !ground.flies()) else {
            return Vec::new();
        };
        let map = ground.map;
        let under = self.is_sheltered(document, at);
        let mut sprites = Vec::new();
        Stacks::new(document, map).fill(at, &mut sprites);
        let over = sprites.into_iter().filter(|it| ground.layers[it.layer].visible).filter_map(|stacked| {
            let (sprite, tile) = (stacked.sprite, document.tilesets.tile(stacked.sprite.tile)?);
            let over = tile.attributes.m3.as_ref().is_some_and(|m3| m3.over_characters)
                || tile
                    .attributes
                    .maker
                    .as_ref()
                    .is_some_and(|it| it.flags_of(sprite.shape).has(Flags::STAR))
                || stacked.priority > 0
                || (under && stacked.layer >= self.layer)
                || (map.drawing == Drawing::Stretched && stacked.layer > self.layer);
            let started = self.started.iter().find(|it| it.0 == at && it.1.tile == Some(tile.id));
            let stepped = started.and_then(|&started| stepped_frame(document, started, time.milliseconds));
            over.then(|| Sprite { frame: stepped.unwrap_or_else(|| time.frame(tile)), ..sprite })
        });
        over.collect()
    }

    /// The animations that steps have started and that are still running, to draw over the map.
    pub fn animating(&self, document: &Document, milliseconds: u64) -> Vec<(Point, Sprite)> {
        let showing = |&(at, cell, start): &(Point, Cell, u64)| {
            let frame = stepped_frame(document, (at, cell, start), milliseconds)?;
            Some((at, Sprite { frame, orientation: cell.orientation, ..Sprite::of(cell.tile?) }))
        };
        self.started.iter().filter_map(showing).collect()
    }
}
