//! Running one page by itself, to see what comes of it.

use crate::game::{Game, Start};
use crate::log::EntryKind;
use crate::prompts::{Answer, Question};
use crate::threads::{Owner, Thread};
use retile_model::script::{ItemKind, Script};
use retile_model::{Document, Map, Object, Point};
use retile_story::State;
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::sync::Arc;

/// A page that has done this much work, counted in plain commands, is taken to be endless.
const MOST_WORK: u32 = 1_000_000;
/// A wait or a question counts as this much, so that an endless talk is cut after 10,000 messages.
const WORK_OF_A_WAIT: u32 = 100;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Transfer {
    /// The map's number in its game.
    pub map: i32,
    pub name: String,
    pub cell: Point,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Outcome {
    /// The answers that were given, from 1.
    pub choices: Vec<usize>,
    /// The lines that were shown, as the game has them, without the blank ones.
    pub lines: Vec<String>,
    pub state: State,
    /// The last transfer.
    pub transfer: Option<Transfer>,
    /// A sentence for each thing that was not played.
    pub skipped: Vec<String>,
}

impl Outcome {
    /// The outcome of a page as `retile play --json` prints it.
    pub fn row(&self, map: i32, event: u32, page: usize) -> Value {
        let Outcome { choices, lines, state, transfer, skipped } = self;
        let held = |kind: ItemKind| {
            BTreeMap::from_iter(
                state.items.iter().filter(|it| it.0.kind == kind).map(|(item, count)| (item.number, count)),
            )
        };
        let mut self_switches = Vec::from_iter(state.self_switches.iter().map(|(_, letter)| letter));
        self_switches.sort();
        json!({
            "map": map,
            "event": event,
            "page": page,
            "choices": choices,
            "lines": lines,
            "switches": state.switches,
            "self_switches": self_switches,
            "variables": state.variables,
            "gold": state.gold,
            "items": held(ItemKind::Item),
            "weapons": held(ItemKind::Weapon),
            "armours": held(ItemKind::Armour),
            "transfer": transfer.as_ref().map(|it| json!({ "map": it.map, "x": it.cell.x, "y": it.cell.y })),
            "skipped": skipped,
        })
    }
}

/// A choice was given that its question does not offer.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("answer {answer} cannot be given to question {question}, which offers: {offered}")]
pub struct NotOffered {
    question: usize,
    answer: usize,
    offered: String,
}

/// Runs a script of an object, whatever its conditions. No other event runs, waits take no time, and a transfer is
/// noted without leaving the map.
///
/// `choices` count from 1, and answer whatever offers a list. Past their end, a shop is left and any other list
/// gets the first answer that is possible.
pub fn run_page(
    document: &Document,
    (map, object, script): (&Arc<Map>, &Object, &Script),
    state: State,
    choices: &[usize],
) -> Result<Outcome, NotOffered> {
    let mut game = Game::new(document, map, Start::Game(map.start.unwrap_or_default()), state, 0);
    game.transfers = Some(Vec::new());
    let mut thread = Thread::new(Owner::Object((map.id, object.id)), &object.name, script);
    let (mut outcome, mut work) = (Outcome::default(), 0);
    while !thread.is_finished() {
        game.run(document, &mut thread, MOST_WORK);
        work += thread.work + if thread.prompt().is_some() { WORK_OF_A_WAIT } else { 1 };
        if work >= MOST_WORK {
            game.complain(&mut thread, "does not end, and was stopped");
            break;
        }
        let Some(prompt) = thread.prompt().cloned() else {
            thread.wait = None;
            continue;
        };
        let lines = prompt.message.iter().flat_map(|message| &message.lines);
        outcome.lines.extend(lines.filter(|line| !line.trim().is_empty()).cloned());
        let offers = game.offers(&prompt);
        match prompt.question {
            Question::GameOver | Question::TheEnd => {
                game.skip(&mut thread, "all after the end of the game");
                break;
            }
            Question::Number { .. } | Question::Name { .. } => {
                game.skip(&mut thread, "something that the player types");
                thread.wait = None;
            }
            Question::None => thread.wait = None,
            _ => {
                let usual = match prompt.question {
                    Question::Shop => offers.len(),
                    _ => 1 + offers.iter().position(|offer| offer.is_possible).unwrap_or(0),
                };
                let answer = choices.get(outcome.choices.len()).copied().unwrap_or(usual);
                outcome.choices.push(answer);
                if game.settle(&mut thread, &Answer::Pick(answer.wrapping_sub(1))).is_none() {
                    let possible = offers.iter().zip(1..).filter(|(offer, _)| offer.is_possible);
                    let offered =
                        Vec::from_iter(possible.map(|(it, at)| format!("{at} “{}”", it.label))).join(", ");
                    return Err(NotOffered { question: outcome.choices.len(), answer, offered });
                }
            }
        }
    }
    let skipped =
        game.walk.log.into_iter().filter(|it| matches!(it.kind, EntryKind::Skipped | EntryKind::Refused));
    outcome.skipped = skipped.map(|entry| entry.text).collect();
    Ok(Outcome { state: game.state, transfer: game.transfers.and_then(|mut all| all.pop()), ..outcome })
}
