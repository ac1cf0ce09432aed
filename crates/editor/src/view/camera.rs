//! Which part of a picture is on the screen, and how large.

use retile_model::{Point, Rect, Size};
use serde::{Deserialize, Serialize};

/// A position between pixels.
pub type Spot = (f64, f64);

/// A rectangle on a canvas.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Area {
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
}

impl Area {
    /// The spot at these shares of its width and height.
    pub fn at(self, across: f64, down: f64) -> Spot {
        (self.x + self.width * across, self.y + self.height * down)
    }
}

/// Whole numbers and halvings, at which all pixels come out alike, and two steps between the most used.
const ZOOMS: [f64; 22] = [
    1. / 1024.,
    1. / 512.,
    1. / 256.,
    1. / 128.,
    1. / 64.,
    1. / 32.,
    1. / 16.,
    0.125,
    0.25,
    0.5,
    0.75,
    1.,
    1.5,
    2.,
    3.,
    4.,
    6.,
    8.,
    12.,
    16.,
    32.,
    64.,
];

/// Maps content pixels to the screen's own pixels, so that whole zooms are crisp at any density.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Camera {
    pub zoom: f64,
    /// Where the content's corner is on the canvas.
    pub x: f64,
    pub y: f64,
}

impl Default for Camera {
    fn default() -> Self {
        Self { zoom: 1.0, x: 0.0, y: 0.0 }
    }
}

impl Camera {
    /// Shows all of the content, centred, at a zoom of at most `greatest`.
    pub fn fitted(content: Size, view: Size, padding: f64, greatest: f64) -> Self {
        let room =
            |view: u32, content: u32| (f64::from(view) - 2.0 * padding).max(1.0) / f64::from(content.max(1));
        let exact = room(view.width, content.width).min(room(view.height, content.height)).min(greatest);
        let zoom = match exact {
            ..1.0 => exact,
            1.5..2.0 => 1.5,
            _ => exact.floor(),
        };
        let middle = (f64::from(content.width) / 2.0, f64::from(content.height) / 2.0);
        Self { zoom, x: 0.0, y: 0.0 }.centred_on(middle, view)
    }

    /// As [`Camera::fitted`], unless that zoom is under `least`. It then shows the content from its top left corner.
    pub fn fitted_at_least(content: Size, view: Size, padding: f64, (least, greatest): (f64, f64)) -> Self {
        let whole = Self::fitted(content, view, padding, greatest);
        if whole.zoom >= least.min(greatest) {
            return whole;
        }
        let start = |view: u32, content: u32| {
            ((f64::from(view) - f64::from(content) * least) / 2.0).max(padding).round()
        };
        Self { zoom: least, x: start(view.width, content.width), y: start(view.height, content.height) }
    }

    pub fn centred_on(self, (x, y): Spot, view: Size) -> Self {
        let offset = |at: f64, view: u32| (f64::from(view) / 2.0 - at * self.zoom).round();
        Self { x: offset(x, view.width), y: offset(y, view.height), ..self }
    }

    /// Centred on a spot, as far as that shows nothing beyond the content. Along a side that fits, the content is centred.
    pub fn following(self, (x, y): Spot, content: Size, view: Size) -> Self {
        let middle = |at: f64, content: u32, view: u32| {
            let half = (f64::from(view) / self.zoom).min(content.into()) / 2.0;
            at.round().max(half).min(f64::from(content) - half)
        };
        self.centred_on((middle(x, content.width, view.width), middle(y, content.height, view.height)), view)
    }

    /// The next zoom in or out, keeping the content under `fixed` where it is.
    pub fn stepped(self, inwards: bool, fixed: Spot) -> Self {
        let next = match inwards {
            true => ZOOMS.into_iter().find(|&zoom| zoom > self.zoom * 1.01),
            false => ZOOMS.into_iter().rfind(|&zoom| zoom < self.zoom * 0.99),
        };
        self.zoomed(next.unwrap_or(self.zoom), fixed)
    }

    pub fn zoomed(self, zoom: f64, fixed: Spot) -> Self {
        let (zoom, (x, y)) = (zoom.clamp(ZOOMS[0], ZOOMS[ZOOMS.len() - 1]), self.content(fixed));
        Self { zoom, x: fixed.0 - x * zoom, y: fixed.1 - y * zoom }
    }

    /// Moved back until some of the content shows.
    pub fn kept_near(self, content: Size, view: Size) -> Self {
        let keep = |at: f64, content: u32, view: u32| {
            let length = f64::from(content) * self.zoom;
            let least = length.min(48.0);
            at.min(f64::from(view) - least).max(least - length)
        };
        Self {
            x: keep(self.x, content.width, view.width),
            y: keep(self.y, content.height, view.height),
            ..self
        }
    }

    /// Centred on a part of the content, unless all of that part shows already.
    pub fn showing(self, part: Rect, view: Size) -> Self {
        let Area { x, y, width, height } = self.area(part, Size::square(1));
        let shift = |start: f64, length: f64, view: u32| {
            let shows = start >= 0.0 && start + length <= f64::from(view);
            if shows { 0.0 } else { ((f64::from(view) - length) / 2.0 - start).round() }
        };
        Self { x: self.x + shift(x, width, view.width), y: self.y + shift(y, height, view.height), ..self }
    }

    pub fn content(self, (x, y): Spot) -> Spot {
        ((x - self.x) / self.zoom, (y - self.y) / self.zoom)
    }

    pub fn screen(self, (x, y): Spot) -> Spot {
        ((self.x + x * self.zoom).round(), (self.y + y * self.zoom).round())
    }

    /// A rectangle of cells on the canvas. Neighbours share their edges exactly.
    pub fn area(self, cells: Rect, cell: Size) -> Area {
        let corner = |x: i32, y: i32| {
            self.screen((f64::from(x) * f64::from(cell.width), f64::from(y) * f64::from(cell.height)))
        };
        let ((x, y), (right, bottom)) = (corner(cells.x, cells.y), corner(cells.right(), cells.bottom()));
        Area { x, y, width: right - x, height: bottom - y }
    }

    pub fn cell_area(self, at: Point, cell: Size) -> Area {
        self.area(Rect::spanning(at, at), cell)
    }

    /// The cell that holds a spot of the content.
    pub fn cell_at((x, y): Spot, cell: Size) -> Point {
        Point::new((x / f64::from(cell.width)).floor() as i32, (y / f64::from(cell.height)).floor() as i32)
    }

    /// The cells that a view shows, whether or not the content reaches so far.
    pub fn visible(self, view: Size, cell: Size) -> Rect {
        let corner = |x: u32, y: u32| Self::cell_at(self.content((x.into(), y.into())), cell);
        Rect::spanning(corner(0, 0), corner(view.width, view.height))
    }
}
