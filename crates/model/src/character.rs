//! Characters: named animations over the frames of a sheet, whatever program the sheet came from.

use crate::script::Facing;
use crate::{
    Bitmap, Document, Figure, ImageId, Look, Map, Picture, Point, Rect, Size, SourceFormat, Tileset,
    TilesetId,
};
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::collections::BTreeSet;

/// How long a frame of RPG Maker's walk shows at the player's speed, in milliseconds.
const STEP_WAIT: u32 = 150;

/// A character is known by its place on its sheet, so an event's look names it without a reference of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct CharacterId {
    pub image: ImageId,
    /// From 0 to 7 on a sheet of eight, row by row. Otherwise 0.
    pub slot: u8,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Character {
    pub id: CharacterId,
    pub name: String,
    /// The file that it came from.
    pub path: String,
    pub format: SourceFormat,
    pub layout: SheetLayout,
    /// The files that its sheet is put together from. Empty for a sheet that came whole.
    pub parts: Vec<CharacterPart>,
}

/// An animation that a character has in a file of its own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CharacterPart {
    pub pose: Pose,
    pub file: String,
    /// The tileset that the file opened as. `None` while the file or its art is missing.
    pub tileset: Option<TilesetId>,
}

/// How a character's frames lie on its sheet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SheetLayout {
    /// Eight characters of 3×4 frames, whose rows face up, right, down and left.
    Maker2000,
    /// One character of 4×4 frames.
    Xp,
    /// Eight characters of 3×4 frames, from VX on.
    Eight,
    /// One character of 3×4 frames, from VX on. The file's name starts with `$`.
    Single,
    /// A sheet that Retile put together, with this many frames across and down.
    Listed { frames: Size, motions: Vec<Motion> },
}

/// One of a character's animations.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Motion {
    pub pose: Pose,
    /// Columns and rows of the sheet, in the order in which they play.
    pub frames: Vec<Point>,
    /// Milliseconds a frame.
    pub wait: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Pose {
    Stand(Facing),
    Walk(Facing),
    /// Any other animation, such as "fight".
    Named(String),
}

impl Motion {
    /// The frame that shows at a time in milliseconds, and the time at which another does.
    pub fn at(&self, time: u64) -> (Point, Option<u64>) {
        let wait = u64::from(self.wait);
        let step = time.checked_div(wait).filter(|_| self.frames.len() > 1);
        let frame = self.frames.get(step.map_or(0, |step| step % self.frames.len() as u64) as usize);
        (frame.copied().unwrap_or_default(), step.map(|step| (step + 1) * wait))
    }
}

impl Pose {
    /// Such as "walk down".
    pub fn name(&self) -> String {
        match self {
            Self::Stand(facing) => format!("stand {}", facing.name()),
            Self::Walk(facing) => format!("walk {}", facing.name()),
            Self::Named(name) => name.clone(),
        }
    }
}

impl SheetLayout {
    /// How many frames the sheet has across and down.
    pub fn frames(&self) -> Size {
        match self {
            Self::Maker2000 | Self::Eight => Size::new(12, 8),
            Self::Xp => Size::square(4),
            Self::Single => Size::new(3, 4),
            Self::Listed { frames, .. } => *frames,
        }
    }

    /// How many characters the sheet has room for.
    pub fn slots(&self) -> u8 {
        if matches!(self, Self::Maker2000 | Self::Eight) { 8 } else { 1 }
    }
}

impl CharacterId {
    /// The place of a figure on its sheet, if the sheet is cut as one of RPG Maker's.
    fn of(image: ImageId, frames: Size, frame: Point) -> Self {
        let slot = frame.y.clamp(0, 7) / 4 * 4 + frame.x.clamp(0, 11) / 3;
        Self { image, slot: if frames == SheetLayout::Eight.frames() { slot as u8 } else { 0 } }
    }
}

impl Character {
    /// A character on a sheet of RPG Maker's, named after the sheet's file and numbered from 1.
    pub fn on_sheet(id: CharacterId, path: &str, format: SourceFormat, layout: SheetLayout) -> Self {
        let file = path.rsplit(['/', '\\']).next().unwrap_or(path);
        let stem = file.rsplit_once('.').map_or(file, |(stem, _)| stem).trim_start_matches(['!', '$']);
        let name = if layout.slots() > 1 { format!("{stem} {}", id.slot + 1) } else { stem.to_owned() };
        Self { id, name, path: path.to_owned(), format, layout, parts: Vec::new() }
    }

    /// Standing and then walking in each direction, followed by any other animations.
    pub fn motions(&self) -> Vec<Motion> {
        if let SheetLayout::Listed { motions, .. } = &self.layout {
            return motions.clone();
        }
        let poses = Facing::ALL.map(Pose::Stand).into_iter().chain(Facing::ALL.map(Pose::Walk));
        poses.filter_map(|pose| self.motion(&pose)).collect()
    }

    /// A walk starts on the frame that is nearest to standing.
    pub fn motion(&self, pose: &Pose) -> Option<Motion> {
        let columns: &[i32] = match &self.layout {
            SheetLayout::Listed { motions, .. } => {
                return motions.iter().find(|it| it.pose == *pose).cloned();
            }
            SheetLayout::Xp => &[0, 1, 2, 3],
            _ => &[1, 2, 1, 0],
        };
        let (facing, columns) = match *pose {
            Pose::Stand(facing) => (facing, &columns[..1]),
            Pose::Walk(facing) => (facing, columns),
            Pose::Named(_) => return None,
        };
        let rows = if self.layout == SheetLayout::Maker2000 { [2, 3, 1, 0] } else { [0, 1, 2, 3] };
        let slot = i32::from(self.id.slot);
        let frame = |column: &i32| Point::new(slot % 4 * 3 + column, slot / 4 * 4 + rows[facing as usize]);
        Some(Motion { pose: pose.clone(), frames: columns.iter().map(frame).collect(), wait: STEP_WAIT })
    }

    pub fn figure(&self, frame: Point) -> Figure {
        Figure::Frame { image: self.id.image, frames: self.layout.frames(), frame }
    }

    /// The character standing, facing down. Without such a frame, it is the first frame of the sheet.
    pub fn look(&self) -> Look {
        let standing = self.motion(&Pose::Stand(Facing::Down)).and_then(|it| it.frames.first().copied());
        Look::new(self.figure(standing.unwrap_or_default()))
    }
}

impl Document {
    /// The character that a look shows. A sheet of RPG Maker's that the project does not list still gives one.
    /// A tile gives none.
    pub fn character_of(&self, look: Look) -> Option<Cow<'_, Character>> {
        let Figure::Frame { image, frames, frame } = look.figure else { return None };
        let id = CharacterId::of(image, frames, frame);
        let listed = |id| self.characters.get(&id).filter(|it| it.layout.frames() == frames);
        let whole_sheet = || listed(CharacterId { image, slot: 0 }).filter(|it| it.layout.slots() == 1);
        if let Some(character) = listed(id).or_else(whole_sheet) {
            return Some(Cow::Borrowed(character));
        }
        let path = &self.image(image)?.path;
        let is_2000 = path.split(['/', '\\']).any(|part| part.eq_ignore_ascii_case("charset"));
        let (layout, format) = match (frames.width, frames.height) {
            (12, 8) if is_2000 => (SheetLayout::Maker2000, SourceFormat::Maker2000),
            (12, 8) => (SheetLayout::Eight, SourceFormat::MakerSheet),
            (4, 4) => (SheetLayout::Xp, SourceFormat::MakerXp),
            (3, 4) => (SheetLayout::Single, SourceFormat::MakerSheet),
            _ => return None,
        };
        Some(Cow::Owned(Character::on_sheet(id, path, format, layout)))
    }

    /// Turns a look to `facing`, at a step of its walk. Steps count up from 0 and wrap round. With no step it
    /// stands, and on RPG Maker's sheets it keeps its column, as a chest or a door must. A tile stays as it is.
    pub fn posed(&self, look: Look, facing: Facing, step: Option<u32>) -> Look {
        let frame = || {
            let character = self.character_of(look)?;
            let motion =
                character.motion(&if step.is_some() { Pose::Walk(facing) } else { Pose::Stand(facing) })?;
            let mut frame = motion.frames[(step.unwrap_or(0) as usize).checked_rem(motion.frames.len())?];
            if let (None, Figure::Frame { frame: own, .. }) = (step, look.figure)
                && !matches!(character.layout, SheetLayout::Listed { .. })
            {
                frame.x = own.x;
            }
            Some(character.figure(frame))
        };
        Look { figure: frame().unwrap_or(look.figure), ..look }
    }

    /// The look of the hero of a map's game, standing and facing down.
    pub fn hero(&self, map: &Map) -> Option<Look> {
        let story = self.story_of(map)?;
        story.actors.get(story.party.first()?)?.look
    }

    /// The tilesets that are characters' animations.
    pub fn character_parts(&self) -> BTreeSet<TilesetId> {
        self.characters.values().flat_map(|it| &it.parts).filter_map(|part| part.tileset).collect()
    }

    /// The tilesets that stand for themselves, rather than as a part of a character.
    pub fn own_tilesets(&self) -> impl Iterator<Item = &Tileset> {
        let parts = self.character_parts();
        self.tilesets.iter().map(|set| &**set).filter(move |set| !parts.contains(&set.id))
    }

    /// The size of a character's frames. `None` while its sheet is missing. Nothing is decoded.
    pub fn frame_size(&self, character: &Character) -> Option<Size> {
        Some(self.frame_picture(character.id.image, character.layout.frames(), Point::default())?.rect.size())
    }

    /// One of a character's frames. It is empty while the sheet is missing.
    pub fn draw_frame(&self, character: &Character, frame: Point) -> Bitmap {
        let picture = self.frame_picture(character.id.image, character.layout.frames(), frame);
        picture.and_then(|picture| self.read(picture)).unwrap_or_default()
    }

    /// EasyRPG lets a `$` mark a charset with frames of another size.
    fn is_charset(&self, image: ImageId) -> bool {
        let mut names = self.image(image).map_or("", |it| &it.path).rsplit('/');
        let slots = CharacterId { image, slot: 0 }..=CharacterId { image, slot: u8::MAX };
        !names.next().is_some_and(|file| file.starts_with('$'))
            && (names.next().is_some_and(|folder| folder.eq_ignore_ascii_case("charset"))
                || self.characters.range(slots).any(|(_, it)| it.layout == SheetLayout::Maker2000))
    }

    /// Where one of an image's frames lies. `None` while the image is missing. Nothing is decoded.
    pub fn frame_picture(&self, image: ImageId, frames: Size, frame: Point) -> Option<Picture> {
        let (mut sheet, frames) = (self.image(image)?.size()?, frames.max(Size::square(1)));
        // RPG Maker 2000 cuts frames of 24×32 from a charset of any size.
        if frames == Size::new(12, 8) && self.is_charset(image) {
            sheet = Size::new(288, 256);
        }
        // A sheet need not divide evenly, and the games round each frame's start down.
        let start = |frame: i32, side: u32, frames: u32| {
            (i64::from(frame).clamp(0, frames.into()) * i64::from(side) / i64::from(frames)) as i32
        };
        let corner = Point::new(
            start(frame.x, sheet.width, frames.width),
            start(frame.y, sheet.height, frames.height),
        );
        let size = Size::new(sheet.width / frames.width, sheet.height / frames.height);
        Some(Picture { image, rect: Rect::at(corner, size) })
    }
}
