//! Marking a sheet's tiles as terrains, and showing which pieces are missing.

use crate::app::App;
use crate::app::topics::Topic;
use crate::canvas::stage::{Motion, Pointer};
use crate::canvas::{Area, Surface, still_picture};
use crate::ui::menu::item;
use crate::ui::rows::{entry, rename_item};
use crate::ui::{El, button, el, hint, listing, row};
use retile_editor::maps::TerrainChoice;
use retile_editor::tiles::{mark_at, mark_place, missing_pieces};
use retile_formats::counted;
use retile_model::terrain::{Marks, TerrainSet};
use retile_model::{Bitmap, Point, Position, Rgb, Size, TileId, TilesetId};
use rustc_hash::FxHashMap;

fn terrain_sets(app: &App, tileset: TilesetId) -> impl Iterator<Item = &TerrainSet> {
    app.document().tilesets.find(tileset).into_iter().flat_map(|set| set.terrains.iter())
}

/// Draws a terrain piece as three by three pixels.
fn diagram(set: &TerrainSet, terrain: u8, marks: Marks) -> Bitmap {
    let colour = |mark: u8| {
        usize::from(mark)
            .checked_sub(1)
            .and_then(|at| set.terrains.get(at))
            .map_or([0; 4], |it| it.colour.opaque())
    };
    let mut bitmap = Bitmap::new(Size::square(3));
    bitmap.set(Point::new(1, 1), colour(if set.by_cell { terrain } else { 0 }));
    (0..8).for_each(|mark| {
        bitmap.set(
            (mark_place(mark).times(Position::new(3.0, 3.0)) - Position::new(0.5, 0.5)).rounded(),
            colour(marks[mark]),
        )
    });
    bitmap
}

fn missing(app: &App) -> Vec<El> {
    let Some((choice, (set, _))) = app.tileset.marking.and_then(|it| Some((it, it.find(app.document())?)))
    else {
        return Vec::new();
    };
    let lacking = missing_pieces(set, choice.terrain);
    let shown = lacking
        .iter()
        .take(64)
        .map(|&marks| diagram(set, choice.terrain, marks))
        .map(|bitmap| still_picture("", Size::square(21), bitmap));
    match lacking.len() {
        0 if set.pieces.is_empty() => vec![hint("Paint its marks on the sheet.")],
        0 => vec![hint("It has every piece.")],
        count => vec![
            el("p.warning").text(&format!(
                "It lacks {}. Cells that need one are marked red while you paint.",
                counted(count, "piece")
            )),
            el("div.swatches").children(shown),
        ],
    }
}

pub fn fields(tileset: TilesetId) -> Vec<El> {
    let items = move |app: &App| {
        let sets = terrain_sets(app, tileset).enumerate();
        sets.flat_map(|(position, set)| {
            set.terrains
                .iter()
                .zip(1..=u8::MAX)
                .map(move |(it, terrain)| (position, terrain, it.name.clone(), it.colour.to_string()))
        })
        .take(listing::shown(app))
        .collect()
    };
    let list = el("ul.layers").list(items, move |_, (set, terrain, name, colour)| {
        let choice = TerrainChoice { tileset, set, terrain };
        let open = button("", "")
            .attr("title", "Show and paint its marks")
            .child(el("span.swatch").style("background", &colour))
            .child(el("span.clip").text(&name));
        let open = open.current(move |app| app.tileset.marking == Some(choice)).click(move |app| {
            app.tileset.marking = Some(choice).filter(|_| app.tileset.marking != Some(choice))
        });
        let rename =
            rename_item("Rename terrain", &name, move |app, name| app.editor.rename_terrain(choice, name));
        entry(
            open,
            &name,
            vec![rename, item("trash", "Delete", move |app| app.editor.delete_terrain(choice))],
        )
    });

    let done = button("check", "Done marking")
        .shown(|app| app.tileset.marking.is_some())
        .click(|app| app.tileset.marking = None);
    vec![
        list,
        el("div.stack.tight").watching(&[Topic::Tiles, Topic::MarkedTerrain], missing),
        row(vec![button("plus", "New terrain…").click(super::new_terrain::open), done]),
    ]
}

/// `under` is the tile under the pointer, and the place in it.
pub fn paint(app: &mut App, terrain: TerrainChoice, pointer: Pointer, under: Option<(TileId, Position)>) {
    match pointer.motion {
        Motion::Press => app.editor.begin_gesture("Mark terrain"),
        Motion::Drag if app.editor.in_gesture() => {}
        Motion::Release | Motion::Cancel => return app.editor.finish_gesture(),
        _ => return,
    }
    if let Some(((tile, place), kind)) = under.zip(terrain.find(app.document()).map(|(set, _)| set.kind)) {
        app.run(|app| app.editor.set_terrain_mark(terrain, tile, mark_at(kind, place), !pointer.right));
    }
}

pub fn draw_marks(
    app: &App,
    surface: &Surface,
    terrain: TerrainChoice,
    tiles: &mut dyn Iterator<Item = (Area, TileId)>,
) {
    let Some((set, _)) = terrain.find(app.document()) else { return };
    let pieces: FxHashMap<TileId, Marks> = set.pieces.iter().map(|piece| (piece.tile, piece.marks)).collect();
    for (area, tile) in tiles {
        let Some(&marks) = pieces.get(&tile) else {
            surface.fill(area, "#0004");
            continue;
        };
        let bitmap = diagram(set, terrain.terrain, marks);
        for at in bitmap.size().rect().points().filter(|&at| bitmap.get(at)[3] > 0) {
            let (x, y) = area.at(f64::from(at.x) / 3.0, f64::from(at.y) / 3.0);
            surface.fill(
                Area { x, y, width: area.width / 3.0, height: area.height / 3.0 },
                &format!("{}99", Rgb::of(bitmap.get(at))),
            );
        }
    }
}
