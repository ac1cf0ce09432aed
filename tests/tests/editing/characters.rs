//! Renaming and deleting characters.

use crate::stored::through_a_file;
use retile_editor::Editor;
use retile_editor::characters::deletion_cost;
use retile_model::Point;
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

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn a_sprite_is_drawn_over_its_own_layer_and_under_the_next() {
    let game = open_path(&corpus("real/rpg-toolkit-game")).document;
    let is_seen_through_a_filled_layer = |position: usize| {
        let (mut game, out) = (game.clone(), map_of(&game, "out"));
        let ground = out.tile_layers().next().unwrap();
        let (grass, map) = (ground.cells().get(Point::default()), game.map_mut(out.id).unwrap());
        assert!(out.objects().any(|it| it.look.is_some() && it.storey == Some(ground.id)));
        out.size.rect().points().for_each(|at| map.cells_mut(position).set(at, grass));
        let mut empty = map.clone();
        empty.layers.retain(|layer| layer.objects().is_empty());
        picture(&game, map_of(&game, "out"), 0) != picture(&game, &empty, 0)
    };
    assert_eq!([0, 1].map(is_seen_through_a_filled_layer), [true, false]);
}
