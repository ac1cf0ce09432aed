//! The selected area, the clipboard, and rotating and flipping.

use super::{Tool, Tools};
use crate::maps::canvas::Canvas;
use crate::maps::layers::check_editable;
use crate::maps::{Turn, stamps};
use crate::{Editor, Refusal};
use retile_model::{Cell, Grid, LayerId, Point, Project, Rect, Size, Stamp};

/// Cells that were just moved, turned or pasted, and what they cover, so that moving on uncovers it again.
#[derive(Clone)]
pub(super) struct Floating {
    stamp: Stamp,
    layer: LayerId,
    under: Grid<Cell>,
    /// The layer as it was left. Once it differs, the cells have settled.
    result: Grid<Cell>,
}

impl Tools {
    /// It reaches past the map while moved cells hang over the edge.
    pub fn selection(&self) -> Option<Rect> {
        self.selection
    }

    pub fn select(&mut self, area: Option<Rect>) {
        (self.selection, self.floating) = (area, None);
    }

    /// To be called after an undo or redo: a selection that moved with its cells would be left behind.
    pub fn forget_move(&mut self) {
        if self.floating.is_some() {
            self.select(None);
        }
    }

    pub fn can_paste(&self) -> bool {
        self.clipboard.is_some()
    }

    fn selected(&self) -> Result<Rect, Refusal> {
        Ok(self.selection.ok_or("select an area first")?)
    }

    /// The selected cells of the active layer, with their collision and codes.
    pub fn selected_stamp(&self, project: &Project) -> Result<Stamp, Refusal> {
        let (map, layer) = self.target(project)?;
        if let Some(floating) = self.still_floating(project) {
            return Ok(floating.stamp.clone());
        }
        let area = self.selected()?.intersection(map.size.rect()).ok_or("the selection is off the map")?;
        Ok(stamps::capture(&layer.cells, area))
    }

    pub fn copy(&mut self, project: &Project) -> Result<(), Refusal> {
        let stamp = self.selected_stamp(project)?;
        if stamps::is_blank(&stamp) {
            return Err("there is nothing in the selection on this layer".into());
        }
        self.clipboard = Some(stamp);
        Ok(())
    }

    pub fn cut(&mut self, editor: &mut Editor) -> Result<(), Refusal> {
        check_editable(self.target(editor.project())?.1)?;
        self.copy(editor.project())?;
        self.remove(editor, "Cut")
    }

    pub fn delete(&mut self, editor: &mut Editor) -> Result<(), Refusal> {
        self.remove(editor, "Delete")
    }

    pub(super) fn remove(&mut self, editor: &mut Editor, step: &str) -> Result<(), Refusal> {
        let floating = Floating { stamp: Stamp::default(), ..self.lift(editor.project(), false)? };
        self.put(editor, step, floating, self.selected()?.origin(), false)
    }

    /// Pastes at the pointer, else at `fallback`, and selects the pasted cells so that they can be dragged.
    pub fn paste(&mut self, editor: &mut Editor, fallback: Point) -> Result<(), Refusal> {
        let project = editor.project();
        let stamp = stamps::current(project, self.clipboard.as_ref().ok_or("copy an area first")?);
        let (map, layer) = self.target(project)?;
        let at = self.hover.filter(|&at| map.size.rect().contains(at)).unwrap_or(fallback);
        let within = |at: i32, map: u32, stamp: u32| at.clamp(0, map.saturating_sub(stamp) as i32);
        let Size { width, height } = stamp.size;
        let at = Point::new(within(at.x, map.size.width, width), within(at.y, map.size.height, height));
        let floating =
            Floating { stamp, layer: layer.id, under: layer.cells.clone(), result: Grid::default() };
        self.put(editor, "Paste", floating, at, true)?;
        self.tool = Tool::Select;
        Ok(())
    }

    /// Moves the selected cells, as the arrow keys do.
    pub fn nudge(&mut self, editor: &mut Editor, x: i32, y: i32) -> Result<(), Refusal> {
        let floating = self.lift(editor.project(), false)?;
        self.put(editor, "Move selection", floating, self.selected()?.origin().offset(x, y), true)
    }

    /// Rotates or flips the brush while a tool paints with it; else the selection; else the cell at the pointer.
    pub fn turn(&mut self, editor: &mut Editor, turn: Turn) -> Result<(), Refusal> {
        if self.tool.paints_tiles() && !stamps::is_blank(&self.brush) {
            self.brush = self.brush.oriented(turn.orientation());
            return Ok(());
        }
        match (self.selection, self.hover) {
            (None, Some(at)) => self.turn_cell(editor, at, turn),
            _ => self.turn_selection(editor, turn),
        }
    }

    pub fn turn_selection(&mut self, editor: &mut Editor, turn: Turn) -> Result<(), Refusal> {
        let (area, mut floating) = (self.selected()?, self.lift(editor.project(), false)?);
        floating.stamp = floating.stamp.oriented(turn.orientation());
        // Halves round towards zero, so that turning back returns to the same place.
        let shift = (area.width as i32 - floating.stamp.size.width as i32) / 2;
        self.put(editor, turn.name(), floating, area.origin().offset(shift, -shift), true)
    }

    pub(super) fn turn_cell(&self, editor: &mut Editor, at: Point, turn: Turn) -> Result<(), Refusal> {
        let (map, layer) = self.target(editor.project())?;
        check_editable(layer)?;
        let cell = stamps::capture(&layer.cells, Rect::spanning(at, at));
        if stamps::is_blank(&cell) {
            return Err(format!("this cell is empty on the layer “{}”", layer.name).into());
        }
        let (target, turned) = ((map.id, layer.id), cell.oriented(turn.orientation()).cells[0]);
        editor.change(turn.name(), |project| {
            Canvas::edit(project, target, false, |canvas| canvas.set(at, turned))
        })
    }

    fn still_floating(&self, project: &Project) -> Option<&Floating> {
        let (_, layer) = self.target(project).ok()?;
        self.floating.as_ref().filter(|floating| floating.layer == layer.id && floating.result == layer.cells)
    }

    /// Takes up the selected cells, leaving them behind as well where `copy`.
    pub(super) fn lift(&self, project: &Project, copy: bool) -> Result<Floating, Refusal> {
        let (area, (_, layer)) = (self.selected()?, self.target(project)?);
        check_editable(layer)?;
        let mut under = layer.cells.clone();
        let floating = self.still_floating(project);
        match floating {
            _ if copy => {}
            Some(floating) => under = floating.under.clone(),
            None => Canvas::on(&project.tilesets, &mut under, self.fit_edges, |canvas| canvas.clear(area)),
        }
        let stamp = floating.map_or_else(|| stamps::capture(&layer.cells, area), |it| it.stamp.clone());
        Ok(Floating {
            stamp: stamps::current(project, &stamp),
            layer: layer.id,
            under,
            result: Grid::default(),
        })
    }

    /// Sets lifted cells down at `origin`. They become the selection where they `stay` afloat.
    pub(super) fn put(
        &mut self,
        editor: &mut Editor,
        step: &str,
        mut floating: Floating,
        origin: Point,
        stay: bool,
    ) -> Result<(), Refusal> {
        let target = (self.target(editor.project())?.0.id, floating.layer);
        floating.result = floating.under.clone();
        Canvas::on(&editor.project().tilesets, &mut floating.result, self.fit_edges, |canvas| {
            stamps::placed(&floating.stamp, origin).for_each(|(at, cell)| canvas.set(at, cell));
        });
        editor.change(step, |project| {
            Canvas::edit(project, target, false, |canvas| *canvas.cells = floating.result.clone())
        })?;
        if stay {
            self.selection = Some(Rect::at(origin, floating.stamp.size));
        }
        self.floating = stay.then_some(floating);
        Ok(())
    }
}
