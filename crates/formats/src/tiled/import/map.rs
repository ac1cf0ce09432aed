//! A map: its geometry, its tilesets, and the tiles that its cells and objects show.

use super::cell_data;
use super::cells::Patch;
use super::layers::Layers;
use super::sets::{LocalIds, Sets, local_ids};
use crate::diagnostic::{counted, name_list};
use crate::reading::{Reading, new_map};
use crate::tiled::attributes::Unclaimed;
use crate::tiled::error::{Fault, Read};
use crate::tiled::kept::{self, Kept};
use crate::tiled::templates::Templates;
use crate::tiled::words::{
    CHUNK, GID, RENDER_ORDERS, SIZE, TILE_SIZE, is_hexagonal, object_shift, orientation, take_colour,
};
use crate::tiled::{properties, turned};
use crate::xml::Element;
use retile_model::{
    Cell, Collision, Document, Drawing, Grid, Layer, Layout, Map, ObjectId, Point, Position, Projection,
    Rect, Shape, Size, SourceFormat, Stagger, TileId, limits,
};
use std::collections::{BTreeMap, BTreeSet, btree_map::Entry};

pub(super) fn read(
    reading: &mut Reading,
    sets: &mut Sets,
    templates: &Templates,
    path: &str,
    mut root: Element,
) -> Read<()> {
    let tile_size = root.take_size(TILE_SIZE)?;
    limits::check_tile(tile_size)?;
    let (stated, is_infinite) = (root.take_size(SIZE)?, root.take_switch("infinite", false)?);
    if !is_infinite {
        limits::check_map(stated, 0)?;
    }
    let projection = projection(&mut root, tile_size)?;
    let inherited = templates.weight_in(&root, path);
    reading.spend(inherited).map_err(|_| Fault::Templates(inherited))?;
    let mut layers = Layers::new(path, templates, &root, is_infinite);
    let tree = layers.take(reading, &mut root, 0)?;
    let mut notes = kept::new_notes().with_size(SIZE, stated).maybe("nextlayerid", root.take("nextlayerid"));

    let area = if is_infinite { extent(&layers) } else { stated.rect() };
    limits::check_map(area.size(), layers.tiles.len())?;

    let mut map = new_map(&mut reading.document, path, SourceFormat::Tiled, area.size(), tile_size);
    map.drawing = Drawing::BottomLeft;
    (map.projection, map.layers, map.first_cell) = (projection, tree, is_infinite.then_some(area.origin()));
    map.origin.stated_rows = is_infinite.then_some(stated.height);
    map.class = root.take_text("class");
    map.render_order = root.take_choice("renderorder", &RENDER_ORDERS)?.unwrap_or_default();
    map.parallax_origin = root.take_pair(["parallaxoriginx", "parallaxoriginy"], Position::ZERO)?;
    map.last_object =
        root.take_number::<u32>("nextobjectid")?.unwrap_or(0).saturating_sub(1).max(layers.last_object);
    map.background = take_colour(&mut root, "backgroundcolor");
    let mut rest = Unclaimed(properties::take(&mut root)?);
    kept::note_order(&mut notes, rest.0.iter().map(|property| property.name.clone()));
    map.name = rest.filled_text("name").unwrap_or(map.name);
    map.number = rest.integer("number").unwrap_or(0);
    map.properties = rest.0;

    let tiles = Tiles::take(reading, sets, &mut root, &mut map, &layers)?;
    let mut unknown = place_objects(&reading.document, &mut map, &tiles);
    let has_cell_data = map.all_layers().any(cell_data::is_cell_data);
    for (layer, patches) in map.tiles_mut().zip(std::mem::take(&mut layers.tiles)) {
        (layer.cells, layer.tints) = (Grid::new(area.size()), Grid::new(area.size()));
        for (at, gid) in patches.iter().flat_map(Patch::filled) {
            let Some((tile, zone)) = tiles.get(gid).filter(|_| area.contains(at)) else {
                unknown += 1;
                continue;
            };
            let orientation = orientation(gid, is_hexagonal(projection));
            // An export of Retile's says cell by cell what blocks the way; any other map goes by its tiles.
            let collision = if has_cell_data { Collision::None } else { zone.oriented(orientation) };
            layer.cells.set(at - area.origin(), Cell { orientation, collision, ..Cell::of(tile) });
        }
    }
    cell_data::absorb(&mut reading.document, &mut map);
    map.remainder = Kept { rest: root, notes }.into_remainder(None);

    reading.report_missing(path, &layers.images);
    if unknown > 0 {
        reading.lose(
            path,
            format!("left out {} whose tile is in none of the tilesets.", counted(unknown, "cell")),
        );
    }
    if !layers.absent_templates.is_empty() {
        let names = name_list(&layers.absent_templates);
        reading.warn(path, format!("objects have only their own fields, for want of the template {names}."));
    }
    reading.document.add_map(map);
    Ok(())
}

fn projection(map: &mut Element, tile: Size) -> Read<Projection> {
    let name = map.take("orientation").unwrap_or_else(|| "orthogonal".to_owned());
    let mut stagger =
        || Stagger::new(map.take_text("staggeraxis") == "x", map.take_text("staggerindex") == "even");
    Ok(match name.as_str() {
        "orthogonal" => Projection::Orthogonal,
        "isometric" => Projection::Isometric,
        "staggered" => Projection::Staggered(stagger()),
        "hexagonal" => Projection::Hexagonal(
            stagger(),
            map.take_number("hexsidelength")?.unwrap_or(0).min(limits::TILE_SIDE),
        ),
        "oblique" => {
            let skew =
                Point::new(map.take_number("skewx")?.unwrap_or(0), map.take_number("skewy")?.unwrap_or(0));
            limits::check_skew(skew, tile)?;
            Projection::Oblique(skew)
        }
        _ => return Err(Fault::Wrong("orientation", name)),
    })
}

/// The chunks of an infinite map that hold something, as Tiled draws them; one chunk if none does.
fn extent(layers: &Layers) -> Rect {
    let chunk = |at: Point| Rect::at(Point::new(at.x & -CHUNK, at.y & -CHUNK), Size::square(CHUNK as u32));
    let filled = layers.tiles.iter().flatten().flat_map(Patch::filled);
    filled.map(|(at, _)| chunk(at)).reduce(Rect::union).unwrap_or(chunk(Point::default()))
}

/// The tiles that a map's global ids stand for.
#[derive(Default)]
struct Tiles {
    by_first_gid: BTreeMap<u32, LocalIds>,
    /// The tile of each tile object, if a tileset has it, and its global id.
    of_objects: BTreeMap<ObjectId, (Option<TileId>, u32)>,
}

impl Tiles {
    fn get(&self, gid: u32) -> Option<(TileId, Collision)> {
        let (first, set) = self.by_first_gid.range(..=gid & GID).next_back()?;
        set.get(&((gid & GID) - first)).copied()
    }

    fn take(
        reading: &mut Reading,
        sets: &mut Sets,
        root: &mut Element,
        map: &mut Map,
        layers: &Layers,
    ) -> Read<Self> {
        let mut named = BTreeMap::new();
        for mut element in root.take_children(&["tileset"]) {
            named.insert(element.take_number("firstgid")?.unwrap_or(1), element);
        }
        // A missing tileset needs a placeholder for each id up to the highest in use.
        let mut needs: BTreeMap<u32, u32> = named.keys().map(|&first| (first, 0)).collect();
        let in_cells = layers.tiles.iter().flatten().flat_map(Patch::filled).map(|(_, gid)| gid);
        let in_objects = layers.object_tiles.values().filter(|it| it.inherited.is_none()).map(|it| it.gid);
        for gid in in_cells.chain(in_objects).map(|gid| gid & GID) {
            if let Some((first, need)) = needs.range_mut(..=gid).next_back() {
                *need = (gid - first + 1).max(*need);
            }
        }
        let (mut tiles, mut positions) = (Self::default(), Vec::new());
        for (first, mut element) in named {
            let position = match element.take("source") {
                Some(reference) => {
                    sets.named(reading, &reference, &map.path, map.tile_size, needs[&first])?
                }
                None => sets.embedded(reading, &map.path, element)?,
            };
            tiles.by_first_gid.insert(first, local_ids(reading, position));
            positions.push(position);
        }
        let mut inherited = BTreeMap::new();
        for (&object, reference) in &layers.object_tiles {
            let tile = match &reference.inherited {
                None => tiles.get(reference.gid),
                Some(source @ (template, file, first)) => {
                    let local = (reference.gid & GID).saturating_sub(*first);
                    if let Entry::Vacant(place) = inherited.entry((source, local)) {
                        let position = sets.named(reading, file, template, map.tile_size, local + 1)?;
                        let ids = local_ids(reading, position);
                        place.insert(ids.get(&local).copied());
                        positions.push(position);
                    }
                    inherited[&(source, local)]
                }
            };
            tiles.of_objects.insert(object, (tile.map(|(tile, _)| tile), reference.gid));
        }
        let (all, mut seen) = (reading.document.tilesets.clone(), BTreeSet::new());
        let used: Vec<_> =
            positions.into_iter().filter(|it| seen.insert(*it)).map(|position| &all[position]).collect();
        map.tilesets = used.iter().map(|set| set.id).collect();
        reading.report_missing(
            &map.path,
            &used.iter().filter(|set| set.missing).filter_map(|set| set.images().next()).collect(),
        );
        Ok(tiles)
    }
}

/// Gives objects their tiles, and counts their places from the top left cell. Returns how many tiles are unknown.
fn place_objects(document: &Document, map: &mut Map, tiles: &Tiles) -> usize {
    let layout = Layout::new(map);
    let (shift, mut unknown) = (object_shift(layout, map.first_cell.unwrap_or_default()), 0);
    for object in map.leaves_mut().filter_map(Layer::objects_mut).flatten() {
        object.at = object.at - shift;
        match tiles.of_objects.get(&object.id) {
            Some(&(Some(tile), gid)) => {
                let orientation = orientation(gid, is_hexagonal(layout.projection()));
                object.shape = Shape::Tile { tile, shape: 0, orientation };
                turned::convert(document, layout, object, true);
            }
            Some(_) => unknown += 1,
            None => {}
        }
    }
    unknown
}
