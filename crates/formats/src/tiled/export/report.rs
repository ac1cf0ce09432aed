//! Reports what an export changes or leaves out.

use super::Form;
use super::frame::Frame;
use super::plan::Plan;
use super::sheets::Sheet;
use crate::baking::Look;
use crate::diagnostic::counted;
use crate::losses::Tally;
use crate::saving::{Output, Scope};
use retile_model::{Attributes, Blend, Document, Map, Point, Projection, Tile, Tint};
use std::collections::BTreeSet;

pub(super) fn of_baking(document: &Document, scope: &Scope, baked: &[Look], output: &mut Output) {
    let sprites = || baked.iter().filter_map(|look| look.sprite());
    let exported: BTreeSet<_> = sprites().map(|sprite| sprite.tile).collect();
    let tinted: BTreeSet<_> = sprites().filter(|it| it.tint != Tint::default()).map(|it| it.tile).collect();
    for set in document.tilesets.iter() {
        let tiles = || set.tiles.iter().filter(|tile| exported.contains(&tile.id));
        let frameless = set.tiles.iter().filter(|tile| tile.size().area() == 0);
        let has_own_art = |tile: &&Tile| tile.attributes.own_art.is_some();
        let counts = [
            (
                tiles().filter(|tile| tile.plays() && tile.has_random_waits()).count(),
                "with random waits will play at the mean wait; the ranges are in the property “frames”",
            ),
            (
                tiles().filter(|tile| !tile.plays() && tile.frames().len() > 1).count(),
                "with frames that do not run by themselves will stand still; the frames are in the property “frames”",
            ),
            (
                tiles().filter(|tile| tinted.contains(&tile.id)).count(),
                "got tinted copies, since a cell cannot hold a tint there",
            ),
            (
                tiles().filter(has_own_art).count(),
                "with art of their own besides their frames now show the first frame",
            ),
            (
                frameless.filter(|_| scope.tilesets.contains(&set.id)).count(),
                "without any frame had to be left out",
            ),
        ];
        for (count, what) in counts.into_iter().filter(|(count, _)| *count > 0) {
            output.lose(&set.name, format!("{} {what}.", counted(count, "tile")));
        }
        if set.remainder.report_as_loss && tiles().next().is_some() {
            output.lose(
                &set.name,
                "it is laid out anew, without what only Tiled reads, such as its grid and transformations.",
            );
        }
    }
    if !document.parallax.is_empty() && !scope.maps.is_empty() {
        output.lose(
            &document.name,
            "parallax presets do not scroll there; their values are properties of the maps.",
        );
    }
}

pub(super) fn of_priorities(plans: &[Plan], output: &mut Output) {
    let (mut lost, sorted) = (Tally::default(), 1..Attributes::OVER_CHARACTERS);
    for Plan { map, planes, .. } in plans.iter().filter(|plan| !plan.events.is_empty()) {
        let what = "tiles with a priority lie over all events, rather than being sorted with them by row";
        lost.add(&map.name, planes.keys().any(|plane| sorted.contains(&plane.priority)), "map", what);
    }
    output.losses.extend(lost.report());
}

pub(super) fn of_phaser(maps: &[&Map], sheets: &[Sheet], output: &mut Output) {
    for map in maps {
        let frame = Frame::of(map, Form::Phaser);
        let Point { x, y } = frame.origin - map.first_cell.unwrap_or_default();
        let why = match map.first_cell {
            Some(_) => "it is written as a finite map",
            None => "Phaser shifts only odd rows, so it has an empty row on top",
        };
        if (x, y) != (0, 0) || map.first_cell.is_some() {
            output.lose(&map.name, format!("{why}. What was the cell (0, 0) is ({x}, {y}) there."));
        }
        if matches!(frame.projection, Projection::Oblique(_)) {
            output.lose(&map.name, "Phaser has no oblique maps, so it draws this one without its skew.");
        }
        let is_faint = map.objects().any(|object| object.opacity.get() < 1.0);
        if is_faint || map.all_layers().any(|layer| layer.blend != Blend::Normal) {
            output.lose(
                &map.name,
                "blend modes and the opacity of objects are in the file, but Phaser ignores them.",
            );
        }
        if matches!(frame.projection, Projection::Staggered(stagger) if stagger.shifts_columns()) {
            output.lose(
                &map.name,
                "Phaser staggers rows and never columns, so it draws this map out of shape.",
            );
        }
    }
    for sheet in sheets.iter().filter(|sheet| sheet.overhang != sheet.drop) {
        output.lose(
            &sheet.name,
            "its tiles need an offset, which only Phaser's WebGL renderer draws correctly.",
        );
    }
}
