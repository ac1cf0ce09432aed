//! The export dialog's choices, and the export that they ask for.

use crate::app::App;
use retile_editor::Refusal;
use retile_formats::{ConvertOptions, Export, Scope, Target};
use retile_model::{LayerId, Size, TileId};
use retile_render::{MapOptions, SheetOptions};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Picture,
    Minimap,
    Files(Target),
}

/// With its name and what it gives.
pub const FORMATS: [(Format, &str, &str); 13] = [
    (Format::Picture, "PNG", "Exact pixels, with transparency."),
    (Format::Minimap, "Minimap PNG", "Each tile averaged down to a few pixels."),
    (
        Format::Files(Target::DescribedSheet),
        "Self-describing sheet",
        "A PNG whose bottom rows carry the tile size, name and flags. Dropping it here restores them.",
    ),
    (
        Format::Files(Target::Tiled),
        "Tiled (.tmx, .tsx)",
        "Sheets, tilesets and maps, with animations, collision, properties and terrains.",
    ),
    (Format::Files(Target::Phaser), "Phaser (JSON)", "Maps with embedded tilesets and uncompressed layers."),
    (
        Format::Files(Target::RpgToolkit),
        "RPG Toolkit (.tst, .iso)",
        "Tilesets. One that you have not edited saves byte for byte.",
    ),
    (Format::Files(Target::M3), "M3 (.tile)", "A file for each tile, with its images."),
    (
        Format::Files(Target::GameMapEditor),
        "Game Map Editor (.tls, .map)",
        "Tile sets, and maps of one or two layers.",
    ),
    (
        Format::Files(Target::Tat),
        "TaT project (.zip)",
        "Maps, tiles, codes and parallax presets, for game loaders.",
    ),
    (Format::Files(Target::Apng), "Animated PNG", "A file for each animated tile."),
    (Format::Files(Target::Gif), "Animated GIF", "A file for each animated tile."),
    (
        Format::Files(Target::Strip),
        "Animation strips and atlas",
        "Each animated tile's frames side by side, with their durations in JSON.",
    ),
    (
        Format::Files(Target::Retile),
        "Retile project (.retile)",
        "Everything in the project, to open again later.",
    ),
];

impl Format {
    pub fn is_picture(self) -> bool {
        !matches!(self, Self::Files(_))
    }

    pub fn is_animation(self) -> bool {
        matches!(self, Self::Files(Target::Apng | Target::Gif | Target::Strip))
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Subject {
    /// The tileset or map in view.
    Current,
    Selection,
    Numbers,
    Composed,
    AllTilesets,
    Project,
}

#[derive(Clone)]
pub struct Form {
    pub format: Format,
    pub subject: Subject,
    pub numbers: String,
    pub sheet: SheetOptions,
    pub one_file_a_tile: bool,
    pub minimap: u32,
    pub layers: Option<Vec<LayerId>>,
    /// A map's scale, as a position in [`MAP_SCALES`].
    pub map_scale: usize,
    pub milliseconds: u64,
    pub no_background: bool,
    pub used_tiles_only: bool,
    pub largest_texture: u32,
}

/// Each as a multiplier and a divisor.
pub const MAP_SCALES: [(u32, u32); 10] =
    [(1, 16), (1, 8), (1, 4), (1, 2), (1, 1), (2, 1), (3, 1), (4, 1), (6, 1), (8, 1)];

impl Default for Form {
    fn default() -> Self {
        Self {
            format: Format::Picture,
            subject: Subject::Current,
            numbers: String::new(),
            sheet: SheetOptions::default(),
            one_file_a_tile: false,
            minimap: 4,
            layers: None,
            map_scale: 4,
            milliseconds: 0,
            no_background: false,
            used_tiles_only: false,
            largest_texture: 8192,
        }
    }
}

impl Form {
    /// What this format can be made from, as things stand.
    pub fn subjects(&self, app: &App) -> Vec<(Subject, &'static str)> {
        let (tileset, picture) = (app.current_tileset().is_some(), self.format.is_picture());
        let by_tile = tileset && (picture || self.format.is_animation());
        let whole_only = self.format == Format::Files(Target::Retile);
        let all = [
            (
                app.view.current.is_some() && !whole_only,
                Subject::Current,
                if tileset { "This tileset" } else { "This map" },
            ),
            (by_tile, Subject::Selection, "Selected tiles"),
            (by_tile, Subject::Numbers, "Tiles by number"),
            (picture && app.export.composer.has_tiles(), Subject::Composed, "The composed sheet"),
            (!whole_only, Subject::AllTilesets, "All tilesets"),
            (self.format != Format::Minimap, Subject::Project, "The whole project"),
        ];
        all.into_iter().filter(|(offered, ..)| *offered).map(|(_, subject, name)| (subject, name)).collect()
    }

    /// The chosen subject, or the first on offer where that one is not.
    pub fn subject(&self, app: &App) -> Subject {
        let subjects = self.subjects(app);
        subjects
            .iter()
            .find(|(subject, _)| *subject == self.subject)
            .or(subjects.first())
            .map_or(Subject::Project, |found| found.0)
    }

    pub fn is_map(&self, app: &App) -> bool {
        self.subject(app) == Subject::Current && app.current_map().is_some()
    }

    /// What the download is named after.
    pub fn name(&self, app: &App) -> String {
        let name = match (self.subject(app), app.view.current) {
            (Subject::Composed, _) => "sheet",
            (Subject::AllTilesets | Subject::Project, _) | (_, None) => &app.project().name,
            (_, Some(document)) => document.name(app.project()),
        };
        format!("{name}{}", self.suffix())
    }

    fn suffix(&self) -> String {
        if self.format == Format::Minimap { format!("-minimap-{}", self.minimap) } else { String::new() }
    }

    /// `None` where the subject is no list of tiles.
    fn tiles(&self, app: &App) -> Result<Option<Vec<Option<TileId>>>, Refusal> {
        Ok(match (self.subject(app), app.current_tileset()) {
            (Subject::Composed, _) => Some(app.export.composer.tiles.clone()),
            (Subject::Selection, _) => {
                Some(app.tileset.selection.tiles().iter().copied().map(Some).collect())
            }
            (Subject::Numbers, Some(set)) => Some(Export::parse_tiles(&self.numbers, set)?),
            (Subject::Current, Some(set)) if self.format.is_picture() => {
                Some(set.tiles.iter().map(|tile| Some(tile.id)).collect())
            }
            _ => None,
        })
    }

    pub fn request(&self, app: &App) -> Result<Export, Refusal> {
        let (subject, minimap) =
            (self.subject(app), (self.format == Format::Minimap).then_some(self.minimap));
        let mut sheet = match self.format {
            Format::Minimap => SheetOptions { minimap, ..SheetOptions::default() },
            _ => self.sheet.clone(),
        };
        if subject == Subject::Composed {
            sheet.columns = Some(app.export.composer.grid.width);
        }
        let (tiles, one_file_a_tile) = (self.tiles(app)?, self.one_file_a_tile && minimap.is_none());
        let map = app.current_map().filter(|_| subject == Subject::Current);
        let target = match (self.format, map, &tiles) {
            (Format::Files(target), ..) => target,
            (_, Some(map), _) => {
                let (times, over) = MAP_SCALES[self.map_scale];
                let scaled = Size::new(
                    (map.tile_size.width * times).div_ceil(over),
                    (map.tile_size.height * times).div_ceil(over),
                );
                let cell = Some(minimap.map_or(scaled, Size::square));
                let options = MapOptions {
                    layers: self.layers.clone(),
                    no_background: self.no_background,
                    cell,
                    ..MapOptions::default()
                };
                return Ok(Export::Map {
                    map: map.id,
                    options,
                    milliseconds: self.milliseconds,
                    suffix: self.suffix(),
                });
            }
            (_, _, Some(tiles)) if tiles.iter().all(Option::is_none) => {
                return Err("there are no tiles to export".into());
            }
            (_, _, Some(tiles)) => {
                return Ok(Export::Sheet {
                    name: self.name(app),
                    tiles: tiles.clone(),
                    options: sheet,
                    one_file_a_tile,
                });
            }
            _ => Target::Png,
        };
        let all = Scope::all(app.project());
        let scope = match (subject, map) {
            (Subject::Project, _) => all,
            (Subject::AllTilesets, _) => Scope { maps: Vec::new(), ..all },
            (_, Some(map)) => Scope { maps: vec![map.id], tilesets: Vec::new() },
            _ => Scope {
                maps: Vec::new(),
                tilesets: app.current_tileset().map(|set| set.id).into_iter().collect(),
            },
        };
        let options = ConvertOptions {
            sheet,
            one_file_a_tile,
            used_tiles_only: self.used_tiles_only,
            largest_texture: Some(self.largest_texture),
            tiles: tiles.map(|tiles| tiles.into_iter().flatten().collect()),
        };
        Ok(Export::Convert { target, scope, options })
    }
}
