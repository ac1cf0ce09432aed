//! The commands that write files. Each returns the paths that it wrote.

use crate::arguments::{Convert, Render, Sheet, Source};
use crate::destination::Destination;
use crate::inputs::Inputs;
use crate::report::{self, Failure};
use crate::widths::Width;
use crate::{adjust, choose, ownership, streaming};
use retile_formats::export::{self, Purpose, Request};
use retile_formats::{Diagnostic, Scope, paths};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

const OTHER_PICTURES: [&str; 5] = ["bmp", "gif", "jpg", "jpeg", "webp"];

/// Where an export's files go.
enum Place<'a> {
    /// The path of the only file. The table of a picture's legend goes beside it.
    File(&'a Path),
    Folder(&'a Path),
    /// A folder that takes all the files directly, with no subfolders.
    Flat(&'a Path),
    /// A project that people go on working in. Their work is replaced only with `overwrite`.
    Project {
        folder: &'a Path,
        overwrite: bool,
    },
}

pub fn sheet(arguments: &Sheet) -> Result<Vec<PathBuf>, Failure> {
    let Sheet { source, output, settings, .. } = arguments;
    let (mut inputs, mut settings) = (adjust::open(source)?, settings.values.clone());
    Width::take(&mut settings, export::PNG).apply(&mut inputs)?;
    let (document, names) = (&inputs.document, &inputs.tilesets);
    if arguments.self_describing {
        let scope = Scope { tilesets: vec![choose::one_tileset(document, names)?.id], maps: Vec::new() };
        return save(&inputs, &Request::new(export::SELF_DESCRIBING, scope), Place::File(output));
    }
    let tiles = if arguments.tiles.is_empty() {
        let sets = if names.is_empty() {
            vec![choose::tileset(document, None)?]
        } else {
            choose::tilesets(document, names)?
        };
        sets.iter().flat_map(|set| &set.tiles).map(|tile| Some(tile.id)).collect()
    } else {
        choose::tiles(document, names, &arguments.tiles)?
    };
    let first = tiles.iter().flatten().find_map(|&tile| document.tilesets.locate(tile));
    let name = first.map_or_else(|| output.display().to_string(), |(set, _)| set.name.clone());
    let mut request = Request::new(export::PNG, Scope::default());
    (request.name, request.tiles, request.settings) = (name, Some(tiles), settings);
    save(&inputs, &request, if request.is_one_picture() { Place::File(output) } else { Place::Flat(output) })
}

pub fn render(arguments: &Render) -> Result<Vec<PathBuf>, Failure> {
    let inputs = adjust::open(&arguments.source)?;
    let map = choose::map(&inputs.document, arguments.map.as_deref())?;
    let layers =
        arguments.layers.iter().map(|name| choose::layer(map, name)).collect::<Result<Vec<_>, _>>()?;
    let mut request = Request::new(export::PNG, Scope { tilesets: Vec::new(), maps: vec![map.id] });
    request.layers = Some(layers).filter(|layers| !layers.is_empty());
    request.settings = arguments.settings.values.clone();
    show_state(&arguments.source, &mut request);
    save(&inputs, &request, Place::File(&arguments.output))
}

pub fn convert(arguments: &Convert) -> Result<Vec<PathBuf>, Failure> {
    let Convert { source, output, maps, overwrite, .. } = arguments;
    let format = match (arguments.to.as_str(), &arguments.into) {
        ("rpg-maker" | export::MOVE, Some(_)) => export::MOVE,
        (export::MOVE, None) => return Err(Failure::Usage("name the project with --into".to_owned())),
        (_, Some(_)) => return Err(Failure::Usage("--into is for rpg-maker".to_owned())),
        (format, None) => format,
    };
    let mut request = Request::new(format, Scope::default());
    request.settings = arguments.settings.values.clone();
    show_state(source, &mut request);
    let width = Width::take(&mut request.settings, &arguments.to);
    request.tiles = (!arguments.tiles.is_empty()).then(Vec::new);
    request.characters = (!arguments.characters.is_empty()).then(Vec::new);
    // The request is checked first, since reading the inputs can take long.
    request.check()?;
    let writer = request.writer()?;
    if writer.purpose == Purpose::Project && !(maps.is_empty() && arguments.left_out.is_empty()) {
        return Err(Failure::Usage("a project file holds everything, so --map cannot choose".to_owned()));
    }
    if *overwrite && !request.has_record() {
        return Err(Failure::Usage(
            "--overwrite is for godot; other formats replace older outputs anyway".to_owned(),
        ));
    }
    let (into, protected) = arguments.into.as_deref().map(crate::into::read).transpose()?.unzip();
    request.into = into.map(Into::into);
    let mut inputs = adjust::open(source)?;
    inputs.paths.extend(protected.into_iter().flatten());
    width.apply(&mut inputs)?;
    let (document, names) = (&inputs.document, &inputs.tilesets);
    let mut scope = Scope::all(document);
    if !names.is_empty() || !maps.is_empty() {
        scope.tilesets = names
            .iter()
            .map(|name| Ok(choose::tileset(document, Some(name))?.id))
            .collect::<Result<_, Failure>>()?;
        scope.maps = maps
            .iter()
            .map(|name| Ok(choose::map(document, Some(name))?.id))
            .collect::<Result<_, Failure>>()?;
    }
    for name in &arguments.left_out {
        let left_out = choose::map(document, Some(name))?.id;
        scope.maps.retain(|&map| map != left_out);
    }
    if let Some(tiles) = &mut request.tiles {
        *tiles = choose::tiles(document, names, &arguments.tiles)?;
    }
    if let Some(characters) = &mut request.characters {
        *characters = arguments
            .characters
            .iter()
            .map(|name| choose::character(document, name))
            .collect::<Result<_, _>>()?;
    }
    (request.name, request.scope) = ("tiles".to_owned(), scope);
    let names_the_file = writer.one_file == Some(&paths::extension(&output.to_string_lossy()));
    let place = if request.has_record() {
        Place::Project { folder: output, overwrite: *overwrite }
    } else if names_the_file && !output.is_dir() {
        Place::File(output)
    } else {
        Place::Folder(output)
    };
    save(&inputs, &request, place)
}

/// A game's state shows only in the view that has its events.
fn show_state(source: &Source, request: &mut Request) {
    if !source.state.is_empty() && request.format == export::PNG {
        request.settings.switch(&export::IN_GAME, true);
    }
}

/// Runs an export, prints its losses, and lists its files on standard output.
fn save(inputs: &Inputs, request: &Request, place: Place) -> Result<Vec<PathBuf>, Failure> {
    request.check()?;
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
        Place::Folder(path) | Place::Flat(path) | Place::Project { folder: path, .. } => (path, None),
    };
    let name = |path: &str| match (only, &place) {
        (Some(name), _) if paths::extension(path) == "csv" => {
            format!("{}-legend.csv", paths::stem(&name.to_string_lossy())).into()
        }
        (Some(name), _) => PathBuf::from(name),
        (_, Place::Flat(_)) => paths::file_name(path).into(),
        _ => path.into(),
    };
    let mut destination = Destination::new(folder, &inputs.paths);
    let mut losses = streaming::export(request, &inputs.document, &mut destination, &name)?;
    if let Place::Project { overwrite, .. } = place {
        ownership::check_and_record(&mut destination, overwrite)?;
    }
    let written = destination.finish()?;
    if request.removes_leftovers() {
        report::warn(&crate::leftovers::remove(folder, &written, &inputs.paths)?);
    }
    // What the import left out has just been printed.
    losses.retain(|loss| !inputs.diagnostics.contains(loss));
    if request.leaves_out_shapes(&inputs.document) {
        let file = only.map_or(folder.to_owned(), |name| folder.join(name));
        let note = "text and shapes are left out; --shapes draws them.";
        losses.push(Diagnostic::note(&file.display().to_string(), note));
    }
    report::warn(&losses);
    // The files are written whether or not anything reads the list.
    let mut list = io::BufWriter::new(io::stdout());
    let _ = written.iter().try_for_each(|path| writeln!(list, "{}", path.display()));
    Ok(written)
}
