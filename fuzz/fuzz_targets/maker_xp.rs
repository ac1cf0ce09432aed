#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| retile_fuzz::drop_as(
    &["Data/Map001.rxdata", "Data/MapInfos.rxdata", "Data/Tilesets.rxdata", "Data/CommonEvents.rxdata"],
    data
));
