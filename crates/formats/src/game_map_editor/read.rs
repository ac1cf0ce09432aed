use super::error::ReadError;
use super::map::MapFile;
use super::tileset::{Entry, Parsed, TilesetFile};
use super::{EXTENSIONS, mask};
use crate::diagnostic::name_list;
use crate::reading::{Reading, grid_bytes, new_map, new_tileset};
use crate::references::{Awaited, OpenSets, Placeholders, Relinking, Unresolved, numbered, waiting};
use crate::text::{ansi, ends_oddly, may_end_inside_a_number};
use crate::{Diagnostic, InputFile, counted, paths};
use retile_model::legacy::{Role, SetReference};
use retile_model::{
    Art, Bitmap, Cell, Document, Grid, Image, ImageId, Layer, OrderBy, Picture, Point, Rect, Size,
    SourceFormat, Tile, Tileset,
};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

const ROLES: [(Role, &str); 2] = [(Role::Floor, "Floor"), (Role::Overlay, "Overlay")];
const USUAL_SIZE: Size = Size::square(32);
/// This many bytes are enough to hold a file's header.
const START_BYTES: usize = 4096;
/// The memory that a tile takes besides its pixels.
const TILE_BYTES: u64 = 512;
/// Tiles are stacked into images of at most this many.
const TILES_AN_IMAGE: usize = 4096;

/// Tells a map from a tileset, or returns `None` for neither. They have no signatures: both start with a number.
fn is_map(file: &InputFile) -> Option<bool> {
    let start = ansi(&file.bytes[..file.bytes.len().min(START_BYTES)]);
    let first = start.trim_ascii_start().split([',', ' ', '\t', '\r', '\n']).next()?;
    first.parse::<i32>().ok()?;
    let (extension, starts_as_map) = (paths::extension(&file.path), MapFile::recognise(&start));
    if extension == "tls" && !starts_as_map {
        return Some(false);
    }
    let text = ansi(&file.bytes);
    let Parsed { file: tileset, damage, .. } = TilesetFile::parse(&text);
    // Any table of numbers starts like a tileset, so a real one must parse to its end or have a key in words.
    let has_words = |first: &Entry| !starts_as_map && first.key.parse::<f32>().is_err();
    if tileset.entries.first().is_some_and(|first| damage.is_none() || has_words(first)) {
        return Some(false);
    }
    (EXTENSIONS.contains(&&*extension) || (starts_as_map && MapFile::parse(&text).is_ok())).then_some(true)
}

pub(crate) fn read(reading: &mut Reading) {
    let (mut maps, mut completed) = (Vec::new(), Vec::new());
    for (_, file) in reading.claim(|file| is_map(file).is_some()) {
        reading.attempt(&file.path, |reading| match is_map(&file) {
            Some(true) => parse_map(reading, &file).map(|map| maps.push((file.path.clone(), map))),
            _ => read_tileset(reading, &file, &mut completed),
        });
    }
    let open = OpenSets::new(reading);
    let mut roles = Roles::new(&reading.document);
    // Floors choose first, so that a set used both ways is a floor under its own name.
    for (path, map) in &maps {
        find(&map.sets[0], |name| open.find(name, path))
            .map(|set| roles.assign(&mut reading.document, set, Role::Floor));
    }
    let mut placeholders = Placeholders::new(&reading.document, SourceFormat::GameMapEditor);
    for (path, map) in maps {
        add_map(reading, &path, map, &open, &mut roles, &mut placeholders);
    }
    placeholders.finish(&mut reading.document);
    relink(reading, &open, &mut roles, &completed);
}

/// `completed` gets the path of the file if it only completes a tileset that is open.
fn read_tileset(
    reading: &mut Reading,
    file: &InputFile,
    completed: &mut Vec<String>,
) -> Result<(), ReadError> {
    let text = ansi(&file.bytes);
    let Parsed { file: TilesetFile { size_first, entries }, damage, complete, .. } =
        TilesetFile::parse(&text);
    let is_odd = || entries.last().is_some_and(|last| ends_oddly(last.bitmap.pixels()));
    let doubt = may_end_inside_a_number(&text, is_odd);
    reading.spend(entries.iter().map(|entry| entry.bitmap.bytes().len() as u64 + TILE_BYTES).sum())?;
    let stacks = stacked(&entries);
    if complete && complete_earlier(reading, &file.path, &stacks) {
        completed.push(file.path.clone());
        damage.into_iter().for_each(|cause| reading.lose(&file.path, cause));
        return Ok(());
    }
    match damage {
        Some(cause) if entries.is_empty() => return Err(cause),
        Some(cause) if complete => reading.lose(&file.path, cause),
        Some(cause) => {
            reading.lose(&file.path, format!("{cause} Opened the {}.", counted(entries.len(), "whole tile")))
        }
        None if entries.is_empty() => reading.warn(&file.path, "the tileset has no tiles."),
        None => doubt.into_iter().for_each(|doubt| reading.warn(&file.path, doubt)),
    }
    let mut keys = BTreeSet::new();
    let named = entries.iter().map(|entry| entry.key.as_str()).filter(|key| !key.is_empty());
    let repeated: BTreeSet<&str> = named.filter(|key| !keys.insert(*key)).collect();
    if !repeated.is_empty() {
        reading.warn(
            &file.path,
            format!("keys should be unique, but several tiles have {}.", name_list(repeated)),
        );
    }

    let document = &mut reading.document;
    let size = entries.first().map_or(USUAL_SIZE, |entry| entry.bitmap.size());
    let mut set = new_tileset(document, &file.path, SourceFormat::GameMapEditor, size);
    set.origin.size_first = size_first;
    for (alike, bitmap) in stacks {
        let image = document.add_image(stack_image(&file.path, bitmap));
        set.tiles.extend((0..alike.len()).map(|index| tile(document, image, alike, index)));
    }
    document.tilesets.add(set);
    Ok(())
}

/// A run of equally large tiles, with their pixels in one column.
type Stack<'a> = (&'a [Entry], Bitmap);

fn stacked(entries: &[Entry]) -> Vec<Stack<'_>> {
    let runs = entries.chunk_by(|a, b| a.bitmap.size() == b.bitmap.size());
    let stack = |alike: &[Entry]| {
        let size = alike[0].bitmap.size();
        let mut bitmap = Bitmap::new(Size::new(size.width, size.height * alike.len() as u32));
        alike
            .iter()
            .enumerate()
            .for_each(|(index, it)| bitmap.paste(&it.bitmap, place(size, index).origin()));
        bitmap
    };
    runs.flat_map(|run| run.chunks(TILES_AN_IMAGE)).map(|alike| (alike, stack(alike))).collect()
}

fn place(size: Size, index: usize) -> Rect {
    Rect::at(Point::new(0, index as i32 * size.height as i32), size)
}

fn stack_image(path: &str, bitmap: Bitmap) -> Image {
    Image { path: path.to_owned(), ..Image::new(bitmap) }
}

fn tile(document: &mut Document, image: ImageId, alike: &[Entry], index: usize) -> Tile {
    let Entry { key, behaviour, bitmap } = &alike[index];
    let mut tile =
        Tile::new(document.new_id(), Art::Still(Picture { image, rect: place(bitmap.size(), index) }));
    let attributes = tile.attributes_mut();
    (attributes.key, attributes.behaviour) = (Some(key.clone()), Some(behaviour.clone()));
    tile
}

/// Gives an open tileset that was cut short the rest of its tiles, if this file starts as that one did.
fn complete_earlier(reading: &mut Reading, path: &str, stacks: &[Stack]) -> bool {
    let earlier = reading.earlier_image(path, "").and_then(|id| reading.document.image(id));
    let Some(old_path) = earlier.map(|image| image.path.clone()) else { return false };
    let document = &mut reading.document;
    let is_owner = |set: &&Arc<Tileset>| {
        set.format == SourceFormat::GameMapEditor && set.path == old_path && !set.missing
    };
    let owners: Vec<_> = document.tilesets.iter().filter(is_owner).map(|set| set.id).collect();
    let old = Vec::from_iter(document.images.iter().filter(|(_, image)| image.path == old_path));
    // This gives an old image, and how many tiles of its stack it has.
    let known = |(&(&id, image), (alike, whole)): (&(&ImageId, &Arc<Image>), &Stack)| {
        let part = image.bitmap()?;
        (part.size().width == whole.size().width && whole.pixels().starts_with(part.pixels()))
            .then(|| (id, (part.size().height / alike[0].bitmap.size().height) as usize))
    };
    let known: Option<Vec<_>> = old.iter().zip(stacks).map(known).collect();
    let Some(known) = known.filter(|known| known.len() == old.len() && !owners.is_empty()) else {
        return false;
    };
    let lacking =
        stacks.iter().map(|it| it.0.len()).sum::<usize>() - known.iter().map(|it| it.1).sum::<usize>();
    if lacking == 0 {
        return false;
    }
    for (position, (alike, bitmap)) in stacks.iter().enumerate() {
        let (image, first) = known.get(position).copied().unwrap_or_else(|| (document.new_id(), 0));
        document.set_image(image, stack_image(&old_path, bitmap.clone()));
        for &owner in &owners {
            let tiles: Vec<_> =
                (first..alike.len()).map(|index| tile(document, image, alike, index)).collect();
            if let Some(set) = document.tilesets.find_mut(owner) {
                set.tiles.extend(tiles);
            }
        }
    }
    document.forget_losses(&old_path);
    let message = format!("added the {} that the open copy was cut short of.", counted(lacking, "tile"));
    reading.diagnostics.push(Diagnostic::note(path, message));
    true
}

fn parse_map(reading: &mut Reading, file: &InputFile) -> Result<MapFile, ReadError> {
    let text = ansi(&file.bytes);
    let (map, damage) = MapFile::parse(&text)?;
    let is_odd = || {
        map.cells.last().is_some_and(|&last| last > 0 && map.cells.iter().any(|number| number / 10 >= last))
    };
    let doubt = may_end_inside_a_number(&text, is_odd);
    // Each different number may need a placeholder.
    let numbers = map.cells.iter().max().map_or(0, |&highest| map.cells.len().min(highest as usize));
    let rows = |layer: &[i32]| Size::new(map.size.width, (layer.len() as u32).div_ceil(map.size.width));
    let cell_bytes: u64 =
        map.cells.chunks(map.size.area() as usize).map(|layer| grid_bytes::<Cell>(rows(layer))).sum();
    reading.spend(cell_bytes + numbers as u64 * TILE_BYTES)?;
    match (damage, doubt) {
        (Some(damage), _) => reading.lose(&file.path, damage),
        (_, Some(doubt)) => reading.warn(&file.path, doubt),
        _ => {}
    }
    Ok(map)
}

/// Looks a tileset up by its name, and then by its path.
fn find(reference: &SetReference, look_up: impl Fn(&str) -> Option<usize>) -> Option<usize> {
    look_up(&reference.name).or_else(|| look_up(&reference.path))
}

/// A mask is a set's key colour, so a file used both as a floor and as an overlay needs a set for each.
struct Roles {
    /// The tilesets' positions in the document, by path and role.
    sets: BTreeMap<(String, Role), usize>,
}

impl Roles {
    fn new(document: &Document) -> Self {
        let open = document.tilesets.iter().enumerate().filter(|(_, set)| !set.missing);
        Self {
            sets: open
                .filter_map(|(position, set)| Some(((set.path.clone(), set.origin.role?), position)))
                .collect(),
        }
    }

    /// Gives the set at `position` a role, or a copy of it if it has the other role. Returns that set's position.
    fn assign(&mut self, document: &mut Document, mut position: usize, role: Role) -> usize {
        let set = document.tilesets[position].clone();
        let key = (set.path.clone(), role);
        let same_art = |other: &usize| document.tilesets[*other].images().next() == set.images().next();
        match (set.origin.role, self.sets.get(&key).copied().filter(same_art)) {
            (Some(own), _) if own == role => return position,
            (Some(_), Some(twin)) => return twin,
            (Some(_), None) => {
                let name = format!("{} ({})", set.name, ROLES[role as usize].1.to_lowercase());
                // The terrains are marked on the other set's tiles.
                let mut twin = Tileset {
                    id: document.new_id(),
                    name,
                    key: None,
                    terrains: Arc::default(),
                    ..(*set).clone()
                };
                twin.tiles.iter_mut().for_each(|tile| tile.id = document.new_id());
                position = document.tilesets.len();
                document.tilesets.add(twin);
            }
            (None, _) => {}
        }
        let pictures = set.tiles.iter().filter_map(|tile| document.read(tile.picture(0)?));
        let mask = (role == Role::Overlay).then(|| mask::guess(pictures));
        let set = Arc::make_mut(&mut document.tilesets.edit()[position]);
        (set.origin.role, set.key) = (Some(role), set.key.or(mask));
        self.sets.insert(key, position);
        position
    }
}

fn add_map(
    reading: &mut Reading,
    path: &str,
    file: MapFile,
    open: &OpenSets,
    roles: &mut Roles,
    placeholders: &mut Placeholders,
) {
    let document = &mut reading.document;
    let sets = [0, 1].map(|layer| {
        let found = find(&file.sets[layer], |name| open.find(name, path))?;
        let is_needed = layer < file.layers || document.tilesets[found].origin.role.is_none();
        let position = if is_needed { roles.assign(document, found, ROLES[layer].0) } else { found };
        Some(document.tilesets[position].clone())
    });
    let tile_size = sets.iter().flatten().next().map_or(USUAL_SIZE, |set| set.tile_size);
    let mut map = new_map(document, path, SourceFormat::GameMapEditor, file.size, tile_size);
    map.number = file.number;

    let (mut unresolved, mut grids) = (Unresolved::default(), file.cells.chunks(file.size.area() as usize));
    for (position, (set, reference)) in sets.iter().zip(&file.sets).enumerate() {
        let (role, name) = ROLES[position];
        map.tilesets.extend(set.as_ref().map(|set| set.id));
        if position >= file.layers {
            continue;
        }
        let (id, mut cells, mut awaited) = (document.new_id(), Grid::new(file.size), BTreeMap::new());
        for (at, &number) in
            file.size.rect().points().zip(grids.next().unwrap_or_default()).filter(|(_, n)| **n != 0)
        {
            let found = set.as_ref().and_then(|set| numbered(set, number)).map(|tile| tile.id);
            let tile = found.unwrap_or_else(|| {
                *awaited.entry(number).or_insert_with(|| {
                    let named = [&reference.name, &reference.path].into_iter().find(|name| !name.is_empty());
                    unresolved.add(
                        named.map_or("a tileset without a name", |name| name),
                        set.as_deref(),
                        number,
                    );
                    let placeholder =
                        placeholders.set(document, Awaited { reference, tile_size, role: Some(role) });
                    map.tilesets.push(placeholder.id());
                    placeholder.tile(document, number).id
                })
            });
            cells.set(at, Cell::of(tile));
        }
        map.layers.push(Layer::of_cells(id, name, cells));
    }
    map.tilesets.dedup();
    map.origin.sets = file.sets.into();
    document.add_map(map);
    unresolved.report(reading, path);
}

fn relink(reading: &mut Reading, open: &OpenSets, roles: &mut Roles, completed: &[String]) {
    let mut placeholders = waiting(&reading.document, SourceFormat::GameMapEditor);
    placeholders.order_by(|set| set.origin.role);
    let (mut relinking, mut sizes) = (Relinking::default(), BTreeMap::new());
    for placeholder in placeholders.iter().filter(|set| set.id.0 < reading.first_id) {
        let reference = SetReference { name: placeholder.name.clone(), path: placeholder.path.clone() };
        let longer = |name: &str| {
            open.find(name, "").filter(|_| completed.iter().any(|it| paths::same_name(it, name)))
        };
        let Some(found) = find(&reference, |name| open.fresh.find(name, "").or_else(|| longer(name))) else {
            continue;
        };
        let position =
            roles.assign(&mut reading.document, found, placeholder.origin.role.unwrap_or(Role::Floor));
        relinking.fill(&reading.document, placeholder, &reading.document.tilesets[position]);
        sizes.insert(placeholder.id, reading.document.tilesets[position].tile_size);
    }
    // A map's file does not give its tile size; its first set does.
    for map in &mut reading.document.maps {
        if let Some(&size) = map
            .tilesets
            .first()
            .and_then(|first| sizes.get(first))
            .filter(|_| map.format == SourceFormat::GameMapEditor)
        {
            Arc::make_mut(map).set_tile_size(size);
        }
    }
    relinking.apply(reading);
}
