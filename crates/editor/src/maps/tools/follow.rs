//! Keeping the tools in step with changes that they did not make, such as an undo.

use super::state::Tools;
use crate::maps::lattice::Lattice;
use crate::maps::layer_tree::check_in_tree;
use crate::maps::layers::check_editable;
use retile_model::{Document, LayerId, Project};

impl Tools {
    /// As [`Tools::follow`], and learns the map's projection and groups, and whether the terrain is still there.
    #[doc(hidden)]
    pub fn follow_document(&mut self, document: &Document) {
        self.follow(document);
        self.follow_scene(document);
    }

    pub(super) fn follow_scene(&mut self, document: &Document) {
        self.terrain.take_if(|terrain| terrain.find(document).is_none());
        let Ok((map, layer)) = self.target(document) else { return };
        self.stagger = Lattice::new(map, document.scene(map.id)).stagger();
        self.barred =
            check_editable(layer).ok().and_then(|()| check_in_tree(document, map.id, layer.id).err());
    }

    /// To be called after any change to the project. The brushes follow edited tiles and codes, a resize ends the
    /// selection, a layer that has appeared becomes the active one, and one that is gone hands over to the next below.
    pub fn follow(&mut self, project: &Project) {
        self.follow_definitions(project);
        let Some(map) = self.map.and_then(|id| project.map(id)) else { return };
        let layers: Vec<_> = map.layers.iter().map(|layer| layer.id).collect();
        let Some((size, before)) = self.known_map.replace((map.size, layers.clone())) else { return };
        if size != map.size {
            self.select(None);
        }
        let added: Vec<LayerId> = layers.iter().copied().filter(|id| !before.contains(id)).collect();
        if let [layer] = added[..] {
            self.layer = Some(layer);
        } else if let Some(active) = before.iter().position(|&id| Some(id) == self.layer) {
            self.layer = before[..=active].iter().rev().copied().find(|id| layers.contains(id));
        }
    }
}
