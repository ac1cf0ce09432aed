//! No action does harm. These checks go through the document by themselves, so that they also test the model's walk.

use crate::cases;
use crate::random_actions::Actor;
use crate::stored::through_a_file;
use crate::village::village;
use retile_editor::Editor;
use retile_editor::maps::ObjectTools;
use retile_editor::tiles::uses;
use retile_model::{
    Content, Document, Figure, FlatLayer, Layer, Layout, Map, MapId, MapLink, Point, Shape, TileId, pace,
    world,
};
use retile_tests::*;
use std::collections::BTreeSet;

/// One action, by its name in the history.
struct Step<'a> {
    before: &'a Document,
    after: &'a Document,
    name: &'a str,
    /// For messages.
    what: String,
}

impl Step<'_> {
    /// The maps that were there before and still are, in both states.
    fn maps(&self) -> impl Iterator<Item = (&Map, &Map)> {
        self.before.maps.iter().filter_map(|old| Some((&**old, self.after.map(old.id)?)))
    }

    fn leaves_no_reference_dangling(&self) {
        let (document, what) = (self.after, &self.what);
        let tile =
            |id: TileId| assert!(document.tilesets.tile(id).is_some(), "{what} left a tile that is gone");
        let image = |id| assert!(document.image(id).is_some(), "{what} left an image that is gone");
        let find = document.map_finder();
        let link = |link: &MapLink| assert!(find(link).is_some(), "{what} left a link to a map that is gone");
        document.types.classes.iter().filter_map(|class| class.tile).for_each(tile);
        for map in &document.maps {
            map.used_tiles().into_iter().for_each(tile);
            assert!(map.tilesets.iter().all(|&set| document.tilesets.find(set).is_some()), "{what}");
            map.parent.iter().chain(map.neighbours.iter().map(|it| &it.map)).for_each(link);
            // A script keeps its transfer, which then names a file that is not open.
            let is_script =
                |page: Option<usize>, to: &MapLink| page.is_some() && matches!(to, MapLink::File { .. });
            map.exits().filter(|(_, it)| !is_script(it.page, &it.map)).for_each(|(_, exit)| link(&exit.map));
            for layer in map.all_layers() {
                if let Content::Image(picture) = &layer.content {
                    picture.image.into_iter().for_each(image);
                }
            }
            for object in map.objects() {
                assert!(
                    object.storey.is_none_or(|layer| map.layer(layer).and_then(Layer::tiles).is_some()),
                    "{what}"
                );
                if let Shape::Tile { tile: id, .. } = object.shape {
                    tile(id);
                }
                for look in object.event.iter().flat_map(|event| &event.pages).filter_map(|page| page.look) {
                    match look.figure {
                        Figure::Tile { tile: id, .. } => tile(id),
                        Figure::Frame { image: id, .. } => image(id),
                    }
                }
            }
        }
        for set in document.tilesets.iter() {
            set.images().for_each(image);
            let mut own: Vec<TileId> = Vec::new();
            for terrains in set.terrains.iter() {
                own.extend(terrains.pieces.iter().map(|piece| piece.tile).chain(terrains.icon));
            }
            let is_own = |id: &TileId| set.tiles.iter().any(|tile| tile.id == *id);
            assert!(own.iter().all(is_own), "{what} left “{}” with marks of other tiles", set.name);
        }
    }

    /// Resizing, and changes to the tiles or types themselves, apply to the whole map or project.
    fn changes_nothing_locked_or_hidden(&self) {
        let on_types = [
            "Rename type",
            "Change type",
            "Delete type",
            "Rename field",
            "Change field",
            "Delete field",
            "Change enum",
            "Delete enum",
        ];
        if self.name == "Resize map"
            || on_types.contains(&self.name)
            || self.before.tilesets != self.after.tilesets
        {
            return;
        }
        let content = |flat: &FlatLayer| {
            Some(flat.layer.content.clone()).filter(|content| !matches!(content, Content::Group(_)))
        };
        for (old, new) in self.maps() {
            let later = new.flat_layers();
            for flat in old.flat_layers().iter().filter(|it| it.locked || !it.shown) {
                match later.iter().find(|it| it.layer.id == flat.layer.id) {
                    // The doors to a map go with it.
                    Some(_) if self.name == "Delete map" => {}
                    Some(now) => {
                        assert!(content(now) == content(flat), "{} changed “{}”", self.what, flat.layer.name)
                    }
                    None => assert!(!flat.locked, "{} deleted “{}”", self.what, flat.layer.name),
                }
            }
        }
    }

    /// No name is part of a value, so a rename leaves each object the values that an engine gets.
    fn keeps_values_if_it_should(&self) {
        let values = |document: &Document| {
            let mut filled = document.clone();
            filled.fill_in_defaults();
            let all = filled.maps.iter().flat_map(|map| map.objects());
            Vec::from_iter(all.map(|it| Vec::from_iter(it.properties.iter().map(|it| it.value.to_string()))))
        };
        if ["Rename type", "Rename field", "Duplicate type", "Delete enum"].contains(&self.name) {
            assert_eq!(values(self.after), values(self.before), "{}", self.what);
        }
    }

    fn should_keep_the_look(&self) -> bool {
        const HARMLESS: [&str; 12] = [
            "Insert tile",
            "Merge duplicate tiles",
            "Add images",
            "Add layer",
            "Add group",
            "Lock layer",
            "Unlock layer",
            "Delete map",
            "Duplicate map",
            "Mark terrain",
            "Delete terrain",
            "Make door",
        ];
        let on_tiles = |verb: &str| self.name.starts_with(verb) && self.name.contains(" tile");
        let tiles = self.before.tilesets.iter().flat_map(|set| &set.tiles).map(|tile| tile.id);
        let gone = Vec::from_iter(tiles.filter(|&tile| self.after.tilesets.tile(tile).is_none()));
        HARMLESS.contains(&self.name)
            || on_tiles("Move")
            || on_tiles("Duplicate")
            || (on_tiles("Delete") && pace::finish(uses(self.before, &gone)).is_empty())
    }

    fn keeps_the_look_if_it_should(&self) {
        for (old, new) in self.maps().filter(|_| self.should_keep_the_look()) {
            // A tile that moves under another key colour may change by one level.
            assert_same_picture(
                &in_game_picture(self.after, new),
                &in_game_picture(self.before, old),
                1,
                &self.what,
            );
        }
    }

    /// Where a map's door or start led to `from` and now leads to `to`.
    fn assert_same_spot(&self, map: MapId, from: Point, to: Point) {
        let (old, new) = (self.before.map(map).unwrap(), self.after.map(map).unwrap());
        if old.size == new.size {
            return assert_eq!(to, from, "{}", self.what);
        }
        assert!(new.size.rect().contains(to) || !old.size.rect().contains(from), "{} left {to:?}", self.what);
        // A region number that only one cell has tells where that cell went.
        let marked =
            |map: &Map| Vec::from_iter(map.regions.filled().filter(|it| it.1 == old.regions.get(from)));
        if let ([_], [(moved, _)]) = (&marked(old)[..], &marked(new)[..]) {
            assert_eq!(to, *moved, "{}", self.what);
        }
    }

    fn keeps_doors_and_events_on_their_spots(&self) {
        let (find_old, find_new) = (self.before.map_finder(), self.after.map_finder());
        for (old, new) in
            self.maps().filter(|_| !["Make door", "Change door", "Set start"].contains(&self.name))
        {
            assert_eq!(old.start.is_some(), new.start.is_some(), "{}", self.what);
            old.start
                .zip(new.start)
                .into_iter()
                .for_each(|(from, to)| self.assert_same_spot(old.id, from, to));
            for (was, is) in old.objects().filter_map(|object| Some((object, new.object(object.id)?))) {
                if was.event.is_some() && old.size != new.size {
                    let from = world::cell_of(Layout::new(old), was);
                    self.assert_same_spot(old.id, from, world::cell_of(Layout::new(new), is));
                }
                let kept = was
                    .exits
                    .iter()
                    .filter_map(|exit| Some((self.after.map(find_old(&exit.map)?.id)?.id, exit.cell)));
                let open = is.exits.iter().filter_map(|exit| Some((find_new(&exit.map)?.id, exit.cell)));
                let (mut kept, open) = (Vec::from_iter(kept), Vec::from_iter(open));
                if kept.len() > open.len() {
                    // An arrival that is cut off moves to the map's edge, and is one door with another that is there.
                    let moved = |&(map, cell): &(MapId, Point)| {
                        let (old, new) = (self.before.map(map).unwrap(), self.after.map(map).unwrap());
                        let (Point { x, y }, size) = (cell + (new.shift - old.shift), new.size);
                        (map, x.clamp(0, size.width as i32 - 1), y.clamp(0, size.height as i32 - 1))
                    };
                    let mut seen = BTreeSet::new();
                    kept.retain(|door| seen.insert(moved(door)));
                }
                assert!(
                    kept.iter().map(|it| it.0).eq(open.iter().map(|it| it.0)),
                    "{} lost a door: {kept:?} became {open:?}",
                    self.what
                );
                kept.iter()
                    .zip(open)
                    .for_each(|(&(map, from), (_, to))| self.assert_same_spot(map, from, to));
            }
        }
    }
}

#[test]
fn random_edits_of_types_keep_values_and_come_back_from_tiled() {
    let mut names = BTreeSet::new();
    for seed in 0..cases(12) {
        let (mut editor, mut actor) = (Editor::new(village()), Actor::new(seed));
        let mut objects = ObjectTools::default();
        for round in 0..120 {
            let before = editor.document().clone();
            match round % 6 {
                0 => actor.act_on_document(&mut editor, &mut objects),
                _ => _ = actor.on_types(&mut editor, &before, &mut objects),
            }
            let Some(name) = editor.undo_name().filter(|_| *editor.document() != before) else { continue };
            let step = Step {
                before: &before,
                after: editor.document(),
                name,
                what: format!("seed {seed}: “{name}”"),
            };
            step.leaves_no_reference_dangling();
            step.changes_nothing_locked_or_hidden();
            step.keeps_values_if_it_should();
            names.insert(name.to_owned());
        }
        let fields =
            |it: &Document| Vec::from_iter(it.types.classes.iter().map(|class| class.fields.clone()));
        let back = opened(inputs(&convert(editor.document(), "tiled"))).document;
        assert_eq!(fields(&back), fields(editor.document()), "seed {seed}");
        assert_survives_a_file(editor.document(), seed);
        while editor.undo() {}
        assert!(*editor.document() == village(), "seed {seed}");
    }
    for name in
        ["Place an object", "Rename type", "Delete type", "Rename field", "Change enum", "Set property"]
    {
        assert!(names.contains(name), "no action made the step “{name}”");
    }
}

/// A failure shows where the two documents' descriptions first differ.
#[track_caller]
fn assert_survives_a_file(document: &Document, seed: u64) {
    let back = through_a_file(document);
    if back != *document {
        // A description includes the index of tiles, which is built when it is first needed.
        let [before, after] = [document, &back].map(|it| {
            let mut it = it.clone();
            it.tilesets.edit();
            format!("{it:?}")
        });
        let same = before.chars().zip(after.chars()).take_while(|(a, b)| a == b).count();
        let around = |text: &str| String::from_iter(text.chars().skip(same.saturating_sub(400)).take(800));
        panic!("seed {seed}: the document\n{}\ncame back as\n{}", around(&before), around(&after));
    }
}

#[test]
fn random_actions_leave_references_locks_looks_and_doors_intact() {
    let mut names = BTreeSet::new();
    for seed in 0..cases(30) {
        let (mut editor, mut actor) = (Editor::new(village()), Actor::new(seed));
        let mut objects = ObjectTools::default();
        for _ in 0..70 {
            let before = editor.document().clone();
            actor.act_on_document(&mut editor, &mut objects);
            let Some(name) = editor.undo_name().filter(|_| *editor.document() != before) else { continue };
            let step = Step {
                before: &before,
                after: editor.document(),
                name,
                what: format!("seed {seed}: “{name}”"),
            };
            step.leaves_no_reference_dangling();
            step.changes_nothing_locked_or_hidden();
            step.keeps_the_look_if_it_should();
            step.keeps_values_if_it_should();
            step.keeps_doors_and_events_on_their_spots();
            names.insert(name.to_owned());
        }
        assert_survives_a_file(editor.document(), seed);
        while editor.undo() {}
        assert!(*editor.document() == village(), "seed {seed}");
    }
    for name in
        ["Place a tile", "Make door", "Paste", "Add group", "Lock layer", "Mark terrain", "Resize map"]
    {
        assert!(names.contains(name), "no action made the step “{name}”");
    }
}
