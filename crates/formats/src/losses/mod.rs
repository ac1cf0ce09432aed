//! Loss reports: what a document uses, less what a format can hold, and what its imports left out.

mod census;
mod features;
mod tally;

pub(crate) use features::Feature;
pub(crate) use tally::Tally;

use crate::Diagnostic;
use crate::saving::Scope;
use retile_model::{Document, KeptLoss, Map, Projection};
use std::borrow::Cow;
use std::collections::BTreeSet;
use std::sync::Arc;

/// What a format has a place for.
pub(crate) enum Holds {
    /// Nobody expects more than pixels of such a format, so nothing else is reported.
    Pictures,
    Everything,
    /// Whatever is not listed counts as lost.
    Only(&'static [Feature]),
}

impl Holds {
    /// The document as a writer is to see it. Where a format has no oblique maps, their objects and walls must lose
    /// the skew together with their cells.
    pub fn fitted<'a>(&self, document: &'a Document) -> Cow<'a, Document> {
        let is_oblique = |map: &Arc<Map>| matches!(map.projection, Projection::Oblique(_));
        let lacks_them = matches!(self, Self::Only(held) if !held.contains(&Feature::ObliqueMaps));
        let mut fitted = Cow::Borrowed(document);
        if lacks_them && document.maps.iter().any(is_oblique) {
            for map in fitted.to_mut().maps.iter_mut().filter(|map| is_oblique(map)) {
                Arc::make_mut(map).projection = Projection::Orthogonal;
            }
        }
        fitted
    }
}

pub(crate) fn report(document: &Document, scope: &Scope, format: &str, holds: &Holds) -> Vec<Diagnostic> {
    let Holds::Only(held) = holds else { return Vec::new() };
    let lost = census::count(document, scope, held).report();
    lost.chain(kept(document, scope, format).map(|loss| Diagnostic::warning(&loss.file, &loss.message)))
        .collect()
}

/// The import losses that touch an export. A format that writes a kept source back restores what it held.
fn kept<'a>(document: &'a Document, scope: &Scope, format: &'a str) -> impl Iterator<Item = &'a KeptLoss> {
    let mut left_out: BTreeSet<&str> = BTreeSet::new();
    if !document.losses.is_empty() {
        left_out.extend(document.maps.iter().map(|map| map.path.as_str()));
        left_out.extend(document.tilesets.iter().map(|set| set.path.as_str()));
        scope.maps_of(document).iter().for_each(|map| _ = left_out.remove(map.path.as_str()));
        scope.needed_sets(document).iter().for_each(|set| _ = left_out.remove(set.path.as_str()));
    }
    let is_restored = move |file: &String| {
        let mut inside =
            document.sources.range(file.clone()..).take_while(|(path, _)| path.starts_with(file));
        inside.any(|(_, source)| source.format == format)
    };
    document
        .losses
        .iter()
        .filter(move |loss| !left_out.contains(loss.file.as_str()) && !is_restored(&loss.file))
}
