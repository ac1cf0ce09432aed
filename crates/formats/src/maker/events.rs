//! The events of XP, VX, VX Ace, MV and MZ, whose records differ in little but their names.

use super::data::{self, int, whole};
use super::figures::{self, Pose};
use super::map_tree::EventRecord;
use super::scripts::parameters::{TRIGGERS, pick};
use super::scripts::{Reader, page_conditions};
use super::version::{Use, Version};
use retile_model::{Blend, Cell, Figure, Look, Page, Point, Priority};
use serde_json::Value;

/// The fields of an event's record that the model holds itself, and that so do not become properties.
pub(super) const EVENT_FIELDS: [&str; 3] = ["name", "x", "y"];

pub(super) struct Events<'a> {
    pub reader: Reader<'a>,
    /// What a tile's number stands for on this map.
    pub cell: &'a dyn Fn(u16) -> Option<Cell>,
}

pub(super) fn cell_of(event: &Value) -> Option<Point> {
    let axis = |name: &str| event.get(name).and_then(whole)?.try_into().ok();
    Some(Point::new(axis("x")?, axis("y")?))
}

pub(super) fn pages_of(event: &Value) -> impl Iterator<Item = &Value> {
    event["pages"].as_array().into_iter().flatten()
}

fn graphic_of(page: &Value, version: Version) -> &Value {
    &page[if version == Version::Mv { "image" } else { "graphic" }]
}

/// Reads when a page counts and what it does, and leaves out how it looks.
pub(super) fn behaviour(reader: &mut Reader, record: &Value) -> Page {
    let version = reader.version();
    Page {
        conditions: page_conditions(&record[if version == Version::Mv { "conditions" } else { "condition" }]),
        trigger: pick(&TRIGGERS, int(record, "trigger")).unwrap_or_default(),
        movement: reader.movement(record, graphic_of(record, version)),
        script: reader.script(record),
        ..Page::default()
    }
}

impl Events<'_> {
    /// Returns `None` for an event with no position.
    pub fn read(&mut self, id: u32, event: &Value) -> Option<EventRecord> {
        Some(EventRecord {
            id,
            cell: cell_of(event)?,
            name: data::text(event, "name").to_owned(),
            pages: pages_of(event).map(|page| self.page(page)).collect(),
            properties: data::properties(event, &EVENT_FIELDS),
        })
    }

    fn page(&mut self, record: &Value) -> Page {
        let (version, page) = (self.reader.version(), behaviour(&mut self.reader, record));
        let priority = match (version, int(record, "priorityType")) {
            (Version::Xp, _) if record["alwaysOnTop"] == true => Priority::Above,
            (Version::Xp, _) | (_, 1) => Priority::Level,
            (_, 2) => Priority::Above,
            _ => Priority::Below,
        };
        let mut look = self.look(graphic_of(record, version), &page);
        if let Some(look) = look.as_mut().filter(|_| priority != Priority::Level) {
            look.bush_depth = 0;
        }
        // In XP, an event without a picture is in nobody's way.
        let through = record["through"] == true || (version == Version::Xp && look.is_none());
        Page { look, priority, through, ..page }
    }

    fn look(&mut self, graphic: &Value, page: &Page) -> Option<Look> {
        let Reader { reading, art, .. } = &mut self.reader;
        let (name, hue) = (data::text(graphic, "characterName"), int(graphic, "characterHue"));
        let mut look = match u16::try_from(int(graphic, "tileId")) {
            Ok(id @ 1..) => (self.cell)(id)
                .and_then(|cell| Some(Look::new(Figure::Tile { tile: cell.tile?, shape: cell.shape })))?,
            _ => {
                let (index, pattern) = (int(graphic, "characterIndex"), Some(int(graphic, "pattern")));
                let pose = Pose { index, facing: page.movement.facing, pattern, hue };
                let image = art.image(reading, Use::Character, name)?;
                figures::character(&reading.document, art.version, (image, name), pose)
            }
        };
        if art.version == Version::Xp {
            look.opacity = graphic.get("opacity").and_then(whole).unwrap_or(255).clamp(0, 255) as u8;
            look.hue = hue.rem_euclid(360) as u16;
            look.blend =
                [Blend::Normal, Blend::Add, Blend::Subtract][int(graphic, "blendType").clamp(0, 2) as usize];
            if let Figure::Tile { tile, .. } = look.figure {
                let tile = reading.document.tilesets.tile(tile);
                look.depth = 32 * tile.map_or(0, |it| i32::from(it.attributes.priority));
            }
        }
        Some(look)
    }
}
