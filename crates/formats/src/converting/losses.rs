use crate::diagnostic::name_list;
use crate::{Output, counted};
use retile_model::maker::Flags;
use retile_model::{M3Attributes, Map, Project, Tile, TileId, Tileset, TilesetId};
use std::collections::BTreeSet;

/// What a format has a place for. The rest is reported.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Held {
    Animation,
    Background,
    /// Codes on cells, code groups, structures, parallax presets and a TaT project's other files.
    TatProject,
    Collision,
    KeyAndBehaviour,
    M3Attributes,
    MapNumber,
    TileName,
}

struct Loss<'a> {
    what: &'static str,
    unit: &'static str,
    count: usize,
    subjects: BTreeSet<&'a str>,
}

/// What an export cannot hold, each kind told once with how much of it there is.
pub(crate) struct Losses<'a> {
    project: &'a Project,
    losses: Vec<Loss<'a>>,
    seen_sets: BTreeSet<TilesetId>,
    seen_tiles: BTreeSet<TileId>,
}

impl<'a> Losses<'a> {
    pub(super) fn new(project: &'a Project) -> Self {
        Self { project, losses: Vec::new(), seen_sets: BTreeSet::new(), seen_tiles: BTreeSet::new() }
    }

    /// Nothing is told of a count of 0.
    pub fn add(&mut self, subject: &'a str, count: impl Into<usize>, unit: &'static str, what: &'static str) {
        let count @ 1.. = count.into() else { return };
        match self.losses.iter_mut().find(|loss| loss.what == what) {
            Some(loss) => {
                loss.count += count;
                loss.subjects.insert(subject);
            }
            None => self.losses.push(Loss { what, unit, count, subjects: [subject].into_iter().collect() }),
        }
    }

    /// Counts what a tile and its set carry besides pixels. A tile counts once.
    pub fn tile(&mut self, set: &'a Tileset, tile: &Tile, held: &[Held]) {
        if self.seen_sets.insert(set.id) {
            let has_note = set.maker.as_ref().is_some_and(|maker| !maker.note.is_empty());
            let has_more = has_note || !set.properties.is_empty() || !set.update_address.is_empty();
            self.add(
                &set.name,
                has_more,
                "tileset",
                "a tileset's note, properties and update address are not kept",
            );
        }
        let attributes = &tile.attributes;
        let is_plain = attributes.is_none() && tile.autotile.is_none() && tile.frames().is_empty();
        if is_plain || set.missing || !self.seen_tiles.insert(tile.id) {
            return;
        }
        let is_named = |text: &Option<String>| text.as_ref().is_some_and(|text| !text.is_empty());
        let has_m3 =
            |m3: &M3Attributes| *m3 != M3Attributes { origin: m3.origin.clone(), ..Default::default() };
        let mut flags =
            attributes.maker.iter().flat_map(|maker| maker.shape_flags.iter().chain([&maker.flags]));
        let stills = if held.contains(&Held::Animation) { 0 } else { tile.frames().len() };
        let carried = [
            (stills > 1, None, "animations are not kept, so the first frame stands for each"),
            (tile.autotile.is_some(), None, "autotiles become plain tiles, one for each shape"),
            (!attributes.name.is_empty(), Some(Held::TileName), "tile names are not kept"),
            (
                is_named(&attributes.key) || is_named(&attributes.behaviour),
                Some(Held::KeyAndBehaviour),
                "keys and behaviours are not kept",
            ),
            (
                attributes.m3.as_ref().is_some_and(has_m3),
                Some(Held::M3Attributes),
                "M3's flags, vehicles, damage and battle fields are not kept",
            ),
            (flags.any(|flags| *flags != Flags::default()), None, "RPG Maker's flags are not kept"),
            (
                !attributes.collision.is_none(),
                Some(Held::Collision),
                "a tile's own collision zone is not kept",
            ),
            (!attributes.properties.is_empty(), None, "tile properties are not kept"),
        ];
        for (has, place, what) in carried {
            self.add(&set.name, has && place.is_none_or(|place| !held.contains(&place)), "tile", what);
        }
    }

    /// Counts what a map carries besides its picture.
    pub fn map(&mut self, map: &'a Map, held: &[Held]) {
        let (mut zones, mut codes, mut types) = (0, 0, 0);
        for (_, cell) in map.layers.iter().flat_map(|layer| layer.cells.filled()) {
            zones += usize::from(!cell.collision.is_none());
            codes += usize::from(cell.codes != [None; 2]);
            types += usize::from(cell.tile_type != 0);
        }
        let properties =
            map.properties.len() + map.layers.iter().map(|layer| layer.properties.len()).sum::<usize>();
        let locked = map.layers.iter().filter(|layer| layer.locked).count();
        let carried = [
            (zones, "cell", Some(Held::Collision), "collision zones are not kept"),
            (codes, "cell", Some(Held::TatProject), "codes are not kept"),
            (types, "cell", None, "RPG Toolkit's tile types are not kept"),
            (map.regions.filled().count(), "cell", None, "regions are not kept"),
            (
                map.objects.len(),
                "object",
                None,
                "objects, such as vectors, programs, sprites and events, are not kept",
            ),
            (properties, "value", None, "map and layer properties are not kept"),
            (locked, "layer", None, "a layer's lock is not kept"),
            (
                map.background.is_some().into(),
                "map",
                Some(Held::Background),
                "the background colour is not kept",
            ),
            ((map.number != 0).into(), "map", Some(Held::MapNumber), "the map number is not kept"),
        ];
        for (count, unit, _, what) in
            carried.into_iter().filter(|(_, _, place, _)| place.is_none_or(|place| !held.contains(&place)))
        {
            self.add(&map.name, count, unit, what);
        }
    }

    /// Counts what only a TaT project has a place for.
    pub fn tat_project(&mut self) {
        let project = self.project;
        let name = if project.name.is_empty() { "The project" } else { &project.name };
        let structures = project.structures.iter().map(|palette| palette.structures.len()).sum::<usize>();
        self.add(name, structures, "structure", "structures are not kept");
        self.add(name, project.code_groups.len(), "group", "code groups are not kept");
        self.add(name, project.parallax.len(), "preset", "parallax presets are not kept");
        self.add(name, project.kept.len(), "file", "the other files of a TaT project are not kept");
    }

    pub(super) fn report(self, output: &mut Output) {
        for Loss { what, unit, count, subjects } in self.losses {
            output.lose(&name_list(subjects), format!("{what} ({}).", counted(count, unit)));
        }
    }
}
