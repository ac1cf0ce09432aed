#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| retile_fuzz::drop_as(
    &["Data/Map001.rvdata", "Data/MapInfos.rvdata", "Data/System.rvdata", "Data/CommonEvents.rvdata"],
    data
));
