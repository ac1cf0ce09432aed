//! The XML tree that TaT's and Tiled's files are read into and written from.

mod element;
mod parse;
mod print;

pub(crate) use element::{Element, word};
pub(crate) use parse::{Cause, ParseError, Strictness, parse, root};
pub(crate) use print::{Printer, file, file_indented, fragment};
