/// The format that a map or a tileset was read from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum SourceFormat {
    /// It was made in Retile.
    #[default]
    None,
    Image,
    SelfDescribingSheet,
    RpgToolkit,
    M3,
    GameMapEditor,
    Tat,
    Tiled,
    Aseprite,
    /// A sheet in RPG Maker's layout that came without a game.
    MakerSheet,
    Maker2000,
    MakerXp,
    MakerVx,
    MakerVxAce,
    MakerMv,
}

impl SourceFormat {
    /// What users read in the page and in `retile info`.
    pub fn name(self) -> &'static str {
        match self {
            Self::None => "",
            Self::Image => "Image",
            Self::SelfDescribingSheet => "Self-describing sheet",
            Self::RpgToolkit => "RPG Toolkit",
            Self::M3 => "M3",
            Self::GameMapEditor => "Game Map Editor",
            Self::Tat => "TaT",
            Self::Tiled => "Tiled",
            Self::Aseprite => "Aseprite",
            Self::MakerSheet => "RPG Maker sheet",
            Self::Maker2000 => "RPG Maker 2000 or 2003",
            Self::MakerXp => "RPG Maker XP",
            Self::MakerVx => "RPG Maker VX",
            Self::MakerVxAce => "RPG Maker VX Ace",
            Self::MakerMv => "RPG Maker MV or MZ",
        }
    }
}
