//! The atlas's list of items. The site finds an item's chests and shops among the markers.

use super::compact;
use retile_story::offers::Good;
use retile_story::words::{Words, kind_name};
use serde_json::{Value, json};
use std::collections::BTreeMap;

#[derive(Default)]
pub(super) struct Items {
    /// Each item's entry, and the places that have it but no marker. An item goes by its game's position and itself.
    known: BTreeMap<(usize, Good), (Value, Vec<String>)>,
}

impl Items {
    /// Lists an item, and returns its name in links. Money is no item.
    pub fn add(&mut self, words: &Words, good: &Good) -> Value {
        self.entry(words, good).map_or(Value::Null, |(entry, _)| entry["key"].clone())
    }

    /// Lists an item that is got at a place that the atlas does not show.
    pub fn add_elsewhere(&mut self, words: &Words, good: &Good, place: &str) {
        if let Some((_, places)) = self.entry(words, good)
            && places.last().is_none_or(|last| last != place)
        {
            places.push(place.to_owned());
        }
    }

    fn entry(&mut self, words: &Words, good: &Good) -> Option<&mut (Value, Vec<String>)> {
        let (kind, id, item) = match good {
            Good::Money => return None,
            Good::Symbol(symbol) => ("Item", symbol.clone(), None),
            Good::Item(id) => {
                (kind_name(id.kind), id.number.to_string(), words.story.and_then(|story| story.items.get(id)))
            }
        };
        let mut stories = words.document.stories.iter();
        let game =
            stories.position(|it| words.story.is_some_and(|own| std::ptr::eq(&**it, own))).unwrap_or(0);
        let entry = || {
            let prefix = if game > 0 { format!("{}-", game + 1) } else { String::new() };
            let entry = json!({
                "key": format!("{prefix}{}-{id}", kind.to_lowercase()),
                "name": words.plain_good(good),
                "kind": kind,
                "description": item.map(|item| words.codes().plain(&item.description)),
                "price": item.filter(|item| item.price > 0).map(|item| price(words, item.price)),
            });
            (entry, Vec::new())
        };
        Some(self.known.entry((game, good.clone())).or_insert_with(entry))
    }

    pub fn finish(self) -> Value {
        let entries = self.known.into_values().map(|(mut entry, places)| {
            entry["elsewhere"] = json!(places);
            compact(entry)
        });
        entries.collect()
    }
}

pub(super) fn price(words: &Words, amount: u32) -> String {
    format!("{amount} {}", words.plain_good(&Good::Money))
}
