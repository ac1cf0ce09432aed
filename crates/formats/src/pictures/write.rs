use super::annotated::Annotated;
use super::content::is_skipped;
use super::labels::Labels;
use super::names::map_names;
use super::settings::{EACH_TILE, MAPS_ONLY, MINIMAP, PIXELS_A_TILE, map_options, sheet_options};
use crate::diagnostic::name_list;
use crate::saving::settings::IN_GAME;
use crate::saving::{Decoding, Scope, Settings, Writing, report_missing, report_missing_on};
use crate::{Diagnostic, counted, paths};
use retile_model::{Document, ImageId, Map, TileId, Tileset, TilesetId};
use retile_render::{Raster, Sheet, SheetOptions};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

/// The shares of the progress bar at which a picture starts and ends.
type ProgressSpan = (f32, f32);
/// A map and the stem of its file.
type NamedMap<'a> = (&'a Map, String);

/// A batch has at most this many maps, and this many pixels unless it is one map.
const BATCH_MAPS: u64 = 16;
const BATCH_PIXELS: u64 = 16 << 20;

pub(super) fn minimaps(writing: Writing) -> Result<(), Diagnostic> {
    let settings = as_minimap(writing.settings);
    let suffix = format!("-minimap-{}", settings.text(&MINIMAP));
    let Writing { output, sink, progress, .. } = writing;
    all(Writing { settings: &settings, output, sink, progress, ..writing }, &suffix)
}

/// The PNG settings that are equivalent to the settings of a minimap.
pub(crate) fn as_minimap(settings: &Settings) -> Settings {
    let mut reduced = settings.clone();
    reduced.put(&MINIMAP, settings.text(&PIXELS_A_TILE));
    reduced
}

/// `suffix` is added to each name. A picture that fails is reported, and does not stop the others.
pub(super) fn all(mut writing: Writing, suffix: &str) -> Result<(), Diagnostic> {
    let Writing { document, scope, settings, name, .. } = writing;
    if let Some(tiles) = writing.tiles {
        return add_sheet(&mut writing, document, &format!("{name}{suffix}"), tiles, (0.0, 1.0));
    }
    let (sets, maps) = (sheets_of(document, scope, settings), scope.maps_of(document));
    let total = (sets.len() + maps.len()) as f32;
    let span = |steps: Range<usize>| (steps.start as f32 / total, steps.end as f32 / total);
    let mut decoding = Decoding::new(document, images_of_each(document, &sets, &maps).into_iter());
    for (done, set) in sets.iter().enumerate() {
        let (name, document) = (format!("{}{suffix}", set.name), decoding.document(done..done + 1));
        let failure = add_sheet(&mut writing, document, &name, &tiles_of(set), span(done..done + 1)).err();
        writing.output.losses.extend(failure);
    }
    let names = map_names(document, &maps, settings).into_iter().map(|name| format!("{name}{suffix}"));
    let (named, mut done, mut blank) =
        (Vec::from_iter(maps.iter().copied().zip(names)), sets.len(), Vec::new());
    for batch in batches(&named) {
        let steps = done..done + batch.len();
        done = steps.end;
        add_maps(&mut writing, decoding.document(steps.clone()), batch, span(steps), &mut blank)?;
    }
    if !blank.is_empty() {
        let message = format!("left out {}: {}.", counted(blank.len(), "blank map"), name_list(&blank));
        writing.output.losses.push(Diagnostic::note("", message));
    }
    Ok(())
}

/// The images that each sheet, and then each map, may show.
fn images_of_each(document: &Document, sets: &[&Tileset], maps: &[&Map]) -> Vec<Vec<ImageId>> {
    let mut known = BTreeMap::new();
    let mut of_set = |id: TilesetId| {
        let images = || BTreeSet::from_iter(document.tilesets.find(id).into_iter().flat_map(Tileset::images));
        Vec::from_iter(known.entry(id).or_insert_with(images).iter().copied())
    };
    let mut images = Vec::from_iter(sets.iter().map(|set| of_set(set.id)));
    images.extend(
        maps.iter().map(|map| map.tilesets.iter().flat_map(|&id| of_set(id)).chain(map.images()).collect()),
    );
    images
}

/// Runs of maps to draw side by side, since a small picture alone keeps only one core busy.
fn batches<'a>(maps: &'a [NamedMap<'a>]) -> impl Iterator<Item = &'a [NamedMap<'a>]> {
    let weight =
        |(map, _): &NamedMap| (map.size.area() * map.tile_size.area()).max(BATCH_PIXELS / BATCH_MAPS);
    let mut total = maps.first().map_or(0, weight);
    maps.chunk_by(move |_, next| {
        let fits = total + weight(next) <= BATCH_PIXELS;
        total = weight(next) + if fits { total } else { 0 };
        fits
    })
}

/// Adds the names of the maps that are left out to `blank`.
fn add_maps(
    writing: &mut Writing,
    document: &Document,
    maps: &[NamedMap],
    span: ProgressSpan,
    blank: &mut Vec<String>,
) -> Result<(), Diagnostic> {
    let (layers, settings, mut drawn) = (writing.layers, writing.settings, Vec::new());
    for (map, name) in maps {
        // A blank map still reserves its path, so that leaving it out does not rename another map's file.
        let path = writing.output.path("", name, "png");
        if is_skipped(document, map, layers, settings) {
            blank.push(paths::stem(&path).to_owned());
            continue;
        }
        let picture = Annotated::new(document, map, &map_options(map, layers, settings), settings);
        report_missing_on(document, map, settings.flag(&IN_GAME), writing.output);
        if let Some(table) = picture.labels.as_ref().and_then(Labels::table) {
            let path = writing.output.path("", &format!("{name}-legend"), "csv");
            let note = "the picture cannot show every label, so its legend is also written as a table.";
            writing.output.losses.push(Diagnostic::note(name, note));
            writing.output.add(path, table.map_err(|cause| Diagnostic::error(name, cause))?);
        }
        drawn.push((name, path, picture));
    }
    let pictures =
        Vec::from_iter(drawn.iter().map(|(_, path, picture)| (path.as_str(), picture as &dyn Raster)));
    for (result, (name, ..)) in writing.add_pictures(&pictures, span).into_iter().zip(&drawn) {
        writing.output.losses.extend(result.err().map(|cause| Diagnostic::error(name, cause)));
    }
    Ok(())
}

/// The tilesets that get a sheet.
pub(super) fn sheets_of<'a>(document: &'a Document, scope: &Scope, settings: &Settings) -> Vec<&'a Tileset> {
    let sets = scope.tilesets.iter().filter_map(|&id| document.tilesets.find(id));
    sets.filter(|set| !set.missing && !settings.flag(&MAPS_ONLY)).collect()
}

pub(super) fn tiles_of(set: &Tileset) -> Vec<Option<TileId>> {
    set.tiles.iter().map(|tile| Some(tile.id)).collect()
}

fn add_sheet(
    writing: &mut Writing,
    document: &Document,
    name: &str,
    tiles: &[Option<TileId>],
    span: ProgressSpan,
) -> Result<(), Diagnostic> {
    let options = sheet_options(writing.settings);
    let sheet = Sheet::of_tiles(document, tiles, &options);
    if sheet.sprites().iter().all(Option::is_none) {
        return Err(Diagnostic::error(name, "there are no tiles to export."));
    }
    report_missing(document, name, tiles.iter().flatten().copied(), writing.output);
    if !writing.settings.flag(&EACH_TILE) {
        return add(writing, "", name, &sheet, span);
    }
    let folder = format!("{}/", paths::safe_name(name));
    for (done, &sprite) in sheet.sprites().iter().enumerate() {
        let Some((sprite, (set, position))) =
            sprite.and_then(|s| Some((s, document.tilesets.locate(s.tile)?)))
        else {
            continue;
        };
        let mut name = format!("{}-{:02$}", set.name, position + 1, set.tiles.len().to_string().len());
        if set.tiles[position].autotile.is_some() {
            name += &format!("-frame{}-shape{:02}", sprite.frame + 1, sprite.shape);
        }
        let options = SheetOptions { columns: None, ..options.clone() };
        let share = span.0 + (span.1 - span.0) * done as f32 / sheet.sprites().len() as f32;
        add(
            writing,
            &folder,
            &name,
            &Sheet::of_sprites(document, vec![Some(sprite)], &options),
            (share, share),
        )?;
    }
    Ok(())
}

fn add(
    writing: &mut Writing,
    folder: &str,
    name: &str,
    picture: &dyn Raster,
    span: ProgressSpan,
) -> Result<(), Diagnostic> {
    let path = writing.output.path(folder, name, "png");
    writing.add_picture(&path, picture, span).map_err(|cause| Diagnostic::error(name, cause.message))
}
