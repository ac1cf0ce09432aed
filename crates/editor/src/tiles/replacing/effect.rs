//! What a replacement would change, as counts for its question.

use super::visible::visible;
use retile_formats::counted;
use retile_model::pace::Pacer;
use retile_model::{Bitmap, Document, Holder, ImageId, Picture, Rgb, Tile};
use std::collections::BTreeSet;
use std::fmt;
use std::sync::Arc;

/// It prints as `2 tiles and 14 cells would change.`
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Effect {
    /// The tiles that would look different, and the cells and objects that show them.
    pub tiles: usize,
    pub cells: usize,
    pub objects: usize,
    pub added: usize,
    /// The tiles that keep their art, because the picture is too small or cut short.
    pub kept: usize,
    /// The tiles that keep a redraw which the picture is too old to have.
    pub redrawn: usize,
    /// The retouched tiles that have no art to change, because their sheet is missing.
    pub placeholders: usize,
    /// Whether the picture of an image layer or an event would change.
    pub changes_scenery: bool,
}

fn is_same_image(before: &Document, after: &Document, id: ImageId) -> bool {
    before.images.get(&id).zip(after.images.get(&id)).is_some_and(|(old, new)| Arc::ptr_eq(old, new))
}

fn looks_different(before: &Document, after: &Document, old: &Tile, key: Option<Rgb>) -> bool {
    let differ = |old: Bitmap, new: Bitmap| {
        old.pixels().iter().zip(new.pixels()).any(|(&old, &new)| visible(old, key) != visible(new, key))
    };
    let has_changed = |(old, new): (Picture, Picture)| {
        !(old == new && is_same_image(before, after, old.image))
            && before.read(old).zip(after.read(new)).is_some_and(|(old, new)| differ(old, new))
    };
    after.tilesets.tile(old.id).is_some_and(|new| old.pictures().zip(new.pictures()).any(has_changed))
}

impl Effect {
    /// Adds what differs between two documents to the counts of the tiles that keep their art.
    pub(super) async fn with_changes(self, before: &Document, after: &Document) -> Self {
        let count = |document: &Document| document.tilesets.iter().map(|set| set.tiles.len()).sum::<usize>();
        let changes_scenery =
            before.maps.iter().flat_map(|map| map.images()).any(|id| !is_same_image(before, after, id));
        let added = count(after).saturating_sub(count(before));
        let mut effect = Self { added, changes_scenery, ..self };
        let (mut changed, mut pacer) = (BTreeSet::new(), Pacer::new(count(before) as u64 * 16));
        for set in before.tilesets.iter() {
            for tile in &set.tiles {
                changed.extend(looks_different(before, after, tile, set.key).then_some(tile.id));
                pacer.count(16).await;
            }
        }
        for (holder, count) in before.tile_holders(&changed).await {
            match holder {
                Holder::Layer(..) => effect.cells += count,
                Holder::Object(..) | Holder::Event(..) => effect.objects += 1,
                _ => {}
            }
        }
        Self { tiles: changed.len(), ..effect }
    }

    pub fn is_nothing(&self) -> bool {
        self.tiles == 0 && self.added == 0 && !self.changes_scenery
    }
}

impl fmt::Display for Effect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [tiles, added, kept] = [self.tiles, self.added, self.kept].map(|count| counted(count, "tile"));
        let (cells, objects) = (counted(self.cells, "cell"), counted(self.objects, "object"));
        let [redrawn, placeholders] = [self.redrawn, self.placeholders].map(|count| counted(count, "tile"));
        let sentences = [
            (self.tiles == 0 && !self.changes_scenery, "No tile and no cell would change.".to_owned()),
            (self.tiles > 0 && self.objects == 0, format!("{tiles} and {cells} would change.")),
            (self.objects > 0, format!("{tiles}, {cells} and {objects} would change.")),
            (self.changes_scenery, "The image layers and events that show it would change.".to_owned()),
            (self.added > 0, format!("{added} would be added.")),
            (self.kept > 0, format!("{kept} that the new picture does not reach would stay the same.")),
            (self.redrawn > 0, format!("{redrawn} that you have redrawn since would stay as redrawn.")),
            (
                self.placeholders > 0,
                format!(
                    "The retouch of {placeholders} is left out: placeholders have no art to change. Open their sheet first."
                ),
            ),
        ];
        let said: Vec<_> =
            sentences.into_iter().filter(|(applies, _)| *applies).map(|(_, text)| text).collect();
        f.write_str(&said.join(" "))
    }
}
