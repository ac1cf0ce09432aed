//! Buttons and small pieces of layout.

use super::{Draft, El, el};
use retile_formats::{Diagnostic, Severity};

pub fn icon(name: &str) -> El {
    el("svg.icon").attr("aria-hidden", "true").child(el("use").attr("href", &format!("#i-{name}")))
}

/// A button with a label and, unless `symbol` is empty, an icon.
pub fn button(symbol: &str, label: &str) -> El {
    let button = el("button").attr("type", "button");
    let button = if symbol.is_empty() { button } else { button.child(icon(symbol)) };
    if label.is_empty() { button } else { button.child(el("span.clip").text(label)) }
}

/// A button that is an icon alone, with its name and shortcut as a tooltip.
pub fn tool(symbol: &str, label: &str, keys: &str) -> El {
    el("button.tool")
        .attr("type", "button")
        .label(label)
        .attr("title", &tooltip(label, keys))
        .child(icon(symbol))
}

pub fn tooltip(label: &str, keys: &str) -> String {
    if keys.is_empty() { label.to_owned() } else { format!("{label} ({keys})") }
}

pub fn row(children: Vec<El>) -> El {
    el("div.row").children(children)
}

pub fn stack(children: Vec<El>) -> El {
    el("div.stack").children(children)
}

pub fn pair(left: El, right: El) -> El {
    el("div.pair").child(left).child(right)
}

pub fn segments(label: &str, buttons: Vec<El>) -> El {
    el("div.segments").attr("role", "group").label(label).children(buttons)
}

pub fn toolbar(label: &str) -> El {
    el("div.toolbar").attr("role", "toolbar").label(label)
}

pub fn divider() -> El {
    el("span.divider")
}

pub fn spacer() -> El {
    el("span.grow")
}

pub fn hint(text: &str) -> El {
    el("p.quiet").text(text)
}

pub fn heading(text: &str) -> El {
    el("h3").text(text)
}

/// Something that scrolls, and so must be reachable by keyboard.
pub fn scrolling(spec: &str, label: &str) -> El {
    el(spec).attr("tabindex", "0").label(label)
}

pub fn facts(rows: impl IntoIterator<Item = (impl AsRef<str>, String)>) -> El {
    // A name that starts with spaces is a detail of the row above.
    let term = |name: &str| el(if name.starts_with("  ") { "dt.detail" } else { "dt" }).text(name);
    el("dl.facts")
        .children(rows.into_iter().flat_map(|(name, value)| [term(name.as_ref()), el("dd").text(&value)]))
}

/// A message of more bytes than this shows only its first lines, until the user asks for all of it.
const LONG: usize = 400;

pub fn message(diagnostic: &Diagnostic) -> El {
    let (symbol, class) = match diagnostic.severity {
        Severity::Note => ("info", "quiet"),
        Severity::Warning => ("warning", "warning"),
        Severity::Error => ("error", "error"),
    };
    let colon = if diagnostic.file.is_empty() { "" } else { ": " };
    let text = el("span").child(el("b").text(&diagnostic.file)).text(colon);
    let message = el("li.message").child(icon(symbol).class(class)).child(text.text(&diagnostic.message));
    if diagnostic.message.len() <= LONG {
        return message;
    }
    let is_whole = Draft::new(false);
    let [folded, named] = [is_whole.clone(), is_whole.clone()];
    let toggle = button("", "")
        .class("plain")
        .text_of(move |_| if named.get() { "Show less" } else { "Show all" }.to_owned())
        .click(move |_| is_whole.edit(|it| *it ^= true));
    message.flag("data-folded", move |_| !folded.get()).child(toggle)
}

/// Groups a number's digits, as in `12,345`.
pub fn grouped(number: usize) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}
