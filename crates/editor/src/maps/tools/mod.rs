//! The map tools. The page feeds [`Tools`] with the pointer, and reads back what to draw.

mod gesture;
mod input;
mod selection;
mod stroke;

pub use input::{Button, Outcome, Pointer, RightButton, Tool};

use super::{Turn, find_map};
use crate::Refusal;
use gesture::Gesture;
use retile_model::{Cell, CodeId, Collision, Layer, LayerId, Map, MapId, Point, Project, Rect, Stamp};
use selection::Floating;
use stroke::{Figure, Ink};

/// The chosen tool with its settings, the selection and the clipboard. None of it is part of the project.
#[derive(Default)]
pub struct Tools {
    pub tool: Tool,
    pub right_button: RightButton,
    /// A tile, several, or a structure.
    pub brush: Stamp,
    /// What [`RightButton::Overlay`] places.
    pub overlay: Stamp,
    /// Paints each cell with one of the brush's, chosen by chance.
    pub random: bool,
    /// Gives autotiles the shapes that suit their neighbours. Off, shapes go down as the brush has them.
    pub fit_edges: bool,
    /// What the rotate tool does.
    pub rotation: Turn,
    /// What the collision tool paints; `None` erases.
    pub collision: Collision,
    pub code: Option<CodeId>,
    /// What the region tool paints; 0 erases.
    pub region: u8,
    map: Option<MapId>,
    layer: Option<LayerId>,
    hover: Option<Point>,
    selection: Option<Rect>,
    floating: Option<Floating>,
    clipboard: Option<Stamp>,
    gesture: Option<Gesture>,
    /// For the next random stroke.
    seed: u64,
}

impl Tools {
    pub fn new(seed: u64) -> Self {
        Self { fit_edges: true, collision: Collision::Full, region: 1, seed, ..Self::default() }
    }

    /// Chooses what is edited. With no layer, or one that is gone, it is the bottom one.
    pub fn aim(&mut self, map: MapId, layer: Option<LayerId>) {
        if self.map != Some(map) {
            self.select(None);
        }
        (self.map, self.layer) = (Some(map), layer);
    }

    pub fn active_layer(&self, project: &Project) -> Option<LayerId> {
        Some(self.target(project).ok()?.1.id)
    }

    /// Takes a stamp from a palette, and changes to the brush unless the tool paints tiles already.
    pub fn paint_with(&mut self, stamp: Stamp) {
        self.brush = stamp;
        if !self.tool.paints_tiles() {
            self.tool = Tool::Brush;
        }
    }

    /// Where the pointer is; `None` once it has left the view.
    pub fn hover(&mut self, cell: Option<Point>) {
        self.hover = cell.map(gesture::within_reach);
    }

    /// What a press would put down at the pointer: tiles, a collision zone or a code.
    pub fn ghost(&self, project: &Project) -> Vec<(Point, Cell)> {
        let (Some((ink, area)), Ok((map, _))) = (self.next_dab(project), self.target(project)) else {
            return Vec::new();
        };
        let inside = area.intersection(map.size.rect()).into_iter().flat_map(Rect::points);
        inside
            .map(|at| (at, ink.cell(area.origin(), at)))
            .filter(|(_, cell)| *cell != Cell::default())
            .collect()
    }

    /// The cells to frame: those under the brush, or the rectangle being dragged out.
    pub fn cursor(&self, project: &Project) -> Option<Rect> {
        let at = self.hover?;
        let area = match &self.gesture {
            Some(Gesture::Pick(start)) => Rect::spanning(*start, at),
            Some(Gesture::Paint(stroke))
                if matches!(stroke.figure, Figure::Rectangle | Figure::Border)
                    && !matches!(stroke.ink, Ink::Shadow(_)) =>
            {
                Rect::spanning(stroke.start, at)
            }
            _ => self.next_dab(project).map_or(Rect::spanning(at, at), |(_, area)| area),
        };
        area.intersection(self.target(project).ok()?.0.size.rect())
    }

    fn next_dab(&self, project: &Project) -> Option<(Ink, Rect)> {
        let at = self.hover.filter(|_| self.gesture.is_none())?;
        let ink = self.ink(project, Button::Left).ok()?;
        let whole = matches!(self.tool, Tool::Brush | Tool::Line);
        let area = if whole { ink.footprint(at) } else { Rect::spanning(at, at) };
        Some((ink, area))
    }

    fn ink(&self, project: &Project, button: Button) -> Result<Ink, Refusal> {
        let (left, seed) = (button == Button::Left, self.random.then_some(self.seed));
        let code = self.code.filter(|&code| project.code(code).is_some());
        Ok(match self.tool {
            Tool::Collision => Ink::Collision(if left { self.collision } else { Collision::None }),
            Tool::Code if left => Ink::AddCode(code.ok_or("choose a code to place first")?),
            Tool::Code => Ink::RemoveCode(code),
            Tool::Shadow => Ink::Shadow(left),
            Tool::Region => Ink::Region(if left { self.region } else { 0 }),
            tool if !tool.paints_tiles() => Ink::Erase,
            _ if left => Ink::of_brush(project, &self.brush, seed)?,
            _ if self.right_button == RightButton::Overlay => {
                Ink::of_brush(project, &self.overlay, seed).map_err(|_| "choose an overlay tile first")?
            }
            _ => Ink::Erase,
        })
    }

    fn target<'a>(&self, project: &'a Project) -> Result<(&'a Map, &'a Layer), Refusal> {
        let map = find_map(project, self.map.ok_or("open a map first")?)?;
        let layer = self.layer.and_then(|id| map.layer(id)).or(map.layers.first());
        Ok((map, layer.ok_or("this map has no layers. Add one first")?))
    }
}
