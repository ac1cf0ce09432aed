//! What a board has besides its cells: its projection, its pictures and its links.

use super::parse::Board;
use super::{integer, layout, value};
use crate::paths;
use crate::reading::Reading;
use crate::toolkit::names::CELL;
use retile_model::scene::{Content, ImageLayer, Layout, MapLink, Projection, Scene, SceneLayer, Side};
use retile_model::{
    Bitmap, Image, Map, MapObject, ObjectKind, Point, Position, Project, Rgb, Size, Tile, TileId, Tileset,
    TilesetId, Value, limits,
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
pub(super) fn as_diamond(project: &mut Project, set: TilesetId, tile: &Tile) -> Option<(TilesetId, TileId)> {
    let (source, position) = project
        .tilesets
        .locate(tile.id)
        .filter(|(source, _)| source.id == set && !source.missing && tile.size() != DIAMOND)?;
    let (set_name, name) =
        (format!("{} as diamonds", source.name), format!("{} {}", source.name, position + 1));
    let set =
        project.tilesets.iter().find(|set| set.name == set_name).map(|set| set.id).unwrap_or_else(|| {
            let id = project.new_id();
            project.tilesets.add(Tileset::new(id, &set_name, DIAMOND));
            id
        });
    if let Some(known) = project.tilesets.find(set)?.tiles.iter().find(|it| it.attributes.name == name) {
        return Some((set, known.id));
    }
    let mut diamond = Tile::new(project.new_id(), tile.art.clone());
    for (picture, frame) in diamond.pictures_mut().into_iter().zip(0..) {
        let square = Sprite { frame, ..Sprite::of(tile.id) }.draw(project).resized(CELL);
        let source = |at: Point| {
            Point::new((2 * at.y + at.x - 31).div_euclid(2), (2 * at.y - at.x + 32).div_euclid(2))
        };
        *picture = project.add_picture(Image::new(Bitmap::from_fn(DIAMOND, |at| square.get(source(at)))));
    }
    let id = diamond.id;
    diamond.attributes_mut().name = name;
    project.tilesets.find_mut(set)?.tiles.push(diamond);
    Some((set, id))
}

/// Where the engine's first pixel is in the map's picture, which shows whole the cells that the engine cuts off.
fn corner(board: &Board) -> Position {
    match board.projection {
        Projection::Orthogonal => Position::ZERO,
        Projection::Isometric => {
            Position::new(f64::from(board.size.width - board.columns) * 32.0, f64::from(board.columns) * 16.0)
        }
        _ => Position::new(32.0, 16.0),
    }
}

/// The engine's pixel in the middle of a cell that counts from 1, as in versions 2.2 and 2.3.
pub(super) fn middle(board: &Board, x: i32, y: i32) -> Point {
    match board.projection {
        Projection::Orthogonal => Point::new(x * 32 - 16, y * 32 - 16),
        _ => Point::new(x * 64 - if y % 2 == 1 { 32 } else { 64 }, y * 16 - 16),
    }
}

/// Adds the map with its scene. Its objects are still in the engine's pixels.
pub(super) fn add(reading: &mut Reading, mut map: Map, board: &Board) {
    let (mut scene, mut images) = (Scene::default(), BTreeSet::new());
    scene.projection = board.projection;
    let mut picture = |name: Option<&Value>, at: Point, key: Option<&Value>| {
        let (mut layer, name) = (ImageLayer::default(), name?.to_string());
        layer.image = Some(reading.image(&format!("Bitmap/{name}"), &map.path));
        layer.key = if let Some(&Value::Colour(key)) = key { Some(Rgb::of(key)) } else { None };
        images.extend(layer.image);
        let mut layer = SceneLayer::new(reading.document.new_id(), paths::stem(&name), Content::Image(layer));
        layer.offset = corner(board) + at.into();
        Some(layer)
    };
    scene.layers.extend(picture(value(&map.properties, "background image"), Point::default(), None));
    let (pictures, mut objects): (Vec<MapObject>, Vec<_>) =
        map.objects.iter().cloned().partition(|it| it.kind == ObjectKind::Image && it.layer.is_some());
    for layer in &map.layers {
        scene.layers.push(SceneLayer::tiles(layer.id));
        let own = pictures
            .iter()
            .filter(|it| it.layer == Some(layer.id))
            .take(limits::SCENE_LAYERS.saturating_sub(scene.layers.len() + limits::MAP_LAYERS));
        scene.layers.extend(own.filter_map(|it| {
            picture(value(&it.properties, layout::FILE), it.points[0], value(&it.properties, "key colour"))
        }));
    }
    let stretches =
        pictures.iter().any(|it| integer(&it.properties, "draw type").is_some_and(|kind| kind != 0));
    if stretches
        || (value(&map.properties, "background image").is_some()
            && integer(&map.properties, "background draw type").is_some_and(|kind| kind != 0))
    {
        reading.lose(&map.path, "pictures that the engine stretches or scrolls are drawn at their own size.");
    }
    let layout = Layout::new(&map, &scene);
    objects
        .iter_mut()
        .flat_map(|it| &mut it.points)
        .for_each(|at| *at = layout.to_map(corner(board) + (*at).into()).rounded());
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
    scene.neighbours =
        boards.map(|(side, file)| (side, MapLink::File { path: beside(file), number: 0 })).collect();
    reading.report_missing(&map.path, &images);
    map.objects = objects.into();
    let id = map.id;
    reading.document.add_map(map);
    reading.document.set_scene(id, scene);
}
