//! Events as instances of one shared scene, with their pages and sprites.

use super::cast::animation_name;
use super::scene::SceneFile;
use super::syntax::{Fields, File, ROOT, colour, points, quoted, vector, whole_vector};
use crate::Output;
use retile_model::maker::Flags;
use retile_model::script::{Facing, Movement, Wander};
use retile_model::{Blend, Figure, Look, Object, Page, Passage, Pose, Position, Priority, Size, world};
use std::borrow::Cow;
use std::collections::BTreeSet;

/// The scene that all events are instances of.
pub(super) struct SharedScene {
    /// The folder that it lies in, ending in a slash.
    pub folder: String,
    /// The size of its shape.
    pub cell: Size,
}

impl SharedScene {
    /// Without `has_scripts`, an event only stands there.
    pub fn write(&self, has_scripts: bool, output: &mut Output) {
        let mut file = File::default();
        let kind = if has_scripts { "CharacterBody2D" } else { "StaticBody2D" };
        file.root_with("Event", &format!("type=\"{kind}\" groups=[\"events\"]"));
        file.body.set("y_sort_enabled", true).set("collision_layer", 0).set("collision_mask", 0);
        if has_scripts {
            file.script("res://runtime/event.gd");
        }
        add_sprite(&mut file, ROOT, has_scripts);
        let shape = file.inner("RectangleShape2D", Fields::default().set("size", vector(self.cell.into())));
        file.node(ROOT, "Shape", "CollisionShape2D");
        file.body.set("shape", shape);
        output.add_named(&self.folder, "event", "tscn", file.into_scene());
        output.add_named(&self.folder, "bush", "gdshader", include_bytes!("runtime/bush.gdshader").to_vec());
    }
}

/// Adds a character's node `Sprite`. Its frames are empty, since the editor warns of a sprite that has none at all.
pub(super) fn add_sprite(file: &mut File, parent: &str, has_script: bool) {
    let frames = file.inner("SpriteFrames", &Fields::default());
    file.node(parent, "Sprite", "AnimatedSprite2D");
    file.body.set("sprite_frames", frames).set("centered", false);
    if has_script {
        file.script("res://runtime/character_sprite.gd");
    }
}

/// An object that is no event has one page, if it has a script or a look.
pub(super) fn pages_of(object: &Object) -> Cow<'_, [Page]> {
    match &object.event {
        Some(event) => Cow::Borrowed(&event.pages),
        None if object.script.is_empty() && object.look.is_none() => Cow::Borrowed(&[]),
        None => Cow::Owned(vec![Page {
            trigger: object.trigger,
            look: object.look,
            priority: Priority::Level,
            through: true,
            script: object.script.clone(),
            ..Page::default()
        }]),
    }
}

impl SceneFile<'_> {
    pub fn is_played(&self) -> bool {
        self.destinations.scripts.played.contains(&self.plan.map.id)
    }

    /// Starts an instance of the shared scene, whose fields follow in the body. [`SceneFile::end_event`] ends it.
    pub fn start_event(&mut self, parent: &str, name: &str, object: &Object) -> String {
        let pages = if self.is_played() { pages_of(object) } else { Cow::Borrowed(&[][..]) };
        let pages: Vec<String> = pages.iter().map(|page| self.page(page)).collect();
        let scene =
            self.file.external("PackedScene", &format!("res://{}event.tscn", self.destinations.event.folder));
        let path = self.file.node_with(parent, name, &format!("instance={scene}"));
        self.file.body.set_if(self.passage.is_in_the_way(object), "collision_layer", 1);
        if !pages.is_empty() {
            let kind = self.file.external("Script", "res://runtime/event_page.gd");
            self.file.body.set("pages", format!("Array[{kind}]([{}])", pages.join(", ")));
        }
        path
    }

    /// Adds the children of an event's node, which lies at `centre` in the picture.
    pub fn end_event(&mut self, path: &str, object: &Object, centre: Position) {
        let (map, mut has_changes) = (self.plan.map, false);
        if let Some(look) = object.shown_look() {
            has_changes = self.show(path, object, look, centre).is_some();
        }
        if object.event.is_some() && map.tile_size != self.destinations.event.cell {
            let size = vector(map.tile_size.into());
            let shape = self.file.inner("RectangleShape2D", Fields::default().set("size", size));
            self.file.node_with(path, "Shape", "index=\"1\"");
            self.file.body.set("shape", shape);
            has_changes = true;
        }
        if has_changes {
            self.file.make_editable(path);
        }
        if let Some(script) = self.destinations.scripts.paths.get(&(map.id, object.id)) {
            self.file.node(path, "Script", "Node");
            self.file.script(script);
        }
    }

    /// Gives an object that is no event a child that is, for its script or its look. `outline` counts from `at`.
    pub fn attach_event(&mut self, parent: &str, object: &Object, at: Position, outline: &[Position]) {
        let placed = self.plan.events.get(&object.id);
        if placed.is_none() && (!self.is_played() || object.script.is_empty()) {
            return;
        }
        // A character stands on the bottom edge of its cell.
        let rise =
            Position::new(0.0, placed.map_or(0.0, |_| f64::from(self.plan.map.tile_size.height) / 2.0));
        let path = self.start_event(parent, "Event", object);
        self.file.body.position(Position::ZERO - rise).set("metadata/id", object.id.get());
        if self.is_played() && placed.is_none() {
            self.file.body.set("outline", points(outline.iter().copied()));
        }
        self.end_event(&path, object, at - rise);
    }

    /// Sets the sprite as the shown page has it, for the editor and for a project without scripts.
    fn show(&mut self, path: &str, object: &Object, look: Look, centre: Position) -> Option<()> {
        let placed = *self.plan.events.get(&object.id)?;
        let costume = self.destinations.cast.costume(self.plan.map, look)?;
        let (frames, feet) = (self.file.external("SpriteFrames", &costume.path), f64::from(placed.depth));
        let offset = Position::from(placed.corner) - Position::new(centre.x(), feet);
        let mut fields = Fields::default();
        let material = if placed.blend != Blend::Normal {
            Some(self.file.inner("CanvasItemMaterial", fields.set("blend_mode", placed.blend as u8)))
        } else if placed.art.sunk_rows > 0 {
            let shader = format!("res://{}bush.gdshader", self.destinations.event.folder);
            let top = offset.y() + f64::from(placed.art.size.height) - f64::from(placed.art.sunk_rows);
            fields
                .set("shader", self.file.external("Shader", &shader))
                .set("shader_parameter/top", format!("{top:?}"));
            Some(self.file.inner("ShaderMaterial", &fields))
        } else {
            None
        };
        self.file.node_with(path, "Sprite", "index=\"0\"");
        let fields = self.file.body.set_if(material.is_some(), "material", material.unwrap_or_default());
        fields.set_if(look.opacity < 255, "self_modulate", colour([255, 255, 255, look.opacity], 1.0));
        fields.position(Position::new(0.0, feet - centre.y())).set("sprite_frames", frames);
        if let Some((facing, frame)) = costume.pose {
            let pose = if frame == 0 { Pose::Stand(facing) } else { Pose::Walk(facing) };
            fields.set("animation", format!("&{}", quoted(&animation_name(&pose)))).set_if(
                frame > 0,
                "frame",
                frame,
            );
        }
        fields.set("offset", vector(offset));
        Some(())
    }

    fn page(&mut self, page: &Page) -> String {
        let (mut fields, movement, usual) = (Fields::default(), &page.movement, Movement::default());
        fields.set("script", self.file.external("Script", "res://runtime/event_page.gd"));
        let costume = page.look.and_then(|look| self.destinations.cast.costume(self.plan.map, look));
        if let Some((costume, look)) = costume.as_ref().zip(page.look) {
            fields.set("frames", self.file.external("SpriteFrames", &costume.path));
            fields.set_if(look.opacity < 255, "opacity", f32::from(look.opacity) / 255.0);
        }
        let (facing, pose) = costume.and_then(|it| it.pose).unwrap_or((movement.facing, 0));
        let (wander, options) = match &movement.wander {
            Wander::Stays => (0, 0),
            Wander::Random => (1, 0),
            Wander::Approaches => (2, 0),
            Wander::Flees => (3, 0),
            Wander::Paces(Facing::Left | Facing::Right) => (4, 0),
            Wander::Paces(Facing::Up | Facing::Down) => (5, 0),
            Wander::Route(route) => (6, u32::from(route.repeats) | u32::from(route.skips_blocked) << 1),
        };
        let floor = self.floor(page);
        for (name, number) in [
            ("trigger", page.trigger as u32),
            ("facing", facing as u32),
            ("pose", pose as u32),
            ("blend", page.look.map_or(0, |look| look.blend as u32)),
            ("priority", page.priority as u32),
            ("closed_sides", floor.unwrap_or(0)),
            ("wander", wander),
            ("route_options", options),
        ] {
            fields.set_if(number != 0, name, number);
        }
        // A route may end a page's being walked through, and then this counts.
        let solid = Page { through: false, ..page.clone() };
        fields.flag(self.passage.blocks(Some(&solid)), "solid");
        fields.flag(page.through, "through").flag(floor.is_some(), "is_floor");
        fields.set_if(movement.speed != usual.speed, "speed", movement.speed);
        fields.set_if(movement.frequency != usual.frequency, "frequency", movement.frequency);
        fields.set_if(!movement.animates_walking, "animates_walking", false);
        fields
            .flag(movement.animates_standing, "animates_standing")
            .flag(movement.keeps_facing, "keeps_facing");
        self.file.own_inner("Resource", &fields)
    }

    /// The closed sides of a page whose picture is a tile that decides the passage of its cell.
    fn floor(&self, page: &Page) -> Option<u32> {
        let Figure::Tile { tile, shape } = page.look?.figure else { return None };
        let flags = self.document.tilesets.tile(tile)?.flags(shape);
        (self.passage.lies_on_the_ground(page) && !flags.has(Flags::STAR)).then_some(flags.0 & Flags::SIDES)
    }

    /// The closed sides that the tiles alone give the cells in which an event changes them, as a dictionary.
    pub fn ground(&self) -> Option<String> {
        let is_tile =
            |it: &&Object| it.shown_look().is_some_and(|look| matches!(look.figure, Figure::Tile { .. }));
        let cells = self.plan.map.objects().filter(is_tile).map(|it| world::cell_of(self.layout(), it));
        let (cells, bare) =
            (Vec::from_iter(cells), Passage::among(self.document, self.plan.map, &mut std::iter::empty()));
        let changed = cells.into_iter().filter(|at| bare.closed_sides(*at) != self.passage.closed_sides(*at));
        let entries: BTreeSet<_> =
            changed.map(|at| format!("{}: {}", whole_vector(at), bare.closed_sides(at))).collect();
        (!entries.is_empty()).then(|| format!("{{{}}}", Vec::from_iter(entries).join(", ")))
    }
}
