//! The box on the stage in which a game speaks and asks.

use super::{game, keys, with_game};
use crate::app::App;
use crate::canvas::stage;
use crate::story::{face, styled};
use crate::ui::{El, Phase, button, el, tool};
use retile_model::Size;
use retile_play::{Answer, Game, Offer, Prompt, Question};
use retile_story::text::{Codes, Cue, Line, Palette, Piece};
use wasm_bindgen::JsCast;
use web_sys::{HtmlInputElement, KeyboardEvent};

/// The box moves to the top where the player stands lower on the stage than this share of it.
const LOWEST_UNCOVERED: f64 = 0.68;
const FACE: Size = Size::square(96);

pub fn message_box() -> El {
    let shown = |app: &App| {
        game(app).and_then(|game| game.prompt().map(|it| (it.number, game.offers(it), game.state.gold)))
    };
    el("div.talk").attr("role", "group").label("Message box").attr("aria-live", "polite").showing(
        shown,
        |app, shown| {
            let asked = game(app).and_then(|game| Some((game, game.prompt()?))).zip(shown);
            Vec::from_iter(asked.map(|((game, prompt), (_, offers, _))| windows(app, game, prompt, &offers)))
        },
    )
}

fn answer(app: &mut App, answer: &Answer) {
    with_game(app, |game, document| game.answer(document, answer));
}

/// The heading and the sentence of a question that is Retile's, rather than the game's.
fn caption(question: &Question) -> Option<(&'static str, String)> {
    let (title, sentence) = match question {
        Question::None | Question::Choice => return None,
        Question::Battle { troop } if !troop.is_empty() => {
            return Some(("Battle", format!("A battle against {troop} begins. How did it end?")));
        }
        Question::Battle { .. } => ("Battle", "A battle begins. How did it end?"),
        Question::Number { .. } => ("", "Enter a number."),
        Question::Name { .. } => ("", "Enter a name."),
        Question::Item => ("", "Choose an item."),
        Question::Shop => ("Shop", "What will you have?"),
        Question::Inn => ("Inn", "Will you stay the night?"),
        Question::GameOver => ("Game Over", "The game would end here."),
        Question::TheEnd => ("The End", "The game would go back to its title here."),
    };
    Some((title, sentence.to_owned()))
}

fn windows(app: &App, game: &Game, prompt: &Prompt, offers: &[Offer]) -> El {
    let (codes, palette) =
        (Codes::new(Some(game.story()), Some(&game.state)), Palette::of(app.document(), Some(game.story())));
    let shown = prompt.message.as_ref().map(|message| codes.message(message));
    let mut pieces = shown.iter().flat_map(|shown| &shown.lines).flat_map(|line| &line.0);
    let shows_gold = matches!(prompt.question, Question::Shop | Question::Inn)
        || pieces.any(|it| *it == Piece::Cue(Cue::ShowGold));
    let (name, lines) = match (&shown, caption(&prompt.question)) {
        (Some(shown), _) => (
            (!shown.speaker.to_string().trim().is_empty()).then(|| text("b.name", &shown.speaker, &palette)),
            Vec::from_iter(shown.lines.iter().map(|line| text("p", line, &palette))),
        ),
        (None, Some((title, sentence))) => {
            ((!title.is_empty()).then(|| el("b.name").text(title)), vec![el("p").text(&sentence)])
        }
        (None, None) => (None, Vec::new()),
    };
    let speech = (!lines.is_empty() || shown.is_some()).then(|| {
        let words = el("div.words").attr("tabindex", "0").children(lines).children(field(&prompt.question));
        let speech = el("div.window-of-game.speech")
            .children(name)
            .children(prompt.message.as_ref().and_then(|it| face(app, it.face?, FACE)))
            .child(words);
        match prompt.question {
            Question::None => {
                speech.class("reads").child(tool("down", "Read on", "Enter").class("more")).click(keys::act)
            }
            _ => speech,
        }
    });
    let gold = shows_gold.then(|| el("div.window-of-game.gold").text(&game.money(game.state.gold)));
    let list = (!offers.is_empty()).then(|| {
        let rows = offers.iter().enumerate().map(|(at, it)| offer(it, (at, offers.len()), codes, &palette));
        el("div.window-of-game.offers").children(rows)
    });
    let player = stage::camera(app).screen((0.0, game.focus().y() - f64::from(app.map.bounds.y))).1;
    let is_low = player > LOWEST_UNCOVERED * f64::from(app.stage.size().height);
    let all = el(if is_low { "div.windows.above" } else { "div.windows" })
        .style("color", &palette.colour(Default::default()).to_string());
    let all = if palette.is_dark() { all.class("light") } else { all };
    all.child(el("div.asides").children(gold).children(list)).children(speech)
}

fn text(spec: &str, line: &Line, palette: &Palette) -> El {
    el(spec).children(line.0.iter().filter_map(|piece| {
        let Piece::Text { text, style, .. } = piece else { return None };
        Some(styled(el("span").text(text), *style, palette))
    }))
}

fn offer(offer: &Offer, (position, count): (usize, usize), codes: Codes, palette: &Palette) -> El {
    let mark = move |app: &mut App, _: &web_sys::Event| {
        app.map.play.iter_mut().for_each(|play| play.marked.1 = position)
    };
    let is_marked =
        move |app: &App| app.map.play.as_ref().is_some_and(|play| play.marked.1.min(count - 1) == position);
    let (description, is_possible) = (codes.plain(&offer.description.replace('\n', " ")), offer.is_possible);
    button("", "")
        .child(text("span.label", &codes.line(&offer.label), palette))
        .children((!offer.detail.is_empty()).then(|| el("span.detail").text(&offer.detail)))
        .children((!description.trim().is_empty()).then(|| el("small").text(&description)))
        .usable(move |_| is_possible)
        .current(is_marked)
        .follow(
            move |app| is_marked(app).to_string(),
            |node, is_marked| {
                // The list scrolls by itself, since scrolling into view would also move the panes.
                if let Some(list) = node.parent_element().filter(|_| is_marked == "true") {
                    let lowest = node.offset_top() + node.offset_height() + 6 - list.client_height();
                    list.set_scroll_top(list.scroll_top().max(lowest).min(node.offset_top() - 6));
                }
            },
        )
        .on("focus", mark)
        .on("pointermove", mark)
        .click(move |app| answer(app, &Answer::Pick(position)))
}

/// The field for a number or a name, which takes the focus.
fn field(question: &Question) -> Option<El> {
    let input = el("input").attr("type", "text").attr("autocomplete", "off").attr("spellcheck", "false");
    let input = match question {
        Question::Number { digits } => input
            .label("Number")
            .attr("inputmode", "numeric")
            .attr("maxlength", &digits.to_string())
            .attr("pattern", "[0-9]*")
            .attr("value", "0"),
        Question::Name { now } => input.label("Name").attr("maxlength", "32").attr("value", now),
        _ => return None,
    };
    let (node, is_number) = (
        input.node.clone().unchecked_into::<HtmlInputElement>(),
        matches!(question, Question::Number { .. }),
    );
    let submit = move |app: &mut App| match (is_number, node.value().trim().parse::<u32>()) {
        (false, _) => answer(app, &Answer::Name(node.value())),
        (true, Ok(number)) => answer(app, &Answer::Number(number.into())),
        (true, Err(_)) => app.say("Enter a whole number."),
    };
    let (by_key, mut is_new) = (submit.clone(), true);
    let input = input
        .on("keydown", move |app, event| {
            let event: &KeyboardEvent = event.unchecked_ref();
            if event.key() == "Enter" && !event.repeat() && !event.is_composing() {
                by_key(app);
            }
        })
        .bind(Phase::Refresh, move |_, node| {
            if std::mem::take(&mut is_new) {
                let _ = node.focus();
                node.unchecked_ref::<HtmlInputElement>().select();
            }
        });
    Some(el("div.row").child(input).child(button("", "OK").class("primary").click(submit)))
}
