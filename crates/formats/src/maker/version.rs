//! How the versions of RPG Maker differ in where they keep things.

use crate::paths;
use crate::reading::InputFile;
use retile_model::{MapLink, SourceFormat};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Version {
    /// RPG Maker 2000 and 2003.
    TwoThousand,
    Xp,
    Vx,
    VxAce,
    /// RPG Maker MV and MZ.
    Mv,
}

/// What a game uses a picture for.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Use {
    Sheet,
    Autotile,
    Character,
    Parallax,
    Face,
    Window,
}

/// The folders whose pictures maps and messages can show, in any version, in lower case.
pub(crate) const ART_FOLDERS: [&str; 11] = [
    "tilesets",
    "autotiles",
    "characters",
    "parallaxes",
    "panoramas",
    "chipset",
    "charset",
    "panorama",
    "faces",
    "faceset",
    "windowskins",
];

/// Whether a picture lies in one of RPG Maker's folders for pictures that fill the screen, and so has no tiles.
pub(crate) fn is_backdrop(path: &str) -> bool {
    let folder = paths::file_name(paths::folder(path)).to_lowercase();
    let kinds = ["panorama", "parallaxe", "backdrop", "battleback", "title", "gameover", "fog"];
    kinds.contains(&folder.trim_end_matches(['1', '2']).trim_end_matches('s'))
}

impl Version {
    pub fn of(file: &InputFile) -> Self {
        Self::of_data(&file.path, &file.bytes)
    }

    pub fn of_data(path: &str, bytes: &[u8]) -> Self {
        match paths::extension(path).as_str() {
            "ldb" | "lmt" | "lmu" => Self::TwoThousand,
            "rxdata" => Self::Xp,
            "rvdata" => Self::Vx,
            "rvdata2" => Self::VxAce,
            _ if bytes.starts_with(super::marshal::MAGIC) => Self::VxAce,
            _ => Self::Mv,
        }
    }

    pub fn format(self) -> SourceFormat {
        match self {
            Self::TwoThousand => SourceFormat::Maker2000,
            Self::Xp => SourceFormat::MakerXp,
            Self::Vx => SourceFormat::MakerVx,
            Self::VxAce => SourceFormat::MakerVxAce,
            Self::Mv => SourceFormat::MakerMv,
        }
    }

    pub fn extension(self) -> &'static str {
        ["lmu", "rxdata", "rvdata", "rvdata2", "json"][self as usize]
    }

    pub fn map_stem(self, number: u32) -> String {
        format!("Map{number:00$}", if self == Self::TwoThousand { 4 } else { 3 })
    }

    /// The path of a map in a game's data folder.
    pub fn map_path(self, folder: &str, number: u32) -> String {
        format!(
            "{folder}{}{}.{}",
            if folder.is_empty() { "" } else { "/" },
            self.map_stem(number),
            self.extension()
        )
    }

    pub fn map_link(self, folder: &str, number: u32) -> MapLink {
        MapLink::File { path: self.map_path(folder, number), number: number as i32 }
    }

    /// The file that has a game's tilesets, from the game's folder.
    pub fn tilesets_path(self) -> &'static str {
        [
            "RPG_RT.ldb",
            "Data/Tilesets.rxdata",
            "Data/System.rvdata",
            "Data/Tilesets.rvdata2",
            "data/Tilesets.json",
        ][self as usize]
    }

    pub fn folder(self, purpose: Use) -> &'static str {
        match (self, purpose) {
            (Self::TwoThousand, Use::Face) => "FaceSet",
            (Self::Mv, Use::Face) => "img/faces",
            (_, Use::Face) => "Graphics/Faces",
            (Self::TwoThousand, Use::Window) => "System",
            (Self::Xp, Use::Window) => "Graphics/Windowskins",
            (Self::Mv, Use::Window) => "img/system",
            (_, Use::Window) => "Graphics/System",
            (Self::TwoThousand, Use::Character) => "CharSet",
            (Self::TwoThousand, Use::Parallax) => "Panorama",
            (Self::TwoThousand, _) => "ChipSet",
            (Self::Mv, Use::Character) => "img/characters",
            (Self::Mv, Use::Parallax) => "img/parallaxes",
            (Self::Mv, _) => "img/tilesets",
            (_, Use::Character) => "Graphics/Characters",
            (_, Use::Autotile) => "Graphics/Autotiles",
            (Self::Xp, Use::Parallax) => "Graphics/Panoramas",
            (_, Use::Parallax) => "Graphics/Parallaxes",
            (Self::Vx, Use::Sheet) => "Graphics/System",
            (_, Use::Sheet) => "Graphics/Tilesets",
        }
    }

    /// Where this version's stock art is installed.
    pub fn stock_art(self) -> &'static str {
        [
            r"run-time package (RTP), usually in Program Files\ASCII\RPG2000\RTP or Enterbrain\RPG2003\RTP",
            r"run-time package (RTP), usually in Program Files\Common Files\Enterbrain\RGSS\Standard",
            r"run-time package (RTP), usually in Program Files\Common Files\Enterbrain\RGSS2\RPGVX",
            r"run-time package (RTP), usually in Program Files\Common Files\Enterbrain\RGSS3\RPGVXAce",
            "own folder, under NewData",
        ][self as usize]
    }

    /// How many planes of tiles a map has, and how many planes in all. Shadows and regions come after the tiles.
    pub fn planes(self) -> (usize, usize) {
        [(2, 2), (3, 3), (3, 3), (3, 4), (4, 6)][self as usize]
    }

    /// The tile size in pixels, or `None` where each game or its sheets decide.
    pub fn tile_side(self) -> Option<u32> {
        [Some(16), Some(32), Some(32), Some(32), None][self as usize]
    }
}
