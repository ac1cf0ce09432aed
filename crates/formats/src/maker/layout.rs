//! Tilesets as sheets in the layout of MV and MZ, at any tile size.

use super::sets::{maker_id, places};
use super::sheet_blocks::Blocks;
use super::sheet_pages;
use crate::descriptor::{Format, Purpose, Writer};
use crate::losses::Holds;
use crate::saving::settings::{Kind, pixels};
use crate::saving::{Setting, Writing, report_missing};
use crate::{Diagnostic, Output, counted, paths};
use image::imageops::{FilterType, resize};
use retile_model::autotile::Style;
use retile_model::maker::{Block, Slot};
use retile_model::{Bitmap, Document, Image, Picture, Point, Rect, Size, Tile, Tileset};
use retile_render::Sprite;
use std::collections::BTreeSet;

pub(crate) const TILE_SIDE: Setting = Setting::new(
    "new-tile-size",
    "New tile size (px)",
    pixels(2, 256),
    "Scale the tiles to this size: 48 for MV and MZ, 32 for VX Ace; without it, as they are",
);
pub(crate) const SCALING: Setting = Setting::new(
    "scaling",
    "Scaling",
    Kind::Choice(&[("crisp", "Crisp"), ("smooth", "Smooth")]),
    "How tiles are scaled",
)
.or("crisp");

pub(crate) const SHEETS: Format = Format {
    id: "rpg-maker-sheets",
    reader: None,
    writer: Some(Writer {
        name: "RPG Maker sheets (A1–E)",
        about: "A PNG for each sheet, in the layout of VX Ace, MV and MZ, at any tile size.",
        purpose: Purpose::Parts,
        settings: &[&TILE_SIDE, &SCALING],
        one_file: None,
        holds: Holds::Pictures,
        write,
    }),
};

/// How many floors an A2 sheet holds.
const FLOORS: usize = 32;

pub(crate) fn smoothed(source: &Bitmap, size: Size) -> Bitmap {
    // Colours are weighted by their alpha, so that transparent pixels do not darken an edge.
    let weighted = image::Rgba32FImage::from_fn(source.size().width, source.size().height, |x, y| {
        let [red, green, blue, alpha] =
            source.get(Point::new(x as i32, y as i32)).map(|channel| f32::from(channel) / 255.0);
        image::Rgba([red * alpha, green * alpha, blue * alpha, alpha])
    });
    let scaled = resize(&weighted, size.width, size.height, FilterType::Triangle);
    Bitmap::from_fn(size, |at| {
        let [red, green, blue, alpha] = scaled.get_pixel(at.x as u32, at.y as u32).0;
        [red / alpha, green / alpha, blue / alpha, alpha].map(|channel| (channel * 255.0).round() as u8)
    })
}

struct SheetMaker {
    side: u32,
    is_smooth: bool,
}

impl SheetMaker {
    /// Scales each tile and each quarter of an autotile separately, so that none takes colour from its neighbour.
    fn draw(&self, sheet: &mut Bitmap, place: Rect, source: &Bitmap) {
        let parts = if place.width > self.side {
            Size::new(2 * place.width / self.side, 2 * place.height / self.side)
        } else {
            Size::square(1)
        };
        let part = |whole: Size, at: Point| {
            let edge = |at: Point| {
                Point::new(
                    at.x * whole.width as i32 / parts.width as i32,
                    at.y * whole.height as i32 / parts.height as i32,
                )
            };
            Rect::spanning(edge(at), edge(at.offset(1, 1)).offset(-1, -1))
        };
        for at in parts.rect().points() {
            let (pixels, target) = (source.crop(part(source.size(), at)), part(place.size(), at));
            let scaled = if self.is_smooth && pixels.size() != target.size() {
                smoothed(&pixels, target.size())
            } else {
                pixels.resized(target.size())
            };
            sheet.paste(&scaled, place.origin() + target.origin());
        }
    }

    fn sheet(&self, slot: Slot, pictures: impl Iterator<Item = (Rect, Bitmap)>) -> Bitmap {
        let mut sheet =
            Bitmap::new(Size::new(slot.sheet().width * self.side, slot.sheet().height * self.side));
        pictures.for_each(|(place, pixels)| self.draw(&mut sheet, place, &pixels));
        sheet
    }

    fn floors(&self, blocks: impl Iterator<Item = Bitmap>) -> Bitmap {
        self.sheet(Slot::A2, Slot::A2.ids().map(|id| places(id, self.side)[0]).zip(blocks))
    }

    /// A waterfall's frame is two tiles wide, so the one tile lies there twice.
    fn waterfalls(&self, all: &[Vec<Bitmap>]) -> Bitmap {
        let ids = Slot::A1.ids().filter(|&id| Block::of(id).autotile == Some(Style::Waterfall));
        let frames = ids
            .zip(all)
            .flat_map(|(id, frames)| places(id, self.side).into_iter().zip(frames.iter().cycle()));
        self.sheet(Slot::A1, frames.map(|(place, frame)| (place, block(&[frame.clone(), frame.clone()]))))
    }
}

pub(super) fn keyed(document: &Document, set: &Tileset, picture: Picture) -> Option<Bitmap> {
    let mut pixels = document.read(picture)?;
    set.key.into_iter().for_each(|key| pixels.apply_key(key));
    Some(pixels)
}

/// Joins tiles into one picture, two to a row.
fn block(tiles: &[Bitmap]) -> Bitmap {
    let (Size { width, height }, rows) = (tiles[0].size(), tiles.len() as u32 / 2);
    let mut block = Bitmap::new(Size::new(2 * width, rows * height));
    for (at, tile) in Size::new(2, rows).rect().points().zip(tiles) {
        block.paste(tile, Point::new(at.x * width as i32, at.y * height as i32));
    }
    block
}

/// Draws the sheets of a tileset, each with the ending of its file name.
fn sheets_of(
    document: &Document,
    set: &Tileset,
    maker: &SheetMaker,
    output: &mut Output,
) -> Vec<(String, Bitmap)> {
    let mut sheets = Vec::new();
    for (slot, _) in set.slots() {
        let tiles = set.tiles.iter().filter_map(|tile| Some((maker_id(tile)?, tile)));
        let tiles = tiles.filter(|(id, _)| Slot::of(*id) == Some(slot));
        let pictures = tiles.flat_map(|(id, tile)| places(id, maker.side).into_iter().zip(tile.pictures()));
        sheets.push((
            format!("_{}", slot.name()),
            maker.sheet(
                slot,
                pictures.filter_map(|(place, picture)| Some((place, keyed(document, set, picture)?))),
            ),
        ));
    }
    let numbered = |round: usize, slot: Slot| {
        format!("{}_{}", if round > 0 { format!(" {}", round + 1) } else { String::new() }, slot.name())
    };
    let Blocks { floors, waterfalls, pages } = Blocks::of(set);
    let drawn = |sprites: &[Sprite]| Vec::from_iter(sprites.iter().map(|sprite| sprite.draw(document)));
    let in_a1: BTreeSet<_> = waterfalls.iter().flatten().map(|sprite| sprite.tile).collect();
    let waterfalls: Vec<_> = waterfalls.iter().map(|frames| drawn(frames)).collect();
    if waterfalls.iter().flatten().any(|frame| !frame.is_blank()) {
        sheets.push((numbered(0, Slot::A1), maker.waterfalls(&waterfalls)));
        let count = counted(waterfalls.len(), "animated tile");
        output.lose(&set.name, format!("{count} went into sheet A1 as waterfalls, which have three frames. All four frames are also among the plain tiles."));
    }
    for (round, floors) in floors.chunks(FLOORS).enumerate() {
        sheets
            .push((numbered(round, Slot::A2), maker.floors(floors.iter().map(|floor| block(&drawn(floor))))));
    }
    if !floors.is_empty() {
        let count = counted(floors.len(), "autotile");
        output.lose(&set.name, format!("{count} went into sheet A2. Its blocks have no room for the middle of each edge and of the floor, so the corner tiles' halves repeat there, and they do not move."));
    }
    let moving = pages.iter().flat_map(|page| page.tiles.iter().flatten());
    let moving = moving.filter(|sprite| {
        !in_a1.contains(&sprite.tile) && document.tilesets.tile(sprite.tile).is_some_and(Tile::plays)
    });
    if let count @ 1.. = moving.count() {
        output.lose(
            &set.name,
            format!("{} will stand still on the first frame.", counted(count, "animated tile")),
        );
    }
    // RPG Maker takes the first tile of B for no tile, so C to E come first.
    for (index, tiles) in sheet_pages::sheets(&pages).into_iter().enumerate() {
        let slot = [Slot::C, Slot::D, Slot::E][index % 3];
        let pictures =
            tiles.into_iter().map(|(at, sprite)| (Size::square(maker.side).cell(at), sprite.draw(document)));
        sheets.push((
            numbered(index / 3 + usize::from(set.maker.is_some()), slot),
            maker.sheet(slot, pictures),
        ));
    }
    sheets
}

fn write(mut writing: Writing) -> Result<(), Diagnostic> {
    let Writing { document, scope, settings, .. } = writing;
    let (sets, mut written) = (scope.needed_sets(document), BTreeSet::new());
    for (done, set) in sets.iter().enumerate().filter(|(_, set)| !set.missing) {
        let side = settings.number(&TILE_SIDE).unwrap_or(set.tile_size.width.clamp(2, 256));
        report_missing(document, &set.name, set.tiles.iter().map(|tile| tile.id), writing.output);
        let mut own = set.slots().map(|(_, image)| document.image(image));
        for (ending, sheet) in sheets_of(
            document,
            set,
            &SheetMaker { side, is_smooth: settings.text(&SCALING) == "smooth" },
            writing.output,
        ) {
            // A sheet keeps its file's name, so that the game finds it.
            let image = own.next().flatten();
            let name = image
                .map(|image| paths::stem(&image.path).to_owned())
                .filter(|stem| !stem.is_empty())
                .unwrap_or(format!("{}{ending}", set.name));
            if !image.is_some_and(Image::is_missing)
                && written.insert((name.clone(), crc32fast::hash(sheet.bytes())))
            {
                let (path, share) = (writing.output.path("", &name, "png"), done as f32 / sets.len() as f32);
                writing.add_picture(&path, &sheet, (share, share))?;
            }
        }
    }
    if written.is_empty() {
        return Err(Diagnostic::error(&document.name, "there are no tiles to export."));
    }
    Ok(())
}
