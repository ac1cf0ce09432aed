//! What is worth marking on a map: doors, chests, shops, battles, people, signs, pins and named objects.

use crate::offers::{Good, Offer, Offered};
use crate::words::Words;
use retile_model::paths::stem;
use retile_model::script::Operand;
use retile_model::{
    Exit, FlatLayer, Layout, Map, MapLink, Object, ObjectKind, OrderBy, Point, Position, Rgb, Shape,
};
use rustc_hash::FxHashMap;

/// A marker that has several kinds is drawn as the first of them in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Shop,
    Battle,
    Person,
    Chest,
    Door,
    /// Something that speaks and is no person: a sign, a thing to look at, or a scene.
    Sign,
    Pin,
    Object,
}

impl Kind {
    /// All kinds, in the order of a legend.
    pub const ALL: [Self; 8] = [
        Self::Door,
        Self::Chest,
        Self::Shop,
        Self::Person,
        Self::Battle,
        Self::Sign,
        Self::Pin,
        Self::Object,
    ];

    /// What one is called, and what several are.
    pub fn names(self) -> [&'static str; 2] {
        match self {
            Self::Shop => ["Shop", "Shops"],
            Self::Battle => ["Battle", "Battles"],
            Self::Person => ["Person", "People"],
            Self::Chest => ["Chest", "Chests"],
            Self::Door => ["Door", "Doors"],
            Self::Sign => ["Text", "Signs and scenes"],
            Self::Pin => ["Pin", "Pins"],
            Self::Object => ["Object", "Objects"],
        }
    }

    /// White can be read on each of these colours.
    pub fn colour(self) -> Rgb {
        Rgb(match self {
            Self::Shop => [0x14, 0x80, 0x4a],
            Self::Battle => [0xcc, 0x2f, 0x3a],
            Self::Person => [0x7c, 0x4d, 0xd6],
            Self::Chest => [0xb0, 0x62, 0x00],
            Self::Door => [0x1f, 0x6b, 0xd6],
            Self::Sign => [0x5b, 0x66, 0x7a],
            Self::Pin => [0xc4, 0x2d, 0x86],
            Self::Object => [0x0c, 0x7a, 0x88],
        })
    }
}

/// What labels must not give away.
#[derive(Clone, Copy)]
pub struct Spoilers<'a> {
    /// Whether a map's name is secret.
    pub maps: &'a dyn Fn(&Map) -> bool,
    pub dialogue: bool,
}

impl Spoilers<'_> {
    pub const NONE: Spoilers<'static> = Spoilers { maps: &|_| false, dialogue: false };
}

pub struct Marker<'a> {
    pub object: &'a Object,
    /// There is at least one, and they are sorted.
    pub kinds: Vec<Kind>,
    /// A door's target, a chest's contents, a person's name, or else the first words that it says. It is one line.
    pub label: String,
    /// The object's middle, in the pixels of the map's layout.
    pub at: Position,
    pub cell: Point,
    pub offers: Vec<Offered<'a>>,
    pub ways: Vec<Way<'a>>,
}

/// Where a door leads.
pub struct Way<'a> {
    pub exit: &'a Exit,
    /// `None` for a map that is secret or is not open.
    pub map: Option<&'a Map>,
    pub name: String,
}

/// A label that is taken from a line is cut after this many letters.
const QUOTED: usize = 40;

impl<'a> Words<'a> {
    /// The markers of this map, in reading order. A row of like doors or signs has one marker.
    pub fn markers(&self, spoilers: Spoilers) -> Vec<Marker<'a>> {
        let Some(map) = self.map else { return Vec::new() };
        let mut markers = Vec::new();
        for layer in map.flat_layers() {
            let objects = layer.layer.objects().iter();
            markers.extend(objects.filter_map(|object| self.marker(map, &layer, object, spoilers)));
        }
        markers.order_by(|marker| (marker.cell.y, marker.cell.x));
        let kept = self.one_of_each_row(&markers);
        markers.into_iter().zip(kept).filter_map(|(marker, is_kept)| is_kept.then_some(marker)).collect()
    }

    /// A good's name, without the codes for icons and colours.
    pub fn plain_good(&self, good: &Good) -> String {
        self.codes().plain(&self.good(good)).trim().to_owned()
    }

    /// “Potion”, “Potion ×3” or “50 G”.
    pub fn gift(&self, good: &Good, count: &Operand) -> String {
        let name = self.plain_good(good);
        match (good, count) {
            (Good::Money, Operand::Number(count)) => format!("{count} {name}"),
            (Good::Money, _) => format!("Some {name}"),
            (_, Operand::Number(count @ 2..)) => format!("{name} ×{count}"),
            _ => name,
        }
    }

    fn marker(
        &self,
        map: &Map,
        layer: &FlatLayer,
        object: &'a Object,
        spoilers: Spoilers,
    ) -> Option<Marker<'a>> {
        // Tiled's users hide their layers of doors too, so a door counts wherever it lies.
        let is_placed = object.kind == ObjectKind::Shape && object.event.is_none();
        if is_placed && !(layer.shown && object.visible) && object.exits.is_empty() {
            return None;
        }
        let offers = self.offers(object);
        let ways = Vec::from_iter(object.exits.iter().map(|exit| self.way(exit, spoilers)));
        let has = |is_it: fn(&Offer) -> bool| offers.iter().any(|offered| is_it(&offered.offer));
        let messages = || {
            offers.iter().filter_map(|offered| match &offered.offer {
                Offer::Line(message) => Some(self.codes().message(message)),
                _ => None,
            })
        };
        let (gives, talks) = (has(|it| matches!(it, Offer::Gift(..))), has(is_dialogue));
        let has_figure = talks && self.has_figure(object);
        let speakers =
            messages().map(|it| it.speaker.to_string().trim().trim_end_matches([':', '：']).to_owned());
        // The hero remarks on all sorts of things, and is none of them.
        let hero = self.story.and_then(|story| Some(&story.actors.get(story.party.first()?)?.name));
        let is_own = |name: &String| !name.is_empty() && Some(name) != hero;
        let speaker = speakers.take(if has_figure { usize::MAX } else { 0 }).find(is_own);
        let found = [
            (Kind::Shop, has(|it| matches!(it, Offer::Shop(_) | Offer::Inn { .. }))),
            (Kind::Battle, has(|it| matches!(it, Offer::Battle(_)))),
            // Chests and doors have a figure and a line too, but no speaker.
            (Kind::Person, has_figure && (speaker.is_some() || !gives && ways.is_empty())),
            (Kind::Chest, gives),
            (Kind::Door, !ways.is_empty()),
        ];
        let mut kinds = Vec::from_iter(found.into_iter().filter(|it| it.1).map(|it| it.0));
        let name = Some(object.name.trim()).filter(|name| !is_automatic(name)).map(str::to_owned);
        if kinds.is_empty() {
            kinds.push(match object.shape {
                Shape::Point if is_placed => Kind::Pin,
                Shape::Text(_) if !talks => return None,
                _ if is_placed && name.is_some() => Kind::Object,
                _ if talks && !spoilers.dialogue => Kind::Sign,
                _ => return None,
            });
        }
        let quote = || messages().filter(|_| !spoilers.dialogue).find_map(|it| quoted(&it.text()));
        let label = match kinds[0] {
            Kind::Door => Some(joined(&mut ways.iter().map(|way| way.name.clone()))),
            Kind::Chest | Kind::Battle => {
                Some(joined(&mut offers.iter().filter_map(|offered| match (&offered.offer, kinds[0]) {
                    (Offer::Gift(good, count), Kind::Chest) => Some(self.gift(good, count)),
                    (Offer::Battle(foe), Kind::Battle) => Some(foe.clone()),
                    _ => None,
                })))
            }
            Kind::Shop if !has(|it| matches!(it, Offer::Shop(_))) => name.or(Some("Inn".to_owned())),
            Kind::Shop => name.or(speaker),
            Kind::Person => name.or(speaker).or_else(quote),
            Kind::Sign => quote().or(name),
            Kind::Pin | Kind::Object => name,
        };
        let label = one_line(&label.unwrap_or_default());
        let label = if label.is_empty() { kinds[0].names()[0].to_owned() } else { label };
        let layout = Layout::new(map);
        let corners = layout.outline(object, None);
        let share = 1.0 / corners.len().max(1) as f64;
        let middle =
            corners.iter().fold(Position::ZERO, |sum, &it| sum + it).times(Position::new(share, share));
        let (at, cell) = (middle + layer.offset, layout.cell_at(middle));
        Some(Marker { object, kinds, label, at, cell, offers, ways })
    }

    fn way(&self, exit: &'a Exit, spoilers: Spoilers) -> Way<'a> {
        let (map, name) = match (self.find_map(&exit.map), &exit.map) {
            (Some(map), _) if !(spoilers.maps)(map) => (Some(map), map_title(map)),
            (None, MapLink::File { path, .. }) if !path.is_empty() => (None, stem(path).to_owned()),
            _ => (None, "Elsewhere".to_owned()),
        };
        Way { exit, map, name }
    }

    /// Whether it ever looks like a character. RPG Maker marks the sheets of things with a `!`.
    fn has_figure(&self, object: &Object) -> bool {
        let mut sheets = object.looks().filter_map(|look| self.document.image(look.figure.image()?));
        sheets.any(|sheet| !stem(&sheet.path).trim_start_matches('$').starts_with('!'))
    }

    /// Which markers to keep. Of doors or signs that touch and do the same, it is the middle one.
    fn one_of_each_row(&self, markers: &[Marker]) -> Vec<bool> {
        let plain =
            markers.iter().enumerate().filter(|(_, it)| matches!(it.kinds[..], [Kind::Door | Kind::Sign]));
        let mut unjoined = FxHashMap::from_iter(plain.map(|(position, marker)| (marker.cell, position)));
        let lead_alike = |(one, other): (&Way, &Way)| {
            let (one, other) = (one.exit, other.exit);
            let apart = one.cell.x.abs_diff(other.cell.x).max(one.cell.y.abs_diff(other.cell.y));
            one.map == other.map && apart <= 1 && self.guards(one) == self.guards(other)
        };
        let are_alike = |one: &Marker, other: &Marker| {
            one.offers == other.offers
                && one.ways.len() == other.ways.len()
                && one.ways.iter().zip(&other.ways).all(&lead_alike)
        };
        let mut kept = vec![true; markers.len()];
        for (first, marker) in markers.iter().enumerate() {
            if unjoined.get(&marker.cell) != Some(&first) {
                continue;
            }
            unjoined.remove(&marker.cell);
            let (mut row, mut done) = (vec![first], 0);
            while let Some(member) = row.get(done).map(|&position| &markers[position]) {
                for cell in [(1, 0), (0, 1), (-1, 0), (0, -1)].map(|(x, y)| member.cell.offset(x, y)) {
                    if unjoined.get(&cell).is_some_and(|&it| are_alike(member, &markers[it])) {
                        row.extend(unjoined.remove(&cell));
                    }
                }
                done += 1;
            }
            row.iter().for_each(|&position| kept[position] = position == row[row.len() / 2]);
        }
        kept
    }
}

pub fn is_dialogue(offer: &Offer) -> bool {
    matches!(offer, Offer::Line(_) | Offer::Choice(_))
}

/// A map's name, or else that of its file. Essentials puts the player's name for `\PN`.
pub fn map_title(map: &Map) -> String {
    let name = [map.name.trim(), stem(&map.path)].into_iter().find(|it| !it.is_empty());
    name.unwrap_or("Unnamed map").replace("\\PN", "[Player]")
}

/// Whether a name is empty, or one that RPG Maker gave, such as `EV001`.
fn is_automatic(name: &str) -> bool {
    let number = name.strip_prefix("EV").filter(|rest| !rest.is_empty());
    name.is_empty() || number.is_some_and(|rest| rest.bytes().all(|byte| byte.is_ascii_digit()))
}

fn one_line(text: &str) -> String {
    Vec::from_iter(text.split_whitespace()).join(" ")
}

fn quoted(text: &str) -> Option<String> {
    let line = one_line(text);
    let start = String::from_iter(line.chars().take(QUOTED));
    let more = if start.len() < line.len() { "…" } else { "" };
    (!line.is_empty()).then(|| format!("“{}{more}”", start.trim_end()))
}

/// The first few different names, with commas between them.
fn joined(names: &mut dyn Iterator<Item = String>) -> String {
    const MOST: usize = 4;
    let mut different = Vec::new();
    for name in names {
        if !different.contains(&name) {
            if different.len() == MOST {
                return different.join(", ") + ", …";
            }
            different.push(name);
        }
    }
    different.join(", ")
}
