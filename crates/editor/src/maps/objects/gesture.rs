//! From press to release with an object tool. Whatever happens in between is one undo step.

use super::frame::keeps_to_cells;
use super::index::Placed;
use super::input::{ObjectPointer, ObjectTool};
use super::snap::{Snap, rounded_off};
use super::tools::{Drag, Gesture, ObjectTools};
use crate::maps::bounds::{Bounds, distance, nearest_on};
use crate::maps::lattice::Lattice;
use crate::maps::outlines::sides;
use crate::{Editor, Refusal};
use retile_model::{Object, Position, Shape};

/// The steps in which Shift turns, in degrees.
const TURN_STEP: f64 = 15.0;

impl ObjectTools {
    /// The right button selects what is under it, or ends a polygon or line.
    pub fn press(&mut self, editor: &mut Editor, pointer: ObjectPointer) -> Result<(), Refusal> {
        self.refresh(editor.document());
        self.hover = Some(pointer);
        if pointer.right && self.is_drawing() {
            return self.finish_draft(editor);
        }
        if pointer.right {
            self.grab(ObjectPointer { shift: false, ..pointer });
            return Ok(());
        }
        let drag = match self.tool {
            ObjectTool::Polygon | ObjectTool::Line => return self.add_to_draft(editor, pointer),
            ObjectTool::Select | ObjectTool::Points => self
                .grab_handle(pointer)
                .or_else(|| self.grab_point(pointer))
                .unwrap_or_else(|| self.grab(pointer)),
            _ if self.twin_at(editor.document(), pointer).is_some() => self.grab(pointer),
            _ => Drag::Place,
        };
        let before = self.selected().cloned().collect();
        self.gesture = Some(Gesture { drag, start: pointer.at, has_moved: false, before });
        Ok(())
    }

    fn grab_handle(&self, pointer: ObjectPointer) -> Option<Drag> {
        let (frame, is_near) = (self.frame()?, |at: Position| distance(at, pointer.at) <= pointer.reach);
        let handle = frame.handles(pointer.reach).into_iter().find(|&(_, at)| is_near(at));
        let turn = is_near(frame.turn_handle(pointer.reach).1).then_some(Drag::Turn(frame));
        handle.map(|(shares, _)| Drag::Resize(frame, shares)).or(turn)
    }

    fn grab_point(&mut self, pointer: ObjectPointer) -> Option<Drag> {
        let (line, is_near) = (self.edited_line()?, |at: Position| distance(at, pointer.at) <= pointer.reach);
        let outline = line.outline();
        let old = outline.iter().position(|&at| is_near(at));
        let side =
            sides(&outline, line.object().is_closed()).position(|side| is_near(nearest_on(side, pointer.at)));
        self.point = Some(old.or(side)?);
        Some(Drag::Point { is_new: old.is_none() })
    }

    /// Selects the object under the pointer, or starts a band where there is none.
    fn grab(&mut self, pointer: ObjectPointer) -> Drag {
        let Some((id, layer)) = self.editable_at(pointer).map(|it| (it.object().id, it.layer)) else {
            if !pointer.shift {
                self.select([]);
            }
            return Drag::Band(self.selection().clone());
        };
        self.layer = Some(layer);
        let mut ids = self.selection().clone();
        let was_selected = ids.remove(&id);
        if pointer.shift && was_selected {
            self.select(ids.clone());
            return Drag::Band(ids);
        }
        self.select(ids.into_iter().filter(|_| pointer.shift || was_selected).chain([id]));
        Drag::Move(id)
    }

    /// The box that is being dragged out to select with.
    pub fn band(&self) -> Option<Bounds> {
        let gesture = self.gesture.as_ref().filter(|it| it.has_moved && matches!(it.drag, Drag::Band(_)))?;
        Some(Bounds::around([gesture.start, self.hover?.at]))
    }

    /// The pointer has moved, with a button down or not.
    pub fn drag(&mut self, editor: &mut Editor, pointer: ObjectPointer) -> Result<(), Refusal> {
        self.hover = Some(pointer);
        let Some(mut gesture) = self.gesture.take() else { return Ok(()) };
        let starts = !gesture.has_moved && distance(gesture.start, pointer.at) > pointer.reach / 2.0;
        gesture.has_moved |= starts;
        let step = match &gesture.drag {
            _ if !gesture.has_moved => None,
            Drag::Place => None,
            Drag::Band(before) => {
                let band = Bounds::around([gesture.start, pointer.at]);
                // An area that the band was started in, such as a backdrop, is not what the band is for.
                let caught =
                    self.index.within(band).filter(|it| !it.locked && !it.bounds.contains(gesture.start));
                self.select(Vec::from_iter(caught.map(|it| it.object().id).chain(before.iter().copied())));
                None
            }
            Drag::Move(_) => Some("Move objects"),
            Drag::Resize(..) => Some("Resize objects"),
            Drag::Turn(_) => Some("Turn objects"),
            Drag::Point { is_new } => Some(if *is_new { "Add point" } else { "Move point" }),
        };
        if let Some(step) = step {
            if starts {
                editor.begin_gesture(step);
            } else if !editor.in_gesture() {
                // Undo or another action has ended the gesture.
                return Ok(());
            }
            self.apply(editor, &gesture, pointer).inspect_err(|_| editor.finish_gesture())?;
        }
        self.gesture = Some(gesture);
        Ok(())
    }

    fn apply(
        &mut self,
        editor: &mut Editor,
        gesture: &Gesture,
        pointer: ObjectPointer,
    ) -> Result<(), Refusal> {
        let (map, lattice) = self.target(editor.document())?;
        editor.replace_objects("", map, self.selection(), self.dragged(lattice, gesture, pointer))?;
        self.refresh(editor.document());
        Ok(())
    }

    /// The selected objects as the drag leaves them.
    fn dragged(&self, lattice: Lattice, gesture: &Gesture, pointer: ObjectPointer) -> Vec<Object> {
        let (before, snap) = (&gesture.before, self.snap.switched(pointer.control));
        let snapped = |placed: &Placed, at: Position| {
            placed.placement.map_to_picture(snap.apply(lattice, placed.placement.picture_to_map(at)))
        };
        match gesture.drag {
            Drag::Move(id) => {
                let events = before.iter().find(|it| keeps_to_cells(it.object()));
                let Some(held) = events.or(before.iter().find(|it| it.object().id == id)) else {
                    return Vec::new();
                };
                let snap = match held.object().shape {
                    _ if events.is_some() => Snap::Cells,
                    Shape::Point => snap.for_points(),
                    _ => snap,
                };
                let (at, layout) = (held.object().at, lattice.layout());
                let wanted = at + layout.to_map(pointer.at) - layout.to_map(gesture.start);
                let step = snap.apply(lattice, wanted) - at;
                before
                    .iter()
                    .map(Placed::object)
                    .map(|it| Object { at: rounded_off(it.at + step), ..it.clone() })
                    .collect()
            }
            Drag::Resize(frame, handle) => {
                let to = before.first().map_or(pointer.at, |first| snapped(first, pointer.at));
                before.iter().map(|it| frame.resized(it, handle, to, pointer.shift)).collect()
            }
            Drag::Turn(frame) => {
                let angle =
                    |at: Position| (at - frame.centre()).y().atan2((at - frame.centre()).x()).to_degrees();
                let step = if pointer.shift { TURN_STEP } else { 1.0 };
                let degrees = ((angle(pointer.at) - angle(gesture.start)) / step).round() * step;
                before.iter().map(|it| frame.turned(it, degrees)).collect()
            }
            Drag::Point { is_new } => {
                let (Some(placed), Some(point)) = (before.first(), self.point) else { return Vec::new() };
                let mut object = placed.object().clone();
                let own = rounded_off(placed.placement.picture_to_own(&object, snapped(placed, pointer.at)));
                match &mut object.shape {
                    Shape::Polygon(points) | Shape::Line(points) if is_new => points.insert(point + 1, own),
                    Shape::Polygon(points) | Shape::Line(points) => points[point] = own,
                    _ => {}
                }
                vec![object]
            }
            Drag::Band(_) | Drag::Place => Vec::new(),
        }
    }

    pub fn release(&mut self, editor: &mut Editor, pointer: ObjectPointer) -> Result<(), Refusal> {
        self.drag(editor, pointer)?;
        let Some(gesture) = self.gesture.take() else { return Ok(()) };
        editor.finish_gesture();
        match gesture.drag {
            Drag::Place => {
                let object = self.new_object(editor.document(), gesture.start, pointer)?;
                return self.add(editor, self.tool.name(), vec![object]);
            }
            Drag::Move(id) if !gesture.has_moved && !pointer.shift => self.select([id]),
            Drag::Point { is_new: true } => {
                self.point = self.point.filter(|_| gesture.has_moved).map(|side| side + 1)
            }
            _ => {}
        }
        Ok(())
    }

    /// Takes back the drag under way, as when it turns out to be a pinch. Returns false where there is none.
    pub fn cancel_drag(&mut self, editor: &mut Editor) -> bool {
        let had_one = self.gesture.take().is_some();
        if had_one {
            editor.rewind_gesture();
            editor.finish_gesture();
        }
        had_one
    }

    /// Takes back the drag under way and gives up a polygon or line that is being drawn, as Escape does.
    pub fn cancel(&mut self, editor: &mut Editor) -> bool {
        self.cancel_drag(editor) | !std::mem::take(&mut self.draft).is_empty()
    }
}
