//! Adding, removing and reordering tiles. Cells hold ids, so none of this changes how a map looks.

use super::duplicates::interchangeable;
use super::{find_set, locate, reshaped, set_mut, step_name};
use crate::{Editor, Refusal};
use retile_model::toolkit::{Detail, PackedTiles};
use retile_model::{
    Art, Bitmap, Document, Image, Picture, Pixels, Rgb, Tile, TileId, Tileset, TilesetId, limits, pace,
};
use std::collections::{BTreeMap, BTreeSet};

impl Editor {
    /// Inserts a transparent tile before `position`, from 0; past the end appends.
    pub fn insert_tile(&mut self, set: TilesetId, position: usize) -> Result<TileId, Refusal> {
        self.edit("Insert tile", |project| {
            let target = find_set(project, set)?;
            let picture = project.add_picture(image_for(target.origin.detail, Bitmap::new(target.tile_size)));
            let id = project.new_id();
            insert(project, set, position, vec![Tile::new(id, Art::Still(picture))])?;
            Ok(id)
        })
    }

    /// Puts copies after the last of the tiles in each set, and returns them. A copy has its original's class,
    /// shapes and properties, but joins no terrain, whose brush would otherwise start to paint with it.
    pub fn duplicate_tiles(&mut self, tiles: &[TileId]) -> Result<Vec<TileId>, Refusal> {
        self.edit(&step_name("Duplicate", tiles.len(), "tile"), |project| {
            let mut ids = Vec::new();
            for (set, positions) in by_set(project, tiles)? {
                let originals = &find_set(project, set)?.tiles;
                let mut copies: Vec<Tile> = positions.iter().map(|&at| originals[at].clone()).collect();
                for copy in &mut copies {
                    copy.id = project.new_id();
                    leave_sheet(copy);
                    ids.push(copy.id);
                }
                insert(project, set, positions.last().map_or(0, |last| last + 1), copies)?;
            }
            Ok(ids)
        })
    }

    /// The tiles leave all that uses them: ask [`super::uses`] first.
    pub async fn delete_tiles(&mut self, tiles: &[TileId]) -> Result<(), Refusal> {
        let mut document = self.document().clone();
        remove(&mut document, &tiles.iter().map(|&tile| (tile, None)).collect()).await?;
        self.commit(&step_name("Delete", tiles.len(), "tile"), document)
    }

    /// Keeps the first tile of each group from [`super::duplicate_tiles`], and puts it where the others were
    /// used. Tiles that behave differently stay apart: a blank tile that blocks the way is an invisible wall.
    pub async fn merge_tiles(&mut self, groups: &[Vec<TileId>]) -> Result<(), Refusal> {
        let mut document = self.document().clone();
        groups.iter().flatten().try_for_each(|&tile| locate(&document, tile).map(drop))?;
        let groups_to_merge = interchangeable(&document, groups);
        let copies =
            groups_to_merge.iter().flat_map(|group| group[1..].iter().map(|&copy| (copy, Some(group[0]))));
        let swaps: BTreeMap<_, _> = copies.collect();
        if swaps.is_empty() && !groups.is_empty() {
            return Err("the tiles look alike, but their attributes, shapes or terrains differ".into());
        }
        remove(&mut document, &swaps).await?;
        swaps.values().flatten().try_for_each(|&kept| locate(&document, kept).map(drop))?;
        self.commit("Merge duplicate tiles", document)
    }

    /// Moves tiles, in the order that they have, to before the tile now at `position` of `set`. Their
    /// classes, shapes and terrain marks go with them.
    pub fn move_tiles(&mut self, tiles: &[TileId], set: TilesetId, position: usize) -> Result<(), Refusal> {
        self.edit(&step_name("Move", tiles.len(), "tile"), |project| {
            let before = find_set(project, set)?.clone();
            let (mut moved, mut position) = (Vec::new(), position.min(before.tiles.len()));
            let sources = by_set(project, tiles)?;
            match_placing(project, &sources, set)?;
            for &(source, ref positions) in &sources {
                let key = find_set(project, source)?.key;
                let mut taken = take(project, source, positions)?;
                if source == set {
                    position -= positions.range(..position).count();
                } else {
                    for tile in &mut taken {
                        leave_sheet(tile);
                        for picture in tile.pictures_mut() {
                            *picture = rekeyed(project, *picture, key, before.key)?;
                        }
                        if let Some(art) = tile.attributes.own_art {
                            tile.attributes_mut().own_art = Some(rekeyed(project, art, key, before.key)?);
                        }
                    }
                }
                moved.extend(taken);
            }
            let after = insert(project, set, position, moved)?;
            if after.tiles == before.tiles {
                (after.cut, after.former_cut) = (before.cut, before.former_cut);
                (after.columns, after.runs) = (before.columns, before.runs);
            }
            sources.iter().for_each(|(source, _)| project.follow_moved_tiles(*source));
            project.drop_unused_images();
            Ok(())
        })
    }
}

/// A tileset says where its tiles are drawn, so a tile that is on a map can only move to one that says the same. An
/// empty tileset takes that over from its first tiles.
fn match_placing(
    document: &mut Document,
    sources: &[(TilesetId, BTreeSet<usize>)],
    to: TilesetId,
) -> Result<(), Refusal> {
    let placing = |set: &Tileset| (set.offset, set.alignment, set.fills_cell, set.keeps_aspect);
    if let Some(&(first, _)) = sources.first()
        && find_set(document, to)?.tiles.is_empty()
    {
        let (wanted, set) = (placing(find_set(document, first)?), set_mut(document, to)?);
        (set.offset, set.alignment, set.fills_cell, set.keeps_aspect) = wanted;
    }
    for (from, positions) in sources {
        let (from, to) = (find_set(document, *from)?, find_set(document, to)?);
        let tiles = positions.iter().map(|&position| from.tiles[position].id).collect();
        if placing(from) != placing(to)
            && pace::finish(document.tile_holders(&tiles)).into_keys().any(|holder| holder.map().is_some())
        {
            return Err(format!(
                "“{}” and “{}” draw their tiles with another offset, alignment or scale, so the maps that use these tiles would change. Move them to a new tileset",
                from.name, to.name
            )
            .into());
        }
    }
    Ok(())
}

/// The positions of some tiles, for each set that holds any, in the project's order.
fn by_set(project: &Document, tiles: &[TileId]) -> Result<Vec<(TilesetId, BTreeSet<usize>)>, Refusal> {
    let mut sets: BTreeMap<TilesetId, BTreeSet<usize>> = BTreeMap::new();
    for &tile in tiles {
        let (set, position) = project.tilesets.locate(tile).ok_or(super::TILE_GONE)?;
        sets.entry(set.id).or_default().insert(position);
    }
    Ok(project.tilesets.iter().filter_map(|set| sets.remove_entry(&set.id)).collect())
}

fn take(project: &mut Document, set: TilesetId, positions: &BTreeSet<usize>) -> Result<Vec<Tile>, Refusal> {
    let mut places = 0..;
    let chosen = |_: &mut Tile| places.next().is_some_and(|place| positions.contains(&place));
    let set = reshaped(project, set)?;
    let taken = set.tiles.extract_if(.., chosen).collect();
    set.move_runs(|start| start - positions.range(..start).count());
    Ok(taken)
}

async fn remove(document: &mut Document, swaps: &BTreeMap<TileId, Option<TileId>>) -> Result<(), Refusal> {
    let sets = by_set(document, &swaps.keys().copied().collect::<Vec<_>>())?;
    document.replace_tiles(swaps).await;
    for (set, positions) in sets {
        take(document, set, &positions)?;
    }
    document.drop_unused_images();
    Ok(())
}

/// Adds tiles to a set. One whose key is taken there gets another.
pub(crate) fn insert(
    project: &mut Document,
    set: TilesetId,
    position: usize,
    mut tiles: Vec<Tile>,
) -> Result<&mut Tileset, Refusal> {
    let set = reshaped(project, set)?;
    limits::check_tileset((set.tiles.len() + tiles.len()) as u64)?;
    let mut keys = Keys::of(set);
    for tile in &mut tiles {
        if let Some(key) = tile.attributes.key.clone() {
            tile.attributes_mut().key = Some(keys.claim(&key));
        }
    }
    let position = position.min(set.tiles.len());
    let count = tiles.len();
    set.tiles.splice(position..position, tiles);
    set.move_runs(|start| if start >= position { start + count } else { start });
    Ok(set)
}

/// The keys of a set's tiles.
pub(super) struct Keys(BTreeSet<String>);

impl Keys {
    pub fn of(set: &Tileset) -> Self {
        Self(set.tiles.iter().filter_map(|tile| tile.attributes.key.clone()).collect())
    }

    /// `wanted`, with a number after it if it is taken.
    pub fn claim(&mut self, wanted: &str) -> String {
        let (mut key, mut copy) = (wanted.to_owned(), 1);
        while !self.0.insert(key.clone()) {
            copy += 1;
            key = format!("{wanted} {copy}");
        }
        key
    }
}

/// RPG Maker's id and a file's own number name a place in a sheet, which a copied or moved tile does not have. An
/// autotile keeps its id, because that decides whether it is drawn as a table or a wall.
fn leave_sheet(tile: &mut Tile) {
    if tile.attributes.remainder.number.is_some() {
        tile.attributes_mut().remainder.number = None;
    }
    if tile.autotile.is_none()
        && tile.attributes.maker.is_some()
        && let Some(maker) = &mut tile.attributes_mut().maker
    {
        maker.id = None;
    }
}

/// New pixels for a set: in its own layout if it is indexed, so that they keep to its palette.
pub(super) fn image_for(detail: Option<Detail>, bitmap: Bitmap) -> Image {
    match detail.filter(|detail| detail.palette().is_some() && detail.tile_size() == bitmap.size()) {
        Some(detail) => {
            let tiles =
                PackedTiles { detail, bytes: detail.encode(&bitmap, None).into(), start: 0, count: 1 };
            Image { path: String::new(), pixels: Pixels::Packed(tiles) }
        }
        None => Image::new(bitmap),
    }
}

/// A picture that looks under the key colour `to` as this one does under `from`.
pub(super) fn rekeyed(
    project: &mut Document,
    picture: Picture,
    from: Option<Rgb>,
    to: Option<Rgb>,
) -> Result<Picture, Refusal> {
    if from == to {
        return Ok(picture);
    }
    let cause =
        "the tilesets have different key colours, and the tile's image is a placeholder; open its file first";
    let original = project.read(picture).ok_or(cause)?;
    let bitmap = with_other_key(original.clone(), from, to);
    Ok(if bitmap == original { picture } else { project.add_picture(Image::new(bitmap)) })
}

/// Pixels of the colour `from` turn transparent. One of the colour `to` moves one level in blue, which no eye can see.
pub(crate) fn with_other_key(mut bitmap: Bitmap, from: Option<Rgb>, to: Option<Rgb>) -> Bitmap {
    if let Some(key) = from {
        bitmap.apply_key(key);
    }
    for pixel in bitmap.pixels_mut().iter_mut().filter(|pixel| Some(**pixel) == to.map(Rgb::opaque)) {
        pixel[2] ^= 1;
    }
    bitmap
}
