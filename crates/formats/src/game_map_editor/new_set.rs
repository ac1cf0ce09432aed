//! A `.tls` file that is written tile by tile, so that a large set's pixels are not all in memory beside its text.

use super::input::{storable, write_numbers};
use super::mask;
use super::tileset::Entry;
use crate::converting::has_partial_alpha;
use crate::losses::Tally;
use retile_model::{Rgb, Size};
use std::collections::BTreeSet;

/// How a set's transparency is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mask {
    /// A floor needs none.
    None,
    /// The pixels of an overlay that was read as one have their mask already, in this colour.
    Kept(Rgb),
    Painted,
}

pub(super) struct NewSet<'a> {
    /// What losses are reported under.
    subject: &'a str,
    size_first: bool,
    mask: Mask,
    keys: BTreeSet<String>,
    count: usize,
    first_size: Option<Size>,
    /// An overlay's tiles wait, since its mask colour depends on them all.
    waiting: Vec<Entry>,
    bytes: Vec<u8>,
}

impl<'a> NewSet<'a> {
    pub fn new(subject: &'a str, tiles: usize, size_first: bool, mask: Mask) -> Self {
        let (keys, waiting, mut bytes) = Default::default();
        write_numbers(&mut bytes, [tiles as i32]);
        Self { subject, size_first, mask, keys, count: 0, first_size: None, waiting, bytes }
    }

    pub fn add(&mut self, mut entry: Entry, losses: &mut Tally<'a>) {
        let mut lose = |happens: bool, what| losses.add(self.subject, happens, "tile", what);
        self.count += 1;
        let (mut key, behaviour) = (storable(&entry.key), storable(&entry.behaviour));
        let altered = key != entry.key || behaviour != entry.behaviour;
        lose(altered, "characters that a key or behaviour cannot hold are replaced");
        lose(self.keys.contains(&key), "a repeated key gets the tile's number added");
        while !key.is_empty() && !self.keys.insert(key.clone()) {
            key += &format!("-{}", self.count);
        }
        (entry.key, entry.behaviour) = (key, behaviour);
        let size = entry.bitmap.size();
        let is_odd = size != *self.first_size.get_or_insert(size) || size != Size::square(size.width);
        lose(is_odd, "Game Map Editor itself needs square tiles of one size");
        lose(has_partial_alpha(&entry.bitmap), "partly transparent pixels become opaque or transparent");
        match self.mask {
            Mask::None => entry.write(&mut self.bytes, self.size_first),
            Mask::Kept(_) | Mask::Painted => self.waiting.push(entry),
        }
    }

    pub fn finish(mut self, losses: &mut Tally<'a>) -> Vec<u8> {
        match self.mask {
            Mask::None => {}
            Mask::Kept(colour) => {
                let is_misread = mask::guess(self.waiting.iter().map(|entry| &entry.bitmap)) != colour;
                let what = "the mask colour is not in the file, so switch it again after opening";
                losses.add(self.subject, is_misread, "tileset", what);
            }
            Mask::Painted => {
                let moved =
                    mask::paint(&mut Vec::from_iter(self.waiting.iter_mut().map(|it| &mut it.bitmap)));
                let what =
                    "an overlay's pure white or black is its mask, so such pixels are moved by one shade";
                losses.add(self.subject, moved, "tile", what);
            }
        }
        self.waiting.iter().for_each(|entry| entry.write(&mut self.bytes, self.size_first));
        self.bytes
    }
}
