//! From a project to files. The page's worker and the command line both run an [`Export`].

mod output;
mod pictures;
mod ranges;

pub use output::{Output, OutputFile};
pub(crate) use output::{project_stem, stem_or_name, zip_entries, zip_files};
pub(crate) use pictures::report_missing;

use crate::{Diagnostic, animations, described, game_map_editor, m3, project_file, tat, tiled, toolkit};
use pictures::{Pictures, Sink};
use retile_model::{Document, MapId, Project, TileId, Tileset, TilesetId};
use retile_render::{MapOptions, Progress, Raster, SheetOptions, png_bytes};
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
        let mut files = Vec::new();
        let keep = &mut |path: &str, picture: &dyn Raster, progress: Progress| {
            files.push(OutputFile { path: path.to_owned(), bytes: png_bytes(picture, progress)? });
            Ok(())
        };
        let mut output = self.stream_document(document, keep, progress)?;
        output.files.append(&mut files);
        Ok(output)
    }

    /// Like [`Export::run`], but hands each sheet and map picture to `sink`, with its path, so that none need
    /// be in memory as a whole. The output holds the other files.
    pub fn stream(&self, project: &Project, sink: Sink, progress: Progress) -> Result<Output, Diagnostic> {
        self.stream_document(&project.clone().into(), sink, progress)
    }

    /// As [`Export::stream`], for a whole document.
    pub fn stream_document(
        &self,
        project: &Document,
        sink: Sink,
        progress: Progress,
    ) -> Result<Output, Diagnostic> {
        let mut pictures = Pictures { project, sink, output: Output::default(), written: 0 };
        let result = match self {
            Self::Sheet { name, tiles, options, one_file_a_tile } => {
                pictures.sheet(name, tiles, options, *one_file_a_tile, progress)
            }
            Self::Map { map, options, milliseconds, suffix } => {
                pictures.map(*map, options, *milliseconds, suffix, progress)
            }
            Self::Convert { target, scope, options } => match target.writer() {
                Some(write) => write(project, scope, options, &mut pictures.output, progress),
                None => {
                    pictures.all(scope, options, progress);
                    Ok(())
                }
            },
        };
        // Writers speak of the project by its name, which one opened from files does not have.
        let named = |diagnostic: Diagnostic| match diagnostic.file.is_empty() {
            true => Diagnostic { file: project_stem(project).to_owned(), ..diagnostic },
            false => diagnostic,
        };
        let mut output = result.map(|()| pictures.output).map_err(named)?;
        output.losses = output.losses.into_iter().map(named).collect();
        if pictures.written == 0 && output.files.is_empty() {
            return Err(named(nothing_written(&output.losses)));
        }
        Ok(output)
    }
}

fn nothing_written(losses: &[Diagnostic]) -> Diagnostic {
    let Some((first, others)) = losses.split_first() else {
        return Diagnostic::error("", "there is nothing that this format can hold.");
    };
    let causes = others.iter().take(4).fold(first.message.clone(), |causes, loss| format!("{causes} {loss}"));
    Diagnostic::error(&first.file, causes)
}

type Writer = fn(&Document, &Scope, &ConvertOptions, &mut Output, Progress) -> Result<(), Diagnostic>;

impl Target {
    /// `None` for plain pictures, which are streamed.
    fn writer(self) -> Option<Writer> {
        Some(match self {
            Self::Png => return None,
            Self::RpgToolkit => toolkit::write,
            Self::M3 => m3::write,
            Self::GameMapEditor => game_map_editor::write,
            Self::Tat => tat::write,
            Self::Tiled => tiled::write,
            Self::Phaser => tiled::write_phaser,
            Self::Retile => project_file::write,
            Self::DescribedSheet => described::write,
            Self::Apng => animations::write_apng,
            Self::Gif => animations::write_gif,
            Self::Strip => animations::write_strips,
        })
    }
}
