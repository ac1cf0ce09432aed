//! Arranges looks in sheets that keep under the largest texture size, and draws those sheets.

use crate::baking::{Look, LookSheet, RunPlaces, Source, grouped};
use crate::saving::Output;
use retile_model::maker::Slot;
use retile_model::{Document, OrderBy, Size, Tileset, TilesetId};
use retile_render::Raster;
use std::collections::HashMap;

const USUAL_COLUMNS: u32 = 18;
const SHAPE_COLUMNS: u32 = 16;

/// One of Tiled's tilesets.
pub(super) struct Sheet<'a> {
    /// Sheets of shadows and of events belong to no tileset.
    pub set: Option<&'a Tileset>,
    pub name: String,
    pub drop: i32,
    pub overhang: i32,
    pub picture: LookSheet<'a>,
}

/// Looks that can share a tileset. RPG Maker's sheets stay apart, so that each keeps its familiar columns.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Group {
    set: Option<TilesetId>,
    slot: Option<Slot>,
    size: Size,
    drop: i32,
    overhang: i32,
    is_event: bool,
}

fn groups(document: &Document, looks: &[Look]) -> Vec<(Group, Vec<Look>)> {
    let mut groups = grouped(looks, |look| Group {
        set: look.set(document).map(|set| set.id),
        slot: look.slot(document),
        size: look.size,
        drop: look.drop,
        overhang: look.overhang,
        is_event: matches!(look.source, Source::Event(_)),
    });
    let order: HashMap<TilesetId, usize> = document.tilesets.iter().map(|set| set.id).zip(0..).collect();
    groups.order_by(|(group, _)| {
        (group.set.map_or(usize::MAX, |set| order[&set]), group.slot, group.drop != 0, group.overhang != 0)
    });
    for (_, looks) in &mut groups {
        looks.sort_by_cached_key(|look| look.order(document));
    }
    groups
}

pub(super) fn arrange<'a>(
    document: &'a Document,
    looks: &[Look],
    extrude: u32,
    largest: u32,
    output: &mut Output,
) -> Vec<Sheet<'a>> {
    let mut sheets = Vec::new();
    for (group, looks) in groups(document, looks) {
        let set = group.set.and_then(|id| document.tilesets.find(id));
        let mut name =
            set.map_or(if group.is_event { "Characters" } else { "Shadows" }, |set| &set.name).to_owned();
        let slots = set.map_or(0, |set| set.slots().count());
        if let Some(slot) = group.slot.filter(|_| slots != 1) {
            name = format!("{name} {}", slot.name());
        }
        if group.is_event || set.is_some_and(|set| set.tile_size != group.size) {
            name = format!("{name} {}x{}", group.size.width, group.size.height);
        }
        let room = |side: u32| (largest / (side + 2 * extrude)).max(1);
        let most = Size::new(room(group.size.width), room(group.size.height));
        let usual = match group.slot {
            Some(slot) if slot.has_autotiles() => SHAPE_COLUMNS,
            Some(slot) => slot.columns(),
            None => set.and_then(|set| set.columns).unwrap_or(USUAL_COLUMNS),
        };
        let (batches, splits_autotile) = batches(document, &looks, most.area());
        if splits_autotile {
            let message = format!("an autotile's shapes do not fit into {largest} px, so it is no terrain.");
            output.lose(&name, message);
        }
        let several = batches.len() > 1;
        for (batch, number) in batches.into_iter().zip(1..) {
            let later =
                |&look: &Look| look.own_frames(document).into_iter().skip(1).map(move |frame| (look, frame));
            let (runs, mut cells) = (RunPlaces::new(document, set, batch.len(), most), Vec::new());
            for &look in &batch {
                cells.resize(cells.len().max(runs.least(look)), None);
                cells.push(Some((look, 0)));
            }
            cells.extend(batch.iter().flat_map(later).map(Some));
            let count = cells.len() as u32;
            let columns = usual.max(count.div_ceil(most.height)).min(most.width).min(count).max(1);
            let name = if several { format!("{name} {number}") } else { name.clone() };
            let picture = LookSheet { document, tile: group.size, extrude, columns, cells };
            let size = picture.size();
            if size.width.max(size.height) > largest {
                let message =
                    format!("its sheet has {size} px: a tile and its frames do not fit into {largest} px.");
                output.lose(&name, message);
            }
            sheets.push(Sheet { set, name, drop: group.drop, overhang: group.overhang, picture });
        }
    }
    sheets
}

/// Splits looks so that each stays with its frames and, where there is room, with its autotile's other shapes.
/// Also returns whether an autotile had to be split.
fn batches(document: &Document, looks: &[Look], room: u64) -> (Vec<Vec<Look>>, bool) {
    let (mut batches, mut used, mut parted) = (Vec::<Vec<Look>>::new(), room, false);
    for kind in looks.chunk_by(|a, b| a.with_shape(0) == b.with_shape(0)) {
        let each = kind[0].own_frames(document).len() as u64;
        let together = if each * kind.len() as u64 <= room { kind.len() } else { 1 };
        parted |= together < kind.len();
        for unit in kind.chunks(together) {
            let needed = each * unit.len() as u64;
            match batches.last_mut().filter(|_| used + needed <= room) {
                Some(batch) => {
                    batch.extend(unit);
                    used += needed;
                }
                None => {
                    batches.push(unit.to_vec());
                    used = needed;
                }
            }
        }
    }
    (batches, parted)
}

impl Sheet<'_> {
    /// The looks with their ids, in order. Their later frames come after all of them.
    pub fn looks(&self) -> impl Iterator<Item = (Look, u32)> {
        self.frames().take_while(|((_, frame), _)| *frame == 0).map(|((look, _), id)| (look, id))
    }

    /// Each frame of each look, with its id.
    pub fn frames(&self) -> impl Iterator<Item = ((Look, u32), u32)> {
        self.picture.cells.iter().zip(0..).filter_map(|(cell, id)| Some(((*cell)?, id)))
    }
}
