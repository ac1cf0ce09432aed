//! The walls of a map's scene that belong to no tile, and what lies past its edges.

use super::scene::SceneFile;
use super::shapes::{add_lines, add_shape, edges};
use super::syntax::{ROOT, quoted, whole_vector};
use crate::baking::{loose_walls, runs, side_bars, zone_of_tile};
use retile_model::maker::Flags;
use retile_model::tile_shapes::zone_corners;
use retile_model::{Collision, Drawing, Grid, Neighbour, Passage, Point, Position, Projection, Rect, Size};

impl SceneFile<'_> {
    pub fn walls(&mut self, shift: Position) {
        let (shapes, rim) = (self.wall_shapes(), self.rim());
        if shapes.is_empty() && rim.is_empty() {
            return;
        }
        let (body, layout) = (self.file.node(ROOT, "Walls", "StaticBody2D"), self.layout());
        self.file.body.position(shift);
        for (cell, corners) in shapes {
            let corners = match layout.projection() {
                Projection::Orthogonal => corners,
                _ => self.grid.on_cell(layout, &corners, self.grid.cell),
            };
            add_shape(&mut self.file, &body, layout.cell_origin(cell), &corners, true);
        }
        add_lines(&mut self.file, &body, &rim);
    }

    /// A dictionary for each neighbour: its scene, its area in this map's cells, and the walls along the shared edge.
    pub fn neighbours(&self) -> Vec<String> {
        let map = self.plan.map;
        let describe = |neighbour: &Neighbour| {
            let next = self.document.map((self.destinations.find_map)(&neighbour.map)?)?;
            let (path, area) =
                (&self.destinations.find(&neighbour.map)?.path, neighbour.area(map.size, next.size));
            let passage = Passage::of(self.document, next);
            let edge = area.intersection(map.size.rect().grown(1)).into_iter().flat_map(Rect::points);
            let walls =
                edge.filter(|at| passage.closed_sides(*at - area.origin()) == Flags::SIDES).map(whole_vector);
            let (path, Rect { x, y, width, height }, walls) =
                (quoted(path), area, Vec::from_iter(walls).join(", "));
            Some(format!(
                "{{\"map\": {path}, \"area\": Rect2i({x}, {y}, {width}, {height}), \"walls\": [{walls}]}}"
            ))
        };
        map.neighbours.iter().filter_map(describe).collect()
    }

    /// Lists each shape with its first cell, as if cells were rectangles.
    fn wall_shapes(&self) -> Vec<(Point, Vec<Position>)> {
        let map = self.plan.map;
        let pixels = |cells: Rect| Size::new(cells.width * map.tile_size.width, map.tile_size.height).rect();
        let (mut solid, mut shapes) = (Grid::new(map.size), Vec::new());
        let storeys = if map.drawing == Drawing::Stretched { 1 } else { usize::MAX };
        let cells = map.tile_layers().take(storeys).flat_map(|layer| layer.cells().filled());
        for (at, cell) in cells.filter(|(_, cell)| !cell.collision.is_none() || cell.tile_type == 1) {
            match cell.collision {
                zone if zone == zone_of_tile(self.document, cell) && cell.tile_type != 1 => {}
                Collision::Full | Collision::None => solid.set(at, 1),
                zone => shapes.push((at, zone_corners(zone, map.tile_size.rect()))),
            }
        }
        for (cells, _) in runs(&solid, |_| self.grid.projection == Projection::Orthogonal) {
            shapes.push((cells.origin(), zone_corners(Collision::Full, pixels(cells))));
        }
        for wall in loose_walls(self.document, map) {
            let bars = side_bars(wall.sides, pixels(wall.cells)).into_iter();
            shapes.extend(bars.map(|bar| (wall.cells.origin(), zone_corners(Collision::Full, bar))));
        }
        shapes
    }

    /// The outer sides of a map whose cells do not fill its picture, so that nobody walks off them.
    fn rim(&self) -> Vec<(Position, Position)> {
        let (map, layout, cells) = (self.plan.map, self.layout(), self.plan.map.size.rect());
        if map.projection == Projection::Orthogonal || map.loops.contains(&true) || !map.neighbours.is_empty()
        {
            return Vec::new();
        }
        let is_outer = |cell: &Point| {
            [0, cells.right() - 1].contains(&cell.x) || [0, cells.bottom() - 1].contains(&cell.y)
        };
        let outer_sides = |cell: Point| {
            let inner: Vec<_> =
                layout.neighbours(cell).into_iter().filter(|other| cells.contains(*other)).collect();
            let is_shared = |&(from, to): &(Position, Position)| {
                let mut outlines = inner.iter().map(|&other| layout.cell_outline(other));
                let has = |outline: &[Position], corner: Position| {
                    outline.iter().any(|&at| (at - corner).rounded() == Point::default())
                };
                outlines.any(|outline| has(&outline, from) && has(&outline, to))
            };
            edges(&layout.cell_outline(cell), true).filter(|side| !is_shared(side)).collect::<Vec<_>>()
        };
        cells.points().filter(is_outer).flat_map(outer_sides).collect()
    }
}
