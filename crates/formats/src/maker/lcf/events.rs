//! The events of a map of 2000 or 2003.

use super::fields::{NAME, event, page};
use super::records::{Parsed, Record};
use super::scripts::{Scripts, page_conditions};
use crate::maker::figures::{self, Pose};
use crate::maker::map_tree::EventRecord;
use crate::maker::numbered::chipset::FIRST_UPPER;
use crate::maker::scripts::Reader;
use crate::maker::scripts::parameters::{TRIGGERS, pick};
use crate::maker::version::Use;
use retile_model::{Figure, Look, Page, Point, Priority, TileId};
use rustc_hash::FxHashMap;

const TRANSLUCENT: u8 = 160;

pub(super) struct Events<'a> {
    pub scripts: Scripts<'a>,
    pub tiles: &'a FxHashMap<u16, TileId>,
}

/// Reads when a page counts and what it does, and leaves out how it looks.
pub(in crate::maker) fn behaviour(scripts: &mut Scripts, record: &Record) -> Parsed<Page> {
    Ok(Page {
        conditions: page_conditions(&record.record(page::CONDITION)?),
        trigger: pick(&TRIGGERS, record.number(page::TRIGGER, 0).into()).unwrap_or_default(),
        movement: scripts.movement(record),
        script: scripts.script(record.bytes(page::COMMANDS))?,
        ..Page::default()
    })
}

impl Events<'_> {
    pub fn read(&mut self, id: i32, record: &Record) -> Parsed<EventRecord> {
        let pages = record.array(event::PAGES)?;
        Ok(EventRecord {
            id: id as u32,
            name: self.scripts.code_page.read(record.bytes(NAME)),
            cell: Point::new(record.number(event::X, 0), record.number(event::Y, 0)),
            pages: pages.iter().map(|(_, page)| self.page(page)).collect::<Parsed<_>>()?,
            properties: Vec::new(),
        })
    }

    fn page(&mut self, record: &Record) -> Parsed<Page> {
        let page = behaviour(&mut self.scripts, record)?;
        let opacity = if record.number(page::TRANSLUCENT, 0) != 0 { TRANSLUCENT } else { u8::MAX };
        let priorities = [Priority::Below, Priority::Level, Priority::Above];
        Ok(Page {
            look: self.look(record, &page).map(|look| Look { opacity, ..look }),
            priority: priorities[record.number(page::LAYER, 0).clamp(0, 2) as usize],
            ..page
        })
    }

    fn look(&mut self, record: &Record, page: &Page) -> Option<Look> {
        let Scripts { reader: Reader { reading, art, .. }, code_page } = &mut self.scripts;
        let (name, index) = (code_page.read(record.bytes(page::CHARSET)), record.number(page::INDEX, 0));
        let Some(image) = art.image(reading, Use::Character, &name) else {
            let number = u16::try_from(index).ok().filter(|index| *index > 0)?.checked_add(FIRST_UPPER)?;
            return Some(Look::new(Figure::Tile { tile: *self.tiles.get(&number)?, shape: 0 }));
        };
        let pattern = Some(record.number(page::FRAME, 1).into()).filter(|frame| (0..3).contains(frame));
        let pose = Pose { facing: page.movement.facing, pattern, ..Pose::standing(index.into()) };
        Some(figures::character(&reading.document, art.version, (image, &name), pose))
    }
}
