//! RPG Toolkit's figures stand on their own layer: in Play, and as Tiled and Godot draw an export.

use crate::godot_runner::Godot;
use retile_model::{Bitmap, Cell, Document, Figure, Layer, Object, Point, Position, Rect, Size};
use retile_play::{Game, Start};
use retile_render::Time;
use retile_story::State;
use retile_tests::*;
use std::sync::Arc;

fn man(document: &Document) -> &Object {
    map_of(document, "out").objects().find(|it| it.look.is_some()).unwrap()
}

/// The demo, with a roof of one row of tiles over the head of the man outside, and the cell of his feet.
fn roofed_demo() -> (Document, Point) {
    let mut document = game("real/rpg-toolkit-game");
    let (id, feet, layer) = (map_of(&document, "out").id, man(&document).at.rounded(), document.new_id());
    let (map, cell) = (document.map_mut(id).unwrap(), Point::new(feet.x / 32, feet.y / 32));
    let (mut roof, tile) = (Layer::of_tiles(layer, "Roof", map.size), map.cells(0).get(cell).tile.unwrap());
    let row = Rect::new(cell.x - 2, cell.y - 1, 5, 1);
    row.points().for_each(|at| roof.tiles_mut().unwrap().cells.set(at, Cell::of(tile)));
    let objects = map.layers.iter().position(|layer| !layer.objects().is_empty()).unwrap();
    map.layers.insert(objects, roof);
    (document, cell)
}

/// The cells around the man, who must be partly under the roof and partly in view.
fn around_the_man(document: &Document, cell: Point) -> (Rect, Bitmap) {
    let area = Rect::new((cell.x - 1) * 32, (cell.y - 1) * 32, 96, 64);
    let drawn = |change: &dyn Fn(&mut Layer)| {
        let mut map = map_of(document, "out").clone();
        map.layers.iter_mut().for_each(change);
        picture(document, &map, 0).crop(area)
    };
    let whole = drawn(&|_| {});
    let without_man = drawn(&|layer| layer.visible &= layer.objects().is_empty());
    let on_top = drawn(&|layer| layer.objects_mut().into_iter().flatten().for_each(|it| it.storey = None));
    assert!(whole != without_man && whole != on_top);
    (area, whole)
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn tiled_draws_a_sprite_under_the_next_layer() {
    let (document, cell) = roofed_demo();
    let ((area, ours), output) = (around_the_man(&document, cell), convert(&document, "tiled"));
    let map = &output.files.iter().find(|file| file.path.ends_with("out.tmx")).unwrap().path;
    assert_same_picture(&rasterized(written(&output).path(), map, 0).crop(area), &ours, 0, "Tiled");
}

#[test]
#[cfg_attr(not(all(corpus, godot)), ignore = "RETILE_CORPUS or RETILE_GODOT is not set")]
fn godot_draws_a_sprite_under_the_next_layer() {
    let (document, cell) = roofed_demo();
    let ((area, ours), godot) =
        (around_the_man(&document, cell), Godot::import(&convert(&document, "godot")));
    let options = ["--display-driver", "x11", "--audio-driver", "Dummy"];
    godot.script(&options, "pictures", &["res://maps/out.tscn", "res://out.png"]);
    let theirs = decode_png(&std::fs::read(godot.project.path().join("out.png")).unwrap());
    assert_same_picture(&theirs.crop(area), &ours, 0, "Godot");
    godot.run(&["--headless", "--quit-after", "10"]);
}

/// The hero's picture with its place, where the hero is put on a cell and a layer of the board outside.
fn hero(document: &Document, cell: Point, layer: usize) -> (Point, Bitmap) {
    let map = Arc::new(map_of(document, "out").clone());
    let mut game = Game::new(document, &map, Start::Game(cell), State::new_game(document.story_of(&map)), 1);
    game.walk.layer = layer;
    let hero = game.scene(document, Time::at(0), &|_, _| true).people.remove(0);
    (hero.corner, hero.art.draw(document))
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn the_hero_is_under_higher_layers_and_behind_a_sprite_that_stands_nearer() {
    let (mut document, cell) = roofed_demo();
    let (id, top) = (map_of(&document, "out").id, map_of(&document, "out").tile_layers().count() - 1);
    let is_scenery = |document: &Document, cell: Point, layer: usize| {
        let ((corner, hero), scenery) =
            (hero(document, cell, layer), picture(document, map_of(document, "out"), 0));
        let part = Rect::new(32 * cell.x, 32 * cell.y + 4, 32, 24);
        let own = Vec::from_iter(part.points().filter(|&at| hero.get(at - corner)[3] > 0));
        assert!(own.len() > 20);
        own.into_iter().all(|at| hero.get(at - corner) == scenery.get(at))
    };
    let roofed = cell.offset(0, -1);
    assert!(is_scenery(&document, roofed, 0) && !is_scenery(&document, roofed, top));

    // The man becomes an opaque tile, so that he hides all of the hero's cell once his feet are lower.
    let tile = map_of(&document, "out").cells(0).get(cell).tile.unwrap();
    for (lower, hides) in [(-2.0, false), (2.0, true)] {
        let layers = Arc::make_mut(document.maps.iter_mut().find(|map| map.id == id).unwrap()).leaves_mut();
        let man = layers.filter_map(Layer::objects_mut).flatten().find(|it| it.look.is_some()).unwrap();
        man.at = Position::from(Size::square(32).cell(cell).origin()) + Position::new(16.0, 32.0 + lower);
        man.look.iter_mut().for_each(|look| (look.figure, look.lift) = (Figure::Tile { tile, shape: 0 }, 0));
        assert_eq!(is_scenery(&document, cell, 0), hides);
    }
}
