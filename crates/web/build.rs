//! Parses the manual's Markdown, so that the page need not carry a parser.
//!
//! Each page becomes a list of items, each ended by a NUL: `<` and an element, `@` and a link, which both stay open
//! until a `>`, or else `=` and text.

use pulldown_cmark::{Event, Options, Parser, Tag};
use std::fs;
use std::io::Result;
use std::path::Path;

const DOCS: &str = "../../docs";

fn start(tag: Tag) -> String {
    let element = match tag {
        Tag::Link { dest_url, .. } => return format!("@{dest_url}"),
        Tag::Heading { level, .. } => return format!("<h{}", (level as u8 + 2).min(6)),
        Tag::Paragraph => "p",
        Tag::CodeBlock(_) => "pre",
        Tag::List(Some(_)) => "ol",
        Tag::List(None) => "ul",
        Tag::Item => "li",
        Tag::Table(_) => "table",
        Tag::TableHead => "tr.quiet",
        Tag::TableRow => "tr",
        Tag::TableCell => "td",
        Tag::Emphasis => "em",
        Tag::Strong => "b",
        // The page has no pictures, and shows nothing of a template.
        Tag::Image { .. } => "template",
        _ => "span",
    };
    format!("<{element}")
}

fn main() -> Result<()> {
    println!("cargo::rerun-if-changed={DOCS}");
    let folder = std::env::var_os("OUT_DIR").expect("Cargo names the folder");
    for entry in fs::read_dir(DOCS)? {
        let entry = entry?;
        if entry.path().extension().is_some_and(|extension| extension == "md") {
            let text = fs::read_to_string(entry.path())?;
            let items = Parser::new_ext(&text, Options::ENABLE_TABLES).map(|event| match event {
                Event::Start(tag) => start(tag) + "\0",
                Event::End(_) => ">\0".to_owned(),
                Event::Text(text) => format!("={text}\0"),
                Event::Code(text) => format!("<code\0={text}\0>\0"),
                _ => "= \0".to_owned(),
            });
            fs::write(Path::new(&folder).join(entry.file_name()), String::from_iter(items))?;
        }
    }
    Ok(())
}
