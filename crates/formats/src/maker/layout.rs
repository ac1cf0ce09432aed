//! Tilesets as sheets in the layout of MV and MZ, at any tile size.

use super::numbered::chipset::terrain_block;
use super::sets::{maker_id, slot_of};
use crate::descriptor::{Format, Purpose, Writer};
use crate::losses::Holds;
use crate::saving::settings::{Kind, pixels};
use crate::saving::{Setting, Writing, report_missing};
use crate::{Diagnostic, Output, counted, paths};
use image::imageops::{FilterType, resize};
use retile_model::autotile::Style;
use retile_model::maker::{Block, Slot};
use retile_model::terrain::{TerrainSet, marks_of};
use retile_model::{Bitmap, Document, Image, Picture, Point, Rect, Size, Tile, TileId, Tileset};
use retile_render::Sprite;
use std::collections::BTreeSet;

const TILE_SIDE: Setting = Setting::new(
    "new-tile-size",
    "New tile size (px)",
    pixels(2, 256),
    "Scale the tiles to this size: 48 for MV and MZ, 32 for VX Ace; without it, as they are",
);
const SCALING: Setting = Setting::new(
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

/// The blocks of an A2 sheet.
const FLOORS: usize = 32;

/// Where each frame of a tile lies in its slot's sheet, whose tiles have `side` pixels.
pub(super) fn places(tile: &Tile, side: u32) -> Vec<Rect> {
    maker_id(tile).map_or(Vec::new(), |id| places_of(id, side))
}

fn places_of(id: u16, side: u32) -> Vec<Rect> {
    let (block, step) = (Block::of(id), side as i32);
    block
        .frames
        .iter()
        .map(|at| Rect::new(at.x * step, at.y * step, block.size().width * side, block.size().height * side))
        .collect()
}

fn smoothed(source: &Bitmap, size: Size) -> Bitmap {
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
    /// Scales each tile, and each quarter of an autotile, alone, so that none takes colour from its neighbour.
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

    /// Fills a slot in the order of RPG Maker's palette.
    fn filled(&self, slot: Slot, pictures: &[Bitmap]) -> Bitmap {
        let mut ids: Vec<u16> = slot.ids().collect();
        ids.sort_unstable();
        self.sheet(slot, ids.into_iter().map(|id| places_of(id, self.side)[0]).zip(pictures.iter().cloned()))
    }
}

fn keyed(document: &Document, set: &Tileset, picture: Picture) -> Option<Bitmap> {
    let mut pixels = document.read(picture)?;
    set.key.into_iter().for_each(|key| pixels.apply_key(key));
    Some(pixels)
}

/// A floor's block from six tiles: its icon, its inner corners, and its four outer corners in reading order.
fn floor_block(tiles: [Bitmap; 6]) -> Bitmap {
    let Size { width, height } = tiles[0].size();
    let mut block = Bitmap::new(Size::new(2 * width, 3 * height));
    Size::new(2, 3)
        .rect()
        .points()
        .zip(&tiles)
        .for_each(|(at, tile)| block.paste(tile, Point::new(at.x * width as i32, at.y * height as i32)));
    block
}

/// The autotiles of a tileset that has no slots: its terrains, and the blocks of a loose chipset or XP autotile.
fn floors(document: &Document, set: &Tileset) -> Vec<Bitmap> {
    let of_terrain = |terrains: &TerrainSet| {
        let shape = |shape: u8| {
            terrains
                .pieces
                .iter()
                .find(|piece| piece.marks == marks_of(Style::Floor, shape))
                .map(|piece| piece.tile)
        };
        let corners =
            [terrains.icon.or(shape(46)), shape(15).or(shape(0)), shape(34), shape(36), shape(40), shape(38)];
        let tiles: Vec<_> =
            corners.into_iter().map(|tile| Some(Sprite::of(tile?).draw(document))).collect::<Option<_>>()?;
        Some(floor_block(tiles.try_into().ok()?))
    };
    let grid = set
        .columns
        .filter(|_| set.cut.is_some())
        .map(|columns| (columns, set.tiles.len() as u32 / columns.max(1), set.tile_size.width));
    let blocks: Vec<Point> = match grid {
        Some((30, 16, 16)) => (0..12).map(terrain_block).collect(),
        Some((columns, 4, 32)) if columns % 3 == 0 => {
            (0..columns as i32).step_by(3).map(|x| Point::new(x, 0)).collect()
        }
        _ => Vec::new(),
    };
    let of_block = |corner: Point| {
        let tile = |(x, y): (i32, i32)| {
            Sprite::of(
                set.tiles[((corner.y + y) * set.columns.unwrap_or(1) as i32 + corner.x + x) as usize].id,
            )
            .draw(document)
        };
        floor_block([(0, 0), (2, 0), (0, 1), (2, 1), (0, 3), (2, 3)].map(tile))
    };
    document.terrains(set.id).iter().filter_map(of_terrain).chain(blocks.into_iter().map(of_block)).collect()
}

/// Each with the ending of its name.
fn sheets_of(
    document: &Document,
    set: &Tileset,
    maker: &SheetMaker,
    output: &mut Output,
) -> Vec<(String, Bitmap)> {
    let mut sheets = Vec::new();
    for (slot, _) in set.maker.iter().flat_map(|maker| maker.filled()) {
        let tiles = set.tiles.iter().filter(|tile| slot_of(tile) == Some(slot));
        let pictures = tiles.flat_map(|tile| places(tile, maker.side).into_iter().zip(tile.pictures()));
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
    let floors = floors(document, set);
    sheets.extend(
        floors
            .chunks(FLOORS)
            .enumerate()
            .map(|(round, blocks)| (numbered(round, Slot::A2), maker.filled(Slot::A2, blocks))),
    );
    if !floors.is_empty() {
        let count = counted(floors.len(), "autotile");
        output.lose(&set.name, format!("{count} went into sheet A2. Its blocks have no room for the middle of each edge and of the floor, so the corner tiles' halves repeat there, and they do not move."));
    }
    let in_floors: BTreeSet<TileId> = document
        .terrains(set.id)
        .iter()
        .filter(|it| it.by_cell && !floors.is_empty())
        .flat_map(|it| it.pieces.iter().map(|piece| piece.tile).chain(it.friends.iter().copied()))
        .collect();
    let others: Vec<&Tile> = set
        .tiles
        .iter()
        .filter(|tile| (set.maker.is_none() || slot_of(tile).is_none()) && !in_floors.contains(&tile.id))
        .collect();
    if let count @ 1.. = others.iter().filter(|tile| tile.plays()).count() {
        output.lose(
            &set.name,
            format!("{} will stand still on the first frame.", counted(count, "animated tile")),
        );
    }
    // RPG Maker takes the first tile of B for no tile, so C to E come first.
    for (tiles, index) in others.chunks(256).zip(0..) {
        let (slot, tiles) = (
            [Slot::C, Slot::D, Slot::E][index % 3],
            tiles.iter().map(|tile| Sprite::icon(tile).draw(document)).collect::<Vec<_>>(),
        );
        sheets
            .push((numbered(index / 3 + usize::from(set.maker.is_some()), slot), maker.filled(slot, &tiles)));
    }
    sheets
}

fn write(mut writing: Writing) -> Result<(), Diagnostic> {
    let Writing { document, scope, settings, .. } = writing;
    let (sets, mut written) = (scope.needed_sets(document), BTreeSet::new());
    for (done, set) in sets.iter().enumerate().filter(|(_, set)| !set.missing) {
        let side = settings.number(&TILE_SIDE).unwrap_or(set.tile_size.width.clamp(2, 256));
        report_missing(document, &set.name, set.tiles.iter().map(|tile| tile.id), writing.output);
        let mut own =
            set.maker.iter().flat_map(|maker| maker.filled()).map(|(_, image)| document.image(image));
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
                writing
                    .add_picture(&path, &sheet, (share, share))
                    .map_err(|cause| Diagnostic::error(&path, cause))?;
            }
        }
    }
    if written.is_empty() {
        return Err(Diagnostic::error(&document.name, "there are no tiles to export."));
    }
    Ok(())
}
