//! Writes maps and tilesets for Tiled, or for Phaser. Whatever Tiled cannot draw by itself (tints, shadows, table
//! legs, stretched tiles) is baked into extra tiles.

mod element;
mod looks;
mod map;
mod objects;
mod pages;
mod tileset;

use crate::saving::settings::{EXTRUDE, LARGEST_TEXTURE, USED_TILES_ONLY};
use crate::saving::{Settings, Writing, report_missing, stem_or_name};
use crate::{Diagnostic, Output, Scope, counted};
use element::{Element, distinct};
use looks::{Look, Looks};
use pages::Page;
use retile_model::{Map, Project, Tile, TilesetId, Tint};
use retile_render::{Progress, png_bytes};
use std::collections::{BTreeSet, HashMap};

const FORMAT_VERSION: &str = "1.8";
const MOST_EXTRUSION: u32 = 64;

pub(super) fn write(writing: Writing) -> Result<(), Diagnostic> {
    let Writing { document: project, scope, settings, output, progress, .. } = writing;
    Export { project, scope, settings, for_phaser: false }.run(output, progress)
}

pub(super) fn write_phaser(writing: Writing) -> Result<(), Diagnostic> {
    let Writing { document: project, scope, settings, output, progress, .. } = writing;
    Export { project, scope, settings, for_phaser: true }.run(output, progress)
}

struct Export<'a> {
    project: &'a Project,
    scope: &'a Scope,
    settings: &'a Settings,
    for_phaser: bool,
}

impl Export<'_> {
    fn run(&self, output: &mut Output, progress: Progress) -> Result<(), Diagnostic> {
        let Self { project, settings, .. } = *self;
        let extrude = settings.number(&EXTRUDE).unwrap_or(0);
        let refuse = |cause: &str| Diagnostic::error(&project.name, cause);
        if extrude > MOST_EXTRUSION {
            return Err(refuse("an extrusion is at most 64 px."));
        }
        let maps: Vec<&Map> = self.scope.maps.iter().filter_map(|&id| project.map(id)).collect();
        let mut looks = Looks::default();
        let planes: Vec<_> =
            maps.iter().map(|map| looks::planes(project, map, self.for_phaser, &mut looks)).collect();
        self.add_unused(&maps, &mut looks);
        if looks.list.is_empty() && maps.is_empty() {
            return Err(refuse(match settings.flag(&USED_TILES_ONLY) {
                true => "no map is exported, so no tile counts as used.",
                false => "there are no tiles or maps to export.",
            }));
        }
        let largest = settings.number(&LARGEST_TEXTURE).unwrap_or(u32::MAX);
        let mut pages = pages::deal(project, &looks, extrude, largest, output);
        self.report(&looks, &pages, output);

        // Each look's page and local id, by its number.
        let mut places = vec![(0, 0); looks.list.len() + 1];
        let (mut names, mut tilesets, total) = (BTreeSet::new(), Vec::new(), pages.len() as f32);
        for (index, page) in pages.iter_mut().enumerate() {
            page.name = distinct(&page.name, &mut names);
            for (&(look, _), id) in page.tiles.iter().take_while(|(_, frame)| *frame == 0).zip(0..) {
                places[looks.number(look) as usize] = (index, id);
            }
            let png = png_bytes(page, &mut |share| progress((index as f32 + share) / total));
            let image = output.path("", &page.name, "png");
            tilesets.push(tileset::element(project, page, &image));
            output.add(image, png.map_err(|cause| Diagnostic::error(&page.name, cause))?);
        }
        let used: Vec<BTreeSet<usize>> = (planes.iter())
            .map(|planes| {
                let mut is_used = vec![false; pages.len()];
                for (_, cell) in planes.values().flat_map(|cells| cells.filled()) {
                    is_used[places[(cell & super::GID) as usize].0] = true;
                }
                (0..pages.len()).filter(|&page| is_used[page]).collect()
            })
            .collect();
        // Phaser cannot follow a reference, so there a tileset has a file only if no map embeds it.
        let mut files = HashMap::new();
        for (index, page) in pages.iter().enumerate() {
            if !self.for_phaser || !used.iter().any(|used| used.contains(&index)) {
                let element = tilesets[index].clone().typed("tileset").text("version", FORMAT_VERSION);
                files.insert(index, self.add_file(output, &page.name, ["tsx", "tsj"], &element));
            }
        }
        for ((map, planes), used) in maps.iter().zip(&planes).zip(&used) {
            // In Tiled the map's other sheets come along too, ready to paint with.
            let set = |page: &Page| page.set.map(|set| set.id);
            let sets: BTreeSet<TilesetId> = used
                .iter()
                .filter_map(|&page| set(&pages[page]))
                .chain(map.tilesets.iter().copied())
                .collect();
            let (mut first_gids, mut next, mut references) = (vec![0; pages.len()], 1, Vec::new());
            for (index, page) in pages.iter().enumerate() {
                let reference = match files.get(&index) {
                    _ if self.for_phaser && used.contains(&index) => tilesets[index].clone(),
                    Some(file)
                        if !self.for_phaser
                            && (used.contains(&index) || set(page).is_some_and(|id| sets.contains(&id))) =>
                    {
                        Element::new("tileset").text("source", file)
                    }
                    _ => continue,
                };
                references.push(reference.number("firstgid", next));
                first_gids[index] = next;
                next += page.places();
            }
            let gid = |number: u32| first_gids[places[number as usize].0] + places[number as usize].1;
            let element = map::element(project, map, planes, references, &gid);
            self.add_file(output, stem_or_name(&map.path, &map.name), ["tmx", "json"], &element);
        }
        Ok(())
    }

    /// Adds the tiles that no cell shows: all of every set, or only the other shapes of the autotiles in use.
    fn add_unused(&self, maps: &[&Map], looks: &mut Looks) {
        let tilesets = &self.project.tilesets;
        let used: BTreeSet<_> = looks.list.iter().filter_map(|look| Some(look.sprite()?.tile)).collect();
        let mut sets: BTreeSet<TilesetId> = self.scope.tilesets.iter().copied().collect();
        sets.extend(maps.iter().flat_map(|map| &map.tilesets));
        sets.extend(used.iter().filter_map(|&tile| Some(tilesets.locate(tile)?.0.id)));
        for set in tilesets.iter().filter(|set| sets.contains(&set.id)) {
            let is_wanted = |tile: &&Tile| match self.settings.flag(&USED_TILES_ONLY) || set.missing {
                true => tile.autotile.is_some() && used.contains(&tile.id),
                false => tile.size().area() > 0,
            };
            for tile in set.tiles.iter().filter(is_wanted) {
                for shape in 0..tile.shapes() {
                    looks.number(Look::plain(tile, shape));
                }
            }
        }
    }

    /// `extensions` are Tiled's and Phaser's. Returns the file's name.
    fn add_file(&self, output: &mut Output, name: &str, extensions: [&str; 2], element: &Element) -> String {
        let path = output.path("", name, extensions[usize::from(self.for_phaser)]);
        if !self.for_phaser && element.is_spoiled_by_xml() {
            output.lose(&path, "XML cannot hold control characters, so each became “\u{fffd}”.");
        }
        output.add(path.clone(), if self.for_phaser { element.json() } else { element.xml() }.into_bytes());
        path
    }

    fn report(&self, looks: &Looks, pages: &[Page], output: &mut Output) {
        let project = self.project;
        let sprites = || looks.list.iter().filter_map(|look| look.sprite());
        let exported: BTreeSet<_> = sprites().map(|sprite| sprite.tile).collect();
        let tinted: BTreeSet<_> = sprites().filter(|s| s.tint != Tint::default()).map(|s| s.tile).collect();
        for set in project.tilesets.iter() {
            let tiles = || set.tiles.iter().filter(|tile| exported.contains(&tile.id));
            report_missing(project, &set.name, tiles().map(|tile| tile.id), output);
            let frameless = set.tiles.iter().filter(|tile| tile.size().area() == 0);
            let counts = [
                (
                    tiles().filter(|tile| tile.plays() && tile.has_random_waits()).count(),
                    "with random waits will play at the mean wait; the ranges are in the property “frames”",
                ),
                (
                    tiles().filter(|tile| !tile.plays() && tile.frames().len() > 1).count(),
                    "with frames that do not run by themselves will stand still; the frames are in the property “frames”",
                ),
                (
                    tiles().filter(|tile| tinted.contains(&tile.id)).count(),
                    "got tinted copies, since a cell cannot hold a tint there",
                ),
                (
                    frameless.filter(|_| self.scope.tilesets.contains(&set.id)).count(),
                    "without any frame had to be left out",
                ),
            ];
            for (count, what) in counts.into_iter().filter(|(count, _)| *count > 0) {
                output.lose(&set.name, format!("{} {what}.", counted(count, "tile")));
            }
        }
        for page in pages.iter().filter(|page| self.for_phaser && page.offset != 0) {
            output.lose(
                &page.name,
                "its tiles need an offset, which only Phaser's WebGL renderer draws correctly.",
            );
        }
        if !project.parallax.is_empty() && !self.scope.maps.is_empty() {
            output.lose(
                &project.name,
                "parallax presets do not scroll there; their values are properties of the maps.",
            );
        }
    }
}
