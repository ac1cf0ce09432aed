//! The well-known calls in source text: those of Pokémon Essentials, and the engines' switches and variables.
//! The text is only looked at, never run.

use retile_model::script::{Action, Condition, Language, Operand};
use std::fmt;

/// Essentials names its items by symbols such as `POTION`, and keeps them outside the game's database.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Call {
    Gives {
        item: String,
        count: i64,
    },
    Takes {
        item: String,
        count: i64,
    },
    Wants(String),
    Sells(Vec<String>),
    /// A trainer's kind and name, or a wild Pokémon.
    Fights(String),
    Says(String),
    Switch {
        number: u32,
        sets: bool,
    },
    Variable {
        number: u32,
        sets: bool,
    },
}

#[derive(Clone, Copy)]
enum Meaning {
    Gives,
    Takes,
    Wants,
    Sells,
    Trainers,
    Wild,
    Says,
    Switch(Access),
    Variable(Access),
}

#[derive(Clone, Copy)]
enum Access {
    Reads,
    Sets,
    /// `[n]`, which sets where an assignment follows.
    Indexes,
}

/// A call is known by the end of its name, so `Kernel.pbItemBall` and `$PokemonBag.pbStoreItem` count.
const KNOWN: [(&[&str], Meaning); 13] = [
    (&["pbItemBall", "pbReceiveItem", "pbStoreItem", "$bag.add"], Meaning::Gives),
    (&["pbDeleteItem", "$bag.remove"], Meaning::Takes),
    (&["pbHasItem?", "pbQuantity", "$bag.has?", "$bag.quantity"], Meaning::Wants),
    (&["pbPokemonMart"], Meaning::Sells),
    (
        &["pbTrainerBattle", "pbDoubleTrainerBattle", "pbTripleTrainerBattle", "TrainerBattle.start"],
        Meaning::Trainers,
    ),
    (&["pbWildBattle", "pbDoubleWildBattle", "WildBattle.start"], Meaning::Wild),
    (&["pbMessage", "pbConfirmMessage"], Meaning::Says),
    (&["$game_switches"], Meaning::Switch(Access::Indexes)),
    (&["$gameSwitches.value"], Meaning::Switch(Access::Reads)),
    (&["$gameSwitches.setValue"], Meaning::Switch(Access::Sets)),
    (&["$game_variables"], Meaning::Variable(Access::Indexes)),
    (&["$gameVariables.value", "pbGet"], Meaning::Variable(Access::Reads)),
    (&["$gameVariables.setValue", "pbSet"], Meaning::Variable(Access::Sets)),
];
/// How far the end of a call is looked for, so that text full of open brackets is still read quickly.
const LONGEST: usize = 2000;

#[derive(Clone, Copy)]
enum Argument<'a> {
    Symbol(&'a str),
    Text(&'a str),
    Number(i64),
    Other,
}

/// The Ruby or JavaScript that a command holds.
pub fn source_of(action: &Action) -> Option<&str> {
    match action {
        Action::Code { language: Language::Ruby | Language::JavaScript, text }
        | Action::If { condition: Condition::Code(text), .. }
        | Action::SetVariables { operand: Operand::Code(text), .. } => Some(text),
        _ => None,
    }
}

pub fn calls_of(action: &Action) -> Vec<Call> {
    source_of(action).map(calls).unwrap_or_default()
}

pub fn calls(source: &str) -> Vec<Call> {
    let mut found = Vec::new();
    let mut line_start = 0;
    for line in source.split_inclusive('\n') {
        let is_comment = line.trim_start().starts_with('#') || line.trim_start().starts_with("//");
        for (at, _) in line.match_indices(['(', '[']).filter(|_| !is_comment) {
            let name = line[..at].trim_end_matches(' ');
            let known = KNOWN.iter().find(|(names, _)| names.iter().any(|known| name.ends_with(known)));
            if let Some((_, meaning)) = known {
                let (arguments, rest) = arguments(&source[line_start + at + 1..]);
                found.extend(call(*meaning, &arguments, rest));
            }
        }
        line_start += line.len();
    }
    found
}

fn call(meaning: Meaning, arguments: &[Argument], rest: &str) -> Option<Call> {
    use Argument::{Number, Symbol, Text};
    let symbols =
        || arguments.iter().filter_map(|it| if let Symbol(it) = it { Some(it.to_string()) } else { None });
    let count = if let [_, Number(count), ..] = arguments { *count } else { 1 };
    let sets = |access: Access| {
        let rest = rest.trim_start().trim_start_matches(['+', '-', '*', '/', '%', '|', '&', '^']);
        let is_assigned = rest.starts_with('=') && !rest.starts_with("==");
        matches!((access, is_assigned), (Access::Sets, _) | (Access::Indexes, true))
    };
    let fights = |foes: Vec<String>| (!foes.is_empty()).then(|| Call::Fights(foes.join(" and ")));
    match (meaning, *arguments.first()?) {
        (Meaning::Gives, Symbol(item)) => Some(Call::Gives { item: item.to_owned(), count }),
        (Meaning::Takes, Symbol(item)) => Some(Call::Takes { item: item.to_owned(), count }),
        (Meaning::Wants, Symbol(item)) => Some(Call::Wants(item.to_owned())),
        (Meaning::Sells, Symbol(_)) => Some(Call::Sells(symbols().collect())),
        (Meaning::Says, Text(text)) => Some(Call::Says(text.replace("\\\\", "\\").replace("\\\"", "\""))),
        (Meaning::Wild, _) => fights(symbols().map(|species| format!("a wild {species}")).collect()),
        (Meaning::Trainers, _) => {
            let trainer = |pair: &[Argument]| match pair {
                [Symbol(kind), Text(name)] => Some(format!("{kind} {name}")),
                _ => None,
            };
            fights(arguments.windows(2).filter_map(trainer).collect())
        }
        (Meaning::Switch(access), Number(n)) => {
            Some(Call::Switch { number: n.try_into().ok()?, sets: sets(access) })
        }
        (Meaning::Variable(access), Number(n)) => {
            Some(Call::Variable { number: n.try_into().ok()?, sets: sets(access) })
        }
        _ => None,
    }
}

/// The values up to the bracket that closes a call, however they are nested, and the text after that.
fn arguments(text: &str) -> (Vec<Argument<'_>>, &str) {
    let mut rest = &text[..text.floor_char_boundary(LONGEST)];
    let (mut found, mut depth) = (Vec::new(), 1);
    let is_word = |letter: char| letter.is_alphanumeric() || "_:".contains(letter);
    while let Some(first) = rest.chars().next().filter(|_| depth > 0) {
        let mut length = first.len_utf8();
        match first {
            '(' | '[' => depth += 1,
            ')' | ']' => depth -= 1,
            '"' | '\'' => {
                let mut is_escaped = false;
                let end = rest[1..].find(|letter| {
                    let was_escaped = is_escaped;
                    is_escaped = letter == '\\' && !was_escaped;
                    letter == first && !was_escaped
                });
                let Some(end) = end else { break };
                found.push(Argument::Text(&rest[1..=end]));
                length = end + 2;
            }
            _ if is_word(first) => {
                length = rest.find(|letter| !is_word(letter)).unwrap_or(rest.len());
                let word = &rest[..length];
                found.extend(match (word.rsplit_once(':'), word.parse()) {
                    (Some((_, symbol)), _) if !symbol.is_empty() => Some(Argument::Symbol(symbol)),
                    (_, Ok(number)) => Some(Argument::Number(number)),
                    // These mark text for translation.
                    _ => (!["_I", "_INTL"].contains(&word)).then_some(Argument::Other),
                });
            }
            _ => {}
        }
        rest = &rest[length..];
    }
    (found, rest)
}

impl Call {
    /// The items that it names.
    pub fn items(&self) -> &[String] {
        match self {
            Self::Gives { item, .. } | Self::Takes { item, .. } | Self::Wants(item) => {
                std::slice::from_ref(item)
            }
            Self::Sells(items) => items,
            _ => &[],
        }
    }

    /// What it does, in the words that come before its items.
    pub fn lead(&self) -> String {
        let verb = |sets: bool| if sets { "Set" } else { "Read" };
        match self {
            Self::Gives { count, .. } => format!("Give {count} × "),
            Self::Takes { count, .. } => format!("Take {count} × "),
            Self::Wants(_) => "Check for ".to_owned(),
            Self::Sells(_) => "Open a shop: ".to_owned(),
            Self::Fights(foes) => format!("Fight {foes}"),
            Self::Says(text) => text.clone(),
            Self::Switch { number, sets } => format!("{} switch {number}", verb(*sets)),
            Self::Variable { number, sets } => format!("{} variable {number}", verb(*sets)),
        }
    }
}

impl fmt::Display for Call {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.lead(), self.items().join(", "))
    }
}
