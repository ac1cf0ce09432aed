#![no_main]

const NAMES: [&str; 7] = [
    "Chrs/start.tem",
    "Item/man.itm",
    "demo.gam",
    "Boards/out.brd",
    "Misc/man_s.anm",
    "Bitmap/a.tbm",
    "Tiles/char.tst",
];

libfuzzer_sys::fuzz_target!(|data: &[u8]| retile_fuzz::drop_as(&NAMES, data));
