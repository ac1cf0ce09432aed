//! Objects, with their events and doors.

use super::form::{Form, is_default};
use super::properties::{PlainProperty, Property};
use super::tokens::Flat;
use super::values::{
    Id, Orientation, Point, Position, Remainder, Rgba, Size, UsuallyOne, UsuallyOpaque, UsuallyTrue,
};
use retile_model as model;
use retile_model::script::{Condition, Movement, Script};
use serde::{Deserialize, Serialize};
use serde_with::apply;

#[apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[derive(PartialEq, Serialize, Deserialize)]
pub(crate) struct Object {
    #[serde_with(skip_apply)]
    id: u32,
    name: String,
    class: String,
    kind: ObjectKind,
    #[serde_with(skip_apply)]
    at: Position,
    size: Position,
    rotation: f64,
    visible: UsuallyTrue,
    opacity: UsuallyOne,
    shape: Shape,
    storey: Option<Id>,
    event: Option<Event>,
    trigger: Flat<model::Trigger>,
    look: Option<Look>,
    exits: Vec<Exit>,
    script: Flat<Script>,
    properties: Vec<Property>,
    remainder: Remainder,
}

impl Form<model::Object> for Object {
    fn of(value: &model::Object) -> Self {
        Self {
            id: Form::of(&value.id),
            name: Form::of(&value.name),
            class: Form::of(&value.class),
            kind: Form::of(&value.kind),
            at: Form::of(&value.at),
            size: Form::of(&value.size),
            rotation: Form::of(&value.rotation),
            visible: Form::of(&value.visible),
            opacity: Form::of(&value.opacity),
            shape: Form::of(&value.shape),
            storey: Form::of(&value.storey),
            event: Form::of(&value.event),
            trigger: Form::of(&value.trigger),
            look: Form::of(&value.look),
            // The exits that come from scripts are worked out again on loading.
            exits: value.exits.iter().filter(|exit| exit.scripted.is_none()).map(Form::of).collect(),
            script: Form::of(&value.script),
            properties: Form::of(&value.properties),
            remainder: Form::of(&value.remainder),
        }
    }

    fn restore(self) -> model::Object {
        model::Object {
            id: self.id.restore(),
            name: self.name.restore(),
            class: self.class.restore(),
            kind: self.kind.restore(),
            at: self.at.restore(),
            size: self.size.restore(),
            rotation: self.rotation.restore(),
            visible: self.visible.restore(),
            opacity: self.opacity.restore(),
            shape: self.shape.restore(),
            storey: self.storey.restore(),
            event: self.event.restore(),
            exits: self.exits.restore(),
            properties: self.properties.restore(),
            remainder: self.remainder.restore(),
            script: self.script.restore(),
            trigger: self.trigger.restore(),
            look: self.look.restore(),
        }
    }
}

/// An object as version 1 stored it, in a list of its map.
#[derive(Serialize, Deserialize)]
pub(super) struct Version1Object {
    kind: ObjectKind,
    name: String,
    layer: Option<Id>,
    points: Vec<Point>,
    closed: bool,
    properties: Vec<PlainProperty>,
}

impl Version1Object {
    pub fn restore(self, id: model::ObjectId) -> model::Object {
        let points: Vec<model::Point> = self.points.restore();
        let at = points.first().map_or(model::Position::ZERO, |&point| point.into());
        let corners: Vec<_> = points.into_iter().map(|point| model::Position::from(point) - at).collect();
        let shape = match (corners.len(), self.closed) {
            (_, true) => model::Shape::Polygon(corners),
            (1, false) => model::Shape::Point,
            (_, false) => model::Shape::Line(corners),
        };
        model::Object {
            name: self.name,
            kind: self.kind.restore(),
            storey: self.layer.restore(),
            properties: PlainProperty::restore_all(self.properties),
            ..model::Object::new(id, shape, at)
        }
    }
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
enum ObjectKind {
    Vector(i16),
    Program,
    Sprite,
    Light,
    Image,
    Event,
    #[default]
    Shape,
}
convert!(ObjectKind = Vector(bits) | Program | Sprite | Light | Image | Event | Shape);

#[derive(Default, PartialEq, Serialize, Deserialize)]
enum Shape {
    #[default]
    Rectangle,
    Ellipse,
    Capsule,
    Point,
    Polygon(Vec<Position>),
    Line(Vec<Position>),
    Text(Box<Text>),
    Tile {
        tile: Id,
        shape: u8,
        orientation: Orientation,
    },
}
convert!(
    Shape = Rectangle
        | Ellipse
        | Capsule
        | Point
        | Polygon(it)
        | Line(it)
        | Text(it)
        | Tile { tile, shape, orientation }
);

#[apply(bool => #[serde(default, skip_serializing_if = "is_default")])]
#[derive(PartialEq, Serialize, Deserialize)]
struct Text {
    text: String,
    font: String,
    pixel_size: u32,
    colour: Rgba,
    wraps: bool,
    bold: bool,
    italic: bool,
    underlined: bool,
    struck_out: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    kerning: UsuallyTrue,
    #[serde(default, skip_serializing_if = "is_default")]
    align: [Align; 2],
}
convert!(Text {
    text,
    font,
    pixel_size,
    colour,
    wraps,
    bold,
    italic,
    underlined,
    struck_out,
    kerning,
    align
});

#[derive(Default, PartialEq, Serialize, Deserialize)]
enum Align {
    #[default]
    Start,
    Centre,
    End,
    Justify,
}
convert!(Align = Start | Centre | End | Justify);

#[derive(PartialEq, Serialize, Deserialize)]
struct Exit {
    map: MapLink,
    cell: Point,
    #[serde(default, skip_serializing_if = "is_default")]
    page: Option<usize>,
}
forms! {
    model::Exit as Exit:
        |exit| Exit { map: Form::of(&exit.map), cell: Form::of(&exit.cell), page: exit.page },
        |exit| model::Exit { page: exit.page, ..model::Exit::new(exit.map.restore(), exit.cell.restore()) };
}

#[derive(PartialEq, Serialize, Deserialize)]
pub(super) enum MapLink {
    Map(Id),
    File { path: String, number: i32 },
}
convert!(MapLink = Map(id) | File { path, number });

#[apply(Option => #[serde(default, skip_serializing_if = "is_default")])]
#[derive(PartialEq, Serialize, Deserialize)]
struct Event {
    pages: Vec<Page>,
    shown: Option<usize>,
    source: Option<(String, u32)>,
}
convert!(Event { pages, shown, source });

#[apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[derive(PartialEq, Serialize, Deserialize)]
struct Page {
    /// Up to version 3, conditions were stored only in words.
    conditions: Vec<String>,
    when: Flat<Vec<Condition>>,
    trigger: Flat<model::Trigger>,
    movement: Flat<Movement>,
    look: Option<Look>,
    priority: Priority,
    through: bool,
    script: Flat<Script>,
}

impl Form<model::Page> for Page {
    fn of(page: &model::Page) -> Self {
        Self {
            conditions: Vec::new(),
            when: Form::of(&page.conditions),
            trigger: Form::of(&page.trigger),
            movement: Form::of(&page.movement),
            look: Form::of(&page.look),
            priority: Form::of(&page.priority),
            through: page.through,
            script: Form::of(&page.script),
        }
    }

    fn restore(self) -> model::Page {
        let mut conditions: Vec<Condition> = self.when.restore();
        conditions.extend(self.conditions.into_iter().map(|words| Condition::Other { words, holds: false }));
        model::Page {
            conditions,
            trigger: self.trigger.restore(),
            movement: self.movement.restore(),
            look: self.look.restore(),
            priority: self.priority.restore(),
            through: self.through,
            script: self.script.restore(),
        }
    }
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
enum Priority {
    #[default]
    Below,
    Level,
    Above,
}
convert!(Priority = Below | Level | Above);

#[apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[derive(PartialEq, Serialize, Deserialize)]
struct Look {
    #[serde_with(skip_apply)]
    figure: Figure,
    lift: i32,
    depth: i32,
    bush_depth: u32,
    opacity: UsuallyOpaque,
    hue: u16,
    blend: Blend,
}
convert!(Look { figure, lift, depth, bush_depth, opacity, hue, blend });

#[derive(PartialEq, Serialize, Deserialize)]
enum Figure {
    Tile { tile: Id, shape: u8 },
    Frame { image: Id, frames: Size, frame: Point },
}
convert!(Figure = Tile { tile, shape } | Frame { image, frames, frame });

#[derive(Default, PartialEq, Serialize, Deserialize)]
pub(super) enum Blend {
    #[default]
    Normal,
    Add,
    Subtract,
    Multiply,
    Screen,
    Overlay,
    Darken,
    Lighten,
    ColourDodge,
    ColourBurn,
    HardLight,
    SoftLight,
    Difference,
    Exclusion,
}
convert!(
    Blend = Normal
        | Add
        | Subtract
        | Multiply
        | Screen
        | Overlay
        | Darken
        | Lighten
        | ColourDodge
        | ColourBurn
        | HardLight
        | SoftLight
        | Difference
        | Exclusion
);
