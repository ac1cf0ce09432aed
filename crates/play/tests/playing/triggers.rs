//! What starts scripts, and the ways out for a player who is stuck.

use super::*;
use Direction::{Down, Left, Right};

#[test]
fn a_person_blocks_turns_to_speak_and_has_another_page_afterwards() {
    let pages = [
        page(Trigger::ActionKey, [say("Hello"), switch_on(1)]),
        when(1, page(Trigger::ActionKey, [say("Again?")])),
    ];
    let mut player = mv().event((2, 0), pages).play();
    assert_eq!(player.talks().goes(&[Right, Right]).line(), None);
    assert_eq!((player.talks().at(), player.game.events()[0].facing), ((1, 0), Facing::Left));
    assert_eq!(player.goes(&[Down]).hears("Hello").at(), (1, 0));
    assert_eq!(player.game.events()[0].facing, Facing::Down);
    player.talks().hears("Again?");
}

#[test]
fn a_mat_is_touched_by_arriving_on_it_and_a_door_by_walking_into_it() {
    let mat = Page { priority: Priority::Below, ..page(Trigger::PlayerTouch, [count(1)]) };
    let mut player = mv().event((1, 0), [mat]).event((2, 0), [page(Trigger::PlayerTouch, [count(2)])]).play();
    player.goes(&[Right, Right, Left, Right]).waits(60);
    assert_eq!((player.variable(1), player.variable(2), player.game.walk.log.len()), (2, 1, 0));
}

#[test]
fn an_autorun_holds_the_player_until_it_is_ended_and_a_parallel_event_does_not() {
    let ticking = page(Trigger::Parallel, [count(2), Action::Wait { milliseconds: 1000 }]);
    let mut player = mv()
        .event((7, 3), [page(Trigger::Autorun, [Action::ShowPlayer(false), count(1)])])
        .event((6, 3), [ticking])
        .play();
    assert_eq!(player.goes(&[Right]).at(), (0, 0));
    assert!(player.game.end_event());
    let runs = player.variable(1);
    assert_eq!(player.goes(&[Right]).waits(60).at(), (1, 0));
    assert_eq!((player.variable(1), player.variable(2), player.game.end_event()), (runs, 2, false));
}

#[test]
fn a_parallel_script_ends_with_its_page() {
    let first =
        page(Trigger::Parallel, [switch_on(1), count(1), Action::Wait { milliseconds: 100 }, count(2)]);
    let mut player = mv().event((7, 3), [first, when(1, Page::default())]).play();
    assert_eq!((player.waits(30).variable(1), player.variable(2)), (1, 0));
}

#[test]
fn an_erased_event_is_back_after_a_visit_elsewhere() {
    let mut player = mv().event((0, 1), [page(Trigger::Autorun, [count(1), Action::Erase])]).play();
    assert_eq!((player.goes(&[Down]).at(), player.variable(1)), ((0, 1), 1));
    for map in [1, 0] {
        player.game.walk.go_to(&player.document, player.document.maps[map].id, Point::default());
        player.waits(5);
    }
    assert_eq!(player.variable(1), 2);
}

#[test]
fn any_object_says_what_it_has_to_say_and_a_program_runs_when_it_is_trodden_on() {
    let program = |it: &mut Object| (it.trigger, it.script) = (Trigger::PlayerTouch, script([say("Click")]));
    let mut player = mv()
        .wall((0, 1))
        .object((0, 1), |sign| sign.script = script([say("Keep out")]))
        .object((1, 0), program)
        .play();
    player.talks().hears("Keep out").goes(&[Right]).hears("Click");
}

#[test]
fn the_state_can_be_changed_and_walls_walked_through_while_playing() {
    let mut player =
        mv().event((1, 0), [page(Trigger::ActionKey, []), when(4, Page::default())]).wall((2, 0)).play();
    assert_eq!(player.goes(&[Right]).at(), (0, 0));
    player.game.set(Fact::Switch(4), 1);
    assert_eq!(player.goes(&[Right, Right]).at(), (1, 0));
    player.game.walk.through_walls = true;
    assert_eq!(player.goes(&[Right, Direction::Up]).at(), (2, 0));
}

#[test]
fn a_tap_walks_round_walls_and_traps_and_speaks_to_whoever_was_tapped() {
    let trap = Page { priority: Priority::Below, ..page(Trigger::PlayerTouch, [say("Trapped")]) };
    let town = mv().wall((2, 0)).wall((2, 1)).event((2, 2), [trap]);
    let mut player = town.event((5, 0), [page(Trigger::ActionKey, [say("Hello")])]).play();
    player.game.walk_to(point((5, 0)));
    player.waits(200).hears("Hello");
}
