#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| retile_fuzz::drop_as(
    &["Map0001.lmu", "RPG_RT.lmt", "RPG_RT.ldb", "RPG_RT.ini"],
    data
));
