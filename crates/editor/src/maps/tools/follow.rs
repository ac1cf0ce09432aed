//! Keeping the tools in step with changes that they did not make, such as an undo.

use super::state::Tools;
use retile_model::{LayerId, Project};

impl Tools {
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
