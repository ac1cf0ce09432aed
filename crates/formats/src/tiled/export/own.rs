//! A tileset that came from Tiled goes back as it came: one tileset, with its own ids and images.

use super::files::Files;
use super::form::Ids;
use super::tileset;
use crate::baking::Look;
use crate::diagnostic::Diagnostic;
use crate::tiled::kept::{Kept, is_from_tiled, noted_order};
use crate::tiled::words::{PLACE, SIZE, TILE_SIZE};
use crate::xml::Element;
use retile_model::{Bitmap, Cut, Document, Image, Picture, Point, Size, Tile, TileId, Tileset};
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

pub(super) struct OwnSet<'a> {
    pub set: &'a Tileset,
    pub ids: HashMap<TileId, u32>,
    /// The picture of each id. Frames that are no tile's own art get ids too.
    pub pictures: BTreeMap<u32, Picture>,
    /// A collection of images has no sheet.
    pub sheet: Option<Sheet>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Sheet {
    pub cut: Cut,
    /// The size of the image as it was opened.
    size: Size,
    grid: Size,
}

impl Sheet {
    pub fn picture(self, id: u32, tile: Size) -> Picture {
        let place = Point::new((id % self.grid.width) as i32, (id / self.grid.width) as i32);
        Picture { image: self.cut.image, rect: self.cut.rect(place, tile) }
    }
}

fn own_art(tile: &Tile) -> Option<Picture> {
    tile.attributes.own_art.filter(|_| !tile.frames().is_empty()).or(tile.picture(0))
}

/// The ids that a tileset from Tiled has for its tiles in its file, however they have been moved or added to since.
pub(crate) fn file_ids(document: &Document, set: &Tileset) -> Option<HashMap<TileId, u32>> {
    OwnSet::new(document, set, u32::MAX).map(|own| own.ids)
}

impl<'a> OwnSet<'a> {
    /// Returns `None` if the tileset is not from Tiled, or has been given something that Tiled cannot hold.
    pub fn new(document: &Document, set: &'a Tileset, largest: u32) -> Option<Self> {
        if set.missing {
            let ids = set.tiles.iter().map(|tile| tile.id).zip(0..).collect();
            let is_named_by_a_map =
                |map: &&retile_model::Map| map.tilesets.contains(&set.id) && is_from_tiled(&map.remainder);
            return document.maps.iter().map(|map| &**map).find(is_named_by_a_map).map(|_| Self {
                set,
                ids,
                pictures: BTreeMap::new(),
                sheet: None,
            });
        }
        if !is_from_tiled(&set.remainder) || set.tiles.iter().any(|tile| tile.autotile.is_some()) {
            return None;
        }
        let mut own = Self { set, ids: HashMap::new(), pictures: BTreeMap::new(), sheet: None };
        if let Some(&Some(image)) = set.sheets.first() {
            let kept = Kept::of(&set.remainder);
            let [margin, spacing, width, height] =
                ["margin", "spacing", "width", "height"].map(|name| kept.number(name).unwrap_or(0));
            let cut = set.cut.unwrap_or(Cut { image, margin, spacing });
            let size = document.image(cut.image)?.size().unwrap_or(Size::new(width, height));
            let columns = set.columns.unwrap_or(1).max(1);
            let grid = Some(cut.grid(size, set.tile_size)).filter(|grid| grid.area() > 0);
            // A set that was given another width needs a new image.
            if !set.runs.is_empty() || set.cut.is_some() && grid.is_some_and(|grid| grid.width != columns) {
                return None;
            }
            own.sheet = Some(Sheet {
                cut,
                size,
                grid: grid.unwrap_or(Size::new(columns, set.tiles.len() as u32 / columns)),
            });
            let is_regular =
                set.tiles.iter().flat_map(Tile::pictures).all(|picture| picture.rect.size() == set.tile_size);
            if !is_regular || size.width.max(size.height) > largest {
                return None;
            }
        }
        own.number();
        Some(own)
    }

    /// Tiles keep the ids that they came with. Others take that of their position or, failing that, a new one.
    fn number(&mut self) {
        let Self { set, sheet, .. } = *self;
        let places = sheet
            .iter()
            .flat_map(|sheet| (0..sheet.grid.area() as u32).map(|id| (sheet.picture(id, set.tile_size), id)));
        let places: HashMap<Picture, u32> = places.collect();
        let tiles: Vec<_> = set
            .tiles
            .iter()
            .zip(0..)
            .filter_map(|(tile, position)| Some((tile, own_art(tile)?, position)))
            .collect();
        let came_with = |tile: &Tile, art: &Picture| match sheet {
            Some(_) => places.get(art).copied(),
            None => tile.attributes.remainder.number,
        };
        for round in 0..4 {
            for &(tile, art, position) in &tiles {
                let wanted = match round {
                    _ if self.ids.contains_key(&tile.id) => None,
                    0 => came_with(tile, &art).filter(|id| *id == position),
                    1 => came_with(tile, &art),
                    2 => Some(position).filter(|_| sheet.is_some()),
                    _ => Some(self.places()),
                };
                if let Some(id) = wanted.filter(|id| !self.pictures.contains_key(id)) {
                    self.ids.insert(tile.id, id);
                    self.pictures.insert(id, art);
                }
            }
        }
        let mut shown: HashSet<_> = self.pictures.values().copied().collect();
        for picture in set.tiles.iter().flat_map(Tile::pictures).filter(|it| shown.insert(*it)) {
            let id = places.get(&picture).copied().filter(|id| !self.pictures.contains_key(id));
            self.pictures.insert(id.unwrap_or(self.places()), picture);
        }
    }

    /// One more than the greatest id in the tileset.
    pub fn places(&self) -> u32 {
        let used =
            self.pictures.last_key_value().map_or(self.ids.len() as u32, |(id, _)| id.saturating_add(1));
        used.max(self.sheet.map_or(0, |sheet| sheet.grid.area() as u32))
    }

    /// How many ids the file will have, counting the blank ones that end the last row of a sheet.
    pub fn span(&self) -> u32 {
        self.places().next_multiple_of(self.sheet.map_or(1, |sheet| sheet.grid.width))
    }

    /// The paths of the tileset's file and of its images.
    pub fn sources(&self, document: &'a Document) -> impl Iterator<Item = &'a str> + use<'a> {
        let images =
            self.set.images().collect::<BTreeSet<_>>().into_iter().filter_map(|id| document.image(id));
        let own = Some(self.set.path.as_str()).filter(|_| !self.set.missing);
        images.filter(|image| !image.is_missing()).map(|image| image.path.as_str()).chain(own)
    }

    pub fn element(&self, document: &Document, files: &mut Files) -> Result<Element, Diagnostic> {
        let set = self.set;
        let kept = Kept::of(&set.remainder);

        let (mut element, mut tiles) = (Element::new("tileset").with("name", &set.name), BTreeMap::new());
        let mut image = None;
        if let Some(sheet) = self.sheet {
            element = element.with_size(TILE_SIZE, set.tile_size);
            element = element.unless("spacing", sheet.cut.spacing, 0).unless("margin", sheet.cut.margin, 0);
            element = element.with("tilecount", self.span()).with("columns", sheet.grid.width);
            image = Some(self.sheet_image(document, files, sheet)?.keyed(set.key));
        } else {
            for (name, note) in [("tilewidth", "width"), ("tileheight", "height"), ("columns", "columns")] {
                element.set(name, kept.number(note).unwrap_or(0));
            }
            element.set("tilecount", self.pictures.len());
            for (&id, &Picture { image, rect }) in &self.pictures {
                let mut tile = Element::new("tile").with("id", id);
                if document
                    .image(image)
                    .and_then(Image::size)
                    .map_or(Point::default() != rect.origin(), |size| size.rect() != rect)
                {
                    tile = tile.with_point(PLACE, rect.origin()).with_size(SIZE, rect.size());
                }
                let mut file = files.image(image, &format!("{}-{id}", set.name), true, None)?;
                if file.get("width").is_none() && tile.get("x").is_none() {
                    file = file.with_size(SIZE, rect.size());
                }
                tiles.insert(id, tile.holding([file.keyed(set.key)]));
            }
        }
        let by_picture: HashMap<Picture, u32> =
            self.pictures.iter().rev().map(|(id, picture)| (*picture, *id)).collect();
        let frame = |look: Look, frame: u32| {
            let (tile, own) = (look.tile(document)?, *self.ids.get(&look.sprite()?.tile)?);
            let picture = tile.picture(frame as usize)?;
            // Where several tiles have a frame's picture, the frame names the first.
            by_picture.get(&picture).copied().or(Some(own).filter(|own| self.pictures[own] == picture))
        };
        let ids =
            Ids { tile: &|look| self.ids.get(&look.sprite()?.tile).copied(), frame: &frame, is_own: true };
        for (tile, &id) in set.tiles.iter().filter_map(|tile| Some((tile, self.ids.get(&tile.id)?))) {
            let start = tiles.remove(&id).unwrap_or_else(|| Element::new("tile").with("id", id));
            tiles.extend(tileset::tile(document, Look::plain(tile, 0), &ids, start).map(|tile| (id, tile)));
        }
        let arranged = noted_order(&kept.notes)
            .filter_map(|id| id.parse().ok())
            .filter(|id| self.pictures.contains_key(id));
        let arranged: Vec<_> = arranged
            .map(|id| tiles.remove(&id).unwrap_or_else(|| Element::new("tile").with("id", id)))
            .collect();
        let element = tileset::heading(set, element, set.offset, Vec::new()).holding(image);
        Ok(kept.restore(
            element
                .holding(arranged)
                .holding(tiles.into_values())
                .wrapping("wangsets", super::terrains::of_set(document, set, &ids)),
        ))
    }

    /// The sheet with the tiles that were redrawn or added in their places. `None` if there are none.
    pub fn redrawn(&self, document: &Document, sheet: Sheet) -> Option<Bitmap> {
        let tile = self.set.tile_size;
        let mut changed =
            self.pictures.iter().filter(|&(&id, art)| *art != sheet.picture(id, tile)).peekable();
        changed.peek()?;
        let last = sheet.picture(self.span() - 1, tile).rect;
        let mut bitmap = Bitmap::new(sheet.size.max(Size::new(last.right() as u32, last.bottom() as u32)));
        let original = Picture { image: sheet.cut.image, rect: sheet.size.rect() };
        bitmap.paste(&document.read(original).unwrap_or_default(), Point::default());
        for (&id, &art) in changed {
            bitmap.paste(&document.read(art).unwrap_or_default(), sheet.picture(id, tile).rect.origin());
        }
        Some(bitmap)
    }

    /// Whether another tileset or a map shows the sheet too.
    pub fn shares(&self, document: &Document, sheet: Sheet) -> bool {
        let shows_it = |set: &Tileset| set.id != self.set.id && set.sheets.contains(&Some(sheet.cut.image));
        document.tilesets.iter().any(|set| shows_it(set))
            || document.maps.iter().any(|map| map.images().contains(&sheet.cut.image))
    }

    /// Writes the original image or, if tiles were redrawn or added, a copy with those in their places.
    fn sheet_image(
        &self,
        document: &Document,
        files: &mut Files,
        sheet: Sheet,
    ) -> Result<Element, Diagnostic> {
        let Some(bitmap) = self.redrawn(document, sheet) else {
            let image = files.image(sheet.cut.image, &self.set.name, true, None)?;
            return Ok(image.unless("width", sheet.size.width, 0).unless("height", sheet.size.height, 0));
        };
        // In a linked folder, other files that show the sheet go on naming it, so the redrawn one is a new file.
        let is_shared = files.writing.place.is_some() && self.shares(document, sheet);
        let original = document.image(sheet.cut.image).map_or("", |image| &image.path);
        let path = files.path(if is_shared { "" } else { original }, &self.set.name, true, "png");
        if is_shared {
            let message =
                format!("other tilesets or layers show it too, so its redrawn tiles go into {path}.");
            files.writing.output.lose(original, message);
        }
        files.writing.add_picture(&path, &bitmap, (0.0, 0.0))?;
        Ok(Element::new("image").linked("source", &path).with_size(SIZE, bitmap.size()))
    }
}
