//! Pokémon Essentials joins the outdoor maps of an XP game at their edges, with no event.
//!
//! A connection has six fields: a map, an edge and a distance along it, and the same for the other map. A column and a
//! row may stand for the edge and the distance. The two points that they name are one place in the world.

use super::marshal;
use crate::diagnostic::name_list;
use crate::reading::{InputFile, Reading};
use crate::{paths, text};
use retile_model::{Map, MapId, MapLink, Neighbour, OrderBy, Point, Side, SourceFormat, limits};
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};

/// Whether a file has the name of such a list: as text, or as the game compiles it.
pub(super) fn is_list(path: &str) -> bool {
    let stem = paths::stem(path).to_lowercase();
    ["txt", "dat"].contains(&&*paths::extension(path))
        && (stem == "connections" || stem.starts_with("map_connections"))
}

/// Each connection's fields, with its line or its place in the compiled list. `None` if that list is damaged.
fn records(file: &InputFile) -> Option<Vec<(usize, Vec<String>)>> {
    if paths::extension(&file.path) == "dat" {
        let field = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        let fields = |record: &Value| record.as_array().into_iter().flatten().map(field).collect();
        return Some((1..).zip(marshal::parse(&file.bytes).ok()?.as_array()?.iter().map(fields)).collect());
    }
    let text = text::unicode(&file.bytes);
    let lines = text::lines(&text).map(|(number, line)| (number, line.split('#').next().unwrap_or_default()));
    let fields =
        |line: &str| line.split(',').map(|field| field.trim().trim_matches('"').to_owned()).collect();
    Some(lines.filter(|(_, line)| !line.is_empty()).map(|(number, line)| (number, fields(line))).collect())
}

fn point(map: &Map, edge: &str, along: &str) -> Option<Point> {
    let number = |text: &str| text.parse::<i16>().ok().map(i32::from);
    let (along, area) = (number(along)?, map.size.rect());
    Some(match &*edge.to_lowercase() {
        "n" | "north" => Point::new(along, 0),
        "s" | "south" => Point::new(along, area.bottom()),
        "w" | "west" => Point::new(0, along),
        "e" | "east" => Point::new(area.right(), along),
        column => Point::new(number(column)?, along),
    })
}

/// `to` as a neighbour of `from`, where its top left lies at `corner`. `None` unless it lies against an edge.
fn neighbour(from: &Map, to: &Map, corner: Point) -> Option<Neighbour> {
    let map = MapLink::File { path: to.path.clone(), number: to.number };
    let sides =
        [(Side::Left, corner.y), (Side::Right, corner.y), (Side::Top, corner.x), (Side::Bottom, corner.x)];
    let near = sides.into_iter().filter(|(_, offset)| offset.unsigned_abs() <= limits::MAP_SIDE);
    near.map(|(side, offset)| Neighbour { side, map: map.clone(), offset })
        .find(|it| it.area(from.size, to.size).origin() == corner)
}

/// What a connection gives each of its maps. `None` for a faulty one.
fn joins(maps: &BTreeMap<i32, &Map>, fields: &[String]) -> Option<Vec<(MapId, Neighbour)>> {
    let [one, one_edge, one_along, other, other_edge, other_along, ..] = fields else { return None };
    // As in the game, a connection to a map that is not there does nothing.
    let (Some(one), Some(other)) = (maps.get(&one.parse().ok()?), maps.get(&other.parse().ok()?)) else {
        return Some(Vec::new());
    };
    let (here, there) = (point(one, one_edge, one_along)?, point(other, other_edge, other_along)?);
    Some(vec![
        (one.id, neighbour(one, other, here - there)?),
        (other.id, neighbour(other, one, there - here)?),
    ])
}

/// Gives the open maps of XP their neighbours.
pub(super) fn read(reading: &mut Reading) {
    let before = reading.document.clone();
    let of_xp = || before.maps.iter().filter(|map| map.format == SourceFormat::MakerXp);
    if of_xp().next().is_none() {
        return;
    }
    let root = |path: &str| paths::key(paths::folder(paths::folder(path)));
    let is_text = |file: &InputFile| paths::extension(&file.path) == "txt";
    let files: Vec<_> = reading.claim(|file| is_list(&file.path)).into_iter().map(|(_, file)| file).collect();
    let with_text: BTreeSet<_> =
        files.iter().filter(|file| is_text(file)).map(|file| root(&file.path)).collect();
    // The game compiles the text whenever that is newer, so the compiled list only counts where there is no text.
    for file in files.iter().filter(|file| is_text(file) || !with_text.contains(&root(&file.path))) {
        let own = of_xp().filter(|map| file.direct || root(&map.path) == root(&file.path));
        let maps = own.map(|map| (map.number, &**map)).collect();
        let Some(records) = records(file) else {
            reading.warn(&file.path, "it is damaged, so the maps are not joined at their edges.");
            continue;
        };
        let (mut faulty, mut all) = (Vec::new(), BTreeMap::<MapId, Vec<Neighbour>>::new());
        for (line, fields) in records {
            let Some(joins) = joins(&maps, &fields) else {
                faulty.push(line.to_string());
                continue;
            };
            joins.into_iter().for_each(|(map, neighbour)| all.entry(map).or_default().push(neighbour));
        }
        for (id, mut neighbours) in all {
            let Some(map) = reading.document.map_mut(id) else { continue };
            neighbours.append(&mut map.neighbours);
            let number = |link: &MapLink| if let MapLink::File { number, .. } = link { *number } else { 0 };
            neighbours.order_by(|it| (it.side as u8, it.offset, number(&it.map)));
            neighbours.dedup();
            map.neighbours = neighbours;
        }
        if !faulty.is_empty() {
            let (unit, lines) = (if is_text(file) { "line" } else { "entry" }, name_list(faulty));
            let message = format!("left out what does not put two maps edge to edge, at {unit} {lines}.");
            reading.lose(&file.path, message);
        }
    }
}
