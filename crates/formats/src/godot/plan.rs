//! What a map's scene shows, found before its looks are packed into atlases.

use super::grid::GridShape;
use crate::baking::{
    Look, Looks, NUMBER, Plane, Planes, Source, flip_bits, orientation, planes, zone_of_tile,
};
use retile_model::{Attributes, Document, Map, ObjectId, Orientation, Point, Projection};
use retile_render::{
    EventArt, Pass, PlacedEvent, PlacedTile, Sprite, StoreyFigures, placed_events, placed_tiles,
    storey_figures,
};
use std::collections::HashMap;

pub(super) struct Plan<'a> {
    pub map: &'a Map,
    /// A starred tile stays on its own layer, since its `z_index` raises it. The starred pass has only the tiles
    /// that are sorted among characters, in one plane for each layer.
    pub planes: Planes,
    pub events: HashMap<ObjectId, PlacedEvent>,
    pub figures: Vec<StoreyFigures<'a>>,
    pub tile_objects: HashMap<ObjectId, PlacedTile>,
}

pub(super) fn look_of(art: EventArt) -> Look {
    Look::of(Source::Event(art), art.size)
}

impl<'a> Plan<'a> {
    pub fn new(document: &Document, map: &'a Map, grid: GridShape, looks: &mut Looks) -> Self {
        let fills_cell = |look: Look| look.set(document).is_some_and(|set| set.fills_cell);
        let all = planes(document, (map, true), looks, &|_| false, &|look| {
            if fills_cell(look) { look.stretched(map.tile_size) } else { look }
        });
        let (mut planes, is_hexagonal) =
            (Planes::new(), matches!(grid.projection, Projection::Hexagonal(..)));
        for (plane, cells) in all {
            let layer = plane.layer(map);
            let home = match (plane.pass, plane.priority, plane.layer) {
                (Pass::Starred, Attributes::OVER_CHARACTERS, Some(layer)) => Plane::of_layer(map, layer),
                _ => Plane { priority: 0, ..plane },
            };
            let merged = planes.entry(home).or_insert_with(|| cells.clone());
            for (at, cell) in cells.filled() {
                let (mut look, mut flips) = (looks.list[(cell & NUMBER) as usize - 1], cell & !NUMBER);
                let turn = orientation(cell, is_hexagonal);
                // Godot's versions differ in where a flipped tile goes that is not centred on its cell.
                if flips != 0
                    && let Some(sprite) = look.sprite()
                    && (grid.placing(document, look) != (look.size, Point::default()) || turn.sixths() > 0)
                {
                    look.source = Source::Sprite(Sprite { orientation: turn.with_sixths(0), ..sprite });
                    flips =
                        flip_bits(Orientation::UPRIGHT.with_sixths(turn.sixths()), is_hexagonal).unwrap_or(0);
                }
                let own = layer.map(|layer| layer.cells().get(at)).unwrap_or_default();
                look.is_covered |= plane.pass != Pass::Legs
                    && own.collision != zone_of_tile(document, own)
                    && !zone_of_tile(document, own).is_none();
                let is_same = home == plane && look == looks.list[(cell & NUMBER) as usize - 1];
                if !is_same {
                    merged.set(at, looks.number(look) | flips);
                }
            }
        }
        let (events, tile_objects) = (placed_events(document, map), placed_tiles(document, map));
        tile_objects.iter().for_each(|it| _ = looks.number(look_of(it.art)));
        let events = events.into_iter().map(|event| (event.object, event)).collect();
        Self {
            map,
            planes,
            events,
            figures: storey_figures(map),
            tile_objects: tile_objects.into_iter().map(|it| (it.object, it)).collect(),
        }
    }
}
