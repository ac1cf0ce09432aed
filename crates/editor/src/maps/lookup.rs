//! Finding maps and list items for an action, and checking their names.

use crate::Refusal;
use retile_model::{CHUNK, Document, Grid, Layer, LayerId, Map, MapId, Rect, Size};

pub(super) fn find_map(document: &Document, id: MapId) -> Result<&Map, Refusal> {
    document.map(id).ok_or_else(|| gone("map"))
}

pub(super) fn find_map_mut(document: &mut Document, id: MapId) -> Result<&mut Map, Refusal> {
    document.map_mut(id).ok_or_else(|| gone("map"))
}

pub(super) fn find_layer_mut(
    document: &mut Document,
    map: MapId,
    layer: LayerId,
) -> Result<&mut Layer, Refusal> {
    find_map_mut(document, map)?.layer_mut(layer).ok_or_else(|| gone("layer"))
}

pub(super) fn gone(what: &str) -> Refusal {
    format!("that {what} is no longer in the project").into()
}

/// A name without the spaces around it, unless it is empty or one of `taken`.
pub(super) fn checked_name<'a>(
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
pub(super) fn others<T>(items: &[T], position: usize) -> impl Iterator<Item = &T> {
    items.iter().enumerate().filter(move |(other, _)| *other != position).map(|(_, item)| item)
}

pub(super) fn item<'a, T>(items: &'a mut [T], position: usize, what: &str) -> Result<&'a mut T, Refusal> {
    items.get_mut(position).ok_or_else(|| gone(what))
}

pub(super) fn take<T>(items: &mut Vec<T>, position: usize, what: &str) -> Result<T, Refusal> {
    item(items, position, what)?;
    Ok(items.remove(position))
}

/// Moves an item so that it ends up at `to`, or last.
pub(super) fn reorder<T>(items: &mut Vec<T>, from: usize, to: usize, what: &str) -> Result<(), Refusal> {
    let moved = take(items, from, what)?;
    items.insert(to.min(items.len()), moved);
    Ok(())
}

/// The first of `names` that is not among `taken`, whatever the letter case.
pub(super) fn first_free<'a>(
    mut names: impl Iterator<Item = String>,
    taken: impl Iterator<Item = &'a String>,
) -> String {
    let taken: std::collections::HashSet<_> = taken.map(|name| name.to_lowercase()).collect();
    names.find(|name| !taken.contains(&name.to_lowercase())).unwrap_or_default()
}

/// A name such as `Layer 3`. Its number is one more than the count of `taken`, or the next that is free.
pub(super) fn numbered_name<'a>(stem: &str, taken: impl Iterator<Item = &'a String> + Clone) -> String {
    first_free((taken.clone().count() + 1..).map(|number| format!("{stem} {number}")), taken)
}

/// `Town copy`, then `Town copy 2` and so on.
pub(super) fn copy_name<'a>(original: &str, taken: impl Iterator<Item = &'a String>) -> String {
    let later = (2..).map(|number| format!("{original} copy {number}"));
    first_free([format!("{original} copy")].into_iter().chain(later), taken)
}

/// How many of a grid's filled places lie outside `window`.
pub(super) fn filled_outside<T: Copy + Default + Eq>(grid: &Grid<T>, window: Rect) -> usize {
    let chunks = grid.chunks().map(|(origin, chunk)| (Rect::at(origin, Size::square(CHUNK)), chunk));
    let cut = chunks.filter(|(area, _)| area.intersection(window) != Some(*area));
    let cells = cut.flat_map(|(area, chunk)| area.points().zip(chunk.iter()));
    cells.filter(|&(at, value)| *value != T::default() && !window.contains(at)).count()
}
