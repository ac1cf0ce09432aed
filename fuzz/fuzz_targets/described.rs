#![no_main]
//! The input is a sheet's tile size, grid and slots, then its details before compression. The rows around them
//! get a valid checksum, which would otherwise stop nearly every input.

use retile_model::{Bitmap, Point, Size};
use std::io::Read;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&[side, columns, rows, slots_high, slots_low], json)) = data.split_first_chunk() else {
        return;
    };
    let [side, columns, rows] = [side % 4, columns % 16, rows % 32].map(|count| u32::from(count) + 1);
    let mut details = Vec::new();
    if !json.is_empty() {
        flate2::read::ZlibEncoder::new(json, flate2::Compression::fast()).read_to_end(&mut details).unwrap();
    }
    let fields = [
        &(side as u16).to_be_bytes().repeat(2)[..],
        &columns.to_be_bytes(),
        &rows.to_be_bytes(),
        &[slots_high, slots_low],
        &(details.len() as u32).to_be_bytes(),
        &[0; 4],
    ]
    .concat();
    let flags: Vec<u8> = data.iter().copied().cycle().take(3 * (columns * rows) as usize).collect();
    let checksum = crc32fast::hash(&[&fields[..], &flags, &details].concat());
    let header = [&b"RETILE\x01"[..], &checksum.to_be_bytes(), &fields].concat();

    let width = side * columns;
    let lines: Vec<&[u8]> =
        [&header, &flags, &details].iter().flat_map(|part| part.chunks(3 * width as usize)).collect();
    let height = side * rows + lines.len() as u32;
    let sheet = Bitmap::from_fn(Size::new(width, height), |Point { x, y }| {
        let line = lines.get((height - 1 - y as u32) as usize).copied().unwrap_or_default();
        let byte = |channel: usize| line.get(3 * x as usize + channel).copied().unwrap_or(0);
        [byte(0), byte(1), byte(2), 255]
    });
    retile_fuzz::drop_as(&["sheet.png"], &retile_render::png_bytes(&sheet, &mut |_| {}).unwrap());
});
