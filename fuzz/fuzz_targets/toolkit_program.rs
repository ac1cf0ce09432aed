#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| retile_fuzz::drop_as(&["Boards/out.brd", "Prg/man.prg"], data));
