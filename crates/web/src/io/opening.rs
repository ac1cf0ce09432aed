//! From a drop, a pick or a paste to an open project.

use super::bridge::{self, Listed};
use super::projects;
use crate::app::{App, Screen};
use crate::ui::dialog::{self, TakeImages};
use crate::ui::{El, el, runtime};
use crate::view::Tab;
use js_sys::{Array, Promise};
use retile_formats::{
    Diagnostic, InputFile, Opened, check_drop, decode_image, described, open, paths, project_file,
    unread_notes, worth_reading,
};
use retile_model::Project;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;
use web_sys::{DataTransfer, HtmlElement, HtmlInputElement};

const FILES: &str = "pick-files";
const FOLDER: &str = "pick-folder";

fn file_input(label: &str, picked: impl Fn(&JsValue) + 'static) -> El {
    let input = el("input").attr("type", "file").attr("multiple", "").attr("hidden", "").label(label);
    let node: HtmlInputElement = input.node.clone().unchecked_into();
    input.on("change", move |_, _| {
        node.files().iter().for_each(|files| picked(files));
        node.set_value("");
    })
}

/// The hidden inputs behind "Open files" and "Open folder".
pub fn inputs() -> Vec<El> {
    let folder = file_input("Folder to open", open_picked).attr("id", FOLDER).attr("webkitdirectory", "");
    vec![file_input("Files to open", open_picked).attr("id", FILES), folder]
}

fn press(id: &str) {
    runtime::document()
        .get_element_by_id(id)
        .into_iter()
        .for_each(|input| input.unchecked_into::<HtmlElement>().click());
}

pub fn pick_files(_: &mut App) {
    press(FILES);
}

pub fn pick_folder(_: &mut App) {
    press(FOLDER);
}

/// Makes a button ask for images and hand them over decoded, without opening them as tilesets.
pub fn image_button(button: El, take: TakeImages) -> El {
    let node = button.node.clone();
    let input = file_input("Images", move |files| {
        let listing = bridge::list_files(files);
        spawn_local(async move {
            let (files, problems) = read_listing(listing).await;
            runtime::update(move |app| hand_images(app, &files, problems, take));
        });
    });
    // The handler owns the input, and with it the input's listener.
    let input = input.attr("accept", ".png,.bmp,.gif,.jpg,.jpeg");
    button.click(move |_| {
        let input = &input;
        let _ = node.after_with_node_1(&input.node);
        input.node.click();
    })
}

fn hand_images(app: &mut App, files: &[InputFile], mut problems: Vec<Diagnostic>, take: TakeImages) {
    let decode = |file: &InputFile| {
        decode_image(&file.path, &file.bytes)
            .map_err(|cause| problems.push(Diagnostic::error(&file.path, cause)))
            .ok()
    };
    take(app, files.iter().filter_map(decode).collect());
    if let Some(first) = problems.first().filter(|_| app.dialogs.any()) {
        dialog::confirm(app, "An image could not be read", &first.to_string(), "OK", |_| {});
    }
    app.tell(problems);
}

pub fn open_picked(files: &JsValue) {
    open_listing(bridge::list_files(files));
}

pub fn open_transfer(transfer: &DataTransfer) {
    open_listing(bridge::list_transfer(transfer));
}

pub fn open_sample(_: &mut App) {
    const SAMPLE: &str = "sample.retile";
    spawn_local(async {
        let bytes =
            async { bridge::read(bridge::wait(bridge::fetch_file(SAMPLE)).await?.unchecked_ref()).await }
                .await;
        runtime::update(|app| match bytes {
            Ok(bytes) => {
                let opened = open(&Project::default(), vec![InputFile::new(SAMPLE, bytes)]);
                projects::leave(app, move |app| {
                    begin_with(app, opened.clone());
                    // The tileset first, with the map in a tab beside it.
                    opened.tilesets.iter().take(1).for_each(|&id| app.show(Tab::Tileset(id)));
                });
            }
            Err(cause) => {
                app.tell(vec![Diagnostic::error(SAMPLE, format!("it could not be fetched: {cause}."))])
            }
        });
    });
}

fn open_listing(listing: Promise) {
    runtime::update(|app| app.opening += 1);
    spawn_local(async {
        let (files, problems) = read_listing(listing).await;
        while runtime::read(|app| app.screen) == Some(Screen::Starting) {
            runtime::pause(20).await;
        }
        runtime::update(|app| {
            app.opening -= 1;
            match app.dialogs.image_taker() {
                Some(take) => hand_images(app, &files, problems, take),
                None => open_files(app, files, problems),
            }
        });
    });
}

fn check(name: &str, chosen: &[&(String, Listed)]) -> Result<(), Diagnostic> {
    check_drop(
        name,
        &chosen.iter().map(|(path, one)| (path.as_str(), one.file().size() as u64)).collect::<Vec<_>>(),
    )
}

/// Reads the files that are worth it, unless they pass the limit.
async fn read_listing(listing: Promise) -> (Vec<InputFile>, Vec<Diagnostic>) {
    let listed: Vec<(String, Listed)> = match bridge::wait(listing).await {
        Ok(listed) => listed
            .unchecked_into::<Array>()
            .iter()
            .map(Listed::unchecked_from_js)
            .map(|one| (one.path(), one))
            .collect(),
        Err(cause) => {
            return (
                Vec::new(),
                vec![Diagnostic::error("", format!("The folder could not be listed: {cause}."))],
            );
        }
    };
    let root = |path: &str| path.split('/').next().unwrap_or_default().to_owned();
    let (mut chosen, mut problems) = (Vec::new(), Vec::new());
    for group in listed.chunk_by(|a, b| !a.1.direct() && !b.1.direct() && root(&a.0) == root(&b.0)) {
        let mut wanted = vec![true];
        if !group[0].1.direct() {
            let listing: Vec<&str> = group.iter().map(|(path, _)| path.as_str()).collect();
            wanted = worth_reading(&listing);
            problems.extend(unread_notes(&listing));
        }
        let wanted: Vec<_> =
            group.iter().zip(wanted).filter(|(_, wanted)| *wanted).map(|(one, _)| one).collect();
        match check(&root(&group[0].0), &wanted) {
            Ok(()) => chosen.extend(wanted),
            Err(refusal) => problems.push(refusal),
        }
    }
    if let Err(refusal) = check("The drop", &chosen) {
        return (Vec::new(), vec![refusal]);
    }
    let mut files = Vec::new();
    for (path, one) in chosen {
        match bridge::read(&one.file()).await {
            Ok(bytes) => {
                files.push(InputFile { path: path.clone(), bytes: bytes.into(), direct: one.direct() })
            }
            Err(cause) => problems.push(Diagnostic::error(path, format!("it could not be read: {cause}."))),
        }
    }
    (files, problems)
}

fn open_files(app: &mut App, files: Vec<InputFile>, mut problems: Vec<Diagnostic>) {
    if files.is_empty() && problems.iter().any(|problem| problem.severity == retile_formats::Severity::Error)
    {
        return app.tell(problems);
    }
    let saved_project = files.iter().any(|file| file.direct && project_file::is_project_file(&file.bytes));
    let fresh = saved_project || app.screen != Screen::Workspace;
    let name = files.first().and_then(|file| file.path.split('/').next()).map_or("", paths::stem).to_owned();
    let mut opened = open(&if fresh { Project::default() } else { app.project().clone() }, files);
    opened.diagnostics.append(&mut problems);
    if !fresh {
        app.editor.finish_gesture();
        app.editor.replace("Open files", opened.project.clone());
        present(app, opened);
    } else if opened.project == Project::default() || (opened.project.is_empty() && !saved_project) {
        app.tell(opened.diagnostics);
    } else {
        if opened.project.name.is_empty() {
            opened.project.name = name;
        }
        projects::leave(app, move |app| begin_with(app, opened.clone()));
    }
}

fn begin_with(app: &mut App, opened: Opened) {
    projects::begin(app, opened.project.clone());
    present(app, opened);
}

fn present(app: &mut App, opened: Opened) {
    let maps = opened.maps.iter().map(|&id| Tab::Map(id));
    let mut added = maps.chain(opened.tilesets.iter().map(|&id| Tab::Tileset(id)));
    if let Some(first) = added.find(|document| !document.is_hidden(&opened.project)) {
        app.dialogs.close_all();
        app.show(first);
    }
    app.tell(opened.diagnostics);
    let updates: Vec<_> = opened
        .tilesets
        .iter()
        .filter_map(|&new| Some((described::older_version(&opened.project, new)?, new)))
        .collect();
    if let Some(&(old, _)) = updates.first().filter(|(old, _)| !opened.tilesets.contains(old)) {
        let name = Tab::Tileset(old).name(&opened.project);
        let text = format!(
            "This sheet is another version of “{name}”. Its art can replace the old, while maps and flags stay as they are.\nCancel keeps both tilesets."
        );
        dialog::confirm(app, "Replace the art?", &text, "Replace art", move |app| {
            updates
                .iter()
                .try_for_each(|&(old, new)| app.editor.replace_art(old, new))
                .map(|()| app.show(Tab::Tileset(old)))
        });
    }
}
