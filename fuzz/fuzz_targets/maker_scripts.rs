#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| retile_fuzz::drop_as(
    &[
        "data/Map001.json",
        "data/CommonEvents.json",
        "data/System.json",
        "data/Actors.json",
        "data/Items.json"
    ],
    data
));
