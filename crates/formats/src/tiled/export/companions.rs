//! Writes templates, worlds and projects, with their references changed to where the export puts things.

use super::files::Files;
use super::own::OwnSet;
use super::{Form, Links};
use crate::paths;
use crate::saving::project_stem;
use crate::tiled::kept::template_of;
use crate::tiled::kind::Kind;
use crate::tiled::project::{NEW_PROJECT, with_types};
use crate::tiled::templates::{Template, Templates};
use crate::tiled::words::{GID, number};
use retile_model::world::World;
use retile_model::{Document, Map, Property, TileId, Value as Held, pace};
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};

/// The paths of the templates that some maps use or, in an export of all maps, of all that were opened.
pub(super) fn templates<'a>(document: &'a Document, maps: &[&Map]) -> Vec<&'a str> {
    let objects = maps.iter().flat_map(|map| map.objects());
    let used: BTreeSet<String> = objects.filter_map(template_of).collect();
    let all = Kind::Template.kept(document).map(|(path, _)| path);
    all.filter(|path| used.contains(*path) || maps.len() == document.maps.len()).collect()
}

/// The tile that each template of a tile object shows in the export, or `None` if no tile has the id that it names.
/// Merging, moving or deleting tiles can make that another tile than its instances show.
pub(super) fn template_tiles(document: &Document, sets: &[&OwnSet]) -> BTreeMap<String, Option<TileId>> {
    let index = paths::Index::of(sets.iter().map(|own| own.set.path.as_str()));
    let entry = |Template { path, tileset, object, .. }| {
        let gid: u32 = number(object.get("gid")?)?;
        let tile = tileset.and_then(|(file, first)| {
            let (own, local) = (sets[index.find(&file, &path)?], (gid & GID).checked_sub(first)?);
            own.ids.iter().find(|&(_, &id)| id == local).map(|(&tile, _)| tile)
        });
        Some((path, tile))
    };
    Templates::new(document).list.into_iter().filter_map(entry).collect()
}

/// Finds where the export put the file that a reference means.
pub(super) struct NewPaths<'a>(paths::Index, Vec<&'a str>);

impl<'a> NewPaths<'a> {
    pub fn new(moves: impl Iterator<Item = (&'a str, &'a str)>) -> Self {
        let (sources, written): (Vec<_>, _) = moves.unzip();
        Self(paths::Index::of(sources.into_iter()), written)
    }

    fn find(&self, reference: &str, from: &str) -> Option<&'a str> {
        Some(self.1[self.0.find(reference, from)?])
    }
}

pub(super) fn write_templates(document: &Document, links: &Links, tilesets: &NewPaths, files: &mut Files) {
    for (source, bytes) in Kind::Template.kept(document) {
        let (Some(path), Ok(mut root)) =
            (links.templates.get(source), Kind::Template.parse(bytes, &mut |_| Ok(())))
        else {
            continue;
        };
        for set in root.children.iter_mut().filter(|child| child.tag == "tileset") {
            set.link = set
                .get("source")
                .and_then(|file| tilesets.find(file, source))
                .map(|path| Box::new(("source", path.to_owned())));
        }
        files.add(path, root);
    }
}

/// Writes the projects that were opened or, if there are types but no such file, a new one. `place` gives the name
/// of a tile's tileset in the export, and its id there.
pub(super) fn write_projects(
    projects: &[(&str, &[u8])],
    place: &dyn Fn(TileId) -> Option<(String, u32)>,
    files: &mut Files,
) {
    let document = files.writing.document;
    let is_new = projects.is_empty() && files.form != Form::Phaser && !document.types.is_empty();
    for (position, project) in projects.iter().copied().chain(is_new.then_some(("", NEW_PROJECT))).enumerate()
    {
        let path = files.path(project.0, project_stem(document), !is_new, "tiled-project");
        files.writing.output.add(path, with_types(document, project, position == 0, place));
    }
    for class in document.types.classes.iter().filter(|_| files.form != Form::Phaser) {
        for Property { name, type_name, value } in class.fields.iter().map(|field| &field.default) {
            if type_name.is_empty() && matches!(value, Held::Class(members) if !members.is_empty()) {
                let message = format!("Tiled drops the members of “{name}”, since that class has no name.");
                files.writing.output.lose(&class.name, message);
            }
        }
    }
}

/// Writes the worlds that were opened or, for the maps of a game, a new one with the places of the world view.
pub(super) fn write_worlds(document: &Document, maps: &[&Map], links: &Links, files: &mut Files) {
    let is_linked = |map: &&Map| {
        map.world_place.is_some()
            || map.parent.is_some()
            || !map.neighbours.is_empty()
            || map.exits().next().is_some()
    };
    if files.form == Form::Phaser {
        if let Some((world, _)) = Kind::World.kept(document).next().filter(|_| maps.iter().any(is_linked)) {
            files.writing.output.lose(world, "Phaser has no worlds, so the places of the maps are not kept.");
        }
        return;
    }
    let (moves, mut has_one) =
        (NewPaths::new(maps.iter().map(|map| (map.path.as_str(), links.maps[&map.id].as_str()))), false);
    for (source, bytes) in
        Kind::World.kept(document).filter(|_| maps.len() > 1 || maps.len() == document.maps.len())
    {
        let Ok(mut world) = serde_json::from_str::<Value>(&crate::text::unicode(bytes)) else { continue };
        let path = files.path(source, "", true, "world");
        let entries = world.get_mut("maps").and_then(Value::as_array_mut).into_iter().flatten();
        for name in entries.filter_map(|entry| entry.get_mut("fileName")) {
            if let Some(moved) = name.as_str().and_then(|name| moves.find(name, source)) {
                *name = json!(paths::relative(&path, moved));
            }
        }
        files.writing.output.add(path, format!("{world:#}\n").into_bytes());
        has_one = true;
    }
    if !has_one && files.writing.place.is_none() && maps.len() > 1 && maps.iter().any(is_linked) {
        let places = pace::finish(World::of(document, maps)).places.into_iter().map(|place| {
            let area = place.area;
            json!({ "fileName": links.maps[&place.map], "x": area.x, "y": area.y, "width": area.width, "height": area.height })
        });
        let world = json!({ "type": "world", "onlyShowAdjacentMaps": false, "maps": Vec::from_iter(places) });
        let path = files.path("", project_stem(document), false, "world");
        files.writing.output.add(path, format!("{world:#}\n").into_bytes());
    }
}
