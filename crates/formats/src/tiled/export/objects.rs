//! An object as an element.

use crate::tiled::element::Element;
use crate::tiled::kept::Kept;
use crate::tiled::words::{ACROSS, DOWN, colour_text, word};
use crate::tiled::{markup, properties};
use retile_model::Position;
use retile_model::scene::{Object, Shape, Text};

/// Without its tile, whose global id only its map knows.
pub(super) fn element(object: &Object) -> Element {
    let kept = Kept::of(&object.remainder);
    let path = |tag: &str, points: &[Position]| {
        let points: Vec<String> = points.iter().map(|at| format!("{},{}", at.x(), at.y())).collect();
        Element::new(tag).with("points", points.join(" "))
    };
    let shape = match &object.shape {
        Shape::Ellipse => Some(Element::new("ellipse")),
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
        .pair(["width", "height"], object.size, Position::ZERO)
        .unless("rotation", object.rotation.get(), 0.0)
        .switch("visible", object.visible, true);
    kept.restore(element.properties(&object.properties).holding(shape))
}

fn text(text: &Text) -> Element {
    let usual = Text::new("");
    Element { text: text.text.clone(), ..Element::new("text") }
        .unless("fontfamily", &text.font, &usual.font)
        .unless("pixelsize", text.pixel_size, usual.pixel_size)
        .switch("wrap", text.wraps, false)
        .maybe("color", (text.colour != usual.colour).then(|| colour_text(text.colour, false)))
        .switch("bold", text.bold, false)
        .switch("italic", text.italic, false)
        .switch("underline", text.underlined, false)
        .switch("strikeout", text.struck_out, false)
        .switch("kerning", text.kerning, true)
        .unless("halign", word(&ACROSS, text.align[0]), ACROSS[0].1)
        .unless("valign", word(&DOWN, text.align[1]), DOWN[0].1)
}

/// Takes out of an object what it still has from its template, but for its tile.
pub(super) fn leave_to_template(object: &mut Element, mut inherited: Element) {
    for (name, value) in inherited.attributes.iter().filter(|(name, _)| name != "gid") {
        let is_same =
            |own: &str| own == value || own.parse::<f64>().is_ok_and(|own| value.parse() == Ok(own));
        match object.get(name) {
            Some(own) if is_same(own) => drop(object.take(name)),
            Some(_) => {}
            None if ["name", "type", "class"].contains(&name.as_str()) => object.set(name, ""),
            None => object.set(name, u8::from(name == "visible")),
        }
    }
    if let (Ok(theirs), Ok(mut ours)) = (properties::take(&mut inherited), properties::take(object)) {
        ours.retain(|property| !theirs.contains(property));
        object.children.splice(0..0, Element::default().properties(&ours).children);
    }
    let shapes: Vec<String> = inherited.children.iter().map(markup::fragment).collect();
    object.children.retain(|child| !shapes.contains(&markup::fragment(child)));
}
