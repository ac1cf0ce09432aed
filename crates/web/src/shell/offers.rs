//! Everything that the command search offers. Menus, buttons and fields are read from the page, folded or not, so that
//! a new control is found without being declared twice.

use super::{command_search, commands};
use crate::app::App;
use crate::app::view::Tab;
use crate::browser::{document, pause};
use crate::ui::menu::{self, Action, Item, item};
use crate::{export, map, tileset};
use retile_formats::export::format_menu;
use rustc_hash::FxHashSet;
use std::rc::Rc;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};

const BARS: &str = ".topbar, .toolbar, .tools, .tree, .inspector, .status";
const CONTROLS: &str = "button, summary, label";
/// These hold the project's contents rather than commands. Of the tree's rows, only the current one's menu counts.
const CONTENTS: &str = "[hidden], .help, .readout, .cards, .recent-tiles, .swatches, .script, .property, \
    li:not(.tree li:has([aria-current])), .tree .name";

pub struct Offer {
    pub symbol: String,
    pub label: String,
    /// Where in the page it is, or what it needs.
    pub place: String,
    pub keys: String,
    /// `None` where it cannot be used now.
    pub action: Option<Action>,
}

impl Offer {
    fn of(Item { symbol, label, keys, action }: Item, place: &str) -> Self {
        Self { symbol: symbol.to_owned(), label, place: place.to_owned(), keys: keys.to_owned(), action }
    }

    fn plain_label(&self) -> String {
        self.label.trim_end_matches('…').to_owned()
    }
}

fn around(node: &Element, selector: &str) -> Option<Element> {
    node.closest(selector).ok()?
}

fn name(node: &Element) -> String {
    node.get_attribute("aria-label").or_else(|| node.text_content()).unwrap_or_default().trim().to_owned()
}

/// The elements inside `parent` that are controls, in the page's order.
fn collect_controls(parent: &Element, found: &mut Vec<Element>) {
    for child in std::iter::successors(parent.first_element_child(), Element::next_element_sibling) {
        if child.matches(CONTENTS).unwrap_or(true) {
            continue;
        } else if !child.matches(CONTROLS).unwrap_or(false) {
            collect_controls(&child, found);
        } else if around(&child, BARS).is_some() {
            found.push(child);
        }
    }
}

/// Presses a button, or unfolds a section or field and moves to it.
fn reach(app: &mut App, node: &HtmlElement) {
    let is_button = node.matches("button").unwrap_or(false);
    for pane in ["tree", "inspector"] {
        if !is_button && around(node, &format!(".{pane}")).is_some() {
            app.pane = pane;
        }
    }
    let node = node.clone();
    // The search has to be gone first, since the page behind a dialog takes no focus.
    wasm_bindgen_futures::spawn_local(async move {
        pause(0).await;
        while let Some(folded) = around(&node, "details:not([open])") {
            let _ = folded.set_attribute("open", "");
        }
        if !is_button {
            node.scroll_into_view();
        }
        if node.matches("summary").unwrap_or(false) { drop(node.focus()) } else { node.click() }
    });
}

fn of_control(app: &App, node: Element) -> Vec<Offer> {
    let label = name(&node);
    if node.has_attribute("aria-haspopup") {
        return menu::items_of(app, &node).into_iter().map(|item| Offer::of(item, &label)).collect();
    }
    let section = node.parent_element().and_then(|parent| match node.matches(".section > summary") {
        Ok(true) => None,
        _ => around(&parent, "details.section")?.first_element_child(),
    });
    let place = section.map(|it| name(&it)).or_else(|| around(&node, BARS)?.get_attribute("aria-label"));
    let title = node.get_attribute("title").unwrap_or_default();
    let keys =
        title.strip_suffix(')').and_then(|it| it.rsplit_once(" (")).map_or("", |(_, keys)| keys).to_owned();
    let symbol = node.query_selector("use").ok().flatten().and_then(|it| it.get_attribute("href"));
    let symbol = symbol.as_deref().map_or("sliders", |it| it.trim_start_matches("#i-")).to_owned();
    let is_usable = !node.matches(":disabled, [aria-disabled]").unwrap_or(false);
    let action: Action = Rc::new(move |app| reach(app, node.unchecked_ref()));
    vec![Offer { symbol, label, place: place.unwrap_or_default(), keys, action: is_usable.then_some(action) }]
}

fn exports(app: &App) -> Vec<Offer> {
    let groups = format_menu(app.document()).into_iter();
    let formats = groups.flat_map(|group| group.formats.into_iter().map(move |format| (group.title, format)));
    let offer = |(title, (id, writer)): (&str, (&'static str, &retile_formats::export::Writer))| {
        let open = item("export", &format!("Export: {}", writer.name), move |app| export::open_as(app, id));
        Offer::of(open.enabled(app.is_working()), title)
    };
    formats.map(offer).collect()
}

fn tabs(app: &App) -> Vec<Offer> {
    let document = app.document();
    let maps = document.maps.iter().filter(|it| !it.hidden).map(|it| (Tab::Map(it.id), &it.name, "Map"));
    let sets =
        document.own_tilesets().filter(|it| !it.hidden).map(|it| (Tab::Tileset(it.id), &it.name, "Tileset"));
    let offer = |(tab, name, kind): (Tab, &String, &str)| {
        Offer::of(item(tab.symbol(), name, move |app| app.show(tab)), kind)
    };
    maps.chain(sets).map(offer).collect()
}

pub fn all(app: &App) -> Vec<Offer> {
    let mut controls = Vec::new();
    document().get_element_by_id("app").inspect(|page| collect_controls(page, &mut controls));
    let mut offers = Vec::from_iter(controls.into_iter().flat_map(|node| of_control(app, node)));
    offers.extend(exports(app));
    for (items, is_in_view, place, need) in [
        (map::tucked_commands(app), app.current_map().is_some(), "Map tools", "Needs a map in view"),
        (tileset::menu(app), app.current_tileset().is_some(), "Tiles", "Needs a tileset in view"),
    ] {
        let place = if is_in_view { place } else { need };
        offers.extend(items.into_iter().map(|item| Offer::of(item.enabled(is_in_view), place)));
    }
    let mut seen = FxHashSet::default();
    // A single word, such as “Delete”, may name different commands in different places.
    let place =
        |it: &Offer| if it.label.contains(' ') { String::new() } else { format!("{}{}", it.symbol, it.keys) };
    offers.retain(|it| seen.insert(format!("{}\n{}", it.plain_label(), place(it))));
    // A shortcut is listed only where no control has its name. The active groups are asked first.
    let mut seen = FxHashSet::from_iter(offers.iter().map(Offer::plain_label));
    for is_active in [true, false] {
        for group in commands::GROUPS.iter().filter(|group| (group.active)(app) == is_active) {
            let place = if is_active { group.title.to_owned() } else { format!("Only in: {}", group.title) };
            let shortcuts = group.commands.iter().map(|&(keys, label, action)| {
                Offer::of(item("keyboard", label, action).keys(keys).enabled(is_active), &place)
            });
            offers.extend(shortcuts.filter(|it| seen.insert(it.plain_label())));
        }
    }
    offers.extend(tabs(app));
    offers.retain(|it| !it.label.is_empty() && it.plain_label() != command_search::TITLE);
    offers
}
