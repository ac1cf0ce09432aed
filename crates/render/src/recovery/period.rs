//! Finds the tile size of a picture of a map: small patches come again at multiples of it.

use super::matching::difference;
use retile_model::pace::Pacer;
use retile_model::{Bitmap, Size};

const SIDES: std::ops::RangeInclusive<usize> = 8..=128;
const PATCH: usize = 6;
const MOST_PATCHES: usize = 600;
const MOST_TRIES: u64 = 40_000;
/// How far from a patch its repeats are looked for.
const REACH: isize = 640;

/// For each patch that comes again along a row, or along a column, the distances at which it does.
type Repeats = Vec<Vec<usize>>;

async fn repeats(picture: &Bitmap, is_across: bool, tolerance: u8) -> Repeats {
    let (width, height, pixels) =
        (picture.size().width as usize, picture.size().height as usize, picture.pixels());
    let (step, length) = if is_across { (1, width) } else { (width, height) };
    let (mut found, mut tried, mut pacer) = (Vec::new(), 0, Pacer::new(MOST_PATCHES as u64 * 256));
    let allowed = u32::from(tolerance) * 2 * (PATCH * PATCH) as u32;
    let differs = |a: usize, b: usize, allowed: u32| {
        let mut sum = 0;
        (0..PATCH).map(|y| y * width).any(|row| {
            sum += difference(&pixels[a + row..][..PATCH], &pixels[b + row..][..PATCH]);
            sum > allowed
        })
    };
    // These two irrational steps spread any number of places evenly.
    let place = |index: u64, step: f64, length: usize| {
        ((index as f64 * step).fract() * (length - PATCH - 2) as f64) as usize
    };
    for index in (0..MOST_TRIES).take_while(|_| width.min(height) > PATCH + 2) {
        let (x, y) = (place(index, 0.754_877_666_2, width), place(index, 0.569_840_291, height));
        let (at, along) = (y * width + x, if is_across { x } else { y });
        // A patch that looks the same when it is moved a little would be found at any distance.
        if pixels[at][3] == 0 || !(1..=2).all(|by| differs(at, at + by * step, allowed * 3 / 2)) {
            continue;
        }
        let others = (-REACH..=REACH)
            .filter_map(|by| along.checked_add_signed(by))
            .filter(|other| other + PATCH <= length);
        let same = others.filter(|&other| {
            other.abs_diff(along) > 2 && !differs(at, at - along * step + other * step, allowed)
        });
        found.extend(
            Some(Vec::from_iter(same.map(|other| other.abs_diff(along)))).filter(|it| !it.is_empty()),
        );
        pacer.count(256).await;
        tried += 1;
        if tried == MOST_PATCHES {
            break;
        }
    }
    found
}

/// How a picture repeats along one axis.
pub(super) struct Period {
    /// The patches that come again.
    pub patches: usize,
    /// For each side, how many patches' worth of repeats lie at its multiples, beyond what chance would put there.
    support: Vec<f32>,
}

impl Period {
    /// Along the rows, and along the columns.
    pub async fn of(picture: &Bitmap, tolerance: u8) -> [Self; 2] {
        [
            Self::new(&repeats(picture, true, tolerance).await),
            Self::new(&repeats(picture, false, tolerance).await),
        ]
    }

    fn new(repeats: &Repeats) -> Self {
        let mut support = vec![0.0; REACH as usize / 2];
        for distances in repeats {
            let mut counts = [0u32; REACH as usize + 1];
            distances.iter().for_each(|&distance| counts[distance] += 1);
            for (side, support) in support.iter_mut().enumerate().skip(4) {
                let share = counts.iter().step_by(side).sum::<u32>() as f32 / distances.len() as f32;
                *support += share * share - 1.0 / side as f32;
            }
        }
        Self { patches: repeats.len(), support }
    }

    pub fn support(&self, side: usize) -> f32 {
        self.support.get(side).copied().unwrap_or(0.0)
    }
}

/// The tile sizes at which the picture repeats, each with its share of the best one's support.
pub(super) async fn periods(picture: &Bitmap, tolerance: u8) -> Vec<(Size, f32)> {
    let axes = Period::of(picture, tolerance).await;
    let supports =
        axes.each_ref().map(|period| Vec::from_iter(SIDES.map(|side| (side as u32, period.support(side)))));
    let mut sizes = Vec::from_iter(
        supports[0]
            .iter()
            .zip(&supports[1])
            .map(|(across, down)| (Size::square(across.0), across.1 + down.1)),
    );
    let longest = |supports: &Vec<(u32, f32)>| {
        let best = supports.iter().map(|it| it.1).fold(20.0, f32::max);
        supports.iter().copied().rfind(|&(_, support)| support >= 0.85 * best)
    };
    if let [Some(across), Some(down)] = supports.each_ref().map(longest)
        && across.0 != down.0
        && across.0.max(down.0) < 2 * across.0.min(down.0)
        && sizes.iter().all(|square| square.1 <= across.1 + down.1)
    {
        sizes.push((Size::new(across.0, down.0), across.1 + down.1));
    }
    let least = 2.0 + 0.1 * (axes[0].patches + axes[1].patches) as f32;
    let best = sizes.iter().map(|it| it.1).fold(least, f32::max);
    sizes.retain(|&(_, support)| support >= least.max(0.3 * best));
    sizes.sort_by(|a, b| b.1.total_cmp(&a.1));
    sizes.into_iter().take(8).map(|(size, support)| (size, support / best)).collect()
}
