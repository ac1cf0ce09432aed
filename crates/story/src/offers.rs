//! What an event offers the player: lines, gifts, shops and battles, also through the scripts that it calls.

use crate::Home;
use crate::calls::{Call, calls_of};
use crate::words::{Link, Words};
use retile_model::Object;
use retile_model::script::{
    Action, Amount, Callee, Condition, ItemId, ItemKind, Message, Operand, Operation, Script, Slots, Who,
};
use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

/// How deep calls and branches are followed.
const DEEPEST: usize = 100;
/// The most commands of called scripts that are looked at for one page, however its calls fan out.
const MOST_STEPS: usize = 50_000;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Good {
    Item(ItemId),
    /// An item of Pokémon Essentials.
    Symbol(String),
    Money,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Offer<'a> {
    Line(Cow<'a, Message>),
    Choice(&'a str),
    /// Whatever hands something over counts as a chest. The count is a number wherever the script has just set it.
    Gift(Good, Operand),
    /// Goods with their prices.
    Shop(Vec<(Good, Option<u32>)>),
    Inn {
        price: u32,
    },
    /// The name of the foe.
    Battle(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Offered<'a> {
    pub offer: Offer<'a>,
    /// The page that leads to it, from 0.
    pub page: Option<usize>,
    /// The common event that holds it, if the script itself does not.
    pub through: Option<u32>,
}

impl<'a> Words<'a> {
    /// What an object of this map offers, on all its pages, in reading order. A call is followed into only those
    /// branches that the variables set before it allow, so a shared chest script gives each chest its own item.
    pub fn offers(&self, object: &'a Object) -> Vec<Offered<'a>> {
        let Some(map) = self.map else { return Vec::new() };
        let mut found = Vec::new();
        for (home, script) in Home::all_of(map.id, object).filter(|(_, script)| !script.is_empty()) {
            let page = if let Home::Object { page, .. } = home { page } else { None };
            let offers = Walk::new(self, Some(object), MOST_STEPS).run(script);
            found.extend(offers.into_iter().map(|(offer, through)| Offered { offer, page, through }));
        }
        found
    }

    /// What one script offers by itself, without those that it calls.
    pub fn own_offers(&self, script: &'a Script) -> Vec<Offer<'a>> {
        Walk::new(self, None, 0).run(script).into_iter().map(|(offer, _)| offer).collect()
    }

    pub fn good(&self, good: &Good) -> String {
        match good {
            Good::Item(item) => self.name(Link::Item(*item)),
            Good::Symbol(symbol) => symbol.clone(),
            Good::Money => self.currency().to_owned(),
        }
    }
}

/// The variables whose values the script has set.
type Known = BTreeMap<u32, i64>;

struct Walk<'a, 'w> {
    words: &'w Words<'a>,
    object: Option<&'a Object>,
    /// The scripts under way, each with its common event's number.
    calling: Vec<(&'a Script, Option<u32>)>,
    /// The commands whose words are already listed, since a script may be called many times.
    told: BTreeSet<*const Action>,
    steps_left: usize,
    found: Vec<(Offer<'a>, Option<u32>)>,
}

impl<'a, 'w> Walk<'a, 'w> {
    fn new(words: &'w Words<'a>, object: Option<&'a Object>, steps_left: usize) -> Self {
        Self { words, object, calling: Vec::new(), told: BTreeSet::new(), steps_left, found: Vec::new() }
    }

    fn run(mut self, script: &'a Script) -> Vec<(Offer<'a>, Option<u32>)> {
        self.calling.push((script, None));
        self.follow(script, &mut Known::new(), 0);
        self.found
    }

    fn follow(&mut self, script: &'a Script, known: &mut Known, depth: usize) {
        let is_called = self.calling.len() > 1;
        for action in script.iter().map(|command| &command.action) {
            if is_called && (self.steps_left == 0 || depth > DEEPEST) {
                return;
            }
            self.steps_left = self.steps_left.saturating_sub(is_called.into());
            self.note(action, known);
            track(action, known);
            match action {
                Action::Call(callee) => self.call(callee, known, depth),
                Action::If { condition, then, otherwise }
                    if is_called && decided(condition, known).is_some() =>
                {
                    let holds = decided(condition, known) == Some(true);
                    self.follow(if holds { then } else { otherwise }, known, depth + 1);
                }
                _ => self.follow_branches(action, known, depth),
            }
        }
    }

    fn follow_branches(&mut self, action: &'a Action, known: &mut Known, depth: usize) {
        let branches = action.branches();
        let before = if branches.is_empty() { return } else { known.clone() };
        for branch in branches {
            let mut inside = before.clone();
            self.follow(branch, &mut inside, depth + 1);
            known.retain(|variable, value| inside.get(variable) == Some(value));
        }
    }

    fn call(&mut self, callee: &Callee, known: &mut Known, depth: usize) {
        let page_of = |object: Option<&'a Object>, page: u32| {
            Some((&object?.event.as_ref()?.pages.get((page as usize).checked_sub(1)?)?.script, None))
        };
        let called = match *callee {
            Callee::Common(number) => {
                self.words.story.and_then(|it| Some((&it.common_events.get(&number)?.script, Some(number))))
            }
            Callee::Page { event: Who::This, page } => page_of(self.object, page),
            Callee::Page { event: Who::Event(id), page } => {
                page_of(self.words.map.and_then(|map| map.objects().find(|it| it.id.get() == id)), page)
            }
            Callee::Page { .. } | Callee::PageByVariables(_) => None,
        };
        let is_new = |(script, _): &(&Script, _)| !self.calling.iter().any(|it| std::ptr::eq(it.0, *script));
        match called.filter(is_new).filter(|_| self.steps_left > 0) {
            Some(called) => {
                self.calling.push(called);
                self.follow(called.0, known, depth + 1);
                self.calling.pop();
            }
            None => known.clear(),
        }
    }

    fn note(&mut self, action: &'a Action, known: &Known) {
        let words = self.words;
        let gift = |good: Good, amount: &Amount| {
            let count = value(&amount.count, known).map_or_else(|| amount.count.clone(), Operand::Number);
            let is_given = !amount.lost && !matches!(count, Operand::Number(..=0));
            Vec::from_iter(is_given.then_some(Offer::Gift(good, count)))
        };
        let offers = match action {
            Action::Say(_) | Action::Choose { .. } if !self.told.insert(action) => return,
            Action::Say(message) => vec![Offer::Line(Cow::Borrowed(message))],
            Action::Choose { choices, .. } => {
                choices.iter().map(|choice| Offer::Choice(&choice.text)).collect()
            }
            Action::Gold(amount) => gift(Good::Money, amount),
            Action::Give { item, amount } => gift(Good::Item(*item), amount),
            Action::GiveByVariable { variable, amount } => {
                let Some(number) = known.get(variable).and_then(|&it| it.try_into().ok()) else { return };
                gift(Good::Item(ItemId { kind: ItemKind::Item, number }), amount)
            }
            Action::Shop { wares, .. } => {
                let priced = wares.iter().map(|it| (Good::Item(it.item), it.price.or(words.price(it.item))));
                vec![Offer::Shop(priced.collect())]
            }
            Action::Inn { price, .. } => vec![Offer::Inn { price: *price }],
            Action::Battle { troop, .. } => {
                let number = troop.as_ref().and_then(|it| value(it, known)).map(Operand::Number);
                vec![Offer::Battle(words.troop(number.as_ref().or(troop.as_ref())).to_string())]
            }
            _ => calls_of(action).into_iter().filter_map(offer_of).collect(),
        };
        let through = self.calling.iter().rev().find_map(|it| it.1);
        self.found.extend(offers.into_iter().map(|offer| (offer, through)));
    }
}

fn offer_of<'a>(call: Call) -> Option<Offer<'a>> {
    Some(match call {
        Call::Gives { item, count } => Offer::Gift(Good::Symbol(item), Operand::Number(count)),
        Call::Sells(items) => Offer::Shop(items.into_iter().map(|item| (Good::Symbol(item), None)).collect()),
        Call::Fights(foes) => Offer::Battle(foes),
        Call::Says(text) => Offer::Line(Cow::Owned(Message { lines: vec![text], ..Message::default() })),
        _ => return None,
    })
}

fn value(operand: &Operand, known: &Known) -> Option<i64> {
    match operand {
        Operand::Number(number) => Some(*number),
        Operand::Variable(variable) => known.get(variable).copied(),
        _ => None,
    }
}

fn decided(condition: &Condition, known: &Known) -> Option<bool> {
    let Condition::Variable { variable, comparison, to } = condition else { return None };
    Some(comparison.holds(*known.get(variable)?, value(to, known)?))
}

/// Keeps `known` true of the moment after a command.
fn track(action: &Action, known: &mut Known) {
    match *action {
        Action::SetVariables { variables: Slots::Range(first, last), operation, ref operand } => {
            let new = value(operand, known).filter(|_| first == last && operation == Operation::Set);
            known.retain(|variable, _| !(first..=last).contains(variable));
            known.extend(new.map(|new| (first, new)));
        }
        Action::AskNumber { variable, .. }
        | Action::AskItem { variable }
        | Action::AskKey { variable, .. } => {
            known.remove(&variable);
        }

        Action::SetVariables { .. } | Action::RememberPlace(_) | Action::Code { .. } => known.clear(),
        // A label and a loop can be reached with other values.
        Action::Label(_) | Action::Loop(_) => known.clear(),
        _ => {}
    }
}

/// Whether an object's own scripts say or ask anything.
pub fn talks(object: &Object) -> bool {
    object
        .scripts()
        .flat_map(Script::all)
        .any(|it| matches!(it.action, Action::Say(_) | Action::Choose { .. }))
}
