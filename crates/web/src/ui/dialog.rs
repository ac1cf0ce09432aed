//! Modal dialogs. They stack, so that one may ask a question over another.

use super::draft::Draft;
use super::runtime::after;
use super::{El, Phase, Verdict, button, el, hint, tool};
use crate::app::App;
use retile_model::Image;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use wasm_bindgen::JsCast;
use web_sys::{HtmlDialogElement, HtmlElement};

/// The most dialogs open at once: a dialog, a form over it, a question over that, and the manual.
const DEPTH: usize = 4;

pub type TakeImages = Rc<dyn Fn(&mut App, Vec<Image>)>;
type Builder = Rc<dyn Fn(&App) -> El>;

#[derive(Clone)]
struct Content {
    build: Builder,
    /// This is set if the dialog takes dropped images for itself.
    take_images: Option<TakeImages>,
}

thread_local!(static CONTENTS: RefCell<BTreeMap<u32, Content>> = const { RefCell::new(BTreeMap::new()) });

fn content(number: u32) -> Option<Content> {
    CONTENTS.with_borrow(|all| all.get(&number).cloned())
}

/// Lets go of what closed dialogs held.
pub fn settle(app: &App) {
    CONTENTS.with_borrow_mut(|all| all.retain(|number, _| app.dialogs.open.contains(number)));
}

/// Sends dropped images to the dialog just opened, while it is on top.
pub fn take_images(take: impl Fn(&mut App, Vec<Image>) + 'static) {
    CONTENTS.with_borrow_mut(|all| {
        all.last_entry().map(|last| last.into_mut().take_images = Some(Rc::new(take)))
    });
}

pub fn image_taker(app: &App) -> Option<TakeImages> {
    content(*app.dialogs.open.last()?)?.take_images
}

pub fn open(app: &mut App, build: impl Fn(&App) -> El + 'static) {
    app.toast.1.clear();
    (app.dialogs.steps_before, app.dialogs.has_undone) = (app.editor.steps(), false);
    app.dialogs.count += 1;
    app.dialogs.open.truncate(DEPTH - 1);
    app.dialogs.open.push(app.dialogs.count);
    let content = Content { build: Rc::new(build), take_images: None };
    CONTENTS.with_borrow_mut(|all| all.insert(app.dialogs.count, content));
}

/// The titles of the open dialogs, the topmost last.
pub fn titles() -> Vec<String> {
    let title = |level| {
        let selector = format!(".dialogs > :nth-child({level}) > dialog[open]");
        crate::browser::document().query_selector(&selector).ok()??.get_attribute("aria-label")
    };
    (1..=DEPTH).filter_map(title).collect()
}

/// Closes the topmost dialog.
pub fn close(app: &mut App) {
    app.dialogs.open.pop();
}

pub fn host() -> El {
    let level = |level: usize| {
        let host = el("div");
        let node = host.node.clone();
        let id = move |app: &App| app.dialogs.open.get(level).copied();
        // Closing before removing gives the focus back to what had it.
        let close_old = move |_: &HtmlElement, _: &str| {
            node.first_element_child()
                .into_iter()
                .for_each(|old| old.unchecked_into::<HtmlDialogElement>().close());
        };
        host.follow(move |app| id(app).unwrap_or(0).to_string(), close_old).showing(id, |app, id| {
            Vec::from_iter(id.and_then(|id| Some(shown((content(id)?.build)(app), id))))
        })
    };
    el("div.dialogs").children((0..DEPTH).map(level))
}

fn shown(dialog: El, id: u32) -> El {
    let mut opened = false;
    let show = move |_: &App, node: &HtmlElement| {
        if !std::mem::replace(&mut opened, true) {
            let _ = node.unchecked_ref::<HtmlDialogElement>().show_modal();
            let first = node.query_selector("input[autofocus]").ok().flatten();
            first.into_iter().for_each(|input| input.unchecked_into::<web_sys::HtmlInputElement>().select());
            after(0, |_| {});
        }
    };
    dialog.bind(Phase::Refresh, show).on("close", move |app, _| app.dialogs.open.retain(|open| *open != id))
}

fn frame(title: &str, form: El, body: Vec<El>, footer: Vec<El>) -> El {
    let header = el("header").child(el("h2").text(title)).child(tool("close", "Close", "Esc").click(close));
    let body = el("div.body").attr("tabindex", "0").attr("role", "group").label(title).children(body);
    let form = form.attr("novalidate", "").child(header).child(body);
    el("dialog").label(title).child(if footer.is_empty() {
        form
    } else {
        form.child(el("footer").children(footer))
    })
}

/// A dialog whose controls act at once.
pub fn panel(title: &str, body: Vec<El>, footer: Vec<El>) -> El {
    frame(title, el("form").on("submit", |_, event| event.prevent_default()), body, footer)
}

/// Shows what [`App::say`] says, which the dialog would otherwise cover.
pub fn problem() -> El {
    el("p.error").attr("role", "alert").text_of(|app| app.toast.1.clone())
}

pub fn done() -> El {
    button("", "Done").class("primary").click(close)
}

/// A dialog that acts when accepted, and stays open with the reason if that is refused.
/// The form can be accepted only while `ready` says so.
pub fn form<V: Verdict>(
    title: &str,
    body: Vec<El>,
    verb: &str,
    ready: impl Fn(&App) -> bool + 'static,
    accept: impl Fn(&mut App) -> V + 'static,
) -> El {
    form_with(title, body, None, verb, ready, accept)
}

/// A [`form`] with another button before the one that accepts it.
pub fn form_with<V: Verdict>(
    title: &str,
    body: Vec<El>,
    other: Option<El>,
    verb: &str,
    ready: impl Fn(&App) -> bool + 'static,
    accept: impl Fn(&mut App) -> V + 'static,
) -> El {
    let (form, error) = (el("form"), el("p.error").attr("role", "alert"));
    let (form_node, error_node) = (form.node.clone(), error.node.clone());
    let stale = error_node.clone();
    let form = form.listen(&form_node, "input", move |_| stale.set_text_content(None));
    let form = form.on("submit", move |app, event| {
        event.prevent_default();
        if let Ok(Some(invalid)) = form_node.query_selector("[aria-invalid=true]") {
            let _ = invalid.unchecked_into::<HtmlElement>().focus();
            return;
        }
        let id = app.dialogs.open.last().copied();
        match accept(app).verdict() {
            Ok(()) => app.dialogs.open.retain(|open| Some(*open) != id),
            Err(refusal) => error_node.set_text_content(Some(&refusal.0)),
        }
    });
    let submit = button("", verb).class("primary").attr("type", "submit").enabled(ready);
    frame(
        title,
        form,
        body,
        [error, button("", "Cancel").click(close)].into_iter().chain(other).chain([submit]).collect(),
    )
}

pub fn confirm<V: Verdict>(
    app: &mut App,
    title: &str,
    text: &str,
    verb: &'static str,
    accept: impl Fn(&mut App) -> V + 'static,
) {
    let (title, text, accept) = (title.to_owned(), text.to_owned(), Rc::new(accept));
    open(app, move |_| {
        let accept = accept.clone();
        form(&title, text.lines().map(hint).collect(), verb, |_| true, move |app| accept(app))
    });
}

pub fn ask_name<V: Verdict>(
    app: &mut App,
    title: &'static str,
    name: &str,
    accept: impl Fn(&mut App, &str) -> V + 'static,
) {
    ask(
        app,
        (title, "OK"),
        name.to_owned(),
        |_, name| vec![name.name(|it| it)],
        move |app, name| accept(app, &name),
    );
}

/// A [`form`] over values of its own, which `accept` is given.
pub fn ask<T: Clone + 'static, V: Verdict>(
    app: &mut App,
    (title, verb): (&'static str, &'static str),
    start: T,
    fields: impl Fn(&App, &Draft<T>) -> Vec<El> + 'static,
    accept: impl Fn(&mut App, T) -> V + 'static,
) {
    let (draft, accept) = (Draft::new(start), Rc::new(accept));
    open(app, move |app| {
        let (typed, accept) = (draft.clone(), accept.clone());
        form(title, fields(app, &draft), verb, |_| true, move |app| accept(app, typed.get()))
    });
}
