//! Tilesets that other files name. One that is not open gets a placeholder, which a later drop replaces.

mod placeholders;
mod relinking;

pub(crate) use placeholders::{
    Awaited, OpenSets, Placeholders, Unresolved, awaited_number, numbered, waiting,
};
pub(crate) use relinking::Relinking;
