#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| retile_fuzz::drop_as(
    &["p/tileset.xml", "p/map.xml", "p/parallax.xml", "p/retile.json", "p/images/ground.png"],
    data
));
