use retile_formats::export::picture_settings::SHAPES;
use retile_formats::export::{IN_GAME, Request};
use retile_formats::{Diagnostic, counted, missing};
use retile_model::{Document, TileId, pace};
use std::collections::{BTreeMap, BTreeSet};

/// What the still pictures of a request leave out.
pub async fn still_losses(project: &Document, request: &Request) -> Vec<Diagnostic> {
    let ids: BTreeSet<TileId> = match &request.tiles {
        Some(tiles) => tiles.iter().flatten().copied().collect(),
        None => {
            let sets = request.scope.tilesets.iter().filter_map(|&id| project.tilesets.find(id));
            let maps = request.scope.maps.iter().filter_map(|&id| project.map(id));
            let mut ids = pace::used_tiles(&Vec::from_iter(maps)).await;
            ids.extend(sets.flat_map(|set| &set.tiles).map(|tile| tile.id));
            ids
        }
    };
    let tiles = || ids.iter().filter_map(|&id| project.tilesets.tile(id));
    let images = tiles().filter_map(|tile| project.image(tile.picture(0)?.image));
    let sheets = images.filter(|image| image.is_missing());
    let mut absent: BTreeMap<_, _> =
        sheets.map(|image| (image.path.as_str(), missing::PLACEHOLDERS)).collect();
    if request.tiles.is_none() && project.images.values().any(|image| image.is_missing()) {
        for (done, map) in request.scope.maps.iter().filter_map(|&id| project.map(id)).enumerate() {
            absent.extend(missing::beside_cells(project, map, request.settings.flag(&IN_GAME)));
            pace::pause(done, request.scope.maps.len()).await;
        }
    }
    let warning = |(path, outcome)| {
        Diagnostic::warning(path, format!("it {}, so {outcome}.", missing::cause(project, path)))
    };
    let mut losses: Vec<_> = absent.into_iter().map(warning).collect();
    let animated = tiles().filter(|tile| tile.plays() && tile.autotile.is_none()).count();
    if animated > 0 {
        let note = format!("A still picture shows one frame of {}.", counted(animated, "animated tile"));
        losses.push(Diagnostic::note("", note));
    }
    if request.leaves_out_shapes(project) {
        losses.push(Diagnostic::note(
            "",
            format!("Text and shapes are left out. Tick “{}” to draw them.", SHAPES.label),
        ));
    }
    losses
}
