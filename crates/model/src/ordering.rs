//! A stable sort whose code is shared. The standard one is compiled anew for each key, which adds a kilobyte to the
//! page's download every time.

use std::cmp::Ordering;

pub trait OrderBy<T> {
    /// Gives the same order as `sort_by_key`.
    fn order_by<Key: Ord>(&mut self, key: impl FnMut(&T) -> Key);
}

impl<T> OrderBy<T> for [T] {
    fn order_by<Key: Ord>(&mut self, mut key: impl FnMut(&T) -> Key) {
        let swaps = swaps(self.len(), &mut |one, other| key(&self[one]).cmp(&key(&self[other])));
        swaps.into_iter().enumerate().for_each(|(place, from)| self.swap(place, from));
    }
}

/// For each place in turn, the place to swap it with.
#[inline(never)]
fn swaps(length: usize, compare: &mut dyn FnMut(usize, usize) -> Ordering) -> Vec<usize> {
    let mut sources = Vec::from_iter(0..length);
    sources.sort_by(|&one, &other| compare(one, other));
    for place in 0..length {
        // An item whose place has been filled already was swapped on from there.
        while sources[place] < place {
            sources[place] = sources[sources[place]];
        }
    }
    sources
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_order_is_that_of_the_standard_sort() {
        for length in 0..200_usize {
            let mut ours = Vec::from_iter((0..length).map(|at| ((at * at * 7919 + length) % 23, at)));
            let mut standard = ours.clone();
            ours.order_by(|item| item.0);
            standard.sort_by_key(|item| item.0);
            assert_eq!(ours, standard);
        }
    }
}
