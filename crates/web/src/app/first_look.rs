//! A game's first map, opened by itself. It is only looked at: never edited, saved or exported.

use retile_model::{Document, Map};
use std::sync::Arc;

pub struct FirstLook {
    pub document: Document,
    pub map: Arc<Map>,
}

impl FirstLook {
    pub fn of(document: Document) -> Option<Self> {
        Some(Self { map: document.maps.first()?.clone(), document })
    }
}
