//! Random actions, with saves in between.

use super::*;
use crate::random_actions::Actor;
use crate::village::village;
use retile_editor::Editor;
use retile_editor::maps::ObjectTools;

fn linked_village() -> Session {
    let files = convert(&village(), "tiled").files;
    Session::open(files.into_iter().map(|it| InputFile::found(&format!("game/{}", it.path), it.bytes)))
}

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

/// Has another program save one of the maps and tilesets as it is, which must change no picture here or in the folder.
fn reload_one(session: &mut Session, seed: u64, what: &str) {
    let paths = session.folder.0.keys().filter(|path| path.ends_with(".tmx") || path.ends_with(".tsx"));
    let path = fastrand::Rng::with_seed(seed).choice(Vec::from_iter(paths)).unwrap().clone();
    let (before, what) = (session.project.clone(), format!("{what}, after a reload of {path}"));
    session.put(&path, format!("{}\n", session.text(&path)));
    // A tileset that its file cannot hold any more is a conflict, and stays as it is too.
    session.reload(false);
    for map in &before.maps {
        let now = picture(&session.project, session.project.map(map.id).unwrap(), 0);
        assert_same_picture(&now, &picture(&before, map, 0), 1, &what);
    }
    assert_eq!(session.save(), NONE, "{what}");
}

#[test]
fn a_reload_after_random_actions_changes_no_picture() {
    for seed in 0..cases(20) {
        let mut session = linked_village();
        let (mut editor, mut actor) = (Editor::new(session.project.clone()), Actor::new(seed));
        (0..20).for_each(|_| actor.act_on_document(&mut editor, &mut ObjectTools::default()));
        let what = format!("seed {seed}");
        settle(&mut session, editor.document(), &what);
        reload_one(&mut session, seed, &what);
    }
}

#[test]
fn a_tiled_folder_follows_random_actions_and_their_undoing() {
    for seed in 0..cases(10) {
        let mut session = linked_village();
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
