//! A newer sheet of a tileset that is already open.

use crate::{maker, paths};
use retile_model::{Document, SourceFormat, Tile, Tileset, TilesetId};
use retile_render::Sprite;
use std::collections::{BTreeMap, HashMap};

/// An update address that is safe to show as a link: `http` or `https`, with a host and nothing hidden in it.
pub fn safe_link(address: &str) -> Option<&str> {
    let address = address.trim();
    let (scheme, rest) = address.split_once("://")?;
    let host = rest.split(['/', '?', '#']).next()?;
    // A name before an @, or a mark that turns the text around, would make one site look like another.
    let hides = |c: char| {
        c.is_control()
            || c.is_whitespace()
            || matches!(c, '\\' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    let is_web = ["http", "https"].iter().any(|web| scheme.eq_ignore_ascii_case(web));
    (is_web && !host.is_empty() && !host.contains('@') && !address.contains(hides)).then_some(address)
}

/// Each of the newer set's tiles, with the position of the older one that it stands for: by RPG Maker's id
/// where both sets have those, else by position.
pub fn counterparts<'a>(old: &Tileset, new: &'a Tileset) -> Vec<(Option<usize>, &'a Tile)> {
    let by_id = old.maker.is_some() && new.maker.is_some();
    let keys = |set: &Tileset| -> Vec<(Option<u16>, usize)> {
        let mut seen = HashMap::new();
        let ids = set.tiles.iter().map(|tile| tile.attributes.maker.as_ref().filter(|_| by_id)?.id);
        ids.map(|id| (id, *seen.entry(id).and_modify(|count| *count += 1).or_insert(0))).collect()
    };
    let positions: HashMap<_, _> = keys(old).into_iter().zip(0..).collect();
    keys(new).iter().map(|key| positions.get(key).copied()).zip(&new.tiles).collect()
}

fn looks_the_same(project: &Document, old: &Tile, new: &Tile) -> bool {
    let pixels = |tile: &Tile, frame: usize| match tile.autotile {
        Some(_) => tile.picture(frame).and_then(|picture| project.read(picture)),
        None => Some(Sprite { frame: frame as u32, ..Sprite::of(tile.id) }.draw(project)),
    };
    old.frames().iter().map(|frame| frame.wait).eq(new.frames().iter().map(|frame| frame.wait))
        && (0..old.pictures().count()).all(|frame| pixels(old, frame) == pixels(new, frame))
}

/// A self-describing sheet, and the open tileset that it is another version of.
#[derive(Clone, Copy, Debug)]
pub struct Versions {
    pub old: TilesetId,
    pub new: TilesetId,
    pub art_differs: bool,
    pub flags_differ: bool,
}

pub fn has_same_flags(old: &Tile, new: &Tile) -> bool {
    (0..old.shapes()).all(|shape| old.flags(shape) == new.flags(shape))
}

impl Versions {
    /// Finds the tileset, opened before the sheet `new`, that has the sheet's name, or an RPG Maker sheet of that name,
    /// or the same update address and as many tiles. `None` also where nothing differs.
    pub fn find(project: &Document, new: TilesetId) -> Option<Self> {
        let new = project.tilesets.find(new).filter(|set| set.format == SourceFormat::SelfDescribingSheet)?;
        let likeness = |old: &Tileset| {
            let mut sheets = old.slots();
            let has_sheet = sheets.any(|(slot, image)| {
                new.maker.as_ref().is_some_and(|maker| maker.sheets[slot as usize].is_some())
                    && project.image(image).is_some_and(|image| paths::stem(&image.path) == new.name)
            });
            let address = !new.update_address.is_empty() && old.update_address == new.update_address;
            [old.name == new.name, has_sheet, address && old.tiles.len() == new.tiles.len()]
        };
        let earlier = project.tilesets.iter().filter(|old| old.id < new.id && !old.missing);
        let old = earlier
            .filter(|old| likeness(old).contains(&true))
            .min_by_key(|old| likeness(old).map(|is| !is))?;
        let pairs = counterparts(old, new);
        let art_differs = pairs
            .iter()
            .any(|(position, tile)| position.is_none_or(|at| !looks_the_same(project, &old.tiles[at], tile)));
        let flags_differ = pairs
            .iter()
            .any(|(position, tile)| position.is_some_and(|at| !has_same_flags(&old.tiles[at], tile)));
        (art_differs || flags_differ).then_some(Self { old: old.id, new: new.id, art_differs, flags_differ })
    }
}

#[derive(Debug, thiserror::Error)]
pub enum ReplaceError {
    #[error("the tileset is gone")]
    Gone,
    #[error("a tileset cannot replace its own art")]
    Itself,
    #[error("the two do not have their autotiles in the same places")]
    Autotiles,
}

/// Gives the tiles of `old` the art of `new`, and closes `new`. Maps, flags and other attributes stay. Tiles
/// that only `new` has are added, and those that only `old` has keep their art.
pub async fn replace_art(project: &mut Document, old: TilesetId, new: TilesetId) -> Result<(), ReplaceError> {
    let find = |id: TilesetId| project.tilesets.find(id).cloned().ok_or(ReplaceError::Gone);
    let (mut set, newer) = (find(old)?, find(new)?);
    if old == new {
        return Err(ReplaceError::Itself);
    }
    let mut swaps = BTreeMap::new();
    for (position, tile) in counterparts(&set, &newer) {
        match position.map(|position| &mut set.tiles[position]) {
            Some(kept) if kept.autotile != tile.autotile => {
                return Err(ReplaceError::Autotiles);
            }
            Some(kept) => {
                kept.art = tile.art.clone();
                swaps.insert(tile.id, Some(kept.id));
            }
            None => set.tiles.push(tile.clone()),
        }
    }
    let is_whole = set.tiles.len() == newer.tiles.len();
    set.leave_cut();
    set.cut = newer.cut.filter(|_| is_whole && set.maker.is_none());
    if is_whole {
        (set.key, set.columns) = (newer.key, newer.columns);
        set.runs.clone_from(&newer.runs);
    }
    set.origin.detail = set.origin.detail.filter(|detail| newer.origin.detail == Some(*detail));
    if !newer.update_address.is_empty() {
        set.update_address.clone_from(&newer.update_address);
    }
    if let (Some(sheets), Some(newer)) = (set.maker.as_mut().map(|maker| &mut maker.sheets), &newer.maker) {
        newer.filled().for_each(|(slot, image)| sheets[slot as usize] = Some(image));
        maker::arrange(&mut set);
    }
    project.replace_tiles(&swaps).await;
    if let Some(place) = project.tilesets.find_mut(old) {
        *place = set;
    }
    project.follow_moved_tiles(new);
    project.remove_tileset(new);
    if is_whole {
        maker::set_tile_size(project, old, newer.tile_size);
    }
    Ok(())
}
