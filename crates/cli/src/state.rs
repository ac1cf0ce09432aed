//! `--state`: the moment of a game to draw or play.

use crate::report::Failure;
use retile_model::script::{ItemId, ItemKind};
use retile_model::{Document, Fact, Story};

#[derive(Clone)]
pub struct Setting {
    kind: Kind,
    /// A number or a name.
    which: String,
    value: i64,
}

#[derive(Clone, Copy)]
enum Kind {
    Switch,
    Variable,
    Item(ItemKind),
    Actor,
    Gold,
}

#[derive(Debug, thiserror::Error)]
#[error("write it as switch:12=on, variable:3=5, item:7=1, actor:2=on or gold=100")]
pub struct Misspelt;

impl std::str::FromStr for Setting {
    type Err = Misspelt;

    fn from_str(text: &str) -> Result<Self, Misspelt> {
        let (subject, value) = text.rsplit_once('=').ok_or(Misspelt)?;
        let (kind, which) = subject.split_once(':').unwrap_or((subject, ""));
        let kind = match kind.trim().to_lowercase().as_str() {
            "gold" if which.is_empty() => Kind::Gold,
            _ if which.trim().is_empty() => return Err(Misspelt),
            "switch" => Kind::Switch,
            "variable" => Kind::Variable,
            "item" => Kind::Item(ItemKind::Item),
            "weapon" => Kind::Item(ItemKind::Weapon),
            "armour" | "armor" => Kind::Item(ItemKind::Armour),
            "actor" => Kind::Actor,
            _ => return Err(Misspelt),
        };
        let value = match (kind, value.trim().to_lowercase().as_str()) {
            (Kind::Switch | Kind::Actor, "on" | "true" | "1") => 1,
            (Kind::Switch | Kind::Actor, "off" | "false" | "0") => 0,
            (Kind::Switch | Kind::Actor, _) => return Err(Misspelt),
            (_, digits) => digits.parse().map_err(|_| Misspelt)?,
        };
        Ok(Self { kind, which: which.trim().to_owned(), value })
    }
}

impl Setting {
    fn fact_of(&self, number: u32) -> Fact {
        match self.kind {
            Kind::Switch => Fact::Switch(number),
            Kind::Variable => Fact::Variable(number),
            Kind::Item(kind) => Fact::Item(ItemId { kind, number }),
            Kind::Actor => Fact::Member(number),
            Kind::Gold => Fact::Gold,
        }
    }

    /// The numbers that it can mean in a game.
    fn numbers(&self, story: &Story) -> Vec<u32> {
        if let Ok(number) = self.which.parse() {
            return vec![number];
        }
        let names: Vec<(&u32, &String)> = match self.kind {
            Kind::Switch => story.switches.iter().collect(),
            Kind::Variable => story.variables.iter().collect(),
            Kind::Item(kind) => story
                .items
                .iter()
                .filter(|(id, _)| id.kind == kind)
                .map(|(id, it)| (&id.number, &it.name))
                .collect(),
            Kind::Actor => story.actors.iter().map(|(number, actor)| (number, &actor.name)).collect(),
            Kind::Gold => return vec![0],
        };
        let wanted = self.which.to_lowercase();
        names.into_iter().filter(|(_, name)| name.trim().to_lowercase() == wanted).map(|it| *it.0).collect()
    }
}

/// Applies each setting to every game that is open.
pub fn apply(document: &mut Document, settings: &[Setting]) -> Result<(), Failure> {
    let refusal = |cause: String| Err(Failure::Usage(format!("--state: {cause}")));
    for setting in settings {
        let (name, mut is_found) = (&setting.which, false);
        for position in 0..document.stories.len() {
            match setting.numbers(&document.stories[position])[..] {
                [] => continue,
                [number] => {
                    retile_story::set_fact(document, position, setting.fact_of(number), setting.value)
                }
                [one, two, ..] => {
                    return refusal(format!("both {one} and {two} are called “{name}”; give the number"));
                }
            }
            is_found = true;
        }
        match (is_found, document.stories.is_empty()) {
            (true, _) => retile_story::refresh_doors(document),
            (_, true) => return refusal("no game with events is open".to_owned()),
            _ => return refusal(format!("the game has nothing of that kind called “{name}”")),
        }
    }
    Ok(())
}
