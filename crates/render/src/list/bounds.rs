//! The area that a map's picture covers, in layout pixels. The rule is that of Tiled 1.12.

use super::FARTHEST;
use retile_model::{Content, Document, Drawing, FlatLayer, Layout, Map, Position, Rect};

/// The layers that can widen a picture, shown or not. A game's map ends at its cells.
fn widening(map: &Map) -> Vec<FlatLayer<'_>> {
    let grows = matches!(map.drawing, Drawing::TopLeft | Drawing::BottomLeft);
    let mut layers = map.flat_layers();
    layers.retain(|it| grows && !it.in_game_only && it.offset.x().abs().max(it.offset.y().abs()) < FARTHEST);
    layers
}

/// Widens an area by the offsets of the tile layers.
fn with_margins(area: Rect, layers: &[FlatLayer]) -> Rect {
    let margin = |length: fn(Position) -> f64| {
        let lengths = layers.iter().filter(|it| it.position.is_some()).map(|it| length(it.offset));
        lengths.fold(0.0, f64::max).ceil() as u32
    };
    let (left, top) = (margin(|it| -it.x()), margin(|it| -it.y()));
    Rect::new(
        area.x - left as i32,
        area.y - top as i32,
        area.width.saturating_add(left + margin(Position::x)),
        area.height.saturating_add(top + margin(Position::y)),
    )
}

/// The area of the cells, with their layers' offsets.
pub fn cell_bounds(map: &Map) -> Rect {
    with_margins(Layout::new(map).pixel_size().rect(), &widening(map))
}

/// The area of the whole picture. It also holds each image layer, except along an axis on which that repeats.
pub fn map_bounds(document: &Document, map: &Map) -> Rect {
    let (layers, cells) = (widening(map), Layout::new(map).pixel_size());
    let mut spans = [(0.0, f64::from(cells.width)), (0.0, f64::from(cells.height))];
    for layer in &layers {
        let Content::Image(picture) = &layer.layer.content else { continue };
        let size = picture.image.and_then(|id| document.image(id)?.size()).unwrap_or_default();
        let corner = layer.offset + map.image_origin();
        for (axis, (start, length)) in
            [(corner.x(), size.width), (corner.y(), size.height)].into_iter().enumerate()
        {
            if !picture.repeats[axis] && start.abs() < FARTHEST {
                let (first, end) = spans[axis];
                spans[axis] = (start.floor().min(first), (start + f64::from(length)).ceil().max(end));
            }
        }
    }
    let [(left, right), (top, bottom)] = spans;
    with_margins(Rect::new(left as i32, top as i32, (right - left) as u32, (bottom - top) as u32), &layers)
}
