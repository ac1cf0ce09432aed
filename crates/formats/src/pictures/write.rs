use super::annotated::Annotated;
use super::content::is_skipped;
use super::labels::Labels;
use super::names::map_names;
use super::settings::{EACH_TILE, MAPS_ONLY, MINIMAP, PIXELS_A_TILE, map_options, sheet_options};
use crate::diagnostic::name_list;
use crate::saving::settings::IN_GAME;
use crate::saving::{Decoding, Scope, Settings, Writing, report_missing, report_missing_on};
use crate::{Diagnostic, counted, paths};
use retile_model::{Document, TileId, Tileset};
use retile_render::{Raster, Sheet, SheetOptions};

/// The shares of the progress bar at which a picture starts and ends.
type ProgressSpan = (f32, f32);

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
    let Writing { document, scope, settings, layers, name, .. } = writing;
    if let Some(tiles) = writing.tiles {
        return add_sheet(&mut writing, document, &format!("{name}{suffix}"), tiles, (0.0, 1.0));
    }
    let (sets, maps) = (sheets_of(document, scope, settings), scope.maps_of(document));
    let total = (sets.len() + maps.len()) as f32;
    let span = |done: usize| (done as f32 / total, (done + 1) as f32 / total);
    let mut decoding = Decoding::new(document);
    for (done, set) in sets.iter().enumerate() {
        let name = format!("{}{suffix}", set.name);
        let failure = add_sheet(&mut writing, decoding.document(), &name, &tiles_of(set), span(done)).err();
        writing.output.losses.extend(failure);
    }
    let mut blank = Vec::new();
    for (done, (map, name)) in maps.iter().zip(map_names(document, &maps, settings)).enumerate() {
        let (name, document) = (format!("{name}{suffix}"), decoding.document());
        if is_skipped(document, map, layers, settings) {
            // A blank map still reserves its path, so that leaving it out does not rename another map's file.
            blank.push(paths::stem(&writing.output.path("", &name, "png")).to_owned());
            continue;
        }
        let picture = Annotated::new(document, map, &map_options(map, layers, settings), settings);
        report_missing_on(document, map, settings.flag(&IN_GAME), writing.output);
        let failure = add(&mut writing, "", &name, &picture, span(sets.len() + done)).err();
        writing.output.losses.extend(failure);
        if let Some(table) = picture.labels.as_ref().and_then(Labels::table) {
            let path = writing.output.path("", &format!("{name}-legend"), "csv");
            let note = "the picture cannot show every label, so its legend is also written as a table.";
            writing.output.losses.push(Diagnostic::note(&name, note));
            writing.output.add(path, table.map_err(|cause| Diagnostic::error(&name, cause))?);
        }
    }
    if !blank.is_empty() {
        let message = format!("left out {}: {}.", counted(blank.len(), "blank map"), name_list(&blank));
        writing.output.losses.push(Diagnostic::note("", message));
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
