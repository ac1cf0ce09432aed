//! Writing cells into a layer while keeping autotiles' edges right.

use super::layers::{check_editable, position};
use super::{find_map, find_map_mut};
use crate::{Editor, Refusal};
use retile_model::autotile::Style;
use retile_model::{
    Cell, Collision, Grid, LayerId, MapId, Orientation, Point, Project, Rect, TileId, Tilesets,
};

const RECENT: usize = 256;

fn style(tilesets: &Tilesets, tile: Option<TileId>) -> Option<Style> {
    tilesets.tile(tile?)?.autotile
}

/// Gives an autotile the shape that its neighbours call for. Past the map's edge counts as the same kind.
pub(super) fn fit_shape(tilesets: &Tilesets, cells: &mut Grid<Cell>, at: Point) {
    let cell = cells.get(at);
    let Some(style) = style(tilesets, cell.tile) else { return };
    let same = |near: Point| !cells.size().rect().contains(near) || cells.get(near).tile == cell.tile;
    let shape = style.shape(|x, y| same(at.offset(x, y)));
    cells.set(at, Cell { shape, orientation: Orientation::UPRIGHT, ..cell });
}

pub(super) struct Canvas<'a> {
    tilesets: &'a Tilesets,
    pub cells: &'a mut Grid<Cell>,
    /// The places where an autotile came or went, each with the tile that was there.
    touched: Vec<(Point, Option<TileId>)>,
    /// Whether tiles met lately are autotiles, each in a place given by its id. A fill asks millions of times.
    recent: [(Option<TileId>, bool); RECENT],
}

impl Canvas<'_> {
    /// Lets `paint` write to a layer that is neither locked nor hidden.
    pub fn edit<T>(
        project: &mut Project,
        (map, layer): (MapId, LayerId),
        fit_edges: bool,
        paint: impl FnOnce(&mut Canvas) -> T,
    ) -> Result<T, Refusal> {
        let tilesets = project.tilesets.clone();
        let map = find_map_mut(project, map)?;
        let position = position(map, layer)?;
        check_editable(&map.layers[position])?;
        Ok(Canvas::on(&tilesets, &mut map.layers[position].cells, fit_edges, paint))
    }

    pub fn on<T>(
        tilesets: &Tilesets,
        cells: &mut Grid<Cell>,
        fit_edges: bool,
        paint: impl FnOnce(&mut Canvas) -> T,
    ) -> T {
        let mut canvas = Canvas { tilesets, cells, touched: Vec::new(), recent: [(None, false); RECENT] };
        let result = paint(&mut canvas);
        if fit_edges {
            canvas.fit_edges();
        }
        result
    }

    fn is_autotile(&mut self, tile: Option<TileId>) -> bool {
        let known = &mut self.recent[tile.map_or(0, TileId::get) as usize % RECENT];
        if known.0 != tile {
            *known = (tile, style(self.tilesets, tile).is_some());
        }
        known.1
    }

    /// Replaces all that a cell holds.
    pub fn set(&mut self, at: Point, cell: Cell) {
        let old = self.cells.get(at).tile;
        if (self.is_autotile(old) || self.is_autotile(cell.tile)) && self.cells.size().rect().contains(at) {
            self.touched.push((at, old));
        }
        self.cells.set(at, cell);
    }

    /// Lays `top` over a cell, which keeps whatever `top` lacks, except a zone that came with its old tile.
    pub fn lay(&mut self, at: Point, top: Cell) {
        let mut cell = self.cells.get(at);
        if top.tile.is_some() {
            if !cell.collision.is_none() && cell.collision == own_zone(self.tilesets, cell) {
                cell.collision = Collision::None;
            }
            cell = Cell { tile: top.tile, shape: top.shape, orientation: top.orientation, ..cell };
        } else if top == Cell::default() {
            return;
        }
        if !top.collision.is_none() {
            cell.collision = top.collision;
        }
        if top.codes != [None; 2] {
            cell.codes = top.codes;
        }
        if top.tile_type != 0 {
            cell.tile_type = top.tile_type;
        }
        self.set(at, cell);
    }

    pub fn clear(&mut self, area: Rect) {
        let inside = area.intersection(self.cells.size().rect());
        inside.into_iter().flat_map(Rect::points).for_each(|at| self.set(at, Cell::default()));
    }

    /// Neighbours of any other kind see no difference, so shapes that were placed by hand there stay.
    fn fit_edges(&mut self) {
        if self.touched.is_empty() {
            return;
        }
        let mut due = Grid::<bool>::new(self.cells.size());
        for &(at, old) in &self.touched {
            let new = self.cells.get(at).tile;
            for near in Rect::spanning(at, at).grown(u32::from(old != new)).points() {
                if !due.get(near) && [old, new].contains(&self.cells.get(near).tile) {
                    due.set(near, true);
                    fit_shape(self.tilesets, self.cells, near);
                }
            }
        }
    }
}

/// The collision zone that a cell's tile brings with it.
pub(super) fn own_zone(tilesets: &Tilesets, cell: Cell) -> Collision {
    let tile = cell.tile.and_then(|tile| tilesets.tile(tile));
    tile.map_or(Collision::None, |tile| tile.attributes.collision.oriented(cell.orientation))
}

impl Editor {
    /// Swaps one tile for another on every unlocked layer of one map, or of all. Returns how many cells changed.
    pub fn replace_everywhere(
        &mut self,
        old: TileId,
        new: TileId,
        map: Option<MapId>,
    ) -> Result<usize, Refusal> {
        self.change("Replace tile", |project| {
            let tilesets = project.tilesets.clone();
            tilesets.tile(new).ok_or_else(|| super::gone("tile"))?;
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
                for layer in find_map_mut(project, id)?.layers.iter_mut().filter(|layer| !layer.locked) {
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
            if count == 0 { Err("that tile is on no unlocked layer".into()) } else { Ok(count) }
        })
    }
}
