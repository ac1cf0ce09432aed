use crate::{Document, Map, MapId, OrderBy};
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug)]
pub struct TreeRow<'a> {
    pub map: &'a Map,
    pub parent: Option<MapId>,
    pub depth: usize,
    pub has_children: bool,
}

/// Every map once, each before its children. Where parents form a loop, its first map counts as having none.
pub fn map_tree(document: &Document) -> Vec<TreeRow<'_>> {
    let find = document.map_finder();
    let mut maps: Vec<&Map> = document.maps.iter().map(|map| &**map).collect();
    // Each game orders only its own maps, so the games stay in the order that they were opened in.
    let folder = |map: &Map| map.path.rsplit_once('/').map_or("", |(folder, _)| folder).to_owned();
    for game in maps.chunk_by_mut(|one, other| folder(one) == folder(other)) {
        game.order_by(|map| map.order);
    }
    let mut children: BTreeMap<Option<MapId>, Vec<&Map>> = BTreeMap::new();
    for &map in &maps {
        let parent = map.parent.as_ref().and_then(&find);
        children.entry(parent.map(|parent| parent.id)).or_default().push(map);
    }
    let mut unlisted: BTreeMap<MapId, &Map> = maps.iter().map(|&map| (map.id, map)).collect();
    let mut rows: Vec<TreeRow> = Vec::new();
    for &root in children.get(&None).into_iter().flatten().chain(&maps) {
        let mut open: Vec<(MapId, Option<usize>)> = vec![(root.id, None)];
        while let Some((id, above)) = open.pop() {
            let Some(map) = unlisted.remove(&id) else { continue };
            let (parent, depth) =
                above.map_or((None, 0), |row| (Some(rows[row].map.id), rows[row].depth + 1));
            above.into_iter().for_each(|row| rows[row].has_children = true);
            open.extend(
                children.get(&Some(id)).into_iter().flatten().rev().map(|child| (child.id, Some(rows.len()))),
            );
            rows.push(TreeRow { map, parent, depth, has_children: false });
        }
    }
    rows
}
