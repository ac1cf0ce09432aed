//! Where a character or a face lies on its sheet, and how each engine draws it.

use super::version::Version;
use retile_model::script::Facing;
use retile_model::{Document, Figure, Image, ImageId, Look, Point, Size};

/// A frame of a character.
#[derive(Clone, Copy, Default)]
pub(super) struct Pose {
    /// Which of a sheet's eight characters it is.
    pub index: i64,
    pub facing: Facing,
    /// The step of its walk. `None` is the one in which it stands.
    pub pattern: Option<i64>,
    /// Only XP turns a character's hue.
    pub hue: i64,
}

impl Pose {
    pub fn standing(index: i64) -> Self {
        Self { index, ..Self::default() }
    }
}

/// The directions in the order in which 2000 and 2003 number them, and have them on a sheet.
pub(super) const CLOCKWISE: [Facing; 4] = [Facing::Up, Facing::Right, Facing::Down, Facing::Left];

/// The look of a character on the player's level. The sheet's name says how it is laid out.
pub(super) fn character(
    document: &Document,
    version: Version,
    (image, name): (ImageId, &str),
    pose: Pose,
) -> Look {
    let file = crate::paths::file_name(name);
    let signs = match version {
        Version::TwoThousand | Version::Xp => "",
        _ => &file[..file.len() - file.trim_start_matches(['!', '$']).len()],
    };
    let row = match version {
        Version::TwoThousand => CLOCKWISE.iter().position(|it| *it == pose.facing).unwrap_or(0) as i32,
        _ => pose.facing as i32,
    };
    let pattern = pose.pattern.map_or(i32::from(version != Version::Xp), |it| it.clamp(0, 3) as i32);
    // The fourth step of a walk shows the middle frame again.
    let (column, index) = (if pattern == 3 { 1 } else { pattern }, pose.index.clamp(0, 7) as i32);
    let (frames, frame) = match version {
        Version::Xp => (Size::square(4), Point::new(pattern, row)),
        _ if signs.contains('$') => (Size::new(3, 4), Point::new(column, row)),
        _ => (Size::new(12, 8), Point::new(index % 4 * 3 + column, index / 4 * 4 + row)),
    };
    let mut look = Look::new(Figure::Frame { image, frames, frame });
    (look.lift, look.bush_depth) = match version {
        Version::TwoThousand => (0, 0),
        Version::Xp => (0, 12),
        _ if signs.contains('!') => (0, 0),
        Version::Mv => (6, 12),
        _ => (4, 8),
    };
    if version == Version::Xp {
        let is_low = document.image(image).and_then(Image::size).is_some_and(|it| it.height <= 128);
        (look.depth, look.hue) = (if is_low { 0 } else { 31 }, pose.hue.rem_euclid(360) as u16);
    }
    look
}

pub(super) fn face(version: Version, image: ImageId, index: i64) -> Figure {
    let frames = Size::new(4, if version == Version::TwoThousand { 4 } else { 2 });
    let index = index.clamp(0, frames.area() as i64 - 1) as i32;
    Figure::Frame { image, frames, frame: Point::new(index % 4, index / 4) }
}
