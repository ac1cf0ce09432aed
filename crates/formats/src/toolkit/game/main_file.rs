//! `.gam`: a game's title, its first board and its hero.

use super::{Boards, cast, story_mut};
use crate::binary::Fields;
use crate::reading::Reading;
use crate::toolkit::board::start_cell;
use crate::toolkit::error::ReadError;
use retile_model::Actor;

const SIGNATURE: &[u8] = b"RPGTLKIT MAIN\0";
/// The hero's number among the story's actors.
const HERO: u32 = 1;

struct MainFile {
    /// The game's folder, from that of the Toolkit, with a backslash at its end.
    folder: String,
    title: String,
    board: String,
    hero: String,
}

/// The rest of the file, which is about keys, battles and plugins, is not read.
fn parse(bytes: &[u8]) -> Result<MainFile, ReadError> {
    let mut fields = Fields::new(bytes);
    fields.take(SIGNATURE.len())?;
    let (_major, minor) = (fields.short()?, fields.short()?);
    let (_registered, _code) = (fields.long()?, fields.string()?);
    fields.part = "its settings";
    let (folder, title) = (fields.string()?, fields.string()?);
    // These are the settings of the screen and of copy protection.
    fields.take(if minor < 3 { 12 } else { 8 })?;
    let (_language, _first_program) = (fields.string()?, fields.string()?);
    Ok(MainFile { folder, title, board: fields.string()?, hero: fields.string()? })
}

pub(super) fn read(reading: &mut Reading) {
    for (_, file) in reading.claim(|file| file.bytes.starts_with(SIGNATURE)) {
        match parse(&file.bytes) {
            Ok(main) => apply(reading, &file.path, main),
            Err(cause) => reading.fail(&file.path, cause),
        }
    }
}

fn apply(reading: &mut Reading, path: &str, MainFile { folder, title, board, hero }: MainFile) {
    let boards = Boards::of(&reading.document);
    let first = boards.find(&format!("{folder}Boards/{board}"), path);
    if first.is_none() && !board.is_empty() {
        reading.ask(
            path,
            format!("its first board, {board}, is not open. Open this file together with the game's folder."),
        );
    }
    // A game may leave it to its first program to choose the board.
    let Some(map) = first.or_else(|| boards.nearest(&format!("{folder}Boards")).filter(|_| board.is_empty()))
    else {
        return;
    };
    let document = &mut reading.document;
    if let Some(start) = first.and_then(start_cell).filter(|&start| map.start != Some(start)) {
        document.map_mut(map.id).into_iter().for_each(|map| map.start = Some(start));
    }
    let character = cast::Cast::of(document).find(document, &format!("{folder}Chrs/{hero}"), &map.path);
    let actor =
        character.map(|it| Actor { name: it.name.clone(), look: Some(it.look()), ..Actor::default() });
    let story = story_mut(document, map);
    story.title = title;
    match actor {
        Some(actor) => (story.actors, story.party) = ([(HERO, actor)].into(), vec![HERO]),
        None if hero.is_empty() => {}
        None => reading.warn(path, format!("its hero, {hero}, is not open.")),
    }
}
