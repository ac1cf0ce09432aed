//! Games of RPG Maker 2000 and 2003.

pub(super) mod events;
pub(super) mod fields;
mod game;
pub(super) mod records;
pub(super) mod renamed;
pub(super) mod scripts;
pub(super) mod story;
mod terrains;

pub(super) use game::{passage_of, size_of_map};
pub(crate) use terrains::restore_terrain_types;

use super::version::Version;
use super::{
    ini,
    sources::{keep, kept_beside},
    unused_art,
};
use crate::diagnostic::Diagnostic;
use crate::reading::{InputFile, Reading};
use crate::{CodePage, paths};
use game::Game;
pub(super) use records::TreeFile;
use records::{Array, Cursor, Record};
use retile_model::OrderBy;
use std::collections::BTreeMap;

/// So many bytes of text tell a code page well enough.
const ENOUGH_TO_GUESS: usize = 1024;
/// The code of the command that shows a text, as a file spells it.
const TEXT_CODE: &[u8] = &[0xce, 0x7e];

/// The kinds of file, in the order in which they are read.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    Database,
    Tree,
    Map,
}

impl Kind {
    fn extension(self) -> &'static str {
        ["ldb", "lmt", "lmu"][self as usize]
    }

    pub fn of(path: &str, bytes: &[u8]) -> Option<Self> {
        let kinds = [
            (Self::Database, &b"\x0bLcfDataBase"[..]),
            (Self::Tree, b"\x0aLcfMapTree"),
            (Self::Map, b"\x0aLcfMapUnit"),
        ];
        kinds
            .into_iter()
            .find(|(kind, start)| bytes.starts_with(start) || paths::extension(path) == kind.extension())
            .map(|kind| kind.0)
    }
}

pub(super) fn read(reading: &mut Reading) {
    let mut games: BTreeMap<String, Vec<(Kind, InputFile)>> = BTreeMap::new();
    for (_, file) in reading.claim(|file| Kind::of(&file.path, &file.bytes).is_some()) {
        games
            .entry(paths::folder(&file.path).to_owned())
            .or_default()
            .extend(Kind::of(&file.path, &file.bytes).map(|kind| (kind, file)));
    }
    for (folder, mut files) in games {
        let is_new = |kind: Kind| files.iter().any(|file| file.0 == kind);
        let earlier = kept_beside(&reading.document, &folder)
            .into_iter()
            .filter_map(|file| Some((Kind::of(&file.path, &file.bytes)?, file)));
        let earlier: Vec<_> = earlier.filter(|(kind, _)| *kind != Kind::Map && !is_new(*kind)).collect();
        files.extend(earlier);
        files.order_by(|(kind, file)| (*kind, super::data::map_number(&file.path)));
        read_game(reading, &folder, &files);
    }
}

fn read_game(reading: &mut Reading, folder: &str, files: &[(Kind, InputFile)]) {
    let (mut database, mut tree, mut maps) = (None, None, Vec::new());
    for (kind, file) in files {
        let record = || Cursor::of_file(&file.bytes)?.record();
        let parsed = match kind {
            Kind::Database => record().map(|record| database = Some((file, record))),
            Kind::Tree => TreeFile::parse(&file.bytes).map(|parsed| tree = Some((file, parsed))),
            Kind::Map => record().map(|record| maps.push((file, record))),
        };
        parsed.unwrap_or_else(|cause| reading.fail(&file.path, cause));
    }
    let settings = ini::take(reading, folder, "RPG_RT.ini");
    let names = names(database.as_ref().map(|it| &it.1), tree.as_ref().map(|it| &it.1), &maps);
    let stated = ini::value(&settings, "encoding").and_then(|label| str::from_utf8(label).ok()?.parse().ok());
    let code_page = reading.code_page.map(CodePage).or(stated).unwrap_or_else(|| CodePage::guess(&names));
    let first = &files[0].1.path;
    if !names.is_ascii() && stated.is_none() && reading.code_page.is_none() {
        let message = format!(
            "the game does not say how its text is encoded, so it is read as {}. If names look wrong, choose another encoding.",
            code_page.name()
        );
        reading.diagnostics.push(Diagnostic::note(first, message));
    }
    let mut game = Game::new(reading, folder, code_page);
    if let Some((file, tree)) = &tree {
        game.read_tree(reading, tree);
        keep(reading, file);
    }
    match &database {
        Some((file, record)) => game.read_maps(reading, (file, record), &maps),
        None => {
            let name = Version::TwoThousand.tilesets_path();
            let own =
                files.first().filter(|(kind, _)| *kind == Kind::Database).map(|(_, file)| file.path.clone());
            let path = own.unwrap_or_else(|| format!("{folder}/{name}").trim_start_matches('/').to_owned());
            game.read_maps_alone(reading, &path, &maps);
            if maps.is_empty() && files[0].0 == Kind::Tree {
                reading.ask(first, "it holds no tilesets or maps. Drop the game's whole folder.");
            } else if !maps.is_empty() && !reading.has_failed(&path) {
                let cause = "it is missing, so the maps' chipsets are placeholders.";
                reading.diagnostics.push(crate::missing::request(&path, cause, 1, crate::missing::PURPOSE));
            }
        }
    }
    if files.iter().any(|(_, file)| reading.document.sources.contains_key(&file.path)) {
        std::mem::take(&mut game.draft).finish(
            reading,
            &game.art,
            if folder.is_empty() { "Maps" } else { folder },
        );
    }
    game.art.report(reading, first);
    game.tree.report(reading, tree.as_ref().map_or(first, |(file, _)| &file.path));
    // Without the database, the chipsets open as sheets, so that it finds them if it comes later.
    let is_spared = |path: &str| database.is_none() && path.starts_with("chipset/");
    game.art
        .folders(reading, folder)
        .iter()
        .for_each(|root| unused_art::leave_out_all_but(reading, root, &is_spared));
}

/// Collects the text from which the code page is guessed.
fn names(database: Option<&Record>, tree: Option<&TreeFile>, maps: &[(&InputFile, Record)]) -> Vec<u8> {
    let mut text = Vec::new();
    let mut add = |list: &Array, ids: &[i32]| {
        let names = list.iter().flat_map(|(_, record)| ids.iter().map(|&id| record.bytes(id)));
        names.filter(|name| !name.is_ascii()).for_each(|name| text.extend(name.iter().chain(b"\n")));
    };
    // The lists from the actors to the chipsets all start with a name.
    let lists = (0x0b..=fields::database::CHIPSETS).filter_map(|id| database?.array(id).ok());
    lists.for_each(|list| add(&list, &[fields::NAME]));
    database
        .and_then(|it| it.array(fields::database::CHIPSETS).ok())
        .iter()
        .for_each(|list| add(list, &[fields::chipset::PICTURE]));
    tree.iter().for_each(|tree| add(&tree.entries, &[fields::NAME]));
    maps.iter()
        .filter_map(|(_, map)| map.array(fields::map::EVENTS).ok())
        .for_each(|list| add(&list, &[fields::NAME]));
    // Many games name everything in plain letters, and show their language only in what is said.
    let said = maps.iter().flat_map(|(_, map)| message_lines(map.bytes(fields::map::EVENTS)));
    // A lone sign, such as a degree or a curly quote, would only mislead. Letters mostly have the highest bytes.
    let mut said = said.filter(|line| {
        line.iter().filter(|byte| !byte.is_ascii()).count() > 3 || line.iter().any(|byte| *byte >= 0xc0)
    });
    while text.len() < ENOUGH_TO_GUESS
        && let Some(line) = said.next()
    {
        text.extend(line.iter().chain(b"\n"));
    }
    text
}

/// Finds the first lines of messages by the bytes of their code, which is far quicker than parsing every script.
fn message_lines(events: &[u8]) -> impl Iterator<Item = &[u8]> {
    memchr::memmem::find_iter(events, TEXT_CODE).filter_map(|at| {
        let mut rest = Cursor(&events[at + TEXT_CODE.len()..]);
        let (_indent, line) = (rest.number().ok()?, rest.counted().ok()?);
        // The command has no numbers, which tells it from a chance match.
        (rest.number() == Ok(0) && !line.contains(&0)).then_some(line)
    })
}
