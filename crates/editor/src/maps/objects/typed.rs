//! Placing an object of a type.

use super::index::Placed;
use super::input::{ObjectPointer, ObjectTool};
use super::tools::ObjectTools;
use crate::Refusal;
use crate::maps::bounds::{Bounds, distance, scaled};
use crate::maps::lookup::find_map;
use crate::maps::object_types::instance;
use retile_model::types::{ObjectType, Uses};
use retile_model::{Document, Object, Position, Shape};

impl ObjectTools {
    /// The type that a click places.
    pub fn type_in_hand<'a>(&self, document: &'a Document) -> Option<&'a ObjectType> {
        let class = document.types.classes.get(self.object_type).filter(|it| it.uses.meets(Uses::OBJECT));
        class.filter(|_| self.tool == ObjectTool::Typed)
    }

    /// The object of the type in hand that is under the pointer. A press takes hold of it rather than putting another
    /// on top of it, unless Shift is held.
    pub(super) fn twin_at(&self, document: &Document, pointer: ObjectPointer) -> Option<&Placed> {
        let class = self.type_in_hand(document).filter(|_| !pointer.shift)?;
        let hit = self.editable_at(pointer).filter(|it| document.class_of(it.object()) == class.name)?;
        (hit.object().shape == Shape::Point || hit.bounds.contains(pointer.at)).then_some(hit)
    }

    /// A click puts the object's middle at the pointer. A drag gives a rectangle or an ellipse its size.
    pub(super) fn new_typed(
        &self,
        document: &Document,
        start: Position,
        pointer: ObjectPointer,
    ) -> Result<Object, Refusal> {
        let class = self.type_in_hand(document).ok_or("pick a type from the palette first")?;
        let mut object = instance(document, class, find_map(document, self.target(document)?.0)?);
        let (placement, lattice) = self.placement(document, &object.shape)?;
        let snap = self.snap.switched(pointer.control);
        let place = |at: Position| snap.apply(lattice, placement.picture_to_map(at));
        let dragged = Bounds::around([place(start), place(pointer.at)]);
        let has_area =
            distance(start, pointer.at) > pointer.reach && dragged.size().x().min(dragged.size().y()) > 0.0;
        match object.shape {
            Shape::Point => {
                object.at = snap.for_points().apply(lattice, placement.picture_to_map(pointer.at))
            }
            Shape::Tile { .. } => {
                object.at = place(pointer.at + (placement.anchor() - Position::HALF).times(object.size))
            }
            _ if has_area => (object.at, object.size) = (dragged.min, dragged.size()),
            _ => object.at = snap.apply(lattice, placement.picture_to_map(start) - scaled(object.size, 0.5)),
        }
        Ok(object)
    }
}
