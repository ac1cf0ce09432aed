//! Draws the sample project: `cargo run -p retile-sample -- www/sample.retile`.

mod buildings;
mod draw;
mod indoors;
mod maps;
mod objects;
mod palette;
mod people;
mod plants;
mod props;
mod quest;
mod scenery;
mod terrain;
mod tilesets;

use retile_editor::{Editor, Refusal};
use retile_formats::Scope;
use retile_formats::export::{PROJECT_FILE, Request};
use retile_model::{Document, Size};
use std::error::Error;

fn sample() -> Result<Document, Refusal> {
    let mut document = Document {
        name: "Mill Valley".to_owned(),
        author: "The Retile project".to_owned(),
        description: "A sample to try things on. Its art is under the MIT licence, like Retile.".to_owned(),
        tile_size: Size::square(draw::TILE as u32),
        ..Document::default()
    };
    let stamps = tilesets::add(&mut document);
    let cast = quest::add_story(&mut document);
    let mut editor = Editor::new(document);
    let valley = maps::valley(&mut editor, &stamps)?;
    let cottage = maps::cottage(&mut editor, &stamps)?;
    objects::add(&mut editor, &stamps, [valley, cottage], quest::objects(&cast))?;
    maps::journey(&mut editor, &stamps)?;
    Ok(editor.document().clone())
}

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args_os().nth(1).ok_or("usage: retile-sample OUT.retile")?;
    let document = sample()?;
    let request = Request::new(PROJECT_FILE, Scope::all(&document));
    let output = request.run(&document, &mut |_| {}).map_err(|problem| problem.to_string())?;
    Ok(std::fs::write(path, &output.files[0].bytes)?)
}
