//! A map's scene: its background, and its layers in their tree.

use super::atlas::Atlas;
use super::cast::Cast;
use super::code::{Scripts, music_entry};
use super::events::SharedScene;
use super::grid::GridShape;
use super::parallax::Scrolling;
use super::plan::Plan;
use super::shapes::add_tile_bodies;
use super::syntax::{Fields, File, ROOT, colour, quoted, rectangle, vector, whole_size};
use super::tile_set::{OPEN, Places};
use crate::baking::{Look, NUMBER, Plane, drawn_shapes, orientation};
use base64::Engine;
use retile_model::{
    Cell, Content, Document, Drawing, ImageId, ImageLayer, Layer, Layout, MapId, MapLink, Passage, Point,
    Position, Projection, Rect, RenderOrder, Rgb, Size,
};
use retile_render::{Pass, PlacedShape, cell_bounds};
use std::collections::{BTreeMap, HashMap};

/// The path and size of the texture of each image layer, by its image and key colour.
pub(super) type Pictures = HashMap<(ImageId, Option<Rgb>), (String, Size)>;

/// A map's scene, as doors and neighbours refer to it.
pub(super) struct Destination {
    /// The `res://` path.
    pub path: String,
    /// The position of the map's top left corner in the scene.
    pub shift: Position,
    pub layout: Layout,
}

/// What the scenes of an export know of each other.
pub(super) struct Destinations<'a> {
    pub scenes: BTreeMap<MapId, Destination>,
    pub find_map: &'a dyn Fn(&MapLink) -> Option<MapId>,
    pub pictures: Pictures,
    pub event: SharedScene,
    pub cast: &'a Cast<'a>,
    pub scripts: Scripts,
}

impl Destinations<'_> {
    pub fn find(&self, link: &MapLink) -> Option<&Destination> {
        self.scenes.get(&(self.find_map)(link)?)
    }
}

pub(super) struct SceneFile<'a> {
    pub document: &'a Document,
    pub plan: &'a Plan<'a>,
    pub grid: GridShape,
    pub tile_set: &'a str,
    pub looks: &'a [Look],
    pub places: &'a Places,
    pub atlases: &'a [Atlas<'a>],
    pub destinations: &'a Destinations<'a>,
    pub file: File,
    pub has_characters: bool,
    pub passage: Passage<'a>,
}

impl SceneFile<'_> {
    pub fn layout(&self) -> Layout {
        Layout::new(self.plan.map)
    }

    pub fn write(mut self) -> Vec<u8> {
        let map = self.plan.map;
        let (shift, area) = (self.destinations.scenes[&map.id].shift, cell_bounds(map));
        let (neighbours, ground) = (self.neighbours(), self.is_played().then(|| self.ground()).flatten());
        let root = self.file.root(&map.name).set("texture_filter", 1);
        root.set("metadata/title", quoted(&map.name)).set("metadata/size", vector(area.size().into()));
        root.set("metadata/cell_size", vector(map.tile_size.into()));
        root.set_if(map.number != 0, "metadata/number", map.number);
        root.set("metadata/cells", whole_size(map.size));
        root.set_if(shift != Position::ZERO, "metadata/origin", vector(shift));
        root.flag(map.drawing == Drawing::Maker && map.projection == Projection::Orthogonal, "metadata/grid");
        let music = Vec::from_iter(self.document.music_of(map).iter().map(music_entry));
        root.set_if(!music.is_empty(), "metadata/music", format!("{{{}}}", music.join(", ")));
        ground.into_iter().for_each(|ground| _ = root.set("metadata/ground", ground));
        root.set_if(!neighbours.is_empty(), "metadata/neighbours", format!("[{}]", neighbours.join(", ")));
        root.flag(map.loops[0], "metadata/loops_across").flag(map.loops[1], "metadata/loops_down");
        root.properties(&map.class, &map.properties);
        let black = (map.drawing == Drawing::Maker).then_some(Rgb::BLACK.opaque());
        if let Some(background) = black.or(map.background) {
            self.file.node(ROOT, "Background", "ColorRect");
            self.file.body.set("offset_right", area.width).set("offset_bottom", area.height);
            self.file.body.set("mouse_filter", 2).set("color", colour(background, 1.0));
        }
        self.layers(ROOT, &map.layers, shift, area, Scrolling::of(map, shift, area));
        if !self.has_characters && map.drawing == Drawing::Maker && map.tile_layers().next().is_some() {
            self.events(ROOT, shift);
        } else if !self.has_characters {
            self.characters(ROOT, shift);
        }
        self.walls(shift);
        self.file.into_scene()
    }

    /// Starts the node that a walker is sorted in.
    pub fn characters(&mut self, parent: &str, at: Position) -> String {
        let path = self.file.node_with(parent, "Characters", "type=\"Node2D\" groups=[\"characters\"]");
        self.file.body.set("y_sort_enabled", true).position(at);
        self.has_characters = true;
        path
    }

    /// Writes the fields that layers of all kinds have.
    pub fn layer_fields(&mut self, node: &Layer, at: Position) {
        if node.blend == retile_model::Blend::Add
            && matches!(node.content, Content::Tiles(_) | Content::Image(_))
        {
            let material = self.file.inner("CanvasItemMaterial", Fields::default().set("blend_mode", 1));
            self.file.body.set("material", material);
        }
        let (fields, opacity) = (&mut self.file.body, node.opacity.get());
        fields.set_if(!node.visible, "visible", false).position(at + node.offset);
        fields.flag(node.locked, "metadata/_edit_lock_");
        let modulate = colour(node.tint.unwrap_or([255; 4]), opacity.max(0.0));
        fields.set_if(opacity < 1.0 || node.tint.is_some(), "modulate", modulate);
        fields.properties(&node.class, &node.properties);
    }

    /// Whether a layer shows nothing and says nothing, so that it gets no node.
    fn is_empty(&self, node: &Layer) -> bool {
        let map = self.plan.map;
        let shows_nothing = match &node.content {
            Content::Group(inner) => inner.iter().all(|layer| self.is_empty(layer)),
            Content::Image(ImageLayer { image, key, .. }) => {
                image.is_none_or(|image| !self.destinations.pictures.contains_key(&(image, *key)))
            }
            Content::Objects(layer) => layer.objects.is_empty(),
            Content::Tiles(_) => {
                let position = map.tile_layers().position(|layer| layer.id == node.id);
                position.is_none_or(|position| self.is_blank(Plane::of_layer(map, position)))
            }
        };
        shows_nothing && node.properties.is_empty()
    }

    fn is_blank(&self, plane: Plane) -> bool {
        self.plan.planes.get(&plane).is_none_or(|cells| cells.filled().next().is_none())
    }

    /// `seen` is the whole picture, counted from the parent, and `around` is how the parent scrolls.
    fn layers(&mut self, outer: &str, nodes: &[Layer], shift: Position, seen: Rect, around: Scrolling) {
        for node in nodes {
            self.figures_before(outer, node, shift);
            let name = &node.name;
            let (mut parent, scrolling) = (outer.to_owned(), around.inside(node));
            if self.is_empty(node) && !matches!(node.content, Content::Tiles(_)) {
                continue;
            }
            if node.parallax != Position::ONE && !self.is_empty(node) {
                parent = self.file.node(outer, &format!("{name} parallax"), "Parallax2D");
                scrolling.write(around, &mut self.file.body);
            }
            let inside = seen.moved(Point::default() - node.offset.rounded());
            match &node.content {
                Content::Group(inner) => {
                    let path = self.file.node(&parent, name, "Node2D");
                    self.layer_fields(node, shift);
                    self.layers(&path, inner, Position::ZERO, inside, scrolling);
                }
                Content::Image(layer) => self.image(&parent, node, layer, shift, scrolling.reach(inside)),
                Content::Objects(layer) => self.object_layer(&parent, node, layer, shift),
                Content::Tiles(_) => self.tile_layer(&parent, node, shift),
            }
        }
    }

    fn image(&mut self, parent: &str, node: &Layer, layer: &ImageLayer, shift: Position, seen: Rect) {
        self.file.node(parent, &node.name, "Sprite2D");
        let origin = self.plan.map.image_origin();
        let seen = seen.moved(Point::default() - origin.rounded());
        self.layer_fields(node, shift + origin);
        let Some(image) = layer.image else { return };
        let Some((path, size)) = self.destinations.pictures.get(&(image, layer.key)) else { return };
        let texture = self.file.external("Texture2D", path);
        self.file.body.set("texture", texture).set("centered", false);
        if layer.repeats.contains(&true) {
            let [across, down] = layer.repeats.map(|repeats| if repeats { seen } else { size.rect() });
            let area = Rect::new(across.x, down.y, across.width, down.height);
            self.file
                .body
                .set("texture_repeat", 2)
                .set("offset", vector(area.origin().into()))
                .set("region_enabled", true)
                .set("region_rect", rectangle(area));
        }
    }

    fn tile_layer(&mut self, parent: &str, node: &Layer, shift: Position) {
        let Plan { map, planes, .. } = self.plan;
        let Some(position) = map.tile_layers().position(|layer| layer.id == node.id) else { return };
        let (own, is_last) = (Plane::of_layer(map, position), position + 1 == map.tile_layers().count());
        self.plane(parent, Some(node), own, shift);
        if Plane::anchor(map, Pass::Legs) == Some(position) {
            planes
                .keys()
                .filter(|plane| plane.pass == Pass::Legs)
                .for_each(|&plane| self.plane(parent, None, plane, shift));
        }
        // Where this layer cannot hold the walker, the root does.
        if parent != ROOT && !self.can_hold_walker(node) {
            return;
        }
        if is_last && map.drawing == Drawing::Maker {
            self.events(parent, shift);
        }
    }

    pub fn plane(&mut self, parent: &str, node: Option<&Layer>, plane: Plane, shift: Position) {
        if self.is_blank(plane) && node.is_none_or(|node| node.properties.is_empty()) {
            return;
        }
        let (map, layout) = (self.plan.map, self.layout());
        let is_hexagonal = matches!(map.projection, Projection::Hexagonal(..));
        let (mut data, mut turned) = (vec![0u16], Vec::new());
        let mut overlaps = plane.pass == Pass::Starred || map.projection != Projection::Orthogonal;
        for (at, cell) in self.plan.planes[&plane].filled() {
            let mut look = self.looks[(cell & NUMBER) as usize - 1];
            let alternative = if std::mem::take(&mut look.is_covered) { OPEN } else { 0 };
            let (source, place) = self.places[&look];
            overlaps |= look.size != map.tile_size || self.atlases[source].group.origin != Point::default();
            // Godot's bits are in the opposite order to Tiled's.
            let flips = ((cell & !NUMBER).reverse_bits() as u16) << 12;
            match orientation(cell, is_hexagonal).sixths() {
                0 => data.extend([
                    at.x as u16,
                    at.y as u16,
                    source as u16,
                    place.x as u16,
                    place.y as u16,
                    alternative | flips,
                ]),
                sixths => turned.push((at, look, sixths)),
            }
        }
        let name = if plane.pass == Pass::Starred {
            format!("{} raised", Plane { pass: Pass::Upper, ..plane }.name(map))
        } else {
            plane.name(map)
        };
        let (path, own) = (self.file.node(parent, &name, "TileMapLayer"), self.grid.layer_position(layout));
        match node {
            Some(node) => self.layer_fields(node, shift + own),
            None => {
                self.file.body.position(shift + own).set_if(!plane.is_shown(map), "visible", false);
            }
        }
        let bytes: Vec<u8> = data.into_iter().flat_map(u16::to_le_bytes).collect();
        let cells = format!("PackedByteArray(\"{}\")", base64::prelude::BASE64_STANDARD.encode(&bytes));
        let tile_set = self.file.external("TileSet", self.tile_set);
        let goes_left = matches!(map.render_order, RenderOrder::LeftDown | RenderOrder::LeftUp);
        self.file.body.flag(overlaps, "y_sort_enabled").flag(overlaps && goes_left, "x_draw_order_reversed");
        self.file.body.set_if(bytes.len() > 2, "tile_map_data", cells).set("tile_set", tile_set);
        // A cell cannot be turned by a sixth, so such a tile is a sprite.
        for (at, look, sixths) in turned {
            let half = Position::from(look.size).times(Position::HALF);
            let centre = layout.cell_origin(at) + self.grid.corner(self.document, look).into() + half - own;
            self.sprite(&path, look, Position::ZERO - half)
                .position(centre)
                .set("rotation", (60.0 * f64::from(sixths)).to_radians());
            let place = |at: Position| centre + (at - half).turned(60.0 * f64::from(sixths));
            let shapes = look.tile(self.document).into_iter().flat_map(|tile| drawn_shapes(tile, look));
            let shapes = Vec::from_iter(shapes.map(|shape| PlacedShape::of(Cell::default(), &shape, &place)));
            add_tile_bodies(&mut self.file, &path, &shapes);
        }
    }

    /// Adds a `Sprite2D` whose top left is at `corner`.
    pub fn sprite(&mut self, parent: &str, look: Look, corner: Position) -> &mut Fields {
        let (source, cell) = self.places[&look];
        let atlas = &self.atlases[source];
        let texture = self.file.external("Texture2D", &atlas.texture);
        self.file.node(parent, "Sprite", "Sprite2D");
        let fields =
            self.file.body.set("texture", texture).set("centered", false).set("offset", vector(corner));
        fields
            .set("region_enabled", true)
            .set("region_rect", rectangle(Rect::at(atlas.group.room.cell(cell).origin(), look.size)))
    }
}
