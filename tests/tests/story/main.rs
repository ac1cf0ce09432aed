//! Reading, searching, exporting and mending a game's story.

mod atlas;
mod harbour;
mod mending;
mod messages;
mod offers;
mod searching;
mod transcripts;
mod words;
