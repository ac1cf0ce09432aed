//! The classes that name a game's switches, variables, items, actors, maps and common events, and the items' and actors'
//! resources.

use super::names::Names;
use super::text::{Text, list, string};
use crate::Output;
use crate::godot::cast::Cast;
use crate::godot::resource;
use crate::godot::scene::Destination;
use crate::godot::syntax::{Fields, File, quoted};
use retile_model::script::{ItemId, Operation};
use retile_model::{Map, MapId, Story, Trigger};
use retile_story::Engine;
use retile_story::words::kind_name;
use std::collections::{BTreeMap, BTreeSet};

/// The maps that have no number in the game count on from here, if others have one.
const LAST_GAMES_MAP: i32 = 10_000;

/// The identifiers of one kind of thing.
struct Table<Key> {
    names: Names,
    identifiers: BTreeMap<Key, String>,
}

impl<Key> Default for Table<Key> {
    fn default() -> Self {
        Self { names: Names::default(), identifiers: BTreeMap::new() }
    }
}

impl<Key: Ord> Table<Key> {
    /// The name counts only the first time.
    fn name(&mut self, key: Key, name: &str, kind: &str, number: u32) -> &str {
        self.identifiers.entry(key).or_insert_with(|| self.names.add(name, kind, number))
    }
}

/// It has all that the game names, and gains what scripts ask for beside that.
#[derive(Default)]
pub(super) struct Database<'a> {
    story: Option<&'a Story>,
    switches: Table<u32>,
    variables: Table<u32>,
    items: Table<ItemId>,
    actors: Table<u32>,
    commons: Table<u32>,
    maps: Table<MapId>,
    numbered_maps: BTreeMap<i32, MapId>,
}

impl<'a> Database<'a> {
    /// Of two maps with one number, the earlier keeps it.
    pub fn new(story: Option<&'a Story>, maps: &[&Map]) -> Self {
        let mut all = Self { story, ..Self::default() };
        let own: BTreeSet<i32> = maps.iter().map(|map| map.number).filter(|number| *number > 0).collect();
        let spare = (if own.is_empty() { 1 } else { LAST_GAMES_MAP + 1 })..;
        let mut spare = spare.filter(|number| !own.contains(number));
        for map in maps {
            let is_free = map.number > 0 && !all.numbered_maps.contains_key(&map.number);
            let number = if is_free { map.number } else { spare.next().unwrap_or_default() };
            all.numbered_maps.insert(number, map.id);
            all.maps.name(map.id, &map.name, "map", number as u32);
        }
        let Some(story) = story else { return all };
        story.switches.iter().for_each(|(&n, name)| _ = all.switches.name(n, name, "switch", n));
        story.variables.iter().for_each(|(&n, name)| _ = all.variables.name(n, name, "variable", n));
        story.items.keys().for_each(|&item| _ = all.item(item));
        story.actors.keys().chain(&story.party).for_each(|&actor| _ = all.actor(actor));
        story.common_events.iter().for_each(|(&n, it)| _ = all.commons.name(n, &it.name, "common", n));
        all
    }

    pub fn switch(&mut self, number: u32) -> &str {
        self.switches.name(number, "", "switch", number)
    }

    pub fn variable(&mut self, number: u32) -> &str {
        self.variables.name(number, "", "variable", number)
    }

    pub fn item(&mut self, item: ItemId) -> String {
        let name = self.story.and_then(|story| story.items.get(&item)).map_or("", |item| &item.name);
        constant("Items", self.items.name(item, name, &kind_name(item.kind).to_lowercase(), item.number))
    }

    pub fn actor(&mut self, number: u32) -> String {
        let name = self.story.and_then(|story| story.actors.get(&number)).map_or("", |actor| &actor.name);
        constant("Actors", self.actors.name(number, name, "actor", number))
    }

    pub fn common(&self, number: u32) -> Option<String> {
        Some(constant("CommonEvents", self.commons.identifiers.get(&number)?))
    }

    pub fn common_path(&self, number: u32) -> Option<String> {
        Some(path("common_events", self.commons.identifiers.get(&number)?, "gd"))
    }

    pub fn map(&self, id: MapId) -> Option<String> {
        Some(constant("Maps", self.maps.identifiers.get(&id)?))
    }

    /// The number to write for a map that is not exported: its own, unless an exported map has that.
    pub fn absent_map(&self, number: i32) -> i32 {
        if self.numbered_maps.contains_key(&number) { 0 } else { number }
    }

    /// `map` is the one that the actors' pictures are sized for.
    pub fn write(
        mut self,
        engine: Engine,
        scenes: &BTreeMap<MapId, Destination>,
        cast: &mut Cast<'a>,
        map: &'a Map,
        output: &mut Output,
    ) {
        let nothing = Story::default();
        let (story, most) = (self.story.unwrap_or(&nothing), engine.calculate(0, Operation::Set, i64::MAX));
        let limit = format!(":\n\tset(value):\n\t\tNAME = clampi(value, -{most}, {most})");
        let limit = if most < i64::MAX { limit.as_str() } else { "" };
        // The common events come first, since they may ask for a switch that has no name.
        let classes = [
            ("common_events", self.commons(story)),
            ("switches", slots("Switches", &self.switches, &story.switches, ["bool", "false", ""])),
            ("variables", slots("Variables", &self.variables, &story.variables, ["int", "0", limit])),
            ("items", self.items(story, output)),
            ("actors", self.actors(story, cast, map, output)),
            ("maps", self.maps(scenes)),
        ];
        classes.into_iter().for_each(|(stem, mut text)| output.add_named("data/", stem, "gd", text.take()));
    }

    fn commons(&mut self, story: &Story) -> Text {
        let mut text = class("The scripts that any event can call.", "CommonEvents");
        for name in self.commons.identifiers.values() {
            let path = string(&resource(&path("common_events", name, "gd")));
            text.statement(&format!("const {}: String = {path}", name.to_uppercase()));
        }
        text.gap();
        text.about("Those that run by themselves and in parallel, each with the switch that has to be on.");
        for (table, trigger) in [("AUTORUN", Trigger::Autorun), ("PARALLEL", Trigger::Parallel)] {
            let mut entries = Vec::new();
            for (number, common) in story.common_events.iter().filter(|(_, it)| it.trigger == Some(trigger)) {
                let switch = common.switch.map(|switch| self.switch(switch).to_owned()).unwrap_or_default();
                entries.push(format!("{}: &\"{switch}\"", self.commons.identifiers[number].to_uppercase()));
            }
            text.statement(&list([&format!("const {table}: Dictionary = {{"), "}"], &entries, 0));
        }
        text
    }

    fn items(&self, story: &Story, output: &mut Output) -> Text {
        let mut text = class("The game's items, weapons and armour.", "Items");
        for (id, name) in &self.items.identifiers {
            let item = story.items.get(id).cloned().unwrap_or_default();
            let title = if item.name.is_empty() {
                format!("{} {}", kind_name(id.kind), id.number)
            } else {
                item.name
            };
            let mut fields = Fields::default();
            fields.set("kind", id.kind as u8).set("number", id.number).set("name", quoted(&title));
            fields.set("description", quoted(&item.description)).set("price", item.price);
            add_resource("Item", name, &fields, &mut text, output);
        }
        list_all("Item", &mut self.items.identifiers.values(), &mut text);
        text
    }

    fn actors(&self, story: &Story, cast: &mut Cast<'a>, map: &'a Map, output: &mut Output) -> Text {
        let mut text = class("Those who can be in the party.", "Actors");
        for (number, name) in &self.actors.identifiers {
            let (actor, mut fields) =
                (story.actors.get(number).cloned().unwrap_or_default(), Fields::default());
            fields.set("number", number).set("name", quoted(&actor.name));
            fields.set("character", quoted(&cast.name(map, actor.look)));
            fields.set("face", quoted(&cast.face(map, actor.face)));
            add_resource("Actor", name, &fields, &mut text, output);
        }
        list_all("Actor", &mut self.actors.identifiers.values(), &mut text);
        let party: Vec<_> =
            story.party.iter().map(|actor| self.actors.identifiers[actor].to_uppercase()).collect();
        text.gap();
        text.gap();
        text.open("static func first_party() -> Array[Actor]:");
        text.statement(&list(["return [", "]"], &party, 0));
        text
    }

    fn maps(&self, scenes: &BTreeMap<MapId, Destination>) -> Text {
        let (mut text, mut entries) =
            (class("The maps by their numbers, which variables can hold.", "Maps"), Vec::new());
        for (number, id) in &self.numbered_maps {
            let name = self.maps.identifiers[id].to_uppercase();
            text.statement(&format!("const {name}: int = {number}"));
            entries.push(format!("{name}: {}", string(&scenes[id].path)));
        }
        text.gap();
        text.statement(&list(["const SCENES: Dictionary = {", "}"], &entries, 0));
        text
    }
}

fn constant(class: &str, name: &str) -> String {
    format!("{class}.{}", name.to_uppercase())
}

/// Identifiers differ even ignoring case, and so do their files.
fn path(folder: &str, name: &str, extension: &str) -> String {
    format!("{folder}/{}.{extension}", crate::paths::safe_name(name))
}

fn class(about: &str, name: &str) -> Text {
    let mut text = Text::default();
    text.about(about);
    text.statement(&format!("class_name {name}"));
    text.gap();
    text
}

/// In `setter`, `NAME` stands for the variable.
fn slots(
    class: &str,
    table: &Table<u32>,
    titles: &BTreeMap<u32, String>,
    [kind, empty, setter]: [&str; 3],
) -> Text {
    let (mut text, mut entries) = (Text::default(), Vec::new());
    text.about(&format!("[code]Game.{}[/code], with their values in a new game.", class.to_lowercase()));
    text.statement(&format!("class_name {class}\nextends Slots"));
    text.gap();
    for (number, name) in &table.identifiers {
        let title = titles.get(number).filter(|title| title.to_lowercase().replace(' ', "_") != *name);
        text.about(title.map_or("", String::as_str));
        text.statement(&format!("var {name}: {kind} = {empty}{}", setter.replace("NAME", name)));
        entries.push(format!("{number}: &\"{name}\""));
    }
    text.function("", "_init() -> void");
    text.statement(&list(["super({", &format!("}}, {empty})")], &entries, 0));
    text
}

fn add_resource(class: &str, name: &str, fields: &Fields, text: &mut Text, output: &mut Output) {
    let (stem, mut file) = (class.to_lowercase(), File::default());
    file.script(&format!("res://runtime/{stem}.gd"));
    file.body.0 += &fields.0;
    let path = path(&format!("data/{stem}s"), name, "tres");
    text.statement(&format!(
        "const {}: {class} = preload({})",
        name.to_uppercase(),
        string(&resource(&path))
    ));
    output.add(path, file.into_resource(&format!("type=\"Resource\" script_class=\"{class}\"")));
}

fn list_all(class: &str, names: &mut dyn Iterator<Item = &String>, text: &mut Text) {
    let names: Vec<String> = names.map(|name| name.to_uppercase()).collect();
    text.gap();
    text.statement(&list([&format!("const ALL: Array[{class}] = ["), "]"], &names, 0));
}
