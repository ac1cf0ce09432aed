//! What a game shows and asks, and what the answers do.

use crate::game::Game;
use crate::log::EntryKind;
use crate::offers::Deed;
use crate::threads::{Thread, WORK_A_TICK, Wait};
use retile_model::Document;
use retile_model::script::{Action, Cancel, Message};

/// A script waits until this is answered.
#[derive(Clone, Debug)]
pub struct Prompt {
    /// Counts up through a game.
    pub number: u32,
    pub message: Option<Message>,
    pub question: Question,
    /// The command that asks.
    pub(crate) action: Option<Action>,
    has_traded: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Question {
    /// The message only has to be read.
    None,
    Choice,
    Number {
        digits: u8,
    },
    Name {
        now: String,
    },
    Item,
    Battle {
        troop: String,
    },
    Shop,
    Inn,
    GameOver,
    TheEnd,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// A position in [`Game::offers`]. Any will do for a message that asks nothing.
    Pick(usize),
    Cancel,
    Number(i64),
    Name(String),
}

impl Thread {
    pub(crate) fn prompt(&self) -> Option<&Prompt> {
        if let Some(Wait::Answer(prompt)) = &self.wait { Some(prompt) } else { None }
    }
}

impl Game {
    pub(crate) fn ask(&mut self, thread: &mut Thread, action: &Action) {
        let shares_the_box = |it: &Action| {
            matches!(it, Action::Choose { .. } | Action::AskNumber { .. } | Action::AskItem { .. })
        };
        let (message, action) = match action {
            Action::Say(message) => {
                let face = message.face.or(self.face);
                (Some(Message { face, ..Message::clone(message) }), thread.cursor.take_if(shares_the_box))
            }
            action => (None, Some(action.clone())),
        };
        let question = match &action {
            Some(Action::Choose { choices, .. }) if !choices.is_empty() => Question::Choice,
            Some(Action::AskNumber { digits, .. }) => Question::Number { digits: (*digits).clamp(1, 9) },
            Some(Action::AskName { actor }) => {
                Question::Name { now: self.state.names.get(actor).cloned().unwrap_or_default() }
            }
            Some(Action::AskItem { .. }) => Question::Item,
            Some(Action::Battle { troop, .. }) => {
                let number = troop.as_ref().and_then(|troop| self.value(thread, troop)?.try_into().ok());
                Question::Battle {
                    troop: number.and_then(|it| self.story.troops.get(&it)).cloned().unwrap_or_default(),
                }
            }
            Some(Action::Shop { .. }) => Question::Shop,
            Some(Action::Inn { .. }) => Question::Inn,
            Some(Action::GameOver) => Question::GameOver,
            Some(Action::ReturnToTitle) => Question::TheEnd,
            _ if message.is_none() => return,
            _ => Question::None,
        };
        self.prompts += 1;
        let prompt = Prompt { number: self.prompts, message, question, action, has_traded: false };
        thread.wait = Some(Wait::Answer(Box::new(prompt)));
    }

    /// What is shown now. Where several scripts ask at once, they take turns.
    pub fn prompt(&self) -> Option<&Prompt> {
        self.threads.iter().filter_map(Thread::prompt).min_by_key(|prompt| prompt.number)
    }

    /// An answer that does not fit the question is ignored.
    pub fn answer(&mut self, document: &Document, answer: &Answer) {
        let shown = self.prompt().map(|prompt| prompt.number);
        let asks = |thread: &Thread| thread.prompt().is_some_and(|prompt| Some(prompt.number) == shown);
        let Some(position) = self.threads.iter().position(asks) else { return };
        let mut threads = std::mem::take(&mut self.threads);
        match self.settle(&mut threads[position], answer) {
            Some(Deed::Restart) => return self.restart(document),
            // The next message takes this one's place at once, so the box does not blink.
            Some(_) => self.run(document, &mut threads[position], WORK_A_TICK),
            None => {}
        }
        self.threads = threads;
        self.drop_finished_threads();
    }

    /// Does what an answer means, and returns that. `None` where it does not fit the question.
    pub(crate) fn settle(&mut self, thread: &mut Thread, answer: &Answer) -> Option<Deed> {
        let mut prompt = thread.prompt()?.clone();
        let deed = match (&prompt.question, &prompt.action, answer) {
            (Question::None, ..) => Deed::Leave,
            (
                &Question::Number { digits },
                Some(Action::AskNumber { variable, .. }),
                Answer::Number(number),
            ) => {
                self.state.set_variable(*variable, (*number).clamp(0, 10i64.pow(digits.into()) - 1));
                Deed::Leave
            }
            (_, Some(Action::AskName { actor }), Answer::Name(name)) => {
                self.state.names.extend((!name.trim().is_empty()).then(|| (*actor, name.trim().to_owned())));
                Deed::Leave
            }
            (.., Answer::Pick(at)) => self.offers(&prompt).get(*at).filter(|offer| offer.is_possible)?.does,
            (_, Some(Action::Choose { choices, cancel }), Answer::Cancel) => match cancel {
                Cancel::Refused => return None,
                Cancel::Takes(at) => Deed::Branch(*at),
                Cancel::Branch(_) => Deed::Branch(choices.len()),
            },
            (Question::Item | Question::Shop | Question::Inn, _, Answer::Cancel) => Deed::Leave,
            _ => return None,
        };
        thread.wait = None;
        if let Question::Battle { troop } = &prompt.question {
            let verb = if deed == Deed::Win {
                "Won"
            } else if deed == Deed::Lose {
                "Lost"
            } else {
                "Escaped from"
            };
            let against = if troop.is_empty() { String::new() } else { format!(" against “{troop}”") };
            self.walk.battles += 1;
            self.walk.note(EntryKind::Battle, format!("{verb} a battle{against}."));
        }
        let Some(action) = prompt.action.clone() else { return Some(deed) };
        let branch = match (&action, deed) {
            (_, Deed::Branch(at)) => action.branches().get(at).copied(),
            (Action::Battle { won, .. }, Deed::Win) => Some(won),
            (Action::Battle { escaped, .. }, Deed::Escape) => escaped.as_ref(),
            (Action::Battle { lost: Some(lost), .. }, _) => Some(lost),
            (Action::Battle { .. }, _) => {
                self.ask(thread, &Action::GameOver);
                None
            }
            (Action::AskItem { variable }, _) => {
                self.state.set_variable(
                    *variable,
                    if let Deed::Name(item) = deed { item.number.into() } else { 0 },
                );
                None
            }
            (_, Deed::Trade(item, count, gold)) => {
                self.gain_item(item, count);
                self.gain_gold(gold);
                prompt.has_traded = true;
                thread.wait = Some(Wait::Answer(Box::new(prompt)));
                None
            }
            (Action::Shop { traded, left, .. }, _) => Some(if prompt.has_traded { traded } else { left }),
            (Action::Inn { stayed, .. }, Deed::Stay(price)) => {
                self.gain_gold(-price);
                Some(stayed)
            }
            (Action::Inn { left, .. }, _) => Some(left),
            _ => None,
        };
        branch.into_iter().for_each(|branch| thread.cursor.enter(branch, false));
        Some(deed)
    }
}
