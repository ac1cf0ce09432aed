//! A tileset, cut from one image or collected from many.

use super::{FORMAT, Losses, load, objects, properties, report, rgba};
use crate::reading::Reading;
use crate::tiled::OFFSET;
use crate::tiled::attributes::{Unclaimed, from_properties, integer};
use crate::{Diagnostic, paths};
use retile_model::{
    Animation, Art, Cut, Frame, Image, Picture, Project, Rect, Rgb, Size, Tile, TileId, Tileset, TilesetId,
    Value, Wait, limits,
};
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

/// Holds Tiled's id for a tile whose position says otherwise, as after deleting from a collection.
const LOCAL_ID: &str = "tiled_id";

/// A set's tiles by the ids that maps use.
pub(super) fn by_local_id(set: &Tileset) -> impl Iterator<Item = (u32, &Tile)> {
    set.tiles.iter().zip(0..).map(|(tile, position)| {
        match tile.attributes.properties.iter().find(|property| property.name == LOCAL_ID).map(|p| &p.value) {
            Some(&Value::Integer(id)) => (id as u32, tile),
            _ => (position, tile),
        }
    })
}

fn check_count(reading: &mut Reading, count: u64) -> Result<(), String> {
    limits::check_tileset(count)?;
    reading.spend(2 * count * size_of::<Tile>() as u64).map_err(|cause| cause.to_string())
}

/// `path` is the tileset's own file if `is_file`, else that of the map that embeds it.
pub(super) fn read(
    reading: &mut Reading,
    path: &str,
    xml: Vec<u8>,
    is_file: bool,
) -> Result<TilesetId, String> {
    let source = load(reading, path, xml, |loader| loader.load_tsx_tileset("tileset"))?;
    let tile_size = Size::new(source.tile_width, source.tile_height).max(Size::square(1));
    limits::check_tile(tile_size)?;
    let mut losses = Losses::new();
    let mut set = Tileset {
        path: if is_file { path.to_owned() } else { String::new() },
        format: FORMAT.to_owned(),
        ..Tileset::new(reading.document.new_id(), &source.name, tile_size)
    };
    if set.name.is_empty() {
        set.name = paths::stem(path).to_owned();
    }
    let mut rest = Unclaimed(properties(&source.user_type, &source.properties, &mut losses));
    set.update_address = rest.text("update_address").unwrap_or_default();
    set.properties = rest.0;
    set.properties.extend((source.offset_y != 0).then(|| integer(OFFSET, source.offset_y)));
    losses.extend((source.offset_x != 0).then_some("the tileset's drawing offset"));
    losses.extend(
        (source.tile_render_size == tiled::TileRenderSize::Grid).then_some("scaling tiles to the grid"),
    );

    let pictures = pictures(reading, path, &source, &mut set, &mut losses)?;
    for (&local, &picture) in &pictures {
        let mut tile = Tile::new(reading.document.new_id(), Art::Still(picture));
        if let Some(data) = source.get_tile(local) {
            describe(&mut tile, &data, &pictures, &mut losses);
        }
        if local as usize != set.tiles.len() {
            tile.attributes_mut().properties.push(integer(LOCAL_ID, local));
        }
        set.tiles.push(tile);
    }
    // Cutting afresh would make every tile a still one.
    set.cut = set.cut.filter(|_| set.tiles.iter().all(|tile| tile.frames().is_empty()));
    reading.report_missing(path, &set.images().collect());
    report(reading, path, &losses);

    let waits = |other: &&Arc<Tileset>| {
        other.missing && other.format == FORMAT && paths::same_name(&other.path, path)
    };
    let Some(stand_in) = reading.document.tilesets.iter().find(waits).filter(|_| is_file).cloned() else {
        let id = set.id;
        reading.document.tilesets.add(set);
        return Ok(id);
    };
    heal(&mut reading.document, &stand_in, set, pictures.into_keys());
    reading.diagnostics.push(Diagnostic::note(path, "filled in the maps that were waiting for it."));
    Ok(stand_in.id)
}

/// Each tile's picture by its local id. Also gives the set its key colour and its grid.
fn pictures(
    reading: &mut Reading,
    path: &str,
    source: &tiled::Tileset,
    set: &mut Tileset,
    losses: &mut Losses,
) -> Result<BTreeMap<u32, Picture>, String> {
    let mut keys = BTreeSet::new();
    let mut open = |reading: &mut Reading, image: &tiled::Image| {
        let reference = image.source.to_string_lossy();
        if reference.is_empty() {
            return Err(
                "an image is stored inside the file, which Retile does not read; save it as a file of its own",
            );
        }
        keys.insert(image.transparent_colour.map(|colour| Rgb::of(rgba(colour))));
        let id = reading.image(&reference, path);
        let stated = Size::new(image.width.max(0) as u32, image.height.max(0) as u32);
        Ok((id, reading.document.image(id).and_then(Image::size).unwrap_or(stated)))
    };
    let mut pictures = BTreeMap::new();
    if let Some(image) = &source.image {
        let (image, size) = open(reading, image)?;
        let cut = Cut { image, margin: source.margin, spacing: source.spacing };
        let grid = cut.grid(size, set.tile_size);
        check_count(reading, grid.area())?;
        let picture = |place| Picture { image, rect: cut.rect(place, set.tile_size) };
        pictures.extend((0..).zip(grid.rect().points().map(picture)));
        (set.cut, set.columns) = (Some(cut), Some(grid.width.max(1)));
    } else {
        let tiles: BTreeMap<u32, tiled::Tile> = source.tiles().collect();
        check_count(reading, tiles.len() as u64)?;
        for (&local, tile) in &tiles {
            let (Some(file), Some(part)) = (&tile.image, &tile.image_rect) else { continue };
            let (image, size) = open(reading, file)?;
            let rect = match (part.x, part.y, part.width, part.height) == (0, 0, file.width, file.height) {
                true if size.area() == 0 => set.tile_size.rect(),
                true => size.rect(),
                false => Rect::new(part.x, part.y, part.width as u32, part.height as u32),
            };
            limits::check_tile(rect.size())?;
            limits::check_place(rect.origin())?;
            pictures.insert(local, Picture { image, rect });
        }
    }
    set.key = keys.iter().find_map(|key| *key);
    losses.extend((keys.len() > 1).then_some("a transparent colour for each image: the whole set has one"));
    Ok(pictures)
}

/// Gives a tile its animation, properties and collision zone.
fn describe(tile: &mut Tile, data: &tiled::TileData, pictures: &BTreeMap<u32, Picture>, losses: &mut Losses) {
    let mut rest = Unclaimed(properties(&data.user_type, &data.properties, losses));
    let frame = |local: u32, wait: Wait| Some(Frame { picture: *pictures.get(&local)?, wait });
    let ranged = |text: &str| {
        let mut parts = text.split(':').map(|part| part.parse::<i32>().ok());
        frame(parts.next()?? as u32, Wait { least: parts.next()??, greatest: parts.next()?? })
    };
    // Retile's own export keeps there what Tiled's animations cannot say.
    let exported = rest.0.iter().find(|property| property.name == "frames");
    let exported: Option<Vec<Frame>> =
        exported.and_then(|p| p.value.to_string().split(',').map(ranged).collect());
    let frames = exported.inspect(|_| drop(rest.text("frames"))).unwrap_or_else(|| {
        let steps = data.animation.as_deref().unwrap_or_default();
        let wait = |step: &tiled::Frame| Wait::fixed(i32::try_from(step.duration).unwrap_or(i32::MAX));
        let frames: Vec<Frame> = steps.iter().filter_map(|step| frame(step.tile_id, wait(step))).collect();
        losses.extend(
            (frames.len() < steps.len()).then_some("animation frames of tiles that are not in the set"),
        );
        frames
    });
    let mut attributes = from_properties(rest.0, frames.len() > 1);
    if let Some(shapes) = data.collision.as_ref().map(|group| group.object_data()).filter(|s| !s.is_empty()) {
        let zone = shapes
            .first()
            .filter(|_| shapes.len() == 1)
            .and_then(|shape| objects::zone(shape, tile.size().rect()));
        attributes.collision = zone.unwrap_or_default();
        // RPG Maker's flags already say which sides are blocked.
        if zone.is_none() && attributes.maker.is_none() {
            losses.insert("collision shapes other than a whole tile or its half at a corner");
        }
    }
    losses.extend((data.probability != 1.0).then_some("tiles' probabilities"));
    if !frames.is_empty() {
        tile.art = Art::Animated(Arc::new(Animation { name: String::new(), frames }));
    }
    if !attributes.is_none() {
        tile.attributes = Arc::new(attributes);
    }
}

/// The set that waits for an absent file, with a placeholder for every local id below `count`.
pub(super) fn stand_in(
    reading: &mut Reading,
    reference: &str,
    tile_size: Size,
    count: u32,
) -> Result<TilesetId, String> {
    check_count(reading, count.into())?;
    let project = &mut reading.document;
    let waiting = project
        .tilesets
        .iter()
        .find(|set| set.missing && set.format == FORMAT && paths::same_name(&set.path, reference));
    let mut set = waiting.map(|set| Tileset::clone(set)).unwrap_or_else(|| Tileset {
        path: reference.to_owned(),
        format: FORMAT.to_owned(),
        missing: true,
        ..Tileset::new(project.new_id(), paths::stem(reference), tile_size)
    });
    while set.tiles.len() < count.max(1) as usize {
        let known = set.tiles.first().and_then(|tile| tile.picture(0));
        let picture = known.unwrap_or_else(|| Picture {
            image: project.add_image(Image::missing(reference)),
            rect: tile_size.rect(),
        });
        set.tiles.push(Tile::new(project.new_id(), Art::Still(picture)));
    }
    let id = set.id;
    match project.tilesets.find_mut(id) {
        Some(place) => *place = set,
        None => project.tilesets.add(set),
    }
    Ok(id)
}

/// Puts a tileset in the place of its stand-in, under the ids that maps already hold.
fn heal(project: &mut Project, stand_in: &Tileset, mut set: Tileset, locals: impl Iterator<Item = u32>) {
    let mut waiting: BTreeMap<u32, TileId> =
        by_local_id(stand_in).map(|(local, tile)| (local, tile.id)).collect();
    for (tile, local) in set.tiles.iter_mut().zip(locals) {
        tile.id = waiting.remove(&local).unwrap_or(tile.id);
    }
    project.replace_tiles(&waiting.into_values().map(|tile| (tile, None)).collect());
    let zones: HashMap<_, _> =
        set.tiles.iter().map(|tile| (Some(tile.id), tile.attributes.collision)).collect();
    for map in project.maps.iter_mut().filter(|map| map.tilesets.contains(&stand_in.id)) {
        for layer in &mut Arc::make_mut(map).layers {
            layer.cells.update(|mut cell| {
                if let Some(zone) = zones.get(&cell.tile).filter(|_| cell.collision.is_none()) {
                    cell.collision = zone.oriented(cell.orientation);
                }
                cell
            });
        }
    }
    if let Some(image) =
        stand_in.images().next().filter(|&id| project.image(id).is_some_and(Image::is_missing))
    {
        Arc::make_mut(&mut project.images).remove(&image);
    }
    if let Some(place) = project.tilesets.find_mut(stand_in.id) {
        *place = Tileset { id: stand_in.id, ..set };
    }
}
