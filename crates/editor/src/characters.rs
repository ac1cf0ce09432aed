//! Characters as wholes: making them from a picture, and renaming and deleting them.

use crate::{Editor, Refusal};
use retile_formats::characters::list_picture;
use retile_formats::counted;
use retile_model::{
    Character, CharacterId, Document, Layer, Look, Map, SheetLayout, SourceFormat, TilesetId,
};
use std::collections::BTreeSet;
use std::sync::Arc;

const GONE: &str = "that character is no longer in the project";

/// The layouts that a picture can be read in.
pub const LAYOUTS: [(SheetLayout, &str); 4] = [
    (SheetLayout::Eight, "Eight characters (VX to MZ)"),
    (SheetLayout::Single, "One character, 3×4 (VX to MZ)"),
    (SheetLayout::Xp, "One character, 4×4 (XP)"),
    (SheetLayout::Maker2000, "Eight characters (2000, 2003)"),
];

fn shows(document: &Document, look: Look, id: CharacterId) -> bool {
    look.figure.image() == Some(id.image) && document.character_of(look).is_some_and(|it| it.id == id)
}

/// The maps that show a character, each with how many of its objects do.
pub fn appearances(document: &Document, id: CharacterId) -> Vec<(&Map, usize)> {
    let count =
        |map: &Map| map.objects().filter(|it| it.looks().any(|look| shows(document, look, id))).count();
    document.maps.iter().map(|map| (&**map, count(map))).filter(|(_, count)| *count > 0).collect()
}

/// Whether a game starts with this character as its hero.
pub fn is_hero(document: &Document, id: CharacterId) -> bool {
    let mut heroes = document.stories.iter().filter_map(|it| it.actors.get(it.party.first()?)?.look);
    heroes.any(|look| shows(document, look, id))
}

/// The sentences about what deleting a character does.
pub fn deletion_cost(document: &Document, id: CharacterId) -> Vec<String> {
    let maps = appearances(document, id);
    let (count, on_maps) = (maps.iter().map(|(_, count)| count).sum(), counted(maps.len(), "map"));
    let is_own = document.characters.get(&id).is_some_and(|it| it.format == SourceFormat::RpgToolkit);
    let shown = (count > 0).then(|| match is_own {
        true => format!("{} on {on_maps} will have no picture.", counted(count, "sprite")),
        false => format!("Its sheet stays, so nothing changes for {} on {on_maps}.", counted(count, "event")),
    });
    let hero = (is_own && is_hero(document, id)).then(|| "The game's hero will have no picture.".to_owned());
    shown.into_iter().chain(hero).collect()
}

/// Takes a character that has a sheet of its own off its boards, with the animations that nothing else uses.
fn remove_traces(document: &mut Document, character: &Character) {
    let is_its = |look: &mut Look| look.figure.image() == Some(character.id.image);
    for map in &mut document.maps {
        let has_it =
            |layer: &&Layer| layer.objects().iter().any(|it| it.look.is_some_and(|mut it| is_its(&mut it)));
        for layer in Vec::from_iter(map.all_layers().filter(has_it).map(|layer| layer.id)) {
            let objects = Arc::make_mut(map).layer_mut(layer).and_then(Layer::objects_mut);
            objects.into_iter().flatten().for_each(|object| _ = object.look.take_if(is_its));
        }
    }
    for story in document.stories.iter_mut().filter(|story| story.format == character.format) {
        Arc::make_mut(story).actors.values_mut().for_each(|actor| _ = actor.look.take_if(is_its));
    }
    let mut needed = document.character_parts();
    needed.extend(document.maps.iter().flat_map(|map| &map.tilesets));
    let own = BTreeSet::from_iter(character.parts.iter().filter_map(|part| part.tileset));
    own.difference(&needed).for_each(|&set| document.remove_tileset(set));
    document.drop_images_if_unused([character.id.image].into());
}

impl Editor {
    /// Makes characters of the picture that a tileset is cut from, and returns the first of them.
    pub fn make_characters(&mut self, set: TilesetId, layout: &SheetLayout) -> Result<CharacterId, Refusal> {
        self.edit("Make characters", |project| {
            let set = project.tilesets.find(set).ok_or("that tileset is no longer in the project")?.clone();
            let first = list_picture(project, &set, layout).first().copied();
            project.drop_unused_images();
            Ok(first.ok_or("the tileset is not cut from one picture, or that shows no figure")?)
        })
    }

    pub fn rename_character(&mut self, id: CharacterId, name: &str) -> Result<(), Refusal> {
        let name = Some(name.trim()).filter(|name| !name.is_empty()).ok_or("a character needs a name")?;
        self.edit("Rename character", |project| {
            name.clone_into(&mut Arc::make_mut(&mut project.characters).get_mut(&id).ok_or(GONE)?.name);
            Ok(())
        })
    }

    /// Ask [`deletion_cost`] first.
    pub fn delete_character(&mut self, id: CharacterId) -> Result<(), Refusal> {
        self.edit("Delete character", |project| {
            let character = Arc::make_mut(&mut project.characters).remove(&id).ok_or(GONE)?;
            if character.format == SourceFormat::RpgToolkit {
                remove_traces(project, &character);
            }
            project.drop_unused_images();
            Ok(())
        })
    }
}
