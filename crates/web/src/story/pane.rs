//! The pane that searches the game, and shows where things are used.

use super::finding::{close_search, forget_rows, go_to, is_busy};
use super::{hits, reader};
use crate::app::App;
use crate::app::topics::key;
use crate::ui::keys::Group;
use crate::ui::{El, Field, Phase, el, grouped, hint, manual, row, tool};
use retile_story::search::Thing;
use retile_story::text::Codes;
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, HtmlElement, HtmlInputElement, KeyboardEvent};

const TITLE: &str = "Search the game";

/// A link in a script opens the pane and keeps the focus, so Escape has to work from outside it too.
pub const KEYS: Group = Group {
    title: "With the search open",
    active: |app| app.story.is_open && !app.dialogs.any() && !app.map.tools.is_busy(),
    commands: &[("Escape", "Close the search", close_search)],
};

pub fn pane() -> El {
    let pane = el("aside.pane.finder").label("Search");
    pane.shown(|app| app.story.is_open).showing(
        |app| app.story.is_open,
        |_, is_open| match is_open {
            true => vec![el("div.contents").children([header(), body()]).on("keydown", key_down)],
            false => Vec::new(),
        },
    )
}

fn header() -> El {
    let focus = |input: &HtmlElement| {
        let input: HtmlInputElement = input.clone().unchecked_into();
        // The pane has no size until this refresh is over.
        wasm_bindgen_futures::spawn_local(async move {
            let _ = input.focus();
            input.select();
        });
    };
    let field = Field::text(TITLE).live().attr("role", "searchbox").attr("placeholder", TITLE);
    let field = field.input(|input| {
        input.bind(Phase::Refresh, move |app, node| {
            if app.story.wants_focus.take() {
                focus(node);
            }
        })
    });
    let type_in = |app: &mut App, text: &str| {
        if !std::mem::take(&mut app.story.trail).is_empty() {
            forget_rows(app);
        }
        app.story.widened.clear();
        text.clone_into(&mut app.story.query);
    };
    row(vec![
        field.bind(|app| app.story.query.clone(), type_in).class("bare.grow"),
        manual::link("Search", "story.md#searching"),
        tool("close", "Close the search", "Esc").click(close_search),
    ])
    .class("asking")
}

fn body() -> El {
    let subject = |app: &App| {
        (app.story.subject().cloned(), app.story.subject().is_none().then(|| app.story.query.clone()))
    };
    let top = el("div.stack").showing(
        |app| app.story.subject().cloned(),
        |app, subject| subject.map(|(story, thing)| about(app, story, thing)).unwrap_or_default(),
    );
    let status = el("p.quiet").attr("role", "status").text_of(status);
    let body = el("div.answers").children([top, status, hits::list()]);
    body.follow(move |app| key(subject(app)).to_string(), |node, _| node.set_scroll_top(0))
}

fn status(app: &App) -> String {
    let count: usize = app.story.groups.1.iter().map(|group| group.hits.len()).sum();
    match (app.story.subject(), count) {
        (None, _) if app.story.query.trim().is_empty() => {
            "Find a line, a person, an item, a switch or a map, by its words or as “switch 12” or “Map022”."
                .to_owned()
        }
        (_, 0) if is_busy(app) => "Searching…".to_owned(),
        (None, 0) => "Nothing in the game has these words.".to_owned(),
        (None, 1) => "1 hit".to_owned(),
        (None, _) => format!("{} hits", grouped(count)),
        (Some(_), 0) => "No script uses it.".to_owned(),
        (Some(_), 1) => "Where used: 1 place".to_owned(),
        (Some(_), _) => format!("Where used: {} places", grouped(count)),
    }
}

/// The heading of a thing's uses, with what the database says of it.
fn about(app: &App, story: Option<usize>, thing: Thing) -> Vec<El> {
    let (document, game) = (app.document(), story.and_then(|it| app.document().stories.get(it)));
    let back = tool("left", "Back in the search", "").click(|app| {
        app.story.trail.pop();
        forget_rows(app);
    });
    let (name, label) = (thing.name(document, story), thing.label(document));
    let names = el("div.grow").child(el("h2").text(&name)).children((name != label).then(|| hint(&label)));
    let detail = match (&thing, story.zip(game)) {
        (Thing::Common(number), Some((story, _))) => Some(reader::common_event(story, *number)),
        (Thing::Item(item), Some((_, game))) => game.items.get(item).map(|item| {
            let description = Codes::new(Some(game), None).plain(&item.description);
            let price = (item.price > 0).then(|| hint(&format!("Price: {} {}", item.price, game.currency)));
            el("div").child(el("p").text(&description)).children(price)
        }),
        _ => None,
    };
    [row(vec![back, names]).class("subject")].into_iter().chain(detail).collect()
}

/// The arrows go through the field and the hits, Enter in the field takes the first, and Escape closes the pane.
fn key_down(app: &mut App, event: &Event) {
    let Some(target) = event.target().and_then(|it| it.dyn_into::<HtmlElement>().ok()) else { return };
    let is = |selector: &str| target.matches(selector).unwrap_or(false);
    match event.dyn_ref::<KeyboardEvent>().filter(|it| !it.is_composing()).map(KeyboardEvent::key).as_deref()
    {
        Some("Escape") if app.story.aim.is_none() => close_search(app),
        Some("Enter") if is("[role=searchbox]") && !is_busy(app) => {
            let groups = app.story.groups.1.clone();
            groups.iter().flat_map(|group| &group.hits).take(1).for_each(|hit| go_to(app, &hit.target));
        }
        Some(arrow @ ("ArrowDown" | "ArrowUp")) if is("[role=searchbox], .hits button") => {
            let _ = neighbour(&target, arrow == "ArrowDown").map(|next| next.focus());
        }
        _ => return,
    }
    event.prevent_default();
    event.stop_propagation();
}

fn neighbour(from: &HtmlElement, is_down: bool) -> Option<HtmlElement> {
    let pane = from.closest(".finder").ok()??;
    let step = if is_down { Element::next_element_sibling } else { Element::previous_element_sibling };
    let found = match from.closest("li").ok()? {
        None => pane.query_selector(".hits button").ok()?.filter(|_| is_down),
        Some(row) => std::iter::successors(step(&row), step)
            .find_map(|row| row.query_selector("button").ok()?)
            .or_else(|| pane.query_selector("[role=searchbox]").ok()?.filter(|_| !is_down)),
    };
    Some(found?.unchecked_into())
}
