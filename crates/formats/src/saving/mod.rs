//! From a project to files. The page's worker and the command line both run an [`Export`].

mod output;
mod pictures;
mod ranges;

pub use output::{Output, OutputFile};
pub(crate) use output::{stem_or_name, zip_entries, zip_files};
pub(crate) use pictures::report_missing;

use crate::{Diagnostic, animations, described, game_map_editor, m3, project_file, tat, tiled, toolkit};
use retile_model::{MapId, Project, TileId, Tileset, TilesetId};
use retile_render::{MapOptions, Progress, SheetOptions};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Target {
    /// A sheet for each tileset and a picture for each map.
    Png,
    RpgToolkit,
    M3,
    GameMapEditor,
    Tat,
    Tiled,
    Phaser,
    Retile,
    /// A PNG for each tileset whose extra rows carry its metadata and flags.
    DescribedSheet,
    /// For each animated tile.
    Apng,
    Gif,
    /// For each animated tile, its frames side by side and a JSON atlas.
    Strip,
}

/// What to convert. A map brings along the tiles that it needs.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scope {
    pub tilesets: Vec<TilesetId>,
    pub maps: Vec<MapId>,
}

impl Scope {
    pub fn all(project: &Project) -> Self {
        Self {
            tilesets: project.tilesets.iter().map(|set| set.id).collect(),
            maps: project.maps.iter().map(|map| map.id).collect(),
        }
    }
}

/// A target ignores the options that mean nothing to it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ConvertOptions {
    /// All of it for PNG; `extrude` for Tiled and Phaser; `scale` for animations.
    pub sheet: SheetOptions,
    /// PNG: a file for each tile instead of a sheet.
    pub one_file_a_tile: bool,
    /// Tiled and Phaser: leave out the tiles that no exported map uses.
    pub used_tiles_only: bool,
    /// Tiled and Phaser: split sheets so that no side passes this many pixels. `None` for 8,192.
    pub largest_texture: Option<u32>,
    /// Animations: these tiles rather than all those of the scope's tilesets.
    pub tiles: Option<Vec<TileId>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Export {
    /// One PNG of these tiles, where `None` leaves a gap; or one PNG for each.
    Sheet {
        name: String,
        tiles: Vec<Option<TileId>>,
        options: SheetOptions,
        one_file_a_tile: bool,
    },
    Map {
        map: MapId,
        options: MapOptions,
        milliseconds: u64,
    },
    Convert {
        target: Target,
        scope: Scope,
        options: ConvertOptions,
    },
}

impl Export {
    /// The tiles that a list such as `41,42,110-111` names, in its order. Numbers start at 1; a range may run
    /// backwards or, as `110-`, to the end; `0` or a lone dash leaves a gap. The error is the cause.
    pub fn parse_tiles(text: &str, set: &Tileset) -> Result<Vec<Option<TileId>>, String> {
        ranges::parse(text, set)
    }

    /// Fails only where nothing could be written.
    pub fn run(&self, project: &Project, progress: Progress) -> Result<Output, Diagnostic> {
        let mut output = Output::default();
        match self {
            Self::Sheet { name, tiles, options, one_file_a_tile } => {
                pictures::sheet(project, name, tiles, options, *one_file_a_tile, &mut output, progress)?;
            }
            Self::Map { map, options, milliseconds } => {
                pictures::map(project, *map, options, *milliseconds, &mut output, progress)?;
            }
            Self::Convert { target, scope, options } => {
                let write = match target {
                    Target::Png => pictures::write,
                    Target::RpgToolkit => toolkit::write,
                    Target::M3 => m3::write,
                    Target::GameMapEditor => game_map_editor::write,
                    Target::Tat => tat::write,
                    Target::Tiled => tiled::write,
                    Target::Phaser => tiled::write_phaser,
                    Target::Retile => project_file::write,
                    Target::DescribedSheet => described::write,
                    Target::Apng => animations::write_apng,
                    Target::Gif => animations::write_gif,
                    Target::Strip => animations::write_strips,
                };
                write(project, scope, options, &mut output, progress)?;
            }
        }
        Ok(output)
    }
}
