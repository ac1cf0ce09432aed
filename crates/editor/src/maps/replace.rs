//! Replacing a tile all over a map or a project.

use super::canvas::{Canvas, own_zone};
use super::layers::check_editable;
use super::lookup::{find_map, find_map_mut, gone};
use crate::{Editor, Refusal};
use retile_model::{Cell, MapId, TileId};

impl Editor {
    /// Swaps one tile for another on the layers of one map, or of all, that are neither locked nor hidden.
    /// Returns how many cells changed.
    pub fn replace_everywhere(
        &mut self,
        old: TileId,
        new: TileId,
        map: Option<MapId>,
    ) -> Result<usize, Refusal> {
        self.change("Replace tile", |project| {
            let tilesets = project.tilesets.clone();
            tilesets.tile(new).ok_or_else(|| gone("tile"))?;
            if old == new {
                return Err("choose another tile to replace this one with".into());
            }
            let maps = match map {
                Some(map) => vec![find_map(project, map)?.id],
                None => project.maps.iter().map(|map| map.id).collect(),
            };
            let mut count = 0;
            for id in maps {
                if !find_map(project, id)?.used_tiles().contains(&old) {
                    continue;
                }
                for layer in
                    find_map_mut(project, id)?.layers.iter_mut().filter(|layer| check_editable(layer).is_ok())
                {
                    let before = layer.cells.clone();
                    Canvas::on(&tilesets, &mut layer.cells, true, |canvas| {
                        for (at, cell) in before.filled().filter(|(_, cell)| cell.tile == Some(old)) {
                            let top = Cell { orientation: cell.orientation, ..Cell::of(new) };
                            canvas.lay(at, Cell { collision: own_zone(&tilesets, top), ..top });
                            count += 1;
                        }
                    });
                }
            }
            if count == 0 {
                Err("that tile is only on locked or hidden layers, if on any".into())
            } else {
                Ok(count)
            }
        })
    }
}
