//! The fields of a board's records, in the order stored and under the names that users see.

use Field::*;

#[derive(Clone, Copy)]
pub(super) enum Field {
    Short(&'static str),
    Long(&'static str),
    Colour(&'static str),
    Text(&'static str),
    File(&'static str),
    Points,
    /// A list of colours, each as red, green and blue.
    Colours(&'static str),
}

// The reader gives the fields of these names a meaning. All others become plain properties.
pub(super) const BACKGROUND_COLOUR: &str = "background colour";
pub(super) const CLOSED: &str = "closed";
pub(super) const COLUMNS: &str = "columns";
pub(super) const FILE: &str = "file";
pub(super) const HANDLE: &str = "handle";
pub(super) const LAYER: &str = "layer";
pub(super) const TYPE: &str = "type";
pub(super) const X: &str = "x";
pub(super) const Y: &str = "y";

/// A record, as groups of fields.
pub(super) type Layout = &'static [&'static [Field]];

const PLACE: &[Field] = &[Short(X), Short(Y), Short(LAYER)];
const START: &[Field] = &[Short("start x"), Short("start y"), Short("start layer")];
const CONDITION: &[Field] =
    &[Text("initial variable"), Text("initial value"), Text("final variable"), Text("final value")];
/// Before version 2.4, both variables come before both values.
const OLD_CONDITION: &[Field] =
    &[Text("initial variable"), Text("final variable"), Text("initial value"), Text("final value")];
const ACTIVATION: &[Field] = &[Short("activate"), Short("activation type")];
const SPRITE_PROGRAMS: &[Field] = &[File("activation program"), File("multitask program")];
const LINKS: &[Field] = &[File("link north"), File("link south"), File("link east"), File("link west")];

// Version 2.4.
pub(super) const LIGHT: Layout = &[&[Long(LAYER), Long(TYPE), Points, Colours("colours")]];
pub(super) const VECTOR: Layout =
    &[&[Points, Short("attributes"), Short(CLOSED), Short(LAYER), Short(TYPE), Text(HANDLE)]];
pub(super) const PROGRAM: Layout = &[
    &[File(FILE), File("graphic")],
    CONDITION,
    ACTIVATION,
    &[Short("repeat distance"), Short(LAYER), Points, Short(CLOSED), Text(HANDLE)],
];
pub(super) const SPRITE: Layout = &[
    &[File(FILE)],
    SPRITE_PROGRAMS,
    CONDITION,
    &[Text("loading variable"), Text("loading value")],
    ACTIVATION,
    PLACE,
    &[Short("reserved")],
];
pub(super) const IMAGE: Layout = &[&[
    File(FILE),
    Long(X),
    Long(Y),
    Short(LAYER),
    Short("draw type"),
    Colour("key colour"),
    Short("reserved"),
]];
pub(super) const SETTINGS: Layout = &[
    LINKS,
    &[File("background image"), Long("background draw type"), Colour(BACKGROUND_COLOUR)],
    &[File("music"), File("entry program"), File("battle background")],
    &[Short("battle skill"), Short("battles allowed"), Short("saving disabled")],
    &[Short("ambient red"), Short("ambient green"), Short("ambient blue")],
    START,
];

// Versions 2.2 and 2.3.
pub(super) const OLD_REGISTRATION: Layout = &[&[Short("registered"), Text("registration code")]];
pub(super) const OLD_START: Layout = &[START, &[Short("saving disabled")]];
pub(super) const OLD_SETTINGS: Layout = &[
    &[File("background image"), File("foreground image"), File("border image")],
    &[Colour(BACKGROUND_COLOUR), Colour("border colour"), Short("ambient preset")],
    LINKS,
    &[Short("battle skill"), File("battle background"), Short("battles allowed")],
    &[Short("unused 1"), Short("unused 2"), Short("unused 3"), Text("unused 4")],
];
pub(super) const OLD_CONSTANTS: usize = 11;
pub(super) const OLD_MUSIC: Layout = &[&[File("music")]];
pub(super) const OLD_TITLES: usize = 9;
pub(super) const OLD_PROGRAM: Layout = &[
    &[File(FILE)],
    PLACE,
    &[File("graphic"), Short("activate")],
    OLD_CONDITION,
    &[Short("activation type")],
];
pub(super) const OLD_BOARD_PROGRAMS: Layout = &[&[File("entry program"), File("background program")]];
pub(super) const OLD_SPRITE: Layout = &[
    &[File(FILE)],
    PLACE,
    &[Short("activate")],
    OLD_CONDITION,
    &[Short("activation type")],
    SPRITE_PROGRAMS,
];
