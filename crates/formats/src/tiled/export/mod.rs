//! Writes maps and tilesets for Tiled, or for Phaser. What came from Tiled goes back as it came. Whatever Tiled cannot
//! draw by itself (tints, shadows, table legs, stretched tiles) is baked into extra tiles.

mod catalogue;
mod cell_data;
mod companions;
mod files;
mod form;
mod frame;
mod layers;
mod map;
pub(super) mod objects;
mod own;
mod plan;
mod redrawn;
mod report;
mod sheets;
mod terrains;
mod tileset;

use super::kept::is_from_tiled;
use super::kind::Kind;
use crate::baking::{Look, Looks};
use crate::diagnostic::Diagnostic;
use crate::saving::settings::{self, EXTRUDE, IN_GAME, LARGEST_TEXTURE, USED_TILES_ONLY};
use crate::saving::{Setting, Writing, report_missing_in};
use catalogue::Catalogue;
use files::Files;
pub(crate) use files::is_json_path;
pub(super) use form::Form;
use form::{FORMAT_VERSION, Links};
use layers::Layers;
use own::OwnSet;
pub(crate) use own::file_ids;
use plan::Plan;
pub(crate) use redrawn::{carry_redrawn, draw_into_sheet};
use retile_model::{Content, Document, Map, Tile, TileId, Tileset, TilesetId};
use std::collections::{BTreeMap, BTreeSet};

const MOST_EXTRUSION: u32 = 64;

pub(crate) const JSON: Setting = Setting::new(
    "json",
    "As JSON (.tmj, .tsj)",
    settings::Kind::Flag,
    "Write .tmj and .tsj in place of .tmx and .tsx",
);

pub(super) fn write(form: Form, writing: Writing) -> Result<(), Diagnostic> {
    let Writing { document, scope, settings, .. } = writing;
    let (extrude, used_only) = (settings.number(&EXTRUDE).unwrap_or(0), settings.flag(&USED_TILES_ONLY));
    let largest = settings.number(&LARGEST_TEXTURE).unwrap_or(u32::MAX);
    let refuse = |cause: &str| Err(Diagnostic::error(&document.name, cause));
    if extrude > MOST_EXTRUSION {
        return refuse("an extrusion is at most 64 px.");
    }
    let (maps, sets) = (scope.maps_of(document), scope.needed_sets(document));
    let as_they_came = form != Form::Phaser && extrude == 0 && !used_only;
    let own = sets
        .iter()
        .filter(|_| as_they_came)
        .filter_map(|set| Some((set.id, OwnSet::new(document, set, largest)?)));
    let own: BTreeMap<TilesetId, OwnSet> = own.collect();
    let is_own =
        |tile: TileId| document.tilesets.locate(tile).is_some_and(|(set, _)| own.contains_key(&set.id));

    let mut looks = Looks::default();
    let plans: Vec<_> = maps
        .iter()
        .map(|map| Plan::new(document, (map, settings.flag(&IN_GAME)), form, &mut looks, &is_own))
        .collect();
    add_unused(
        document,
        sets.iter().copied().filter(|set| !own.contains_key(&set.id)),
        used_only,
        &mut looks,
    );
    if looks.list.is_empty() && maps.is_empty() && own.is_empty() {
        return refuse(if used_only {
            "no map is exported, so no tile counts as used."
        } else {
            "there are no tiles or maps to export."
        });
    }

    let came_from_tiled = |map: &Map| form != Form::Phaser && is_from_tiled(&map.remainder);
    let templates = if as_they_came { companions::templates(document, &maps) } else { Vec::new() };
    let own_maps = maps.iter().filter(|map| came_from_tiled(map));
    let sources = own_maps
        .flat_map(|map| sources_of(document, map))
        .chain(own.values().flat_map(|own| own.sources(document)));
    let mut sources = Vec::from_iter(sources);
    let needs_projects = !sources.is_empty() || (form != Form::Phaser && !document.types.is_empty());
    let projects = Vec::from_iter(Kind::Project.kept(document).filter(|_| needs_projects));
    sources.extend(&templates);
    sources.extend(Kind::World.kept(document).chain(projects.iter().copied()).map(|(path, _)| path));
    let mut files = Files::new(writing, form, sources.into_iter());

    let named_maps = maps.iter().filter(|map| is_from_tiled(&map.remainder));
    files.reserve(named_maps.map(|map| map.path.as_str()), Kind::Map);
    let own_files = own.values().filter(|own| !own.set.missing).map(|own| own.set.path.as_str());
    files.reserve(own_files, Kind::Tileset);
    files.reserve(templates.iter().copied(), Kind::Template);
    let map_path = |map: &&Map| {
        (map.id, files.path(&map.path, &map.name, came_from_tiled(map), form.extension(Kind::Map)))
    };
    let (map_paths, find_map) = (maps.iter().map(map_path).collect(), Box::new(document.map_finder()));

    let template_tiles = companions::template_tiles(document, &Vec::from_iter(own.values()));
    let templates =
        templates.into_iter().map(|path| (path, files.path(path, "", true, form.extension(Kind::Template))));
    let links = Links { maps: map_paths, templates: templates.collect(), template_tiles, find_map };

    let (mut baked, mut unchanged) = (Vec::new(), BTreeMap::<TilesetId, Vec<_>>::new());
    for (&look, number) in looks.list.iter().zip(1..) {
        let is_plain =
            look.tile(document).is_some_and(|tile| is_own(tile.id) && look == Look::plain(tile, 0));
        match look.set(document).filter(|_| is_plain) {
            Some(set) => unchanged.entry(set.id).or_default().push((look, number)),
            None => baked.push(look),
        }
    }
    let mut catalogue = Catalogue::new(&looks, form);
    let named: BTreeSet<_> = maps.iter().flat_map(|map| &map.tilesets).collect();
    for (id, own) in &own {
        catalogue.add_own(own, named.contains(id), &unchanged.remove(id).unwrap_or_default(), &mut files)?;
    }
    let sheets = sheets::arrange(document, &baked, extrude, largest, files.writing.output);
    report_missing_in(document, scope, settings.flag(&IN_GAME), files.writing.output);
    report::of_baking(document, scope, &baked, files.writing.output);
    if form == Form::Phaser {
        report::of_phaser(&maps, &sheets, files.writing.output);
    }
    report::of_priorities(&plans, files.writing.output);
    let numbers: Vec<_> = plans.iter().map(Plan::numbers).collect();
    catalogue.add_sheets(sheets, &mut looks, &numbers.iter().flatten().copied().collect(), &mut files)?;

    for (plan, numbers) in plans.iter().zip(&numbers) {
        let (tilesets, gid) = catalogue.for_map(plan.map, numbers);
        let element = map::element(Layers::new(plan, &links, &gid, &mut files), tilesets.elements)?;
        files.add_embedding(&links.maps[&plan.map.id], element, tilesets.embedded);
    }
    companions::write_templates(document, &links, &catalogue.new_paths(), &mut files);
    companions::write_worlds(document, &maps, &links, &mut files);
    let place = |tile: TileId| {
        let (set, position) = document.tilesets.locate(tile)?;
        if let Some(own) = own.get(&set.id) {
            return Some((set.name.clone(), *own.ids.get(&tile)?));
        }
        let plain = Look::plain(&set.tiles[position], 0);
        catalogue.place(1 + looks.list.iter().position(|look| *look == plain)?)
    };
    companions::write_projects(&projects, &place, &mut files);
    Ok(())
}

/// Whether a map was read from one of Tiled's files, or made in Retile and saved as one.
pub(crate) fn is_map_file(map: &Map) -> bool {
    is_from_tiled(&map.remainder) || Kind::Map.extensions().contains(&&*crate::paths::extension(&map.path))
}

/// The paths of a map's file and of its image layers' pictures.
fn sources_of<'a>(document: &'a Document, map: &'a Map) -> impl Iterator<Item = &'a str> {
    let images = map.all_layers().filter_map(|layer| match &layer.content {
        Content::Image(picture) => document.image(picture.image?),
        _ => None,
    });
    images.filter(|image| !image.is_missing()).map(|image| image.path.as_str()).chain([map.path.as_str()])
}

/// Adds the tiles that no cell shows: all of every set, or only the other shapes of the autotiles in use.
fn add_unused<'a>(
    document: &Document,
    sets: impl Iterator<Item = &'a Tileset>,
    used_only: bool,
    looks: &mut Looks,
) {
    let used: BTreeSet<_> = looks.list.iter().filter_map(|look| Some(look.tile(document)?.id)).collect();
    for set in sets {
        let is_wanted = |tile: &&Tile| match used_only || set.missing {
            true => tile.autotile.is_some() && used.contains(&tile.id),
            false => tile.size().area() > 0,
        };
        for tile in set.tiles.iter().filter(is_wanted) {
            (0..tile.shapes()).for_each(|shape| _ = looks.number(Look::plain(tile, shape)));
        }
    }
}
