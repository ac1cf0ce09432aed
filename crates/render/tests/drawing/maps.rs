use super::*;
use retile_model::{Drawing, Orientation, Real, Rect, Tint};
use retile_render::{MapOptions, MapPicture, Raster, Time};

fn drawn(project: &Project, map: &Map, options: &MapOptions) -> Bitmap {
    MapPicture::new(project, map, options, Time::at(0)).bitmap()
}

fn plain(project: &Project, map: &Map) -> String {
    letters(&drawn(project, map, &MapOptions::default()))
}

#[test]
fn layers_stack_over_the_background_and_can_be_chosen() {
    let (mut project, [floor, dot]) = tiles(["gg gg", "r. .."]);
    let mut map = Map { background: Some(BLUE), ..empty_map(&mut project, Size::new(2, 1), 2, 2) };
    put(&mut map, 0, 0, 0, floor);
    put(&mut map, 1, 0, 0, dot);
    assert_eq!(plain(&project, &map), "rgbb ggbb");
    map.layers[1].visible = false;
    assert_eq!(plain(&project, &map), "ggbb ggbb");
    let options =
        MapOptions { layers: Some(vec![map.layers[1].id]), no_background: true, ..Default::default() };
    assert_eq!(letters(&drawn(&project, &map, &options)), "r... ....");
}

#[test]
fn opacity_dimming_tints_and_turns_reach_the_pixels() {
    let (mut project, [tile]) = tiles(["r. .."]);
    let mut map = empty_map(&mut project, Size::square(1), 2, 1);
    let layer = &mut map.layers[0];
    layer
        .cells
        .set(Point::default(), Cell { orientation: Orientation::new(1, false, false), ..Cell::of(tile) });
    layer.tints.set(Point::default(), Tint([-55, 300, -9]));
    layer.opacity = Real(0.5);
    let options = MapOptions { dimmed: vec![(layer.id, 128)], ..Default::default() };
    assert_eq!(drawn(&project, &map, &options).row(0), [[0; 4], [200, 255, 0, 64]]);
}

#[test]
fn an_oversized_tile_hangs_stands_or_shrinks_by_the_maps_rule() {
    let (mut project, [tall]) = tiles(["rr rr"]);
    let mut map = empty_map(&mut project, Size::square(3), 1, 1);
    put(&mut map, 0, 1, 1, tall);
    let mut by = |drawing| {
        map.drawing = drawing;
        plain(&project, &map)
    };
    assert_eq!(by(Drawing::TopLeft), "... .rr .rr");
    assert_eq!(by(Drawing::BottomLeft), ".rr .rr ...");
    assert_eq!(by(Drawing::Stretched), "... .r. ...");
}

#[test]
fn a_tile_far_into_a_map_may_be_larger_than_any_at_its_start() {
    let (mut project, [wide, wider]) = tiles(["gg", "rrrr"]);
    let mut map = Map { drawing: Drawing::TopLeft, ..empty_map(&mut project, Size::new(80, 1), 1, 1) };
    put(&mut map, 0, 0, 0, wide);
    put(&mut map, 0, 70, 0, wider);
    let picture = MapPicture::new(&project, &map, &MapOptions::default(), Time::at(0));
    assert_eq!(letters(&picture.painter()(Rect::new(73, 0, 2, 1))), "r.");
}

#[test]
fn an_oversized_tile_covers_later_cells_of_lower_layers() {
    let (mut project, [floor, wide]) = tiles(["g", "rr"]);
    let mut map = empty_map(&mut project, Size::new(3, 1), 1, 2);
    (0..3).for_each(|x| put(&mut map, 0, x, 0, floor));
    put(&mut map, 1, 0, 0, wide);
    assert_eq!(plain(&project, &map), "rrg");
}

#[test]
fn a_shadow_falls_once_on_a_map_with_oversized_tiles() {
    let (mut project, [wide]) = tiles(["rrrr rrrr"]);
    let mut map = empty_map(&mut project, Size::new(2, 1), 2, 3);
    put(&mut map, 0, 0, 0, wide);
    map.shadows.set(Point::new(1, 0), 1);
    assert_eq!(drawn(&project, &map, &MapOptions::default()).row(0), [RED, RED, [127, 0, 0, 255], RED]);
}

#[test]
fn part_of_a_hugely_enlarged_tile_is_drawn_without_the_rest() {
    let (mut project, [tile]) = tiles(["rg b."]);
    let mut map = empty_map(&mut project, Size::square(1), 2, 1);
    put(&mut map, 0, 0, 0, tile);
    map.shadows.set(Point::default(), 2);
    let options = MapOptions { cell: Some(Size::square(1_000_000)), ..Default::default() };
    let middle =
        MapPicture::new(&project, &map, &options, Time::at(0)).painter()(Rect::new(499_998, 499_999, 4, 2));
    assert_eq!(letters(&middle), "rr?? bb..");
}

#[test]
fn a_missing_image_shows_as_a_placeholder() {
    let (mut project, [tile]) = tiles(["rr rr"]);
    let image = project.tilesets.tile(tile).unwrap().picture(0).unwrap().image;
    project.set_image(image, Image::missing("lost.png"));
    let mut map = empty_map(&mut project, Size::square(1), 2, 1);
    put(&mut map, 0, 0, 0, tile);
    assert_eq!(plain(&project, &map), "?? ??");
}
