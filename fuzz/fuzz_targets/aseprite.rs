#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| retile_fuzz::drop_as(&["a.aseprite", "b.tmx"], data));
