//! A board's isometric geometry, its pictures and its links to other boards.

use super::layout;
use super::parse::{Board, Record};
use super::values::{integer, storey, value};
use crate::paths;
use crate::reading::Reading;
use crate::toolkit::names::{CELL, Names};
use crate::toolkit::tile_bitmap;
use retile_model::{
    Bitmap, Content, Document, Image, ImageLayer, Layer, Map, MapLink, Neighbour, Point, Position,
    Projection, Rgb, Side, Size, Tile, TileId, Tileset, TilesetId, Value, limits,
};
use retile_render::Sprite;
use std::collections::BTreeSet;

pub(super) const DIAMOND: Size = Size::new(64, 32);
const LINKS: [(&str, Side); 4] = [
    ("link north", Side::Top),
    ("link south", Side::Bottom),
    ("link east", Side::Right),
    ("link west", Side::Left),
];

/// The engine lays a square tile on an isometric board as a diamond. Those are kept in a tileset of their own.
pub(super) fn as_diamond(
    document: &mut Document,
    set: TilesetId,
    tile: &Tile,
) -> Option<(TilesetId, TileId)> {
    let (source, position) = document
        .tilesets
        .locate(tile.id)
        .filter(|(source, _)| source.id == set && !source.missing && tile.size() != DIAMOND)?;
    let (set_name, name) =
        (format!("{} as diamonds", source.name), format!("{} {}", source.name, position + 1));
    let set =
        document.tilesets.iter().find(|set| set.name == set_name).map(|set| set.id).unwrap_or_else(|| {
            let id = document.new_id();
            document.tilesets.add(Tileset::new(id, &set_name, DIAMOND));
            id
        });
    if let Some(known) = document.tilesets.find(set)?.tiles.iter().find(|it| it.attributes.name == name) {
        return Some((set, known.id));
    }
    let mut diamond = Tile::new(document.new_id(), tile.art.clone());
    for (picture, frame) in diamond.pictures_mut().into_iter().zip(0..) {
        let square = Sprite { frame, ..Sprite::of(tile.id) }.draw(document).resized(CELL);
        let source = |at: Point| {
            Point::new((2 * at.y + at.x - 31).div_euclid(2), (2 * at.y - at.x + 32).div_euclid(2))
        };
        *picture = document.add_picture(Image::new(Bitmap::from_fn(DIAMOND, |at| square.get(source(at)))));
    }
    let id = diamond.id;
    diamond.attributes_mut().name = name;
    document.tilesets.find_mut(set)?.tiles.push(diamond);
    Some((set, id))
}

/// Where the engine's first pixel is in the map's picture, which shows whole the cells that the engine cuts off.
pub(super) fn corner(board: &Board) -> Position {
    corner_of(board.projection, board.size, board.columns)
}

/// `columns` is what the board's file states.
pub(super) fn corner_of(projection: Projection, size: Size, columns: u32) -> Position {
    match projection {
        Projection::Orthogonal => Position::ZERO,
        Projection::Isometric => {
            Position::new(f64::from(size.width - columns) * 32.0, f64::from(columns) * 16.0)
        }
        _ => Position::new(32.0, 16.0),
    }
}

/// The engine's pixel in the middle of a cell that counts from 1, as in versions 2.2 and 2.3.
pub(super) fn middle(projection: Projection, x: i32, y: i32) -> Point {
    match projection {
        Projection::Orthogonal => Point::new(x * 32 - 16, y * 32 - 16),
        _ => Point::new(x * 64 - if y % 2 == 1 { 32 } else { 64 }, y * 16 - 16),
    }
}

/// Gives a map its image layers and its neighbours. Each of `pictures` goes just above its tile layer.
pub(super) fn add(
    reading: &mut Reading,
    names: &mut Names,
    map: &mut Map,
    board: &Board,
    pictures: &[Record],
) {
    let (mut layers, mut images) = (Vec::new(), BTreeSet::new());
    let mut picture = |name: Option<&Value>, at: Point, key: Option<&Value>| {
        let name = name?.to_string();
        let image = Some(tile_bitmap::image(reading, names, &name, &map.path));
        let key = if let Some(Value::Colour(key)) = key { key.map(Rgb::of) } else { None };
        images.extend(image);
        let content = Content::Image(ImageLayer { image, key, repeats: [false; 2] });
        let layer = Layer::new(reading.document.new_id(), paths::stem(&name), content);
        Some(Layer { offset: corner(board) + at.into(), ..layer })
    };
    layers.extend(picture(value(&map.properties, "background image"), Point::default(), None));
    for layer in &map.layers {
        layers.push(layer.clone());
        let own = pictures
            .iter()
            .filter(|it| storey(map, &it.properties) == Some(layer.id))
            .take(limits::SCENE_LAYERS.saturating_sub(layers.len() + limits::MAP_LAYERS));
        layers.extend(own.filter_map(|it| {
            let at = Point::new(integer(&it.properties, layout::X)?, integer(&it.properties, layout::Y)?);
            picture(value(&it.properties, layout::FILE), at, value(&it.properties, "key colour"))
        }));
    }
    map.layers = layers;
    let stretches =
        pictures.iter().any(|it| integer(&it.properties, "draw type").is_some_and(|kind| kind != 0));
    if stretches
        || (value(&map.properties, "background image").is_some()
            && integer(&map.properties, "background draw type").is_some_and(|kind| kind != 0))
    {
        reading.lose(&map.path, "pictures that the engine stretches or scrolls are drawn at their own size.");
    }

    // A link may also name a program to run.
    let boards = LINKS
        .iter()
        .filter_map(|(name, side)| Some((*side, value(&map.properties, name)?.to_string())))
        .filter(|(_, file)| paths::extension(file) == "brd");
    let beside = |file: String| {
        reading.find(&file, &map.path).map_or_else(
            || [paths::folder(&map.path), &file].join("/").trim_start_matches('/').to_owned(),
            |index| reading.files[index].path.clone(),
        )
    };
    map.neighbours = boards
        .map(|(side, file)| Neighbour::new(side, MapLink::File { path: beside(file), number: 0 }))
        .collect();
    reading.report_missing(&map.path, &images);
}
