//! The events of a map of 2000 or 2003.

use super::fields::{NAME, event, page};
use super::records::{Parsed, Record, Script};
use crate::CodePage;
use crate::maker::art::Art;
use crate::maker::map_tree::{EventRecord, PageRecord};
use crate::maker::numbered::chipset::FIRST_UPPER;
use crate::maker::version::Use;
use crate::reading::Reading;
use retile_model::script::Condition;
use retile_model::{Figure, Look, Page, Point, Priority, Size, TileId};
use std::collections::HashMap;

const TRANSFER: i32 = 10810;
const TRANSLUCENT: u8 = 160;

pub(super) struct Events<'a> {
    pub art: &'a mut Art,
    pub code_page: CodePage,
    pub party: &'a [u16],
    pub tiles: &'a HashMap<u16, TileId>,
}

impl Events<'_> {
    pub fn read(&mut self, reading: &mut Reading, id: i32, record: &Record) -> Parsed<EventRecord> {
        let pages = record.array(event::PAGES)?;
        Ok(EventRecord {
            id: id as u32,
            name: self.code_page.read(record.bytes(NAME)),
            cell: Point::new(record.number(event::X, 0), record.number(event::Y, 0)),
            pages: pages.iter().map(|(_, page)| self.page(reading, page)).collect::<Parsed<_>>()?,
            properties: Vec::new(),
        })
    }

    fn page(&mut self, reading: &mut Reading, record: &Record) -> Parsed<PageRecord> {
        let conditions = self.conditions(&record.record(page::CONDITION)?);
        let commands = Script::parse(record.bytes(page::COMMANDS))?.lines;
        let opacity = if record.number(page::TRANSLUCENT, 0) != 0 { TRANSLUCENT } else { u8::MAX };
        let priorities = [Priority::Below, Priority::Level, Priority::Above];
        let holds = conditions.iter().all(|(_, holds)| *holds);
        let page = Page {
            conditions: conditions
                .into_iter()
                .map(|(words, holds)| Condition::Other { words, holds })
                .collect(),
            look: self.figure(reading, record).map(|figure| Look { opacity, ..Look::new(figure) }),
            priority: priorities[record.number(page::LAYER, 0).clamp(0, 2) as usize],
            through: false,
            ..Page::default()
        };
        let transfers = commands.iter().filter_map(|line| match (line.code, &line.numbers[..]) {
            (TRANSFER, &[map, x, y, ..]) => Some((map as u32, Point::new(x, y))),
            _ => None,
        });
        Ok(PageRecord { page, holds, transfers: transfers.collect() })
    }

    /// Puts each condition into words, and says whether it holds in a new game.
    fn conditions(&self, record: &Record) -> Vec<(String, bool)> {
        let (id, value) = (|field: i32| record.number(field, 1), record.number(5, 0));
        let tests = [
            ("", value == 0),
            ("at least ", value <= 0),
            ("at most ", value >= 0),
            ("over ", value < 0),
            ("under ", value > 0),
            ("not ", value != 0),
        ];
        let (test, passes) = tests[record.number(0x0a, 1).clamp(0, 5) as usize];
        let condition = |bit: i32| match bit {
            0 | 1 => (format!("Switch {} is on", id(2 + bit)), false),
            2 => (format!("Variable {} is {test}{value}", id(4)), passes),
            3 => (format!("The party has item {}", id(6)), false),
            4 => (format!("Actor {} is in the party", id(7)), self.party.contains(&(id(7) as u16))),
            _ => (format!("Timer {} has at most {} s left", bit - 4, record.number(3 + bit, 0)), true),
        };
        (0..7).filter(|bit| record.number(1, 0) >> bit & 1 == 1).map(condition).collect()
    }

    fn figure(&mut self, reading: &mut Reading, record: &Record) -> Option<Figure> {
        let (name, index) = (self.code_page.read(record.bytes(page::CHARSET)), record.number(page::INDEX, 0));
        let Some(image) = self.art.image(reading, Use::Character, &name) else {
            let number = u16::try_from(index).ok().filter(|index| *index > 0)?.checked_add(FIRST_UPPER)?;
            return Some(Figure::Tile { tile: *self.tiles.get(&number)?, shape: 0 });
        };
        let column = Some(record.number(page::FRAME, 1)).filter(|frame| (0..3).contains(frame)).unwrap_or(1);
        let (index, row) = (index.clamp(0, 7), record.number(page::DIRECTION, 2).clamp(0, 3));
        Some(Figure::Frame {
            image,
            frames: Size::new(12, 8),
            frame: Point::new(index % 4 * 3 + column, index / 4 * 4 + row),
        })
    }
}
