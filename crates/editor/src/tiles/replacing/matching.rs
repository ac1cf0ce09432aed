//! Finds which tile each place of a dropped sheet shows, when the tiles may have been in another order.

use super::visible::shared_percent;
use retile_model::pace::Pacer;
use retile_model::{Bitmap, OrderBy, Point, TRANSPARENT};
use rustc_hash::FxHashMap;

/// About so many pixels are compared in one search for similar tiles.
const SEARCH_PIXELS: u64 = 1 << 25;
/// Tiles that share fewer percent of their pixels are no versions of each other.
const LEAST_SHARE: u64 = 50;
/// The lead, in percent, of a tile that continues the run of the place before.
const RUN_BONUS: u64 = 5;

/// For each of the `dropped` places, the index of its tile among `ours`, in which `None` is a gap. Returns `None`
/// unless that order explains the picture much better than the present one does.
pub(super) async fn other_order(
    mut dropped: Vec<Bitmap>,
    ours: Vec<Option<Bitmap>>,
) -> Option<Vec<Option<usize>>> {
    let blank = Bitmap::new(dropped.first()?.size());
    let mut is_tile: Vec<bool> = ours.iter().map(Option::is_some).collect();
    let mut ours: Vec<Bitmap> = ours.into_iter().map(|look| look.unwrap_or_else(|| blank.clone())).collect();
    is_tile.resize(ours.len().max(dropped.len()), false);
    ours.resize(is_tile.len(), blank);
    if dropped.iter().zip(&ours).filter(|(new, old)| new != old).count() < 2 {
        return None;
    }
    let mut pacer = Pacer::new(4 * SEARCH_PIXELS);
    if is_recoloured(&dropped, &ours) {
        for look in dropped.iter_mut().chain(&mut ours) {
            *look = relief(look);
            pacer.count(look.size().area()).await;
        }
    }
    let (tile_at, is_taken) = (vec![None; dropped.len()], vec![false; ours.len()]);
    let mut matching = Matching { dropped: &dropped, ours: &ours, is_tile, tile_at, is_taken };
    matching.pair_equal();
    // The first search looks only nearby if many tiles are left. The second finds the few that went far.
    for _ in 0..2 {
        matching.pair_similar(&mut pacer).await;
    }
    matching.pair_by_place();
    matching.is_convincing().then_some(matching.tile_at)
}

/// The indices at which each look occurs.
fn by_look(looks: &[Bitmap]) -> FxHashMap<&[u8], Vec<usize>> {
    let mut found: FxHashMap<_, Vec<_>> = FxHashMap::default();
    looks.iter().enumerate().for_each(|(index, look)| found.entry(look.bytes()).or_default().push(index));
    found
}

/// Whether most of the drawn places equal none of our tiles.
fn is_recoloured(dropped: &[Bitmap], ours: &[Bitmap]) -> bool {
    let (known, drawn) = (by_look(ours), dropped.iter().filter(|look| !look.is_blank()));
    2 * drawn.clone().filter(|look| known.contains_key(look.bytes())).count() < drawn.count()
}

/// Marks where a picture gets lighter or darker, which most changes of colour keep.
fn relief(look: &Bitmap) -> Bitmap {
    let light = |at: Point| match look.get(at) {
        [.., 0] => 0,
        [red, green, blue, _] => 1 + u32::from(red) + u32::from(green) + u32::from(blue),
    };
    Bitmap::from_fn(look.size(), |at| {
        match [at.offset(-1, 0), at.offset(0, -1)].map(|before| light(at).cmp(&light(before)) as u8) {
            [0, 0] => TRANSPARENT,
            [across, down] => [across, down, 0, 255],
        }
    })
}

struct Matching<'a> {
    dropped: &'a [Bitmap],
    ours: &'a [Bitmap],
    is_tile: Vec<bool>,
    tile_at: Vec<Option<usize>>,
    is_taken: Vec<bool>,
}

impl Matching<'_> {
    /// Pairs a place with a tile, if both are still free.
    fn pair(&mut self, place: usize, tile: usize) {
        if self.tile_at[place].is_none() && self.is_taken.get(tile) == Some(&false) {
            (self.tile_at[place], self.is_taken[tile]) = (Some(tile), true);
        }
    }

    /// The places that show something and the tiles that are not paired yet.
    fn left_over(&self) -> (Vec<usize>, Vec<usize>) {
        let is_open = |&place: &usize| self.tile_at[place].is_none() && !self.dropped[place].is_blank();
        let is_free = |&tile: &usize| self.is_tile[tile] && !self.is_taken[tile];
        ((0..self.dropped.len()).filter(is_open).collect(), (0..self.ours.len()).filter(is_free).collect())
    }

    /// The tile that comes after the tile of the place before.
    fn next_in_run(&self, place: usize) -> Option<usize> {
        place.checked_sub(1).map_or(Some(0), |before| Some(self.tile_at[before]? + 1))
    }

    /// Grows the runs of paired places both ways, and then pairs what is at the same place, wherever `fits` agrees.
    fn extend_runs(&mut self, fits: impl Fn(&Bitmap, &Bitmap) -> bool) {
        let count = self.dropped.len();
        let offer = |this: &mut Self, place: usize, tile: Option<usize>| {
            let fits = |&tile: &usize| this.ours.get(tile).is_some_and(|old| fits(&this.dropped[place], old));
            if let Some(tile) = tile.filter(|_| this.tile_at[place].is_none()).filter(fits) {
                this.pair(place, tile);
            }
        };
        for place in 0..count {
            offer(self, place, self.next_in_run(place));
        }
        for place in (1..count).rev() {
            offer(self, place - 1, self.tile_at[place].and_then(|tile| tile.checked_sub(1)));
        }
        (0..count).for_each(|place| offer(self, place, Some(place)));
    }

    /// Looks that occur once on each side come first, so that their neighbours tell lookalikes apart.
    fn pair_equal(&mut self) {
        let (places, mut tiles) = (by_look(self.dropped), by_look(self.ours));
        for (look, places) in &places {
            if let (&[place], Some(&[tile])) = (&places[..], tiles.get(look).map(Vec::as_slice)) {
                self.pair(place, tile);
            }
        }
        self.extend_runs(|new, old| new == old);
        tiles.values_mut().for_each(|alike| alike.retain(|&tile| !self.is_taken[tile]));
        for place in self.left_over().0.into_iter().rev() {
            if let Some(tile) = tiles.get_mut(self.dropped[place].bytes()).and_then(Vec::pop) {
                self.pair(place, tile);
            }
        }
    }

    async fn pair_similar(&mut self, pacer: &mut Pacer) {
        let ((places, tiles), area) = (self.left_over(), self.dropped[0].size().area());
        let reach = (SEARCH_PIXELS / (2 * area * places.len() as u64).max(1)).max(4) as usize;
        let mut pairs = Vec::new();
        for (rank, &place) in places.iter().enumerate() {
            let expected = self.next_in_run(place).unwrap_or(place);
            for &tile in tiles.iter().take(rank + reach + 1).skip(rank.saturating_sub(reach)) {
                let share = shared_percent(&self.dropped[place], &self.ours[tile], None);
                let score = share + RUN_BONUS * u64::from(tile == expected);
                pairs.extend((share >= LEAST_SHARE).then_some((score, place, tile)));
                pacer.count(area).await;
            }
        }
        pairs.order_by(|&(score, place, tile)| (u64::MAX - score, place.abs_diff(tile)));
        pairs.into_iter().for_each(|(_, place, tile)| self.pair(place, tile));
    }

    /// Pairs the tiles that were drawn anew or erased.
    fn pair_by_place(&mut self) {
        self.extend_runs(|_, _| true);
        let (places, tiles) = self.left_over();
        places.into_iter().zip(tiles).for_each(|(place, tile)| self.pair(place, tile));
    }

    /// A tile that the user copied over another also matches at its new place, but that explains too little.
    fn is_convincing(&self) -> bool {
        let (mut matched, mut in_place) = (0, 0);
        for (place, (new, &tile)) in self.dropped.iter().zip(&self.tile_at).enumerate() {
            let misfit = |old: &Bitmap| if new == old { 0 } else { 100 - shared_percent(new, old, None) };
            if tile != Some(place) {
                matched += tile.map_or(100 * u64::from(!new.is_blank()), |tile| misfit(&self.ours[tile]));
                in_place += misfit(&self.ours[place]);
            }
        }
        2 * matched < in_place
    }
}
