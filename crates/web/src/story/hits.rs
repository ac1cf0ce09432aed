//! The list of hits, or of uses.

use super::finding::{go_to, is_busy, show_uses};
use crate::app::App;
use crate::ui::{El, Memo, button, el, grouped, tool};
use retile_story::search::{Hit, Target, Thing, excerpt};

/// How many rows of a group are shown at first, beside other groups and alone.
const FEW: usize = 12;
const MANY: usize = 100;

#[derive(Clone, Hash)]
enum Row {
    Heading(&'static str, usize),
    /// A hit, the pieces of its text with whether each matches, and where it is.
    Hit {
        group: &'static str,
        position: usize,
        target: Target,
        pieces: Vec<(String, bool)>,
        label: String,
    },
    More(&'static str, usize),
}

fn rows(app: &App) -> Vec<Row> {
    let (state, mut rows) = (&app.story, Vec::new());
    let query = if state.subject().is_some() { "" } else { &state.query };
    for group in state.groups.1.iter() {
        let doublings = state.widened.iter().filter(|key| **key == group.key).count();
        let shown = match (doublings, state.groups.1.len()) {
            (0, 2..) => FEW,
            (_, 2..) => MANY << (doublings - 1).min(16),
            _ => MANY << doublings.min(16),
        };
        let row = |(position, hit): (usize, &Hit)| Row::Hit {
            group: group.key,
            position,
            target: hit.target.clone(),
            pieces: excerpt(&hit.text, query),
            label: hit.target.label(app.document()),
        };
        rows.push(Row::Heading(group.title, group.hits.len()));
        rows.extend(group.hits.iter().enumerate().take(shown).map(row));
        rows.extend((group.hits.len() > shown).then(|| Row::More(group.key, group.hits.len() - shown)));
    }
    rows
}

pub(super) fn list() -> El {
    let made = Memo::<_, Vec<Row>>::new();
    let items =
        move |app: &App| made.get((app.story.groups.0, app.story.widened.len()), || rows(app)).to_vec();
    let list = el("ul.hits").label("Hits").list(items, |_, row| match row {
        Row::Heading(title, count) => {
            el("li.group").child(el("h3").text(title)).child(el("small").text(&grouped(count)))
        }
        Row::Hit { target, pieces, label, .. } => hit(target, &pieces, &label),
        Row::More(key, rest) => {
            let more = button("down", &format!("{} more", grouped(rest))).class("plain");
            el("li").child(more.click(move |app| app.story.widened.push(key)))
        }
    });
    el("div").flag("aria-busy", is_busy).child(list)
}

fn hit(target: Target, pieces: &[(String, bool)], label: &str) -> El {
    let text = pieces.iter().fold(el("span"), |text, (piece, is_marked)| match is_marked {
        true => text.child(el("mark").text(piece)),
        false => text.text(piece),
    });
    let (place, doors) = match target {
        Target::Script(home, command) => (Some((home, command)), None),
        Target::Thing(story, Thing::Map(id)) => (
            None,
            Some(tool("door", "What leads here", "").click(move |app| show_uses(app, story, Thing::Map(id)))),
        ),
        Target::Thing(..) => (None, None),
    };
    let open = button("", "").class("plain.name").child(text).child(el("small.clip").text(label));
    let open = open.current(move |app| place.is_some() && app.story.marked == place);
    el("li.item").child(open.click(move |app| go_to(app, &target))).children(doors)
}
