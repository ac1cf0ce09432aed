//! The tables of lines, doors, chests, shops and battles.

use retile_model::paths::stem;
use retile_model::script::Operand;
use retile_model::{Map, Object, Story};
use retile_story::offers::{Good, Offer};
use retile_story::words::{Link, Words, kind_name, trigger_name};
use retile_story::{Home, Whereabouts};
use std::borrow::Cow;

/// The columns that every table starts with.
const PLACE: [&str; 7] = ["map", "file", "x", "y", "event", "name", "page"];
const TABLES: [(&str, &[&str]); 5] = [
    ("lines", &["kind", "speaker", "text", "as shown"]),
    ("doors", &["to map", "to file", "to x", "to y", "trigger", "conditions"]),
    ("chests", &["item", "kind", "number", "count", "conditions", "through"]),
    ("shops", &["item", "kind", "number", "price", "conditions", "through"]),
    ("battles", &["foe", "conditions", "through"]),
];
/// Excel reads a file as UTF-8 only if it starts with this.
const BYTE_ORDER_MARK: &str = "\u{feff}";

#[derive(Clone, Copy)]
enum Table {
    Lines,
    Doors,
    Chests,
    Shops,
    Battles,
}

pub(super) struct Tables([Vec<Vec<String>>; TABLES.len()]);

impl Tables {
    pub fn new() -> Self {
        Self(TABLES.map(|(_, columns)| vec![PLACE.iter().chain(columns).map(|it| it.to_string()).collect()]))
    }

    pub fn add_map(&mut self, words: &Words, map: &Map) {
        for object in map.objects() {
            // A line is listed once, where it is written. The rest is listed at each event that leads to it.
            for (home, script) in Home::all_of(map.id, object).filter(|(_, script)| !script.is_empty()) {
                let Home::Object { page, .. } = home else { continue };
                let place = Whereabouts::of_object(map, object, page);
                words.own_offers(script).iter().for_each(|offer| self.add_line(words, &place, offer));
            }
            for offered in words.offers(object) {
                let page = offered.page.and_then(|page| object.event.as_ref()?.pages.get(page));
                let conditions = page.map(|page| words.conditions(&page.conditions).to_string());
                let through = offered.through.map(|number| words.name(Link::Common(number)));
                let last = [conditions, through].map(|it| text(&it.unwrap_or_default()));
                self.add_offer(
                    words,
                    &Whereabouts::of_object(map, object, offered.page),
                    &offered.offer,
                    &last,
                );
            }
            self.add_doors(words, map, object);
        }
    }

    pub fn add_common_events(&mut self, words: &Words, position: usize, story: &Story) {
        for (&number, event) in &story.common_events {
            let place = Whereabouts::of(words.document, Home::Common { story: position, number });
            let place = place.unwrap_or_default();
            for offer in words.own_offers(&event.script) {
                self.add_line(words, &place, &offer);
                self.add_offer(words, &place, &offer, &Default::default());
            }
        }
    }

    fn add_line(&mut self, words: &Words, place: &Whereabouts, offer: &Offer) {
        let (kind, speaker, raw, shown) = match offer {
            Offer::Line(message) => {
                let shown = words.codes().message(message);
                ("message", shown.speaker.to_string(), Cow::Owned(message.lines.join("\n")), shown.text())
            }
            Offer::Choice(choice) => {
                ("choice", String::new(), Cow::Borrowed(*choice), words.codes().plain(choice))
            }
            _ => return,
        };
        self.add(Table::Lines, place, &[kind, &speaker, &raw, &shown].map(text), &[]);
    }

    fn add_offer(&mut self, words: &Words, place: &Whereabouts, offer: &Offer, last: &[String; 2]) {
        let row = |good: &Good, amount: String| {
            let (kind, id) = match good {
                Good::Item(item) => (kind_name(item.kind), Some(item.number)),
                Good::Symbol(_) => ("Item", None),
                Good::Money => ("Money", None),
            };
            [text(&words.good(good)), kind.to_lowercase(), number(id), amount]
        };
        match offer {
            Offer::Gift(good, Operand::Number(count)) => {
                self.add(Table::Chests, place, &row(good, count.to_string()), last);
            }
            Offer::Gift(good, count) => {
                self.add(Table::Chests, place, &row(good, text(&words.operand(count).to_string())), last);
            }
            Offer::Shop(wares) => {
                wares.iter().for_each(|(good, price)| {
                    self.add(Table::Shops, place, &row(good, number(*price)), last)
                });
            }
            Offer::Inn { price } => {
                let cells = ["A night".to_owned(), "inn".to_owned(), String::new(), price.to_string()];
                self.add(Table::Shops, place, &cells, last);
            }
            Offer::Battle(foe) => self.add(Table::Battles, place, &[text(foe)], last),
            Offer::Line(_) | Offer::Choice(_) => {}
        }
    }

    fn add_doors(&mut self, words: &Words, map: &Map, object: &Object) {
        for exit in &object.exits {
            let target = words.find_map(&exit.map);
            let file = match (&exit.map, target) {
                (_, Some(map)) => map.path.as_str(),
                (retile_model::MapLink::File { path, .. }, None) => path,
                _ => "",
            };
            let cells = [
                text(target.map_or("", |map| &map.name)),
                text(stem(file)),
                exit.cell.x.to_string(),
                exit.cell.y.to_string(),
                exit.scripted.as_ref().map_or("", |it| trigger_name(it.trigger)).to_owned(),
                text(&words.guards(exit).to_string()),
            ];
            self.add(Table::Doors, &Whereabouts::of_object(map, object, exit.page), &cells, &[]);
        }
    }

    fn add(&mut self, table: Table, place: &Whereabouts, cells: &[String], last: &[String]) {
        let (map, file) = place.map.map_or(("", "CommonEvents"), |map| (&map.name, stem(&map.path)));
        let first = [
            text(map),
            text(file),
            number(place.cell.map(|cell| cell.x)),
            number(place.cell.map(|cell| cell.y)),
            place.number.to_string(),
            text(&place.name),
            number(place.page),
        ];
        self.0[table as usize].push([&first, cells, last].concat());
    }

    /// Each table's name and file.
    pub fn finish(self) -> impl Iterator<Item = (&'static str, std::io::Result<Vec<u8>>)> {
        TABLES.iter().zip(self.0).map(|((name, _), rows)| (*name, file(&rows)))
    }
}

pub(crate) fn file(rows: &[Vec<String>]) -> std::io::Result<Vec<u8>> {
    let mut builder = csv::WriterBuilder::new();
    // Text is always quoted, since some spreadsheets also split at semicolons and tabs.
    builder.terminator(csv::Terminator::CRLF).quote_style(csv::QuoteStyle::Always);
    let mut bytes = Vec::from(BYTE_ORDER_MARK);
    let (header, rows) = rows.split_at(1);
    bytes.extend(header[0].join(",").bytes().chain(*b"\r\n"));
    let mut writer = builder.from_writer(bytes);
    rows.iter().try_for_each(|row| writer.write_record(row))?;
    writer.into_inner().map_err(csv::IntoInnerError::into_error)
}

fn number(number: Option<impl ToString>) -> String {
    number.map(|number| number.to_string()).unwrap_or_default()
}

/// A game's text as a cell. An apostrophe goes before what a spreadsheet would take for a formula, a number or a date.
pub(crate) fn text(text: &str) -> String {
    let is_formula =
        text.starts_with(['\t', '\r']) || text.trim_start().starts_with(|it| "=+-@＝＋－＠".contains(it));
    let is_figure = |letter: char| letter.is_ascii_digit() || " .,:/-%$()eE".contains(letter);
    let is_number = text.contains(|letter: char| letter.is_ascii_digit()) && text.chars().all(is_figure);
    if is_formula || is_number { format!("'{text}") } else { text.to_owned() }
}
