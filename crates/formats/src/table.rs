//! Every format, one line each.

use crate::reading::Reading;
use crate::{described, game_map_editor, m3, maker, project_file, sheets, tat, tiled, toolkit};

pub(crate) struct Reader {
    /// What is worth reading inside a folder or zip.
    pub extensions: &'static [&'static str],
    /// Claims and opens the files that it recognises by content.
    pub read: fn(&mut Reading),
}

/// In order: a format that refers to other files comes before those files' own formats.
pub(crate) const READERS: &[Reader] = &[
    Reader { extensions: project_file::EXTENSIONS, read: project_file::read },
    Reader { extensions: tat::EXTENSIONS, read: tat::read },
    Reader { extensions: tiled::EXTENSIONS, read: tiled::read },
    Reader { extensions: toolkit::EXTENSIONS, read: toolkit::read },
    Reader { extensions: game_map_editor::EXTENSIONS, read: game_map_editor::read },
    Reader { extensions: m3::EXTENSIONS, read: m3::read },
    Reader { extensions: maker::EXTENSIONS, read: maker::read },
    Reader { extensions: sheets::EXTENSIONS, read: sheets::pass_over_used },
    Reader { extensions: described::EXTENSIONS, read: described::read },
];
