//! The pixel editor. Positions are in pixels of the picture, which for an autotile is its whole block.

use super::{colours, locate, redrawn};
use crate::{Editor, Refusal};
use retile_model::{Bitmap, Orientation, Picture, Point, Project, Rect, Rgba, TRANSPARENT, TileId};

/// How far outside the picture a dragged point is followed.
const REACH: i32 = 8192;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PixelTool {
    #[default]
    Pencil,
    Eraser,
    Fill,
    Line,
    Rectangle,
    FilledRectangle,
    Eyedropper,
    /// Changes every pixel of the clicked colour.
    ReplaceColour,
}

impl PixelTool {
    pub const ALL: [Self; 8] = {
        use PixelTool::*;
        [Pencil, Eraser, Fill, Line, Rectangle, FilledRectangle, Eyedropper, ReplaceColour]
    };

    pub fn name(self) -> &'static str {
        ["Pencil", "Eraser", "Fill", "Line", "Rectangle", "Filled rectangle", "Eyedropper", "Replace colour"]
            [self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Transform {
    FlipHorizontally,
    FlipVertically,
    /// A quarter turn clockwise.
    Rotate,
    /// Right and down; what leaves at one edge comes in at the other.
    Shift(i32, i32),
}

#[derive(Clone, Debug)]
struct Stroke {
    tool: PixelTool,
    colour: Rgba,
    /// For a pencil, the last point; for a shape, the first.
    from: Point,
    /// For a pencil, the pixels so far; for a shape, those that it is drawn over.
    canvas: Bitmap,
}

/// Edits one frame of one tile. Each press, with its drags and release, is one undo step.
#[derive(Clone, Debug)]
pub struct PixelEditor {
    pub tile: TileId,
    pub frame: usize,
    pub tool: PixelTool,
    /// An indexed set takes the nearest colour of its palette.
    pub colour: Rgba,
    stroke: Option<Stroke>,
}

impl PixelEditor {
    pub fn new(tile: TileId) -> Self {
        Self { tile, frame: 0, tool: PixelTool::default(), colour: [0, 0, 0, 255], stroke: None }
    }

    fn picture(&self, project: &Project) -> Result<Picture, Refusal> {
        Ok(locate(project, self.tile)?.1.picture(self.frame).ok_or("the tile has no such frame")?)
    }

    /// The pixels being edited, with no key colour applied.
    pub fn pixels(&self, project: &Project) -> Result<Bitmap, Refusal> {
        Ok(project.read(self.picture(project)?).ok_or("the tile's image is missing; open it first")?)
    }

    pub fn press(&mut self, editor: &mut Editor, at: Point) -> Result<(), Refusal> {
        self.release(editor);
        let canvas = self.pixels(editor.project())?;
        let colour = match self.tool {
            PixelTool::Eraser => TRANSPARENT,
            _ => colours::allowed(locate(editor.project(), self.tile)?.0, self.colour),
        };
        editor.begin_gesture(self.tool.name());
        self.stroke = Some(Stroke { tool: self.tool, colour, from: near(at), canvas });
        self.extend(editor, at)
    }

    /// Does nothing unless pressed.
    pub fn drag(&mut self, editor: &mut Editor, at: Point) -> Result<(), Refusal> {
        match self.stroke.as_ref().map(|stroke| stroke.tool) {
            None | Some(PixelTool::Fill | PixelTool::ReplaceColour) => Ok(()),
            Some(_) => self.extend(editor, at),
        }
    }

    pub fn release(&mut self, editor: &mut Editor) {
        if self.stroke.take().is_some() {
            editor.finish_gesture();
        }
    }

    /// Ends a stroke and takes it back.
    pub fn cancel(&mut self, editor: &mut Editor) {
        if self.stroke.is_some() {
            editor.rewind_gesture();
        }
        self.release(editor);
    }

    fn extend(&mut self, editor: &mut Editor, at: Point) -> Result<(), Refusal> {
        // An undo in the middle of a stroke ends it.
        self.stroke.take_if(|_| !editor.in_gesture());
        let Some(stroke) = &mut self.stroke else { return Ok(()) };
        if stroke.tool == PixelTool::Eyedropper {
            if stroke.canvas.size().rect().contains(at) {
                self.colour = stroke.canvas.get(at);
            }
            return Ok(());
        }
        let (step, drawn) = (stroke.tool.name(), stroke.draw(near(at)));
        // Always from the picture as it was before the press, so that untouched pixels keep their indices.
        editor.rewind_gesture();
        self.store(editor, step, drawn).inspect_err(|_| self.release(editor))
    }

    pub fn transform(&mut self, editor: &mut Editor, transform: Transform) -> Result<(), Refusal> {
        self.release(editor);
        let pixels = self.pixels(editor.project())?;
        let size = pixels.size();
        let (step, changed) = match transform {
            Transform::FlipHorizontally => ("Flip pixels", pixels.oriented(Orientation::new(0, true, false))),
            Transform::FlipVertically => ("Flip pixels", pixels.oriented(Orientation::new(0, false, true))),
            Transform::Rotate if size.width != size.height => {
                return Err(format!("only a square picture can be rotated; this one is {size} px").into());
            }
            Transform::Rotate => ("Rotate pixels", pixels.oriented(Orientation::new(1, false, false))),
            Transform::Shift(x, y) => {
                let back = |at: i32, by: i32, side: u32| (at - by % side as i32).rem_euclid(side as i32);
                let source = |at: Point| Point::new(back(at.x, x, size.width), back(at.y, y, size.height));
                ("Shift pixels", Bitmap::from_fn(size, |at| pixels.get(source(at))))
            }
        };
        self.store(editor, step, changed)
    }

    fn store(&self, editor: &mut Editor, step: &str, pixels: Bitmap) -> Result<(), Refusal> {
        editor.change(step, |project| {
            let old = self.picture(project)?;
            let Some(image) = project.image(old.image) else { return Ok(()) };
            let edited = image.edited(old.rect, pixels);
            if edited.read(old.rect.size().rect()) == image.read(old.rect) {
                return Ok(());
            }
            let new = project.add_picture(edited);
            let tile = redrawn(project, self.tile)?;
            // Waves run there and back over the same blocks, and must go on doing so.
            let linked = tile.autotile.is_some();
            for (frame, picture) in tile.pictures_mut().into_iter().enumerate() {
                if frame == self.frame || (linked && *picture == old) {
                    *picture = new;
                }
            }
            project.drop_unused_images();
            Ok(())
        })
    }
}

fn near(at: Point) -> Point {
    Point::new(at.x.clamp(-REACH, REACH), at.y.clamp(-REACH, REACH))
}

impl Stroke {
    /// The picture once the pointer has reached `at`.
    fn draw(&mut self, at: Point) -> Bitmap {
        let Self { tool, colour, from, .. } = *self;
        let mut drawn = self.canvas.clone();
        let (bounds, clicked) = (drawn.size().rect(), drawn.get(at));
        let alike = |pixel: Rgba| pixel == clicked || (pixel[3], clicked[3]) == (0, 0);
        match tool {
            PixelTool::Pencil | PixelTool::Eraser | PixelTool::Line => {
                from.line_to(at).for_each(|point| drawn.set(point, colour));
                if tool != PixelTool::Line {
                    (self.from, self.canvas) = (at, drawn.clone());
                }
            }
            PixelTool::Rectangle | PixelTool::FilledRectangle => {
                let edge =
                    |point: &Point| [from.x, at.x].contains(&point.x) || [from.y, at.y].contains(&point.y);
                let points = Rect::spanning(from, at).intersection(bounds).into_iter().flat_map(Rect::points);
                let wanted = points.filter(|point| tool == PixelTool::FilledRectangle || edge(point));
                wanted.for_each(|point| drawn.set(point, colour));
            }
            _ if !bounds.contains(at) || alike(colour) => {}
            PixelTool::Fill => {
                let mut waiting = vec![at];
                while let Some(point) = waiting.pop() {
                    if bounds.contains(point) && alike(drawn.get(point)) {
                        drawn.set(point, colour);
                        waiting.extend([(-1, 0), (1, 0), (0, -1), (0, 1)].map(|(x, y)| point.offset(x, y)));
                    }
                }
            }
            PixelTool::ReplaceColour => {
                drawn
                    .pixels_mut()
                    .iter_mut()
                    .filter(|pixel| alike(**pixel))
                    .for_each(|pixel| *pixel = colour);
            }
            PixelTool::Eyedropper => {}
        }
        drawn
    }
}
