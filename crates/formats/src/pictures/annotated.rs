//! A map's picture for a wiki: a part of it, with its text and shapes, grid, regions, collision or labels.

use super::cell_marks::{CellMarks, Marks};
use super::content::content;
use super::labels::{Labels, PAPER};
use super::lettering;
use super::settings::{AREA, COLLISION, CROP, LABELS, SHAPES, time};
use super::shapes::{self, Patch};
use crate::saving::Settings;
use retile_model::{Bitmap, Document, Layout, Map, Point, Position, Rect, Size};
use retile_render::{MapOptions, MapPicture, Mosaic, Painter, Raster, cells_under, draw_over};
use retile_story::markers::{Kind, Marker, Spoilers};
use retile_story::words::Words;
use rustc_hash::{FxHashMap, FxHashSet};

/// A region's number keeps inside a cell with sides of this many pixels.
const ROOM_FOR_NUMBERS: u32 = 32;

/// The marks that a painter has drawn, by the size of their cell's box and by how far that box was rounded.
type DrawnMarks = FxHashMap<(Marks, Size, [i32; 2]), Bitmap>;

pub(super) struct Annotated<'a> {
    picture: MapPicture<'a>,
    map: &'a Map,
    layout: Layout,
    marks: Option<CellMarks<'a>>,
    /// The part of the whole picture that is exported.
    part: Rect,
    patches: Vec<Patch>,
    pub labels: Option<Labels>,
}

impl<'a> Annotated<'a> {
    pub fn new(document: &'a Document, map: &'a Map, options: &MapOptions, settings: &Settings) -> Self {
        let (picture, layers) =
            (MapPicture::new(document, map, options, time(settings)), options.layers.as_deref());
        let part = picture.size().rect();
        let mut patches =
            if settings.flag(&SHAPES) { shapes::patches(map, layers, &picture) } else { Vec::new() };
        if settings.flag(&COLLISION) {
            patches.extend(shapes::collision_patches(document, map, &picture));
        }
        let mut own = Self {
            picture,
            map,
            layout: Layout::new(map),
            marks: CellMarks::new(document, map, settings),
            part,
            patches,
            labels: None,
        };
        let chosen = match settings.area(&AREA) {
            Some(cells) => cells.intersection(map.size.rect()).and_then(|cells| own.around(cells)),
            None if settings.flag(&CROP) => content(document, map, layers, settings)
                .map(|area| own.scaled(area.origin().into(), area.size())),
            None => None,
        };
        own.part = chosen.and_then(|area| area.intersection(part)).unwrap_or(part);
        if settings.flag(&LABELS) {
            let markers = Words::new(document).on_map(map).markers(Spoilers::NONE);
            let placed = markers.into_iter().filter_map(|marker| Some((own.number_place(&marker)?, marker)));
            own.labels = Some(Labels::new(own.part.size(), placed.collect()));
        }
        own
    }

    /// Where a marker's number goes, if it is in the exported part. It hovers over a figure, so as not to hide it.
    fn number_place(&self, marker: &Marker) -> Option<Point> {
        let at = self.scaled(marker.at, self.map.tile_size).origin();
        let lies = matches!(marker.kinds[0], Kind::Door | Kind::Pin | Kind::Object);
        let lift = if lies { 0 } else { self.cell_box(marker.cell).height as i32 * 3 / 4 };
        self.part.contains(at).then(|| at.offset(0, -lift) - self.part.origin())
    }

    /// Draws an area of the exported part of the map.
    fn draw(&self, paint: &mut Painter, drawn: &mut DrawnMarks, area: Rect) -> Bitmap {
        let area = area.moved(self.part.origin());
        let mut bitmap = paint(area);
        self.patches.iter().for_each(|patch| patch.draw(&mut bitmap, area));
        self.marks.iter().for_each(|marks| self.mark_cells(marks, drawn, &mut bitmap, area));
        bitmap
    }

    fn scale(&self) -> Position {
        let (drawn, own) = (self.picture.size(), self.picture.bounds());
        Position::new(
            f64::from(drawn.width) / f64::from(own.width),
            f64::from(drawn.height) / f64::from(own.height),
        )
    }

    /// Converts a box in layout pixels to output pixels.
    fn scaled(&self, corner: Position, size: Size) -> Rect {
        let near = corner - self.picture.bounds().origin().into();
        let far = near + size.into();
        Rect::spanning(near.times(self.scale()).rounded(), far.times(self.scale()).rounded().offset(-1, -1))
    }

    fn cell_box(&self, cell: Point) -> Rect {
        self.scaled(self.layout.cell_origin(cell), self.map.tile_size)
    }

    /// The bounds of some cells, in output pixels.
    fn around(&self, cells: Rect) -> Option<Rect> {
        let rim = cells.points().filter(|at| {
            [cells.x, cells.right() - 1].contains(&at.x) || [cells.y, cells.bottom() - 1].contains(&at.y)
        });
        rim.map(|at| self.cell_box(at)).reduce(Rect::union)
    }

    /// The cell that a pixel of the output lies in.
    fn cell_at(&self, at: Point) -> Point {
        let (x, y, scale) = (f64::from(at.x) + 0.5, f64::from(at.y) + 0.5, self.scale());
        self.layout
            .cell_at(Position::new(x / scale.x(), y / scale.y()) + self.picture.bounds().origin().into())
    }

    /// The map's cells that touch an area of the output, and a few around them, in reading order.
    fn cells_near(&self, area: Rect) -> Vec<Point> {
        // No cell of any projection fits between pixels that are a third of its box apart.
        let Size { width, height } = self.cell_box(Point::default()).size();
        let steps = |from: i32, to: i32, side: u32| {
            (from - side as i32 / 2..to + side as i32 / 2).step_by((side as usize / 3).max(1))
        };
        let rows = steps(area.y, area.bottom(), height);
        let pixels = rows.flat_map(|y| steps(area.x, area.right(), width).map(move |x| Point::new(x, y)));
        let cells = FxHashSet::from_iter(pixels.map(|at| self.cell_at(at)));
        let mut cells = Vec::from_iter(cells.into_iter().filter(|cell| self.map.size.rect().contains(*cell)));
        cells.sort_unstable_by_key(|cell| (cell.y, cell.x));
        cells
    }

    /// Draws the grid, the regions and the collision.
    fn mark_cells(&self, all: &CellMarks, drawn: &mut DrawnMarks, target: &mut Bitmap, area: Rect) {
        let mut numbers = Vec::new();
        for cell in self.cells_near(area) {
            let place = self.cell_box(cell);
            let marks =
                if place.intersection(area).is_some() || all.has_regions { all.on(cell) } else { continue };
            if marks == Marks::default() {
                continue;
            }
            let exact =
                (self.layout.cell_origin(cell) - self.picture.bounds().origin().into()).times(self.scale());
            let rounded_by = (exact - place.origin().into()).times(Position::new(1024.0, 1024.0)).rounded();
            let bitmap = drawn.entry((marks, place.size(), [rounded_by.x, rounded_by.y]));
            let bitmap = bitmap.or_insert_with(|| marks.draw(place, |at| self.cell_at(at) == cell));
            draw_over(target, bitmap, place.origin() - area.origin());
            numbers.extend(
                (marks.region > 0 && place.width >= lettering::HEIGHT).then_some((place, marks.region)),
            );
        }
        for (place, region) in numbers {
            let text = lettering::label(&lettering::lines(&region.to_string(), u32::MAX, 1));
            let spare = Point::new(
                (place.width as i32 - text.size().width as i32) / 2,
                (place.height as i32 - text.size().height as i32) / 2,
            );
            draw_over(target, &text, place.origin() + spare - area.origin());
        }
    }

    /// Tells the pieces of the exported part apart by what is drawn over them, and adds those of the legend.
    fn marked_mosaic(&self, plain: &Mosaic) -> Option<Mosaic> {
        let (cell, size) = (plain.cell(), self.size());
        let has_numbers = self.marks.as_ref().is_some_and(|marks| marks.has_regions);
        if size.width != self.part.width || (has_numbers && cell.width.min(cell.height) < ROOM_FOR_NUMBERS) {
            return None;
        }
        let (cells, first) = (cells_under(size.rect(), cell), cells_under(self.part, cell).origin());
        let stamps =
            self.labels.iter().flat_map(|it| &it.stamps).map(|(at, stamp)| Rect::at(*at, stamp.size()));
        let covered = stamps.filter_map(|area| cells_under(area, cell).intersection(cells));
        let covered = FxHashSet::from_iter(covered.flat_map(Rect::points));
        Mosaic::of_keys(cell, cells.size(), |at| {
            let marks = self.marks.as_ref().map(|marks| marks.on(first + at));
            (!covered.contains(&at)).then(|| plain.piece_at(at).map(|piece| (piece, marks)))
        })
    }
}

impl Raster for Annotated<'_> {
    fn size(&self) -> Size {
        self.labels.as_ref().map_or(self.part.size(), |labels| labels.size)
    }

    fn row_step(&self) -> u32 {
        self.picture.row_step()
    }

    fn mosaic(&self) -> Option<Mosaic> {
        let whole = self.patches.is_empty().then(|| self.picture.mosaic())??;
        let is_plain = self.marks.is_none() && self.labels.is_none();
        match is_plain && self.part == self.picture.size().rect() {
            true => Some(whole),
            false => self.marked_mosaic(&whole.part(self.part)?),
        }
    }

    fn painter(&self) -> Painter<'_> {
        let (mut paint, mut drawn) = (self.picture.painter(), DrawnMarks::default());
        Box::new(move |area| {
            let Some(labels) = &self.labels else { return self.draw(&mut paint, &mut drawn, area) };
            let mut bitmap = Bitmap::filled(area.size(), PAPER);
            if let Some(of_map) = area.intersection(self.part.size().rect()) {
                bitmap.paste(&self.draw(&mut paint, &mut drawn, of_map), of_map.origin() - area.origin());
            }
            labels.stamps.iter().for_each(|(at, stamp)| draw_over(&mut bitmap, stamp, *at - area.origin()));
            bitmap
        })
    }
}
