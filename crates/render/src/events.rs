//! The events of a map as the in-game view draws them, for the exporters that hand them to another engine.

use crate::list::{Art, Depth, Item, Placing};
use crate::{colouring, compositor::sunk_rows, prepared::draw_art};
use retile_model::{
    Bitmap, Blend, Content, Document, Layer, Look, Map, ObjectId, Point, Position, Priority, Rgba, Size,
};

/// All that decides an event's pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct EventArt {
    art: Art,
    colour: Rgba,
    /// How many of its lowest rows a bush fades.
    pub sunk_rows: u32,
    pub size: Size,
}

impl EventArt {
    /// A look as a map shows it, but whole and opaque. `None` if it shows nothing.
    pub fn of_look(document: &Document, map: &Map, look: Look) -> Option<Self> {
        let (art, size) = Placing::plain(document, map).figure(look)?;
        (size.area() > 0).then_some(Self { art, colour: [255; 4], sunk_rows: 0, size })
    }

    pub(crate) fn of(document: &Document, map: &Map, item: &Item) -> Self {
        let size = Size::new(item.size.x() as u32, item.size.y() as u32);
        Self { art: item.art, colour: item.colour, sunk_rows: sunk_rows(document, map, item), size }
    }

    /// A part of an image layer's picture.
    pub(crate) fn of_picture(picture: retile_model::Picture, key: Option<retile_model::Rgb>) -> Self {
        Self {
            art: Art::Picture { picture, key, hue: 0 },
            colour: [255; 4],
            sunk_rows: 0,
            size: picture.rect.size(),
        }
    }

    /// A tile, stretched to a size.
    pub(crate) fn of_tile(sprite: crate::Sprite, size: Size) -> Self {
        Self { art: Art::Tile(sprite), colour: [255; 4], sunk_rows: 0, size }
    }

    pub fn draw(self, document: &Document) -> Bitmap {
        let mut bitmap = draw_art(document, self.size, self.art);
        colouring::fade_lowest_rows(&mut bitmap, self.sunk_rows);
        colouring::multiply(&mut bitmap, self.colour);
        if bitmap.size() == self.size || bitmap.size().area() == 0 {
            bitmap
        } else {
            crate::scaled(&bitmap, self.size)
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct PlacedEvent {
    pub object: ObjectId,
    pub art: EventArt,
    /// The top left corner, in layout pixels.
    pub corner: Point,
    pub priority: Priority,
    /// The y that sorts the events of one priority.
    pub depth: i32,
    pub blend: Blend,
}

/// Draws one frame of a character or a face, with its hue turned by so many degrees.
pub fn draw_figure(document: &Document, picture: retile_model::Picture, hue: u16, opacity: u8) -> Bitmap {
    let (art, size) = (Art::Picture { picture, key: None, hue }, picture.rect.size());
    EventArt { art, colour: [255, 255, 255, opacity], sunk_rows: 0, size }.draw(document)
}

/// The events that show a picture, from the back.
pub fn placed_events(document: &Document, map: &Map) -> Vec<PlacedEvent> {
    let mut items = items(document, map);
    items.sort_by_key(|item| (item.depth, item.object));
    let placed = items.into_iter().filter_map(|item| {
        let (priority, depth) = match item.depth? {
            Depth::Below(y) => (Priority::Below, y),
            Depth::Level(y) => (Priority::Level, y),
            Depth::Above(y) => (Priority::Above, y),
            Depth::Starred => return None,
        };
        let (art, corner) = (EventArt::of(document, map, &item), (item.pivot + item.corner).rounded());
        (art.size.area() > 0).then_some(PlacedEvent {
            object: item.object?,
            art,
            corner,
            priority,
            depth,
            blend: item.mix.blend,
        })
    });
    placed.collect()
}

/// A tile object, which turns about its position.
pub struct PlacedTile {
    pub object: ObjectId,
    /// The art has the tile's own size and opacity, not the object's.
    pub art: EventArt,
    /// The offset from the object's position to its top left corner, before it is turned.
    pub corner: Position,
    pub size: Position,
    pub degrees: f64,
}

pub fn placed_tiles(document: &Document, map: &Map) -> Vec<PlacedTile> {
    let placed = |item: Item| {
        let (Art::Tile(sprite), None) = (item.art, item.depth) else { return None };
        let size = sprite.orientation.size(document.tilesets.tile(sprite.tile)?.size());
        let art = EventArt { art: item.art, colour: [255; 4], sunk_rows: 0, size };
        (size.area() > 0).then_some(PlacedTile {
            object: item.object?,
            art,
            corner: item.corner,
            size: item.size,
            degrees: item.degrees,
        })
    };
    items(document, map).into_iter().filter_map(placed).collect()
}

fn items(document: &Document, map: &Map) -> Vec<Item> {
    let placing = Placing::plain(document, map);
    let objects = |layer: &Layer| {
        if let Content::Objects(objects) = &layer.content { placing.objects(objects) } else { Vec::new() }
    };
    map.all_layers().flat_map(objects).collect()
}
