//! Finds the tilesets that maps name, in this drop or an earlier one. A missing one gets a stand-in.

use super::tileset;
use crate::diagnostic::Diagnostic;
use crate::paths;
use crate::reading::{Reading, new_tileset};
use crate::tiled::error::Read;
use crate::tiled::file_ids;
use crate::tiled::kept::is_from_tiled;
use crate::tiled::words::SIZE;
use crate::xml::{self, Element};
use retile_model::{
    Art, Collision, Document, Image, Picture, Size, SourceFormat, Tile, TileId, Tileset, TilesetId, pace,
};
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

/// The tilesets' positions in the document. Those stay valid, since reading only appends.
#[derive(Default)]
pub(super) struct Sets {
    fresh: paths::Index,
    earlier: paths::Index,
    /// The stand-ins, by the name of the file that each waits for.
    stand_ins: HashMap<String, (usize, TilesetId)>,
    /// The embedded tilesets, by folder and XML, since older projects embed the same one in every map.
    embedded: HashMap<(String, String), (usize, TilesetId)>,
}

/// A tileset's tiles by the ids that maps use, each with its collision zone.
pub(in crate::tiled) type LocalIds = BTreeMap<u32, (TileId, Collision)>;

fn is_named_file(set: &Tileset) -> bool {
    (set.maker.is_none() || is_from_tiled(&set.remainder))
        && ["tsx", "tsj", "json", "xml"].contains(&&*paths::extension(&set.path))
}

/// A map that failed takes the tilesets that it added with it.
fn still_there(document: &Document, known: Option<&(usize, TilesetId)>) -> Option<usize> {
    known
        .filter(|(position, id)| document.tilesets.get(*position).is_some_and(|set| set.id == *id))
        .map(|known| known.0)
}

impl Sets {
    pub fn new(reading: &Reading) -> Self {
        let mut sets = Self::default();
        for (position, set) in
            reading.document.tilesets.iter().enumerate().filter(|(_, set)| is_named_file(set))
        {
            if set.missing {
                sets.stand_ins.insert(paths::key(paths::file_name(&set.path)), (position, set.id));
            } else {
                sets.earlier.add(&set.path, position);
            }
        }
        sets
    }

    pub fn read_file(&mut self, reading: &mut Reading, path: &str, element: Element) -> Read<()> {
        let name = paths::key(paths::file_name(path));
        let stand_in = still_there(&reading.document, self.stand_ins.get(&name));
        let tiles = stand_in.iter().flat_map(|&position| &reading.document.tilesets[position].tiles);
        let waiting: Vec<TileId> = tiles.map(|tile| tile.id).collect();
        let mut set = tileset::read(reading, path, element, &waiting)?;
        set.path = path.to_owned();
        if let Some(position) = stand_in {
            self.stand_ins.remove(&name);
            set.id = relink(&mut reading.document, position, &set);
            reading.diagnostics.push(Diagnostic::note(path, "filled in the maps that were waiting for it."));
        }
        self.fresh.add(path, store(&mut reading.document, set, stand_in));
        Ok(())
    }

    pub fn embedded(&mut self, reading: &mut Reading, map: &str, mut element: Element) -> Read<usize> {
        // A sheet's size gives these counts. Old maps lack them until they are saved, and share the tileset all the same.
        let is_sized = |child: &Element| {
            let is_given = |side| child.get(side).is_some_and(|length| length != "0");
            child.tag == "image" && is_given("width") && is_given("height")
        };
        if element.children.iter().any(is_sized) {
            element.attributes.retain(|(name, _)| name != "tilecount" && name != "columns");
        }
        // A sheet that opens has its own size, whatever it had when each map was last saved.
        for image in element.children.iter_mut().filter(|child| child.tag == "image") {
            let sheet = image.get("source").map(|source| reading.checked_image(source, map));
            if sheet.and_then(|id| reading.document.image(id)).is_some_and(|it| !it.is_missing()) {
                image.attributes.retain(|(name, _)| !SIZE.contains(&name.as_str()));
            }
        }
        let key = (paths::folder(map).to_owned(), xml::fragment(&element));
        if let Some(position) = still_there(&reading.document, self.embedded.get(&key)) {
            return Ok(position);
        }
        let set = tileset::read(reading, map, element, &[])?;
        let id = set.id;
        let position = store(&mut reading.document, set, None);
        self.embedded.insert(key, (position, id));
        Ok(position)
    }

    /// The tileset that a file names, or a stand-in with a placeholder for each of the first `needed` ids.
    pub fn named(
        &mut self,
        reading: &mut Reading,
        reference: &str,
        from: &str,
        tile_size: Size,
        needed: u32,
    ) -> Read<usize> {
        if let Some(position) =
            self.fresh.find(reference, from).or_else(|| self.earlier.find(reference, from))
        {
            return Ok(position);
        }
        tileset::spend_on_tiles(reading, needed.into())?;
        let (document, name) = (&mut reading.document, paths::key(paths::file_name(reference)));
        let position = still_there(document, self.stand_ins.get(&name)).unwrap_or_else(|| {
            let set = new_tileset(document, reference, SourceFormat::Tiled, tile_size);
            self.stand_ins.insert(name, (document.tilesets.len(), set.id));
            document.tilesets.add(Tileset { missing: true, ..set });
            document.tilesets.len() - 1
        });
        let tiles = &document.tilesets[position].tiles;
        let (count, known) = (tiles.len() as u32, tiles.first().and_then(|tile| tile.picture(0)));
        let picture = known.unwrap_or_else(|| Picture {
            image: document.add_image(Image::missing(reference)),
            rect: tile_size.rect(),
        });
        let more: Vec<_> =
            (count..needed.max(1)).map(|_| Tile::new(document.new_id(), Art::Still(picture))).collect();
        Arc::make_mut(&mut document.tilesets.edit()[position]).tiles.extend(more);
        Ok(position)
    }
}

pub(in crate::tiled) fn local_ids(reading: &Reading, position: usize) -> LocalIds {
    let set = &reading.document.tilesets[position];
    // The tiles of an earlier drop may have been moved since, while their file keeps its ids.
    let is_earlier = set.id.0 < reading.first_id && !set.missing;
    let in_file = is_earlier.then(|| file_ids(&reading.document, set)).flatten().unwrap_or_default();
    let number = |tile: &Tile| tile.attributes.remainder.number.filter(|_| is_from_tiled(&set.remainder));
    let entry = |(tile, position): (&Tile, u32)| {
        (
            in_file.get(&tile.id).copied().or(number(tile)).unwrap_or(position),
            (tile.id, tile.attributes.collision),
        )
    };
    set.tiles.iter().zip(0..).map(entry).collect()
}

/// Returns the set's position.
fn store(document: &mut Document, set: Tileset, place: Option<usize>) -> usize {
    match place {
        Some(position) => document.tilesets.edit()[position] = Arc::new(set),
        None => document.tilesets.add(set),
    }
    place.unwrap_or(document.tilesets.len() - 1)
}

/// Readies the maps for a tileset that takes the place of its stand-in, and returns the stand-in's id.
fn relink(document: &mut Document, position: usize, set: &Tileset) -> TilesetId {
    let stand_in = document.tilesets[position].clone();
    let zones: HashMap<_, _> =
        set.tiles.iter().map(|tile| (Some(tile.id), tile.attributes.collision)).collect();
    let gone = stand_in.tiles.iter().filter(|tile| !zones.contains_key(&Some(tile.id)));
    pace::finish(document.replace_tiles(&gone.map(|tile| (tile.id, None)).collect()));
    for map in document.maps.iter_mut().filter(|map| map.tilesets.contains(&stand_in.id)) {
        for layer in Arc::make_mut(map).tiles_mut() {
            pace::finish(pace::update(&mut layer.cells, &mut |mut cell| {
                if let Some(zone) = zones.get(&cell.tile).filter(|_| cell.collision.is_none()) {
                    cell.collision = zone.oriented(cell.orientation);
                }
                cell
            }));
        }
    }
    if let Some(image) =
        stand_in.images().next().filter(|&id| document.image(id).is_some_and(Image::is_missing))
    {
        Arc::make_mut(&mut document.images).remove(&image);
    }
    stand_in.id
}
