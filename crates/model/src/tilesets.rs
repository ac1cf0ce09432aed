use crate::{OrderBy, Tile, TileId, Tileset, TilesetId};
use std::ops::Deref;
use std::sync::{Arc, OnceLock};

/// A project's tilesets, with an index from a tile's id to its place that is rebuilt after any change.
#[derive(Clone, Debug, Default)]
pub struct Tilesets {
    sets: Arc<Vec<Arc<Tileset>>>,
    index: Arc<OnceLock<Vec<Run>>>,
}

/// Tiles that follow each other in one set and have consecutive ids, as nearly all do.
#[derive(Debug)]
struct Run {
    first: u32,
    length: u32,
    set: usize,
    position: usize,
}

impl Tilesets {
    /// The list, to add, remove or reorder sets.
    pub fn edit(&mut self) -> &mut Vec<Arc<Tileset>> {
        self.index = Arc::default();
        Arc::make_mut(&mut self.sets)
    }

    pub fn add(&mut self, tileset: Tileset) {
        self.edit().push(Arc::new(tileset));
    }

    pub fn find(&self, id: TilesetId) -> Option<&Tileset> {
        self.sets.iter().find(|set| set.id == id).map(Arc::as_ref)
    }

    pub fn find_mut(&mut self, id: TilesetId) -> Option<&mut Tileset> {
        self.edit().iter_mut().find(|set| set.id == id).map(Arc::make_mut)
    }

    /// The set that holds a tile, and the tile's position in it from 0.
    pub fn locate(&self, id: TileId) -> Option<(&Tileset, usize)> {
        self.place(id).map(|(set, position)| (&*self.sets[set], position))
    }

    pub fn tile(&self, id: TileId) -> Option<&Tile> {
        self.locate(id).map(|(set, position)| &set.tiles[position])
    }

    /// The tile's id must stay as it is.
    pub fn tile_mut(&mut self, id: TileId) -> Option<&mut Tile> {
        let (set, position) = self.place(id)?;
        Some(&mut Arc::make_mut(&mut Arc::make_mut(&mut self.sets)[set]).tiles[position])
    }

    /// Whether the two are clones that neither has changed since.
    pub fn is_shared_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.sets, &other.sets)
    }

    fn place(&self, id: TileId) -> Option<(usize, usize)> {
        let runs = self.index.get_or_init(|| self.runs());
        let run = &runs[runs.partition_point(|run| run.first <= id.get()).checked_sub(1)?];
        let offset = id.get() - run.first;
        (offset < run.length).then(|| (run.set, run.position + offset as usize))
    }

    fn runs(&self) -> Vec<Run> {
        let mut runs = Vec::new();
        for (set, tileset) in self.sets.iter().enumerate() {
            let mut position = 0;
            for tiles in tileset.tiles.chunk_by(|a, b| a.id.get() == b.id.get() - 1) {
                runs.push(Run { first: tiles[0].id.get(), length: tiles.len() as u32, set, position });
                position += tiles.len();
            }
        }
        runs.order_by(|run| run.first);
        runs
    }
}

impl Deref for Tilesets {
    type Target = [Arc<Tileset>];

    fn deref(&self) -> &Self::Target {
        &self.sets
    }
}

impl PartialEq for Tilesets {
    fn eq(&self, other: &Self) -> bool {
        self.sets == other.sets
    }
}

impl Eq for Tilesets {}
