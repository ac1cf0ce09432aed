//! A tileset's source sheets: how they are cut, which RPG Maker slots they fill, and newer art.

use crate::{Editor, Refusal};
use retile_formats::{described, maker};
use retile_model::maker::Slot;
use retile_model::{Image, ImageId, Project, Size, TilesetId};
use std::collections::BTreeMap;

/// The images of `before` that a drop has brought another version of, each with that version.
pub fn redrawn_images(before: &Project, after: &Project) -> Vec<(ImageId, Image)> {
    let name = |image: &Image| retile_formats::paths::file_name(&image.path).to_lowercase();
    let is_drawn = |(_, image): &(&ImageId, &std::sync::Arc<Image>)| {
        matches!(image.pixels, retile_model::Pixels::Decoded { .. }) && !image.path.is_empty()
    };
    let old: BTreeMap<String, ImageId> =
        before.images.iter().filter(is_drawn).map(|(&id, image)| (name(image), id)).collect();
    let new = after.images.iter().filter(|(id, _)| before.image(**id).is_none()).filter(is_drawn);
    new.filter_map(|(_, image)| Some((*old.get(&name(image))?, Image::clone(image))))
        .filter(|(id, image)| before.image(*id).is_some_and(|old| old.pixels != image.pixels))
        .collect()
}

impl Editor {
    /// Gives images new pixels. A plain sheet that has grown gains tiles, and all else stays.
    #[doc(hidden)]
    pub fn replace_images(&mut self, images: &[(ImageId, Image)]) -> Result<(), Refusal> {
        self.edit("Replace image", |document| {
            for (id, image) in images {
                let old = document.image(*id).ok_or("that image is no longer in the project")?.clone();
                document.set_image(*id, Image { path: old.path.clone(), ..image.clone() });
                maker::reassemble(document, *id);
                let has_grown =
                    old.size().zip(image.size()).is_some_and(|(old, new)| new != old && new.max(old) == new);
                let cuts: Vec<_> = document
                    .tilesets
                    .iter()
                    .filter_map(|set| {
                        Some((set.id, set.tile_size, set.cut.filter(|cut| has_grown && cut.image == *id)?))
                    })
                    .collect();
                cuts.into_iter().try_for_each(|(set, tile, cut)| {
                    retile_formats::recut(document, set, tile, cut.margin, cut.spacing)
                })?;
            }
            Ok(())
        })
    }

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
