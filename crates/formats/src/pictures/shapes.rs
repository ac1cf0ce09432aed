//! The text and shapes of a map's object layers, and its tiles' collision shapes, drawn over its picture.

use super::cell_marks::BLOCKED;
use super::lettering::{self, HEIGHT};
use retile_model::{
    Align, Bitmap, Content, Document, FlatLayer, LayerId, Layout, Map, Object, Position, Rect, Rgb, Rgba,
    Shape, Size, Text,
};
use retile_render::{MapPicture, MapShapes, PlacedShape, Raster, draw_over};
use tiny_skia::{FillRule, LineJoin, Mask, Path, PathBuilder, PathSegment, Stroke, Transform};

/// The width of an outline, and the distance from a point to the corners of its marker, in the map's pixels.
const OUTLINE: f64 = 2.0;
const MARKER: f64 = 6.0;
/// How opaque the inside of a shape is.
const FILL: u8 = 36;
/// The distance between lines, and the rows of the baseline and of a strike-through, in the font's pixels.
const LINE_STEP: u32 = 19;
const BASELINE: i32 = 14;
const STRIKE: i32 = 9;
/// Longer text is cut, since each of its pixels is a part of a path.
const MOST_LETTERS: usize = 10_000;

/// The text and shapes that are in view, with their layers, bottom first. `layers` are the chosen ones, if any are.
pub(crate) fn placed_shapes<'a>(
    map: &'a Map,
    layers: Option<&'a [LayerId]>,
) -> impl Iterator<Item = (FlatLayer<'a>, &'a Object)> {
    let is_drawn = move |layer: &FlatLayer| match layers {
        Some(chosen) if !layer.in_game_only => chosen.contains(&layer.layer.id),
        _ => layer.shown,
    };
    map.flat_layers().into_iter().filter(is_drawn).flat_map(|flat| {
        let objects = flat.layer.objects().iter();
        objects.filter(|object| object.visible && object.is_text_or_shape()).map(move |object| (flat, object))
    })
}

pub(crate) fn shape_colour(layer: &FlatLayer, object: &Object) -> Rgb {
    object.outline_colour(if let Content::Objects(objects) = &layer.layer.content {
        objects.colour
    } else {
        None
    })
}

/// An area of one colour, in the pixels of a picture.
pub(super) struct Patch {
    path: Path,
    colour: Rgba,
    pub bounds: Rect,
}

impl Patch {
    /// Gives `None` for a path that lies outside the picture.
    fn new(path: Path, colour: Rgba, picture: Size) -> Option<Self> {
        let path = within_reach(&path)?;
        let bounds = path.bounds().intersect(&skia_rect(picture.rect())?)?.round_out()?;
        Some(Self {
            path,
            colour,
            bounds: Rect::new(bounds.x(), bounds.y(), bounds.width(), bounds.height()),
        })
    }

    /// `target` holds `area` of the picture.
    pub fn draw(&self, target: &mut Bitmap, area: Rect) {
        let Some(part) = self.bounds.intersection(area) else { return };
        let Some(mut mask) = Mask::new(part.width, part.height) else { return };
        mask.fill_path(
            &self.path,
            FillRule::Winding,
            true,
            Transform::from_translate(-part.x as f32, -part.y as f32),
        );
        let [red, green, blue, alpha] = self.colour;
        let pixels = mask
            .data()
            .iter()
            .map(|&share| [red, green, blue, (u32::from(share) * u32::from(alpha) / 255) as u8]);
        let pixels = Bitmap::from_pixels(part.size(), pixels.collect()).unwrap_or_default();
        draw_over(target, &pixels, part.origin() - area.origin());
    }
}

/// A path of straight lines, with its farthest corners pulled in. The rasteriser panics at coordinates of billions.
fn within_reach(path: &Path) -> Option<Path> {
    const FARTHEST: f32 = (1 << 22) as f32;
    let (mut near, pulled) = (PathBuilder::new(), |length: f32| length.clamp(-FARTHEST, FARTHEST));
    for segment in path.segments() {
        match segment {
            PathSegment::MoveTo(to) => near.move_to(pulled(to.x), pulled(to.y)),
            PathSegment::LineTo(to) | PathSegment::QuadTo(_, to) | PathSegment::CubicTo(.., to) => {
                near.line_to(pulled(to.x), pulled(to.y))
            }
            PathSegment::Close => near.close(),
        }
    }
    near.finish()
}

fn skia_rect(rect: Rect) -> Option<tiny_skia::Rect> {
    tiny_skia::Rect::from_xywh(rect.x as f32, rect.y as f32, rect.width as f32, rect.height as f32)
}

/// The patches that draw a map's text and shapes on `picture`, in drawing order.
pub(super) fn patches(map: &Map, layers: Option<&[LayerId]>, picture: &MapPicture) -> Vec<Patch> {
    let (layout, scale) = (Layout::new(map), picture.scale());
    let mut patches = Vec::new();
    for (layer, object) in placed_shapes(map, layers) {
        let shift = layer.offset - picture.bounds().origin().into();
        let corners =
            Vec::from_iter(layout.outline(object, None).into_iter().map(|at| (at + shift).times(scale)));
        let mut add = |path: Option<Path>, mut colour: Rgba| {
            colour[3] = (f64::from(colour[3]) * layer.opacity * object.opacity.get()).round() as u8;
            patches.extend(path.and_then(|path| Patch::new(path, colour, picture.size())));
        };
        if let Shape::Text(text) = &object.shape {
            // Letters stay sharp only if they start on a whole pixel.
            let corner = corners[0].rounded();
            let placing = Transform::from_rotate(object.rotation.get() as f32)
                .post_scale(scale.x() as f32, scale.y() as f32)
                .post_translate(corner.x as f32, corner.y as f32);
            add(letters(text, object.size).and_then(|path| path.transform(placing)), text.colour);
            continue;
        }
        let [red, green, blue] = shape_colour(&layer, object).0;
        let is_point = corners.windows(2).all(|pair| pair[0] == pair[1]);
        let path = match corners.first().filter(|_| is_point) {
            Some(&at) => {
                let tips = [(0.0, -MARKER), (MARKER, 0.0), (0.0, MARKER), (-MARKER, 0.0)];
                outline(&tips.map(|(x, y)| at + Position::new(x, y).times(scale)), true)
            }
            None => outline(&corners, object.is_closed()),
        };
        add(path.clone().filter(|_| is_point || object.is_closed()), [red, green, blue, FILL]);
        let stroke = Stroke {
            width: (OUTLINE * scale.x()).max(1.0) as f32,
            line_join: LineJoin::MiterClip,
            ..Stroke::default()
        };
        add(path.and_then(|path| path.stroke(&stroke, 1.0)), [red, green, blue, 255]);
    }
    patches
}

/// The patches that mark the collision shapes of a map's tiles on `picture`.
pub(super) fn collision_patches(document: &Document, map: &Map, picture: &MapPicture) -> Vec<Patch> {
    let (corner, scale) = (Position::from(picture.bounds().origin()), picture.scale());
    let whole = [corner, corner + picture.bounds().size().into()];
    let line = Stroke { width: (OUTLINE * scale.x()).max(1.0) as f32, ..Stroke::default() };
    let patch = |shape: PlacedShape| {
        let corners = Vec::from_iter(shape.corners.iter().map(|&at| (at - corner).times(scale)));
        let path = outline(&corners, shape.is_closed)?;
        Patch::new(if shape.is_closed { path } else { path.stroke(&line, 1.0)? }, BLOCKED, picture.size())
    };
    MapShapes::new(document, map)
        .within(document, map, whole, usize::MAX)
        .into_iter()
        .filter_map(patch)
        .collect()
}

fn outline(corners: &[Position], is_closed: bool) -> Option<Path> {
    let (mut path, (first, others)) = (PathBuilder::new(), corners.split_first()?);
    path.move_to(first.x() as f32, first.y() as f32);
    others.iter().for_each(|at| path.line_to(at.x() as f32, at.y() as f32));
    if is_closed {
        path.close();
    }
    path.finish()
}

/// The letters of a text in a box of `room` pixels, from the box's top left.
fn letters(text: &Text, room: Position) -> Option<Path> {
    let scale = f64::from(text.pixel_size.max(1)) / f64::from(HEIGHT);
    let room = room.times(Position::new(1.0 / scale, 1.0 / scale));
    let width = if text.wraps && room.x() >= 1.0 { room.x() as u32 } else { u32::MAX };
    let lines =
        lettering::lines(&String::from_iter(text.text.chars().take(MOST_LETTERS)), width, MOST_LETTERS);
    let start = |align: Align, room: f64, length: u32| match align {
        Align::Centre => ((room - f64::from(length)) / 2.0) as i32,
        Align::End => (room - f64::from(length)) as i32,
        _ => 0,
    };
    let top = start(text.align[1], room.y(), lines.len() as u32 * LINE_STEP);
    let mut path = PathBuilder::new();
    for (line, row) in lines.iter().zip(0..) {
        let (x, y) =
            (start(text.align[0], room.x(), line.width()), top.saturating_add(row * LINE_STEP as i32));
        let slant = |row: i32| if text.italic { (BASELINE - row) / 4 } else { 0 };
        let dots = line.ink().map(|at| Rect::new(at.x + slant(at.y), at.y, 1 + u32::from(text.bold), 1));
        let rules = [(text.underlined, BASELINE + 1), (text.struck_out, STRIKE)].into_iter();
        let rules = rules.filter(|(is_on, _)| *is_on).map(|(_, row)| Rect::new(0, row, line.width(), 1));
        let parts = dots.chain(rules).map(|part| Rect::at(part.origin().offset(x, y), part.size()));
        parts.filter_map(skia_rect).for_each(|part| path.push_rect(part));
    }
    path.finish()?.transform(Transform::from_scale(scale as f32, scale as f32))
}
