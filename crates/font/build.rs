//! Packs the font. `src/lib.rs` has the layout.

use encoding_rs::{BIG5, EUC_KR, Encoding, GBK, SHIFT_JIS};
use lzma_rust2::{LzmaOptions, LzmaWriter};
use std::io::{Result, Write};
use std::path::Path;

/// Whether a letter belongs to a script that the font leaves out. Most of those cannot be set letter by letter from
/// the left. Latin, Greek, Cyrillic, Armenian, Georgian, Chinese, Japanese and Korean stay, and so do symbols.
fn is_of_another_script(letter: char) -> bool {
    matches!(
        u32::from(letter),
        0x590..0x10a0 | 0x1100..0x1d00 | 0x2c80..0x2e00 | 0x2e80..0x2fe0 | 0xa000..0xac00 | 0xd7a4..0xf900 | 0xfb1d..0xfe00 | 0xfe70..0xff00
    )
}

/// Whether a letter is an ideograph that none of JIS X 0208, GB 2312, Big5 and KS X 1001 has. Those are two fifths of
/// all ideographs, and hardly any text has one.
fn is_rare(letter: char) -> bool {
    let bytes = |encoding: &'static Encoding| {
        let text = letter.to_string();
        let (bytes, _, is_lacking) = encoding.encode(&text);
        (!is_lacking).then(|| bytes.into_owned())
    };
    let is_in_gb_2312 = || bytes(GBK).is_some_and(|bytes| bytes.iter().all(|&byte| byte > 0xa0));
    matches!(letter, '\u{3400}'..='\u{4dbf}' | '\u{4e00}'..='\u{9fff}')
        && !([SHIFT_JIS, BIG5, EUC_KR].into_iter().any(|encoding| bytes(encoding).is_some())
            || is_in_gb_2312())
}

fn main() -> Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    let folder = std::env::var_os("OUT_DIR").expect("Cargo names the folder");
    for (name, codes) in [("alphabets", 0..0x3400), ("ideographs", 0x3400..0x1_0000)] {
        let glyphs = Vec::from_iter(codes.map(|code| {
            unifont::get_glyph(char::from_u32(code).filter(|&it| !is_rare(it) && !is_of_another_script(it))?)
        }));
        let mut bytes = Vec::from_iter(glyphs.iter().map(|glyph| glyph.map_or(0, |it| it.get_width() as u8)));
        for (left, glyph) in [0, 8].into_iter().flat_map(|left| glyphs.iter().map(move |glyph| (left, glyph)))
        {
            let bit =
                |x: usize, y: usize| u8::from(glyph.is_some_and(|it| it.get_pixel(left + x, y))) << (7 - x);
            bytes.extend((0..16).map(|y| (0..8).map(|x| bit(x, y)).sum::<u8>()));
        }
        let options = LzmaOptions { dict_size: 2 << 20, lc: 4, pb: 0, ..LzmaOptions::with_preset(6) };
        let mut packer = LzmaWriter::new_use_header(Vec::new(), &options, Some(bytes.len() as u64))?;
        packer.write_all(&bytes)?;
        std::fs::write(Path::new(&folder).join(name), packer.finish()?)?;
    }
    Ok(())
}
