//! A map's cells as four planes of new tiles, which give the same picture and the same passage.

use super::grid::NewGrid;
use super::tiles::{NewTile, PASSAGE, Paint, Tiles, VEHICLES, flags_of};
use super::tileset::MOST_PLAIN;
use retile_model::maker::Flags;
use retile_model::{
    Blend, Content, Document, Drawing, FlatLayer, Grid, LayerId, Map, OrderBy, Point, Position, Rect, Size,
};
use retile_render::{Compositor, MapOptions, MapPicture, Pass, Shown, SpritePart, Stacks, Time};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeMap;

const PLANES: usize = 4;
/// The planes that lie under a cell's shadow.
const GROUND_PLANES: usize = 2;
/// The type of RPG Toolkit's cells that are drawn over the player.
const UNDER: u8 = 2;

pub(super) struct Cells {
    /// For each cell in reading order, the numbers of its tiles, with 0 for none, and its shadow.
    pub list: Vec<([u32; PLANES], u8)>,
    /// How often each tile is used.
    pub counts: BTreeMap<u32, usize>,
}

/// A layer's share of one cell.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Share {
    paint: Paint,
    flags: u32,
    /// The plane that it would best keep.
    plane: usize,
    is_under_shadow: bool,
}

/// Where a layer's share of each cell comes from.
enum Source {
    /// The cells of the tile layer at this position.
    Cells(usize),
    /// Squares of its picture, each as its number plus one.
    Slices(Grid<u32>),
}

/// Returns `None` for a map whose picture has more different squares than a tileset holds.
pub(super) fn convert(
    document: &Document,
    map: &Map,
    grid: NewGrid,
    side: u32,
    tiles: &mut Tiles,
) -> Option<Cells> {
    let sources = sources(document, map, grid, side, tiles)?;
    let (stacks, closed) = (Stacks::new(document, map), closed_sides(document, map, grid));
    let is_maker = map.drawing == Drawing::Maker;
    let layers = Vec::from_iter(map.tile_layers());
    // The upper layer of 2000 goes where RPG Maker's editor keeps the tiles of B to E.
    let spread = if is_maker && sources.len() == 2 && map.shadows.is_empty() { 2 } else { 1 };
    let mut cells = Cells { list: Vec::with_capacity(grid.size.area() as usize), counts: BTreeMap::new() };
    let (mut sprites, mut ranked, mut key) = (Vec::new(), Vec::new(), (Vec::<Share>::new(), 0u32, 0u8));
    let mut known = FxHashMap::default();
    for at in grid.size.rect().points() {
        stacks.fill(at, &mut sprites);
        for (position, source) in sources.iter().enumerate() {
            let plane = position * spread;
            ranked.extend(match source {
                Source::Slices(slices) => slices.get(at).checked_sub(1).map(|slice| {
                    let (paint, flags) = (Paint::Slice(slice as usize), Flags::BOAT | Flags::SHIP);
                    (0, Share { paint, flags, plane, is_under_shadow: !is_maker || position < GROUND_PLANES })
                }),
                Source::Cells(layer) => {
                    let own =
                        sprites.iter().find(|it| it.layer == *layer && it.sprite.part == SpritePart::Whole);
                    own.and_then(|own| {
                        let (set, position) = document.tilesets.locate(own.sprite.tile)?;
                        let is_over = layers[*layer].cells().get(at).tile_type == UNDER;
                        let flags = flags_of(set, &set.tiles[position], own.sprite.shape)
                            | if is_over { Flags::STAR } else { 0 };
                        let rank = if own.priority == 0 && own.pass == Pass::Starred {
                            u8::MAX
                        } else {
                            own.priority
                        };
                        let is_under_shadow = own.pass == Pass::Ground && rank == 0;
                        Some((
                            rank,
                            Share { paint: Paint::Sprite(own.sprite), flags, plane, is_under_shadow },
                        ))
                    })
                }
            });
        }
        ranked.order_by(|(rank, _)| *rank);
        key.0.clear();
        key.0.extend(ranked.drain(..).map(|(_, share)| share));
        (key.1, key.2) =
            (closed.get(at).into(), if grid.is_cut_anew() { 0 } else { map.shadow_at(document, at, true) });
        if !known.contains_key(&key) {
            let (planes, shadow) = arrange(&key.0, key.1, key.2);
            known.insert(
                key.clone(),
                (planes.map(|tile| tile.map_or(0, |it| tiles.number(it))), shadow, 0usize),
            );
        }
        let (planes, shadow, count) = known.get_mut(&key)?;
        *count += 1;
        cells.list.push((*planes, *shadow));
    }
    for (planes, _, count) in known.into_values() {
        planes.into_iter().filter(|&it| it > 0).for_each(|it| *cells.counts.entry(it).or_default() += count);
    }
    Some(cells)
}

/// The sides of each new cell that the old game closes, without its events.
fn closed_sides(document: &Document, map: &Map, grid: NewGrid) -> Grid<u8> {
    let old = retile_play::closed_sides(document, map);
    if !grid.is_cut_anew() {
        return old;
    }
    let wall = Flags::SIDES as u8;
    Grid::from_fn(grid.size, |at| {
        let cell = grid.old_cell_at(at);
        if !map.size.rect().contains(cell) || old.get(cell) == wall { wall } else { 0 }
    })
}

/// The layers that the player sees. Those whose tiles do not simply lie in their cells are drawn and cut up.
fn sources(
    document: &Document,
    map: &Map,
    grid: NewGrid,
    side: u32,
    tiles: &mut Tiles,
) -> Option<Vec<Source>> {
    let mut layers = map.flat_layers();
    layers.retain(|it| it.shown && !it.in_game_only && it.opacity > 0.0);
    layers.retain(|it| !matches!(it.layer.content, Content::Group(_)));
    // A layer that is blended with those under it cannot be drawn without them.
    let last_blended = layers.iter().rposition(|it| it.layer.blend != Blend::Normal);
    let together = if grid.is_cut_anew() { layers.len() } else { last_blended.map_or(0, |last| last + 1) };
    let mut sources = Vec::new();
    if together > 0 || map.background.is_some() {
        let ids = layers.drain(..together).map(|it| it.layer.id).collect();
        sources.push(slices(document, map, (ids, true), grid, side, tiles)?);
    }
    let is_plain = |it: &FlatLayer| lies_in_cells(document, map, it);
    for run in layers.chunk_by(|one, next| !is_plain(one) && !is_plain(next)) {
        sources.push(match run {
            [only @ FlatLayer { position: Some(position), .. }] if is_plain(only) => Source::Cells(*position),
            _ => {
                slices(document, map, (run.iter().map(|it| it.layer.id).collect(), false), grid, side, tiles)?
            }
        });
    }
    sources.retain(|source| !matches!(source, Source::Slices(slices) if slices.filled().next().is_none()));
    Some(sources)
}

fn lies_in_cells(document: &Document, map: &Map, flat: &FlatLayer) -> bool {
    let is_stretched = matches!(map.drawing, Drawing::Maker | Drawing::Stretched);
    let fits = |tile| {
        document.tilesets.locate(tile).is_none_or(|(set, position)| {
            set.offset == Point::default() && set.tiles[position].size() == map.tile_size
        })
    };
    let cells = || flat.layer.cells().filled().map(|(_, cell)| cell);
    flat.position.is_some()
        && (flat.opacity, flat.offset, flat.tint) == (1.0, Position::ZERO, [255; 4])
        && (is_stretched
            || (FxHashSet::from_iter(cells().filter_map(|cell| cell.tile)).into_iter().all(fits)
                && cells().all(|cell| cell.orientation.size(map.tile_size) == map.tile_size)))
}

fn slices(
    document: &Document,
    map: &Map,
    (layers, with_background): (Vec<LayerId>, bool),
    grid: NewGrid,
    side: u32,
    tiles: &mut Tiles,
) -> Option<Source> {
    let unshaded = Map { shadows: Grid::new(map.size), ..map.clone() };
    let (layers, cell) = (Some(layers), Some(grid.old_cell));
    let options = MapOptions { layers, cell, no_background: !with_background, ..MapOptions::default() };
    let picture = MapPicture::new(
        document,
        if grid.is_cut_anew() { map } else { &unshaded },
        &options,
        Time::default(),
    );
    let corner = Position::from(picture.bounds().origin()).times(picture.scale()).rounded();
    let (mut compositor, mut slices, mut seen) =
        (Compositor::default(), Grid::new(grid.size), FxHashSet::default());
    for y in 0..grid.size.height as i32 {
        let area = Rect::new(-corner.x, y * side as i32 - corner.y, grid.size.width * side, side);
        let row = compositor.draw(&picture, area, &mut Shown::default());
        for x in 0..grid.size.width as i32 {
            let square = row.crop(Size::square(side).cell(Point::new(x, 0)));
            if !square.is_blank() {
                let number = tiles.slice(square);
                slices.set(Point::new(x, y), number as u32 + 1);
                seen.insert(number);
            }
        }
        if seen.len() > MOST_PLAIN {
            return None;
        }
    }
    Some(Source::Slices(slices))
}

/// Puts a cell's shares, which are in drawing order, on the planes. Returns those with the shadow that is left to draw.
fn arrange(shares: &[Share], closed: u32, shadow: u8) -> ([Option<NewTile>; PLANES], u8) {
    let mut star = 0;
    let mut stack = Vec::from_iter(shares.iter().map(|share| {
        // What is drawn over a starred tile needs a star too.
        star |= share.flags & Flags::STAR;
        (share.plane, NewTile { paints: vec![share.paint], flags: share.flags | star, is_for_event: false })
    }));
    let starred = stack.iter().position(|(_, tile)| tile.is_starred()).unwrap_or(stack.len());
    let deciding = starred.checked_sub(1).map(|top| &stack[top]);
    if deciding.map_or(Flags::SIDES, |(_, tile)| tile.flags & Flags::SIDES) != closed {
        let vehicles = deciding.map_or(Flags::BOAT | Flags::SHIP, |(_, tile)| tile.flags & VEHICLES);
        stack.insert(
            starred,
            (PLANES - 1, NewTile { flags: (closed | vehicles) & PASSAGE, ..NewTile::default() }),
        );
    }
    let keeps_shadow = shadow == 0
        || shares.iter().zip(0..starred).all(|(it, _)| it.is_under_shadow == (it.plane < GROUND_PLANES))
            && shares[starred..].iter().all(|it| !it.is_under_shadow);
    let mut planes = [const { None }; PLANES];
    let is_in_order =
        stack.windows(2).all(|it| it[0].0 < it[1].0 || it[0].1.is_starred() != it[1].1.is_starred());
    let is_free = |&(plane, _): &(usize, NewTile)| {
        plane < PLANES && stack.iter().filter(|it| it.0 == plane).count() == 1
    };
    if keeps_shadow && is_in_order && stack.iter().all(is_free) {
        stack.into_iter().for_each(|(plane, tile)| planes[plane] = Some(tile));
        return (planes, shadow);
    }
    let mut stack = Vec::from_iter(stack.into_iter().map(|(_, tile)| tile));
    if shadow != 0 {
        let shaded = shares.iter().take_while(|it| it.is_under_shadow).count();
        let place = shaded + usize::from(shaded > starred && stack.len() > shares.len());
        // The shadow leaves the passage to the tile under it.
        let below = place.checked_sub(1).map_or(Flags::SIDES, |it| stack[it].flags & (PASSAGE | Flags::STAR));
        stack.insert(
            place,
            NewTile { paints: vec![Paint::Shadow(shadow)], flags: below, is_for_event: false },
        );
    }
    while stack.len() > PLANES {
        // The upper tiles are baked first, since the ground is most often an autotile.
        let alike = |&upper: &usize| stack[upper].is_starred() == stack[upper - 1].is_starred();
        let upper = (1..stack.len()).rev().find(alike).unwrap_or(1);
        let tile = stack.remove(upper);
        stack[upper - 1].cover(tile);
    }
    planes.iter_mut().zip(stack).for_each(|(plane, tile)| *plane = Some(tile));
    (planes, 0)
}
