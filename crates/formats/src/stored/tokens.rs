//! Values as flat lists of JSON's numbers and texts.
//!
//! Scripts are stored so because their branches nest deeper than JSON may, and because a game has many thousands of
//! commands, whose fields' names would take longer to read than all else in them.

use super::form::Form;
use retile_model::limits;
use retile_model::script::{Command, Script};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

pub(super) enum Token<'a> {
    Null,
    Number(i64),
    Text(Cow<'a, str>),
}

pub(super) type Sink<'a> = Vec<Token<'a>>;

/// The tokens that are left to read.
pub(super) struct Source<'a> {
    tokens: std::vec::IntoIter<Token<'a>>,
    /// How many scripts are open around the next token.
    depth: usize,
}

impl<'a> Source<'a> {
    pub fn text(&mut self) -> Option<Cow<'a, str>> {
        if let Token::Text(text) = self.tokens.next()? { Some(text) } else { None }
    }

    fn number(&mut self) -> Option<i64> {
        if let Token::Number(number) = self.tokens.next()? { Some(number) } else { None }
    }
}

pub(super) trait Tokens: Sized {
    fn write<'a>(&'a self, sink: &mut Sink<'a>);
    /// Returns `None` where the tokens are not those of such a value.
    fn read(source: &mut Source) -> Option<Self>;
}

/// A value of the model that is stored as its tokens.
#[derive(Default, PartialEq)]
pub(super) struct Flat<T>(T);

impl<T: Tokens + Clone> Form<T> for Flat<T> {
    fn of(value: &T) -> Self {
        Self(value.clone())
    }

    fn restore(self) -> T {
        self.0
    }
}

impl<T: Tokens> Serialize for Flat<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut sink = Sink::new();
        self.0.write(&mut sink);
        sink.serialize(serializer)
    }
}

impl<'de, T: Tokens> Deserialize<'de> for Flat<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut source = Source { tokens: Vec::deserialize(deserializer)?.into_iter(), depth: 0 };
        let value = T::read(&mut source).filter(|_| source.tokens.len() == 0);
        value
            .map(Self)
            .ok_or_else(|| de::Error::custom("a script, or a list that belongs to one, is damaged"))
    }
}

impl Serialize for Token<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Null => serializer.serialize_unit(),
            Self::Number(number) => serializer.serialize_i64(*number),
            Self::Text(text) => serializer.serialize_str(text),
        }
    }
}

struct TokenVisitor;

impl<'de> de::Visitor<'de> for TokenVisitor {
    type Value = Token<'de>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a whole number, a text or null")
    }

    fn visit_unit<E>(self) -> Result<Token<'de>, E> {
        Ok(Token::Null)
    }

    fn visit_i64<E>(self, number: i64) -> Result<Token<'de>, E> {
        Ok(Token::Number(number))
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Token<'de>, E> {
        number.try_into().map(Token::Number).map_err(E::custom)
    }

    fn visit_borrowed_str<E>(self, text: &'de str) -> Result<Token<'de>, E> {
        Ok(Token::Text(text.into()))
    }

    fn visit_str<E>(self, text: &str) -> Result<Token<'de>, E> {
        Ok(Token::Text(text.to_owned().into()))
    }
}

impl<'de> Deserialize<'de> for Token<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(TokenVisitor)
    }
}

/// Writes [`Tokens`] from its two directions.
macro_rules! tokens_by {
    ($($(<$($generic:ident $(: $bound:ident)?),*>)? for $type:ty: |$value:ident, $sink:ident| $write:expr, |$source:ident| $read:expr;)*) => {$(
        impl $(<$($generic: Tokens $(+ $bound)?),*>)? Tokens for $type {
            fn write<'a>(&'a self, $sink: &mut Sink<'a>) {
                let $value = self;
                $write
            }

            fn read($source: &mut Source) -> Option<Self> {
                $read
            }
        }
    )*};
}

/// Writes [`Tokens`] for a struct, as its fields in this order, or for an enum, as a variant's name and then its fields.
macro_rules! tokens {
    ($name:ident { $($field:ident),* } $(if $is_sound:expr)?) => {
        tokens_by! {
            for $name: |value, sink| { $(value.$field.write(sink);)* },
            |source| Some(Self { $($field: Tokens::read(source)?),* })$(.filter($is_sound))?;
        }
    };
    ($name:ident = $($variant:ident $(($($item:ident),*))? $({ $($field:ident),* })?)|*) => {
        tokens_by! {
            for $name: |value, sink| match value {$(
                Self::$variant $(($($item),*))? $({ $($field),* })? => {
                    sink.push(Token::Text(stringify!($variant).into()));
                    $($($item.write(sink);)*)?
                    $($($field.write(sink);)*)?
                }
            )*},
            |source| {
                // Each variant has a function of its own, so that nested scripts take little of the stack.
                let read: fn(&mut Source) -> Option<Self> = match &*source.text()? {
                    $(stringify!($variant) => |_source| {
                        $($(let $item = Tokens::read(_source)?;)*)?
                        $($(let $field = Tokens::read(_source)?;)*)?
                        Some(Self::$variant $(($($item),*))? $({ $($field),* })?)
                    },)*
                    _ => return None,
                };
                read(source)
            };
        }
    };
}

macro_rules! numbers {
    ($($type:ty),*) => {
        tokens_by! {$(
            for $type: |number, sink| sink.push(Token::Number(*number as i64)),
            |source| source.number()?.try_into().ok();
        )*}
    };
}

numbers!(u8, u16, u32, usize, i8, i16, i32);

fn write_all<'a, T: Tokens + 'a>(items: impl ExactSizeIterator<Item = &'a T>, sink: &mut Sink<'a>) {
    sink.push(Token::Number(items.len() as i64));
    items.for_each(|item| item.write(sink));
}

tokens_by! {
    for i64: |number, sink| sink.push(Token::Number(*number)), |source| source.number();
    for bool: |is_on, sink| sink.push(Token::Number((*is_on).into())), |source| Some(source.number()? != 0);
    for char: |letter, sink| sink.push(Token::Text(letter.to_string().into())), |source| source.text()?.parse().ok();
    for String: |text, sink| sink.push(Token::Text(text.into())), |source| source.text().map(Cow::into_owned);
    <T> for Box<T>: |value, sink| T::write(value, sink), |source| T::read(source).map(Box::new);
    <T> for Option<T>: |value, sink| match value {
        Some(value) => value.write(sink),
        None => sink.push(Token::Null),
    }, |source| match source.tokens.as_slice().first()? {
        Token::Null => source.tokens.next().map(|_| None),
        _ => T::read(source).map(Some),
    };
    <T> for Vec<T>: |items, sink| write_all(items.iter(), sink), |source| {
        let mut items = Vec::new();
        for _ in 0..usize::read(source)? {
            items.push(T::read(source)?);
        }
        items.shrink_to_fit();
        Some(items)
    };
    <T: Ord> for BTreeSet<T>: |items, sink| write_all(items.iter(), sink),
    |source| Vec::read(source).map(Self::from_iter);
    <K: Ord, V> for BTreeMap<K, V>: |pairs, sink| {
        sink.push(Token::Number(pairs.len() as i64));
        for (key, value) in pairs {
            key.write(sink);
            value.write(sink);
        }
    }, |source| {
        let mut pairs = Self::new();
        for _ in 0..usize::read(source)? {
            pairs.insert(K::read(source)?, V::read(source)?);
        }
        Some(pairs)
    };
    for Script: |script, sink| write_all(script.iter(), sink), |source| {
        // A command without lines for its branches, such as a shop, has empty ones below the deepest level.
        source.depth = Some(source.depth + 1).filter(|depth| *depth <= limits::SCRIPT_DEPTH + 2)?;
        let commands = Vec::<Command>::read(source)?;
        source.depth -= 1;
        Some(commands.into())
    };
}

impl<T: Tokens, const N: usize> Tokens for [T; N] {
    fn write<'a>(&'a self, sink: &mut Sink<'a>) {
        self.iter().for_each(|item| item.write(sink));
    }

    fn read(source: &mut Source) -> Option<Self> {
        (0..N).map(|_| T::read(source)).collect::<Option<Vec<T>>>()?.try_into().ok()
    }
}
