//! The names that one source file defines, imports and mentions.

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use std::collections::BTreeSet;

pub type Path = Vec<String>;

const DEFINING: [&str; 7] = ["fn", "struct", "enum", "const", "static", "type", "trait"];

#[derive(Default)]
pub struct Source {
    pub defined: BTreeSet<String>,
    /// Each name that a `use` brings in, or `*`, with its path.
    pub imports: Vec<(String, Path)>,
    /// The paths that it needs. A `pub use` only passes a name on, and is not among them.
    pub needed: BTreeSet<Path>,
}

fn is_punct(token: &TokenTree, mark: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == mark)
}

fn list(stream: TokenStream) -> Vec<TokenTree> {
    stream.into_iter().collect()
}

/// Flattens `a::{b, c::d as e}`.
fn imports(tokens: &[TokenTree], prefix: &[String]) -> Vec<(String, Path)> {
    let branch = |tokens: &[TokenTree]| {
        let mut parts = tokens.split(|token| token.to_string() == "as");
        let mut path = prefix.to_vec();
        for token in parts.next().unwrap_or_default() {
            match token {
                TokenTree::Group(group) => return imports(&list(group.stream()), &path),
                TokenTree::Ident(name) if name != "self" => path.push(name.to_string()),
                _ if is_punct(token, '*') => return vec![("*".to_owned(), path)],
                _ => {}
            }
        }
        let name = parts.next().map_or_else(|| path[path.len() - 1].clone(), |alias| alias[0].to_string());
        vec![(name, path)]
    };
    tokens.split(|token| is_punct(token, ',')).filter(|tokens| !tokens.is_empty()).flat_map(branch).collect()
}

impl Source {
    pub fn parse(text: &str) -> Self {
        let mut source = Self::default();
        source.scan(&list(text.parse().unwrap()));
        source
    }

    fn scan(&mut self, tokens: &[TokenTree]) {
        let word = |at: usize| match tokens.get(at) {
            Some(TokenTree::Ident(word)) => word.to_string(),
            _ => String::new(),
        };
        let mark = |at: usize, mark: char| tokens.get(at).is_some_and(|token| is_punct(token, mark));
        let mut at = 0;
        while at < tokens.len() {
            let before = at.wrapping_sub(1);
            match (&tokens[at], word(at).as_str()) {
                (TokenTree::Group(group), _) => self.scan(&list(group.stream())),
                // An inline module is the file's tests.
                (_, "mod") => at += 2,
                (_, "use") if !mark(at + 1, '<') => {
                    let end = (at..tokens.len()).find(|&end| mark(end, ';')).unwrap();
                    let found = imports(&tokens[at + 1..end], &[]);
                    let is_scope = |token: &TokenTree| matches!(token, TokenTree::Group(group) if group.delimiter() == Delimiter::Parenthesis);
                    if word(before) != "pub" && !tokens.get(before).is_some_and(is_scope) {
                        self.needed.extend(found.iter().map(|(_, path)| path.clone()));
                    }
                    self.imports.extend(found);
                    at = end;
                }
                (_, "") => {}
                (_, name) if DEFINING.contains(&word(before).as_str()) && !mark(at.wrapping_sub(2), '\'') => {
                    self.defined.insert(name.to_owned());
                }
                (_, name) if !mark(before, '.') => {
                    let mut path = vec![name.to_owned()];
                    while mark(at + 1, ':') && mark(at + 2, ':') && !word(at + 3).is_empty() {
                        at += 3;
                        path.push(word(at));
                    }
                    self.needed.insert(path);
                }
                _ => {}
            }
            at += 1;
        }
    }
}
