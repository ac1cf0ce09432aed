//! Adds what was traced to the project.

use super::Tracing;
use crate::maps::lookup::first_free;
use crate::maps::properties::next_map_number;
use crate::tiles::{insert, with_other_key};
use crate::{Editor, Refusal};
use retile_model::{
    Art, Cell, Document, Image, Layer, Map, MapId, Picture, Point, Run, Size, Tile, TileId, Tileset,
    TilesetId, pace,
};

/// `Town`, then `Town 2` and so on.
fn free_name<'a>(name: &str, taken: impl Iterator<Item = &'a String>) -> String {
    first_free([name.to_owned()].into_iter().chain((2..).map(|number| format!("{name} {number}"))), taken)
}

/// Puts the new tiles into their tileset, and returns it with their ids.
fn add_tiles(
    document: &mut Document,
    tracing: &Tracing,
    name: &str,
    tile: Size,
) -> Result<(TilesetId, Vec<TileId>), Refusal> {
    let joined =
        tracing.options.reuse.filter(|_| tracing.options.extends).and_then(|id| document.tilesets.find(id));
    if let Some(set) = joined.filter(|set| set.maker.is_some()) {
        return Err(format!(
            "“{}” is made of RPG Maker's sheets, so the new tiles need a tileset of their own",
            set.name
        )
        .into());
    }
    let (key, joined) = (joined.and_then(|set| set.key), joined.map(|set| set.id));
    let id = joined.unwrap_or_else(|| {
        let name = free_name(name, document.tilesets.iter().map(|set| &set.name));
        let set = Tileset::new(document.new_id(), &name, tile);
        let id = set.id;
        document.tilesets.add(set);
        id
    });
    let sheet = tracing.sheet.clone();
    let image =
        document.add_image(Image::new(if key.is_some() { with_other_key(sheet, None, key) } else { sheet }));
    let places = Size::new(tracing.columns, tracing.sheet.size().height / tile.height).rect().points();
    let art =
        places.take(tracing.new_tiles()).map(|place| Art::Still(Picture { image, rect: tile.cell(place) }));
    let tiles = Vec::from_iter(art.map(|art| Tile::new(document.new_id(), art)));
    let ids = Vec::from_iter(tiles.iter().map(|tile| tile.id));
    let set = insert(document, id, usize::MAX, tiles)?;
    let start = (set.tiles.len() - ids.len()) as u32;
    let mut runs = if start == 0 { Vec::new() } else { crate::tiles::runs_of(set) };
    runs.retain(|run| run.start < start);
    // The new tiles start a row, so that they lie together as they were packed.
    if !runs.last().is_some_and(|last| {
        last.columns >= tracing.columns && (start - last.start + last.indent).is_multiple_of(last.columns)
    }) {
        runs.push(Run::new(start, tracing.columns));
    }
    set.lay_out(&runs);
    Ok((id, ids))
}

impl Editor {
    /// Adds a map for each picture, and the new tiles. `closed` is the tileset that a picture was opened as, which
    /// is closed unless something uses its tiles.
    pub async fn add_tracing(
        &mut self,
        tracing: &Tracing,
        closed: Option<TilesetId>,
    ) -> Result<Vec<MapId>, Refusal> {
        let mut document = self.document().clone();
        let first = tracing.pictures.first().ok_or("choose a picture first")?;
        if let Some(set) =
            closed.filter(|_| closed != tracing.options.reuse).and_then(|id| document.tilesets.find(id))
        {
            let (id, tiles) = (set.id, set.tiles.iter().map(|tile| tile.id).collect());
            if document.tile_holders(&tiles).await.is_empty() {
                document.remove_tileset(id);
                document.drop_unused_images();
            }
        }
        let (mut sets, mut ids) = (Vec::from_iter(tracing.options.reuse), Vec::new());
        if tracing.new_tiles() > 0 {
            let set;
            (set, ids) = add_tiles(&mut document, tracing, &first.name, first.measures.tile)?;
            sets.extend(Some(set).filter(|set| Some(*set) != tracing.options.reuse));
        }
        let new = tracing.positions.iter().map(|&position| Cell::of(ids[position]));
        let (cells, mut maps) = (Vec::from_iter(tracing.known.iter().copied().chain(new)), Vec::new());
        for picture in &tracing.pictures {
            let (size, name) = (
                picture.measures.cells(),
                free_name(&picture.name, document.maps.iter().map(|map| &map.name)),
            );
            let cell = &mut |at: Point| {
                let found = picture.cells[at.y as usize * size.width as usize + at.x as usize];
                found.map_or(Cell::default(), |(number, orientation)| Cell {
                    orientation,
                    ..cells[number as usize]
                })
            };
            let grid = pace::grid(size, cell).await;
            let mut map = Map::new(document.new_id(), &name, size, picture.measures.tile);
            (map.number, map.tilesets) = (next_map_number(&document), sets.clone());
            map.layers.push(Layer::of_cells(document.new_id(), "Layer 1", grid));
            maps.push(map.id);
            document.add_map(map);
        }
        self.commit("Make a map from a picture", document).map(|()| maps)
    }
}
