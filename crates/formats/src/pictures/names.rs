//! What the pictures of maps are called.

use super::settings::BY_NAME;
use crate::paths;
use crate::saving::{Settings, stem_or_name};
use retile_model::{Document, Map};
use std::collections::HashMap;

/// The name of each of `maps`. Maps that share a name get their numbers, so that a picture is called the same
/// whichever others are exported with it. A map that is exported alone needs no number.
pub(crate) fn map_names(document: &Document, maps: &[&Map], settings: &Settings) -> Vec<String> {
    let plain = |map: &Map| match settings.flag(&BY_NAME) && !map.name.is_empty() {
        true => paths::safe_name(&map.name),
        false => paths::safe_name(stem_or_name(&map.path, &map.name)),
    };
    let mut namesakes = HashMap::<String, usize>::new();
    document.maps.iter().for_each(|map| *namesakes.entry(plain(map).to_lowercase()).or_default() += 1);
    let name = |map: &&Map| {
        let name = plain(map);
        let is_shared = maps.len() > 1 && namesakes[&name.to_lowercase()] > 1;
        if is_shared && map.number > 0 { format!("{name}-{:03}", map.number) } else { name }
    };
    maps.iter().map(name).collect()
}
