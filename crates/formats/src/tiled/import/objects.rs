//! Objects, on maps and as the collision shapes of tiles.

use crate::diagnostic::excerpt;
use crate::tiled::error::{Fault, Read};
use crate::tiled::kept::{self, Kept};
use crate::tiled::properties;
use crate::tiled::words::{ACROSS, DOWN, PLACE, SIZE, take_colour, take_opacity};
use crate::xml::Element;
use retile_model::{Object, ObjectId, Position, Shape, Text, limits};

/// Tiled 1.9 calls the attribute `class`, and all other versions `type`.
pub(super) fn take_class(element: &mut Element, notes: &mut Element) -> String {
    let usual = element.take_text("type");
    element.take("class").inspect(|_| notes.set("class", "class")).unwrap_or(usual)
}

/// Reads one of a tile's collision shapes.
pub(in crate::tiled) fn shape(mut element: Element, position: u32) -> Read<Object> {
    let id = element.take_number("id")?.unwrap_or(position);
    read(element, ObjectId::new(id), kept::new_notes())
}

pub(super) fn read(mut element: Element, id: ObjectId, mut notes: Element) -> Read<Object> {
    let shape = take_shape(&mut element)?;
    let mut object = Object::new(id, shape, element.take_pair(PLACE, Position::ZERO)?);
    (object.name, object.class) = (element.take_text("name"), take_class(&mut element, &mut notes));
    object.size = element.take_pair(SIZE, Position::ZERO)?;
    object.rotation = element.take_number("rotation")?.unwrap_or(0.0).into();
    object.visible = element.take_switch("visible", true)?;
    object.opacity = take_opacity(&mut element)?.unwrap_or(object.opacity);
    object.properties = properties::take(&mut element)?;
    object.remainder = Kept { rest: element, notes }.into_remainder(None);
    Ok(object)
}

fn take_shape(object: &mut Element) -> Read<Shape> {
    let Some(mut shape) =
        object.take_children(&["ellipse", "capsule", "point", "polygon", "polyline", "text"]).pop()
    else {
        return Ok(Shape::Rectangle);
    };
    Ok(match shape.tag.as_str() {
        "ellipse" => Shape::Ellipse,
        "capsule" => Shape::Capsule,
        "point" => Shape::Point,
        "polygon" => Shape::Polygon(points(&mut shape)?),
        "polyline" => Shape::Line(points(&mut shape)?),
        _ => Shape::Text(Box::new(text(shape)?)),
    })
}

fn points(shape: &mut Element) -> Read<Vec<Position>> {
    let text = shape.take_text("points");
    if text.split_whitespace().nth(limits::OUTLINE_POINTS).is_some() {
        return Err(Fault::ManyPoints.on(shape.line));
    }
    let point = |text: &str| {
        text.split_once(',').and_then(|(x, y)| Some(Position::new(x.parse().ok()?, y.parse().ok()?)))
    };
    let wrong = |text: &str| Fault::Wrong("points", excerpt(text, 40)).on(shape.line);
    text.split_whitespace().map(|text| point(text).ok_or_else(|| wrong(text))).collect()
}

fn text(mut element: Element) -> Read<Text> {
    let mut text = Text::new(&element.text);
    text.font = element.take("fontfamily").unwrap_or(text.font);
    text.pixel_size = element.take_number("pixelsize")?.unwrap_or(text.pixel_size);
    text.colour = take_colour(&mut element, "color").unwrap_or(text.colour);
    for (name, value) in [
        ("wrap", &mut text.wraps),
        ("bold", &mut text.bold),
        ("italic", &mut text.italic),
        ("underline", &mut text.underlined),
        ("strikeout", &mut text.struck_out),
        ("kerning", &mut text.kerning),
    ] {
        *value = element.take_switch(name, *value)?;
    }
    text.align = [element.take_choice("halign", &ACROSS)?, element.take_choice("valign", &DOWN)?]
        .map(Option::unwrap_or_default);
    Ok(text)
}
