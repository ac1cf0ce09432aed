//! The question whether dropped maps replace the open ones of their names.

use crate::app::App;
use crate::ui::{button, dialog, el, hint};
use retile_formats::counted;
use retile_model::MapId;
use std::rc::Rc;

const MOST_NAMED: usize = 8;

/// It is told whether to replace the maps, rather than keep both.
type Answer = Rc<dyn Fn(&mut App, bool)>;

pub fn ask(app: &mut App, maps: &[MapId], answer: Answer) {
    let named = maps.iter().take(MOST_NAMED).filter_map(|&map| app.document().map(map));
    let names = Vec::from_iter(named.map(|map| format!("“{}”", map.name))).join(", ");
    let rest = if maps.len() > MOST_NAMED {
        format!(" and {} more", maps.len() - MOST_NAMED)
    } else {
        String::new()
    };
    let (title, verb) = match maps.len() {
        1 => ("Replace the map?".to_owned(), "Replace map"),
        count => (format!("Replace {}?", counted(count, "map")), "Replace maps"),
    };
    dialog::open(app, move |_| {
        let choice = |label: &str, replaces: bool| {
            let answer = answer.clone();
            button("", label).click(move |app| {
                dialog::close(app);
                answer(app, replaces);
            })
        };
        let body = vec![
            el("p").text(&format!("This drop has another version of {names}{rest}.")),
            hint(
                "Replacing also takes the drop's versions of open tilesets and sheets. Undo brings yours back.",
            ),
        ];
        let cancel = button("", "Cancel").click(dialog::close);
        dialog::panel(
            &title,
            body,
            vec![cancel, choice("Keep both", false), choice(verb, true).class("primary")],
        )
    });
}
