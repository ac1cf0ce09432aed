//! Sheets and maps as PNG.

use super::output::stem_or_name;
use crate::{ConvertOptions, Diagnostic, Output, Scope, paths};
use retile_model::{MapId, Project, TileId};
use retile_render::{MapOptions, MapPicture, Progress, Raster, Sheet, SheetOptions, Time, png_bytes};
use std::collections::BTreeSet;

pub(super) fn write(
    project: &Project,
    scope: &Scope,
    options: &ConvertOptions,
    output: &mut Output,
    progress: Progress,
) -> Result<(), Diagnostic> {
    let sets: Vec<_> = scope
        .tilesets
        .iter()
        .filter_map(|&id| project.tilesets.find(id))
        .filter(|set| !set.missing)
        .collect();
    let total = (sets.len() + scope.maps.len()) as f32;
    for (done, set) in sets.iter().enumerate() {
        let tiles: Vec<_> = set.tiles.iter().map(|tile| Some(tile.id)).collect();
        let progress = &mut |share: f32| progress((done as f32 + share) / total);
        let failure =
            sheet(project, &set.name, &tiles, &options.sheet, options.one_file_a_tile, output, progress)
                .err();
        output.losses.extend(failure);
    }
    for (done, &id) in scope.maps.iter().enumerate() {
        let progress = &mut |share: f32| progress(((sets.len() + done) as f32 + share) / total);
        let failure = map(project, id, &MapOptions::default(), 0, output, progress).err();
        output.losses.extend(failure);
    }
    Ok(())
}

pub(super) fn sheet(
    project: &Project,
    name: &str,
    tiles: &[Option<TileId>],
    options: &SheetOptions,
    one_file_a_tile: bool,
    output: &mut Output,
    progress: Progress,
) -> Result<(), Diagnostic> {
    let sheet = Sheet::of_tiles(project, tiles, options);
    if sheet.sprites().iter().all(Option::is_none) {
        return Err(Diagnostic::error(name, "there are no tiles to export."));
    }
    report_missing(project, name, tiles.iter().flatten().copied(), output);
    if !one_file_a_tile {
        return add_png(output, "", name, &sheet, progress);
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
        let single = Sheet::of_sprites(
            project,
            vec![Some(sprite)],
            &SheetOptions { columns: None, ..options.clone() },
        );
        add_png(output, &folder, &name, &single, &mut |_| {})?;
        progress(done as f32 / sheet.sprites().len() as f32);
    }
    Ok(())
}

pub(super) fn map(
    project: &Project,
    id: MapId,
    options: &MapOptions,
    milliseconds: u64,
    output: &mut Output,
    progress: Progress,
) -> Result<(), Diagnostic> {
    let map = project.map(id).ok_or_else(|| Diagnostic::error(&project.name, "the map is gone."))?;
    report_missing(project, &map.name, map.used_tiles().into_iter(), output);
    let picture = MapPicture::new(project, map, options, Time::at(milliseconds));
    add_png(output, "", stem_or_name(&map.path, &map.name), &picture, progress)
}

fn add_png(
    output: &mut Output,
    folder: &str,
    name: &str,
    picture: &dyn Raster,
    progress: Progress,
) -> Result<(), Diagnostic> {
    let bytes = png_bytes(picture, progress).map_err(|cause| Diagnostic::error(name, cause))?;
    let path = output.path(folder, name, "png");
    output.add(path, bytes);
    Ok(())
}

/// Names the missing images that some tiles show.
pub(crate) fn report_missing(
    project: &Project,
    subject: &str,
    tiles: impl Iterator<Item = TileId>,
    output: &mut Output,
) {
    let images =
        tiles.filter_map(|id| project.tilesets.tile(id)).flat_map(|tile| tile.pictures()).map(|p| p.image);
    let missing: BTreeSet<&str> = images
        .filter_map(|id| project.image(id))
        .filter(|image| image.is_missing())
        .map(|image| image.path.as_str())
        .collect();
    for path in missing {
        output.lose(subject, format!("{path} is missing, so its tiles are placeholders."));
    }
}
