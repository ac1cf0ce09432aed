//! What leads to a map: doors, neighbours, the maps under it in the tree, and parallax presets.

use super::walk::{self, Holder, Target};
use crate::{Document, MapId, MapLink};

impl Document {
    /// Tells whether a link names this map.
    pub(super) fn names_map(&self, id: MapId) -> impl Fn(&MapLink) -> bool {
        let find = self.map_finder();
        move |link| find(link).is_some_and(|map| map.id == id)
    }

    /// What refers to a map from outside it. Objects and events among them are doors.
    pub fn map_holders(&self, id: MapId) -> Vec<Holder> {
        let (names_it, mut holders) = (self.names_map(id), Vec::new());
        // Maps from different sources may share a name, and then a preset shows the first.
        let is_called =
            |name: &str| self.maps.iter().find(|map| map.name == name).is_some_and(|map| map.id == id);
        walk::document(self, &mut |holder, target| {
            let refers = match target {
                Target::Map(link) | Target::Place(link, _) => names_it(link),
                Target::MapName(name) => is_called(name),
                Target::Tile(_) | Target::Grid(_) | Target::Image(_) => false,
            };
            if refers && holder.map() != Some(id) {
                holders.push(holder);
            }
        });
        holders.dedup();
        holders
    }

    /// Removes a map with the doors and edges that lead to it. The maps under it in the tree move up a level.
    ///
    /// A transfer in an event's script stays, because the script does: it names the map's file, which is then not
    /// open. Parallax presets likewise keep the map's name.
    pub fn remove_map(&mut self, id: MapId) {
        let (before, holders) = (self.clone(), self.map_holders(id));
        let Some(map) = before.map(id) else { return };
        let names_it = before.names_map(id);
        let parent = map.parent.clone().filter(|link| !names_it(link));
        self.edit_objects(&holders, &mut |door| {
            door.exits.retain(|exit| exit.page.is_some() || exit.scripted.is_some() || !names_it(&exit.map));
        });
        self.edit_places(&holders, &mut |link, _| {
            if *link == MapLink::Map(id) {
                *link = MapLink::File { path: map.path.clone(), number: map.number };
            }
        });
        for holder in holders {
            match holder {
                Holder::Neighbour(other) => {
                    self.map_mut(other)
                        .into_iter()
                        .for_each(|it| it.neighbours.retain(|next| !names_it(&next.map)));
                }
                Holder::Child(child) => {
                    self.map_mut(child).into_iter().for_each(|it| it.parent.clone_from(&parent))
                }
                Holder::Object(..) | Holder::Event(..) | Holder::Parallax(_) | Holder::Story(_) => {}
                Holder::Layer(..) | Holder::Structure(..) | Holder::Terrain(..) | Holder::Tileset(_) => {}
                Holder::Type(_) => {}
            }
        }
        self.maps.retain(|map| map.id != id);
    }
}
