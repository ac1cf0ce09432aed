//! The exits that scripts give their objects.

use retile_model::script::*;
use retile_model::*;
use retile_story::{back_to_new_game, looked_at, refresh_doors, set_fact};
use std::sync::Arc;

fn script(actions: impl IntoIterator<Item = Action>) -> Script {
    actions.into_iter().collect()
}

fn link(number: i32) -> MapLink {
    MapLink::File { path: format!("data/Map{number}.json"), number }
}

fn go(number: i32) -> Action {
    Action::Transfer { to: Destination::Cell(link(number), Point::new(1, 2)), facing: None }
}

const GO_BY_VARIABLES: Action = Action::Transfer { to: Destination::Variables([1, 2, 3]), facing: None };

fn on(switch: u32) -> Condition {
    Condition::Switch { switch, on: true }
}

fn when(condition: Condition, then: Vec<Action>, otherwise: Vec<Action>) -> Action {
    Action::If { condition, then: script(then), otherwise: script(otherwise) }
}

fn set(variable: u32, operand: Operand) -> Action {
    Action::SetVariables { variables: Slots::Range(variable, variable), operation: Operation::Set, operand }
}

fn touched(actions: Vec<Action>) -> Page {
    Page { trigger: Trigger::PlayerTouch, script: script(actions), ..Page::default() }
}

/// Three maps, of which the first has one event at (4, 7). The common events are numbered from 1.
fn game(pages: Vec<Page>, common: Vec<Vec<Action>>) -> Document {
    let mut document = Document::default();
    for number in 1..=3 {
        let map = Map::new(document.new_id(), "", Size::square(10), Size::square(16));
        document.add_map(Map { number, path: format!("data/Map{number}.json"), ..map });
    }
    let mut object = Object::new(ObjectId::new(1), Shape::Rectangle, Position::new(64.0, 112.0));
    object.size = Position::new(16.0, 16.0);
    object.event = Some(Arc::new(Event { pages, shown: Some(0), source: None }));
    let layer = Layer::of_objects(document.new_id(), "Events", vec![object]);
    Arc::make_mut(&mut document.maps[0]).layers.push(layer);
    let common = common.into_iter().map(|it| CommonEvent { script: script(it), ..CommonEvent::default() });
    let story =
        Story { folder: "data".to_owned(), common_events: (1..).zip(common).collect(), ..Story::default() };
    document.stories.push(Arc::new(story));
    refresh_doors(&mut document);
    document
}

fn door(document: &Document) -> &Object {
    document.maps[0].objects().next().unwrap()
}

fn targets(document: &Document) -> Vec<(MapLink, Vec<Vec<Guard>>)> {
    door(document).exits.iter().map(|it| (it.map.clone(), it.scripted.clone().unwrap().ways)).collect()
}

#[test]
fn a_branch_gives_both_targets_with_that_of_a_new_game_first() {
    let mut document = game(vec![touched(vec![when(on(1), vec![go(2)], vec![go(3)])])], vec![]);
    let both = [(link(3), vec![vec![Guard::Fails(on(1))]]), (link(2), vec![vec![Guard::Holds(on(1))]])];
    assert_eq!(targets(&document), both);
    assert_eq!(door(&document).open_exit().unwrap().map, link(3));
    set_fact(&mut document, 0, Fact::Switch(1), 1);
    refresh_doors(&mut document);
    assert_eq!(targets(&document), both);
    assert_eq!(door(&document).open_exit().unwrap().map, link(2));
}

#[test]
fn only_a_branch_that_can_keep_the_player_back_guards_a_door() {
    let ways = |actions| targets(&game(vec![touched(actions)], vec![])).remove(0).1;
    assert_eq!(ways(vec![when(on(1), vec![Action::Erase], vec![]), go(2)]), [[]]);
    assert_eq!(ways(vec![when(on(1), vec![go(2)], vec![go(2)])]), [[]]);
    assert_eq!(ways(vec![when(on(1), vec![Action::End], vec![]), go(2)]), [[Guard::Fails(on(1))]]);
    let nested = when(on(1), vec![when(on(2), vec![Action::End], vec![])], vec![]);
    assert!(ways(vec![nested, go(2)]).iter().all(|way| !way.is_empty()));
}

#[test]
fn variables_that_were_just_set_lead_through_a_common_event() {
    let number = Operand::Number;
    let choose_map = when(on(1), vec![set(1, number(2))], vec![set(1, number(3))]);
    let page =
        vec![choose_map, set(2, number(0)), set(3, Operand::Y(Who::Player)), Action::Call(Callee::Common(1))];
    let document = game(vec![touched(page)], vec![vec![GO_BY_VARIABLES]]);
    let exits = Vec::from_iter(door(&document).exits.iter().map(|it| (it.map.clone(), it.cell)));
    assert_eq!(exits, [(link(3), Point::new(0, 7)), (link(2), Point::new(0, 7))]);
    assert_eq!(targets(&game(vec![touched(vec![set(1, number(2)), GO_BY_VARIABLES])], vec![])), []);
}

#[test]
fn a_shared_common_event_gives_each_caller_only_its_own_target() {
    let is = |value| Condition::Variable {
        variable: 9,
        comparison: Comparison::Equal,
        to: Operand::Number(value),
    };
    let shared = vec![when(is(1), vec![go(2)], vec![]), when(is(2), vec![go(3)], vec![])];
    let page = touched(vec![set(9, Operand::Number(2)), Action::Call(Callee::Common(1))]);
    assert_eq!(targets(&game(vec![page], vec![shared])), [(link(3), vec![vec![]])]);
}

#[test]
fn jumps_loops_and_endless_calls_are_followed_to_an_end() {
    let (label, jump) = (|it: &str| Action::Label(it.to_owned()), |it: &str| Action::Jump(it.to_owned()));
    let call = Action::Call(Callee::Common(1));
    let page =
        vec![jump("later"), go(1), label("back"), call.clone(), Action::End, label("later"), jump("back")];
    let common = vec![Action::Loop(script([when(on(1), vec![Action::Break], vec![])])), go(2), call];
    let found = targets(&game(vec![touched(page)], vec![common]));
    assert_eq!(Vec::from_iter(found.into_iter().map(|it| it.0)), [link(2)]);
}

#[test]
fn a_person_who_offers_travel_is_no_gap_in_a_wall() {
    let choices = vec![Choice { text: "Sail".to_owned(), branch: script([go(2)]) }];
    let ferry =
        Page { script: script([Action::Choose { choices, cancel: Cancel::Refused }]), ..Page::default() };
    let [ferry, gap] =
        [ferry, touched(vec![go(2)])].map(|page| door(&game(vec![page], vec![])).exits[0].clone());
    assert_eq!((ferry.is_guarded(), ferry.is_walked_through()), (true, false));
    assert_eq!((gap.is_guarded(), gap.is_walked_through()), (false, true));
}

#[test]
fn a_switch_turns_the_pages_that_look_at_it() {
    let later =
        Page { conditions: vec![on(5)], script: script([when(on(6), vec![], vec![])]), ..Page::default() };
    let mut document = game(vec![Page::default(), later], vec![]);
    let (new, shown) = (document.clone(), |it: &Document| door(it).event.as_ref().unwrap().shown);
    assert_eq!(looked_at(&document.maps[0], None), [(Fact::Switch(5), 1), (Fact::Switch(6), 0)].into());
    set_fact(&mut document, 0, Fact::Switch(5), 1);
    assert_eq!(shown(&document), Some(1));
    back_to_new_game(&mut document, 0);
    assert_eq!(document, new);
}

#[test]
fn transfers_and_placings_follow_their_map() {
    let place =
        |x| Action::Place { who: Who::This, cell: [Operand::Number(x), Operand::Number(0)], facing: None };
    let mut document = game(vec![touched(vec![place(1), go(2), place(1)])], vec![vec![go(2)]]);
    let (second, layout) = (document.maps[1].id, Layout::new(&document.maps[1]));
    document.shift_places(second, layout, Point::new(3, 0));
    let moved = Action::Transfer { to: Destination::Cell(link(2), Point::new(4, 2)), facing: None };
    assert_eq!(door(&document).page().unwrap().script, script([place(1), moved.clone(), place(4)]));
    assert_eq!(document.stories[0].common_events[&1].script, script([moved]));
    assert_eq!(door(&document).exits[0].cell, Point::new(4, 2));
}

#[test]
fn pages_that_call_one_common_event_keep_their_own_guards_and_what_they_have_set() {
    let call = || Action::Call(Callee::Common(1));
    let switch_on = Action::SetSwitches { switches: Slots::Range(1, 1), to: Switching::On };
    let pages = [vec![call()], vec![when(on(2), vec![call()], vec![])], vec![switch_on, call()]];
    let document = game(pages.map(touched).into(), vec![vec![when(on(1), vec![go(2)], vec![])]]);
    let ways = |page| {
        let exit = door(&document).exits.iter().find(|exit| exit.page == Some(page));
        exit.unwrap().scripted.clone().unwrap().ways
    };
    assert_eq!(ways(0), [[Guard::Holds(on(1))]]);
    assert_eq!(ways(1), [[Guard::Holds(on(2)), Guard::Holds(on(1))]]);
    assert_eq!(ways(2), [[]]);
}

#[test]
fn a_common_event_that_asks_where_its_caller_stands_leads_elsewhere_for_each() {
    let place = [(1, Operand::Number(2)), (2, Operand::X(Who::This)), (3, Operand::Number(0))];
    let common = place.map(|(variable, to)| set(variable, to)).into_iter().chain([GO_BY_VARIABLES]).collect();
    let mut document = game(vec![touched(vec![Action::Call(Callee::Common(1))])], vec![common]);
    let twin = Object { id: ObjectId::new(2), at: Position::new(16.0, 0.0), ..door(&document).clone() };
    Arc::make_mut(&mut document.maps[0]).layers[0].objects_mut().unwrap().push(twin);
    refresh_doors(&mut document);
    assert_eq!(Vec::from_iter(document.maps[0].exits().map(|(_, exit)| exit.cell.x)), [4, 1]);
}
