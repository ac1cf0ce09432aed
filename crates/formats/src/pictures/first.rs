//! The first picture of an export, for work on it that pauses, as a writer cannot.

use super::settings::{MAPS_ONLY, sheet_options};
use super::write::{map_options, map_picture, tiles_of};
use crate::saving::{Scope, Settings};
use retile_model::{Document, LayerId, Map, TileId};
use retile_render::{EncodeError, Sheet, paced_png_bytes};

pub(super) enum First<'a> {
    Sheet(Vec<Option<TileId>>),
    Map(&'a Map),
}

pub(super) fn first<'a>(
    document: &'a Document,
    scope: &Scope,
    tiles: Option<&[Option<TileId>]>,
    settings: &Settings,
) -> Option<First<'a>> {
    let mut sets = scope.tilesets.iter().filter_map(|&id| document.tilesets.find(id));
    let set = sets.find(|set| !set.missing && !settings.flag(&MAPS_ONLY));
    let tiles = tiles.map(<[_]>::to_vec).or_else(|| set.map(tiles_of));
    tiles.map(First::Sheet).or_else(|| document.map(*scope.maps.first()?).map(First::Map))
}

pub(crate) async fn first_png(
    document: &Document,
    scope: &Scope,
    tiles: Option<&[Option<TileId>]>,
    layers: Option<&[LayerId]>,
    settings: &Settings,
) -> Option<Result<Vec<u8>, EncodeError>> {
    Some(match first(document, scope, tiles, settings)? {
        First::Sheet(tiles) => {
            paced_png_bytes(&Sheet::of_tiles(document, &tiles, &sheet_options(settings))).await
        }
        First::Map(map) => {
            paced_png_bytes(&map_picture(document, map, &map_options(map, layers, settings), settings)).await
        }
    })
}
