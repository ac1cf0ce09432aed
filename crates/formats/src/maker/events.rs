//! The events of XP, VX, VX Ace, MV and MZ, whose records differ in little but their names.

use super::art::Art;
use super::data::{self, whole};
use super::map_tree::{EventRecord, PageRecord};
use super::version::{Use, Version};
use crate::reading::Reading;
use retile_model::script::Condition;
use retile_model::{Blend, Cell, Figure, Image, Look, Page, Point, Priority, Size};
use serde_json::Value;

const TRANSFER: i64 = 201;
/// The fields of an event's record that the model holds itself, and that so do not become properties.
pub(super) const EVENT_FIELDS: [&str; 3] = ["name", "x", "y"];

pub(super) struct Events<'a> {
    pub version: Version,
    pub art: &'a mut Art,
    /// The actors that a new game starts with.
    pub party: &'a [i64],
    /// What a tile's number stands for on this map.
    pub cell: &'a dyn Fn(u16) -> Option<Cell>,
}

fn int(record: &Value, field: &str) -> i64 {
    whole(&record[field]).unwrap_or(0)
}

/// Lists a page's commands, without the empty ones that close a script and its branches.
fn commands(page: &Value) -> impl Iterator<Item = &Value> {
    page["list"].as_array().into_iter().flatten().filter(|command| int(command, "code") != 0)
}

pub(super) fn cell_of(event: &Value) -> Option<Point> {
    let axis = |name: &str| event.get(name).and_then(whole)?.try_into().ok();
    Some(Point::new(axis("x")?, axis("y")?))
}

impl Events<'_> {
    /// Returns `None` for an event with no position.
    pub fn read(&mut self, reading: &mut Reading, id: u32, event: &Value) -> Option<EventRecord> {
        let pages = event["pages"].as_array().into_iter().flatten();
        Some(EventRecord {
            id,
            cell: cell_of(event)?,
            name: data::text(event, "name").to_owned(),
            pages: pages.map(|page| self.page(reading, page)).collect(),
            properties: data::properties(event, &EVENT_FIELDS),
        })
    }

    fn page(&mut self, reading: &mut Reading, record: &Value) -> PageRecord {
        let field = |names: [&str; 2]| &record[names[usize::from(self.version == Version::Mv)]];
        let (conditions, graphic) =
            (self.conditions(field(["condition", "conditions"])), field(["graphic", "image"]));
        let priority = match (self.version, int(record, "priorityType")) {
            (Version::Xp, _) if record["alwaysOnTop"] == true => Priority::Above,
            (Version::Xp, _) | (_, 1) => Priority::Level,
            (_, 2) => Priority::Above,
            _ => Priority::Below,
        };
        let look = self.look(reading, graphic, priority);
        let holds = conditions.iter().all(|(_, holds)| *holds);
        let page = Page {
            conditions: conditions
                .into_iter()
                .map(|(words, holds)| Condition::Other { words, holds })
                .collect(),
            look,
            priority,
            // In XP, an event without a picture is in nobody's way.
            through: record["through"] == true || (self.version == Version::Xp && look.is_none()),
            ..Page::default()
        };
        let transfer = |command: &Value| {
            let parameter = |index: usize| i32::try_from(whole(command["parameters"].get(index)?)?).ok();
            // A leading 1 means that variables hold the place.
            parameter(0).filter(|mode| *mode == 0)?;
            Some((parameter(1)?.try_into().ok()?, Point::new(parameter(2)?, parameter(3)?)))
        };
        let transfers = commands(record)
            .filter(|command| int(command, "code") == TRANSFER)
            .filter_map(transfer)
            .collect();
        PageRecord { page, holds, transfers }
    }

    /// Puts each condition into words, and says whether it holds in a new game.
    fn conditions(&self, record: &Value) -> Vec<(String, bool)> {
        let condition = |name: &str| {
            let id = int(record, &format!("{name}Id"));
            match name {
                "variable" => {
                    let least = int(record, "variableValue");
                    (format!("Variable {id} is at least {least}"), least <= 0)
                }
                "selfSwitch" => (format!("Self switch {} is on", data::text(record, "selfSwitchCh")), false),
                "item" => (format!("The party has item {id}"), false),
                "actor" => (format!("Actor {id} is in the party"), self.party.contains(&id)),
                _ => (format!("Switch {id} is on"), false),
            }
        };
        let all =
            ["switch1Valid", "switch2Valid", "variableValid", "selfSwitchValid", "itemValid", "actorValid"];
        all.into_iter()
            .filter(|name| record[name] == true)
            .map(|name| condition(name.trim_end_matches("Valid")))
            .collect()
    }

    fn look(&mut self, reading: &mut Reading, graphic: &Value, priority: Priority) -> Option<Look> {
        let name = data::text(graphic, "characterName");
        let mut look = match u16::try_from(int(graphic, "tileId")) {
            Ok(id @ 1..) => (self.cell)(id)
                .and_then(|cell| Some(Look::new(Figure::Tile { tile: cell.tile?, shape: cell.shape })))?,
            _ => self.character(reading, name, graphic, priority)?,
        };
        if self.version == Version::Xp {
            look.opacity = graphic.get("opacity").and_then(whole).unwrap_or(255).clamp(0, 255) as u8;
            look.hue = int(graphic, "characterHue").rem_euclid(360) as u16;
            look.blend =
                [Blend::Normal, Blend::Add, Blend::Subtract][int(graphic, "blendType").clamp(0, 2) as usize];
            let document = &reading.document;
            let is_low =
                |image| document.image(image).and_then(Image::size).is_some_and(|it| it.height <= 128);
            look.depth = match look.figure {
                Figure::Tile { tile, .. } => {
                    32 * document.tilesets.tile(tile).map_or(0, |it| i32::from(it.attributes.priority))
                }
                Figure::Frame { image, .. } if is_low(image) => 0,
                Figure::Frame { .. } => 31,
            };
        }
        Some(look)
    }

    fn character(
        &mut self,
        reading: &mut Reading,
        name: &str,
        graphic: &Value,
        priority: Priority,
    ) -> Option<Look> {
        let image = self.art.image(reading, Use::Character, name)?;
        let file = crate::paths::file_name(name);
        let signs = &file[..file.len() - file.trim_start_matches(['!', '$']).len()];
        let (row, pattern) = (
            (int(graphic, "direction").clamp(2, 8) as i32 - 2) / 2,
            int(graphic, "pattern").clamp(0, 3) as i32,
        );
        // The fourth step of a walk shows the middle frame again.
        let (column, index) =
            (if pattern == 3 { 1 } else { pattern }, int(graphic, "characterIndex").clamp(0, 7) as i32);
        let (frames, frame) = match self.version {
            Version::Xp => (Size::square(4), Point::new(pattern, row)),
            _ if signs.contains('$') => (Size::new(3, 4), Point::new(column, row)),
            _ => (Size::new(12, 8), Point::new(index % 4 * 3 + column, index / 4 * 4 + row)),
        };
        let mut look = Look::new(Figure::Frame { image, frames, frame });
        let (lift, bush_depth) = match self.version {
            Version::Xp => (0, 12),
            _ if signs.contains('!') => (0, 0),
            Version::Mv => (6, 12),
            _ => (4, 8),
        };
        (look.lift, look.bush_depth) = (lift, if priority == Priority::Level { bush_depth } else { 0 });
        Some(look)
    }
}
