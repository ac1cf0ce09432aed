//! Lays a tileset's pictures out on a grid, and puts their description under them.

use super::error::SheetError;
use super::restore::{ANY_TILE, ART, implied};
use super::rows::Description;
use crate::saving::Writing;
use crate::stored::{Form, PlainProperty, SheetDetails};
use crate::{Diagnostic, Output};
use retile_model::maker::{Block, Flags};
use retile_model::{Bitmap, Cut, Document, Picture, Point, Rect, Size, Tile, Tileset, limits};
use retile_render::{Sheet, SheetOptions, Sprite, png_bytes};
use std::collections::{BTreeSet, HashMap};

pub(super) fn write(writing: Writing) -> Result<(), Diagnostic> {
    let Writing { document: project, scope, output, progress, .. } = writing;
    let sets = scope.needed_sets(project);
    for (done, set) in sets.iter().enumerate() {
        let progress = &mut |share: f32| progress((done as f32 + share) / sets.len() as f32);
        let sheet = draw(project, set, output);
        match sheet.and_then(|sheet| Ok(png_bytes(&sheet, progress)?)) {
            Ok(bytes) => output.add_named("", &set.name, "png", bytes),
            Err(cause) => output.losses.push(Diagnostic::error(&set.name, format!("{cause}."))),
        }
    }
    if output.count() == 0 {
        let nothing = || Diagnostic::error(&project.name, "there is no tileset to export.");
        return Err(output.losses.pop().unwrap_or_else(nothing));
    }
    Ok(())
}

/// Hands out the places of the grid, row by row.
struct Layout {
    tile: Size,
    columns: u32,
    next: Point,
    rows: u32,
    /// Each picture with its places, and the flags that those get.
    placed: Vec<(Picture, Rect, Flags)>,
}

impl Layout {
    fn span(&self, picture: Picture) -> Size {
        let Rect { width, height, .. } = picture.rect;
        Size::new(width.div_ceil(self.tile.width), height.div_ceil(self.tile.height)).max(Size::square(1))
    }

    fn free_place(&mut self, picture: Picture) -> Point {
        let span = self.span(picture);
        if self.next.x as u32 + span.width > self.columns {
            self.next = Point::new(0, self.rows as i32);
        }
        let place = self.next;
        self.next.x += span.width as i32;
        self.rows = self.rows.max(place.y as u32 + span.height);
        place
    }

    fn put(&mut self, picture: Picture, place: Point, tile: &Tile) -> Picture {
        let flags = tile.attributes.maker.as_ref().map(|maker| maker.flags).unwrap_or_default();
        self.placed.push((picture, Rect::at(place, self.span(picture)), flags));
        let corner = Cut { image: ART, margin: 0, spacing: 0 }.rect(place, self.tile).origin();
        Picture { image: ART, rect: Rect::at(corner, picture.rect.size()) }
    }
}

/// RPG Maker's tiles go where RPG Maker has them. The others follow in order, then their later frames.
fn lay_out(project: &Document, set: &Tileset, description: &Description) -> (Layout, Vec<Tile>) {
    let top = description.slots.iter().map(|slot| slot.sheet().height).sum();
    let usual = || {
        let icons = set.tiles.iter().map(|tile| Some(Sprite::of(tile.id))).collect();
        let columns = set.columns.map(|columns| columns.min(set.tiles.len() as u32));
        Sheet::of_sprites(project, icons, &SheetOptions { columns, ..SheetOptions::default() }).grid().width
    };
    let columns = description.slots.iter().map(|slot| slot.sheet().width).max().unwrap_or_else(usual);
    let next = Point::new(0, top as i32);
    let mut layout = Layout { tile: description.tile, columns, next, rows: top, placed: Vec::new() };
    let widest = set.tiles.iter().flat_map(Tile::pictures).map(|picture| layout.span(picture).width).max();
    layout.columns = columns.max(widest.unwrap_or(1));

    let in_runs = set.arrangement();
    let is_single = |picture| layout.span(picture) == Size::square(1);
    let keeps_runs =
        !set.runs.is_empty() && top == 0 && set.tiles.iter().flat_map(Tile::pictures).all(is_single);
    let width = set.columns.unwrap_or(1) as usize;
    if keeps_runs {
        (layout.columns, layout.rows) = (width as u32, in_runs.places().div_ceil(width) as u32);
        layout.next.y = layout.rows as i32;
    }

    let home = |tile: &Tile, frame: usize, picture: Picture| {
        if keeps_runs && frame == 0 {
            let place = in_runs.place_of(project.tilesets.locate(tile.id)?.1);
            return Some(Point::new((place % width) as i32, (place / width) as i32));
        }
        let maker = tile.attributes.maker.as_ref()?;
        let (_, row) = description.stacked().find(|(slot, _)| Some(*slot) == maker.slot())?;
        let (block, side) = (Block::of(maker.id?), description.tile.width);
        let size = Size::new(block.size().width * side, block.size().height * side);
        Some(block.frames.get(frame).filter(|_| picture.rect.size() == size)?.offset(0, row))
    };
    let mut tiles: Vec<Tile> = set.tiles.iter().map(|tile| Tile { id: ANY_TILE, ..tile.clone() }).collect();
    let (mut homes, mut known) = (HashMap::new(), HashMap::new());
    for later in [false, true] {
        for (tile, copy) in set.tiles.iter().zip(&mut tiles) {
            for (frame, slot) in
                copy.pictures_mut().into_iter().enumerate().filter(|(f, _)| (*f > 0) == later)
            {
                let picture = *slot;
                let home =
                    home(tile, frame, picture).filter(|at| *homes.entry(*at).or_insert(picture) == picture);
                *slot = match (home, known.get(&picture)) {
                    (None, Some(&shared)) if later => shared,
                    _ => {
                        let place = home.unwrap_or_else(|| layout.free_place(picture));
                        layout.put(picture, place, tile)
                    }
                };
                known.entry(picture).or_insert(*slot);
            }
        }
    }
    (layout, tiles)
}

fn draw(project: &Document, set: &Tileset, output: &mut Output) -> Result<Bitmap, SheetError> {
    if set.missing {
        return Err(SheetError::Missing(set.path.clone()));
    } else if set.tiles.iter().all(|tile| tile.picture(0).is_none()) {
        return Err(SheetError::NoTiles);
    }
    let is_square = set.tile_size.width == set.tile_size.height;
    let mut description = Description {
        tile: set.tile_size.max(Size::square(1)),
        grid: Size::default(),
        slots: set.slots().filter(|_| is_square).map(|(slot, _)| slot).collect(),
        name: set.name.clone(),
        address: set.update_address.clone(),
        flags: Vec::new(),
        details: None,
    };
    let (layout, tiles) = lay_out(project, set, &description);
    let grid = Size::new(layout.columns, layout.rows);
    description.grid = grid;
    // What Retile could not open again is of no use as a self-describing sheet.
    limits::check_image(description.art())?;
    if grid.area() > limits::TILESET_TILES {
        return Err(SheetError::TooManyPictures);
    }
    description.flags = vec![Flags::default(); grid.area() as usize];
    for (_, places, flags) in &layout.placed {
        for place in places.points() {
            description.flags[place.y as usize * grid.width as usize + place.x as usize] = *flags;
        }
    }
    let details = SheetDetails {
        columns: set.columns,
        runs: Form::of(&set.runs),
        key: Form::of(&set.key),
        properties: PlainProperty::all_of(&set.properties),
        origin: Form::of(&set.origin),
        maker: set.maker.as_ref().map(|maker| (maker.number, maker.mode, maker.note.clone())),
        tiles: Form::of(&tiles),
    };
    description.details = (details != implied(&description)).then_some(details);
    let (rows, art) = (description.rows()?, description.art());
    let size = Size::new(art.width, art.height + rows.size().height);
    limits::check_image(size)?;

    let mut sheet = Bitmap::new(size);
    let mut missing = BTreeSet::new();
    for &(picture, places, _) in &layout.placed {
        let Some(mut pixels) = project.read(picture) else {
            missing.extend(project.image(picture.image).map(|image| &image.path));
            continue;
        };
        set.key.into_iter().for_each(|key| pixels.apply_key(key));
        sheet.paste(&pixels, layout.tile.cell(places.origin()).origin());
    }
    sheet.paste(&rows, Point::new(0, art.height as i32));
    for path in missing {
        output.lose(
            &set.name,
            format!("{path} {}, so its tiles are blank.", crate::missing::cause(project, path)),
        );
    }
    Ok(sheet)
}
