//! Messages as the player sees them: the engines' codes, and those of the common message plugins.

mod codes;
mod palette;
mod tokens;

pub use palette::Palette;

use crate::State;
use crate::words::Link;
use retile_model::script::Message;
use retile_model::{Rgb, Story};
use std::fmt;

/// Reads the codes in a game's text.
#[derive(Clone, Copy)]
pub struct Codes<'a> {
    story: Option<&'a Story>,
    state: Option<&'a State>,
}

/// A message. It prints as its lines, with “Speaker: ” before the first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Shown {
    pub speaker: Line,
    pub lines: Vec<Line>,
}

/// It prints as plain text.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Line(pub Vec<Piece>);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Piece {
    /// The link is to the variable, actor or item that a code stood for.
    Text {
        text: String,
        style: Style,
        link: Option<Link>,
    },
    /// An icon of the game's icon set.
    Icon(u32),
    Cue(Cue),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Style {
    pub colour: Colour,
    pub bold: bool,
    pub italic: bool,
    /// Steps larger than usual, or smaller if it is negative.
    pub size: i8,
}

/// [`Palette::colour`] tells how it looks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Colour {
    #[default]
    Normal,
    Numbered(u8),
    Exact(Rgb),
}

/// What a code does to the message box, rather than to the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cue {
    Pause {
        milliseconds: u32,
    },
    AwaitKey,
    /// Starts or ends text that appears all at once.
    Instant(bool),
    /// The box closes without waiting for a key.
    Close,
    ShowGold,
}

impl<'a> Codes<'a> {
    /// Without a state, actors have the names of a new game, and a variable shows as its name in brackets. Without a
    /// story, the codes are those of MV.
    pub fn new(story: Option<&'a Story>, state: Option<&'a State>) -> Self {
        Self { story, state }
    }

    pub fn message(self, message: &Message) -> Shown {
        let mut shown = codes::read(self, &mut message.lines.iter().map(String::as_str));
        if shown.speaker.0.is_empty() && !message.speaker.is_empty() {
            shown.speaker = self.line(&message.speaker);
        }
        shown
    }

    /// A choice, a name or a description.
    pub fn line(self, text: &str) -> Line {
        let lines = codes::read(self, &mut std::iter::once(text)).lines;
        let space = Piece::Text { text: " ".to_owned(), style: Style::default(), link: None };
        Line(lines.into_iter().map(|line| line.0).collect::<Vec<_>>().join(&space))
    }

    pub fn plain(self, text: &str) -> String {
        self.line(text).to_string()
    }
}

impl Shown {
    /// The lines without the speaker, with line breaks between them.
    pub fn text(&self) -> String {
        self.lines.iter().map(Line::to_string).collect::<Vec<_>>().join("\n")
    }
}

impl Line {
    pub fn links(&self) -> impl Iterator<Item = Link> {
        self.0.iter().filter_map(|piece| if let Piece::Text { link, .. } = piece { *link } else { None })
    }
}

impl fmt::Display for Shown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.speaker.to_string().trim().trim_end_matches([':', '：']) {
            "" => f.write_str(&self.text()),
            speaker => write!(f, "{speaker}: {}", self.text()),
        }
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|piece| match piece {
            Piece::Text { text, .. } => f.write_str(text),
            Piece::Icon(_) | Piece::Cue(_) => Ok(()),
        })
    }
}
