//! Earlier releases kept blend modes, capsules and the opacity of objects only as markup to write back.

use super::kept::Kept;
use super::words::{take_blend, take_opacity};
use retile_model::{Map, Object, Remainder, Shape};

/// Moves them from the remainders of a stored map into its fields. An infinite map's stated height is stored only there.
pub(crate) fn upgrade(map: &mut Map) {
    if map.first_cell.is_some() {
        map.origin.stated_rows = Kept::of(&map.remainder).number("height");
    }
    for layer in map.leaves_mut() {
        if layer.remainder.report_as_loss {
            change(&mut layer.remainder, |kept| {
                layer.blend = take_blend(&mut kept.rest).unwrap_or(layer.blend)
            });
        }
        let says_more = |object: &Object| object.remainder.report_as_loss;
        if !layer.objects().iter().any(says_more) {
            continue;
        }
        for object in layer.objects_mut().into_iter().flatten().filter(|object| says_more(object)) {
            change(&mut object.remainder, |kept| {
                object.opacity = take_opacity(&mut kept.rest).ok().flatten().unwrap_or(object.opacity);
                if object.shape == Shape::Rectangle && kept.rest.take_child("capsule").is_some() {
                    object.shape = Shape::Capsule;
                }
            });
        }
    }
}

/// A remainder from which nothing is taken stays as it is.
fn change(remainder: &mut Remainder, take: impl FnOnce(&mut Kept)) {
    let mut kept = Kept::of(remainder);
    let count = |kept: &Kept| kept.rest.attributes.len() + kept.rest.children.len();
    let before = count(&kept);
    take(&mut kept);
    if count(&kept) < before {
        *remainder = kept.into_remainder(remainder.number);
    }
}
