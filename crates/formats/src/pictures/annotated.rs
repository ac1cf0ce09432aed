//! A map's picture for a wiki: a part of it, with its text and shapes, grid, regions, collision or labels.

use super::content::content;
use super::labels::{Labels, PAPER};
use super::lettering;
use super::settings::{AREA, COLLISION, CROP, GRID, LABELS, REGIONS, SHAPES, time};
use super::shapes::{self, Patch};
use crate::baking::is_solid_cell;
use crate::saving::Settings;
use retile_model::maker::Flags;
use retile_model::{
    Bitmap, Collision, Document, Layer, Layout, Map, Passage, Point, Position, Rect, Rgba, Size,
};
use retile_render::{MapOptions, MapPicture, Mosaic, Painter, Raster, draw_over};
use retile_story::markers::{Kind, Marker, Spoilers};
use retile_story::words::Words;
use std::collections::{BTreeMap, HashSet};

const LINE: Rgba = [0, 0, 0, 110];
const BLOCKED: Rgba = [255, 60, 70, 115];

pub(super) struct Annotated<'a> {
    picture: MapPicture<'a>,
    document: &'a Document,
    map: &'a Map,
    settings: &'a Settings,
    tile_layers: Vec<&'a Layer>,
    layout: Layout,
    passage: Passage<'a>,
    /// The part of the whole picture that is exported.
    part: Rect,
    patches: Vec<Patch>,
    pub labels: Option<Labels>,
}

impl<'a> Annotated<'a> {
    pub fn new(document: &'a Document, map: &'a Map, options: &MapOptions, settings: &'a Settings) -> Self {
        let (picture, layers) =
            (MapPicture::new(document, map, options, time(settings)), options.layers.as_deref());
        let part = picture.size().rect();
        let patches =
            if settings.flag(&SHAPES) { shapes::patches(map, layers, &picture) } else { Vec::new() };
        let mut own = Self {
            picture,
            document,
            map,
            settings,
            tile_layers: map.tile_layers().collect(),
            layout: Layout::new(map),
            passage: Passage::of(document, map),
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
    fn draw(&self, paint: &mut Painter, area: Rect) -> Bitmap {
        let area = area.moved(self.part.origin());
        let mut bitmap = paint(area);
        self.patches.iter().for_each(|patch| patch.draw(&mut bitmap, area));
        self.mark_cells(&mut bitmap, area);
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

    /// Whether a place in a cell's box, from 0 to 1, is blocked.
    fn blocked(&self, cell: Point) -> impl Fn(f64, f64) -> bool + use<> {
        let cells = || self.tile_layers.iter().map(move |layer| layer.cells().get(cell));
        let is_solid = cells().any(|cell| is_solid_cell(self.document, cell));
        let (zones, sides): (Vec<Collision>, _) =
            (cells().map(|it| it.collision).collect(), Flags(self.passage.closed_sides(cell)));
        move |x, y| {
            let covers = |zone: &Collision| match zone {
                Collision::None => false,
                Collision::Full => true,
                Collision::TopLeft => x + y < 1.0,
                Collision::BottomRight => x + y > 1.0,
                Collision::TopRight => x > y,
                Collision::BottomLeft => x < y,
            };
            let bars = [(Flags::LEFT, x), (Flags::RIGHT, 1.0 - x), (Flags::UP, y), (Flags::DOWN, 1.0 - y)];
            is_solid
                || sides.has(Flags::SIDES)
                || zones.iter().any(covers)
                || bars.iter().any(|(side, depth)| sides.has(*side) && *depth < 0.125)
        }
    }

    /// Draws the grid, the regions and the collision.
    fn mark_cells(&self, target: &mut Bitmap, area: Rect) {
        let [grid, regions, collision] = [GRID, REGIONS, COLLISION].map(|it| self.settings.flag(&it));
        if !(grid || regions || collision) {
            return;
        }
        let scale = self.scale();
        let cell_at = |at: Point| {
            self.layout.cell_at(
                Position::new((f64::from(at.x) + 0.5) / scale.x(), (f64::from(at.y) + 0.5) / scale.y())
                    + self.picture.bounds().origin().into(),
            )
        };
        let cells: HashSet<Point> =
            area.points().map(cell_at).filter(|cell| self.map.size.rect().contains(*cell)).collect();
        let mut numbers = BTreeMap::new();
        for cell in cells {
            let (place, blocked, region) =
                (self.cell_box(cell), self.blocked(cell), self.map.regions.get(cell));
            let marks = Bitmap::from_fn(place.size(), |own| {
                let (at, shade) = (place.origin() + own, |factor: u8| region.wrapping_mul(factor) | 64);
                let share = |at: i32, side: u32| (f64::from(at) + 0.5) / f64::from(side);
                let is_edge = || cell_at(at.offset(-1, 0)) != cell || cell_at(at.offset(0, -1)) != cell;
                match () {
                    _ if cell_at(at) != cell => [0; 4],
                    _ if grid && is_edge() => LINE,
                    _ if collision && blocked(share(own.x, place.width), share(own.y, place.height)) => {
                        BLOCKED
                    }
                    _ if regions && region > 0 => [shade(151), shade(89), shade(211), 115],
                    _ => [0; 4],
                }
            });
            draw_over(target, &marks, place.origin() - area.origin());
            if regions && region > 0 && place.width >= lettering::HEIGHT {
                numbers.insert(
                    (cell.y, cell.x),
                    (place, lettering::label(&lettering::lines(&region.to_string(), u32::MAX, 1))),
                );
            }
        }
        for (place, text) in numbers.into_values() {
            let spare = Point::new(
                (place.width as i32 - text.size().width as i32) / 2,
                (place.height as i32 - text.size().height as i32) / 2,
            );
            draw_over(target, &text, place.origin() + spare - area.origin());
        }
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
        let is_marked = [GRID, REGIONS, COLLISION, LABELS].iter().any(|it| self.settings.flag(it))
            || !self.patches.is_empty();
        (!is_marked && self.part == self.picture.size().rect()).then(|| self.picture.mosaic())?
    }

    fn painter(&self) -> Painter<'_> {
        let mut paint = self.picture.painter();
        Box::new(move |area| {
            let Some(labels) = &self.labels else { return self.draw(&mut paint, area) };
            let mut bitmap = Bitmap::filled(area.size(), PAPER);
            if let Some(of_map) = area.intersection(self.part.size().rect()) {
                bitmap.paste(&self.draw(&mut paint, of_map), of_map.origin() - area.origin());
            }
            labels.stamps.iter().for_each(|(at, stamp)| draw_over(&mut bitmap, stamp, *at - area.origin()));
            bitmap
        })
    }
}
