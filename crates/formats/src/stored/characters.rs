//! Characters, as the manifest lists them.

use super::form::Form;
use super::values::{Id, Point, Size, SourceFormat};
use serde::{Deserialize, Serialize};

mod model {
    pub use retile_model::{script::Facing, *};
}

#[derive(Serialize, Deserialize)]
pub(super) struct Character {
    id: CharacterId,
    name: String,
    path: String,
    format: SourceFormat,
    layout: SheetLayout,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    parts: Vec<CharacterPart>,
}
convert!(Character { id, name, path, format, layout, parts });

#[derive(Serialize, Deserialize)]
struct CharacterId {
    image: Id,
    slot: u8,
}
convert!(CharacterId { image, slot });

#[derive(Serialize, Deserialize)]
enum SheetLayout {
    Maker2000,
    Xp,
    Eight,
    Single,
    Listed { frames: Size, motions: Vec<Motion> },
}
convert!(SheetLayout = Maker2000 | Xp | Eight | Single | Listed { frames, motions });

#[derive(Serialize, Deserialize)]
struct Motion {
    pose: Pose,
    frames: Vec<Point>,
    wait: u32,
}
convert!(Motion { pose, frames, wait });

#[derive(Serialize, Deserialize)]
struct CharacterPart {
    pose: Pose,
    file: String,
    tileset: Option<Id>,
}
convert!(CharacterPart { pose, file, tileset });

#[derive(Serialize, Deserialize)]
enum Pose {
    Stand(Facing),
    Walk(Facing),
    Named(String),
}
convert!(Pose = Stand(facing) | Walk(facing) | Named(name));

#[derive(Serialize, Deserialize)]
enum Facing {
    Down,
    Left,
    Right,
    Up,
}
convert!(Facing = Down | Left | Right | Up);
