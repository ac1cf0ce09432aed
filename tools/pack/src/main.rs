//! Packs standard input to standard output, as lzip that `retile-unpack` reads.

use lzma_rust2::{LzipOptions, LzipWriter};
use std::io::{self, Read, Write};

/// Only a build without optimisation is larger, and there a quick round matters more than size.
const LARGEST_RELEASE: usize = 8 << 20;

fn main() -> io::Result<()> {
    let mut module = Vec::new();
    io::stdin().read_to_end(&mut module)?;
    let mut options = LzipOptions::with_preset(if module.len() > LARGEST_RELEASE { 0 } else { 6 });
    // The page allocates the dictionary.
    options.lzma_options.dict_size = options.lzma_options.dict_size.min(4 << 20);
    // Instances of one generic function share long runs of instructions.
    options.lzma_options.nice_len = 273;
    let mut writer = LzipWriter::new(io::stdout().lock(), options);
    writer.write_all(&module)?;
    writer.finish()?.flush()
}
