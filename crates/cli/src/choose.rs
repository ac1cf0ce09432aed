//! Finds the tilesets, maps, layers and tiles that the command line names.

use crate::arguments::prefixed;
use crate::report::Failure;
use retile_formats::export::parse_tiles;
use retile_formats::{Diagnostic, paths};
use retile_model::{CharacterId, Content, Document, LayerId, Map, TileId, Tileset};

/// Lists longer than this are left to `retile info`.
const LISTED: usize = 12;

/// The position of the one that `wanted` means among some names and paths: by name, by file, in any case,
/// or by number.
fn find(kind: &str, wanted: &str, all: &[(&str, &str)]) -> Result<usize, Failure> {
    let lower = wanted.to_lowercase();
    let tests: [&dyn Fn(usize) -> bool; 3] = [
        &|at| all[at].0 == wanted,
        &|at| {
            let (name, path) = all[at];
            [name, path, paths::stem(path), paths::file_name(path)]
                .iter()
                .any(|text| text.to_lowercase() == lower)
        },
        &|at| wanted.parse() == Ok(at + 1),
    ];
    for test in tests {
        match (0..all.len()).filter(|&at| test(at)).collect::<Vec<_>>()[..] {
            [] => {}
            [only] => return Ok(only),
            ref several => {
                let choices = listing(all, several);
                return Err(Failure::Usage(format!(
                    "several {kind}s are called “{wanted}”; give one's number: {choices}"
                )));
            }
        }
    }
    let choices = listing(all, &(0..all.len()).collect::<Vec<_>>());
    Err(Failure::Usage(format!("there is no {kind} “{wanted}”; there are: {choices}")))
}

/// The position of the only one of `candidates`.
fn only(
    document: &Document,
    kind: &str,
    all: &[(&str, &str)],
    candidates: &[usize],
) -> Result<usize, Failure> {
    match candidates {
        [] => {
            let sources = document.tilesets.iter().filter(|set| !set.missing).map(|set| &set.path);
            let file = sources.chain(document.maps.iter().map(|map| &map.path)).find(|path| !path.is_empty());
            Err(Diagnostic::error(file.unwrap_or(&document.name), format!("the input holds no {kind}."))
                .into())
        }
        [only] => Ok(*only),
        _ => Err(Failure::Usage(format!("choose a {kind} with --{kind}: {}", listing(all, candidates)))),
    }
}

fn listing(all: &[(&str, &str)], positions: &[usize]) -> String {
    let mut names: Vec<_> =
        positions.iter().take(LISTED).map(|&at| format!("{} “{}”", at + 1, all[at].0)).collect();
    match positions.len() {
        0 => names.push("none".to_owned()),
        count if count > LISTED => names.push(format!("and {} more (see `retile info`)", count - LISTED)),
        _ => {}
    }
    names.join(", ")
}

/// The tileset with this name or, with none, the only one that is not missing.
pub fn tileset<'a>(document: &'a Document, wanted: Option<&str>) -> Result<&'a Tileset, Failure> {
    let all: Vec<_> = document.tilesets.iter().map(|set| (set.name.as_str(), set.path.as_str())).collect();
    let parts = document.character_parts();
    let is_present = |set: &Tileset| !set.missing && !parts.contains(&set.id);
    let present: Vec<_> = (0..all.len()).filter(|&at| is_present(&document.tilesets[at])).collect();
    let position = wanted
        .map_or_else(|| only(document, "tileset", &all, &present), |name| find("tileset", name, &all))?;
    Ok(&document.tilesets[position])
}

/// The tileset for an option that can apply to only one.
pub fn one_tileset<'a>(document: &'a Document, names: &[String]) -> Result<&'a Tileset, Failure> {
    if names.len() > 1 {
        return Err(Failure::Usage("these options need one tileset, but --tileset names several".to_owned()));
    }
    tileset(document, names.first().map(String::as_str))
}

/// The tilesets with these names or, with none, all but the animations of characters.
pub fn tilesets<'a>(document: &'a Document, names: &[String]) -> Result<Vec<&'a Tileset>, Failure> {
    if names.is_empty() {
        return Ok(document.own_tilesets().collect());
    }
    names.iter().map(|name| tileset(document, Some(name))).collect()
}

pub fn map<'a>(document: &'a Document, wanted: Option<&str>) -> Result<&'a Map, Failure> {
    let all: Vec<_> = document.maps.iter().map(|map| (map.name.as_str(), map.path.as_str())).collect();
    let every: Vec<_> = (0..all.len()).collect();
    let position =
        wanted.map_or_else(|| only(document, "map", &all, &every), |name| find("map", name, &all))?;
    Ok(&document.maps[position])
}

pub fn character(document: &Document, wanted: &str) -> Result<CharacterId, Failure> {
    let (ids, all): (Vec<_>, Vec<_>) =
        document.characters.values().map(|it| (it.id, (&*it.name, &*it.path))).unzip();
    Ok(ids[find("character", wanted, &all)?])
}

/// The tile layers are numbered first, and then the layers of objects and images.
pub fn layer(map: &Map, wanted: &str) -> Result<LayerId, Failure> {
    let shown = map.flat_layers().into_iter().filter(|flat| !flat.in_game_only).map(|flat| flat.layer);
    let mut layers = Vec::from_iter(shown.filter(|layer| !matches!(layer.content, Content::Group(_))));
    layers.sort_by_key(|layer| layer.tiles().is_none());
    let all: Vec<_> = layers.iter().map(|layer| (layer.name.as_str(), "")).collect();
    // A tile layer wins against a namesake of another kind.
    let found = find("layer", wanted.trim(), &all[..map.tile_layers().count().min(all.len())])
        .or_else(|_| find("layer", wanted.trim(), &all));
    Ok(layers[found?].id)
}

/// The tiles of some lists in turn. A list that names no tileset refers to the one in `names`.
pub fn tiles(
    document: &Document,
    names: &[String],
    lists: &[String],
) -> Result<Vec<Option<TileId>>, Failure> {
    let mut tiles = Vec::new();
    for (name, list) in lists.iter().map(|list| prefixed(list)) {
        let set = if name.is_some() { tileset(document, name) } else { one_tileset(document, names) }?;
        tiles.extend(parse_tiles(list, set)?);
    }
    Ok(tiles)
}
