//! The markers of the atlas's maps, with what they hold and say.

use super::items::{Items, price};
use super::{Keys, compact, point};
use retile_model::script::Condition;
use retile_model::{Document, Layout, Map, MapId, Side};
use retile_story::markers::{Kind, Marker, Spoilers, is_dialogue, map_title};
use retile_story::offers::{Good, Offer, Offered};
use retile_story::words::{Link, Words};
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};

pub(super) struct Contents<'a> {
    words: Words<'a>,
    /// The maps that may be named. Blank ones are among them, but have no key.
    chosen: BTreeSet<MapId>,
    keys: &'a Keys,
    hides_dialogue: bool,
    items: Items,
    /// The position of each different talk, by its JSON. Events often share a talk through a common event.
    talks: BTreeMap<String, usize>,
    /// The common events that markers lead to, each with its game's position.
    called: BTreeSet<(Option<usize>, u32)>,
}

pub(super) fn kind_id(kind: Kind) -> String {
    kind.names()[0].to_lowercase()
}

impl<'a> Contents<'a> {
    pub fn new(document: &'a Document, chosen: &[&Map], keys: &'a Keys, hides_dialogue: bool) -> Self {
        Self {
            words: Words::new(document),
            chosen: chosen.iter().map(|map| map.id).collect(),
            keys,
            hides_dialogue,
            items: Items::default(),
            talks: BTreeMap::new(),
            called: BTreeSet::new(),
        }
    }

    pub fn markers(&mut self, map: &'a Map) -> Value {
        let (words, game) = (self.words.on_map(map), self.words.document.story_position(map));
        let is_secret = |map: &Map| !self.chosen.contains(&map.id);
        let markers = words.markers(Spoilers { maps: &is_secret, dialogue: self.hides_dialogue });
        let offers = markers.iter().flat_map(|marker| &marker.offers);
        self.called.extend(offers.filter_map(|offered| Some((game, offered.through?))));
        markers.iter().map(|marker| self.marker(&words, marker)).collect()
    }

    pub fn neighbours(&self, map: &Map) -> Value {
        let neighbours = map.neighbours.iter().filter_map(|neighbour| {
            let side = match neighbour.side {
                Side::Top => "North",
                Side::Right => "East",
                Side::Bottom => "South",
                Side::Left => "West",
            };
            Some(json!({ "side": side, "map": self.keys.get(&self.words.find_map(&neighbour.map)?.id)? }))
        });
        neighbours.collect()
    }

    fn marker(&mut self, words: &Words, marker: &Marker) -> Value {
        let [mut doors, mut gifts, mut wares, mut battles] = [const { Vec::new() }; 4];
        for way in &marker.ways {
            let target = way.map.and_then(|map| Some((map, self.keys.get(&map.id)?)));
            let door = json!({
                "text": way.name,
                "map": target.map(|it| it.1),
                "at": target.map(|it| point(Layout::new(it.0).cell_centre(way.exit.cell).rounded())),
                "when": (!self.hides_dialogue).then(|| words.guards(way.exit).to_string()),
            });
            doors.push(door);
        }
        for offered in &marker.offers {
            match &offered.offer {
                Offer::Gift(good, count) => gifts.push(json!({
                    "text": words.gift(good, count),
                    "item": self.items.add(words, good),
                    "when": self.when(words, marker, offered),
                })),
                Offer::Shop(goods) => wares.extend(goods.iter().map(|(good, amount)| {
                    let (item, price) = (self.items.add(words, good), amount.map(|it| price(words, it)));
                    json!({ "text": words.plain_good(good), "item": item, "price": price })
                })),
                Offer::Inn { price: amount } => {
                    wares.push(json!({ "text": "A night’s rest", "price": price(words, *amount) }));
                }
                Offer::Battle(foe) => {
                    battles.push(json!({ "text": foe, "when": self.when(words, marker, offered) }))
                }
                Offer::Line(_) | Offer::Choice(_) => {}
            }
        }
        let object = marker.object;
        let is_placed = matches!(marker.kinds[0], Kind::Pin | Kind::Object);
        let properties = object.properties.iter().filter(|_| is_placed && !self.hides_dialogue);
        let facts =
            Vec::from_iter(properties.map(|it| json!({ "text": format!("{}: {}", it.name, it.value) })));
        compact(json!({
            "id": object.id.get(),
            "kinds": Value::from_iter(marker.kinds.iter().map(|&kind| kind_id(kind))),
            "label": marker.label,
            "class": is_placed.then_some(&object.class),
            "at": point(marker.at.rounded()),
            "cell": point(marker.cell),
            "doors": different(doors),
            "gifts": different(gifts),
            "wares": different(wares),
            "battles": different(battles),
            "facts": facts,
            "talk": self.talk(words, marker),
        }))
    }

    /// The conditions of the page that makes an offer. Self switches mean nothing to a player.
    fn when(&self, words: &Words, marker: &Marker, offered: &Offered) -> Option<String> {
        let page = marker.object.event.as_ref()?.pages.get(offered.page?)?;
        let told = page.conditions.iter().filter(|it| !matches!(it, Condition::SelfSwitch { .. }));
        (!self.hides_dialogue).then(|| words.conditions(&Vec::from_iter(told.cloned())).to_string())
    }

    /// Lists what a marker says, page by page, and returns its position among the talks.
    fn talk(&mut self, words: &Words, marker: &Marker) -> Option<usize> {
        let said = Vec::from_iter(marker.offers.iter().filter(|it| is_dialogue(&it.offer)));
        if self.hides_dialogue || said.is_empty() {
            return None;
        }
        let line = |offered: &&Offered| {
            let (speaker, text) = match &offered.offer {
                Offer::Line(message) => {
                    let shown = words.codes().message(message);
                    (Some(shown.speaker.to_string()), shown.text())
                }
                Offer::Choice(choice) => (None, words.codes().plain(choice)),
                _ => return None,
            };
            let line = json!({ "isChoice": speaker.is_none(), "speaker": speaker, "text": text.trim() });
            (!text.trim().is_empty()).then(|| compact(line))
        };
        let pages = said.chunk_by(|one, next| one.page == next.page).map(|page| {
            let lines = Value::from_iter(page.iter().filter_map(&line));
            compact(json!({ "when": self.when(words, marker, page[0]), "lines": lines }))
        });
        let (talk, next) = (Value::from_iter(pages).to_string(), self.talks.len());
        Some(*self.talks.entry(talk).or_insert(next))
    }

    /// The items and the talks. `blank` has the chosen maps that are not shown.
    pub fn finish(mut self, blank: &[&'a Map]) -> (Value, String) {
        let document = self.words.document;
        for map in blank {
            let words = self.words.on_map(map);
            let offers = map.objects().flat_map(|object| words.offers(object));
            for good in offers.flat_map(|offered| goods(offered.offer)) {
                self.items.add_elsewhere(&words, &good, &map_title(map));
            }
        }
        // The database would give away the items of the maps that are left out.
        let is_whole = document.maps.iter().all(|map| map.hidden || self.chosen.contains(&map.id));
        for (game, story) in document.stories.iter().enumerate().filter(|_| is_whole) {
            let words = self.words.in_story(story);
            for (&id, _) in story.items.iter().filter(|(_, item)| item.name.contains(char::is_alphanumeric)) {
                self.items.add(&words, &Good::Item(id));
            }
            for (&number, event) in
                story.common_events.iter().filter(|it| !self.called.contains(&(Some(game), *it.0)))
            {
                for good in words.own_offers(&event.script).into_iter().flat_map(goods) {
                    self.items.add_elsewhere(&words, &good, &words.name(Link::Common(number)));
                }
            }
        }
        let mut talks = vec![""; self.talks.len()];
        self.talks.iter().for_each(|(talk, &position)| talks[position] = talk);
        (self.items.finish(), format!("[\n{}\n]", talks.join(",\n")))
    }
}

fn goods(offer: Offer) -> Vec<Good> {
    match offer {
        Offer::Gift(good, _) => vec![good],
        Offer::Shop(wares) => wares.into_iter().map(|(good, _)| good).collect(),
        _ => Vec::new(),
    }
}

/// Each row once, since pages and branches repeat their offers.
fn different(rows: Vec<Value>) -> Value {
    let mut seen = BTreeSet::new();
    rows.into_iter().map(compact).filter(|row| seen.insert(row.to_string())).collect()
}
