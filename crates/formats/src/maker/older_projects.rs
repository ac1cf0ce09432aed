//! Projects of versions 1 to 3 have no scripts. They gain them from the game's files, which they kept.
//!
//! No picture is added, so the result is the same at every loading. An autosave can therefore go on with some of its
//! parts as they are, until an edit replaces them.

use super::art::Art;
use super::data::{self, Kind};
use super::lcf::records::Cursor;
use super::lcf::scripts::Scripts;
use super::lcf::{self, TreeFile, fields};
use super::map_file::MapFile;
use super::scripts::Owner;
use super::story::Draft;
use super::version::Version;
use super::{events, sources};
use crate::reading::{InputFile, Reading, Unpacked};
use crate::{CodePage, paths};
use retile_model::script::{Action, Destination, Script};
use retile_model::{Document, Layer, MapId, MapLink, Object, Page, Point, Size, Story};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// What the kept files say.
#[derive(Default)]
struct Originals {
    /// Each event's pages, by its file's path and its id there.
    pages: BTreeMap<(String, u32), Vec<Page>>,
    /// The size that each map has in its file.
    sizes: BTreeMap<String, Size>,
}

/// Gives the events of the `maps` their scripts and, if `lacks_stories`, each game its story.
pub(crate) fn restore_scripts(document: &mut Document, maps: &BTreeSet<MapId>, lacks_stories: bool) {
    if !sources::has_game(document) || (maps.is_empty() && !lacks_stories) {
        return;
    }
    let (originals, mut stories) = read_sources(document);
    let before = document.clone();
    let find = before.map_finder();
    let moved = |link: &MapLink, cell: Point| {
        let Some(map) = find(link) else { return cell };
        let (new, last) =
            (cell + map.shift, Point::new(map.size.width as i32 - 1, map.size.height as i32 - 1));
        let was_inside = originals.sizes.get(&map.path).is_some_and(|old| old.rect().contains(cell));
        if was_inside { Point::new(new.x.clamp(0, last.x), new.y.clamp(0, last.y)) } else { new }
    };
    if lacks_stories {
        for event in stories.iter_mut().flat_map(|story| Arc::make_mut(story).common_events.values_mut()) {
            event.script.move_destinations(&mut |link, cell| *cell = moved(link, *cell));
        }
        document.stories = stories;
    }
    for map in document.maps.iter_mut().filter(|map| maps.contains(&map.id)) {
        let objects = Arc::make_mut(map).leaves_mut().filter_map(Layer::objects_mut).flatten();
        objects.for_each(|object| restore_event(object, &originals, &moved));
    }
    before
        .maps
        .iter()
        .filter(|map| map.shift != Point::default())
        .for_each(|map| document.shift_placings(map.id, map.shift));
    // The scripts that were stored have been moved already.
    let current = document.maps.iter_mut().zip(&before.maps).filter(|(map, _)| !maps.contains(&map.id));
    current.for_each(|(map, stored)| *map = stored.clone());
}

fn restore_event(object: &mut Object, originals: &Originals, moved: &dyn Fn(&MapLink, Point) -> Point) {
    let Some(event) = &mut object.event else { return };
    let Some(read) = event.source.as_ref().and_then(|source| originals.pages.get(source)) else { return };
    for (position, (page, read)) in Arc::make_mut(event).pages.iter_mut().zip(read).enumerate() {
        *page = Page { look: page.look, priority: page.priority, through: page.through, ..read.clone() };
        // A page had a door for each of its transfers, which has followed every resizing.
        let mut doors = object.exits.iter().filter(|exit| exit.page == Some(position));
        let cells = page.script.destinations().map(|(link, cell)| {
            doors.next().filter(|door| door.map == *link).map_or_else(|| moved(link, cell), |door| door.cell)
        });
        let cells = cells.collect();
        set_cells(&mut page.script, cells);
    }
}

/// Gives each transfer to a fixed cell the next of the `cells`.
fn set_cells(script: &mut Script, cells: Vec<Point>) {
    let mut cells = cells.into_iter();
    script.edit_all(&mut |action| {
        if let Action::Transfer { to: Destination::Cell(_, cell), .. } = action {
            *cell = cells.next().unwrap_or(*cell);
        }
    });
}

fn read_sources(document: &Document) -> (Originals, Vec<Arc<Story>>) {
    let mut reading =
        Reading::new(Document { stories: Vec::new(), ..document.clone() }, Unpacked::default(), Vec::new());
    reading.fill_in_images();
    let mut originals = Originals::default();
    for ((folder, version), files) in sources::by_game(document) {
        let (mut art, mut draft) =
            (Art::new(version, &folder), Draft::new(&reading.document, &folder, version));
        art.adds_pictures = false;
        let own = document.maps.iter().filter(|map| paths::folder(&map.path) == folder);
        let code_page =
            own.filter_map(|map| map.code_page.parse().ok()).next().unwrap_or(CodePage::guess(b""));
        let mut game =
            Game { reading: &mut reading, art: &mut art, draft: &mut draft, originals: &mut originals };
        // A file that cannot be read leaves its events as they are.
        for file in &files {
            _ = if version == Version::TwoThousand {
                game.read_lcf(file, code_page)
            } else {
                game.read(file)
            };
        }
        draft.finish(&mut reading, &art, &folder);
    }
    (originals, reading.document.stories)
}

struct Game<'a> {
    reading: &'a mut Reading,
    art: &'a mut Art,
    draft: &'a mut Draft,
    originals: &'a mut Originals,
}

impl Game<'_> {
    fn read(&mut self, file: &InputFile) -> Option<()> {
        let kind = Kind::of(file)?;
        if kind != Kind::Map {
            self.draft.read(self.reading, self.art, kind, &data::parse_kept(&file.bytes).ok()?);
            return Some(());
        }
        let (record, number) =
            (MapFile::of_kept(file).ok()?.record, data::map_number(&file.path).unwrap_or(0));
        self.draft.read_music(number, &record);
        for (id, event) in data::records(&record["events"]) {
            let mut reader = self.draft.reader(self.reading, self.art, Owner::Event(number, id));
            let pages = events::pages_of(event).map(|page| events::behaviour(&mut reader, page));
            self.originals.pages.insert((file.path.clone(), id), pages.collect());
        }
        let size = Size::new(data::number(&record, "width").ok()?, data::number(&record, "height").ok()?);
        self.originals.sizes.insert(file.path.clone(), size);
        Some(())
    }

    fn read_lcf(&mut self, file: &InputFile, code_page: CodePage) -> Option<()> {
        let record = || Cursor::of_file(&file.bytes).ok()?.record().ok();
        match lcf::Kind::of(&file.path, &file.bytes)? {
            lcf::Kind::Tree => {
                lcf::story::read_tree(self.draft, &TreeFile::parse(&file.bytes).ok()?, code_page)
            }
            lcf::Kind::Database => {
                lcf::story::read_database(self.draft, self.reading, self.art, (&record()?, code_page)).ok()?
            }
            lcf::Kind::Map => {
                let (map, number) = (record()?, data::map_number(&file.path).unwrap_or(0));
                self.originals.sizes.insert(file.path.clone(), lcf::size_of_map(&map));
                for (id, event) in map.array(fields::map::EVENTS).ok()? {
                    let reader = self.draft.reader(self.reading, self.art, Owner::Event(number, id as u32));
                    let (mut scripts, pages) =
                        (Scripts { reader, code_page }, event.array(fields::event::PAGES).ok()?);
                    let pages = pages.iter().map(|(_, page)| lcf::events::behaviour(&mut scripts, page).ok());
                    self.originals
                        .pages
                        .insert((file.path.clone(), id as u32), pages.collect::<Option<_>>()?);
                }
            }
        }
        Some(())
    }
}
