//! Converts between the stage and the map's picture, in any projection.

use crate::app::App;
use crate::canvas::{Area, Camera, Spot, Surface, stage};
use retile_editor::maps::{Bounds, CellOverlay, Lattice};
use retile_model::{Map, Point, Position, Rect, Rgba, Size};

/// The canvas that a map is being drawn on.
#[derive(Clone, Copy)]
pub struct Space<'a> {
    pub surface: &'a Surface,
    /// The camera from the picture's pixels to the screen's.
    pub camera: Camera,
    /// The grid of the active layer.
    pub lattice: Lattice,
}

pub fn lattice(app: &App, map: &Map) -> Lattice {
    Lattice::of_layer(map, app.view.layer.filter(|_| app.map.play.is_none()))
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
    let bounds = app.tileset.collision.as_ref().map_or(app.map.bounds, |editor| editor.view());
    Position::new(x, y) + bounds.origin().into()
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

    /// The width of a cell on screen, in CSS pixels.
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

    /// [`Lattice::cells_in`] is a rectangle of cells, of which half lie out of view on an isometric map.
    pub fn shows(self, cell: Point) -> bool {
        let (area, view) = (self.cell(cell), self.surface.area());
        area.x < view.width && area.y < view.height && area.x + area.width > 0.0 && area.y + area.height > 0.0
    }

    /// Colours any number of cells at once, as [`CellOverlay`].
    pub fn tint(self, cells: &[(Point, Rgba)]) {
        if let Some(CellOverlay { bitmap, bounds, .. }) = CellOverlay::of(self.lattice, cells) {
            self.surface.draw_bitmap(&bitmap, self.area(bounds));
        }
    }

    pub fn outline_cells(self, cells: Rect, colour: &str) {
        self.trace_lines(self.lattice.border(cells));
        self.surface.outline_path(colour);
    }
}
