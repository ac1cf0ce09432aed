//! The looks that a map needs, found before they are arranged in tilesets.

use super::Form;
use crate::baking::{Look, Looks, NUMBER, Planes, Source, flip_bits, planes};
use crate::tiled::words::is_hexagonal;
use retile_model::{Document, Map, ObjectId, Shape, TileId};
use retile_render::{PlacedEvent, Sprite, StoreyFigures, placed_events, storey_figures};
use std::collections::{BTreeMap, BTreeSet};

pub(super) struct Plan<'a> {
    pub map: &'a Map,
    pub planes: Planes,
    /// The look of each object that shows one, as a cell of a plane holds it.
    pub objects: BTreeMap<ObjectId, u32>,
    pub events: Vec<PlacedEvent>,
    pub figures: Vec<StoreyFigures<'a>>,
}

impl<'a> Plan<'a> {
    /// `is_own` tells whether a tile's set goes back to Tiled as it came.
    pub fn new(
        document: &Document,
        (map, in_game): (&'a Map, bool),
        form: Form,
        looks: &mut Looks,
        is_own: &dyn Fn(TileId) -> bool,
    ) -> Self {
        let adjust = |mut look: Look| {
            if form == Form::Phaser {
                look.overhang = look.size.height as i32 - map.tile_size.height as i32;
            }
            look
        };
        let (planes, mut objects) =
            (planes(document, (map, in_game), looks, is_own, &adjust), BTreeMap::new());
        for object in map.objects() {
            let Shape::Tile { tile, shape, orientation } = object.shape else { continue };
            let Some(tile) = document.tilesets.tile(tile).filter(|tile| tile.size().area() > 0) else {
                continue;
            };
            // Only Tiled itself is sure to turn an object's tile, so a turn is baked unless it came from there.
            let (goes_back, hexagonal) = (is_own(tile.id), is_hexagonal(map.projection));
            let orientation = if hexagonal { orientation } else { orientation.with_sixths(0) };
            let (look, flips) = match flip_bits(orientation, hexagonal || !goes_back) {
                Some(flips) => (Look::plain(tile, shape), flips),
                None => {
                    let sprite = Sprite { shape, orientation, ..Sprite::of(tile.id) };
                    (Look::of(Source::Sprite(sprite), orientation.size(tile.size())), 0)
                }
            };
            // Each frame fills the object, whatever its size.
            let look = if goes_back || tile.has_even_frames() { look } else { look.stretched(look.size) };
            objects.insert(object.id, looks.number(look) | flips);
        }
        let events = placed_events(document, map);
        objects.extend(
            events.iter().map(|it| (it.object, looks.number(Look::of(Source::Event(it.art), it.art.size)))),
        );
        Self { map, planes, objects, events, figures: storey_figures(map) }
    }

    /// The numbers of the looks that the map shows.
    pub fn numbers(&self) -> BTreeSet<u32> {
        let mut numbers: BTreeSet<u32> = self.objects.values().map(|cell| cell & NUMBER).collect();
        for (_, chunk) in self.planes.values().flat_map(|cells| cells.chunks()) {
            numbers.extend(
                chunk.chunk_by(|a, b| a == b).map(|run| run[0] & NUMBER).filter(|number| *number > 0),
            );
        }
        numbers
    }
}
