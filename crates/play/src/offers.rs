//! The answers that a question can be given.

use crate::game::Game;
use crate::prompts::Prompt;
use retile_model::script::{Action, ItemId, ItemKind, Ware};
use retile_story::words::kind_name;

/// One of the answers that can be picked.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Offer {
    /// A choice's label has the game's codes in it.
    pub label: String,
    /// A price or a count.
    pub detail: String,
    pub description: String,
    pub is_possible: bool,
    pub(crate) does: Deed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Deed {
    /// Goes on in this one of the command's branches.
    Branch(usize),
    Win,
    Escape,
    Lose,
    Name(ItemId),
    /// The party gains this many of an item, and this much gold.
    Trade(ItemId, i64, i64),
    Stay(i64),
    Leave,
    Restart,
}

impl Offer {
    fn new(label: &str, does: Deed) -> Self {
        Self {
            label: label.to_owned(),
            detail: String::new(),
            description: String::new(),
            is_possible: true,
            does,
        }
    }
}

impl Game {
    /// An amount of gold, in the game's currency.
    pub fn money(&self, amount: i64) -> String {
        format!("{amount} {}", if self.story.currency.is_empty() { "gold" } else { &self.story.currency })
    }

    pub fn item_name(&self, item: ItemId) -> String {
        let named = self.story.items.get(&item).map(|it| it.name.clone()).filter(|name| !name.is_empty());
        named.unwrap_or_else(|| format!("{} {}", kind_name(item.kind), item.number))
    }

    pub fn offers(&self, prompt: &Prompt) -> Vec<Offer> {
        match &prompt.action {
            Some(Action::Choose { choices, .. }) => {
                choices.iter().enumerate().map(|(at, it)| Offer::new(&it.text, Deed::Branch(at))).collect()
            }
            Some(Action::AskItem { .. }) => {
                let held = self.state.items.iter().filter(|(item, _)| item.kind == ItemKind::Item);
                let offers =
                    held.map(|(&item, count)| self.item_offer(item, format!("× {count}"), Deed::Name(item)));
                offers.chain([Offer::new("Nothing", Deed::Leave)]).collect()
            }
            Some(Action::Battle { escaped, .. }) => {
                let escape = escaped.as_ref().map(|_| Offer::new("Escaped", Deed::Escape));
                [Offer::new("Won", Deed::Win)]
                    .into_iter()
                    .chain(escape)
                    .chain([Offer::new("Lost", Deed::Lose)])
                    .collect()
            }
            Some(Action::Shop { wares, buys_back, .. }) => self.shop(wares, *buys_back),
            Some(Action::Inn { price, .. }) => {
                let (price, gold) = (i64::from(*price), self.state.gold);
                let stay = Offer::new("Stay the night", Deed::Stay(price));
                vec![
                    Offer { detail: self.money(price), is_possible: price <= gold, ..stay },
                    Offer::new("Leave", Deed::Leave),
                ]
            }
            Some(Action::GameOver | Action::ReturnToTitle) => {
                vec![Offer::new("Go on anyway", Deed::Leave), Offer::new("Start a new game", Deed::Restart)]
            }
            _ => Vec::new(),
        }
    }

    fn item_offer(&self, item: ItemId, detail: String, does: Deed) -> Offer {
        let description = self.story.items.get(&item).map(|it| it.description.clone()).unwrap_or_default();
        Offer { detail, description, ..Offer::new(&self.item_name(item), does) }
    }

    fn shop(&self, wares: &[Ware], buys_back: bool) -> Vec<Offer> {
        let price_of = |item: ItemId| self.story.items.get(&item).map_or(0, |it| it.price);
        let buying = wares.iter().map(|&Ware { item, price }| {
            let price = i64::from(price.unwrap_or_else(|| price_of(item)));
            let offer = self.item_offer(item, self.money(price), Deed::Trade(item, 1, -price));
            let label = match self.state.count(item) {
                0 => offer.label.clone(),
                count => format!("{} (have {count})", offer.label),
            };
            Offer { label, is_possible: price <= self.state.gold && self.has_room_for(item), ..offer }
        });
        let selling = self.state.items.keys().filter(|&&item| buys_back && price_of(item) > 0).map(|&item| {
            let price = i64::from(price_of(item) / 2);
            let offer =
                self.item_offer(item, format!("+{}", self.money(price)), Deed::Trade(item, -1, price));
            Offer { label: format!("Sell {}", offer.label), ..offer }
        });
        buying.chain(selling).chain([Offer::new("Leave", Deed::Leave)]).collect()
    }
}
