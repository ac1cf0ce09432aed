#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| retile_fuzz::drop_as(
    &[
        "g/PBS/map_connections.txt",
        "g/Data/connections.dat",
        "g/js/plugins.js",
        "g/Data/Map001.rxdata",
        "g/Data/Map002.rxdata"
    ],
    data
));
