//! Figures that stand on a tile layer, as RPG Toolkit's sprites do. Its engine draws a layer's tiles and images, then
//! the figures on that layer from the back, then the next layer.

use retile_model::{Layer, LayerId, Map, Object};

/// The figures of one object layer that stand on one tile layer.
pub struct StoreyFigures<'a> {
    /// The object layer that holds them.
    pub layer: &'a Layer,
    /// The position of their tile layer.
    pub storey: usize,
    /// They are drawn just before this layer: the next tile layer, or their own if that comes first.
    pub before: LayerId,
    pub objects: Vec<&'a Object>,
}

pub fn storey_figures(map: &Map) -> Vec<StoreyFigures<'_>> {
    let (layers, mut all) = (Vec::from_iter(map.all_layers()), Vec::new());
    for (own, &layer) in layers.iter().enumerate() {
        let figures =
            Vec::from_iter(layer.objects().iter().filter(|it| it.look.is_some() && it.storey.is_some()));
        let floors =
            layers.iter().enumerate().filter(|(_, floor)| floor.tiles().is_some() && !figures.is_empty());
        for (storey, (at, floor)) in floors.enumerate() {
            let objects = Vec::from_iter(figures.iter().copied().filter(|it| it.storey == Some(floor.id)));
            let next = (at + 1..own).map(|above| layers[above]).find(|above| above.tiles().is_some());
            let before = next.unwrap_or(layer).id;
            all.extend((!objects.is_empty()).then_some(StoreyFigures { layer, storey, before, objects }));
        }
    }
    all
}
