use crate::harbour::*;
use retile_model::ObjectId;
use retile_model::script::Operand;
use retile_story::calls::calls;
use retile_story::offers::{Good, Offer};
use retile_story::words::Words;
use std::borrow::Cow;

#[test]
fn a_shared_chest_script_gives_each_chest_its_own_item_even_if_it_calls_itself() {
    let game = harbour();
    let offers = |event| {
        let found = Words::new(&game)
            .on_map(&game.maps[0])
            .offers(game.maps[0].object(ObjectId::new(event)).unwrap());
        Vec::from_iter(found.into_iter().map(|it| (it.offer, it.through)))
    };
    let line = Offer::Line(Cow::Owned(message("Found number \\V[1].")));
    assert_eq!(offers(CHEST), [(Offer::Gift(Good::Item(KEY), Operand::Number(1)), Some(1)), (line, Some(1))]);
    let balls = Offer::Gift(Good::Symbol("POKEBALL".into()), Operand::Number(5));
    assert_eq!(offers(TRAINER), [(Offer::Battle("CAMPER Jeff".into()), None), (balls, None)]);
}

#[test]
fn the_calls_of_old_and_new_essentials_are_understood() {
    for (source, meant) in [
        ("pbReceiveItem(PBItems::TM01)", "Give 1 × TM01"),
        ("$bag.remove(:POTION, 2) if $bag.has?(:POTION)", "Take 2 × POTION; Check for POTION"),
        ("pbPokemonMart([\n:POTION,\n:REPEL\n], _I(\"Hi\"))", "Open a shop: POTION, REPEL"),
        ("TrainerBattle.start(:LASS, \"Ann\", 1, :HIKER, \"Bo\")", "Fight LASS Ann and HIKER Bo"),
        ("WildBattle.start(:MEW, 30)", "Fight a wild MEW"),
        ("pbMessage(_INTL(\"Say \\\"hi\\\"\"))", "Say \"hi\""),
        ("$game_switches[4] = $game_variables[2] == 1", "Set switch 4; Read variable 2"),
        ("# pbItemBall(:POTION)\npbItemBall(pbGet(1))", "Read variable 1"),
    ] {
        assert_eq!(Vec::from_iter(calls(source).iter().map(ToString::to_string)).join("; "), meant);
    }
}
