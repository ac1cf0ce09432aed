//! Labelled inputs. A value that is refused stays in its field, with the reason beside it.

use super::{El, Phase, el, typing};
use crate::app::{App, Verdict};
use retile_editor::Refusal;
use retile_model::Rgb;
use std::cell::Cell;
use std::rc::Rc;
use wasm_bindgen::JsCast;
use web_sys::{Event, HtmlElement, HtmlInputElement};

type Getter = Box<dyn Fn(&App) -> String>;
type Setter = Box<dyn Fn(&mut App, &str) -> Result<(), Refusal>>;

pub struct Field {
    label: String,
    input: El,
    event: &'static str,
    range: (i64, i64),
}

/// Selects and text areas have `value` too.
fn as_input(node: &HtmlElement) -> &HtmlInputElement {
    node.unchecked_ref()
}

fn fresh_id() -> String {
    thread_local!(static COUNT: Cell<u32> = const { Cell::new(0) });
    format!("field-{}", COUNT.replace(COUNT.get() + 1))
}

impl Field {
    fn new(label: &str, input: El) -> Self {
        Self { label: label.to_owned(), input, event: "change", range: (0, 0) }
    }

    pub fn text(label: &str) -> Self {
        Self::new(
            label,
            el("input").attr("type", "text").attr("autocomplete", "off").attr("spellcheck", "false"),
        )
    }

    pub fn lines(label: &str) -> Self {
        Self::new(label, el("textarea"))
    }

    /// A drop-down list whose options the caller makes. Its value is that of the chosen one.
    pub fn list(label: &str, select: El) -> Self {
        Self::new(label, select)
    }

    pub fn number(label: &str, least: i64, greatest: i64) -> Self {
        let input = el("input")
            .attr("type", "number")
            .attr("min", &least.to_string())
            .attr("max", &greatest.to_string());
        Self { range: (least, greatest), ..Self::new(label, input) }
    }

    pub fn slider(label: &str, least: i64, greatest: i64) -> Self {
        Self::number(label, least, greatest).attr("type", "range").live()
    }

    /// Reports every keystroke rather than the finished value.
    pub fn live(self) -> Self {
        Self { event: "input", ..self }
    }

    pub fn attr(self, name: &str, value: &str) -> Self {
        Self { input: self.input.attr(name, value), ..self }
    }

    pub fn input(self, change: impl FnOnce(El) -> El) -> Self {
        Self { input: change(self.input), ..self }
    }

    pub fn bind<V: Verdict>(
        self,
        get: impl Fn(&App) -> String + 'static,
        set: impl Fn(&mut App, &str) -> V + 'static,
    ) -> El {
        self.build(Box::new(get), Box::new(move |app, text| set(app, text).verdict()))
    }

    /// Binds the field to a whole number within its range.
    pub fn bind_number<V: Verdict>(
        self,
        get: impl Fn(&App) -> i64 + 'static,
        set: impl Fn(&mut App, i64) -> V + 'static,
    ) -> El {
        let range = self.range;
        self.bind(
            move |app| get(app).to_string(),
            move |app, text| set(app, Self::parse(text, range)?).verdict(),
        )
    }

    pub fn parse(text: &str, (least, greatest): (i64, i64)) -> Result<i64, Refusal> {
        let number = text.trim().parse().ok().filter(|number| (least..=greatest).contains(number));
        number.ok_or_else(|| format!("enter a whole number from {least} to {greatest}").into())
    }

    pub fn colour<V: Verdict>(
        label: &str,
        get: impl Fn(&App) -> Rgb + 'static,
        set: impl Fn(&mut App, Rgb) -> V + 'static,
    ) -> El {
        let field = Self::new(label, el("input").attr("type", "color"));
        field.bind(
            move |app| get(app).to_string(),
            move |app, text| set(app, text.parse().map_err(Refusal::of)?).verdict(),
        )
    }

    fn build(self, get: Getter, set: Setter) -> El {
        let (id, error_id) = (fresh_id(), fresh_id());
        let error = el("span.error").attr("id", &error_id).attr("role", "alert");
        let (input_node, error_node) = (self.input.node.clone(), error.node.clone());
        let show = move |refusal: Option<Refusal>| {
            let _ =
                input_node.set_attribute("aria-invalid", if refusal.is_some() { "true" } else { "false" });
            error_node.set_text_content(refusal.as_ref().map(|refusal| refusal.0.as_str()));
        };
        let get = Rc::new(get);
        let (clear, current, stored) = (show.clone(), get.clone(), get.clone());
        let live = self.event != "change";
        let apply = move |node: &HtmlElement, value: &str| {
            if as_input(node).value() != value {
                as_input(node).set_value(value);
            }
            clear(None);
            if !live {
                typing::mark(node, false);
            }
        };
        let input =
            self.input.attr("id", &id).attr("aria-describedby", &error_id).follow(move |app| get(app), apply);
        let (node, typed_in) = (input.node.clone(), input.node.clone());
        // A live field hands over every keystroke, but a dialog keeps its text only until it closes.
        let waits =
            if live { "dialog :is([type=text], textarea)" } else { "[type=text], [type=number], textarea" };
        let input = input.on("input", move |app, _| {
            let differs = live || as_input(&typed_in).value() != stored(app);
            typing::mark(&typed_in, differs && typed_in.matches(waits).unwrap_or(false));
        });
        let set = Rc::new(set);
        let input = input.on(self.event, move |app, _| {
            let (set, text) = (set.clone(), as_input(&node).value());
            let refusal = app.try_after_work(move |app| set(app, &text)).err();
            // The field goes back to the stored value, even if the value changed nothing, or waits for a question.
            if node.tag_name() == "SELECT" || (refusal.is_none() && !live) {
                as_input(&node).set_value(&current(app));
            }
            if !live {
                typing::mark(&node, false);
            }
            show(refusal);
        });
        el("div.field").child(el("label").attr("for", &id).text(&self.label)).child(input).child(error)
    }
}

/// A drop-down list, whose value is a position in it.
pub fn choice<V: Verdict>(
    label: &str,
    options: impl Fn(&App) -> Vec<String> + 'static,
    get: impl Fn(&App) -> usize + 'static,
    set: impl Fn(&mut App, usize) -> V + 'static,
) -> El {
    let (options, get) = (Rc::new(options), Rc::new(get));
    let chosen = get.clone();
    let build = move |app: &App, names: Vec<String>| {
        let option = |(name, position): (&String, usize)| {
            let option = el("option").attr("value", &position.to_string()).text(name);
            if position == chosen(app) { option.attr("selected", "") } else { option }
        };
        names.iter().zip(0..).map(option).collect()
    };
    let select = el("select").showing(move |app| options(app), build);
    Field { range: (0, i64::MAX), ..Field::new(label, select) }
        .bind_number(move |app| get(app) as i64, move |app, position| set(app, position as usize))
}

/// A drop-down list of named values. While `get` gives none of them, the first is shown.
pub fn choice_of<T: PartialEq, N: Into<String>, V: Verdict>(
    label: &str,
    options: impl Fn(&App) -> Vec<(T, N)> + Clone + 'static,
    get: impl Fn(&App) -> Option<T> + 'static,
    set: impl Fn(&mut App, T) -> V + 'static,
) -> El {
    let [named, read, written] = [(); 3].map(|()| options.clone());
    choice(
        label,
        move |app| named(app).into_iter().map(|(_, name)| name.into()).collect(),
        move |app| get(app).and_then(|now| read(app).iter().position(|it| it.0 == now)).unwrap_or(0),
        move |app, at| written(app).into_iter().nth(at).map_or(Ok(()), |it| set(app, it.0).verdict()),
    )
}

/// A tick box. A getter's `None` shows as mixed.
pub fn check<S: Into<Option<bool>>, V: Verdict>(
    label: &str,
    get: impl Fn(&App) -> S + 'static,
    set: impl Fn(&mut App, bool) -> V + 'static,
) -> El {
    let show = move |app: &App, node: &HtmlElement| {
        let state: Option<bool> = get(app).into();
        as_input(node).set_checked(state == Some(true));
        as_input(node).set_indeterminate(state.is_none());
    };
    let set = Rc::new(set);
    // The box acts on the click rather than the change: a refresh between the two would put the old state back.
    let toggle = move |app: &mut App, event: &Event| {
        let on = event.target().is_some_and(|input| input.unchecked_into::<HtmlInputElement>().checked());
        let set = set.clone();
        app.run(|app| app.try_after_work(move |app| set(app, on).verdict()));
    };
    let input = el("input").attr("type", "checkbox").bind(Phase::Refresh, show).on("click", toggle);
    el("label.check").child(input).text(label)
}
