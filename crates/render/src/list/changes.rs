//! Where two draw lists of one map give different pixels.

use super::{DrawList, Item, Step};
use retile_model::Rect;
use rustc_hash::FxHashMap;

impl DrawList {
    /// The bounds of the items that came, went or changed since `old`. `None` where more than items differ.
    pub fn changes(&self, old: &Self) -> Option<Vec<Rect>> {
        let frame = |it: &Self| (it.layout, it.order, it.bounds, it.background, it.steps.len());
        if frame(self) != frame(old) {
            return None;
        }
        let mut areas = Vec::new();
        for (new, old) in self.steps.iter().zip(&old.steps) {
            if look_of_cells(new) != look_of_cells(old) {
                return None;
            }
            compare(new.items(), old.items(), &mut areas);
        }
        Some(areas)
    }
}

fn look_of_cells(step: &Step) -> Option<impl PartialEq> {
    let Step::Cells(cells) = step else { return None };
    Some((&cells.colours, cells.offset, cells.blend, cells.has_shadows))
}

fn compare(new: &[Item], old: &[Item], areas: &mut Vec<Rect>) {
    let places: FxHashMap<_, _> = old.iter().enumerate().map(|(place, item)| (item.object, place)).collect();
    let (mut kept, mut next) = (vec![false; old.len()], 0);
    for item in new {
        // An item that is now drawn after one that it was drawn before has changed too.
        match places.get(&item.object).filter(|&&place| place >= next && old[place] == *item) {
            Some(&place) => (kept[place], next) = (true, place + 1),
            None => areas.push(item.bounds),
        }
    }
    areas.extend(old.iter().zip(kept).filter(|(_, kept)| !kept).map(|(item, _)| item.bounds));
}
