//! `--as-map`: reads pictures as maps.

use crate::arguments::{BadValue, Source};
use crate::inputs::Inputs;
use crate::report::{Failure, file_error};
use clap::Args;
use retile_editor::Editor;
use retile_editor::maps::from_picture::{GREATEST_ENLARGEMENT, MapPicture, TraceOptions, Tracing, trace};
use retile_formats::{Diagnostic, counted};
use retile_model::{Point, pace};
use std::path::PathBuf;

const HEADING: &str = "A map from a picture";

#[derive(Args)]
#[group(skip)]
pub struct AsMap {
    /// Read each picture as a map, with one tileset of their distinct tiles; --tile-size corrects the guess
    #[arg(long, help_heading = HEADING, conflicts_with_all = ["cut_margin", "cut_spacing", "slot"])]
    pub as_map: bool,
    /// How many times the pictures were enlarged [default: guessed]
    #[arg(long, help_heading = HEADING, value_name = "N", requires = "as_map", value_parser = clap::value_parser!(u32).range(1..=i64::from(GREATEST_ENLARGEMENT)))]
    enlargement: Option<u32>,
    /// The corner of the first whole cell, in pixels before the enlargement [default: guessed]
    #[arg(long, help_heading = HEADING, value_name = "X,Y", requires = "as_map", value_parser = point)]
    grid_offset: Option<Point>,
    /// Match flipped and turned tiles
    #[arg(long, help_heading = HEADING, requires = "as_map")]
    match_flips: bool,
    /// Let matching tiles differ by so many of 255 levels [default: 0, or 12 with a JPEG]
    #[arg(long, help_heading = HEADING, value_name = "LEVELS", requires = "as_map")]
    tolerance: Option<u8>,
    /// Give a cell that the picture's edge cuts off a whole tile, where one fits
    #[arg(long, help_heading = HEADING, requires = "as_map")]
    complete_edges: bool,
    /// Open this too, and use the tiles of its tileset where they match. Repeat it for the files that it needs
    #[arg(long, help_heading = HEADING, value_name = "FILE", requires = "as_map")]
    use_tiles: Vec<PathBuf>,
    /// Add the new tiles to that tileset
    #[arg(long, help_heading = HEADING, requires = "use_tiles")]
    add_tiles: bool,
}

fn point(text: &str) -> Result<Point, BadValue> {
    let numbers = text
        .split_once(',')
        .and_then(|(x, y)| x.trim().parse::<u16>().ok().zip(y.trim().parse::<u16>().ok()));
    let (x, y) = numbers.ok_or("write an offset as 3,12")?;
    Ok(Point::new(x.into(), y.into()))
}

pub fn open(inputs: &mut Inputs, source: &Source) -> Result<(), Failure> {
    let asked = &source.as_map;
    let reuse = match &asked.use_tiles[..] {
        [] => None,
        files => match inputs.open(files)?[..] {
            [only] => Some(only),
            _ => return Err(file_error(&files[0], "it does not hold exactly one tileset.").into()),
        },
    };
    let picture = |image| MapPicture { image, enlargement: asked.enlargement, offset: asked.grid_offset };
    let pictures = Vec::from_iter(inputs.pictures(&source.inputs)?.into_iter().map(picture));
    let options = TraceOptions {
        tile_size: source.tile_size,
        matches_flips: asked.match_flips,
        tolerance: asked.tolerance,
        completes_edges: asked.complete_edges,
        reuse,
        extends: asked.add_tiles,
    };
    let tracing = pace::finish(trace(&inputs.document, &pictures, options))
        .map_err(|error| Diagnostic::error(&error.file, format!("{}.", error.fault)))?;
    let mut editor = Editor::new(inputs.document.clone());
    pace::finish(editor.add_tracing(&tracing, None))?;
    inputs.document = editor.document().clone();
    inputs.diagnostics.extend(notes(&pictures, &tracing));
    Ok(())
}

/// Says what was guessed, so that it can be corrected.
fn notes(pictures: &[MapPicture], tracing: &Tracing) -> impl Iterator<Item = Diagnostic> {
    pictures.iter().zip(&tracing.pictures).map(|(picture, traced)| {
        let measures = traced.measures;
        let message = format!(
            "read as a map of {} cells, with --enlargement {} --tile-size {}x{} --grid-offset {},{}; {} in all.",
            measures.cells(),
            measures.enlargement,
            measures.tile.width,
            measures.tile.height,
            measures.offset.x,
            measures.offset.y,
            counted(tracing.new_tiles(), "new tile"),
        );
        Diagnostic::note(&picture.image.path, message)
    })
}
