//! Notices which parts of the project have changed.

use retile_model::Document;
use std::sync::Arc;

/// Counters that go up when a part of the project changes.
#[derive(Default)]
pub struct Revisions {
    pub project: u32,
    /// The count of changes to tilesets and images.
    pub tiles: u32,
    /// The count of changes to object types, codes, structures and parallax presets.
    pub extras: u32,
    seen: Document,
}

impl Revisions {
    /// Counts the changes since the last call, and returns whether there were any.
    pub fn update(&mut self, now: &Document) -> bool {
        let seen = &self.seen;
        let tiles = !seen.tilesets.is_shared_with(&now.tilesets) || !Arc::ptr_eq(&seen.images, &now.images);
        let extras = seen.code_groups != now.code_groups
            || seen.types != now.types
            || seen.structures != now.structures
            || seen.parallax != now.parallax;
        let maps = !seen.maps.iter().map(Arc::as_ptr).eq(now.maps.iter().map(Arc::as_ptr));
        let changed = tiles || extras || maps || seen != now;
        if changed {
            self.project += 1;
            self.tiles += u32::from(tiles);
            self.extras += u32::from(extras);
            self.seen = now.clone();
        }
        changed
    }
}
