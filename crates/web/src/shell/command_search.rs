//! The search over all commands, behind Ctrl+K.

use super::offers::{self, Offer};
use crate::app::App;
use crate::ui::{Draft, El, dialog, el, hint, icon};
use retile_editor::command_search::{Named, find_commands};
use std::rc::Rc;
use wasm_bindgen::JsCast;
use web_sys::{HtmlInputElement, KeyboardEvent};

pub const TITLE: &str = "Find a command";
const LIST: &str = "commands";
const MOST_SHOWN: usize = 60;

#[derive(Clone)]
struct Search {
    offers: Rc<[Offer]>,
    /// The positions in `offers` of the rows.
    found: Draft<Vec<usize>>,
    /// The row that Enter runs.
    marked: Draft<usize>,
}

impl Search {
    fn look_for(&self, query: &str) {
        let names = self.offers.iter().map(|offer| Named {
            label: &offer.label,
            place: &offer.place,
            is_available: offer.action.is_some(),
        });
        let mut found = find_commands(&Vec::from_iter(names), query);
        found.truncate(MOST_SHOWN);
        self.found.edit(|it| *it = found);
        self.marked.edit(|it| *it = 0);
    }

    fn run(&self, app: &mut App, row: usize) {
        if let Some(action) = self.found.get().get(row).and_then(|&at| self.offers[at].action.clone()) {
            dialog::close(app);
            app.after_work(false, move |app| action(app));
        }
    }

    fn key_down(&self, app: &mut App, event: &KeyboardEvent) {
        let rows = self.found.get().len().max(1);
        match event.key().as_str() {
            "ArrowDown" => self.marked.edit(|it| *it = (*it + 1) % rows),
            "ArrowUp" => self.marked.edit(|it| *it = (*it + rows - 1) % rows),
            "Enter" if !event.is_composing() => self.run(app, self.marked.get()),
            _ => return,
        }
        event.prevent_default();
        // With the dialog closed, the window would take Enter for one of its own shortcuts.
        event.stop_propagation();
    }

    fn row(&self, row: usize, offer: &Offer) -> El {
        let (marked, search) = (self.marked.clone(), self.clone());
        let is_marked = move |_: &App| marked.get() == row;
        let option = el("li").attr("role", "option").attr("id", &format!("{LIST}-{row}")).children([
            icon(&offer.symbol),
            el("span.clip").text(&offer.label).current(is_marked.clone()),
            el("small.quiet.clip").text(&offer.place),
            el("kbd").attr("aria-hidden", "true").text(&offer.keys),
        ]);
        let option = if offer.action.is_some() { option } else { option.attr("aria-disabled", "true") };
        option.flag("aria-selected", is_marked).click(move |app| search.run(app, row))
    }

    fn dialog(&self) -> El {
        let input = el("input").label("Command");
        let node: HtmlInputElement = input.node.clone().unchecked_into();
        let attributes = [
            ("type", "text"),
            ("role", "combobox"),
            ("aria-expanded", "true"),
            ("aria-controls", LIST),
            ("autofocus", ""),
            ("autocomplete", "off"),
            ("spellcheck", "false"),
            ("placeholder", "A tool, a format, a setting or a map"),
        ];
        let [typed, keyed, active, listed, built, scrolled, empty] = [(); 7].map(|()| self.clone());
        let input = attributes
            .iter()
            .fold(input, |input, (name, value)| input.attr(name, value))
            .attr_of("aria-activedescendant", move |_| match active.found.get().is_empty() {
                true => String::new(),
                false => format!("{LIST}-{}", active.marked.get()),
            })
            .on("input", move |_, _| typed.look_for(&node.value()))
            .on("keydown", move |app, event| keyed.key_down(app, event.unchecked_ref()));
        let list = el("ul").attr("id", LIST).attr("role", "listbox").label("Commands").showing(
            move |_| listed.found.get(),
            move |_, found| {
                found.iter().enumerate().map(|(row, &at)| built.row(row, &built.offers[at])).collect()
            },
        );
        let list = list.scrolled_to(move |_| (scrolled.marked.get(), scrolled.found.get()));
        let none = hint("No command has these words.").shown(move |_| empty.found.get().is_empty());
        dialog::panel(TITLE, vec![input, none, list], Vec::new()).class("commands")
    }
}

pub fn open(app: &mut App) {
    if app.dialogs.any() {
        return;
    }
    let search =
        Search { offers: offers::all(app).into(), found: Draft::default(), marked: Draft::default() };
    search.look_for("");
    dialog::open(app, move |_| search.dialog());
}
