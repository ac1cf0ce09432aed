//! What keys and buttons do to the selected objects.

use super::actions::{Order, remove_objects};
use super::clipboard::Clipboard;
use super::frame::keeps_to_cells;
use super::index::Placed;
use super::input::ObjectTool;
use super::references::detach;
use super::snap::{Snap, cell_size, rounded_off};
use super::tools::ObjectTools;
use crate::maps::bounds::Bounds;
use crate::maps::stamps::{Turn, turned_cell};
use crate::{Editor, Refusal};
use retile_model::{Document, Object, Orientation, Position, Shape};

impl ObjectTools {
    /// Selects every object that can be edited.
    pub fn select_all(&mut self) {
        let all = self.index.all().iter().filter(|it| it.shown && !it.locked);
        self.select(all.map(|it| it.object().id).collect::<Vec<_>>());
    }

    pub fn can_paste(&self) -> bool {
        !self.clipboard.objects.is_empty()
    }

    /// Copies of the selected objects, in the order in which they are drawn.
    fn copies(&self) -> Result<Vec<Object>, Refusal> {
        self.selection().first().ok_or("select an object first")?;
        let all = self.index.all().iter().map(Placed::object);
        Ok(all.filter(|it| self.selection().contains(&it.id)).cloned().collect())
    }

    pub fn copy(&mut self, document: &Document) -> Result<(), Refusal> {
        self.copies()
            .map(|objects| self.clipboard = Clipboard { objects, source: document.clone(), map: self.map })
    }

    pub fn cut(&mut self, editor: &mut Editor) -> Result<(), Refusal> {
        let copies = Clipboard { objects: self.copies()?, source: editor.document().clone(), map: self.map };
        editor.cut_objects(self.target(editor.document())?.0, self.selection())?;
        self.clipboard = copies;
        Ok(())
    }

    /// Pastes at the pointer, else at `fallback`, which is in picture pixels.
    pub fn paste(&mut self, editor: &mut Editor, fallback: Position) -> Result<(), Refusal> {
        let mut objects = self.clipboard.current(editor.document());
        let other_map = self.map.filter(|_| self.map != self.clipboard.map);
        other_map
            .and_then(|id| editor.document().map(id))
            .into_iter()
            .for_each(|map| detach(&mut objects, map));
        let first = objects.first().ok_or("copy an object first")?;
        let (placement, lattice) = self.placement(editor.document(), &first.shape)?;
        let middle = Bounds::around(objects.iter().flat_map(|it| placement.outline(it))).at(0.5, 0.5);
        let wanted = placement.picture_to_map(self.hover.map_or(fallback, |it| it.at))
            - placement.picture_to_map(middle);
        // Moving by whole steps keeps the objects as they were against the grid.
        let snap = if objects.iter().any(keeps_to_cells) { Snap::Cells } else { self.snap };
        let step = snap.apply(lattice, first.at + wanted) - snap.apply(lattice, first.at);
        self.add_moved(editor, "Paste", objects, step)
    }

    /// The copies lie one cell to the right.
    pub fn duplicate(&mut self, editor: &mut Editor) -> Result<(), Refusal> {
        let step = Position::new(cell_size(self.target(editor.document())?.1).x(), 0.0);
        let layer = self.selected().next().map(|it| it.layer);
        self.layer = layer.or(self.layer);
        self.add_moved(editor, "Duplicate objects", self.copies()?, step)
    }

    fn add_moved(
        &mut self,
        editor: &mut Editor,
        name: &str,
        mut objects: Vec<Object>,
        step: Position,
    ) -> Result<(), Refusal> {
        objects.iter_mut().for_each(|object| object.at = rounded_off(object.at + step));
        self.add(editor, name, objects)
    }

    /// Deletes the chosen point if there is one, else the selected objects.
    pub fn delete(&mut self, editor: &mut Editor) -> Result<(), Refusal> {
        let (map, _) = self.target(editor.document())?;
        let Some(point) = self.point.take() else {
            return editor.edit("Delete objects", |document| remove_objects(document, map, self.selection()));
        };
        editor.change_objects("Delete point", map, self.selection(), |object| {
            match &mut object.shape {
                Shape::Polygon(points) if points.len() <= 3 => {
                    return Err("a polygon needs three points".into());
                }
                Shape::Line(points) if points.len() <= 2 => return Err("a line needs two points".into()),
                Shape::Polygon(points) | Shape::Line(points) if point < points.len() => {
                    _ = points.remove(point)
                }
                _ => {}
            }
            Ok(())
        })
    }

    /// Moves the selection by a pixel, or by a cell, as the arrow keys do.
    pub fn nudge(&mut self, editor: &mut Editor, (x, y): (i32, i32), by_cell: bool) -> Result<(), Refusal> {
        let (map, lattice) = self.target(editor.document())?;
        let by_cell = by_cell || self.selected().any(|it| keeps_to_cells(it.object()));
        let step =
            Position::new(x.into(), y.into()).times(if by_cell { cell_size(lattice) } else { Position::ONE });
        editor.change_objects("Move objects", map, self.selection(), |object| {
            object.at = rounded_off(object.at + step);
            Ok(())
        })
    }

    pub fn reorder(&mut self, editor: &mut Editor, order: Order) -> Result<(), Refusal> {
        editor.reorder_objects(self.target(editor.document())?.0, self.selection(), order)
    }

    /// Rotates the selection about its middle, or flips each object where it is.
    pub fn turn(&mut self, editor: &mut Editor, turn: Turn) -> Result<(), Refusal> {
        let degrees = match turn {
            Turn::Clockwise => 90.0,
            Turn::Anticlockwise => -90.0,
            flip if self.tool == ObjectTool::Tile => {
                self.tile = turned_cell(self.tile, flip.orientation());
                return Ok(());
            }
            flip => {
                let map = self.target(editor.document())?.0;
                return editor.change_objects(flip.name(), map, self.selection(), |object| {
                    flip_shape(&mut object.shape, flip.orientation());
                    Ok(())
                });
            }
        };
        let frame = self.selection.frame(&self.index).ok_or("select objects that can be turned first")?;
        let turned = self.selected().map(|it| frame.turned(it, degrees)).collect();
        editor.replace_objects(turn.name(), self.target(editor.document())?.0, self.selection(), turned)
    }
}

fn flip_shape(shape: &mut Shape, flip: Orientation) {
    match shape {
        Shape::Tile { orientation, .. } => *orientation = orientation.then(flip),
        Shape::Polygon(points) | Shape::Line(points) => {
            let sign = |flips: bool| if flips { -1.0 } else { 1.0 };
            let signs = Position::new(sign(flip.flips_horizontally()), sign(flip.flips_vertically()));
            let middle = Bounds::around(points.iter().copied()).at(0.5, 0.5);
            points.iter_mut().for_each(|point| *point = rounded_off(middle + (*point - middle).times(signs)));
        }
        _ => {}
    }
}
