//! Writes an object.

use crate::tiled::kept::Kept;
use crate::tiled::words::{ACROSS, DOWN, SIZE, colour_text};
use crate::xml::{Element, word};
use retile_model::{Object, Position, Shape, Text};

/// The element has no `gid`, since only the map knows that.
pub(in crate::tiled) fn element(object: &Object) -> Element {
    let kept = Kept::of(&object.remainder);
    let path = |tag: &str, points: &[Position]| {
        let points: Vec<String> = points.iter().map(|at| format!("{},{}", at.x(), at.y())).collect();
        Element::new(tag).with("points", points.join(" "))
    };
    let shape = match &object.shape {
        Shape::Ellipse => Some(Element::new("ellipse")),
        Shape::Capsule => Some(Element::new("capsule")),
        Shape::Point => Some(Element::new("point")),
        Shape::Polygon(points) => Some(path("polygon", points)),
        Shape::Line(points) => Some(path("polyline", points)),
        Shape::Text(words) => Some(text(words)),
        _ => None,
    };
    let element = Element::new("object")
        .with("id", object.id.get())
        .unless("name", object.name.as_str(), "")
        .unless(kept.notes.get("class").unwrap_or("type"), object.class.as_str(), "")
        .with("x", object.at.x())
        .with("y", object.at.y())
        .pair(SIZE, object.size, Position::ZERO)
        .unless("rotation", object.rotation.get(), 0.0)
        .unless("opacity", object.opacity.get(), 1.0)
        .switch("visible", object.visible, true);
    kept.restore(element.properties(&object.properties).holding(shape))
}

fn text(text: &Text) -> Element {
    let usual = Text::new("");
    Element { text: text.text.clone(), ..Element::new("text") }
        .unless("fontfamily", &text.font, &usual.font)
        .unless("pixelsize", text.pixel_size, usual.pixel_size)
        .switch("wrap", text.wraps, false)
        .maybe("color", (text.colour != usual.colour).then(|| colour_text(text.colour)))
        .switch("bold", text.bold, false)
        .switch("italic", text.italic, false)
        .switch("underline", text.underlined, false)
        .switch("strikeout", text.struck_out, false)
        .switch("kerning", text.kerning, true)
        .unless("halign", word(&ACROSS, text.align[0]), ACROSS[0].1)
        .unless("valign", word(&DOWN, text.align[1]), DOWN[0].1)
}
