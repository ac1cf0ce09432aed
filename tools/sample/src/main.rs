//! Draws the sample project: `cargo run -p retile-sample -- www/sample.retile`.

mod buildings;
mod draw;
mod indoors;
mod maps;
mod objects;
mod palette;
mod plants;
mod props;
mod scenery;
mod terrain;
mod tilesets;

use retile_editor::{Editor, Refusal};
use retile_formats::{Export, Scope, Target};
use retile_model::{Document, Project, Size};
use std::error::Error;

fn sample() -> Result<Document, Refusal> {
    let mut project = Project {
        name: "Mill Valley".to_owned(),
        author: "The Retile project".to_owned(),
        description: "A sample to try things on. Its art is under the MIT licence, like Retile.".to_owned(),
        tile_size: Size::square(draw::TILE as u32),
        ..Project::default()
    };
    let stamps = tilesets::add(&mut project);
    let mut editor = Editor::new(project);
    let valley = maps::valley(&mut editor, &stamps)?;
    let cottage = maps::cottage(&mut editor, &stamps)?;
    objects::add(&mut editor, &stamps, valley, cottage)?;
    maps::journey(&mut editor, &stamps)?;
    Ok(editor.document().clone())
}

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args_os().nth(1).ok_or("usage: retile-sample OUT.retile")?;
    let document = sample()?;
    let export =
        Export::Convert { target: Target::Retile, scope: Scope::all(&document), options: Default::default() };
    let output = export.run_document(&document, &mut |_| {}).map_err(|problem| problem.to_string())?;
    Ok(std::fs::write(path, &output.files[0].bytes)?)
}
