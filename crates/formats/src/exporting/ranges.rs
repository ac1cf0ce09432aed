//! Tile numbers as users type them.

use crate::counted;
use retile_model::{TileId, Tileset, limits};

pub(super) fn parse(text: &str, set: &Tileset) -> Result<Vec<Option<TileId>>, String> {
    let count = set.tiles.len();
    let mut tiles = Vec::new();
    for item in text.split(',').map(str::trim).filter(|item| !item.is_empty()) {
        let item = item.replace('–', "-");
        if item == "0" || item == "-" {
            tiles.push(None);
            continue;
        }
        let number = |digits: &str| match digits.trim().parse() {
            Ok(number) if (1..=count).contains(&number) => Ok(number),
            Ok(number) => Err(format!(
                "there is no tile {number}: “{}” has {}, numbered from 1",
                set.name,
                counted(count, "tile")
            )),
            Err(_) => {
                Err(format!("“{item}” is not a tile number or a range; write them as in 41,42,110-111"))
            }
        };
        let (first, last) = match item.split_once('-') {
            Some((first, "")) => (number(first)?, count),
            Some((first, last)) => (number(first)?, number(last)?),
            None => (number(&item)?, number(&item)?),
        };
        let start = tiles.len();
        limits::check_tileset((start + first.abs_diff(last) + 1) as u64)?;
        tiles.extend(set.tiles[first.min(last) - 1..first.max(last)].iter().map(|tile| Some(tile.id)));
        if first > last {
            tiles[start..].reverse();
        }
    }
    if tiles.is_empty() {
        return Err("no tile is named; write numbers and ranges, as in 41,42,110-111".to_owned());
    }
    Ok(tiles)
}
