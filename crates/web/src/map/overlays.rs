//! What is drawn over a map but never into its picture: grid, collision, codes, regions and the start.

use super::space::{self, Space};
use super::start;
use crate::app::App;
use crate::canvas::{Camera, Surface, Texture, shapes};
use retile_editor::maps::{
    Mark, MarkMask, Tool, marked_cells, region_colour, shown_zone, terrain_gaps, tile_type_label,
};
use retile_model::{Cell, Collision, Map, Point, Rect, Rgba, css_colour};
use retile_render::MapShapes;
use std::sync::Arc;

pub const FONTS: [(&str, &str); 3] =
    [("Sans-serif", "system-ui, sans-serif"), ("Serif", "serif"), ("Monospace", "monospace")];
/// Cells smaller than this, in CSS pixels, are too many and too small to mark one by one.
const SMALLEST_CELL: f64 = 6.0;
/// Past this many labels in view, cells get a colour instead of their text.
const MOST_LABELS: usize = 2500;
/// Past this many zones in view, they lose their shapes, and colour their whole cells.
const MOST_SHAPES: usize = 6000;
/// Past this many cells in view, a staggered or hexagonal map has no grid, whose lines are drawn cell by cell.
const MOST_OUTLINED: u64 = 16_000;
/// The opacity of a colour that stands for marks too small or too many to draw.
const MASK_OPACITY: f64 = 0.7;
const TILE_TYPE: Rgba = [255, 255, 255, 128];
const TERRAIN_GAP: Rgba = [255, 42, 58, 102];

/// What the overlays keep from one frame to the next.
#[derive(Default)]
pub struct KeptMarks {
    /// What the tool in hand edits, as one small picture, for when the map is zoomed far out.
    mask: MarkMask,
    texture: Option<Texture>,
    /// The finder of collision shapes, with the revision of the project that it was made for.
    shapes: Option<(u32, MapShapes)>,
}

impl KeptMarks {
    fn draw_shapes(&mut self, app: &App, space: Space, map: &Map) {
        // A stroke changes only cells, which the finder does not keep.
        self.shapes.take_if(|(revision, _)| *revision != app.revisions.project && !app.map.tools.is_busy());
        let (_, finder) =
            self.shapes.get_or_insert_with(|| (app.revisions.project, MapShapes::new(app.document(), map)));
        let (seen, setting) = (space::seen(app), &app.settings.collision);
        let found = finder.within(app.document(), map, [seen.min, seen.max], MOST_SHAPES);
        // Too many to draw are left out together, since a part of them would look like all.
        if found.len() < MOST_SHAPES {
            shapes::draw(space.surface, &found, &|at| space.spot(at), setting.colour, setting.rgba()[3]);
        }
    }

    fn draw_distant(&mut self, app: &App, surface: &Surface, camera: Camera, map: &Arc<Map>) {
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
        surface.faded(MASK_OPACITY, || surface.draw(texture, camera.area(cells, map.tile_size)));
    }
}

pub fn draw(app: &App, space: Space, map: &Arc<Map>, kept: &mut KeptMarks) {
    mark_cells(app, space, map, kept);
    start::draw_marker(app, space, map);
}

fn mark_cells(app: &App, space: Space, map: &Arc<Map>, kept: &mut KeptMarks) {
    let (settings, Space { surface, camera, lattice }) = (&app.settings, space);
    let Some(cells) = lattice.cells_in(space::seen(app)) else { return };
    if space.cell_width() < SMALLEST_CELL {
        if lattice.is_orthogonal() {
            kept.draw_distant(app, surface, camera, map);
        }
        return;
    }
    if settings.grid.shown && lattice.is_orthogonal() {
        let (x, y) = space.cell(Point::default()).at(0.0, 0.0);
        surface.grid(Camera { x, y, ..camera }, cells, map.tile_size, &settings.grid.css());
    } else if settings.grid.shown && (lattice.stagger().is_none() || cells.size().area() <= MOST_OUTLINED) {
        space.trace_lines(lattice.grid_lines(cells));
        surface.stroke_path(&settings.grid.css(), 1.0);
    }
    // A tool always shows what it edits.
    let in_hand = |tool: Tool| app.map.tool_in_hand() == Some(tool);
    let (collision, coded) =
        (settings.collision.shown || in_hand(Tool::Collision), settings.codes.shown || in_hand(Tool::Code));
    let mut marked = if collision || coded { marked_cells(map, cells) } else { Vec::new() };
    marked.retain(|(at, _)| space.shows(*at));
    if settings.regions || in_hand(Tool::Region) {
        regions(space, map, cells);
    }
    if collision {
        zones(app, space, &marked);
        kept.draw_shapes(app, space, map);
    }
    if coded {
        codes(app, space, &marked);
    }
    if let Some((terrain, layer)) =
        app.map.tool_in_hand().and(app.map.tools.terrain_in_hand()).zip(app.view.layer)
    {
        let mut shown = cells.points().filter(|at| space.shows(*at));
        let gaps = terrain_gaps(app.document(), (map.id, layer), terrain, &mut shown);
        fill_zones(space, &Vec::from_iter(gaps.into_iter().map(|at| (at, Collision::Full))), TERRAIN_GAP);
    }
}

fn fill_zones(space: Space, zones: &[(Point, Collision)], colour: Rgba) {
    let Space { surface, lattice, .. } = space;
    if zones.len() > MOST_SHAPES {
        return space.tint(&Vec::from_iter(zones.iter().map(|&(at, _)| (at, colour))));
    }
    surface.context.begin_path();
    for &(at, zone) in zones {
        let outline = match zone {
            Collision::Full => lattice.cell_outline(at),
            _ => zone.outline().iter().map(|&(x, y)| lattice.within_cell(at, x.into(), y.into())).collect(),
        };
        space.trace(&outline, false);
    }
    surface.fill_path(&css_colour(colour));
}

/// Draws collision zones and RPG Toolkit's tile types.
pub fn zones(app: &App, space: Space, cells: &[(Point, Cell)]) {
    let zones = cells.iter().map(|&(at, cell)| (at, shown_zone(cell))).filter(|(_, zone)| !zone.is_none());
    fill_zones(space, &Vec::from_iter(zones), app.settings.collision.rgba());
    let labels = Vec::from_iter(cells.iter().filter_map(|&(at, cell)| Some((at, tile_type_label(cell)?))));
    if labels.len() > MOST_LABELS {
        return space.tint(&Vec::from_iter(labels.iter().map(|(at, _)| (*at, TILE_TYPE))));
    }
    space.surface.font(11.0, FONTS[0].1, "#fff");
    labels.iter().for_each(|(at, label)| write_on(space, *at, label));
}

pub fn codes(app: &App, space: Space, cells: &[(Point, Cell)]) {
    let (settings, surface) = (&app.settings, space.surface);
    let of_cell = |&(at, cell): &(Point, Cell)| {
        cell.codes.into_iter().zip([0.28, 0.72]).filter_map(move |(id, down)| Some((at, id?, down)))
    };
    let codes = Vec::from_iter(cells.iter().flat_map(of_cell));
    if codes.len() > MOST_LABELS {
        let tinted = Vec::from_iter(codes.iter().map(|&(at, ..)| (at, settings.codes.rgba())));
        return surface.faded(MASK_OPACITY, || space.tint(&tinted));
    }
    surface.font(
        settings.code_size.into(),
        FONTS[settings.code_font % FONTS.len()].1,
        &settings.codes.colour.to_string(),
    );
    surface.faded(f64::from(settings.codes.opacity) / 100.0, || {
        for (at, id, down) in codes {
            let area = space.cell(at);
            let code = app.document().code(id);
            code.into_iter()
                .for_each(|code| surface.write(&code.value, area.at(0.5, down), area.width * 2.0));
        }
    });
}

fn regions(space: Space, map: &Map, cells: Rect) {
    let regions = cells.points().map(|at| (at, map.regions.get(at)));
    let regions = Vec::from_iter(regions.filter(|&(at, region)| region != 0 && space.shows(at)));
    space.tint(&Vec::from_iter(regions.iter().map(|&(at, region)| (at, region_colour(region)))));
    if regions.len() <= MOST_LABELS {
        space.surface.font(11.0, FONTS[0].1, "#fff");
        regions.iter().for_each(|(at, region)| write_on(space, *at, &region.to_string()));
    }
}

fn write_on(space: Space, cell: Point, text: &str) {
    let area = space.cell(cell);
    space.surface.write(text, area.at(0.5, 0.5), area.width);
}
