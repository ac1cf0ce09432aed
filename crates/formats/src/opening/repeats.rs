//! Notices what a drop opens for the second time.

use retile_model::{
    Attributes, Cell, Content, Document, ImageId, Layer, LayerId, Map, Object, Picture, Shape, Tile, Tileset,
};
use std::collections::{BTreeSet, HashMap};
use std::num::NonZeroU32;

/// The names of the new tilesets and maps that equal one that was open before, and whether all new ones do.
pub(super) fn find<'a>(before: &Document, after: &'a Document) -> (Vec<&'a str>, bool) {
    let mut same = Comparison { document: after, images: HashMap::new() };
    let old_paths: BTreeSet<&str> = before
        .tilesets
        .iter()
        .map(|set| &*set.path)
        .chain(before.maps.iter().map(|map| &*map.path))
        .collect();
    let (mut repeated, mut added) = (Vec::new(), 0);
    for set in after.tilesets.iter().filter(|set| set.id.0 >= before.next_id) {
        added += 1;
        if old_paths.contains(&*set.path) && before.tilesets.iter().any(|old| same.tilesets(old, set)) {
            repeated.push(set.name.as_str());
        }
    }
    for map in after.maps.iter().filter(|map| map.id.0 >= before.next_id) {
        added += 1;
        if old_paths.contains(&*map.path) && before.maps.iter().any(|old| same.maps(old, map)) {
            repeated.push(map.name.as_str());
        }
    }
    let fills_in = before.images.iter().any(|(id, image)| after.images.get(id) != Some(image));
    let is_all = added > 0 && repeated.len() == added && before.sources == after.sources && !fills_in;
    (repeated, is_all)
}

/// Compares tilesets and maps by their content, since their ids differ.
struct Comparison<'a> {
    document: &'a Document,
    images: HashMap<[ImageId; 2], bool>,
}

fn pairwise<T>(
    old: impl IntoIterator<Item = T>,
    new: impl IntoIterator<Item = T>,
    mut same: impl FnMut(T, T) -> bool,
) -> bool {
    let mut new = new.into_iter();
    old.into_iter().all(|old| new.next().is_some_and(|new| same(old, new))) && new.next().is_none()
}

impl Comparison<'_> {
    fn pictures(&mut self, old: Picture, new: Picture) -> bool {
        let pixels = |id| self.document.image(id).map(|image| &image.pixels);
        let known = self.images.entry([old.image, new.image]);
        old.rect == new.rect && *known.or_insert_with(|| pixels(old.image) == pixels(new.image))
    }

    fn tiles(&mut self, old: &Tile, new: &Tile) -> bool {
        // The ids of images differ between two openings, so own art is compared by its pixels.
        let without_art = |tile: &Tile| Attributes { own_art: None, ..Attributes::clone(&tile.attributes) };
        (old.attributes == new.attributes || without_art(old) == without_art(new))
            && pairwise(old.attributes.own_art, new.attributes.own_art, |old, new| self.pictures(old, new))
            && pairwise(old.frames(), new.frames(), |old, new| old.wait == new.wait)
            && pairwise(old.pictures(), new.pictures(), |old, new| self.pictures(old, new))
    }

    fn tilesets(&mut self, old: &Tileset, new: &Tileset) -> bool {
        (&old.path, &old.name, old.key, &old.properties) == (&new.path, &new.name, new.key, &new.properties)
            && pairwise(&old.tiles, &new.tiles, |old, new| self.tiles(old, new))
    }

    fn layers(&self, old: &Layer, new: &Layer) -> bool {
        let meaning = |cell: Cell| {
            let tile = cell.tile.and_then(|tile| self.document.tilesets.locate(tile));
            (tile.map(|(set, position)| (&set.name, position)), Cell { tile: None, ..cell })
        };
        let same_cell = |(one, old), (other, new)| one == other && meaning(old) == meaning(new);
        (&old.name, old.visible, old.tints(), &old.properties)
            == (&new.name, new.visible, new.tints(), &new.properties)
            && pairwise(old.cells().filled(), new.cells().filled(), same_cell)
    }

    fn maps(&self, old: &Map, new: &Map) -> bool {
        let same_object = |old: &Object, new: &Object| {
            (&old.name, old.at, &old.properties) == (&new.name, new.at, &new.properties)
                && (&old.class, old.size, old.rotation) == (&new.class, new.size, new.rotation)
                && (old.visible, old.opacity) == (new.visible, new.opacity)
                && (old.shape == new.shape || matches!(new.shape, Shape::Tile { .. }))
        };
        let heading = |layer: &Layer| Layer {
            id: LayerId(NonZeroU32::MIN),
            content: Content::Group(Vec::new()),
            ..layer.clone()
        };
        (&old.path, old.size, old.background, &old.properties)
            == (&new.path, new.size, new.background, &new.properties)
            && (&old.class, old.tile_size, old.projection) == (&new.class, new.tile_size, new.projection)
            && pairwise(old.all_layers(), new.all_layers(), |old, new| heading(old) == heading(new))
            && pairwise(old.tile_layers(), new.tile_layers(), |old, new| self.layers(old, new))
            && pairwise(old.objects(), new.objects(), same_object)
    }
}
