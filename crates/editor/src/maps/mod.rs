//! Editing maps: layers, tools, codes, structures, parallax and the walk test.

mod canvas;
mod codes;
mod inspect;
mod layers;
mod outlines;
mod parallax;
mod properties;
mod resize;
mod stamps;
mod structures;
mod tools;
mod walk;

pub use codes::code_uses;
pub use inspect::{collision_name, describe_cell};
pub use parallax::{Scrolled, SpeedReadings, scroll};
pub use resize::{Anchor, cells_lost, objects_stranded};
pub use stamps::{Turn, stamp_of_rect, stamp_of_tiles};
pub use tools::{Button, Outcome, Pointer, RightButton, Tool, Tools};
pub use walk::{Direction, Entry, EntryKind, Walk};

use crate::Refusal;
use retile_model::{Map, MapId, Project};

fn find_map(project: &Project, id: MapId) -> Result<&Map, Refusal> {
    project.map(id).ok_or_else(|| gone("map"))
}

fn find_map_mut(project: &mut Project, id: MapId) -> Result<&mut Map, Refusal> {
    project.map_mut(id).ok_or_else(|| gone("map"))
}

fn gone(what: &str) -> Refusal {
    format!("that {what} is no longer in the project").into()
}

/// A name without the spaces around it, unless it is empty or one of `taken`.
fn checked_name<'a>(
    what: &str,
    name: &str,
    taken: impl IntoIterator<Item = &'a String>,
) -> Result<String, Refusal> {
    let name = name.trim();
    if name.is_empty() {
        return Err(format!("a {what} needs a name").into());
    }
    // Names become file names, which ignore case on most computers.
    match taken.into_iter().find(|other| other.to_lowercase() == name.to_lowercase()) {
        Some(other) => Err(format!("another {what} is already called “{other}”").into()),
        None => Ok(name.to_owned()),
    }
}

/// Every item but the one at `position`.
fn others<T>(items: &[T], position: usize) -> impl Iterator<Item = &T> {
    items.iter().enumerate().filter(move |(other, _)| *other != position).map(|(_, item)| item)
}

fn item<'a, T>(items: &'a mut [T], position: usize, what: &str) -> Result<&'a mut T, Refusal> {
    items.get_mut(position).ok_or_else(|| gone(what))
}

fn take<T>(items: &mut Vec<T>, position: usize, what: &str) -> Result<T, Refusal> {
    item(items, position, what)?;
    Ok(items.remove(position))
}

/// Moves an item so that it ends up at `to`, or last.
fn reorder<T>(items: &mut Vec<T>, from: usize, to: usize, what: &str) -> Result<(), Refusal> {
    let moved = take(items, from, what)?;
    items.insert(to.min(items.len()), moved);
    Ok(())
}
