//! The player and the people, over the map's pages.

use super::super::space::{self, Space};
use super::super::sprites::Sprites;
use crate::app::App;
use crate::canvas::{Area, Texture};
use crate::ui::runtime;
use retile_editor::maps::Bounds;
use retile_model::{Blend, Drawing, Map, Point, Position, Rect, VEHICLES};
use retile_play::Game;
use retile_render::{PersonArt, PlacedPerson};
use rustc_hash::FxHashMap;

const MARK: &str = "#ffe25c";
/// Past this many textures, those that the last frame did not use are dropped.
const MOST_TEXTURES: usize = 400;

/// The pictures of people, each with the frame in which it was last drawn.
#[derive(Default)]
pub struct People {
    stamp: u32,
    textures: FxHashMap<PersonArt, (Option<Texture>, u64)>,
}

impl People {
    fn draw(&mut self, app: &App, space: Space, person: PlacedPerson) {
        let (surface, frame, min) = (space.surface, app.clock.frame(), Position::from(person.corner));
        let area = space.area(Bounds { min, max: min + person.size().into() });
        // A canvas cannot subtract, and a difference is the same wherever the ground is the brighter.
        let blend = match person.blend {
            Blend::Add => Some("lighter"),
            Blend::Subtract => Some("difference"),
            Blend::Multiply => Some("multiply"),
            Blend::Screen => Some("screen"),
            _ => None,
        };
        blend.into_iter().for_each(|blend| drop(surface.context.set_global_composite_operation(blend)));
        // Someone who passes behind a tree looks different in every frame, which is not worth a canvas each time.
        let is_passing = person.art.is_covered() && !self.textures.contains_key(&person.art);
        let (texture, used) = self.textures.entry(person.art.clone()).or_default();
        *used = frame;
        match is_passing {
            true => surface.draw_bitmap(&person.art.draw(app.document()), area),
            false => surface
                .draw(texture.get_or_insert_with(|| Texture::of(&person.art.draw(app.document()))), area),
        }
        blend.into_iter().for_each(|_| drop(surface.context.set_global_composite_operation("source-over")));
    }

    fn forget_old(&mut self, app: &App) {
        if std::mem::replace(&mut self.stamp, app.revisions.tiles) != app.revisions.tiles {
            self.textures.clear();
        }
        let is_full = self.textures.len() > MOST_TEXTURES;
        self.textures
            .retain(|_, (texture, used)| *used + 1 >= app.clock.frame() || (texture.is_some() && !is_full));
    }
}

pub fn draw(app: &App, space: Space, map: &Map, sprites: &mut Sprites, people: &mut People) {
    let Some(game) = super::game(app) else { return };
    let (walk, surface, document, time) = (&game.walk, space.surface, app.document(), app.clock.time());
    let started = walk.animating(document, time.milliseconds);
    started.iter().for_each(|&(at, sprite)| sprites.draw(app, space, map, at, sprite));
    if !started.is_empty() {
        runtime::request_frame();
    }
    let half = Position::from(map.tile_size).times(Position::HALF);
    let place = space.area(Bounds { min: game.focus() - half, max: game.focus() + half });
    let parked = walk.parked.map(|(vehicle, at)| (vehicle, space.cell(at)));
    let vehicles = parked.into_iter().chain(walk.vehicle.map(|vehicle| (vehicle, place)));
    vehicles.clone().for_each(|(_, area)| surface.fill(area, "#3d8bffaa"));

    let seen = space::seen(app);
    let scene = game.scene(document, time, &|min, max| Bounds { min, max }.meets(seen));
    people.forget_old(app);
    scene.people.into_iter().for_each(|person| people.draw(app, space, person));
    let draws_figure = scene.needs_figure && !scene.is_player_hidden;
    if draws_figure {
        let side = place.width.min(place.height);
        let (x, bottom) = place.at(0.5, 1.0);
        surface.draw_bitmap(
            &walk.figure(game.player()),
            Area { x: x - side / 2.0, y: bottom - side, width: side, height: side },
        );
    }
    // A hero's picture comes with what stands in front of it on a game's own maps.
    let is_bare = |&at: &Point| match map.drawing {
        Drawing::Maker => draws_figure,
        Drawing::Stretched => draws_figure || walk.is_sheltered(document, at),
        _ => true,
    };
    for at in game.cells_under_player().filter(is_bare) {
        walk.covering(document, at, time).into_iter().for_each(|it| sprites.draw(app, space, map, at, it));
    }
    draw_marks(space, game, place, scene.is_player_hidden);
    scene
        .goal
        .into_iter()
        .for_each(|at| surface.faded(0.5, || space.outline_cells(Rect::spanning(at, at), "#fff")));
    scene.within_reach.into_iter().for_each(|at| draw_bubble(space, at));
    surface.font(10.0, "system-ui, sans-serif", "#fff");
    vehicles.for_each(|(vehicle, area)| surface.write(VEHICLES[vehicle], area.at(0.5, 1.0), 200.0));
}

/// A frame shows where the player is: under a roof of a plain map, inside walls, or while the game hides them.
fn draw_marks(space: Space, game: &Game, place: Area, is_hidden: bool) {
    if !game.has_story() || game.walk.through_walls || (is_hidden && !game.is_busy()) {
        space.surface.faded(0.6, || match space.lattice.is_orthogonal() {
            true => space.surface.outline(place, MARK),
            false => space.outline_cells(Rect::spanning(game.walk.at, game.walk.at), MARK),
        });
    }
}

/// A speech bubble at the corner of a cell says that the action key will do something there.
fn draw_bubble(space: Space, at: Point) {
    let (surface, unit) = (space.surface, (2.0 * space.surface.ratio).round());
    let (left, bottom) = space.cell(at).at(0.75, 0.0);
    let bar = |[x, y, width, height]: [f64; 4], colour: &str| {
        let (x, y) = ((left + x * unit).round(), (bottom + (y - 8.0) * unit).round());
        surface.fill(Area { x, y, width: width * unit, height: height * unit }, colour);
    };
    const INK: &str = "#241c2c";
    [[0.0, 1.0, 11.0, 5.0], [1.0, 0.0, 9.0, 7.0], [1.0, 7.0, 3.0, 1.0], [1.0, 8.0, 2.0, 1.0]]
        .into_iter()
        .for_each(|it| bar(it, INK));
    [[1.0, 1.0, 9.0, 5.0], [2.0, 6.0, 1.0, 2.0], [3.0, 6.0, 1.0, 1.0]]
        .into_iter()
        .for_each(|it| bar(it, "#fff"));
    [3.0, 5.0, 7.0].into_iter().for_each(|x| bar([x, 3.0, 1.0, 1.0], INK));
}
