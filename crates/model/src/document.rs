//! Everything that is open.

use crate::terrain::TerrainSet;
use crate::types::Types;
use crate::{
    Bitmap, Blob, Cell, Character, CharacterId, Code, CodeGroup, CodeId, Image, ImageId, Map, MapId, MapLink,
    ParallaxPreset, Picture, Size, Story, StructurePalette, TileId, TilesetId, Tilesets, legacy, pace,
};
use std::collections::{BTreeMap, BTreeSet};
use std::num::{NonZeroU16, NonZeroU32};
use std::sync::Arc;

/// A file that came in a TaT zip and that Retile does not read. It goes back into the zip as it was.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeptFile {
    pub path: String,
    pub bytes: Blob,
}

/// What an import left out. It stays with the document, and is told again at export.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeptLoss {
    pub file: String,
    /// Starts in lower case, to follow the file's name.
    pub message: String,
}

/// An opened file as it was, so that writing it back changes only what was edited.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    /// The id of the format that can write the file back.
    pub format: String,
    pub bytes: Blob,
}

/// A project, from any number of files: what undo, autosave and the project file hold. It is cheap to clone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Document {
    pub name: String,
    pub author: String,
    pub description: String,
    /// The default for new tilesets and maps.
    pub tile_size: Size,
    pub images: Arc<BTreeMap<ImageId, Arc<Image>>>,
    pub tilesets: Tilesets,
    pub maps: Vec<Arc<Map>>,
    pub characters: Arc<BTreeMap<CharacterId, Character>>,
    /// One for each game that is open.
    pub stories: Vec<Arc<Story>>,
    pub types: Arc<Types>,
    pub code_groups: Arc<Vec<CodeGroup>>,
    pub structures: Arc<Vec<StructurePalette>>,
    pub parallax: Arc<Vec<ParallaxPreset>>,
    pub kept: Arc<Vec<KeptFile>>,
    /// The files that can be written back, by the paths that they were opened from.
    pub sources: Arc<BTreeMap<String, Source>>,
    pub losses: Arc<Vec<KeptLoss>>,
    pub origin: Arc<legacy::ProjectOrigin>,
    /// Greater than every tile, tileset, map, layer and image id in the document.
    pub next_id: NonZeroU32,
}

impl Default for Document {
    fn default() -> Self {
        Self {
            name: String::new(),
            author: String::new(),
            description: String::new(),
            tile_size: Size::square(32),
            images: Arc::default(),
            tilesets: Tilesets::default(),
            maps: Vec::new(),
            characters: Arc::default(),
            stories: Vec::new(),
            kept: Arc::default(),
            sources: Arc::default(),
            losses: Arc::default(),
            types: Arc::default(),
            code_groups: Arc::default(),
            structures: Arc::default(),
            parallax: Arc::default(),
            origin: Arc::default(),
            next_id: NonZeroU32::MIN,
        }
    }
}

impl Document {
    /// Whether it has no tilesets, maps or characters.
    pub fn is_empty(&self) -> bool {
        self.tilesets.is_empty() && self.maps.is_empty() && self.characters.is_empty()
    }

    pub fn new_id<Id: From<NonZeroU32>>(&mut self) -> Id {
        let id = self.next_id;
        self.next_id = id.saturating_add(1);
        id.into()
    }

    pub fn image(&self, id: ImageId) -> Option<&Image> {
        self.images.get(&id).map(Arc::as_ref)
    }

    pub fn add_image(&mut self, image: Image) -> ImageId {
        let id = self.new_id();
        self.set_image(id, image);
        id
    }

    /// Puts other pixels under an id, as when a missing image turns up.
    pub fn set_image(&mut self, id: ImageId, image: Image) {
        Arc::make_mut(&mut self.images).insert(id, Arc::new(image));
    }

    /// Adds an image, and returns the whole of it as a picture.
    pub fn add_picture(&mut self, image: Image) -> Picture {
        let rect = image.size().unwrap_or(self.tile_size).rect();
        Picture { image: self.add_image(image), rect }
    }

    /// A picture's own pixels, with no key colour applied. `None` while its image is missing.
    pub fn read(&self, picture: Picture) -> Option<Bitmap> {
        self.image(picture.image)?.read(picture.rect)
    }

    pub fn map(&self, id: MapId) -> Option<&Map> {
        self.maps.iter().find(|map| map.id == id).map(Arc::as_ref)
    }

    pub fn map_mut(&mut self, id: MapId) -> Option<&mut Map> {
        self.maps.iter_mut().find(|map| map.id == id).map(Arc::make_mut)
    }

    pub fn add_map(&mut self, map: Map) {
        self.maps.push(Arc::new(map));
    }

    /// Passes the cells of the structures, and of the maps that use one of `tiles`, through `change`.
    pub async fn update_cells(&mut self, tiles: &BTreeSet<TileId>, change: &mut dyn FnMut(Cell) -> Cell) {
        if tiles.is_empty() {
            return;
        }
        let all = self.maps.len();
        for (done, map) in self.maps.iter_mut().enumerate() {
            let update = async {
                let steps = 1 + map.tile_layers().count();
                let used = pace::step(0, steps, pace::used_tiles(&[map])).await;
                if !used.is_disjoint(tiles) {
                    for (done, tiles) in (1..).zip(Arc::make_mut(map).tiles_mut()) {
                        pace::step(done, steps, pace::update(&mut tiles.cells, change)).await;
                    }
                }
            };
            pace::step(done, all, update).await;
        }
        for structure in Arc::make_mut(&mut self.structures).iter_mut().flat_map(|p| &mut p.structures) {
            structure.stamp.cells.iter_mut().for_each(|cell| *cell = change(*cell));
        }
    }

    /// Looks up the maps that links name. Make it once for many links.
    pub fn map_finder<'a>(&'a self) -> impl Fn(&MapLink) -> Option<&'a Map> + 'a {
        let maps = || self.maps.iter().rev().map(Arc::as_ref);
        let by_id: BTreeMap<_, _> = maps().map(|map| (map.id, map)).collect();
        let by_path: BTreeMap<_, _> = maps().map(|map| (map.path.to_lowercase(), map)).collect();
        move |link| match link {
            MapLink::Map(id) => by_id.get(id).copied(),
            MapLink::File { path, .. } => {
                by_path.get(&path.to_lowercase()).copied().filter(|_| !path.is_empty())
            }
        }
    }

    /// Decodes one of the pictures that drawing a map may need. Returns whether any was left to decode.
    pub fn decode_ahead(&self, map: &Map) -> bool {
        let sets = self.tilesets.iter().filter(|set| map.tilesets.contains(&set.id));
        self.decode_one(&mut sets.flat_map(|set| set.images()).chain(map.images()))
    }

    /// Decodes one of these pictures. Returns whether any was left to decode.
    pub fn decode_one(&self, images: &mut dyn Iterator<Item = ImageId>) -> bool {
        let mut bitmaps = images.filter_map(|id| self.image(id)?.bitmap());
        bitmaps.find(|bitmap| bitmap.is_deferred()).map(Bitmap::pixels).is_some()
    }

    /// The terrain sets of a tileset, to change them.
    pub fn terrains_mut(&mut self, set: TilesetId) -> Option<&mut Vec<TerrainSet>> {
        Some(Arc::make_mut(&mut self.tilesets.find_mut(set)?.terrains))
    }

    pub fn keep_source(&mut self, path: &str, source: Source) {
        Arc::make_mut(&mut self.sources).insert(path.to_owned(), source);
    }

    /// Forgets what was left out of a file, once a whole copy has made up for it.
    pub fn forget_losses(&mut self, file: &str) {
        Arc::make_mut(&mut self.losses).retain(|loss| loss.file != file);
    }

    pub fn keep_loss(&mut self, file: &str, message: String) {
        Arc::make_mut(&mut self.losses).push(KeptLoss { file: file.to_owned(), message });
    }

    pub fn codes(&self) -> impl Iterator<Item = &Code> {
        self.code_groups.iter().flat_map(|group| &group.codes)
    }

    pub fn code(&self, id: CodeId) -> Option<&Code> {
        self.codes().find(|code| code.id == id)
    }

    /// An id that no code has. `None` once all 65,535 are taken.
    pub fn free_code_id(&self) -> Option<CodeId> {
        let highest = self.codes().map(|code| code.id.0.get()).max().unwrap_or(0);
        NonZeroU16::new(highest.checked_add(1)?).map(CodeId)
    }
}
