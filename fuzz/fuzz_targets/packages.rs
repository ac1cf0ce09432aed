#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| retile_fuzz::drop_as(&["a.7z", "b.lzh", "c.exe"], data));
