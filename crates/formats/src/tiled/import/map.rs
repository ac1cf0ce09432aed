//! A map: its tilesets, its tile layers with groups flattened, and its objects.

use super::cells::Patch;
use super::prepare::{LayerCells, Source, prepare};
use super::{FORMAT, Import, Losses, TERRAINS, load, objects, properties, report, rgba, tileset};
use crate::reading::Reading;
use crate::tiled::attributes::{Unclaimed, text};
use crate::tiled::{CELL_DATA, GID, OF_LAYER, OFFSET, orientation};
use crate::{InputFile, counted, paths};
use retile_model::{
    Cell, Collision, Drawing, Layer, Map, MapObject, ObjectKind, Point, Project, Real, Rect, Size, TileId,
    TilesetId, Value, limits,
};
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;
use tiled::LayerType;

/// A layer with what its groups add to it.
struct Flat<'a> {
    layer: tiled::Layer<'a>,
    visible: bool,
    opacity: f32,
    offset: (f32, f32),
}

fn flatten<'a>(layer: tiled::Layer<'a>, outer: Option<&Flat>, flat: &mut Vec<Flat<'a>>, losses: &mut Losses) {
    let (visible, opacity, (x, y)) =
        outer.map_or((true, 1.0, (0.0, 0.0)), |o| (o.visible, o.opacity, o.offset));
    losses.extend(layer.tint_color.map(|_| "layers' tint colours"));
    losses.extend(((layer.parallax_x, layer.parallax_y) != (1.0, 1.0)).then_some("parallax factors"));
    losses.extend((layer.blend_mode != "normal").then_some("blend modes"));
    let own = Flat {
        layer,
        visible: visible && layer.visible,
        opacity: opacity * layer.opacity,
        offset: (x + layer.offset_x, y + layer.offset_y),
    };
    match layer.layer_type() {
        LayerType::Group(group) => {
            losses.insert("layer groups, whose layers now stand alone");
            group.layers().for_each(|inner| flatten(inner, Some(&own), flat, losses));
        }
        _ => flat.push(own),
    }
}

/// The cells of an infinite map that hold something; one cell if none does.
fn extent(layers: &[LayerCells]) -> Rect {
    let filled =
        layers.iter().flat_map(|layer| &layer.patches).flat_map(Patch::filled).map(|(at, _)| (at, at));
    let corners = filled.reduce(|(least, most), (at, _)| {
        (Point::new(least.x.min(at.x), least.y.min(at.y)), Point::new(most.x.max(at.x), most.y.max(at.y)))
    });
    corners.map_or(Size::square(1).rect(), |(least, most)| Rect::spanning(least, most))
}

impl Patch {
    fn filled(&self) -> impl Iterator<Item = (Point, u32)> {
        self.area.points().zip(self.gids.iter().copied()).filter(|(_, gid)| gid & GID != 0)
    }
}

pub(super) fn read(reading: &mut Reading, import: &mut Import, file: &InputFile) -> Result<(), String> {
    let prepared = prepare(&file.bytes, &mut |bytes| reading.spend(bytes))?;
    let source = load(reading, &file.path, prepared.xml, |loader| loader.load_tmx_map("map"))?;
    let area = if source.infinite() {
        extent(&prepared.layers)
    } else {
        Rect::new(0, 0, source.width, source.height)
    };
    limits::check_map(area.size(), prepared.layers.len())?;
    let mut losses: Losses = prepared.has_terrains.then_some(TERRAINS).into_iter().collect();
    let mut rest = Unclaimed(properties(&source.user_type, &source.properties, &mut losses));
    let name = rest.text("name").filter(|name| !name.is_empty());
    let tile_size = Size::new(source.tile_width, source.tile_height);
    let mut map = Map {
        path: file.path.clone(),
        format: FORMAT.to_owned(),
        number: rest.integer("number").unwrap_or(0),
        background: source.background_color.map(rgba),
        properties: rest.0,
        ..Map::new(
            reading.document.new_id(),
            name.as_deref().unwrap_or(paths::stem(&file.path)),
            area.size(),
            tile_size,
        )
    };
    let sets = tilesets(reading, import, &map, prepared.tilesets, &prepared.layers)?;
    let project = &mut reading.document;
    map.tilesets = sets.values().copied().collect();
    map.drawing = drawing(project, &map, source.render_order, &mut losses);

    let mut flat = Vec::new();
    source.layers().for_each(|layer| flatten(layer, None, &mut flat, &mut losses));
    // An export of Retile's says cell by cell what blocks the way; any other map goes by its tiles.
    let has_cell_data = flat.iter().any(|flat| flat.layer.properties.contains_key(CELL_DATA));
    let tiles = tiles_by_gid(project, &sets);
    let mut unknown = 0;
    for flat in flat.iter().filter(|flat| flat.layer.as_tile_layer().is_some()) {
        let Some(LayerCells { locked, patches }) = prepared.layers.get(flat.layer.id() as usize) else {
            continue;
        };
        losses.extend((flat.offset != (0.0, 0.0)).then_some("tile layers' offsets"));
        let mut layer = Layer {
            visible: flat.visible,
            locked: *locked,
            opacity: Real::try_from(flat.opacity.clamp(0.0, 1.0)).unwrap_or(Real(1.0)),
            properties: properties(&flat.layer.user_type, &flat.layer.properties, &mut losses),
            ..Layer::new(project.new_id(), &flat.layer.name, map.size)
        };
        for (at, gid) in patches.iter().flat_map(Patch::filled) {
            let Some(&(tile, zone)) = tiles.get(&(gid & GID)) else {
                unknown += 1;
                continue;
            };
            let orientation = orientation(gid);
            let collision = if has_cell_data { Collision::None } else { zone.oriented(orientation) };
            layer.cells.set(
                Point::new(at.x - area.x, at.y - area.y),
                Cell { orientation, collision, ..Cell::of(tile) },
            );
        }
        map.layers.push(layer);
    }
    // Collision, two codes and a tile type for each cell of each layer, and the regions.
    let mut room = map.size.area() * (4 * map.layers.len() as u64 + 1);
    let origin = (area.x as f32 * tile_size.width as f32, area.y as f32 * tile_size.height as f32);
    for flat in &flat {
        let shift = Point::new((flat.offset.0 - origin.0) as i32, (flat.offset.1 - origin.1) as i32);
        add_objects(project, &mut map, flat.layer, shift, &mut room, &mut losses);
    }
    project.add_map(map);
    if unknown > 0 {
        reading.warn(
            &file.path,
            format!("left out {} whose tile is in none of the tilesets.", counted(unknown, "cell")),
        );
    }
    report(reading, &file.path, &losses);
    Ok(())
}

/// The map's tilesets by their first global ids: from this drop, else from an earlier one, else stand-ins.
fn tilesets(
    reading: &mut Reading,
    import: &mut Import,
    map: &Map,
    sources: Vec<(u32, Source)>,
    layers: &[LayerCells],
) -> Result<BTreeMap<u32, TilesetId>, String> {
    let firsts: BTreeSet<u32> = sources.iter().map(|(first, _)| *first).collect();
    // How many of each set's ids the cells need; found only if a set is absent.
    let mut needs: Option<BTreeMap<u32, u32>> = None;
    let (mut sets, mut absent) = (BTreeMap::new(), BTreeSet::new());
    for (first, source) in sources {
        let is_open = |id: &TilesetId| reading.document.tilesets.find(*id).is_some();
        let id = match source {
            Source::Embedded(xml) => {
                let key = (paths::folder(&map.path).to_owned(), xml);
                let known = import.embedded.get(&key).copied().filter(is_open);
                let id = known.map_or_else(|| tileset::read(reading, &map.path, key.1.clone(), false), Ok)?;
                import.embedded.insert(key, id);
                id
            }
            Source::File(reference) => {
                let dropped =
                    reading.find(&reference, &map.path).and_then(|index| import.files.get(&index).copied());
                let earlier = || {
                    let mut open =
                        reading.document.tilesets.iter().filter(|set| set.format == FORMAT && !set.missing);
                    open.rfind(|set| paths::same_name(&set.path, &reference)).map(|set| set.id)
                };
                if let Some(id) = dropped.or_else(earlier) {
                    id
                } else {
                    let needs = needs.get_or_insert_with(|| {
                        let mut needs = BTreeMap::new();
                        for (_, gid) in layers.iter().flat_map(|layer| &layer.patches).flat_map(Patch::filled)
                        {
                            let Some(&first) = firsts.range(..=gid & GID).next_back() else { continue };
                            let need = needs.entry(first).or_insert(0);
                            *need = ((gid & GID) - first + 1).max(*need);
                        }
                        needs
                    });
                    let id = tileset::stand_in(
                        reading,
                        &reference,
                        map.tile_size,
                        needs.get(&first).copied().unwrap_or(0),
                    )?;
                    absent.extend(reading.document.tilesets.find(id).and_then(|set| set.images().next()));
                    id
                }
            }
        };
        sets.insert(first, id);
    }
    reading.report_missing(&map.path, &absent);
    Ok(sets)
}

fn tiles_by_gid(project: &Project, sets: &BTreeMap<u32, TilesetId>) -> HashMap<u32, (TileId, Collision)> {
    let mut tiles = HashMap::new();
    let ends = sets.keys().copied().skip(1).chain([GID + 1]);
    for ((&first, &set), end) in sets.iter().zip(ends) {
        // An image that has grown since the map was saved must not take over the next set's ids.
        let own = project
            .tilesets
            .find(set)
            .into_iter()
            .flat_map(tileset::by_local_id)
            .take(end.saturating_sub(first) as usize);
        let own =
            own.map(|(local, tile)| (first.saturating_add(local), (tile.id, tile.attributes.collision)));
        tiles.extend(own.filter(|(gid, _)| *gid < end));
    }
    tiles
}

/// Tiled hangs tall tiles from the bottom of their cell, unless every tileset's offset hangs them from its top.
fn drawing(project: &Project, map: &Map, order: tiled::RenderOrder, losses: &mut Losses) -> Drawing {
    let sets = || map.tilesets.iter().filter_map(|&id| project.tilesets.find(id));
    let offset = |set: &retile_model::Tileset| match set
        .properties
        .iter()
        .find(|p| p.name == OFFSET)
        .map(|p| &p.value)
    {
        Some(Value::Integer(offset)) => *offset,
        _ => 0,
    };
    if order != tiled::RenderOrder::RightDown
        && sets().any(|set| set.tile_size.max(map.tile_size) != map.tile_size)
    {
        losses.insert("the order in which large tiles overlap");
    }
    let mut shifted = sets().filter(|set| offset(set) != 0).peekable();
    if shifted.peek().is_none() {
        return Drawing::BottomLeft;
    } else if shifted
        .all(|set| offset(set) == i64::from(set.tile_size.height) - i64::from(map.tile_size.height))
    {
        return Drawing::TopLeft;
    }
    losses.insert("tilesets' drawing offsets");
    Drawing::BottomLeft
}

fn add_objects(
    project: &mut Project,
    map: &mut Map,
    layer: tiled::Layer,
    shift: Point,
    room: &mut u64,
    losses: &mut Losses,
) {
    let mut fields = Unclaimed(properties(&layer.user_type, &layer.properties, losses));
    match layer.layer_type() {
        LayerType::Objects(group) => {
            let (kind, name) = (fields.text(CELL_DATA), fields.text(OF_LAYER));
            let position = map.layers.iter().position(|layer| Some(&layer.name) == name.as_ref());
            losses.extend((!fields.0.is_empty()).then_some("object layers' properties"));
            for object in group.object_data() {
                if !kind
                    .as_ref()
                    .is_some_and(|kind| objects::apply(project, map, position, kind, object, room))
                {
                    let object = objects::convert(object, &layer.name, shift, map, losses);
                    Arc::make_mut(&mut map.objects).push(object);
                }
            }
        }
        LayerType::Image(picture) => {
            losses.insert("the pictures of image layers, which became markers");
            fields
                .0
                .extend(picture.image.as_ref().map(|image| text("image", &image.source.to_string_lossy())));
            let (kind, name, points) = (ObjectKind::Image, layer.name.clone(), vec![shift]);
            Arc::make_mut(&mut map.objects).push(MapObject {
                kind,
                name,
                layer: None,
                points,
                closed: false,
                properties: fields.0,
            });
        }
        _ => {}
    }
}
