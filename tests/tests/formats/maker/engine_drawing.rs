//! What the engines draw beyond their maps' cells.

use crate::support::*;
use retile_formats::InputFile;
use retile_model::maker::Slot;
use retile_model::{Cell, Point};
use retile_tests::*;

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn a_charset_of_one_figure_keeps_its_frames() {
    let case = "rm2k-charset-of-one-figure";
    assert_shows_as_reported(&clean(opened(reported(case))), case);
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn a_wall_of_vx_shades_the_floor_to_its_right_in_the_game() {
    let mut document = game("real/vx");
    let set = document.tilesets[0].clone();
    let first = |slot| set.tiles.iter().find(|it| it.attributes.maker.as_ref().unwrap().slot() == Some(slot));
    let [floor, wall] = [Slot::A2, Slot::A4].map(|slot| Cell::of(first(slot).unwrap().id));
    let id = map_of(&document, "Map002").id;
    let map = document.map_mut(id).unwrap();
    map.layers.retain(|layer| layer.name == "Layer 1");
    for at in map.size.rect().points() {
        let cell = if at.x == 2 && (2..4).contains(&at.y) { wall } else { floor };
        map.layers[0].tiles_mut().unwrap().cells.set(at, cell);
    }
    let map = document.map(id).unwrap();
    let (plain, shaded) = (picture(&document, map, 0), in_game_picture(&document, map));
    let is_darker = |at: &Point| plain.get(*at)[3] == 255 && plain.get(*at) != shaded.get(*at);
    let darker: Vec<_> = plain.size().rect().points().filter(is_darker).collect();
    assert_eq!(darker, Vec::from_iter(retile_model::Rect::new(96, 96, 16, 32).points()));
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn an_enabled_plugin_that_draws_scenery_is_named_once() {
    for (case, plugin) in
        [("mv-doodads", "YEP_GridFreeDoodads"), ("mv-painted-ground-overlay", "OrangeOverlay")]
    {
        let result = opened(reported(case));
        assert_says_once(&result.diagnostics, &format!("draws scenery that is not shown here: {plugin}."));
        for (from, to) in [("true", "false"), (plugin, "BattleOverlay")] {
            let changed = |file: InputFile| match file.path.ends_with(".js") {
                true => InputFile::found(
                    &file.path,
                    String::from_utf8_lossy(&file.bytes).replace(from, to).into(),
                ),
                false => file,
            };
            clean(opened(reported(case).into_iter().map(changed)));
        }
    }
}
