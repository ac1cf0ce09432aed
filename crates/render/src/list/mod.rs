//! The draw list: a map's cells, sprites and pictures in the order in which they are drawn. It is in the layout's
//! picture pixels, so one list serves every scale.

mod bounds;
mod changes;
mod items;
mod order;

pub use bounds::{cell_bounds, map_bounds};
pub(crate) use items::{Art, Item, Placing};
pub(crate) use order::cells_in_order;

use crate::{MapOptions, has_in_game_view, storey_figures};
use retile_model::{
    Blend, Content, Document, Drawing, FlatLayer, Layer, Layout, Map, Position, Rect, RenderOrder, Rgb, Rgba,
    TRANSPARENT,
};
use rustc_hash::FxHashSet;

/// Nothing further out than this many pixels is drawn, so that sums of places cannot overflow.
const FARTHEST: f64 = (1 << 24) as f64;

/// Where an event or a raised tile comes among the others. A tile goes first where they are level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Depth {
    Below(i32),
    Level(i32),
    Starred,
    Above(i32),
}

/// Tile layers that lie directly on each other.
pub(crate) struct Cells {
    /// The colour that multiplies each tile layer. It is transparent for a layer that this step does not draw.
    pub colours: Vec<Rgba>,
    pub offset: Position,
    pub blend: Blend,
    pub has_shadows: bool,
    /// The events that are sorted among these tiles, from the back.
    pub events: Vec<Item>,
}

pub(crate) enum Step {
    Cells(Cells),
    Items(Vec<Item>),
}

impl Step {
    pub fn items(&self) -> &[Item] {
        match self {
            Self::Cells(cells) => &cells.events,
            Self::Items(items) => items,
        }
    }
}

pub(crate) struct DrawList {
    pub layout: Layout,
    pub order: RenderOrder,
    pub bounds: Rect,
    pub background: Rgba,
    /// Whether the tiles' priorities and their sets' offsets and scaling are ignored.
    pub is_bare_grid: bool,
    pub in_game: bool,
    pub steps: Vec<Step>,
}

impl DrawList {
    pub fn new(document: &Document, map: &Map, options: &MapOptions) -> Self {
        let (layout, layers) = (Layout::new(map), map.flat_layers());
        let on_black = options.in_game && has_in_game_view(map);
        let background = map.background.or(on_black.then_some(Rgb::BLACK.opaque()));
        let mut list = Self {
            layout,
            order: map.render_order,
            bounds: map_bounds(document, map),
            background: background.filter(|_| !options.no_background).unwrap_or(TRANSPARENT),
            is_bare_grid: false,
            in_game: options.in_game,
            steps: Vec::new(),
        };
        let placing = |layer: &FlatLayer| Placing {
            document,
            map,
            layout,
            offset: layer.offset,
            colour: colour(layer, options),
            blend: layer.layer.blend,
        };
        let mut items =
            Vec::from_iter(layers.iter().map(|layer| object_items(&placing(layer), layer.layer, options)));
        sink_to_storeys(map, &layers, &mut items);
        let mut events = Vec::new();
        for (layer, mut items) in layers.iter().zip(items) {
            events.extend(items.extract_if(.., |it| it.depth.is_some() && map.drawing == Drawing::Maker));
            list.add(items);
            let placing @ Placing { colour, blend, .. } = placing(layer);
            match (&layer.layer.content, layer.position) {
                _ if colour[3] == 0 => {}
                (_, Some(position)) => list.cells_at(map, layer.offset, blend).colours[position] = colour,
                (Content::Image(picture), _) => {
                    let placing = Placing { offset: layer.offset + map.image_origin(), ..placing };
                    list.add(placing.image(picture).into_iter().collect());
                }
                _ => {}
            }
        }
        list.add_shadows(map);
        list.add_events(map, events);
        list
    }

    /// The list of the tile layers alone, without their groups, offsets and tints or the map's projection.
    pub fn of_grid(map: &Map, options: &MapOptions) -> Self {
        let bare = |layer: &Layer| Layer {
            visible: layer.visible,
            opacity: layer.opacity,
            ..Layer::new(layer.id, "", layer.content.clone())
        };
        let grid = Map {
            drawing: map.drawing,
            background: map.background,
            layers: map.tile_layers().map(bare).collect(),
            ..Map::new(map.id, "", map.size, map.tile_size)
        };
        Self { is_bare_grid: true, ..Self::new(&Document::default(), &grid, options) }
    }

    fn add(&mut self, items: Vec<Item>) {
        self.steps.extend((!items.is_empty()).then_some(Step::Items(items)));
    }

    /// The last step if it has cells at this offset and in this mode, or else a new one.
    fn cells_at(&mut self, map: &Map, offset: Position, blend: Blend) -> &mut Cells {
        if !matches!(self.steps.last(), Some(Step::Cells(cells)) if (cells.offset, cells.blend) == (offset, blend))
        {
            let colours = vec![TRANSPARENT; map.tile_layers().count()];
            self.steps.push(Step::Cells(Cells {
                colours,
                offset,
                blend,
                has_shadows: false,
                events: Vec::new(),
            }));
        }
        self.all_cells().next_back().expect("the last step has cells")
    }

    fn all_cells(&mut self) -> impl DoubleEndedIterator<Item = &mut Cells> {
        self.steps
            .iter_mut()
            .filter_map(|step| if let Step::Cells(cells) = step { Some(cells) } else { None })
    }

    /// RPG Maker's shadows lie on the ground, and other maps' on every layer.
    fn add_shadows(&mut self, map: &Map) {
        let mut all = self.all_cells();
        let shaded = if map.drawing == Drawing::Maker { all.next() } else { all.next_back() };
        shaded.into_iter().for_each(|cells| cells.has_shadows = true);
    }

    fn add_events(&mut self, map: &Map, mut events: Vec<Item>) {
        events.sort_by_key(|event| (event.depth, event.object));
        if let Some(cells) = self.all_cells().next_back() {
            cells.events = std::mem::take(&mut events);
        }
        if !events.is_empty() {
            self.cells_at(map, Position::ZERO, Blend::Normal).events = events;
        }
    }
}

fn object_items(placing: &Placing, layer: &Layer, options: &MapOptions) -> Vec<Item> {
    let mut items = match &layer.content {
        Content::Objects(objects) if placing.colour[3] > 0 => placing.objects(objects),
        _ => Vec::new(),
    };
    if options.no_events {
        let moving = layer.objects().iter().filter(|object| object.event.is_some());
        let moving: FxHashSet<_> = moving.map(|object| Some(object.id)).collect();
        items.retain(|item| !moving.contains(&item.object));
    }
    items
}

/// Moves each figure that stands on a storey to the items of the next tile layer, which are drawn under that layer.
fn sink_to_storeys(map: &Map, layers: &[FlatLayer], items: &mut [Vec<Item>]) {
    let index = |id| layers.iter().position(|flat| flat.layer.id == id);
    for figures in storey_figures(map) {
        if let Some((own, next)) = index(figures.layer.id).zip(index(figures.before)).filter(|(a, b)| a != b)
        {
            let ids = FxHashSet::from_iter(figures.objects.iter().map(|object| Some(object.id)));
            let sunk = Vec::from_iter(items[own].extract_if(.., |item| ids.contains(&item.object)));
            items[next].extend(sunk);
        }
    }
}

/// The colour that multiplies a layer's pixels. It is transparent if the layer is not drawn.
fn colour(layer: &FlatLayer, options: &MapOptions) -> Rgba {
    let shown = match &options.layers {
        _ if layer.in_game_only => options.in_game && layer.shown,
        Some(chosen) => chosen.contains(&layer.layer.id),
        None => layer.shown,
    };
    let is_near = layer.offset.x().abs().max(layer.offset.y().abs()) < FARTHEST;
    let dim = options.dimmed.iter().find(|(id, _)| *id == layer.layer.id).map_or(255, |(_, dim)| *dim);
    let [red, green, blue, alpha] = layer.tint;
    let alpha = layer.opacity.clamp(0.0, 1.0) as f32 * f32::from(dim) * (f32::from(alpha) / 255.0);
    if shown && is_near { [red, green, blue, alpha.round() as u8] } else { TRANSPARENT }
}
