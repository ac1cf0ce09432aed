#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| retile_fuzz::drop_as(
    &["map.tmj", "set.tsj", "thing.tj", "all.world", "all.tiled-project"],
    data
));
