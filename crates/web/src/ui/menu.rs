//! Pop-up menus.

use super::{El, Phase, Verdict, button, dialog, el};
use crate::app::App;
use crate::browser::{document, window};
use std::cell::Cell;
use std::rc::Rc;
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, HtmlElement, KeyboardEvent};

pub type Action = Rc<dyn Fn(&mut App)>;
type Items = Rc<dyn Fn(&App) -> Vec<Item>>;

/// The event that asks a button for its menu, which it leaves in `ANSWER`.
const QUESTION: &str = "menu-items";

thread_local!(static ANSWER: Cell<Option<Items>> = const { Cell::new(None) });

#[derive(Clone)]
pub struct Item {
    pub symbol: &'static str,
    pub label: String,
    pub keys: &'static str,
    /// `None` for a disabled item, or with no label for a line.
    pub action: Option<Action>,
}

/// If the action answers with a refusal, that is shown.
pub fn item<V: Verdict>(symbol: &'static str, label: &str, action: impl Fn(&mut App) -> V + 'static) -> Item {
    Item { symbol, label: label.to_owned(), keys: "", action: Some(Rc::new(move |app| app.run(&action))) }
}

pub fn line() -> Item {
    Item { symbol: "", label: String::new(), keys: "", action: None }
}

impl Item {
    pub fn keys(self, keys: &'static str) -> Self {
        Self { keys, ..self }
    }

    pub fn enabled(self, enabled: bool) -> Self {
        Self { action: self.action.filter(|_| enabled), ..self }
    }

    fn build(&self) -> El {
        if self.label.is_empty() {
            return el("hr");
        }
        let entry = button(self.symbol, &self.label).class("plain").attr("role", "menuitem");
        let entry = entry.child(el("kbd").attr("aria-hidden", "true").text(self.keys));
        let Some(action) = self.action.clone() else { return entry.attr("disabled", "") };
        entry.click(move |app| {
            dialog::close(app);
            action(app);
        })
    }
}

impl El {
    /// Opens a menu under the element when it is clicked.
    pub fn menu(self, items: impl Fn(&App) -> Vec<Item> + 'static) -> Self {
        let (node, items): (_, Items) = (self.node.clone(), Rc::new(items));
        let answer = items.clone();
        let button = self.listen(&node, QUESTION, move |_| ANSWER.set(Some(answer.clone())));
        button.attr("aria-haspopup", "menu").click(move |app| {
            let place = node.get_bounding_client_rect();
            open(app, (place.left(), place.bottom() + 2.0), items(app));
        })
    }
}

/// What the menu of a button would offer now.
pub fn items_of(app: &App, button: &Element) -> Vec<Item> {
    let _ = Event::new(QUESTION).and_then(|event| button.dispatch_event(&event));
    ANSWER.take().map(|items| items(app)).unwrap_or_default()
}

/// Opens a menu at a point of the window.
pub fn open(app: &mut App, (x, y): (f64, f64), items: Vec<Item>) {
    let keep_in_view = move |_: &App, node: &HtmlElement| {
        let room = |size: Result<wasm_bindgen::JsValue, _>| {
            size.ok().and_then(|size| size.as_f64()).unwrap_or(0.0) - 8.0
        };
        let left = x.min(room(window().inner_width()) - f64::from(node.offset_width())).max(0.0);
        let top = y.min(room(window().inner_height()) - f64::from(node.offset_height())).max(0.0);
        let _ = node.style().set_property("inset", &format!("{}px auto auto {}px", top as i32, left as i32));
    };
    let dismiss = |app: &mut App, event: &Event| {
        if event.target() == event.current_target() {
            dialog::close(app);
        }
    };
    dialog::open(app, move |_| {
        let list = el("div").attr("role", "menu").label("Actions").children(items.iter().map(Item::build));
        el("dialog.menu")
            .label("Menu")
            .child(list.on("keydown", |_, event| move_focus(event.unchecked_ref())))
            .bind(Phase::Paint, keep_in_view)
            .on("pointerdown", dismiss)
            .on("contextmenu", |_, event| event.prevent_default())
    });
}

fn move_focus(event: &KeyboardEvent) {
    let step: fn(&Element) -> Option<Element> = match event.key().as_str() {
        "ArrowDown" => |at| at.next_element_sibling().or_else(|| at.parent_element()?.first_element_child()),
        "ArrowUp" => |at| at.previous_element_sibling().or_else(|| at.parent_element()?.last_element_child()),
        _ => return,
    };
    event.prevent_default();
    let mut following = std::iter::successors(document().active_element(), step).skip(1).take(64);
    if let Some(next) = following.find(|next| next.matches("button:enabled").unwrap_or(false)) {
        let _ = next.unchecked_into::<HtmlElement>().focus();
    }
}
