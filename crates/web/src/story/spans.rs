//! Phrases with their links, and messages in their colours.

use super::finding::follow_link;
use crate::app::App;
use crate::canvas::picture;
use crate::ui::{El, el};
use retile_model::{Figure, Size};
use retile_story::text::{Colour, Cue, Line, Palette, Piece, Style};
use retile_story::words::{Link, Phrase};

/// `story` is the position of the game that the links' numbers belong to.
pub fn phrase(phrase: &Phrase, story: Option<usize>) -> El {
    phrase.0.iter().fold(el("span.phrase"), |all, span| match span.link {
        Some(target) => all.child(link(&span.text, target, story)),
        None => all.text(&span.text),
    })
}

fn link(text: &str, link: Link, story: Option<usize>) -> El {
    let (kind, title) = match link {
        Link::Switch(number) => ("switch", format!("Where switch {number} is used")),
        Link::Variable(number) => ("variable", format!("Where variable {number} is used")),
        Link::Item(_) => ("thing", "Who gives, sells or wants it".to_owned()),
        Link::Actor(number) => ("thing", format!("Where actor {number} is named")),
        Link::Common(number) => ("place", format!("Read common event {number}")),
        Link::Map(..) | Link::Event(..) => ("place", "Go there".to_owned()),
    };
    anchor(text, kind, &title, move |app| follow_link(app, story, link))
}

/// A link rather than a button, since it has to wrap with the words around it.
pub(super) fn anchor(text: &str, kind: &str, title: &str, follow: impl Fn(&mut App) + 'static) -> El {
    el("a.mention").class(kind).attr("href", "#").attr("title", title).text(text).on(
        "click",
        move |app, event| {
            event.prevent_default();
            follow(app);
        },
    )
}

pub fn line(line: &Line, palette: &Palette, story: Option<usize>) -> El {
    line.0.iter().fold(el("span.said"), |all, piece| match piece {
        Piece::Text { text, style, link: None } if *style == Style::default() => all.text(text),
        Piece::Text { text, style, link: target } => {
            let run = target.map_or_else(|| el("span").text(text), |target| link(text, target, story));
            all.child(styled(run, *style, palette))
        }
        Piece::Icon(number) => all.child(mark("glyph", &format!("Icon {number}"))),
        Piece::Cue(Cue::AwaitKey) => all.child(mark("key", "Waits for a key")),
        Piece::Cue(Cue::Pause { milliseconds }) => {
            all.child(mark("pause", &format!("Pauses for {milliseconds} ms")))
        }
        Piece::Cue(_) => all,
    })
}

/// The style sheet draws it, so that it is not copied with the text.
fn mark(kind: &str, title: &str) -> El {
    el("span.cue").class(kind).attr("title", title)
}

pub fn styled(run: El, style: Style, palette: &Palette) -> El {
    let colour =
        (style.colour != Colour::Normal).then(|| ("color", palette.colour(style.colour).to_string()));
    let size = (style.size != 0)
        .then(|| ("font-size", format!("{}%", 100 + 15 * i32::from(style.size.clamp(-1, 3)))));
    let bold = style.bold.then(|| ("font-weight", "bold".to_owned()));
    let italic = style.italic.then(|| ("font-style", "italic".to_owned()));
    [colour, size, bold, italic].into_iter().flatten().fold(run, |run, (name, value)| run.style(name, &value))
}

/// `None` while its picture is missing.
pub fn face(app: &App, figure: Figure, room: Size) -> Option<El> {
    let Figure::Frame { image, frames, frame } = figure else { return None };
    let part = app.document().frame_picture(image, frames, frame)?;
    Some(
        picture("", room, |_| (), move |app, ()| app.document().read(part).unwrap_or_default()).class("face"),
    )
}
