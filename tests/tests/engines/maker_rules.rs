//! The editor's rules for shapes and passage, against the maps of real games.

use retile_editor::maps::fitting_shape;
use retile_model::autotile::Style;
use retile_model::maker::Flags;
use retile_model::{Passage, Project};
use retile_tests::{corpus, open_path};

const GAMES: [&str; 6] = ["mv", "mv-deployed", "mv-without-sheets", "mz", "vx-ace", "vx-ace-without-sheets"];

fn game(name: &str) -> Option<Project> {
    Some(open_path(&corpus(&format!("real/{name}"))?).project)
}

#[test]
fn painting_gives_the_shapes_that_real_maps_store_on_their_bottom_plane() {
    let Some(games) = GAMES.into_iter().map(game).collect::<Option<Vec<_>>>() else { return };
    for (style, least_cells, least_share) in
        [(Style::Wall, 4000, 0.92), (Style::Floor, 4000, 0.98), (Style::Waterfall, 200, 0.99)]
    {
        let (mut right, mut all) = (0, 0);
        for (project, map) in games.iter().flat_map(|game| game.maps.iter().map(move |map| (game, map))) {
            let cells = &map.layers[0].cells;
            for (at, cell) in cells.filled() {
                if cell.tile.and_then(|id| project.tilesets.tile(id)?.autotile) == Some(style) {
                    right += u32::from(fitting_shape(&project.tilesets, cells, at) == Some(cell.shape));
                    all += 1;
                }
            }
        }
        println!("{style:?}: {right} of {all}");
        assert!(
            all >= least_cells && f64::from(right) / f64::from(all) >= least_share,
            "{style:?}: {right} of {all}"
        );
    }
}

#[test]
fn the_bridges_of_a_real_game_are_open() {
    let Some(project) = game("mz") else { return };
    let mut bridges = 0;
    for (map, at) in project.maps.iter().flat_map(|map| map.size.rect().points().map(move |at| (map, at))) {
        let flags = map.layers.iter().map(|layer| layer.cells.get(at)).filter_map(|cell| {
            Some(project.tilesets.tile(cell.tile?)?.attributes.maker.as_ref()?.flags_of(cell.shape))
        });
        let is_over_a_wall = flags.into_iter().any(|it| it.has(Flags::SIDES) && !it.has(Flags::STAR));
        bridges += u32::from(is_over_a_wall && !Passage::of(&project.tilesets, map, at).is_solid());
    }
    assert!(bridges >= 1824, "only {bridges} cells");
}
