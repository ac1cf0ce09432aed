//! The paths of scenes that are named after their maps, in the game's tree of folders.

use crate::paths::safe_name;
use retile_model::{Map, MapLink};
use std::collections::HashMap;

/// Windows cannot open a long path, so deeper maps lie beside their parents, and long names are cut.
const DEEPEST: usize = 5;
const LONGEST_NAME: usize = 40;

/// A name has no dot, so that no folder can be taken for a file such as `project.godot`.
pub(super) fn name_of(map: &Map) -> String {
    let name = if map.name.trim().is_empty() { crate::paths::stem(&map.path) } else { &map.name };
    let letters = name.chars().filter(|letter| !"*?\"<>|".contains(*letter)).take(LONGEST_NAME);
    safe_name(letters.collect::<String>().trim_end_matches('.').replace('.', "_").as_str())
}

/// Finds the folders of maps.
#[derive(Default)]
pub(super) struct Folders {
    /// The first spelling of each folder, by its path in lower case. Windows takes them for one.
    spellings: HashMap<String, String>,
}

impl Folders {
    /// Empty, or ending in a slash.
    pub fn of<'a>(&mut self, map: &'a Map, find: &dyn Fn(&MapLink) -> Option<&'a Map>) -> String {
        let parent = |map: &&'a Map| find(map.parent.as_ref()?);
        // A damaged tree may run in a circle.
        let parents = std::iter::successors(parent(&map), parent).take_while(|it| it.id != map.id).take(100);
        Vec::from_iter(parents).into_iter().rev().take(DEEPEST).fold(String::new(), |folder, parent| {
            let folder = format!("{folder}{}/", name_of(parent));
            self.spellings.entry(folder.to_lowercase()).or_insert(folder).clone()
        })
    }
}
