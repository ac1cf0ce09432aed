//! Sheets and maps as PNG.

use super::output::stem_or_name;
use crate::{ConvertOptions, Diagnostic, Output, Scope, paths};
use retile_model::{MapId, Project, TileId, limits};
use retile_render::{EncodeError, MapOptions, MapPicture, Progress, Raster, Sheet, SheetOptions, Time};
use std::collections::BTreeSet;

pub(super) struct Pictures<'a> {
    pub project: &'a Project,
    pub sink: Sink<'a>,
    pub output: Output,
    /// How many went to the sink.
    pub written: usize,
}

/// Takes a picture and the path that its PNG is to have.
pub(super) type Sink<'a> = &'a mut dyn FnMut(&str, &dyn Raster, Progress) -> Result<(), EncodeError>;

impl Pictures<'_> {
    /// One that fails is a loss, and does not stop the others.
    pub fn all(&mut self, scope: &Scope, options: &ConvertOptions, progress: Progress) {
        let sets = scope.tilesets.iter().filter_map(|&id| self.project.tilesets.find(id));
        let sets: Vec<_> = sets.filter(|set| !set.missing).collect();
        let total = (sets.len() + scope.maps.len()) as f32;
        for (done, set) in sets.iter().enumerate() {
            let tiles: Vec<_> = set.tiles.iter().map(|tile| Some(tile.id)).collect();
            let progress = &mut |share: f32| progress((done as f32 + share) / total);
            let failure =
                self.sheet(&set.name, &tiles, &options.sheet, options.one_file_a_tile, progress).err();
            self.output.losses.extend(failure);
        }
        for (done, &id) in scope.maps.iter().enumerate() {
            let progress = &mut |share: f32| progress(((sets.len() + done) as f32 + share) / total);
            let failure = self.map(id, &MapOptions::default(), 0, "", progress).err();
            self.output.losses.extend(failure);
        }
    }

    pub fn sheet(
        &mut self,
        name: &str,
        tiles: &[Option<TileId>],
        options: &SheetOptions,
        one_file_a_tile: bool,
        progress: Progress,
    ) -> Result<(), Diagnostic> {
        let project = self.project;
        let sheet = Sheet::of_tiles(project, tiles, options);
        if sheet.sprites().iter().all(Option::is_none) {
            return Err(Diagnostic::error(name, "there are no tiles to export."));
        }
        report_missing(project, name, tiles.iter().flatten().copied(), &mut self.output);
        if !one_file_a_tile {
            return self.add("", name, &sheet, progress);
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
            self.add(&folder, &name, &single, &mut |_| {})?;
            progress(done as f32 / sheet.sprites().len() as f32);
        }
        Ok(())
    }

    pub fn map(
        &mut self,
        id: MapId,
        options: &MapOptions,
        milliseconds: u64,
        suffix: &str,
        progress: Progress,
    ) -> Result<(), Diagnostic> {
        let project = self.project;
        let map = project.map(id).ok_or_else(|| Diagnostic::error(&project.name, "the map is gone."))?;
        report_missing(project, &map.name, map.used_tiles().into_iter(), &mut self.output);
        let picture = MapPicture::new(project, map, options, Time::at(milliseconds));
        self.add("", &format!("{}{suffix}", stem_or_name(&map.path, &map.name)), &picture, progress)
    }

    fn add(
        &mut self,
        folder: &str,
        name: &str,
        picture: &dyn Raster,
        progress: Progress,
    ) -> Result<(), Diagnostic> {
        // Before the sink opens a file for it.
        if picture.size().area() > limits::EXPORT_PIXELS {
            return Err(Diagnostic::error(name, EncodeError::TooLarge(picture.size())));
        }
        let path = self.output.path(folder, name, "png");
        (self.sink)(&path, picture, progress).map_err(|cause| Diagnostic::error(name, cause))?;
        self.written += 1;
        Ok(())
    }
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
