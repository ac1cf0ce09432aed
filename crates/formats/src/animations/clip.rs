//! One animation that is to become a file.

use retile_model::{Art, Bitmap, Character, Document, Motion, Point, Size, Tile, limits};
use retile_render::{Raster, Sheet, SheetOptions, Sprite};

enum Frames<'a> {
    /// An autotile shows its icon.
    Tile(Sprite),
    Character(&'a Character, Vec<Point>),
}

pub(super) struct Clip<'a> {
    document: &'a Document,
    pub name: String,
    frames: Frames<'a>,
    /// Each frame's duration in milliseconds.
    pub durations: Vec<u32>,
    scale: u32,
}

impl<'a> Clip<'a> {
    pub fn of_tile(document: &'a Document, tile: &Tile, scale: u32) -> Self {
        let durations = tile.frames().iter().map(|frame| frame.wait.mean()).collect();
        Self {
            document,
            name: name(document, tile),
            frames: Frames::Tile(Sprite::icon(tile)),
            durations,
            scale,
        }
    }

    pub fn of_motion(document: &'a Document, character: &'a Character, motion: Motion, scale: u32) -> Self {
        let (name, durations) =
            (format!("{} {}", character.name, motion.pose.name()), vec![motion.wait; motion.frames.len()]);
        Self { document, name, frames: Frames::Character(character, motion.frames), durations, scale }
    }

    fn sheet(&self, sprite: Sprite, frames: std::ops::Range<usize>) -> Sheet<'a> {
        let options =
            SheetOptions { columns: Some(frames.len() as u32), scale: self.scale, ..SheetOptions::default() };
        let sprites = frames.map(|frame| Some(Sprite { frame: frame as u32, ..sprite }));
        Sheet::of_sprites(self.document, sprites.collect(), &options)
    }

    /// The size of a frame.
    pub fn size(&self) -> Size {
        match self.frames {
            Frames::Tile(sprite) => self.sheet(sprite, 0..self.durations.len()).tile_size(),
            Frames::Character(character, _) => {
                let own = self.document.frame_size(character).unwrap_or_default().max(Size::square(1));
                Size::new(own.width.saturating_mul(self.scale), own.height.saturating_mul(self.scale))
            }
        }
    }

    /// The frames that have a duration, each with it, or just the first if none has.
    pub fn shown(&self) -> Vec<(usize, u32)> {
        let timed = Vec::from_iter(self.durations.iter().copied().enumerate().filter(|frame| frame.1 > 0));
        if timed.is_empty() { vec![(0, 0)] } else { timed }
    }

    pub fn draw(&self, frame: usize) -> Bitmap {
        match &self.frames {
            Frames::Tile(sprite) => self.sheet(*sprite, frame..frame + 1).bitmap(),
            Frames::Character(character, frames) => {
                self.document.draw_frame(character, frames[frame]).resized(self.size())
            }
        }
    }

    /// All the frames side by side.
    pub fn strip(&self) -> Result<Box<dyn Raster + 'a>, limits::Exceeded> {
        let count = self.durations.len();
        if let Frames::Tile(sprite) = self.frames {
            return Ok(Box::new(self.sheet(sprite, 0..count)));
        }
        let frame = self.size();
        let size = Size::new(frame.width.saturating_mul(count as u32), frame.height);
        limits::check_image(size)?;
        let mut strip = Bitmap::new(size);
        (0..count).for_each(|at| strip.paste(&self.draw(at), frame.cell(Point::new(at as i32, 0)).origin()));
        Ok(Box::new(strip))
    }
}

fn name(document: &Document, tile: &Tile) -> String {
    match (&tile.art, document.tilesets.locate(tile.id)) {
        _ if !tile.attributes.name.is_empty() => tile.attributes.name.clone(),
        (Art::Animated(animation), _) if !animation.name.is_empty() => animation.name.clone(),
        (_, Some((set, _))) if set.tiles.len() == 1 => set.name.clone(),
        (_, place) => place.map_or(String::new(), |(set, position)| format!("{}-{}", set.name, position + 1)),
    }
}
