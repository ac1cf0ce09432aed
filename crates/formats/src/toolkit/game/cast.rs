//! Puts heroes and sprites together from their animations, and onto their boards.

use super::character_file::{self, CharacterFile, TilePair};
use super::{boards, change_objects};
use crate::diagnostic::name_list;
use crate::reading::{InputFile, Reading};
use crate::toolkit::error::ReadError;
use crate::toolkit::names::Names;
use crate::toolkit::{animation, board, tile_bitmap};
use crate::{Diagnostic, missing, paths};
use retile_model::script::Facing;
use retile_model::{
    Bitmap, Character, CharacterId, CharacterPart, Document, Frame, Image, Look, Motion, Object, ObjectKind,
    Point, Pose, SheetLayout, Size, SourceFormat, Tileset, TilesetId, Tint, Wait, limits,
};
use std::collections::BTreeSet;
use std::sync::Arc;

/// The engine's wait for the frames of an item that has no animations.
const OLD_ITEM_WAIT: Wait = Wait::fixed(167);

/// Finds the Toolkit's characters by their files.
pub(super) struct Cast {
    index: paths::Index,
    ids: Vec<CharacterId>,
}

impl Cast {
    pub fn of(document: &Document) -> Self {
        let all = || document.characters.values().filter(|it| it.format == SourceFormat::RpgToolkit);
        Self {
            index: paths::Index::of(all().map(|it| it.path.as_str())),
            ids: all().map(|it| it.id).collect(),
        }
    }

    pub fn find<'a>(&self, document: &'a Document, name: &str, from: &str) -> Option<&'a Character> {
        document.characters.get(&self.ids[self.index.find(name, from)?])
    }
}

pub(super) fn read(reading: &mut Reading, names: &Names) {
    let mut fresh = BTreeSet::new();
    for (_, file) in reading.claim(|file| character_file::recognise(&file.bytes)) {
        reading.attempt(&file.path, |reading| add(reading, names, &file).map(|id| fresh.extend(id)));
    }
    let waiting =
        reading.document.characters.values().filter(|it| it.parts.iter().any(|it| it.tileset.is_none()));
    let waiting = Vec::from_iter(waiting.cloned());
    if !waiting.is_empty() {
        let sets = reading.document.tilesets.clone();
        let index = paths::Index::of(sets.iter().map(|set| set.path.as_str()));
        for character in waiting {
            let (id, path) = (character.id, character.path.clone());
            let find = |file: &str| Some(&*sets[index.find(&format!("Misc/{file}"), &path)?]);
            match complete(reading, character, &find, fresh.contains(&id)) {
                Ok(has_changed) => fresh.extend(has_changed.then_some(id)),
                Err(cause) => reading.fail(&path, cause),
            }
        }
    }
    dress(reading, &fresh);
}

/// Lists a file's character, still without a sheet. An item that is never seen on a board has none.
fn add(reading: &mut Reading, names: &Names, file: &InputFile) -> Result<Option<CharacterId>, ReadError> {
    let CharacterFile { name, mut animations, tiles } = CharacterFile::parse(&file.bytes)?;
    if reading.document.characters.values().any(|it| it.path == file.path && it.name == name) {
        reading.repeats = true;
        reading.warn(&file.path, "it is open already.");
        return Ok(None);
    }
    for (pose, frames) in tiles {
        let path = format!("{} {}.anm", file.path, pose.name());
        add_animation(reading, names, &file.path, &path, frames)?;
        animations.push((pose, paths::file_name(&path).to_owned()));
    }
    let Some((_, first)) = animations.first() else {
        reading
            .diagnostics
            .extend(file.direct.then(|| Diagnostic::note(&file.path, "it has no animations.")));
        return Ok(None);
    };
    let document = &mut reading.document;
    let id = CharacterId { image: document.add_image(Image::missing(&first.replace('\\', "/"))), slot: 0 };
    let character = Character {
        id,
        name: if name.trim().is_empty() { paths::stem(&file.path).to_owned() } else { name },
        path: file.path.clone(),
        format: SourceFormat::RpgToolkit,
        layout: SheetLayout::Listed { frames: Size::square(1), motions: Vec::new() },
        parts: animations
            .into_iter()
            .map(|(pose, file)| CharacterPart { pose, file, tileset: None })
            .collect(),
    };
    Arc::make_mut(&mut document.characters).insert(id, character);
    Ok(Some(id))
}

/// Makes an animation of an old item's tiles, as the engine does.
fn add_animation(
    reading: &mut Reading,
    names: &Names,
    item: &str,
    path: &str,
    pairs: Vec<TilePair>,
) -> Result<(), ReadError> {
    let (mut frames, mut size) = (Vec::new(), Size::default());
    for pair in pairs {
        let tiles = pair.into_iter().zip(0..).map(|(name, y)| (Point::new(0, y), name, Tint::default()));
        let pixels = tile_bitmap::draw(reading, names, item, (Size::new(1, 2), tiles.collect()))?;
        size = pixels.size();
        frames.push(Frame { picture: reading.document.add_picture(Image::new(pixels)), wait: OLD_ITEM_WAIT });
    }
    animation::add_tileset(&mut reading.document, path, size, frames, Vec::new());
    Ok(())
}

fn frames_of(set: &Tileset) -> &[Frame] {
    set.tiles.first().map_or(&[], |tile| tile.frames())
}

/// Draws a character's sheet again if more of its animations are open than were. Returns whether it did.
fn complete<'a>(
    reading: &mut Reading,
    mut character: Character,
    find: &dyn Fn(&str) -> Option<&'a Tileset>,
    is_new: bool,
) -> Result<bool, ReadError> {
    let (document, mut has_changed, mut absent) = (&reading.document, false, BTreeSet::new());
    let has_pixels = |frame: &Frame| document.image(frame.picture.image).is_some_and(|it| !it.is_missing());
    for part in character.parts.iter_mut().filter(|part| part.tileset.is_none()) {
        let set = find(&part.file);
        absent.extend(set.is_none().then(|| paths::file_name(&part.file).to_owned()));
        part.tileset = set.filter(|set| frames_of(set).iter().all(has_pixels)).map(|set| set.id);
        has_changed |= part.tileset.is_some();
    }
    if is_new && !absent.is_empty() {
        let cause = format!("missing animations: {}.", name_list(&absent));
        reading.diagnostics.push(missing::request(
            &character.path,
            &cause,
            absent.len(),
            missing::PICTURE_PURPOSE,
        ));
    }
    if has_changed {
        draw_sheet(reading, &mut character)?;
        let document = &mut reading.document;
        for id in character.parts.iter().filter_map(|part| part.tileset) {
            document.tilesets.find_mut(id).into_iter().for_each(|set| set.hidden = true);
        }
        Arc::make_mut(&mut document.characters).insert(character.id, character);
    }
    Ok(has_changed)
}

/// Lays out a row for each animation. Frames stand on the middle of their cell's lower edge, as on a board.
fn draw_sheet(reading: &mut Reading, character: &mut Character) -> Result<(), ReadError> {
    let (sets, mut rows, mut motions) =
        (reading.document.tilesets.clone(), Vec::<TilesetId>::new(), Vec::new());
    let frames = |id: &TilesetId| sets.find(*id).map_or(&[][..], frames_of);
    for (pose, id) in character.parts.iter().filter_map(|part| Some((&part.pose, part.tileset?))) {
        let Some(first) = frames(&id).first() else { continue };
        let y = rows.iter().position(|row| *row == id).unwrap_or(rows.len());
        rows.extend((y == rows.len()).then_some(id));
        let places = (0..frames(&id).len()).map(|x| Point::new(x as i32, y as i32));
        motions.push(Motion { pose: pose.clone(), frames: places.collect(), wait: first.wait.mean() });
    }
    let cell = rows.iter().flat_map(frames).map(|it| it.picture.rect.size()).fold(Size::square(1), Size::max);
    let columns = rows.iter().map(|id| frames(id).len()).max().unwrap_or(1);
    let grid = Size::new(columns as u32, rows.len().max(1) as u32);
    let size = Size::new(grid.width.saturating_mul(cell.width), grid.height.saturating_mul(cell.height));
    limits::check_image(size)?;
    reading.spend(size.area() * 4)?;
    let mut sheet = Bitmap::new(size);
    for (id, y) in rows.iter().zip(0..) {
        for (pixels, x) in frames(id).iter().filter_map(|it| reading.document.read(it.picture)).zip(0..) {
            let (own, corner) = (pixels.size(), cell.cell(Point::new(x, y)).origin());
            sheet.paste(
                &pixels,
                corner.offset((cell.width / 2 - own.width / 2) as i32, (cell.height - own.height) as i32),
            );
        }
    }
    reading.document.set_image(character.id.image, Image::new(sheet));
    character.layout = SheetLayout::Listed { frames: grid, motions: with_every_facing(&motions) };
    Ok(())
}

/// A character that has no way to stand shows the first frame of its walk, and one that cannot turn looks the same
/// from every side.
fn with_every_facing(own: &[Motion]) -> Vec<Motion> {
    let find = |pose: Pose| own.iter().find(|it| it.pose == pose);
    let walk = |facing| find(Pose::Walk(facing)).or(find(Pose::Stand(facing))).or(own.first());
    let still = |facing| walk(facing).map(|it| Motion { frames: it.frames[..1].to_vec(), ..it.clone() });
    let stand = |facing| {
        Some(Motion {
            pose: Pose::Stand(facing),
            ..find(Pose::Stand(facing)).cloned().or_else(|| still(facing))?
        })
    };
    let walks = Facing::ALL.map(|facing| Some(Motion { pose: Pose::Walk(facing), ..walk(facing)?.clone() }));
    let named = own.iter().filter(|it| matches!(it.pose, Pose::Named(_))).cloned();
    Facing::ALL.map(stand).into_iter().chain(walks).flatten().chain(named).collect()
}

/// Gives their looks to the sprites of new boards, and to all who show a character that is new or was drawn again.
fn dress(reading: &mut Reading, fresh: &BTreeSet<CharacterId>) {
    let document = &mut reading.document;
    let cast = Cast::of(document);
    for map in Vec::from_iter(boards(document).filter(|_| !cast.ids.is_empty()).cloned()) {
        let look = |object: &Object| {
            let file = board::item_of(object).filter(|_| object.kind == ObjectKind::Sprite)?;
            let character = cast.find(document, &format!("Item/{file}"), &map.path)?;
            let is_due = map.id.0 >= reading.first_id || fresh.contains(&character.id);
            is_due.then(|| Look { lift: board::sprite_lift(&map), ..character.look() })
        };
        let looks = map.objects().map(look).collect();
        change_objects(document, map.id, looks, |object, look| object.look = Some(look));
    }
    for character in fresh.iter().filter_map(|id| document.characters.get(id)) {
        let stories = document.stories.iter_mut().filter(|story| story.format == SourceFormat::RpgToolkit);
        for actor in stories.flat_map(|story| Arc::make_mut(story).actors.values_mut()) {
            if actor.look.is_some_and(|look| look.figure.image() == Some(character.id.image)) {
                actor.look = Some(character.look());
            }
        }
    }
}
