//! What a format says about itself. The welcome screen, the choice of files in a folder, menus, `--to`, option
//! checks and loss reports all come from this.

use crate::Diagnostic;
use crate::losses::Holds;
use crate::reading::{FolderKind, Reading};
use crate::saving::{Setting, Writing};

pub(crate) struct Format {
    /// The format's name for `--to` and in kept sources. It never changes.
    pub id: &'static str,
    pub reader: Option<Reader>,
    pub writer: Option<Writer>,
}

pub(crate) struct Reader {
    /// The extensions that are worth reading inside a folder or zip.
    pub extensions: &'static [&'static str],
    /// The extensions that mean little else, with what a message calls such a file. One that no format recognises is
    /// reported as an error, even inside a folder.
    pub promises: &'static [(&'static [&'static str], &'static str)],
    pub folder: Option<&'static FolderKind>,
    pub welcome: Option<WelcomeLine>,
    /// Claims and opens the files that the format recognises by content.
    pub read: fn(&mut Reading),
}

/// A reader's line on the welcome screen.
pub struct WelcomeLine {
    /// The lines are sorted by this.
    pub(crate) order: u8,
    pub name: &'static str,
    /// A few words on which files or versions open.
    pub files: &'static str,
}

pub struct Writer {
    /// The format's name in the page's menu.
    pub name: &'static str,
    /// A sentence on what the export gives.
    pub about: &'static str,
    pub purpose: Purpose,
    pub settings: &'static [&'static Setting],
    /// The extension, for a writer that always gives a single file.
    pub one_file: Option<&'static str>,
    pub(crate) holds: Holds,
    pub(crate) write: fn(Writing) -> Result<(), Diagnostic>,
}

impl Writer {
    pub fn takes(&self, setting: &Setting) -> bool {
        self.settings.iter().any(|own| own.id == setting.id)
    }

    /// Whether the format is meant to carry data, so that an empty loss report means that nothing is lost.
    pub fn carries_data(&self) -> bool {
        !matches!(self.holds, Holds::Pictures)
    }
}

/// What a writer is for. It decides what can be chosen for it, and the order of the menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Purpose {
    /// Pictures of tiles, tilesets and maps.
    Pictures,
    /// A whole game, of which users seldom want only a part.
    Game,
    /// Tilesets, and perhaps maps, one by one.
    Parts,
    /// Characters, one by one.
    Characters,
    /// Animated tiles and characters.
    Animations,
    /// Everything that is open, with no choice.
    Project,
}

impl Purpose {
    /// Whether single characters can be chosen for such a writer.
    pub fn takes_characters(self) -> bool {
        matches!(self, Self::Characters | Self::Animations)
    }

    /// Whether single tiles can be chosen for such a writer.
    pub fn takes_tiles(self) -> bool {
        matches!(self, Self::Pictures | Self::Animations)
    }
}
