//! What the user is asked before a folder is written, and when a file has changed on both sides.

use super::reloading::reload;
use super::saving::{Planned, write};
use super::with_access;
use crate::app::App;
use crate::app::link::Role;
use crate::ui::{El, button, dialog, el, heading, hint, icon, message, scrolling};
use retile_formats::linked::{BACKUPS, FileChange};
use retile_formats::{counted, summed_up};
use retile_model::OrderBy;
use std::rc::Rc;

const MOST_LISTED: usize = 100;
const THEIRS: &str = "Take the folder's version";

/// Each row is a path, a remark, and whether that is a warning.
fn file_list(rows: Vec<(&str, &str, bool)>) -> El {
    let row = |&(path, remark, warns): &(&str, &str, bool)| {
        let (symbol, class) = if warns { ("warning", "warning") } else { ("file", "quiet") };
        let inside = path.split_once('/').map_or(path, |(_, inside)| inside);
        el("li").children([
            icon(symbol).class(class),
            el("span.grow").text(inside),
            el("span").class(class).text(remark),
        ])
    };
    let more =
        rows.len().checked_sub(MOST_LISTED + 1).map(|more| el("li").text(&format!("…and {} more", more + 1)));
    scrolling("ul.scroll.changes", "Files").children(rows.iter().take(MOST_LISTED).map(row).chain(more))
}

fn row_of(change: &FileChange) -> (&str, &str, bool) {
    let remark = match change {
        FileChange { is_conflict: true, .. } => "changed in the folder",
        FileChange { is_removal: true, .. } => "removed",
        FileChange { version: None, .. } => "new",
        _ => "replaced",
    };
    (&change.path, remark, change.is_conflict)
}

fn choice(label: &str, action: impl Fn(&mut App) + 'static) -> El {
    let action: Box<dyn Fn(&mut App)> = Box::new(action);
    button("", label).click(move |app| {
        dialog::close(app);
        action(app);
    })
}

pub fn before_saving(app: &mut App, planned: Rc<Planned>) {
    dialog::open(app, move |_| {
        let (link, save, is_source) =
            (&planned.answer.link, &planned.answer.save, planned.role == Role::Source);
        let (conflicts, mut body, mut footer) =
            (save.conflicts(), Vec::new(), vec![choice("Cancel", |_| {})]);
        if !link.is_agreed && is_source {
            body.push(el("p").text("From now on, Ctrl+S writes the files that you have changed into this folder, each in its own format. It touches no others."));
            footer.push(choice("Download the project instead", crate::export::download_project));
        }
        if !conflicts.is_empty() {
            let count = counted(conflicts.len(), "file");
            body.push(
                el("p").text(&format!("This would overwrite what another program wrote into {count}.")),
            );
        }
        let mut rows = Vec::from_iter(save.changes.iter().map(row_of));
        rows.order_by(|row| !row.2);
        body.push(if rows.is_empty() { hint("No file has changed so far.") } else { file_list(rows) });
        if save.changes.iter().any(|change| change.backup.is_some()) {
            body.push(hint(&format!("The game's old files are first copied into its folder “{BACKUPS}”.")));
        }
        if !save.losses.is_empty() {
            let losses = scrolling("ul.scroll", "What the files cannot hold");
            body.extend([
                heading("What the files cannot hold"),
                losses.children(summed_up(&save.losses).iter().map(message)),
            ]);
        }
        let agreed = planned.clone();
        let agree = move |app: &mut App| {
            let planned = agreed.clone();
            with_access(app, planned.role, true, |app| write(app, planned));
        };
        if conflicts.is_empty() {
            footer.push(choice("Save", agree).class("primary").attr("autofocus", ""));
        } else {
            let overwrite = choice(&format!("Overwrite {}", counted(conflicts.len(), "file")), agree);
            footer.extend(is_source.then(|| choice(THEIRS, move |app| reload(app, conflicts.clone(), true))));
            footer.push(overwrite.class("primary"));
        }
        let title = format!("{} into “{}”?", if is_source { "Save" } else { "Export" }, link.name);
        dialog::panel(&title, body, footer).class("linking")
    });
}

pub fn about_conflicts(app: &mut App, paths: Vec<String>) {
    dialog::open(app, move |_| {
        let taken = paths.clone();
        let body = vec![
            el("p").text(&format!(
                "Another program has changed {} that you have edited here.",
                counted(paths.len(), "file")
            )),
            file_list(paths.iter().map(|path| (path.as_str(), "", true)).collect()),
            hint(
                "If you take the folder's version, Undo brings yours back. If you keep yours, saving asks before it overwrites the other.",
            ),
        ];
        let footer =
            vec![choice("Keep mine", |_| {}), choice(THEIRS, move |app| reload(app, taken.clone(), true))];
        dialog::panel("Changed here and in the folder", body, footer).class("linking")
    });
}
