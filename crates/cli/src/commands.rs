//! The commands that write files.

use crate::arguments::{Convert, Render, Sheet};
use crate::destination::Destination;
use crate::inputs::Inputs;
use crate::report::{self, Failure, file_error};
use crate::{adjust, choose};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use retile_formats::{ConvertOptions, Export, Scope, Target, paths};
use retile_model::Size;
use retile_render::{MapOptions, Progress, Raster, SheetOptions, write_png};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

const STEPS: u64 = 1000;
const OTHER_PICTURES: [&str; 5] = ["bmp", "gif", "jpg", "jpeg", "webp"];

/// Where an export's files go.
enum Place<'a> {
    /// There is one, and this is its path.
    File(&'a Path),
    Folder(&'a Path),
    /// Into a folder, without the folders that the export would make in it.
    Flat(&'a Path),
}

pub fn sheet(arguments: &Sheet) -> Result<(), Failure> {
    let Sheet { source, output, layout, .. } = arguments;
    let inputs = adjust::open(source)?;
    let (project, names) = (&inputs.project, &inputs.tilesets);
    if arguments.self_describing {
        let scope = Scope { tilesets: vec![choose::one_tileset(project, names)?.id], maps: Vec::new() };
        let export =
            Export::Convert { target: Target::DescribedSheet, scope, options: ConvertOptions::default() };
        return save(&inputs, &export, Place::File(output));
    }
    let tiles = if arguments.tiles.is_empty() {
        let sets = if names.is_empty() {
            vec![choose::tileset(project, None)?]
        } else {
            choose::tilesets(project, names)?
        };
        sets.iter().flat_map(|set| &set.tiles).map(|tile| Some(tile.id)).collect()
    } else {
        choose::tiles(project, names, &arguments.tiles)?
    };
    let first = tiles.iter().flatten().find_map(|&tile| project.tilesets.locate(tile));
    let name = first.map_or_else(|| output.display().to_string(), |(set, _)| set.name.clone());
    let export = Export::Sheet { name, tiles, options: layout.options(), one_file_a_tile: layout.each_tile };
    save(&inputs, &export, if layout.each_tile { Place::Flat(output) } else { Place::File(output) })
}

pub fn render(arguments: &Render) -> Result<(), Failure> {
    let inputs = adjust::open(&arguments.source)?;
    let map = choose::map(&inputs.project, arguments.map.as_deref())?;
    let layers =
        arguments.layers.iter().map(|name| choose::layer(map, name)).collect::<Result<Vec<_>, _>>()?;
    let scaled = |side: u32| ((f64::from(side) * arguments.scale).round() as u32).max(1);
    let cell = Size::new(scaled(map.tile_size.width), scaled(map.tile_size.height));
    let options = MapOptions {
        layers: Some(layers).filter(|layers| !layers.is_empty()),
        no_background: arguments.no_background,
        cell: Some(arguments.minimap.map_or(cell, Size::square)),
        ..MapOptions::default()
    };
    save(
        &inputs,
        &Export::Map { map: map.id, options, milliseconds: arguments.time, suffix: String::new() },
        Place::File(&arguments.output),
    )
}

pub fn convert(arguments: &Convert) -> Result<(), Failure> {
    let Convert { source, output, maps, .. } = arguments;
    check_options(arguments)?;
    let inputs = adjust::open(source)?;
    let (project, names) = (&inputs.project, &inputs.tilesets);
    let mut scope = Scope::all(project);
    if !names.is_empty() || !maps.is_empty() {
        scope.tilesets = names
            .iter()
            .map(|name| Ok(choose::tileset(project, Some(name))?.id))
            .collect::<Result<_, Failure>>()?;
        scope.maps = maps
            .iter()
            .map(|name| Ok(choose::map(project, Some(name))?.id))
            .collect::<Result<_, Failure>>()?;
    }
    let tiles: Vec<_> = choose::tiles(project, names, &arguments.tiles)?.into_iter().flatten().collect();
    let options = ConvertOptions {
        sheet: arguments.layout.options(),
        one_file_a_tile: arguments.layout.each_tile,
        used_tiles_only: arguments.used_tiles_only,
        largest_texture: arguments.largest_texture,
        tiles: (!arguments.tiles.is_empty()).then_some(tiles),
    };
    let target = arguments.to.target();
    let extension = paths::extension(&output.to_string_lossy());
    let names_the_file =
        matches!((target, extension.as_str()), (Target::Retile, "retile") | (Target::Tat, "zip"));
    let place = if names_the_file && !output.is_dir() { Place::File(output) } else { Place::Folder(output) };
    save(&inputs, &Export::Convert { target, scope, options }, place)
}

/// Refuses the options that the format would ignore.
fn check_options(arguments: &Convert) -> Result<(), Failure> {
    use Target::*;
    let Convert { layout, tiles, used_tiles_only, largest_texture, maps, .. } = arguments;
    let target = arguments.to.target();
    let (for_engines, for_animations) =
        (matches!(target, Tiled | Phaser), matches!(target, Apng | Gif | Strip));
    let lays_out = SheetOptions { scale: 1, extrude: 0, ..layout.options() } != SheetOptions::default();
    let misplaced = [
        (
            layout.scale.is_some() && target != Png && !for_animations,
            "--scale is for png, apng, gif and strip",
        ),
        (layout.extrude.is_some() && target != Png && !for_engines, "--extrude is for png, tiled and phaser"),
        ((lays_out || layout.each_tile) && target != Png, "the options for sheet layout are for png"),
        (!tiles.is_empty() && !for_animations, "--tiles is for apng, gif and strip, and for `retile sheet`"),
        (*used_tiles_only && !for_engines, "--used-tiles-only is for tiled and phaser"),
        (largest_texture.is_some() && !for_engines, "--largest-texture is for tiled and phaser"),
        (!maps.is_empty() && target == Retile, "a project file holds everything, so --map cannot choose"),
    ];
    misplaced
        .iter()
        .find(|(given, _)| *given)
        .map_or(Ok(()), |(_, rule)| Err(Failure::Usage((*rule).to_owned())))
}

/// Runs an export, prints its losses, and lists its files on standard output.
fn save(inputs: &Inputs, export: &Export, place: Place) -> Result<(), Failure> {
    let (folder, only) = match place {
        Place::File(path) if OTHER_PICTURES.contains(&paths::extension(&path.to_string_lossy()).as_str()) => {
            return Err(Failure::Usage(format!(
                "pictures are written as PNG, so {} would be misnamed",
                path.display()
            )));
        }
        Place::File(path) => {
            match path.file_name().filter(|_| !path.to_string_lossy().ends_with(std::path::is_separator)) {
                Some(name) => (path.parent().unwrap_or(path), Some(name)),
                None => {
                    return Err(Failure::Usage(format!(
                        "{} is a folder; name the file to write",
                        path.display()
                    )));
                }
            }
        }
        Place::Folder(path) | Place::Flat(path) => (path, None),
    };
    let name = |path: &str| match (only, &place) {
        (Some(name), _) => PathBuf::from(name),
        (_, Place::Flat(_)) => paths::file_name(path).into(),
        _ => path.into(),
    };
    let mut destination = Destination::new(folder, &inputs.paths);
    // An export goes on past a picture that it cannot make, but a file that cannot be written ends it all.
    let mut failure = None;
    let mut sink = |path: &str, picture: &dyn Raster, progress: Progress| {
        if failure.is_none() {
            let name = name(path);
            let mut write = |file| {
                let mut file = io::BufWriter::new(file);
                write_png(picture, &mut file, progress).map_err(io::Error::other).and_then(|()| file.flush())
            };
            let created = destination.create(&name);
            failure = created
                .and_then(|file| write(file).map_err(|cause| file_error(&folder.join(name), cause)))
                .err();
        }
        Ok(())
    };
    let bar = progress_bar();
    let output = export.stream_document(&inputs.project, &mut sink, &mut |share| {
        bar.set_position((share * STEPS as f32) as u64)
    })?;
    drop(bar);
    failure.map_or(Ok(()), Err)?;
    for file in &output.files {
        let name = name(&file.path);
        destination
            .create(&name)?
            .write_all(&file.bytes)
            .map_err(|cause| file_error(&folder.join(name), cause))?;
    }
    let written = destination.finish()?;
    report::warn(&output.losses);
    // The files are written whether or not anything reads the list.
    let mut list = io::BufWriter::new(io::stdout());
    let _ = written.iter().try_for_each(|path| writeln!(list, "{}", path.display()));
    Ok(())
}

/// It draws only on a terminal.
fn progress_bar() -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%").expect("the template is valid");
    ProgressBar::new(STEPS).with_style(style).with_finish(ProgressFinish::AndClear)
}
