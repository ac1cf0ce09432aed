use crate::harbour::*;
use retile_editor::maps::Door;
use retile_editor::{Editor, Refusal};
use retile_model::script::{Action, ItemId};
use retile_model::{Point, Size};
use retile_story::words::Words;
use retile_story::{Address, Home};

type Edit = fn(&mut Editor, Address) -> Result<(), Refusal>;

/// Edits of the guard's commands, each with the words of its command afterwards.
const EDITS: [(usize, Edit, &str); 5] = [
    (0, |editor, at| editor.set_message(at, "One\r\nTwo\n\n"), "One\nTwo"),
    (0, |editor, at| editor.add_message(at.home, "First"), "First"),
    (2, |editor, at| editor.set_choice(at, 0, "Aye"), "Offer a choice"),
    (
        3,
        |it, at| it.set_door_target(Door::Transfer(at), it.document().maps[0].id, Point::new(4, 5)),
        "Go to Harbour (4, 5)",
    ),
    (5, |editor, at| editor.set_gift(at, POTION, Some(3)), "Take 3 × Potion"),
];

#[test]
fn each_edit_is_one_step_and_is_refused_on_a_locked_layer() {
    let game = harbour();
    for (command, edit, words) in EDITS {
        let (mut editor, at) = (Editor::new(game.clone()), address(&game, GUARD, command));
        edit(&mut editor, at).unwrap();
        let after = editor.document();
        assert_eq!(Words::new(after).at(at.home).action(at.action(after).unwrap()).to_string(), words);
        assert!(editor.steps() == 1 && editor.undo() && *editor.document() == game);
        editor.set_layer_locked(game.maps[0].id, game.maps[0].layers[0].id, true).unwrap();
        assert!(edit(&mut editor, at).unwrap_err().0.contains("locked"));
    }
}

#[test]
fn a_door_follows_its_script() {
    let mut editor = Editor::new(harbour());
    for (command, edit, _) in &EDITS[2..4] {
        let at = address(editor.document(), GUARD, *command);
        edit(&mut editor, at).unwrap();
    }
    let (map, words) = (&editor.document().maps[0], Words::new(editor.document()));
    let (_, exit) = map.exits().next().unwrap();
    assert_eq!(words.place(&exit.map, exit.cell).to_string(), "Harbour (4, 5)");
    assert!(words.guards(exit).to_string().ends_with("picks “Aye”"));
}

#[test]
fn what_makes_no_sense_is_refused() {
    let game = harbour();
    let (mut editor, at) = (Editor::new(game.clone()), |command| address(&game, GUARD, command));
    let Size { width, .. } = game.maps[1].size;
    assert!(editor.set_message(at(0), " \n").is_err());
    assert!(editor.set_message(at(1), "No message").is_err());
    assert!(editor.set_choice(at(2), 2, "Third").is_err());
    assert!(editor.set_gift(at(5), ItemId { number: 9, ..KEY }, None).is_err());
    assert!(editor.set_gift(at(5), KEY, Some(0)).is_err());
    assert!(
        editor.set_door_target(Door::Transfer(at(3)), game.maps[1].id, Point::new(width as i32, 0)).is_err()
    );
    assert_eq!(editor.steps(), 0);
}

#[test]
fn a_line_that_was_added_goes_when_it_is_emptied_also_in_a_common_event() {
    let (mut editor, home) = (Editor::new(harbour()), Home::Common { story: 0, number: 1 });
    let at = Address { home, command: 0 };
    editor.add_message(home, "Creak").unwrap();
    assert!(matches!(at.action(editor.document()), Some(Action::Say(it)) if it.lines == ["Creak"]));
    editor.set_message(at, "").unwrap();
    assert_eq!(*editor.document(), harbour());
}
