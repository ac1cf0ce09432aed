//! What resizing or deleting a map would cost, as sentences for the question before it.

use super::lookup::filled_outside;
use super::resize::landing;
use retile_formats::counted;
use retile_model::{Alignment, Document, Holder, Layout, MapId, Neighbour, Point, Rect, Side, Size, world};
use std::collections::BTreeSet;

/// The most maps that a list names. The others are only counted.
const NAMED_MAPS: usize = 8;

fn sentence(count: usize, noun: &str, fate: &str) -> Option<String> {
    (count > 0).then(|| format!("{} {fate}.", counted(count, noun)))
}

/// The sentences about what a resize would lose or move, if anything.
pub fn resize_cost(document: &Document, id: MapId, size: Size, anchor: Alignment) -> Vec<String> {
    let Some(map) = document.map(id) else { return Vec::new() };
    let window = Rect::at(Point::default() - landing(anchor, map.size, size), size);
    let is_cut_off = |cell: Point| map.size.rect().contains(cell) && !window.contains(cell);
    let cells = map.tile_layers().map(|layer| filled_outside(layer.cells(), window)).sum::<usize>()
        + filled_outside(&map.shadows, window)
        + filled_outside(&map.regions, window);
    let layout = Layout::new(map);
    let cut_off = map.objects().filter(|object| is_cut_off(world::cell_of(layout, object)));
    let (events, objects): (Vec<_>, Vec<_>) = cut_off.partition(|object| object.event.is_some());
    let doors = document.doors_into(id).into_iter().filter(|&(_, cell)| is_cut_off(cell));
    let doors = BTreeSet::from_iter(doors.map(|(door, _)| door));
    let find = document.map_finder();
    let by_variables = document.maps.iter().flat_map(|map| map.exits()).filter(|(_, exit)| {
        let is_moved = window.origin() != Point::default() || is_cut_off(exit.cell);
        exit.is_by_variables() && is_moved && find(&exit.map).is_some_and(|to| to.id == id)
    });
    let start = map.start.filter(|&cell| is_cut_off(cell));
    let sentences = [
        sentence(cells, "filled cell", "will be lost"),
        sentence(events.len(), "event", "will be moved to the nearest free cell"),
        sentence(objects.len(), "object", "will be kept, but lie outside the map"),
        sentence(doors.len(), "door", "will lead to the nearest cell that is left"),
        sentence(by_variables.count(), "door", "will not follow, because variables hold the place"),
        start.map(|_| "The game will start at the nearest cell that is left.".to_owned()),
        sentence(
            neighbours_shifted(document, id, window),
            "neighbouring map",
            "will no longer line up with this one",
        ),
    ];
    sentences.into_iter().flatten().collect()
}

/// Whoever walks off an edge keeps their row or column, so a shift along that edge makes them arrive elsewhere.
fn neighbours_shifted(document: &Document, id: MapId, window: Rect) -> usize {
    let (find, mut others) = (document.map_finder(), BTreeSet::new());
    for (from, neighbours) in document.maps.iter().map(|map| (map.id, &map.neighbours)) {
        for Neighbour { side, map: link, .. } in neighbours {
            let along = if matches!(side, Side::Top | Side::Bottom) { window.x } else { window.y };
            let to = find(link).map(|map| map.id).filter(|&to| along != 0 && (from == id) != (to == id));
            others.extend(to.map(|to| if from == id { to } else { from }));
        }
    }
    others.len()
}

/// The sentences about what refers to a map, if anything does.
pub fn deletion_cost(document: &Document, id: MapId) -> Vec<String> {
    let name = |map: MapId| document.map(map).map_or("", |map| &map.name);
    let (mut doors, mut others, mut children) = (Vec::new(), Vec::new(), 0);
    for holder in document.map_holders(id) {
        match holder {
            Holder::Object(map, ..) | Holder::Event(map, ..) => doors.push(map),
            Holder::Neighbour(map) => others.push(format!("An edge of “{}” will lead nowhere.", name(map))),
            Holder::Child(_) => children += 1,
            Holder::Parallax(preset) => {
                others.push(format!(
                    "The parallax preset “{}” shows this map.",
                    document.parallax[preset].name
                ));
            }
            Holder::Story(_) => others.push("A common event leads to it.".to_owned()),
            Holder::Layer(..) | Holder::Structure(..) | Holder::Terrain(..) | Holder::Tileset(_) => {}
            Holder::Type(_) => {}
        }
    }
    let start = document
        .map(id)
        .and_then(|map| map.start)
        .map(|_| "The game starts on it, and will have no start.".to_owned());
    let mut sentences = Vec::from_iter(start);
    let mut by_map = doors.chunk_by(|one, other| one == other);
    for on_map in by_map.by_ref().take(NAMED_MAPS) {
        sentences.extend(sentence(
            on_map.len(),
            "door",
            &format!("of “{}” will lead nowhere", name(on_map[0])),
        ));
    }
    sentences.extend(sentence(by_map.map(<[_]>::len).sum(), "door", "of other maps will lead nowhere"));
    sentences.extend(others);
    let mut after = document.clone();
    after.remove_map(id);
    retile_formats::update_worlds(document, &mut after, id);
    let changed = after.sources.iter().filter(|&(path, source)| document.sources.get(path) != Some(source));
    sentences.extend(changed.map(|(path, _)| format!("It will be taken out of {path}.")));
    sentences.extend(sentence(children, "map", "under it will move up in the tree"));
    sentences
}
