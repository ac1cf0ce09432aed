//! Redraws a map of any layers as one floor and one overlay of plain tiles.

use super::error::TooLarge;
use super::tileset::Entry;
use super::tileset::check_size;
use crate::converting::{Conversion, Slicer, has_partial_alpha, is_solid};
use retile_model::{Attributes, Bitmap, Document, Layer, Map, OrderBy, Point};
use retile_render::{Stacks, draw_over};
use rustc_hash::FxHashMap;

#[derive(Default)]
pub(super) struct Plane<'a> {
    /// The number, from 1, of each distinct picture and behaviour.
    numbers: FxHashMap<(Bitmap, &'a str), i32>,
    pub cells: Vec<i32>,
}

impl<'a> Plane<'a> {
    fn number(&mut self, bitmap: Bitmap, behaviour: &'a str) -> Result<i32, TooLarge> {
        if bitmap.is_blank() && behaviour.is_empty() {
            return Ok(0);
        }
        let next = self.numbers.len() as i32 + 1;
        check_size(next as u64 * bitmap.size().area())?;
        Ok(*self.numbers.entry((bitmap, behaviour)).or_insert(next))
    }

    /// Takes the tiles out in the order of their numbers. They have no keys yet.
    pub fn entries(&mut self) -> Vec<Entry> {
        let mut tiles: Vec<_> = self.numbers.drain().collect();
        tiles.order_by(|(_, number)| *number);
        let entry = |((bitmap, behaviour), _): ((Bitmap, &str), i32)| Entry {
            key: String::new(),
            behaviour: behaviour.to_owned(),
            bitmap,
        };
        tiles.into_iter().map(entry).collect()
    }
}

/// Returns `NoGo` if any of the layers blocks the cell, and otherwise the topmost behaviour.
fn behaviour<'a>(document: &'a Document, layers: &[&Layer], at: Point) -> &'a str {
    let mut cells = layers.iter().rev().map(|layer| layer.cells().get(at));
    if cells.clone().any(|cell| is_solid(document, cell)) {
        return Attributes::NO_GO;
    }
    cells
        .find_map(|cell| document.tilesets.tile(cell.tile?)?.attributes.behaviour.as_deref())
        .unwrap_or_default()
}

/// The bottom layer is the floor and the others are the overlay, except where a mask could not give the same
/// picture: there the floor shows it all.
pub(super) fn flatten<'a>(conversion: &mut Conversion<'a>, map: &'a Map) -> Result<[Plane<'a>; 2], TooLarge> {
    let document = conversion.document;
    let layers: Vec<&Layer> = map.tile_layers().filter(|layer| layer.visible).collect();
    let (lower, upper) = layers.split_at(layers.len().min(1));
    let spills = Slicer::spills(document, map);
    let [mut whole, mut floor, mut overlay] = [&layers[..], lower, upper].map(|layers| {
        Slicer::new(document, map, &Vec::from_iter(layers.iter().map(|layer| layer.id)), spills)
    });
    let (mut planes, stacks) = ([Plane::default(), Plane::default()], Stacks::new(document, map));
    let (mut known, mut sprites) = (FxHashMap::default(), Vec::new());
    for at in map.size.rect().points() {
        stacks.fill(at, &mut sprites);
        let behaviours = [&layers[..], lower, upper].map(|layers| behaviour(document, layers, at));
        let key = (
            sprites.iter().map(|s| (s.layer, s.sprite)).collect::<Vec<_>>(),
            map.shadows.get(at),
            behaviours,
        );
        let numbers = match known.get(&key) {
            Some(&numbers) => numbers,
            None => {
                let (whole, overlay) = (whole.cell(at), (!upper.is_empty()).then(|| overlay.cell(at)));
                let overlay = overlay.filter(|it| !it.is_blank() && !has_partial_alpha(it));
                let parts = overlay.map(|overlay| (floor.cell(at), overlay)).filter(|(floor, overlay)| {
                    let mut stacked = floor.clone();
                    draw_over(&mut stacked, overlay, Point::default());
                    stacked == whole
                });
                let numbers = match parts {
                    Some((floor, overlay)) => {
                        [planes[0].number(floor, behaviours[1])?, planes[1].number(overlay, behaviours[2])?]
                    }
                    None => [planes[0].number(whole, behaviours[0])?, 0],
                };
                known.extend((!spills).then_some((key, numbers)));
                numbers
            }
        };
        planes.iter_mut().zip(numbers).for_each(|(plane, number)| plane.cells.push(number));
        if at.x == 0 {
            conversion.advance();
        }
    }
    Ok(planes)
}
