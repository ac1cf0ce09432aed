//! Words for commands.

use super::{Link, Phrase, Words, and_wait, on_or_off, phrase, seconds};
use retile_model::script::{
    Action, Amount, Callee, Destination, Facing, Language, Operation, Sound, SoundKind, Switching, Ware,
};

impl Words<'_> {
    /// One command, without its branches. Only messages, comments and source text have line breaks.
    pub fn action(&self, action: &Action) -> Phrase {
        match action {
            Action::Say(message) => self.codes().message(message).to_string().into(),
            Action::Choose { .. } => "Offer a choice".into(),
            Action::AskNumber { variable, digits } => {
                phrase![format!("Ask for a {digits}-digit number, into "), self.variable(*variable)]
            }
            Action::AskItem { variable } => phrase!["Ask for an item, into ", self.variable(*variable)],
            Action::AskName { actor } => phrase!["Ask for the name of ", self.actor(*actor)],
            Action::AskKey { variable, waits, codes: _ } => {
                phrase![
                    if *waits { "Wait for a key, into " } else { "Read the key, into " },
                    self.variable(*variable)
                ]
            }
            Action::If { condition, .. } => phrase!["If ", self.condition(condition)],
            Action::Loop(_) => "Repeat".into(),
            Action::Break => "Stop repeating".into(),
            Action::Label(name) => format!("Label “{name}”").into(),
            Action::Jump(name) => format!("Jump to the label “{name}”").into(),
            Action::End => "End this script".into(),
            Action::Call(Callee::Common(number)) => phrase!["Call ", self.link(Link::Common(*number))],
            Action::Call(Callee::Page { event, page }) => {
                phrase![format!("Call page {page} of "), self.who(*event)]
            }
            Action::Call(Callee::PageByVariables([event, page])) => {
                phrase!["Call ", self.numbered_by("page", *page), " of ", self.numbered_by("event", *event)]
            }
            Action::Comment(text) => phrase!["Note: ", text.as_str()],
            Action::SetSwitches { switches, to } => {
                let switches = self.slots(*switches, Link::Switch);
                match to {
                    Switching::Toggle => phrase!["Toggle ", switches],
                    _ => phrase!["Turn ", switches, " ", on_or_off(*to == Switching::On)],
                }
            }
            Action::SetVariables { variables, operation, operand } => {
                let (target, value) = (self.slots(*variables, Link::Variable), self.operand(operand));
                match operation {
                    Operation::Set => phrase!["Set ", target, " to ", value],
                    Operation::Add => phrase!["Add ", value, " to ", target],
                    Operation::Subtract => phrase!["Subtract ", value, " from ", target],
                    Operation::Multiply => phrase!["Multiply ", target, " by ", value],
                    Operation::Divide => phrase!["Divide ", target, " by ", value],
                    Operation::Remainder => phrase!["Keep the remainder of ", target, " divided by ", value],
                }
            }
            Action::SetSelfSwitch { letter, on } => {
                format!("Turn self switch {letter} {}", on_or_off(*on)).into()
            }
            Action::Gold(amount) => phrase![self.handing(amount), " ", self.currency()],
            Action::Give { item, amount } => phrase![self.handing(amount), " × ", self.item(*item)],
            Action::GiveByVariable { variable, amount } => {
                phrase![self.handing(amount), " × ", self.numbered_by("item", *variable)]
            }
            Action::Party { actor, joins: true } => phrase!["Add ", self.actor_by(actor), " to the party"],
            Action::Party { actor, joins: false } => {
                phrase!["Remove ", self.actor_by(actor), " from the party"]
            }
            Action::RenameActor { actor, name } => {
                phrase!["Rename ", self.actor(*actor), format!(" to “{name}”")]
            }
            Action::DressActor { actor, look: _ } => phrase!["Change the looks of ", self.actor(*actor)],
            Action::SetFace(Some(_)) => "Show a face with messages".into(),
            Action::SetFace(None) => "Show no face with messages".into(),
            Action::ShowPlayer(shown) => phrase![if *shown { "Show" } else { "Hide" }, " the player"],
            Action::Transfer { to, facing } => phrase!["Go to ", self.destination(to), faced(*facing)],
            Action::RememberPlace([map, x, y]) => {
                phrase![
                    "Remember the player’s place in ",
                    self.variable(*map),
                    ", ",
                    self.two_variables(*x, *y)
                ]
            }
            Action::Place { who, cell, facing } => {
                phrase!["Put ", self.who(*who), " at ", self.pair(cell), faced(*facing)]
            }
            Action::Swap(one, other) => {
                phrase!["Swap the places of ", self.who(*one), " and ", self.who(*other)]
            }
            Action::Move { who, route, waits } => {
                phrase!["Move ", self.who(*who), and_wait(*waits), ": ", self.route(route)]
            }
            Action::AwaitMoves => "Wait until everyone has moved".into(),
            Action::HaltMoves => "Stop everyone’s moves".into(),
            Action::Wait { milliseconds } => phrase!["Wait ", seconds(*milliseconds)],
            Action::Erase => "Erase this event until the player comes back".into(),
            Action::Battle { troop, .. } => phrase!["Fight ", self.troop(troop.as_ref())],
            Action::Shop { wares, .. } if wares.is_empty() => "Open a shop with nothing for sale".into(),
            Action::Shop { wares, .. } => {
                phrase!["Open a shop: ", Phrase::joined(&mut wares.iter().map(|ware| self.ware(*ware)), ", ")]
            }
            Action::Inn { price, .. } => {
                format!("Offer a night at the inn for {price} {}", self.currency()).into()
            }
            Action::GameOver => "Game over".into(),
            Action::ReturnToTitle => "Return to the title screen".into(),
            Action::Play(Sound { kind, name, .. }) if name.is_empty() => {
                phrase!["Stop the ", sound_kind(*kind)]
            }
            Action::Play(played) => phrase!["Play ", sound(played)],
            Action::Silence(kind) => phrase!["Stop the ", sound_kind(*kind)],
            Action::Effect(effect) => self.effect(effect),
            Action::Code { language, text } => phrase![language_name(*language), ": ", text.as_str()],
            Action::Other { name, raw } if matches!(raw.as_str(), "" | "[]") => name.as_str().into(),
            Action::Other { name, raw } => format!("{name}: {raw}").into(),
        }
    }

    pub fn destination(&self, to: &Destination) -> Phrase {
        match to {
            Destination::Cell(map, cell) => self.place(map, *cell),
            Destination::Variables([map, x, y]) => {
                phrase![self.numbered_by("map", *map), ", at ", self.two_variables(*x, *y)]
            }
        }
    }

    /// “Potion (50 G)”.
    pub fn ware(&self, ware: Ware) -> Phrase {
        let price = ware.price.or_else(|| self.price(ware.item));
        phrase![
            self.item(ware.item),
            price.map(|it| format!(" ({it} {})", self.currency())).unwrap_or_default()
        ]
    }

    fn two_variables(&self, x: u32, y: u32) -> Phrase {
        phrase![self.variable(x), " and ", self.variable(y)]
    }

    fn handing(&self, amount: &Amount) -> Phrase {
        phrase![if amount.lost { "Take " } else { "Give " }, self.operand(&amount.count)]
    }
}

fn faced(facing: Option<Facing>) -> String {
    facing.map(|facing| format!(", facing {}", facing.name())).unwrap_or_default()
}

pub(super) fn sound(sound: &Sound) -> String {
    format!("the {} “{}”", sound_kind(sound.kind), sound.name)
}

fn sound_kind(kind: SoundKind) -> &'static str {
    match kind {
        SoundKind::Music => "music",
        SoundKind::Ambience => "ambience",
        SoundKind::Jingle => "jingle",
        SoundKind::Effect => "sound",
    }
}

pub fn language_name(language: Language) -> &'static str {
    match language {
        Language::Ruby => "Ruby",
        Language::JavaScript => "JavaScript",
        Language::Plugin => "Plugin",
        Language::RpgCode => "RPGCode",
    }
}
