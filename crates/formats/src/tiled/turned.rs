//! Tile objects with the diagonal flip bit. Tiled states their size and place before the turn, and keeps the bottom
//! left corner where it is. The model has the size and place of what is drawn.

use retile_model::{Document, Layout, Object, Position, Shape};

/// Converts an object from the file's terms to the model's, or back.
pub(super) fn convert(document: &Document, layout: Layout, object: &mut Object, to_model: bool) {
    let Shape::Tile { tile, orientation, .. } = object.shape else { return };
    let Some((set, position)) =
        document.tilesets.locate(tile).filter(|_| orientation.quarter_turns() % 2 == 1)
    else {
        return;
    };
    let swapped = |size: Position| Position::new(size.y(), size.x());
    let own = Position::from(set.tiles[position].size());
    let old = match object.size {
        Position::ZERO if to_model => own,
        Position::ZERO => swapped(own),
        size => size,
    };
    let from_corner = set.alignment.unwrap_or(layout.usual_alignment()).anchor() - Position::new(0.0, 1.0);
    let step = from_corner.times(swapped(old) - old).turned(object.rotation.get());
    object.size = swapped(object.size);
    if step != Position::ZERO {
        object.at = rounded_off(layout.to_map(layout.to_picture(object.at) + step));
    }
}

/// Removes the last digits that arithmetic leaves on a round number.
pub(super) fn rounded_off(at: Position) -> Position {
    Position::new((at.x() * 1e9).round() / 1e9, (at.y() * 1e9).round() / 1e9)
}
