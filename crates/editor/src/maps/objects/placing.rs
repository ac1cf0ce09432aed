//! The objects that the placing tools make.

use super::actions::layer_for_objects;
use super::index::Placement;
use super::input::{ObjectPointer, ObjectTool};
use super::snap::{Snap, cell_size};
use super::tools::{Drag, ObjectTools};
use crate::maps::bounds::{Bounds, distance, scaled};
use crate::maps::lattice::Lattice;
use crate::maps::lookup::find_map;
use crate::{Editor, Refusal};
use retile_model::{Document, Object, ObjectId, Position, Shape, Text};

const NEW_TEXT: (&str, f64, f64) = ("Text", 96.0, 20.0);

fn new_object(shape: Shape, at: Position, size: Position) -> Object {
    Object { size, ..Object::new(ObjectId::new(0), shape, at) }
}

impl ObjectTools {
    /// How a shape would lie on the layer that new objects go on.
    pub(super) fn placement(
        &self,
        document: &Document,
        shape: &Shape,
    ) -> Result<(Placement, Lattice), Refusal> {
        let (id, lattice) = self.target(document)?;
        let map = find_map(document, id)?;
        let offset = layer_for_objects(map, self.layer).map_or(Position::ZERO, |it| it.offset);
        Ok((Placement::new(document, lattice.layout(), offset, shape), lattice))
    }

    fn new_tile(&self, document: &Document, pointer: ObjectPointer) -> Result<Object, Refusal> {
        let tile = self
            .tile
            .tile
            .and_then(|id| document.tilesets.tile(id))
            .ok_or("pick a tile from the palette first")?;
        let shape = Shape::Tile { tile: tile.id, shape: self.tile.shape, orientation: self.tile.orientation };
        let ((placement, lattice), size) =
            (self.placement(document, &shape)?, self.tile.orientation.size(tile.size()));
        let size = Position::new(size.width.into(), size.height.into());
        let anchor = pointer.at + (placement.anchor() - Position::new(0.5, 0.5)).times(size);
        let at = self.snap.switched(pointer.control).apply(lattice, placement.picture_to_map(anchor));
        Ok(new_object(shape, at, size))
    }

    /// What the tool makes of a drag from `start`, or of a click there.
    pub(super) fn new_object(
        &self,
        document: &Document,
        start: Position,
        pointer: ObjectPointer,
    ) -> Result<Object, Refusal> {
        let (placement, lattice) = self.placement(document, &Shape::Point)?;
        let snap = self.snap.switched(pointer.control);
        let place = |snap: Snap, at: Position| snap.apply(lattice, placement.picture_to_map(at));
        let shape = match self.tool {
            ObjectTool::Tile => return self.new_tile(document, pointer),
            ObjectTool::Typed => return self.new_typed(document, start, pointer),
            ObjectTool::Rectangle => Shape::Rectangle,
            ObjectTool::Ellipse => Shape::Ellipse,
            ObjectTool::Capsule => Shape::Capsule,
            ObjectTool::Text => Shape::Text(Box::new(Text::new(NEW_TEXT.0))),
            ObjectTool::Polygon | ObjectTool::Line => {
                let next = place(snap, pointer.at);
                let first = self.draft.first().copied().unwrap_or(next);
                let points = self.draft.iter().chain([&next]).map(|&point| point - first).collect();
                return Ok(new_object(Shape::Line(points), first, Position::ZERO));
            }
            _ => return Ok(new_object(Shape::Point, place(snap.for_points(), pointer.at), Position::ZERO)),
        };
        let (from, mut to) = (place(snap, start), place(snap, pointer.at));
        if pointer.shift {
            let (x, y) = ((to - from).x(), (to - from).y());
            to = from + scaled(Position::new(x.signum(), y.signum()), x.abs().max(y.abs()));
        }
        let dragged = Bounds::around([from, to]);
        if distance(start, pointer.at) > pointer.reach && dragged.size().x().min(dragged.size().y()) > 0.0 {
            return Ok(new_object(shape, dragged.min, dragged.size()));
        }
        let cell = cell_size(lattice);
        let corner = match lattice.stagger() {
            Some(_) if snap == Snap::Cells => {
                lattice.cell_box(lattice.cell_at(placement.picture_to_map(start))).min
            }
            _ => snap.apply(lattice, placement.picture_to_map(start) - scaled(cell, 0.5)),
        };
        let size = if self.tool == ObjectTool::Text { Position::new(NEW_TEXT.1, NEW_TEXT.2) } else { cell };
        Ok(new_object(shape, corner, size))
    }

    /// What a click or a release would place, with its outline in the picture.
    pub fn preview(&self, document: &Document) -> Option<(Object, Vec<Position>)> {
        let pointer = self.hover.filter(|_| !matches!(self.tool, ObjectTool::Select | ObjectTool::Points))?;
        let pressed = self.gesture.as_ref().filter(|it| matches!(it.drag, Drag::Place));
        if pressed.is_none() && (self.gesture.is_some() || self.twin_at(document, pointer).is_some()) {
            return None;
        }
        let object = self.new_object(document, pressed.map_or(pointer.at, |it| it.start), pointer).ok()?;
        let outline = self.placement(document, &object.shape).ok()?.0.outline(&object);
        Some((object, outline))
    }

    /// Adds objects to the layer that takes them, and selects them.
    pub(super) fn add(
        &mut self,
        editor: &mut Editor,
        step: &str,
        objects: Vec<Object>,
    ) -> Result<(), Refusal> {
        let (map, _) = self.target(editor.document())?;
        let layer = layer_for_objects(find_map(editor.document(), map)?, self.layer).map(|it| it.layer.id);
        let added = editor.add_objects(step, (map, layer), objects)?;
        self.layer = layer.or(self.layer);
        self.refresh(editor.document());
        self.select(added);
        Ok(())
    }

    /// A click on the first or the last point ends the drawing.
    pub(super) fn add_to_draft(
        &mut self,
        editor: &mut Editor,
        pointer: ObjectPointer,
    ) -> Result<(), Refusal> {
        let (placement, lattice) = self.placement(editor.document(), &Shape::Point)?;
        let at = self.snap.switched(pointer.control).apply(lattice, placement.picture_to_map(pointer.at));
        let is_hit = |point: Option<&Position>| {
            point.is_some_and(|&it| {
                it == at || distance(placement.map_to_picture(it), pointer.at) <= pointer.reach
            })
        };
        if is_hit(self.draft.last()) || (self.tool == ObjectTool::Polygon && is_hit(self.draft.first())) {
            return self.finish_draft(editor);
        }
        self.draft.push(at);
        Ok(())
    }

    pub(super) fn is_drawing(&self) -> bool {
        !self.draft.is_empty()
    }

    /// Makes an object of the points clicked so far.
    pub fn finish_draft(&mut self, editor: &mut Editor) -> Result<(), Refusal> {
        let Some(&first) = self.draft.first() else { return Ok(()) };
        let points: Vec<_> = self.draft.iter().map(|&point| point - first).collect();
        let shape = match (self.tool, points.len()) {
            (ObjectTool::Polygon, 3..) => Shape::Polygon(points),
            (ObjectTool::Polygon, _) => {
                return Err("a polygon needs three points. Click more, or press Escape".into());
            }
            (_, 2..) => Shape::Line(points),
            _ => return Err("a line needs two points. Click another, or press Escape".into()),
        };
        self.draft.clear();
        self.add(editor, self.tool.name(), vec![new_object(shape, first, Position::ZERO)])
    }
}
