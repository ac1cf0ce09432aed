//! A game's first map, or a tileset's first tiles, opened by itself. It is only looked at: never edited, saved or
//! exported.

use retile_model::{Document, Map, Tileset};
use std::sync::Arc;

pub struct FirstLook {
    pub document: Document,
}

impl FirstLook {
    pub fn map(&self) -> Option<&Arc<Map>> {
        self.document.maps.first()
    }

    pub fn tileset(&self) -> Option<&Tileset> {
        self.document.tilesets.iter().next().map(Arc::as_ref)
    }
}
