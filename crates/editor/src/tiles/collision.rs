//! Editing the collision shapes of tiles.

use super::{locate, silhouette, tile_mut};
use crate::maps::{Lattice, ObjectTools, Snap, follow_tile_collision};
use crate::{Editor, Refusal};
use retile_model::pace::{self, Pacer};
use retile_model::tile_shapes::fitted;
use retile_model::{
    Content, Document, Layer, Map, MapId, Object, ObjectId, ObjectLayer, Orientation, Rect, Size, Tile,
    TileId,
};
use retile_render::Sprite;
use std::collections::BTreeSet;
use std::sync::Arc;

/// Tracing a pixel takes about as long as this many steps of paced work.
const PIXEL_COST: u64 = 8;

impl Editor {
    /// Gives each tile the shapes that `shapes` makes for it. Cells follow where that changes a tile's zone.
    async fn change_shapes(
        &mut self,
        step: &str,
        tiles: &[TileId],
        shapes: &mut dyn FnMut(&Document, &Tile) -> Vec<Object>,
    ) -> Result<(), Refusal> {
        let (before, mut document) = (self.document(), self.document().clone());
        let cost = |tile: &Tile| PIXEL_COST * tile.size().area();
        let all = tiles.iter().filter_map(|&id| before.tilesets.tile(id)).map(cost).sum();
        let change = async {
            let mut pacer = Pacer::new(all);
            for &id in tiles {
                let tile = locate(before, id)?.1;
                let new = shapes(before, tile);
                if new != tile.collision_shapes() {
                    tile_mut(&mut document, id)?.set_shapes(new);
                }
                pacer.count(cost(tile)).await;
            }
            Ok::<(), Refusal>(())
        };
        pace::step(0, 2, change).await?;
        pace::step(1, 2, follow_tile_collision(&mut document, &before.tilesets, tiles)).await;
        self.commit(step, document)
    }

    pub async fn set_shapes(&mut self, change: ShapeChange) -> Result<(), Refusal> {
        self.change_shapes(&change.step, &[change.tile], &mut |_, _| change.shapes.clone()).await
    }

    /// Replaces each tile's shapes by the outline of its first frame. A one-way platform stays one.
    pub async fn trace_shapes(&mut self, tiles: &[TileId]) -> Result<(), Refusal> {
        let document = self.document();
        let mut pictures = tiles.iter().filter_map(|&id| document.tilesets.tile(id)?.picture(0));
        if pictures.any(|picture| document.image(picture.image).is_none_or(|image| image.size().is_none())) {
            return Err("a tile's picture is missing, so it has no outline. Open that picture first".into());
        }
        let mut has_outline = false;
        let mut trace = |document: &Document, tile: &Tile| {
            let mut shapes = silhouette::shapes(&Sprite::icon(tile).draw(document));
            has_outline |= !shapes.is_empty();
            let is_one_way = one_way(tile.drawn_shapes().iter()) == Some(true);
            shapes.iter_mut().for_each(|shape| shape.set_one_way(is_one_way));
            shapes
        };
        let mut fork = self.fork();
        fork.change_shapes("Collision from the outline", tiles, &mut trace).await?;
        has_outline.then(|| self.join(fork)).ok_or("there are no opaque pixels to outline".into())
    }

    /// A tile of another size gets the shapes stretched to it.
    pub async fn copy_shapes(&mut self, from: TileId, tiles: &[TileId]) -> Result<(), Refusal> {
        let source = locate(self.document(), from)?.1;
        let (shapes, size) = (source.collision_shapes(), source.size());
        let mut copy = |_: &Document, tile: &Tile| fitted(&shapes, size, Orientation::UPRIGHT, tile.size());
        self.change_shapes("Copy collision shapes", tiles, &mut copy).await
    }

    /// Changes all the shapes of some tiles. A zone becomes a shape for it.
    pub async fn set_tiles_one_way(&mut self, tiles: &[TileId], is_one_way: bool) -> Result<(), Refusal> {
        let mut change = |_: &Document, tile: &Tile| {
            let mut shapes = tile.collision_shapes();
            shapes.iter_mut().for_each(|shape| shape.set_one_way(is_one_way));
            shapes
        };
        self.change_shapes("Set “One-way platform”", tiles, &mut change).await
    }
}

/// Whether some shapes are one-way platforms. `None` where they differ.
pub fn one_way<'a>(mut shapes: impl Iterator<Item = &'a Object>) -> Option<bool> {
    let first = shapes.next().is_some_and(Object::is_one_way);
    shapes.all(|shape| shape.is_one_way() == first).then_some(first)
}

/// What a finished gesture or command of a [`ShapeEditor`] did, for [`Editor::set_shapes`].
pub struct ShapeChange {
    tile: TileId,
    step: String,
    shapes: Vec<Object>,
}

/// A tile's shapes under the object tools. Those work on maps, so the shapes lie on a small map of their own, the
/// *bench*, and each finished change is handed to the project.
pub struct ShapeEditor {
    pub tools: ObjectTools,
    pub bench: Editor,
    tile: TileId,
    size: Size,
}

/// A tile's shapes, each with an id of its own, which those of old Tiled files lack.
fn editable(tile: &Tile) -> Vec<Object> {
    let mut shapes = tile.collision_shapes();
    if BTreeSet::from_iter(shapes.iter().map(|shape| shape.id)).len() < shapes.len() {
        shapes.iter_mut().zip(1..).for_each(|(shape, id)| shape.id = ObjectId::new(id));
    }
    shapes
}

/// The bench's cells, which shapes can snap to, are a quarter of the tile wide and high where that gives whole pixels.
fn bench_for(tile: &Tile) -> Editor {
    let size = tile.size().max(Size::square(1));
    let parts = |side: u32| (1..=4).rfind(|&parts| side.is_multiple_of(parts)).unwrap_or(1);
    let cells = Size::new(parts(size.width), parts(size.height));
    let mut document = Document::default();
    let cell = Size::new(size.width / cells.width, size.height / cells.height);
    let mut map = Map::new(document.new_id(), "Collision", cells, cell);
    let shapes = ObjectLayer { objects: Arc::new(editable(tile)), in_list_order: true, colour: None };
    map.layers.push(Layer::of_tiles(document.new_id(), "Tile", cells));
    map.layers.push(Layer::new(document.new_id(), "Shapes", Content::Objects(shapes)));
    document.add_map(map);
    Editor::new(document)
}

impl ShapeEditor {
    pub fn new(tile: &Tile) -> Self {
        let mut editor =
            Self { tools: ObjectTools::default(), bench: bench_for(tile), tile: tile.id, size: tile.size() };
        editor.tools.snap = Snap::Pixels;
        editor.refresh();
        editor
    }

    fn map(&self) -> &Map {
        &self.bench.document().maps[0]
    }

    /// The bench's map, for the actions on objects.
    pub fn map_id(&self) -> MapId {
        self.map().id
    }

    pub fn lattice(&self) -> Lattice {
        Lattice::new(self.map())
    }

    pub fn tile(&self) -> TileId {
        self.tile
    }

    pub fn size(&self) -> Size {
        self.size
    }

    /// The tile with room around it for handles, in its own pixels.
    pub fn view(&self) -> Rect {
        self.size.rect().grown(self.size.width.max(self.size.height).div_ceil(8))
    }

    pub fn shapes(&self) -> &[Object] {
        self.map().layers[1].objects()
    }

    fn refresh(&mut self) {
        let map = self.map_id();
        self.tools.follow(self.bench.document(), map);
    }

    /// Call this after any change to the project, with the tile to edit. Changes that were not taken are dropped.
    pub fn follow(&mut self, tile: &Tile) {
        let is_other = (self.tile, self.size) != (tile.id, tile.size());
        if is_other {
            self.tools.cancel(&mut self.bench);
            self.tools.select([]);
        }
        if is_other || (!self.bench.in_gesture() && self.shapes() != editable(tile)) {
            (self.bench, self.tile, self.size) = (bench_for(tile), tile.id, tile.size());
        }
        self.refresh();
    }

    /// The change since the last call, unless a drag is still under way.
    pub fn take_change(&mut self) -> Option<ShapeChange> {
        let step = self.bench.undo_name().filter(|_| !self.bench.in_gesture())?.replace("objects", "shapes");
        self.bench = Editor::new(self.bench.document().clone());
        Some(ShapeChange { tile: self.tile, step, shapes: self.shapes().to_vec() })
    }
}
