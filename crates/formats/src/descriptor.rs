//! What a format says about itself. Menus, `--to`, option checks and loss reports all come from this.

use crate::Diagnostic;
use crate::losses::Holds;
use crate::reading::Reading;
use crate::saving::{Setting, Writing};

pub(crate) struct Format {
    /// What `--to` and kept sources call it. It never changes.
    pub id: &'static str,
    pub reader: Option<Reader>,
    pub writer: Option<Writer>,
}

pub(crate) struct Reader {
    /// What is worth reading inside a folder or zip.
    pub extensions: &'static [&'static str],
    /// Claims and opens the files that it recognises by content.
    pub read: fn(&mut Reading),
}

#[doc(hidden)]
#[non_exhaustive]
pub struct Writer {
    /// As the page's menu shows it.
    pub name: &'static str,
    /// A sentence on what it gives.
    pub about: &'static str,
    pub purpose: Purpose,
    pub settings: &'static [&'static Setting],
    /// Where it always gives a single file, that file's extension.
    pub one_file: Option<&'static str>,
    pub(crate) holds: Holds,
    pub(crate) write: fn(Writing) -> Result<(), Diagnostic>,
}

impl Writer {
    pub fn takes(&self, setting: &Setting) -> bool {
        self.settings.iter().any(|own| own.id == setting.id)
    }

    /// Whether it is meant to carry data, so that an empty loss report means that nothing is lost.
    pub fn carries_data(&self) -> bool {
        !matches!(self.holds, Holds::Pictures)
    }
}

/// What a writer is for. It decides what can be chosen for it, and the order of the menu.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Purpose {
    /// Pictures of tiles, tilesets and maps.
    Pictures,
    /// A whole game, of which users seldom want only a part.
    Game,
    /// Tilesets, and perhaps maps, one by one.
    Parts,
    /// Animated tiles.
    Animations,
    /// Everything that is open, with no choice.
    Project,
}

impl Purpose {
    /// Whether single tiles can be chosen for it.
    pub fn takes_tiles(self) -> bool {
        matches!(self, Self::Pictures | Self::Animations)
    }
}
