//! The class `Rules`: where the versions of RPG Maker differ, and the game's own settings.

use super::text::{Text, list, string};
use retile_model::script::Operation::{Divide, Remainder};
use retile_model::{Document, Story};
use retile_story::Engine;
use retile_story::text::{Colour, Palette};
use std::fmt::Display;

pub(super) fn file(document: &Document, story: Option<&Story>, engine: Engine) -> Vec<u8> {
    let mut text = Text::default();
    text.about("The game's settings, and the rules of the engine that it was made for.");
    text.statement("class_name Rules");
    text.gap();
    let mut rule = |about: &str, name: &str, value: &dyn Display| {
        text.about(about);
        text.statement(&format!("const {name} = {value}"));
    };
    let currency = story.map(|story| story.currency.as_str()).filter(|name| !name.is_empty());
    rule("", "CURRENCY: String", &string(currency.unwrap_or("G")));
    rule("", "HERO_STARTS_HIDDEN: bool", &story.is_some_and(|story| story.starts_hidden));
    let have_pictures = story.is_some_and(|story| story.actors.values().any(|actor| actor.look.is_some()));
    rule("Without any, the walker draws a figure of its own.", "ACTORS_HAVE_PICTURES: bool", &have_pictures);
    rule("", "MOST_GOLD: int", &engine.most_gold());
    rule("", "LARGEST_PARTY: int", &engine.largest_party().min(9999));
    let pace = format!("{:?}", 60.0 / f64::from(engine.step_ticks(4)));
    rule("At speed 4, which is the hero's.", "CELLS_A_SECOND: float", &pace);
    let highest = (1..8).find(|frequency| engine.rest_ticks(*frequency) == 0).unwrap_or(8);
    let rests: Vec<u32> = (1..=highest).map(|frequency| engine.rest_ticks(frequency)).collect();
    rule(
        "The frames between two steps, for each frequency from 1.",
        "RESTS: Array[int]",
        &format!("{rests:?}"),
    );
    rule(
        "How many counters in a row the hero can talk across.",
        "WIDEST_COUNTER: int",
        &engine.widest_counter(),
    );
    let about = "Whether a script loses its hold on events when the hero leaves its map.";
    rule(about, "EVENTS_STAY_BEHIND: bool", &(engine >= Engine::VxAce));
    let about =
        "Whether an event is started from beside it because it blocks, and not because of its priority.";
    rule(about, "EVENTS_IN_WALLS_ARE_AHEAD: bool", &(engine == Engine::Xp));
    rule("", "EVENTS_BLOCK_ON_ANY_LEVEL: bool", &(engine != Engine::TwoThousand));
    rule("", "DIVISION_ROUNDS_DOWN: bool", &(engine.calculate(-1, Divide, 2) == -1));
    rule("", "DIVISION_BY_ZERO_IS_SKIPPED: bool", &(engine.calculate(1, Divide, 0) == 1));
    rule("", "REMAINDER_HAS_SIGN_OF_DIVISOR: bool", &(engine.calculate(-1, Remainder, 2) == 1));
    rule("", "REMAINDER_BY_ZERO_IS_SKIPPED: bool", &(engine.calculate(1, Remainder, 0) == 1));
    let bare = match engine {
        Engine::TwoThousand => "[a-z]",
        Engine::Xp => "pog|p[gnm]|cn|op|cl|w[umd]|[gbrn]",
        Engine::Vx => "g",
        Engine::VxAce | Engine::Mv => "f[bir]|g|[a-z]+",
    };
    rule("The pattern of the codes in messages that have no argument.", "BARE_CODES: String", &string(bare));
    rule("", "G_IS_CURRENCY: bool", &(engine >= Engine::VxAce));
    // The message box is dark, whatever the game's window was.
    let palette = Some(Palette::of(document, story)).filter(|it| !it.is_dark());
    let palette = palette.unwrap_or_else(|| Palette::of(document, None));
    let colour = |number| format!("Color(\"{}\")", palette.colour(Colour::Numbered(number)));
    let colours: Vec<String> = (0..32).map(colour).collect();
    rule(
        "The colours that the code C picks from.",
        "TEXT_COLOURS: Array[Color]",
        &list(["[", "]"], &colours, 0),
    );
    text.take()
}
