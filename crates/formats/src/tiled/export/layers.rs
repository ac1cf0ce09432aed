//! A map's tree of layers, with the planes and objects that stand for what Tiled does not draw by itself.

use super::files::Files;
use super::frame::Frame;
use super::plan::Plan;
use super::{Form, Links, cell_data, objects};
use crate::baking::{Plane, is_among_tiles};
use crate::diagnostic::Diagnostic;
use crate::saving::settings::IN_GAME;
use crate::tiled::attributes::{integer, switch, text};
use crate::tiled::kept::{Kept, is_from_tiled};
use crate::tiled::packing::Packing;
use crate::tiled::templates::leave_to_template;
use crate::tiled::turned;
use crate::tiled::words::{
    BLENDS, CHUNK, OBJECT_KINDS, OF_LAYER, PLACE, SIZE, colour_text, distinct, exit_field, is_hexagonal,
    object_shift, orientation,
};
use crate::xml::{Element, word};
use retile_model::{
    Content, Grid, ImageLayer, Layer, Layout, MapLink, Object, ObjectId, ObjectKind, ObjectLayer, OrderBy,
    Point, Position, Priority, Property, Rect, Shape, Value, world,
};
use retile_render::Pass;
use std::collections::{BTreeMap, BTreeSet};

pub(super) struct Layers<'a, 'b> {
    pub plan: &'a Plan<'a>,
    pub frame: Frame,
    links: &'a Links<'b>,
    /// Gives the global id and flips for a cell of a plane.
    gid: &'a dyn Fn(u32) -> u32,
    pub files: &'a mut Files<'b>,
    pub in_game: bool,
    /// The greatest layer id and object id so far.
    pub last_layer: u32,
    pub last_object: u32,
    taken_names: BTreeSet<String>,
    /// The names that the map's tile layers are written with.
    names: Vec<String>,
}

impl<'a, 'b> Layers<'a, 'b> {
    pub fn new(
        plan: &'a Plan,
        links: &'a Links<'b>,
        gid: &'a dyn Fn(u32) -> u32,
        files: &'a mut Files<'b>,
    ) -> Self {
        let (frame, in_game) = (Frame::of(plan.map, files.form), files.writing.settings.flag(&IN_GAME));
        let next = Kept::of(&plan.map.remainder).number("nextlayerid").unwrap_or(0);
        let numbers = plan.map.all_layers().filter_map(|layer| layer.remainder.number);
        let (last_layer, last_object) =
            (numbers.fold(next.saturating_sub(1), u32::max), plan.map.last_object);
        let (taken_names, names) = Default::default();
        Self { plan, frame, links, gid, files, in_game, last_layer, last_object, taken_names, names }
    }

    fn is_from_tiled(&self) -> bool {
        is_from_tiled(&self.plan.map.remainder)
    }

    fn layout(&self) -> Layout {
        Layout::new(self.plan.map)
    }

    /// Engines find layers by name, so no two share one, unless they did in Tiled.
    fn name(&mut self, name: &str) -> String {
        if self.is_from_tiled() && self.files.form != Form::Phaser {
            name.to_owned()
        } else {
            distinct(name, &mut self.taken_names)
        }
    }

    pub fn all(&mut self) -> Result<Vec<Element>, Diagnostic> {
        let map = self.plan.map;
        self.names = map.tile_layers().map(|layer| self.name(&layer.name)).collect();
        let mut all = self.list(&map.layers)?;
        let document = self.files.writing.document;
        for layer in cell_data::layers(document, map, self.layout(), &self.names, self.is_from_tiled()) {
            let name = self.name(&layer.name);
            // Hidden, because Tiled draws visible objects into the picture.
            let mut element =
                self.start("objectgroup", None, &name).with("visible", 0).properties(&layer.properties);
            for mut object in layer.objects {
                self.last_object = self.last_object.saturating_add(1);
                object.id = ObjectId::new(self.last_object);
                element.children.push(self.object(&object));
            }
            all.push(element);
        }
        Ok(all)
    }

    fn start(&mut self, tag: &str, number: Option<u32>, name: &str) -> Element {
        self.last_layer = self.last_layer.saturating_add(number.is_none().into());
        Element::new(tag).with("id", number.unwrap_or(self.last_layer)).with("name", name)
    }

    fn list(&mut self, nodes: &[Layer]) -> Result<Vec<Element>, Diagnostic> {
        let mut all = Vec::new();
        for node in nodes {
            self.figures_before(node, &mut all);
            match &node.content {
                Content::Objects(_) if is_among_tiles(self.plan.map, node) => {}
                Content::Objects(layer) => {
                    let figures = self.plan.figures.iter().flat_map(|figures| &figures.objects);
                    let apart = BTreeSet::from_iter(figures.map(|figure| figure.id));
                    let rest = layer.objects.iter().filter(|object| !apart.contains(&object.id));
                    all.push(self.object_layer(node, layer, &node.name, rest.collect()))
                }
                Content::Image(layer) => all.push(self.image_layer(node, layer)?),
                Content::Group(inner) => {
                    let group = self.heading("group", node, &node.name, node.remainder.number);
                    all.push(group.holding(self.list(inner)?));
                }
                Content::Tiles(_) => self.tile_layer(node, &mut all),
            }
        }
        Ok(all)
    }

    /// Adds a layer for each storey's figures that are drawn just before a layer.
    fn figures_before(&mut self, node: &Layer, all: &mut Vec<Element>) {
        for figures in self.plan.figures.iter().filter(|figures| figures.before == node.id) {
            // Without the vectors and programs of their layer, they are shown.
            let (content, remainder) = (Content::Objects(ObjectLayer::default()), Default::default());
            let own = Layer { content, remainder, ..figures.layer.clone() };
            let name = format!("{} sprites", self.names[figures.storey]);
            all.push(self.object_layer(&own, &ObjectLayer::default(), &name, figures.objects.clone()));
        }
    }

    /// Starts an element with the attributes and properties that layers of all kinds have.
    fn heading(&mut self, tag: &str, node: &Layer, name: &str, number: Option<u32>) -> Element {
        // Tile layers are named ahead of the others, since objects refer to them by name.
        let name = if node.tiles().is_none() { self.name(name) } else { name.to_owned() };
        // Another game's vectors and programs are no part of its picture, but tiles that were placed among them are.
        let is_overlay = !self.is_from_tiled()
            && node.objects().iter().any(|object| object.kind != ObjectKind::Shape)
            && !node.objects().iter().any(|object| matches!(object.shape, Shape::Tile { .. }));
        let is_shown = if node.in_game_only { self.in_game } else { !is_overlay };
        let element = (self.start(tag, number, &name))
            .unless("class", node.class.as_str(), "")
            .switch("visible", node.visible && is_shown, true)
            .switch("locked", node.locked, false)
            .unless("opacity", node.opacity.get().clamp(0.0, 1.0), 1.0)
            .unless("mode", word(&BLENDS, node.blend), BLENDS[0].1)
            .maybe("tintcolor", node.tint.map(colour_text))
            .pair(["offsetx", "offsety"], node.offset, Position::ZERO)
            .pair(["parallaxx", "parallaxy"], node.parallax, Position::ONE);
        Kept::of(&node.remainder).restore(element.properties(&node.properties))
    }

    fn tile_layer(&mut self, node: &Layer, all: &mut Vec<Element>) {
        let Plan { map, planes, .. } = self.plan;
        let Some(position) = map.tile_layers().position(|layer| layer.id == node.id) else { return };
        let (own, name) = (Plane::of_layer(map, position), self.names[position].clone());
        let element = self.heading("layer", node, &name, node.remainder.number);
        all.push(self.with_cells(element, &planes[&own], self.packing(Some(node))));
        if Plane::anchor(map, Pass::Legs) == Some(position) {
            self.extra_planes(Pass::Legs, all);
        }
        if Plane::anchor(map, Pass::Starred) == Some(position) {
            self.events(false, all);
            self.extra_planes(Pass::Starred, all);
            self.events(true, all);
        }
    }

    fn extra_planes(&mut self, pass: Pass, all: &mut Vec<Element>) {
        let Plan { map, planes, .. } = self.plan;
        for (plane, cells) in planes.iter().filter(|(plane, _)| plane.pass == pass) {
            let name = self.name(&plane.name(map));
            let mut element = match plane.layer(map) {
                Some(layer) => self.heading("layer", layer, &name, None),
                None => self.start("layer", None, &name),
            };
            if !plane.is_shown(map) {
                element.set("visible", 0);
            }
            if pass == Pass::Starred {
                let mut properties = crate::tiled::properties::take(&mut element).unwrap_or_default();
                properties.push(switch("above_characters", true));
                element = element.properties(&properties);
            }
            all.push(self.with_cells(element, cells, self.packing(None)));
        }
    }

    /// How a layer's cells were packed in its file. A new layer follows the others of its map.
    fn packing(&self, node: Option<&Layer>) -> Packing {
        let mut layers = node.into_iter().chain(self.plan.map.all_layers());
        let noted = layers.find_map(|layer| Packing::noted(Kept::of(&layer.remainder).notes));
        match (self.files.form, noted) {
            (Form::Json, Some(Packing::Elements)) if self.files.writing.place.is_none() => Packing::Csv,
            (Form::Phaser, _) | (_, None) => Packing::Csv,
            (_, Some(packing)) => packing,
        }
    }

    fn with_cells(&self, layer: Element, cells: &Grid<u32>, packing: Packing) -> Element {
        let Frame { origin, size, is_infinite, .. } = self.frame;
        let filled = |element: Element, area: Rect| {
            packing.fill(element, area.width, area.points().map(|at| (self.gid)(cells.get(at - origin))))
        };
        let data = if is_infinite {
            let corners = cells.filled().map(|(at, _)| at + origin).map(|at| (at.y & -CHUNK, at.x & -CHUNK));
            packing.data().holding(BTreeSet::from_iter(corners).into_iter().map(|(y, x)| {
                let area = Rect::new(x, y, CHUNK as u32, CHUNK as u32);
                let chunk = Element::new("chunk").with_point(PLACE, area.origin());
                filled(chunk.with_size(SIZE, area.size()), area)
            }))
        } else {
            filled(packing.data(), size.rect())
        };
        layer.with_size(SIZE, size).holding([data])
    }

    fn image_layer(&mut self, node: &Layer, layer: &ImageLayer) -> Result<Element, Diagnostic> {
        // A picture hangs from the file's cell (0, 0), which is another one where the frame differs from the map's own.
        let shift = self.plan.map.image_origin()
            - self.layout().image_origin(self.frame.origin, self.frame.size.height);
        let (name, moved) = (&node.name, Layer { offset: node.offset + shift, ..node.clone() });
        let element = self.heading("imagelayer", &moved, name, node.remainder.number);
        // Tiled takes an image layer without `offsetx` for one of an old file, and ignores its `offsety`.
        let is_straight_down = moved.offset.x() == 0.0 && moved.offset.y() != 0.0;
        let element = element.maybe("offsetx", is_straight_down.then_some(0));
        let keeps_key = self.is_from_tiled() && self.files.form != Form::Phaser;
        let (baked, kept) = if keeps_key { (None, layer.key) } else { (layer.key, None) };
        let image = layer.image.map(|image| self.files.image(image, name, keeps_key, baked)).transpose()?;
        let image = image.map(|image| image.keyed(kept));
        Ok(element
            .switch("repeatx", layer.repeats[0], false)
            .switch("repeaty", layer.repeats[1], false)
            .holding(image))
    }

    /// Adds the events that are drawn over the starred tiles, or those under them, from back to front.
    fn events(&mut self, above: bool, all: &mut Vec<Element>) {
        let order: BTreeMap<_, _> =
            self.plan.events.iter().zip(0..).map(|(it, place)| (it.object, (place, it.priority))).collect();
        for node in self.plan.map.all_layers() {
            let (Content::Objects(layer), true) = (&node.content, is_among_tiles(self.plan.map, node)) else {
                continue;
            };
            let is_above = |object: &&Object| order.get(&object.id).is_some_and(|it| it.1 == Priority::Above);
            let mut objects: Vec<_> =
                layer.objects.iter().filter(|object| is_above(object) == above).collect();
            objects.order_by(|object| order.get(&object.id).map(|it| it.0));
            if !objects.is_empty() {
                let name = if above { "Objects above" } else { "Objects" };
                all.push(self.object_layer(node, layer, name, objects).with("draworder", "index"));
            }
        }
    }

    fn object_layer(
        &mut self,
        node: &Layer,
        layer: &ObjectLayer,
        name: &str,
        objects: Vec<&Object>,
    ) -> Element {
        (self.heading("objectgroup", node, name, node.remainder.number))
            .maybe("color", layer.colour.map(colour_text))
            .maybe("draworder", layer.in_list_order.then_some("index"))
            .holding(objects.into_iter().map(|object| self.object(object)))
    }

    fn object(&self, original: &Object) -> Element {
        let mut object = original.clone();
        object.properties.extend(self.game_fields(original));
        if object.class.is_empty() && object.kind != ObjectKind::Shape {
            // A vector of any type gets the table's first word.
            object.class = word(&OBJECT_KINDS, object.kind).to_owned();
        }
        if object.event.is_some() || object.look.is_some() {
            if object.look.is_some() {
                object.shape = Shape::Rectangle;
            }
            match self.plan.events.iter().find(|event| event.object == object.id) {
                Some(event) => {
                    let size = event.art.size;
                    (object.at, object.size) =
                        (event.corner.offset(0, size.height as i32).into(), size.into());
                }
                // Tiled would draw the outline of an event without art into the picture.
                None => object.visible &= !self.in_game,
            }
        }
        let gid = self.plan.objects.get(&object.id).map(|&cell| (self.gid)(cell));
        let hexagonal = is_hexagonal(self.frame.projection);
        if gid.is_some_and(|gid| orientation(gid, hexagonal).quarter_turns() % 2 == 1) {
            turned::convert(self.files.writing.document, self.layout(), &mut object, false);
        }
        if self.frame.origin != Point::default() {
            object.at = turned::rounded_off(object.at + object_shift(self.layout(), self.frame.origin));
        }
        let mut element = objects::element(&object).maybe("gid", gid);
        let mut notes = Kept::of(&object.remainder).notes;
        let tile = if let Shape::Tile { tile, .. } = object.shape { Some(tile) } else { None };
        let template_tile =
            notes.get("template").and_then(|path| self.links.template_tiles.get(path)).copied();
        // An object that has lost its tile would get it back from its template.
        let template = notes.get("template").filter(|_| tile.is_some() || template_tile.is_none());
        if let Some(path) = template.and_then(|path| self.links.templates.get(path)) {
            let inherited = notes.take_child("inherited").unwrap_or_default();
            let flips = |gid: Option<u32>| gid.map(|gid| gid >> 28);
            let has_same_flips = flips(inherited.get("gid").and_then(|gid| gid.parse().ok())) == flips(gid);
            if has_same_flips && template_tile.flatten() == tile {
                element.take("gid");
            }
            leave_to_template(&mut element, inherited);
            element = element.linked("template", path);
        }
        element
    }

    /// The properties that say what an object is in its game: its storey, its cell and its exits.
    fn game_fields(&self, object: &Object) -> Vec<Property> {
        let mut fields = Vec::new();
        if let ObjectKind::Vector(bits) = object.kind {
            fields.push(integer("vector_type", bits.0));
        }
        let storey = self.plan.map.tile_layers().position(|layer| Some(layer.id) == object.storey);
        fields.extend(storey.map(|position| text(OF_LAYER, &self.names[position])));
        if object.event.is_some() {
            let cell = world::cell_of(self.layout(), object) + self.frame.origin;
            fields.extend([integer("cell_x", cell.x), integer("cell_y", cell.y)]);
        }
        fields.extend(crate::tiled::speech::properties(&object.script));
        for (exit, number) in object.exits.iter().zip(1..) {
            let (target, name) = ((self.links.find_map)(&exit.map), |field: &str| exit_field(number, field));
            let own = &self.links.maps[&self.plan.map.id];
            let file = target
                .and_then(|map| self.links.maps.get(&map.id))
                .map(|path| crate::paths::relative(own, path));
            let stated = if let MapLink::File { number, .. } = exit.map { number } else { 0 };
            fields.push(Property::new(name("file"), Value::File(file.unwrap_or_default())));
            fields.push(integer(&name("map"), target.map_or(stated, |map| map.number)));
            let cell =
                exit.cell + target.map(|map| Frame::of(map, self.files.form).origin).unwrap_or_default();
            fields.extend([integer(&name("x"), cell.x), integer(&name("y"), cell.y)]);
        }
        fields
    }
}
