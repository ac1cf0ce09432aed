//! Where the tiles of a set lie in its sheet, when parts of the set have widths of their own.

use crate::{Tileset, limits};

/// Tiles that are laid out in one width, from a new row on. A run lasts until the next one starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Run {
    /// The position of its first tile in the set, from 0.
    pub start: u32,
    pub columns: u32,
    /// The empty places before its first tile, for a picture whose beginning is lost.
    pub indent: u32,
}

impl Run {
    pub const fn new(start: u32, columns: u32) -> Self {
        Self { start, columns, indent: 0 }
    }
}

/// Converts between the positions of tiles in a set and the places of its sheet, both in reading order from 0.
#[derive(Clone, Debug, Default)]
pub struct Arrangement {
    /// Each run with the first of its rows. Without any, a tile's place is its position.
    runs: Vec<(Run, u64)>,
    columns: u64,
    tiles: u64,
}

impl Arrangement {
    /// Tiles that follow each other without gaps.
    pub fn plain(tiles: usize) -> Self {
        Self { tiles: tiles as u64, ..Self::default() }
    }

    /// `runs` must pass [`Arrangement::is_sound`].
    pub fn new(runs: &[Run], tiles: usize) -> Self {
        let mut placed: Vec<(Run, u64)> = Vec::with_capacity(runs.len());
        for &run in runs.iter().filter(|run| (run.start as usize) < tiles) {
            let below = |&(above, row): &(Run, u64)| {
                row + u64::from(run.start - above.start + above.indent).div_ceil(above.columns.into())
            };
            placed.push((run, placed.last().map_or(0, below)));
        }
        let columns = runs.iter().map(|run| run.columns.into()).max().unwrap_or(0);
        Self { runs: placed, columns, tiles: tiles as u64 }
    }

    /// Whether the runs start at the first tile and in order, and give a sheet within the limit.
    pub fn is_sound(runs: &[Run], columns: Option<u32>, tiles: usize) -> bool {
        let is_sound = |run: &Run| run.indent < run.columns && u64::from(run.start) <= limits::TILESET_TILES;
        runs.first().is_none_or(|first| {
            first.start == 0
                && runs.iter().all(is_sound)
                && runs.is_sorted_by(|a, b| a.start < b.start)
                && runs.iter().map(|run| run.columns).max() == columns
                && columns <= Some(limits::COLUMNS)
                && Self::new(runs, tiles).places() <= limits::SHEET_PLACES
        })
    }

    fn wide_place(&self, position: u64) -> u64 {
        let before = self.runs.partition_point(|(run, _)| u64::from(run.start) <= position);
        let Some(&(run, row)) = self.runs[..before].last() else { return position };
        let (within, width) =
            (position + u64::from(run.indent) - u64::from(run.start), u64::from(run.columns));
        (row + within / width) * self.columns + within % width
    }

    pub fn place_of(&self, position: usize) -> usize {
        self.wide_place(position as u64) as usize
    }

    /// The count of places up to the last tile's, with the gaps.
    pub fn places(&self) -> usize {
        let count = self.tiles.checked_sub(1).map_or(0, |last| self.wide_place(last) + 1);
        count.try_into().unwrap_or(usize::MAX)
    }

    /// The position of the first tile at or after a place, or else the count of tiles.
    pub fn position_from(&self, place: usize) -> usize {
        let (place, columns) = (place as u64, self.columns.max(1));
        let before = self.runs.partition_point(|&(_, row)| row <= place / columns);
        let Some(&(run, row)) = self.runs[..before].last() else { return place.min(self.tiles) as usize };
        let end = self.runs.get(before).map_or(self.tiles, |(next, _)| next.start.into());
        let width = u64::from(run.columns);
        let within = (place / columns - row) * width + (place % columns).min(width);
        (u64::from(run.start) + within.saturating_sub(run.indent.into())).min(end) as usize
    }

    /// `None` for a gap.
    pub fn position_at(&self, place: usize) -> Option<usize> {
        Some(self.position_from(place)).filter(|&at| (at as u64) < self.tiles && self.place_of(at) == place)
    }

    /// The position of the tile in each place.
    pub fn positions(self) -> impl Iterator<Item = Option<usize>> {
        (0..self.places()).map(move |place| self.position_at(place))
    }
}

impl Tileset {
    pub fn arrangement(&self) -> Arrangement {
        Arrangement::new(&self.runs, self.tiles.len())
    }

    /// Gives the set these widths. Where one plain run covers it, only `columns` is kept.
    pub fn lay_out(&mut self, runs: &[Run]) {
        self.columns = runs.iter().map(|run| run.columns).max();
        self.runs = if matches!(runs, [Run { indent: 0, .. }]) { Vec::new() } else { runs.to_vec() };
    }

    pub fn has_sound_runs(&self) -> bool {
        Arrangement::is_sound(&self.runs, self.columns, self.tiles.len())
    }

    /// Keeps each run with its tiles after some were added or removed. `moved` gives a start's new position.
    pub fn move_runs(&mut self, moved: impl Fn(usize) -> usize) {
        let mut runs = self.runs.clone();
        runs.iter_mut().skip(1).for_each(|run| run.start = moved(run.start as usize) as u32);
        // A run that has lost all its tiles starts where the next one does.
        let runs = runs.chunk_by(|a, b| a.start == b.start).map(|same| same[same.len() - 1]);
        let runs =
            Vec::from_iter(runs.filter(|run| run.start == 0 || (run.start as usize) < self.tiles.len()));
        if !runs.is_empty() {
            self.lay_out(&runs);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_run_starts_a_row_and_keeps_to_its_width() {
        let runs = [Run::new(0, 2), Run { start: 3, columns: 3, indent: 1 }, Run::new(8, 1)];
        let arrangement = Arrangement::new(&runs, 10);
        let letter = |position: Option<usize>| position.map_or('.', |at| char::from(b'0' + at as u8));
        assert_eq!(String::from_iter(arrangement.clone().positions().map(letter)), "01.2...345678..9");
        assert_eq!([2, 4, 6, 99].map(|place| arrangement.position_from(place)), [2, 3, 3, 10]);
    }
}
