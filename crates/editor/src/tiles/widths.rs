//! A tileset's width, or the widths of its runs: setting them and guessing them.

use super::{Paging, set_mut};
use crate::{Editor, Refusal};
use retile_model::pace::Pacer;
use retile_model::{Arrangement, Bitmap, Document, Run, Size, Tileset, TilesetId, limits};
use retile_render::recovery::{Edges, Joins};
use retile_render::{Sprite, scaled};

const PREVIEW_SIDE: u32 = 512;

/// Whether the user can choose a set's width. RPG Maker's sheets and autotiles have theirs.
pub fn has_free_width(set: &Tileset) -> bool {
    set.maker.is_none()
        && !set.missing
        && set.tiles.len() > 1
        && set.tiles.iter().all(|tile| tile.autotile.is_none())
}

/// The runs that a set is laid out in. There is at least one.
pub fn runs_of(set: &Tileset) -> Vec<Run> {
    if set.runs.is_empty() {
        vec![Run::new(0, set.columns.unwrap_or(Paging::USUAL.width).max(1))]
    } else {
        set.runs.clone()
    }
}

/// The index of the run that holds a position.
pub fn run_at(runs: &[Run], position: usize) -> usize {
    runs.partition_point(|run| run.start as usize <= position).saturating_sub(1)
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WidthGuess {
    pub runs: Vec<Run>,
    /// Whether the tiles join clearly better than they do now.
    pub is_clear: bool,
}

impl WidthGuess {
    /// Such as `8 tiles wide`, or `3 runs, 8, 5 and 12 tiles wide`.
    pub fn summary(&self) -> String {
        let widths = Vec::from_iter(self.runs.iter().map(|run| run.columns.to_string()));
        match &widths[..] {
            [only] => format!("{only} tiles wide"),
            [first @ .., last] if first.len() < 6 => {
                format!("{} runs, {} and {last} tiles wide", widths.len(), first.join(", "))
            }
            _ => format!("{} runs of their own widths", widths.len()),
        }
    }
}

/// The widths at which a set's tiles join up. `None` where they do not.
pub async fn guess_widths(document: &Document, set: &Tileset) -> Option<WidthGuess> {
    if !has_free_width(set) {
        return None;
    }
    let effort = set.tile_size.area() / 16 + 1;
    let (mut edges, mut pacer) =
        (Vec::with_capacity(set.tiles.len()), Pacer::new(set.tiles.len() as u64 * effort));
    for tile in &set.tiles {
        edges.push(Edges::of(&Sprite::of(tile.id).draw(document)));
        pacer.count(effort).await;
    }
    let joins = Joins::of(&edges).await;
    let runs = Some(joins.runs().await).filter(|runs| !runs.is_empty())?;
    Some(WidthGuess { is_clear: joins.is_clearly_better(&runs, &runs_of(set)), runs })
}

/// The start of the sheet that some runs would give, reduced where it is wide.
pub async fn width_preview(document: &Document, set: &Tileset, runs: &[Run]) -> Bitmap {
    let (arrangement, tile) = (Arrangement::new(runs, set.tiles.len()), set.tile_size);
    let columns = runs.iter().map(|run| run.columns).max().unwrap_or(1);
    let shrink = |side: u32| (side / (columns * tile.width).div_ceil(PREVIEW_SIDE).max(1)).max(1);
    let cell = Size::new(shrink(tile.width), shrink(tile.height));
    let grid = Size::new(
        columns,
        (arrangement.places() as u32).div_ceil(columns).min(2 * PREVIEW_SIDE / cell.height),
    );
    let mut preview = Bitmap::new(Size::new(grid.width * cell.width, grid.height * cell.height));
    let mut pacer = Pacer::new(grid.area() * tile.area() / 16);
    for (at, position) in grid.rect().points().zip(arrangement.positions()) {
        let Some(position) = position else { continue };
        preview
            .paste(&scaled(&Sprite::of(set.tiles[position].id).draw(document), cell), cell.cell(at).origin());
        pacer.count(tile.area() / 16).await;
    }
    preview
}

impl Editor {
    fn change_runs(
        &mut self,
        step: &str,
        id: TilesetId,
        change: &dyn Fn(&mut Vec<Run>),
    ) -> Result<(), Refusal> {
        self.edit(step, |project| {
            let set = set_mut(project, id)?;
            if !has_free_width(set) {
                return Err(format!("the width of “{}” cannot be changed", set.name).into());
            }
            let mut runs = runs_of(set);
            change(&mut runs);
            if runs.is_empty() || runs.iter().any(|run| !(1..=limits::COLUMNS).contains(&run.columns)) {
                return Err("a width is from 1 to 4,096 tiles".into());
            }
            set.lay_out(&runs);
            if set.has_sound_runs() {
                Ok(())
            } else {
                Err("with these widths, the sheet would be too large".into())
            }
        })
    }

    /// Lays out a whole set. No tile changes its number.
    pub fn set_runs(&mut self, id: TilesetId, runs: &[Run]) -> Result<(), Refusal> {
        self.change_runs("Change width", id, &|all| runs.clone_into(all))
    }

    /// Changes the width of the run that holds a position.
    pub fn set_width(&mut self, id: TilesetId, position: usize, columns: u32) -> Result<(), Refusal> {
        self.change_runs("Change width", id, &|runs| {
            let index = run_at(runs, position);
            if runs[index].columns != columns {
                runs[index] = Run::new(runs[index].start, columns);
            }
        })
    }

    /// Lets the tiles from a position on start a row, with a width of their own.
    pub fn start_run(&mut self, id: TilesetId, position: usize) -> Result<(), Refusal> {
        self.change_runs("Start a run", id, &|runs| {
            let index = run_at(runs, position);
            if runs[index].start as usize != position {
                runs.insert(index + 1, Run::new(position as u32, runs[index].columns));
            }
        })
    }

    /// Makes the run that holds a position a part of the one before it.
    pub fn join_run(&mut self, id: TilesetId, position: usize) -> Result<(), Refusal> {
        self.change_runs("Join runs", id, &|runs| {
            if let index @ 1.. = run_at(runs, position) {
                runs.remove(index);
            }
        })
    }
}
