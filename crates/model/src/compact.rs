//! Ordering in little code, for Retile's own crates.
//!
//! The standard sorts are compiled afresh for each type and key, at some kilobytes each, and so is collecting
//! into a `BTreeMap` or `BTreeSet`, which sorts. Over the whole site that comes to a twentieth of its size.

use std::cmp::Ordering;

pub trait Arrange<T> {
    /// A stable sort by a key, which is worked out at each comparison.
    fn arrange<Key: Ord>(&mut self, key: impl FnMut(&T) -> Key);

    /// A stable sort, for keys that are costly to copy.
    fn arrange_by(&mut self, order: impl FnMut(&T, &T) -> Ordering);
}

impl<T> Arrange<T> for [T] {
    fn arrange<Key: Ord>(&mut self, key: impl FnMut(&T) -> Key) {
        tiny_sort::stable::sort_by_key(self, key);
    }

    fn arrange_by(&mut self, order: impl FnMut(&T, &T) -> Ordering) {
        tiny_sort::stable::sort_by(self, order);
    }
}

pub trait Gather: Iterator + Sized {
    /// `collect`, by inserting one item after another.
    fn gather<Collection: Default + Extend<Self::Item>>(self) -> Collection {
        let mut collection = Collection::default();
        collection.extend(self);
        collection
    }
}

impl<I: Iterator> Gather for I {}
