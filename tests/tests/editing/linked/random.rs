//! Random actions, with saves in between.

use super::*;
use crate::random_actions::Actor;
use crate::village::village;
use retile_editor::Editor;
use retile_editor::maps::ObjectTools;

/// Saves, and checks that this leaves nothing to save or to reload. Returns the folder, opened afresh.
fn settle(session: &mut Session, project: &Document, what: &str) -> Document {
    session.project = project.clone();
    session.save();
    assert_eq!(session.save(), NONE, "{what}");
    assert_eq!(session.reload(false).taken, NONE, "{what}");
    let fresh = opened(session.folder.files());
    assert!(fresh.diagnostics.iter().all(|it| it.severity < Severity::Error), "{what}: {}", messages(&fresh));
    fresh.document
}

/// Compares the maps that were opened from the folder.
fn assert_same_maps(project: &Document, fresh: &Document, what: &str) {
    for map in &project.maps {
        if let Some(saved) = fresh.maps.iter().find(|it| it.path == map.path) {
            let what = format!("{what}, {}", map.path);
            assert_same_picture(&picture(fresh, saved, 0), &picture(project, map, 0), 1, &what);
        } else {
            assert_eq!(map.path, "", "{what}");
        }
    }
}

#[test]
fn a_tiled_folder_follows_random_actions_and_their_undoing() {
    let files = convert(&village(), "tiled").files;
    for seed in 0..cases(10) {
        let mut session = Session::open(
            files.iter().map(|it| InputFile::found(&format!("game/{}", it.path), it.bytes.clone())),
        );
        let (mut editor, mut actor) = (Editor::new(session.project.clone()), Actor::new(seed));
        let mut objects = ObjectTools::default();
        for round in 0..5 {
            (0..12).for_each(|_| actor.act_on_document(&mut editor, &mut objects));
            if round == 4 {
                while editor.undo() {}
            }
            let what = format!("seed {seed}, round {round}");
            let fresh = settle(&mut session, editor.document(), &what);
            assert_same_maps(editor.document(), &fresh, &what);
        }
    }
}
