//! How maps lead to each other.

use crate::script::Condition;
use crate::{Document, Map, MapId, Point, Rect, Size, Trigger};

/// Names a map, which need not be open. [`crate::Document::map_finder`] looks it up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MapLink {
    Map(MapId),
    /// Names a map by the path that it has or would have if it were opened, and by its number in its game.
    File {
        path: String,
        number: i32,
    },
}

/// A place that a door leads to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Exit {
    pub map: MapLink,
    pub cell: Point,
    /// The page of its event that has the transfer.
    pub page: Option<usize>,
    /// `None` for a plain door, which takes whoever steps on it. Other exits are worked out from their object's scripts.
    pub scripted: Option<Box<Scripted>>,
}

/// How a script comes to a transfer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scripted {
    pub trigger: Trigger,
    /// The transfer is reached where all the guards of one of these are passed. They start with the page's conditions.
    pub ways: Vec<Vec<Guard>>,
    /// Whether its page would reach it at the moment that is shown.
    pub is_open: bool,
    /// Whether variables hold the place. It then does not follow when its map is resized.
    pub by_variables: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Guard {
    Holds(Condition),
    Fails(Condition),
    /// The player picks the choice with this text.
    Chosen(String),
    /// Something else that the player does first, such as “winning”.
    After(String),
}

impl Exit {
    pub fn new(map: MapLink, cell: Point) -> Self {
        Self { map, cell, page: None, scripted: None }
    }

    /// Whether anything has to be true or happen first, or a scene takes the player there.
    pub fn is_guarded(&self) -> bool {
        self.scripted.as_ref().is_some_and(|it| {
            matches!(it.trigger, Trigger::Autorun | Trigger::Parallel)
                || it.ways.iter().all(|way| !way.is_empty())
        })
    }

    /// Whether the player just walks through it, as through a gap in a wall, once it is open.
    pub fn is_walked_through(&self) -> bool {
        let is_tested = |guard: &Guard| matches!(guard, Guard::Holds(_) | Guard::Fails(_));
        self.scripted.as_ref().is_none_or(|it| {
            matches!(it.trigger, Trigger::PlayerTouch | Trigger::EventTouch)
                && it.ways.iter().any(|way| way.iter().all(is_tested))
        })
    }

    pub fn is_by_variables(&self) -> bool {
        self.scripted.as_ref().is_some_and(|it| it.by_variables)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Top,
    Right,
    Bottom,
    Left,
}

/// A map that lies against an edge of another, and is reached by walking off that edge. An edge may have several.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Neighbour {
    pub side: Side,
    pub map: MapLink,
    /// How many cells further right, or further down, the neighbour starts along the shared edge.
    pub offset: i32,
}

impl Neighbour {
    pub fn new(side: Side, map: MapLink) -> Self {
        Self { side, map, offset: 0 }
    }

    /// The neighbour's area, in the cells of the map that it lies against.
    pub fn area(&self, own: Size, theirs: Size) -> Rect {
        let (x, y) = self.side.beside([own, theirs], self.offset);
        Rect::at(Point::new(x, y), theirs)
    }
}

impl Side {
    /// Where the second map's top left lies from the first's, if `along` lies between their starts.
    pub(crate) fn beside(self, [from, to]: [Size; 2], along: i32) -> (i32, i32) {
        match self {
            Self::Top => (along, -(to.height as i32)),
            Self::Right => (from.width as i32, along),
            Self::Bottom => (along, from.height as i32),
            Self::Left => (-(to.width as i32), along),
        }
    }
}

impl Document {
    /// The open neighbour that a cell outside a map belongs to, and that cell in the neighbour's own coordinates.
    pub fn across_edge(&self, map: &Map, outside: Point) -> Option<(MapId, Point)> {
        let find = self.map_finder();
        map.neighbours.iter().find_map(|neighbour| {
            let next = find(&neighbour.map)?;
            let area = neighbour.area(map.size, next.size);
            area.contains(outside).then(|| (next.id, outside - area.origin()))
        })
    }
}
