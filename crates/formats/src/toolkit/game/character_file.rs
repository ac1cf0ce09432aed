//! `.tem` and `.itm`: heroes and items. Only their names and their animations are read.

use crate::binary::{EndsEarly, Fields};
use crate::toolkit::error::ReadError;
use retile_model::Pose;
use retile_model::script::Facing::{self, Down, Left, Right, Up};

const HERO: &[u8] = b"RPGTLKIT CHAR";
const ITEM: &[u8] = b"RPGTLKIT ITEM";
/// The order of a file's animations. The diagonals follow.
const FACINGS: [Facing; 4] = [Down, Up, Right, Left];
const DIAGONALS: [&str; 4] = ["up left", "up right", "down left", "down right"];
const BATTLE_POSES: [&str; 5] = ["fight", "defend", "special move", "die", "rest"];
/// The most animations that a file may add to the usual ones.
const MOST_STANCES: i32 = 1000;

/// The names of an upper and a lower tile.
pub(super) type TilePair = [String; 2];

#[derive(Default)]
pub(super) struct CharacterFile {
    pub name: String,
    /// Each with the name of its `.anm` file.
    pub animations: Vec<(Pose, String)>,
    /// Items from before version 2.4 have their frames in themselves.
    pub tiles: Vec<(Pose, Vec<TilePair>)>,
}

pub(super) fn recognise(bytes: &[u8]) -> bool {
    bytes.starts_with(HERO) || bytes.starts_with(ITEM)
}

/// Passes over fields that Retile has no use for: each entry is a number of bytes, then a number of strings.
fn skip(fields: &mut Fields, runs: &[(usize, usize)]) -> Result<(), EndsEarly> {
    for &(bytes, strings) in runs {
        fields.take(bytes)?;
        (0..strings).try_for_each(|_| fields.until_zero().map(drop))?;
    }
    Ok(())
}

impl CharacterFile {
    pub fn parse(bytes: &[u8]) -> Result<Self, ReadError> {
        let fields = &mut Fields::new(bytes);
        let is_hero = fields.take(HERO.len())? == HERO;
        if fields.byte()? != 0 {
            return Err(ReadError::OldCharacter);
        }
        let (_major, minor) = (fields.short()?, fields.short()?);
        let mut file = Self { name: fields.string()?, ..Self::default() };
        fields.part = "its statistics";
        if is_hero { file.hero(fields, minor) } else { file.item(fields, minor) }?;
        Ok(file)
    }

    fn hero(&mut self, fields: &mut Fields, minor: i16) -> Result<(), ReadError> {
        if minor < 5 {
            return Err(ReadError::OldCharacter);
        }
        // The variables, the first statistics and the portrait come before 201 special moves.
        skip(fields, &[(0, 9), (32, 1)])?;
        (0..=200).try_for_each(|_| skip(fields, &[(0, 1), (8, 2)]))?;
        // The equipment and the rules for levels follow.
        skip(fields, &[(0, 1), (1, 11), (7 + 18, 1), (2, 0)])?;
        self.directions(fields, Pose::Walk)?;
        BATTLE_POSES.iter().try_for_each(|name| self.animation(fields, Pose::Named((*name).to_owned())))?;
        fields.string()?;
        if minor >= 6 {
            self.directions(fields, Pose::Stand)?;
        }
        fields.take(if minor >= 7 { 16 } else { 0 })?;
        self.stances(fields)
    }

    fn item(&mut self, fields: &mut Fields, minor: i16) -> Result<(), ReadError> {
        let number = if minor >= 3 { 4 } else { 2 };
        // These are its description, users, prices, and effects when worn, in the menu and in battle.
        skip(
            fields,
            &[
                (0, 1),
                (5, 51),
                (2 * number + 9, 1),
                (4 * number, 2),
                (2 * number, 1),
                (2 * number, 4),
                (1, 0),
            ],
        )?;
        if minor < 4 {
            return Ok(self.tile_pairs(fields)?);
        }
        self.directions(fields, Pose::Walk)?;
        let (rest, _unused) = (fields.string()?, fields.string()?);
        if minor >= 5 {
            self.directions(fields, Pose::Stand)?;
            fields.take(16)?;
        }
        if minor < 6 {
            self.animations.retain(|(pose, _)| *pose != Pose::Stand(Down));
            self.add(Pose::Stand(Down), rest);
        }
        self.stances(fields)
    }

    fn add(&mut self, pose: Pose, file: String) {
        self.animations.extend((!file.trim().is_empty()).then_some((pose, file)));
    }

    fn animation(&mut self, fields: &mut Fields, pose: Pose) -> Result<(), EndsEarly> {
        fields.part = "its animations";
        fields.string().map(|file| self.add(pose, file))
    }

    fn directions(&mut self, fields: &mut Fields, pose: fn(Facing) -> Pose) -> Result<(), EndsEarly> {
        let verb = if pose(Down) == Pose::Walk(Down) { "walk" } else { "stand" };
        let diagonals = DIAGONALS.map(|way| Pose::Named(format!("{verb} {way}")));
        FACINGS.map(pose).into_iter().chain(diagonals).try_for_each(|pose| self.animation(fields, pose))
    }

    /// Reads the animations that the game's author named.
    fn stances(&mut self, fields: &mut Fields) -> Result<(), ReadError> {
        let last = fields.long()?;
        if last >= MOST_STANCES {
            return Err(ReadError::StanceCount(last));
        }
        for _ in 0..=last {
            let (file, name) = (fields.string()?, fields.string()?);
            if !name.is_empty() {
                self.add(Pose::Named(name), file);
            }
        }
        Ok(())
    }

    fn tile_pairs(&mut self, fields: &mut Fields) -> Result<(), EndsEarly> {
        fields.part = "its tiles";
        let walks = [Down, Right, Up, Left].map(|facing| (Pose::Walk(facing), 4));
        for (pose, count) in walks.into_iter().chain([(Pose::Stand(Down), 1)]) {
            let frames = (0..count).map(|_| Ok([fields.string()?, fields.string()?]));
            let mut frames = frames.collect::<Result<Vec<TilePair>, EndsEarly>>()?;
            frames.retain(|pair| pair.iter().any(|name| !name.trim().is_empty()));
            self.tiles.extend((!frames.is_empty()).then_some((pose, frames)));
        }
        Ok(())
    }
}
