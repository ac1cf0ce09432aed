//! Numbered markers on a map's picture, and their legend under it.

use super::lettering::{self, HEIGHT, Line};
use crate::transcript::{csv_file, csv_text};
use retile_model::{Bitmap, OrderBy, Point, Rect, Rgba, Size};
use retile_render::draw_over;
use retile_story::markers::{Kind, Marker};

/// A legend stops being of use long before this many markers.
const MOST: usize = 999;
const WIDEST_NAME: u32 = 200;
const BADGE: u32 = HEIGHT + 4;
const MARGIN: u32 = 10;
/// The least width of one of the legend's columns.
const COLUMN: u32 = 240;
pub(super) const PAPER: Rgba = [32, 34, 43, 255];
const PLATE: Rgba = [20, 21, 27, 205];
const WHITE: Rgba = [255; 4];
const QUIET: Rgba = [166, 170, 187, 255];

pub(super) struct Labels {
    /// The size of the map's picture together with the legend.
    pub size: Size,
    /// What is drawn, each with its top left corner.
    pub stamps: Vec<(Point, Bitmap)>,
    /// The legend as a table, if the picture cannot show all of it.
    table: Vec<Vec<String>>,
}

impl Labels {
    /// Each marker comes with its place in a picture of `size`.
    pub fn new(size: Size, mut markers: Vec<(Point, Marker)>) -> Self {
        markers.order_by(|(_, marker)| Kind::ALL.iter().position(|kind| *kind == marker.kinds[0]));
        let mut own = Self { size, stamps: Vec::new(), table: Vec::new() };
        if markers.len() > MOST || markers.iter().any(|(_, marker)| !lettering::can_show(&marker.label)) {
            own.table.push(["number", "kind", "label", "x", "y"].map(str::to_owned).into());
            own.table.extend(markers.iter().zip(1..).map(|((_, marker), number): (_, u32)| {
                let (kind, Point { x, y }) = (marker.kinds[0].names()[0].to_lowercase(), marker.cell);
                vec![number.to_string(), kind, csv_text(&marker.label), x.to_string(), y.to_string()]
            }));
        }
        markers.truncate(MOST);
        if !markers.is_empty() {
            own.mark(&markers);
            own.add_legend(&markers);
        }
        own
    }

    pub fn table(&self) -> Option<std::io::Result<Vec<u8>>> {
        (!self.table.is_empty()).then(|| csv_file(&self.table))
    }

    /// Places each number, and then each name for which there is room. The legend has the other names.
    fn mark(&mut self, markers: &[(Point, Marker)]) {
        let (frame, mut taken) = (self.size.rect(), Vec::<Rect>::new());
        let is_free = |place: Rect, taken: &[Rect]| {
            frame.intersection(place) == Some(place)
                && taken.iter().all(|it| it.intersection(place).is_none())
        };
        for ((at, marker), number) in markers.iter().zip(1..) {
            let badge = badge(number, marker.kinds[0]);
            let (width, height) = (badge.size().width as i32, BADGE as i32);
            let x = (at.x - width / 2).min(frame.right() - width).max(0);
            let first = Rect::at(
                Point::new(x, (at.y - height / 2).min(frame.bottom() - height).max(0)),
                badge.size(),
            );
            let shifts = [(0, 0), (0, -height), (0, height), (width, 0), (-width, 0)];
            let mut places = shifts.into_iter().map(|(x, y)| first.moved(Point::new(x, y)));
            let place = places.find(|&place| is_free(place, &taken)).unwrap_or(first);
            taken.push(place);
            self.stamps.push((place.origin(), badge));
        }
        for (position, (_, marker)) in markers.iter().enumerate() {
            if marker.label.starts_with('“') || !lettering::can_show(&marker.label) {
                continue;
            }
            let (badge, lines) = (taken[position], lettering::lines(&marker.label, WIDEST_NAME, 1));
            let size = Size::new(lines.iter().map(Line::width).sum::<u32>() + 8, BADGE);
            let (width, height) = (size.width as i32, BADGE as i32);
            let middle = (badge.width as i32 - width) / 2;
            let shifts = [(badge.width as i32, 0), (-width, 0), (middle, -height), (middle, height)];
            let mut places = shifts.into_iter().map(|(x, y)| Rect::at(badge.origin().offset(x, y), size));
            if let Some(place) = places.find(|&place| is_free(place, &taken)) {
                let mut plate = Bitmap::filled(size, PLATE);
                draw_over(&mut plate, &lettering::plain(&lines, WHITE), Point::new(4, 2));
                taken.push(place);
                self.stamps.push((place.origin(), plate));
            }
        }
    }

    /// Lists the markers under their kinds, in as many columns as fit.
    fn add_legend(&mut self, markers: &[(Point, Marker)]) {
        let width = self.size.width.max(COLUMN + MARGIN);
        let columns = (width - MARGIN) / COLUMN;
        let (column, indent) = ((width - MARGIN) / columns, badge(markers.len(), Kind::Pin).size().width + 6);
        let mut entries = Vec::new();
        for (position, (_, marker)) in markers.iter().enumerate() {
            let kind = marker.kinds[0];
            let (text, colour) = match lettering::can_show(&marker.label) {
                true => (marker.label.as_str(), WHITE),
                false => ("(in the legend’s table)", QUIET),
            };
            let text = lettering::plain(&lettering::lines(text, column - indent - MARGIN, 3), colour);
            // A heading is a part of its first entry, so that no column ends with one.
            let has_heading = position == 0 || markers[position - 1].1.kinds[0] != kind;
            let top = if has_heading { BADGE + 6 } else { 0 };
            let mut entry =
                Bitmap::new(Size::new(indent + text.size().width.max(128), top + text.size().height + 7));
            if has_heading {
                let heading = lettering::plain(&lettering::lines(kind.names()[1], column, 1), QUIET);
                entry.paste(&heading, Point::new(0, 5));
            }
            entry.paste(&badge(position + 1, kind), Point::new(0, top as i32));
            entry.paste(&text, Point::new(indent as i32, top as i32 + 2));
            entries.push(entry);
        }
        let share = entries.iter().map(|entry| entry.size().height).sum::<u32>().div_ceil(columns);
        let (mut x, mut y, mut height) = (MARGIN, 0, 0);
        for entry in entries {
            if y >= share {
                (x, y) = (x + column, 0);
            }
            let at = Point::new(x as i32, (self.size.height + MARGIN + y) as i32);
            y += entry.size().height;
            height = height.max(y);
            self.stamps.push((at, entry));
        }
        self.size = Size::new(width, self.size.height + height + 2 * MARGIN);
    }
}

/// A number in white on its kind's colour, with round ends and a white rim.
fn badge(number: usize, kind: Kind) -> Bitmap {
    let digits = lettering::plain(&lettering::lines(&number.to_string(), u32::MAX, 1), WHITE);
    let (size, radius) = (Size::new((digits.size().width + 10).max(BADGE), BADGE), f64::from(BADGE) / 2.0);
    let mut badge = Bitmap::from_fn(size, |at| {
        let (x, y) = (f64::from(at.x) + 0.5, f64::from(at.y) + 0.5);
        match radius - (x - x.clamp(radius, f64::from(size.width) - radius)).hypot(y - radius) {
            ..0.0 => [0; 4],
            ..1.2 => WHITE,
            _ => kind.colour().opaque(),
        }
    });
    draw_over(&mut badge, &digits, Point::new((size.width - digits.size().width) as i32 / 2, 1));
    badge
}
