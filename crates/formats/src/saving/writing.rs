use super::{Output, Scope, Settings};
use crate::linked::Place;
use crate::maker::ProjectFolder;
use crate::{Diagnostic, missing};
use retile_model::{CharacterId, Document, LayerId, Map, TileId, limits};
use retile_render::{EncodeError, Progress, Raster};
use std::collections::BTreeSet;

/// A picture, after the path that its PNG is to have.
pub type OutputPicture<'a> = (&'a str, &'a dyn Raster);

/// Takes pictures that may be drawn side by side, and tells how each went.
pub(crate) type Sink<'a> = &'a mut dyn FnMut(&[OutputPicture], Progress) -> Vec<Result<(), EncodeError>>;

/// An export under way, as a writer is given it.
pub(crate) struct Writing<'a> {
    pub document: &'a Document,
    pub scope: &'a Scope,
    /// The tiles to write instead of the scope's, if the writer takes single tiles. `None` among them is a gap.
    pub tiles: Option<&'a [Option<TileId>]>,
    /// The characters to write instead of all that the scope has.
    pub characters: Option<&'a [CharacterId]>,
    /// The layers to draw in pictures of maps, instead of the visible ones.
    pub layers: Option<&'a [LayerId]>,
    /// What a file made of `tiles` is called.
    pub name: &'a str,
    pub settings: &'a Settings,
    /// The project that maps are moved into.
    pub into: Option<&'a ProjectFolder>,
    /// The linked folder whose files are written back to their own paths.
    pub place: Option<&'a Place>,
    pub output: &'a mut Output,
    /// Pictures go here a few at a time, so that none need be in memory as a whole.
    pub sink: Sink<'a>,
    pub progress: Progress<'a>,
}

impl Writing<'_> {
    /// Runs a writer for an engine that knows no types, on a document in which everything has all its type's values.
    pub fn with_defaults(self, write: fn(Writing) -> Result<(), Diagnostic>) -> Result<(), Diagnostic> {
        if self.document.types.is_empty() {
            return write(self);
        }
        let mut filled = self.document.clone();
        filled.fill_in_defaults();
        write(Writing { document: &filled, sink: &mut *self.sink, progress: &mut *self.progress, ..self })
    }

    /// Writes a picture under a path from [`Output::path`]. `part` is the stretch of the progress bar that it takes.
    pub fn add_picture(
        &mut self,
        path: &str,
        picture: &dyn Raster,
        part: (f32, f32),
    ) -> Result<(), Diagnostic> {
        self.add_pictures(&[(path, picture)], part).remove(0).map_err(|cause| Diagnostic::error(path, cause))
    }

    /// As [`Writing::add_picture`], with a result for each picture.
    pub fn add_pictures(
        &mut self,
        pictures: &[OutputPicture],
        part: (f32, f32),
    ) -> Vec<Result<(), EncodeError>> {
        // The size is checked before the sink opens a file.
        let fits = |(_, picture): &OutputPicture| picture.size().area() <= limits::EXPORT_PIXELS;
        let fitting = Vec::from_iter(pictures.iter().copied().filter(fits));
        let progress = &mut |share| (self.progress)(part.0 + share * (part.1 - part.0));
        let mut results = (self.sink)(&fitting, progress).into_iter();
        let result = |it: &OutputPicture| match fits(it) {
            true => results.next().unwrap_or(Ok(())),
            false => Err(EncodeError::TooLarge(it.1.size())),
        };
        pictures.iter().map(result).collect()
    }
}

/// Names the missing images that some tiles show, each once in an export.
pub(crate) fn report_missing(
    document: &Document,
    subject: &str,
    tiles: impl Iterator<Item = TileId>,
    output: &mut Output,
) {
    let images =
        tiles.filter_map(|id| document.tilesets.tile(id)).flat_map(|tile| tile.pictures()).map(|p| p.image);
    let missing: BTreeSet<&str> = images
        .filter_map(|id| document.image(id))
        .filter(|image| image.is_missing())
        .map(|image| image.path.as_str())
        .collect();
    missing.into_iter().for_each(|path| tell_missing(document, subject, path, missing::PLACEHOLDERS, output));
}

/// Names the missing images that a map shows: its sheets, its image layers and, in the game, its characters and parallax.
pub(crate) fn report_missing_on(document: &Document, map: &Map, in_game: bool, output: &mut Output) {
    if document.images.values().any(|image| image.is_missing()) {
        report_missing(document, &map.name, map.used_tiles().into_iter(), output);
        for (path, outcome) in missing::beside_cells(document, map, in_game) {
            tell_missing(document, &map.name, path, outcome, output);
        }
    }
}

/// Names the missing images that spoil an export for an engine: those that its maps show, or without maps those of its
/// tilesets.
pub(crate) fn report_missing_in(document: &Document, scope: &Scope, in_game: bool, output: &mut Output) {
    scope.maps_of(document).into_iter().for_each(|map| report_missing_on(document, map, in_game, output));
    for set in scope.needed_sets(document).into_iter().filter(|_| scope.maps.is_empty()) {
        report_missing(document, &set.name, set.tiles.iter().map(|tile| tile.id), output);
    }
}

fn tell_missing(document: &Document, subject: &str, path: &str, outcome: &str, output: &mut Output) {
    if output.told_missing.insert(path.to_owned()) {
        output.lose(subject, format!("{path} {}, so {outcome}.", missing::cause(document, path)));
    }
}
