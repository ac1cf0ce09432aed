//! Aseprite's files, beside the pictures that Aseprite made of them.

use retile_formats::{InputFile, Severity, decode_image};
use retile_model::*;
use retile_tests::*;

fn real(name: &str) -> Document {
    game(&format!("real/aseprite/{name}.aseprite"))
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn every_frame_equals_aseprites_own_picture() {
    for (name, count) in [("indexed", 1), ("layers_and_tags", 4), ("linked_cels", 3), ("transparency", 2)] {
        let document = real(name);
        for frame in 0..count {
            let ours = document.read(document.tilesets[0].tiles[frame].picture(0).unwrap()).unwrap();
            assert_same_picture(
                &ours,
                &corpus_png(&format!("real/aseprite/{name}_0{}.png", frame + 1)),
                0,
                name,
            );
        }
    }
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn tilemaps_open_as_maps_that_draw_their_canvas_and_go_out_to_tiled() {
    for name in ["tilemap", "tilemap_indexed"] {
        let (document, expected) = (real(name), corpus_png(&format!("real/aseprite/{name}.png")));
        assert!(!document.maps[0].used_tiles().is_empty());
        for format in ["tiled", "retile"] {
            let again = document_of(inputs(&convert(&document, format)));
            assert_same_picture(&picture(&again, &again.maps[0], 0), &expected, 0, name);
        }
        let bytes = std::fs::read(corpus(&format!("real/aseprite/{name}.aseprite"))).unwrap();
        assert_same_picture(decode_image("", &bytes.into()).unwrap().bitmap().unwrap(), &expected, 0, name);
    }
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn a_tileset_has_aseprites_tiles_in_their_order() {
    let (document, strip) = (real("tileset"), corpus_png("real/aseprite/tileset.png"));
    let set = &document.tilesets[0];
    assert_eq!(set.tiles.len() as u32 * set.tile_size.height, strip.size().height);
    for (tile, row) in set.tiles.iter().zip(0..) {
        let expected = strip.crop(set.tile_size.cell(Point::new(0, row)));
        assert_same_picture(&document.read(tile.picture(0).unwrap()).unwrap(), &expected, 0, "a tile");
    }
}

fn words(values: &[u16]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

/// A zlib stream of one stored block.
fn packed(bytes: &[u8]) -> Vec<u8> {
    let add = |(low, high): (u32, u32), byte: &u8| {
        ((low + u32::from(*byte)) % 65521, (high + low + u32::from(*byte)) % 65521)
    };
    let ((low, high), length) = (bytes.iter().fold((1, 0), add), bytes.len() as u16);
    [&[0x78, 1, 1][..], &words(&[length, !length]), bytes, &(high << 16 | low).to_be_bytes()].concat()
}

/// A frame or a chunk.
fn record(kind: u16, parts: &[&[u8]]) -> Vec<u8> {
    let body = parts.concat();
    [&(body.len() as u32 + 6).to_le_bytes()[..], &kind.to_le_bytes(), &body].concat()
}

/// An RGBA file whose frames last 100 ms, 200 ms and so on.
fn file(side: u16, frames: &[Vec<Vec<u8>>]) -> InputFile {
    let mut bytes = words(&[0, 0, 0xa5e0, frames.len() as u16, side, side, 32, 1]);
    bytes.resize(128, 0);
    for (chunks, number) in frames.iter().zip(1u16..) {
        bytes.extend(record(
            0xf1fa,
            &[&words(&[chunks.len() as u16, number.wrapping_mul(100), 0, 0, 0]), &chunks.concat()],
        ));
    }
    InputFile::new("art.aseprite", bytes)
}

fn layer(tileset: Option<u16>) -> Vec<u8> {
    let kind = if tileset.is_some() { 2 } else { 0 };
    record(0x2004, &[&words(&[3, kind, 0, 0, 0, 0, 255, 0, 1]), b"L", &words(&[tileset.unwrap_or(0), 0])])
}

fn cel(layer: u16, x: u16, kind: u16, content: &[&[u8]]) -> Vec<u8> {
    record(0x2005, &[&words(&[layer, x, 0]), &[255], &words(&[kind]), &[0; 7], &content.concat()])
}

fn dot(red: u8) -> Vec<u8> {
    cel(0, 0, 0, &[&words(&[1, 1]), &[red, 0, 0, 255]])
}

/// The empty tile, and one of 2×2 pixels whose reds are 1 to 4.
fn tileset() -> Vec<u8> {
    let tiles = packed(&[vec![0; 16], (1..=4).flat_map(|red| [red, 0, 0, 255]).collect()].concat());
    record(
        0x2023,
        &[&words(&[0, 0, 6, 0, 2, 0, 2, 2, 1]), &[0; 16], &words(&[tiles.len() as u16, 0]), &tiles],
    )
}

fn tilemap(layer: u16, x: u16, cells: [u32; 4]) -> Vec<u8> {
    let masks = [0x1fff_ffffu32, 1 << 31, 1 << 30, 1 << 29].map(u32::to_le_bytes);
    let cells = packed(cells.map(u32::to_le_bytes).as_flattened());
    cel(layer, x, 3, &[&words(&[2, 2, 32]), masks.as_flattened(), &[0; 10], &cells])
}

#[test]
fn tags_become_animations_with_their_timings_and_directions() {
    let tag = |direction: u8, name: &[u8]| {
        [&words(&[0, 2])[..], &[direction], &[0; 12], &words(&[1]), name].concat()
    };
    let tags = record(0x2018, &[&words(&[3, 0, 0, 0, 0]), &tag(0, b"a"), &tag(1, b"b"), &tag(2, b"c")]);
    let document = clean(opened([file(1, &[vec![layer(None), tags, dot(1)], vec![dot(2)], vec![dot(3)]])]));
    let frame = |frame: &Frame| (document.read(frame.picture).unwrap().pixels()[0][0], frame.wait.mean());
    let animations = document.tilesets[0].tiles[3..].iter();
    let found = Vec::from_iter(
        animations.map(|it| (&*it.attributes.name, Vec::from_iter(it.frames().iter().map(frame)))),
    );
    let frames = |order: &[u8]| Vec::from_iter(order.iter().map(|&red| (red, 100 * u32::from(red))));
    assert_eq!(found, [("a", frames(&[1, 2, 3])), ("b", frames(&[3, 2, 1])), ("c", frames(&[1, 2, 3, 2]))]);
}

#[test]
fn flips_are_kept_and_a_layer_off_the_grid_becomes_a_picture() {
    let flipped = tilemap(0, 0, [1 | 1 << 31, 1 | 1 << 30, 1 | 1 << 29, 0]);
    let file =
        file(4, &[vec![tileset(), layer(Some(0)), layer(Some(0)), flipped, tilemap(1, 1, [0, 0, 0, 1])]]);
    let as_picture = decode_image("", &file.bytes).unwrap();
    let opened = opened([file]);
    assert_says(&opened, "became pictures");
    let drawn = picture(&opened.document, &opened.document.maps[0], 0);
    assert_eq!(
        Vec::from_iter(drawn.pixels().iter().map(|it| it[0])),
        [2, 1, 3, 4, 4, 3, 1, 2, 1, 3, 0, 1, 2, 4, 0, 3]
    );
    assert_same_picture(as_picture.bitmap().unwrap(), &drawn, 0, "the canvas");
}

#[test]
fn a_damaged_file_is_refused_by_name_wherever_it_is_cut_or_changed() {
    let notes = record(0x2020, &[&words(&[4, 0, 0, 0, 1, 0])]);
    let whole = file(
        4,
        &[vec![tileset(), layer(Some(0)), notes, tilemap(0, 0, [1; 4])], vec![cel(0, 0, 1, &[&[0, 0]])]],
    )
    .bytes;
    for at in 14..whole.len() {
        let cut = opened([InputFile::new("art.aseprite", whole[..at].to_vec())]);
        assert!(
            cut.diagnostics.iter().any(|it| it.severity == Severity::Error && it.file == "art.aseprite"),
            "{at}"
        );
        let mut changed = whole.to_vec();
        changed[at] ^= 0xff;
        let changed = opened([InputFile::new("art.aseprite", changed)]);
        assert!(
            !changed.document.is_empty()
                || changed.diagnostics.iter().any(|it| it.severity == Severity::Error),
            "{at}"
        );
    }
}

#[test]
fn frames_past_the_limits_are_refused_before_they_are_drawn() {
    let (opened, usage) =
        crate::drops::counting_allocator::measure(|| opened([file(8000, &vec![Vec::new(); 100])]));
    assert_says(&opened, "limit of 1 GiB");
    assert!(usage.peak < 1 << 20, "{usage:?}");
}
