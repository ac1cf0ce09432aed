use retile_model::{Bitmap, Rgba, Size, TRANSPARENT};

/// Scales by averaging. Colours are weighted by alpha, so that transparent pixels do not darken an edge.
pub fn reduce(source: &Bitmap, size: Size) -> Bitmap {
    let from = source.size();
    if from.area() == 0 {
        return Bitmap::new(size);
    }
    let span = |at: u32, from: u32, to: u32| {
        let edge = |at: u32| (u64::from(at) * u64::from(from) / u64::from(to)) as usize;
        edge(at)..edge(at + 1).max(edge(at) + 1)
    };
    let columns = Vec::from_iter((0..size.width).map(|x| span(x, from.width, size.width)));
    let (mut reduced, mut sums) = (Bitmap::new(size), vec![[0u64; 4]; columns.len()]);
    for y in 0..size.height {
        let rows = span(y, from.height, size.height);
        for row in rows.clone().map(|y| source.row(y as u32)) {
            for (sums, columns) in sums.iter_mut().zip(&columns) {
                *sums = row[columns.clone()].iter().fold(*sums, add);
            }
        }
        for ((pixel, sums), columns) in reduced.row_mut(y).iter_mut().zip(&mut sums).zip(&columns) {
            *pixel = average(std::mem::take(sums), (columns.len() * rows.len()) as u64);
        }
    }
    reduced
}

fn add(sums: [u64; 4], pixel: &Rgba) -> [u64; 4] {
    let [red, green, blue, alpha] = pixel.map(u64::from);
    [sums[0] + red * alpha, sums[1] + green * alpha, sums[2] + blue * alpha, sums[3] + alpha]
}

fn average([red, green, blue, alpha]: [u64; 4], count: u64) -> Rgba {
    let mean = |sum: u64, count: u64| ((sum + count / 2) / count) as u8;
    match alpha {
        0 => TRANSPARENT,
        _ => [mean(red, alpha), mean(green, alpha), mean(blue, alpha), mean(alpha, count)],
    }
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
