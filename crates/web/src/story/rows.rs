//! The rows of a script: pages' headings, messages, choices and commands.

use super::finding::show_uses;
use super::spans::{anchor, face, line, phrase};
use super::{aiming, editing};
use crate::app::App;
use crate::app::story::Editing;
use crate::app::topics::key;
use crate::ui::{El, button, el, tool};
use retile_editor::maps::Door;
use retile_model::script::Action;
use retile_model::{Figure, Size};
use retile_story::calls::{Call, calls_of};
use retile_story::search::Thing;
use retile_story::text::{Colour, Line, Palette, Shown};
use retile_story::words::{Part, Phrase, Row, Words, language_name};
use retile_story::{Address, Home};
use std::hash::{Hash, Hasher};
use std::rc::Rc;

/// Deeper branches are not indented further, since the pane is narrow.
const DEEPEST: usize = 10;
/// A line of at most so many letters was ended on purpose, and not because the game's box was full.
const SHORT_LINE: usize = 30;

#[derive(Hash)]
pub(super) enum Content {
    /// What starts the script, its page's conditions, and whether the map shows that page.
    Heading {
        start: Phrase,
        conditions: Phrase,
        is_shown: bool,
    },
    Message(Shown, Option<Figure>),
    /// A choice's text, and whether the cancel key takes it.
    Choice(Line, bool),
    /// Source text, after the name of its language.
    Code(&'static str, String, Vec<Call>),
    /// The class says what kind of command it is.
    Command(&'static str, Phrase, Vec<Call>),
}

#[derive(Clone, Copy)]
enum Mend {
    Text(Editing),
    Target(Door),
}

pub(super) struct Entry {
    /// The row is built again when this changes.
    key: u64,
    home: Home,
    command: Option<usize>,
    part: Part,
    depth: usize,
    content: Content,
    mend: Option<Mend>,
    is_edited: bool,
    palette: Rc<Palette>,
}

impl Hash for Entry {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key.hash(state);
    }
}

impl Content {
    pub fn heading(words: &Words, home: Home) -> Self {
        let found = match home {
            Home::Object { object, page, .. } => words.map.and_then(|map| {
                let event = map.object(object)?.event.as_ref()?;
                let own = event.pages.get(page?)?;
                Some((words.behaviour(own), words.conditions(&own.conditions), event.shown == page))
            }),
            Home::Common { number, .. } => words
                .story
                .and_then(|it| Some((words.start(it.common_events.get(&number)?), Phrase::default(), false))),
        };
        let (start, conditions, is_shown) = found.unwrap_or_default();
        Self::Heading { start, conditions, is_shown }
    }

    pub fn of(words: &Words, row: &Row) -> Self {
        match (row.action, row.part) {
            (_, Part::Choice(_)) => {
                Self::Choice(words.codes().line(row.choice().unwrap_or_default()), row.is_taken_by_cancel())
            }
            (_, Part::Branch(_)) => Self::Command("flow", words.row(row), Vec::new()),
            (Action::Say(message), _) => Self::Message(words.codes().message(message), message.face),
            (Action::Code { language, text }, _) => {
                Self::Code(language_name(*language), text.clone(), calls_of(row.action))
            }
            (action, _) => Self::Command(class_of(action), words.row(row), calls_of(action)),
        }
    }
}

/// What steers the story stands out, and what only stages it stands back.
fn class_of(action: &Action) -> &'static str {
    use Action::*;
    match action {
        If { .. } | Choose { .. } | Loop(_) | Break | Label(_) | Jump(_) | End => "flow",
        Comment(_) => "note",
        Play(_) | Silence(_) | Effect(_) | Wait { .. } | Move { .. } | AwaitMoves | HaltMoves => "staging",
        SetFace(_) | Other { .. } => "staging",
        _ => "deed",
    }
}

impl Entry {
    pub fn new(app: &App, home: Home, row: Option<&Row>, content: Content, palette: Rc<Palette>) -> Self {
        let mend = row.and_then(|row| {
            let at = Address { home, command: row.address };
            Some(match (row.action, row.part) {
                (_, Part::Choice(position)) => Mend::Text(Editing::Choice(at, position)),
                (Action::Say(_), _) => Mend::Text(Editing::Message(at)),
                (Action::Give { .. }, _) => Mend::Text(Editing::Gift(at)),
                (Action::Transfer { .. }, _) => Mend::Target(Door::Transfer(at)),
                _ => return None,
            })
        });
        let is_edited = matches!(mend, Some(Mend::Text(editing)) if app.story.editing == Some(editing));
        let (command, part, depth) =
            row.map_or((None, Part::Command, 0), |it| (Some(it.address), it.part, it.depth));
        // The fields of a row that is being edited follow the project by themselves, and must keep the focus.
        let key = key((home, command, part, depth, (!is_edited).then_some((&content, app.revisions.tiles))));
        Self { key, home, command, part, depth, content, mend, is_edited, palette }
    }
}

pub(super) fn build(app: &App, entry: &Entry) -> El {
    let (home, story) = (entry.home, entry.home.story(app.document()));
    let place = Some((home, entry.command)).filter(|_| entry.part == Part::Command);
    let row = el("li.step").style("--depth", &entry.depth.min(DEEPEST).to_string());
    let row = row.current(move |app| place.is_some() && app.story.marked == place);
    if let (true, Some(Mend::Text(editing))) = (entry.is_edited, entry.mend) {
        return row.child(editing::form(editing));
    }
    let row = match &entry.content {
        Content::Heading { start, conditions, is_shown } => {
            let when =
                (!conditions.0.is_empty()).then(|| el("div").text("When ").child(phrase(conditions, story)));
            let top = el("div.row")
                .children(page_button(home, *is_shown))
                .child(phrase(start, story).class("quiet"));
            row.class("heading").child(el("div.grow").child(top).children(when))
        }
        Content::Message(shown, figure) => {
            let speaker = (!shown.speaker.0.is_empty()).then(|| line(&shown.speaker, &entry.palette, story));
            let lines = shown.lines.iter().map(|each| {
                let is_short = each.to_string().chars().count() <= SHORT_LINE;
                line(each, &entry.palette, story).class(if is_short { "short" } else { "long" })
            });
            let text = el("div.grow").children(speaker.map(|it| it.class("speaker"))).children(lines);
            row.child(
                bubble(&entry.palette)
                    .children(figure.and_then(|it| face(app, it, Size::square(48))))
                    .child(text),
            )
        }
        Content::Choice(text, is_cancel) => {
            let choice = bubble(&entry.palette).class("option").child(line(text, &entry.palette, story));
            row.child(choice).children(is_cancel.then(|| el("small.quiet").text("or cancel")))
        }
        Content::Code(language, text, calls) => {
            let code = el("pre").child(el("small").text(language)).text(text);
            row.child(el("div.grow").children(glosses(calls, story)).child(code))
        }
        Content::Command(class, words, calls) => {
            row.class(class).child(el("div.grow").child(phrase(words, story)).children(glosses(calls, story)))
        }
    };
    row.children(entry.mend.map(|mend| match mend {
        Mend::Text(editing) => editing::pencil(editing),
        Mend::Target(door) => {
            tool("pin", "Choose where it leads", "").click(move |app| aiming::aim(app, door))
        }
    }))
}

/// A box in which the game's own colours can be read, in either theme.
fn bubble(palette: &Palette) -> El {
    let bubble = el("div.bubble").style("color", &palette.colour(Colour::Normal).to_string());
    if palette.is_dark() { bubble.class("pale") } else { bubble }
}

fn page_button(home: Home, is_shown: bool) -> Option<El> {
    let Home::Object { map, object, page: Some(page) } = home else { return None };
    let title = if is_shown { "The map shows this page" } else { "Show this page on the map" };
    let button =
        button(if is_shown { "eye" } else { "hidden" }, &format!("Page {}", page + 1)).class("page.plain");
    let show = move |app: &mut App| app.editor.show_event_page(map, object, Some(page));
    Some(button.attr("title", title).pressed(move |_| is_shown).click(show))
}

/// What the known calls in some source text do, with links to their items.
fn glosses(calls: &[Call], story: Option<usize>) -> impl Iterator<Item = El> {
    let item = move |name: &str| {
        let thing = Thing::Symbol(name.to_owned());
        anchor(name, "thing", "Who gives, sells or wants it", move |app| show_uses(app, story, thing.clone()))
    };
    calls.iter().filter(|call| !call.items().is_empty() || matches!(call, Call::Fights(_))).map(move |call| {
        let start = el("div.gloss").text(&call.lead());
        call.items()
            .iter()
            .zip(0..)
            .fold(start, |all, (name, n)| all.text(if n > 0 { ", " } else { "" }).child(item(name)))
    })
}
