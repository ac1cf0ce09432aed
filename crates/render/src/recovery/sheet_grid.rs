//! Guesses how a sheet is cut from its picture: the grids that it suggests are ranked by their clues.

use super::grid_clues::{Sheet, is_makers};
use super::grid_lines::{Axis, Lines};
use super::seams::Sign;
use retile_model::{Bitmap, Size, pace};

const SIDES: std::ops::RangeInclusive<u32> = 8..=128;
/// The pairs of margin and spacing that are tried on any sheet.
const GAPS: [(u32, u32); 9] = [(0, 0), (0, 1), (1, 1), (0, 2), (1, 2), (2, 2), (1, 0), (2, 4), (0, 4)];
/// Other gaps up to this width are tried where they are wholly plain.
const WIDEST_GAP: u32 = 16;
/// The tiles that are tried besides squares.
const TALL: [(u32, u32); 8] =
    [(8, 16), (16, 24), (16, 32), (24, 32), (32, 48), (32, 64), (32, 96), (32, 128)];

/// Lines that stand out less than this are chance.
const FAINT: f32 = 0.01;
/// A grid that is unusual, or leaves an edge over, needs lines that stand out by this much.
const CLEAR: f32 = 0.08;
/// Among a thousand grids, some look clear by chance, and the more so the fewer tiles they have. A grid of N tiles
/// needs this much more, divided by the root of N.
const CHANCE: f32 = 0.2;
/// An unusual grid also needs this score, or it would win wherever no usual grid fits.
const LEAST_SCORE: f32 = 1.0;
/// What a grid gains if the file's name states its tile size. Clear seams outweigh it, since “8x8” may count tiles.
const NAMED: f32 = 3.8;
/// What a grid gains if its gaps copy the edges of its tiles, which hardly happens by chance.
const EXTRUDED: f32 = 12.0;

/// A tile size, a margin and a spacing.
type Grid = (Size, u32, u32);

/// The tile size in a name such as `cave_16x16` or `cave-32px`.
fn named_tile(name: &str) -> Option<Size> {
    let side = |digits: &str| digits.parse().ok().filter(|side| SIDES.contains(side));
    let (name, is_other) = (name.to_lowercase(), |letter: char| !letter.is_ascii_digit());
    name.match_indices(['x', '×']).find_map(|(at, sign)| {
        let (before, after) = (&name[..at], &name[at + sign.len()..]);
        match before.strip_suffix('p') {
            Some(before) => side(before.rsplit(is_other).next()?).map(Size::square),
            None => {
                Some(Size::new(side(before.rsplit(is_other).next()?)?, side(after.split(is_other).next()?)?))
            }
        }
    })
}

/// Every grid that is tried. `named` is the tile size in the file's name.
fn grids(named: Option<Size>) -> Vec<Grid> {
    let wide =
        (3..=WIDEST_GAP).flat_map(|spacing| [(0, spacing), (spacing / 2, spacing), (spacing, spacing)]);
    let gaps = Vec::from_iter(GAPS.into_iter().chain(wide.filter(|gap| !GAPS.contains(gap))));
    let tiles = SIDES.map(Size::square).chain(named.filter(|tile| tile.width != tile.height));
    let tall = TALL.into_iter().map(|(width, height)| Size::new(width, height));
    tiles
        .flat_map(|tile| gaps.iter().map(move |&(margin, spacing)| (tile, margin, spacing)))
        .chain(tall.filter(|&tile| Some(tile) != named).map(|tile| (tile, 0, 0)))
        .collect()
}

/// The lines of a grid. `None` unless it gives several tiles, and any unusual gaps are plain or extruded and fit the picture.
fn lines_of(sheet: &Sheet, (tile, margin, spacing): Grid) -> Option<Lines<'_>> {
    let axes = [(0, tile.width), (1, tile.height)].map(|(way, side)| Axis {
        seams: &sheet.seams[way],
        side: side as usize,
        margin: margin as usize,
        spacing: spacing as usize,
    });
    let has_plain_gaps = || {
        axes.iter().all(|axis| axis.tiles() > 2 && !axis.leaves_an_edge())
            && (1..=spacing as usize).all(|back| Lines(axes).plainness(back) > 0.995)
    };
    let has_gaps = || GAPS.contains(&(margin, spacing)) || has_plain_gaps() || Lines(axes).shows_extrusion();
    (axes[0].tiles() * axes[1].tiles() > 1 && has_gaps()).then_some(Lines(axes))
}

/// Whether the tiles fill the picture, without gaps.
fn fills(lines: Lines) -> bool {
    lines.0.iter().all(|axis| axis.margin + axis.spacing + axis.rest() == 0)
}

fn is_usual(lines: Lines) -> bool {
    fills(lines) && lines.0[0].side.is_multiple_of(8)
}

/// Whether the picture shows a grid: a line between tiles has more seams than those near it, or crosses fewer things.
fn is_seen(lines: Lines) -> bool {
    let signs = [(Sign::Change, 1.0), (Sign::Edge, 1.0), (Sign::Outline, 1.0), (Sign::Crossing, -1.0)];
    let tiles = (lines.0[0].tiles() * lines.0[1].tiles()) as f32;
    let least = CHANCE / tiles.sqrt() + if is_usual(lines) { FAINT } else { CLEAR };
    signs.into_iter().any(|(sign, way)| way * lines.sharpness(sign) > least)
}

/// A grid's score, and whether the picture or its name suggests it. The commonest grids compete even where nothing does.
fn rate(sheet: &Sheet, grid: Grid, is_named: bool) -> Option<(f32, bool)> {
    let lines = lines_of(sheet, grid)?;
    let is_extruded = lines.shows_extrusion();
    let is_stated = is_makers(lines.0) || (is_named && fills(lines)) || is_extruded;
    let is_suggested = is_stated || is_seen(lines);
    if !(is_suggested || (fills(lines) && [16, 32].map(Size::square).contains(&grid.0))) {
        return None;
    }
    let score = sheet.score(lines) + NAMED * f32::from(is_named) + EXTRUDED * f32::from(is_extruded);
    (score > LEAST_SCORE || is_usual(lines) || is_stated).then_some((score, is_suggested))
}

/// The grid of a sheet of figures that stand one to a cell, if the `best` grid by the clues would cut most of them
/// and is not the one that the file's name states.
fn figures_grid(sheet: &Sheet, size: Size, best: Option<Grid>, named: Option<Size>) -> Option<Grid> {
    let cell = sheet.things.figure_cell(size, SIDES)?;
    let keeps_them = |grid| {
        lines_of(sheet, grid).is_some_and(|it| it.shows_extrusion() || sheet.things.are_mostly_whole(it.0))
    };
    best.is_none_or(|best| Some(best.0) != named && !keeps_them(best)).then_some((cell, 0, 0))
}

/// Up to four tile sizes, each with its margin and spacing, the likeliest first. `name` is the file's, without
/// its folder. There are none unless the picture or its name suggests one.
pub async fn grid_guesses(picture: &Bitmap, name: &str) -> Vec<Grid> {
    let (sheet, named) = (Sheet::of(picture).await, named_tile(name));
    let (mut scored, mut is_any_suggested) = (Vec::new(), false);
    for some in grids(named).chunks(256) {
        for &grid in some {
            let Some((score, is_suggested)) = rate(&sheet, grid, named == Some(grid.0)) else { continue };
            scored.push((score, grid));
            is_any_suggested |= is_suggested;
        }
        pace::pause(0, 1).await;
    }
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut best = Vec::from_iter(scored.into_iter().filter(|_| is_any_suggested).map(|(_, grid)| grid));
    if let Some(figures) = figures_grid(&sheet, picture.size(), best.first().copied(), named) {
        best.retain(|&grid| grid != figures);
        best.insert(0, figures);
    }
    best.truncate(4);
    best
}
