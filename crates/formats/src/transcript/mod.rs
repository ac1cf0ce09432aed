//! A game's story to read: a text file for each map, and tables for spreadsheets.

mod prose;
mod tables;

use crate::Diagnostic;
use crate::descriptor::{Format, Purpose, Writer};
use crate::losses::Holds;
use crate::pictures::{map_names, settings::BY_NAME};
use crate::saving::Writing;
use retile_story::words::Words;
use std::collections::BTreeSet;
use tables::Tables;
pub(crate) use tables::{file as csv_file, text as csv_text};

pub(crate) const DESCRIPTOR: Format = Format {
    id: "text",
    reader: None,
    writer: Some(Writer {
        name: "Text and tables (.txt, .csv)",
        about: "Every script in plain words, with tables of lines, doors, chests, shops and battles.",
        purpose: Purpose::Game,
        settings: &[&BY_NAME],
        one_file: None,
        holds: Holds::Pictures,
        write,
    }),
};

fn write(Writing { document, scope, settings, output, progress, .. }: Writing) -> Result<(), Diagnostic> {
    let maps = scope.maps_of(document);
    if maps.is_empty() {
        return Err(Diagnostic::error("", "text is written for maps, and none is chosen."));
    }
    let (words, mut tables) = (Words::new(document), Tables::new());
    for (done, (map, name)) in maps.iter().zip(map_names(document, &maps, settings)).enumerate() {
        let words = words.on_map(map);
        output.add_named("", &name, "txt", prose::of_map(&words, map).into_bytes());
        tables.add_map(&words, map);
        progress(done as f32 / maps.len() as f32);
    }
    for position in BTreeSet::from_iter(maps.iter().filter_map(|map| document.story_position(map))) {
        let story = &document.stories[position];
        if story.common_events.values().any(|event| !event.script.is_empty()) {
            let words = words.in_story(story);
            output.add_named("", "CommonEvents", "txt", prose::of_common_events(&words, story).into_bytes());
            tables.add_common_events(&words, position, story);
        }
    }
    for (name, bytes) in tables.finish() {
        output.add_named("", name, "csv", bytes.map_err(|cause| Diagnostic::error(name, cause))?);
    }
    Ok(())
}
