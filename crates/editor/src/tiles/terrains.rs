//! Marking the tiles of a plain sheet as terrains. Places in a tile run from 0 to 1.

use super::{BlockLayout, SET_GONE, Selection, find_set, locate};
use crate::maps::TerrainChoice;
use crate::{Editor, Refusal};
use retile_model::autotile::Style;
use retile_model::terrain::{Marks, Piece, Terrain, TerrainKind, TerrainSet, marks_of};
use retile_model::{Document, Position, Rgb, TileId, TilesetId};
use std::collections::BTreeSet;

/// These colours are easy to tell apart over any art.
const COLOURS: [[u8; 3]; 6] =
    [[255, 64, 64], [64, 200, 64], [64, 128, 255], [255, 200, 0], [220, 64, 220], [0, 210, 210]];
const GONE: &str = "that terrain is no longer there";

/// The middle of a mark, clockwise from the top edge.
pub fn mark_place(mark: usize) -> Position {
    let (x, y) = [(1, 0), (2, 0), (2, 1), (2, 2), (1, 2), (0, 2), (0, 1), (0, 0)][mark];
    Position::new((f64::from(x) + 0.5) / 3.0, (f64::from(y) + 0.5) / 3.0)
}

/// The mark of this kind of set that is nearest to a place.
pub fn mark_at(kind: TerrainKind, at: Position) -> usize {
    let distance =
        |mark: &usize| ((mark_place(*mark) - at).x().hypot((mark_place(*mark) - at).y()) * 1000.0) as u32;
    (0..8).filter(|&mark| kind.counts(mark)).min_by_key(distance).unwrap_or(0)
}

/// The marks that no tile has, of those that a terrain needs to meet what some piece has it meet.
pub fn missing_pieces(set: &TerrainSet, terrain: u8) -> Vec<Marks> {
    let counted = |marks| set.kind.counted(marks);
    let present: BTreeSet<Marks> = set.pieces.iter().map(|piece| counted(piece.marks)).collect();
    let beside = present
        .iter()
        .filter(|marks| marks.contains(&terrain))
        .flat_map(|marks| (0..8).filter(|&at| set.kind.counts(at)).map(|at| marks[at]));
    let others: BTreeSet<u8> =
        beside.filter(|other| *other != terrain).chain(set.by_cell.then_some(0)).collect();
    let shapes: Vec<Marks> = match set.kind {
        TerrainKind::Mixed => (0..47).map(|shape| marks_of(Style::Floor, shape)).collect(),
        _ => (0..16).map(|bits: u8| std::array::from_fn(|at| bits >> (at / 2) & 1)).collect(),
    };
    let needed = others.iter().flat_map(|&other| {
        shapes.iter().map(move |shape| counted(shape.map(|own| if own == 1 { terrain } else { other })))
    });
    needed
        .filter(|marks| !present.contains(marks) && (set.by_cell || *marks != [0; 8]))
        .collect::<BTreeSet<_>>()
        .into_iter()
        .collect()
}

fn new_terrain(document: &Document, tileset: TilesetId, name: &str) -> Result<Terrain, Refusal> {
    let count: usize = find_set(document, tileset)?.terrains.iter().map(|set| set.terrains.len()).sum();
    Ok(Terrain::new(
        Some(name.trim()).filter(|name| !name.is_empty()).ok_or("a terrain needs a name")?,
        Rgb(COLOURS[count % COLOURS.len()]),
    ))
}

impl Editor {
    /// Makes a terrain of the selected tiles, which lie in a sheet of so many columns.
    pub fn mark_terrain_block(
        &mut self,
        selection: &Selection,
        columns: u32,
        layout: BlockLayout,
        name: &str,
    ) -> Result<TerrainChoice, Refusal> {
        self.edit("Make terrain", |document| {
            let pieces = layout.pieces(document, selection, columns)?;
            let tileset = locate(document, pieces.first().ok_or("select the terrain's tiles first")?.tile)?.0;
            let (tileset, position) = (tileset.id, tileset.terrains.len());
            let set = TerrainSet {
                name: name.trim().to_owned(),
                kind: layout.kind,
                by_cell: true,
                pieces,
                terrains: vec![new_terrain(document, tileset, name)?],
                ..TerrainSet::default()
            };
            document.terrains_mut(tileset).ok_or(SET_GONE)?.push(set);
            Ok(TerrainChoice { tileset, set: position, terrain: 1 })
        })
    }

    /// Adds a terrain whose marks are still to be painted. It joins the set of its kind, so that it can meet those.
    pub fn add_terrain(
        &mut self,
        tileset: TilesetId,
        kind: TerrainKind,
        name: &str,
    ) -> Result<TerrainChoice, Refusal> {
        self.edit("Add terrain", |document| {
            let terrain = new_terrain(document, tileset, name)?;
            let sets = document.terrains_mut(tileset).ok_or(SET_GONE)?;
            let position = sets
                .iter()
                .position(|set| !set.by_cell && set.kind == kind && set.terrains.len() < 254)
                .unwrap_or(sets.len());
            if position == sets.len() {
                sets.push(TerrainSet { name: terrain.name.clone(), kind, ..TerrainSet::default() });
            }
            sets[position].terrains.push(terrain);
            Ok(TerrainChoice { tileset, set: position, terrain: sets[position].terrains.len() as u8 })
        })
    }

    fn change_terrain(
        &mut self,
        step: &str,
        choice: TerrainChoice,
        change: impl FnOnce(&mut TerrainSet),
    ) -> Result<(), Refusal> {
        self.edit(step, |document| {
            choice.find(document).ok_or(GONE)?;
            let sets = document.terrains_mut(choice.tileset).ok_or(SET_GONE)?;
            change(&mut sets[choice.set]);
            sets.retain(|set| !set.terrains.is_empty());
            Ok(())
        })
    }

    pub fn rename_terrain(&mut self, choice: TerrainChoice, name: &str) -> Result<(), Refusal> {
        let name = new_terrain(self.document(), choice.tileset, name)?.name;
        self.change_terrain("Rename terrain", choice, |set| {
            set.terrains[usize::from(choice.terrain) - 1].name = name
        })
    }

    /// The tiles and the maps stay as they are.
    pub fn delete_terrain(&mut self, choice: TerrainChoice) -> Result<(), Refusal> {
        self.change_terrain("Delete terrain", choice, |set| {
            set.terrains.remove(usize::from(choice.terrain) - 1);
            let renumbered =
                |mark: u8| if mark == choice.terrain { 0 } else { mark - u8::from(mark > choice.terrain) };
            set.pieces.iter_mut().for_each(|piece| piece.marks = piece.marks.map(renumbered));
            set.pieces.retain(|piece| piece.marks != [0; 8]);
        })
    }

    /// Gives an edge or a corner of a tile to a terrain, or takes it from any. Clearing a tile that has no marks takes it out of the set.
    pub fn set_terrain_mark(
        &mut self,
        choice: TerrainChoice,
        tile: TileId,
        mark: usize,
        is_set: bool,
    ) -> Result<(), Refusal> {
        locate(self.document(), tile)?;
        self.change_terrain("Mark terrain", choice, |set| {
            let position = set.pieces.iter().position(|piece| piece.tile == tile).unwrap_or_else(|| {
                set.pieces.push(Piece::new(tile, [0; 8]));
                set.pieces.len() - 1
            });
            let before = set.pieces[position].marks;
            set.pieces[position].marks[mark] = if is_set { choice.terrain } else { 0 };
            if set.pieces[position].marks == [0; 8] && (!set.by_cell || before == [0; 8]) {
                set.pieces.remove(position);
            }
        })
    }
}
