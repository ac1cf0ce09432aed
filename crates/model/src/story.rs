//! What a game's scripts share: its common events, and the names of what they speak of.

use crate::script::{ItemId, Script, Sound, SoundKind};
use crate::{Document, Figure, ImageId, Look, Map, SourceFormat, Value};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// One game's database, as far as its story needs it. Everything goes by its number in the game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Story {
    /// The game's data folder, in which its maps lie.
    pub folder: String,
    pub format: SourceFormat,
    pub title: String,
    /// The code page in which its text was read, where its files do not name one.
    pub code_page: String,
    /// Only those that have a name.
    pub switches: BTreeMap<u32, String>,
    pub variables: BTreeMap<u32, String>,
    pub troops: BTreeMap<u32, String>,
    pub items: BTreeMap<ItemId, Item>,
    pub actors: BTreeMap<u32, Actor>,
    pub common_events: BTreeMap<u32, CommonEvent>,
    /// The actors that a new game starts with, the hero first.
    pub party: Vec<u32>,
    /// Whether a new game starts with the hero hidden.
    pub starts_hidden: bool,
    /// What the game calls its money.
    pub currency: String,
    /// The window skin, whose colours `\C[n]` picks from.
    pub window: Option<ImageId>,
    /// What starts to play on each map, as its file says. [`Document::music_of`] also counts edits.
    pub music: BTreeMap<u32, Vec<Sound>>,
    /// The pictures that no map shows by itself, such as faces. They are not asked for while they are missing, and are
    /// first decoded when they are drawn.
    pub pictures: BTreeSet<ImageId>,
    /// The moment of the game that its maps show: the facts that differ from those of a new game.
    pub moment: BTreeMap<Fact, i64>,
}

/// A part of a game's state that has a number for its value. A switch that is on has 1, as has an actor in the party.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Fact {
    Switch(u32),
    Variable(u32),
    Item(ItemId),
    Member(u32),
    Gold,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Item {
    pub name: String,
    pub description: String,
    pub price: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Actor {
    pub name: String,
    /// The actor standing, facing down.
    pub look: Option<Look>,
    pub face: Option<Figure>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CommonEvent {
    pub name: String,
    /// [`Trigger::Autorun`] or [`Trigger::Parallel`]. `None` if it runs only when it is called.
    pub trigger: Option<Trigger>,
    /// The switch that has to be on for the trigger.
    pub switch: Option<u32>,
    pub script: Script,
}

/// What starts a script.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Trigger {
    #[default]
    ActionKey,
    PlayerTouch,
    /// Either of the two walks into the other.
    EventTouch,
    Autorun,
    Parallel,
}

impl Document {
    /// Whether only scripts or a database name an image.
    pub fn is_story_picture(&self, image: ImageId) -> bool {
        self.stories.iter().any(|story| story.pictures.contains(&image))
    }

    /// The music and the ambience that start when the player enters a map. What is not listed plays on.
    pub fn music_of(&self, map: &Map) -> Vec<Sound> {
        let read = self.story_of(map).and_then(|story| story.music.get(&map.remainder.number?));
        let read = read.map_or(&[][..], Vec::as_slice);
        if map.format == SourceFormat::Maker2000 {
            return read.to_vec();
        }
        // From XP on, the names are properties of the map, which the user can change.
        let value = |name: &str| map.properties.iter().find(|it| it.name == name).map(|it| &it.value);
        let sound = |(_, field, kind): (&str, &str, SoundKind)| {
            let name = if let Some(Value::Text(name)) = value(field) { name.clone() } else { String::new() };
            let (volume, pitch) =
                read.iter().find(|it| it.kind == kind).map_or((100, 100), |it| (it.volume, it.pitch));
            Sound { kind, name, volume, pitch }
        };
        let kinds = [("autoplayBgm", "bgm", SoundKind::Music), ("autoplayBgs", "bgs", SoundKind::Ambience)];
        kinds.into_iter().filter(|(flag, ..)| value(flag) == Some(&Value::Bool(true))).map(sound).collect()
    }

    /// The story of the game that a map belongs to. A map that was made or copied here belongs to the game of its
    /// events, else to a story that was made here, or else, if only one game is open, to that.
    pub fn story_of(&self, map: &Map) -> Option<&Story> {
        Some(&self.stories[self.story_position(map)?])
    }

    /// The position of [`Document::story_of`] in `stories`.
    pub fn story_position(&self, map: &Map) -> Option<usize> {
        self.stories.first()?;
        let beside = |path: &str| {
            let folder = path.rsplit_once('/').map_or("", |(folder, _)| folder);
            self.stories
                .iter()
                .position(|story| !path.is_empty() && story.folder.eq_ignore_ascii_case(folder))
        };
        let of_events = || map.objects().find_map(|it| beside(&it.event.as_ref()?.source.as_ref()?.0));
        let made_here = |story: &Arc<Story>| story.format == SourceFormat::None && map.path.is_empty();
        let only = || (self.stories.len() == 1 && map.path.is_empty()).then_some(0);
        beside(&map.path).or_else(of_events).or_else(|| self.stories.iter().position(made_here)).or_else(only)
    }
}
