//! What shows an image.

use super::walk::{self};
use crate::{Document, ImageId, Map, Tileset};
use std::collections::BTreeSet;
use std::sync::Arc;

impl Map {
    /// The images that the map's image layers and events show.
    pub fn images(&self) -> Vec<ImageId> {
        let mut images = Vec::new();
        walk::map(self, &mut |_, target| images.extend(target.image()));
        images
    }
}

impl Tileset {
    /// The images that the tiles and sheets are cut from, some of them more than once.
    pub fn images(&self) -> impl Iterator<Item = ImageId> + use<> {
        let mut images = Vec::new();
        walk::tileset(self, &mut |_, target| images.extend(target.image()));
        images.into_iter()
    }
}

impl Document {
    /// The images that tilesets, image layers, events and characters refer to.
    pub fn images_in_use(&self) -> BTreeSet<ImageId> {
        let mut used = BTreeSet::from_iter(self.characters.keys().map(|id| id.image));
        walk::document(self, &mut |_, target| used.extend(target.image()));
        used
    }

    /// Drops the images that came from no file and that nothing shows any more.
    pub fn drop_unused_images(&mut self) {
        let made_here = self.images.iter().filter(|(_, image)| image.path.is_empty());
        self.drop_images_if_unused(made_here.map(|(id, _)| *id).collect());
    }

    /// Drops those of some images that nothing refers to.
    pub fn drop_images_if_unused(&mut self, images: BTreeSet<ImageId>) {
        if images.is_empty() {
            return;
        }
        let unused = &images - &self.images_in_use();
        if !unused.is_empty() {
            Arc::make_mut(&mut self.images).retain(|id, _| !unused.contains(id));
        }
    }
}
