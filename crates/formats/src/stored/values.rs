//! The small values that every part has.

use super::form::{Form, is_default};
use retile_model as model;
use serde::{Deserialize, Serialize};
use serde_with::apply;
use std::num::{NonZeroU16, NonZeroU32};

pub(crate) type Id = NonZeroU32;
pub(super) type Rgb = [u8; 3];
pub(super) type Rgba = [u8; 4];
pub(super) type Position = [f64; 2];

/// Declares values whose default is not zero.
macro_rules! with_default {
    ($($name:ident($stored:ty = $default:expr) for $model:ty;)*) => {$(
        #[derive(PartialEq, Serialize, Deserialize)]
        pub(super) struct $name(pub $stored);

        impl Default for $name {
            fn default() -> Self {
                Self($default)
            }
        }

        forms! { $model as $name: |value| Self(Form::of(value)), |stored| stored.0.restore(); }
    )*};
}

with_default! {
    UsuallyTrue(bool = true) for bool;
    UsuallyOpaque(u8 = 255) for u8;
    UsuallyFirst(u16 = 1) for u16;
    UsuallyOne(f64 = 1.0) for model::Number;
    UsuallyOnes(Position = [1.0; 2]) for model::Position;
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Size {
    width: u32,
    height: u32,
}
convert!(Size { width, height });

#[derive(Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Point {
    x: i32,
    y: i32,
}
convert!(Point { x, y });

#[derive(PartialEq, Serialize, Deserialize)]
pub(super) struct Rect {
    x: i32,
    y: i32,
    width: u32,
    height: u32,
}
convert!(Rect { x, y, width, height });

/// The quarter turns, plus 4 for a horizontal flip and 8 for a vertical one, plus 16 for each sixth of a turn.
#[derive(Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Orientation(u8);

impl Form<model::Orientation> for Orientation {
    fn of(value: &model::Orientation) -> Self {
        let flips = 4 * u8::from(value.flips_horizontally()) + 8 * u8::from(value.flips_vertically());
        Self(value.quarter_turns() + flips + 16 * value.sixths())
    }

    fn restore(self) -> model::Orientation {
        model::Orientation::new(self.0 % 4, self.0 & 4 != 0, self.0 & 8 != 0).with_sixths(self.0 / 16)
    }
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
pub(super) enum Collision {
    #[default]
    None,
    Full,
    TopLeft,
    TopRight,
    BottomRight,
    BottomLeft,
}
convert!(Collision = None | Full | TopLeft | TopRight | BottomRight | BottomLeft);

#[apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[derive(Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Cell {
    tile: Option<Id>,
    shape: u8,
    orientation: Orientation,
    collision: Collision,
    codes: [Option<NonZeroU16>; 2],
    tile_type: u8,
}
convert!(Cell { tile, shape, orientation, collision, codes, tile_type });

#[apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[derive(Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Remainder {
    number: Option<u32>,
    markup: String,
    #[serde(rename = "matters")]
    report_as_loss: bool,
}
convert!(Remainder { number, markup, report_as_loss });

#[derive(Default, PartialEq, Serialize, Deserialize)]
pub(super) enum SourceFormat {
    Image,
    #[serde(rename = "Self-describing sheet")]
    SelfDescribingSheet,
    #[serde(rename = "RPG Toolkit")]
    RpgToolkit,
    M3,
    #[serde(rename = "Game Map Editor")]
    GameMapEditor,
    #[serde(rename = "TaT")]
    Tat,
    Tiled,
    Aseprite,
    #[serde(rename = "RPG Maker sheet")]
    MakerSheet,
    #[serde(rename = "RPG Maker 2000 or 2003")]
    Maker2000,
    #[serde(rename = "RPG Maker XP")]
    MakerXp,
    #[serde(rename = "RPG Maker VX")]
    MakerVx,
    #[serde(rename = "RPG Maker VX Ace")]
    MakerVxAce,
    #[serde(rename = "RPG Maker MV or MZ")]
    MakerMv,
    /// Also stands for a format that a later release knows.
    #[serde(rename = "", other)]
    #[default]
    None,
}
convert!(
    SourceFormat = None
        | Image
        | SelfDescribingSheet
        | RpgToolkit
        | M3
        | GameMapEditor
        | Tat
        | Tiled
        | Aseprite
        | MakerSheet
        | Maker2000
        | MakerXp
        | MakerVx
        | MakerVxAce
        | MakerMv
);
