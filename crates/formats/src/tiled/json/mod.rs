//! Tiled's JSON says what its XML says, so it is translated to and from that tree.

mod read;
mod write;

pub(super) use read::{parse, read_property};
pub(super) use write::{Embedded, print, property as print_property};

/// The XML tag and the JSON `type` of each kind of layer.
const LAYERS: [(&str, &str); 4] = [
    ("layer", "tilelayer"),
    ("objectgroup", "objectgroup"),
    ("imagelayer", "imagelayer"),
    ("group", "group"),
];

/// The JSON fields that list an element's children, with the tag of those children.
const LISTS: [(&str, &str); 6] = [
    ("tilesets", "tileset"),
    ("objects", "object"),
    ("tiles", "tile"),
    ("colors", "wangcolor"),
    ("wangtiles", "wangtile"),
    ("chunks", "chunk"),
];

/// The lists that XML wraps in an element of their name, each with the tag of its items.
const WRAPPED: [(&str, &str); 2] = [("animation", "frame"), ("wangsets", "wangset")];

/// The JSON fields that make up an `<image>`, with the attribute that each becomes.
const IMAGE: [(&str, &str); 4] =
    [("image", "source"), ("imagewidth", "width"), ("imageheight", "height"), ("transparentcolor", "trans")];

/// Shapes that JSON gives as `true`.
const MARKS: [&str; 3] = ["ellipse", "point", "capsule"];
