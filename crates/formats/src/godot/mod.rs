//! A project for Godot 4.3 and later: a `TileSet` for each group of tilesets that maps use together, a scene for
//! each map, and the game's scripts over a runtime with a walker.

mod atlas;
mod cast;
mod code;
mod events;
mod grid;
mod objects;
mod parallax;
mod plan;
mod project;
mod scene;
mod scene_names;
mod shapes;
mod syntax;
mod terrains;
mod tile_set;
mod walls;

use crate::baking::{Look, Looks};
use crate::descriptor::{Format, Purpose, Writer};
use crate::losses::Feature::*;
use crate::losses::{Holds, Tally};
use crate::saving::settings::{Kind, LARGEST_TEXTURE};
use crate::saving::{Scope, Setting, Writing, report_missing_in, stem_or_name};
use crate::{Diagnostic, paths};
use cast::Cast;
use events::{SharedScene, pages_of};
use grid::GridShape;
use plan::Plan;
use retile_model::{
    Content, Document, ImageLayer, Layout, Map, MapId, MapLink, Passage, Point, Projection, RenderOrder,
    Shape, Size, Tile, TileId, Tileset, TilesetId,
};
use retile_render::{Raster, cell_bounds};
use scene::{Destination, Destinations, SceneFile};
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use terrains::TerrainTable;
use tile_set::{Places, TileSetFile};

const NO_WALKER: Setting = Setting::new(
    "no-walker",
    "Leave out the walker and the scripts",
    Kind::Flag,
    "Write the scenery alone, without the figure that walks through the maps or the events' scripts",
);
const BY_NAME: Setting = Setting::new(
    "by-name",
    "Name scenes after their maps",
    Kind::Flag,
    "Name scenes after their maps, in the game's tree of folders, rather than after the maps' files",
)
.on_in_page();
const RESOURCES_ONLY: Setting = Setting::new(
    "res-folder",
    "Only resources, under res://",
    Kind::Text,
    "For a project that you have: write no project.godot, walker or scripts, and put the resources under this folder",
);

pub(crate) const DESCRIPTOR: Format = Format {
    id: "godot",
    reader: None,
    writer: Some(Writer {
        name: "Godot 4 project",
        about: "Opens in Godot 4.3 or later and plays: tilesets with terrains and collision, a scene for each map, the hero, and the events as GDScript.",
        purpose: Purpose::Game,
        settings: &[&BY_NAME, &NO_WALKER, &RESOURCES_ONLY, &LARGEST_TEXTURE],
        one_file: None,
        holds: Holds::Only(&[
            Characters,
            TilesetProperties,
            TilePlacement,
            Terrains,
            Animations,
            Autotiles,
            TileNames,
            KeysAndBehaviours,
            M3Attributes,
            MakerFlags,
            Priorities,
            TileCollision,
            CollisionShapes,
            Probabilities,
            TileProperties,
            Classes,
            ObjectTypes,
            Maps,
            Projections,
            RenderOrder,
            Loops,
            Background,
            MapNumbers,
            MapTree,
            Start,
            Neighbours,
            MapProperties,
            CellCollision,
            Locks,
            Groups,
            ImageLayers,
            LayerOffsets,
            LayerTints,
            AddedLight,
            ParallaxFactors,
            Objects,
            EventPages,
            Speech,
            ObjectScripts,
            Characters,
            Exits,
        ]),
        write: |writing| writing.with_defaults(write),
    }),
};

/// The tilesets that go into one `TileSet`, and the maps that use it.
struct TileSetGroup<'a> {
    grid: GridShape,
    sets: Vec<&'a Tileset>,
    maps: Vec<&'a Map>,
}

fn groups<'a>(document: &'a Document, scope: &Scope) -> Vec<TileSetGroup<'a>> {
    let mut groups: Vec<TileSetGroup> = Vec::new();
    let mut taken = BTreeSet::new();
    for map in scope.maps_of(document) {
        let used = map.used_tiles().into_iter().filter_map(|tile| Some(document.tilesets.locate(tile)?.0.id));
        let ids: BTreeSet<TilesetId> = used.chain(map.tilesets.iter().copied()).collect();
        let sets = Vec::from_iter(ids.iter().filter_map(|&id| document.tilesets.find(id)));
        let grid = GridShape { projection: map.projection, cell: map.tile_size };
        let has_sets =
            |group: &TileSetGroup| group.sets.iter().map(|it| it.id).eq(sets.iter().map(|it| it.id));
        match groups.iter_mut().find(|group| group.grid == grid && has_sets(group)) {
            Some(group) => group.maps.push(map),
            None => groups.push(TileSetGroup { grid, sets, maps: vec![map] }),
        }
        taken.extend(ids);
    }
    let alone = document.tilesets.iter().filter(|set| {
        scope.tilesets.contains(&set.id) && !taken.contains(&set.id) && !set.missing && !set.tiles.is_empty()
    });
    groups.extend(alone.map(|set| TileSetGroup {
        grid: GridShape { projection: Projection::Orthogonal, cell: set.tile_size },
        sets: vec![set],
        maps: Vec::new(),
    }));
    groups
}

struct Export<'a, 'b> {
    writing: Writing<'b>,
    document: &'a Document,
    /// The folder of all resources. It is empty or ends in a slash.
    folder: String,
    /// The `res://` paths of the textures so far, by their fingerprints.
    textures: HashMap<u64, String>,
    lost: Tally<'a>,
    /// The progress so far, from 0 to 1.
    share: f32,
}

fn resource(path: &str) -> String {
    format!("res://{path}")
}

fn write(writing: Writing) -> Result<(), Diagnostic> {
    let Writing { document, scope, settings, .. } = writing;
    // A map sizes the markers of missing characters, so this one stands in where there is none.
    let no_map = Map::new(document.clone().new_id(), "", Size::square(1), Size::square(32));
    let (groups, maps, find) = (groups(document, scope), scope.maps_of(document), document.map_finder());
    // Those that were opened for their own sake, as RPG Toolkit's are, need be on no map.
    let characters = Vec::from_iter(document.characters.values().filter(|it| !it.parts.is_empty()));
    if groups.is_empty() && characters.is_empty() {
        return Err(Diagnostic::error(&document.name, "there are no tiles or maps to export."));
    }
    let chosen = settings.given(&RESOURCES_ONLY).filter(|folder| !folder.trim().is_empty());
    let folder =
        paths::safe_folders(&format!("{}/", chosen.unwrap_or_default().trim().trim_start_matches("res:")));
    let mut export =
        Export { writing, document, folder, textures: HashMap::new(), lost: Tally::default(), share: 0.0 };
    let (scenes, start) = (export.scenes(&maps, &find), project::start(document, &maps));
    let has_scripts = chosen.is_none() && !settings.flag(&NO_WALKER);
    let mut cast = Cast::new(document, &export.folder);
    let scripts = export.story(&maps, start.map(|(map, _)| map).filter(|_| has_scripts), &scenes, &mut cast);
    for character in characters {
        cast.name(maps.first().copied().unwrap_or(&no_map), Some(character.look()));
    }
    let message = "pictures that are missing leave messages without their faces";
    export.lost.add("Faces", cast.missing_faces.len(), "picture", message);
    let cell = maps.first().map(|map| map.tile_size).unwrap_or_default();
    let event = SharedScene { folder: format!("{}events/", export.folder), cell };
    if maps.iter().any(|map| has_scripts || map.objects().any(|object| !pages_of(object).is_empty())) {
        event.write(has_scripts, export.writing.output);
    }
    let (find_map, pictures) = (&|link: &MapLink| find(link).map(|map| map.id), export.pictures(&maps)?);
    let destinations = Destinations { scenes, find_map, pictures, event, cast: &cast, scripts };
    for (done, group) in groups.iter().enumerate() {
        export.share = done as f32 / groups.len() as f32;
        export.write_group(group, &destinations)?;
    }
    cast.write(settings.number(&LARGEST_TEXTURE).unwrap_or(u32::MAX), &mut export.writing)?;
    let Export { writing: Writing { output, .. }, mut lost, .. } = export;
    if chosen.is_none() {
        project::write(document, start, &destinations.scenes, has_scripts, output);
    }
    report_missing_in(document, scope, true, output);
    count_losses(document, scope, &mut lost);
    output.losses.extend(lost.report());
    Ok(())
}

/// Counts what Godot shows differently, although it has the feature.
fn count_losses<'a>(document: &'a Document, scope: &Scope, lost: &mut Tally<'a>) {
    for map in scope.maps_of(document) {
        let goes_up = matches!(map.render_order, RenderOrder::RightUp | RenderOrder::LeftUp);
        let message = "rows are drawn from the top, so tiles that overlap lie the other way round";
        lost.add(&map.name, goes_up, "map", message);
        let plays = |tile| document.tilesets.tile(tile).is_some_and(Tile::plays);
        let animated = map.objects().filter(|it| matches!(it.shape, Shape::Tile { tile, .. } if plays(tile)));
        lost.add(&map.name, animated.count(), "object", "animated tiles stand still as objects");
    }
    for set in scope.needed_sets(document) {
        let random = set.tiles.iter().filter(|tile| tile.plays() && tile.has_random_waits());
        lost.add(&set.name, random.count(), "tile", "random waits become their mean");
        let still = set.tiles.iter().filter(|tile| !tile.plays() && tile.frames().len() > 1);
        lost.add(&set.name, still.count(), "tile", "frames that do not run by themselves are left out");
    }
}

impl<'a> Export<'a, '_> {
    fn path(&mut self, kind: &str, name: &str, extension: &str) -> String {
        self.writing.output.path(&format!("{}{kind}/", self.folder), name, extension)
    }

    /// Reserves the path of each map's scene.
    fn scenes(
        &mut self,
        maps: &[&'a Map],
        find: &dyn Fn(&MapLink) -> Option<&'a Map>,
    ) -> BTreeMap<MapId, Destination> {
        let mut folders = scene_names::Folders::default();
        let scene_of = |&map: &&'a Map| {
            let path = if self.writing.settings.flag(&BY_NAME) {
                let folder = format!("{}maps/{}", self.folder, folders.of(map, find));
                self.writing.output.path(&folder, &scene_names::name_of(map), "tscn")
            } else {
                self.lost.add(
                    &map.name,
                    map.parent.is_some(),
                    "map",
                    "only scenes that are named after their maps keep the map tree",
                );
                self.path("maps", stem_or_name(&map.path, &map.name), "tscn")
            };
            let shift = (Point::default() - cell_bounds(map).origin()).into();
            (map.id, Destination { path: resource(&path), shift, layout: Layout::new(map) })
        };
        maps.iter().map(scene_of).collect()
    }

    /// Names the characters that the maps need. Where the game is played, from the map `start`, it writes the scripts.
    fn story(
        &mut self,
        maps: &[&'a Map],
        start: Option<&'a Map>,
        scenes: &BTreeMap<MapId, Destination>,
        cast: &mut Cast<'a>,
    ) -> code::Scripts {
        for (map, object) in maps.iter().flat_map(|&map| map.objects().map(move |object| (map, object))) {
            cast.name(map, object.shown_look());
            if start.is_some() {
                pages_of(object).iter().for_each(|page| _ = cast.name(map, page.look));
            } else {
                let pages =
                    object.event.as_ref().map_or(usize::from(!object.script.is_empty()), |it| it.pages.len());
                let message =
                    "without the walker, events' pages, with their conditions and scripts, are not converted";
                self.lost.add(&map.name, pages, "event page", message);
            }
        }
        let Some(start) = start else { return code::Scripts::default() };
        let maps =
            Vec::from_iter([start].into_iter().chain(maps.iter().copied().filter(|map| map.id != start.id)));
        code::write(self.document, &maps, scenes, cast, &mut self.lost, self.writing.output)
    }

    fn texture(&mut self, name: &str, picture: &dyn Raster) -> Result<String, Diagnostic> {
        let path = self.path("textures", name, "png");
        self.writing.add_picture(&path, picture, (self.share, self.share))?;
        Ok(resource(&path))
    }

    /// Writes the pictures of image layers.
    fn pictures(&mut self, maps: &[&Map]) -> Result<scene::Pictures, Diagnostic> {
        let (document, mut written) = (self.document, HashMap::new());
        for layer in maps.iter().flat_map(|map| map.all_layers()) {
            let Content::Image(ImageLayer { image: Some(id), key, .. }) = layer.content else { continue };
            let image = document.image(id).filter(|_| !written.contains_key(&(id, key)));
            let Some((image, mut pixels)) = image.and_then(|it| Some((it, it.read(it.size()?.rect())?)))
            else {
                continue;
            };
            key.into_iter().for_each(|key| pixels.apply_key(key));
            let path = self.texture(stem_or_name(&image.path, "Picture"), &pixels)?;
            written.insert((id, key), (path, pixels.size()));
        }
        Ok(written)
    }

    fn write_group(
        &mut self,
        TileSetGroup { grid, sets, maps }: &TileSetGroup<'a>,
        destinations: &Destinations,
    ) -> Result<(), Diagnostic> {
        let (document, grid, mut looks) = (self.document, *grid, Looks::default());
        let plans: Vec<_> = maps.iter().map(|map| Plan::new(document, map, grid, &mut looks)).collect();
        let uncovered = |mut look: Look| {
            look.is_covered = false;
            look
        };
        let opened: HashSet<Look> =
            looks.list.iter().copied().filter(|look| look.is_covered).map(uncovered).collect();
        let used: HashSet<TileId> = looks.list.iter().filter_map(|look| Some(look.sprite()?.tile)).collect();
        let tiles = || {
            sets.iter().flat_map(|set| {
                set.tiles
                    .iter()
                    .filter(|tile| tile.size().area() > 0 && (!set.missing || used.contains(&tile.id)))
            })
        };
        let is_blank = |tile: &&Tile| {
            tile.pictures().all(|picture| document.read(picture).is_some_and(|pixels| pixels.is_blank()))
        };
        let blank: HashSet<TileId> = tiles().filter(is_blank).map(|tile| tile.id).collect();
        let mut all = Looks::default();
        // A blank plain tile keeps its place, so that the atlas looks like its sheet.
        let plain = tiles()
            .filter(|tile| tile.autotile.is_none() || !blank.contains(&tile.id))
            .flat_map(|tile| (0..tile.shapes()).map(|shape| Look::plain(tile, shape)));
        plain.chain(looks.list.iter().copied().map(uncovered)).for_each(|look| _ = all.number(look));
        let largest = self.writing.settings.number(&LARGEST_TEXTURE).unwrap_or(u32::MAX);
        let mut atlases = atlas::pack(document, grid, &all.list, largest, &mut self.lost);
        let mut places = Places::new();
        for (source, atlas) in atlases.iter_mut().enumerate() {
            let fingerprint = atlas.picture.fingerprint();
            let written = self.textures.get(&fingerprint).cloned();
            atlas.texture = written.map_or_else(|| self.texture(&atlas.name, &atlas.picture), Ok)?;
            self.textures.insert(fingerprint, atlas.texture.clone());
            places.extend(atlas.tiles.iter().map(|(look, cell, _)| (*look, (source, *cell))));
        }
        let terrains = TerrainTable::new(document, grid, sets, &|tile| blank.contains(&tile), &mut self.lost);
        let name = match (&sets[..], maps.first()) {
            ([only], _) => only.name.clone(),
            (_, map) => format!("{} tiles", map.map_or("", |map| &map.name)),
        };
        let is_wanted = |look: Look| {
            look.sprite().is_none_or(|sprite| used.contains(&sprite.tile) || !blank.contains(&sprite.tile))
        };
        let path = self.path("tilesets", &name, "tres");
        let tile_set = resource(&path);
        let layout = maps.first().map(|map| Layout::new(map));
        let slanted = layout.filter(|_| grid.projection != Projection::Orthogonal);
        self.writing.output.add(
            path,
            TileSetFile { document, grid, slanted, terrains: &terrains, opened: &opened, data: Vec::new() }
                .write(&name, sets, &atlases, &is_wanted),
        );
        for plan in &plans {
            let scene = SceneFile {
                document,
                plan,
                grid,
                tile_set: &tile_set,
                looks: &looks.list,
                places: &places,
                atlases: &atlases,
                destinations,
                file: syntax::File::default(),
                has_characters: false,
                passage: Passage::of(document, plan.map),
            };
            self.writing
                .output
                .add(destinations.scenes[&plan.map.id].path.replacen("res://", "", 1), scene.write());
        }
        Ok(())
    }
}
