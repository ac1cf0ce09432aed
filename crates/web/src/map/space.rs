//! Between the stage and the map's picture, in any projection.

use crate::app::App;
use crate::canvas::{Area, Camera, Spot, Surface, stage};
use retile_editor::maps::{Bounds, Lattice};
use retile_model::{Map, Point, Position, Rect, Size};

/// The canvas that a map is being drawn on.
#[derive(Clone, Copy)]
pub struct Space<'a> {
    pub surface: &'a Surface,
    /// From picture pixels.
    pub camera: Camera,
    /// Of the active layer.
    pub lattice: Lattice,
}

pub fn lattice(app: &App, map: &Map) -> Lattice {
    Lattice::of_layer(map, app.document().scene(map.id), app.view.layer.filter(|_| app.map.walk.is_none()))
}

/// The stage counts from the corner of all that is drawn, which offsets can put before the picture's own.
pub fn from_picture(camera: Camera, bounds: Rect) -> Camera {
    Camera {
        x: camera.x - f64::from(bounds.x) * camera.zoom,
        y: camera.y - f64::from(bounds.y) * camera.zoom,
        ..camera
    }
}

pub fn position(app: &App, (x, y): Spot) -> Position {
    Position::new(x, y) + app.map.bounds.origin().into()
}

/// The part of the picture that is in view.
pub fn seen(app: &App) -> Bounds {
    let (camera, Size { width, height }) = (stage::camera(app), app.stage.size());
    Bounds::around(
        [(0.0, 0.0), (width.into(), height.into())].map(|corner| position(app, camera.content(corner))),
    )
}

pub fn centre_on(app: &mut App, at: Position) {
    let at = at - app.map.bounds.origin().into();
    stage::set_camera(app, stage::camera(app).centred_on((at.x(), at.y()), app.stage.size()));
}

impl Space<'_> {
    pub fn spot(self, at: Position) -> Spot {
        self.camera.screen((at.x(), at.y()))
    }

    pub fn area(self, bounds: Bounds) -> Area {
        let ((x, y), (right, bottom)) = (self.spot(bounds.min), self.spot(bounds.max));
        Area { x, y, width: right - x, height: bottom - y }
    }

    /// The box around a cell.
    pub fn cell(self, at: Point) -> Area {
        self.area(self.lattice.cell_box(at))
    }

    /// In CSS pixels.
    pub fn cell_width(self) -> f64 {
        f64::from(self.lattice.tile().width) * self.camera.zoom / self.surface.ratio
    }

    pub fn trace(self, corners: &[Position], closed: bool) {
        self.surface.trace(&mut corners.iter().map(|&at| self.spot(at)), closed);
    }

    pub fn trace_lines(self, lines: Vec<(Position, Position)>) {
        self.surface.context.begin_path();
        lines.into_iter().for_each(|(from, to)| self.trace(&[from, to], false));
    }

    pub fn fill_cells(self, cells: impl IntoIterator<Item = Point>, colour: &str) {
        self.surface.context.begin_path();
        cells.into_iter().for_each(|at| self.trace(&self.lattice.cell_outline(at), true));
        self.surface.fill_path(colour);
    }

    pub fn outline_cells(self, cells: Rect, colour: &str) {
        self.trace_lines(self.lattice.border(cells));
        self.surface.outline_path(colour);
    }
}
