//! RPG Maker's events: objects with pages, of which the state of the game picks one.

use crate::script::{Condition, Movement, Script};
use crate::{Blend, ImageId, Point, Size, TileId, Trigger};

/// An event belongs to an object, which is a rectangle that covers the event's cell.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Event {
    pub pages: Vec<Page>,
    /// The page that is drawn: at first the one that a new game shows, if any.
    pub shown: Option<usize>,
    /// The path of the map's file that has its scripts, and its id there. A copy keeps that of its original.
    pub source: Option<(String, u32)>,
}

impl Event {
    pub fn page(&self) -> Option<&Page> {
        self.pages.get(self.shown?)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Page {
    /// All have to hold for the event to have this page.
    pub conditions: Vec<Condition>,
    pub trigger: Trigger,
    pub movement: Movement,
    pub look: Option<Look>,
    pub priority: Priority,
    /// Whether characters walk through it.
    pub through: bool,
    pub script: Script,
}

/// Where an event is drawn, compared with the player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Priority {
    #[default]
    Below,
    Level,
    Above,
}

/// How an event is drawn. The figure stands centred on the bottom edge of its cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Look {
    pub figure: Figure,
    /// Pixels above the edge.
    pub lift: i32,
    /// Pixels added to the y of its feet when it is sorted with other events and with tiles that have a priority.
    pub depth: i32,
    /// How many of its lowest pixel rows have half their alpha when it stands in a bush.
    pub bush_depth: u32,
    pub opacity: u8,
    /// Degrees by which its hue is turned.
    pub hue: u16,
    pub blend: Blend,
}

impl Look {
    pub fn new(figure: Figure) -> Self {
        Self { figure, lift: 0, depth: 0, bush_depth: 0, opacity: 255, hue: 0, blend: Blend::Normal }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Figure {
    Tile {
        tile: TileId,
        shape: u8,
    },
    /// One of an image's `frames`, across and down. It has no pixel size, since the image may still be missing.
    Frame {
        image: ImageId,
        frames: Size,
        frame: Point,
    },
}

impl Figure {
    /// The sheet that it is cut from, unless it is a tile.
    pub fn image(self) -> Option<ImageId> {
        if let Self::Frame { image, .. } = self { Some(image) } else { None }
    }
}
