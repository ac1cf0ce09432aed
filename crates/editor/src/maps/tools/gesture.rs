//! From press to release. Whatever happens in between is one undo step.

use super::selection::Floating;
use super::stroke::{Figure, Ink, Stroke};
use super::{Button, Outcome, Pointer, RightButton, Tool, Tools};
use crate::maps::layers::{check_editable, position};
use crate::maps::{outlines, stamps};
use crate::{Editor, Refusal};
use retile_model::{Layer, Map, Point, Project, Rect, limits};

pub(super) enum Gesture {
    Paint(Stroke),
    Pick(Point),
    Select(Point),
    /// The cells in hand, where they were grabbed, and the selection at that moment.
    Move(Floating, Point, Rect),
}

/// Bounds the length of a line to a pointer far off the map.
pub(super) fn within_reach(cell: Point) -> Point {
    let reach = limits::MAP_SIDE as i32;
    Point::new(cell.x.clamp(-reach, 2 * reach), cell.y.clamp(-reach, 2 * reach))
}

/// The pointer in the units that an ink works in.
fn place(ink: &Ink, pointer: Pointer) -> Point {
    let Point { x, y } = within_reach(pointer.cell);
    match ink {
        Ink::Shadow(_) => {
            Point::new(2 * x, 2 * y).offset((pointer.quarter & 1).into(), (pointer.quarter >> 1).into())
        }
        _ => Point::new(x, y),
    }
}

/// The active layer or, where that has no tile at a place, the topmost visible one that has.
fn layer_seen<'a>(map: &'a Map, active: &'a Layer, at: Point) -> &'a Layer {
    let visible = map.layers.iter().rev().filter(|layer| layer.visible);
    [active].into_iter().chain(visible).find(|layer| layer.cells.get(at).tile.is_some()).unwrap_or(active)
}

impl Tools {
    /// Whether a button is down.
    pub fn is_busy(&self) -> bool {
        self.gesture.is_some()
    }

    /// A refusal says why nothing happened. A second button during a gesture cancels it.
    pub fn press(&mut self, editor: &mut Editor, pointer: Pointer) -> Result<Outcome, Refusal> {
        if self.cancel(editor) {
            return Ok(Outcome::Nothing);
        }
        let (at, left) = (within_reach(pointer.cell), pointer.button == Button::Left);
        self.hover = Some(at);
        let in_selection = self.selection.is_some_and(|area| area.contains(at));
        let on_tiles = self.tool.paints_tiles() || self.tool == Tool::Eraser;
        let picks = if left { pointer.alt } else { self.right_button == RightButton::Pick };
        match self.tool {
            Tool::Zoom if left && !pointer.alt => return Ok(Outcome::ZoomIn(at)),
            Tool::Zoom => return Ok(Outcome::ZoomOut(at)),
            tool if tool == Tool::Picker || (on_tiles && picks) => self.gesture = Some(Gesture::Pick(at)),
            Tool::Select if !left && in_selection => return Ok(Outcome::SelectionMenu),
            Tool::Select if !left => self.select(None),
            Tool::Select if in_selection => {
                let floating = self.lift(editor.project(), pointer.control)?;
                editor.begin_gesture(if pointer.control { "Copy selection" } else { "Move selection" });
                self.gesture = self.selection.map(|area| Gesture::Move(floating, at, area));
            }
            Tool::Select => {
                self.gesture = Some(Gesture::Select(at));
                self.drag(editor, pointer)?;
            }
            Tool::Rotate => {
                let turn = if left { self.rotation } else { self.rotation.reversed() };
                if in_selection {
                    self.turn_selection(editor, turn)?
                } else {
                    self.turn_cell(editor, at, turn)?
                }
            }
            Tool::Replace if left => return self.replace(editor, at, pointer.shift),
            Tool::Eraser if in_selection => self.remove(editor, "Erase")?,
            Tool::Fill => self.fill(editor, pointer)?,
            _ => {
                let stroke = self.stroke(editor.project(), pointer)?;
                editor.begin_gesture(self.step_name(&stroke.ink));
                let start = stroke.start;
                self.gesture = Some(Gesture::Paint(stroke));
                self.paint_to(editor, start)?;
            }
        }
        Ok(Outcome::Nothing)
    }

    /// The pointer has moved. With no button down, this is [`Tools::hover`].
    pub fn drag(&mut self, editor: &mut Editor, pointer: Pointer) -> Result<(), Refusal> {
        let at = within_reach(pointer.cell);
        let moved = self.hover.replace(at) != Some(at);
        match &self.gesture {
            // Undo or another action has ended the gesture.
            Some(Gesture::Paint(_) | Gesture::Move(..)) if !editor.in_gesture() => self.gesture = None,
            Some(Gesture::Paint(stroke)) if place(&stroke.ink, pointer) != stroke.last => {
                self.paint_to(editor, place(&stroke.ink, pointer))?;
            }
            Some(Gesture::Select(start)) => {
                let bounds = self.target(editor.project())?.0.size.rect();
                self.select(Rect::spanning(*start, at).intersection(bounds));
            }
            Some(Gesture::Move(floating, grabbed, area)) if moved => {
                let origin = area.origin().offset(at.x - grabbed.x, at.y - grabbed.y);
                self.put(editor, "", floating.clone(), origin, true)?;
            }
            _ => {}
        }
        Ok(())
    }

    pub fn release(&mut self, editor: &mut Editor, pointer: Pointer) -> Result<Outcome, Refusal> {
        let dragged = self.drag(editor, pointer);
        match self.gesture.take() {
            Some(Gesture::Pick(start)) => {
                return self.pick(editor.project(), start, within_reach(pointer.cell));
            }
            Some(Gesture::Paint(_) | Gesture::Move(..)) => editor.finish_gesture(),
            _ => {}
        }
        dragged.map(|()| Outcome::Nothing)
    }

    /// Takes back the gesture under way, as Escape does. Returns false where there is none.
    pub fn cancel(&mut self, editor: &mut Editor) -> bool {
        let Some(gesture) = self.gesture.take() else { return false };
        match gesture {
            Gesture::Pick(_) | Gesture::Paint(_) => {}
            Gesture::Select(_) => self.select(None),
            Gesture::Move(_, _, area) => self.select(Some(area)),
        }
        editor.rewind_gesture();
        editor.finish_gesture();
        true
    }

    fn stroke(&mut self, project: &Project, pointer: Pointer) -> Result<Stroke, Refusal> {
        let (map, mut layer) = self.target(project)?;
        let overlays = pointer.button == Button::Right && self.right_button == RightButton::Overlay;
        if overlays && self.tool.paints_tiles() {
            let above = map.layers.get(position(map, layer.id)? + 1).or(map.layers[1..].last());
            layer = above.ok_or("overlay tiles go on a second layer. Add one first")?;
        }
        if !matches!(self.tool, Tool::Shadow | Tool::Region) {
            check_editable(layer)?;
        }
        let ink = self.ink(project, pointer.button)?;
        self.seed = fastrand::Rng::with_seed(self.seed).u64(..);
        let figure = match (self.tool, pointer.shift) {
            (Tool::Line, _) => Figure::Line,
            (Tool::Rectangle, true) => Figure::Border,
            (Tool::Rectangle, false) | (_, true) => Figure::Rectangle,
            _ => Figure::Freehand,
        };
        let start = place(&ink, pointer);
        Ok(Stroke {
            map: map.id,
            layer: layer.id,
            ink,
            figure,
            fit_edges: self.fit_edges,
            start,
            last: start,
        })
    }

    fn step_name(&self, ink: &Ink) -> &'static str {
        match (ink, self.tool) {
            (Ink::Erase, _) => "Erase",
            (Ink::Collision(zone), _) if zone.is_none() => "Erase collision",
            (Ink::Collision(_), _) => "Paint collision",
            (Ink::AddCode(_), _) => "Add code",
            (Ink::RemoveCode(_), _) => "Remove code",
            (Ink::Shadow(true), _) => "Paint shadow",
            (Ink::Shadow(false), _) => "Erase shadow",
            (Ink::Region(0), _) => "Erase region",
            (Ink::Region(_), _) => "Paint region",
            (_, Tool::Line) => "Draw line",
            (_, Tool::Rectangle) => "Draw rectangle",
            (_, Tool::Fill) => "Fill",
            _ => "Paint",
        }
    }

    fn paint_to(&mut self, editor: &mut Editor, to: Point) -> Result<(), Refusal> {
        let Some(Gesture::Paint(stroke)) = &mut self.gesture else { return Ok(()) };
        if stroke.figure != Figure::Freehand {
            editor.rewind_gesture();
        }
        let (areas, origin) = stroke.areas(to);
        stroke.last = to;
        match editor.change("", |project| stroke.paint(project, &areas, origin))? {
            true => Ok(()),
            false => Err("a cell holds at most two codes. Remove one with the right button".into()),
        }
    }

    fn fill(&mut self, editor: &mut Editor, pointer: Pointer) -> Result<(), Refusal> {
        let project = editor.project();
        let (stroke, (map, _)) = (self.stroke(project, pointer)?, self.target(project)?);
        let (at, cells) = (stroke.start, &map.layers[position(map, stroke.layer)?].cells);
        if !map.size.rect().contains(at) {
            return Ok(());
        }
        let bounds = self.selection.unwrap_or(map.size.rect()).intersection(map.size.rect());
        let bounds = bounds.filter(|bounds| bounds.contains(at));
        let bounds = bounds.ok_or("a fill keeps to the selection. Click inside it, or deselect first")?;
        let tile = cells.get(at).tile;
        let areas = match pointer.shift {
            true => vec![bounds],
            false => outlines::flood(at, bounds, |at| cells.get(at).tile == tile),
        };
        editor.change(self.step_name(&stroke.ink), |project| stroke.paint(project, &areas, at).map(drop))
    }

    fn replace(&self, editor: &mut Editor, at: Point, every_map: bool) -> Result<Outcome, Refusal> {
        let (map, active) = self.target(editor.project())?;
        let old = layer_seen(map, active, at).cells.get(at).tile.ok_or("there is no tile here to replace")?;
        let new = self.brush.cells.iter().find_map(|cell| cell.tile).ok_or("choose the new tile first")?;
        editor.replace_everywhere(old, new, (!every_map).then_some(map.id)).map(Outcome::Replaced)
    }

    fn pick(&mut self, project: &Project, start: Point, end: Point) -> Result<Outcome, Refusal> {
        let (map, active) = self.target(project)?;
        let Some(area) = Rect::spanning(start, end).intersection(map.size.rect()) else {
            return Ok(Outcome::Nothing);
        };
        let layer = if start == end { layer_seen(map, active, start) } else { active };
        let stamp = stamps::capture(&layer.cells, area);
        if stamps::is_blank(&stamp) {
            return Err(format!("there is nothing here to pick on the layer “{}”", layer.name).into());
        }
        let first = stamp.cells.iter().find_map(|cell| cell.tile);
        self.paint_with(stamp);
        Ok(Outcome::Picked(first))
    }
}
