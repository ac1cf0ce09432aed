//! Where the versions differ. The answers follow each version's own `Game_Interpreter` and `Game_Event`, and
//! EasyRPG Player for 2000 and 2003.

use super::*;
use SourceFormat::{Maker2000, MakerMv, MakerVx, MakerVxAce, MakerXp};

const VERSIONS: [SourceFormat; 5] = [Maker2000, MakerXp, MakerVx, MakerVxAce, MakerMv];

#[test]
fn each_version_divides_and_overflows_in_its_own_way() {
    let results = |start: i64, operation: Operation, value: i64| {
        VERSIONS.map(|it| {
            project(it).run([change(1, Operation::Set, start), change(1, operation, value)]).variable(1)
        })
    };
    assert_eq!(results(-7, Operation::Divide, 2), [-3, -4, -4, -4, -4]);
    assert_eq!(results(-7, Operation::Remainder, 2), [-1, 1, 1, 1, -1]);
    assert_eq!(results(7, Operation::Divide, 0)[..4], [7, 7, 7, 0]);
    assert_eq!(results(7, Operation::Remainder, 0)[..4], [0, 7, 7, 0]);
    assert_eq!(
        results(900_000, Operation::Multiply, 1000),
        [9_999_999, 99_999_999, 99_999_999, 900_000_000, 900_000_000]
    );
}

#[test]
fn the_older_versions_have_smaller_purses_and_parties() {
    let join = |actor| Action::Party { actor: Operand::Number(actor), joins: true };
    let results = VERSIONS.map(|version| {
        let state = project(version)
            .run([Action::Gold(gained(1 << 40)), join(2), join(2), join(3), join(4), join(5), join(77)])
            .game
            .state;
        (state.gold, state.party.len())
    });
    assert_eq!(results, [(999_999, 4), (9_999_999, 4), (9_999_999, 4), (99_999_999, 5), (99_999_999, 5)]);
}

#[test]
fn a_break_outside_a_loop_ends_the_script_except_in_xp() {
    assert_eq!(VERSIONS.map(|it| project(it).run([Action::Break, count(1)]).variable(1)), [0, 1, 0, 0, 0]);
}

#[test]
fn a_break_in_2000_goes_to_the_next_end_of_any_loop() {
    let body = script([Action::Break, Action::Loop(script([say("Never")])), count(1), Action::Break]);
    assert_eq!(VERSIONS.map(|it| project(it).run([Action::Loop(body.clone())]).variable(1)), [1, 0, 0, 0, 0]);
}

#[test]
fn a_parallel_common_event_of_2000_resumes_where_the_others_start_again() {
    let starts = VERSIONS.map(|version| {
        let script = script([count(1), Action::Wait { milliseconds: 1000 }]);
        let common = CommonEvent {
            trigger: Some(Trigger::Parallel),
            switch: Some(1),
            script,
            ..CommonEvent::default()
        };
        let mut player = project(version).common(1, common).play();
        for value in [1, 0, 1] {
            player.game.set(Fact::Switch(1), value);
            player.waits(2);
        }
        player.variable(1)
    });
    assert_eq!(starts, [1, 2, 2, 2, 2]);
}

#[test]
fn a_page_that_2000_calls_is_this_event_while_it_runs() {
    let helper = [page(Trigger::ActionKey, []), when(9, page(Trigger::ActionKey, [Action::Erase]))];
    let player = project(Maker2000)
        .event((5, 2), helper)
        .run([Action::Call(Callee::Page { event: Who::Event(1), page: 2 })]);
    assert_eq!(Vec::from_iter(player.game.events().iter().map(|event| event.shown)), [None, Some(0)]);
}

#[test]
fn an_event_of_xp_without_a_picture_is_touched_by_standing_on_it() {
    let blank = || Page { through: true, look: None, ..page(Trigger::PlayerTouch, [count(1)]) };
    let touches =
        |version| project(version).event((1, 0), [blank()]).play().goes(&[Direction::Right]).variable(1);
    assert_eq!([MakerXp, MakerMv].map(touches), [1, 0]);
}

#[test]
fn people_of_2000_stand_still_while_a_script_runs() {
    let movement = Movement { wander: Wander::Paces(Facing::Right), frequency: 8, ..Movement::default() };
    let has_walked = [Maker2000, MakerMv].map(|version| {
        let walker = when(1, Page { movement: movement.clone(), ..page(Trigger::ActionKey, []) });
        project(version).event((3, 3), [walker]).run([switch_on(1), say("Listen")]).waits(40).event_at(0)
            != (3, 3)
    });
    assert_eq!(has_walked, [false, true]);
}
