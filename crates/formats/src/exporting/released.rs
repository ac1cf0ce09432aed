//! The exports of release 0.1, as thin calls into [`Request`].

use super::ranges;
use super::request::{Request, in_memory};
use crate::pictures::settings::{EACH_TILE, of_sheet_options};
use crate::saving::settings::{LARGEST_TEXTURE, USED_TILES_ONLY};
use crate::saving::{Output, Scope, Sink, Writing, stem_or_name};
use crate::{
    Diagnostic, animations, described, game_map_editor, m3, pictures, project_file, tat, tiled, toolkit,
};
use retile_model::{Document, MapId, Project, TileId, Tileset};
use retile_render::{MapOptions, MapPicture, Progress, SheetOptions, Time};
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
        /// Added to the name that the file gets from the map.
        suffix: String,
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
        self.run_document(&project.clone().into(), progress)
    }

    /// As [`Export::run`], for a whole document.
    pub fn run_document(&self, document: &Document, progress: Progress) -> Result<Output, Diagnostic> {
        in_memory(|sink| self.stream_document(document, sink, progress))
    }

    /// Like [`Export::run`], but hands each sheet and map picture to `sink`, with its path, so that none need
    /// be in memory as a whole. The output holds the other files.
    pub fn stream(&self, project: &Project, sink: Sink, progress: Progress) -> Result<Output, Diagnostic> {
        self.stream_document(&project.clone().into(), sink, progress)
    }

    fn stream_document(
        &self,
        document: &Document,
        sink: Sink,
        progress: Progress,
    ) -> Result<Output, Diagnostic> {
        const WHOLE: (f32, f32) = (0.0, 1.0);
        let mut request = Request::default();
        match self {
            Self::Sheet { name, tiles, options, one_file_a_tile } => {
                request.settings.switch(&EACH_TILE, *one_file_a_tile);
                let write =
                    |mut writing: Writing| pictures::add_sheet(&mut writing, name, tiles, options, WHOLE);
                request.write_with(&write, document, sink, progress)
            }
            Self::Map { map, options, milliseconds, suffix } => {
                let write = |mut writing: Writing| {
                    let map = document
                        .map(*map)
                        .ok_or_else(|| Diagnostic::error(&document.name, "the map is gone."))?;
                    let name = format!("{}{suffix}", stem_or_name(&map.path, &map.name));
                    let picture = MapPicture::new(document, map, options, Time::at(*milliseconds));
                    pictures::add_map(&mut writing, map, &name, &picture, WHOLE)
                };
                request.write_with(&write, document, sink, progress)
            }
            Self::Convert { target, scope, options } => {
                let mut document = document.clone();
                // The project file stores a bare project as it is. Other writers look for objects in scenes.
                if *target != Target::Retile {
                    document.lift_objects();
                }
                options.request(*target, scope).stream(&document, sink, progress)
            }
        }
    }
}

impl ConvertOptions {
    fn request(&self, target: Target, scope: &Scope) -> Request {
        let mut request = Request::new(target.format(), scope.clone());
        request.settings = of_sheet_options(&self.sheet);
        request.settings.switch(&EACH_TILE, self.one_file_a_tile);
        request.settings.switch(&USED_TILES_ONLY, self.used_tiles_only);
        self.largest_texture.into_iter().for_each(|side| request.settings.put(&LARGEST_TEXTURE, side));
        let tiles = self.tiles.as_ref().filter(|_| target != Target::Png);
        request.tiles = tiles.map(|tiles| tiles.iter().copied().map(Some).collect());
        request
    }
}

impl Target {
    fn format(self) -> &'static str {
        match self {
            Self::Png => pictures::PNG.id,
            Self::RpgToolkit => toolkit::DESCRIPTOR.id,
            Self::M3 => m3::DESCRIPTOR.id,
            Self::GameMapEditor => game_map_editor::DESCRIPTOR.id,
            Self::Tat => tat::DESCRIPTOR.id,
            Self::Tiled => tiled::DESCRIPTOR.id,
            Self::Phaser => tiled::PHASER.id,
            Self::Retile => project_file::DESCRIPTOR.id,
            Self::DescribedSheet => described::DESCRIPTOR.id,
            Self::Apng => animations::APNG.id,
            Self::Gif => animations::GIF.id,
            Self::Strip => animations::STRIP.id,
        }
    }
}
