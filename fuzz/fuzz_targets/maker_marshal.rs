#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| retile_fuzz::drop_as(
    &["Data/Map001.rvdata2", "Data/MapInfos.rvdata2", "Data/Tilesets.rvdata2", "Data/CommonEvents.rvdata2"],
    data
));
