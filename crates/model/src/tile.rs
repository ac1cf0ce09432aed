use crate::autotile::Style;
use crate::maker::Flags;
use crate::{Attributes, ImageId, Rect, Size, TileId};
use std::sync::Arc;

/// A rectangle of an image. It may reach past the image's edges, where it is transparent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Picture {
    pub image: ImageId,
    pub rect: Rect,
}

/// How long a frame shows, in milliseconds. Kept as read, so it may be negative or in the wrong order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Wait {
    pub least: i32,
    pub greatest: i32,
}

impl Wait {
    pub const fn fixed(milliseconds: i32) -> Self {
        Self { least: milliseconds, greatest: milliseconds }
    }

    /// The wait that exports use.
    pub fn mean(self) -> u32 {
        (self.least.max(0) as u32 + self.greatest.max(0) as u32) / 2
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Frame {
    pub picture: Picture,
    pub wait: Wait,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Animation {
    pub name: String,
    pub frames: Vec<Frame>,
}

impl Animation {
    /// The length of one loop at the mean waits, in milliseconds.
    pub fn duration(&self) -> u64 {
        self.frames.iter().map(|frame| u64::from(frame.wait.mean())).sum()
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Art {
    Still(Picture),
    /// Any number of frames, even one or none: M3 stores waits for all of them.
    Animated(Arc<Animation>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tile {
    pub id: TileId,
    pub art: Art,
    /// For an autotile, each picture is a whole block, and a cell's shape says which quarters to cut from it.
    pub autotile: Option<Style>,
    pub attributes: Arc<Attributes>,
}

impl Tile {
    pub fn new(id: TileId, art: Art) -> Self {
        Self { id, art, autotile: None, attributes: Attributes::none() }
    }

    pub fn attributes_mut(&mut self) -> &mut Attributes {
        Arc::make_mut(&mut self.attributes)
    }

    /// Empty for a still tile.
    pub fn frames(&self) -> &[Frame] {
        match &self.art {
            Art::Still(_) => &[],
            Art::Animated(animation) => &animation.frames,
        }
    }

    /// A still tile has only frame 0.
    pub fn picture(&self, frame: usize) -> Option<Picture> {
        match &self.art {
            Art::Still(picture) => (frame == 0).then_some(*picture),
            Art::Animated(animation) => animation.frames.get(frame).map(|frame| frame.picture),
        }
    }

    pub fn pictures(&self) -> impl Iterator<Item = Picture> {
        (0..).map_while(|frame| self.picture(frame))
    }

    pub fn pictures_mut(&mut self) -> Vec<&mut Picture> {
        match &mut self.art {
            Art::Still(picture) => vec![picture],
            Art::Animated(animation) => {
                Arc::make_mut(animation).frames.iter_mut().map(|frame| &mut frame.picture).collect()
            }
        }
    }

    /// Swaps each of its pictures, its own art among them, for another.
    pub fn replace_pictures(&mut self, other: impl Fn(Picture) -> Picture) {
        self.pictures_mut().into_iter().for_each(|picture| *picture = other(*picture));
        if let Some(art) = self.attributes.own_art {
            self.attributes_mut().own_art = Some(other(art));
        }
    }

    /// Whether its frames run by themselves. M3 has a flag for that, whatever the frame count.
    pub fn plays(&self) -> bool {
        self.frames().len() > 1 && self.attributes.m3.as_ref().is_none_or(|m3| m3.animated)
    }

    /// Whether the wait of some frame is chosen from a range.
    pub fn has_random_waits(&self) -> bool {
        self.frames().iter().any(|frame| frame.wait.least != frame.wait.greatest)
    }

    /// RPG Maker's flags of one shape. Tiles of other programs have none set.
    pub fn flags(&self, shape: u8) -> Flags {
        self.attributes.maker.as_ref().map(|maker| maker.flags_of(shape)).unwrap_or_default()
    }

    /// How many shapes it has: one, unless it is an autotile.
    pub fn shapes(&self) -> u8 {
        self.autotile.map_or(1, Style::shapes)
    }

    /// The size that it is drawn at: that of its largest frame, or of one shape of an autotile.
    pub fn size(&self) -> Size {
        let size = self.pictures().fold(Size::default(), |size, picture| size.max(picture.rect.size()));
        let block = self.autotile.map_or(Size::square(1), Style::block);
        Size::new(size.width / block.width, size.height / block.height)
    }

    /// Whether all its frames have one size.
    pub fn has_even_frames(&self) -> bool {
        let first = self.picture(0).map(|picture| picture.rect.size());
        self.pictures().all(|picture| Some(picture.rect.size()) == first)
    }
}
