use crate::harbour::*;
use retile_model::Point;
use retile_model::script::{Action, Condition};
use retile_story::words::{Link, Words, outline};

#[test]
fn a_script_reads_as_indented_words_whose_names_are_links() {
    let game = harbour();
    let home = address(&game, GUARD, 0).home;
    let (words, script) = (Words::new(&game).at(home), home.script(&game).unwrap());
    let rows = outline(script);
    assert_eq!(
        Vec::from_iter(rows.iter().map(|row| format!("{}{}", "  ".repeat(row.depth), words.row(row)))),
        [
            "Guard: Halt, Mira! The café is\nclosed today.",
            "If Gate open is on",
            "  Offer a choice",
            "    “Yes”",
            "      Go to Cave (9, 13)",
            "    “No”",
            "Otherwise",
            "  If the party has Rusty key",
            "    Take 1 × Rusty key",
            "    Turn the switches from Switch 1 through Switch 3 on",
        ]
    );
    assert_eq!(
        Vec::from_iter(words.row(&rows[4]).links()),
        [Link::Map(game.maps[1].id, Some(Point::new(9, 13)))]
    );
    assert!(rows.iter().all(|row| std::ptr::eq(row.action, &script.all().nth(row.address).unwrap().action)));
}

#[test]
fn a_door_says_what_guards_it() {
    let game = harbour();
    let (_, exit) = game.maps[0].exits().next().unwrap();
    let guards = Words::new(&game).on_map(&game.maps[0]).guards(exit);
    assert_eq!(guards.to_string(), "Gate open is on and the player picks “Yes”");
}

#[test]
fn what_is_not_played_still_reads_as_a_sentence() {
    let game = harbour();
    let afloat = Condition::Other { words: "The party is in the boat".to_owned(), holds: false };
    let plain = Action::Other { name: "Save BGM".to_owned(), raw: "[]".to_owned() };
    let words =
        [when(afloat, script([]), script([])), plain].map(|it| Words::new(&game).action(&it).to_string());
    assert_eq!(words, ["If the party is in the boat", "Save BGM"]);
}
