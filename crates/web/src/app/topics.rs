//! Topics are parts of the state that an element can watch, to be rebuilt when they change.

use super::App;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

#[derive(Clone, Copy)]
pub enum Topic {
    /// Anything in the project.
    Project,
    /// The project's tilesets, terrains and images.
    Tiles,
    /// The project's codes, structures and parallax presets.
    Extras,
    /// How much of long lists is shown.
    ListLength,
    CurrentTile,
    MarkedTerrain,
    /// The inspected cell and its contents. Changes are ignored during a stroke.
    InspectedCell,
    SelectedObjects,
    PlayLog,
    /// The export's form, and whether its files are ready.
    Export,
    Messages,
    RecentProjects,
}

/// Hashes a value, to tell later whether it has changed.
pub fn key(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

/// A number that changes whenever one of the topics does.
pub fn stamp(app: &App, topics: &[Topic]) -> u64 {
    topics.iter().fold(0, |before, topic| key((before, topic.key(app))))
}

impl Topic {
    fn key(self, app: &App) -> u64 {
        match self {
            Self::Project => app.revisions.project.into(),
            Self::Tiles => app.revisions.tiles.into(),
            Self::Extras => app.revisions.extras.into(),
            Self::ListLength => app.list_doublings.into(),
            Self::CurrentTile => key(app.view.tile),
            Self::MarkedTerrain => key(app.tileset.marking.map(|it| (it.set, it.terrain))),
            Self::InspectedCell => {
                key((!app.map.tools.is_busy()).then(|| (app.map.inspected(), app.revisions.project)))
            }
            Self::SelectedObjects => key(app.map.objects.selection().iter().next()),
            Self::PlayLog => {
                let walk = app.map.play.as_ref().map(|play| &play.game.walk);
                key(walk.map(|walk| (walk.log.len(), walk.steps, walk.log.last())))
            }
            Self::Export => key((app.export.version, app.export.prepared.is_some())),
            Self::Messages => app.messages.revision.into(),
            Self::RecentProjects => key(Vec::from_iter(app.recent.iter().map(|it| (&it.id, it.revision)))),
        }
    }
}
