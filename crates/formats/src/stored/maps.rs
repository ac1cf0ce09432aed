//! A map, in two parts: `maps/ID.json` has what version 1 knew, and `scenes/ID.json` the rest.

use super::form::{Form, is_default};
use super::layers::{Node, TileLayer};
use super::objects::{MapLink, Version1Object};
use super::properties::{PlainProperty, RichProperties};
use super::values::{Id, Point, Position, Remainder, Rgba, Size, SourceFormat};
use serde::{Deserialize, Serialize};
use serde_with::apply;

mod model {
    pub use retile_model::{legacy::*, *};
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Map {
    id: Id,
    name: String,
    path: String,
    format: SourceFormat,
    number: i32,
    hidden: bool,
    size: Size,
    tile_size: Size,
    background: Option<Rgba>,
    drawing: Drawing,
    tilesets: Vec<Id>,
    /// Bottom first.
    layers: Vec<TileLayer>,
    /// Empty since version 2.
    objects: Vec<Version1Object>,
    properties: Vec<PlainProperty>,
    origin: MapOrigin,
}

#[apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[derive(Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Scene {
    class: String,
    projection: Projection,
    render_order: RenderOrder,
    origin: Option<Point>,
    parallax_origin: Position,
    loops: [bool; 2],
    parent: Option<MapLink>,
    order: i32,
    start: Option<Point>,
    shift: Point,
    world_place: Option<Point>,
    neighbours: Vec<(Side, MapLink)>,
    /// The offset of each neighbour. Empty where all are 0.
    neighbour_offsets: Vec<i32>,
    layers: Vec<Node>,
    /// Scenes of versions 2 and 3 lack this, and their events' scripts.
    pub has_scripts: bool,
    last_object: u32,
    code_page: String,
    rich_properties: RichProperties,
    remainder: Remainder,
}

impl Scene {
    /// `None` where the map's own part says all.
    pub fn of(map: &model::Map) -> Option<Self> {
        let scene = Self {
            class: map.class.clone(),
            projection: Form::of(&map.projection),
            render_order: Form::of(&map.render_order),
            origin: Form::of(&map.first_cell),
            parallax_origin: Form::of(&map.parallax_origin),
            loops: map.loops,
            parent: Form::of(&map.parent),
            order: map.order,
            start: Form::of(&map.start),
            shift: Form::of(&map.shift),
            world_place: Form::of(&map.world_place),
            neighbours: map.neighbours.iter().map(|it| (Form::of(&it.side), Form::of(&it.map))).collect(),
            neighbour_offsets: match map.neighbours.iter().all(|it| it.offset == 0) {
                true => Vec::new(),
                false => map.neighbours.iter().map(|it| it.offset).collect(),
            },
            layers: Vec::new(),
            has_scripts: false,
            last_object: map.last_object,
            code_page: map.code_page.clone(),
            rich_properties: RichProperties::of(&map.properties),
            remainder: Form::of(&map.remainder),
        };
        let layers: Vec<_> = map.layers.iter().map(Node::of).collect();
        (!is_default(&scene) || !layers.iter().all(Node::is_plain)).then_some(Self {
            layers,
            has_scripts: true,
            ..scene
        })
    }

    /// Whether [`Scene::of`] gives one. It does not go through the objects.
    pub fn is_needed(map: &model::Map) -> bool {
        map.layers.iter().any(|layer| layer.tiles().is_none()) || Self::of(map).is_some()
    }
}

impl Map {
    pub fn of(map: &model::Map) -> Self {
        Self {
            id: map.id.0,
            name: map.name.clone(),
            path: map.path.clone(),
            format: Form::of(&map.format),
            number: map.number,
            hidden: map.hidden,
            size: Form::of(&map.size),
            tile_size: Form::of(&map.tile_size),
            background: map.background,
            drawing: Form::of(&map.drawing),
            tilesets: Form::of(&map.tilesets),
            layers: map.tile_layers().map(Form::of).collect(),
            objects: Vec::new(),
            properties: PlainProperty::all_of(&map.properties),
            origin: Form::of(&map.origin),
        }
    }

    pub fn has_version_1_objects(&self) -> bool {
        !self.objects.is_empty()
    }

    /// The map, with grids of no size. Version 1's objects go into a new layer, which `new_id` names.
    pub fn restore(mut self, scene: Scene, new_id: impl FnOnce() -> model::LayerId) -> model::Map {
        let mut layers = Node::restore_all(scene.layers, &mut self.layers);
        layers.extend(self.layers.into_iter().map(Form::<model::Layer>::restore));
        let mut properties = PlainProperty::restore_all(self.properties);
        scene.rich_properties.insert_into(&mut properties);
        // No `..`, so that a new field does not compile until it is stored.
        let mut map = model::Map {
            id: self.id.into(),
            name: self.name,
            class: scene.class,
            path: self.path,
            format: self.format.restore(),
            number: self.number,
            hidden: self.hidden,
            size: self.size.restore(),
            tile_size: self.tile_size.restore(),
            projection: scene.projection.restore(),
            render_order: scene.render_order.restore(),
            drawing: self.drawing.restore(),
            background: self.background,
            first_cell: scene.origin.restore(),
            parallax_origin: scene.parallax_origin.restore(),
            loops: scene.loops,
            parent: scene.parent.restore(),
            order: scene.order,
            start: scene.start.restore(),
            shift: scene.shift.restore(),
            world_place: scene.world_place.restore(),
            neighbours: (scene.neighbours.into_iter())
                .zip(scene.neighbour_offsets.into_iter().chain(std::iter::repeat(0)))
                .map(|((side, map), offset)| model::Neighbour {
                    side: side.restore(),
                    map: map.restore(),
                    offset,
                })
                .collect(),
            tilesets: self.tilesets.restore(),
            layers,
            shadows: Default::default(),
            regions: Default::default(),
            last_object: scene.last_object,
            properties,
            code_page: scene.code_page,
            origin: self.origin.restore(),
            remainder: scene.remainder.restore(),
        };
        if !self.objects.is_empty() {
            let objects = self.objects.into_iter().map(|old| old.restore(map.new_object_id())).collect();
            map.layers.push(model::Layer::of_objects(new_id(), "Objects", objects));
        }
        crate::tiled::upgrade(&mut map);
        map
    }
}

#[derive(Serialize, Deserialize)]
enum Drawing {
    TopLeft,
    BottomLeft,
    Stretched,
    Maker,
}
convert!(Drawing = TopLeft | BottomLeft | Stretched | Maker);

#[derive(Default, PartialEq, Serialize, Deserialize)]
enum Projection {
    #[default]
    Orthogonal,
    Isometric,
    Staggered(Stagger),
    Hexagonal(Stagger, u32),
    Oblique(Point),
}
convert!(Projection = Orthogonal | Isometric | Staggered(stagger) | Hexagonal(stagger, side) | Oblique(skew));

#[derive(PartialEq, Serialize, Deserialize)]
enum Stagger {
    OddRows,
    EvenRows,
    OddColumns,
    EvenColumns,
}
convert!(Stagger = OddRows | EvenRows | OddColumns | EvenColumns);

#[derive(Default, PartialEq, Serialize, Deserialize)]
enum RenderOrder {
    #[default]
    RightDown,
    RightUp,
    LeftDown,
    LeftUp,
}
convert!(RenderOrder = RightDown | RightUp | LeftDown | LeftUp);

#[derive(PartialEq, Serialize, Deserialize)]
enum Side {
    Top,
    Right,
    Bottom,
    Left,
}
convert!(Side = Top | Right | Bottom | Left);

#[apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[derive(Serialize, Deserialize)]
struct MapOrigin {
    sets: Vec<SetReference>,
    version: String,
    empty_changes: Vec<(Id, Vec<u32>)>,
}

impl Form<model::MapOrigin> for MapOrigin {
    fn of(origin: &model::MapOrigin) -> Self {
        // The stated rows are in the map's remainder already.
        let model::MapOrigin { sets, version, empty_changes, stated_rows: _ } = origin;
        Self { sets: Form::of(sets), version: version.clone(), empty_changes: Form::of(empty_changes) }
    }

    fn restore(self) -> model::MapOrigin {
        let Self { sets, version, empty_changes } = self;
        model::MapOrigin {
            sets: sets.restore(),
            version,
            empty_changes: empty_changes.restore(),
            stated_rows: None,
        }
    }
}

#[apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[derive(PartialEq, Serialize, Deserialize)]
struct SetReference {
    name: String,
    path: String,
}
convert!(SetReference { name, path });
