//! Writes any tileset as `.tile` files, with the images that they name.

use super::file::TileFile;
use crate::converting::{Atlas, Conversion, image_file, is_solid, shapes};
use crate::saving::Writing;
use crate::saving::report_missing;
use crate::{Diagnostic, Output, paths};
use retile_model::maker::Flags;
use retile_model::{Cell, Document, ImageId, M3Attributes, Picture, Rect, Tile, Tileset, Wait};
use retile_render::Sprite;
use std::collections::{BTreeMap, BTreeSet, HashMap};

/// The most frames in a tile, and the most pixels on a side, since each is stored in a byte.
const MOST: u32 = u8::MAX as u32;

pub(super) fn write(writing: Writing) -> Result<(), Diagnostic> {
    let Writing { document, scope, output, progress, .. } = writing;
    let mut conversion = Conversion::new(document, scope, progress);
    let sets = conversion.real_sets(output);
    // The files of one folder form one tileset, so several sets need a folder each.
    let mut folders = Output::default();
    for set in &sets {
        let folder = if sets.len() == 1 {
            String::new()
        } else {
            folders.path("", &set.name, "").trim_end_matches('.').to_owned() + "/"
        };
        write_set(&mut conversion, set, &folder, output)?;
    }
    conversion.finish(output);
    Ok(())
}

fn write_set<'a>(
    conversion: &mut Conversion<'a>,
    set: &'a Tileset,
    folder: &str,
    output: &mut Output,
) -> Result<(), Diagnostic> {
    let document = conversion.document;
    let fits = |tile: &Tile| tile.size().width.max(tile.size().height) <= MOST;
    let too_large = set.tiles.iter().filter(|tile| !fits(tile)).count();
    conversion.losses.add(
        &set.name,
        too_large,
        "tile",
        "tiles over 255 px a side do not fit and are left out",
    );
    report_missing(document, &set.name, set.tiles.iter().map(|tile| tile.id), output);

    let copies = copy_images(document, set, set.tiles.iter().filter(|tile| fits(tile)), folder, output);
    let (mut atlas, digits) = (Atlas::new(folder), shapes(set).count().to_string().len());
    for ((tile, sprite), number) in shapes(set).zip(1usize..).filter(|((tile, _), _)| fits(tile)) {
        let mut file = TileFile { frames: Vec::new(), attributes: attributes(document, tile, sprite.shape) };
        let (mut baked, mut frame_paths) = (HashMap::new(), Vec::new());
        for (picture, frame) in tile.pictures().zip(0..MOST) {
            let (path, rect) =
                match copies.get(&picture.image).filter(|_| is_direct(document, set, tile, picture)) {
                    Some(Copied { path, answers_spelling }) => {
                        let spelled =
                            spelling(document, tile, picture.image, frame).filter(|_| *answers_spelling);
                        (spelled.unwrap_or(path).to_owned(), picture.rect)
                    }
                    None if baked.contains_key(&picture) => Clone::clone(&baked[&picture]),
                    None => {
                        let draw = Box::new(move || Sprite { frame, ..sprite }.draw(document));
                        let size = draw().size();
                        if frame == 0 && !set.runs.is_empty() {
                            atlas.add_gap(output, set, number - 1, size)?;
                        }
                        let (name, at) = atlas.add(output, &set.name, set.columns, size, draw)?;
                        baked.entry(picture).or_insert((name.to_string(), Rect::at(at, size))).clone()
                    }
                };
            let wait = tile.frames().get(frame as usize).map_or(Wait::fixed(0), |frame| frame.wait);
            let short = |wait: i32| wait.clamp(i16::MIN.into(), i16::MAX.into());
            file.frames.push((rect, Wait { least: short(wait.least), greatest: short(wait.greatest) }));
            frame_paths.push(path);
        }
        file.attributes.origin.paths = frame_paths;

        let losses = &mut conversion.losses;
        losses.add(
            &set.name,
            tile.frames().len() > MOST as usize,
            "tile",
            "frames after the 255th are left out",
        );
        let shortened = tile.frames().iter().zip(&file.frames).any(|(frame, (_, wait))| frame.wait != *wait);
        losses.add(&set.name, shortened, "tile", "waits over 32,767 ms are shortened to that");
        let name = match &tile.attributes.name {
            name if name.is_empty() || tile.autotile.is_some() => format!("{}-{number:0digits$}", set.name),
            name => name.clone(),
        };
        output.add_named(folder, &name, "tile", file.bytes());
        conversion.advance();
    }
    atlas.finish(output)
}

/// A tile from elsewhere is walkable unless its own format says that it blocks the way.
fn attributes(document: &Document, tile: &Tile, shape: u8) -> M3Attributes {
    tile.attributes.m3.clone().unwrap_or_else(|| {
        let flags = tile.flags(shape);
        let cell = Cell { collision: tile.attributes.collision, ..Cell::of(tile.id) };
        M3Attributes {
            walkable: !is_solid(document, cell) && (flags.has(Flags::STAR) || !flags.has(Flags::SIDES)),
            over_characters: flags.has(Flags::STAR),
            animated: tile.plays(),
            ..M3Attributes::default()
        }
    })
}

/// The path by which the tile's own file named an image, preferably for this frame.
fn spelling<'a>(document: &Document, tile: &'a Tile, image: ImageId, frame: u32) -> Option<&'a str> {
    let (spelled, image) = (&tile.attributes.m3.as_ref()?.origin.paths, document.image(image)?);
    let mut candidates = spelled.get(frame as usize).into_iter().chain(spelled);
    let is_it =
        |path: &&String| paths::key(path).rsplit('/').next() == paths::key(&image.path).rsplit('/').next();
    candidates.find(is_it).map(String::as_str)
}

/// Whether a frame can point into its own image, rather than at a baked copy.
fn is_direct(document: &Document, set: &Tileset, tile: &Tile, Picture { image: id, rect }: Picture) -> bool {
    let Some(image) = document.image(id) else { return false };
    // The M3 editor asks for PNG, but a tile that named something else keeps to it.
    let is_usable = |(_, extension): (_, String)| {
        extension.eq_ignore_ascii_case("png") || spelling(document, tile, id, 0).is_some()
    };
    tile.autotile.is_none()
        && [rect.x, rect.y].iter().all(|&at| i16::try_from(at).is_ok())
        && (image.is_missing() || (set.key.is_none() && image_file(image).is_some_and(is_usable)))
}

struct Copied {
    /// The path from the set's folder.
    path: String,
    /// Whether the paths that the tiles were read with still lead to it.
    answers_spelling: bool,
}

/// Writes the images that frames point into. Namesakes go into the folders that their tiles name.
fn copy_images<'a>(
    document: &Document,
    set: &Tileset,
    tiles: impl Iterator<Item = &'a Tile>,
    folder: &str,
    output: &mut Output,
) -> BTreeMap<ImageId, Copied> {
    let mut spellings = BTreeMap::new();
    for tile in tiles {
        for (picture, frame) in
            tile.pictures().zip(0..MOST).filter(|(picture, _)| is_direct(document, set, tile, *picture))
        {
            spellings.entry(picture.image).or_insert_with(|| spelling(document, tile, picture.image, frame));
        }
    }
    let name = |id: &ImageId| paths::key(paths::file_name(&document.images[id].path));
    let mut seen = BTreeSet::new();
    let repeated: BTreeSet<String> =
        spellings.keys().map(name).filter(|name| !seen.insert(name.clone())).collect();

    let copy = |(id, spelled): (ImageId, Option<&str>)| {
        let image = &document.images[&id];
        let inner =
            spelled.filter(|_| repeated.contains(&name(&id))).map(paths::safe_folders).unwrap_or_default();
        let file = image_file(image);
        let extension =
            file.as_ref().map_or_else(|| paths::extension(&image.path), |(_, extension)| extension.clone());
        // A missing image gets a path too, so that no baked sheet is mistaken for it.
        let path = output.path(&format!("{folder}{inner}"), paths::stem(&image.path), &extension);
        let Some((bytes, _)) = file else {
            return (id, Copied { path: image.path.clone(), answers_spelling: true });
        };
        let copy = Copied {
            path: path[folder.len()..].replace('/', "\\"),
            answers_spelling: paths::same_name(&path, &image.path),
        };
        output.add(path, bytes.to_vec());
        (id, copy)
    };
    spellings.into_iter().map(copy).collect()
}
