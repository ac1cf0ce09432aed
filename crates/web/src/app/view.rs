//! Where the user is in a project. It is saved with the autosave, so a reload returns there.

use retile_editor::view::{Camera, map_to_open_on};
use retile_formats::Opened;
use retile_model::{CharacterId, Document, LayerId, MapId, TileId, TilesetId};
use serde::{Deserialize, Serialize};

const MOST_TABS: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Tab {
    Tileset(TilesetId),
    Map(MapId),
    Character(CharacterId),
}

impl Tab {
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Tileset(_) => "tileset",
            Self::Map(_) => "map",
            Self::Character(_) => "walk",
        }
    }

    /// The name of the tab's subject, and whether that is hidden. `None` once it is deleted.
    fn find(self, document: &Document) -> Option<(&str, bool)> {
        match self {
            Self::Tileset(id) => document.tilesets.find(id).map(|set| (set.name.as_str(), set.hidden)),
            Self::Map(id) => document.map(id).map(|map| (map.name.as_str(), map.hidden)),
            Self::Character(id) => document.characters.get(&id).map(|it| (it.name.as_str(), false)),
        }
    }

    pub fn name(self, document: &Document) -> &str {
        self.find(document).map_or("", |(name, _)| name)
    }

    /// Decodes one of the pictures that the tab shows. Returns whether any was left to decode.
    pub fn decode_one(self, document: &Document) -> bool {
        match self {
            Self::Map(id) => document.map(id).is_some_and(|map| document.decode_ahead(map)),
            Self::Character(id) => document.decode_one(&mut [id.image].into_iter()),
            Self::Tileset(id) => {
                document.tilesets.find(id).is_some_and(|set| document.decode_one(&mut set.images()))
            }
        }
    }

    /// What to show after a drop. Animations that became a character give way to it.
    pub fn first_of(opened: &Opened) -> Option<Self> {
        let mut tilesets = opened.tilesets.iter().map(|&id| Self::Tileset(id));
        let map = map_to_open_on(&opened.document, &opened.maps).map(Self::Map);
        let mut characters = opened.document.characters.values();
        let is_new = |id| opened.tilesets.contains(&id);
        let character = characters.find(|it| it.parts.iter().any(|part| part.tileset.is_some_and(is_new)));
        map.or(character.map(|it| Self::Character(it.id)))
            .or_else(|| tilesets.find(|tab| !tab.is_hidden(&opened.document)))
    }

    pub fn is_hidden(self, document: &Document) -> bool {
        self.find(document).is_none_or(|(_, hidden)| hidden)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct View {
    pub current: Option<Tab>,
    pub tabs: Vec<Tab>,
    /// The cameras, by the id of their map or tileset. Whatever has no camera is fitted to the view.
    pub cameras: Vec<(u32, Camera)>,
    /// The page of tiles in view, counted from 0.
    pub page: usize,
    pub numbers: bool,
    /// The tile in the inspector.
    pub tile: Option<TileId>,
    pub layer: Option<LayerId>,
    /// The page and layer that other tabs were left at.
    places: Vec<(Tab, usize, Option<LayerId>)>,
}

impl View {
    pub fn show(&mut self, tab: Tab) {
        if !self.tabs.contains(&tab) {
            self.tabs.drain(..self.tabs.len().saturating_sub(MOST_TABS - 1));
            self.tabs.push(tab);
        }
        self.places.retain(|(other, ..)| Some(*other) != self.current && self.tabs.contains(other));
        self.places.extend(self.current.map(|current| (current, self.page, self.layer)));
        let place = self.places.iter().find(|(other, ..)| *other == tab);
        (self.page, self.layer) = place.map_or((0, None), |&(_, page, layer)| (page, layer));
        self.current = Some(tab);
    }

    /// Forgets what the project no longer has, and shows something else in its place. The map that is being played
    /// stays even if it is hidden.
    pub fn settle(&mut self, document: &Document, played: Option<MapId>) {
        self.tabs.retain(|tab| !tab.is_hidden(document) || Some(*tab) == played.map(Tab::Map));
        if self.current.is_none_or(|current| !self.tabs.contains(&current)) {
            let maps = document.maps.iter().map(|map| Tab::Map(map.id));
            let all = maps.chain(document.tilesets.iter().map(|set| Tab::Tileset(set.id)));
            let mut all = all.chain(document.characters.keys().map(|&id| Tab::Character(id)));
            self.current = None;
            if let Some(next) =
                self.tabs.last().copied().or_else(|| all.find(|other| !other.is_hidden(document)))
            {
                self.show(next);
            }
        }
    }
}
