//! Editing tilesets, tiles, pixels and animations. The actions are methods of [`crate::Editor`].

mod animation;
mod arrange;
mod collision;
mod colours;
mod download;
mod duplicates;
mod fields;
mod flags;
mod form;
mod images;
mod joined;
mod paging;
mod pixels;
mod redraw;
mod replacing;
mod selection;
mod shape_flags;
mod sheet_update;
mod sheets;
mod silhouette;
mod snap;
mod solid;
mod terrain_layouts;
mod terrains;
mod tilesets;
mod transform;
mod usage;
mod widths;

pub use animation::{FRAME_WAITS, frame_sources};
pub(crate) use arrange::{insert, with_other_key};
pub use collision::{ShapeChange, ShapeEditor, one_way};
pub use colours::{colours, palette, starting_colour, suggest_key};
pub use download::Download;
pub use duplicates::{duplicate_tiles, interchangeable};
pub use fields::{FieldKind, FieldValue, GroupId};
pub use flags::{FlagMode, Mark, marks};
pub use form::{Field, Group, form, tile_fields};
pub use images::{Added, Fit, ImageRow, Sizing, Transparency};
pub use paging::Paging;
pub use pixels::{PixelEditor, PixelTool};
pub use replacing::{Choice, Effect, Previews, Replacement, Target, repaint, replacements};
pub use selection::{Pick, Selection};
pub use sheet_update::SheetParts;
pub use snap::SnapGrid;
pub use solid::solid_part;
pub use terrain_layouts::{BlockLayout, kind_picture};
pub use terrains::{mark_at, mark_place, missing_pieces};
pub use tilesets::{MAKER_MODES, ProjectProperties};
pub use transform::Transform;
pub use usage::{Use, recut_tiles, unused_tiles, uses};
pub use widths::{WidthGuess, guess_widths, has_free_width, run_at, runs_of, width_preview};

use crate::Refusal;
use retile_model::{Document, Tile, TileId, Tileset, TilesetId};

const SET_GONE: &str = "that tileset is no longer in the project";
const TILE_GONE: &str = "that tile is no longer in the project";

fn find_set(project: &Document, id: TilesetId) -> Result<&Tileset, Refusal> {
    Ok(project.tilesets.find(id).ok_or(SET_GONE)?)
}

fn set_mut(project: &mut Document, id: TilesetId) -> Result<&mut Tileset, Refusal> {
    Ok(project.tilesets.find_mut(id).ok_or(SET_GONE)?)
}

fn locate(project: &Document, id: TileId) -> Result<(&Tileset, &Tile), Refusal> {
    let (set, position) = project.tilesets.locate(id).ok_or(TILE_GONE)?;
    Ok((set, &set.tiles[position]))
}

fn tile_mut(project: &mut Document, id: TileId) -> Result<&mut Tile, Refusal> {
    Ok(project.tilesets.tile_mut(id).ok_or(TILE_GONE)?)
}

/// A tileset whose tiles or their art are about to change, after which it is no plain cut of its image.
fn reshaped(project: &mut Document, id: TilesetId) -> Result<&mut Tileset, Refusal> {
    let set = set_mut(project, id)?;
    if set.missing {
        // Its placeholders are matched to the file's tiles by their places.
        return Err(format!(
            "a placeholder stands in for {}; open that file before changing its tiles",
            set.path
        )
        .into());
    }
    set.leave_cut();
    Ok(set)
}

/// A tile whose art is about to change.
fn redrawn(project: &mut Document, id: TileId) -> Result<&mut Tile, Refusal> {
    let (set, position) = project.tilesets.locate(id).ok_or(TILE_GONE)?;
    Ok(&mut reshaped(project, set.id)?.tiles[position])
}

/// `Delete tile`, `Delete 3 tiles`.
fn step_name(verb: &str, count: usize, noun: &str) -> String {
    if count == 1 { format!("{verb} {noun}") } else { format!("{verb} {count} {noun}s") }
}
