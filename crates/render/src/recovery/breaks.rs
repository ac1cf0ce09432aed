//! Finds the places in a row of tiles where the colours change for good, as they do where another picture starts.

use super::matching::difference;
use retile_model::Rgba;
use retile_model::pace::Pacer;

/// So many tiles on each side of a place are looked for among the [`FAR`] tiles on its other side.
const NEAR: usize = 4;
const FAR: usize = 64;
/// A place is rated against so many on each side of it.
const AROUND: usize = 16;

/// The mean colour of each of a tile's edges.
pub type Colours = [Rgba; 4];

/// The mean logarithm of how far each of some tiles is from the most similar of the others.
fn strangeness(tiles: &[Colours], others: &[Colours]) -> f32 {
    let nearest = |tile: &Colours| others.iter().map(|other| difference(tile, other)).min().unwrap_or(0);
    tiles.iter().map(|tile| (nearest(tile) as f32 / 4.0).ln_1p()).sum::<f32>() / tiles.len().max(1) as f32
}

/// Each number less a share of the mean of those within `reach` of it.
pub fn against_neighbours(numbers: &[f32], reach: usize, share: f32) -> impl Iterator<Item = f32> {
    numbers.iter().enumerate().map(move |(at, number)| {
        let near = &numbers[at.saturating_sub(reach)..numbers.len().min(at + reach + 1)];
        number - share * near.iter().sum::<f32>() / near.len() as f32
    })
}

/// For the place before each tile, how unlike the tiles on its two sides are: 0 within a plain area, and up to
/// about 5. It falls off at once beside a break, where one tile is among its like.
pub async fn breaks(tiles: &[Colours]) -> Vec<f32> {
    let (mut breaks, mut pacer) = (Vec::new(), Pacer::new((tiles.len() * FAR) as u64));
    for at in 0..tiles.len() {
        let before = |count: usize| &tiles[at.saturating_sub(count)..at];
        let after = |count: usize| &tiles[at..tiles.len().min(at + count)];
        breaks.push(strangeness(after(NEAR), before(FAR)).midpoint(strangeness(before(NEAR), after(FAR))));
        pacer.count(FAR as u64).await;
    }
    against_neighbours(&breaks, AROUND, 0.2).collect()
}
