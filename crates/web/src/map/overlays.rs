//! What is drawn over a map but never into its picture: grid, collision, codes and regions.

use super::space::{self, Space};
use crate::app::App;
use crate::canvas::{Camera, Surface, Texture};
use retile_editor::maps::{Mark, MarkMask, Tool, marked_cells, shown_zone, terrain_gaps, tile_type_label};
use retile_model::{Cell, Collision, Map, Point, Rect};
use std::sync::Arc;

pub const FONTS: [(&str, &str); 3] =
    [("Sans-serif", "system-ui, sans-serif"), ("Serif", "serif"), ("Monospace", "monospace")];
/// Cells smaller than this, in CSS pixels, are too many and too small to mark one by one.
const SMALLEST_CELL: f64 = 6.0;

/// What the tool in hand edits, as one small picture, for when the map is zoomed far out.
#[derive(Default)]
pub struct DistantMarks {
    mask: MarkMask,
    texture: Option<Texture>,
}

impl DistantMarks {
    fn draw(&mut self, app: &App, surface: &Surface, camera: Camera, map: &Arc<Map>) {
        let (mark, colour) = match app.map.tool_in_hand() {
            Some(Tool::Collision) => (Mark::Collision, app.settings.collision.colour),
            Some(Tool::Code) => (Mark::Code, app.settings.codes.colour),
            Some(Tool::Region) => (Mark::Region, app.settings.codes.colour),
            _ => return,
        };
        let (size, step) = (MarkMask::size(map), MarkMask::cells_a_pixel(map));
        self.texture.take_if(|texture| texture.size() != size);
        let texture = self.texture.get_or_insert_with(|| Texture::new(size));
        self.mask.update(map, mark, colour.opaque()).iter().for_each(|(at, part)| texture.put(part, *at));
        let cells = Rect::new(0, 0, size.width * step, size.height * step);
        surface.faded(0.7, || surface.draw(texture, camera.area(cells, map.tile_size)));
    }
}

pub fn draw(app: &App, space: Space, map: &Arc<Map>, distant: &mut DistantMarks) {
    let (settings, Space { surface, camera, lattice }) = (&app.settings, space);
    let Some(cells) = lattice.cells_in(space::seen(app)) else { return };
    if space.cell_width() < SMALLEST_CELL {
        if lattice.is_orthogonal() {
            distant.draw(app, surface, camera, map);
        }
        return;
    }
    if settings.grid.shown && lattice.is_orthogonal() {
        let (x, y) = space.cell(Point::default()).at(0.0, 0.0);
        surface.grid(Camera { x, y, ..camera }, cells, map.tile_size, &settings.grid.css());
    } else if settings.grid.shown {
        space.trace_lines(lattice.grid_lines(cells));
        surface.stroke_path(&settings.grid.css(), 1.0);
    }
    // A tool always shows what it edits.
    let in_hand = |tool: Tool| app.map.tool_in_hand() == Some(tool);
    let (collision, coded) =
        (settings.collision.shown || in_hand(Tool::Collision), settings.codes.shown || in_hand(Tool::Code));
    let marked = if collision || coded { marked_cells(map, cells) } else { Vec::new() };
    if settings.regions || in_hand(Tool::Region) {
        regions(space, map, cells);
    }
    if collision {
        zones(app, space, &marked);
    }
    if coded {
        codes(app, space, &marked);
    }
    if let Some((terrain, layer)) =
        app.map.tool_in_hand().and(app.map.tools.terrain_in_hand()).zip(app.view.layer)
    {
        space.fill_cells(terrain_gaps(app.document(), (map.id, layer), terrain, cells), "#ff2a3a66");
    }
}

/// Collision zones, and RPG Toolkit's tile types.
pub fn zones(app: &App, space: Space, cells: &[(Point, Cell)]) {
    let Space { surface, lattice, .. } = space;
    surface.context.begin_path();
    for &(at, cell) in cells {
        let outline = match shown_zone(cell) {
            Collision::Full => lattice.cell_outline(at),
            zone => {
                zone.outline().iter().map(|&(x, y)| lattice.within_cell(at, x.into(), y.into())).collect()
            }
        };
        space.trace(&outline, false);
    }
    surface.fill_path(&app.settings.collision.css());
    surface.font(11.0, FONTS[0].1, "#fff");
    for (area, label) in
        cells.iter().filter_map(|(at, cell)| Some((space.cell(*at), tile_type_label(*cell)?)))
    {
        surface.write(&label, area.at(0.5, 0.5), area.width);
    }
}

pub fn codes(app: &App, space: Space, cells: &[(Point, Cell)]) {
    let (settings, surface) = (&app.settings, space.surface);
    surface.font(
        settings.code_size.into(),
        FONTS[settings.code_font % FONTS.len()].1,
        &settings.codes.colour.to_string(),
    );
    surface.faded(f64::from(settings.codes.opacity) / 100.0, || {
        for (at, cell) in cells {
            for (code, down) in cell
                .codes
                .iter()
                .zip([0.28, 0.72])
                .filter_map(|(id, down)| Some((app.project().code((*id)?)?, down)))
            {
                surface.write(&code.value, space.cell(*at).at(0.5, down), space.cell(*at).width * 2.0);
            }
        }
    });
}

fn regions(space: Space, map: &Map, cells: Rect) {
    let marked: Vec<_> = cells
        .points()
        .map(|at| (space.cell(at), map.regions.get(at)))
        .filter(|(_, region)| *region != 0)
        .collect();
    for (area, region) in &marked {
        space.surface.fill(*area, &format!("hsl({} 80% 55% / 45%)", u32::from(*region) * 47 % 360));
    }
    space.surface.font(11.0, FONTS[0].1, "#fff");
    marked
        .into_iter()
        .for_each(|(area, region)| space.surface.write(&region.to_string(), area.at(0.5, 0.5), area.width));
}
