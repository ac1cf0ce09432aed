//! Times our PNG encoder beside the `png` crate's on the true-colour pictures among some files, for the benchmark.
//! Prints a line of milliseconds and bytes for ours, and for the crate's fast setting, its level 2 and its level 6.

use png::DeflateCompression;
use retile_model::{Bitmap, Size};
use std::error::Error;
use std::time::{Duration, Instant};

fn with_the_crate(
    picture: &image::DynamicImage,
    compression: DeflateCompression,
) -> Result<usize, Box<dyn Error>> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, picture.width(), picture.height());
    encoder.set_color(if picture.has_alpha() { png::ColorType::Rgba } else { png::ColorType::Rgb });
    encoder.set_deflate_compression(compression);
    encoder.write_header()?.write_image_data(picture.as_bytes())?;
    Ok(file.len())
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut totals = [(Duration::ZERO, 0); 4];
    for path in std::env::args().skip(1) {
        let file = std::io::BufReader::new(std::fs::File::open(&path)?);
        if png::Decoder::new(file).read_info()?.info().color_type == png::ColorType::Indexed {
            continue;
        }
        let picture = image::open(&path)?;
        let (size, pixels) = (Size::new(picture.width(), picture.height()), picture.to_rgba8());
        let bitmap = Bitmap::from_pixels(size, pixels.as_chunks().0.to_vec()).ok_or("a wrong size")?;
        let settings = [
            None,
            Some(DeflateCompression::FdeflateUltraFast),
            Some(DeflateCompression::Level(2)),
            Some(DeflateCompression::Level(6)),
        ];
        for ((time, bytes), setting) in totals.iter_mut().zip(settings) {
            let start = Instant::now();
            *bytes += match setting {
                None => retile_render::png_bytes(&bitmap, &mut |_| {})?.len(),
                Some(compression) => with_the_crate(&picture, compression)?,
            };
            *time += start.elapsed();
        }
    }
    totals.iter().for_each(|(time, bytes)| println!("{} {bytes}", time.as_millis()));
    Ok(())
}
