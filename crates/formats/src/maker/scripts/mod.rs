//! Reads scripts. The commands here are those of XP and later; `lcf::scripts` has those of 2000 and 2003.

mod commands;
mod effects;
mod faults;
mod lines;
pub(super) mod names;
pub(super) mod outline;
pub(super) mod parameters;
mod routes;
mod values;

pub(super) use commands::{codes, gift, role};
pub(super) use faults::{Faults, Owner};
pub(super) use lines::{Line, lines_of, sound};
pub(super) use values::page_conditions;

use super::art::Art;
use super::figures::{self, Pose};
use super::version::{Use, Version};
use crate::reading::Reading;
use retile_model::{Figure, Look, MapLink};

/// What reading the scripts of one event needs from its game.
pub(super) struct Reader<'a> {
    pub reading: &'a mut Reading,
    pub art: &'a mut Art,
    pub faults: &'a mut Faults,
    pub owner: Owner,
}

impl Reader<'_> {
    pub fn version(&self) -> Version {
        self.art.version
    }

    pub fn link(&self, number: u32) -> MapLink {
        self.version().map_link(&self.art.folder, number)
    }

    pub fn face(&mut self, name: &str, index: i64) -> Option<Figure> {
        let image = self.art.image_for_scripts(self.reading, Use::Face, name)?;
        Some(figures::face(self.version(), image, index))
    }

    /// The look that a script or the database gives to someone.
    pub fn look(&mut self, name: &str, pose: Pose) -> Option<Look> {
        let image = self.art.image_for_scripts(self.reading, Use::Character, name)?;
        Some(figures::character(&self.reading.document, self.version(), (image, name), pose))
    }
}
