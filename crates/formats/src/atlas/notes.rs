//! The text and shapes that an author placed on a map. The site draws them itself, so they are sharp at every zoom.

use super::compact;
use crate::pictures::{placed_shapes, shape_colour};
use retile_model::{Align, Layout, Map, Position, Shape};
use serde_json::{Value, json};

pub(super) fn of(map: &Map) -> Value {
    let (layout, mut notes) = (Layout::new(map), Vec::new());
    // Pins and doors have markers.
    for (layer, object) in
        placed_shapes(map, None).filter(|it| it.1.shape != Shape::Point && it.1.exits.is_empty())
    {
        let corners = layout.outline(object, None).into_iter().map(|at| pair(at + layer.offset));
        let opacity = layer.opacity * object.opacity.get();
        let Shape::Text(text) = &object.shape else {
            notes.push(compact(json!({
                "corners": Value::from_iter(corners),
                "colour": shape_colour(&layer, object).0,
                "opacity": opacity,
                "isClosed": object.is_closed(),
            })));
            continue;
        };
        let align = |align: Align| match align {
            Align::Start => "start",
            Align::Centre => "center",
            Align::End => "end",
            Align::Justify => "justify",
        };
        let lines = [(text.underlined, "underline"), (text.struck_out, "line-through")];
        let lines = Vec::from_iter(lines.into_iter().filter(|it| it.0).map(|it| it.1)).join(" ");
        notes.push(compact(json!({
            "corners": Value::from_iter(corners.take(1)),
            "colour": text.colour[..3],
            "opacity": opacity * f64::from(text.colour[3]) / 255.0,
            "text": text.text,
            "size": pair(object.size),
            "degrees": object.rotation.get(),
            "style": {
                "fontSize": format!("{}px", text.pixel_size),
                "fontWeight": if text.bold { "700" } else { "400" },
                "fontStyle": if text.italic { "italic" } else { "normal" },
                "textDecoration": lines,
                "whiteSpace": if text.wraps { "pre-wrap" } else { "pre" },
                "textAlign": align(text.align[0]),
                "alignContent": align(text.align[1]),
            },
        })));
    }
    Value::Array(notes)
}

fn pair(at: Position) -> Value {
    json!([at.x(), at.y()].map(|length| (length.clamp(-1e9, 1e9) * 100.0).round() / 100.0))
}
