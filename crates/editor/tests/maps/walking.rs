//! Walking, under the rules of each format.

use super::*;
use retile_model::maker::{Flags, MakerTile};
use retile_model::tile_shapes::rectangle;
use retile_model::{
    Alignment, Animation, Drawing, Frame, Layout, M3Attributes, ObjectKind, Property, Stagger, Value,
    VectorType, Wait,
};
use retile_play::Direction::{self, *};
use retile_play::{EntryKind, HeldArrows, Walk};
use retile_render::Time;
use std::sync::Arc;

struct Walker<'a> {
    document: &'a Document,
    walk: Walk,
}

fn walk_near(document: &Document, map: MapId, at: Point) -> Walk {
    let mut walk = Walk::new(document.map(map).unwrap(), 7);
    walk.place_near(document, &[], at);
    walk
}

impl Desk {
    fn walk_from(&mut self, at: Place) -> Walker<'_> {
        Walker {
            walk: walk_near(self.editor.document(), self.map, point(at)),
            document: self.editor.document(),
        }
    }

    fn flags(&mut self, letter: char, bits: u32) -> &mut Self {
        self.give(letter, |tile| tile.maker = Some(MakerTile { flags: Flags(bits), ..Default::default() }))
    }

    fn m3(&mut self, letter: char, m3: M3Attributes) -> &mut Self {
        self.give(letter, |tile| tile.m3 = Some(m3))
    }

    fn types(&mut self, layer: usize, types: &[(Place, u8)]) -> &mut Self {
        self.arrange(|map| {
            let cells = &mut map.tiles_mut().nth(layer).unwrap().cells;
            types.iter().for_each(|&(at, tile_type)| {
                cells.set(point(at), Cell { tile_type, ..cells.get(point(at)) })
            });
        })
    }

    /// On the bottom layer, in pixels, of which a cell has ten.
    fn vector(&mut self, bits: i16, points: &[Place]) -> &mut Self {
        let storey = Some(self.layer_id(0));
        self.add_object(points, |vector| {
            (vector.kind, vector.storey) = (ObjectKind::Vector(VectorType(bits)), storey);
            vector.properties = vec![Property::new("attributes", Value::Integer(2))];
        })
    }
}

impl Walker<'_> {
    #[track_caller]
    fn goes(&mut self, directions: &[Direction]) -> &mut Self {
        for &direction in directions {
            assert!(self.walk.travel(self.document, &[], direction, 1000), "{:?}", self.walk.log.last());
        }
        self
    }

    #[track_caller]
    fn cannot_go(&mut self, direction: Direction, reason: &str) -> &mut Self {
        let before = self.walk.at;
        assert!(!self.walk.travel(self.document, &[], direction, 1000) && self.walk.at == before);
        self.hears(reason)
    }

    #[track_caller]
    fn hears(&mut self, words: &str) -> &mut Self {
        let text = &self.walk.log.last().unwrap().text;
        assert!(text.contains(words), "“{text}” does not say “{words}”");
        self
    }

    fn boards(&mut self, vehicle: usize) -> &mut Self {
        self.walk.board(self.document, vehicle);
        self
    }

    #[track_caller]
    fn parks(&mut self, expected: bool) -> &mut Self {
        assert_eq!(self.walk.park(self.document, &[]), expected, "{:?}", self.walk.log.last());
        self
    }

    fn is_under(&self) -> Vec<TileId> {
        self.walk
            .covering(self.document, self.walk.at, Time::at(0))
            .iter()
            .map(|sprite| sprite.tile)
            .collect()
    }
}

fn walkable() -> M3Attributes {
    M3Attributes { walkable: true, ..Default::default() }
}

#[test]
fn the_walker_goes_eight_ways_and_stops_at_the_edge_with_one_line_in_the_log() {
    let mut desk = open(&["... ... ..."]);
    let mut walker = desk.walk_from((1, 1));
    walker.goes(&[Up, DownRight, DownLeft, UpLeft, UpRight, Right, Down, Left, Left]);
    walker.cannot_go(Left, "Cannot go left: the map ends here.").cannot_go(Left, "map ends");
    assert_eq!((walker.walk.at, walker.walk.steps, walker.walk.log.len()), (point((0, 1)), 9, 1));
    assert_eq!((Direction::of(-3, 1), Direction::of(0, 0)), (Some(DownLeft), None));
}

#[test]
fn the_walker_starts_beside_a_wall_and_cannot_squeeze_between_two() {
    assert_eq!(open(&["##."]).walk_from((-5, 0)).walk.at, point((2, 0)));
    let mut desk = open(&[".# #."]);
    desk.arrange(|map| map.layers[0].visible = false);
    desk.walk_from((0, 0))
        .cannot_go(Right, "collision zone on “Floor”")
        .cannot_go(DownRight, "round the corner");
}

#[test]
fn a_drawn_shape_stops_the_walker_and_turns_with_its_cell() {
    let mut desk = open(&["... .a. ..."]);
    desk.give('a', |tile| tile.shapes = vec![rectangle(Rect::new(0, 0, 1, 10))]);
    let fence = "a collision shape of tile Town 1";
    desk.walk_from((0, 1))
        .cannot_go(Right, fence)
        .goes(&[Up, Right, Down])
        .cannot_go(Left, fence)
        .goes(&[Right]);
    desk.select(Tool::Rotate).click((1, 1));
    desk.walk_from((1, 0)).cannot_go(Down, fence).goes(&[Left, Down, Right]);
    assert_eq!(retile_play::closed_sides(desk.document(), desk.map()).get(point((1, 1))), Flags::UP as u8);
}

#[test]
fn a_shape_blocks_the_cells_that_it_reaches_into_also_from_a_tile_object() {
    let mut desk = open(&["a...."]);
    desk.give('a', |tile| tile.shapes = vec![rectangle(Rect::new(22, 2, 6, 6))]);
    desk.walk_from((0, 0)).goes(&[Right]).cannot_go(Right, "collision shape");
    let mut desk = open(&["....."]);
    let shape = Shape::Tile { tile: desk.tile('#'), shape: 0, orientation: Default::default() };
    desk.add_object(&[(20, 12)], |object| object.shape = shape);
    desk.walk_from((0, 0)).goes(&[Right]).cannot_go(Right, "collision shape of tile Town 6");
}

#[test]
fn a_one_way_platform_stops_the_walker_only_from_above() {
    let mut desk = open(&["... .a. ..."]);
    let mut platform = rectangle(Rect::new(0, 0, 10, 10));
    platform.set_one_way(true);
    desk.give('a', |tile| tile.shapes = vec![platform]);
    desk.walk_from((0, 1)).goes(&[Right, Down, Up, Up]).cannot_go(Down, "one-way platform");
}

#[test]
fn a_corner_zone_closes_two_sides_and_its_slope_can_be_followed() {
    let mut desk = open(&["... ... ..."]);
    desk.tools.collision = Collision::TopLeft;
    desk.select(Tool::Collision).drag(&[(0, 2), (2, 0)]);
    desk.walk_from((2, 1))
        .goes(&[Left, UpRight, DownLeft])
        .cannot_go(Left, "top left corner")
        .cannot_go(UpLeft, "corner");
    desk.walk_from((1, 0)).cannot_go(Down, "top left corner");
}

#[test]
fn no_go_blocks_on_any_layer() {
    let mut desk = open(&["aa", ".b"]);
    desk.give('b', |tile| tile.behaviour = Some("NoGo".into()));
    desk.walk_from((0, 0)).cannot_go(Right, "tile Town 2 has the behaviour NoGo");
}

#[test]
fn a_blocked_direction_works_both_ways_and_diagonals_have_their_own() {
    let mut desk = open(&["aaa aba aaa"]);
    desk.flags('a', 0).flags('b', Flags::LEFT | Flags::UP_RIGHT);
    let mut walker = desk.walk_from((0, 1));
    walker.cannot_go(Right, "its left side").goes(&[Up, DownRight]).cannot_go(Left, "its left side");
    walker.cannot_go(UpRight, "its up-right side").goes(&[Right, Up]).cannot_go(DownLeft, "up-right");
}

#[test]
fn the_top_tile_decides_unless_it_is_starred_and_then_it_covers_the_walker() {
    let mut desk = open(&["abba.", ".acc."]);
    desk.flags('a', 0).flags('b', Flags::SIDES).flags('c', Flags::STAR | Flags::SIDES);
    let star = desk.arrange(|map| map.drawing = Drawing::Maker).tile('c');
    assert_eq!(
        desk.walk_from((0, 0)).goes(&[Right]).cannot_go(Right, "Town 2 blocks every direction").is_under(),
        []
    );
    assert_eq!(desk.walk_from((3, 0)).cannot_go(Right, "no tile to stand on").is_under(), [star]);
}

#[test]
fn bushes_ladders_and_damage_floors_are_felt() {
    let mut desk = open(&["abcd"]);
    desk.flags('b', Flags::BUSH).flags('c', Flags::LADDER).flags('d', Flags::DAMAGE);
    let mut walker = desk.walk_from((0, 0));
    let states = [(); 3].map(|()| {
        let walk = &walker.goes(&[Right]).walk;
        (walk.sunk_rows > 0, walk.on_ladder, walk.facing, walk.damage)
    });
    assert_eq!(states, [(true, false, Right, 0), (false, true, Up, 0), (false, false, Right, 10)]);
}

#[test]
fn a_boat_keeps_to_water_and_lands_on_the_shore_while_an_airship_flies_over_all() {
    let mut desk = open(&["abba#a"]);
    desk.flags('a', Flags::BOAT | Flags::SHIP).flags('b', Flags::SIDES);
    let mut walker = desk.walk_from((0, 0));
    walker.boards(1).goes(&[Right]).parks(false).goes(&[Right]).cannot_go(Right, "blocks boats").parks(true);
    assert_eq!((walker.walk.at, walker.walk.parked), (point((3, 0)), Some((1, point((2, 0))))));
    walker.boards(3).goes(&[Left]).parks(false).hears("blocks landing").goes(&[Right, Right]).parks(false);
    walker.goes(&[Right]).parks(true);
}

#[test]
fn m3_vehicles_drive_and_park_where_their_bits_say() {
    let mut desk = open(&["abcd"]);
    desk.m3('a', walkable()).m3('b', M3Attributes { drives: 1, ..Default::default() });
    desk.m3('c', M3Attributes { drives: 1, parks: 1, ..walkable() })
        .m3('d', M3Attributes { drives: 2, ..walkable() });
    let mut walker = desk.walk_from((0, 0));
    walker.cannot_go(Right, "not walkable").boards(0).goes(&[Right]).parks(false).hears("allows no parking");
    walker.goes(&[Right]).cannot_go(Right, "Car cannot drive on tile Town 4").parks(true).goes(&[Right]);
}

#[test]
fn an_m3_bridge_hides_the_river_but_a_treetop_does_not() {
    let mut desk = open(&["abb", "cac"]);
    desk.m3('a', walkable()).m3('b', M3Attributes::default());
    let treetop = desk.m3('c', M3Attributes { over_characters: true, ..walkable() }).tile('c');
    assert_eq!(desk.walk_from((0, 0)).is_under(), [treetop]);
    desk.walk_from((0, 0)).goes(&[Right]).cannot_go(Right, "Town 2 is not walkable");
}

#[test]
fn battles_follow_the_counter_and_the_seed() {
    let mut desk = open(&["aa"]);
    desk.m3(
        'a',
        M3Attributes { damage: 3, battle_frequency: 40, battle_background: "swamp.png".into(), ..walkable() },
    );
    let mut stroll = || {
        let mut walker = desk.walk_from((0, 0));
        for direction in [Right, Left].repeat(150) {
            let (counter, battles) = (walker.walk.battle_counter, walker.walk.battles);
            let walk = &walker.goes(&[direction]).walk;
            assert_eq!(walk.battles - battles, u32::from(counter <= 40));
            assert!(
                walk.battle_counter == counter - 40
                    || (counter <= 40 && (0..256).contains(&walk.battle_counter))
            );
        }
        walker.walk
    };
    let (walk, again) = (stroll(), stroll());
    assert_eq!((walk.damage, walk.log.len(), &walk.log), (900, 200, &again.log));
    assert!(walk.log.iter().any(|entry| entry.kind == EntryKind::Battle && entry.text.contains("swamp.png")));
}

#[test]
fn a_step_starts_an_animation_that_runs_once() {
    let mut desk = open(&[".a"]);
    let mut document = desk.m3('a', M3Attributes { animates_on_step: true, ..walkable() }).document().clone();
    let tile = document.tilesets.tile_mut(desk.tile('a')).unwrap();
    let frames = vec![Frame { picture: tile.picture(0).unwrap(), wait: Wait::fixed(100) }; 3];
    tile.art = Art::Animated(Arc::new(Animation { name: String::new(), frames }));
    desk.editor.replace("Animate", document);
    let mut walker = desk.walk_from((0, 0));
    assert_eq!(walker.walk.animating(walker.document, 1000), []);
    walker.goes(&[Right]);
    let frame = |at| walker.walk.animating(walker.document, at).first().map(|(_, sprite)| sprite.frame);
    assert_eq!([1000, 1150, 1299, 1300].map(frame), [Some(0), Some(1), Some(2), None]);
}

#[test]
fn tile_types_count_on_the_walkers_layer_and_stairs_change_that() {
    let mut desk = open(&["aaaa aaaa", ".... ..b."]);
    desk.types(0, &[((1, 0), 3), ((0, 1), 4), ((2, 0), 2), ((2, 1), 1), ((3, 1), 12)]);
    desk.walk_from((0, 0)).cannot_go(Right, "north–south only").cannot_go(Down, "east–west only");
    let floor = desk.tile('a');
    let mut walker = desk.walk_from((2, 0));
    assert_eq!(walker.cannot_go(Down, "solid").is_under(), [floor]);
    walker.goes(&[Right, Down]).hears("stairs to layer 2").goes(&[Left]);
}

#[test]
fn vectors_block_shelter_and_lead_upstairs() {
    let row = || open(&["aaaa", "...."]);
    let square = [(20, 0), (30, 0), (30, 10), (20, 10)];
    row().vector(VectorType::SOLID, &[(10, 0), (10, 10)]).walk_from((0, 0)).cannot_go(Right, "solid vector");
    row()
        .vector(VectorType::SOLID, &square)
        .walk_from((0, 0))
        .goes(&[Right])
        .cannot_go(Right, "covers the cell");
    let one_way = 4;
    row().vector(one_way, &[(10, 10), (10, 0)]).walk_from((0, 0)).goes(&[Right]).goes(&[Left]);
    assert_eq!(row().vector(VectorType::UNDER, &square).walk_from((2, 0)).is_under().len(), 1);
    row().vector(VectorType::STAIRS, &square).walk_from((3, 0)).goes(&[Left]).hears("stairs to layer 2");
}

#[test]
fn a_code_underfoot_is_logged() {
    let mut desk = open(&[".."]);
    desk.new_code("door");
    desk.select(Tool::Code).click((1, 0)).walk_from((0, 0)).goes(&[Right]).hears("the code “door”");
}

#[test]
fn an_event_is_reached_in_its_own_cell_and_not_from_the_next() {
    let mut desk = open(&["... ... ..."]);
    desk.add_object(&[(10, 10), (20, 10), (20, 20), (10, 20)], |event| event.kind = ObjectKind::Event);
    let mut walker = desk.walk_from((0, 0));
    walker.goes(&[Right, Right, Down, Down, Left, Left, Up]);
    assert!(walker.walk.log.is_empty(), "{:?}", walker.walk.log);
    walker.goes(&[Right]).hears("Reached the event");
}

#[test]
fn a_cell_with_only_starred_tiles_blocks_and_a_plain_bridge_does_not() {
    let mut desk = open(&["cab", "..d"]);
    desk.flags('a', 0).flags('b', Flags::SIDES).flags('c', Flags::STAR);
    desk.arrange(|map| map.drawing = Drawing::Maker);
    desk.walk_from((1, 0)).cannot_go(Left, "no tile to stand on").goes(&[Right]);
}

#[test]
fn a_looping_map_goes_on_at_its_far_side() {
    let mut desk = open(&["... ..#"]);
    let mut document = desk.editor.document().clone();
    document.map_mut(desk.map).unwrap().loops = [true, false];
    let mut walker = desk.walk_from((0, 0));
    walker.document = &document;
    assert_eq!(walker.goes(&[Left]).cannot_go(Up, "the map ends").walk.at, point((2, 0)));
    assert_eq!(walker.goes(&[DownRight]).cannot_go(Left, "collision").walk.at, point((0, 1)));
}

#[test]
fn on_staggered_and_hexagonal_maps_a_step_crosses_one_side_that_way_and_the_opposite_key_leads_back() {
    let staggers = [Stagger::OddRows, Stagger::EvenRows, Stagger::OddColumns, Stagger::EvenColumns];
    let ways = [Up, UpRight, Right, DownRight, Down, DownLeft, Left, UpLeft];
    for projection in
        staggers.into_iter().flat_map(|it| [Projection::Staggered(it), Projection::Hexagonal(it, 4)])
    {
        let desk = open(&[".... .... .... ...."]);
        let mut document = desk.editor.document().clone();
        document.map_mut(desk.map).unwrap().projection = projection;
        let layout = Layout::new(document.map(desk.map).unwrap());
        for from in [(1, 1), (2, 1), (1, 2), (2, 2)].map(point) {
            let mut reached = Vec::new();
            for (&way, &back) in ways.iter().zip(ways.iter().cycle().skip(4)) {
                let mut walker = Walker { walk: walk_near(&document, desk.map, from), document: &document };
                let to = walker.goes(&[way]).walk.at;
                let moved = (layout.cell_centre(to) - layout.cell_centre(from)).times(way.offset().into());
                assert!(layout.neighbours(from).contains(&to), "{projection:?}: {way:?} from {from:?}");
                assert!(
                    moved.x().min(moved.y()) >= 0.0 && moved.x() + moved.y() > 0.0,
                    "{projection:?}: {way:?}"
                );
                assert_eq!(walker.goes(&[back]).walk.at, from, "{projection:?}: {way:?}");
                reached.push(to);
            }
            assert!(layout.neighbours(from).iter().all(|cell| reached.contains(cell)), "{projection:?}");
        }
    }
}

#[test]
fn on_a_staggered_map_the_walker_cannot_slip_between_two_walls_but_zigzags_along_the_last_row() {
    let desk = open(&["... #.. ... #.. ..."]);
    let mut document = desk.editor.document().clone();
    document.map_mut(desk.map).unwrap().projection = Projection::Staggered(Stagger::OddRows);
    let from = |at: Place| Walker { walk: walk_near(&document, desk.map, point(at)), document: &document };
    from((0, 2)).cannot_go(Right, "collision zone");
    assert_eq!(from((1, 4)).goes(&[Right]).walk.at, point((1, 3)));
}

#[test]
fn a_walker_that_arrives_in_a_wall_goes_on_through_walls_only_until_there_is_a_way_out() {
    let mut desk = open(&["###.#"]);
    let mut walker = desk.walk_from((3, 0));
    walker.walk.place(walker.document, point((0, 0)));
    walker.cannot_go(Left, "map ends").goes(&[Right, Right]).cannot_go(Left, "collision zone");
    walker.goes(&[Right]).cannot_go(Right, "collision zone");
}

#[test]
fn a_resize_brings_the_walker_back_onto_a_free_cell() {
    let mut desk = open(&[".#..."]);
    let mut walk = desk.walk_from((4, 0)).walk;
    finish(desk.editor.resize_map(desk.map, Size::new(2, 1), Alignment::Left)).unwrap();
    walk.follow(desk.editor.document());
    assert_eq!(walk.at, point((0, 0)));
}

#[test]
fn two_arrow_keys_make_one_diagonal_step_at_a_time() {
    let mut keys = HeldArrows::new(true);
    assert_eq!([keys.press(Right), keys.press(Down), keys.stop_waiting()], [None, Some(DownRight), None]);
    assert_eq!([keys.press(Right), keys.press(Down), keys.direction()], [None, None, Some(DownRight)]);
    assert_eq!([keys.release(Down), keys.direction(), keys.release(Right)], [None, Some(Right), None]);
    assert_eq!([keys.press(Up), keys.release(Up), keys.stop_waiting()], [None, Some(Up), None]);
    assert_eq!([keys.press(Left), keys.stop_waiting(), keys.release(Left)], [None, Some(Left), None]);
    let mut keys = HeldArrows::new(false);
    assert_eq!([keys.press(Right), keys.press(Down), keys.direction()], [Some(Right), None, Some(Down)]);
}
