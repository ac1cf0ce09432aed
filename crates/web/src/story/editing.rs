//! The fields that mend a row of a script in place.

use crate::app::App;
use crate::app::story::Editing;
use crate::browser::document;
use crate::ui::{El, Field, Memo, Phase, button, choice, el, row, tool};
use retile_editor::Refusal;
use retile_editor::maps::MOST_GIVEN;
use retile_formats::CodePage;
use retile_model::script::{Action, ItemId, Operand};
use retile_story::words::{Link, Words, kind_name};
use retile_story::{Address, Home};
use wasm_bindgen::JsCast;
use web_sys::{Event, HtmlElement, KeyboardEvent};

/// The button that starts an edit. It takes the focus back when that is over.
fn opener(button: El, editing: impl Fn(&App) -> Editing + Copy + 'static) -> El {
    let refocus = move |app: &App, node: &HtmlElement| {
        if app.story.edited.get().is_some_and(|edited| edited == editing(app)) {
            app.story.edited.set(None);
            if document().active_element().is_none_or(|active| active.tag_name() == "BODY") {
                let _ = node.focus();
            }
        }
    };
    button.click(move |app| app.story.editing = Some(editing(app))).bind(Phase::Refresh, refocus)
}

pub(super) fn pencil(editing: Editing) -> El {
    let label = match editing {
        Editing::Choice(..) => "Edit the choice",
        Editing::Gift(_) => "Change the item",
        _ => "Edit the line",
    };
    opener(tool("pencil", label, ""), move |_| editing)
}

pub(super) fn new_message(home: impl Fn(&App) -> Home + Copy + 'static) -> El {
    let editing = move |app: &App| Editing::NewMessage(home(app));
    let open = move |app: &App| app.story.editing.filter(|it| *it == editing(app));
    el("div.stack").showing(open, move |_, open| {
        let add = || opener(button("text", "Give it something to say").class("name"), editing);
        vec![open.map_or_else(add, form)]
    })
}

pub(super) fn form(editing: Editing) -> El {
    let home = match editing {
        Editing::Message(at) | Editing::Choice(at, _) | Editing::Gift(at) => at.home,
        Editing::NewMessage(home) => home,
    };
    let fields = match editing {
        Editing::Message(at) => vec![text(
            home,
            Field::lines("Line"),
            move |app| match at.action(app.document()) {
                Some(Action::Say(message)) => message.lines.join("\n"),
                _ => String::new(),
            },
            move |app, text| app.editor.set_message(at, text),
        )],
        Editing::Choice(at, position) => vec![text(
            home,
            Field::text("Choice"),
            move |app| match at.action(app.document()) {
                Some(Action::Choose { choices, .. }) => {
                    choices.get(position).map(|it| it.text.clone()).unwrap_or_default()
                }
                _ => String::new(),
            },
            move |app, text| app.editor.set_choice(at, position, text),
        )],
        Editing::NewMessage(_) => {
            vec![text(
                home,
                Field::lines("What it says"),
                |_| String::new(),
                move |app, text| app.editor.add_message(home, text),
            )]
        }
        Editing::Gift(at) => gift(at),
    };
    let has_lines = matches!(editing, Editing::Message(_) | Editing::NewMessage(_));
    let keys = match editing {
        Editing::Gift(_) => "",
        _ if has_lines => "Ctrl+Enter keeps it, Esc cancels",
        _ => "Enter keeps it, Esc cancels",
    };
    let done = button("", "Done").class("primary").click(finish);
    let mut is_new = true;
    let focus = move |_: &App, node: &HtmlElement| {
        if std::mem::take(&mut is_new) {
            let first = node.query_selector("textarea, input, select").ok().flatten();
            first.into_iter().for_each(|first| drop(first.unchecked_into::<HtmlElement>().focus()));
        }
    };
    let footer = row(vec![el("small.quiet.grow").text(keys), done]);
    let form = el("div.mending.stack.tight").children(fields).child(footer);
    form.bind(Phase::Refresh, focus).on("keydown", key_down)
}

/// A field hands over its text when it loses the focus, and that ends the edit unless it is refused.
fn text(
    home: Home,
    field: Field,
    get: impl Fn(&App) -> String + 'static,
    set: impl Fn(&mut App, &str) -> Result<(), Refusal> + 'static,
) -> El {
    let keep = move |app: &mut App, text: &str| -> Result<(), Refusal> {
        set(app, text)?;
        app.story.stop_editing();
        let story = home.story(app.document()).and_then(|story| app.document().stories.get(story));
        let code_page = story.and_then(|story| story.code_page.parse::<CodePage>().ok());
        if let Some(warning) = code_page.and_then(|code_page| code_page.check(text)) {
            app.tell(vec![warning]);
        }
        Ok(())
    };
    field.bind(get, keep)
}

/// Ends the edit, unless a field holds a value that was refused.
fn finish(app: &mut App) {
    if !matches!(document().query_selector(".mending [aria-invalid=true]"), Ok(Some(_))) {
        app.story.stop_editing();
    }
}

fn key_down(app: &mut App, event: &Event) {
    let Some(key) = event.dyn_ref::<KeyboardEvent>().filter(|it| !it.is_composing()) else { return };
    let in_input = event.target().is_some_and(|it| it.has_type::<web_sys::HtmlInputElement>());
    match key.key().as_str() {
        "Escape" => app.story.stop_editing(),
        "Enter" if in_input || key.ctrl_key() || key.meta_key() => {
            crate::browser::blur();
            let editing = app.story.editing;
            crate::ui::runtime::after(0, move |app| {
                if app.story.editing == editing {
                    finish(app);
                }
            });
        }
        _ => return,
    }
    event.prevent_default();
    event.stop_propagation();
}

fn gift(at: Address) -> Vec<El> {
    let given = move |app: &App| match at.action(app.document()) {
        Some(Action::Give { item, amount }) => {
            Some((*item, if let Operand::Number(count) = amount.count { Some(count) } else { None }))
        }
        _ => None,
    };
    let set = move |app: &mut App, item: Option<ItemId>, count: Option<i64>| {
        let item = item.or(given(app).map(|it| it.0)).ok_or("that command is no longer in the project")?;
        app.editor.set_gift(at, item, count)
    };
    let made = Memo::<_, Vec<(ItemId, String)>>::new();
    let items =
        move |app: &App| made.get(app.revisions.project, || items(app, at, given(app).map(|it| it.0)));
    let (named, placed, chosen) = (items.clone(), items.clone(), items.clone());
    let item = choice(
        "Item",
        move |app| named(app).iter().map(|it| it.1.clone()).collect(),
        move |app| placed(app).iter().position(|it| Some(it.0) == given(app).map(|it| it.0)).unwrap_or(0),
        move |app, position| set(app, chosen(app).get(position).map(|it| it.0), None),
    );
    // A game that came without its database has only numbers for its items.
    let number = Field::number("Item number", 1, 9999).bind_number(
        move |app| given(app).map_or(0, |it| it.0.number.into()),
        move |app, number| set(app, given(app).map(|it| ItemId { number: number as u32, ..it.0 }), None),
    );
    let has_names = move |app: &App| items(app).len() > 1;
    let count = Field::number("Count", 1, MOST_GIVEN).attr("placeholder", "By variable").bind(
        move |app| given(app).and_then(|it| it.1).map(|count| count.to_string()).unwrap_or_default(),
        move |app, text| set(app, None, Some(Field::parse(text, (1, MOST_GIVEN))?)),
    );
    vec![item.shown(has_names.clone()), number.shown(move |app| !has_names(app)), count]
}

/// The game's items that have a name, and the one that is given now.
fn items(app: &App, at: Address, given: Option<ItemId>) -> Vec<(ItemId, String)> {
    let words = Words::new(app.document()).at(at.home);
    let named =
        words.story.iter().flat_map(|story| &story.items).filter(|(_, item)| !item.name.trim().is_empty());
    let all = std::collections::BTreeSet::from_iter(named.map(|(id, _)| *id).chain(given));
    let name = |id: ItemId| {
        format!("{} ({} {})", words.name(Link::Item(id)), kind_name(id.kind).to_lowercase(), id.number)
    };
    all.into_iter().map(|id| (id, name(id))).collect()
}
