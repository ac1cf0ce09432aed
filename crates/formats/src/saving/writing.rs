use super::{Output, Scope, Settings};
use retile_model::{Document, LayerId, Project, TileId, limits};
use retile_render::{EncodeError, Progress, Raster};
use std::collections::BTreeSet;

/// Takes a picture and the path that its PNG is to have.
pub(crate) type Sink<'a> = &'a mut dyn FnMut(&str, &dyn Raster, Progress) -> Result<(), EncodeError>;

/// An export under way, as a writer is given it.
pub(crate) struct Writing<'a> {
    pub document: &'a Document,
    pub scope: &'a Scope,
    /// For a writer that takes single tiles: these rather than the scope's. `None` among them is a gap.
    pub tiles: Option<&'a [Option<TileId>]>,
    /// For pictures of maps: these rather than the visible layers.
    pub layers: Option<&'a [LayerId]>,
    /// What a file made of `tiles` is called.
    pub name: &'a str,
    pub settings: &'a Settings,
    pub output: &'a mut Output,
    /// Pictures go here one by one, so that none need be in memory as a whole.
    pub sink: Sink<'a>,
    pub progress: Progress<'a>,
}

impl Writing<'_> {
    /// Writes a picture under a path from [`Output::path`]. `part` is the stretch of the progress bar that it takes.
    pub fn add_picture(
        &mut self,
        path: &str,
        picture: &dyn Raster,
        part: (f32, f32),
    ) -> Result<(), EncodeError> {
        // Before the sink opens a file for it.
        if picture.size().area() > limits::EXPORT_PIXELS {
            return Err(EncodeError::TooLarge(picture.size()));
        }
        (self.sink)(path, picture, &mut |share| (self.progress)(part.0 + share * (part.1 - part.0)))
    }
}

/// Names the missing images that some tiles show, each once in an export.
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
        if output.told_missing.insert(path.to_owned()) {
            output.lose(subject, format!("{path} is missing, so its tiles are placeholders."));
        }
    }
}
