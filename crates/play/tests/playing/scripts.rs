//! Commands, questions, and scripts that go wrong.

use super::*;
use retile_play::run_page;

const POTION: ItemId = ItemId { kind: ItemKind::Item, number: 1 };

fn choose(cancel: Cancel) -> Action {
    let choice =
        |text: &str| Choice { text: text.to_owned(), branch: script([say(&format!("You said {text}"))]) };
    Action::Choose { choices: vec![choice("yes"), choice("no")], cancel }
}

fn called<const N: usize>(actions: [Action; N]) -> CommonEvent {
    CommonEvent { script: script(actions), ..CommonEvent::default() }
}

#[test]
fn a_choice_shares_the_box_with_its_message_and_the_cancel_key_does_what_the_script_says() {
    let ask = |cancel| mv().run([say("Well?"), choose(cancel), say("Bye")]);
    let mut player = ask(Cancel::Refused);
    assert_eq!((player.line(), player.question()), (Some("Well?"), Some(&Question::Choice)));
    player.answers(Answer::Cancel).picks("no").hears("You said no").hears("Bye");
    assert!(!player.game.is_busy());
    ask(Cancel::Takes(0)).answers(Answer::Cancel).hears("You said yes");
    ask(Cancel::Branch(script([say("Shy?")]))).answers(Answer::Cancel).hears("Shy?").hears("Bye");
}

#[test]
fn a_break_leaves_the_innermost_loop_and_a_jump_can_land_inside_a_branch() {
    let inner = Action::Loop(script([count(1), if_at_least(1, 3, [Action::Break])]));
    let outer = Action::Loop(script([inner, count(2), if_at_least(2, 2, [Action::Break])]));
    let branch = if_at_least(9, 1, [say("Never"), Action::Label("in".into()), count(3)]);
    let player = mv().run([
        outer,
        Action::Jump("absent".into()),
        Action::Jump("in".into()),
        say("Never"),
        branch,
        count(4),
    ]);
    assert_eq!(([1, 2, 3, 4].map(|it| player.variable(it)), player.line()), ([4, 2, 1, 1], None));
}

#[test]
fn a_common_event_ends_by_itself_and_sets_its_callers_self_switch() {
    let common = called([Action::SetSelfSwitch { letter: 'A', on: true }, Action::End, say("Never")]);
    let mut player = mv().common(3, common).run([
        Action::Call(Callee::Common(3)),
        Action::Call(Callee::Common(4)),
        say("On"),
    ]);
    player.hears("On").reads_in_the_log("“EV1” calls common event 4");
    assert_eq!(
        Vec::from_iter(player.game.state.self_switches.iter().map(|it| (it.0.1.get(), it.1))),
        [(1, 'A')]
    );
}

#[test]
fn variables_can_hold_a_transfer_and_the_script_goes_on_on_the_other_map() {
    let set = |variable, value| change(variable, Operation::Set, value);
    let go = |variables| Action::Transfer { to: Destination::Variables(variables), facing: Some(Facing::Up) };
    let mut player = mv().run([
        Action::RememberPlace([4, 5, 6]),
        set(1, 2),
        set(2, 5),
        set(3, 3),
        go([1, 2, 3]),
        say("Welcome"),
        go([4, 5, 6]),
        go([2, 2, 2]),
    ]);
    assert_eq!(
        (player.game.map().name.as_str(), player.at(), player.game.player().facing),
        ("Shop", (5, 3), Facing::Up)
    );
    player.hears("Welcome").reads_in_the_log("leads to “map 5”, which is not open");
    assert_eq!((player.game.map().name.as_str(), player.at()), ("Town", (0, 0)));
}

#[test]
fn numbers_names_items_and_keys_are_asked_for() {
    let key = Action::AskKey { variable: 3, codes: [1, 2, 3, 4, 0, 0], waits: true };
    let give = Action::Give { item: POTION, amount: gained(200) };
    let mut player = mv().run([
        Action::AskNumber { variable: 1, digits: 2 },
        Action::AskName { actor: 1 },
        give,
        Action::AskItem { variable: 2 },
        key,
    ]);
    player
        .answers(Answer::Cancel)
        .answers(Answer::Number(420))
        .answers(Answer::Name(" Ada ".into()))
        .picks("Item 1");
    assert!(player.talks().game.is_busy());
    player.goes(&[Direction::Up]);
    assert_eq!([1, 2, 3].map(|it| player.variable(it)), [99, 1, 4]);
    assert_eq!((player.game.state.names[&1].as_str(), player.game.state.count(POTION)), ("Ada", 99));
}

#[test]
fn a_shop_sells_what_can_be_paid_for_and_buys_back_at_half_the_price() {
    let wares = vec![Ware { item: POTION, price: None }];
    let shop =
        Action::Shop { wares, buys_back: true, traded: script([say("Thanks")]), left: script([say("Pity")]) };
    let potion = Item { name: "Potion".into(), price: 20, ..Item::default() };
    let visit = || {
        mv().story(|story| drop(story.items.insert(POTION, potion.clone())))
            .run([Action::Gold(gained(45)), shop.clone()])
    };
    let mut player = visit();
    player
        .picks("Potion")
        .picks("Potion")
        .picks("Potion")
        .picks("Sell Potion")
        .picks("Leave")
        .hears("Thanks");
    assert_eq!((player.game.state.gold, player.game.state.count(POTION)), (15, 1));
    visit().answers(Answer::Cancel).hears("Pity");
}

#[test]
fn a_lost_battle_is_game_over_unless_it_has_a_branch_and_the_game_can_go_on() {
    let fight = |lost| {
        mv().run([
            switch_on(1),
            Action::Battle { troop: None, won: script([say("Won")]), escaped: None, lost },
            say("After"),
        ])
    };
    fight(None).picks("Won").hears("Won").hears("After");
    fight(Some(script([say("Lost")]))).picks("Lost").hears("Lost");
    let mut player = fight(None);
    assert_eq!(player.picks("Lost").question(), Some(&Question::GameOver));
    player.picks("Go on").hears("After");
    let mut player = fight(None);
    player.picks("Lost").picks("Start a new game");
    assert!(player.game.state.switches.is_empty() && !player.game.is_busy());
}

#[test]
fn source_text_is_named_once_and_a_condition_of_it_can_be_taken_as_true() {
    let code = Action::Code { language: Language::Ruby, text: "weather(:rain)\nmore".into() };
    let test = Action::If {
        condition: Condition::Code("lucky?".into()),
        then: script([say("Yes")]),
        otherwise: script([say("No")]),
    };
    let mut player = mv().run([code, test]);
    player.hears("No").talks().hears("No").reads_in_the_log("Skipped in “EV1”: the script “weather(:rain)…”");
    let offered = player.game.walk.log.iter().find_map(|entry| entry.condition.clone()).unwrap();
    player.game.assume(&offered, true);
    player.talks().hears("Yes");
    player.game.walk.go_to(&player.document, player.document.maps[1].id, Point::default());
    assert!(!player.waits(1).game.is_assumed(&offered));
}

#[test]
fn endless_scripts_hand_back_control_and_can_be_ended() {
    let jumps = [Action::Label("top".into()), Action::Jump("top".into())];
    for mut player in [mv().run([Action::Loop(Script::default())]), mv().run(jumps)] {
        assert!(player.waits(5).game.is_busy() && player.game.end_event());
        assert_eq!(player.goes(&[Direction::Right]).at(), (1, 0));
    }
    let mut player =
        mv().common(1, called([Action::Call(Callee::Common(1))])).run([Action::Call(Callee::Common(1))]);
    assert!(!player.reads_in_the_log("“EV1” was ended, since its calls went 100 deep").game.is_busy());
}

#[test]
fn a_page_that_is_run_by_itself_takes_the_given_answers_and_is_stopped_if_it_does_not_end() {
    let run = |actions: Script, choices: &[usize]| {
        let document = mv().event((0, 1), []).0;
        let map = &document.maps[0];
        run_page(&document, (map, map.objects().next().unwrap(), &actions), State::default(), choices)
    };
    let outcome = run(script([choose(Cancel::Refused), choose(Cancel::Refused)]), &[2]).unwrap();
    assert_eq!(
        (outcome.choices, outcome.lines),
        (vec![2, 1], vec!["You said no".into(), "You said yes".into()])
    );
    let refusal = run(script([choose(Cancel::Refused)]), &[3]).unwrap_err().to_string();
    assert!(refusal.ends_with("1 “yes”, 2 “no”"), "{refusal}");
    let endless = run(script([Action::Loop(script([say("Again")]))]), &[]).unwrap();
    assert_eq!(endless.skipped, ["The script of “EV1” does not end, and was stopped."]);
}
