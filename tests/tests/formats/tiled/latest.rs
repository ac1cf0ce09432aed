//! What Tiled 1.12 added, and spellings that it accepts.

use retile_formats::InputFile;
use retile_model::*;
use retile_tests::*;

const SQUARE: &str = r#"orientation="orthogonal""#;

/// A map of 4×3 cells with a layer of tiles, and `more` above that.
fn level(attributes: &str, more: &str) -> Vec<InputFile> {
    let map = format!(
        r#"<map version="1.10" {attributes} width="4" height="3" tilewidth="16" tileheight="16">
<tileset firstgid="1" name="art" tilewidth="16" tileheight="16" tilecount="4" columns="4"><image source="art.png" width="64" height="16"/></tileset>
<tileset firstgid="5" name="tall" tilewidth="8" tileheight="16" tilecount="8" columns="8" objectalignment="top"><image source="art.png" width="64" height="16"/></tileset>
<layer id="1" name="Ground" width="4" height="3"><data encoding="csv">1,2,3,4,4,0,2,1,2,2,0,3</data></layer>{more}</map>"#
    );
    let mut sheet = art(64, 16, 3);
    sheet.pixels_mut().iter_mut().for_each(|pixel| pixel[3] = 255);
    vec![text_file("level.tmx", &map), png("art.png", &sheet)]
}

fn first_picture(document: &Document) -> Bitmap {
    picture(document, &document.maps[0], 0)
}

/// Checks that TMX, JSON and the project file all bring back the same picture, layers and objects.
#[track_caller]
fn assert_survives(document: &Document) {
    let meaning = |map: &Map| {
        let objects = map.objects().map(|it| (it.at, it.size, it.opacity, std::mem::discriminant(&it.shape)));
        (map.projection, Vec::from_iter(map.all_layers().map(|it| it.blend)), Vec::from_iter(objects))
    };
    for (format, settings) in [("tiled", &[][..]), ("tiled", &[("json", "on")]), ("retile", &[])] {
        let again = clean(opened(inputs(&convert_with(document, format, settings))));
        assert_eq!(meaning(&again.maps[0]), meaning(&document.maps[0]), "{format} {settings:?}");
        assert_same_picture(&first_picture(&again), &first_picture(document), 0, format);
    }
}

#[track_caller]
fn assert_drawn_as_in_tiled(files: Vec<InputFile>, what: &str) {
    let expected = rasterized_by_latest(folder(&files).path(), "level.tmx");
    let document = clean(opened(files));
    assert_eq!(difference(&first_picture(&document), &expected), 0.0, "{what}");
    assert_survives(&document);
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn the_reported_maps_give_their_pictures_and_go_back_as_they_came() {
    for name in ["oblique", "multiply-layer", "object-opacity", "aseprite-image"] {
        let document = clean(open_path(&corpus(&format!("reported/tiled-{name}/in"))));
        let expected = corpus_png(&format!("reported/tiled-{name}/expected.png"));
        assert_same_picture(&first_picture(&document), &expected, 2, name);
        assert_survives(&document);
    }
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn every_blend_mode_draws_as_in_tiled() {
    let modes = "add multiply screen overlay darken lighten color-dodge color-burn hard-light soft-light difference exclusion";
    for mode in modes.split(' ') {
        let layers = format!(
            r#"<layer id="2" name="Cells" width="4" height="3" mode="{mode}" opacity="0.75"><data encoding="csv">3,3,0,0,1,1,0,0,0,0,0,0</data></layer>
<objectgroup id="3" name="Things" mode="{mode}"><object id="1" gid="4" x="40" y="24" width="16" height="16"/></objectgroup>
<group id="5" name="Group" mode="difference"><imagelayer id="4" name="Picture" mode="{mode}" repeaty="0"><image source="strip.png"/></imagelayer></group>"#
        );
        let mut files = level(SQUARE, &layers);
        files.push(png(
            "strip.png",
            &Bitmap::from_fn(Size::new(64, 48), |at| [200, 30, 90, if at.y > 40 { 255 } else { 0 }]),
        ));
        assert_drawn_as_in_tiled(files, mode);
    }
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn a_picture_grows_by_tile_layers_offsets_and_to_hold_each_image_layer() {
    let image = |attributes: &str| {
        format!(r#"<imagelayer name="Picture" {attributes}><image source="art.png"/></imagelayer>"#)
    };
    let moved = r#"<layer name="Moved" width="4" height="3" offsetx="5" offsety="-3"><data encoding="csv">1,0,0,0,0,0,0,0,0,0,0,2</data></layer>"#;
    for layers in [
        image(r#"offsetx="0" offsety="8""#),
        image(r#"offsetx="-20" offsety="44""#) + moved,
        image(r#"offsetx="30" offsety="-9" repeatx="1""#),
        format!(r#"<group name="Group" offsetx="7" visible="0">{}</group>"#, image(r#"offsetx="2.5""#)),
        r#"<objectgroup name="Things" offsetx="40" offsety="-40"/>"#.to_owned(),
    ] {
        assert_drawn_as_in_tiled(level(SQUARE, &layers), &layers);
    }
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn tiled_keeps_a_written_image_layer_that_is_only_moved_down() {
    let layer =
        r#"<imagelayer name="Picture" offsetx="0" offsety="8"><image source="art.png"/></imagelayer>"#;
    let document = clean(opened(level(SQUARE, layer)));
    assert_drawn_as_in_tiled(inputs(&convert(&document, "tiled")), "the written map");
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn oblique_maps_draw_as_in_tiled_whichever_way_they_lean() {
    let more = r#"<objectgroup id="2" name="Things"><object id="1" gid="2" x="16" y="32" width="16" height="16"/></objectgroup>
<imagelayer id="3" name="Sign"><image source="sign.png"/></imagelayer>"#;
    for skew in [r#"skewx="-6""#, r#"skewx="40" renderorder="left-up""#, r#"skewx="3" skewy="-5""#] {
        let mut files = level(&format!(r#"orientation="oblique" {skew}"#), more);
        files.push(png("sign.png", &Bitmap::filled(Size::square(5), [255, 0, 0, 255])));
        assert_drawn_as_in_tiled(files, skew);
    }
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn tile_objects_with_the_diagonal_bit_draw_as_in_tiled() {
    let object = |(id, flips): (u32, u32)| {
        let (gid, x) = (flips << 28 | if id % 2 == 0 { 2 } else { 6 }, 14 * id + 4);
        format!(
            r#"<object id="{}" gid="{gid}" x="{x}" y="24" width="{}" height="16"/>"#,
            id + 1,
            16 - id % 2 * 8
        )
    };
    let objects: String = (0..).zip([0x2, 0x6, 0xa, 0xe]).map(object).collect();
    assert_drawn_as_in_tiled(
        level(SQUARE, &format!(r#"<objectgroup id="2" name="Things">{objects}</objectgroup>"#)),
        "objects",
    );
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn the_picture_of_an_infinite_isometric_map_hangs_from_its_stated_height() {
    let document = game("reported/tiled-infinite-isometric-image-layer/in");
    let phaser = document_of(inputs(&convert(&document, "phaser")));
    for document in [&document, &phaser] {
        let drawn = first_picture(document);
        let left = |rows: std::ops::Range<i32>| {
            drawn
                .size()
                .rect()
                .points()
                .filter(|at| rows.contains(&at.y) && drawn.get(*at)[3] > 0)
                .map(|at| at.x)
                .min()
        };
        assert_eq!(left(40..48).unwrap() - left(0..8).unwrap(), 40);
    }
    assert_survives(&document);
}

#[test]
fn a_tint_without_its_hash_is_ignored_and_whole_numbers_may_have_a_point() {
    let plain = first_picture(&clean(opened(level(SQUARE, ""))));
    let mut files = level(SQUARE, "");
    let text = String::from_utf8_lossy(&files[0].bytes)
        .replace(r#"name="Ground""#, r#"name="Ground" tintcolor="ff0000""#);
    files[0] = text_file("level.tmx", &text.replace(r#""16""#, r#""16.0""#).replace(",3,", ",3.0,"));
    let document = clean(opened(files.clone()));
    assert_same_picture(&first_picture(&document), &plain, 0, "XML");
    let json =
        String::from_utf8_lossy(bytes(&convert_with(&document, "tiled", &[("json", "on")]), "level.tmj"))
            .into_owned();
    let pointed = json.replace(":16", ":16.0").replace(":4", ":4.0").replace(",3,", ",3.0,");
    assert_ne!(pointed, json);
    files[0] = text_file("level.tmj", &pointed);
    assert_same_picture(&first_picture(&clean(opened(files))), &plain, 0, "JSON");
}

#[test]
fn godot_gets_what_it_can_hold_and_the_rest_is_reported() {
    let more = r#"<layer id="2" name="Light" width="4" height="3" mode="add"><data encoding="csv">1,0,0,0,0,0,0,0,0,0,0,0</data></layer>
<objectgroup id="3" name="Things" mode="screen"><object id="1" gid="2" x="16" y="32" opacity="0.5"/>
<object id="2" x="1" y="1" width="9" height="20"><capsule/></object></objectgroup>"#;
    let document = clean(opened(level(r#"orientation="oblique" skewx="4""#, more)));
    let output = convert(&document, "godot");
    let scene = String::from_utf8_lossy(bytes(&output, "maps/level.tscn"));
    for carried in
        ["blend_mode = 1", "modulate = Color(1, 1, 1, 0.5)", "CollisionPolygon2D", "Vector2(16, 32)"]
    {
        assert!(scene.contains(carried), "no {carried} in {scene}");
    }
    assert_loses(&output, "oblique maps lose their skew");
    assert_loses(&output, "blend modes are not kept, so such layers cover what is under them (1 layer)");
    assert_loses(&convert(&document, "phaser"), "Phaser has no oblique maps");
}

#[test]
fn an_earlier_release_kept_them_as_markup_which_now_takes_effect() {
    let mut document =
        clean(opened(level(SQUARE, r#"<objectgroup id="2" name="Things"><object id="1"/></objectgroup>"#)));
    let kept = |markup: &str| Remainder { number: None, markup: markup.to_owned(), report_as_loss: true };
    let map = document.map_mut(document.maps[0].id).unwrap();
    map.layers[0].remainder = kept(r#"<layer mode="multiply"><retile/></layer>"#);
    map.layers[1].objects_mut().unwrap()[0].remainder =
        kept(r#"<object opacity="0.25"><capsule/><retile/></object>"#);
    let again = document_of(inputs(&convert(&document, "retile")));
    let (layer, object) = (&again.maps[0].layers[0], again.maps[0].objects().next().unwrap());
    assert_eq!((layer.blend, &object.shape, object.opacity.get()), (Blend::Multiply, &Shape::Capsule, 0.25));
    assert!(!layer.remainder.report_as_loss && !object.remainder.report_as_loss);
}

#[test]
fn a_skew_that_flattens_the_cells_is_refused() {
    assert_says(
        &opened(level(r#"orientation="oblique" skewx="32" skewy="8""#, "")),
        "flattens the cells into a line",
    );
}
