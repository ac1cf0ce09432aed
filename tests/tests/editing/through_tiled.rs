//! Edited maps that Tiled can only show with baked tiles and further layers.

use crate::village::{map, village};
use crate::*;
use retile_model::maker::Flags;
use retile_model::{Cell, Content, Layer, Point, Tile, Wait};

#[track_caller]
fn assert_drawn_alike(project: &Document, name: &str, what: &str) {
    let again = document_of(inputs(&convert(project, "tiled")));
    let ours = picture(project, map(project, name), 0);
    assert_same_picture(&picture(&again, map_of(&again, name), 0), &ours, 1, what);
}

#[test]
fn a_tile_object_is_filled_by_frames_of_any_size() {
    let mut project = village();
    let frames = [8, 16].map(|side| (project.add_picture(Image::new(art(side, side, 3))), Wait::fixed(100)));
    let tree = tile(&project, "props", 1);
    project.tilesets.tile_mut(tree).unwrap().art = animated(&frames);
    assert_drawn_alike(&project, "cave", "the tree");
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn a_hidden_group_takes_its_own_starred_tiles_along_and_leaves_the_shadows() {
    let mut game = game("real/mz");
    game.maps.truncate(1);
    let (chosen, set) = (game.maps[0].id, game.tilesets.find(game.maps[0].tilesets[0]).unwrap());
    let is_drawn = |tile: &&Tile| tile.autotile.is_none() && !look(&game, tile.id).is_blank();
    let starred = set.tiles.iter().filter(is_drawn).find(|tile| tile.flags(0).has(Flags::STAR)).unwrap().id;
    let room = game.map_mut(chosen).unwrap();
    (room.name, room.path) = ("room".to_owned(), "room.json".to_owned());
    room.shadows.set(Point::new(0, 1), 15);
    for layer in 0..4 {
        room.cells_mut(layer).set(Point::new(layer as i32, 0), Cell::of(starred));
    }
    let tile_layers = game.maps[0].layers.iter().enumerate().filter(|(_, layer)| layer.tiles().is_some());
    for (position, layer) in tile_layers {
        let mut project = game.clone();
        let group = Layer::new(project.new_id(), "hidden", Content::Group(vec![layer.clone()]));
        project.map_mut(chosen).unwrap().layers[position] = Layer { visible: false, ..group };
        assert_drawn_alike(&project, "room", &layer.name);
    }
}
