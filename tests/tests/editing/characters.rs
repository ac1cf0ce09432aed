//! Renaming and deleting characters.

use crate::stored::through_a_file;
use retile_editor::Editor;
use retile_editor::characters::deletion_cost;
use retile_tests::*;

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn a_deleted_character_leaves_its_boards_and_takes_its_animations_along() {
    let game = open_path(&corpus("real/rpg-toolkit-game")).document;
    let [hero, man] =
        ["Frap", "man"].map(|name| game.characters.values().find(|it| it.name == name).unwrap().id);
    assert_eq!(deletion_cost(&game, man), ["1 sprite on 1 map will have no picture."]);
    assert_eq!(deletion_cost(&game, hero), ["The game's hero will have no picture."]);

    let mut editor = Editor::new(game.clone());
    assert!(editor.rename_character(man, " ").is_err());
    editor.rename_character(man, "Pirate").unwrap();
    assert_eq!(through_a_file(editor.document()).characters[&man].name, "Pirate");
    [man, hero].into_iter().for_each(|id| editor.delete_character(id).unwrap());
    let left = editor.document();
    let out = map_of(left, "out");
    assert!(out.objects().all(|it| it.look.is_none()) && left.hero(out).is_none());
    assert_eq!((left.tilesets.len(), left.images.len(), left.characters.len()), (2, 2, 0));
    while editor.undo() {}
    assert!(*editor.document() == game);
}
