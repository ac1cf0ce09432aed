//! A tileset's source sheets: how they are cut, which RPG Maker slots they fill, and newer art.

use crate::{Editor, Refusal};
use retile_formats::{described, maker};
use retile_model::maker::Slot;
use retile_model::{Image, Size, TilesetId};

impl Editor {
    /// Cuts a sheet afresh; possible while its `cut` is set.
    pub fn recut(&mut self, id: TilesetId, tile: Size, margin: u32, spacing: u32) -> Result<(), Refusal> {
        self.change("Cut sheet", |project| Ok(retile_formats::recut(project, id, tile, margin, spacing)?))
    }

    /// See [`maker::correct_sheet`].
    pub fn correct_sheet(
        &mut self,
        id: TilesetId,
        from: Option<Slot>,
        to: Option<Slot>,
        side: Option<u32>,
    ) -> Result<TilesetId, Refusal> {
        let step = if from == to { "Change tile size" } else { "Change slot" };
        self.change(step, |project| Ok(maker::correct_sheet(project, id, from, to, side)?))
    }

    /// See [`maker::put_sheet`].
    pub fn put_sheet(&mut self, id: TilesetId, slot: Slot, image: Image) -> Result<(), Refusal> {
        self.change(&format!("Set sheet {}", slot.name()), |project| {
            Ok(maker::put_sheet(project, id, slot, image)?)
        })
    }

    /// Its tiles leave the maps.
    pub fn remove_sheet(&mut self, id: TilesetId, slot: Slot) -> Result<(), Refusal> {
        self.change(&format!("Remove sheet {}", slot.name()), |project| {
            Ok(maker::remove_sheet(project, id, slot)?)
        })
    }

    /// See [`described::replace_art`].
    pub fn replace_art(&mut self, old: TilesetId, new: TilesetId) -> Result<(), Refusal> {
        self.change("Replace art", |project| Ok(described::replace_art(project, old, new)?))
    }
}
