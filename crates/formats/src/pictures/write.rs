use super::annotated::Annotated;
use super::settings::{
    BY_NAME, EACH_TILE, MAPS_ONLY, MINIMAP, NO_BACKGROUND, PIXELS_A_TILE, TIME, sheet_options,
};
use crate::saving::settings::{IN_GAME, SCALE};
use crate::saving::{Settings, Writing, report_missing, stem_or_name};
use crate::{Diagnostic, paths};
use retile_model::{Document, LayerId, Map, Size, TileId, Tileset};
use retile_render::{MapOptions, MapPicture, Raster, SceneOptions, Sheet, SheetOptions, Time};

/// A stretch of the progress bar.
type Part = (f32, f32);

pub(super) fn minimaps(writing: Writing) -> Result<(), Diagnostic> {
    let settings = as_minimap(writing.settings);
    let suffix = format!("-minimap-{}", settings.text(&MINIMAP));
    let Writing { output, sink, progress, .. } = writing;
    all(Writing { settings: &settings, output, sink, progress, ..writing }, &suffix)
}

/// The settings with which a plain picture is the minimap that `settings` ask for.
pub(crate) fn as_minimap(settings: &Settings) -> Settings {
    let mut reduced = settings.clone();
    reduced.put(&MINIMAP, settings.text(&PIXELS_A_TILE));
    reduced
}

/// `suffix` is added to each name. A picture that fails is reported, and does not stop the others.
pub(super) fn all(mut writing: Writing, suffix: &str) -> Result<(), Diagnostic> {
    let Writing { document, scope, settings, layers, name, .. } = writing;
    let options = sheet_options(settings);
    if let Some(tiles) = writing.tiles {
        return add_sheet(&mut writing, &format!("{name}{suffix}"), tiles, &options, (0.0, 1.0));
    }
    let sets = scope.tilesets.iter().filter_map(|&id| document.tilesets.find(id));
    let sets: Vec<_> = sets.filter(|set| !set.missing && !settings.flag(&MAPS_ONLY)).collect();
    let mut maps = scope.maps_of(document);
    maps.retain(|map| {
        !settings.flag(&super::settings::SKIP_BLANK) || super::annotated::content(document, map).is_some()
    });
    let total = (sets.len() + maps.len()) as f32;
    let part = |done: usize| (done as f32 / total, (done + 1) as f32 / total);
    for (done, set) in sets.iter().enumerate() {
        let name = format!("{}{suffix}", set.name);
        let failure = add_sheet(&mut writing, &name, &tiles_of(set), &options, part(done)).err();
        writing.output.losses.extend(failure);
    }
    for (done, map) in maps.into_iter().enumerate() {
        let is_named = settings.flag(&BY_NAME) && !map.name.is_empty();
        let name =
            format!("{}{suffix}", if is_named { &map.name } else { stem_or_name(&map.path, &map.name) });
        let picture = map_picture(document, map, &map_options(map, layers, settings), settings);
        let failure = add_map(&mut writing, map, &name, &picture, part(sets.len() + done)).err();
        writing.output.losses.extend(failure);
    }
    Ok(())
}

pub(super) fn tiles_of(set: &Tileset) -> Vec<Option<TileId>> {
    set.tiles.iter().map(|tile| Some(tile.id)).collect()
}

pub(super) fn map_picture<'a>(
    document: &'a Document,
    map: &'a Map,
    options: &SceneOptions,
    settings: &'a Settings,
) -> Annotated<'a> {
    let time = Time::at(settings.number(&TIME).unwrap_or(0));
    Annotated::new(MapPicture::of_scene(document, map, options, time), document, map, settings)
}

pub(super) fn map_options(map: &Map, layers: Option<&[LayerId]>, settings: &Settings) -> SceneOptions {
    let scaled = |side: u32| ((f64::from(side) * settings.factor(&SCALE)).round() as u32).max(1);
    let cell = Size::new(scaled(map.tile_size.width), scaled(map.tile_size.height));
    SceneOptions::new(MapOptions {
        layers: layers.map(<[_]>::to_vec),
        no_background: settings.flag(&NO_BACKGROUND),
        cell: Some(settings.number(&MINIMAP).map_or(cell, Size::square)),
        ..MapOptions::default()
    })
    .in_game(settings.flag(&IN_GAME))
}

pub(crate) fn add_sheet(
    writing: &mut Writing,
    name: &str,
    tiles: &[Option<TileId>],
    options: &SheetOptions,
    part: Part,
) -> Result<(), Diagnostic> {
    let project = writing.document;
    let sheet = Sheet::of_tiles(project, tiles, options);
    if sheet.sprites().iter().all(Option::is_none) {
        return Err(Diagnostic::error(name, "there are no tiles to export."));
    }
    report_missing(project, name, tiles.iter().flatten().copied(), writing.output);
    if !writing.settings.flag(&EACH_TILE) {
        return add(writing, "", name, &sheet, part);
    }
    let folder = format!("{}/", paths::safe_name(name));
    for (done, &sprite) in sheet.sprites().iter().enumerate() {
        let Some((sprite, (set, position))) =
            sprite.and_then(|s| Some((s, project.tilesets.locate(s.tile)?)))
        else {
            continue;
        };
        let mut name = format!("{}-{:02$}", set.name, position + 1, set.tiles.len().to_string().len());
        if set.tiles[position].autotile.is_some() {
            name += &format!("-frame{}-shape{:02}", sprite.frame + 1, sprite.shape);
        }
        let options = SheetOptions { columns: None, ..options.clone() };
        let share = part.0 + (part.1 - part.0) * done as f32 / sheet.sprites().len() as f32;
        add(
            writing,
            &folder,
            &name,
            &Sheet::of_sprites(project, vec![Some(sprite)], &options),
            (share, share),
        )?;
    }
    Ok(())
}

pub(crate) fn add_map(
    writing: &mut Writing,
    map: &Map,
    name: &str,
    picture: &dyn Raster,
    part: Part,
) -> Result<(), Diagnostic> {
    report_missing(writing.document, &map.name, map.used_tiles().into_iter(), writing.output);
    add(writing, "", name, picture, part)
}

fn add(
    writing: &mut Writing,
    folder: &str,
    name: &str,
    picture: &dyn Raster,
    part: Part,
) -> Result<(), Diagnostic> {
    let path = writing.output.path(folder, name, "png");
    writing.add_picture(&path, picture, part).map_err(|cause| Diagnostic::error(name, cause))
}
