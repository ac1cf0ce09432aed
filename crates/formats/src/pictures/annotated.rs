//! A map's picture for a wiki: a part of it, with its grid, regions, collision or labels.

use super::settings::{AREA, COLLISION, CROP, GRID, LABELS, REGIONS};
use crate::saving::Settings;
use font8x8::UnicodeFonts;
use retile_model::maker::Flags;
use retile_model::scene::{Layout, Object, Shape};
use retile_model::{
    Bitmap, Collision, Document, Map, Passage, Point, Position, Rect, Rgba, Size, Tile, world,
};
use retile_render::{MapPicture, Mosaic, Painter, Raster, draw_over};
use std::collections::{BTreeMap, HashSet};

const LINE: Rgba = [0, 0, 0, 110];
const BLOCKED: Rgba = [255, 60, 70, 115];
const LETTER: u32 = 8;
const LONGEST_LABEL: usize = 32;

pub(super) struct Annotated<'a> {
    picture: MapPicture<'a>,
    document: &'a Document,
    map: &'a Map,
    settings: &'a Settings,
    layout: Layout,
    /// Of the whole picture's pixels.
    part: Rect,
    /// Each with its top left in the whole picture.
    labels: Vec<(Point, Bitmap)>,
}

/// The cells around all tiles and all objects that have a picture. `None` for a blank map.
pub(super) fn content(document: &Document, map: &Map) -> Option<Rect> {
    let (scene, cells) = (document.scene(map.id), map.layers.iter().flat_map(|layer| layer.cells.filled()));
    let is_drawn = |object: &&Object| {
        matches!(object.shape, Shape::Tile { .. })
            || object.event.as_ref().and_then(|event| event.page()?.look).is_some()
    };
    let objects =
        scene.objects().filter(is_drawn).map(|object| world::cell_of(Layout::new(map, scene), object));
    cells
        .filter(|(_, cell)| cell.tile.is_some())
        .map(|(at, _)| at)
        .chain(objects)
        .map(|at| Rect::spanning(at, at))
        .reduce(Rect::union)
}

/// White with a black edge. A letter that the font lacks is a question mark.
fn label(text: &str) -> Bitmap {
    let glyph = |letter: char| {
        font8x8::BASIC_FONTS
            .get(letter)
            .or(font8x8::LATIN_FONTS.get(letter))
            .or(font8x8::HIRAGANA_FONTS.get(letter))
            .or(font8x8::BASIC_FONTS.get('?'))
    };
    let glyphs: Vec<[u8; 8]> = text.chars().take(LONGEST_LABEL).filter_map(glyph).collect();
    let is_ink = |at: Point| {
        at.x > 0
            && at.y > 0
            && glyphs
                .get((at.x as usize - 1) / 8)
                .and_then(|rows| rows.get(at.y as usize - 1))
                .is_some_and(|row| row >> ((at.x - 1) % 8) & 1 == 1)
    };
    Bitmap::from_fn(Size::new(glyphs.len() as u32 * LETTER + 2, LETTER + 2), |at| match () {
        _ if is_ink(at) => [255; 4],
        _ if Rect::spanning(at, at).grown(1).points().any(is_ink) => [0, 0, 0, 255],
        _ => [0; 4],
    })
}

impl<'a> Annotated<'a> {
    pub fn new(
        picture: MapPicture<'a>,
        document: &'a Document,
        map: &'a Map,
        settings: &'a Settings,
    ) -> Self {
        let (scene, part) = (document.scene(map.id), picture.size().rect());
        let mut own = Self {
            picture,
            document,
            map,
            settings,
            layout: Layout::new(map, scene),
            part,
            labels: Vec::new(),
        };
        let cells =
            settings.area(&AREA).or_else(|| settings.flag(&CROP).then(|| content(document, map)).flatten());
        if let Some(cells) = cells.and_then(|cells| cells.intersection(map.size.rect())) {
            let rim = cells.points().filter(|at| {
                [cells.x, cells.right() - 1].contains(&at.x) || [cells.y, cells.bottom() - 1].contains(&at.y)
            });
            own.part = rim
                .map(|at| own.cell_box(at))
                .reduce(Rect::union)
                .and_then(|area| area.intersection(part))
                .unwrap_or(part);
        }
        for object in scene.objects().filter(|object| settings.flag(&LABELS) && !object.name.is_empty()) {
            let (text, cell) = (label(&object.name), own.cell_box(world::cell_of(own.layout, object)));
            own.labels
                .push((cell.origin().offset((cell.width as i32 - text.size().width as i32) / 2, 0), text));
        }
        own
    }

    fn scale(&self) -> Position {
        let (drawn, own) = (self.picture.size(), self.picture.bounds());
        Position::new(
            f64::from(drawn.width) / f64::from(own.width),
            f64::from(drawn.height) / f64::from(own.height),
        )
    }

    fn cell_box(&self, cell: Point) -> Rect {
        let near = self.layout.cell_origin(cell) - self.picture.bounds().origin().into();
        let far = near + Position::new(self.map.tile_size.width.into(), self.map.tile_size.height.into());
        Rect::spanning(near.times(self.scale()).rounded(), far.times(self.scale()).rounded().offset(-1, -1))
    }

    /// Whether a place in a cell's box, from 0 to 1, is blocked.
    fn blocked(&self, cell: Point) -> impl Fn(f64, f64) -> bool + use<> {
        let cells = || self.map.layers.iter().map(move |layer| layer.cells.get(cell));
        let stops = |tile: &Tile| {
            tile.attributes.is_no_go() || tile.attributes.m3.as_ref().is_some_and(|m3| !m3.walkable)
        };
        let is_solid = cells().any(|it| {
            it.tile_type == 1 || it.tile.and_then(|tile| self.document.tilesets.tile(tile)).is_some_and(stops)
        });
        let (zones, sides): (Vec<Collision>, _) = (
            cells().map(|it| it.collision).collect(),
            Flags(Passage::of(&self.document.tilesets, self.map, cell).blocked_sides()),
        );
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

    fn annotate(&self, target: &mut Bitmap, area: Rect) {
        let ([grid, regions, collision], scale) =
            ([GRID, REGIONS, COLLISION].map(|it| self.settings.flag(&it)), self.scale());
        let cell_at = |at: Point| {
            self.layout.cell_at(
                Position::new((f64::from(at.x) + 0.5) / scale.x(), (f64::from(at.y) + 0.5) / scale.y())
                    + self.picture.bounds().origin().into(),
            )
        };
        let cells: HashSet<Point> = if grid || regions || collision {
            area.points().map(cell_at).filter(|cell| self.map.size.rect().contains(*cell)).collect()
        } else {
            HashSet::new()
        };
        let mut numbers = BTreeMap::new();
        for cell in cells {
            let (place, blocked, region) =
                (self.cell_box(cell), self.blocked(cell), self.map.regions.get(cell));
            let marks = Bitmap::from_fn(place.size(), |own| {
                let (at, shade) = (place.origin() + own, |factor: u8| region.wrapping_mul(factor) | 64);
                match () {
                    _ if cell_at(at) != cell => [0; 4],
                    _ if grid
                        && [at.offset(-1, 0), at.offset(0, -1)].iter().any(|near| cell_at(*near) != cell) =>
                    {
                        LINE
                    }
                    _ if collision
                        && blocked(
                            (f64::from(own.x) + 0.5) / f64::from(place.width),
                            (f64::from(own.y) + 0.5) / f64::from(place.height),
                        ) =>
                    {
                        BLOCKED
                    }
                    _ if regions && region > 0 => [shade(151), shade(89), shade(211), 115],
                    _ => [0; 4],
                }
            });
            draw_over(target, &marks, place.origin() - area.origin());
            numbers.extend(
                (regions && region > 0 && place.width >= 2 * LETTER)
                    .then_some(((cell.y, cell.x), (place, region))),
            );
        }
        for (place, text) in numbers.into_values().map(|(place, region)| (place, label(&region.to_string())))
        {
            let spare = Point::new(
                (place.width as i32 - text.size().width as i32) / 2,
                (place.height as i32 - text.size().height as i32) / 2,
            );
            draw_over(target, &text, place.origin() + spare - area.origin());
        }
        self.labels.iter().for_each(|(at, text)| draw_over(target, text, *at - area.origin()));
    }
}

impl Raster for Annotated<'_> {
    fn size(&self) -> Size {
        self.part.size()
    }

    fn row_step(&self) -> u32 {
        self.picture.row_step()
    }

    fn mosaic(&self) -> Option<Mosaic> {
        let is_marked = [GRID, REGIONS, COLLISION, LABELS].iter().any(|it| self.settings.flag(it));
        (!is_marked && self.part == self.picture.size().rect()).then(|| self.picture.mosaic())?
    }

    fn painter(&self) -> Painter<'_> {
        let mut paint = self.picture.painter();
        Box::new(move |area| {
            let area = area.moved(self.part.origin());
            let mut bitmap = paint(area);
            self.annotate(&mut bitmap, area);
            bitmap
        })
    }
}
