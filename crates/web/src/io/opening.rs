//! From a drop, a pick or a paste to an open project.

use super::dropped::{Chosen, choose};
use super::{bridge, drop_reader, folders, map_versions, projects, work};
use crate::app::link::Folder;
use crate::app::view::Tab;
use crate::app::{App, Screen};
use crate::browser;
use crate::ui::{El, dialog, el, runtime};
use js_sys::Promise;
use retile_formats::linked::namesake_maps;
use retile_formats::{Diagnostic, Dropped, InputFile, Opened, decode_image, open_document};
use retile_model::Document;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;
use web_sys::{DataTransfer, HtmlElement, HtmlInputElement};

const OPENING: &str = "Opening";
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
    browser::document()
        .get_element_by_id(id)
        .into_iter()
        .for_each(|input| input.unchecked_into::<HtmlElement>().click());
}

pub fn pick_files(_: &mut App) {
    press(FILES);
}

/// A folder stays linked where the browser has a picker that gives its handle.
pub fn pick_folder(_: &mut App) {
    if !folders::can_link() {
        return press(FOLDER);
    }
    let picked = bridge::wait(folders::pick_folder("read"));
    spawn_local(async {
        match picked.await {
            Ok(handle) if handle.is_null() => {}
            Ok(handle) => open_listing(folders::list_handle(&handle)),
            // A page in a frame, or under a policy, may not use the picker.
            Err(_) => press(FOLDER),
        }
    });
}

/// Makes a button ask for images and hand them over decoded, without opening them as tilesets.
pub fn image_button(button: El, take: impl Fn(&mut App, Vec<retile_model::Image>) + Clone + 'static) -> El {
    let input = file_input("Images", move |files| {
        let (listing, take) = (bridge::list_files(files), take.clone());
        spawn_local(async move {
            let (files, problems) = choose(listing).await.read().await;
            runtime::update(move |app| hand_images(app, &files, problems, take));
        });
    });
    let input = input.attr("accept", &format!(".{}", retile_formats::IMAGE_EXTENSIONS.join(",.")));
    asking(button, input)
}

/// Makes a button ask for a folder and hand over the listing of its files, without opening them.
pub fn folder_button(button: El, label: &str, take: impl Fn(Promise) + 'static) -> El {
    asking(
        button,
        file_input(label, move |files| take(bridge::list_files(files))).attr("webkitdirectory", ""),
    )
}

fn asking(button: El, input: El) -> El {
    let node = button.node.clone();
    // The handler owns the input, and with it the input's listener.
    button.click(move |_| {
        let input = &input;
        let _ = node.after_with_node_1(&input.node);
        input.node.click();
    })
}

fn hand_images(
    app: &mut App,
    files: &[InputFile],
    mut problems: Vec<Diagnostic>,
    take: impl Fn(&mut App, Vec<retile_model::Image>),
) {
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
                let opened = open_document(&Document::default(), vec![InputFile::new(SAMPLE, bytes)]);
                projects::leave(app, move |app| {
                    begin_with(app, opened.clone());
                    app.view.tabs.extend(opened.tilesets.first().map(|&id| Tab::Tileset(id)));
                });
            }
            Err(cause) => {
                app.tell(vec![Diagnostic::error(SAMPLE, format!("it could not be fetched: {cause}."))])
            }
        });
    });
}

fn open_listing(listing: Promise) {
    spawn_local(async {
        while runtime::read(|app| app.screen) == Some(Screen::Starting) {
            browser::pause(20).await;
        }
        runtime::update(|app| {
            app.after_work(false, |app| work::start(app, OPENING, choose(listing), take_chosen))
        });
    });
}

fn take_chosen(app: &mut App, chosen: Chosen) {
    let Some(take) = dialog::image_taker(app) else { return open_files(app, chosen) };
    work::start(app, OPENING, chosen.read(), move |app, (files, problems)| {
        hand_images(app, &files, problems, &*take)
    });
}

fn read_drop(
    app: &mut App,
    before: Document,
    (chosen, replaces): (Chosen, bool),
    then: impl FnOnce(&mut App, Dropped, Option<Folder>) + 'static,
) {
    let handle = chosen.folder.clone();
    work::start(app, OPENING, drop_reader::open(before, chosen, app.code_page, replaces), |app, dropped| {
        match dropped {
            Some((dropped, link)) => then(app, dropped, link.map(|link| Folder { handle, link })),
            None => projects::ask_to_reload(app),
        }
    });
}

fn open_files(app: &mut App, chosen: Chosen) {
    let before = app.document().clone();
    read_drop(app, before.clone(), (chosen.clone(), false), move |app, dropped, folder| {
        // A dialog can go on editing while a drop is opened.
        if *app.document() == before {
            take_drop(app, dropped, chosen, folder)
        } else {
            open_files(app, chosen)
        }
    });
}

fn take_drop(
    app: &mut App,
    Dropped { opened, is_project, name, .. }: Dropped,
    chosen: Chosen,
    folder: Option<Folder>,
) {
    if is_project {
        return offer_project(app, opened, name, None);
    }
    let namesakes = namesake_maps(app.document(), &opened);
    if !namesakes.is_empty() {
        let before = app.document().clone();
        let answer = move |app: &mut App, replaces: bool| match replaces {
            true => replace_maps(app, chosen.clone()),
            false if *app.document() == before => super::replacing::add_drop(app, opened.clone(), present),
            false => open_files(app, chosen.clone()),
        };
        return map_versions::ask(app, &namesakes, Rc::new(answer));
    }
    if opened.maps.iter().filter_map(|&map| opened.document.map(map)).any(|map| !map.code_page.is_empty()) {
        app.last_drop = Some((app.document().clone(), chosen));
    }
    if app.screen == Screen::Workspace {
        crate::link::adopt(app, folder.filter(|_| app.link.get().source.is_none()));
        super::replacing::add_drop(app, opened, present);
    } else if opened.document.is_empty() {
        app.tell(opened.diagnostics);
    } else {
        offer_project(app, opened, name, folder);
    }
}

fn replace_maps(app: &mut App, chosen: Chosen) {
    read_drop(app, app.document().clone(), (chosen, true), |app, Dropped { opened, .. }, folder| {
        if opened.document != *app.document() {
            app.editor.finish_gesture();
            app.editor.replace("Replace map", opened.document);
            app.say("Replaced with the dropped version.");
        }
        crate::link::adopt(app, folder);
        app.tell(opened.diagnostics);
    });
}

/// Puts dropped files in the place of the open project, after a question if undo steps or a dialog would go with it.
fn offer_project(app: &mut App, mut opened: Opened, name_if_none: String, folder: Option<Folder>) {
    if opened.document.name.is_empty() {
        opened.document.name = name_if_none;
    }
    let title = format!("Open “{}”?", opened.document.name);
    let begin = move |app: &mut App| {
        begin_with(app, opened.clone());
        crate::link::adopt(app, folder.clone());
        crate::link::note_saved(app);
    };
    if !projects::is_kept(app) || (app.editor.steps() == 0 && !app.dialogs.any()) {
        return projects::leave(app, begin);
    }
    let text = match app.screen {
        Screen::Workspace => format!(
            "“{}” will be closed. It stays under “Recent projects” in the menu, without its undo steps.",
            app.document().name
        ),
        _ => "The open dialog will be closed, with whatever was typed in it.".to_owned(),
    };
    dialog::confirm(app, &title, &text, "Open", begin);
}

fn begin_with(app: &mut App, opened: Opened) {
    projects::begin(app, opened.document.clone());
    present(app, opened);
}

fn present(app: &mut App, opened: Opened) {
    // A dialog may be working on what is in view, so that stays while one is open.
    if let Some(first) = Tab::first_of(&opened).filter(|_| !app.dialogs.any()) {
        app.show(first);
    }
    super::sheet_updates::offer(app, &opened);
    app.tell(opened.diagnostics);
}

/// Reads the last game that was dropped in another encoding.
pub fn read_again(app: &mut App, code_page: retile_formats::CodePage) {
    app.code_page = Some(code_page);
    let Some((before, chosen)) = app.last_drop.clone() else {
        return app.say("Drop the game again, into a new project, to read it in this encoding.");
    };
    let reread = move |app: &mut App| {
        let (before, chosen) = (before.clone(), chosen.clone());
        app.after_work(false, |app| {
            read_drop(app, before, (chosen, false), |app, Dropped { opened, .. }, _| {
                // The files may have been moved since.
                if !opened.maps.is_empty() {
                    app.editor.replace("Change encoding", opened.document.clone());
                    app.messages.clear();
                }
                present(app, opened);
            })
        });
    };
    match app.editor.undo_name() {
        None | Some("Change encoding" | "Open files") => reread(app),
        _ => dialog::confirm(
            app,
            "Read the game again?",
            "What was changed since it was opened is taken back. Undo brings that back.",
            "Read again",
            reread,
        ),
    }
}
