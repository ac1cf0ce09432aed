//! `project.godot`, the main scene with its walker, and the runtime.

use super::events::add_sprite;
use super::scene::Destination;
use super::syntax::{Fields, File, ROOT, quoted};
use crate::Output;
use crate::baking::is_solid_cell;
use retile_model::{Cell, Document, Layout, Map, MapId, ObjectKind, Passage, Point, Position, Rect, Shape};
use std::collections::BTreeMap;

macro_rules! runtime {
    ($($name:literal)+) => { &[$(($name, include_str!(concat!("runtime/", $name)))),+] };
}

/// The files of `res://runtime`, which are the same for every game.
const RUNTIME: &[(&str, &str)] = runtime!(
    "actor.gd" "audio.gd" "character.gd" "character_sprite.gd" "dialogue.gd" "dialogue.tscn" "event.gd" "event_page.gd"
    "event_script.gd" "game.gd" "item.gd" "message_text.gd" "prompts.gd" "route.gd" "self_switches.gd" "sleepers.gd" "slots.gd"
    "stage.gd" "state.gd" "step.gd"
);

/// The walker starts where the game does. Without a start, it goes to the first map's first point object, or to
/// the open cell nearest that map's middle.
pub(super) fn start<'a>(document: &Document, maps: &[&'a Map]) -> Option<(&'a Map, Position)> {
    let stated = maps.iter().find_map(|&map| Some((map, Layout::new(map).cell_centre(map.start?))));
    stated.or_else(|| {
        let map = *maps.first()?;
        let point = map.objects().find(|object| {
            object.shape == Shape::Point && object.kind == ObjectKind::Shape && object.exits.is_empty()
        });
        let middle = Point::new(map.size.width as i32 / 2, map.size.height as i32 / 2);
        let has_shapes = |cell: Cell| Some(!document.tilesets.tile(cell.tile?)?.free_shapes().is_empty());
        let blocks = |cell: Cell| {
            !cell.collision.is_none() || is_solid_cell(document, cell) || has_shapes(cell) == Some(true)
        };
        let (passage, layers) = (Passage::of(document, map), Vec::from_iter(map.tile_layers()));
        let is_open = |at: &Point| {
            passage.closed_sides(*at) == 0
                && passage.event_in_the_way(*at).is_none()
                && !layers.iter().any(|layer| blocks(layer.cells().get(*at)))
        };
        let near = Rect::spanning(middle, middle).grown(64).intersection(map.size.rect())?;
        let cell =
            near.points().filter(is_open).min_by_key(|at| (at.x - middle.x).abs() + (at.y - middle.y).abs());
        let layout = Layout::new(map);
        Some((map, point.map_or(layout.cell_centre(cell.unwrap_or(middle)), |it| layout.to_picture(it.at))))
    })
}

/// `start` is what [`start`] gives.
pub(super) fn write(
    document: &Document,
    start: Option<(&Map, Position)>,
    scenes: &BTreeMap<MapId, Destination>,
    has_walker: bool,
    output: &mut Output,
) {
    let mut settings = Fields("config_version=5\n\n[application]\n\n".to_owned());
    settings
        .set("config/name", quoted(crate::saving::project_stem(document)))
        .set("config/features", "PackedStringArray(\"4.3\", \"GL Compatibility\")");
    if let Some((map, place)) = start {
        let (mut file, Destination { path, shift, .. }) = (File::default(), &scenes[&map.id]);
        let first = file.external("PackedScene", path);
        file.root("Main");
        if has_walker {
            file.script("res://main.gd");
        }
        file.node_with(ROOT, "Map", &format!("instance={first}"));
        settings.set("run/main_scene", "\"res://main.tscn\"");
        if has_walker {
            add_walker(&mut file, place + *shift);
            output.add_named("", "main", "gd", include_bytes!("runtime/main.gd").to_vec());
            output.add_named("", "walker", "gd", include_bytes!("runtime/walker.gd").to_vec());
            RUNTIME
                .iter()
                .for_each(|(name, text)| output.add(format!("runtime/{name}"), text.as_bytes().to_vec()));
            settings.0 += "\n[autoload]\n\nGame=\"*res://runtime/game.gd\"\n";
        }
        output.add_named("", "main", "tscn", file.into_scene());
    }
    // Godot would recolour the faintest pixels, for a filtering that is switched off here.
    settings.0 += "\n[importer_defaults]\n\ntexture={\n\"process/fix_alpha_border\": false\n}\n";
    settings.0 += "\n[display]\n\nwindow/stretch/mode=\"viewport\"\n\n[layer_names]\n\n2d_physics/layer_1=\"Walls\"\n2d_physics/layer_2=\"Exits\"\n2d_physics/layer_3=\"Objects\"\n2d_physics/layer_4=\"Platforms\"\n\n[rendering]\n\n";
    settings
        .set("textures/canvas_textures/default_texture_filter", 0)
        .set("renderer/rendering_method", "\"gl_compatibility\"");
    settings.set("environment/defaults/default_clear_color", "Color(0, 0, 0, 1)");
    output.add_named("", "project", "godot", settings.0.into_bytes());
}

fn add_walker(file: &mut File, place: Position) {
    let walker = file.node(ROOT, "Walker", "CharacterBody2D");
    file.body
        .set("y_sort_enabled", true)
        .position(place)
        .set("motion_mode", 1)
        .set("wall_min_slide_angle", "0.0");
    file.script("res://walker.gd");
    add_sprite(file, &walker, true);
    let shape = file.inner("CircleShape2D", &Fields::default());
    file.node(&walker, "Shape", "CollisionShape2D");
    file.body.set("shape", shape);
    file.node(&walker, "Figure", "Node2D");
    file.node(&walker, "Camera", "Camera2D");
}
