//! Ids are unique in their project and never change, so reordering tiles cannot change a map.

use serde::{Deserialize, Serialize};
use std::num::{NonZeroU16, NonZeroU32};

macro_rules! ids {
    ($($name:ident),*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub struct $name(pub NonZeroU32);

        impl $name {
            pub fn get(self) -> u32 {
                self.0.get()
            }
        }

        impl From<NonZeroU32> for $name {
            fn from(value: NonZeroU32) -> Self {
                Self(value)
            }
        }
    )*};
}

ids!(TileId, TilesetId, MapId, LayerId, ImageId);

/// Sixteen bits, because every cell has room for two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct CodeId(pub NonZeroU16);
