//! Reads what a move needs of the RPG Maker project that the user has picked.

use super::bridge::{self, BrowserError, OfferedFile};
use js_sys::{Array, Promise};
use retile_formats::Diagnostic;
use retile_formats::export::ProjectFolder;
use wasm_bindgen::JsCast;
use web_sys::Blob;

pub async fn read(listing: Promise) -> Result<ProjectFolder, Diagnostic> {
    let failed =
        |cause: BrowserError| Diagnostic::error("", format!("The folder could not be read: {cause}."));
    let listed = bridge::wait(listing).await.map_err(failed)?.unchecked_into::<Array>();
    let offered =
        Vec::from_iter(listed.iter().map(JsCast::unchecked_into::<OfferedFile>).map(|it| (it.path(), it)));
    let name = offered.first().and_then(|(path, _)| path.split('/').next()).unwrap_or_default();
    let inside = |path: &str| path.split_once('/').map_or("", |it| it.1).to_owned();
    let mut project = ProjectFolder::new(name, offered.iter().map(|(path, _)| inside(path)).collect())?;
    let wanted = project.wanted();
    for (path, file) in
        offered.iter().map(|(path, file)| (inside(path), file)).filter(|it| wanted.contains(&it.0))
    {
        let files = bridge::wait(bridge::files_of(vec![file.clone()])).await.map_err(failed)?;
        let file: Blob = files.unchecked_into::<Array>().get(0).unchecked_into();
        project.check_size(&path, file.size() as u64)?;
        project.add(&path, bridge::read(&file).await.map_err(failed)?)?;
    }
    Ok(project)
}
