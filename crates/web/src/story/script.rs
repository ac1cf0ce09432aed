//! A script as a list of rows. Of a long one, only a stretch is in the page.

use super::rows::{Content, Entry, build};
use crate::app::App;
use crate::app::topics::key;
use crate::ui::{Draft, El, Memo, Phase, button, el, grouped, scrolling};
use retile_model::script::Script;
use retile_model::{Document, MapId, ObjectId};
use retile_story::Home;
use retile_story::text::Palette;
use retile_story::words::{Row, Words, outline};
use std::ops::Range;
use std::rc::Rc;

/// How many rows are shown at first, and how many more each time that is asked for.
const STRETCH: usize = 200;
/// How many rows stand before the command that a hit leads to.
const LEAD: usize = 12;

#[derive(Clone, Copy)]
pub(super) enum Subject {
    Object(MapId, ObjectId),
    /// A game's position, and the number of one of its common events.
    Common(usize, u32),
}

#[derive(Clone, Hash)]
enum Item {
    Entry(Rc<Entry>),
    /// So many rows are left out, after or before those shown.
    More(usize, bool),
}

impl Subject {
    fn scripts(self, document: &Document) -> Vec<(Home, &Script)> {
        match self {
            Self::Object(map, id) => {
                let object = document.map(map).and_then(|map| map.object(id));
                object.into_iter().flat_map(|object| Home::all_of(map, object)).collect()
            }
            Self::Common(story, number) => {
                let home = Home::Common { story, number };
                Vec::from_iter(home.script(document).map(|script| (home, script)))
            }
        }
    }

    /// Each row with its script's home. `None` stands for the heading of a page or a common event.
    fn rows(self, document: &Document) -> Vec<(Home, Option<Row<'_>>)> {
        let mut rows = Vec::new();
        for (home, script) in self.scripts(document) {
            rows.extend((!matches!(home, Home::Object { page: None, .. })).then_some((home, None)));
            rows.extend(outline(script).into_iter().map(|row| (home, Some(row))));
        }
        rows
    }
}

fn items(app: &App, subject: Subject, stretch: &mut Range<usize>) -> Vec<Item> {
    let (document, all) = (app.document(), subject.rows(app.document()));
    let Some(&(first, _)) = all.first() else { return Vec::new() };
    let marked =
        all.iter().position(|(home, row)| app.story.marked == Some((*home, row.map(|row| row.address))));
    if let Some(marked) = marked.filter(|marked| !stretch.contains(marked)) {
        *stretch = marked.saturating_sub(LEAD)..marked + STRETCH;
    }
    let start = if stretch.start < all.len() { stretch.start } else { 0 };
    let end = stretch.end.min(all.len());
    let words = Words::new(document).at(first);
    let palette = Rc::new(Palette::of(document, words.story));
    let entries = all[start..end].iter().map(|&(home, row)| {
        let content = row.map_or_else(|| Content::heading(&words, home), |row| Content::of(&words, &row));
        Item::Entry(Rc::new(Entry::new(app, home, row.as_ref(), content, palette.clone())))
    });
    let before = (start > 0).then_some(Item::More(start, false));
    before
        .into_iter()
        .chain(entries)
        .chain((end < all.len()).then(|| Item::More(all.len() - end, true)))
        .collect()
}

pub(super) fn script(subject: Subject) -> El {
    let (stretch, made) = (Draft::new(0..STRETCH), Memo::<_, Vec<Item>>::new());
    let widened = stretch.clone();
    let list = move |app: &App| {
        let inputs = key((app.revisions.project, app.story.marked, app.story.editing, stretch.get()));
        made.get(inputs, || stretch.edit(|stretch| items(app, subject, stretch))).to_vec()
    };
    let row = move |app: &App, item: Item| match item {
        Item::Entry(entry) => build(app, &entry),
        Item::More(count, is_after) => {
            let (symbol, when) = if is_after { ("down", "more") } else { ("up", "earlier") };
            let widened = widened.clone();
            let widen = move |_: &mut App| {
                widened.edit(|it| match is_after {
                    true => it.end += STRETCH.max(it.len()),
                    false => it.start = it.start.saturating_sub(STRETCH),
                });
            };
            el("li.step")
                .child(button(symbol, &format!("{} {when} rows", grouped(count))).class("plain").click(widen))
        }
    };
    // The list scrolls once for each hit, as soon as its row is there.
    let mut reached = None;
    let scroll = move |app: &App, list: &web_sys::HtmlElement| {
        if reached != app.story.marked
            && let Ok(Some(row)) = list.query_selector("[aria-current]")
            && list.client_height() > 0
        {
            let (frame, row) = (list.get_bounding_client_rect(), row.get_bounding_client_rect());
            let wanted = list.scroll_top() + (row.top() - frame.top() - frame.height() / 3.0) as i32;
            list.set_scroll_top(wanted);
            if list.scroll_top() >= wanted - 1 || !list.has_attribute("aria-busy") {
                reached = app.story.marked;
            }
        }
    };
    scrolling("ol.script", "Script").list(list, row).bind(Phase::Paint, scroll)
}
