//! The lists in the project tree, and their rows.

use super::menu::{Item, item};
use super::{El, el, row, tool};
use crate::app::App;
use crate::app::topics::Topic;

/// A titled list, built afresh when the structures, codes or presets change.
pub fn group(title: &str, add: Option<El>, rows: fn(&App) -> Vec<El>) -> El {
    let header = row([el("h2").text(title)].into_iter().chain(add).collect());
    el("section").child(header).child(el("ul").watching(&[Topic::Extras, Topic::ListLength], rows))
}

/// A row with a button to open it, and a menu.
pub fn entry(open: El, name: &str, items: impl Fn(&App) -> Vec<Item> + 'static) -> El {
    let more = tool("more", &format!("Actions for {name}"), "").menu(items);
    el("li.item").child(open.class("plain").class("name")).child(more)
}

pub fn hide_item(hidden: bool, hide: impl Fn(&mut App, bool) + 'static) -> Item {
    item(if hidden { "eye" } else { "hidden" }, if hidden { "Show" } else { "Hide" }, move |app| {
        hide(app, !hidden)
    })
}
