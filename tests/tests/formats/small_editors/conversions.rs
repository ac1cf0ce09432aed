//! Projects that use everything the model has, written to formats that lack most of it.

use crate::handwritten::*;
use crate::support::*;
use fastrand::Rng;
use retile_model::autotile::Style;
use retile_model::maker::{Flags, MakerTile};
use retile_model::*;
use retile_tests::*;
use std::sync::Arc;

const CELL: Size = Size::square(4);
const PINK: Rgb = Rgb([255, 0, 255]);

fn random_picture(random: &mut Rng, project: &mut Document, size: Size) -> Picture {
    let mut colours = vec![[0; 4], PINK.opaque(), [255; 4], [0, 0, 0, 255], [random.u8(..), 90, 9, 255]];
    colours.extend(random.bool().then_some([200, 100, 50, random.u8(1..255)]));
    let bitmap = Bitmap::from_fn(size, |_| colours[random.usize(..colours.len())]);
    let file = random.bool().then(|| encode_png(&bitmap).into());
    project.add_picture(Image { path: "art.png".into(), pixels: Pixels::Decoded { bitmap, file } })
}

fn random_tile(random: &mut Rng, project: &mut Document, is_wild: bool) -> Tile {
    let kind = random.u8(..if is_wild { 6 } else { 2 });
    let size = |random: &mut Rng| match kind {
        2 | 3 => Size::new(random.u32(1..10), random.u32(1..10)),
        4 | 5 => Size::new(8, 12),
        _ => CELL,
    };
    let mut picture = |random: &mut Rng| {
        let size = size(random);
        random_picture(random, project, size)
    };
    let art = match kind % 2 {
        0 => Art::Still(picture(random)),
        _ => {
            let frames =
                (0..2).map(|_| Frame { picture: picture(random), wait: Wait { least: 50, greatest: 150 } });
            Art::Animated(Arc::new(Animation { name: "same".into(), frames: frames.collect() }))
        }
    };
    let mut tile = Tile { autotile: (kind >= 4).then_some(Style::Floor), ..Tile::new(project.new_id(), art) };
    let flags = Flags(random.choice([0, Flags::STAR, Flags::COUNTER]).unwrap());
    tile.attributes_mut().maker =
        Some(MakerTile { id: (kind >= 4).then_some(2816), flags, ..MakerTile::default() });
    tile
}

/// A tame one has at most two layers, of plain tiles from one set.
fn random_project(random: &mut Rng) -> Document {
    let (mut project, is_wild) = (Document::default(), random.u8(..4) > 0);
    for _ in 0..if is_wild { 2 } else { 1 } {
        let mut set = Tileset::new(project.new_id(), "set", CELL);
        (set.key, set.tiles) = (
            random.bool().then_some(PINK),
            (0..4).map(|_| random_tile(random, &mut project, is_wild)).collect(),
        );
        project.tilesets.add(set);
    }
    let tiles: Vec<Tile> = project.tilesets.iter().flat_map(|set| set.tiles.clone()).collect();
    let mut map = Map::new(project.new_id(), "map", Size::new(5, 4), CELL);
    map.drawing =
        random.choice([Drawing::TopLeft, Drawing::BottomLeft, Drawing::Stretched, Drawing::Maker]).unwrap();
    if is_wild && map.drawing == Drawing::Maker {
        map.shadows = Grid::from_fn(map.size, |_| random.u8(..16) * random.u8(..2));
    }
    for _ in 0..random.usize(1..if is_wild { 5 } else { 3 }) {
        let mut layer = Layer::of_tiles(project.new_id(), "layer", map.size);
        let TileLayer { cells, tints } = layer.tiles_mut().unwrap();
        for at in map.size.rect().points() {
            let Some(tile) = tiles.get(random.usize(..tiles.len() + 3)) else { continue };
            let mut cell = Cell { shape: tile.autotile.map_or(0, |_| random.u8(..48)), ..Cell::of(tile.id) };
            if is_wild {
                cell.orientation = Orientation::new(random.u8(..4), random.bool(), random.bool());
                tints.set(at, Tint([random.i16(..1).max(-1) * 40 * random.i16(0..2), 0, 0]));
            }
            cells.set(at, cell);
        }
        layer.opacity = Number::from(if is_wild && random.u8(..4) == 0 { 0.5 } else { 1.0 });
        map.layers.push(layer);
    }
    project.add_map(map);
    project
}

fn without_partial_alpha(mut bitmap: Bitmap) -> Bitmap {
    bitmap.pixels_mut().iter_mut().for_each(|pixel| pixel[3] = if pixel[3] < 128 { 0 } else { 255 });
    bitmap
}

#[track_caller]
fn assert_each_loss_is_told_once(output: &retile_formats::Output) {
    output
        .losses
        .iter()
        .for_each(|loss| assert_says_once(&output.losses, loss.message.split(" (").next().unwrap()));
}

#[test]
fn any_map_keeps_its_look_and_its_animations_in_tat() {
    for_seeds(60, |random| {
        let project = random_project(random);
        let output = convert(&project, "tat");
        assert_each_loss_is_told_once(&output);
        let again = clean(opened(&files_of(&output)));
        let is_cut = output.losses.iter().any(|loss| loss.message.contains("still tiles"));
        for time in [0, 120].into_iter().take(if is_cut { 1 } else { 2 }) {
            let [before, after] = [&project, &again].map(|project| picture(project, &project.maps[0], time));
            assert_same_picture(&after, &before, if is_cut { 2 } else { 0 }, "the map");
        }
    });
}

#[test]
fn any_map_keeps_its_look_in_game_map_editor() {
    for_seeds(100, |random| {
        let project = random_project(random);
        let output = convert(&project, "game-map-editor");
        assert_each_loss_is_told_once(&output);
        let again = clean(opened(&files_of(&output)));
        // A pixel that would be mistaken for the mask moves by one.
        assert_same_picture(&first_map(&again), &without_partial_alpha(first_map(&project)), 1, "the map");
    });
}

#[test]
fn any_tileset_keeps_every_frame_of_every_shape_in_m3() {
    for_seeds(20, |random| {
        let project = random_project(random);
        let output = convert(&project, "m3");
        assert_each_loss_is_told_once(&output);
        assert_says_once(&output.losses, "holds no maps");
        let again = clean(opened(&files_of(&output)));
        let looks = |project: &Document| {
            let mut looks = Vec::new();
            for tile in project.tilesets.iter().flat_map(|set| &set.tiles) {
                for shape in 0..tile.autotile.map_or(1, Style::shapes) {
                    let sprite =
                        |frame| retile_render::Sprite { shape, frame, ..retile_render::Sprite::of(tile.id) };
                    looks.push((
                        tile.plays(),
                        tile.pictures()
                            .zip(0..)
                            .map(|(_, frame)| sprite(frame).draw(project))
                            .collect::<Vec<_>>(),
                    ));
                }
            }
            looks
        };
        assert!(looks(&again) == looks(&project));
    });
}

#[test]
fn a_sheet_keeps_its_tiles_through_every_format_in_turn() {
    let mut bitmap = noise(&mut Rng::with_seed(0), Size::new(96, 64));
    bitmap.set(Point::new(40, 3), [0; 4]);
    // Noise has no grid to guess.
    let mut editor = retile_editor::Editor::new(opened(&[file("art.png", encode_png(&bitmap))]).document);
    let cut = retile_formats::maker::SheetChange::Cut { tile: Size::square(32), margin: 0, spacing: 0 };
    retile_model::pace::finish(editor.change_sheet(editor.document().tilesets[0].id, &cut)).unwrap();
    let first = editor.document().clone();
    let mut project = first.clone();
    for target in ["rpg-toolkit", "tat", "game-map-editor", "tat", "m3", "rpg-toolkit"] {
        project = clean(opened(&saved(&project, target)));
        assert_eq!(project.tilesets.len(), 1, "{target:?}");
        assert_eq!(tiles(&project, &project.tilesets[0]), tiles(&first, &first.tilesets[0]), "{target:?}");
    }
}

#[test]
fn what_blocks_the_way_still_does() {
    let project = clean(opened(&town()));
    let output = convert(&project, "tat");
    assert_eq!(output.files[0].path, "town.zip");
    assert_says_once(&output.losses, "Floor and Things: keys and behaviours are not kept (3 tiles).");
    assert_says_once(&output.losses, "town: the map number is not kept");
    let tat = clean(opened(&files_of(&output)));
    assert_eq!(
        [0, 1].map(|x| tat.maps[0].cells(0).get(Point::new(x, 0)).collision),
        [Collision::None, Collision::Full]
    );

    let m3 = clean(opened(&saved(&project, "m3")));
    let walkable = m3.tilesets[0].tiles.iter().map(|tile| tile.attributes.m3.as_ref().unwrap().walkable);
    assert_eq!(walkable.collect::<Vec<_>>(), [true, false]);

    let board = clean(opened(&[file("old.brd", old_board(3, 0)), file("grey.tst", grey_tst(&[100]))]));
    let output = convert(&board, "game-map-editor");
    for words in [
        "redrawn",
        "tile types are not kept (2 cells)",
        "(1 object)",
        "properties are not kept",
        "background colour",
    ] {
        assert_says_once(&output.losses, words);
    }
    let map = clean(opened(&files_of(&output)));
    let behaviour =
        |x| map.tilesets.tile(map.maps[0].cells(0).get(Point::new(x, 0)).tile?)?.attributes.behaviour.clone();
    assert_eq!([0, 1].map(behaviour), [Some("NoGo".into()), Some(String::new())]);
}

#[test]
fn no_go_blocks_the_way_in_any_case_and_with_spaces() {
    for (behaviour, blocks) in [("NoGo", true), (" nogo ", true), ("Go", false)] {
        let mut project = clean(opened(&[file("a.tst", grey_tst(&[1]))]));
        let tile = project.tilesets[0].tiles[0].id;
        project.tilesets.tile_mut(tile).unwrap().attributes_mut().behaviour = Some(behaviour.into());
        let files = saved(&project, "tiled");
        assert_eq!(String::from_utf8_lossy(bytes_of(&files, "a.tsx")).contains("<objectgroup"), blocks);
    }
}

#[test]
fn a_tat_project_lists_what_a_tileset_file_lacks() {
    let output = convert(&clean(opened(&within("game", tat_project(&mut Rng::with_seed(1))))), "rpg-toolkit");
    for words in [
        "animations are not kept",
        "holds no maps",
        "parallax presets",
        "code groups",
        "other files of a TaT project are not kept (4 files)",
    ] {
        assert_says_once(&output.losses, words);
    }
}
