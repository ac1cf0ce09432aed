//! Events and objects as nodes, with their sprites, shapes and exits.

use super::plan::look_of;
use super::scene::SceneFile;
use super::shapes::{add_shape, add_tile_bodies};
use super::syntax::{ROOT, colour, quoted, vector, whole_vector};
use crate::baking::is_among_tiles;
use retile_model::{
    Drawing, Layer, Object, ObjectKind, ObjectLayer, OrderBy, Position, Priority, Shape, VectorType, world,
};
use retile_render::{Pass, tile_object_shapes};
use std::collections::HashSet;

/// The physics layers of what blocks the way, of exits, and of other shapes.
const WALLS: u8 = 1;
const EXITS: u8 = 2;
const OTHERS: u8 = 4;

impl SceneFile<'_> {
    pub fn object_layer(&mut self, parent: &str, node: &Layer, layer: &ObjectLayer, shift: Position) {
        if is_among_tiles(self.plan.map, node) {
            return;
        }
        let is_for_walker = !self.has_characters
            && self.can_hold_walker(node)
            && !layer.in_list_order
            && layer.objects.iter().any(|object| matches!(object.shape, Shape::Tile { .. }));
        let path = self.file.node_with(
            parent,
            &node.name,
            if is_for_walker { "type=\"Node2D\" groups=[\"characters\"]" } else { "type=\"Node2D\"" },
        );
        self.has_characters |= is_for_walker;
        self.layer_fields(node, shift);
        self.file.body.flag(!layer.in_list_order, "y_sort_enabled");
        let figures = self.plan.figures.iter().flat_map(|figures| &figures.objects);
        let apart = HashSet::<_>::from_iter(figures.map(|figure| figure.id));
        let rest = layer.objects.iter().filter(|object| !apart.contains(&object.id));
        rest.for_each(|object| self.object(&path, object));
    }

    /// Adds a node for each storey's figures that are drawn just before a layer. A board's layers are storeys, and the
    /// walker is sorted among the figures of the lowest.
    pub fn figures_before(&mut self, parent: &str, node: &Layer, shift: Position) {
        let map = self.plan.map;
        let groups = Vec::from_iter(self.plan.figures.iter().filter(|figures| figures.before == node.id));
        let ends_ground = map.tile_layers().nth(1).is_some_and(|second| second.id == node.id)
            || groups.iter().any(|figures| figures.storey == 0);
        let holds_walker = map.drawing == Drawing::Stretched
            && ends_ground
            && !self.has_characters
            && (parent == ROOT || self.can_hold_walker(node));
        let characters = holds_walker.then(|| self.characters(parent, shift));
        for figures in groups {
            let (parent, shift) = match characters.as_deref().filter(|_| figures.storey == 0) {
                Some(characters) => (characters, Position::ZERO),
                None => (parent, shift),
            };
            let storey = map.tile_layers().nth(figures.storey).map_or("", |layer| &layer.name);
            let path = self.file.node(parent, &format!("{storey} sprites"), "Node2D");
            self.layer_fields(figures.layer, shift);
            self.file.body.set("y_sort_enabled", true);
            figures.objects.iter().for_each(|object| self.object(&path, object));
        }
    }

    /// A walker would scroll, hide or fade with the layer that it is in, and with that layer's groups.
    pub fn can_hold_walker(&self, node: &Layer) -> bool {
        let mut own = self.plan.map.flat_layers().into_iter().filter(|flat| flat.layer.id == node.id);
        own.all(|flat| flat.parallax == Position::ONE && flat.shown && flat.opacity >= 1.0)
    }

    /// Writes RPG Maker's events in three nodes: under the walker, sorted with it and with raised tiles, and over all.
    pub fn events(&mut self, parent: &str, shift: Position) {
        let mut events: Vec<&Object> = self
            .plan
            .map
            .all_layers()
            .filter(|node| is_among_tiles(self.plan.map, node))
            .flat_map(Layer::objects)
            .collect();
        events.order_by(|event| event.id);
        let priority = |object: &Object| object.page().map_or(Priority::Below, |page| page.priority);
        for (wanted, name) in
            [(Priority::Below, "Events below"), (Priority::Level, ""), (Priority::Above, "Events above")]
        {
            let own: Vec<_> = events.iter().filter(|event| priority(event) == wanted).collect();
            let path = if wanted == Priority::Level {
                let path = self.characters(parent, shift);
                self.plan
                    .planes
                    .keys()
                    .filter(|plane| plane.pass == Pass::Starred)
                    .for_each(|&plane| self.plane(&path, None, plane, Position::ZERO));
                path
            } else if own.is_empty() {
                continue;
            } else {
                let path = self.file.node(parent, name, "Node2D");
                self.file
                    .body
                    .set_if(wanted == Priority::Above, "z_index", 2)
                    .set("y_sort_enabled", true)
                    .position(shift);
                path
            };
            own.into_iter().for_each(|event| self.object(&path, event));
        }
    }

    fn object(&mut self, parent: &str, object: &Object) {
        let mut at = self.layout().to_picture(object.at);
        let name = [&object.name, &object.class]
            .into_iter()
            .find(|name| !name.trim().is_empty())
            .cloned()
            .unwrap_or(format!("{} {}", object.kind.name(), object.id.get()));
        let path = if object.event.is_some() {
            at = self.layout().to_picture(object.at + object.size.times(Position::HALF));
            self.start_event(parent, &name, object)
        } else {
            let path = self.file.node(
                parent,
                &name,
                if object.shape == Shape::Point { "Marker2D" } else { "Node2D" },
            );
            self.file.body.flag(object.look.is_some(), "y_sort_enabled");
            path
        };
        let fields = self
            .file
            .body
            .set_if(!object.visible, "visible", false)
            .set_if(object.opacity.get() < 1.0, "modulate", colour([255; 4], object.opacity.get()))
            .position(at)
            .set("metadata/id", object.id.get());
        fields
            .set_if(!object.name.is_empty(), "metadata/title", quoted(&object.name))
            .properties(&object.class, &object.properties);
        if object.event.is_some() {
            self.end_event(&path, object, at);
        }
        if let Some(tile) = self.plan.tile_objects.get(&object.id) {
            let own = Position::from(tile.art.size);
            let scale = Position::new(tile.size.x() / own.x(), tile.size.y() / own.y());
            // Like Tiled, a picture that is neither scaled nor turned lies on whole pixels.
            let corner = match scale == Position::ONE && tile.degrees == 0.0 {
                true => Position::from((at + tile.corner).rounded()) - at,
                false => tile.corner.turned(tile.degrees),
            };
            let fields = self.sprite(&path, look_of(tile.art), Position::ZERO).position(corner);
            fields.set_if(tile.degrees != 0.0, "rotation", tile.degrees.to_radians()).set_if(
                scale != Position::ONE,
                "scale",
                vector(scale),
            );
            add_tile_bodies(&mut self.file, &path, &tile_object_shapes(self.document, object, tile));
        }
        if let Shape::Text(text) = &object.shape {
            // The label is hidden, since text is no part of the map's picture.
            self.file.node(&path, "Text", "Label");
            self.file
                .body
                .set("visible", false)
                .set("text", quoted(&text.text))
                .set("theme_override_colors/font_color", colour(text.colour, 1.0));
        }
        self.shapes(&path, object, at);
    }

    fn shapes(&mut self, path: &str, object: &Object, at: Position) {
        let (layout, map) = (self.layout(), self.plan.map);
        let tile = if let Shape::Tile { tile, .. } = object.shape { Some(tile) } else { None };
        let alignment = tile.and_then(|tile| self.document.tilesets.locate(tile)?.0.alignment);
        let outline = layout.outline(object, alignment);
        let is_spot = outline.iter().all(|corner| *corner == outline[0]);
        let outline = if is_spot { layout.cell_outline(world::cell_of(layout, object)) } else { outline };
        let (outline, is_closed): (Vec<_>, _) =
            (outline.into_iter().map(|corner| corner - at).collect(), is_spot || object.is_closed());
        let is_on_ground =
            object.storey.is_none() || object.storey == map.tile_layers().next().map(|layer| layer.id);
        let blocks =
            matches!(object.kind, ObjectKind::Vector(bits) if bits.has(VectorType::SOLID) && is_on_ground);
        if object.event.is_none() {
            if blocks || (!is_spot && object.exits.is_empty()) {
                let (name, kind, layer) =
                    if blocks { ("Body", "StaticBody2D", WALLS) } else { ("Area", "Area2D", OTHERS) };
                let body = self.file.node(path, name, kind);
                self.file.body.set("collision_layer", layer);
                add_shape(&mut self.file, &body, Position::ZERO, &outline, is_closed);
            }
            self.attach_event(path, object, at, &outline);
        }
        let is_played = self.is_played();
        let open = object.open_exit();
        for exit in &object.exits {
            let area = self.file.node_with(path, "Exit", "type=\"Area2D\" groups=[\"exits\"]");
            let target = self.destinations.find(&exit.map);
            let is_open = target.is_some() && open.is_some_and(|open| std::ptr::eq(open, exit));
            let fields = self.file.body.set("collision_layer", EXITS);
            fields.set("metadata/cell", whole_vector(exit.cell)).set("metadata/open", is_open);
            fields.flag(is_played && exit.scripted.is_some(), "metadata/scripted");
            fields.set("metadata/map", quoted(target.map_or("", |target| &target.path)));
            if let Some(target) = target {
                fields.set("metadata/place", vector(target.layout.cell_centre(exit.cell) + target.shift));
            }
            add_shape(&mut self.file, &area, Position::ZERO, &outline, is_closed);
        }
    }
}
