//! Structures and their palettes, each known by its position.

use super::{checked_name, item, others, stamps, take};
use crate::{Editor, Refusal};
use retile_model::{Stamp, Structure, StructurePalette};
use std::sync::Arc;

const PALETTE: &str = "structure palette";

impl Editor {
    /// Saves a stamp to the palette of this name, which is made if need be. Returns both their positions.
    pub fn add_structure(
        &mut self,
        palette: &str,
        name: &str,
        stamp: Stamp,
    ) -> Result<(usize, usize), Refusal> {
        let stamp = stamps::current(self.project(), &stamp);
        if stamps::is_blank(&stamp) {
            return Err("there is nothing in the selection on this layer".into());
        }
        self.change_palettes("New structure", |palettes| {
            let palette = checked_name(PALETTE, palette, [])?;
            let known = palettes.iter().position(|other| other.name.to_lowercase() == palette.to_lowercase());
            let position = known.unwrap_or_else(|| {
                palettes.push(StructurePalette { name: palette, ..Default::default() });
                palettes.len() - 1
            });
            let structures = &mut palettes[position].structures;
            structures.push(Structure { name: checked_name("structure", name, [])?, stamp });
            Ok((position, structures.len() - 1))
        })
    }

    pub fn rename_structure(&mut self, palette: usize, structure: usize, name: &str) -> Result<(), Refusal> {
        self.change_palettes("Rename structure", |palettes| {
            let structures = &mut item(palettes, palette, PALETTE)?.structures;
            item(structures, structure, "structure")?.name = checked_name("structure", name, [])?;
            Ok(())
        })
    }

    pub fn delete_structure(&mut self, palette: usize, structure: usize) -> Result<(), Refusal> {
        self.change_palettes("Delete structure", |palettes| {
            take(&mut item(palettes, palette, PALETTE)?.structures, structure, "structure").map(drop)
        })
    }

    pub fn rename_structure_palette(&mut self, palette: usize, name: &str) -> Result<(), Refusal> {
        self.change_palettes("Rename structure palette", |palettes| {
            let name = checked_name(PALETTE, name, others(palettes, palette).map(|other| &other.name))?;
            item(palettes, palette, PALETTE)?.name = name;
            Ok(())
        })
    }

    pub fn set_structure_palette_hidden(&mut self, palette: usize, hidden: bool) -> Result<(), Refusal> {
        let step = if hidden { "Hide structure palette" } else { "Show structure palette" };
        self.change_palettes(step, |palettes| {
            item(palettes, palette, PALETTE)?.hidden = hidden;
            Ok(())
        })
    }

    pub fn delete_structure_palette(&mut self, palette: usize) -> Result<(), Refusal> {
        self.change_palettes("Delete structure palette", |palettes| {
            take(palettes, palette, PALETTE).map(drop)
        })
    }

    fn change_palettes<T>(
        &mut self,
        step: &str,
        change: impl FnOnce(&mut Vec<StructurePalette>) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        self.change(step, |project| change(Arc::make_mut(&mut project.structures)))
    }
}
