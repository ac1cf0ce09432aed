//! What is drawn over a map but never into its picture: grid, collision, codes, regions and objects.

use crate::app::App;
use crate::canvas::{Area, Camera, Surface, Texture};
use retile_editor::maps::{Mark, MarkMask, Tool, marked_cells, shown_zone, tile_type_label};
use retile_model::{Cell, Map, MapObject, ObjectKind, Point, Rect, Size, VectorType};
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

pub fn draw(app: &App, surface: &Surface, camera: Camera, map: &Arc<Map>, distant: &mut DistantMarks) {
    let (settings, tile) = (&app.settings, map.tile_size);
    let Some(cells) = camera.visible(surface.size, tile).intersection(map.size.rect()) else { return };
    // A tool always shows what it edits.
    let in_hand = |tool: Tool| app.map.tool_in_hand() == Some(tool);
    if settings.grid.shown {
        surface.grid(camera, cells, tile, &settings.grid.css());
    }
    if f64::from(tile.width) * camera.zoom >= SMALLEST_CELL * surface.ratio {
        let (collision, coded) = (
            settings.collision.shown || in_hand(Tool::Collision),
            settings.codes.shown || in_hand(Tool::Code),
        );
        let marked = if collision || coded { marked_cells(map, cells) } else { Vec::new() };
        if settings.regions || in_hand(Tool::Region) {
            regions(surface, camera, map, cells);
        }
        if collision {
            zones(app, surface, camera, tile, &marked);
        }
        if coded {
            codes(app, surface, camera, tile, &marked);
        }
    } else {
        distant.draw(app, surface, camera, map);
    }
    if settings.objects {
        let shown =
            |object: &&MapObject| object.layer.and_then(|id| map.layer(id)).is_none_or(|layer| layer.visible);
        map.objects.iter().filter(shown).for_each(|it| object(surface, camera, tile, it));
    }
}

/// Collision zones, and RPG Toolkit's tile types.
pub fn zones(app: &App, surface: &Surface, camera: Camera, tile: Size, cells: &[(Point, Cell)]) {
    surface.context.begin_path();
    for (at, cell) in cells {
        let (area, zone) = (camera.cell_area(*at, tile), shown_zone(*cell));
        surface.trace(&mut zone.outline().iter().map(|&(x, y)| area.at(x.into(), y.into())), false);
    }
    surface.context.set_fill_style_str(&app.settings.collision.css());
    surface.context.fill();
    surface.font(11.0, FONTS[0].1, "#fff");
    for (at, label) in cells.iter().filter_map(|(at, cell)| Some((at, tile_type_label(*cell)?))) {
        let area = camera.cell_area(*at, tile);
        surface.write(&label, area.at(0.5, 0.5), area.width);
    }
}

pub fn codes(app: &App, surface: &Surface, camera: Camera, tile: Size, cells: &[(Point, Cell)]) {
    let settings = &app.settings;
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
                let area = camera.cell_area(*at, tile);
                surface.write(&code.value, area.at(0.5, down), area.width * 2.0);
            }
        }
    });
}

fn regions(surface: &Surface, camera: Camera, map: &Map, cells: Rect) {
    let marked: Vec<_> =
        cells.points().map(|at| (at, map.regions.get(at))).filter(|(_, region)| *region != 0).collect();
    for (at, region) in &marked {
        surface.fill(
            camera.cell_area(*at, map.tile_size),
            &format!("hsl({} 80% 55% / 45%)", u32::from(*region) * 47 % 360),
        );
    }
    surface.font(11.0, FONTS[0].1, "#fff");
    for (at, region) in marked {
        let area = camera.cell_area(at, map.tile_size);
        surface.write(&region.to_string(), area.at(0.5, 0.5), area.width);
    }
}

fn object(surface: &Surface, camera: Camera, tile: Size, object: &MapObject) {
    let colour = match object.kind {
        ObjectKind::Vector(kind) if kind.has(VectorType::SOLID) => "#ff6470",
        ObjectKind::Vector(_) => "#7be07b",
        ObjectKind::Program | ObjectKind::Light => "#ffd24a",
        _ => "#7cc4ff",
    };
    let spot = |at: &Point| camera.screen((at.x.into(), at.y.into()));
    let Some((x, y)) = object.points.first().map(spot) else { return };
    if object.points.len() > 1 {
        surface.context.begin_path();
        surface.trace(&mut object.points.iter().map(spot), object.closed);
        if object.closed {
            surface.context.set_fill_style_str(&format!("{colour}28"));
            surface.context.fill();
        }
        surface.context.set_stroke_style_str(colour);
        surface.context.set_line_width(1.5 * surface.ratio);
        surface.context.stroke();
    } else {
        let half = 4.0 * surface.ratio;
        surface.outline(Area { x: x - half, y: y - half, width: 2.0 * half, height: 2.0 * half }, colour);
    }
    let cell = f64::from(tile.width) * camera.zoom;
    if cell >= 28.0 * surface.ratio && !matches!(object.kind, ObjectKind::Vector(_)) {
        let right = object.points.iter().map(|at| spot(at).0).fold(x, f64::max);
        surface.font(10.0, FONTS[0].1, colour);
        surface.write(
            &object.name,
            ((x + right) / 2.0, y + 12.0 * surface.ratio),
            if right > x { (right - x).max(cell) - 2.0 } else { cell * 2.0 },
        );
    }
}
