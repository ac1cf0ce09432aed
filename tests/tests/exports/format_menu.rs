//! The order and groups in which the page offers the formats.

use retile_formats::export::{format_menu, writers};
use retile_model::Document;
use retile_tests::*;

fn ids(document: &Document) -> Vec<&'static str> {
    format_menu(document).into_iter().flat_map(|group| group.formats).map(|(id, _)| id).collect()
}

#[test]
fn pictures_lead_where_a_project_has_no_format_and_only_the_way_into_a_game_is_left_out() {
    let mut offered = ids(&document_of(vec![png("a.png", &art(64, 64, 1))]));
    assert_eq!(offered[0], "png");
    let mut all = Vec::from_iter(writers().into_iter().map(|(id, _)| id).filter(|id| *id != "rpg-maker"));
    [&mut offered, &mut all].into_iter().for_each(|ids| ids.sort_unstable());
    assert_eq!(offered, all);
}

#[test]
#[cfg_attr(not(corpus), ignore = "RETILE_CORPUS is not set")]
fn the_format_that_a_project_came_from_is_first_and_is_listed_once() {
    for (path, own) in [
        ("real/2003", "rpg-maker"),
        ("real/vx-ace/Graphics/Tilesets/LD33_A2.png", "rpg-maker-sheets"),
        ("real/rpg-toolkit/Tiles/default.tst", "rpg-toolkit"),
    ] {
        let offered = ids(&open_path(&corpus(path)).document);
        assert_eq!(offered[..2], [own, "png"], "{path}");
        assert!(!offered[1..].contains(&own));
        assert_eq!(offered.contains(&"rpg-maker"), own == "rpg-maker");
    }
}
