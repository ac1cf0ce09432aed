//! How people move.

use super::*;
use Facing::{Down, Left, Right};

fn wandering(wander: Wander, trigger: Trigger) -> Page {
    let movement = Movement { wander, frequency: 5, speed: 5, ..Movement::default() };
    Page { movement, ..page(trigger, [say("Caught")]) }
}

#[test]
fn a_script_waits_for_the_route_that_it_gives() {
    let mut player = mv().run([
        Action::Move { who: Who::This, route: route(&[Right, Right, Down]), waits: true },
        say("Here"),
    ]);
    // Three steps at speed 3 take 32 ticks each.
    player.waits(90);
    assert_eq!((player.line(), player.event_at(0)), (None, (2, 2)));
    player.waits(10).hears("Here");
    assert_eq!(player.game.events()[0].facing, Down);
}

#[test]
fn a_blocked_step_is_skipped_if_the_route_says_so_and_otherwise_after_a_while() {
    let send = |skips_blocked| {
        let route = Route { skips_blocked, ..route(&[Right, Down]) };
        mv().wall((1, 1)).run([Action::Move { who: Who::This, route, waits: true }])
    };
    assert_eq!(send(true).waits(40).event_at(0), (0, 2));
    let mut player = send(false);
    assert_eq!(player.waits(100).event_at(0), (0, 1));
    assert_eq!(player.waits(150).reads_in_the_log("Left out a step of “EV1”").event_at(0), (0, 2));
}

#[test]
fn a_route_takes_the_player_through_a_wall_and_over_a_jump() {
    let steps = vec![
        Step::Through(true),
        Step::Walk(Heading::Straight(Right)),
        Step::Through(false),
        Step::Jump(point((2, 1))),
    ];
    let mut player = mv().wall((1, 0)).run([Action::Move {
        who: Who::Player,
        route: Route { steps, ..Route::default() },
        waits: true,
    }]);
    assert_eq!((player.waits(60).at(), player.game.is_busy()), ((3, 1), false));
}

#[test]
fn wanderers_keep_off_walls_each_other_and_the_player() {
    let stroller = || [wandering(Wander::Random, Trigger::ActionKey)];
    let mut player = mv().wall((2, 1)).event((1, 1), stroller()).event((1, 2), stroller()).play();
    let mut visited = std::collections::BTreeSet::new();
    for _ in 0..3000 {
        let [one, other] = [player.waits(1).event_at(0), player.event_at(1)];
        assert_ne!(one, other);
        visited.extend([one, other]);
    }
    assert!(visited.len() > 20 && !visited.contains(&(2, 1)) && !visited.contains(&(0, 0)), "{visited:?}");
}

#[test]
fn a_pursuer_touches_the_player() {
    mv().event((6, 3), [wandering(Wander::Approaches, Trigger::EventTouch)])
        .play()
        .waits(600)
        .hears("Caught");
}

#[test]
fn a_pages_route_repeats_and_one_of_nothing_but_settings_does_not_hang() {
    let patrol = Wander::Route(Route { repeats: true, ..route(&[Right, Right, Left, Left]) });
    let idle = Wander::Route(Route { steps: vec![Step::Speed(2)], repeats: true, ..Route::default() });
    let [patrol, idle] = [patrol, idle].map(|it| [wandering(it, Trigger::ActionKey)]);
    let mut player = mv().event((1, 2), patrol).event((7, 3), idle).play();
    let mut columns = Vec::from_iter((0..60).map(|_| player.waits(1).event_at(0).0));
    columns.dedup();
    assert_eq!(columns, [2, 3, 2, 1, 2, 3, 2, 1]);
}

#[test]
fn an_edit_of_the_map_leaves_people_where_they_have_walked_to() {
    let Player { document, game } =
        mv().run([Action::Move { who: Who::This, route: route(&[Right]), waits: true }]);
    let mut player =
        Player { document: Project(document).event((4, 3), [page(Trigger::Autorun, [say("New")])]).0, game };
    assert_eq!(player.waits(40).hears("New").event_at(0), (1, 1));
}
