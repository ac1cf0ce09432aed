//! Draws the page of tiles on the stage.

use super::page::Page;
use super::page_pointer::pointer;
use super::{actions, images};
use crate::app::App;
use crate::app::tileset::Drag;
use crate::canvas::stage::{self, Scene};
use crate::canvas::tile_grid::TileGrid;
use crate::canvas::{ACCENT, Area, Camera, Surface, Texture, shapes};
use crate::ui::{El, button, el, hint, row};
use retile_editor::tiles::{marks, solid_part};
use retile_model::{Bitmap, Cell, Cut, Pixels, Point, Position, Rect, Size, TilesetId};
use retile_render::PlacedShape;

pub fn view(id: TilesetId) -> El {
    let scene = Scene {
        label: "Tile page",
        camera: id.get(),
        content: |app| super::page::current(app).map(|page| page.size).unwrap_or_default(),
        fit_limit: 3.0,
        pointer,
        pans: |app, finger| finger && app.tileset.marking.is_none(),
        cursor: |app| match app.tileset.drag {
            Some(Drag::Move(_, Some(_))) => "grabbing",
            _ if app.tileset.picking_key => "crosshair",
            _ => "default",
        },
    };
    let (mut grid, mut sheet) = (TileGrid::default(), (None, Texture::new(Size::square(1))));
    let stage = stage::stage(scene, move |app, surface, camera| {
        let Some(page) = super::page::current(app) else { return };
        match page.cut {
            Some(cut) => draw_sheet(app, surface, camera, &page, cut, &mut sheet),
            None => grid.draw(app, surface, camera, page.layout, &|index| {
                Some(app.clock.animate(page.tile(index)?, page.sprite(index)?))
            }),
        }
        draw_marks(app, surface, camera, &page);
    });
    let start = vec![
        button("image", "Add images").click(images::open),
        button("pencil", "Draw a tile").click(actions::draw_new_tile),
    ];
    let empty = el("div.blank").children([hint("This tileset has no tiles yet."), row(start).class("wrap")]);
    stage.child(empty.shown(|app| app.current_tileset().is_some_and(|set| set.tiles.is_empty())))
}

/// The part of the source image in view, at no more pixels than the screen has for it, with the grid on top.
fn draw_sheet(
    app: &App,
    surface: &Surface,
    camera: Camera,
    page: &Page,
    cut: Cut,
    (made, texture): &mut (Option<(u32, Rect, u32)>, Texture),
) {
    let Some(Pixels::Decoded { bitmap, .. }) = app.document().image(cut.image).map(|image| &image.pixels)
    else {
        return;
    };
    let Some(part) = camera.visible(surface.size, Size::square(1)).intersection(bitmap.size().rect()) else {
        return;
    };
    let stride = (1.0 / camera.zoom).max(1.0) as u32;
    let wanted = Some((app.revisions.tiles, part, stride));
    if std::mem::replace(made, wanted) != wanted {
        let size = Size::new(part.width.div_ceil(stride), part.height.div_ceil(stride));
        let mut shown = Bitmap::from_fn(size, |at| {
            bitmap.get(part.origin().offset(at.x * stride as i32, at.y * stride as i32))
        });
        page.set.key.into_iter().for_each(|key| shown.apply_key(key));
        texture.show(&shown);
    }
    let area = camera.area(part, Size::square(1));
    surface.checker(area);
    surface.draw(texture, area);
    let (layout, line, grid) = (page.layout, surface.ratio.round(), page.layout.grid());
    if f64::from(layout.tile.width.min(layout.tile.height)) * camera.zoom < 4.0 {
        return;
    }
    let tile = |x: u32, y: u32| layout.area(camera, Point::new(x as i32, y as i32));
    let whole = layout.span(camera, grid.rect());
    for edge in [0.0, 1.0] {
        let across =
            (0..grid.width).map(|column| Area { x: tile(column, 0).at(edge, 0.0).0, width: line, ..whole });
        let down =
            (0..grid.height).map(|row| Area { y: tile(0, row).at(0.0, edge).1, height: line, ..whole });
        across.chain(down).for_each(|line| surface.fill(line, "#ff3d9a"));
    }
}

fn draw_marks(app: &App, surface: &Surface, camera: Camera, page: &Page) {
    let (state, layout) = (&app.tileset, page.layout);
    let area = |index: usize| layout.area(camera, layout.place(index));
    if area(0).width < 4.0 {
        return;
    }
    let visible = layout.visible(camera, surface.size);
    let tiles = || visible.iter().filter_map(|&index| Some((index, page.tile(index)?)));
    if let Some(mode) = state.flags {
        for (index, tile) in tiles() {
            surface.fill(area(index), "#0004");
            for mark in marks(tile, page.shape(index), mode) {
                let size = f64::from(mark.size) * area(index).height / surface.ratio;
                surface.font(size, "system-ui, sans-serif", if mark.set { "#ffe25c" } else { "#fff" });
                surface.write(mark.text, area(index).at(mark.x.into(), mark.y.into()), area(index).width);
            }
        }
    }
    if let Some(terrain) = state.marking {
        super::terrains::draw_marks(
            app,
            surface,
            terrain,
            &mut tiles().map(|(index, tile)| (area(index), tile.id)),
        );
    } else if state.flags.is_none() && area(0).width >= 16.0 * surface.ratio {
        // A small picture of the blocked part, in the tile's corner.
        surface.context.begin_path();
        for (index, tile) in tiles() {
            let corner =
                |&(x, y): &(u8, u8)| area(index).at(0.74 + 0.22 * f64::from(x), 0.74 + 0.22 * f64::from(y));
            surface.trace(&mut solid_part(tile, page.shape(index)).outline().iter().map(corner), true);
        }
        surface.stroke_path("#000a", 2.0);
        surface.fill_path("#ff3c46");
        let mut drawn = Vec::new();
        for (index, tile) in tiles() {
            let (Area { x, y, width, height }, own) = (area(index), Position::from(tile.size()));
            let place =
                |at: Position| Position::new(x + at.x() / own.x() * width, y + at.y() / own.y() * height);
            drawn.extend(
                tile.free_shapes().iter().map(|shape| PlacedShape::of(Cell::of(tile.id), shape, &place)),
            );
        }
        shapes::draw(surface, &drawn, &|at| (at.x(), at.y()), shapes::SOLID, 40);
    }
    if let Some(index) = state.cursor.and_then(|position| page.index_of(position)) {
        surface.outline(area(index), "#fff");
    }
    if let Some(index) = state.hover.filter(|&index| index < layout.count && !state.picking_key) {
        surface.fill(area(index), "#ffffff30");
    }
    if page.shapes.is_none() {
        let selected = tiles().filter(|(_, tile)| state.selection.contains(tile.id));
        let places = Vec::from_iter(selected.map(|(index, _)| layout.place(index)));
        // Neighbours in a row share an outline, since thousands take too long to draw.
        for run in places.chunk_by(|left, right| left.offset(1, 0) == *right) {
            surface.outline(layout.span(camera, Rect::spanning(run[0], run[run.len() - 1])), ACCENT);
        }
    }
    if app.view.numbers {
        draw_numbers(app, surface, camera, page);
    }
    if let Some(Drag::Move(_, Some(before))) = state.drag {
        let (x, y) =
            if before < layout.count { area(before).at(0.0, 0.0) } else { area(before - 1).at(1.0, 0.0) };
        surface.outline(
            Area { x: x - surface.ratio, y, width: surface.ratio, height: area(0).height },
            "#ffe25c",
        );
    }
}

fn draw_numbers(app: &App, surface: &Surface, camera: Camera, page: &Page) {
    let (layout, ratio) = (page.layout, surface.ratio);
    let gap = f64::from(layout.gap) * camera.zoom / ratio;
    // The text's size, and how far its middle lies below the tile's top, are in CSS pixels.
    let (size, below) = match super::page::has_captions(app) && page.cut.is_none() {
        true if gap < 5.0 => return,
        true => (gap.min(11.0), -gap.min(10.0) / 2.0),
        false => (11.0, 9.0),
    };
    let digits = page.number(layout.count.saturating_sub(1)).to_string().len();
    let width = (8 * digits + 4) as f64 * ratio * size / 11.0;
    let mut labelled = layout.labelled(camera, surface.size, (width, 14.0 * ratio));
    labelled.retain(|&index| page.tile(index).is_some());
    let area = |index: usize| layout.area(camera, layout.place(index));
    if below < 0.0 {
        // A tab joins each number to the tile under it.
        let height = (size * ratio).round();
        for tile in labelled.iter().copied().map(area) {
            surface.fill(Area { y: tile.y - height, height, ..tile }, "#23242b");
        }
    }
    surface.font(size, "system-ui, sans-serif", "#fff");
    for index in labelled {
        let (x, y) = area(index).at(0.5, 0.0);
        surface.write(&page.number(index).to_string(), (x, y + below * ratio), width);
    }
}
