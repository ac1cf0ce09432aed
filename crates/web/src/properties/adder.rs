//! The line in which a new property or field is named, where it will be.

use crate::app::App;
use crate::ui::{Draft, El, Field, Phase, el, tool};
use retile_editor::Refusal;
use retile_editor::properties::{kind_name, kinds};
use retile_model::Property;
use std::rc::Rc;
use wasm_bindgen::JsCast;
use web_sys::{HtmlElement, KeyboardEvent};

#[derive(Clone, Default)]
struct Typed {
    is_open: bool,
    wants_focus: bool,
    opener: Option<HtmlElement>,
    name: String,
    kind: usize,
    refusal: String,
}

/// It stays open after an addition, so that a whole list of names can be typed.
#[derive(Clone, Default)]
pub struct Adder(Draft<Typed>);

type Add = Rc<dyn Fn(&mut App, &str, Option<Property>) -> Result<(), Refusal>>;

impl Adder {
    /// The names of the types to choose from. An enum that is yet to be made comes after those of [`kinds`].
    pub fn kind_names(app: &App, with_new_enum: bool) -> Vec<String> {
        let names = kinds(&app.document().types).into_iter().map(|kind| kind_name(&kind));
        names.chain(with_new_enum.then(|| "New enum".to_owned())).collect()
    }

    pub fn opener(&self, button: El) -> El {
        let (read, written) = (self.0.clone(), self.0.clone());
        self.0.edit(|it| it.opener = Some(button.node.clone()));
        button
            .attr_of("aria-expanded", move |_| read.edit(|it| it.is_open).to_string())
            .click(move |_| written.edit(|it| (it.is_open, it.wants_focus) = (true, true)))
    }

    fn close(&self) {
        let opener = self.0.edit(|it| {
            (it.is_open, it.name, it.refusal) = Default::default();
            it.opener.clone()
        });
        opener.into_iter().for_each(|opener| drop(opener.focus()));
    }

    /// `add` is given the name and the type, which is `None` for a new enum.
    pub fn form(
        &self,
        noun: &'static str,
        has_name: bool,
        with_new_enum: bool,
        add: impl Fn(&mut App, &str, Option<Property>) -> Result<(), Refusal> + 'static,
    ) -> El {
        let (adder, add): (_, Add) = (self.clone(), Rc::new(add));
        let (read, focused) = (self.0.clone(), self.0.clone());
        let build = move |_: &App, is_open: bool| {
            Vec::from_iter(is_open.then(|| adder.controls(noun, has_name, with_new_enum, add.clone())))
        };
        let focus = move |_: &App, node: &HtmlElement| {
            if focused.edit(|it| std::mem::take(&mut it.wants_focus)) {
                let first = node.query_selector("input, select").ok().flatten();
                first.into_iter().for_each(|it| drop(it.unchecked_into::<HtmlElement>().focus()));
            }
        };
        el("div.adder").showing(move |_| read.edit(|it| it.is_open), build).bind(Phase::Refresh, focus)
    }

    fn controls(&self, noun: &str, has_name: bool, with_new_enum: bool, add: Add) -> El {
        let (typed, shown) = (self.0.clone(), self.0.clone());
        let submit = move |app: &mut App| {
            let (typed, add) = (typed.clone(), add.clone());
            app.after_work(false, move |app| {
                let Typed { name, kind, .. } = typed.get();
                let kind = kinds(&app.document().types).into_iter().nth(kind);
                let done = add(app, &name, kind);
                typed.edit(|it| {
                    it.wants_focus = true;
                    match done {
                        Ok(()) => (it.name, it.refusal) = Default::default(),
                        Err(refusal) => it.refusal = refusal.0,
                    }
                });
            });
        };
        let name = Field::text(&format!("Name of the new {noun}")).attr("placeholder", "Name");
        let name = has_name.then(|| self.0.text(name, |it| &mut it.name).class("bare"));
        let kinds = move |app: &App| Self::kind_names(app, with_new_enum);
        let kind = self.0.choice(&format!("Type of the new {noun}"), kinds, |it| &mut it.kind).class("bare");
        let (by_key, by_button) = (self.clone(), self.clone());
        let inputs = el("div.contents").children(name).child(kind);
        let accept = tool("check", &format!("Add the {noun}"), "Enter").click(submit.clone());
        let inputs = inputs.on("keydown", move |app, event| {
            match event.unchecked_ref::<KeyboardEvent>().key().as_str() {
                "Enter" => submit(app),
                "Escape" => by_key.close(),
                _ => return,
            }
            event.prevent_default();
            event.stop_propagation();
        });
        let close = tool("close", "Stop adding", "Esc").click(move |_| by_button.close());
        let refusal =
            el("p.error").attr("role", "alert").text_of(move |_| shown.edit(|it| it.refusal.clone()));
        el("div").child(el("div.row").children([inputs, accept, close])).child(refusal)
    }
}
