//! The object tools' settings, and what they hold between one event and the next.

use super::actions::Ids;
use super::clipboard::Clipboard;
use super::frame::Frame;
use super::index::{ObjectIndex, Placed};
use super::input::{ObjectPointer, ObjectTool};
use super::selection::Selection;
use super::snap::Snap;
use crate::Refusal;
use crate::maps::lattice::Lattice;
use crate::maps::layer_tree::{LayerKind, layer_rows};
use crate::maps::lookup::find_map;
use retile_model::{Cell, Document, LayerId, MapId, ObjectId, Position, Shape};
use std::collections::BTreeSet;

pub(super) enum Drag {
    /// Dragging out a box. It holds the objects that were selected before.
    Band(Ids),
    /// Moving the selection. It holds the grabbed object, which is the one that snaps.
    Move(ObjectId),
    /// Resizing the selection. It holds the handle's place, as shares of the frame.
    Resize(Frame, Position),
    Turn(Frame),
    /// Moving the chosen point. The drag adds that point if the press was on a side.
    Point {
        is_new: bool,
    },
    Place,
}

pub(super) struct Gesture {
    pub drag: Drag,
    pub start: Position,
    /// A press that never leaves its place is a click, and changes nothing.
    pub has_moved: bool,
    /// The selected objects as they were at the press.
    pub before: Vec<Placed>,
}

/// The chosen object tool, the selected objects and their clipboard. None of it is part of the project.
#[derive(Default)]
pub struct ObjectTools {
    pub snap: Snap,
    /// What [`ObjectTool::Tile`] places.
    pub tile: Cell,
    /// The position of the type that [`ObjectTool::Typed`] places.
    pub object_type: usize,
    /// The chosen layer, unless it is a tile layer.
    pub layer: Option<LayerId>,
    pub(super) tool: ObjectTool,
    pub(super) map: Option<MapId>,
    pub(super) index: ObjectIndex,
    pub(super) selection: Selection,
    /// The chosen point of the one selected polygon or line.
    pub(super) point: Option<usize>,
    pub(super) hover: Option<ObjectPointer>,
    pub(super) gesture: Option<Gesture>,
    /// The points of the polygon or line that is being drawn, in map pixels.
    pub(super) draft: Vec<Position>,
    pub(super) clipboard: Clipboard,
    /// The map's layers when they were last looked at.
    known_layers: Option<Vec<LayerId>>,
}

impl ObjectTools {
    /// Call this after any change to the document, with the map that is edited. Objects that are gone leave the
    /// selection, and a layer that has appeared becomes the chosen one.
    pub fn follow(&mut self, document: &Document, id: MapId) {
        let Some(map) = document.map(id) else { return };
        if self.map.replace(id) != Some(id) {
            self.select([]);
            (self.layer, self.known_layers, self.gesture, self.hover) = (None, None, None, None);
            self.draft.clear();
        }
        let rows = layer_rows(document, id);
        let before = self.known_layers.replace(rows.iter().map(|row| row.id).collect());
        if let Some(added) = before.and_then(|before| rows.iter().find(|row| !before.contains(&row.id))) {
            self.layer = (added.kind != LayerKind::Tiles).then_some(added.id);
        }
        self.layer.take_if(|layer| rows.iter().all(|row| row.id != *layer));
        if self.index.update(document, map) {
            self.selection.follow(&self.index);
        }
        self.point =
            self.point.filter(|&point| self.edited_line().is_some_and(|it| point < it.outline().len()));
    }

    pub(super) fn refresh(&mut self, document: &Document) {
        self.map.into_iter().for_each(|map| self.follow(document, map));
    }

    pub(super) fn target(&self, document: &Document) -> Result<(MapId, Lattice), Refusal> {
        let map = find_map(document, self.map.ok_or("open a map first")?)?;
        Ok((map.id, Lattice::new(map)))
    }

    pub fn tool(&self) -> ObjectTool {
        self.tool
    }

    pub fn choose(&mut self, tool: ObjectTool) {
        (self.tool, self.point) = (tool, None);
        self.draft.clear();
    }

    pub fn index(&self) -> &ObjectIndex {
        &self.index
    }

    pub fn selection(&self) -> &BTreeSet<ObjectId> {
        self.selection.ids()
    }

    /// The selected objects, in the order of their ids.
    pub fn selected(&self) -> impl Iterator<Item = &Placed> {
        self.selection.placed(&self.index)
    }

    pub fn select(&mut self, ids: impl IntoIterator<Item = ObjectId>) {
        (self.selection, self.point) = (Selection::new(ids.into_iter().collect(), &self.index), None);
    }

    /// Where the pointer is; `None` once it has left the view.
    pub fn hover(&mut self, pointer: Option<ObjectPointer>) {
        self.hover = pointer;
    }

    /// The object that a click would select.
    pub fn hovered(&self) -> Option<&Placed> {
        self.editable_at(self.hover.filter(|_| self.gesture.is_none())?)
    }

    pub(super) fn editable_at(&self, pointer: ObjectPointer) -> Option<&Placed> {
        self.index.at(pointer.at, pointer.reach).into_iter().find(|it| !it.locked)
    }

    /// The frame with the handles that resize and turn the selection.
    pub fn frame(&self) -> Option<Frame> {
        let is_banding = self.gesture.as_ref().is_some_and(|it| matches!(it.drag, Drag::Band(_)));
        (self.tool == ObjectTool::Select && !is_banding).then(|| self.selection.frame(&self.index))?
    }

    /// The polygon or line whose points are being edited.
    pub fn edited_line(&self) -> Option<&Placed> {
        let only = self
            .selected()
            .next()
            .filter(|_| self.tool == ObjectTool::Points && self.selection().len() == 1)?;
        matches!(only.object().shape, Shape::Polygon(_) | Shape::Line(_)).then_some(only)
    }

    pub fn chosen_point(&self) -> Option<usize> {
        self.point
    }
}
