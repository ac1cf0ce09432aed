//! The pictures of a move: sheets, parallaxes, and characters and faces laid out anew.

use super::project::Project;
use crate::saving::Writing;
use crate::{Diagnostic, paths};
use retile_model::script::Facing;
use retile_model::{Bitmap, Document, Figure, ImageId, Look, Picture, Point, Size};
use retile_render::{draw_figure, scaled};
use rustc_hash::FxHashMap;
use std::hash::BuildHasher;

const FACE: Size = Size::square(144);
const FACES: Size = Size::new(4, 2);

/// A walking sheet: for each direction, a step, standing and the other step.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Walker {
    frames: [[Picture; 3]; 4],
    hue: u16,
    opacity: u8,
    size: Size,
    is_lifted: bool,
}

enum Due {
    Walker(Box<Walker>),
    Faces(Vec<Picture>),
    Parallax(ImageId, Size),
}

/// Pictures get their names when they are first asked for, and are drawn at the end.
#[derive(Default)]
pub(super) struct Art {
    due: Vec<(String, Due)>,
    walkers: FxHashMap<Walker, String>,
    faces: FxHashMap<Picture, (String, usize)>,
    /// For each sheet of faces, the position in `due` of the latest new sheet made of it.
    face_sheets: FxHashMap<ImageId, usize>,
    parallaxes: FxHashMap<(ImageId, Size), String>,
    sheets: FxHashMap<u64, String>,
}

fn stem(document: &Document, image: ImageId) -> &str {
    let stem = document.image(image).map_or("", |image| paths::stem(&image.path));
    Some(stem.trim_start_matches(['!', '$'])).filter(|stem| !stem.is_empty()).unwrap_or("Picture")
}

/// Scales a size by the new side of a tile over the old.
fn rescaled(size: Size, (old, new): (u32, u32)) -> Size {
    let scale = |length: u32| {
        ((u64::from(length) * u64::from(new)).div_ceil(old.max(1).into())).clamp(1, 16_384) as u32
    };
    Size::new(scale(size.width), scale(size.height))
}

impl Art {
    /// The name of a look's sheet, and the column that shows the look. `None` while its picture is missing.
    pub fn character(
        &mut self,
        writing: &mut Writing,
        project: &Project,
        look: Look,
        old_side: u32,
    ) -> Option<(String, usize)> {
        let document = writing.document;
        let picture = |look: Look| match look.figure {
            Figure::Frame { image, frames, frame } => document.frame_picture(image, frames, frame),
            Figure::Tile { .. } => None,
        };
        let row = |facing: Facing, middle: Option<u32>| {
            let [left, middle, right] =
                [Some(3), middle, Some(1)].map(|step| picture(document.posed(look, facing, step)));
            Some([left?, middle?, right?])
        };
        let own = picture(look).filter(|it| it.rect.size().area() > 0)?;
        let column = |frames: &[[Picture; 3]; 4]| {
            [1, 0, 2].into_iter().find(|&column| frames.iter().any(|row| row[column] == own))
        };
        let sheet = |middle| Facing::ALL.map(|facing| row(facing, middle).unwrap_or([own; 3]));
        // XP has a fourth frame, which takes the middle of a sheet of its own where an event stands on it.
        let frames = Some(sheet(Some(0))).filter(|it| column(it).is_some()).unwrap_or_else(|| sheet(None));
        let size = rescaled(own.rect.size(), (old_side, project.side));
        let walker = Walker { frames, hue: look.hue, opacity: look.opacity, size, is_lifted: look.lift != 0 };
        let name = self.walkers.entry(walker).or_insert_with_key(|walker| {
            let name = document
                .character_of(look)
                .map_or(stem(document, own.image).to_owned(), |it| it.name.clone());
            let name = format!(
                "{}${}",
                if walker.is_lifted { "" } else { "!" },
                name.trim_start_matches(['!', '$'])
            );
            let path = project.picture_path(writing.output, "characters", &name);
            self.due.push((path.clone(), Due::Walker(Box::new(walker.clone()))));
            paths::stem(&path).to_owned()
        });
        Some((name.clone(), column(&frames).unwrap_or(1)))
    }

    /// The name of a face's sheet, and its place there.
    pub fn face(
        &mut self,
        writing: &mut Writing,
        project: &Project,
        face: Figure,
    ) -> Option<(String, usize)> {
        let Figure::Frame { image, frames, frame } = face else { return None };
        let picture = writing.document.frame_picture(image, frames, frame)?;
        if !self.faces.contains_key(&picture) {
            let has_room = |&sheet: &usize| matches!(&self.due[sheet].1, Due::Faces(all) if (all.len() as u64) < FACES.area());
            let sheet = self.face_sheets.get(&image).copied().filter(has_room).unwrap_or_else(|| {
                let path = project.picture_path(writing.output, "faces", stem(writing.document, image));
                self.due.push((path, Due::Faces(Vec::new())));
                self.due.len() - 1
            });
            self.face_sheets.insert(image, sheet);
            if let (path, Due::Faces(all)) = &mut self.due[sheet] {
                self.faces.insert(picture, (paths::stem(path).to_owned(), all.len()));
                all.push(picture);
            }
        }
        self.faces.get(&picture).cloned()
    }

    pub fn parallax(
        &mut self,
        writing: &mut Writing,
        project: &Project,
        image: ImageId,
        old_side: u32,
    ) -> Option<String> {
        let own = writing.document.image(image)?;
        let size = rescaled(own.size()?, (old_side, project.side));
        let name = self.parallaxes.entry((image, size)).or_insert_with(|| {
            let path = project.picture_path(writing.output, "parallaxes", paths::stem(&own.path));
            self.due.push((path.clone(), Due::Parallax(image, size)));
            paths::stem(&path).to_owned()
        });
        Some(name.clone())
    }

    /// Writes a sheet of tiles, unless another tileset has the same. Returns its name.
    pub fn sheet(
        &mut self,
        writing: &mut Writing,
        project: &Project,
        name: &str,
        sheet: &Bitmap,
        done: f32,
    ) -> Result<String, Diagnostic> {
        let hash = rustc_hash::FxBuildHasher.hash_one((sheet.size(), sheet.bytes()));
        if let Some(name) = self.sheets.get(&hash) {
            return Ok(name.clone());
        }
        let path = project.picture_path(writing.output, "tilesets", name);
        writing.add_picture(&path, sheet, (done, done))?;
        Ok(self.sheets.entry(hash).or_insert(paths::stem(&path).to_owned()).clone())
    }

    /// `from` is where the progress bar stands.
    pub fn write(self, writing: &mut Writing, from: f32) -> Result<(), Diagnostic> {
        let document = writing.document;
        let grid = |cell: Size, cells: Size, pictures: &mut dyn Iterator<Item = Bitmap>| {
            let mut sheet = Bitmap::new(Size::new(cell.width * cells.width, cell.height * cells.height));
            for (at, picture) in cells.rect().points().zip(pictures) {
                let corner: Point = cell.cell(at).origin();
                sheet.paste(&scaled(&picture, cell), corner);
            }
            sheet
        };
        for (position, (path, due)) in self.due.iter().enumerate() {
            let picture = match due {
                Due::Walker(it) => {
                    let mut frames =
                        it.frames.iter().flatten().map(|&own| draw_figure(document, own, it.hue, it.opacity));
                    grid(it.size, Size::new(3, 4), &mut frames)
                }
                Due::Faces(all) => {
                    grid(FACE, FACES, &mut all.iter().map(|&it| draw_figure(document, it, 0, 255)))
                }
                Due::Parallax(image, size) => document
                    .image(*image)
                    .and_then(|it| it.bitmap())
                    .map(|it| scaled(it, *size))
                    .unwrap_or_default(),
            };
            let done = from + (1.0 - from) * position as f32 / self.due.len() as f32;
            writing.add_picture(path, &picture, (done, done))?;
        }
        Ok(())
    }
}
