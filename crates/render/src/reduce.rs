use retile_model::{Bitmap, Size, TRANSPARENT};

/// Scales by averaging. Colours are weighted by alpha, so that transparent pixels do not darken an edge.
pub fn reduce(source: &Bitmap, size: Size) -> Bitmap {
    let from = source.size();
    if from.area() == 0 {
        return Bitmap::new(size);
    }
    let span = |at: i32, from: u32, to: u32| {
        let edge = |at: i32| (at as u64 * u64::from(from) / u64::from(to)) as u32;
        edge(at)..edge(at + 1).max(edge(at) + 1)
    };
    Bitmap::from_fn(size, |at| {
        let (columns, rows) = (span(at.x, from.width, size.width), span(at.y, from.height, size.height));
        let count = (columns.len() * rows.len()) as u64;
        let mut sums = [0u64; 4];
        for pixel in rows.flat_map(|y| &source.row(y)[columns.start as usize..columns.end as usize]) {
            let alpha = u64::from(pixel[3]);
            (0..3).for_each(|channel| sums[channel] += u64::from(pixel[channel]) * alpha);
            sums[3] += alpha;
        }
        let mean = |sum: u64, count: u64| ((sum + count / 2) / count) as u8;
        match sums[3] {
            0 => TRANSPARENT,
            alpha => [mean(sums[0], alpha), mean(sums[1], alpha), mean(sums[2], alpha), mean(alpha, count)],
        }
    })
}

/// Scales as a map does: by averaging where it shrinks, and with hard edges where it grows.
pub fn scaled(source: &Bitmap, size: Size) -> Bitmap {
    if size.area() < source.size().area() { reduce(source, size) } else { source.resized(size) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn invisible_pixels_lend_no_colour() {
        let source =
            Bitmap::from_fn(Size::square(4), |at| if at.x == 0 { [200, 0, 0, 255] } else { [0, 255, 0, 0] });
        assert_eq!(reduce(&source, Size::square(1)).pixels(), [[200, 0, 0, 64]]);
    }
}
