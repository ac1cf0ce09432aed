//! Lists the tilesets of an export, and the place of each look in them.

use super::companions::NewPaths;
use super::files::Files;
use super::own::OwnSet;
use super::sheets::Sheet;
use super::{FORMAT_VERSION, Form, tileset};
use crate::baking::{Look, Looks, NUMBER};
use crate::diagnostic::Diagnostic;
use crate::tiled::json::Embedded;
use crate::tiled::kind::Kind;
use crate::tiled::words::distinct;
use crate::xml::Element;
use retile_model::{Map, OrderBy, TilesetId};
use std::collections::{BTreeSet, HashMap, hash_map};

/// One of Tiled's tilesets.
struct Entry<'a> {
    set: Option<TilesetId>,
    name: String,
    /// The file that the tileset came from, or empty if it is laid out anew.
    source: &'a str,
    reference: Reference,
    span: u32,
}

/// What a map holds of a tileset that it uses, still without `firstgid`.
enum Reference {
    Element(Element),
    /// Phaser's maps lie beside their pictures, so a tileset reads the same in all of them.
    Embedded(Embedded),
}

/// The tilesets of one map. It has only one of the two kinds.
#[derive(Default)]
pub(super) struct MapTilesets {
    pub elements: Vec<Element>,
    pub embedded: Vec<Embedded>,
}

pub(super) struct Catalogue<'a> {
    entries: Vec<Entry<'a>>,
    /// The entry and the local id of each look, by the look's number.
    places: Vec<(usize, u32)>,
    form: Form,
}

impl<'a> Catalogue<'a> {
    pub fn new(looks: &Looks, form: Form) -> Self {
        Self { entries: Vec::new(), places: vec![(0, 0); looks.list.len() + 1], form }
    }

    /// Writes a tileset to a file of its own, and returns the `<tileset>` that refers to that file.
    fn add_file(&self, files: &mut Files, source: &str, name: &str, mut element: Element) -> Element {
        let path = files.path(source, name, true, self.form.extension(Kind::Tileset));
        if element.get("version").is_none() {
            element.attributes.insert(0, ("version".to_owned(), FORMAT_VERSION.to_owned()));
        }
        files.add(&path, element);
        Element::new("tileset").linked("source", &path)
    }

    /// Adds a tileset that goes back as it came. `is_named` tells whether an exported map lists it.
    pub fn add_own(
        &mut self,
        own: &OwnSet<'a>,
        is_named: bool,
        looks: &[(Look, u32)],
        files: &mut Files,
    ) -> Result<(), Diagnostic> {
        let (set, document) = (own.set, files.writing.document);
        for &(look, number) in looks {
            let id = look.sprite().and_then(|sprite| own.ids.get(&sprite.tile));
            self.places[number as usize] = (self.entries.len(), id.copied().unwrap_or(0));
        }
        let reference = if set.missing {
            Element::new("tileset").with("source", &set.path)
        } else {
            let element = own.element(document, files)?;
            if set.path.is_empty() && is_named {
                element
            } else {
                self.add_file(files, &set.path, &set.name, element)
            }
        };
        self.entries.push(Entry {
            set: Some(set.id),
            name: set.name.clone(),
            source: &set.path,
            reference: Reference::Element(reference),
            span: own.span(),
        });
        Ok(())
    }

    /// Adds and draws the new sheets. `used` has the numbers of the looks that maps show.
    pub fn add_sheets(
        &mut self,
        sheets: Vec<Sheet>,
        looks: &mut Looks,
        used: &BTreeSet<u32>,
        files: &mut Files,
    ) -> Result<(), Diagnostic> {
        let (document, total) = (files.writing.document, sheets.len() as f32);
        let (mut names, mut pictures) = (BTreeSet::new(), HashMap::new());
        for (done, mut sheet) in sheets.into_iter().enumerate() {
            sheet.name = distinct(&sheet.name, &mut names);
            let mut is_used = false;
            for (look, id) in sheet.looks() {
                let number = looks.number(look);
                self.places[number as usize] = (self.entries.len(), id);
                is_used |= used.contains(&number);
            }
            let image = match pictures.entry(sheet.picture.fingerprint()) {
                hash_map::Entry::Occupied(known) => known.into_mut(),
                hash_map::Entry::Vacant(place) => {
                    let path = files.path("", &sheet.name, false, "png");
                    files.writing.add_picture(
                        &path,
                        &sheet.picture,
                        (done as f32 / total, (done + 1) as f32 / total),
                    )?;
                    place.insert(path)
                }
            };
            let element = tileset::of_sheet(document, &sheet, image, self.form == Form::Phaser);
            // Phaser cannot follow a reference, so there a tileset has a file only if no map embeds it.
            let reference = if self.form == Form::Phaser && is_used {
                Reference::Embedded(Embedded::new(&element))
            } else {
                Reference::Element(self.add_file(files, "", &sheet.name, element))
            };
            self.entries.push(Entry {
                set: sheet.set.map(|set| set.id),
                name: sheet.name.clone(),
                source: "",
                reference,
                span: sheet.picture.places(),
            });
        }
        Ok(())
    }

    /// Returns the tilesets for a map with these looks, and a function that turns its cells into global ids.
    pub fn for_map(&self, map: &Map, numbers: &BTreeSet<u32>) -> (MapTilesets, impl Fn(u32) -> u32) {
        let used: BTreeSet<usize> = numbers.iter().map(|&number| self.places[number as usize].0).collect();
        // In Tiled the map's other sheets come along too, ready to paint with.
        let sets: BTreeSet<_> = used
            .iter()
            .filter_map(|&index| self.entries[index].set)
            .chain(map.tilesets.iter().copied())
            .collect();
        let comes_along =
            |entry: &Entry| self.form != Form::Phaser && entry.set.is_some_and(|set| sets.contains(&set));
        let mut wanted: Vec<_> = self
            .entries
            .iter()
            .enumerate()
            .filter(|(index, entry)| used.contains(index) || comes_along(entry))
            .collect();
        wanted.order_by(|(_, entry)| {
            map.tilesets.iter().position(|&set| Some(set) == entry.set).unwrap_or(usize::MAX)
        });
        let (mut first_gids, mut next, mut references) =
            (vec![0; self.entries.len()], 1u32, MapTilesets::default());
        for (index, entry) in wanted {
            match &entry.reference {
                Reference::Element(element) => {
                    let mut element = element.clone();
                    element.attributes.insert(0, ("firstgid".to_owned(), next.to_string()));
                    references.elements.push(element);
                }
                Reference::Embedded(tileset) => references.embedded.push(tileset.with_first_gid(next)),
            }
            (first_gids[index], next) = (next, next.saturating_add(entry.span.max(1)));
        }
        let gid = move |cell: u32| match (cell & NUMBER, self.places[(cell & NUMBER) as usize]) {
            (0, _) => 0,
            (_, (index, id)) => first_gids[index].saturating_add(id) | (cell & !NUMBER),
        };
        (references, gid)
    }

    /// The name of the tileset that has the look with this number, and the look's id there.
    pub fn place(&self, number: usize) -> Option<(String, u32)> {
        let &(entry, id) = self.places.get(number)?;
        Some((self.entries.get(entry)?.name.clone(), id))
    }

    pub fn new_paths(&self) -> NewPaths<'_> {
        NewPaths::new(self.entries.iter().filter_map(|entry| match &entry.reference {
            Reference::Element(element) => Some((entry.source, element.link.as_ref()?.1.as_str())),
            Reference::Embedded(_) => None,
        }))
    }
}
