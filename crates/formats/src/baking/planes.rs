//! A map's sprites as layers in drawing order.

use super::walls::{blocks_too_much, own_sides};
use super::{Look, Looks, Source, flip_bits};
use retile_model::{
    Attributes, Content, Document, Drawing, Grid, Layer, LayerId, Map, Passage, Point, Projection, TileId,
    Tint,
};
use retile_render::{Pass, Sprite, Stacked, Stacks};
use std::collections::{BTreeMap, HashMap};

/// One layer of an export. Planes sort in drawing order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Plane {
    pub pass: Pass,
    /// The tiles' priority in the starred pass, and 0 in the others.
    pub priority: u8,
    /// The position of the map's layer. `None` for the shadows.
    pub layer: Option<usize>,
}

/// A cell is a look's number under its flip bits.
pub(crate) type Planes = BTreeMap<Plane, Grid<u32>>;

const SHADOWS: Plane = Plane { pass: Pass::Legs, priority: 0, layer: None };

impl Plane {
    /// Where a layer's tiles go, unless they are raised over characters.
    pub fn of_layer(map: &Map, position: usize) -> Self {
        Self { pass: Pass::of_layer(map, position), priority: 0, layer: Some(position) }
    }

    /// The map's layer whose tiles the plane holds.
    pub fn layer(self, map: &Map) -> Option<&Layer> {
        map.tile_layers().nth(self.layer?)
    }

    /// Whether the map shows its layer, groups and all. The shadows are shown with any layer.
    pub fn is_shown(self, map: &Map) -> bool {
        let is_own = |position: usize| self.layer.is_none_or(|own| own == position);
        map.flat_layers().iter().any(|flat| flat.shown && flat.position.is_some_and(is_own))
    }

    /// The position of the layer that a pass's further planes follow, and whose group they join: the last shown one
    /// that is drawn before them. RPG Maker's order is fixed, so there it only has to lie in no hidden group.
    pub fn anchor(map: &Map, pass: Pass) -> Option<usize> {
        let layers = map.flat_layers();
        let is_hidden = |group: LayerId| layers.iter().any(|flat| flat.layer.id == group && !flat.shown);
        let placed = layers.iter().filter_map(|flat| {
            let suits = flat.shown || (map.drawing == Drawing::Maker && !flat.group.is_some_and(is_hidden));
            Some((suits, flat.position.filter(|&position| Pass::of_layer(map, position) < pass)?))
        });
        placed.max().map(|(_, position)| position)
    }

    pub fn name(self, map: &Map) -> String {
        match (self.pass, self.layer(map).map(|layer| &layer.name)) {
            (_, None) => "Shadows".to_owned(),
            (Pass::Legs, _) => "Table legs".to_owned(),
            (Pass::Starred, Some(name)) if self.priority == Attributes::OVER_CHARACTERS => {
                format!("{name} starred")
            }
            (Pass::Starred, Some(name)) => format!("{name} priority {}", self.priority),
            (_, Some(name)) => name.clone(),
        }
    }
}

/// What is worked out once for each sprite of a map.
#[derive(Clone, Copy, Default)]
struct Known {
    cell: u32,
    blocked_sides: u32,
}

/// `adjust` has the last word on each look. `stays` accepts the tiles that the engine draws by itself, at any size.
pub(crate) fn planes(
    document: &Document,
    (map, in_game): (&Map, bool),
    looks: &mut Looks,
    stays: &dyn Fn(TileId) -> bool,
    adjust: &dyn Fn(Look) -> Look,
) -> Planes {
    let mut planes: Planes = (0..map.tile_layers().count())
        .map(|position| (Plane::of_layer(map, position), Grid::new(map.size)))
        .collect();
    let mut put = |plane: Plane, at: Point, cell: u32| {
        planes.entry(plane).or_insert_with(|| Grid::new(map.size)).set(at, cell)
    };
    let hexagonal = matches!(map.projection, Projection::Hexagonal(..));
    let work_out = |looks: &mut Looks, sprite: Sprite, is_covered: bool| {
        let tile = document.tilesets.tile(sprite.tile)?;
        let sprite = Sprite { shape: tile.autotile.map_or(0, |_| sprite.shape), ..sprite };
        let fits = map.drawing == Drawing::BottomLeft && sprite.tint == Tint::default() && stays(tile.id);
        let (mut look, flips) = match flip_bits(sprite.orientation, hexagonal).filter(|_| fits) {
            Some(flips) => (Look::plain(tile, 0), flips),
            None => Look::on_map(tile, sprite, map, hexagonal)?,
        };
        look.is_covered = is_covered;
        Some(Known { cell: looks.number(adjust(look)) | flips, blocked_sides: own_sides(tile, sprite.shape) })
    };
    let (mut sprites, mut known, passage) = (Vec::new(), HashMap::new(), Passage::of(document, map));
    let stacks = Stacks::new(document, map);
    for at in map.size.rect().points() {
        stacks.fill(at, &mut sprites);
        for &Stacked { pass, layer, sprite, priority } in &sprites {
            let mut lookup = |is_covered: bool| {
                *known
                    .entry((sprite, is_covered))
                    .or_insert_with(|| work_out(looks, sprite, is_covered).unwrap_or_default())
            };
            let mut own = lookup(false);
            if own.blocked_sides != 0
                && pass != Pass::Legs
                && blocks_too_much(own.blocked_sides, sprite.orientation, passage.closed_sides(at))
            {
                own = lookup(true);
            }
            let (pass, priority) = match (priority, pass) {
                (0, Pass::Starred) => (pass, Attributes::OVER_CHARACTERS),
                (0, _) => (pass, 0),
                (priority, _) => (Pass::Starred, priority),
            };
            put(Plane { pass, priority, layer: Some(layer) }, at, own.cell);
        }
        if let bits @ 1.. = map.shadow_at(document, at, in_game) {
            put(SHADOWS, at, looks.number(Look::of(Source::Shadow(bits), map.tile_size)));
        }
    }
    planes
}

/// Whether a layer holds RPG Maker's events, which are drawn between the planes and not in its own place.
pub(crate) fn is_among_tiles(map: &Map, layer: &Layer) -> bool {
    let has_events = layer.in_game_only && matches!(layer.content, Content::Objects(_));
    has_events && map.drawing == Drawing::Maker && map.tile_layers().next().is_some()
}
